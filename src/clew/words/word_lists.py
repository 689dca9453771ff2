"""Word lists as files: a word a line, with or without a score."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from clew import files, text
from clew.errors import blaming
from clew.messages import Message, Option
from clew.pasted import tables, titles
from clew.words._cached_lists import cached_list
from clew.words.bank import Bank
from clew.words.scored import DEFAULT_SCORE, MAX_ENTRIES, MAX_SCORE, WordList, check_count, list_of
from clew.words.spelling import MAX_LETTERS, PLAIN, Spelling, code_points, script, spell

MAX_BYTES = 200 * files.MEGABYTE
LEAST_CACHED_BYTES = 100_000  # a shorter list is read as quickly as it would be found in the cache
STRAY_SHARE = 0.05  # entries in another script are strays up to this share of a list
_WORD_COLUMN = re.compile(r"(?i)words?|entry|entries|answers?|terms?|lemma|слов[оа]")
_SCORE_COLUMN = re.compile(
    r"(?i)(\w+[ _])?(scores?|rating|weight|points|value|quality|freq(uency)?|count|оценка|частота)"
)
_OTHER_COLUMN = re.compile(r"(?i)length|len|letters|id|no\.?|#|rank|clues?|definition|длина")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,' ]\d{3})+(\.\d+)?", re.ASCII)  # as in 1,234
_SCORE = re.compile(r"[+-]?\d{1,10}([.,]\d+)?([eE][+-]?\d\d?)?", re.ASCII)
_HEAD_LINES = 4 * titles.MOST_TITLE_LINES  # enough to see whether the entries have scores
_TOTAL = re.compile(r"(?i)\W*((grand )?total|sum|average|итого|summe|gesamt)\W.*")
_COMMENT = ("#", "//")
Vocabulary = Iterable[str] | Mapping[str, int] | None


def read_words(
    *paths: files.File,
    encoding: str | None = None,
    fold_accents: bool = False,
    language: str | None = None,
    sheet: str | None = None,
) -> WordList:
    """Read and merge the lists at some `paths`, the later overriding; or with none, the built-in.

    `fold_accents` takes accents off, but for the letters of the `language`, a code such as "es".
    `encoding` and a spreadsheet's `sheet` are needed only where they are in doubt.
    """
    if not paths:
        return Bank().full_list
    spelling = Spelling(language, fold_accents)
    words = _read_one(paths[0], encoding, sheet, spelling)
    for path in paths[1:]:
        more = _read_one(path, encoding, sheet, spelling)
        with blaming(files.name_of(path)):  # together they may be too long
            words |= more
    return words


def _read_one(
    path: files.File, encoding: str | None, sheet: str | None, spelling: Spelling
) -> WordList:
    data = files.read_bytes(path, MAX_BYTES)
    name = files.name_of(path)

    def read() -> dict[str, int]:
        scores = _Reader(text.decode_list(data, name, encoding, sheet), spelling).scores()
        check_count(len(scores), name)
        return scores

    if len(data) < LEAST_CACHED_BYTES:
        return list_of(read())
    return cached_list(read, data, name, encoding, sheet, tuple(spelling))


def parse_words(
    content: str, *, fold_accents: bool = False, language: str | None = None
) -> WordList:
    """Read a list from its `content`. `fold_accents` and `language` are as for `read_words`."""
    return words_of(text.of(content), Spelling(language, fold_accents))


def words_of(source: text.Text, spelling: Spelling = PLAIN) -> WordList:
    """Read a list from decoded text."""
    return list_of(_Reader(source, spelling).scores())


def is_scored(source: text.Text) -> bool:
    """Whether most of a text's first lines have a score after their word."""
    lines = [line.strip() for line in source.content.split("\n", _HEAD_LINES)[:_HEAD_LINES]]
    rows = [_split(line) for line in lines if line and not line.startswith(_COMMENT)]
    scored = [row for row in rows if len(row) > 1 and _SCORE.fullmatch(row[1].replace(",", ""))]
    return 2 * len(scored) >= len(rows)


