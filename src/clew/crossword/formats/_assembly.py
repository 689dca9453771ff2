"""Make a crossword of what a reader found: choose its numbering, and put each clue on its slot."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from clew import text
from clew.crossword.formats._memory import SPELT, with_spellings
from clew.crossword.formats._parts import (
    Clue,
    Parts,
    Square,
    mirror,
    mirrored,
    tidy,
    tidy_enumeration,
    variety,
)
from clew.crossword.formats._varieties import (
    aim_arrows,
    as_coded,
    solution_cells_in,
    with_clue_squares,
)
from clew.crossword.grid import BLOCK, EMPTY, Bar, Cell, Grid, Slot, check_size, of_cells
from clew.crossword.puzzle import ALL_FIELDS, MEMORY, Crossword, Extras, OtherClue
from clew.errors import warn
from clew.text.direction import is_right_to_left
from clew.words.spelling import spell_answer

DIRECTIONS = ("across", "down")
_LINKED = re.compile(r"(\d+) ?(?:([AD])[A-Za-z]*)?", re.IGNORECASE)  # one part of `2,9A` or `2/9`
_RANGE = re.compile(r"(\d+)[-–](\d+)")  # the numbers of a word's first square and its last
_EITHER = re.compile(r"[^\W\d](/[^\W\d])+")
_LINKED_LABEL = re.compile(rf"{_LINKED.pattern}(?: ?[,/&] ?{_LINKED.pattern})*", re.IGNORECASE)


def _with_cells(squares: Sequence[Sequence[Square]]) -> Iterator[tuple[Cell, Square]]:
    for row, line in enumerate(squares):
        for col, square in enumerate(line):
            yield (row, col), square


def grid_of(squares: Sequence[Sequence[Square]]) -> Grid:
    """The grid of some squares, numbered in the usual way. Bars on its rim part nothing."""
    height = len(squares)
    width = len(squares[0]) if squares else 0
    check_size(height, width)
    bars: set[Bar] = set()
    for (row, col), square in _with_cells(squares):
        if "L" in square.bars and col > 0:
            bars.add((row, col - 1, "right"))
        if "R" in square.bars and col < width - 1:
            bars.add((row, col, "right"))
        if "T" in square.bars and row > 0:
            bars.add((row - 1, col, "below"))
        if "B" in square.bars and row < height - 1:
            bars.add((row, col, "below"))
    return of_cells([[tidy(square.content) or EMPTY for square in line] for line in squares], bars)


def answer_fits(grid: Grid, slot: Slot, answer: str) -> bool:
    """Whether an answer, or one of some that `/` parts, agrees with what a slot holds."""
    form = "".join(
        re.escape(grid.rebus.get(cell, letter)) if letter != EMPTY else "."
        for cell, letter in zip(slot.cells, grid.pattern(slot), strict=True)
    )
    spellings = [answer, *(spell_answer(choice.replace("|", "")) for choice in answer.split("/"))]
    return any(re.fullmatch(form, spelling, re.IGNORECASE) for spelling in spellings)


class _Finder:
    """Finds the slots that a clue is for, in a grid with one numbering."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._by_label = {(grid.label(slot), str(slot.direction)): slot for slot in grid.slots}
        self._by_start = {(slot.row, slot.col, slot.direction): slot for slot in grid.slots}

    def slots(self, clue: Clue) -> list[Slot]:
        """The slot of a clue and those that it runs on into; none if it fits no slots."""
        if clue.is_loose:
            return []
        found = self._along(clue.cells) if clue.cells else self._labelled(clue)
        if len(found) == 1:
            usual = found[0].direction
            further = [self._slot_labelled(label, way, usual) for label, way in clue.continued]
            found += filter(None, further)
        return found

    def agrees(self, clue: Clue) -> bool:
        """Whether a clue has a slot with its number, and with its answer if it gives one."""
        slots = self.slots(clue)
        if not slots or not clue.label.startswith(self.grid.label(slots[0])):
            return False
        return not clue.answer or answer_fits(self.grid, slots[0], clue.answer)

    def _along(self, cells: list[Cell]) -> list[Slot]:
        """The whole slots, one after another, that these cells are; none if they are not."""
        slots = []
        while cells:
            starting = (self._by_start.get((*cells[0], way)) for way in ("across", "down"))
            slot = next((s for s in starting if s and s.cells == cells[: s.length]), None)
            if slot is None:
                return []
            slots.append(slot)
            cells = cells[slot.length :]
        return slots

    def _labelled(self, clue: Clue) -> list[Slot]:
        if clue.heading.lower() == "clues":  # one list for both directions
            both = [self._by_label.get((clue.label, way)) for way in DIRECTIONS]
            slots = list(filter(None, both))
            return slots if len(slots) == 1 else []
        if clue.label and (clue.label, clue.heading) in self._by_label:
            return [self._by_label[clue.label, clue.heading]]
        if (ends := _RANGE.fullmatch(clue.label)) and (ends[1], clue.heading) in self._by_label:
            return [self._by_label[ends[1], clue.heading]]
        if not _LINKED_LABEL.fullmatch(clue.label):
            return []
        (first, _), *further = _LINKED.findall(clue.label)
        found = [self._by_label.get((first, clue.heading))]
        found += (self._slot_labelled(label, way, clue.heading) for label, way in further)
        return [] if None in found else list(filter(None, found))

    def _slot_labelled(self, label: str, direction: str, usual: str) -> Slot | None:
        """The slot with a label: in this direction if that is given, or else best the usual one."""
        ways = [way for way in DIRECTIONS if way.startswith(direction[:1].lower())]
        ways.sort(key=lambda way: way != usual)
        return next(filter(None, (self._by_label.get((label, way)) for way in ways)), None)


