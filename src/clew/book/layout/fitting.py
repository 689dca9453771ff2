"""How a grid and its clues share one page, or two that face each other.

Every box here is measured from the top left corner of its page's room.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from clew.book.layout.columns import Column, Flow, continued
from clew.book.layout.pages import Box
from clew.publishing.items import Item
from clew.publishing.style import Style

LARGEST_SCALE = 1.35  # so that a small grid is not blown up
WELL_FILLED = 0.7  # of a page's height; what fills less is enlarged, by up to these
MOST_GROWTH = 1.4  # for the clues
MOST_GRID_GROWTH = 1.8
EASY_SCALE = 0.74  # squares of 7 mm, which are easy to write in
GRID_GAP = 12  # between a grid and its clues
NARROWEST, WIDEST = 9.5, 32  # a column, in font sizes
BEST_WIDTH = 14
MOST_COLUMNS = 5
FEWEST_LINES = 3  # in a column that wraps round a grid
ROOMY = 1.5  # points by which clues may grow, to fill their page
SMALLEST_IN_A_BOOK = 8.5
SMALLEST_ON_A_SHEET = 7.5  # where one page matters more
BESIDE_GAIN = 1.1  # a grid must be this much larger for clues to go beside it


class Fit(NamedTuple):
    """A grid's place and scale, and its clues: those on its page, and those on the other."""

    x: float
    y: float
    scale: float
    flow: Flow
    columns: list[Column]
    facing: list[Column]


def _sizes(style: Style, largest: float, smallest: float) -> list[float]:
    """From the largest down, by half points. Large print is never made smaller."""
    smallest = max(smallest, style.least)
    return [half / 2 for half in range(int(2 * largest), math.ceil(2 * smallest) - 1, -1)]


def _flows(item: Item, style: Style, size: float, width: float) -> Iterator[Flow]:
    """The clues in each number of columns that suits, the best width first."""
    narrowest = NARROWEST if style.large_print else NARROWEST + 2
    counts = [n for n in range(1, MOST_COLUMNS + 1) if narrowest <= width / n / size <= WIDEST]
    counts.sort(key=lambda count: abs(width / count / size - BEST_WIDTH))
    return (Flow(item, style, size, width, count) for count in counts or [1])


def _depth(flow: Flow, columns: list[Column]) -> float:
    return max(flow.depth(column.lines) for column in columns)


def _clues_below(item: Item, flow: Flow, room: Box, most: float = LARGEST_SCALE) -> Fit | None:
    """The clues in even columns, under as large a grid as they leave room for."""
    columns = flow.balanced(flow.boxes(room))
    if columns is None:
        return None
    figure = item.figure
    height = room.height - _depth(flow, columns) - GRID_GAP
    scale = min(figure.scale_in(room.width, height), most)
    top = scale * figure.height + GRID_GAP
    moved = [Column(box._replace(y=top), lines) for box, lines in columns]
    return Fit((room.width - scale * figure.width) / 2, 0, scale, flow, moved, [])


