"""What a user asks `make` for, and the size, style and bank that go with it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clew.crossword.banks import bank_or_english, steered
from clew.crossword.puzzle import Crossword
from clew.crossword.rules import (
    Rules,
    Size,
    Style,
    Symmetry,
    eased,
    rules_for,
    with_blocks,
    with_entries,
)
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words.bank import Bank, Level

LARGEST_SIDE = 21
SIDES = range(5, LARGEST_SIDE + 1)
USUAL_SIDE = {"american": 15, "british": 15, "barred": 12}
LATTICE_SIDES = range(7, LARGEST_SIDE + 1, 2)
CHILD_SIDE = {"american": 9, "british": 11, "barred": 8}
# A child's words are few and short. Past these sides, a grid may have more entries and blocks.
CHILD_FILLS = {"american": 5, "british": 13, "barred": 10}
CHILD_ENTRIES = 6
CHILD_BLOCKS = 10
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
    has_little_room: bool = False  # for its clues

    @property
    def is_for_a_child(self) -> bool:
        return (self.level or (self.bank and self.bank.level)) == "child"

    def its_bank(self) -> Bank:
        """Only a style that the user chose says which region they are in."""
        has_words = self.words is not None
        bank = self.bank or bank_or_english(self.style or "american", self.language, has_words)
        return steered(bank, self.level, self.topic, self.region)

    def its_style(self) -> Style:
        """A child's few words fill a lattice best."""
        if self.style is not None:
            return self.style
        sides = self.size if isinstance(self.size, tuple | list) else [self.size]
        is_lattice_size = all(side is None or side in LATTICE_SIDES for side in sides)
        return "british" if self.is_for_a_child and is_lattice_size else "american"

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
        rules = rules_for(size, SIDES, style, self.symmetry, self.max_words, self.max_blocks)
        if not self.is_for_a_child or max(rules.height, rules.width) <= CHILD_FILLS[style]:
            return rules
        if self.max_words is None:
            rules = with_entries(rules, rules.entries + CHILD_ENTRIES)
        if self.max_blocks is None and style == "american":
            rules = with_blocks(rules, rules.blocks + CHILD_BLOCKS)
        return rules

    def loose_rules(self, size: Size) -> Rules:
        """The rules for many given words, as far as the user has set no limits."""
        entries = LOOSER_ENTRIES if self.max_words is None else 1
        blocks = LOOSER_BLOCKS if self.max_blocks is None else 1
        return eased(self.rules(size), entries, blocks)