def _labels_from_clues(grid: Grid, clues: Sequence[Clue]) -> dict[Cell, str]:
    """The numbering that clues imply by their cells, or by answers that only one slot holds."""
    holders = Counter((grid.answer(slot), slot.direction) for slot in grid.slots)
    starts = {
        (grid.answer(slot), str(slot.direction)): (slot.row, slot.col)
        for slot in grid.slots
        if holders[grid.answer(slot), slot.direction] == 1
    }
    labels = {}
    for clue in clues:
        start = clue.cells[0] if clue.cells else starts.get((clue.answer, clue.heading))
        if start and clue.label:
            labels[start] = re.split("[-–,/&]", clue.label)[0].strip()
    return labels


def _best_numbered(parts: Parts, usual: Grid) -> _Finder:
    """The file's own numbering, unless more clues agree with another."""
    printed = {cell: square.label for cell, square in _with_cells(parts.squares) if square.label}
    numberings = [printed] if printed else []
    numberings += [dict(usual.labels), _labels_from_clues(usual, parts.clues)]
    numbered = partial(Grid, usual.rows, bars=usual.bars, rebus=usual.rebus)
    finders = [_Finder(numbered(labels=labels)) for labels in numberings]
    best = max(finders, key=lambda finder: sum(map(finder.agrees, parts.clues)))
    if printed and best is not finders[0]:
        warn(f"{parts.name}: its squares' numbers do not fit its clues, so they were numbered anew")
    return best


def _turn_to_reading_order(parts: Parts) -> None:
    """Mirror a Hebrew or Arabic puzzle that is stored as it is seen, with its words leftwards."""
    letters = "".join(square.content for _, square in _with_cells(parts.squares))
    words = "".join(clue.text for clue in parts.clues)
    if not is_right_to_left(letters if any(map(str.isalpha, letters)) else words):
        return
    ways = [clue.cells[1][1] - clue.cells[0][1] for clue in parts.clues if len(clue.cells) > 1]
    labelled = {cell for cell, square in _with_cells(parts.squares) if square.label}
    across = [slot for slot in grid_of(parts.squares).slots if slot.direction == "across"]
    ways += [(s.cells[0] in labelled) - (s.cells[-1] in labelled) for s in across]
    if sum(ways) < 0:
        mirror(parts.squares)
        for clue in parts.clues:
            clue.cells = mirrored(clue.cells, len(parts.squares[0]))
            clue.square = clue.square and mirrored([clue.square], len(parts.squares[0]))[0]


def _other_clue(clue: Clue) -> OtherClue:
    return OtherClue(
        heading=clue.heading,
        label=clue.label,
        text=tidy(clue.text),
        enumeration=tidy_enumeration(clue.enumeration),
        cells=() if clue.is_loose else tuple(clue.cells),
    )


def _report_others(parts: Parts, others: Sequence[OtherClue]) -> None:
    """Say which clues have no slot; and refuse the puzzle if those are what it is made of."""
    unusual = [other for other in others if other.cells or other.heading not in DIRECTIONS]
    if 2 * len(unusual) > len(parts.clues):
        lists = text.listed(list(dict.fromkeys(other.heading.title() for other in unusual)))
        raise variety(f"a variety puzzle ({lists}) whose answers bend or lie outside its slots")
    if others:
        named = text.listed([f"{other.label} {other.heading}".strip() for other in others])
        warn(
            f"{parts.name}: no slot fits {text.counted(len(others), 'clue')} ({named}),"
            " which will be printed with the rest"
        )