def word_list(words: Vocabulary) -> WordList:
    """Whatever a caller may pass as words, as a list."""
    if words is None:
        return Bank().full_list
    return words if isinstance(words, WordList) else WordList(words)


def _split(line: str, keeps_places: bool = False) -> list[str]:
    """The fields of a line. Unless it `keeps_places`, the first is the first that is not empty."""
    bare = re.sub('"[^"]*"', "", line)
    spaced = re.fullmatch(r"([^;\t,]*[^\s;,]) +([+-]?\d+(?:,\d{3})*)", line)
    if spaced:
        return [spaced[1], spaced[2]]
    for separator in ";\t,":
        if separator in bare:
            return tables.cells(line if keeps_places else line.strip(separator + " "), separator)
    return tables.cells(line, ";")


def _is_a_row_of_words(content: str) -> bool:
    """Whether a whole list is one line of three words or more, with no score."""
    parts = content.split()
    return "\n" not in content.strip() and len(parts) > 2 and all(map(str.isalpha, parts))


class _Columns(NamedTuple):
    word: int
    score: int | None


_USUAL = _Columns(word=0, score=1)


def _columns_named(line: str) -> _Columns | None:
    """The columns of a header such as `word,length,score`, if this line is one."""
    cells = _split(line.strip(" "), keeps_places=True)
    word = titles.column_named(cells, _WORD_COLUMN)
    if word is None or sum(map(bool, cells)) < 2 or any(map(_SCORE.fullmatch, cells)):
        return None
    score = titles.column_named(cells, _SCORE_COLUMN)
    if score is None:
        later = range(word + 1, len(cells))
        score = next((at for at in later if not _OTHER_COLUMN.fullmatch(cells[at])), None)
    return _Columns(word, score)


