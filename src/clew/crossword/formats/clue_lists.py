"""Lists of words with their clues: `word: clue`, CSV, or pasted from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from clew import files, text
from clew.crossword.spelling import spell_answer

MAX_BYTES = 50 * files.MEGABYTE
_NAMED_REPEATS = 10
_TAB, _COLON, _DASH, _COMMA, _SEMICOLON = "\t", "[:：]", " [-–—] |—", "[,，]", "[;；]"
_SEPARATORS = (_COLON, _DASH, "=", _COMMA, _SEMICOLON)
_SPREADSHEET = (_TAB, _COMMA, _SEMICOLON)
_SEPARATOR = re.compile("|".join(f"({each})" for each in _SEPARATORS))
_STRONG = re.compile(f"{_COLON}| [-–—] ")  # unlike a comma, these are seldom part of an answer
_COMMENT = re.compile(r"\s*(#|//|sep=.$)")  # the last is Excel's
_TABLE_ROW = re.compile(r"^ *+\|(.*)\| *+$", re.MULTILINE)
_BULLET = re.compile(r"^(\d+[.)] *(?=[^\W\d])|(\d+[.)]|[-•*]) +)")
_WORD = re.compile(
    r"(?i)words?|answers?|entry|terms?|solution|слово|ответ|mot|palabra|wort|begriff|antwort"
)
_CLUE = re.compile(
    r"(?i)clues?|hints?|definitions?|questions?|meanings?"
    r"|вопрос|определение|подсказка|pista|définition|hinweis|frage"
)
_TITLE_LINES = 5
_SAMPLE = 1000  # lines that settle the separator and the columns


class _Row(NamedTuple):
    line: int
    cells: list[str]  # unquoted and trimmed, with no empty ones at the end
    written: str
    spans: list[tuple[int, int]]  # of the cells, in `written`

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    def joined(self, first: int, last: int) -> str:
        """Cells that were parted by a clue's own punctuation, as they were written."""
        if last <= first:
            return self.cell(first)
        return self.written[self.spans[first][0] : self.spans[last][1]]


class _Columns(NamedTuple):
    word: int = 0
    clue: int = 1
    width: int | None = None  # known from a header


def read_clues(path: files.FilePath, *, encoding: str | None = None) -> dict[str, str]:
    """Each word as written, with its clue or an empty string."""
    return parse(text.read(path, MAX_BYTES, encoding))


def read_for_layout(path: files.FilePath, encoding: str | None) -> dict[str, str]:
    """A layout takes few words, so a whole bank of clues is refused unread."""
    return parse(text.read(path, files.MEGABYTE, encoding))


def _first_separator(line: str) -> str | None:
    bare = re.sub(r'^"[^"]*"', "", line.strip())
    if _TAB in bare:
        return _TAB
    found = _SEPARATOR.search(bare)
    return _SEPARATORS[found.lastindex - 1] if found and found.lastindex else None


def _usual_separator(content: str) -> str:
    """The one that comes first in most lines, since a clue may hold any."""
    lines = content.split("\n", _SAMPLE)[:_SAMPLE]
    firsts = Counter(_first_separator(line) for line in lines if not _COMMENT.match(line))
    return max(filter(None, firsts), key=firsts.__getitem__, default=_TAB)


@cache
def _cell_form(separator: str, has_quotes: bool) -> re.Pattern[str]:
    """A cell and what ends it. Quotation marks that do not enclose a whole cell are its text."""
    quoted = r' *+"(?P<quoted>(?:[^"\t]++|"")*+)" *?|' if has_quotes else ""
    return re.compile(rf"(?:{quoted}(?P<bare>.*?))(?P<end>{separator}|\n|\Z)")