def _clues_beside(item: Item, flow: Flow, room: Box) -> Iterator[Fit]:
    """As in a newspaper: the first columns run down the side of the grid, and the rest below it."""
    figure = item.figure
    boxes = flow.boxes(room)
    for beside in range(1, flow.count // 2 + 1):
        left = min(box.x for box in boxes[beside:])
        width = max(box.x + box.width for box in boxes[beside:]) - left
        scale = min(figure.scale_in(width, room.height), LARGEST_SCALE)
        boxes_below = [box.below(scale * figure.height + GRID_GAP) for box in boxes[beside:]]
        columns = flow.balanced(boxes[:beside]) or flow.balanced([*boxes[:beside], *boxes_below])
        if columns and all(len(column.lines) >= FEWEST_LINES for column in columns):
            yield Fit(left + (width - scale * figure.width) / 2, 0, scale, flow, columns, [])


def _largest_grid(item: Item, style: Style, size: float, room: Box, enough: float) -> Fit | None:
    """The first way that gives the grid `enough` scale, or else the way that gives it most."""
    ways = []
    for flow in _flows(item, style, size, room.width):
        fit_below = _clues_below(item, flow, room)
        if fit_below and fit_below.scale >= enough:
            return fit_below
        ways += [(fit_below.scale, fit_below)] if fit_below else []
        ways += ((fit.scale / BESIDE_GAIN, fit) for fit in _clues_beside(item, flow, room))
    return max(ways, key=lambda way: way[0], default=(0, None))[1]


def _scales(item: Item, style: Style, room: Box) -> tuple[float, float, float]:
    """A grid's scale: the largest that there is room for, an easy one, and the least readable."""
    most = min(item.figure.scale_in(room.width, room.height), LARGEST_SCALE)
    least = min(item.figure.least_scale(style), most)
    return most, min(max(EASY_SCALE, least), most), least


def _used(fit: Fit, item: Item) -> float:
    """How far down its page a fit reaches."""
    ends = (box.y + fit.flow.depth(lines) for box, lines in fit.columns)
    return max(fit.scale * item.figure.height, *ends)


def _enlarged(item: Item, style: Style, fit: Fit, room: Box) -> Fit:
    """A small puzzle that has a page to itself, made as large as fills it well."""
    for size in _sizes(style, MOST_GROWTH * style.body, fit.flow.size)[::-1]:
        for flow in _flows(item, style, size, room.width):
            if _used(fit, item) >= WELL_FILLED * room.height:
                return fit
            larger = _clues_below(item, flow, room, MOST_GRID_GROWTH * LARGEST_SCALE)
            if larger and larger.scale >= fit.scale and _used(larger, item) > _used(fit, item):
                fit = larger
    return fit


def on_one_page(
    item: Item, style: Style, width: float, height: float, *, is_shared: bool
) -> Fit | None:
    """A grid with all its clues, if they fit. One that shares its page is never cramped."""
    room = Box(0, 0, width, height)
    most, easy, least = _scales(item, style, room)
    if is_shared:
        easy = max(min(1, width / item.figure.width), item.figure.least_scale(style))
    generous = max(easy, min(most, 0.55 * height / item.figure.height))
    smallest = SMALLEST_IN_A_BOOK if style.binding else SMALLEST_ON_A_SHEET
    fit = None
    for size in _sizes(style, style.body + ROOMY, style.body if is_shared else smallest):
        wanted = generous if size > style.body else easy
        fit = _largest_grid(item, style, size, room, generous)
        if fit and fit.scale >= wanted:
            return fit if is_shared else _enlarged(item, style, fit, room)
    may_be_cramped = not is_shared and not style.binding
    return fit if may_be_cramped and fit and fit.scale >= least else None


def _over_two_pages(item: Item, flow: Flow, scale: float, grid_room: Box, other: Box) -> Fit | None:
    """The clues on the other page, and any that are left under the grid."""
    height = scale * item.figure.height
    x = (grid_room.width - scale * item.figure.width) / 2
    if facing := flow.balanced(flow.boxes(other)):
        return Fit(x, 0, scale, flow, [], facing)
    facing, end = flow.poured(flow.boxes(other))
    columns = flow.continued(end).balanced(flow.boxes(grid_room.below(height + GRID_GAP)))
    return Fit(x, 0, scale, flow, columns, facing) if columns else None


def _spread_out(item: Item, style: Style, fit: Fit, other: Box) -> Fit:
    """Few clues that have a page to themselves, in fewer columns or larger, so as to fill it."""
    for size in _sizes(style, MOST_GROWTH * style.body, fit.flow.size)[::-1]:
        for flow in _flows(item, style, size, other.width):
            depth = _depth(fit.flow, fit.facing)
            if depth >= WELL_FILLED * other.height:
                return fit
            facing = flow.balanced(flow.boxes(other))
            if facing and _depth(flow, facing) > depth:
                fit = fit._replace(flow=flow, facing=facing)
    return fit


def _parted(item: Item, count: int, style: Style) -> tuple[Item, Item]:
    """An item with only its first so many clues, and one with the rest."""
    first, rest = [], []
    for heading, clues in item.lists:
        before, after = clues[:count], clues[count:]
        count -= len(before)
        if before:
            first.append((heading, before))
        if after:
            rest.append((continued(heading, style) if before else heading, after))
    return item._replace(lists=tuple(first)), item._replace(lists=tuple(rest))


def _run_in(
    item: Item, style: Style, size: float, scale: float, grid_room: Box, other: Box
) -> Fit | None:
    """The clues as paragraphs, which takes the least room. No clue is parted between the pages."""
    below = grid_room.below(scale * item.figure.height + GRID_GAP)
    x = (grid_room.width - scale * item.figure.width) / 2

    def run_in(part: Item) -> Flow:
        return Flow(part, style, size, other.width, 1, runs_in=True)

    def overflows(count: int) -> bool:
        first = run_in(_parted(item, count, style)[0])
        return first.depth(first.lines) > other.height

    clues = sum(len(paragraphs) for _, paragraphs in item.lists)
    fitting = bisect_left(range(clues + 1), True, key=overflows) - 1
    first, rest = map(run_in, _parted(item, fitting, style))
    if rest.depth(rest.lines) > max(below.height, 0):
        return None
    return Fit(x, 0, scale, first, [Column(below, rest.lines)], [Column(other, first.lines)])


def on_two_pages(item: Item, style: Style, grid_room: Box, other: Box) -> Fit | None:
    """The largest grid, and then the largest clues, that two pages hold."""
    grid_room, other = (box._replace(x=0, y=0) for box in (grid_room, other))
    most, easy, least = _scales(item, style, grid_room)
    usual = _sizes(style, style.body + ROOMY, style.body)
    small = _sizes(style, style.body, SMALLEST_ON_A_SHEET)
    for scale, sizes in (
        (most, usual),
        ((most + easy) / 2, usual[-1:]),
        (easy, small),
        (least, small),
    ):
        for size in sizes:
            for flow in _flows(item, style, size, other.width):
                if fit := _over_two_pages(item, flow, scale, grid_room, other):
                    return fit if fit.columns else _spread_out(item, style, fit, other)
    return _run_in(item, style, small[-1], least, grid_room, other)


def overflowing(item: Item, style: Style, room: Box) -> tuple[Fit, int]:
    """A grid with the first of too many clues under it, and the first line that is left."""
    room = room._replace(x=0, y=0)
    scale = _scales(item, style, room)[1]
    flow = next(_flows(item, style, style.body, room.width))
    columns, end = flow.poured(flow.boxes(room.below(scale * item.figure.height + GRID_GAP)))
    return Fit((room.width - scale * item.figure.width) / 2, 0, scale, flow, columns, []), end
