"""A curve in the terminal, on the dots of Braille characters."""

import numpy as np

from clew.fractal.curve import Curve

MOST_SAMPLES = 2_000_000
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_BRAILLE = 0x2800  # the character with no dots; each dot adds its number from the table


def preview(curve: Curve, columns: int, lines: int, *, ascii_only: bool = False) -> str:
    """A curve as text of at most this size. Each character has two by four dots."""
    if not curve.segments:
        return ""
    points = curve.points @ np.array([1, -1j])
    points -= points.real.min() + 1j * points.imag.min()
    points /= max(points.real.max() / (2 * columns - 1), points.imag.max() / (4 * lines - 1)) or 1
    if curve.filled:  # triangles: draw from the first corner to many places on the far side
        corners = points.reshape(-1, 4)
        along = np.linspace(0, 1, int(2 * abs(corners[0, 1] - corners[0, 2])) + 2)
        ends = corners[:, [1]] + along * (corners[:, [2]] - corners[:, [1]])
        starts = np.repeat(corners[:, 0], len(along))
        ends = ends.ravel()
    else:
        is_drawn = np.ones(len(points), bool)
        is_drawn[curve.starts] = False
        starts = points[:-1][is_drawn[1:]]
        ends = points[is_drawn]
    dots = np.zeros((4 * lines, 2 * columns), bool)
    samples = min(int(np.abs(ends - starts).max()), MOST_SAMPLES // len(starts)) + 2
    for share in np.linspace(0, 1, samples):
        spots = starts + share * (ends - starts)
        dots[np.rint(spots.imag).astype(int), np.rint(spots.real).astype(int)] = True
    codes = (dots.reshape(lines, 4, columns, 2) * _DOTS[:, None]).sum(axis=(1, 3))

    def character(code: int) -> str:
        if not code:
            return " "
        return "#" if ascii_only else chr(_BRAILLE + code)

    rows = ("".join(map(character, row)) for row in codes.tolist())
    return "\n".join(row.rstrip() for row in rows).rstrip()
