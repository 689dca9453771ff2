"""Solves codewords and fill-ins, and inspects arrowwords, from their JSON with nothing from Clew.

The benchmarks use this too.
"""

import gzip
from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from pathlib import Path

DATA = Path(__file__).parents[2] / "src/clew/words/data"


def entries(grid):
    """The squares of each run of two letters or more."""
    found = []
    for down, right in ((0, 1), (1, 0)):
        for row, col in open_squares(grid):
            if not is_open(grid, row - down, col - right):
                run = []
                while is_open(grid, row + len(run) * down, col + len(run) * right):
                    run.append((row + len(run) * down, col + len(run) * right))
                found += [run] if len(run) > 1 else []
    return found


def is_open(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] != "#"


def open_squares(grid):
    return [(r, c) for r, row in enumerate(grid) for c, letter in enumerate(row) if letter != "#"]


def answers(grid):
    return ["".join(grid[row][col] for row, col in run) for run in entries(grid)]


def shape(word):
    return tuple(map(word.index, word))


@cache
def dictionary(language):
    """Every word of a language's folder, by the way that it repeats its letters."""
    folder = DATA / language
    files = [*folder.glob("bank/*.txt"), *folder.glob("child/*.txt")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    written = [line.partition(" | ")[0] for line in lines if " | " in line]
    for file in folder.glob("words.txt.gz"):
        written += [
            line.partition(";")[0] for line in gzip.decompress(file.read_bytes()).decode().split()
        ]
    by_shape = defaultdict(set)
    for each in written:
        word = "".join(filter(str.isalpha, each.upper().replace("Ё", "Е")))
        by_shape[shape(word)].add(word)
    return by_shape


def _decodings(choices, key):
    """`choices` has, for each coded word, the words that it may be."""
    backwards = {letter: code for code, letter in key.items()}

    def agrees(coded, word):
        return all(
            key.get(code, letter) == letter and backwards.get(letter, code) == code
            for code, letter in zip(coded, word, strict=True)
        )

    left = {}
    for coded, words in sorted(choices.items(), key=lambda pair: len(pair[1])):
        left[coded] = [word for word in words if agrees(coded, word)]
        if not left[coded]:
            return
    if not left:
        yield key
        return
    coded = min(left, key=lambda coded: len(left[coded]))
    for word in left.pop(coded):
        yield from _decodings(left, key | dict(zip(coded, word, strict=True)))


def codeword_solutions(grid, starters, words):
    """How many there are, up to two. `words` is as `dictionary` gives them."""
    own = answers(grid)
    choices = {
        coded: {
            *words.get(shape(coded), ()),
            *(each for each in own if shape(each) == shape(coded)),
        }
        for coded in own
    }
    return len(list(islice(_decodings(choices, {letter: letter for letter in starters}), 2)))


def starters_of(puzzle):
    return {puzzle["grid"][row][col] for row, col in puzzle["shown"]}


def _fittings(runs, words, letters):
    if not runs:
        yield letters
        return
    fitting = [
        [
            word
            for word in words
            if len(word) == len(run)
            if all(
                letters.get(square, each) == each for square, each in zip(run, word, strict=True)
            )
        ]
        for run in runs
    ]
    at = min(range(len(runs)), key=lambda at: len(fitting[at]))
    for word in fitting[at]:
        more = letters | dict(zip(runs[at], word, strict=True))
        yield from _fittings(runs[:at] + runs[at + 1 :], words - Counter([word]), more)


def fill_in_solutions(grid, shown):
    """How many there are, up to two."""
    letters = {(row, col): grid[row][col] for row, col in shown}
    return len(list(islice(_fittings(entries(grid), Counter(answers(grid)), letters), 2)))


def clue_square_share(grid):
    return "".join(grid).count("#") / (len(grid) * len(grid[0]))


def crossed_share(grid):
    uses = Counter(square for run in entries(grid) for square in run)
    return sum(count == 2 for count in uses.values()) / len(open_squares(grid))


def arrowword_faults(puzzle):
    grid = puzzle["grid"]
    runs = entries(grid)
    faults = [f"{word} is too short" for word in answers(grid) if len(word) < 3]
    if sorted(answers(grid)) != sorted(clue["answer"] for clue in puzzle["clues"] if clue["text"]):
        faults.append("not every entry has a clue")
    loads = Counter()
    for clue in puzzle["clues"]:
        row, col = clue["square"]
        loads[row, col] += 1
        if grid[row][col] != "#" or abs(row - clue["row"]) + abs(col - clue["col"]) != 1:
            faults.append(f"no arrow reaches {clue['answer']}")
    blocks = [(r, c) for r, row in enumerate(grid) for c, each in enumerate(row) if each == "#"]
    faults += [
        f"{square} has {loads[square]} clues" for square in blocks if not 1 <= loads[square] <= 2
    ]
    joined = set(runs[0])
    for _ in runs:
        joined.update(*(run for run in runs if not joined.isdisjoint(run)))
    if joined != set(open_squares(grid)):
        faults.append("the letters are not in one piece")
    return faults
