"""What an editor would say of a puzzle."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from clew.crossword import rules as measures
from clew.crossword.arrowword.squares import clue_squares_for, dead_squares
from clew.crossword.banks import bank_of, bank_of_grid, steered, style_of_puzzle
from clew.crossword.editing.clueing import Cluer, cluer_for
from clew.crossword.editing.faults import unequal_crossings
from clew.crossword.grid import Cell, Grid, Slot
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.crossword.references import is_broken, with_references
from clew.crossword.rules import SHORTEST, Style
from clew.records import Record, record
from clew.text import counted, listed
from clew.words import Bank
from clew.words.stems import Stemmer
from clew.words.word_lists import Vocabulary, word_list

WEAK_BELOW = 50  # a score
MOST_NAMED = 16


class Problem(NamedTuple):
    """One finding: the name of its `rule`, a sentence, and the slots that it is about."""

    rule: str
    text: str
    slots: tuple[Slot, ...] = ()

    def to_dict(self) -> Record:
        return record(rule=self.rule, text=self.text, slots=[slot.name for slot in self.slots])


@dataclass(frozen=True)
class Report:
    """A puzzle's counts and its problems. `symmetry` is None if it has none."""

    style: Style
    symmetry: str | None
    entries: int
    blocks: int
    threes: int
    cheaters: int
    unchecked: int
    problems: tuple[Problem, ...]

    def to_dict(self) -> Record:
        """What `clew crossword check --json` prints."""
        return record(**vars(self))

    def __str__(self) -> str:
        counts = [
            f"{self.entries} {'entry' if self.entries == 1 else 'entries'}",
            counted(self.blocks, "block"),
            counted(self.threes, "three"),
            counted(self.cheaters, "cheater")
            if self.style == "american"
            else counted(self.unchecked, "unchecked square"),
        ]
        kind = f"{self.style.capitalize()} style, {self.symmetry or 'no'} symmetry"
        lines = [f"{kind}: {', '.join(counts)}"]
        lines += [f"{problem.rule}: {problem.text}" for problem in self.problems]
        if not self.problems:
            lines.append("no problems found")
        return "\n".join(lines)


def _names(slots: Iterable[Slot]) -> str:
    return listed([slot.name for slot in slots], MOST_NAMED)


def _through(puzzle: Crossword, cells: set[Cell]) -> tuple[Slot, ...]:
    """The slots that have any of these cells."""
    return tuple(slot for slot in puzzle.slots if not cells.isdisjoint(slot.cells))


def _places(cells: Iterable[Cell]) -> str:
    return listed([f"row {row + 1} column {col + 1}" for row, col in sorted(cells)], 6)


def _of_counts(grid: Grid, style: Style) -> Iterator[Problem]:
    for rule, excess in measures.excesses(grid, style).items():
        yield Problem(rule, str(excess))


def _of_arrows(puzzle: Crossword) -> Iterator[Problem]:
    from clew.crossword.arrowword.setting import page_on_paper, remark_on
    from clew.publishing.style import Style as PageStyle

    puzzle = replace(puzzle, clue_squares=puzzle.clue_squares or clue_squares_for(puzzle.grid))
    if dead := dead_squares(puzzle.grid, puzzle.clue_squares.values()) - puzzle.missing:
        yield Problem("dead", f"with no clue and in no entry: {_places(dead)}")
    page = page_on_paper(puzzle, PageStyle())
    if remark := remark_on(puzzle, page, PageStyle()):
        yield Problem("room", remark, tuple(page.listed if page else ()))


def _of_pattern(puzzle: Crossword, style: Style) -> Iterator[Problem]:
    grid = puzzle.grid
    if style == "arrowword":
        yield from _of_arrows(puzzle)
    elif measures.symmetry_of(grid) is None:
        yield Problem("symmetry", f"the {'bars' if grid.bars else 'blocks'} are not symmetric")
    if short := tuple(slot for slot in puzzle.slots if slot.length < SHORTEST):
        yield Problem("short", f"under three letters: {_names(short)}", short)
    unchecked = measures.unchecked_cells(grid)
    if style == "american" and unchecked:
        text = (
            f"{counted(len(unchecked), 'square')} in only one entry or none: {_places(unchecked)}"
        )
        yield Problem("unchecked", text, _through(puzzle, unchecked))
    thin = tuple(slot for slot in puzzle.slots if measures.is_underchecked(slot, unchecked, style))
    if style in ("british", "barred") and thin:
        share = "two thirds" if style == "barred" else "half"
        text = f"under {share} checked, or with two unchecked squares in a row: {_names(thin)}"
        yield Problem("unchecked", text, thin)
    if loose := measures.cut_off(grid):
        slots = _through(puzzle, loose)
        yield Problem(
            "connected", f"cut off from the rest: {_names(slots) or _places(loose)}", slots
        )
    elif style == "american" and (necks := measures.necks(grid)):
        text = f"part of the grid hangs by one square, at {_places(necks)}"
        yield Problem("hanging", text, _through(puzzle, set(necks)))
    if unfilled := tuple(slot for slot in puzzle.slots if not grid.is_full(slot)):
        yield Problem("unfilled", f"with empty squares: {_names(unfilled)}", unfilled)


