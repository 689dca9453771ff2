"""A word search as text: its grid, its words or clues, and where each word is."""

import re
from collections.abc import Iterator

from clew import text
from clew.pasted import Lines
from clew.text import rich
from clew.words.spelling import PLAIN, alphabetical, enumeration
from clew.wordsearch.formats import state
from clew.wordsearch.puzzle import OUTSIDE, Word, WordSearch

_DIRECTIONS = {
    (0, 1): "right",
    (1, 0): "down",
    (1, 1): "down and right",
    (-1, 1): "up and right",
    (0, -1): "left",
    (-1, 0): "up",
    (-1, -1): "up and left",
    (1, -1): "down and left",
}
_ANSWER = re.compile(r"(.+?): row \d+, column \d+.*", re.IGNORECASE)
_KEYS = {
    "left over": "message",
    "level": "level",
    "language": "language",
    "accents": "foldsAccents",
}
_FIELD = re.compile(rf"({'|'.join(_KEYS)}): *(.+)", re.IGNORECASE)
_CLUE = re.compile(r"(.*\S) *\([\d,' -]+\)")


def in_list_order(puzzle: WordSearch) -> list[Word]:
    """Words go by the alphabet. Clues do not, since that would be a hint."""
    shown = [word for word in puzzle.words if not word.clue]
    shown.sort(key=lambda word: alphabetical(word.written))
    return [word for word in puzzle.words if word.clue] + shown


def lengths_of(puzzle: WordSearch, word: Word) -> str:
    """The lengths of its words, as `3,5`."""
    lengths = enumeration(puzzle.spelling.capitals(word.written))
    return str(len(word.letters)) if lengths.isdigit() else lengths


def _fields(puzzle: WordSearch) -> Iterator[str]:
    """Its message; and its level and its spelling, if a reader could not tell those."""
    if puzzle.message:
        yield f"Left over: {puzzle.message}"
    if puzzle.level != state.easiest_level(puzzle.words):
        yield f"Level: {puzzle.level}"
    written = " ".join([puzzle.message, *(word.written for word in puzzle.words)])
    spelt = [
        (each.capitals(written), each.lower_case(written)) for each in (puzzle.spelling, PLAIN)
    ]
    if spelt[0] != spelt[1]:
        if puzzle.spelling.language:
            yield f"Language: {puzzle.spelling.language}"
        if puzzle.spelling.folds_accents:
            yield "Accents: folded"


def write(puzzle: WordSearch, *, has_answers: bool = True) -> str:
    rows = [" ".join(row).replace(OUTSIDE, " ").rstrip() for row in puzzle.cells]
    words = in_list_order(puzzle)
    asked = [
        f"{word.clue} ({lengths_of(puzzle, word)})" if word.clue else puzzle.as_listed(word)
        for word in words
    ]
    has_clues = any(word.clue for word in words)
    parts = [puzzle.title, "\n".join(rows), ("\n" if has_clues else ", ").join(asked)]
    if has_answers:
        answers = [
            f"{puzzle.as_listed(word)}: row {word.row}, column {word.col}, {_DIRECTIONS[word.step]}"
            for word in words
        ]
        parts.append("\n".join(["Answers", *answers, *_fields(puzzle)]))
    return "\n\n".join(filter(None, parts))


def _is_a_row(line: str) -> bool:
    """A square has one letter, with any marks, and then a space."""
    squares = line.split()
    return all(square[0].isalpha() and not any(map(str.isalnum, square[1:])) for square in squares)


def _cells(source: text.Text, rows: Lines) -> list[list[str]]:
    """Each square takes two columns, so spaces show which are outside the shape."""
    indent = min(len(line) - len(line.lstrip()) for _, line in rows) % 2
    cells = []
    for number, line in rows:
        row: list[str] = []
        for gap, square in re.findall(r"( *)(\S+)", " " + line[indent:]):
            if len(gap) % 2 == 0:
                raise source.error("this row's letters are not in their columns", number)
            row += [*OUTSIDE * (len(gap) // 2), square]
        cells.append(row)
    width = max(map(len, cells))
    return [[*row, *OUTSIDE * (width - len(row))] for row in cells]


def _words(source: text.Text, asked: Lines, answers: list[str]) -> list[tuple[str, str]]:
    """Each word with any clue. A clue goes with the answer that has its place in the order."""
    has_a_line_each = 1 < len(asked) == len(answers)
    if not has_a_line_each and not any(_CLUE.fullmatch(line.strip()) for _, line in asked):
        words = [word.strip() for _, line in asked for word in line.split(",")]
        return [(word, "") for word in words if word]
    if len(asked) != len(answers):
        cause = f"there are {len(asked)} lines of clues, and {len(answers)} of answers"
        raise source.error(cause, asked[0][0], hint="give each clue one line")
    pairs = []
    for (_, line), answer in zip(asked, answers, strict=True):
        found = _CLUE.fullmatch(line.strip())
        clue = found[1] if found else line.strip()
        pairs.append((answer, "" if clue.upper() == answer.upper() else rich.to_html(clue)))
    return pairs


def read(source: text.Text) -> WordSearch:
    """What `write` gives, which a person may have changed. Each word is found again by search."""
    numbered = enumerate(source.content.replace("\xa0", " ").split("\n"), 1)
    lines = [(number, line.rstrip()) for number, line in numbered if line.strip()]
    heads = [at for at, (_, line) in enumerate(lines) if line.strip().lower() == "answers"]
    if len(heads) > 1:
        cause = f"this file holds {len(heads)} word searches"
        raise source.error(cause, hint="give each a file of its own")
    end = heads[0] if heads else len(lines)
    is_row = [_is_a_row(line) for _, line in lines[:end]]
    if True not in is_row:
        raise source.error("there is no grid here, with a space between each letter and the next")
    first = is_row.index(True)
    last = first + [*is_row[first:], False].index(False)
    if last < end and True in is_row[last:]:
        raise source.error("this line of the grid is not all single letters", lines[last][0])
    stored: dict[str, object] = {"title": " ".join(line.strip() for _, line in lines[:first])}
    answers = []
    for number, line in lines[end + 1 :]:
        if answer := _ANSWER.fullmatch(line.strip()):
            answers.append(answer[1])
        elif field := _FIELD.fullmatch(line.strip()):
            stored[_KEYS[field[1].lower()]] = field[2]
        else:
            raise source.error("this line is not an answer, such as CAT: row 0, column 2", number)
    stored["cells"] = _cells(source, lines[first:last])
    stored["words"] = _words(source, lines[last:end], answers)
    return state.of_json(stored)
