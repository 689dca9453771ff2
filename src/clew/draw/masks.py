"""The shape for a new maze or word search, from text or a picture."""

import numpy as np
from numpy.typing import ArrayLike

from clew import files, text
from clew.draw import images
from clew.errors import InputError
from clew.jit import Array
from clew.pasted import Lines
from clew.pasted.drawings import is_spaced, joined, lines_of, untitled

MAX_BYTES = 100 * files.MEGABYTE
MAX_CELLS = 100_000_000
NATURAL_SIDE = 60  # cells, at most, of a maze that takes its size from its mask
_INSIDE = "#Xx1*█■"
_OUTSIDE = " .0_-"


def read_mask(path: files.File, *, encoding: str | None = None) -> Array:
    """An outline for `generate`, from the picture at a `path`, or a text in any `encoding`.

    It is true where the picture is dark, or the text has `#`, `X`, `*` or `1`.
    """
    data = files.read_bytes(path, MAX_BYTES)
    name = files.name_of(path)
    if images.is_picture(data[:4096]):
        inside = images.darker(np.asarray(images.decode(data, name).convert("L")))
        if not inside.any():
            inside = ~inside
    else:
        inside = _drawn(text.decode(data, name, encoding))
    rows, cols = (np.flatnonzero(inside.any(axis)) for axis in (1, 0))
    return inside[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]


def checked_mask(mask: ArrayLike) -> Array:
    array = np.asarray(mask)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise InputError("a mask is a grid that is true inside the shape", hint="use read_mask")
    return array


def stretched(mask: Array, rows: int, cols: int) -> Array:
    """For each square of a grid, whether its centre is inside a mask that is made to fit it."""
    picks = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for new, old in zip((rows, cols), mask.shape, strict=True)
    )
    inside: Array = mask[np.ix_(*picks)] != 0
    return inside


def natural_size(mask: Array) -> tuple[int, int]:
    """The rows and columns of a maze in this shape, when no size is asked for."""
    scale = min(1, NATURAL_SIDE / max(mask.shape))
    rows, cols = mask.shape
    return max(1, round(rows * scale)), max(1, round(cols * scale))


def _rows(source: text.Text) -> Lines:
    """A drawn mask's rows. Spaces are outside the shape, unless they only part cells that say so
    themselves."""
    lines = [(number, line) for number, line in lines_of(source) if line]
    lines = joined(untitled(source, lines))
    used = set().union(*(line for _, line in lines))
    if ("0" in used and used <= set("01 ")) or (used & set("._-") and is_spaced(lines)):
        return [(number, line.replace(" ", "")) for number, line in lines if line.strip()]
    return lines


def _drawn(source: text.Text) -> Array:
    rows = []
    for number, line in _rows(source):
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
