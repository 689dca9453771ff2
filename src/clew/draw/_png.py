"""PNG by rendering the PDF, so that the two cannot differ."""

import io
import threading

import pypdfium2

from clew.draw.shapes import POINTS_AN_INCH
from clew.errors import InputError

MAX_PIXELS = 100_000_000
_lock = threading.Lock()  # PDFium is for one thread at a time


def render(pdf: bytes, dpi: float) -> bytes:
    """The first page of a PDF, as a PNG."""
    with _lock, pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        scale = dpi / POINTS_AN_INCH
        pixels = page.get_width() * page.get_height() * scale**2
        if not (dpi > 0 and pixels <= MAX_PIXELS):
            raise InputError(
                f"a PNG must have between 1 and {MAX_PIXELS:,} pixels", hint="write SVG or PDF"
            )
        stream = io.BytesIO()
        page.render(scale=scale).to_pil().save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()
