"""What a PDF really has on its pages, read back with nothing from Clew."""

import ctypes
import json
import re
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw


class Page(NamedTuple):
    width: float
    height: float
    text: str
    sizes: set  # of its text, in points
    line_widths: set
    colours: set
    bounds: tuple  # left, bottom, right and top of all that is on it
    body: float  # the share of its height that is used, above its foot
    squares: int  # how many outlined squares it has


def _number(getter, thing):
    value = ctypes.c_float()
    getter(thing.raw, value)
    return round(value.value, 2)


def _colour(getter, thing):
    parts = [ctypes.c_uint() for _ in range(4)]
    getter(thing.raw, *parts)
    return tuple(part.value for part in parts[:3])


def _is_stroked(thing):
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(thing.raw, fill, stroke)
    return bool(stroke.value)


def _measured(page):
    things = list(page.get_objects())
    texts = [thing for thing in things if thing.type == raw.FPDF_PAGEOBJ_TEXT]
    lines = [
        thing for thing in things if thing.type == raw.FPDF_PAGEOBJ_PATH and _is_stroked(thing)
    ]
    boxes = [thing.get_bounds() for thing in things]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    width, height = page.get_size()
    getters = (raw.FPDFPageObj_GetFillColor, raw.FPDFPageObj_GetStrokeColor)
    outlines = [thing.get_bounds() for thing in lines]
    return Page(
        width=width,
        height=height,
        text=" ".join(page.get_textpage().get_text_range().split()),
        sizes={_number(raw.FPDFTextObj_GetFontSize, thing) for thing in texts},
        line_widths={_number(raw.FPDFPageObj_GetStrokeWidth, thing) for thing in lines},
        colours={_colour(getter, thing) for thing in things for getter in getters},
        bounds=(min(lefts), min(bottoms), max(rights), max(tops)),
        body=(max(tops) - min(bottom for bottom in bottoms if bottom > 36)) / (height - 80),
        squares=sum(abs((r - x) - (t - y)) < 0.1 for x, y, r, t in outlines),
    )


def pages_of(data):
    return [_measured(page) for page in pypdfium2.PdfDocument(data)]


def pages_with(data, words):
    """The numbers of the pages that have some words."""
    form = re.compile(rf"{re.escape(words)}(?!\d)")
    return [number for number, page in enumerate(pages_of(data), 1) if form.search(page.text)]


def changed_pages(before, after):
    """The numbers of the pages on which two books of one length differ in any pixel."""
    old, new = (
        [page.render(1).to_pil().tobytes() for page in pypdfium2.PdfDocument(data)]
        for data in (before, after)
    )
    pairs = enumerate(zip(old, new, strict=True), 1)
    return [number for number, (one, other) in pairs if one != other]


def played(data):
    """The data of a page to play on."""
    return json.loads(re.search(r'id="book">(.*?)</script>', data.decode())[1])
