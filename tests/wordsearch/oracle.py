"""Reads a word search as its solver would, with nothing from Clew. The benchmarks use this too."""

from collections import Counter
from pathlib import Path

DATA = Path(__file__).parents[2] / "src/clew/words/data"
WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
ALLOWED = {
    "child": {(0, 1), (1, 0)},
    "easy": {(0, 1), (1, 0), (1, 1), (-1, 1)},
    "hard": set(WAYS),
}


def squares_of(word, row, col, step):
    return [(row + at * step[0], col + at * step[1]) for at in range(len(word))]


def places(grid, word):
    """Each set of squares that spells a word in a line."""
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    starts = [square for square in letters if letters[square] == word[0]]
    lines = (squares_of(word, *start, way) for start in starts for way in WAYS)
    return {frozenset(line) for line in lines if list(map(letters.get, line)) == list(word)}


def homes(puzzle):
    """The squares of each word, by the puzzle's JSON."""
    return {
        each["word"]: squares_of(each["word"], each["row"], each["col"], each["step"])
        for each in puzzle["words"]
    }


def shared_letters(lines):
    return sum(count > 1 for count in Counter(square for line in lines for square in line).values())


def left_over(puzzle):
    used = {square for line in homes(puzzle).values() for square in line}
    return "".join(
        letter
        for r, row in enumerate(puzzle["grid"])
        for c, letter in enumerate(row)
        if (r, c) not in used and letter != "#"
    )


def unfit_words(language):
    lines = (DATA / language / "unfit.txt").read_text("utf-8").splitlines()
    return [word[::-1].upper() for line in lines if line[0] != "#" for word in line.split()]


def faults(puzzle, language="en"):
    """All that is wrong with a puzzle's JSON."""
    grid = puzzle["grid"]
    lines = homes(puzzle)
    found = [
        f"{word} is not just where it is said to be"
        for word, line in lines.items()
        if places(grid, word) != {frozenset(line)} or [grid[r][c] for r, c in line] != list(word)
    ]
    found += [
        f"{each['word']} runs the wrong way"
        for each in puzzle["words"]
        if tuple(each["step"]) not in ALLOWED[puzzle["level"]]
    ]
    capitals = [row.upper() for row in grid]
    for word in unfit_words(language):
        for place in places(capitals, word):
            if not any(place <= set(line) for line in lines.values()):
                found.append(f"{word} is spelt")
    return found
