"""What a printer asks of a paperback: its margin at the spine, its ink, and sizes that print.

The limits on pages, trims and margins are those of Amazon's KDP.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from clew.draw import Arc, Bitmap, Label, Line, Picture, Shape, Turned, palette
from clew.draw.illustration import SHARP
from clew.draw.shapes import POINTS_AN_INCH
from clew.errors import warn
from clew.publishing.style import Style, size_of_paper
from clew.text import counted, listed

PAGES = range(24, 829)
MOST_PAGES = {"letter": 590, "A4": 780}
COLOUR_PAGES = range(72, 601)
SMALLEST_TRIM, LARGEST_TRIM = "4x6", "8.5x11.69"
SLACK = 0.5  # points by which a size in millimetres may differ from one in inches
PAGE_THICKNESS = {"white": 0.002252, "cream": 0.0025}  # inches
# Inches of inner margin, for a book of up to so many pages.
SPINE_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
THICKEST_SPINE_MARGIN = 0.875
ELBOW_ROOM = 0.25  # inches more, since a solver writes on the page
THINNEST_LINE = 0.75


def binding_for(pages: int) -> float:
    """The inner margin, in points."""
    fitting = (inches for most, inches in SPINE_MARGINS.items() if pages <= most)
    return (next(fitting, THICKEST_SPINE_MARGIN) + ELBOW_ROOM) * POINTS_AN_INCH


def check_book(style: Style, pages: int) -> None:
    """Say what a printer would refuse."""
    paper = next((name for name in MOST_PAGES if _is_the_size(style, name)), None)
    most = MOST_PAGES[paper] if paper else PAGES[-1]
    count = f"the book has {counted(pages, 'page')}"
    if not PAGES[0] <= pages <= most:
        warn(f"{count}; a paperback needs {PAGES[0]} to {most}{f' in {paper}' if paper else ''}")
    elif not style.is_black and pages not in COLOUR_PAGES:
        warn(f"{count}; one in standard colour needs {COLOUR_PAGES[0]} to {COLOUR_PAGES[-1]}")
    sides = zip(size_of_paper(SMALLEST_TRIM), style.size, size_of_paper(LARGEST_TRIM), strict=True)
    if not all(least - SLACK <= side <= largest + SLACK for least, side, largest in sides):
        warn(f"a paperback is {SMALLEST_TRIM} to {LARGEST_TRIM} inches, not {style.paper}")


def _is_the_size(style: Style, paper: str) -> bool:
    return math.dist(style.size, size_of_paper(paper)) <= SLACK


def spine_for(pages: int, stock: str) -> float:
    """Its width in points. A last leaf is as thick with one page printed as with two."""
    return (pages + pages % 2) * PAGE_THICKNESS[stock] * POINTS_AN_INCH


def check_isbn(isbn: str) -> None:
    """Say if a number cannot be an ISBN, by its length and its last digit."""
    digits = [10 if digit in "xX" else int(digit) for digit in re.findall("[0-9xX]", isbn)]
    is_new = len(digits) == 13 and (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10 == 0
    is_old = len(digits) == 10 and sum(at * digit for at, digit in enumerate(digits, 1)) % 11 == 0
    if not is_new and not is_old:
        warn(
            f"{isbn!r} is not a valid ISBN: it should have 13 digits, the last a check on the rest"
        )


def _printable(shape: Shape, is_black: bool) -> Shape:
    if isinstance(shape, Turned):
        return shape._replace(shapes=[_printable(part, is_black) for part in shape.shapes])
    if isinstance(shape, Bitmap):
        return shape._replace(illustration=shape.illustration.in_grey) if is_black else shape
    if not isinstance(shape, Label):
        shape = shape._replace(line_width=max(shape.line_width, THINNEST_LINE))
        if is_black and shape.stroke:
            shape = shape._replace(stroke=palette.in_black_ink(shape.stroke))
    if is_black and not isinstance(shape, Arc | Line) and shape.fill:
        shape = shape._replace(fill=palette.in_black_ink(shape.fill))
    return shape


def _tell_of_coarse_pictures(bitmaps: list[Bitmap]) -> None:
    """Each is judged where it is largest."""
    largest = {
        each.illustration.name: each for each in sorted(bitmaps, key=lambda each: each.width)
    }
    for name, bitmap in largest.items():
        shortfall = bitmap.width / bitmap.illustration.sharp_width
        if round(SHARP / shortfall) < SHARP:
            warn(
                f"{name} is too coarse to print well: it has {SHARP / shortfall:.0f} dots an inch,"
                f" and a printer asks for {SHARP}; use one with {shortfall:.2g} times the width"
            )


def printable(pages: Iterable[Picture], style: Style) -> Iterator[Picture]:
    """Pages with no hairline, in black ink if the style is. Text that is too small is named,
    and so is a picture that is too coarse."""
    too_small: dict[int, float] = {}
    bitmaps: list[Bitmap] = []
    for number, page in enumerate(pages, 1):
        sizes = [shape.size for shape in page.shapes if isinstance(shape, Label) and shape.text]
        if min(sizes, default=style.least) < style.least - 0.01:
            too_small[number] = min(sizes)
        bitmaps += (shape for shape in page.shapes if isinstance(shape, Bitmap))
        shapes = tuple(_printable(shape, style.is_black) for shape in page.shapes)
        yield replace(page, shapes=shapes)
    _tell_of_coarse_pictures(bitmaps)
    if too_small:
        where = f"page{'s' * (len(too_small) > 1)} {listed(list(map(str, too_small)), 6)}"
        warn(
            f"a grid's text is only {min(too_small.values()):.1f} points, not {style.least:g}, on"
            f" {where}; a larger paper or a smaller grid would mend that"
        )
