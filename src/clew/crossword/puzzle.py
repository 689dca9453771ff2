"""A crossword as it is published: a grid with its clues and credits."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from clew.crossword.arrowword.squares import clue_squares_for
from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.crossword.references import with_references
from clew.errors import InputError
from clew.records import Record, record
from clew.text import rich
from clew.text.direction import is_right_to_left
from clew.words.spelling import Spelling, enumeration, spell_answer

T = TypeVar("T")
FIELDS = ("title", "author", "copyright", "notes")  # the texts that every format holds
ALL_FIELDS = (*FIELDS, "editor", "date")
MEMORY = ("theme", "kept", "free", "rejected")  # the answers that a file remembers
THEME_LENGTH = 9  # letters; an entry this long is there on purpose, unless it is known to be free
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


@dataclass(frozen=True)
class Crossword:
    """A puzzle: its `grid`, with the answer as far as that is known, and its `clues`.

    Those are by slot name, such as `17A`. So are `enumerations`, such as `3,5`; `links`, the
    further slots that an answer runs on into; `spellings`, the answers as their words are written;
    and `labels`, for clues known by more than a number. `other_clues` have no slot. `title`,
    `author`, `editor`, `copyright`, `date` and `notes` are text, and `headings` may rename "across"
    and "down". Squares may have `circles` or `shading` (as `#rrggbb`), be `missing` from the grid,
    or be `shown` to the solver. The answers in `theme` and `kept` must outlast a change to the
    fill; the long ones that are `free` need not, since a search chose them; and those `rejected`
    must not come back. The theme's `idea` is printed with the answer. `extras` is what a file had
    that Clew has no use for.

    An arrowword has `clue_squares`: by slot name, the block that each clue is printed in. A
    codeword has a `code`: its letters, in the order of their numbers. The `solution_cells` spell
    any `solution_word`.
    """

    grid: Grid
    clues: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: frozenset[Cell] = frozenset()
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
    clue_squares: Mapping[str, Cell] = field(default_factory=dict, repr=False)
    code: str = field(default="", repr=False)
    solution_cells: tuple[Cell, ...] = field(default=(), repr=False)
    theme: tuple[str, ...] = field(default=(), compare=False, repr=False)
    kept: tuple[str, ...] = field(default=(), compare=False, repr=False)
    free: tuple[str, ...] = field(default=(), compare=False, repr=False)
    rejected: tuple[str, ...] = field(default=(), compare=False, repr=False)
    idea: str = field(default="", compare=False, repr=False)
    labels: Mapping[str, str] = field(default_factory=dict, repr=False)
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    extras: Extras = field(default=Extras(), compare=False, repr=False)

    def __post_init__(self) -> None:
        named = {*self.clues, *self.enumerations, *self.links, *self.clue_squares}
        named.update(*self.links.values())
        if unknown := named - {slot.name for slot in self.grid.slots}:
            raise InputError(f"there is a clue for {min(unknown)}, but no such slot")
        marked = [*self.circles, *self.shading, *self.missing, *self.shown, *self.solution_cells]
        for row, col in [*marked, *self.clue_squares.values()]:
            if not (0 <= row < self.grid.height and 0 <= col < self.grid.width):
                raise InputError(f"the cell ({row}, {col}) is outside the grid")
        for colour in self.shading.values():
            if not _COLOUR.fullmatch(colour):
                raise InputError(f"{colour!r} is not a shade", hint="write it as #d9d9d9")
        if any(self.grid.rows[row][col] == BLOCK for row, col in self.solution_cells):
            raise InputError("a block cannot be a square of the solution word")
        for name, square in self.clue_squares.items():
            if not can_hold_clue(self.grid, square, self.grid.slot(name)):
                raise InputError(
                    f"the clue for {name} is not in a block that touches its first letter"
                )
        if self.code and sorted(self.code) != sorted(set("".join(self.grid.rows)) - {BLOCK}):
            raise InputError("a codeword's code must have each letter of its full grid, just once")

    @property
    def code_numbers(self) -> dict[Cell, int]:
        """In a codeword, the number of each square."""
        cells = sorted(self.grid.open_cells()) if self.code else []
        return {(row, col): self.code.index(self.grid.rows[row][col]) + 1 for row, col in cells}

    @property
    def solution_word(self) -> str:
        cells = self.cells
        return "".join(cells[row][col] for row, col in self.solution_cells)

    @property
    def is_fill_in(self) -> bool:
        """Whether it has all its words and no clue, so that its solver is given the words."""
        has_other_help = self.clues or self.other_clues or self.code or self.clue_squares
        return not has_other_help and 0 < len(self.unclued()) == len(self.slots)

    @property
    def rebus(self) -> Mapping[Cell, str]:
        """The content of each square that holds something other than one letter."""
        return self.grid.rebus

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
        text = self.clues.get(slot.name) or self.pointer(slot)
        return with_enumeration(text, self.enumerations.get(slot.name, ""))

    def label(self, slot: Slot) -> str:
        return self.labels.get(slot.name) or self.grid.label(slot)

    def enumeration(self, slot: Slot) -> str | None:
        """A clue's enumeration, even if that is only the end of its text."""
        if found := ENUMERATION.search(self.clues.get(slot.name, "")):
            return self.enumerations.get(slot.name, found[1])
        return self.enumerations.get(slot.name)

    def further_slots(self, slot: Slot) -> list[Slot]:
        """The slots that the answer to this slot's clue runs on into."""
        return [self.grid.slot(name) for name in self.links.get(slot.name, ())]

    def whole_answer(self, slot: Slot) -> str:
        """The answer to a slot's clue, through all the slots that are linked to it."""
        return "".join(map(self.answer, [slot, *self.further_slots(slot)]))

    def reference(self, slot: Slot) -> str:
        """How a clue refers to a slot: by its number, and its direction if that is in doubt."""
        grid = self.grid
        label = grid.label(slot)
        if any(other != slot and grid.label(other) == label for other in grid.slots):
            return f"{label} {self.headings.get(slot.direction, slot.direction.capitalize())}"
        return label

    def pointer(self, slot: Slot) -> str:
        """The words `See 2` for a slot that continues another's answer; otherwise empty."""
        heads = [name for name, further in self.links.items() if slot.name in further]
        if not heads:
            return ""
        return "See " + " and ".join(self.reference(self.grid.slot(name)) for name in heads)

    @property
    def runs_from_the_right(self) -> bool:
        """Whether its first column is drawn on the right: by its letters, or else by its clues."""
        letters = "".join(filter(str.isalpha, "".join(self.grid.rows)))
        return is_right_to_left(letters or "".join(self.clues.values()))

    def unclued(self) -> list[Slot]:
        """The numbered slots that have a whole word, but no clue of their own or to share."""
        full = filter(self.grid.is_full, slots_needing_clues(self))
        bare = [slot for slot in full if slot.name not in self.clues]
        # A list may have a clue for each of them, in an order that the solver must work out.
        loose = Counter(other.heading for other in self.other_clues)
        wanted = Counter(slot.direction for slot in bare)
        return [slot for slot in bare if loose[slot.direction] < wanted[slot.direction]]

    def filled(self, grid: Grid) -> "Crossword":
        """A copy with new letters. Each answer that survives keeps its clue, and no other does."""
        rebus = {
            (r, c): content
            for (r, c), content in self.rebus.items()
            if grid.rows[r][c] == self.grid.rows[r][c]
        }
        moves = _surviving(self, grid)
        grid = grid.with_rebus({**rebus, **grid.rebus})
        return carried(self, grid, moves, links=_moved(self.links, moves))

    def with_clues(
        self,
        by_answer: Mapping[str, str],
        *,
        fold_accents: bool = False,
        language: str | None = None,
    ) -> "Crossword":
        """A copy with a clue for each entry whose answer has one, in place of any that it had.

        If the puzzle has enumerations, a new clue gets one from the way its answer is written.
        `{ANSWER}` in a clue becomes that entry's number.
        """
        spelling = Spelling(language, fold_accents).suited_to([*by_answer, *self.grid.rows])
        written = {
            spell_answer(answer, spelling): answer for answer, clue in by_answer.items() if clue
        }
        clues = dict(self.clues)
        enumerations = dict(self.enumerations)
        spellings = dict(self.spellings)
        is_enumerated = any(map(str.isdigit, enumerations.values()))  # not only its phrases
        for slot in self.grid.slots:
            if answer := written.get(self.whole_answer(slot)):
                clues[slot.name] = by_answer[answer]
                spellings[slot.name] = answer
                if is_enumerated and slot.name not in enumerations:
                    enumerations[slot.name] = enumeration(spelling.capitals(answer))
        clued = replace(self, clues=clues, enumerations=enumerations, spellings=spellings)
        return with_references(clued)

    def to_dict(self) -> Record:
        """What `clew crossword convert --json` prints."""
        return record(
            grid=["".join(cell[0] for cell in row) for row in self.cells],
            clues=list(map(self._clue_record, self.slots)),
            **{key: getattr(self, key) for key in ALL_FIELDS},
            bars=sorted(self.grid.bars),
            rebus=[[*cell, content] for cell, content in sorted(self.rebus.items())],
            circles=sorted(self.circles),
            shading=[[*cell, colour] for cell, colour in sorted(self.shading.items())],
            missing=sorted(self.missing),
            shown=sorted(self.shown),
            other_clues=[other._asdict() for other in self.other_clues],
            code=self.code,
            solution_word=self.solution_word,
            solution_cells=self.solution_cells,
        )

    def _clue_record(self, slot: Slot) -> Record:
        return record(
            number=slot.number,
            direction=slot.direction,
            text=self.clues.get(slot.name) or self.pointer(slot),
            answer=self.answer(slot),
            row=slot.row,
            col=slot.col,
            enumeration=self.enumeration(slot),
            continued=self.links.get(slot.name, ()),
            label=self.label(slot),
            square=self.clue_squares.get(slot.name),
        )

    def __str__(self) -> str:
        from clew.crossword.formats import listing

        return listing.write(self, is_for_screen=True)

    def _repr_svg_(self) -> str:
        from clew.crossword.picture import picture

        return picture(self).svg()


