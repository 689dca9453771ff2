"""A worked example as one figure: a tiny puzzle, an arrow, and its answer."""

from clew.draw import Line, Picture, palette
from clew.draw.shapes import placed
from clew.publishing.items import Figure
from clew.publishing.kind import Example

SIDE = 100.0  # the height of each half
GAP = 34.0
ARROW_HEAD = 5.0


def worked(example: Example) -> Figure:
    scales = [SIDE / figure.height for figure in example]
    left, right = (scale * figure.width for scale, figure in zip(scales, example, strict=True))
    tail, tip, level = left + 8, left + GAP - 8, SIDE / 2
    shaft = [(tail, level), (tip, level)]
    head = [
        (tip - ARROW_HEAD, level - ARROW_HEAD),
        (tip, level),
        (tip - ARROW_HEAD, level + ARROW_HEAD),
    ]

    def draw(least: float) -> Picture:
        shapes = (
            *placed(example.puzzle.draw(least / scales[0]).shapes, 0, 0, scales[0]),
            Line(shaft, palette.INK, 1.4),
            Line(head, palette.INK, 1.4),
            *placed(example.answer.draw(least / scales[1]).shapes, left + GAP, 0, scales[1]),
        )
        return Picture(left + GAP + right, SIDE, shapes)

    detail = min(scale * figure.detail for scale, figure in zip(scales, example, strict=True))
    return Figure(draw, left + GAP + right, SIDE, detail)
