"""Redraw the pictures in docs/images."""

from pathlib import Path

from clew import crossword

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"

if __name__ == "__main__":
    grid = crossword.read_grid(ROOT / "examples" / "american-15.txt")
    filled = crossword.fill(grid, seed=1, improve=3).grid
    (IMAGES / "crossword.png").write_bytes(crossword.picture(filled).png(dpi=72))
