"""Pictures as the pages of a PDF: vector, fonts embedded, the same bytes every time."""

import io
from collections.abc import Iterable
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from clew.draw import _fonts
from clew.draw._paths import written
from clew.draw.picture import Picture
from clew.draw.shapes import Circle, Label, Line, Paths, Rect, Shape
from clew.files import FilePath


def _paint(canvas: Canvas, fill: str | None, stroke: str | None, line_width: float) -> None:
    if fill:
        canvas.setFillColor(HexColor(fill))
    if stroke:
        canvas.setStrokeColor(HexColor(stroke))
        canvas.setLineWidth(line_width)


def _draw(canvas: Canvas, shape: Shape, top: float, font: FilePath | None) -> None:
    """PDF counts y upwards, so each y is taken from `top`."""
    match shape:
        case Rect(x, y, width, height, fill, stroke, line_width):
            _paint(canvas, fill, stroke, line_width)
            canvas.rect(x, top - y - height, width, height, bool(stroke), bool(fill))
        case Circle(x, y, radius, fill, stroke, line_width):
            _paint(canvas, fill, stroke, line_width)
            canvas.circle(x, top - y, radius, bool(stroke), bool(fill))
        case Line(points, stroke, line_width, dash):
            _paint(canvas, None, stroke, line_width)
            path = canvas.beginPath()
            path.moveTo(points[0][0], top - points[0][1])
            for x, y in points[1:]:
                path.lineTo(x, top - y)
            canvas.setDash([dash] if dash else [])
            canvas.drawPath(path)
            canvas.setDash([])
        case Paths(_, _, stroke, line_width, fill):
            _paint(canvas, fill, stroke, line_width)
            moves = "".join(written(shape, "%.3f %.3f m\n", "%.3f %.3f l\n", top))
            canvas.addLiteral(f"q 1 J 1 j\n{moves}{'f' if fill else 'S'} Q")
        case Label(x, y, text, size, fill, anchor, bold):
            face = _fonts.load(_fonts.path_of(font, bold))
            _fonts.check(face, text)
            _paint(canvas, fill, None, 0)
            canvas.setFont(face.fontName, size)
            shift = {"start": 0, "middle": 0.5, "end": 1}[anchor] * face.stringWidth(text, size)
            canvas.drawString(x - shift, top - y, text)


def render(
    pages: Iterable[Picture], font: FilePath | None, title: str = "", author: str = ""
) -> bytes:
    stream, rl_config.useA85 = io.BytesIO(), 0  # ASCII85 is slow, and only makes files larger
    # Without an initial font of our own, ReportLab lists a Helvetica that is not embedded.
    first: Any = _fonts.load(_fonts.path_of(font, False)).fontName
    canvas = Canvas(stream, invariant=True, pageCompression=True, initialFontName=first)
    canvas.setCreator("Clew")
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        for shape in page.shapes:
            _draw(canvas, shape, page.height, font)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
