"""A book's plan: a TOML file, checked whole before any work starts."""

import re
import tomllib
from bisect import bisect
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, get_args

from clew import files, text
from clew.book.plan._forms import MAX_HEADING as MAX_HEADING
from clew.book.plan._forms import Place as Place
from clew.book.plan._forms import checked_table, choices, long_text
from clew.book.plan._sections import LOOK as LOOK
from clew.book.plan._sections import TEXT as TEXT
from clew.book.plan._sections import Named as Named
from clew.book.plan._sections import checked_recipe as checked_recipe
from clew.book.plan._sections import checked_section
from clew.book.plan._sections import is_new as is_new
from clew.draw import palette
from clew.errors import InputError, one_of
from clew.kinds import KINDS
from clew.publishing.kind import MAX_PUZZLES, Between, one_file
from clew.publishing.languages import LANGUAGES, code_of, words_of
from clew.publishing.prose import pictures_in
from clew.publishing.style import ANSWER_ARRANGEMENTS, Style, size_of_paper
from clew.records import Record
from clew.rng import MAX_SEED, seed_of, seed_or_new

VERSION = 2  # the first had fewer keys, and each of those means what it did
Form = Literal["pdf", "html"]
FROZEN_NAME = "book.toml"
MAX_BYTES = 8 * files.MEGABYTE
_STRING = "|".join([r'"""[\s\S]*?"""', r"'''[\s\S]*?'''", r'"(?:\\.|[^"\\\n])*"', r"'[^'\n]*'"])


class Locate(Protocol):
    """Where a key is: at the top, in a section, or in one of a section's own tables."""

    def __call__(self, section: int | None, part: int | None, key: str | None) -> Place: ...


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
        raise ValueError(choices(LANGUAGES)) from None


def _colour(value: Any) -> str:
    try:
        return palette.named(long_text(value))
    except InputError:
        raise ValueError('a name such as "navy", or as in "#1d5fbf"') from None


def _back_text(value: Any) -> str:
    if pictures_in(long_text(value)):
        raise ValueError("words alone; a cover's picture has its own key")
    return str(value)


def _ornament(value: Any) -> Any:
    if isinstance(value, bool) or value in list(KINDS):
        return value
    if value == "none":
        return False
    raise ValueError(f"false, {choices(KINDS)}")


_BOOK: dict[str, Any] = {
    "version": int,
    "title": str,
    "subtitle": str,
    "author": str,
    "seed": range(MAX_SEED),
    "copyright": long_text,
    "isbn": str,
    "dedication": long_text,
    "how_to_play": bool,
    "language": _language,
    "paper": _paper,
    "colour": bool,
    "gutter": Between(0, 30),
    "large_print": bool,
    "font": str,
    "answers": ["back", "none"],
    "answers_per_page": ANSWER_ARRANGEMENTS,
    "bound": bool,
    "picture": one_file,
    "ornament": _ornament,
    "words": Path,
    "region": ["us", "uk"],
    "avoid": Path,
    **LOOK,
    "cover": dict,
    "headings": dict,
    "section": list,
}
_COVER: Record = {
    "text": _back_text,
    "picture": one_file,
    "colour": _colour,
    "words": bool,
    "stock": ["white", "cream"],
}


class Plan(NamedTuple):
    """A plan that has been checked. With no `folder`, it may name no file."""

    settings: Record
    sections: list[Record]
    style: Style
    folder: Path | None
    name: str

    @property
    def seed(self) -> int:
        """With none of its own, another title or subtitle makes another book."""
        titles = (self.settings.get(key, "") for key in ("title", "subtitle"))
        return int(self.settings.get("seed", seed_of(*titles)))

    @property
    def is_bound(self) -> bool:
        return bool(self.settings.get("bound", True))

    @property
    def has_answers(self) -> bool:
        return self.settings.get("answers") != "none"

    @property
    def parts(self) -> list[Record]:
        return [part for section in self.sections for part in section["parts"]]

    def path(self, name: str) -> Path:
        if self.folder is None:
            hint = "download the plan, and make the book from that"
            raise InputError(f"the file {name!r} cannot be used here", hint=hint)
        return self.folder / name

    def for_form(self, form: Form) -> "Plan":
        one_of("the form", form, get_args(Form))
        return self._replace(style=replace(self.style, is_on_paper=form == "pdf"))

    def overridden(
        self, seed: int | None, font: files.FilePath | None, language: str | None
    ) -> "Plan":
        """With whichever of these are given in place of its own."""
        settings = dict(self.settings)
        style = self.style
        if seed is not None:
            settings["seed"] = seed_or_new(seed)
        if font is not None:
            style = replace(style, font=font)
        if language is not None:
            settings["language"] = code_of(language)
            style = replace(style, language=settings["language"])
        return self._replace(settings=settings, style=style)


