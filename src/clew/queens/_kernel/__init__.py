"""The compiled queens searches: `listing` in order, and `counting` on vector lanes."""
