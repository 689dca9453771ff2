"""An editor's checks of a made puzzle, using nothing from Clew. The benchmarks use them too."""

import itertools
import re
import unicodedata
from functools import cache
from pathlib import Path

from tests.crossword import oracle

BANK = Path(__file__).parents[2] / "src/clew/words/data/en/bank"


def letters(written):
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFD", written).upper())


@cache
def bank():
    """Each entry's fields: its written form, its score and region, and its unmarked clues."""
    paths = sorted(BANK.glob("?.txt"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    lines = [re.sub(r" \[u[sk]\]", "", line) for line in lines if not line.startswith("#")]
    rows = [line.split(" | ") for line in lines]
    return {letters(row[0]): row for row in rows}


def forms(word):
    """A word, and what the plainest endings make of it."""
    found = {word, word + "S", word + "ED", word + "ING"}
    if word.endswith(("S", "X", "CH", "SH", "O")):
        found.add(word + "ES")
    if word.endswith("E") and re.search("[AEIOUY]", word[:-1]):  # SHED is no form of SHE
        found |= {word + "D", word[:-1] + "ING"}
    if word.endswith("Y") and len(word) > 2:
        found |= {word[:-1] + "IES", word[:-1] + "IED"}
    if word.endswith("S") or not re.search("[AEIOUY]", word):  # PASS is no plural, nor MRED a tense
        found -= {word + "S", word + "ED", word + "ING"}
    return found


def are_forms(one, other):
    return one in forms(other) or other in forms(one)


def clue_words(clue):
    return {letters(word) for word in re.findall(r"[^\W\d]+", clue)} - {""}


def counts(rows):
    """The entries, blocks and threes."""
    lengths = [len(cells) for cells in oracle.runs(rows)]
    return len(lengths), "".join(rows).count("#"), lengths.count(3)


def pattern_faults(rows, style="american", mirror=False):
    """All that is wrong with the blocks, but for their numbers."""
    blocks = [[cell == "#" for cell in row] for row in rows]
    image = [row[::-1] for row in (blocks if mirror else blocks[::-1])]
    slots = list(oracle.runs(rows))
    every = [cell for cells in slots for cell in cells]
    white = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    tests = {
        "not symmetric": blocks != image,
        "in pieces": not oracle.is_one_piece(rows),
        "a short entry": min(map(len, slots)) < 3,
        "a square in no entry": set(every) != white,
    }
    if style == "american":
        tests["unchecked"] = len(every) != 2 * len(white)
        tests["hangs by a square"] = not all(
            oracle.is_one_piece(blocked(rows, *at)) for at in white
        )
    else:
        checks = ["".join(str(every.count(cell)) for cell in cells) for cells in slots]
        tests["underchecked"] = any(
            "11" in check or check.count("1") > check.count("2") for check in checks
        )
    return [fault for fault, is_found in tests.items() if is_found]


def blocked(rows, row, col):
    return [
        line[:col] + "#" + line[col + 1 :] if at == row else line for at, line in enumerate(rows)
    ]


def daily_faults(rows):
    """For an American 15x15."""
    limits = zip(("entries", "blocks", "threes"), counts(rows), (78, 42, 22), strict=True)
    return pattern_faults(rows) + [
        f"{count} {name}" for name, count, most in limits if count > most
    ]


def fill_faults(rows, clues, words, theme=()):
    """All that is wrong with the entries, and with the clues, which are by answer."""
    entries = [oracle.spelt(rows, cells) for cells in oracle.runs(rows)]
    found = [f"{word} is missing" for word in theme if word not in entries]
    found += [
        f"{word} is not listed" for word in entries if word not in words and word not in theme
    ]
    for one, other in itertools.combinations(entries, 2):
        if are_forms(one, other) and not (one in theme and other in theme):
            found.append(f"{one} and {other} share a stem")
    for answer, clue in clues.items():
        for word, other in itertools.product(clue_words(clue), entries):
            if other != answer and len(word) > 2 and are_forms(word, other):
                if not (answer in theme and other in theme):
                    found.append(f"the clue for {answer} gives away {other}")
    return found


def across(rows):
    return re.findall("[^#]{2,}", "#".join(rows))


def long_downs(rows):
    return sum(len(word) >= 8 for word in across(map("".join, zip(*rows, strict=True))))


def theme_faults(rows, theme):
    """For a theme that should run across in order, with nothing as long beside it."""
    entries = across(rows)
    found = [] if [word for word in entries if word in theme] == list(theme) else ["out of order"]
    shortest = min(len(word) for word in theme if len(word) >= 8)
    for word, opposite in zip(entries, reversed(entries), strict=True):
        if len(word) >= shortest and word not in theme and opposite not in theme:
            found.append(f"{word} is as long as the theme")
    return found


def revision_faults(before, after, unwanted, theme=()):
    """All that is wrong with the clues `after` an entry was replaced. They are by answer."""
    found = [f"{unwanted} is still there"] if unwanted in after else []
    found += [f"{word} has gone" for word in theme if word not in after]
    for word, clue in after.items():
        if word in before and clue != before[word]:
            found.append(f"{word} has lost its clue")
        if word not in before and not clue:
            found.append(f"{word} has no clue")
    gone = [int(bank()[word][1][:2]) for word in before if word not in after]
    for word in after.keys() - before.keys():
        if int(bank()[word][1][:2]) < min(gone) - 10:
            found.append(f"{word} is much weaker than what went")
    return found
