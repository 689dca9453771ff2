"""The workbench: a local page, a small server, and worker processes that do the puzzles."""
