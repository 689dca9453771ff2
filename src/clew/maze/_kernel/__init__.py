"""The compiled maze code: `flood` finds shortest paths, and `carve` makes mazes."""
