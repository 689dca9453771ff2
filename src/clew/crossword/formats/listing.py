"""A whole crossword as text: its credits, a drawing of its grid, its clues, and its notes."""

import re
from dataclasses import replace
from itertools import pairwise

from clew import text
from clew.crossword.formats import drawing
from clew.crossword.formats._assembly import DIRECTIONS, assemble, grid_of, without_pointers
from clew.crossword.formats._memory import memory_comments, memory_lines, without_memory
from clew.crossword.formats._parts import Clue, Parts, squares_of
from clew.crossword.formats._variety_lines import variety_lines, with_variety, without_variety
from clew.crossword.grid import Slot
from clew.crossword.puzzle import ENUMERATION, Crossword, with_enumeration
from clew.crossword.references import with_references
from clew.messages import Message, Option
from clew.pasted import Lines
from clew.words.spelling import spell_answer

_CREDITS = ("title", "author", "copyright", "editor", "date")
_CREDIT = re.compile(rf"({'|'.join(_CREDITS)}): +(.*)", re.IGNORECASE)
_HEADING = re.compile(r"\s*(across|down):?[\s,;]*", re.IGNORECASE)
_NUMBERED = r"\d+(?: ?(?i:across|down|[ad]))?"  # the first may be followed by those linked to it
_CLUE = re.compile(
    r"\s*(\d+[-–]\d+(?=\. )|"
    rf"\d+[AD]?(?: ?[,/&] ?{_NUMBERED})*(?=[.):\s])|[\w,]{{1,12}}(?=\. .*\)$))"
    r"[.):]?(?:\s+(.*))?"
)
_ANSWER = re.compile(r"(?s)(.*?) ?\(([^a-z()]+)\)")
_INDENT = " " * 5  # of a clue's further lines


def _first_heading(lines: Lines) -> int | None:
    """The index of the first Across or Down that has a clue under it."""
    written = [(at, line) for at, (_, line) in enumerate(lines) if line.strip()]
    for (at, line), (_, below) in pairwise(written):
        if _HEADING.fullmatch(line) and _CLUE.fullmatch(below):
            return at
    return None


def _lines(source: text.Text) -> Lines:
    return list(enumerate(source.content.split("\n"), 1))


def is_listing(source: text.Text) -> bool:
    return _first_heading(_lines(source)) is not None


def _read_credits(lines: Lines, parts: Parts) -> None:
    """Lines that do not say what they are give the title, the author and the copyright."""
    unnamed = []
    for _, line in lines:
        if found := _CREDIT.fullmatch(line.strip()):
            parts.fields[found[1].lower()] = found[2]
        elif line.strip():
            unnamed.append(line.strip())
    for key in _CREDITS[:3]:
        if unnamed and key not in parts.fields:
            parts.fields[key] = unnamed.pop(0)
    parts.fields["notes"] = "\n".join(unnamed)


def _read_clues(lines: Lines, parts: Parts) -> Lines:
    """Read the lists, which start these lines. Returns the lines after them."""
    headings: list[str] = []
    labels: set[str] = set()
    follows_gap = False
    for at, (_, line) in enumerate(lines):
        heading = _HEADING.fullmatch(line)
        clue = _CLUE.fullmatch(line)
        is_indented = line.startswith(_INDENT) and not lines[1][1].startswith(_INDENT)
        if labels and not follows_gap and is_indented:
            parts.clues[-1].text += "\n" + line.strip()
        elif not line.strip():
            follows_gap = True
            continue
        elif heading and heading[1].lower() not in headings:
            headings.append(heading[1].lower())
            labels = set()
        elif clue and not (follows_gap and clue[1] in labels):
            parts.clues.append(Clue(headings[-1], text.plain(clue[1]), (clue[2] or "").strip()))
            labels.add(clue[1])
        elif labels and not follows_gap:
            parts.clues[-1].text += "\n" + line.strip()
        else:
            return lines[at:]
        follows_gap = False
    return []


def _split_endings(parts: Parts) -> None:
    """Take the answer, and then the enumeration, off the end of each clue that has them.

    Capitals in brackets are an answer if the grid has them, or if most clues end in some.
    """
    grid = grid_of(parts.squares)
    answers = set(map(grid.answer, grid.slots))
    endings = [_ANSWER.fullmatch(clue.text) for clue in parts.clues]
    lettered = [found for found in endings if found and not ENUMERATION.search(found[0])]
    for clue, found in zip(parts.clues, endings, strict=True):
        if found:
            is_usual = found in lettered and 2 * len(lettered) > len(endings)
            words = [found[2], spell_answer(found[2]), *found[2].split()]
            if is_usual or not answers.isdisjoint(words):
                clue.text, clue.answer = found[1], found[2].replace(" ", "")
        lengths = ENUMERATION.search(clue.text)
        if lengths and lengths.start() > 0:
            clue.text = clue.text[: lengths.start()]
            clue.enumeration = lengths[1]


