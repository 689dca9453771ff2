"""Any puzzle as what the pages need of it, and what a kind of puzzle must offer a book."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from clew.book.style import Style
from clew.draw import Picture
from clew.errors import InputError
from clew.rng import Random

MAX_PUZZLES = 5_000
COUNT = range(1, MAX_PUZZLES + 1)
Paragraph = tuple[str, str]  # a clue's number, and its text


class Between(NamedTuple):
    """For a plan's key that takes any number from `low` to `high`."""

    low: float
    high: float


class Several(NamedTuple):
    """For a plan's key that takes one value of some form, or a list of them."""

    form: Any


class Figure(NamedTuple):
    """A grid or a maze. It is drawn only when its page is, so a book never holds every picture.

    `draw` is told the least size of text, in its own units, that will be readable on the page.
    `detail` is the largest that this can be without harm: it sets how small the figure may go.
    """

    draw: Callable[[float], Picture]
    width: float
    height: float
    detail: float

    @classmethod
    def of(cls, draw: Callable[[float], Picture], detail: float) -> "Figure":
        picture = draw(0)
        return cls(draw, picture.width, picture.height, detail)

    def scale_in(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)

    def least_scale(self, style: Style) -> float:
        return style.least / self.detail


class Item(NamedTuple):
    """One puzzle, with its words in the book's language.

    `play` gives what a page to play on needs of it, with its answers or without.
    """

    figure: Figure
    answer: Figure | None
    play: Callable[[bool], dict[str, Any]]
    label: str = ""  # a grade or a title
    lists: tuple[tuple[str, list[Paragraph]], ...] = ()  # each under its heading
    credit: str = ""
    letters: str = ""  # those of its answer
    answer_note: Callable[[float], str] = lambda least: ""  # told what `Figure.draw` is
    difficulty: tuple[float, ...] = ()  # the higher, the later in a section that rises
    rules: tuple[tuple[str, str], ...] = ()  # any that its kind lacks: each a name and a sentence
    has_unseen_rules: bool = False  # so that even a book must tell them beside it


def shares_of(count: int, stages: int) -> list[int]:
    """How many puzzles each stage gets. If there are too few, they still reach the last stage."""
    if count >= stages or count == 1:
        return [(count + stages - 1 - at) // stages for at in range(stages)]
    reached = {at * (stages - 1) // (count - 1) for at in range(count)}
    return [int(at in reached) for at in range(stages)]


class Order(NamedTuple):
    """A plan's request for new puzzles."""

    section: dict[str, Any]  # its checked keys, and its `line` in the plan
    plan_name: str
    folder: Path  # where the plan's paths start
    encoding: str | None
    random: Random
    jobs: int | None
    style: Style

    def new_seed(self) -> int:
        return self.random.bits() >> 2

    def options(self, *keys: str) -> dict[str, Any]:
        """Those of these keys that the section sets."""
        return {key: self.section[key] for key in keys if key in self.section}

    def stages(self, key: str, usual: Any = None) -> list[tuple[Any, int]]:
        """Each value of a key that may list several, with its even share of the count."""
        values = self.section.get(key, [usual])
        count = self.section.get("count", len(values))
        shares = shares_of(count, len(values))
        return [(value, share) for value, share in zip(values, shares, strict=True) if share]


class Supply(NamedTuple):
    """A section's puzzles, which may be made only as they are taken."""

    size: int
    items: Iterator[Item]
    texts: list[tuple[str, str]]  # the user's own text that it will print, each after its file


class Kind(NamedTuple):
    """All that a book knows of one kind of puzzle. Its words are in the files of `languages`."""

    per_page: int
    types: tuple[type, ...]  # what `item_of` takes
    item_of: Callable[[Any, Style], Item]
    make: Callable[[Order], Supply]
    keys: Mapping[str, Any]  # what a section may set for `make`; plan.py lists the forms
    read: Callable[[bytes, str, str | None, Style], Iterator[Item]]  # content, name, encoding
    needs: tuple[str, ...] = ()  # `make` must have one of these keys
    has_answer: Callable[[Any], bool] = lambda puzzle: True


@contextmanager
def blaming(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Give an error raised inside this place, unless it has one."""
    try:
        yield
    except InputError as error:
        if error.file is None:
            error.file = str(path)
            error.line = line
        raise
