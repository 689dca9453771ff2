"""The English bank's files, read with nothing from Clew. The benchmarks use this too."""

import re
from functools import cache
from typing import NamedTuple

from tests.crossword.editor import BANK, letters

FOLDER = BANK.parent
MARK = re.compile(r" \[(us|uk|child|child us|child uk)\]$")


class Topic(NamedTuple):
    names: list[str]  # its own first
    titles: list[str]
    rows: dict[str, list[str]]


class Theme(NamedTuple):
    kind: str
    idea: str
    region: str
    rows: list[list[str]]  # each entry as it is written, and its clue
    has_revealer: bool

    @property
    def entries(self):
        return [letters(written) for written, _ in self.rows]


def bare(clue):
    return MARK.sub("", clue)


def marks(clue):
    return set(found[1].split()) if (found := MARK.search(clue)) else set()


def lines(pattern):
    paths = sorted(FOLDER.glob(pattern))
    every = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    return [line for line in every if line and not line.startswith("#")]


def _by_entry(some_lines):
    return {letters(line.partition(" | ")[0]): line.split(" | ") for line in some_lines}


@cache
def rows(part):
    """The fields of each entry in `bank`, `child` or `hard`."""
    return _by_entry(lines(f"{part}/?.txt"))


def clues(part, entry, region=None):
    """An entry's clues with no marks: all of them, or those for a region."""
    fields = rows(part).get(entry, [])[1 if part == "hard" else 2 :]
    return [bare(clue) for clue in fields if not region or marks(clue) <= {region}]


@cache
def topics():
    found = {}
    for path in sorted(FOLDER.glob("topics/*.txt")):
        name, names, titles, *entries = lines(f"topics/{path.name}")
        name = name.removeprefix("name: ")
        found[name] = Topic(
            names=[name, *names.removeprefix("names: ").split(", ")],
            titles=titles.removeprefix("titles: ").split(" | "),
            rows=_by_entry(entries),
        )
    return found


@cache
def themes():
    found = {}
    for path in sorted(FOLDER.glob("themes/*.txt")):
        for block in path.read_text("utf-8").strip().split("\n\n")[1:]:
            title, idea, *rest = block.splitlines()
            region = rest.pop(0).removeprefix("region: ") if rest[0].startswith("region") else ""
            found[title.removeprefix("= ")] = Theme(
                kind=path.stem,
                idea=idea.removeprefix("idea: "),
                region=region,
                rows=[line.removeprefix("revealer: ").split(" | ") for line in rest],
                has_revealer=rest[-1].startswith("revealer: "),
            )
    return found
