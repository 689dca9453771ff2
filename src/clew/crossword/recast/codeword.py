"""A codeword: each letter is a number, and the solver must find which is which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from clew.crossword.editing.clueing import is_foreign
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword, shown_letters
from clew.crossword.recast._starters import fewest_starters, without_clues
from clew.errors import InputError, one_of
from clew.jit import Array
from clew.messages import Message, Option
from clew.rng import Random, seed_or_new
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.words.bank import LEVELS, Bank, Level, bank_spelling
from clew.words.scored import WordList
from clew.words.spelling import code_points
from clew.words.word_lists import Vocabulary, word_list

# At each level, the starters beyond the fewest, and the least in all.
MORE_STARTERS = {"child": (5, 8), "easy": (2, 3), "hard": (0, 0)}
NUMBERING = 1 << 33  # a random stream that nothing else has
Key = Mapping[str, str]  # for each letter of the answer, which stands for its number, a guess


def _bits(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _Entry:
    """An answer, and the words that repeat their letters just as it does.

    A set of those is a number, with a bit for each.
    """

    def __init__(self, answer: str, words: Array) -> None:
        """`words` has a row of code points for each word of this length."""
        for at, letter in enumerate(answer):
            for earlier in range(at):
                words = words[(words[:, at] == words[:, earlier]) == (letter == answer[earlier])]
        self.answer = answer
        self.all = (1 << len(words)) - 1
        # For each of the answer's letters and each guess at it, the words that have that guess.
        self.having = {
            letter: {chr(guess): _bits(column == guess) for guess in np.unique(column).tolist()}
            for letter, column in zip(answer, words.T, strict=True)
        }
        self.anywhere: Counter[str] = Counter()  # and for each guess, those that have it at all
        for by_guess in self.having.values():
            self.anywhere.update(by_guess)  # no word is in two of these, so a sum is a union

    def narrowed(self, words: int, letter: str, guess: str) -> int:
        """Those of some words that agree with one guess. No other number can be that letter."""
        if letter in self.having:
            return words & self.having[letter].get(guess, 0)
        return words & ~self.anywhere[guess]


class Solver:
    """Solves one codeword by backtracking, over some word lists and its own answers."""

    def __init__(self, answers: Sequence[str], lists: Sequence[WordList], budget: Budget) -> None:
        @cache
        def of_length(length: int) -> Array:
            own = "".join(answer for answer in answers if len(answer) == length)
            rows = [code_points(own).reshape(-1, length)]
            for lexicon in map(lexicon_of, lists):
                rows.append(code_points(lexicon.alphabet)[lexicon.shelf(length).letters])
            return np.concatenate(rows)

        self._entries = [_Entry(answer, of_length(len(answer))) for answer in answers]
        self._budget = budget

    def _narrowed(self, words: Sequence[int], letter: str, guess: str) -> list[int]:
        pairs = zip(self._entries, words, strict=True)
        return [entry.narrowed(each, letter, guess) for entry, each in pairs]

    def _keys(self, key: Key, words: Sequence[int]) -> Iterator[Key]:
        """Each way to finish a key. `words` has, for each entry, those that agree with it so far.

        The next letter is one of the entry that has the fewest words. The right guess comes first,
        so the first rival is much like the answer.
        """
        if self._budget.spent:
            raise OutOfTime(0)
        pairs = zip(self._entries, words, strict=True)
        unfinished = [
            (entry, each) for entry, each in pairs if not entry.having.keys() <= key.keys()
        ]
        if not unfinished:
            yield key
            return
        entry, fitting = min(unfinished, key=lambda pair: pair[1].bit_count())
        letter = next(letter for letter in entry.answer if letter not in key)
        for guess in sorted(entry.having[letter], key=lambda guess: guess != letter):
            if fitting & entry.having[letter][guess]:
                narrower = self._narrowed(words, letter, guess)
                if all(narrower):
                    yield from self._keys({**key, letter: guess}, narrower)

    def rival_despite(self, starters: Iterable[str]) -> list[str] | None:
        """The letters that some other solution has wrong, if there is one with these right."""
        key = {letter: letter for letter in starters}
        words = [entry.all for entry in self._entries]
        for letter in key:
            words = self._narrowed(words, letter, letter)
        for solution in self._keys(key, words):
            if wrong := [letter for letter, guess in solution.items() if letter != guess]:
                return wrong
        return None


def _lists_for(puzzle: Crossword, words: Vocabulary) -> list[WordList]:
    """Every word that a solver might think of: the user's, and the language's in any region."""
    lists = [] if words is None else [word_list(words)]
    bank = bank_spelling(puzzle.grid.rows)
    if not is_foreign(puzzle.grid, bank):
        lists += _full_lists(bank)
    if not lists:
        cause = "a codeword must have one solution among all the words of its language"
        hint = Message("give a full list of them with ", Option("words"))
        raise InputError(f"{cause}, and most of these answers are not {bank.name}", hint=hint)
    return lists


def _full_lists(bank: Bank) -> list[WordList]:
    regions = bank.in_each_region()
    for_children = [each for each in bank.at_each_level() if each.level == "child"]
    return [bank.full_list, *(each.words for each in [*regions[1:], *for_children])]


def _with_more(starters: set[str], by_use: list[str], level: Level | None) -> set[str]:
    """A child gets the commonest letters. An adult gets some that leave more to do."""
    more, least = MORE_STARTERS[one_of("the level", level or "hard", LEVELS)]
    others = [letter for letter in by_use if letter not in starters]
    wanted = min(max(more, least - len(starters)), len(others) // 2)
    return starters.union(others[:wanted] if level == "child" else others[1::2][:wanted])


def _code_for(letters: Iterable[str], earlier: str, seed: int) -> str:
    """Each letter keeps any `earlier` number, as far as there are that many letters."""
    fresh = sorted(set(letters) - set(earlier))
    Random(seed_or_new(seed), NUMBERING).shuffle(fresh)
    code = []
    for letter in earlier:
        if letter in letters:
            code.append(letter)
        elif fresh:
            code.append(fresh.pop())
    return "".join([*code, *fresh])


def as_codeword(
    puzzle: Puzzle,
    words: Vocabulary = None,
    *,
    level: Level | None = None,
    seed: int = 0,
    timeout: float | None = None,
) -> Crossword:
    """A filled `puzzle` as a codeword, with the fewest letters shown that leave one solution.

    That is proved over its own answers, the full list of its language, and any further `words`. The
    `level` "easy" shows some more, and "child" more still. The `seed` numbers the letters. Raises
    `OutOfTime` after `timeout` seconds.
    """
    earlier = as_crossword(puzzle).code
    bare = without_clues(puzzle, "codeword")
    starters = _with_more(_fewest(bare, words, set(), Budget(timeout)), _by_use(bare), level)
    return _coded(bare, _code_for(_by_use(bare), earlier, seed), starters)


def like(codeword: Crossword, puzzle: Crossword, words: Vocabulary = None) -> Crossword:
    """A `puzzle` with the numbers and the starters of a `codeword`, and any more that it needs."""
    bare = without_clues(puzzle, "codeword")
    letters = _by_use(bare)
    given = shown_letters(codeword).intersection(letters)
    return _coded(bare, _code_for(letters, codeword.code, 0), _fewest(bare, words, given, Budget()))


def _by_use(puzzle: Crossword) -> list[str]:
    uses = Counter(filter(str.isalpha, "".join(puzzle.grid.rows)))
    return [letter for letter, _ in uses.most_common()]


def _fewest(puzzle: Crossword, words: Vocabulary, given: set[str], budget: Budget) -> set[str]:
    """Some `given` letters and the fewest others. One that is in no entry can only be given."""
    if puzzle.rebus:
        raise InputError("a codeword has one letter to a square, and this grid has a rebus")
    answers = list(map(puzzle.answer, puzzle.slots))
    with budget.paused():
        solver = Solver(answers, _lists_for(puzzle, words), budget)
    letters = _by_use(puzzle)
    given = given | set(letters).difference(*answers)
    return given | fewest_starters(letters, lambda some: solver.rival_despite(given | some), budget)


def _coded(puzzle: Crossword, code: str, starters: set[str]) -> Crossword:
    rows = puzzle.grid.rows
    shown = [(row, col) for row, col in puzzle.grid.open_cells() if rows[row][col] in starters]
    return replace(puzzle, code=code, shown=frozenset(shown), enumerations={}, solution_cells=())
