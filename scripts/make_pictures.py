"""Redraw the pictures in docs/images."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from clew import book, crossword, sudoku

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"

if __name__ == "__main__":
    grid = crossword.read_grid(ROOT / "examples" / "american-15.txt")
    filled = crossword.fill(grid, seed=1, improve=3).grid
    (IMAGES / "crossword.png").write_bytes(crossword.picture(filled).png(dpi=72))
    steps = sudoku.explain(next(sudoku.read(ROOT / "examples" / "sudoku.txt"))).steps
    wing = next(step for step in steps if step.technique == "xy-wing")
    (IMAGES / "sudoku-step.png").write_bytes(sudoku.picture(wing).png(dpi=84))
    document = pypdfium2.PdfDocument(book.build(ROOT / "examples" / "book.toml"))
    pages = [ImageOps.expand(document[at].render(0.9).to_pil(), 1, "#b8bec9") for at in (2, 5, 6)]
    spread = Image.new("RGB", (3 * pages[0].width + 24, pages[0].height), "white")
    for at, page in enumerate(pages):
        spread.paste(page, (at * (page.width + 12), 0))
    spread.quantize(64).save(IMAGES / "book.png", optimize=True)
