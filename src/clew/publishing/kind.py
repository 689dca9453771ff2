"""All that a book, a page to play on and the workbench know of one kind of puzzle."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from clew.draw import Picture
from clew.publishing.items import Figure, Item
from clew.publishing.style import Style
from clew.records import Record
from clew.rng import Random

T = TypeVar("T")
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


def one_file(value: object) -> str:
    """For a plan's key that takes the name of one file."""
    if not isinstance(value, str) or not value:
        raise ValueError("a name in quotes")
    return value


class Order(NamedTuple):
    """A request for some new puzzles that are all alike."""

    recipe: Record  # a section's keys, with one value for each of its kind's `stages` and `turns`
    total: int  # how many to make
    seed: int
    style: Style
    path: Callable[[str], Path]  # of a file that the recipe names
    place: str  # of the recipe, for a note to name
    encoding: str | None
    jobs: int | None
    memory: dict[str, Any]  # of its section alone, whose puzzles need not repeat one another
    sources: dict[Hashable, Any]  # what the whole book has read
    earlier: Sequence[Any] = ()  # puzzles of its kind, to keep clear of
    replaced: Any = None  # the puzzle that a new one is to stand in for

    def seeds(self) -> Iterator[int]:
        """One for each puzzle. A larger total only adds to them."""
        random = Random(self.seed)
        return (random.bits() >> 2 for _ in range(self.total))

    def options(self, *keys: str) -> dict[str, Any]:
        """Those of these keys that the recipe sets."""
        return {key: self.recipe[key] for key in keys if key in self.recipe}

    def read(self, reader: Callable[..., T], path: Path, *arguments: Any, **options: Any) -> T:
        """A file is read once for a whole book, so that any note about it is given once."""
        key = reader, path, arguments, *options.items()
        if key not in self.sources:
            self.sources[key] = reader(path, *arguments, **options)
        content: T = self.sources[key]
        return content


class NewPuzzles(NamedTuple):
    """An order that has been checked. Its `puzzles` are made only as they are taken."""

    puzzles: Iterator[Any]
    texts: Sequence[
        tuple[str, str]
    ] = ()  # the user's own text that they will print, after its file


class Example(NamedTuple):
    """A tiny puzzle and its answer. The words that go with them are `example_` and its name."""

    puzzle: Figure
    answer: Figure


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
    # By suffix, a puzzle as a file that `read` takes: the easiest to edit first, the fullest last.
    writers: Mapping[str, Callable[[Any], str]]
    of_state: Callable[[Record], Any]  # the puzzle of an item of the workbench's library
    make: Callable[[Order], NewPuzzles]
    keys: Mapping[str, Any]  # what a section may set for `make`; book/plan/_forms.py has the forms
    form: Form
    fingerprint: Callable[[Any], Hashable]  # which a puzzle keeps if it is turned or relabelled
    example: Callable[[str, Style], Example]  # of the kind, or a variety or variant, by its name
    ornament: Callable[[], Picture]  # a square, for a title page
    stages: tuple[str, ...] = ()  # keys whose values share a section's puzzles, in their order
    turns: tuple[str, ...] = ()  # keys whose values take turns
    grade_key: str = ""  # the one of its stages that says how hard a puzzle is
    always_shows_grade: bool = False  # or else only in a section that has several
    is_rated: bool = False  # so that its items have a grade of their own
    needs: tuple[str, ...] = ()  # `make` must have one of these keys; the first will do alone
    recipe_of: Callable[[Any], Record | None] = lambda puzzle: None  # for another like it
    why_no_answer: Callable[[Any], str | None] = lambda puzzle: None
    language_of: Callable[[Any], str] = lambda puzzle: "en"  # of its own words