def shown_letters(puzzle: Crossword) -> set[str]:
    """Those that its solver is given, as a codeword's starters are."""
    return {puzzle.grid.rows[row][col] for row, col in puzzle.shown}


def can_hold_clue(grid: Grid, square: Cell, slot: Slot) -> bool:
    """Whether a square is a block from which an arrow can reach a slot's first letter."""
    row, col = square
    if not (0 <= row < grid.height and 0 <= col < grid.width):
        return False
    return max(abs(row - slot.row), abs(col - slot.col)) == 1 and grid.rows[row][col] == BLOCK


class Holder(Protocol):
    """A result that holds its puzzle, if it found one."""

    @property
    def crossword(self) -> Crossword | None: ...


Puzzle = Crossword | Grid | Holder


def as_crossword(puzzle: Puzzle) -> Crossword:
    """A crossword, a bare grid, or a result that holds one, as a crossword."""
    held = getattr(puzzle, "crossword", puzzle)
    if held is None:
        raise InputError(f"this result has no crossword: {puzzle}")
    if isinstance(held, Grid):
        return Crossword(held)
    if not isinstance(held, Crossword):
        cause = f"expected a Grid or a Crossword, not a {type(held).__name__}"
        raise InputError(cause, hint="make one with Grid, parse_grid or read")
    return held


