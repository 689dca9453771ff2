"""The Print screen's jobs, and the player's. A book from the page can name no file."""

import base64
import io
import re
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import Any

import pypdfium2
import tomli_w

from clew import book, text
from clew.book.gather import SectionOutOfTime
from clew.book.kinds import item_of
from clew.book.languages import code_of
from clew.book.making import Form, build_plan
from clew.book.plan import parse as parse_plan
from clew.book.play.document import puzzle_data, words_for
from clew.book.style import Style
from clew.crossword.formats import to_bytes
from clew.errors import InputError, whole_number
from clew.maze.formats.writing import as_text
from clew.sudoku import to_text
from clew.web.jobs import mazes, puzzles, tiled_mazes
from clew.web.jobs.shared import Answer, bytes_of, file_of
from clew.web.jobs.sudoku import grid_of

PAGES_AT_ONCE = 12
PREVIEW_HEIGHT = 1000  # pixels
_BOOK_KEYS = (
    *("title", "subtitle", "author", "copyright", "isbn", "how_to_play", "language", "paper"),
    *("large_print", "word_bank", "answers", "seed"),
)
_SECTION_KEYS = (
    *("kind", "title", "text", "count", "make", "grade", "rising", "symmetric", "size", "style"),
    *("per_page", "variant", "shape", "difficulty"),
)


def _subject(kind: str, state: dict[str, Any]) -> Any:
    """The puzzle of an item of the library."""
    if kind == "sudoku":
        return grid_of(state["givens"], state.get("rules"))
    if kind == "maze" and "tiled" in state:
        return tiled_mazes.of_state(state["tiled"])
    if kind == "maze":
        return mazes.of_json(state["walls"], state["start"], state["goals"], state["lattice"])
    return puzzles.of_json(state["puzzle"])


def _written(kind: str, state: dict[str, Any]) -> str:
    """An item as the text of a file."""
    subject = _subject(kind, state)
    if kind == "sudoku":
        return str(subject.line) if subject.rules.is_classic else to_text(subject)
    return as_text(subject) if kind == "maze" else to_bytes(subject, ".ipuz").decode()


def _table(values: dict[str, Any], keys: tuple[str, ...]) -> str:
    own = {key: values[key] for key in keys if values.get(key) not in (None, "")}
    return tomli_w.dumps(own, multiline_strings=True)


def _section_table(section: dict[str, Any]) -> str:
    written = []
    for number, state in enumerate(section.get("states", [])):
        try:
            written.append(_written(section["kind"], state))
        except InputError as error:
            raise _placed(error, section, number) from None
    own = {**section, "puzzles": written or None}
    return "[[section]]\n" + _table(own, (*_SECTION_KEYS, "puzzles"))


def _tables(settings: dict[str, Any], sections: list[dict[str, Any]]) -> list[str]:
    """The plan's text: its settings, and then each section."""
    head = _table({**settings, "version": 1}, ("version", *_BOOK_KEYS))
    return [head, *map(_section_table, sections)]


def _placed(error: InputError, section: dict[str, Any], number: int | None) -> InputError:
    """An error after the page's `label` for a section, and the name of one of its items."""
    place = section.get("label", "a section")
    if number is not None and "names" in section:
        place += f", “{section['names'][number]}”"
    return InputError(f"{place}: {error.cause}", hint=error.hint)


def _in_pages_terms(
    error: InputError, tables: list[str], sections: list[dict[str, Any]]
) -> InputError:
    """The user never saw the plan's lines, so an error names the section that has its line."""
    line = error.line or 0
    number = None
    if found := re.search(r"line (\d+), puzzle (\d+)$", error.file or ""):
        line = int(found[1])
        number = int(found[2]) - 1
    last_lines = list(accumulate(table.count("\n") + 1 for table in tables))
    at = bisect_left(last_lines, line)
    if at == 0:
        return InputError(error.cause, hint=error.hint)
    return _placed(error, sections[at - 1], number)


def plan(settings: dict[str, Any], sections: list[dict[str, Any]]) -> Answer:
    """The plan as a file for `clew book`. A section's `states` are items of the library."""
    return file_of("\n".join(_tables(settings, sections)).encode())


def build(settings: dict[str, Any], sections: list[dict[str, Any]], form: Form) -> Answer:
    tables = _tables(settings, sections)
    try:
        return file_of(build_plan(parse_plan(text.of("\n".join(tables)), Path()), form))
    except InputError as error:
        raise _in_pages_terms(error, tables, sections) from None
    except SectionOutOfTime as error:
        raise _in_pages_terms(error.fault, tables, sections) from None


def pages(file: str, first: int) -> Answer:
    """Pictures of some pages of a PDF, from the `first`, counting from 0."""
    first = whole_number("the first page", first, 0)
    pictures = []
    try:
        with pypdfium2.PdfDocument(bytes_of(file)) as document:
            for number in range(first, min(first + PAGES_AT_ONCE, len(document))):
                page = document[number]
                picture = page.render(
                    PREVIEW_HEIGHT / max(page.get_size()), grayscale=True
                ).to_pil()
                picture.save(stream := io.BytesIO(), "PNG")
                pictures.append(base64.b64encode(stream.getvalue()).decode())
            return {"pictures": pictures, "count": len(document)}
    except pypdfium2.PdfiumError:
        raise InputError("that is not a PDF") from None


def play(kind: str, state: dict[str, Any]) -> Answer:
    """What the player needs, for a setter to try an item."""
    style = Style(language=code_of(state.get("language", "en")))
    return {
        "puzzle": puzzle_data(item_of(_subject(kind, state), style), True),
        "words": words_for(style),
    }


def page_to_play(kind: str, state: dict[str, Any], answers: bool, title: str = "") -> Answer:
    subject = _subject(kind, state)
    if answers and kind == "crossword":
        puzzles.warn_if_unfinished(subject, "the page cannot check or reveal")
    language = state.get("language", "en")
    return file_of(book.html([subject], title=title, answers=answers, language=language))