def _row_at(content: str, start: int, line: int, separator: str) -> _Row:
    cells, spans = [], []
    # In `hi: "Hello!"` the quotation marks are the clue's, and so is a colon at its end.
    is_saved = separator in _SPREADSHEET or content.startswith('"', start)
    for found in _cell_form(separator, is_saved).finditer(content, start):
        quoted = found.groupdict().get("quoted")
        cells.append((found["bare"] if quoted is None else quoted.replace('""', '"')).strip())
        spans.append((found.start() - start, found.start("end") - start))
        if found["end"] in ("\n", ""):
            break
    while cells and not cells[-1] and (is_saved or len(cells) <= 2):
        cells.pop()
    return _Row(line, cells, content[start : start + spans[-1][1]], spans)


def _header(row: _Row) -> _Columns | None:
    word, clue = (
        next((at for at, cell in enumerate(row.cells) if form.fullmatch(cell)), None)
        for form in (_WORD, _CLUE)
    )
    if word is None or clue is None:
        return None
    if _TAB in row.written and list(filter(None, row.cells[word:]))[1:] == [row.cells[clue]]:
        return _Columns(word, word + 1)
    return _Columns(word, clue, len(row.cells))


def _rows(content: str, separator: str) -> Iterator[_Row]:
    start, line = 0, 1
    while start < len(content):
        row = _row_at(content, start, line, separator)
        written = row.written
        if _COMMENT.match(written) and not (row.cell(0) == "#" and _header(row)):
            written = written.partition("\n")[0]
        elif row.cells:
            yield row
        start, line = start + len(written) + 1, line + written.count("\n") + 1


def _are_words_alone(rows: list[_Row]) -> bool:
    """Whether this is `cat, dog, ice cream, emu`, on one line."""
    cells = rows[0].cells
    phrases = sum(" " in cell for cell in cells)
    return len(rows) == 1 and len(cells) > 2 and 4 * phrases <= len(cells)


def _is_numbered(rows: list[_Row]) -> bool:
    """Whether the first column counts the rows or is empty. In `144: 12 x 12` it is the answer."""
    if not all(len(row.cells) > 1 and re.fullmatch(r"\d*[.)]?", row.cells[0]) for row in rows):
        return False
    counts = (row.cells[0].rstrip(".)") in ("", str(at)) for at, row in enumerate(rows, 1))
    return all(counts) or all(len(row.cells) > 2 for row in rows)


def _guessed_columns(source: text.Text, rows: list[_Row]) -> _Columns:
    body = rows[1:] if len(rows) > 2 and len(rows[0].cells) == 1 else rows  # less any title
    if _is_numbered(body):
        return _Columns(1, 2)
    is_reversed = all(len(row.cells) == 2 and " " not in row.cells[1] for row in body)
    if is_reversed and sum(row.cells[0].count(" ") > 1 for row in body) > max(1, len(body) / 2):
        source.warn("the clues were taken to come first; if not, add the header Word, Clue")
        return _Columns(1, 0, 2)
    if len(body) > 1 and all(len(row.cells) > 2 and " " not in "".join(row.cells) for row in body):
        source.warn("only the first cell of each line was taken as a word; give one word a line")
    elif len(rows) == 1 and len(rows[0].cells) == 1 and rows[0].cells[0].count(" ") > 1:
        source.warn("the whole line was taken as one answer; give one word a line")
    return _Columns()


def _starts_with_title(source: text.Text, rows: list[_Row]) -> bool:
    """A first line that may as well be a word is kept, with a warning."""
    if len(rows) < 3:
        return False
    first, *rest = rows
    is_apart = rest[0].line > first.line + 1 and rest[1].line == rest[0].line + 1
    is_apart = is_apart and "\n" not in first.written
    is_bare = len(first.cells) == 1 and not _first_separator(first.cells[0])
    alone_unclued = is_bare and all(len(row.cells) > 1 for row in rest)
    if is_bare and first.cells[0] in ("Word", "Words", "Слово", "Слова"):
        return True
    if alone_unclued and (" " in first.cells[0] or rest[0].line > first.line + 1):
        return True
    if alone_unclued or is_apart:
        source.warn(
            f"line {first.line} ({text.excerpt(first.cells[0])}) was taken as a word;"
            " if it is a title, start it with #"
        )
    return False


