"""Word searches, codewords, fill-ins and arrowwords, each checked by independent code."""

import json
import random
import statistics
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import CLEW, require, run, table, timed
from clew import wordsearch
from tests.crossword import varieties
from tests.words import bank_files
from tests.wordsearch import oracle

MAKE = [*CLEW, "crossword", "make"]
LISTS = 100
WORDS = 20
SIDE = 15
PUZZLES = 40
ALL_EIGHT_WAYS = 3  # the peer's level

Lines = dict[str, list[tuple[int, int]]]  # each word's squares


def _lists() -> Iterator[list[str]]:
    """Everyday words of 4 to 10 letters. None is inside another, or the same backwards."""
    rows = bank_files.rows("child")
    common = sorted(word for word in rows if 4 <= len(word) <= 10 and word != word[::-1])
    chance = random.Random(1)
    while True:
        words = chance.sample(common, WORDS)
        both_ways = " ".join(words) + " " + " ".join(words)[::-1]
        if all(both_ways.count(word) == 1 for word in words):
            yield words


def _by_clew(words: list[str], seed: int) -> tuple[float, list[str], Lines]:
    seconds, puzzle = timed(partial(wordsearch.generate, words, level="hard", size=SIDE, seed=seed))
    data = puzzle.to_dict()
    require(not oracle.faults(data) and not data["unplaced"], data)
    return seconds, data["grid"], oracle.homes(data)


def _by_the_peer(words: list[str], seed: int) -> tuple[float, list[str], Lines]:
    from word_search_generator import WordSearch

    random.seed(seed)
    seconds, puzzle = timed(partial(WordSearch, ",".join(words), level=ALL_EIGHT_WAYS, size=SIDE))
    lines = {word.text: word.coordinates for word in puzzle.placed_words}
    return seconds, list(map("".join, puzzle.puzzle)), lines


def searches() -> None:
    makers = {"Clew": _by_clew, "word-search-generator": _by_the_peer}
    made = {name: [] for name in makers}
    for seed, words in zip(range(LISTS + 1), _lists(), strict=False):
        for name, maker in makers.items():
            made[name].append(maker(words, seed))
    rows = []
    for name, (_, *loaded) in made.items():
        whole = sum(len(lines) == WORDS for _, _, lines in loaded)
        once = sum(
            all(len(oracle.places(grid, word)) == 1 for word in lines) for _, grid, lines in loaded
        )
        shared = statistics.mean(oracle.shared_letters(lines.values()) for _, _, lines in loaded)
        seconds = statistics.mean(seconds for seconds, _, _ in loaded)
        rows.append([name, whole, once, f"{shared:.1f}", f"{1000 * seconds:.1f} ms"])
    table([f"{LISTS} word searches", "all placed", "each once", "shared letters", "time"], rows)


def _made(*arguments: object) -> tuple[list[dict], str]:
    """Some puzzles, and their median time. One more comes first, to fill the cache."""
    runs = [run([*MAKE, *arguments, "--seed", seed, "--json"]) for seed in range(PUZZLES + 1)][1:]
    for done in runs:
        require(done.status == 0, (arguments, done.err))
    seconds = statistics.median(done.seconds for done in runs)
    return [json.loads(done.out) for done in runs], f"{seconds:.1f} s"


def recast() -> None:
    rows = []
    for language, alphabet in (("en", 26), ("ru", 32)):
        words = varieties.dictionary(language)
        puzzles, time = _made("--as", "codeword", "--language", language)
        starters = list(map(varieties.starters_of, puzzles))
        unique = sum(
            varieties.codeword_solutions(puzzle["grid"], letters, words) == 1
            for puzzle, letters in zip(puzzles, starters, strict=True)
        )
        for puzzle in puzzles:
            require(len(set("".join(puzzle["grid"])) - {"#"}) == alphabet, puzzle["grid"])
        rows.append([f"codewords, {language}", unique, max(map(len, starters)), time])
    puzzles, time = _made("--as", "fill-in")
    unique = sum(varieties.fill_in_solutions(each["grid"], each["shown"]) == 1 for each in puzzles)
    rows.append(["fill-ins", unique, max(len(each["shown"]) for each in puzzles), time])
    table([f"{PUZZLES} of each", "unique", "most starting letters", "median time"], rows)


def arrowwords() -> None:
    rows = []
    for language in ("en", "ru"):
        puzzles, time = _made("--style", "arrowword", "--size", "15x11", "--language", language)
        for puzzle in puzzles:
            require(not varieties.arrowword_faults(puzzle) and not puzzle["remarks"], puzzle)
        squares = [varieties.clue_square_share(puzzle["grid"]) for puzzle in puzzles]
        crossed = [varieties.crossed_share(puzzle["grid"]) for puzzle in puzzles]
        shares = [statistics.mean(squares), max(squares), statistics.mean(crossed), min(crossed)]
        rows.append([language, len(puzzles), time, *(f"{share:.1%}" for share in shares)])
    table(["15x11", "made", "median time", "clue squares", "most", "crossed", "least"], rows)


BENCHMARKS = [searches, recast, arrowwords]
