"""A bank's themes: each is a title, an idea, and a few long entries that show it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from clew.errors import InputError
from clew.records import Record, record
from clew.words._listings import UNSCORED, Form, lines_of
from clew.words.spelling import FOLDED, spell_answer

_HEADING = re.compile(r"(=|idea:|region:) *(.+)")
_FORM = Form(
    f"{_HEADING.pattern}|{UNSCORED.pattern}", "= title, idea: ..., region: ... or entry | clue"
)
_REVEALER = "revealer: "


@dataclass(frozen=True)
class Theme:
    """A `title`, the `idea` in a sentence, and its `kind`, such as "hidden".

    `clues` has its entries in order, with brackets round any circled letters. The last may be its
    `revealer`. A `region` keeps it to that region's puzzles.
    """

    title: str
    idea: str = ""
    kind: str = ""
    clues: dict[str, str] = field(default_factory=dict, hash=False)
    revealer: str | None = None
    region: str = ""

    @property
    def entries(self) -> list[str]:
        """As a grid spells them."""
        return [spell_answer(re.sub("[()/]", "", written), FOLDED) for written in self.clues]

    def to_dict(self) -> Record:
        """What `clew crossword themes --json` prints for it."""
        return record(title=self.title, kind=self.kind, idea=self.idea, entries=list(self.clues))


def _theme(lines: list[str], kind: str) -> Theme:
    headings = {}
    clues = {}
    revealer = None
    for line in lines:
        if heading := _HEADING.fullmatch(line):
            headings[heading[1]] = heading[2]
            continue
        written, _, clue = line.removeprefix(_REVEALER).partition(" | ")
        clues[written] = clue
        if line.startswith(_REVEALER):
            revealer = written
    idea = headings.get("idea:", "")
    return Theme(headings["="], idea, kind, clues, revealer, headings.get("region:", ""))


def _read(file: Path) -> list[Theme]:
    blocks: list[list[str]] = []
    for number, line in lines_of(file, _FORM):
        if line.startswith("="):
            blocks.append([])
        elif not blocks:
            raise InputError("a theme starts with a line = title", file=str(file), line=number)
        blocks[-1].append(line)
    return [_theme(lines, file.stem) for lines in blocks]


def read_themes(path: Path) -> list[Theme]:
    """Those of a language's folder, by title. Each file has one kind."""
    themes = [theme for file in path.glob("themes/*.txt") for theme in _read(file)]
    return sorted(themes, key=lambda theme: theme.title.casefold())
