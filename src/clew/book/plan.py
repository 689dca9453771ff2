"""A book's plan: a TOML file, checked whole before any work starts."""

import difflib
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from clew import files, text
from clew.book.style import ARRANGEMENTS, HEADINGS, PAPERS, Style
from clew.errors import InputError
from clew.maze.generate import ALGORITHMS
from clew.rng import MAX_SEED
from clew.sudoku.explain import GRADES
from clew.sudoku.geometry import BOXES

VERSION = 1
MAX_PUZZLES, MAX_HEADING, MAX_MAZE = 5_000, 200, 200
_STRING = "|".join([r'"""[\s\S]*?"""', r"'''[\s\S]*?'''", r'"(?:\\.|[^"\\\n])*"', r"'[^'\n]*'"])
# What each key takes: a type, one of some values, or a number within a range of whole ones.
_BOOK: dict[str, Any] = {
    "version": int,
    "title": str,
    "subtitle": str,
    "author": str,
    "seed": range(MAX_SEED),
    "paper": PAPERS,
    "gutter": (0, 30),
    "large_print": bool,
    "font": str,
    "answers": ["back", "none"],
    "answers_per_page": ARRANGEMENTS,
    "headings": dict,
    "section": list,
}
_SECTION: dict[str, Any] = {
    "kind": ["sudoku", "maze", "crossword"],
    "title": str,
    "per_page": ARRANGEMENTS,
    "files": Path,
    "encoding": str,
}
_COUNT = range(1, MAX_PUZZLES + 1)
_KINDS: dict[str, dict[str, Any]] = {
    "sudoku": {"count": _COUNT, "grade": GRADES, "size": BOXES, "symmetric": bool},
    "maze": {
        "count": _COUNT,
        "size": re.Pattern,
        "algorithm": ALGORITHMS,
        "braid": (0, 1),
        "mask": str,
    },
    "crossword": {"words": Path, "max_size": range(2, 129)},
}


class Plan(NamedTuple):
    settings: dict[str, Any]
    sections: list[dict[str, Any]]
    style: Style
    folder: Path
    name: str
    encoding: str | None  # the one asked for, if any


