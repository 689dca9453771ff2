"""A picture of the user's, ready to go on a page."""

import base64
import io
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from clew import files
from clew.draw import images
from clew.draw.shapes import POINTS_AN_INCH
from clew.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 100 * files.MEGABYTE
SHARP = 300  # dots an inch, which a printer asks for
MOST_PIXELS = 4800  # on a side: 400 dots an inch on the tallest cover
DRAWN_SIDE = 3600  # pixels, for an SVG or a PDF
SCREEN_SIDE = 1000
JPEG_QUALITY = 92


@dataclass(frozen=True)
class Illustration:
    """An `image` from the file with some `name`. A photograph is kept small, as a JPEG."""

    name: str
    image: "Image" = field(compare=False, repr=False)
    is_photograph: bool

    @classmethod
    def read(cls, path: files.FilePath) -> "Illustration":
        data = files.read_bytes(path, MAX_BYTES)
        name = files.name_of(path)
        if not images.is_picture(data[:4096]):
            raise InputError("this is not a picture", file=name, hint="use PNG, JPEG, SVG or PDF")
        image = images.decode(data, name, DRAWN_SIDE)
        image.thumbnail((MOST_PIXELS, MOST_PIXELS))
        return cls(name, image, is_photograph=data.startswith(b"\xff\xd8"))

    @property
    def sharp_width(self) -> float:
        """The widest that it prints well, in points."""
        return self.image.width * POINTS_AN_INCH / SHARP

    @property
    def tallness(self) -> float:
        return self.image.height / self.image.width

    def size_in(self, width: float, height: float) -> tuple[float, float]:
        """As large as fits a box, in its own proportions."""
        width = min(width, height / self.tallness)
        return width, width * self.tallness

    def cropped_to(self, width: float, height: float) -> "Illustration":
        """As much of its middle as has a box's proportions."""
        scale = min(self.image.width / width, self.image.height / height)
        across, down = max(1, round(width * scale)), max(1, round(height * scale))
        left, top = (self.image.width - across) // 2, (self.image.height - down) // 2
        image = self.image.crop((left, top, left + across, top + down))
        return Illustration(self.name, image, self.is_photograph)

    @cached_property
    def in_grey(self) -> "Illustration":
        return Illustration(self.name, self.image.convert("L"), self.is_photograph)

    def _encoded(self, image: "Image") -> bytes:
        stream = io.BytesIO()
        image.save(stream, "JPEG" if self.is_photograph else "PNG", quality=JPEG_QUALITY)
        return stream.getvalue()

    @cached_property
    def data(self) -> bytes:
        """As a file."""
        return self._encoded(self.image)

    @cached_property
    def address(self) -> str:
        """A `data:` address, for a web page to show it by."""
        small = self.image.copy()
        small.thumbnail((SCREEN_SIDE, SCREEN_SIDE))
        content = base64.b64encode(self._encoded(small)).decode()
        return f"data:image/{'jpeg' if self.is_photograph else 'png'};base64,{content}"