def _restore_rebuses(parts: Parts) -> None:
    """A grid may show only a rebus square's first letter. An answer can then tell the rest."""
    grid = grid_of(parts.squares)
    slots = {(str(slot.number), str(slot.direction)): slot for slot in grid.slots}
    for clue in parts.clues:
        slot = slots.get((clue.label, clue.heading))
        if slot is None or len(clue.answer) <= len(grid.answer(slot)):
            continue
        shown = grid.pattern(slot)
        size = len(clue.answer) - slot.length + 1
        places = [
            at
            for at in range(slot.length)
            if clue.answer[: at + 1] + clue.answer[at + size :] == shown
        ]
        if len(places) == 1:
            row, col = slot.cells[places[0]]
            parts.squares[row][col].content = clue.answer[places[0] :][:size]


def read(source: text.Text) -> Crossword:
    lines, memory = without_memory(_lines(source), has_notes=True)
    lines, stated = without_variety(source, lines)
    first = _first_heading(lines) or 0
    end = first
    while end > 0 and not lines[end - 1][1].strip():
        end -= 1
    start = end
    while start > 0 and lines[start - 1][1].strip():
        start -= 1
    if start == end:
        hint = Message("to make a crossword of words and clues, use ", Option("crossword.layout"))
        raise source.error("there is no grid above these clues", lines[first][0], hint=hint)
    drawn = [(number, text.plain(line).replace("…", "...")) for number, line in lines[start:end]]
    parts = Parts(source.name, "", drawing.parse(source, drawn, takes_signs=True), memory=memory)
    _read_credits(lines[:start], parts)
    rest = _read_clues(lines[first:], parts)
    if (another := _first_heading(rest)) is not None:
        source.warn(f"line {rest[another][0]} seems to be in a second puzzle, now in the notes")
    parts.fields["notes"] += "\n" + "\n".join(line for _, line in rest)
    _split_endings(parts)
    _restore_rebuses(parts)
    return with_variety(with_references(without_pointers(assemble(parts))), stated, source.name)


def notes_with_other_clues(puzzle: Crossword) -> str:
    """The notes, and a line for each clue with no slot, for a format with no place for those."""
    lines = [puzzle.notes]
    for other in puzzle.other_clues:
        clue = with_enumeration(other.text, other.enumeration)
        lines.append(f"{other.label} {other.heading}: {clue}".strip())
    return "\n".join(lines).strip()


def _written_credits(puzzle: Crossword) -> str:
    """The title stands alone, unless it would then be misread."""
    lines = []
    for key in _CREDITS:
        value = getattr(puzzle, key).replace("\n", " ")
        is_clear = not _CREDIT.match(value) and not _HEADING.fullmatch(value)
        if key == "title" and value[:1].isalnum() and is_clear:
            lines.append(value)
        elif value:
            lines.append(f"{key.capitalize()}: {value}")
    return "\n".join(lines)


def _written_clue(puzzle: Crossword, slot: Slot) -> str:
    grid = puzzle.grid
    further = puzzle.further_slots(slot)
    names = [grid.label(part) + part.direction[0].upper() for part in further]
    label = ",".join([puzzle.label(slot) or str(slot.number), *names])
    entry = f"{puzzle.clue(slot)} ({puzzle.answer(slot)})".lstrip()
    return f"{label:>3}. {entry}".replace("\n", "\n" + _INDENT)


def _numbers(puzzle: Crossword) -> str:
    """A codeword as its solver gets it."""
    shown = {cell: puzzle.grid.rows[cell[0]][cell[1]] for cell in puzzle.shown}
    squares = {**puzzle.code_numbers, **shown}
    return "\n".join(
        " ".join(f"{squares.get((row, col), '##'):>2}" for col in range(puzzle.grid.width))
        for row in range(puzzle.grid.height)
    )


def write(
    puzzle: Crossword,
    *,
    is_brief: bool = False,
    is_for_screen: bool = False,
    is_for_a_book: bool = False,
) -> str:
    """The text of a puzzle. If it `is_brief`, one with no clues or credits is only its drawing.

    On a screen, a slot file's grid is shown without the bars between words that only touch.
    """
    squares = squares_of(puzzle, "")
    if is_for_screen and puzzle.grid.is_listed:
        squares = [[replace(square, bars="") for square in row] for row in squares]
    credits = _written_credits(puzzle)
    notes = notes_with_other_clues(puzzle)
    variety = variety_lines(puzzle)
    if puzzle.code and is_for_screen:
        return "\n\n".join(
            filter(None, [credits, _numbers(puzzle), drawing.written(squares), "\n".join(variety)])
        )
    if is_brief and not puzzle.clues and is_for_screen:
        return drawing.written(squares)
    if is_brief and not (puzzle.clues or credits or notes or variety):
        return "\n".join([drawing.written(squares), *memory_comments(puzzle)])
    parts = [credits, drawing.written(squares)]
    for direction in DIRECTIONS:
        slots = [slot for slot in puzzle.slots if slot.direction == direction]
        shown = [slot for slot in slots if puzzle.grid.label(slot) or slot.name in puzzle.clues]
        lines = [_written_clue(puzzle, slot) for slot in shown]
        if lines:
            parts.append("\n".join([direction.capitalize(), *lines]))
    memory = "\n".join([*variety, *memory_lines(puzzle, is_for_a_book)])
    return "\n\n".join(filter(None, [*parts, notes, memory]))
