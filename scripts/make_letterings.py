"""Redraw the sheet of words, such as Start and End, that the reader of maze pictures knows."""

import argparse
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from clew.maze.formats.pictures.signs import LETTERING, LETTERINGS, WORDS

CASES = (str.title, str.upper, str.lower)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="+", type=Path, help="TrueType files")
    letterings = list(product(parser.parse_args().fonts, CASES))
    width, height = LETTERING
    sheet = Image.new("L", (width * len(letterings), height * len(WORDS)))
    pen = ImageDraw.Draw(sheet)
    for row, word in enumerate(WORDS):
        for col, (font, case) in enumerate(letterings):
            pen.text(
                (col * width + 5, row * height + 5), case(word), 255, ImageFont.truetype(font, 40)
            )
    sheet.save(LETTERINGS, optimize=True)


if __name__ == "__main__":
    main()
