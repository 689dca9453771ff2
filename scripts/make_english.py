"""Rebuild the SCOWL part of the built-in English list from Debian's `scowl` package.

A word scores 100 minus its SCOWL level, so the commonest score 90 and the rarest kept score 30.
Names lose 10 more. Abbreviations, possessives and the words in screened.txt are left out.
"""

import argparse
import codecs
import fnmatch
import gzip
import re
from pathlib import Path

from clew.words.spelling import spell

HERE = Path(__file__).parent
TARGET = HERE.parent / "src" / "clew" / "words" / "data" / "en" / "words.txt.gz"
SOURCES = re.compile(r"(english|american)-(words|upper|proper-names)\.(\d+)")
HIGHEST_LEVEL = 70
NAME_PENALTY = 10


def screen() -> re.Pattern[str]:
    lines = (HERE / "screened.txt").read_text().splitlines()
    hidden = " ".join(line for line in lines if not line.startswith("#"))
    patterns = codecs.decode(hidden, "rot13").upper().split()
    plurals = [pattern + "S" for pattern in patterns if pattern.isalpha()]
    return re.compile("|".join(map(fnmatch.translate, patterns + plurals)))


def english(folder: Path) -> dict[str, int]:
    scores: dict[str, int] = {}
    for path in sorted(folder.iterdir()):
        source = SOURCES.fullmatch(path.name)
        if not source or int(source[3]) > HIGHEST_LEVEL:
            continue
        score = 100 - int(source[3]) - (0 if source[2] == "words" else NAME_PENALTY)
        for written in path.read_text(encoding="utf-8").split():
            word = spell(written, fold_accents=True)
            is_abbreviation = not written[1:].islower() or not re.search("[AEIOUY]", word)
            is_symbol = len(word) < (2 if written.islower() else 3)  # such as Fe and Cu
            if "'" not in written and word.isascii() and not (is_symbol or is_abbreviation):
                scores[word] = max(score, scores.get(word, 0))
    screened = screen()
    return {word: scores[word] for word in sorted(scores) if not screened.match(word)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, nargs="?", default=Path("/usr/share/dict/scowl"))
    words = english(parser.parse_args().scowl)
    lines = "".join(f"{word};{score}\n" for word, score in words.items())
    TARGET.write_bytes(gzip.compress(lines.encode("ascii"), mtime=0))
    print(f"{len(words):,} words")
