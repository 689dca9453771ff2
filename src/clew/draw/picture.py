"""A finished drawing, and the files that it can become."""

from dataclasses import dataclass, field

from clew import files
from clew.draw.shapes import Shape, placed
from clew.errors import one_of

SUFFIXES = (".svg", ".png", ".pdf")


@dataclass(frozen=True)
class Picture:
    """Shapes on a white ground, in points. `font` is a TrueType file to use for the text."""

    width: float
    height: float
    shapes: tuple[Shape, ...] = field(repr=False)
    ground: bool = True  # a pen plotter would draw the edge of an SVG's white ground

    def svg(self, *, font: files.FilePath | None = None) -> str:
        from clew.draw import _svg

        return _svg.render(self, font)

    def pdf(self, *, font: files.FilePath | None = None) -> bytes:
        from clew.draw.pdf import render

        return render([self], font)

    def png(self, *, font: files.FilePath | None = None, dpi: float = 144) -> bytes:
        from clew.draw import _png

        return _png.render(self.pdf(font=font), dpi)

    def to_bytes(self, suffix: str, *, font: files.FilePath | None = None) -> bytes:
        """The content of a file with this `suffix`."""
        one_of("a picture's name or format", suffix, SUFFIXES)
        if suffix == ".svg":
            return self.svg(font=font).encode()
        return self.png(font=font) if suffix == ".png" else self.pdf(font=font)

    def save(
        self, path: files.File, *, format: str | None = None, font: files.FilePath | None = None
    ) -> None:
        """Write to a `path` or an open file: as SVG, PNG or PDF, by its name or the `format`."""
        files.write_bytes(path, self.to_bytes(files.suffix_of(path, format), font=font))

    def _repr_svg_(self) -> str:
        return self.svg()


def side_by_side(left: Picture, right: Picture) -> Picture:
    """Two pictures as one, level at the top."""
    shapes = (*left.shapes, *placed(right.shapes, left.width, 0, 1))
    return Picture(left.width + right.width, max(left.height, right.height), shapes)