def _with_clues(puzzle: Crossword, parts: Parts, finder: _Finder) -> Crossword:
    placed: dict[str, Clue] = {}
    links = {}
    others = []
    at_odds = []
    for clue in parts.clues:
        slots = finder.slots(clue)
        if not slots or slots[0].name in placed:
            if tidy(clue.text):
                others.append(_other_clue(clue))
            continue
        slot, *further = slots
        placed[slot.name] = clue
        if further:
            links[slot.name] = tuple(part.name for part in further)
        elif clue.answer and not answer_fits(puzzle.grid, slot, clue.answer):
            at_odds.append(f"{slot.name} ({clue.answer}, not {puzzle.answer(slot)})")
    _report_others(parts, others)
    if at_odds:
        warn(f"{parts.name}: the grid is kept where an answer differs: {text.listed(at_odds)}")
    texts = {name: tidy(clue.text) for name, clue in placed.items()}
    lengths = {name: tidy_enumeration(clue.enumeration) for name, clue in placed.items()}
    extras = {name: clue.extra for name, clue in placed.items() if clue.extra}
    rubbed_out = {slot.name for slot in puzzle.slots if not puzzle.grid.is_full(slot)}
    if parts.is_arrowword:
        puzzle = with_clue_squares(puzzle, placed, parts.name)
    return replace(
        puzzle,
        labels={name: clue.label for name, clue in placed.items() if _RANGE.fullmatch(clue.label)},
        spellings={name: placed[name].answer for name in rubbed_out & placed.keys()},
        clues={name: words for name, words in texts.items() if words},
        enumerations={name: sizes for name, sizes in lengths.items() if sizes},
        links=links,
        other_clues=tuple(others),
        extras=puzzle.extras._replace(clues=extras),
    )


def without_pointers(puzzle: Crossword) -> Crossword:
    """A puzzle less each "See 2" that a writer supplies for a linked slot anyway."""
    supplied = {slot.name: puzzle.pointer(slot) for slot in puzzle.slots}
    clues = {name: clue for name, clue in puzzle.clues.items() if clue != supplied[name]}
    return replace(puzzle, clues=clues)


def _blank_placeholders(parts: Parts) -> None:
    """A prize puzzle is published with an X in every square, in place of its solution."""
    lettered = [square for _, square in _with_cells(parts.squares) if square.content != BLOCK]
    are_xs = all(square.content in ("X", "x") for square in lettered)
    if parts.suffix and len(lettered) > 3 and are_xs:
        warn(f"{parts.name}: its solution is only Xs, so the grid is left empty")
        for square in lettered:
            square.content = EMPTY


def _take_first_letters(parts: Parts) -> None:
    """`T/R` in a square means that either letter is right."""
    for _, square in _with_cells(parts.squares):
        if parts.suffix in (".puz", ".jpz") and _EITHER.fullmatch(square.content):
            square.content = square.content[0]
            parts.unshown.add("squares' other right letters")


def assemble(parts: Parts) -> Crossword:
    """A crossword from the parts that a reader found."""
    _blank_placeholders(parts)
    _take_first_letters(parts)
    _turn_to_reading_order(parts)
    squares = dict(_with_cells(parts.squares))
    usual = grid_of(parts.squares)
    aim_arrows(usual, parts.clues)
    has_no_numbers = parts.is_arrowword and not all(clue.label for clue in parts.clues)
    finder = _Finder(usual) if parts.is_coded or has_no_numbers else _best_numbered(parts, usual)
    lettered = {cell: square for cell, square in squares.items() if square.content != BLOCK}
    if parts.unshown:
        warn(f"{parts.name}: Clew does not draw its {text.listed(sorted(parts.unshown))}")
    texts: dict[str, Any] = {key: tidy(parts.fields.get(key, "")) for key in ALL_FIELDS}
    memory: dict[str, Any] = {
        name: tuple(filter(None, map(spell_answer, parts.memory.get(name, ())))) for name in MEMORY
    }
    puzzle = Crossword(
        finder.grid,
        **texts,
        **memory,
        circles=frozenset(cell for cell, square in lettered.items() if square.is_circled),
        shown=frozenset(cell for cell, square in lettered.items() if square.is_shown),
        missing=frozenset(cell for cell, square in squares.items() if square.is_missing),
        shading={cell: square.shade for cell, square in squares.items() if square.shade},
        headings={way: title for way, title in parts.headings.items() if title.lower() != way},
        solution_cells=solution_cells_in(squares),
        extras=Extras(
            suffix=parts.suffix,
            names=frozenset(parts.names | parts.unshown),
            puzzle=parts.extra,
            squares={cell: square.extra for cell, square in squares.items() if square.extra},
        ),
    )
    if parts.is_coded:
        return as_coded(
            puzzle, {cell: square.label for cell, square in squares.items()}, parts.name
        )
    return with_spellings(_with_clues(puzzle, parts, finder), parts.memory.get(SPELT, ()))
