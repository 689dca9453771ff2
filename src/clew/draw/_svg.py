"""Pictures as SVG, carrying the part of the font that their text needs."""

import base64
import io
import math
import zlib
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from clew.draw._paths import written
from clew.draw.palette import PAPER
from clew.draw.shapes import MM, Arc, Bitmap, Circle, Label, Line, Paths, Rect, Shape, Turned
from clew.files import FilePath
from clew.text import rich
from clew.text.direction import needs_shaping

if TYPE_CHECKING:
    from clew.draw.picture import Picture

_LINES = {rich.UNDERLINE: "underline", rich.STRUCK: "line-through"}


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _tag(name: str, content: str = "", **attributes: str | float | None) -> str:
    """An element, with `_` in an attribute's name written as `-`."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def _spans(label: Label) -> str:
    """A line's runs. The viewer puts them in the order that they are seen."""
    from clew.draw import typeset

    spans = ""
    for piece in typeset.pieces(label.text, label.size, label.bold):
        words = escape(piece.text, quote=False)
        if piece.styles:
            lines = [line for style, line in _LINES.items() if style in piece.styles]
            words = _tag(
                "tspan",
                words,
                font_size=piece.size,
                font_weight="bold" if piece.is_bold else None,
                font_style="italic" if rich.ITALIC in piece.styles else None,
                text_decoration=" ".join(lines) or None,
                baseline_shift=piece.rise or None,
            )
        spans += words
    if len(label.text) > 1 and typeset.is_right_to_left(label):
        return _tag("tspan", spans, direction="rtl", unicode_bidi="embed")
    return spans


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, fill, stroke, line_width):
            box = {"x": x, "y": y, "width": width, "height": height}
            return _tag("rect", "", **box, **_paint(fill, stroke, line_width))
        case Circle(x, y, radius, fill, stroke, line_width):
            return _tag("circle", "", cx=x, cy=y, r=radius, **_paint(fill, stroke, line_width))
        case Arc(_, _, radius, start, end, stroke, line_width):
            first, last = (",".join(map(_number, shape.point_at(angle))) for angle in (start, end))
            is_long = int(end - start > math.pi)
            path = f"M{first} A{_number(radius)},{_number(radius)} 0 {is_long} 1 {last}"
            return _tag(
                "path", "", d=path, stroke_linecap="round", **_paint(None, stroke, line_width)
            )
        case Line(points, stroke, line_width, dash):
            return _tag(
                "polyline",
                "",
                points=" ".join(f"{_number(x)},{_number(y)}" for x, y in points),
                stroke_dasharray=dash or None,
                **_paint(None, stroke, line_width),
            )
        case Paths(_, _, stroke, line_width, fill):
            round_ends = {"stroke_linecap": "round", "stroke_linejoin": "round"} if stroke else {}
            opening = _tag("path", "", **_paint(fill, stroke, line_width), **round_ends)[:-2]
            return "".join([opening, ' d="', *written(shape, "M%.3f,%.3f", " %.3f,%.3f"), '"/>'])
        case Bitmap(x, y, width, height, illustration):
            return _tag("image", x=x, y=y, width=width, height=height, href=illustration.address)
        case Turned(x, y, degrees, shapes):
            turn = f"rotate({_number(degrees)} {_number(x)} {_number(y)})"
            return _tag("g", "".join(map(_element, shapes)), transform=turn)
        case Label(x, y, _, size, fill, anchor, bold):
            return _tag(
                "text",
                _spans(shape),
                x=x,
                y=y,
                font_size=size,
                fill=fill,
                text_anchor=None if anchor == "start" else anchor,
                font_weight="bold" if bold else None,
            )


def _paint(
    fill: str | None, stroke: str | None, line_width: float
) -> dict[str, str | float | None]:
    return {
        "fill": fill or "none",
        "stroke": stroke,
        "stroke_width": line_width if stroke else None,
    }


@lru_cache(maxsize=32)
def _subset(path: Path, characters: str) -> str:
    """A WOFF font of just these characters, in Base64."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(hinting=False, layout_features=[], name_IDs=[0, 1, 2])
    options.drop_tables += ["FFTM", "MATH", "kern"]
    if needs_shaping(characters):  # which the viewer does, by these tables
        options.layout_features = ["*"]
    else:
        options.drop_tables += ["GSUB", "GPOS", "GDEF"]
    face = TTFont(path, fontNumber=0, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(face)
    face.flavor = "woff"
    stream = io.BytesIO()
    face.save(stream)
    face.close()
    return base64.b64encode(stream.getvalue()).decode()


def _font_faces(labels: list[Label], font: FilePath | None) -> tuple[str, str]:
    """A family name and its rules. The name is unique, since a notebook shares its styles."""
    from clew.draw import faces, typeset

    pieces = [
        piece for label in labels for piece in typeset.pieces(label.text, label.size, label.bold)
    ]
    subsets = {}
    for bold in sorted({piece.is_bold for piece in pieces}):
        characters = "".join(
            sorted({c for piece in pieces if piece.is_bold == bold for c in piece.text})
        )
        path = faces.path_of(font, bold)
        faces.check(faces.load(path), characters)
        subsets["bold" if bold else "normal"] = _subset(path, characters)
    family = f"clew-{zlib.crc32(str(subsets).encode()):08x}"
    return family, "".join(
        f"@font-face{{font-family:{family};font-weight:{weight};"
        f"src:url(data:font/woff;base64,{data})}}"
        for weight, data in subsets.items()
    )


def render(picture: "Picture", font: FilePath | None) -> str:
    """The text of an SVG file."""
    width, height = _number(picture.width), _number(picture.height)
    parts = []
    if picture.ground:
        parts.append(_tag("rect", width=width, height=height, fill=PAPER))
    parts += map(_element, picture.shapes)
    family = None
    if labels := [shape for shape in picture.shapes if isinstance(shape, Label)]:
        name, rules = _font_faces(labels, font)
        family = f"{name}, DejaVu Sans, sans-serif"
        parts.insert(0, _tag("style", rules))
    root = _tag(
        "svg",
        "\n" + "\n".join(parts) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        width=f"{_number(picture.width / MM)}mm",
        height=f"{_number(picture.height / MM)}mm",
        viewBox=f"0 0 {width} {height}",
        font_family=family,
    )
    return root + "\n"
