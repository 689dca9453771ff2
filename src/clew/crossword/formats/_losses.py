"""What a format did not hold, found by reading back what was written."""

from collections.abc import Callable, Iterable

from clew.crossword.grid import Slot
from clew.crossword.puzzle import ALL_FIELDS, Crossword
from clew.text import rich


def _place(slot: Slot) -> tuple[int, int, str]:
    """A slot by its place, which outlasts a new numbering."""
    return slot.row, slot.col, slot.direction


def _texts(puzzle: Crossword) -> list[str]:
    fields = [getattr(puzzle, key) for key in ALL_FIELDS]
    return [*fields, *puzzle.clues.values(), *(other.text for other in puzzle.other_clues)]


def _emphasised(puzzle: Crossword) -> set[rich.Run]:
    runs = (run for text in _texts(puzzle) for run in rich.runs_of(text))
    return {run._replace(text=word) for run in runs if run.styles for word in run.text.split()}


def _links(puzzle: Crossword) -> set[object]:
    slot = puzzle.grid.slot
    chains = ([name, *further] for name, further in puzzle.links.items())
    return {tuple(_place(slot(name)) for name in chain) for chain in chains}


def _enumerations(puzzle: Crossword) -> set[object]:
    found = ((_place(slot), puzzle.enumeration(slot)) for slot in puzzle.slots)
    return {(place, lengths) for place, lengths in found if lengths}


# Each gives what a puzzle has of one feature. All of it should be there after a round trip.
_FEATURES: dict[str, Callable[[Crossword], Iterable[object]]] = {
    "slots of one square": lambda puzzle: [_place(s) for s in puzzle.slots if s.length == 1],
    "bars beside blocks": lambda puzzle: puzzle.grid.bars,
    "own numbering (check any cross-references)": lambda puzzle: puzzle.grid.labels.items(),
    "labels of clues": lambda puzzle: puzzle.labels.values(),
    "being a codeword": lambda puzzle: filter(None, [puzzle.code]),
    "the squares that its clues are in": lambda puzzle: puzzle.clue_squares.items(),
    "the solution word": lambda puzzle: enumerate(puzzle.solution_cells),
    "circles": lambda puzzle: puzzle.circles,
    "shading": lambda puzzle: puzzle.shading,
    "missing squares": lambda puzzle: puzzle.missing,
    "letters shown in advance": lambda puzzle: puzzle.shown,
    "emphasis": _emphasised,
    "enumerations": _enumerations,
    "links between clues": _links,
    "own headings": lambda puzzle: puzzle.headings.items(),
    "clues with no slot, but as notes": lambda puzzle: [clue[:3] for clue in puzzle.other_clues],
}


def _changed_clues(before: Crossword, after: Crossword) -> list[str]:
    """The slots whose clue is no longer found, word for word, in the same place."""
    printed = {_place(slot): after.clue(slot) for slot in after.slots}
    return [
        slot.name
        for slot in before.slots
        if before.clues.get(slot.name, "").strip() not in printed.get(_place(slot), "")
    ]


def losses(before: Crossword, after: Crossword) -> list[str]:
    """The names of what the first puzzle has and the second lacks."""
    lost = [name for name, of in _FEATURES.items() if not set(of(before)) <= set(of(after))]
    if "shading" not in lost and before.shading != after.shading:
        lost.append("colours of the shading")
    if "clues with no slot, but as notes" not in lost and before.other_clues != after.other_clues:
        lost.append("squares of the clues with no slot")
    for key in ALL_FIELDS:
        written = getattr(before, key).strip()
        if written not in getattr(after, key):
            lost.append(f"exact text of the {key}" if getattr(after, key) else key)
    lost += (f"exact text of {name}" for name in _changed_clues(before, after))
    return lost + sorted(before.extras.names - after.extras.names)
