"""The lines in which a text file remembers whose its entries are: `Theme entries: OWL, HERON`."""

import re

from clew.crossword.puzzle import MEMORY, Crossword, remembered
from clew.pasted import Lines
from clew.words.spelling import FOLDED, spell_answer

_LINE = re.compile(rf"\s*(?://\s*)?({'|'.join(MEMORY)}) entries: *(.+)", re.IGNORECASE)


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
        if found and not (has_notes and _is_prose(answers, lines)):
            memory.setdefault(found[1].lower(), []).extend(answers)
        else:
            others.append((number, line))
    return others, memory


def memory_lines(puzzle: Crossword) -> list[str]:
    memory = remembered(puzzle)
    return [f"{name.capitalize()} entries: {', '.join(memory[name])}" for name in memory]


def memory_comments(puzzle: Crossword) -> list[str]:
    """For a mere drawing, which stays bare if its setter has chosen nothing."""
    if remembered(puzzle).keys() <= {"free"}:
        return []
    return [f"// {line}" for line in memory_lines(puzzle)]