class _Reader:
    """Reads one list, and counts the lines that it skips by their cause."""

    def __init__(self, source: text.Text, spelling: Spelling) -> None:
        self._source = source
        self._spelling = spelling.suited_to([source.content])
        self._skipped: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._score_of = {"": DEFAULT_SCORE}
        self._crowded = 0  # the first line that seems to hold a second word and score
        self._columns = _USUAL
        self._has_header = False

    def scores(self) -> dict[str, int]:
        content = text.plain(self._source.content)
        if content.count("\n") >= MAX_ENTRIES:
            blank = content.count("\n\n")
            if content.endswith("\n"):
                blank += 1
            check_count(content.count("\n") + 1 - blank, self._source.name)
        lines = content.split("\n")
        self._drop_heading(lines)
        self._drop_total(lines)
        scores: dict[str, int] = {}
        score_of = self._score_of if self._columns == _USUAL else {}
        if self._spelling.language == "tr":
            score_of = {}  # not even ASCII has the usual capitals
        for number, line in enumerate(lines, 1):
            word, _, score = line.partition(";")
            if word.isalpha() and word.isascii() and score in score_of:  # nearly every line
                scores[word.upper()] = score_of[score]
            elif entry := self._read_line(number, line):
                word, value = entry
                scores[word] = value
        self._drop_strays(scores)
        reasons = "; ".join(
            f"{count:,} {why} ({self._examples[why]})" for why, count in self._skipped.items()
        )
        if not scores:
            cause = f"no line is a word: {reasons}" if reasons else "the word list is empty"
            raise self._source.error(cause, hint="give one word a line, or WORD;SCORE")
        if len(scores) == 1 and _is_a_row_of_words(content):
            cause = "it is not clear whether this line is one phrase, or several words"
            raise self._source.error(cause, hint="give one word a line, or WORD;SCORE")
        if self._crowded:
            self._source.warn(
                f"only the first word of line {self._crowded} and any like it was read;"
                " give one word a line"
            )
        are_lengths = len(scores) > 2 and all(len(word) == score for word, score in scores.items())
        if are_lengths and not self._has_header:
            cause = "it is not clear whether the second column has scores, or the words' lengths"
            hint = "name the columns in a first line, such as word,length,score or word,score"
            raise self._source.error(cause, hint=hint)
        if reasons:
            self._source.warn(f"skipped {text.counted(self._skipped.total(), 'line')}: {reasons}")
        return scores

    def _skip(self, why: str, example: str) -> None:
        self._skipped[why] += 1
        self._examples.setdefault(why, example)

    def _drop_heading(self, lines: list[str]) -> None:
        """Blank a header row such as `word;score`, and a title above it or above a gap."""
        head = [line.replace('"', "").strip(" \t,;") for line in lines[:_HEAD_LINES]]

        def has_score(line: str) -> bool:
            return bool(re.search(r"[;,\t]\W*\d", line))

        def ends_heading(at: int) -> bool:
            if has_score(head[at]) or _columns_named(lines[at]):
                return True
            below = [line for line in head[at:] if line]
            return not head[at] and len(below) > at and all(map(has_score, below))

        end = titles.find_header(range(len(head)), ends_heading)
        if end is None:
            stands_apart = len(head) > 3 and not head[1] and all(head[2:4])
            if stands_apart and " " in head[0] and spell(head[0]).isalpha():
                self._skip("taken as a title", f"line 1: {text.excerpt(head[0])}")
                lines[0] = ""
            return
        if has_score(head[end]):
            return
        for number, title in enumerate(head[:end], 1):
            if title and not title.startswith(_COMMENT):
                self._skip("taken as a title", f"line {number}: {text.excerpt(title)}")
        if columns := _columns_named(lines[end]):
            self._columns = columns
            self._has_header = True
        lines[: end + 1] = [""] * (end + 1)

    def _drop_total(self, lines: list[str]) -> None:
        """Blank a spreadsheet's last row, if it only sums or averages the scores above it."""
        last = next((at for at in reversed(range(len(lines))) if lines[at].strip(" \t,;")), 0)
        if not _TOTAL.fullmatch(lines[last]):
            return
        written = [self._fields(line)[1] for line in lines[: last + 1] if line.strip(" \t,;")]
        scores = [self._score_of[score] for score in written if score and self._learn_score(score)]
        if len(set(scores)) < 2:
            return
        *above, total = scores
        is_mean = "average" in lines[last].lower() and total == round(sum(above) / len(above))
        if is_mean or (len(above) > 1 and total == sum(above)):
            self._skip("taken as a total", f"line {last + 1}: {text.excerpt(lines[last])}")
            lines[last] = ""

    def _fields(self, line: str) -> list[str]:
        """The word, the score, and any further fields that no header accounts for."""
        bare = line.partition(" #")[0]
        if self._columns == _USUAL:
            return [*_split(bare.strip()), ""]
        cells = dict(enumerate(_split(bare.strip(" "), keeps_places=True)))
        word, score = self._columns
        return [cells.get(word, ""), "" if score is None else cells.get(score, "")]

    def _read_line(self, number: int, whole_line: str) -> tuple[str, int] | None:
        line = whole_line.strip()
        if line.isalpha() and (word := spell(line, self._spelling)).isalpha():
            return word, DEFAULT_SCORE
        if not line.strip(' \t,;"') or line.startswith(_COMMENT):
            return None
        written, score, *further = self._fields(whole_line)
        if len(further) > 2 and further[0].isalpha() and _SCORE.fullmatch(further[1]):
            self._crowded = self._crowded or number
        word = spell(written, self._spelling)
        if not word.isalpha():
            why = "with characters that are not letters"
        elif not self._learn_score(score):
            why = "with a score that is not a number"
        else:
            return word, self._score_of[score]
        self._skip(why, f"line {number}: {text.excerpt(line)}")
        return None

    def _learn_score(self, score: str) -> bool:
        """Note what a score's text stands for. False if it is not a number."""
        if score in self._score_of:
            return True
        if _GROUPED.fullmatch(score):
            number = re.sub("[,' ]", "", score)
        else:
            number = score.replace(",", ".")
        if not _SCORE.fullmatch(number):
            return False
        self._score_of[score] = max(-MAX_SCORE, min(MAX_SCORE, round(float(number))))
        return True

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
                    hint=Message(Option("fold_accents", True), " may bring it under"),
                )
            for word in strays:
                self._skip(why, text.excerpt(word))
                del scores[word]
