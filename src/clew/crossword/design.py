"""Before the fill: a new block pattern, and places for theme words. Both are shown to fill."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from clew.crossword import _reasons
from clew.crossword._search import Problem, Search
from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.crossword.word_files import Vocabulary, word_list
from clew.crossword.words import WordList
from clew.errors import InputError, whole_number
from clew.rng import Random, seed_or_new
from clew.search import OutOfTime, Status
from clew.search.budget import Budget

Style = Literal["american", "british"]
MAX_PATTERN = 35
TRIAL_WORK = 250_000  # for each slot, before a grid is given up as too hard
MOST_PATTERNS, MOST_THEME_TRIALS = 300, 150
MEAN_LENGTH = {
    "american": 4.9,
    "british": 6.6,
}  # of the entries of a 15x15; less if it will not fill


class Pattern(NamedTuple):
    """An empty grid, and the fill that shows that it can be done."""

    grid: Grid
    filled: Grid
    seed: int


def _trial_fill(
    grid: Grid, words: WordList, max_shared: int | None, random: Random, budget: Budget
) -> Grid | None:
    problem = Problem.of(grid, words._lexicon, max_shared)
    if _reasons.at_a_glance(grid, problem):
        return None
    search = Search(problem, random)
    is_filled = search.run(budget, TRIAL_WORK * (10 + len(problem.patterns))) is Status.SOLVED
    return grid.with_words(search.words()) if is_filled else None


def _runs(blocks: set[Cell], size: int) -> Iterator[list[Cell]]:
    for line in range(size):
        for cells in ([(line, at) for at in range(size)], [(at, line) for at in range(size)]):
            drawn = "".join(BLOCK if cell in blocks else EMPTY for cell in cells)
            yield from (cells[run.start() : run.end()] for run in re.finditer(r"\.+", drawn))


def _is_sound(blocks: set[Cell], size: int, style: Style) -> bool:
    """In one piece, with every entry of three letters or more and at least half checked."""
    entries = [run for run in _runs(blocks, size) if len(run) > 1 or style == "american"]
    uses = Counter(cell for entry in entries for cell in entry)
    if len(uses) + len(blocks) < size * size or not entries or min(map(len, entries)) < 3:
        return False
    if any(len({cell[axis] for cell in uses}) < size for axis in (0, 1)):
        return False
    if any(sum(uses[cell] == 2 for cell in entry) < max(2, len(entry) // 2) for entry in entries):
        return False
    reached = [entries[0][0]]
    left = set(uses) - set(reached)
    for row, col in reached:
        near = left & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
        left -= near
        reached += near
    return not left


def _blocks(size: int, style: Style, mean_length: float, random: Random) -> set[Cell]:
    """Cut long entries with symmetric pairs of blocks, preferring cuts that make no clumps."""
    blocks = (
        {(r, c) for r in range(1, size, 2) for c in range(1, size, 2)}
        if style == "british"
        else set()
    )
    for _ in range(4 * size * size):
        entries = [run for run in _runs(blocks, size) if len(run) > 1]
        if sum(map(len, entries)) / len(entries) <= mean_length:
            break
        entry = max((random.choice(entries) for _ in range(4)), key=len)
        row, col = random.choice(entry if size < 7 else entry[3:-3] or entry[:1])
        trial = blocks | {(row, col), (size - 1 - row, size - 1 - col)}
        while style == "american" and (
            stubs := {cell for run in _runs(trial, size) if len(run) < 3 for cell in run}
        ):
            trial |= stubs
        has_clump = any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= trial for r, c in trial)
        is_worthwhile = size < 7 or sum(len(run) > 1 for run in _runs(trial, size)) > len(entries)
        if (
            len(trial) - len(blocks) <= 6
            and is_worthwhile
            and not has_clump
            and _is_sound(trial, size, style)
        ):
            blocks = trial
    return blocks


def pattern(
    size: int,
    words: Vocabulary = None,
    *,
    style: Style = "american",
    seed: int | None = None,
    timeout: float | None = None,
) -> Pattern:
    """A square pattern that a half turn leaves unchanged, and that these words fill.

    Raises `OutOfTime` if none is found.
    """
    size, seed, budget = (
        whole_number("the size", size, 3, MAX_PATTERN),
        seed_or_new(seed),
        Budget(timeout),
    )
    if style not in MEAN_LENGTH:
        raise InputError(f"the style must be 'american' or 'british', not {style!r}")
    if style == "british" and size % 2 == 0:
        raise InputError(f"a symmetric lattice has an odd size, not {size}")
    vocabulary, random = word_list(words), Random(seed)
    for attempt in range(MOST_PATTERNS):
        if budget.spent:
            break
        aim = MEAN_LENGTH[style] * min(1, size / 15) ** 0.2 * (1 - 0.02 * (attempt % 15))
        blocks = _blocks(size, style, aim, random)
        grid = Grid(
            "".join(BLOCK if (r, c) in blocks else EMPTY for c in range(size)) for r in range(size)
        )
        if filled := _trial_fill(grid, vocabulary, None, random, budget):
            return Pattern(grid, filled, seed)
    raise OutOfTime(0)


def with_theme(
    grid: Grid,
    theme: Iterable[str],
    words: Vocabulary = None,
    *,
    max_shared: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> tuple[Grid, list[str]]:
    """The grid with theme words in places where the rest still fills; and those that found none.

    Places across are tried first, and of those the mirror of a theme entry.
    """
    vocabulary, random, budget = word_list(words), Random(seed_or_new(seed)), Budget(timeout)
    present = {grid.pattern(slot) for slot in grid.slots}
    wanted = sorted(
        (word for word in WordList(list(theme)) if word not in present), key=len, reverse=True
    )
    best, trials = (grid, wanted), 0

    def places(current: Grid, word: str) -> list[Slot]:
        def preference(slot: Slot) -> tuple[str, bool]:
            row, col = slot.cells[-1]
            mirror = slot._replace(row=grid.height - 1 - row, col=grid.width - 1 - col)
            return slot.direction, current.pattern(mirror) not in wanted

        fitting = [
            slot
            for slot in current.slots
            if EMPTY in current.pattern(slot) and re.fullmatch(current.pattern(slot), word)
        ]
        random.shuffle(fitting)
        return sorted(fitting, key=preference)

    def extend(current: Grid, index: int, skipped: list[str]) -> None:
        nonlocal best, trials
        if len(skipped) + len(wanted) - index < len(best[1]):
            best = current, skipped + wanted[index:]
        if index == len(wanted):
            return
        for slot in places(current, wanted[index]):
            if trials >= MOST_THEME_TRIALS or budget.spent or len(skipped) >= len(best[1]):
                return
            trials += 1
            if _trial_fill(
                trial := current.with_words({slot: wanted[index]}),
                vocabulary,
                max_shared,
                random,
                budget,
            ):
                extend(trial, index + 1, skipped)
        if len(skipped) + 1 < len(best[1]):
            extend(current, index + 1, [*skipped, wanted[index]])

    if len(wanted) > MOST_THEME_TRIALS:
        raise InputError(
            f"there may be at most {MOST_THEME_TRIALS} theme words", hint="put them in a word list"
        )
    extend(grid, 0, [])
    return best
