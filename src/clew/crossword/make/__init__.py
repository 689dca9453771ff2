"""From a few theme words, or none, to a finished crossword with its clues."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from clew.crossword.banks import style_of_puzzle
from clew.crossword.make._batch import Batch as Batch
from clew.crossword.make._batch import History as History
from clew.crossword.make._given import ThemeError as ThemeError
from clew.crossword.make._given import Words, with_clues
from clew.crossword.make._made import Made as Made
from clew.crossword.make._request import SIDES as SIDES
from clew.crossword.make._request import Request as Request
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.crossword.recast import FORMS, Form
from clew.crossword.rules import Size, Style, Symmetry
from clew.errors import InputError, one_of, whole_number
from clew.rng import seed_or_new
from clew.search.budget import seconds
from clew.search.workers import Scheduler
from clew.words import Bank
from clew.words.bank import Level
from clew.words.word_lists import Vocabulary, word_list

MAX_COUNT = 5_000


def make(
    theme: Words = (),
    words: Vocabulary = None,
    *,
    themed: bool | str = False,
    topic: str | None = None,
    level: Level | None = None,
    revealer: str | None = None,
    also: Words = (),
    any_order: bool = False,
    grid: Puzzle | None = None,
    avoid: Iterable[Puzzle] = (),
    ban: Iterable[str] = (),
    size: Size | None = None,
    style: Style | None = None,
    form: Form | None = None,
    solution_word: str = "",
    paper: str = "a4",
    symmetry: Symmetry = "rotational",
    max_words: int | None = None,
    max_blocks: int | None = None,
    clues: Mapping[str, str] | None = None,
    title: str = "",
    author: str = "",
    language: str | None = None,
    region: str | None = None,
    bank: Bank | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Made:
    """Design a grid round the `theme`, which is words or a mapping to clues; fill it and clue it.

    The theme runs across in order where its lengths allow, unless `any_order` will do. Brackets in
    a word circle its squares, and `{ANSWER}` in a clue becomes that entry's number. A `revealer`
    comes last, and as many as possible of `also` go in. A `grid` has entries that are already
    placed. No long entry or clue is repeated from the puzzles to `avoid`, and no word to `ban`
    is chosen.

    `themed` takes one of Clew's own themes: any, or the one with that title. A `topic` puts in as
    many of its entries as fit. The `level` of the clues and the words is "child", "easy" or "hard".

    The `form` may be "codeword" or "fill-in", and the level then also says how many letters are
    shown. Numbered squares spell any `solution_word`. An arrowword is made to suit its `paper`.

    `words` defaults to the entries of the `bank`, and `clues` come before the bank's. A `language`
    has its own bank, as "ru" does, or needs `words`. The `region`, "us" or "uk", by default suits
    the `style`.
    `size` is a side, or rows and columns: by default 15, or 12 if barred, or for many words the
    least that holds them. A child's puzzle has by default a size and style that its words can fill.
    `style`, `symmetry`, `max_words` and `max_blocks` are otherwise as for `pattern`. `title` and
    `author` are the credits. A `seed` repeats the puzzle. A `timeout` in seconds replaces the usual
    amount of work. `progress` is called often with a line of news.
    """
    batch = make_many(
        1,
        theme,
        words,
        themed=themed,
        topic=topic,
        level=level,
        revealer=revealer,
        also=also,
        any_order=any_order,
        grid=grid,
        avoid=avoid,
        ban=ban,
        size=size,
        style=style,
        form=form,
        solution_word=solution_word,
        paper=paper,
        symmetry=symmetry,
        max_words=max_words,
        max_blocks=max_blocks,
        clues=clues,
        title=title,
        author=author,
        language=language,
        region=region,
        bank=bank,
        seed=seed,
        timeout=timeout,
        progress=progress,
    )
    return next(batch)


def make_many(
    count: int,
    theme: Words = (),
    words: Vocabulary = None,
    *,
    themed: bool | str = False,
    topic: str | None = None,
    level: Level | None = None,
    revealer: str | None = None,
    also: Words = (),
    any_order: bool = False,
    grid: Puzzle | None = None,
    avoid: Iterable[Puzzle] = (),
    ban: Iterable[str] = (),
    size: Size | None = None,
    style: Style | None = None,
    form: Form | None = None,
    solution_word: str = "",
    paper: str = "a4",
    symmetry: Symmetry = "rotational",
    max_words: int | None = None,
    max_blocks: int | None = None,
    clues: Mapping[str, str] | None = None,
    title: str = "",
    author: str = "",
    language: str | None = None,
    region: str | None = None,
    bank: Bank | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Made]:
    """`count` different crosswords, lazily, that seldom repeat an entry or a clue, and never
    one of Clew's themes.

    They are shared among `jobs` cores, or the Dask cluster of a `scheduler`. The `timeout` is for
    each, and a `seed` repeats the batch for the same jobs. If a grid is not found, the last result
    says so. The other arguments are those of `make`.
    """
    count = whole_number("the count", count, 1, MAX_COUNT)
    if timeout is not None:
        seconds("the timeout", timeout)
    if not isinstance(revealer, str | None):
        raise InputError(f"the revealer must be text, not {revealer!r}")
    if not isinstance(themed, bool | str):
        raise InputError(f"themed is True, or a theme's title, not {themed!r}")
    if not isinstance(avoid, Iterable) or isinstance(avoid, str):
        raise InputError("expected some puzzles to avoid", hint="read each, and put them in a list")
    start = None if grid is None else as_crossword(grid)
    if start is not None and style in (None, "american"):
        style = style_of_puzzle(start)
    one_of("the form", form, (*FORMS, None))
    request = Request(
        theme=with_clues(theme),
        themed=themed,
        topic=topic,
        level=level,
        revealer=revealer,
        also=with_clues(also),
        any_order=any_order,
        grid=start,
        avoid=list(map(as_crossword, avoid)),
        ban=tuple([ban] if isinstance(ban, str) else ban),
        words=None if words is None else dict(word_list(words).items()),
        clues=clues or {},
        title=title,
        author=author,
        size=size,
        style=style,
        form=form,
        solution_word=solution_word,
        paper=paper,
        symmetry=symmetry,
        max_words=max_words,
        max_blocks=max_blocks,
        language=language,
        region=region,
        bank=bank,
        seed=seed_or_new(seed),
        timeout=timeout,
    )
    return Batch(request, count, History()).results(jobs, scheduler, progress)
