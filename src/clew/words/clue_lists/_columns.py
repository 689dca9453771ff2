"""Which row is the header, which column has the words, and which the clues."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clew import text
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words.clue_lists._rows import SAMPLE, Row
from clew.words.clue_lists._signs import ARTICLE, BRACKETED

SHOWN = 4  # rows, in a question
_QUALIFIER = re.compile(
    r"^(the|your|key|new|target|vocab(ulary)?|spelling|crossword|puzzle|sight|science|history"
    r"|english|spanish|french|german) | ?(text|list|\(.*\)|(/|\bor ) ?\w+)$"
)
_ASKS = re.compile(r"\?$|\b_{2,}\b")  # a question, or a blank to fill
_NUMBERING = re.compile(r"(?i)\W*(\d+[.\d]*( ?(a|d|across|down))?|[a-z]|[ivx]+[.)])?\W*")


class Columns(NamedTuple):
    word: int = 0
    clue: int | None = 1


class Stated(NamedTuple):
    """What the option `columns` says: the columns' places, or else their names in the header."""

    columns: Columns | None
    names: tuple[str, ...] = ()
    has_header: bool = False
    by_turns: bool = False  # the "columns" are lines, one after the other


def stated(option: str) -> Stated:
    """Read `clue,word`, `-,word,clue`, `2,3`, `2,3,header`, `word/clue` or `Spanish,English`."""
    parts = [part.strip().lower() for part in option.split(",")]
    if parts in (["word/clue"], ["clue/word"]):
        return stated(option.replace("/", ","))._replace(by_turns=True)
    has_header = len(parts) > 1 and parts[-1] == "header"
    parts = parts[:-1] if has_header else parts
    are_numbers = all(re.fullmatch(r"[1-9]\d?", part) for part in parts)
    if are_numbers and len(parts) == len(set(parts)) <= 2:
        word, *clue = (int(part) - 1 for part in parts)
        return Stated(Columns(word, clue[0] if clue else None), (), has_header)
    kinds = list(map(kind_of, parts))
    if "word" in kinds:
        columns = Columns(kinds.index("word"), kinds.index("clue") if "clue" in kinds else None)
        return Stated(columns, tuple(parts), has_header)
    if len(parts) <= 2 and all(any(map(str.isalpha, part)) for part in parts):
        return Stated(None, tuple(parts), True)
    cause = f"the columns {text.excerpt(option)} do not say which is the word"
    raise InputError(cause, hint="list them in order, as in clue,word or -,word,clue")


def question(source: text.Text, cause: str, rows: Sequence[Row], hint: str) -> InputError:
    """The error for a doubt. It shows some rows as they were split."""
    shown = [
        f"line {row.line}: " + " | ".join(text.excerpt(cell, 40) for cell in row.cells[:8])
        for row in rows[:SHOWN]
    ]
    return InputError(cause, file=source.name, hint=hint, shown=shown)


@cache
def _kinds() -> dict[str, str]:
    headings = tomllib.loads(Path(__file__).with_name("headings.toml").read_text("utf-8"))
    return {name: kind for kind, names in headings.items() for name in names}


def kind_of(heading: str) -> str | None:
    """What a column with this heading holds, as headings.toml has it."""
    name = heading.replace("İ", "i").lower().replace("_", " ").strip("*:. ")
    return _kinds().get(name) or _kinds().get(_QUALIFIER.sub("", name))


def is_code(cell: str) -> bool:
    """Whether a cell is a number, a date or a code, such as `1.01`, `Unit 3` or `f`."""
    if re.search(r"\d", cell):
        return len(cell.split()) <= 2 or not re.search(r"[^\W\d]{2}", cell)
    return not any(map(str.isalpha, cell)) or bool(re.fullmatch(r"\W*[A-Za-z]\W*|[ivx]+[.)]", cell))


def most(flags: Sequence[bool]) -> bool:
    return 2 * flags.count(True) > len(flags)


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [cell for row in rows[:SAMPLE] if (cell := row.cell(at))]


