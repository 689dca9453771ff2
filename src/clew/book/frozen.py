"""A frozen book: a file for each puzzle, and a plan that names them and makes nothing anew."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from clew import files, text
from clew.book.chapters import title_for
from clew.book.entries import MAX_BYTES, Entry, entry_of
from clew.book.gather import Book
from clew.book.plan import FROZEN_NAME, TEXT, VERSION, Plan
from clew.errors import InputError, muted
from clew.kinds import KINDS
from clew.publishing.items import Item
from clew.publishing.kind import Several, one_file
from clew.publishing.prose import runs, with_pictures_renamed
from clew.records import Record

SOURCES = "sources"  # the folder for the pictures, and for what --redo makes puzzles from
PLAIN_TEXT = ("", ".txt", ".csv", ".tsv", ".xd")
_HEAD = """\
# A frozen book. Correct a puzzle in its own file, and its labels here.
# `like` says what `clew book --redo` makes in its place.

"""


def _as_seen(item: Item) -> list[Any]:
    """All that a page shows of a puzzle."""
    lists = [(heading, [(at, runs(clue)) for at, clue in clues]) for heading, clues in item.lists]
    figures = [figure.draw(0) for figure in (item.figure, item.answer) if figure]
    return [figures, lists, runs(item.label), runs(item.credit), item.rules, item.answer_legend(0)]


def _prints_the_same(plan: Plan, entry: Entry, suffix: str, content: str) -> bool:
    try:
        with muted():
            ((puzzle, _),) = KINDS[entry.kind].read(content.encode(), suffix, "utf-8")
            item = entry_of(plan, entry.kind, puzzle, entry.keys).item
    except InputError:
        return False
    return _as_seen(item) == _as_seen(entry.item)


def as_file(plan: Plan, entry: Entry) -> tuple[str, str]:
    """The suffix and the text of a puzzle's file: the easiest to edit that prints just the same."""
    *easier, (last_suffix, fullest) = KINDS[entry.kind].writers.items()
    for suffix, write in easier:
        content = write(entry.puzzle)
        if _prints_the_same(plan, entry, suffix, content):
            return suffix, content
    return last_suffix, fullest(entry.puzzle)


def _content_of(path: Path, encoding: str | None) -> bytes:
    """A file for a frozen book, whose plan names no encoding."""
    data = files.read_bytes(path, 2 * MAX_BYTES)
    if encoding and path.suffix.lower() in PLAIN_TEXT:
        return text.decode(data, str(path), encoding).content.encode()
    return data


def labels_of(entry: Entry) -> Record:
    """Its keys; and its grade, which a later release might else give otherwise."""
    labels = ({"grade": entry.item.grade} if entry.item.grade else {}) | entry.keys
    return dict(sorted(labels.items(), key=lambda pair: pair[0] == "like"))


def _value(key: str, value: Any) -> Any:
    if key == "like":
        inline = tomlkit.inline_table()
        inline.update(value)
        return inline
    if isinstance(value, str) and value.find("\n") > 0 and "\r" not in value:  # TOML drops others
        return tomlkit.string(value, multiline=True)
    return value


def _toml_of(table: Record, name: str = "") -> Iterator[str]:
    """A table's values, and then the tables that it holds."""
    inner = {
        key: value
        for key, value in table.items()
        if (key in ("section", "puzzle") and isinstance(value, list))
        or key in ("cover", "headings")
    }
    values = {key: _value(key, value) for key, value in table.items() if key not in inner}
    yield tomlkit.dumps(values)
    for key, value in sorted(inner.items(), key=lambda pair: isinstance(pair[1], list)):
        path = f"{name}.{key}".lstrip(".")
        for each in value if isinstance(value, list) else [value]:
            yield f"\n[[{path}]]\n" if isinstance(value, list) else f"\n[{path}]\n"
            yield from _toml_of(each, path)


def as_toml(tables: Record) -> str:
    """A plan, laid out as a person would write it."""
    return "".join(_toml_of(tables))


def check_folder(folder: Path) -> None:
    """Fail before any work, if a book could not be frozen here."""
    if (folder / FROZEN_NAME).exists():
        cause = "there is a plan here already, whose puzzles may have been corrected"
        raise InputError(cause, file=str(folder / FROZEN_NAME), hint="choose another folder")
    nearest = next(each for each in (folder, *folder.resolve().parents) if each.exists())
    if not nearest.is_dir():
        raise InputError("this is a file, and not a folder", file=str(nearest))
    files.check_writable(nearest / f".{FROZEN_NAME}")


