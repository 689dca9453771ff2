"""The lines in which a text file remembers whose its entries are: `Theme entries: OWL, HERON`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clew.crossword.puzzle import MEMORY, Crossword, remembered
from clew.pasted import Lines
from clew.words.spelling import FOLDED, spell_answer

SPELT = "spelt"  # the answers as they are written, which only a book's files list
NAMES = (*MEMORY, SPELT)
_LINE = re.compile(rf"\s*(?://\s*)?({'|'.join(NAMES)}) entries: *(.+)", re.IGNORECASE)


def _is_prose(answers: list[str], lines: Lines) -> bool:
    """Notes may start in the same way: `Theme entries: each hides a bird`."""
    phrases = [answer for answer in answers if " " in answer and not answer.isupper()]
    entries = [spell_answer(phrase, FOLDED) for phrase in phrases]
    return any(all(entry not in line for _, line in lines) for entry in entries)


def without_memory(lines: Lines, *, has_notes: bool) -> tuple[Lines, dict[str, list[str]]]:
    """The other lines, and what these say."""
    others = []
    memory: dict[str, list[str]] = {}
    for number, line in lines:
        found = _LINE.fullmatch(line)
        answers = [answer.strip() for answer in found[2].split(",")] if found else []
        if found and (found[1].lower() == SPELT or not (has_notes and _is_prose(answers, lines))):
            memory.setdefault(found[1].lower(), []).extend(answers)
        else:
            others.append((number, line))
    return others, memory


def memory_of(puzzle: Crossword, is_for_a_book: bool) -> dict[str, Sequence[str]]:
    slots = [slot for slot in puzzle.slots if is_for_a_book and slot.name in puzzle.spellings]
    spelt = [puzzle.spellings[slot.name] for slot in slots]
    return {**remembered(puzzle), **({SPELT: spelt} if spelt else {})}


def with_spellings(puzzle: Crossword, words: Sequence[str]) -> Crossword:
    """A word that is no longer in the grid is passed over."""
    if not words:
        return puzzle
    spelt = {spell_answer(word, FOLDED): word for word in words}
    answers = {slot.name: spell_answer(puzzle.answer(slot), FOLDED) for slot in puzzle.slots}
    found = {name: spelt[answer] for name, answer in answers.items() if answer in spelt}
    return replace(puzzle, spellings={**puzzle.spellings, **found})


def memory_lines(puzzle: Crossword, is_for_a_book: bool = False) -> list[str]:
    memory = memory_of(puzzle, is_for_a_book)
    return [f"{name.capitalize()} entries: {', '.join(memory[name])}" for name in memory]


def memory_comments(puzzle: Crossword) -> list[str]:
    """For a mere drawing, which stays bare if its setter has chosen nothing."""
    if remembered(puzzle).keys() <= {"free"}:
        return []
    return [f"// {line}" for line in memory_lines(puzzle)]