def _is_numbering(rows: Sequence[Row], at: int) -> bool:
    return all(map(_NUMBERING.fullmatch, _column(rows, at)))


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is a header for certain: by its names, or as it heads a column of numbers."""
    kinds = list(map(kind_of, row.cells))
    if "word" in kinds and "clue" in kinds:
        return True
    if kinds == ["word"]:
        return bool(below) and row.bare[0].isupper()
    if not below or all(map(kind_of, below[0].cells)):  # as in a list of the names of languages
        return False
    named = [kind for kind in kinds if kind in ("word", "clue", "side", "other")]
    if len(named) > 1 and set(named) != {"other"}:
        return True
    if any(len(cell.split()) > 3 for cell in row.cells):
        return False
    if "clue" in kinds[1:] and row.cells[kinds.index("clue")][0].isupper():
        return True
    columns = [_column(below, at) for at, cell in enumerate(row.cells) if not is_code(cell)]
    of_codes = [column for column in columns if len(column) > 2 and all(map(is_code, column))]
    return bool(of_codes) and len(columns) > 1


def _may_be_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is like `Country, Capital`, which no rule can tell from a word and its clue."""
    names = {at: cell for at, cell in enumerate(row.cells) if not is_code(cell)}
    capitals = {name[0].isupper() for name in names.values()}
    if not below or len(capitals) != 1 or any(name.count(" ") > 3 for name in names.values()):
        return False
    kinds = set(map(kind_of, names.values())) - {None}
    if len(row.cells) == 1:
        return kinds == {"word"} or (bool(kinds) and row.bare.istitle())
    is_named = kinds - {"topic"} or (kinds and True in capitals) or all(map(kind_of, row.cells))
    if is_named or all(name.isalpha() and name.istitle() for name in names.values()):
        return True
    initials = [{cell[0].isupper() for cell in _column(below, at)} for at in names]
    return len(below) > 1 and any(len(cases) == 1 and cases != capitals for cases in initials)


def _is_more_like_a_clue(one: str, other: str) -> bool:
    """Whether a cell is more like a clue than another. An article or a name makes it no longer."""
    words = ARTICLE.sub("", re.sub(rf"{BRACKETED}|, -\w*", "", one), count=1).split() or [one]
    extra = len(words) - len(other.split())
    if _ASKS.search(one) and not _ASKS.search(other):
        return True
    if one.islower() and other[:1].isupper() and not other.isupper():
        return False
    return extra > 2 or (extra > 0 and words[-1].islower())


def _option(header: Row | None, *places: int) -> Option:
    """The option that chooses these columns: by their names, if those can be told apart."""
    numbers = ",".join(str(at + 1) for at in places)
    if header is None:
        return Option("columns", numbers)
    names = [header.cell(at) for at in places]
    are_plain = all(name.isalpha() and header.cells.count(name) == 1 for name in names)
    if are_plain and kind_of(names[0]) != "clue":
        return Option("columns", ",".join(names))
    return Option("columns", f"{numbers},header")


def _ask(source: text.Text, doubt: str, header: Row | None, rows: list[Row]) -> InputError:
    """A question that offers the two most varied columns of words."""
    places = range(max(len(row.cells) for row in rows[:SAMPLE]))
    variety = [len({cell for cell in _column(rows, at) if not is_code(cell)}) for at in places]
    best = sorted(places, key=lambda at: -variety[at])[:2]
    if all(variety[at] for at in best):
        best.sort()
    first = rows[0]
    if header is None and _may_be_header(first, rows[1:]):
        other = Message(_option(first, *best), f" if line {first.line} is a header")
    elif variety[best[-1]]:
        other = Message(_option(header, *best[::-1]), " for the other way round")
    else:
        other = Message(_option(header, best[0]), " for no clues")
    answer = text.excerpt(first.cell(best[0]))
    hint = Message("use ", _option(header, *best), f" to make {answer} an answer, or ", other)
    if header is None and places[2:] and not any(" " in cell for cell in first.cells):
        hint = Message(hint, "; ", Option("columns", "words"), " makes every cell an answer")
    return question(source, f"it is not clear {doubt}", [header, *rows] if header else rows, hint)