class _Freezer:
    """Works out every file of a frozen book, by its name in the folder."""

    def __init__(self, book: Book, folder: Path) -> None:
        self._book = book
        self._plan = book.plan
        self._folder = folder
        self._digits = max(3, len(str(len(book.every_entry))))
        self._numbers = count(1)
        self._copies: dict[Path, str] = {}
        self.contents: dict[str, bytes] = {}
        sections = zip(book.plan.sections, book.entries, book.texts, strict=True)
        tables = self._settings() | {"section": [self._section(*each) for each in sections]}
        self.contents[FROZEN_NAME] = (_HEAD + as_toml(tables)).encode()

    def _free(self, name_for: Callable[[str], str]) -> str:
        """A name that no file has, whether of this book or in the folder already."""
        names = (name_for(f"-{at}" if at > 1 else "") for at in count(1))
        taken = set(map(str.lower, self.contents))
        return next(
            name
            for name in names
            if name.lower() not in taken and not (self._folder / name).exists()
        )

    def _copy_of(self, path: Path, encoding: str | None = None) -> str:
        path = path.absolute()
        if path not in self._copies:
            name = self._free(lambda mark: f"{SOURCES}/{path.stem}{mark}{path.suffix}")
            self.contents[name] = _content_of(path, encoding)
            self._copies[path] = name
        return self._copies[path]

    def _copied(self, name: str, encoding: str | None = None) -> str:
        """A mask's name may be that of a shape, and of no file."""
        path = self._plan.path(name)
        return self._copy_of(path, encoding) if path.is_file() else name

    def _with_picture(self, table: Record) -> Record:
        return table | {"picture": self._copied(table["picture"])} if "picture" in table else table

    def _settings(self) -> Record:
        plan = self._plan
        settings: Record = self._with_picture(plan.settings) | {
            "version": VERSION,
            "seed": plan.seed,
        }
        for key in ("words", "region"):  # each `like` has them
            settings.pop(key, None)
        if plan.style.font is not None:
            settings["font"] = self._copy_of(Path(plan.style.font))
        if "cover" in settings:
            settings["cover"] = self._with_picture(settings["cover"])
        if "avoid" in settings:
            paths = (plan.path(name).resolve() for name in settings["avoid"])
            relative = (os.path.relpath(path, self._folder.resolve()) for path in paths)
            settings["avoid"] = [Path(path).as_posix() for path in relative]
        return settings

    def _recipe(self, entry: Entry) -> Record:
        forms = KINDS[entry.kind].keys
        recipe = dict(entry.keys["like"])
        for key, value in recipe.items():
            if forms[key] in (Path, Several(one_file)):
                copied = partial(self._copied, encoding=entry.encoding)
                recipe[key] = copied(value) if isinstance(value, str) else list(map(copied, value))
        return recipe

    def _file(self, entry: Entry) -> tuple[str, bytes]:
        """What no text holds, such as a maze that was photographed, stays in its own file."""
        suffix, content = as_file(self._plan, entry)
        if entry.file and not _prints_the_same(self._plan, entry, suffix, content):
            return entry.file.suffix, _content_of(entry.file, entry.encoding)
        return suffix, content.encode()

    def _puzzle(self, entry: Entry) -> Record:
        suffix, content = self._file(entry)
        stem = f"{next(self._numbers):0{self._digits}}-{entry.item.variety or entry.kind}"
        name = self._free(lambda mark: stem + mark + suffix)
        self.contents[name] = content
        labels = self._with_picture(labels_of(entry))
        if "like" in labels:
            labels["like"] = self._recipe(entry)
        return {"kind": entry.kind, "file": name} | labels

    def _section(self, section: Record, entries: list[Entry], words: str) -> Record:
        """Only its puzzles have a kind, so they can be moved, and it never makes a new one."""
        table: Record = {
            key: section[key] for key in ("title", "per_page", "after_answers") if key in section
        }
        if not entries:
            return {"kind": TEXT} | table | {"text": with_pictures_renamed(words, self._copied)}
        puzzles = list(map(self._puzzle, entries))
        table = {"title": str(title_for(entries, self._plan.style))} | table
        return table | {"puzzle": puzzles}


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}".lower(), file=str(folder)) from None


def freeze(book: Book, folder: Path) -> Path:
    """No file is replaced. The plan is written last, so a folder that has one is whole."""
    check_folder(folder)
    for name, content in _Freezer(book, folder).contents.items():
        make_folder((folder / name).parent)
        files.write_bytes(folder / name, content)
    return folder / FROZEN_NAME
