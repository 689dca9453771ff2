"""What a user asks `make` for, and the size, style and bank that go with it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clew.crossword.banks import bank_or_english, steered
from clew.crossword.puzzle import Crossword
from clew.crossword.rules import Rules, Size, Style, Symmetry, eased, rules_for
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words.bank import Bank, Level

LARGEST_SIDE = 21
SIDES = range(5, LARGEST_SIDE + 1)
USUAL_SIDE = {"american": 15, "british": 15, "barred": 12}
CHILD_SIDE = {"american": 5, "british": 11, "barred": 7}  # which a child's words fill
LOOSER_ENTRIES = 1.1  # times the usual, for many given words
LOOSER_BLOCKS = 1.19


class Request(NamedTuple):
    """The arguments of `make` that shape the puzzle. Each word comes with its clue."""

    seed: int
    theme: Mapping[str, str] = {}
    themed: bool | str = False
    topic: str | None = None
    level: Level | None = None
    revealer: str | None = None
    also: Mapping[str, str] = {}
    any_order: bool = False
    grid: Crossword | None = None
    avoid: Sequence[Crossword] = ()
    ban: Sequence[str] = ()
    words: dict[str, int] | None = None  # None for the bank's own
    clues: Mapping[str, str] = {}
    title: str = ""
    author: str = ""
    size: Size | None = None
    style: Style | None = None
    symmetry: Symmetry = "rotational"
    max_words: int | None = None
    max_blocks: int | None = None
    language: str | None = None
    region: str | None = None
    bank: Bank | None = None
    timeout: float | None = None

    @property
    def is_for_a_child(self) -> bool:
        return (self.level or (self.bank and self.bank.level)) == "child"

    def its_bank(self) -> Bank:
        """Only a style that the user chose says which region they are in."""
        has_words = self.words is not None
        bank = self.bank or bank_or_english(self.style or "american", self.language, has_words)
        return steered(bank, self.level, self.topic, self.region)

    def its_style(self) -> Style:
        """A child has too few words to cross every square of any grid but a small one."""
        if self.style is not None:
            return self.style
        return "british" if self.is_for_a_child else "american"

    def its_size(self, longest: int) -> Size:
        """The size that was asked for; or else the usual one, unless a word needs more."""
        if self.grid is not None:
            size = self.grid.grid.height, self.grid.grid.width
            if self.size not in (None, size) and (self.size, self.size) != size:
                cause = f"the grid is {size[0]}x{size[1]}, so it has a size already"
                raise InputError(cause, hint=Message("leave out ", Option("size")))
            return size
        if self.size is not None:
            return self.size
        style = self.its_style()
        usual = (CHILD_SIDE if self.is_for_a_child else USUAL_SIDE)[style]
        side = max(usual, min(longest, LARGEST_SIDE))
        return side | 1 if style == "british" else side

    def rules(self, size: Size) -> Rules:
        style = self.its_style()
        return rules_for(size, SIDES, style, self.symmetry, self.max_words, self.max_blocks)

    def loose_rules(self, size: Size) -> Rules:
        """The rules for many given words, as far as the user has set no limits."""
        entries = LOOSER_ENTRIES if self.max_words is None else 1
        blocks = LOOSER_BLOCKS if self.max_blocks is None else 1
        return eased(self.rules(size), entries, blocks)
