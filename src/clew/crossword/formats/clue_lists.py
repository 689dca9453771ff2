"""Lists of words with their clues: `word: clue`, CSV, or pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter

from clew import files, text
from clew.crossword.spelling import spell

MAX_BYTES = 50 * files.MEGABYTE
_SEPARATOR = re.compile(r"[:;,=]| [-–—] ")
_WORD = re.compile(r"(?i)words?|answers?|entry|terms?|solution|слово|ответ|mot|palabra|wort")
_CLUE = re.compile(
    r"(?i)clues?|hints?|definitions?|questions?|вопрос|определение|подсказка|pista|définition|hinweis"
)


def read_clues(path: files.FilePath, *, encoding: str | None = None) -> dict[str, str]:
    """Each word as written, with its clue or an empty string."""
    return parse(text.read(path, MAX_BYTES, encoding))


def _rows(source: text.Text) -> list[tuple[int, list[str]]]:
    """The separator is the one that comes first in most lines, since a clue may hold any."""
    content = re.sub(
        r"(?m)^\s*?(#|//).*$", "", source.content.replace("：", ":").replace("\xa0", " ")
    )
    lines = content.split("\n")
    bare = (re.sub(r'^\s*"[^"]*"', "", line.strip()) for line in lines[:1000])
    firsts = Counter(
        found[0] for line in bare if (found := re.search("\t", line) or _SEPARATOR.search(line))
    )
    separator = max(firsts, key=firsts.__getitem__, default="\t")
    if separator not in ",;\t":
        pairs = (
            re.split(re.escape(separator) if separator in line else _SEPARATOR, line, maxsplit=1)
            for line in lines
        )
        return list(enumerate(pairs, 1))
    reader, rows = (
        csv.reader(
            io.StringIO(content),
            delimiter=separator,
            skipinitialspace=separator != "\t",
            strict=True,
        ),
        [],
    )
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error:  # quotation marks that are part of a clue
        rows = [(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    filled = [row for _, row in rows if any(map(str.strip, row))]
    if (
        len(filled) == 1
        and len(filled[0]) > 2
        and all(" " not in each.strip() for each in filled[0])
    ):
        return [(1, [word]) for word in filled[0]]  # words alone, on one line
    if separator == "\t" or (
        len({len(row) for row in filled}) == 1
        and any(_WORD.fullmatch(each.strip()) for row in filled[:5] for each in row)
    ):
        return rows
    # Typed by hand, so the clue's own commas are not quoted.
    return [
        (number, [*row[:1], f"{separator} ".join(filter(None, row[1:]))]) for number, row in rows
    ]


def parse(source: text.Text) -> dict[str, str]:
    rows = [
        (number, [cell.strip() for cell in row])
        for number, row in _rows(source)
        if any(map(str.strip, row))
    ]
    word_at, clue_at, titles = 0, 1, []
    for index, (_, row) in enumerate(rows[:5]):
        kinds = [
            next((at for at, cell in enumerate(row) if form.fullmatch(cell)), None)
            for form in (_WORD, _CLUE)
        ]
        if kinds[0] is not None and kinds[1] is not None:
            word_at, clue_at, titles, rows = kinds[0], kinds[1], rows[:index], rows[index + 1 :]
            break
    else:
        if (
            rows
            and all(row[0].rstrip(".").isdigit() or not row[0] for _, row in rows)
            and all(len(row) > 1 for _, row in rows)
        ):
            word_at, clue_at = 1, 2  # numbered, or with an empty first column
        has_clue = [any(row[clue_at:]) for _, row in rows]
        if (
            len(rows) > 2
            and not has_clue[0]
            and all(has_clue[1:])
            and (" " in rows[0][1][0] or rows[1][0] > rows[0][0] + 1)
        ):
            titles, rows = rows[:1], rows[1:]
    for number, row in titles:
        source.warn(f"line {number} ({text.excerpt(row[0])}) was taken as a title")
    clues: dict[str, str] = {}
    first_line: dict[str, int] = {}
    for number, row in rows:
        word, clue = (
            " ".join(row[at].split()) if at < len(row) else "" for at in (word_at, clue_at)
        )
        word = re.sub(r"^(\d+[.)]|[-•*]) +", "", text.plain(word))
        if not word:
            raise source.error("this line has a clue but no word", number)
        if first_line.setdefault(spell(word), number) != number:
            source.warn(
                f"line {number} was skipped: {word} is on line {first_line[spell(word)]} too"
            )
        else:
            clues[word] = clue
    if not clues:
        raise source.error("there are no words here", hint="give one a line, as word: clue")
    return clues