def slots_needing_clues(puzzle: Crossword) -> list[Slot]:
    """The numbered slots, less those that continue an answer or share one of the other clues.

    A codeword needs none.
    """
    linked = set[str]().union(*puzzle.links.values())
    others = {(other.heading, other.label) for other in puzzle.other_clues}
    label = puzzle.grid.label
    slots = [] if puzzle.code else puzzle.slots
    numbered = [slot for slot in slots if label(slot) and slot.name not in linked]
    return [slot for slot in numbered if (slot.direction, label(slot)) not in others]


def remembered(puzzle: Crossword) -> dict[str, list[str]]:
    """Each part of a puzzle's `MEMORY` that has answers of which it is still true."""
    answers = set(map(puzzle.answer, puzzle.slots))
    others = answers - {*puzzle.theme}
    memory = {
        "theme": [answer for answer in puzzle.theme if answer in answers],
        "kept": [answer for answer in puzzle.kept if answer in others],
        "free": [answer for answer in puzzle.free if answer in others - {*puzzle.kept}],
        "rejected": [answer for answer in puzzle.rejected if answer not in answers],
    }
    return {name: list(dict.fromkeys(words)) for name, words in memory.items() if words}


def with_free(puzzle: Crossword, found: Iterable[str]) -> Crossword:
    """A puzzle that knows which of its long answers were `found` by a search."""
    long = (answer for answer in found if len(answer) >= THEME_LENGTH)
    return replace(puzzle, free=tuple(dict.fromkeys([*puzzle.free, *long])))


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
            holders[old.answer(slot) if old.is_full(slot) else spell_answer(written)] = slot.name
    moved = {slot.name: holders.get(grid.answer(slot)) for slot in grid.slots}
    return {new: name for new, name in moved.items() if name} | {
        name: name for name in same - broken
    }


def carried(
    puzzle: Crossword, grid: Grid, moves: Mapping[str, str], **other_fields: Any
) -> Crossword:
    """A puzzle in another grid. `moves` gives, for a slot there, the one whose clue it takes.

    With other letters, a codeword is no longer known to have one solution, so it stops being one.
    """
    if puzzle.code and grid != puzzle.grid:
        other_fields |= {"code": "", "shown": frozenset()}
    if any(
        puzzle.grid.rows[r][c] not in (EMPTY, grid.rows[r][c]) for r, c in puzzle.solution_cells
    ):
        other_fields["solution_cells"] = ()
    if puzzle.clue_squares and grid.slots != puzzle.grid.slots:
        other_fields["clue_squares"] = clue_squares_for(grid)
    return replace(
        puzzle,
        grid=grid,
        clues=_moved(puzzle.clues, moves),
        enumerations=_moved(puzzle.enumerations, moves),
        spellings=_moved(puzzle.spellings, moves),
        extras=puzzle.extras._replace(clues=_moved(puzzle.extras.clues, moves)),
        **other_fields,
    )


def _moved(by_name: Mapping[str, T], moves: Mapping[str, str]) -> dict[str, T]:
    return {new: by_name[old] for new, old in moves.items() if old in by_name}


def with_enumeration(clue: str, lengths: str) -> str:
    """A clue that ends in the lengths of its answer's words, if it has them and a text."""
    if not clue or not lengths or ENUMERATION.search(clue):
        return clue
    return rich.joined(" ", [clue, f"({lengths})"])