def _line_finder(source: text.Text) -> Locate:
    """A key is at the first line that sets it, from its table's on; or else in its section."""
    lines = source.content.split("\n")

    def lines_like(form: str) -> list[int]:
        return [at for at, line in enumerate(lines) if re.match(form, line)]

    heads = lines_like(r"\s*\[\[\s*section\s*\]\]")
    inner_heads = lines_like(r"\s*\[\[\s*section\s*\.")
    ends = sorted([*heads, *inner_heads, len(lines)])

    def locate(section: int | None, part: int | None, key: str | None) -> Place:
        starts = [heads[section] if section is not None and section < len(heads) else 0]
        if part is not None:
            first = bisect(inner_heads, starts[0])
            starts = [*inner_heads[first + part :][:1], *starts]
        form = re.compile(rf"""\s*[\["']*{re.escape(key or "")}["']?\s*[=\]]""")
        for start in starts if key else ():
            end = len(lines) if section is None else ends[bisect(ends, start)]
            for at in range(start, end):
                if form.match(lines[at]):
                    return Place(source.name or "", at + 1)
        return Place(source.name or "", starts[0] + 1)

    return locate


def _hint_for_bad_toml(content: str, error: Exception) -> str | None:
    """A hint for the faults that word processors and Windows paths put in TOML."""
    place = re.search(r"at line (\d+)", str(error))
    line = content.split("\n")[int(place[1]) - 1 if place else -1]
    if re.search(r"[=\[,]\s*[“”„«‘’]", line):
        return 'use straight quotation marks: "like this"'
    return "write a path with / between its folders" if "\\" in line else None


def path_of(plan: files.FilePath) -> files.FilePath:
    """A frozen book's folder stands for its plan."""
    return Path(plan) / FROZEN_NAME if (Path(plan) / FROZEN_NAME).is_file() else plan


def text_of(path: files.FilePath, encoding: str | None) -> text.Text:
    source = text.read(path, MAX_BYTES, encoding)
    # Editors leave no-break spaces round keys and values; inside quotes they are the user's own.
    content = re.sub(
        rf"({_STRING})|[^\x00-\x7f]",
        lambda match: match[1] or text.plain(match[0]),
        source.content,
    )
    return text.Text(content, source.name)


def read(path: files.FilePath, encoding: str | None = None) -> Plan:
    """Read a plan and check all of it."""
    path = path_of(path)
    folder = Path() if path == "-" else Path(path).parent
    source = text_of(path, encoding)
    try:
        data = tomllib.loads(source.content)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise source.error(
            f"this is not valid TOML: {error}", hint=_hint_for_bad_toml(source.content, error)
        ) from None
    return checked(data, _line_finder(source), folder, source.name or "", encoding)


def _settings(data: Record, locate: Locate) -> Record:
    in_head = partial(locate, None, None)
    if type(data.get("version")) is int and data["version"] > VERSION:
        cause = f"this plan has format version {data['version']}, from a newer Clew"
        raise in_head("version").error(cause)
    settings = checked_table(data, _BOOK, in_head)
    if settings.get("version") not in range(1, VERSION + 1):
        hint = f"start it with version = {VERSION}"
        raise in_head("version").error("the plan must give its format version", hint)
    printed = dict.fromkeys(words_of("en", "print"), long_text)
    for key, keys in (("headings", printed), ("cover", _COVER)):
        if key in settings:
            settings[key] = checked_table(settings[key], keys, in_head, above=_BOOK)
    return settings


def checked(
    data: Record, locate: Locate, folder: Path | None, name: str = "", encoding: str | None = None
) -> Plan:
    """The plan that some tables state. `locate` says where each of their keys is.

    The `encoding` is for the files of each section that names none.
    """
    settings = _settings(data, locate)
    above = settings | {"keys": _BOOK, "encoding": encoding}
    sections: list[Record] = []
    for index, table in enumerate(settings.pop("section", [])):
        if not isinstance(table, dict):
            raise locate(None, None, "section").error("each section must be a [[section]] table")
        sections.append(checked_section(table, partial(locate, index), above))
    style = Style(
        paper=settings.get("paper", "a4"),
        gutter=settings.get("gutter", 0),
        large_print=settings.get("large_print", False),
        is_black=not settings.get("colour", False),
        font=folder / settings["font"] if folder and "font" in settings else None,
        language=settings.get("language", "en"),
        headings=settings.get("headings", {}),
    )
    plan = Plan(settings, sections, style, folder, name)
    if not plan.parts:
        raise Place(name).error("the plan has no puzzles", "add a section of them")
    if sum(part.get("count") or part.get("make", 1) for part in plan.parts) > MAX_PUZZLES:
        raise Place(name).error(f"the plan is past the limit of {MAX_PUZZLES:,} puzzles")
    return plan
