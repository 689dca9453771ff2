"""A word search: a grid of letters, and the words that are hidden in it."""

from dataclasses import KW_ONLY, dataclass
from itertools import permutations
from typing import NamedTuple

from clew.records import Record, record
from clew.text.direction import is_right_to_left
from clew.words.bank import Level
from clew.words.spelling import PLAIN, Spelling, squares_for

Cell = tuple[int, int]
Step = tuple[int, int]  # down, and then right
Letters = tuple[str, ...]  # in capitals, one to a square; each may have combining marks
OUTSIDE = "#"  # a square that is not in the shape
MAX_SIDE = 40
MAX_WORDS = 200
_STRAIGHT = ((0, 1), (1, 0))
_FORWARDS = (*_STRAIGHT, (1, 1), (-1, 1))
_BACKWARDS = tuple((-down, -right) for down, right in _FORWARDS)
STEPS: dict[Level, tuple[Step, ...]] = {
    "child": _STRAIGHT,
    "easy": _FORWARDS,
    "hard": _FORWARDS + _BACKWARDS,
}


class Word(NamedTuple):
    """A word as it is `written`, and its `letters`, which go from `row` and `col` by a `step`.

    If it has a `clue`, the solver is given that in its place.
    """

    written: str
    letters: Letters
    row: int
    col: int
    step: Step
    clue: str = ""

    @property
    def cells(self) -> list[Cell]:
        """The row and column of each of its letters, in order."""
        down, right = self.step
        return [(self.row + at * down, self.col + at * right) for at in range(len(self.letters))]


@dataclass(frozen=True)
class WordSearch:
    """A puzzle: its `letters`, row by row, with `#` outside its shape, and the `words` to find.

    The `level` says which ways they may run. The first letters that no word uses spell any
    `message`. It is printed under a `title`, and perhaps in `lower_case`. `unplaced` has the words
    that are not in it, as they were written, and `remarks` say why. The `seed` repeats it.
    """

    letters: tuple[Letters, ...]
    words: tuple[Word, ...]
    _: KW_ONLY
    level: Level = "easy"
    title: str = ""
    message: str = ""
    lower_case: bool = False
    spelling: Spelling = PLAIN
    unplaced: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    seed: int | None = None

    @property
    def height(self) -> int:
        return len(self.letters)

    @property
    def width(self) -> int:
        return len(self.letters[0])

    @property
    def cells(self) -> list[list[str]]:
        """Each square as it is printed, row by row."""
        return [list(map(self.as_printed, row)) for row in self.letters]

    @property
    def grid(self) -> list[str]:
        """Each row as it is printed."""
        return list(map("".join, self.cells))

    @property
    def runs_from_the_right(self) -> bool:
        """Whether its first column is drawn on the right, as in Hebrew."""
        return is_right_to_left("".join(self.grid))

    def as_printed(self, letter: str) -> str:
        return self.spelling.lower_case(letter) if self.lower_case else letter

    def as_listed(self, word: Word) -> str:
        """A word with its spaces and accents, in capitals if the grid is."""
        if self.lower_case:
            return (
                self.spelling.lower_case(word.written) if word.written.isupper() else word.written
            )
        return self.spelling._replace(folds_accents=False).capitals(word.written)

    def left_over(self) -> list[Cell]:
        """The squares that no word uses, in the order that they are read."""
        used = {cell for word in self.words for cell in word.cells}
        return [
            (row, col)
            for row, letters in enumerate(self.letters)
            for col, letter in enumerate(letters)
            if letter != OUTSIDE and (row, col) not in used
        ]

    def message_words(self) -> list[Letters]:
        return words_of_message(self.message, self.spelling, self.lower_case)

    def message_cells(self) -> list[Cell]:
        return self.left_over()[: sum(map(len, self.message_words()))]

    def nested(self) -> dict[Word, Word]:
        """Each word that lies inside another, with that one."""
        cells = {word: set(word.cells) for word in self.words}
        pairs = permutations(self.words, 2)
        return {inner: outer for inner, outer in pairs if cells[inner] <= cells[outer]}

    def to_dict(self) -> Record:
        """What `clew wordsearch --json` prints."""
        return record(
            grid=self.grid,
            words=list(map(self._word_record, self.words)),
            unplaced=self.unplaced,
            remarks=self.remarks,
            title=self.title,
            level=self.level,
            message=self.message,
            seed=self.seed,
        )

    def _word_record(self, word: Word) -> Record:
        return record(
            word="".join(map(self.as_printed, word.letters)),
            row=word.row,
            col=word.col,
            step=word.step,
            written=word.written,
            clue=word.clue,
        )

    def __str__(self) -> str:
        from clew.wordsearch.formats import listing

        return listing.write(self)

    def _repr_svg_(self) -> str:
        from clew.wordsearch.picture import picture

        return picture(self).svg()


def letters_of(written: str, spelling: Spelling, lower_case: bool) -> Letters:
    """A word's letters; none if it has a sign that cannot go in a square.

    In capitals ß is SS, but in lower case that would be a misspelling.
    """
    return squares_for(written.replace("ß", "ẞ") if lower_case else written, spelling)


def words_of_message(message: str, spelling: Spelling, lower_case: bool) -> list[Letters]:
    """The letters of each word of a message. Its punctuation is not hidden."""
    words = []
    for written in message.split():
        bare = "".join(sign for sign in written if squares_for(f"A{sign}"))
        words.append(letters_of(bare, spelling, lower_case))
    return list(filter(None, words))