def _text_columns(rows: list[Row], kinds: list[str | None], is_table: bool) -> list[int] | None:
    """The columns that may hold words or clues. None if one of numbers may be the clues."""
    places = range(max(len(row.cells) for row in rows))
    filled = [at for at in places if any(row.cell(at) for row in rows)]
    filled = [at for at in filled if kinds[at : at + 1] != ["other"]]
    if not is_table:
        are_numbers = most([not any(map(str.isalpha, word)) for word in _column(rows, 0)])
        return None if are_numbers else filled
    if filled and _is_numbering(rows, filled[0]) and filled[0] == 0:
        filled = filled[1:]
    texts = [at for at in filled if not most(list(map(is_code, _column(rows, at))))]
    return texts if len(texts) > 1 or texts == filled else None


def plain_columns(
    source: text.Text, header: Row | None, rows: list[Row], is_table: bool
) -> Columns:
    """The columns, if the header or the cells leave only one way to read them."""
    kinds = list(map(kind_of, header.cells)) if header else []
    is_cut = header and "\t" not in header.written and any(row.cells[len(kinds) :] for row in rows)
    if kinds.count("word") == kinds.count("clue") == 1 and not is_cut:
        word = kinds.index("word")
        if not most(list(map(is_code, _column(rows, word)))):
            return Columns(word, kinds.index("clue"))
    texts = _text_columns(rows, kinds, is_table)
    if not texts or len(texts) > 2 or is_cut or kinds.count("word") > 1:
        raise _ask(source, "which columns have the words and the clues", header, rows)
    could_head = is_table or all(map(kind_of, rows[0].cells))
    if not header and could_head and _may_be_header(rows[0], rows[1:]):
        raise _ask(source, f"whether line {rows[0].line} is a header", None, rows)
    if len(texts) == 1:
        return Columns(texts[0], None)
    first, second = texts
    if kinds[first : first + 1] == ["clue"] or kinds[second : second + 1] == ["word"]:
        return Columns(second, first)
    pairs = [(row.cell(first), row.cell(second)) for row in rows[:SAMPLE] if row.cell(second)]
    if most([_is_more_like_a_clue(*pair) for pair in pairs]) and not {"word", "clue"} & {*kinds}:
        raise _ask(source, "whether the words or the clues come first", header, rows)
    return Columns(first, second)


def named_in(row: Row, wanted: Stated) -> Columns | None:
    """The columns of a header that has the names that the user gave."""
    cells = [cell.lower() for cell in row.cells]
    if not wanted.names or not set(wanted.names) <= set(cells):
        return None
    places = [cells.index(name) for name in wanted.names]
    if wanted.columns and wanted.columns.clue is not None:  # the names say which is which
        return Columns(places[wanted.columns.word], places[wanted.columns.clue])
    return Columns(places[0], places[1] if len(places) > 1 else None)


def past_numbering(wanted: Stated, rows: list[Row]) -> Columns:
    """The stated columns. In `word,clue`, the user has not counted one that numbers the rows."""
    assert wanted.columns is not None
    word, clue = wanted.columns
    width = max((len(row.cells) for row in rows[:SAMPLE]), default=0)
    if 0 < len(wanted.names) < width and "-" not in wanted.names and _is_numbering(rows, 0):
        return Columns(word + 1, None if clue is None else clue + 1)
    return wanted.columns


def check_shown_as_stored(
    source: text.Text, header: Row | None, rows: list[Row], columns: Columns
) -> None:
    """A sheet shows 2 as 200% or as $2.00, but its reader gives only the number."""
    numbers = [
        row for row in rows if re.fullmatch(r"-?\d(?:[-\d:., ]|days?)*", row.cell(columns.clue))
    ]
    if numbers and columns.clue is not None:
        cause = "these clues are numbers or dates, which the sheet may show in another form"
        option = _option(header, columns.word, columns.clue)
        hint = Message(
            "save it as CSV to keep that form, or use ", option, " to take them as below"
        )
        raise question(source, cause, numbers, hint)
