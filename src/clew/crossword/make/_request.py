"""What a user asks `make` for, and the size, style and bank that go with it."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from clew.crossword.banks import bank_for_words, steered, usual_style
from clew.crossword.puzzle import Crossword
from clew.crossword.recast import Form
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
from clew.words.bank import Bank, Level, languages

if TYPE_CHECKING:
    from clew.publishing.style import Style as PageStyle

LARGEST_SIDE = 21
SIDES = range(5, LARGEST_SIDE + 1)
USUAL_SIDE = {"american": 15, "british": 15, "barred": 12}
LATTICE_SIDES = range(7, LARGEST_SIDE + 1, 2)
CHILD_SIDE = {"american": 9, "british": 11, "barred": 8, "arrowword": 9}
ARROWWORD_SIZE = (15, 11)
CHILD_ARROWWORD_SIZE = (11, 9)
SQUARES_A_LETTER = 6.2  # of a codeword's lattice, for each letter of its alphabet
# A child's words are few and short. Past these sides, a grid may have more entries and blocks.
CHILD_FILLS = {"american": 5, "british": 13, "barred": 10, "arrowword": LARGEST_SIDE}
CHILD_ENTRIES = 6
CHILD_BLOCKS = 10
# For a list of at least so many words: the share fewer that are crossed, and times the blocks.
ARROWWORD_EASINGS = ((25_000, (0, 1)), (10_000, (0.06, 1)), (3_500, (0.1, 1.1)), (0, (0.16, 1.15)))
SAMPLE = 2_000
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
    form: Form | None = None
    solution_word: str = ""
    paper: str = "a4"
    side_margin: float = 0  # millimetres more than a loose sheet has

    @property
    def is_for_a_child(self) -> bool:
        return (self.level or (self.bank and self.bank.level)) == "child"

    def its_bank(self) -> Bank:
        """Only a style that the user chose says which region they are in."""
        bank = self.bank or bank_for_words(
            self.style or "american", self.language, self._sample(), self.topic
        )
        if self.form and self.level == "hard":  # which is then only about its starting letters
            return steered(bank, None, self.topic, self.region)
        return steered(bank, self.level, self.topic, self.region)

    def _sample(self) -> list[str]:
        """Some of the user's words, to show which bank they are for."""
        if self.words is not None:
            return list(islice(self.words, SAMPLE))
        if self.language and self.language not in languages():
            return []  # since that needs a whole list
        rows = self.grid.grid.rows if self.grid else ()
        return [*self.theme, *self.also, *(row for row in rows if any(map(str.isalpha, row)))]

    def page(self) -> "PageStyle":
        from clew.publishing.style import Style as PageStyle

        return PageStyle(self.paper, gutter=self.side_margin)

    def its_style(self) -> Style:
        """A lattice suits a codeword, and a child's few words. Otherwise it is the bank's usual."""
        if self.style is not None:
            return self.style
        sides = self.size if isinstance(self.size, tuple | list) else [self.size]
        is_lattice_size = all(side is None or side in LATTICE_SIDES for side in sides)
        usual = usual_style(self.its_bank()) if self.words is None else "american"
        if self.is_for_a_child or self.form == "codeword":
            usual = "british"
        return "american" if usual == "british" and not is_lattice_size else usual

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
        if style == "arrowword":
            from clew.crossword.arrowword.room import size_for_paper

            size = CHILD_ARROWWORD_SIZE if self.is_for_a_child else ARROWWORD_SIZE
            rows, cols = size_for_paper(size, self.page())
            return max(rows, SIDES[0], min(longest, LARGEST_SIDE)), max(cols, SIDES[0])
        usual = (CHILD_SIDE if self.is_for_a_child else USUAL_SIDE)[style]
        if self.form == "codeword" and style == "british":
            usual = math.ceil(math.sqrt(SQUARES_A_LETTER * len(self.its_bank().alphabet)))
        side = max(usual, min(longest, LARGEST_SIDE))
        return side | 1 if style == "british" else side

    def rules(self, size: Size) -> Rules:
        style = self.its_style()
        rules = rules_for(size, SIDES, style, self.symmetry, self.max_words, self.max_blocks)
        if style == "arrowword":
            return self._for_its_words(rules)
        if not self.is_for_a_child or max(rules.height, rules.width) <= CHILD_FILLS[style]:
            return rules
        if self.max_words is None:
            rules = with_entries(rules, rules.entries + CHILD_ENTRIES)
        if self.max_blocks is None and style == "american":
            rules = with_blocks(rules, rules.blocks + CHILD_BLOCKS)
        return rules

    def _for_its_words(self, rules: Rules) -> Rules:
        """The fewer words there are, the fewer of an arrowword's letters can be crossed."""
        count = len(self.its_bank().words if self.words is None else self.words)
        fewer, blocks = next(easing for least, easing in ARROWWORD_EASINGS if count >= least)
        if self.max_blocks is None:
            rules = with_blocks(rules, round(rules.blocks * blocks))
        return rules._replace(crossed=rules.crossed - fewer, threes=round(rules.threes * blocks**3))

    def loose_rules(self, size: Size) -> Rules:
        """The rules for many given words, as far as the user has set no limits."""
        entries = LOOSER_ENTRIES if self.max_words is None else 1
        blocks = LOOSER_BLOCKS if self.max_blocks is None else 1
        return eased(self.rules(size), entries, blocks)