def _value(value: Any, wanted: Any) -> Any:
    """The value in its standard form; or ValueError, saying what was wanted."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if wanted is Path:
        names = [value] if isinstance(value, str) else value
        if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
            return names
        raise ValueError("a file's name, or a list of them")
    if wanted is re.Pattern:
        size = re.fullmatch(r"(\d{1,3})(?: ?[x×] ?(\d{1,3}))?", str(value).lower())
        if size and all(1 <= side <= MAX_MAZE for side in (int(size[1]), int(size[2] or size[1]))):
            return int(size[1]), int(size[2] or size[1])
        raise ValueError(f'a size such as "20x15", up to {MAX_MAZE} a side')
    if isinstance(wanted, type):
        if type(value) is wanted and (wanted is not str or len(str(value)) <= MAX_HEADING):
            return value
        raise ValueError(
            {
                str: f"text in quotes, of up to {MAX_HEADING} characters",
                bool: "true or false",
                int: "a whole number",
                dict: "a [table]",
            }.get(wanted, "[[tables]]")
        )
    if isinstance(wanted, tuple | range):
        low, high = wanted[0], wanted[-1]
        if (
            is_number
            and low <= value <= high
            and (isinstance(wanted, tuple) or isinstance(value, int))
        ):
            return value
        raise ValueError(f"a {'whole ' * isinstance(wanted, range)}number from {low:,} to {high:,}")
    value = value.lower() if isinstance(value, str) else value
    if type(value) in (str, int) and value in wanted:
        return value
    raise ValueError(
        text.listed(
            [f'"{each}"' if isinstance(each, str) else str(each) for each in wanted], last="or"
        )
    )


class _Checker:
    def __init__(self, source: text.Text) -> None:
        self._source, self._lines = source, source.content.split("\n")
        self.section_lines = [
            at for at, line in enumerate(self._lines) if re.match(r"\s*\[\[\s*section\s*\]\]", line)
        ]

    def error(self, cause: str, key: str, after: int = 0, hint: str | None = None) -> InputError:
        form = re.compile(rf"""\s*[\["']*{re.escape(key)}["']?\s*[=\]]""")
        line = next(
            (at for at in range(after, len(self._lines)) if form.match(self._lines[at])), after
        )
        return self._source.error(cause, line + 1, hint=hint)

    def table(
        self,
        table: dict[str, Any],
        keys: dict[str, Any],
        after: int = 0,
        above: Collection[str] = (),
    ) -> dict[str, Any]:
        checked = {}
        for key, value in table.items():
            if key not in keys:
                near = difflib.get_close_matches(key.lower(), keys, 1)
                hint = (
                    f"did you mean {near[0]!r}?" if near else f"the keys here are {', '.join(keys)}"
                )
                raise self.error(
                    f"unknown key {key!r}",
                    key,
                    after,
                    "move it above the first [table]" if key in above else hint,
                )
            try:
                checked[key] = _value(value, keys[key])
            except ValueError as wanted:
                raise self.error(f"{key} must be {wanted}", key, after) from None
        return checked

    def section(self, table: Any, index: int) -> dict[str, Any]:
        after = self.section_lines[index] if index < len(self.section_lines) else 0
        if not isinstance(table, dict):
            raise self.error("each section must be a [[section]] table", "section")
        if "kind" not in table:
            # It may be misspelt, so look for an unknown key first. Any size will do for that.
            any_kind = {key: form for own in _KINDS.values() for key, form in own.items()}
            self.table(table, _SECTION | any_kind | {"size": type(table.get("size"))}, after)
            raise self._source.error(
                "this section has no kind",
                after + 1,
                hint='add kind = "sudoku", "maze" or "crossword"',
            )
        kind = self.table({"kind": table["kind"]}, _SECTION, after)["kind"]
        section = self.table(table, _SECTION | _KINDS[kind], after, _BOOK)
        if "files" in section and (extra := section.keys() & _KINDS[kind].keys() - {"count"}):
            raise self.error(
                f"{min(extra)} is for new puzzles, and this section takes files", min(extra), after
            )
        if kind == "crossword" and not section.keys() & {"files", "words"}:
            raise self._source.error("a crossword section needs words or files", after + 1)
        return section | {"line": after + 1}


def _way_out(content: str, error: Exception) -> str | None:
    """What word processors and Windows paths do to TOML."""
    place = re.search(r"at line (\d+)", str(error))
    line = content.split("\n")[int(place[1]) - 1 if place else -1]
    if re.search(r"[=\[,]\s*[“”„«‘’]", line):
        return 'use straight quotation marks: "like this"'
    return "write a path with / between its folders" if "\\" in line else None


def read(path: files.FilePath, encoding: str | None = None) -> Plan:
    source = text.read(path, files.MEGABYTE, encoding)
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
            f"this is not valid TOML: {error}", hint=_way_out(content, error)
        ) from None
    checker = _Checker(text.Text(content, source.name))
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise checker.error(
            f"this plan has format version {data['version']}, from a newer Clew", "version"
        )
    settings = checker.table(data, _BOOK)
    if settings.get("version") != VERSION:
        raise checker.error(
            "the plan must give its format version",
            "version",
            hint=f"start it with version = {VERSION}",
        )
    headings = checker.table(
        settings.get("headings", {}), dict.fromkeys(HEADINGS, str), above=_BOOK
    )
    sections = [
        checker.section(table, index) for index, table in enumerate(settings.get("section", []))
    ]
    if not sections:
        raise source.error("the plan has no puzzles", hint="add a [[section]]")
    if sum(section.get("count", 1) for section in sections) > MAX_PUZZLES:
        raise source.error(f"the plan is past the limit of {MAX_PUZZLES:,} puzzles")
    folder = Path() if path == "-" else Path(path).parent
    font = folder / settings["font"] if "font" in settings else None
    style = Style(
        settings.get("paper", "a4"),
        settings.get("gutter", 0),
        settings.get("large_print", False),
        font,
        headings,
    )
    return Plan(settings, sections, style, folder, source.name or "", encoding)
