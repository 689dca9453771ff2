"""The Print screen's jobs, and the player's. A book from the page can name no file."""

import base64
import io
from dataclasses import dataclass, field

import pypdfium2

from clew import book
from clew.book import plan as plans
from clew.book.entries import Entry
from clew.book.frozen import as_file, as_toml, labels_of
from clew.book.gather import gathered
from clew.book.making import Edition, check_cover
from clew.book.plan import Form
from clew.book.redoing import in_the_same_room, others_like
from clew.errors import InputError, blaming, muted, one_of, whole_number
from clew.kinds import KINDS
from clew.play.document import puzzle_data, words_for
from clew.publishing.kind import Kind
from clew.publishing.languages import code_of
from clew.publishing.style import Style
from clew.records import Record
from clew.web.jobs.shared import Answer, bytes_of, file_of, warn_if_unanswered

PAGES_AT_ONCE = 12
PREVIEW_HEIGHT = 1000  # pixels
_TEXTS = ("title", "subtitle", "author", "copyright", "dedication", "isbn")
_CHOICES = ("how_to_play", "large_print", "word_bank", "name_line", "bound", "answers")
_SETTINGS = (*_TEXTS, "language", "paper", *_CHOICES, "seed")


@dataclass
class Puzzle:
    """One that `make` or `swap` gave. If it was opened on its own screen, it has a `state`."""

    text: str
    labels: Record
    suffix: str = ""
    state: Record | None = None


@dataclass
class Section:
    """A card of the Print screen, with its form's `values`.

    It has the name and state of any `items` of the library. One that was made has its `puzzles`.
    """

    kind: str
    label: str  # which an error names it by
    values: Record
    items: list[tuple[str, Record]] = field(default_factory=list)
    puzzles: list[Puzzle] = field(default_factory=list)
    seed: int | None = None

    def _held(self, name: str, state: Record, is_for_a_file: bool) -> plans.Named | str:
        kind = _kind_named(self.kind)
        place = f"{self.label}, {name}"
        with blaming(place):
            puzzle = kind.of_state(state)
        *_, fullest = kind.writers.values()
        return fullest(puzzle) if is_for_a_file else plans.Named(place, puzzle)

    def _frozen(self, at: int, puzzle: Puzzle, is_for_a_file: bool) -> Record:
        if puzzle.state is None:
            return {"text": puzzle.text} | puzzle.labels
        labels = dict(puzzle.labels)
        if _kind_named(self.kind).is_rated:  # afresh, as it may have been changed
            labels.pop("grade", None)
        return {"text": self._held(f"puzzle {at}", puzzle.state, is_for_a_file)} | labels

    def table(self, is_for_a_file: bool = False) -> Record:
        """As in a plan."""
        values = self.values
        table = {"kind": self.kind, "title": values["title"]}
        if self.kind == plans.TEXT:
            return _without_blanks(table | {"text": values["text"]})
        table["per_page"] = int(values["perPage"]) if values["perPage"] else None
        if self.items:
            table["puzzles"] = [
                self._held(f"“{name}”", state, is_for_a_file) for name, state in self.items
            ]
            return _without_blanks(table)
        if not self.puzzles:
            keys = _kind_named(self.kind).form.keys(values)
            return _without_blanks(table | keys | {"seed": self.seed})
        table["puzzle"] = [
            self._frozen(*each, is_for_a_file) for each in enumerate(self.puzzles, 1)
        ]
        return _without_blanks(table)


def _kind_named(name: str) -> Kind:
    return KINDS[one_of("the kind of puzzle", name, KINDS)]


def _without_blanks(table: Record) -> Record:
    return {key: value for key, value in table.items() if value not in (None, "")}


def _tables(settings: Record, sections: list[Section], is_for_a_file: bool = False) -> Record:
    chosen = {key: settings.get(key) for key in _SETTINGS}
    if settings.get("back"):
        chosen["cover"] = {"text": settings["back"]}
    tables = [section.table(is_for_a_file) for section in sections]
    return _without_blanks({"version": plans.VERSION} | chosen | {"section": tables})


def _checked(settings: Record, sections: list[Section]) -> plans.Plan:
    def locate(section: int | None, part: int | None, key: str | None) -> plans.Place:
        return plans.Place("" if section is None else sections[section].label)

    return plans.checked(_tables(settings, sections), locate, folder=None)


def _as_given(plan: plans.Plan, entry: Entry) -> Record:
    suffix, text = as_file(plan, entry)
    return {"text": text, "suffix": suffix, "labels": labels_of(entry)}


def plan(settings: Record, sections: list[Section]) -> Answer:
    """The plan as a file that `clew book` accepts."""
    _checked(settings, sections)
    return file_of(as_toml(_tables(settings, sections, is_for_a_file=True)).encode())


def make(settings: Record, sections: list[Section], form: Form) -> Answer:
    """Each section's new puzzles. The page keeps them, so that a change to one makes no other."""
    made = gathered(_checked(settings, sections).for_form(form))
    puzzles = [
        [] if section.items or section.puzzles else [_as_given(made.plan, each) for each in entries]
        for section, entries in zip(sections, made.entries, strict=True)
    ]
    return {"puzzles": puzzles}


def swap(settings: Record, sections: list[Section], number: int, seed: int) -> Answer:
    """Another puzzle like the one with this number."""
    with muted():
        made = gathered(_checked(settings, sections))
    number = whole_number("the puzzle's number", number, 1, len(made.every_entry))
    candidates = others_like(made, number, seed, plans.Place(f"Puzzle {number}"))
    return {"puzzle": _as_given(made.plan, in_the_same_room(made, number, candidates)[0])}


def build(settings: Record, sections: list[Section], form: Form) -> Answer:
    """For a PDF, also the `places` of its puzzles, in shares of a page."""
    checked = _checked(settings, sections)
    edition = Edition(checked, form)
    answer = file_of(edition.content())
    width, height = checked.style.size
    answer["places"] = [
        [number, page, box.x / width, box.y / height, box.width / width, box.height / height]
        for number, page, box in (edition.pages.places if form == "pdf" else [])
    ]
    return answer


def cover(settings: Record, sections: list[Section]) -> Answer:
    checked = _checked(settings, sections)
    check_cover(checked)
    return file_of(Edition(checked, "pdf").cover())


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
    return {"puzzle": puzzle_data(item, style, True), "words": words_for(style)}


def page_to_play(kind: str, state: Record, answers: bool, title: str) -> Answer:
    subject = _kind_named(kind).of_state(state)
    if answers:
        warn_if_unanswered(subject, "the page cannot check or reveal")
    language = state.get("language", "en")
    return file_of(book.html([subject], title=title, answers=answers, language=language))
