"""The Print screen's jobs, and the player's. A book from the page can name no file."""

import base64
import io
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2
import tomli_w

from clew import book
from clew.book import plan as plans
from clew.book.making import Form, build_plan
from clew.errors import InputError, blaming, one_of, whole_number
from clew.kinds import KINDS
from clew.play.document import puzzle_data, words_for
from clew.publishing.kind import Kind
from clew.publishing.languages import code_of
from clew.publishing.style import Style
from clew.records import Record
from clew.web.jobs.shared import Answer, bytes_of, file_of, warn_if_unanswered

PAGES_AT_ONCE = 12
PREVIEW_HEIGHT = 1000  # pixels
_SETTINGS = (
    *("title", "subtitle", "author", "copyright", "isbn", "how_to_play", "language", "paper"),
    *("large_print", "word_bank", "answers", "seed"),
)


@dataclass
class Section:
    """A card of the Print screen: its form's `values`, and the name and state of any `items`."""

    kind: str
    label: str  # which an error names it by
    values: Record
    items: list[tuple[str, Record]] = field(default_factory=list)

    def table(self) -> Record:
        """As in a plan."""
        values = self.values
        table = {"kind": self.kind, "title": values["title"]}
        if self.kind == plans.TEXT:
            return _without_blanks(table | {"text": values["text"]})
        table["per_page"] = int(values["perPage"]) if values["perPage"] else None
        if not self.items:
            return _without_blanks(table | _kind_named(self.kind).form.keys(values))
        table["puzzles"] = []
        for name, state in self.items:
            place = f"{self.label}, “{name}”"
            with blaming(place):
                table["puzzles"].append(plans.Named(place, _kind_named(self.kind).of_state(state)))
        return _without_blanks(table)


def _kind_named(name: str) -> Kind:
    return KINDS[one_of("the kind of puzzle", name, KINDS)]


def _without_blanks(table: Record) -> Record:
    return {key: value for key, value in table.items() if value not in (None, "")}


def _head(settings: Record) -> Record:
    chosen = {key: settings.get(key) for key in _SETTINGS}
    return _without_blanks({"version": plans.VERSION} | chosen)


def _checked(settings: Record, sections: list[Section]) -> plans.Plan:
    def locate(key: str | None, section: int | None) -> plans.Place:
        return plans.Place("" if section is None else sections[section].label)

    tables = _head(settings) | {"section": [section.table() for section in sections]}
    return plans.checked(tables, locate, Path())


def plan(settings: Record, sections: list[Section]) -> Answer:
    """The plan as a file that `clew book` accepts."""
    _checked(settings, sections)
    tables = [tomli_w.dumps(_head(settings), multiline_strings=True)]
    for section in sections:
        table = section.table()
        if section.items:
            write = KINDS[section.kind].write
            table["puzzles"] = [write(named.puzzle) for named in table["puzzles"]]
        tables.append("[[section]]\n" + tomli_w.dumps(table, multiline_strings=True))
    return file_of("\n".join(tables).encode())


def build(settings: Record, sections: list[Section], form: Form) -> Answer:
    return file_of(build_plan(_checked(settings, sections), form))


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


def play(kind: str, state: Record) -> Answer:
    """What the player needs, for a setter to try an item."""
    style = Style(language=code_of(state.get("language", "en")), is_on_paper=False)
    puzzle_kind = _kind_named(kind)
    item = puzzle_kind.item_of(puzzle_kind.of_state(state), style)
    return {"puzzle": puzzle_data(item, True), "words": words_for(style)}


def page_to_play(kind: str, state: Record, answers: bool, title: str) -> Answer:
    subject = _kind_named(kind).of_state(state)
    if answers:
        warn_if_unanswered(subject, "the page cannot check or reveal")
    language = state.get("language", "en")
    return file_of(book.html([subject], title=title, answers=answers, language=language))
