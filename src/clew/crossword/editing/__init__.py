"""An editor's work on a filled grid: clues that fit, room for other words, and the report."""
