"""Redraw the pictures in docs/images."""

from functools import reduce
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from clew import book, crossword, maze, sudoku, wordsearch
from clew.draw.picture import side_by_side

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
THEME = ["fire escape", "earth science", "air freshener", "watermelon"]

if __name__ == "__main__":
    puzzles = {"made": crossword.make(THEME, seed=1), "themed": crossword.make(themed=True, seed=7)}
    puzzles["arrowword"] = crossword.make(
        style="arrowword", topic="space", solution_word="rocket", seed=1
    )
    for name, puzzle in puzzles.items():
        sheet = pypdfium2.PdfDocument(book.sheet([puzzle]))
        page = ImageOps.expand(sheet[0].render(1.3).to_pil(), 1, "#b8bec9")
        page.quantize(16).save(IMAGES / f"{name}.png", optimize=True)
    pets = wordsearch.generate(topic="pets", level="child", mask="heart", seed=1)
    row = side_by_side(wordsearch.picture(pets, rings=False), wordsearch.picture(pets, rings=True))
    (IMAGES / "wordsearch.png").write_bytes(row.png(dpi=72))
    grid = crossword.read_grid(ROOT / "examples" / "american-15.txt")
    filled = crossword.fill(grid, seed=1, improve=3).grid
    (IMAGES / "crossword.png").write_bytes(crossword.picture(filled).png(dpi=72))
    steps = sudoku.explain(next(sudoku.read(ROOT / "examples" / "sudoku.txt"))).steps
    wing = next(step for step in steps if step.technique == "xy-wing")
    (IMAGES / "sudoku-step.png").write_bytes(sudoku.picture(wing).png(dpi=84))
    kinds = (["killer"], ["jigsaw", "x"], ["windoku"])
    made = [next(sudoku.generate(variants=drawn, symmetric=True, seed=1)) for drawn in kinds]
    row = reduce(side_by_side, [sudoku.picture(each.puzzle) for each in made])
    (IMAGES / "sudoku-variants.png").write_bytes(row.png(dpi=66))
    sizes = {"hex": (16, 14), "triangle": (12, 21), "circle": (7,)}
    mazes = [maze.generate(*size, shape=shape, seed=1) for shape, size in sizes.items()]
    row = reduce(side_by_side, [maze.picture(maze.solve(each)) for each in mazes])
    (IMAGES / "maze-shapes.png").write_bytes(row.png(dpi=48))
    document = pypdfium2.PdfDocument(book.build(ROOT / "examples" / "book.toml"))
    pages = [ImageOps.expand(document[at].render(0.9).to_pil(), 1, "#b8bec9") for at in (6, 19, 23)]
    spread = Image.new("RGB", (3 * pages[0].width + 24, pages[0].height), "white")
    for at, page in enumerate(pages):
        spread.paste(page, (at * (page.width + 12), 0))
    spread.quantize(64).save(IMAGES / "book.png", optimize=True)
    cover = pypdfium2.PdfDocument(book.cover(ROOT / "examples" / "large-print.toml"))
    cover[0].render(0.6).to_pil().quantize(64).save(IMAGES / "cover.png", optimize=True)
