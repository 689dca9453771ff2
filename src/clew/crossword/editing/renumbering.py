"""Carry a puzzle over to a grid with other blocks. Its clues and their references follow."""

from collections.abc import Collection
from dataclasses import replace

from clew.crossword.grid import Grid, Slot, place_of
from clew.crossword.puzzle import Crossword, carried
from clew.crossword.references import GONE, renumbered


def heir_of(slot: Slot, grid: Grid) -> Slot | None:
    """The slot of another grid that has most of this one's squares, if any has some."""

    def shared(other: Slot) -> int:
        return len({*slot.cells} & {*other.cells})

    parallel = (other for other in grid.slots if other.direction == slot.direction)
    return max(filter(shared, parallel), key=shared, default=None)


def _survivors(old: Grid, grid: Grid) -> dict[Slot, Slot]:
    """For each slot whose answer is in another grid too, the slot that has it there.

    Two slots may read the same, as empty ones do, so those that have not moved are paired first.
    """
    unpaired = {place_of(slot): slot for slot in grid.slots}
    survivors = {}
    for slot in old.slots:
        in_its_place = unpaired.get(place_of(slot))
        if in_its_place and grid.answer(in_its_place) == old.answer(slot):
            survivors[slot] = unpaired.pop(place_of(slot))
    holders = {grid.answer(slot): slot for slot in unpaired.values()}
    for slot in old.slots:
        if slot not in survivors and old.answer(slot) in holders:
            survivors[slot] = holders.pop(old.answer(slot))
    return survivors


def with_numbers_of(source: Crossword, puzzle: Crossword, lost: Collection[Slot] = ()) -> Crossword:
    """A puzzle in which each text that came from a `source` refers to the entries that it meant.

    Whatever stands in the place of a slot that is `lost` is not what was meant.
    """
    grid = puzzle.grid
    survivors = _survivors(source.grid, grid)
    inherited = {source.title, source.notes, *source.clues.values()}

    def label_of(slot: Slot) -> str:
        heir = survivors.get(slot) or heir_of(slot, grid)
        return grid.label(heir) if heir and slot not in lost else GONE

    def followed(text: str) -> str:
        return renumbered(text, source.grid, label_of) if text in inherited else text

    clues = {name: followed(clue) for name, clue in puzzle.clues.items()}
    return replace(puzzle, clues=clues, title=followed(puzzle.title), notes=followed(puzzle.notes))


def with_grid(puzzle: Crossword, grid: Grid, lost: Collection[Slot]) -> Crossword:
    """A puzzle in another grid. Each answer that survives keeps its clue, and no other does."""
    if puzzle.grid.slots == grid.slots:
        return with_numbers_of(puzzle, puzzle.filled(grid), lost)
    names = {old.name: new.name for old, new in _survivors(puzzle.grid, grid).items()}
    links = {
        names[head]: tuple(names[name] for name in further)
        for head, further in puzzle.links.items()
        if names.keys() >= {head, *further}
    }
    moves = {new: old for old, new in names.items()}
    return with_numbers_of(puzzle, carried(puzzle, grid, moves, links=links, labels={}), lost)
