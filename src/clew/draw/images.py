"""Picture files as RGB images, refused by their stated size before they are decoded."""

import io
import re
from typing import TYPE_CHECKING

from clew.draw.shapes import POINTS_AN_INCH
from clew.errors import InputError, warn
from clew.jit import Array
from clew.text import excerpt

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 400_000_000
INK = 0.7  # of the way from the darkest grey to the lightest
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*", b"%PDF")
_PIXELS_A_POINT = 2
_LEAST_SIDE = 500  # pixels, of an SVG
_NUMBER = re.compile(r"\d*\.?\d+")
_WITHIN = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")


def is_picture(head: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture."""
    is_bitmap = head.startswith(b"BM") and b"\0" in head[:14]
    return head.startswith(_SIGNATURES) or is_bitmap or b"<svg" in head[:4096]


def darker(grey: Array, share: float = INK) -> Array:
    """What is clearly darker than the paper. A thin line is often no more than grey."""
    darkest, lightest = float(grey.min()), float(grey.max())
    dark: Array = grey < darkest + share * (lightest - darkest)
    return dark


def _check_size(pixels: int, name: str) -> None:
    if pixels > MAX_PIXELS:
        raise InputError(f"about {pixels:,} pixels is past the limit of {MAX_PIXELS:,}", file=name)


def decode(data: bytes, name: str, least_side: int = _LEAST_SIDE) -> "Image":
    """A picture file as an RGB image, on a white ground if it is transparent.

    An SVG or a PDF is drawn with at least so many pixels on its longer side.
    """
    from PIL import Image, ImageOps

    usual = Image.MAX_IMAGE_PIXELS
    Image.MAX_IMAGE_PIXELS = None  # Clew has its own limit
    try:
        if data.startswith(b"%PDF"):
            return _first_page(data, name, least_side)
        if not data.startswith(_SIGNATURES) and b"<svg" in data[:4096]:
            data = _rendered(data, name, least_side)
        image: Image.Image = Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP"]
        )
        _check_size(image.width * image.height, name)
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # 16 bits a pixel
            image = image.convert("I").point(lambda value: value / 257)
        if image.has_transparency_data:
            image = Image.alpha_composite(
                Image.new("RGBA", image.size, "white"), image.convert("RGBA")
            )
        return image.convert("RGB")
    except (InputError, MemoryError):
        raise
    except Exception as error:  # decoders fail in many ways on a damaged file
        raise InputError(
            f"this picture cannot be read ({type(error).__name__})", file=name
        ) from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _first_page(data: bytes, name: str, least_side: int) -> "Image":
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        page = document[0]
        scale = max(2 * _PIXELS_A_POINT, least_side / max(page.get_size()))
        _check_size(int(page.get_width() * page.get_height() * scale**2), name)
        image: Image = page.render(scale=scale).to_pil().convert("RGB")
        return image


def _rendered(svg: bytes, name: str, least_side: int) -> bytes:
    """An SVG as a PNG. It may refer to its own parts, but no other file is read for it."""
    from xml.etree.ElementTree import tostring

    import resvg_py
    from defusedxml.ElementTree import fromstring

    from clew.draw import faces

    root = fromstring(svg)
    for element in root.iter():
        for key, target in element.attrib.items():
            if key.endswith("href") and not _WITHIN.match(target):
                warn(f"{name}: the link to {excerpt(target)} is not followed")
                element.set(key, "#")
    sizes = [
        *root.get("viewBox", "").replace(",", " ").split()[2:],
        root.get("width"),
        root.get("height"),
    ]
    lengths = [float(found[0]) for size in sizes if (found := _NUMBER.match(size or ""))]
    side = max(least_side, round(_PIXELS_A_POINT * max(lengths, default=0)))
    _check_size(side * side, name)
    return resvg_py.svg_to_bytes(
        tostring(root, "unicode"),
        width=side,
        height=side,
        dpi=POINTS_AN_INCH,
        skip_system_fonts=True,
        font_files=[str(faces.FOLDER / "DejaVuSans.ttf")],
        font_family="DejaVu Sans",
        serif_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
    )
