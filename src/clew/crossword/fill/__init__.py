"""Fill a grid from a word list, or prove that it cannot be done."""

from collections.abc import Callable, Iterator

from clew.crossword.fill.filler import Filler, Method, Options
from clew.crossword.fill.result import Fill
from clew.crossword.puzzle import Puzzle
from clew.words.word_lists import Vocabulary


def fill(
    grid: Puzzle,
    words: Vocabulary = None,
    *,
    method: Method = "fast",
    max_shared: int | None = None,
    improve: float = 0,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Fill:
    """Fill every slot of a `grid` with a different word, or say why that cannot be done.

    `words` defaults to the built-in English list. The `method` "plain" is the textbook's.
    `max_shared` bars two entries with a longer run of letters in common. `improve` spends that many
    seconds on raising the score. `jobs` searches race, for at most `timeout` seconds, and a `seed`
    repeats the fill. `progress` is called often with a line of news, and may raise to stop.
    """
    options = Options(
        method=method, max_shared=max_shared, improve=improve, seed=seed, timeout=timeout, jobs=jobs
    )
    return next(Filler(grid, words, options, progress).results())


def fills(
    grid: Puzzle,
    words: Vocabulary = None,
    *,
    method: Method = "fast",
    max_shared: int | None = None,
    improve: float = 0,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Fill]:
    """Different fills of a `grid` from some `words`, lazily, until there are no more.

    If there is none at all, or time runs out, the last result says so. `method`, `max_shared`,
    `improve`, `seed`, `timeout`, `jobs` and `progress` are as for `fill`.
    """
    options = Options(
        method=method, max_shared=max_shared, improve=improve, seed=seed, timeout=timeout, jobs=jobs
    )
    return Filler(grid, words, options, progress).results()
