"""Lists of words with their clues, as people type, paste and export them.

A list is cut into rows of cells, all that is no item is taken off, and the columns are settled.
Where a step could go two ways it asks: it raises an error that shows the rows and names the option.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from clew import files, text
from clew.messages import Message, Option
from clew.pasted import markers, titles
from clew.text import Text, rich
from clew.words import word_lists
from clew.words.clue_lists import _columns, _document, _flashcards, _rows, _signs
from clew.words.clue_lists._columns import Columns, Stated
from clew.words.clue_lists._rows import Row
from clew.words.spelling import PLAIN, spaced, spell_answer, squares_for

MAX_BYTES = 50 * files.MEGABYTE
_LONGEST = 300  # characters; more than that is no answer, whatever is taken off it
_LENGTHS = re.compile(r"\((\d{1,3}(?:[, -]+\d{1,3})*)\)")
_GRAMMAR = re.compile(r"\((\w{1,4}\.(, ?\w{1,4}\.)*|\w|noun|verb|adjective|adverb|plural)\)")
_CIRCLED = re.compile(r"\(([^\W\d_](?:[^\W\d_]|[ '’-])*)\)")
_CIRCLED_WITHIN = re.compile(rf"{_CIRCLED.pattern}\w|\w\([^\W\d_]{{3,}}\)")
_WRAPPED = re.compile(r"""(\*{1,3}|_{1,2}|`)(.+)\1|["“„«](.+)["”“»]""")
_REMARK = re.compile(  # such as (n.), /kiː/ or the /a of alto/a
    rf"(.*?[^\s(\[])( ?(?:{_signs.BRACKETED})|,? {_signs.PART_OF_SPEECH}"
    r"| /[^/]+/|, -[a-z]{0,4}|/-?[a-z]{1,2}|, (?:der|die|das))"
)


class Reading(NamedTuple):
    """What the user has said of a list's file."""

    encoding: str | None = None
    columns: str | None = None
    sheet: str | None = None

    def text(self, path: files.File, limit: int = files.MEGABYTE) -> Text:
        data = files.read_bytes(path, limit)
        return text.decode_list(data, files.name_of(path), self.encoding, self.sheet)


@dataclass
class ClueList:
    """Each word as written with its clue, which may be empty; and the list's title, if any."""

    source: text.Text
    title: str = ""
    clues: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # where each word is
    has_circles: bool = False  # whether brackets in a word may mark circled squares

    def check_answers(self) -> None:
        """Name the answers that cannot go in a grid. If none can, the list is refused."""
        bare = {
            word: _CIRCLED.sub(r"\1", word) if self.has_circles else word for word in self.clues
        }
        unfit = [word for word in self.clues if len(squares_for(bare[word])) < 2]
        if len(unfit) == len(self.clues):
            line = self.lines[unfit[0]]
            raise self.source.error(_why_unfit(unfit[0]), line, hint="write it as word: clue")
        lines = [f"{self.lines[word]} ({_why_unfit(word)})" for word in unfit]
        _warn_left_out(self.source, "no answer", lines)


def _why_unfit(word: str) -> str:
    signs = [sign for sign in spell_answer(word) if not squares_for("A" + sign)]
    if signs:
        return f"{text.excerpt(word)} has {signs[0]!r}, which cannot go in a square"
    return f"{text.excerpt(word)} is under two letters"


def _warn_left_out(source: text.Text, why: str, lines: list[str]) -> None:
    if lines:
        source.warn(f"left out, as {why}: line {text.listed(lines, 6)}")


def read_clues(
    path: files.File,
    *,
    encoding: str | None = None,
    columns: str | None = None,
    sheet: str | None = None,
) -> dict[str, str]:
    """Each word of the list at a `path`, as written, with its clue or an empty string.

    Where the file leaves them in doubt, give its `encoding`, the `sheet` of a spreadsheet, or what
    its `columns` hold, as in `"clue,word"`.
    """
    return parse(Reading(encoding, columns, sheet).text(path, MAX_BYTES), columns).clues


def read_answers(
    path: files.File, reading: Reading, *, is_long: bool = False, has_circles: bool = False
) -> ClueList:
    """A list of words for a grid."""
    source = text_of_answers(path, reading, is_long=is_long)
    return answers_in(source, reading, has_circles=has_circles)


def text_of_answers(path: files.File, reading: Reading, *, is_long: bool) -> text.Text:
    """Unless it `is_long`, a whole bank of clues is refused unread."""
    return reading.text(path, MAX_BYTES if is_long else files.MEGABYTE)


def answers_in(source: text.Text, reading: Reading, *, has_circles: bool = False) -> ClueList:
    found = parse(source, reading.columns, has_circles=has_circles)
    found.check_answers()
    return found


def read_theme(path: files.File, reading: Reading) -> dict[str, str]:
    """Words with any clues, from a list of clues or from a word list with scores."""
    source = reading.text(path)
    if reading.columns is None and word_lists.is_scored(source):
        return dict.fromkeys(word_lists.words_of(source), "")
    return parse(source, reading.columns).clues


def parse(source: text.Text, columns: str | None = None, *, has_circles: bool = False) -> ClueList:
    """The words and clues of a text. If it `has_circles`, its words keep the brackets for those."""
    stated = None if columns is None else _columns.stated(columns)
    with source.notes_held():
        lines = _rows.lines_of(source)
        cards = _flashcards.anki_rows(source, lines)
        rows, is_table = (cards, True) if cards else _rows.rows_of(source, lines)
        found = ClueList(source, has_circles=has_circles)
        if rows and stated and _takes_every_cell(stated, rows[0]):
            rows = [row._replace(cells=[cell]) for row in rows for cell in row.cells if cell]
        elif stated and stated.columns == Columns(0, None) and not is_table:
            rows = [row._replace(cells=[row.bare]) for row in rows]
        elif rows and not cards:
            if len(rows) == 1 and not stated:
                rows = _flashcards.on_one_line(rows[0])
            found.title, rows = _document.items(source, rows, stated)
        if rows:
            _collect(found, *_settled(source, rows, stated, is_table))
        if not found.clues:
            raise source.error("there are no words here", hint="give one a line, as word: clue")
    return found


def _takes_every_cell(stated: Stated, first: Row) -> bool:
    """The columns `words` make each cell an answer, unless that is a header's name."""
    return stated.names == ("words",) and not _columns.named_in(first, stated)


def _settled(
    source: text.Text, rows: list[Row], stated: Stated | None, is_table: bool
) -> tuple[list[Row], Columns]:
    """The rows under any header, and their columns."""
    if stated:
        for at, row in enumerate(rows[: titles.MOST_TITLE_LINES]):
            if named := _columns.named_in(row, stated):
                return [other for other in rows[at:] if other.cells != row.cells], named
    header = None
    if (stated and stated.has_header) or _columns.is_header(rows[0], rows[1:]):
        header = rows[0]
        rows = [row for row in rows if row.cells != header.cells]  # it may head each part
    if stated and stated.columns:
        return rows, _columns.past_numbering(stated, rows)
    if stated and header:
        cause = f"no header has {text.listed([repr(name) for name in stated.names])}"
        hint = Message("give their numbers, as in ", Option("columns", "1,2"))
        raise _columns.question(source, cause, [header, *rows], hint)
    if not rows:
        return rows, Columns()
    columns = _columns.plain_columns(source, header, rows, is_table)
    if source.sheet and source.sheet.has_formats:
        _columns.check_shown_as_stored(source, header, rows, columns)
    if is_table:
        numbers = {
            row.line
            for row in rows
            if (word := row.cell(columns.word)) and not any(map(str.isalpha, word))
        }
        _warn_left_out(source, "a number is no answer", list(map(str, sorted(numbers))))
        rows = [row for row in rows if row.line not in numbers]
    return rows, columns


def _unwrapped(word: str) -> str:
    """A word without the marks for bold or italic, or the quotation marks, round it."""
    while found := _WRAPPED.fullmatch(word):
        word = (found[2] or found[3]).strip()
    return word


def _are_circles(word: str, ending: str) -> bool:
    """Whether brackets at the end of a word are part of it, in a list that circles letters."""
    letters = ending.strip()
    if not _CIRCLED.fullmatch(letters):
        return False
    if letters == ending or "(" in word:
        return True
    return not _GRAMMAR.fullmatch(letters) and " " not in letters


def _without_remarks(written: str, has_circles: bool) -> tuple[str, list[str]]:
    """An answer, and the remarks that followed it. Lengths such as (7,4) part its words."""
    if written.isalpha() and written.isascii():  # nearly every line of a long list
        return written, []
    word = _unwrapped(markers.without_bullet(text.plain(written).strip(" :")))
    remarks = []
    while len(word) < _LONGEST and (found := _REMARK.fullmatch(word)):
        if has_circles and _are_circles(found[1], found[2]):
            break
        word = _unwrapped(found[1].strip())
        if lengths := _LENGTHS.fullmatch(found[2].strip()):
            word = spaced(word, lengths[1])
        else:
            remarks.append(found[2].strip())
    return word, remarks


def _collect(found: ClueList, rows: list[Row], columns: Columns) -> None:
    """Enter each row's word and clue, and say what is left out."""
    answers = set()
    spelling = PLAIN.suited_to(row.cell(columns.word) for row in rows[: _rows.SAMPLE])
    has_circles = found.has_circles and any(
        _CIRCLED_WITHIN.search(row.cell(columns.word)) for row in rows
    )
    left_out: dict[str, list[str]] = {"it has no word": [], "a repeat": [], "a remark": []}
    for row in rows:
        word, remarks = _without_remarks(row.cell(columns.word), has_circles)
        clue = row.cell(columns.clue)
        if type(clue) is str and "*" in clue:
            clue = rich.from_stars(clue)
        if not clue and remarks and remarks[0][0] == "(" and not _GRAMMAR.fullmatch(remarks[0]):
            clue = remarks.pop(0)[1:-1]  # as in `magma (molten rock)`
        left_out["a remark"] += (f"{row.line} ({text.excerpt(remark)})" for remark in remarks)
        answer = spell_answer(word, spelling)
        if not word:
            left_out["it has no word"].append(str(row.line))
        elif answer in answers:
            left_out["a repeat"].append(f"{row.line} ({word})")
        else:
            answers.add(answer)
            found.clues[word] = clue
            found.lines[word] = row.line
    for why, lines in left_out.items():
        _warn_left_out(found.source, why, lines)
