"""What `replace` gives back: the changed puzzle with its clues, and an account of the change."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from clew.crossword.editing.clueing import above_a_child
from clew.crossword.editing.holding import has_users_clue, is_unaccented
from clew.crossword.editing.renumbering import heir_of, with_grid
from clew.crossword.grid import Cell, Grid, Slot, place_of
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword, with_free
from clew.crossword.references import slots_in
from clew.crossword.replace._blocks import new_excesses
from clew.crossword.replace._request import Request
from clew.crossword.replace._terms import Terms
from clew.crossword.rules import Style
from clew.messages import Index, Message
from clew.records import Record, record
from clew.rng import Random
from clew.search import Status
from clew.text import listed


class Change(NamedTuple):
    """A `slot` of the new grid, with the word that was there `before`, if any, and the one `after`.

    `score` is the new word's, unless the list lacks it.
    """

    slot: Slot
    before: str
    after: str
    score: int | None

    def to_dict(self) -> Record:
        return record(slot=self.slot.name, before=self.before, after=self.after, score=self.score)

    def __str__(self) -> str:
        return f"{self.slot.name} {self.before or 'nothing'} to {self.after}"


@dataclass(frozen=True)
class Replacement:
    """A changed `crossword` and its `changes`; or None, with a `reason` and the `holders` it names.

    `moved` has each square that has become a block or has stopped being one. `remarks` say so, and
    name any circles or clue of the user's that went, and any clue that refers to a changed entry.
    """

    status: Status
    crossword: Crossword | None
    changes: tuple[Change, ...] = ()
    moved: tuple[Cell, ...] = ()
    remarks: tuple[str, ...] = ()
    reason: str | None = None
    holders: tuple[Slot, ...] = ()

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    @property
    def changed(self) -> tuple[Slot, ...]:
        """The slots that have other words, as the new grid numbers them."""
        return tuple(change.slot for change in self.changes)

    @property
    def message(self) -> str:
        """What changed, or why nothing did, for a front end to word."""
        if self.crossword is None:
            return Message("nothing was changed: ", self.reason or "")
        return f"changed {listed(list(map(str, self.changes)), len(self.changes))}"

    def to_dict(self) -> Record:
        """What `clew crossword replace --json` prints."""
        puzzle = self.crossword.to_dict() if self.crossword else {}
        return record(
            status=self.status,
            grid=puzzle.get("grid"),
            bars=puzzle.get("bars", []),
            rebus=puzzle.get("rebus", []),
            circles=puzzle.get("circles", []),
            shown=puzzle.get("shown", []),
            clues=puzzle.get("clues", []),
            changed=[slot.name for slot in self.changed],
            changes=self.changes,
            moved=self.moved,
            remarks=self.remarks,
            reason=self.reason,
            holders=[slot.name for slot in self.holders],
        )

    def __str__(self) -> str:
        return str(self.crossword) if self.crossword else str(self.message)

    def _repr_svg_(self) -> str | None:
        return picture(self.crossword.grid, marked=self.changed).svg() if self.crossword else None


def _changes(terms: Terms, grid: Grid) -> list[Change]:
    """Those of the entries that were named come first."""
    old = terms.puzzle.grid
    standing = {place_of(slot): old.answer(slot) for slot in old.slots}
    changes = []
    for slot in sorted(grid.slots, key=lambda slot: (slot.direction, slot.number)):
        word = grid.answer(slot)
        if grid.is_full(slot) and word != standing.get(place_of(slot)):
            earlier = heir_of(slot, old)
            before = old.answer(earlier) if earlier else ""
            changes.append(Change(slot, before, word, terms.lexicon.score_of(word)))
    named = set(map(old.answer, terms.wanted))
    return sorted(changes, key=lambda change: change.before not in named)


def _lost(terms: Terms, grid: Grid) -> list[Slot]:
    """The old slots whose answers have gone, but for a theme entry that the user swapped."""
    old = terms.puzzle
    answers = set(map(grid.answer, grid.slots))
    swapped = [slot for slot in terms.chosen if old.answer(slot) in old.theme]
    return [
        slot
        for slot in old.slots
        if old.grid.is_full(slot) and old.answer(slot) not in answers and slot not in swapped
    ]


def _with_memory(terms: Terms, puzzle: Crossword, changes: list[Change]) -> Crossword:
    """A word that the user chose is theirs, and takes the place of any theme entry that went."""
    old = terms.puzzle
    chosen = {old.answer(slot): word for slot, word in terms.chosen.items()}
    puzzle = replace(
        puzzle,
        theme=tuple(chosen.get(answer, answer) for answer in puzzle.theme),
        kept=(*puzzle.kept, *chosen.values()),
        rejected=(*puzzle.rejected, *map(old.answer, terms.wanted)),
    )
    return with_free(puzzle, (change.after for change in changes))


def _with_other_letters(old: Crossword, puzzle: Crossword, marked: Set[Cell]) -> list[Slot]:
    """For each marked square whose letter has changed, the old slot in which most are marked."""
    slots = []
    for row, col in sorted(marked):
        through = [slot for slot in old.slots if (row, col) in slot.cells]
        if through and old.grid.rows[row][col] != puzzle.grid.rows[row][col]:
            slots.append(max(through, key=lambda slot: len(marked & {*slot.cells})))
    return list(dict.fromkeys(slots))


def _with_choices(terms: Terms, puzzle: Crossword) -> Crossword:
    """The chosen words bring their clues and circles. No circles stay on a spoilt hidden word."""
    old = terms.puzzle
    choices = {slot: choice for slot, choice in terms.wanted.items() if choice}
    cleared = _with_other_letters(old, puzzle, old.circles)
    cleared += [slot for slot, choice in choices.items() if choice.circles]
    circles = puzzle.circles.difference(*(slot.cells for slot in cleared))
    circles = circles.union(*(choice.circles for choice in choices.values()))
    clues = {choice.written: choice.clue for choice in choices.values()}
    return replace(puzzle, circles=circles).with_clues(clues, fold_accents=is_unaccented(old))


def _with_clues(request: Request, terms: Terms, puzzle: Crossword, new: list[Slot]) -> Crossword:
    """New entries are clued as the others are: from the bank, with enumerations, or not at all."""
    old = terms.puzzle
    if not old.clues:
        return puzzle
    is_enumerated = 2 * sum(bool(old.enumeration(slot)) for slot in old.slots) > len(old.clues)
    style: Style = "british" if is_enumerated else "american"
    if old.clue_squares:
        style = "arrowword"
    used = Counter(old.clues.values())
    return terms.cluer.clued(puzzle, style, Random(request.seed), used, only=new)


def _squares(cells: set[Cell]) -> Message:
    places = (Message("row ", Index(row), ", column ", Index(col)) for row, col in sorted(cells))
    return Message(*places, separator=" and at ")


def _of_blocks(old: Grid, grid: Grid) -> Iterator[str]:
    added = old.open_cells() - grid.open_cells()
    removed = grid.open_cells() - old.open_cells()
    parts = [Message("added at ", _squares(added))] if added else []
    parts += [Message("taken away at ", _squares(removed))] if removed else []
    if parts:
        how = Message(*parts, separator="; ")
        yield Message("blocks had to change (", how, "), and the slots have their new numbers")
    for excess in new_excesses(old, grid):
        yield f"there are now {excess}"


def _of_marks(old: Crossword, puzzle: Crossword) -> Iterator[str]:
    for slot in _with_other_letters(old, puzzle, old.circles):
        if puzzle.circles.isdisjoint(slot.cells):
            yield f"the circles of {old.answer(slot)} went with it; brackets in a word make others"
    for slot in _with_other_letters(old, puzzle, {*old.shading, *old.shown}):
        yield f"a shaded or given square of {old.answer(slot)} has another letter"


def _of_clues(terms: Terms, puzzle: Crossword) -> Iterator[str]:
    """The user's clues that went, and the surviving ones that refer to an entry that did."""
    old = terms.puzzle
    slots = {puzzle.answer(slot): slot for slot in puzzle.slots}
    for slot in old.slots:
        answer = old.answer(slot)
        clue = old.clues.get(slot.name, "")
        if answer not in slots and has_users_clue(old, slot, terms.bank):
            yield f"your clue for {answer} went with it: {clue}"
        for other in slots_in(clue, old.grid):
            if answer in slots and old.answer(other) not in slots:
                name = slots[answer].name
                yield f"the clue for {name} refers to {old.answer(other)}, which has gone"


def _of_level(terms: Terms, puzzle: Crossword, changes: list[Change]) -> Iterator[str]:
    slots = [change.slot for change in changes if change.slot.name in puzzle.clues]
    banks = [slot for slot in slots if not has_users_clue(puzzle, slot, terms.bank)]
    if remark := above_a_child(terms.cluer, map(puzzle.answer, banks)):
        yield remark


def finished(request: Request, terms: Terms, grid: Grid) -> Replacement:
    """The result, given the new letters."""
    old = terms.puzzle
    changes = _changes(terms, grid)
    puzzle = _with_memory(terms, with_grid(old, grid, _lost(terms, grid)), changes)
    puzzle = _with_choices(terms, puzzle)
    puzzle = _with_clues(request, terms, puzzle, [change.slot for change in changes])
    return Replacement(
        Status.SOLVED,
        puzzle,
        changes=tuple(changes),
        moved=tuple(sorted(old.grid.open_cells() ^ grid.open_cells())),
        remarks=(
            *_of_blocks(old.grid, grid),
            *_of_marks(old, puzzle),
            *_of_clues(terms, puzzle),
            *_of_level(terms, puzzle, changes),
        ),
    )