def _of_repeats(grid: Grid, answers: Mapping[Slot, str], cluer: Cluer) -> Iterator[Problem]:
    by_answer = defaultdict(list)
    for slot, answer in answers.items():
        by_answer[answer].append(slot)
    by_stem = defaultdict(list)
    for answer, slots in by_answer.items():
        if len(slots) > 1:
            yield Problem("repeat", f"{answer} is at {_names(slots)}", tuple(slots))
        for stem in cluer.roots(answer):
            by_stem[stem].append(slots[0])
    for alike in dict.fromkeys(tuple(slots) for slots in by_stem.values() if len(slots) > 1):
        entries = listed([f"{slot.name} {answers[slot]}" for slot in alike], MOST_NAMED)
        yield Problem("stem", f"{entries} seem to share a stem", alike)
    for slot, other in unequal_crossings(grid):
        if slot in answers and answers.get(other, "").startswith(answers[slot]):
            if not any(slot in slots and other in slots for slots in by_stem.values()):
                text = f"{slot.name} {answers[slot]} crosses {other.name} {answers[other]}"
                yield Problem("stem", f"{text}, which starts with it", (slot, other))


def _of_words(
    answers: Mapping[Slot, str], scores: Mapping[str, int], least: int
) -> Iterator[Problem]:
    weak = [slot for slot, answer in answers.items() if scores.get(answer, least) < least]
    if weak:
        weak.sort(key=lambda slot: scores[answers[slot]])
        shown = [f"{slot.name} {answers[slot]} ({scores[answers[slot]]})" for slot in weak]
        yield Problem("weak", f"scoring under {least}: {listed(shown, MOST_NAMED)}", tuple(weak))
    if unlisted := tuple(slot for slot, answer in answers.items() if answer not in scores):
        shown = [f"{slot.name} {answers[slot]}" for slot in unlisted]
        text = f"not in the word list (a theme entry need not be): {listed(shown, MOST_NAMED)}"
        yield Problem("unlisted", text, unlisted)


def _of_clues(
    puzzle: Crossword, answers: Mapping[Slot, str], stemmer: Stemmer
) -> Iterator[Problem]:
    if missing := tuple(puzzle.unclued()):
        yield Problem("clue", f"with no clue: {_names(missing)}", missing)
    clues = with_references(puzzle).clues
    if broken := tuple(slot for slot in puzzle.slots if is_broken(clues.get(slot.name, ""))):
        yield Problem("dangling", f"referring to an entry that is gone: {_names(broken)}", broken)
    slots_of = defaultdict(list)
    for slot, answer in answers.items():
        if len(answer) >= SHORTEST and answer not in stemmer.slight:
            for stem in stemmer.inflections(answer):
                slots_of[stem].append(slot)
    for slot in puzzle.slots:
        words = set(stemmer.words_in(puzzle.clues.get(slot.name, ""))) - stemmer.slight
        stems = sorted({stem for word in words for stem in stemmer.inflections(word)})
        for other in dict.fromkeys(other for stem in stems for other in slots_of.get(stem, [])):
            if other == slot:
                text = f"the clue for {slot.name} holds its own answer, {answers[slot]}"
                yield Problem("giveaway", text, (slot,))
            else:
                text = f"the clue for {slot.name} gives away {other.name} {answers[other]}"
                yield Problem("giveaway", text, (slot, other))


def _of_enumerations(puzzle: Crossword) -> Iterator[Problem]:
    for slot in puzzle.slots:
        written = puzzle.enumeration(slot) or ""
        if re.fullmatch(r"\d{1,3}([,-]\d{1,3})*", written):
            squares = sum(part.length for part in [slot, *puzzle.further_slots(slot)])
            sizes = (squares, len(puzzle.whole_answer(slot)))
            if sum(map(int, re.split("[,-]", written))) not in sizes:
                text = f"{slot.name} has {squares} squares, but its clue says ({written})"
                yield Problem("enumeration", text, (slot,))


def check(
    puzzle: Puzzle,
    words: Vocabulary = None,
    *,
    style: Style | None = None,
    weak_below: int = WEAK_BELOW,
    bank: Bank | None = None,
) -> Report:
    """Report on a `puzzle` as an editor would. Its `style` is told from the grid if not given.

    An entry is weak if it scores under `weak_below` in `words`, by default the full list of the
    `bank`. That also knows which words share a stem, and is by default that of its alphabet.
    """
    puzzle = as_crossword(puzzle)
    grid = puzzle.grid
    region = bank_of_grid(grid, style).region if style else None
    style = style or style_of_puzzle(puzzle)
    bank = bank or steered(bank_of(puzzle), region=region)
    scores = bank.full_list if words is None else word_list(words)
    answers = {slot: puzzle.answer(slot) for slot in puzzle.slots if grid.is_full(slot)}
    problems = (
        *_of_counts(grid, style),
        *_of_pattern(puzzle, style),
        *_of_repeats(grid, answers, cluer_for(puzzle, bank)),
        *_of_words(answers, scores, weak_below),
        *_of_clues(puzzle, answers, bank.stemmer),
        *_of_enumerations(puzzle),
    )
    return Report(
        style=style,
        symmetry=measures.symmetry_of(grid),
        entries=len(grid.slots),
        blocks=grid.blocks,
        threes=measures.count_threes(grid),
        cheaters=measures.count_cheaters(grid),
        unchecked=len(measures.unchecked_cells(grid)),
        problems=problems,
    )
