"""A crossword as it is published: a grid with its clues and credits."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from clew.crossword.grid import EMPTY, Cell, Grid, Slot, is_full, label_of
from clew.crossword.spelling import Spelling, enumeration, spell_answer
from clew.draw import views
from clew.errors import InputError
from clew.text import rich
from clew.text.direction import is_right_to_left

T = TypeVar("T")
FIELDS = ("title", "author", "copyright", "notes")  # the texts that every format holds
ALL_FIELDS = (*FIELDS, "editor", "date")
ENUMERATION = re.compile(r"\((\d[\d,.' -]*(?:words?)?)\)\s*$")  # at the end of a clue
_COLOUR = re.compile("#[0-9a-f]{6}")


class OtherClue(NamedTuple):
    """A clue that belongs to no slot, such as that of a diagonal. `cells` may be empty."""

    heading: str
    label: str
    text: str
    enumeration: str = ""
    cells: tuple[Cell, ...] = ()


class Extras(NamedTuple):
    """What a file had that Clew has no use for, kept for when its format is written again.

    `names` says in words what would otherwise be lost. The rest is as that format's reader left it.
    """

    suffix: str = ""
    names: frozenset[str] = frozenset()
    puzzle: Mapping[str, Any] = {}
    squares: Mapping[Cell, Mapping[str, Any]] = {}
    clues: Mapping[str, Mapping[str, Any]] = {}


class _Inherited(dict[Cell, str]):
    """Rebus squares that were not asked for, but came with some grid."""


@dataclass(frozen=True)
class Crossword:
    """`grid` holds the answer as far as it is known, and `clues` are by slot name, such as `17A`.

    So are `enumerations`, such as `3,5`, and `links`, which name the further slots that a clue's
    answer runs on into. `shading` has colours as `#rrggbb`. `missing` are the blocks that are no
    part of the grid, and `shown` the squares whose letters the solver is given. `rebus` is the
    grid's; giving it sets the grid's. `headings` may rename "across" and "down". `spellings`
    has answers as their words are written, such as `árbol`, where that is known. `theme` has the
    answers that a refill must keep. `labels` are for clues that are not known by the number of
    their first square, such as `2-4`.
    """

    grid: Grid
    clues: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: frozenset[Cell] = frozenset()
    rebus: Mapping[Cell, str] = field(default_factory=_Inherited)
    _: KW_ONLY
    editor: str = ""
    date: str = ""
    enumerations: Mapping[str, str] = field(default_factory=dict)
    links: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    shading: Mapping[Cell, str] = field(default_factory=dict)
    missing: frozenset[Cell] = frozenset()
    shown: frozenset[Cell] = frozenset()
    headings: Mapping[str, str] = field(default_factory=dict)
    other_clues: tuple[OtherClue, ...] = ()
    theme: tuple[str, ...] = field(default=(), compare=False, repr=False)
    labels: Mapping[str, str] = field(default_factory=dict, repr=False)
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    extras: Extras = field(default=Extras(), compare=False, repr=False)

    def __post_init__(self) -> None:
        named = {*self.clues, *self.enumerations, *self.links}.union(*self.links.values())
        if unknown := named - {slot.name for slot in self.grid.slots}:
            raise InputError(f"there is a clue for {min(unknown)}, but no such slot")
        for row, col in [*self.circles, *self.rebus, *self.shading, *self.missing, *self.shown]:
            if not (0 <= row < self.grid.height and 0 <= col < self.grid.width):
                raise InputError(f"the cell ({row}, {col}) is outside the grid")
        for colour in self.shading.values():
            if not _COLOUR.fullmatch(colour):
                raise InputError(f"{colour!r} is not a shade", hint="write it as #d9d9d9")
        is_asked_for = not isinstance(self.rebus, _Inherited)
        if self.rebus != self.grid.rebus and (is_asked_for or not self.grid.rebus):
            object.__setattr__(self, "grid", self.grid.with_rebus(self.rebus))
        object.__setattr__(self, "rebus", _Inherited(self.grid.rebus))

    @property
    def cells(self) -> list[list[str]]:
        """Each cell's whole content, row by row."""
        rows = enumerate(self.grid.rows)
        return [[self.rebus.get((r, c), cell) for c, cell in enumerate(row)] for r, row in rows]

    @property
    def slots(self) -> list[Slot]:
        """In the order of a list of clues: across, then down."""
        return sorted(self.grid.slots, key=lambda slot: (slot.direction, slot.number))

    def answer(self, slot: Slot) -> str:
        """A slot's word, with each rebus square in full."""
        return self.grid.answer(slot)

    def clue(self, slot: Slot) -> str:
        """A slot's clue as it is printed: with its enumeration, or as "See 2" if it is linked."""
        text = self.clues.get(slot.name) or pointer(self, slot)
        return with_enumeration(text, self.enumerations.get(slot.name, ""))

    def cleared(self, names: Iterable[str]) -> "Crossword":
        """A copy with these slots emptied, and without the clues of the entries that this
        breaks."""
        slots = [self.grid.slot(name) for name in names]
        return self.filled(self.grid.with_words({slot: EMPTY * slot.length for slot in slots}))

    def filled(self, grid: Grid) -> "Crossword":
        """A copy with new letters. Each answer that survives keeps its clue, and no other does."""
        rebus = {
            (r, c): own
            for (r, c), own in self.rebus.items()
            if grid.rows[r][c] == self.grid.rows[r][c]
        }
        moves = _surviving(self, grid)
        return replace(
            self,
            grid=grid,
            rebus={**rebus, **grid.rebus},
            clues=_moved(self.clues, moves),
            enumerations=_moved(self.enumerations, moves),
            links=_moved(self.links, moves),
            spellings=_moved(self.spellings, moves),
            extras=self.extras._replace(clues=_moved(self.extras.clues, moves)),
        )

    def with_clues(
        self,
        by_answer: Mapping[str, str],
        *,
        fold_accents: bool = False,
        language: str | None = None,
    ) -> "Crossword":
        """A copy with a clue for each entry whose answer has one, in place of any that it had.

        If the puzzle has enumerations, a new clue gets one from the way its answer is written.
        """
        spelling = Spelling(language, fold_accents).suited_to([*by_answer, *self.grid.rows])
        written = {spell_answer(own, spelling): own for own, clue in by_answer.items() if clue}
        clues = dict(self.clues)
        enumerations = dict(self.enumerations)
        spellings = dict(self.spellings)
        is_enumerated = any(map(str.isdigit, enumerations.values()))  # not only its phrases
        for slot in self.grid.slots:
            if answer := written.get(whole_answer(self, slot)):
                clues[slot.name] = by_answer[answer]
                spellings[slot.name] = answer
                if is_enumerated and slot.name not in enumerations:
                    enumerations[slot.name] = enumeration(spelling.capitals(answer))
        return replace(self, clues=clues, enumerations=enumerations, spellings=spellings)

    def __str__(self) -> str:
        return views.text_of(self)

    def _repr_svg_(self) -> str:
        return views.picture_of(self).svg()


