"""What a fractal is drawn as."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from clew.errors import InputError, whole_number
from clew.jit import Array
from clew.records import Record, record

MAX_SEGMENTS = 20_000_000


@dataclass(frozen=True, eq=False)
class Curve:
    """Paths end to end: `points` is (n, 2) with y upwards, and each path begins at one of `starts`.

    `filled` paths are closed outlines. `colours` has each path's colour number, if any is set.
    """

    points: Array
    starts: Array
    filled: bool = False
    colours: Array | None = None

    @property
    def paths(self) -> list[Array]:
        return np.split(self.points, self.starts[1:]) if len(self.starts) else []

    @property
    def segments(self) -> int:
        return len(self.points) - len(self.starts)

    def to_dict(self) -> Record:
        """What `clew fractal --json` prints."""
        paths = [path.round(12) for path in self.paths]
        return record(paths=paths, filled=self.filled, segments=self.segments)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def __hash__(self) -> int:
        return hash(self.segments)

    def __repr__(self) -> str:
        return f"<Curve of {self.segments:,} segments in {len(self.starts):,} paths>"

    def __str__(self) -> str:
        from clew.fractal.preview import preview

        return preview(self, columns=72, lines=24)

    def _repr_svg_(self) -> str:
        from clew.fractal.picture import picture

        return picture(self).svg()


def too_large(order: int, highest: int, limit: str = f"{MAX_SEGMENTS:,} segments") -> InputError:
    return InputError(
        f"order {order:,} is past the limit of {limit}",
        hint=f"the highest order that fits is {highest}",
    )


def checked_order(order: int, segments: Callable[[int], int]) -> int:
    """An order that is within the limit, for a curve with `segments(order)` that always grows."""
    order = whole_number("the order", order, 0)
    highest = next(each for each in range(64) if segments(each + 1) > MAX_SEGMENTS)
    if order > highest:
        raise too_large(order, highest)
    return order
