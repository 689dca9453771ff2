"""A book's plan: a TOML file, checked whole before any work starts."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from clew import files, text
from clew.errors import InputError
from clew.kinds import KINDS
from clew.publishing.kind import MAX_PUZZLES, Between, Several
from clew.publishing.languages import LANGUAGES, code_of, words_of
from clew.publishing.style import ANSWER_ARRANGEMENTS, ARRANGEMENTS, Style, size_of_paper
from clew.records import Record
from clew.rng import MAX_SEED

VERSION = 1
MAX_HEADING = 200
TEXT = "text"  # the kind of section that has the author's own words
_STRING = "|".join([r'"""[\s\S]*?"""', r"'''[\s\S]*?'''", r'"(?:\\.|[^"\\\n])*"', r"'[^'\n]*'"])
_TYPE_NAMES = {
    str: f"text in quotes, of up to {MAX_HEADING} characters",
    bool: "true or false",
    int: "a whole number",
    dict: "a [table]",
    list: "[[tables]]",
}


class Place(NamedTuple):
    """What to blame for a fault: a file and its line, or a part of the Print screen."""

    file: str
    line: int | None = None

    def error(self, cause: str, hint: str | None = None) -> InputError:
        return InputError(cause, file=self.file, line=self.line, hint=hint)


class Locate(Protocol):
    def __call__(self, key: str | None, section: int | None) -> Place: ...


class Named(NamedTuple):
    """A puzzle that a section holds as it is, where a plan's file would have its text."""

    name: str
    puzzle: Any


def _puzzle(value: Any) -> str | Named:
    return value if isinstance(value, Named) else _long_text(value)


def _long_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text in quotes")
    return value


def _paper(value: Any) -> str:
    try:
        size_of_paper(value)
    except InputError as error:
        raise ValueError(error.cause.removeprefix("paper must be ")) from None
    return str(value)


def _language(value: Any) -> str:
    try:
        return code_of(value)
    except InputError:
        raise ValueError(_choices(LANGUAGES)) from None


# What each key takes: a type; Path, for one file or several; one of some values; a whole number
# in a range; any number Between two; Several of a form; or what a function accepts without a
# ValueError.
_BOOK: dict[str, Any] = {
    "version": int,
    "title": str,
    "subtitle": str,
    "author": str,
    "seed": range(MAX_SEED),
    "copyright": _long_text,
    "isbn": str,
    "how_to_play": bool,
    "language": _language,
    "paper": _paper,
    "colour": bool,
    "word_bank": bool,
    "gutter": Between(0, 30),
    "large_print": bool,
    "font": str,
    "answers": ["back", "none"],
    "answers_per_page": ANSWER_ARRANGEMENTS,
    "headings": dict,
    "section": list,
}
_SECTION: dict[str, Any] = {
    "kind": [*KINDS, TEXT],
    "title": str,
    "files": Path,
    "encoding": str,
}
_PUZZLES: dict[str, Any] = {
    "per_page": ARRANGEMENTS,
    "rising": bool,
    "puzzles": Several(_puzzle),
}
_TEXT: dict[str, Any] = {"text": _long_text, "after_answers": bool}


class Plan(NamedTuple):
    """A plan that has been checked."""

    settings: dict[str, Any]
    sections: list[dict[str, Any]]
    style: Style
    folder: Path
    name: str


def _file_names(value: Any) -> list[str]:
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
        return names
    raise ValueError("a file's name, or a list of them")


def _of_type(value: Any, wanted: type) -> Any:
    is_too_long = isinstance(value, str) and len(value) > MAX_HEADING
    if type(value) is not wanted or is_too_long:
        raise ValueError(_TYPE_NAMES[wanted])
    return value


def _number(value: Any, wanted: range | Between) -> Any:
    low, high = wanted[0], wanted[-1]
    if isinstance(wanted, range):
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"a whole number from {low:,} to {high:,}")
    elif type(value) not in (int, float) or not low <= value <= high:
        raise ValueError(f"a number from {low:,} to {high:,}")
    return value


def _choices(wanted: Collection[Any]) -> str:
    quoted = [f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in wanted]
    return text.listed(quoted, last="or")


def _value(value: Any, wanted: Any) -> Any:
    """The value in its standard form; or ValueError, saying what was wanted."""
    if wanted is Path:
        return _file_names(value)
    if isinstance(wanted, Several):
        values = value if isinstance(value, list) and value else [value]
        return [_value(element, wanted.form) for element in values]
    if isinstance(wanted, type):
        return _of_type(value, wanted)
    if isinstance(wanted, Between | range):
        return _number(value, wanted)
    if callable(wanted):
        return wanted(value)
    if isinstance(value, str):
        value = value.lower()
    if type(value) not in (str, int) or value not in wanted:
        raise ValueError(_choices(wanted))
    return value


def _line_finder(source: text.Text) -> Locate:
    """Where a key is in a plan's text: at the first line, from its section's on, that sets it."""
    lines = source.content.split("\n")
    heads = [at for at, line in enumerate(lines) if re.match(r"\s*\[\[\s*section\s*\]\]", line)]

    def locate(key: str | None, section: int | None) -> Place:
        head = heads[section] if section is not None and section < len(heads) else 0
        form = re.compile(rf"""\s*[\["']*{re.escape(key or "")}["']?\s*[=\]]""")
        setting = (at for at in range(head, len(lines)) if key and form.match(lines[at]))
        return Place(source.name or "", next(setting, head) + 1)

    return locate


