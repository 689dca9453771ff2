"""The shape for a new maze, from text or a picture."""

import numpy as np

from clew import files, text
from clew.jit import Array
from clew.maze import _images

MAX_BYTES = 100 * files.MEGABYTE
MAX_CELLS = 100_000_000
_INSIDE, _OUTSIDE = "#Xx1*█■", " .0_-"


def read_mask(path: files.FilePath, *, encoding: str | None = None) -> Array:
    """True inside the shape: where a picture is dark, or text has `#`, `X`, `*` or `1`."""
    data, name = files.read_bytes(path, MAX_BYTES), files.name_of(path)
    if _images.is_picture(data[:4096]):
        from clew.maze.pixels import ink

        inside = ink(_images.decode(data, name))
        inside = inside if inside.any() else ~inside
    else:
        inside = _drawn(text.decode(data, name, encoding))
    rows, cols = (np.flatnonzero(inside.any(axis)) for axis in (1, 0))
    return inside[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]


def _drawn(source: text.Text) -> Array:
    rows = []
    for number, line in source.lines():
        if not line or line.lstrip().startswith("//"):
            continue
        for separator in ",;\t":
            if separator in line:
                line = "".join(cell or " " for cell in text.cells(line, separator))
        if set(line) <= set("01 "):
            line = line.replace(" ", "")
        if stray := set(line) - set(_INSIDE + _OUTSIDE):
            column = min(map(line.index, stray))
            raise source.error(
                f"{line[column]!r} is not part of a mask",
                number,
                column + 1,
                hint="use # inside the shape and . outside",
            )
        rows.append(line.translate(str.maketrans(_INSIDE, "#" * len(_INSIDE))))
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise source.error(f"the mask is past the limit of {MAX_CELLS:,} cells")
    if not any("#" in row for row in rows):
        raise source.error("the mask has no cell inside its shape", hint="mark those with #")
    cells = np.frombuffer("".join(row.ljust(width) for row in rows).encode(), np.uint8)
    inside: Array = cells.reshape(-1, width) == ord("#")
    return inside
