"""The lines of a bank's files: `entry | score | clue | clue`. data/README.md has the format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.words.spelling import Spelling, spell_answer

CHILD = "child"
_WRITTEN = r"[^#|\n][^|\n]*"
_SCORE = r"(\d+)(?: ([a-z]+))?"
_MARKS = re.compile(rf" \[({CHILD}|(?:{CHILD} )?[a-z][a-z])\]$")  # a region has two letters
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\ufffd]")


class Form(NamedTuple):
    """What the lines of one kind of file look like: as a `pattern`, and in words."""

    pattern: str
    described: str


SCORED = Form(rf"{_WRITTEN} \| {_SCORE} \| .*\S", "entry | score | clue")
UNSCORED = Form(rf"{_WRITTEN} \| .*\S", "entry | clue")


class Clue(NamedTuple):
    """A clue's `marks` may keep it to one region, or say that a child can read it."""

    text: str
    marks: frozenset[str]

    def suits(self, region: str | None) -> bool:
        return self.marks <= {region, CHILD}


class Listing(NamedTuple):
    """One line of a bank."""

    written: str  # as in a sentence: `ice cream`
    score: int | None
    region: str  # if it belongs to only one
    clues: tuple[Clue, ...]


def _clue(field: str) -> Clue:
    if marked := _MARKS.search(field):
        return Clue(field[: marked.start()], frozenset(marked[1].split()))
    return Clue(field, frozenset())


def _listing(line: str) -> Listing:
    written, *fields = line.split(" | ")
    scored = re.fullmatch(_SCORE, fields[0]) if len(fields) > 1 else None
    if scored is None:
        return Listing(written, None, "", tuple(map(_clue, fields)))
    return Listing(written, int(scored[1]), scored[2] or "", tuple(map(_clue, fields[1:])))


class Listings(Mapping[str, Listing]):
    """Lines by their entries. A puzzle needs few of them, so each is parsed when it is wanted."""

    def __init__(self, lines: dict[str, str]) -> None:
        self.lines = lines

    def __getitem__(self, entry: str) -> Listing:
        return _listing(self.lines[entry])

    def __contains__(self, entry: object) -> bool:
        return entry in self.lines

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)


def spelt(written: str, language: str) -> str:
    """An entry as a grid spells it. It works on many lines at once."""
    return spell_answer(written.replace("/", ""), Spelling(language, folds_accents=True))


def lines_of(file: Path, form: Form) -> list[tuple[int, str]]:
    """A file's lines with their numbers, less the comments and gaps. Each must have the form."""
    content = file.read_text("utf-8-sig", errors="replace").replace("\xa0", " ")
    pattern = re.compile(form.pattern)
    lines = []
    for number, line in enumerate(map(str.strip, content.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if _NOT_TEXT.search(line) or not pattern.fullmatch(line):
            cause = f"a bank is in UTF-8, and each line is: {form.described}"
            raise InputError(cause, file=str(file), line=number)
        lines.append((number, line))
    return lines


def by_entry(lines: Iterable[str], language: str) -> dict[str, str]:
    lines = list(lines)
    written = "\n".join(line.partition(" | ")[0] for line in lines)
    return dict(zip(spelt(written, language).splitlines(), lines, strict=True))