def _surviving(puzzle: Crossword, grid: Grid) -> dict[str, str]:
    """For each slot of a new grid that has one of a puzzle's answers, the slot that had it.

    An answer that was partly rubbed out is known by its spelling.
    """
    old = puzzle.grid
    same = {slot.name for slot in grid.slots if grid.pattern(slot) == old.pattern(slot)}
    broken = {name for name, further in puzzle.links.items() if not same.issuperset(further)}
    holders = {}
    for slot in old.slots:
        if slot.name not in same and slot.name not in puzzle.links:
            written = puzzle.spellings.get(slot.name, "")
            holders[old.answer(slot) if is_full(old, slot) else spell_answer(written)] = slot.name
    moved = {slot.name: holders.get(grid.answer(slot)) for slot in grid.slots}
    return {new: name for new, name in moved.items() if name} | {own: own for own in same - broken}


def _moved(by_name: Mapping[str, T], moves: Mapping[str, str]) -> dict[str, T]:
    return {new: by_name[old] for new, old in moves.items() if old in by_name}


def label_of_clue(puzzle: Crossword, slot: Slot) -> str:
    return puzzle.labels.get(slot.name) or label_of(puzzle.grid, slot)


def with_enumeration(clue: str, lengths: str) -> str:
    """A clue that ends in the lengths of its answer's words, if it has them and a text."""
    if not clue or not lengths or ENUMERATION.search(clue):
        return clue
    return rich.joined(" ", [clue, f"({lengths})"])


def enumeration_of(puzzle: Crossword, slot: Slot) -> str | None:
    """A clue's enumeration, even if that is only the end of its text."""
    if found := ENUMERATION.search(puzzle.clues.get(slot.name, "")):
        return puzzle.enumerations.get(slot.name, found[1])
    return puzzle.enumerations.get(slot.name)


def further_slots(puzzle: Crossword, slot: Slot) -> list[Slot]:
    """The slots that the answer to this slot's clue runs on into."""
    return [puzzle.grid.slot(name) for name in puzzle.links.get(slot.name, ())]


def whole_answer(puzzle: Crossword, slot: Slot) -> str:
    """The answer to a slot's clue, through all the slots that are linked to it."""
    return "".join(map(puzzle.answer, [slot, *further_slots(puzzle, slot)]))


def reference(puzzle: Crossword, slot: Slot) -> str:
    """How a clue refers to a slot: by its number, with its direction if that would be in doubt."""
    grid = puzzle.grid
    label = label_of(grid, slot)
    if any(other != slot and label_of(grid, other) == label for other in grid.slots):
        return f"{label} {puzzle.headings.get(slot.direction, slot.direction.capitalize())}"
    return label


def pointer(puzzle: Crossword, slot: Slot) -> str:
    """The words `See 2` for a slot that continues another's answer; otherwise empty."""
    heads = [name for name, further in puzzle.links.items() if slot.name in further]
    if not heads:
        return ""
    return "See " + " and ".join(reference(puzzle, puzzle.grid.slot(name)) for name in heads)


def runs_from_the_right(puzzle: Crossword) -> bool:
    """Whether its first column is drawn on the right: by its letters, or else by its clues."""
    letters = "".join(filter(str.isalpha, "".join(puzzle.grid.rows)))
    return is_right_to_left(letters or "".join(puzzle.clues.values()))


def rows_of(puzzle: Crossword) -> list[str]:
    """The rows as text, with each rebus square cut to its first character."""
    return ["".join(cell[0] for cell in row) for row in puzzle.cells]


def unclued(puzzle: Crossword) -> list[Slot]:
    """The numbered slots that have a whole word, but no clue of their own or to share."""
    grid = puzzle.grid
    clued = set(puzzle.clues).union(*puzzle.links.values())
    others = {(other.heading, other.label) for other in puzzle.other_clues}
    bare = [
        slot
        for slot in puzzle.slots
        if is_full(grid, slot)
        and label_of(grid, slot)
        and slot.name not in clued
        and (slot.direction, label_of(grid, slot)) not in others
    ]
    # A list may have a clue for each of them, in an order that the solver must work out.
    loose = Counter(other.heading for other in puzzle.other_clues)
    wanted = Counter(slot.direction for slot in bare)
    return [slot for slot in bare if loose[slot.direction] < wanted[slot.direction]]
