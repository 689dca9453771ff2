"""Rebuild the table of British spellings from Debian's `scowl` package.

It lists each word of the clue bank that SCOWL has only as American, if one of the usual changes
turns it into a word that SCOWL has only as British.
"""

import argparse
import re
from pathlib import Path

from clew.words import Bank

HEADING = "# American spellings that the bank uses, each with the British one. From SCOWL.\n"
CHANGES = [
    ("or", "our"),
    ("iz", "is"),
    ("yz", "ys"),
    ("er", "re"),
    ("er", "r"),
    ("l", "ll"),
    ("ll", "l"),
    ("se", "ce"),
    ("c", "s"),
    ("e", "ae"),
    ("e", "oe"),
    ("og", "ogue"),
    ("ol", "oul"),
    ("ow", "ough"),
    ("ay", "ey"),
    ("z", "s"),
    ("sk", "sc"),
    ("mu", "mou"),
    ("paj", "pyj"),
    ("elry", "ellery"),
    ("inum", "inium"),
    ("euver", "oeuvre"),
    ("air", "aero"),
]
HIGHEST_LEVEL = 70
OTHER_WORDS = {
    "bel",
    "borg",
    "ceres",
    "cesar",
    "clares",
    "dora",
    "fosse",
    "manila",
    "pandora",
    "pe",
    "penne",
    "prized",
}  # the changes fit them by chance


def words_of(folder: Path, spelling: str) -> set[str]:
    paths = folder.glob(f"{spelling}-words.*")
    common = (path for path in paths if int(path.suffix[1:]) <= HIGHEST_LEVEL)
    return {word for path in common for word in path.read_text("utf-8").split()}


def changed(word: str) -> set[str]:
    """The word with any one change made in any one place."""
    return {
        word[: found.start()] + new + word[found.end() :]
        for old, new in CHANGES
        for found in re.finditer(old, word)
    }


def spellings(folder: Path) -> dict[str, str]:
    bank = " ".join(path.read_text("utf-8") for path in Bank().path.glob("*/*.txt"))
    used = set(re.findall("[a-z]+", bank.lower()))
    american = words_of(folder, "american") - words_of(folder, "english")
    british = words_of(folder, "british")
    table = {}
    for word in sorted(used & american - british - OTHER_WORDS):
        once = changed(word)
        twice = {again for each in once for again in changed(each)}
        if found := (once & british) or (twice & british):
            table[word] = min(found)
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, nargs="?", default=Path("/usr/share/dict/scowl"))
    table = spellings(parser.parse_args().scowl)
    lines = "".join(f"{american} {british}\n" for american, british in table.items())
    (Bank().path / "spellings-uk.txt").write_text(HEADING + lines, "utf-8")
    print(f"{len(table):,} spellings")
