"""Redraw the pictures in docs/images."""

from pathlib import Path

from clew import crossword, sudoku

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"

if __name__ == "__main__":
    grid = crossword.read_grid(ROOT / "examples" / "american-15.txt")
    filled = crossword.fill(grid, seed=1, improve=3).grid
    (IMAGES / "crossword.png").write_bytes(crossword.picture(filled).png(dpi=72))
    steps = sudoku.explain(next(sudoku.read(ROOT / "examples" / "sudoku.txt"))).steps
    wing = next(step for step in steps if step.technique == "xy-wing")
    (IMAGES / "sudoku-step.png").write_bytes(sudoku.picture(wing).png(dpi=84))
