"""Word lists as files: a word a line, with or without a score."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from clew import files, text
from clew.crossword._lexicon import MAX_LETTERS, code_points
from clew.crossword.spelling import script, spell
from clew.crossword.words import DEFAULT_SCORE, MAX_ENTRIES, MAX_SCORE, WordList, check_count

MAX_BYTES = 200 * files.MEGABYTE
STRAY_SHARE = 0.05  # entries in another script are strays up to this share of a list
_HEADER = re.compile(r"(words?|entry|entries|answers?|слово|слова)\s*[;,\t]", re.IGNORECASE)
_SCORE = re.compile(r"[+-]?\d{1,10}([.,]\d+)?([eE][+-]?\d\d?)?", re.ASCII)
_TITLE_LINES = 5
Vocabulary = Iterable[str] | Mapping[str, int] | None


def read_words(
    *paths: files.FilePath, encoding: str | None = None, fold_accents: bool = False
) -> WordList:
    """Read and merge lists, the later overriding. With no paths, the built-in English list."""
    if not paths:
        return _english()
    scores: dict[str, int] = {}
    for path in paths:
        scores |= _Reader(text.read(path, MAX_BYTES, encoding), fold_accents).scores()
        check_count(len(scores), files.name_of(path))
    return WordList._of(scores)


def parse_words(content: str, *, fold_accents: bool = False) -> WordList:
    """Read a list from a string."""
    return words_of(text.of(content), fold_accents)


def words_of(source: text.Text, fold_accents: bool = False) -> WordList:
    return WordList._of(_Reader(source, fold_accents).scores())


def word_list(words: Vocabulary) -> WordList:
    """Whatever a caller may pass as words, as a list."""
    if words is None:
        return _english()
    return words if isinstance(words, WordList) else WordList(words)


@cache
def _english() -> WordList:
    packed = (Path(__file__).parent / "data" / "english.txt.gz").read_bytes()
    return parse_words(gzip.decompress(packed).decode("ascii"))


def _split(line: str) -> list[str]:
    """The word and whatever fields follow it."""
    bare = re.sub('"[^"]*"', "", line)
    for separator in ";\t,":
        if separator in bare:
            return text.cells(line.strip(separator + " "), separator)
    spaced = re.fullmatch(r"(.*\S) +([+-]?\d+)", line)
    return [spaced[1], spaced[2]] if spaced else text.cells(line, ";")


class _Reader:
    def __init__(self, source: text.Text, fold_accents: bool) -> None:
        self._source, self._fold = source, fold_accents
        self._skipped: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._score_of = {"": DEFAULT_SCORE}
        self._crowded = 0  # the first line that seems to hold a second word and score

    def scores(self) -> dict[str, int]:
        content = text.plain(self._source.content)
        if content.count("\n") >= MAX_ENTRIES:
            blank = content.count("\n\n") + content.endswith("\n")
            check_count(content.count("\n") + 1 - blank, self._source.name)
        lines = content.split("\n")
        self._drop_heading(lines)
        scores: dict[str, int] = {}
        score_of = self._score_of
        for number, line in enumerate(lines, 1):
            word, _, score = line.partition(";")
            if word.isalpha() and word.isascii() and score in score_of:  # nearly every line
                scores[word.upper()] = score_of[score]
            elif entry := self._read_line(number, line.strip()):
                scores[entry[0]] = entry[1]
        self._drop_strays(scores)
        reasons = "; ".join(
            f"{count:,} {why} ({self._examples[why]})" for why, count in self._skipped.items()
        )
        if not scores:
            cause = f"no line is a word: {reasons}" if reasons else "the word list is empty"
            raise self._source.error(cause, hint="give one word a line, or WORD;SCORE")
        if self._crowded:
            self._source.warn(
                f"only the first word of line {self._crowded} and any like it was read;"
                " give one word a line"
            )
        if reasons:
            self._source.warn(f"skipped {text.counted(self._skipped.total(), 'line')}: {reasons}")
        return scores

    def _skip(self, why: str, example: str) -> None:
        self._skipped[why] += 1
        self._examples.setdefault(why, example)

    def _drop_heading(self, lines: list[str]) -> None:
        """Blank a header row such as `word;score`, and a title above it or above a gap."""
        head = [line.replace('"', "").strip(" \t,;") for line in lines[: 4 * _TITLE_LINES]]
        scored = [bool(re.search(r"[;,\t]\W*\d", line)) for line in head]
        for index, line in enumerate(head[:_TITLE_LINES]):
            if scored[index]:
                return
            below = [has for has, row in list(zip(scored, head, strict=True))[index:] if row]
            if _HEADER.match(line) or (not line and len(below) > index and all(below)):
                for number, title in enumerate(head[:index], 1):
                    if title and not title.startswith(("#", "//")):
                        self._skip("taken as a title", f"line {number}: {text.excerpt(title)}")
                lines[: index + 1] = [""] * (index + 1)
                return
        stands_apart = len(head) > 3 and not head[1] and all(head[2:4])
        if stands_apart and " " in head[0] and spell(head[0]).isalpha():
            self._source.warn(
                f"line 1 ({text.excerpt(head[0])}) was taken as a word;"
                " if it is a title, start it with #"
            )

    def _read_line(self, number: int, line: str) -> tuple[str, int] | None:
        if line.isalpha() and (word := spell(line, self._fold)).isalpha():
            return word, DEFAULT_SCORE
        if not line.strip(' \t,;"') or line.startswith(("#", "//")):
            return None
        written, score, *further = [*_split(line.partition(" #")[0].strip()), ""]
        if len(further) > 2 and further[0].isalpha() and _SCORE.fullmatch(further[1]):
            self._crowded = self._crowded or number
        word = spell(written, self._fold)
        if not word.isalpha():
            why = "with characters that are not letters"
        elif not self._learn_score(score):
            why = "with a score that is not a number"
        else:
            return word, self._score_of[score]
        self._skip(why, f"line {number}: {text.excerpt(line)}")
        return None

    def _learn_score(self, score: str) -> bool:
        if score not in self._score_of and _SCORE.fullmatch(score):
            value = round(float(score.replace(",", ".")))
            self._score_of[score] = max(-MAX_SCORE, min(MAX_SCORE, value))
        return score in self._score_of

    def _drop_strays(self, scores: dict[str, int]) -> None:
        """Drop the few entries in another script, then any with letters past the 64 commonest."""
        joined = "".join(scores)
        if joined.isascii():
            return
        tally = np.bincount(code_points(joined))
        uses = Counter({chr(code): int(tally[code]) for code in np.flatnonzero(tally)})
        scripts: Counter[str] = Counter()
        for letter, count in uses.items():
            scripts[script(letter)] += count
        native = [
            letter
            for letter, _ in uses.most_common()
            if scripts[script(letter)] > STRAY_SHARE * len(joined)
        ]
        for why, letters in (
            ("in another script", uses.keys() - set(native)),
            (f"with letters past the commonest {MAX_LETTERS}", set(native[MAX_LETTERS:])),
        ):
            strays = [word for word in scores if not letters.isdisjoint(word)] if letters else []
            if len(strays) > 4 * STRAY_SHARE * len(scores):
                if len(uses) <= MAX_LETTERS:
                    return
                raise self._source.error(
                    f"the list uses {len(uses):,} letters, past the limit of {MAX_LETTERS}",
                    hint="--fold-accents may bring it under",
                )
            for word in strays:
                self._skip(why, text.excerpt(word))
                del scores[word]
