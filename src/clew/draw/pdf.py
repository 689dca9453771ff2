"""Pictures as the pages of a PDF: vector, fonts embedded, the same bytes every time."""

import io
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFZCompress
from reportlab.pdfgen.canvas import Canvas

from clew.draw import faces, palette, shaping, typeset
from clew.draw._paths import written
from clew.draw.shapes import Arc, Bitmap, Circle, Label, Line, Paths, Rect, Shape, Turned
from clew.files import FilePath
from clew.text import rich

if TYPE_CHECKING:
    from clew.draw.picture import Picture

SLANT = 0.2  # of italics, which are the upright letters leaning
RULES = {rich.UNDERLINE: -0.16, rich.STRUCK: 0.26}  # their heights, in font sizes
RULE = 0.06


class _Canvas(Canvas):
    """One that compresses without ASCII85, which is slow and only makes files larger.

    The usual way to ask for that is a setting which the whole program would share.
    """

    _doc: Any

    def __init__(self, stream: io.BytesIO, first_font: Any) -> None:
        super().__init__(stream, invariant=True, pageCompression=False, initialFontName=first_font)
        self._doc.defaultStreamFilters = [PDFZCompress]


def _paint(canvas: Canvas, fill: str | None, stroke: str | None, line_width: float) -> None:
    """A grey is set as one, so that a press prints it with black ink alone."""
    if fill and palette.is_grey(fill):
        canvas.setFillGray(HexColor(fill).red)
    elif fill:
        canvas.setFillColor(HexColor(fill))
    if stroke and palette.is_grey(stroke):
        canvas.setStrokeGray(HexColor(stroke).red)
    elif stroke:
        canvas.setStrokeColor(HexColor(stroke))
    if stroke:
        canvas.setLineWidth(line_width)


def _draw_piece(
    canvas: Canvas, piece: typeset.Piece, x: float, y: float, font: FilePath | None
) -> None:
    for face, text in typeset.by_face(piece, font):
        faces.check(face.file, text)
        canvas.setFont(face.file.fontName, piece.size)
        for stretch in shaping.shaped(text, face.file, piece.size):
            if face.leans:
                canvas.saveState()
                canvas.transform(1, 0, SLANT, 1, x, y)
                canvas.drawString(0, 0, stretch.text)
                canvas.restoreState()
            else:
                canvas.drawString(x, y, stretch.text)
            x += stretch.width


def _draw_label(canvas: Canvas, label: Label, top: float, font: FilePath | None) -> None:
    pieces = typeset.pieces_as_seen(label)
    widths = [typeset.width_of_piece(piece, font) for piece in pieces]
    x = label.x - {"start": 0, "middle": 0.5, "end": 1}[label.anchor] * sum(widths)
    for piece, width in zip(pieces, widths, strict=True):
        _paint(canvas, label.fill, None, 0)
        y = top - label.y + piece.rise
        _draw_piece(canvas, piece, x, y, font)
        for style, height in RULES.items():
            if style in piece.styles:
                canvas.rect(x, y + height * piece.size, width, RULE * piece.size, False, True)
        x += width


def _draw(canvas: Canvas, shape: Shape, top: float, font: FilePath | None) -> None:
    """PDF counts y upwards, so each y is taken from `top`."""
    match shape:
        case Rect(x, y, width, height, fill, stroke, line_width):
            _paint(canvas, fill, stroke, line_width)
            canvas.rect(x, top - y - height, width, height, bool(stroke), bool(fill))
        case Circle(x, y, radius, fill, stroke, line_width):
            _paint(canvas, fill, stroke, line_width)
            canvas.circle(x, top - y, radius, bool(stroke), bool(fill))
        case Arc(x, y, radius, start, end, stroke, line_width):
            _paint(canvas, None, stroke, line_width)
            box = (x - radius, top - y - radius, x + radius, top - y + radius)
            canvas.setLineCap(1)  # round
            canvas.arc(*box, -math.degrees(end), math.degrees(end - start))
            canvas.setLineCap(0)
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
        case Label():
            _draw_label(canvas, shape, top, font)
        case Bitmap(x, y, width, height, illustration):
            image = ImageReader(io.BytesIO(illustration.data))
            canvas.drawImage(image, x, top - y - height, width, height)
        case Turned(x, y, degrees, shapes):
            canvas.saveState()
            canvas.translate(x, top - y)
            canvas.rotate(-degrees)
            canvas.translate(-x, y - top)
            for part in shapes:
                _draw(canvas, part, top, font)
            canvas.restoreState()


def render(
    pages: Iterable["Picture"], font: FilePath | None, title: str = "", author: str = ""
) -> bytes:
    """A PDF with one picture on each page."""
    stream = io.BytesIO()
    # Without an initial font of our own, ReportLab lists a Helvetica that is not embedded.
    canvas = _Canvas(stream, faces.load(faces.path_of(font, False)).fontName)
    canvas.setCreator("Clew")
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        with faces.LOCK:
            for shape in page.shapes:
                _draw(canvas, shape, page.height, font)
        canvas.showPage()
    with faces.LOCK:
        canvas.save()
    return stream.getvalue()
