"""What a printer asks of a paperback: its margin at the spine, its ink, and sizes that print.

The limits on pages, trims and margins are those of Amazon's KDP.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from clew.draw import Arc, Circle, Label, Line, Paths, Picture, Rect, Shape, palette
from clew.draw.shapes import POINTS_AN_INCH
from clew.errors import warn
from clew.publishing.style import Style, size_of_paper
from clew.text import counted, listed

PAGES = range(24, 829)
SMALLEST_TRIM, LARGEST_TRIM = "5x8", "8.5x11"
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
    if pages not in PAGES:
        warn(f"the book has {counted(pages, 'page')}; a paperback needs {PAGES[0]} to {PAGES[-1]}")
    sides = zip(size_of_paper(SMALLEST_TRIM), style.size, size_of_paper(LARGEST_TRIM), strict=True)
    is_usual = all(least <= side <= most for least, side, most in sides)
    if not is_usual and style.size != size_of_paper("a4"):
        warn(f"a paperback is A4, or {SMALLEST_TRIM} to {LARGEST_TRIM} inches, not {style.paper}")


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
    if isinstance(shape, Rect | Circle | Arc | Line | Paths):
        shape = shape._replace(line_width=max(shape.line_width, THINNEST_LINE))
        if is_black and shape.stroke:
            shape = shape._replace(stroke=palette.in_black_ink(shape.stroke))
    if is_black and not isinstance(shape, Arc | Line) and shape.fill:
        shape = shape._replace(fill=palette.in_black_ink(shape.fill))
    return shape


def printable(pages: Iterable[Picture], style: Style) -> Iterator[Picture]:
    """Pages with no hairline, in black ink if the style is. Text that is too small is named."""
    too_small: dict[int, float] = {}
    for number, page in enumerate(pages, 1):
        sizes = [shape.size for shape in page.shapes if isinstance(shape, Label) and shape.text]
        if min(sizes, default=style.least) < style.least - 0.01:
            too_small[number] = min(sizes)
        shapes = tuple(_printable(shape, style.is_black) for shape in page.shapes)
        yield replace(page, shapes=shapes)
    if too_small:
        where = f"page{'s' * (len(too_small) > 1)} {listed(list(map(str, too_small)), 6)}"
        warn(
            f"a grid's text is only {min(too_small.values()):.1f} points, not {style.least:g}, on"
            f" {where}; a larger paper or a smaller grid would mend that"
        )
