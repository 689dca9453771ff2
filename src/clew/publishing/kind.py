"""All that a book, a page to play on and the workbench know of one kind of puzzle."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clew.publishing.items import Item
from clew.publishing.style import Style
from clew.records import Record
from clew.rng import Random

MAX_PUZZLES = 5_000
COUNT = range(1, MAX_PUZZLES + 1)


class Between(NamedTuple):
    """For a plan's key that takes any number from `low` to `high`."""

    low: float
    high: float


class Several(NamedTuple):
    """For a plan's key that takes one value of some form, or a list of them."""

    form: Any


def size_within(sides: range) -> Callable[[object], tuple[int, int]]:
    """For a plan's key that takes a side, or rows and columns."""

    def size(value: object) -> tuple[int, int]:
        found = re.fullmatch(r"(\d\d?)(?: ?[x×] ?(\d\d?))?", str(value).lower())
        if not found or not all(int(side) in sides for side in filter(None, found.groups())):
            raise ValueError(f'a size such as 15 or "13x15", from {sides[0]} to {sides[-1]} a side')
        return int(found[1]), int(found[2] or found[1])

    return size


def shares_of(count: int, stages: int) -> list[int]:
    """How many puzzles each stage gets. If there are too few, they still reach the last stage."""
    if count >= stages or count == 1:
        return [(count + stages - 1 - at) // stages for at in range(stages)]
    reached = {at * (stages - 1) // (count - 1) for at in range(count)}
    return [int(at in reached) for at in range(stages)]


class Order(NamedTuple):
    """A plan's request for new puzzles."""

    section: dict[str, Any]  # its checked keys
    folder: Path  # where the plan's paths start
    encoding: str | None
    random: Random
    jobs: int | None
    style: Style
    memory: dict[str, Any]  # for the whole book, so that its sections need not repeat one another

    def new_seed(self) -> int:
        return self.random.bits() >> 2

    def options(self, *keys: str) -> dict[str, Any]:
        """Those of these keys that the section sets."""
        return {key: self.section[key] for key in keys if key in self.section}

    def stages(self, key: str) -> list[tuple[Any, int]]:
        """Each value of a key that may list several, with its even share of the count."""
        values = self.section.get(key, [None])
        count = self.section.get("count", len(values))
        shares = shares_of(count, len(values))
        return [(value, share) for value, share in zip(values, shares, strict=True) if share]


class SectionItems(NamedTuple):
    """A section's puzzles, which may be made only as they are taken."""

    size: int
    items: Iterator[Item]
    texts: Sequence[tuple[str, str]] = ()  # the user's own text that it will print, after its file


Choices = Sequence[tuple[str, str]]  # each value, and what it is called


class Field(NamedTuple):
    """A field of the Print screen. It has `choices`, a `range`, or else is a box to tick."""

    label: str
    usual: str | int | bool
    choices: Choices | Callable[[], Choices] | None = None  # a function, if they are slow to find
    range: tuple[int, int] | None = None
    unless: Mapping[str, object] = {}  # it is not used while another field has a value given here


def how_many(usual: int) -> Field:
    return Field("How many", usual, range=(1, 1000))


def named(values: Sequence[str]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]


class Form(NamedTuple):
    """How the Print screen asks for a section of new puzzles."""

    name: str
    fields: Mapping[str, Field]
    keys: Callable[[Record], Record]  # the section's keys in a plan, for the fields' values
    combinations: Sequence[Mapping[str, str]] = ()  # if only these go together
    seconds: float = 0  # to make one, if that is worth a warning


class Kind(NamedTuple):
    """One kind of puzzle. Its words are in `languages`, and its player is in `play/static`."""

    types: tuple[type, ...]  # of its puzzles, and of the results that hold one
    item_of: Callable[[Any, Style], Item]
    per_page: int
    # A file's puzzles, each with any line that it is at, from its content, name and encoding.
    read: Callable[[bytes, str, str | None], Iterator[tuple[Any, int | None]]]
    write: Callable[[Any], str]  # as a file that `read` takes
    of_state: Callable[[Record], Any]  # the puzzle of an item of the workbench's library
    make: Callable[[Order], SectionItems]
    keys: Mapping[str, Any]  # what a section may set for `make`; book/plan.py lists the forms
    form: Form
    needs: tuple[str, ...] = ()  # `make` must have one of these keys
    why_no_answer: Callable[[Any], str | None] = lambda puzzle: None
    language_of: Callable[[Any], str] = lambda puzzle: "en"  # of its own words
