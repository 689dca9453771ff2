"""Make a word search, or change one."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from numpy.typing import ArrayLike

from clew.errors import InputError, whole_number
from clew.rng import seed_or_new
from clew.text import excerpt
from clew.words.bank import Level
from clew.wordsearch.generate._maker import History as History
from clew.wordsearch.generate._maker import made as made
from clew.wordsearch.generate._request import Request as Request
from clew.wordsearch.generate._request import checked as checked
from clew.wordsearch.generate._shapes import SHAPES as SHAPES
from clew.wordsearch.generate._shapes import Size
from clew.wordsearch.puzzle import OUTSIDE, WordSearch, letters_of

MAX_COUNT = 5_000
Words = Iterable[str] | Mapping[str, str]


def _with_clues(words: Words) -> dict[str, str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError(
            f"expected some words, not {excerpt(str(words))}", hint="put them in a list"
        )
    return dict(words) if isinstance(words, Mapping) else dict.fromkeys(words, "")


def generate(
    words: Words = (),
    *,
    topic: str | None = None,
    level: Level = "easy",
    size: Size | None = None,
    mask: ArrayLike | str | None = None,
    take: int | None = None,
    ban: Iterable[str] = (),
    clues: bool = False,
    lower_case: bool = False,
    message: str = "",
    title: str = "",
    language: str | None = None,
    region: str | None = None,
    fold_accents: bool = False,
    seed: int | None = None,
) -> WordSearch:
    """Hide some `words`, or a mapping from word to clue, so that each can be found exactly once.

    A `topic` adds its entries, but for any to `ban`; with neither, it is any topic of the
    `language`, as a `region` spells it. `take` is how many words to use. At the `level` "child"
    they run right and down, at "easy" also aslant, and at "hard" also backwards.

    `size` is a side, or rows and columns; by default, one that holds them all. A `mask` is true
    inside the shape, or is "circle", "diamond", "heart" or "star". With `clues`, the solver gets
    those in place of the words. The letters left over spell any `message`. They are all in
    `lower_case` if that is asked for, and `fold_accents` takes their accents off. It has a `title`,
    and a `seed` repeats it.
    """
    batch = generate_many(
        1,
        words,
        topic=topic,
        level=level,
        size=size,
        mask=mask,
        take=take,
        ban=ban,
        clues=clues,
        lower_case=lower_case,
        message=message,
        title=title,
        language=language,
        region=region,
        fold_accents=fold_accents,
        seed=seed,
    )
    return next(batch)


def generate_many(
    count: int, words: Words = (), *, seed: int | None = None, **settings: Any
) -> Iterator[WordSearch]:
    """`count` different word searches, lazily. Where Clew chooses the words, they seldom repeat.

    The `words`, the `seed` and the other `settings` are as for `generate`.
    """
    count = whole_number("the count", count, 1, MAX_COUNT)
    ban = settings.pop("ban", ())
    request = Request(_with_clues(words), ban=[ban] if isinstance(ban, str) else [*ban], **settings)
    checked(request)
    seed = seed_or_new(seed)
    history = History()
    return (made(request, seed, history, number) for number in range(count))


def request_for(puzzle: WordSearch) -> Request:
    """What would make a puzzle again, with everything where it is."""
    return Request(
        words={word.written: word.clue for word in puzzle.words},
        level=puzzle.level,
        size=(puzzle.height, puzzle.width),
        mask=[[letter != OUTSIDE for letter in row] for row in puzzle.letters],
        clues=any(word.clue for word in puzzle.words),
        lower_case=puzzle.lower_case,
        message=puzzle.message,
        title=puzzle.title,
        language=puzzle.spelling.language,
        fold_accents=puzzle.spelling.folds_accents,
        earlier=puzzle,
    )


def _written_as(puzzle: WordSearch, typed: str) -> str:
    """One of a puzzle's words, however it is spaced or capitalised."""
    letters = letters_of(typed, puzzle.spelling, puzzle.lower_case)
    written = {"".join(word.letters): word.written for word in puzzle.words}
    if "".join(letters) not in written:
        near = get_close_matches("".join(letters), written, 1)
        hint = f"did you mean {written[near[0]]}?" if near else None
        raise InputError(f"the word search has no word {excerpt(typed)}", hint=hint)
    return written["".join(letters)]


def revise(
    puzzle: WordSearch,
    add: Words = (),
    remove: Iterable[str] = (),
    *,
    level: Level | None = None,
    clues: bool | None = None,
    lower_case: bool | None = None,
    message: str | None = None,
    seed: int = 0,
) -> WordSearch:
    """A `puzzle` with some words to `add`, and without those to `remove`.

    Its `level`, `clues`, `lower_case` and `message` may change too. The other words and letters
    stay where they are, unless a word must move. Another `seed` may put the new ones elsewhere.
    """
    if not isinstance(puzzle, WordSearch):
        raise InputError(f"expected a WordSearch, not a {type(puzzle).__name__}")
    request = request_for(puzzle)
    gone = {_written_as(puzzle, word) for word in _with_clues(remove)}
    words = {word: clue for word, clue in request.words.items() if word not in gone}
    words |= _with_clues(add)
    if not words:
        raise InputError("that would leave no word to find")
    changes: dict[str, Any] = {
        "level": level,
        "clues": clues,
        "lower_case": lower_case,
        "message": message,
    }
    request = request._replace(
        **{key: value for key, value in changes.items() if value is not None}
    )
    return made(checked(request._replace(words=words)), seed_or_new(seed), History())
