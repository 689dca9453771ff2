"""A crossword as a page to play on takes it."""

import unicodedata
from typing import Any

from clew.crossword import Crossword
from clew.crossword.kind._varieties import arrows_on_a_screen, code_on_a_screen
from clew.crossword.picture import printed_labels
from clew.crossword.picture.grid import is_long_rebus, left_out
from clew.publishing.items import Paragraph, checksum
from clew.publishing.prose import runs
from clew.publishing.style import Style

# A touch keyboard has a whole alphabet, so that it does not show which letters are used.
_LATIN = {
    "en": "QWERTYUIOP ASDFGHJKL ZXCVBNM",
    "es": "QWERTYUIOP ASDFGHJKLÑ ZXCVBNM",
    "fr": "AZERTYUIOP QSDFGHJKLM WXCVBN",
    "de": "QWERTZUIOPÜ ASDFGHJKLÖÄ YXCVBNM",
    "tr": "QWERTYUIOPĞÜ ASDFGHJKLŞİ ZXCVBNMÖÇ",
}
_OTHERS = [
    "ЙЦУКЕНГШЩЗХ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮЪ",
    "ΕΡΤΥΘΙΟΠ ΑΣΔΦΓΗΞΚΛ ΖΧΨΩΒΝΜ",
    "קראטוןםפ שדגכעיחלךף זסבהנמצתץ",
]
_KEYS_A_ROW = 10
_LIGHT_ACCENTS = dict.fromkeys([0x300, 0x301, 0x302, 0x308])  # which a solver need not type


def _plain(content: str) -> str:
    """As `plain` in crossword/player.js."""
    bare = unicodedata.normalize("NFD", content).translate(_LIGHT_ACCENTS)
    return unicodedata.normalize("NFC", bare)


def _rebus_sums(contents: list[str]) -> list[int]:
    """What tells that a grid is solved when any rebus may be given just its first letter.

    That is a checksum of all the first letters; and one of those with each rebus, after its place.
    """
    initials = ",".join(content[0] for content in contents)
    whole = [
        f"{initials};{at};{content}" for at, content in enumerate(contents) if len(content) > 1
    ]
    return list(map(checksum, [initials, *whole]))


def _keyboard(contents: list[str], language: str) -> list[list[str]]:
    """Rows of keys: the layout that has most of these squares' letters, and then any others."""
    letters = {
        _plain(letter)
        for content in contents
        for letter in (content if is_long_rebus(content) else [content])
    }
    if "İ" in letters:
        language = "tr"
    elif language == "tr" and letters.isdisjoint("ÇĞŞ"):  # its i is then the usual one
        language = "en"
    layouts = [_LATIN.get(language, _LATIN["en"]), *_OTHERS]
    best = max(layouts, key=lambda layout: len(letters.intersection(layout)))
    rows = [list(row) for row in best.split()] if not letters or letters & set(best) else []
    others = letters - set(best)
    if any(map(str.isdigit, others)):
        others |= set("0123456789")
    rest = sorted(others)
    return [rest[at : at + _KEYS_A_ROW] for at in range(0, len(rest), _KEYS_A_ROW)] + rows


def _entries(puzzle: Crossword) -> list[dict[str, Any]]:
    """Each slot with its clue. `further` are the places in this list of the slots it runs into."""
    slots = puzzle.slots
    entries = []
    for slot in slots:
        further = puzzle.further_slots(slot)
        labels = [puzzle.label(slot), *(puzzle.reference(part) for part in further)]
        entries.append(
            {
                "slot": [slot.row, slot.col, slot.length, slot.direction],
                "label": ", ".join(labels),
                "clue": runs(puzzle.clue(slot)),
                "further": list(map(slots.index, further)),
            }
        )
    return entries


def data_of(
    puzzle: Crossword, lists: list[tuple[str, list[Paragraph]]], style: Style, has_answers: bool
) -> dict[str, Any]:
    """`lists` are those beside the slots' clues. Without its answers, only a checksum is given."""
    grid = puzzle.grid
    cells = puzzle.cells
    contents = [content for row in cells for content in row if content not in ("#", ".")]
    data: dict[str, Any] = {
        "kind": "crossword",
        "rows": ["".join("#" if square == "#" else "." for square in row) for row in grid.rows],
        "bars": sorted(grid.bars),
        "circles": sorted(puzzle.circles),
        "missing": sorted(left_out(puzzle)),
        "shading": {f"{row},{col}": colour for (row, col), colour in puzzle.shading.items()},
        "shown": {f"{row},{col}": cells[row][col] for row, col in sorted(puzzle.shown)},
        "labels": [[*cell, label] for cell, label in printed_labels(puzzle).items()],
        "fromRight": puzzle.runs_from_the_right,
        "hasRebus": any(map(is_long_rebus, contents)),
        "keyboard": _keyboard(contents, style.language),
        "headings": {way: puzzle.headings.get(way, style.say(way)) for way in ("across", "down")},
        "entries": _entries(puzzle),
        "lists": [
            [heading, [[number, runs(text)] for number, text in paragraphs]]
            for heading, paragraphs in lists
        ],
    }
    if puzzle.clue_squares:
        data["arrows"] = arrows_on_a_screen(puzzle, style.language)
        data["labels"] = data["arrows"].pop("labels")
    if puzzle.code:
        data["code"] = code_on_a_screen(puzzle)
    if puzzle.solution_cells:
        data["solutionCells"] = puzzle.solution_cells
    if not all(grid.is_full(slot) for slot in grid.slots):
        return data
    in_slots = sorted({cell for slot in grid.slots for cell in slot.cells})
    typed = [_plain(cells[row][col]) for row, col in in_slots]
    data["checksum"] = checksum(",".join(typed))
    if not has_answers and any(len(content) > 1 for content in typed):
        data["rebusSums"] = _rebus_sums(typed)
    if has_answers:
        data["solution"] = cells
    return data
