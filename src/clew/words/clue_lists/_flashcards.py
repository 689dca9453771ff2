"""Exports of flashcards: Anki's, which start with directives, and Quizlet's, on one line."""

import html
import re

from clew import text
from clew.pasted import Lines
from clew.text import rich
from clew.words.clue_lists import _rows, _signs
from clew.words.clue_lists._rows import Row

_DIRECTIVE = re.compile(
    r"(?im)^#(separator|html|columns|tags|deck|notetype|(?:tags|deck|notetype|guid) column):(.*)"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
_SOUND = re.compile(r"\[sound:[^\]]*\]")
_INNER = r"[,\t:–—]| - "  # between a term and its definition
_OUTER = re.compile(rf"[;|](?= ?[^;|]{{1,40}}?(?:{_INNER}))")  # between cards
_HTML = re.compile(r"<br ?/?>|</div>|&nbsp;")


def _side(cell: str, is_html: bool) -> str:
    """The text on one side of a card, with its emphasis and line breaks."""
    bare = _SOUND.sub("", cell if is_html else html.escape(cell))
    markup = re.sub(r"(?i)<div", "<br><div", bare.replace("&nbsp;", " "))
    lines = map(rich.trimmed, rich.lines(rich.from_html(markup)))
    return rich.joined("\n", filter(None, lines))


def _card(row: Row, is_html: bool, unused: set[str]) -> Row:
    """A note's fields. A cloze's first gap is the answer, and the sentence round it is the clue."""
    cells = ["" if str(at) in unused else cell for at, cell in enumerate(row.cells, 1)]
    for at, cell in enumerate(cells):
        if gap := _CLOZE.search(cell):
            sentence = _CLOZE.sub(r"\1", cell.replace(gap[0], "___"))
            cells = [*cells[:at], gap[1], sentence]
            break
    sides = [_side(cell, is_html) for cell in cells]
    return row._replace(cells=["" if side == "[picture]" else side for side in sides])


def anki_rows(source: text.Text, lines: Lines) -> list[Row] | None:
    """The notes of a text that is from Anki, with their deck, type, ID and tags left empty."""
    first = [line for _, line in lines[:20] if line]
    has_html = 2 * sum("\t" in line and bool(_HTML.search(line)) for line in first) > len(first)
    if not has_html and not _DIRECTIVE.match(source.content.lstrip()):
        return None
    directives = {key.lower(): value for key, value in _DIRECTIVE.findall(source.content)}
    named = directives.get("separator") or _rows.delimiter_of(lines) or "\t"
    delimiter = _SEPARATORS.get(named.strip().lower(), named[0])
    lines = [(number, line.removeprefix("#columns:")) for number, line in lines]
    unused = {value.strip() for key, value in directives.items() if key.endswith(" column")}
    is_html = has_html or directives.get("html", "").strip().lower() == "true"
    return [_card(row, is_html, unused) for row in _rows.cut(source, lines, delimiter)]


def on_one_line(row: Row) -> list[Row]:
    """The items of `tiger,Big cat;otter,River hunter`, or of `cat, dog, emu`."""
    line = row.bare.strip(" ;,|.")
    cards = [re.split(_INNER, card, maxsplit=1) for card in _OUTER.split(line)]
    if len(cards) > 1 and all(len(card) == 2 and card[0].count(" ") < 3 for card in cards):
        return [row._replace(cells=[side.strip() for side in card]) for card in cards]
    words = [word.strip() for word in re.split("[,;\t]", re.sub(r"^[\w ]*[Ww]ords:", "", line))]
    are_words = 4 * sum(" " in word for word in words) <= len(words)
    if len(words) > 2 and are_words and not _signs.first_sign(words[0]):
        return [row._replace(cells=[word]) for word in words if word]
    return [row]
