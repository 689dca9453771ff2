"""A grid's eight images: its four quarter turns, and each of those in a mirror."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np

from clew.jit import Array


def images_of(grid: Any) -> Iterator[Array]:
    """Only its rows and columns turn, so a cell may hold several values."""
    array = np.asarray(grid)
    for side in (array, array.swapaxes(0, 1)):
        for quarters in range(4):
            yield np.rot90(side, quarters)


def least_image(grid: Any) -> tuple[tuple[int, ...], bytes]:
    """The same for two grids just if one is an image of the other."""
    return min((image.shape, image.tobytes()) for image in images_of(grid))


def in_order_met(labels: Iterable[Hashable]) -> tuple[int, ...]:
    """Labels as numbers, by the order in which they first come. Only 0, for none, is kept."""
    numbers: dict[Hashable, int] = {0: 0}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)