def _table(source: text.Text, rows: list[_Row]) -> tuple[_Columns, list[_Row]]:
    """What is in which column, and the rows below any title and header."""
    for index, row in enumerate(rows[:_TITLE_LINES]):
        if columns := _header(row):
            titles, rows = rows[:index], rows[index + 1 :]
            break
    else:
        titles = rows[:1] if _starts_with_title(source, rows) else []
        rows = rows[len(titles) :]
        columns = _guessed_columns(source, rows)
    for row in titles:
        source.warn(f"line {row.line} ({text.excerpt(row.cells[0])}) was taken as a title")
    return columns, rows


def _entry(row: _Row, columns: _Columns, separator: str) -> tuple[str, str]:
    """A row's word and clue. More cells than there are columns are the clue's own doing."""
    word_at, clue_at, width = columns
    if width is None and word_at == 0 and not row.written.lstrip().startswith('"'):
        is_mixed = len(row.cells) == 1 or _TAB in row.written or _STRONG.search(row.cells[0])
        own = _first_separator(row.written) if is_mixed else None
        if own and own != separator and "\n" not in row.written:  # typed another way
            row, separator = _row_at(row.written, 0, row.line, own), own
    if separator == _TAB and width is None:  # tabs may be repeated to line the clues up
        return row.cell(word_at).rstrip(":"), next(filter(None, row.cells[clue_at:]), "")
    extra = 0 if separator == _TAB else max(0, len(row.cells) - (width or clue_at + 1))
    word_at += extra if word_at > clue_at else 0
    return row.cell(word_at), row.joined(clue_at, clue_at + extra)


def _as_tabs(table_row: re.Match[str]) -> str:
    """A row of a Markdown table, or nothing for the rule under its header."""
    if re.fullmatch(r"[-:| ]+", table_row[1]):
        return ""
    cells = re.split(r"(?<!\\)\|", table_row[1])
    return _TAB.join(cell.strip().replace("\\|", "|").replace("**", "") for cell in cells)


def parse(source: text.Text) -> dict[str, str]:
    content = re.sub("[\x85\u2028\u2029]", "\n", source.content.replace("\xa0", " "))
    content = _TABLE_ROW.sub(_as_tabs, content)
    separator = _usual_separator(content)
    rest = _rows(content, separator)
    rows, columns = list(islice(rest, _SAMPLE)), _Columns()
    if rows and separator in _SPREADSHEET and _are_words_alone(rows):
        rows = [rows[0]._replace(cells=[word], written="") for word in rows[0].cells if word]
    elif rows:
        columns, rows = _table(source, rows)
    clues: dict[str, str] = {}
    first_line: dict[str, int] = {}
    repeats = 0
    may_lose_cells = separator == _TAB and columns.width is None
    for row in chain(rows, rest):
        if may_lose_cells and sum(map(bool, row.cells[columns.clue :])) > 1:
            source.warn(f"cells after the clue were left out, first on line {row.line}")
            may_lose_cells = False  # once is enough
        word, clue = (" ".join(part.split()) for part in _entry(row, columns, separator))
        word = _BULLET.sub("", text.plain(word))
        if not word:
            raise source.error("this line has a clue but no word", row.line)
        if (answer := spell_answer(word)) not in first_line:
            clues[word], first_line[answer] = clue, row.line
        elif (repeats := repeats + 1) <= _NAMED_REPEATS:
            source.warn(f"line {row.line} was skipped: {word} is on line {first_line[answer]} too")
    if repeats > _NAMED_REPEATS:
        source.warn(f"skipped {text.counted(repeats - _NAMED_REPEATS, 'more repeat')}")
    if not clues:
        raise source.error("there are no words here", hint="give one a line, as word: clue")
    return clues
