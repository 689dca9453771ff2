"""A clue's references to other entries: written by answer, and following the numbering."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from clew.text import rich
from clew.words.spelling import FOLDED, spell_answer

if TYPE_CHECKING:
    from clew.crossword.puzzle import Crossword

BY_ANSWER = re.compile(r"\{([^\W\d_][^{}\d]*)\}")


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