def _table(
    table: Record, keys: Record, locate: Callable[[str], Place], above: Collection[str] = ()
) -> Record:
    """A table with its values checked. Keys in `above` belong before the first table."""
    checked = {}
    for key, value in table.items():
        if key not in keys:
            if key in above:
                hint = "move it above the first [table]"
            elif near := difflib.get_close_matches(key.lower(), keys, 1):
                hint = f"did you mean {near[0]!r}?"
            else:
                hint = f"the keys here are {', '.join(keys)}"
            raise locate(key).error(f"unknown key {key!r}", hint)
        try:
            checked[key] = _value(value, keys[key])
        except ValueError as wanted:
            raise locate(key).error(f"{key} must be {wanted}") from None
    return checked


def _section(table: Record, locate: Callable[[str | None], Place]) -> Record:
    """A section with its values checked, and its `place`."""
    place = locate(None)
    if "kind" not in table:
        # It may be misspelt, so look for an unknown key first. Any size will do for that.
        any_kind = {key: form for kind in KINDS.values() for key, form in kind.keys.items()}
        any_kind["size"] = lambda value: value
        _table(table, _SECTION | _PUZZLES | _TEXT | any_kind, locate)
        raise place.error("this section has no kind", f"add kind = {_choices(_SECTION['kind'])}")
    name = _table({"kind": table["kind"]}, _SECTION, locate)["kind"]
    if name == TEXT:
        return _table(table, _SECTION | _TEXT, locate, _BOOK) | {"place": place}
    kind = KINDS[name]
    section = _table(table, {**_SECTION, **_PUZZLES, **kind.keys}, locate, _BOOK)
    extra = min((key for key in section if key in kind.keys and key != "count"), default=None)
    if section.keys() & {"files", "puzzles"} and extra:
        raise locate(extra).error(f"{extra} is for new puzzles, and this section takes files")
    if kind.needs and not section.keys() & {"files", "puzzles", *kind.needs}:
        raise place.error(
            f"a {name} section needs {text.listed([*kind.needs, 'files'], last='or')}"
        )
    return section | {"place": place}


def _hint_for_bad_toml(content: str, error: Exception) -> str | None:
    """A hint for the faults that word processors and Windows paths put in TOML."""
    place = re.search(r"at line (\d+)", str(error))
    line = content.split("\n")[int(place[1]) - 1 if place else -1]
    if re.search(r"[=\[,]\s*[“”„«‘’]", line):
        return 'use straight quotation marks: "like this"'
    return "write a path with / between its folders" if "\\" in line else None


def read(path: files.FilePath, encoding: str | None = None) -> Plan:
    """Read a plan and check all of it."""
    folder = Path() if path == "-" else Path(path).parent
    source = text.read(path, 8 * files.MEGABYTE, encoding)
    # Editors leave no-break spaces round keys and values; inside quotes they are the user's own.
    content = re.sub(
        rf"({_STRING})|[^\x00-\x7f]",
        lambda match: match[1] or text.plain(match[0]),
        source.content,
    )
    try:
        data = tomllib.loads(content)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise source.error(
            f"this is not valid TOML: {error}", hint=_hint_for_bad_toml(content, error)
        ) from None
    locate = _line_finder(text.Text(content, source.name))
    return checked(data, locate, folder, source.name or "", encoding)


def checked(
    data: Record, locate: Locate, folder: Path, name: str = "", encoding: str | None = None
) -> Plan:
    """The plan that some tables state. `locate` says where each of their keys is.

    The `encoding` is for the files of each section that names none.
    """
    in_head = partial(locate, section=None)
    if type(data.get("version")) is int and data["version"] > VERSION:
        cause = f"this plan has format version {data['version']}, from a newer Clew"
        raise in_head("version").error(cause)
    settings = _table(data, _BOOK, in_head)
    if settings.get("version") != VERSION:
        hint = f"start it with version = {VERSION}"
        raise in_head("version").error("the plan must give its format version", hint)
    printed = dict.fromkeys(words_of("en", "print"), _long_text)
    headings = _table(settings.get("headings", {}), printed, in_head, above=_BOOK)
    sections: list[Record] = []
    for index, table in enumerate(settings.get("section", [])):
        if not isinstance(table, dict):
            raise in_head("section").error("each section must be a [[section]] table")
        sections.append({"encoding": encoding} | _section(table, partial(locate, section=index)))
    if all(section["kind"] == TEXT for section in sections):
        raise Place(name).error("the plan has no puzzles", "add a section of them")
    counts = [section.get("count") or section.get("make", 1) for section in sections]
    if sum(counts) > MAX_PUZZLES:
        raise Place(name).error(f"the plan is past the limit of {MAX_PUZZLES:,} puzzles")
    font = folder / settings["font"] if "font" in settings else None
    style = Style(
        paper=settings.get("paper", "a4"),
        gutter=settings.get("gutter", 0),
        large_print=settings.get("large_print", False),
        is_black=not settings.get("colour", False),
        font=font,
        language=settings.get("language", "en"),
        word_bank=settings.get("word_bank", False),
        headings=headings,
    )
    return Plan(settings, sections, style, folder, name)
