"""A clue's references to other entries: written by answer, and following the numbering."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from clew.crossword.grid import Grid, Slot
from clew.text import rich
from clew.words.spelling import FOLDED, spell_answer

if TYPE_CHECKING:
    from clew.crossword.puzzle import Crossword

BY_ANSWER = re.compile(r"\{([^\W\d_][^{}\d]*)\}")
GONE = "?"  # in place of the number of an entry that is no more
_LONE_MARK = re.compile(r"(?<![^\s(/,&“])\?")  # one that ends a question follows a word

# By number: "20-Across", "17-, 23- and 45-Down", "20A", "See 20". The desk finds the same ones.
_NUMBER = r"\d+(?![\d%])"
_JOINT = r"\s*-?\s*(?:,\s*(?:and\s+|or\s+)?|(?:and|or|&|/)\s*)"
_RUN = f"{_NUMBER}(?:{_JOINT}{_NUMBER})*"
_DIRECTION = r"\s*[-‐‑–]?\s*(?:across|down|ac|dn)(?![^\W\d])|[ad](?!\w)"
_NAMED = rf"(?<![\w.$£]){_RUN}(?P<way>{_DIRECTION})"
_BARE = rf"\bsee\s+(?:also\s+)?{_RUN}(?=\s*(?:[^\w\s]|$))"
_BY_NUMBER = re.compile(f"{_NAMED}|{_BARE}", re.IGNORECASE)


def key_of(answer: str) -> str:
    """What an answer is known by in a reference, however it is spaced or accented."""
    return spell_answer(re.sub("[()/]", "", answer), FOLDED)


def _substituted(text: str, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> str:
    """A text with a pattern replaced, and its emphasis kept."""
    if not pattern.search(text):
        return text
    return rich.of_runs(run._replace(text=pattern.sub(new, run.text)) for run in rich.runs_of(text))


def _rewritten(
    puzzle: "Crossword", pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]
) -> "Crossword":
    clues = {name: _substituted(clue, pattern, new) for name, clue in puzzle.clues.items()}
    return replace(puzzle, clues=clues, notes=_substituted(puzzle.notes, pattern, new))


def with_references(puzzle: "Crossword") -> "Crossword":
    """A puzzle in which each `{ANSWER}` of a clue or the notes has become `17-Across`.

    Braces round anything that is not one of its answers are left as they are.
    """
    if not any(map(BY_ANSWER.search, [puzzle.notes, *puzzle.clues.values()])):
        return puzzle
    slots = {key_of(puzzle.whole_answer(slot)): slot for slot in reversed(puzzle.slots)}

    def numbered(found: re.Match[str]) -> str:
        slot = slots.get(key_of(found[1]))
        if slot is None:
            return found[0]
        heading = puzzle.headings.get(slot.direction, slot.direction.capitalize())
        return f"{puzzle.grid.label(slot)}-{heading}"

    return _rewritten(puzzle, BY_ANSWER, numbered)


def _is_doubtful(found: re.Match[str]) -> bool:
    """`3D` may be about dimensions. It is a reference after "See", or at the end of a list."""
    text = found.string
    if not re.fullmatch("[234][dD]", found[0]):
        return False
    if re.search(r"(?i)\bsee\s+$", text[: found.start()]):
        return False
    is_before_a_word = re.match(r"[\s-]+(?!(and|or)\b)[^\W\d]", text[found.end() :])
    return bool(is_before_a_word) or len(_BY_NUMBER.findall(text)) == 1


def _meant(grid: Grid, found: re.Match[str]) -> dict[str, Slot]:
    """The slot that each number of a reference means, if there is one."""
    if _is_doubtful(found):
        return {}
    way = re.search("[ad]", (found["way"] or "").lower())
    slots = [slot for slot in grid.slots if way is None or slot.direction[0] == way[0]]
    by_label = {grid.label(slot): slot for slot in reversed(slots)}
    numbers = re.findall(r"\d+", found[0])
    return {number: by_label[number] for number in numbers if number in by_label}


def slots_in(text: str, grid: Grid) -> list[Slot]:
    """The slots that a text refers to by number."""
    return [slot for found in _BY_NUMBER.finditer(text) for slot in _meant(grid, found).values()]


def referred_to(puzzle: "Crossword") -> set[Slot]:
    """The slots that any clue, or the notes, refer to."""
    texts = [puzzle.notes, *puzzle.clues.values()]
    return {slot for text in texts for slot in slots_in(text, puzzle.grid)}


def is_broken(text: str) -> bool:
    """Whether a text refers to an entry that is gone: as `?-Across`, or as `{ANSWER}` still."""
    found = _BY_NUMBER.finditer(_LONE_MARK.sub("0", text))
    has_lost_a_number = any(not text.startswith(each[0], each.start()) for each in found)
    return has_lost_a_number or any(map(str.isupper, BY_ANSWER.findall(text)))


def renumbered(text: str, old: Grid, label_of: Callable[[Slot], str]) -> str:
    """A text whose references to the slots of an `old` grid have other labels."""

    def rewritten(found: re.Match[str]) -> str:
        labels = {number: label_of(slot) for number, slot in _meant(old, found).items()}
        return re.sub(r"\d+", lambda number: labels.get(number[0], number[0]), found[0])

    return _substituted(text, _BY_NUMBER, rewritten)
