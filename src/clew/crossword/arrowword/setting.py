"""An arrowword's clues, set in their squares."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count, product, takewhile
from typing import NamedTuple

from clew.crossword.arrowword.room import SQUARE, Room, side_on_paper, size_for_paper
from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import Crossword
from clew.draw.narrow import Setting
from clew.files import FilePath
from clew.messages import Message, Option
from clew.publishing.style import SMALLEST_TEXT, Style
from clew.text import listed, rich
from clew.text.hyphenation import Hyphenation
from clew.words.bank import bank_spelling

SIZE_STEP = 0.2  # by which the type of a crowded square is made smaller
LARGEST_SCALE = 1.35  # that a page is sure to allow
MOST_LISTED = 0.25  # of the clues; with more than that apart, it is hardly an arrowword
MOST_SHARING = 4  # clues that a square of another program's is ever shared among


class Square(NamedTuple):
    """The slots whose clues a square holds, from the top down, with their lines and their size."""

    slots: tuple[Slot, ...]
    lines: tuple[tuple[str, ...], ...]
    size: float


class Page(NamedTuple):
    """Each clue square; and the slots whose clues are `listed` apart, for want of room in one."""

    squares: dict[Cell, Square]
    listed: list[Slot]

    @property
    def housed(self) -> set[Slot]:
        """The slots that have an arrow, though a square may hold only the number of their clue."""
        return {slot for square in self.squares.values() for slot in square.slots}

    @property
    def smallest(self) -> float:
        return min((square.size for square in self.squares.values()), default=SMALLEST_TEXT)


def hyphenation_of(puzzle: Crossword, language: str = "en") -> Hyphenation:
    """That of the bank whose words a puzzle has, or else that of the language of its page."""
    bank = bank_spelling(puzzle.clues.values(), language)
    answers = [puzzle.answer(slot) for slot in puzzle.slots if puzzle.grid.is_full(slot)]
    if language in ("en", bank.language) or bank.speaks(answers):
        return bank.hyphenation
    return Hyphenation(language)


def slots_by_square(puzzle: Crossword) -> dict[Cell, list[Slot]]:
    """In each square, a clue is above another if its answer starts higher up."""
    slots = defaultdict(list)
    for slot in sorted(puzzle.slots, key=lambda slot: (slot.row, slot.col)):
        if slot.name in puzzle.clue_squares:
            slots[puzzle.clue_squares[slot.name]].append(slot)
    return slots


class Setter:
    """Sets clues in one font, at 7 points to a square of 41, or smaller down to the `least`."""

    def __init__(self, hyphenation: Hyphenation, font: FilePath | None, least: float) -> None:
        self._hyphenation = hyphenation
        self._font = font
        self._least = least

    def _sizes(self) -> Iterator[float]:
        largest = max(SMALLEST_TEXT, self._least)
        sizes = (largest - SIZE_STEP * steps for steps in count())
        yield from takewhile(lambda size: size > self._least, sizes)
        yield self._least

    def _shared(self, clues: Sequence[str], room: Room) -> Sequence[Setting] | None:
        """Some clues in one room, with its lines shared so that there are the fewest hyphens."""
        most = room.lines - len(clues) + 1
        options = []
        for clue in clues:
            rooms = (room._replace(lines=lines) for lines in range(1, most + 1))
            settings = (each.set(clue, self._hyphenation, self._font) for each in rooms)
            options.append(dict.fromkeys(filter(None, settings)))
        ways = [way for way in product(*options) if sum(len(s.lines) for s in way) <= room.lines]
        return min(ways, key=lambda way: sum(each.hyphens for each in way), default=None)

    def _square(
        self, puzzle: Crossword, slots: list[Slot], apart: Collection[Slot]
    ) -> Square | None:
        """A clue that is listed apart has only its number here."""
        clues = [
            rich.styled(puzzle.label(slot), rich.BOLD) if slot in apart else puzzle.clue(slot)
            for slot in slots
        ]
        for size in self._sizes():
            if settings := self._shared(clues, Room.of_square(SQUARE, size)):
                return Square(tuple(slots), tuple(each.lines for each in settings), size)
        return None

    def page(self, puzzle: Crossword) -> Page:
        """Where a square is too full, its longest clue is listed apart."""
        page = Page({}, [])
        for cell, slots in slots_by_square(puzzle).items():
            longest_first = sorted(slots, key=lambda slot: -len(puzzle.clue(slot)))
            for number in range(len(slots) + 1) if len(slots) <= MOST_SHARING else ():
                if square := self._square(puzzle, slots, longest_first[:number]):
                    page.squares[cell] = square
                    page.listed.extend(longest_first[:number])
                    break
        housed = page.housed
        page.listed.extend(
            slot for slot in puzzle.slots if slot not in housed and puzzle.clue(slot)
        )
        return page


def page_on_paper(puzzle: Crossword, style: Style) -> Page | None:
    """The clues as large as a page needs them, or None if its squares are too small for that."""
    side = side_on_paper(puzzle.grid.height, puzzle.grid.width, style)
    least = style.least / min(side / SQUARE, LARGEST_SCALE)
    if least < SQUARE / 2:
        page = Setter(hyphenation_of(puzzle, style.language), style.face, least).page(puzzle)
        if len(page.listed) <= MOST_LISTED * len(puzzle.slots):
            return page
    return None


def remark_on(puzzle: Crossword, page: Page | None, style: Style) -> str | None:
    """What a user should know, if some clues are not in their squares."""
    if page is None:
        size = f"{puzzle.grid.height}x{puzzle.grid.width}"
        cause = f"on {style.paper} paper, the squares of this {size} arrowword are too small"
        result = f" for its clues at {style.least:g} points, so those are printed as a list"
        rows, cols = size_for_paper((puzzle.grid.height, puzzle.grid.width), style)
        smaller = Message(
            "; ", Option("size", f"{rows}x{cols}"), " has room, as does a larger paper"
        )
        is_too_large = (rows, cols) != (puzzle.grid.height, puzzle.grid.width)
        return Message(cause, result, smaller if is_too_large and not style.large_print else "")
    if page.listed:
        answers = listed([puzzle.answer(slot) for slot in page.listed])
        return f"with no room in their squares, the clues to {answers} are printed outside the grid"
    return None
