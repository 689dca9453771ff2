"""The last resort: patterns that differ by a block and its image, and break no further rule."""

from collections.abc import Iterator
from itertools import product

from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot, place_of
from clew.crossword.replace._terms import Terms
from clew.crossword.rules import (
    SHORTEST,
    Excess,
    Style,
    cut_off,
    excesses,
    images_in,
    is_underchecked,
    necks,
    style_of,
    symmetry_of,
    unchecked_cells,
)

REACH = 2  # squares from an entry, along rows and columns together


def can_move_blocks(terms: Terms) -> bool:
    """Not in a grid that is unfinished, or whose slots, numbers or clues depend on more than its
    blocks."""
    puzzle = terms.puzzle
    grid = puzzle.grid
    is_unusual = grid.is_listed or grid.bars or grid.has_custom_labels or puzzle.other_clues
    return not (is_unusual or puzzle.clue_squares) and all(map(grid.is_full, grid.slots))


def _flaws(grid: Grid, style: Style) -> tuple[int, ...]:
    """How often a pattern breaks each of an editor's rules."""
    unchecked = unchecked_cells(grid)
    in_slots = {cell for slot in grid.slots for cell in slot.cells}
    return (
        sum(slot.length < SHORTEST for slot in grid.slots),
        sum(is_underchecked(slot, unchecked, style) for slot in grid.slots),
        len(grid.open_cells() - in_slots),
        len(cut_off(grid)),
        len(necks(grid)) if style == "american" else 0,
    )


def new_excesses(old: Grid, grid: Grid) -> list[Excess]:
    """Each usual limit that a grid is further past than an `old` one was."""
    style = style_of(old)
    before = excesses(old, style)
    return [
        excess
        for rule, excess in excesses(grid, style).items()
        if rule not in before or excess.found > before[rule].found
    ]


def _toggled(grid: Grid, cells: set[Cell]) -> Grid:
    squares = [list(row) for row in grid.rows]
    for row, col in cells:
        squares[row][col] = EMPTY if squares[row][col] == BLOCK else BLOCK
    return Grid(map("".join, squares), rebus=grid.rebus)


def _moves(grid: Grid, slots: list[Slot]) -> Iterator[set[Cell]]:
    """The squares to toggle, to add a block near some slots, take one away, or shift one."""
    open_cells = grid.open_cells()
    cells = [cell for slot in slots for cell in slot.cells]
    near = [
        (row, col)
        for row, col in product(range(grid.height), range(grid.width))
        if any(abs(row - r) + abs(col - c) <= REACH for r, c in cells)
    ]
    for cell in near:
        yield {cell}
    for block, square in product(near, near):
        is_beside = max(abs(block[0] - square[0]), abs(block[1] - square[1])) == 1
        if is_beside and block not in open_cells and square in open_cells:
            yield {block, square}


def other_patterns(terms: Terms, grid: Grid, slots: list[Slot]) -> list[Grid]:
    """A grid with a block moved near some slots, in each way that leaves all that is held."""
    style = style_of(grid)
    flaws = _flaws(grid, style)
    image = images_in(grid).get(symmetry_of(grid) or "", lambda row, col: (row, col))
    fixed = terms.held | terms.puzzle.missing
    staying = {place_of(slot) for slot in [*terms.holders, *terms.chosen]}
    patterns = []
    for move in _moves(grid, slots):
        cells = move | {image(*cell) for cell in move}
        if not fixed.isdisjoint(cells):
            continue
        other = _toggled(grid, cells)
        is_sound = all(
            now <= before for now, before in zip(_flaws(other, style), flaws, strict=True)
        )
        if is_sound and staying <= set(map(place_of, other.slots)):
            patterns.append(other)
    return list(dict.fromkeys(patterns))
