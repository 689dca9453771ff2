"""A plan's book: as a PDF with its cover, as a page to play on, or frozen into files."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from clew.book import frozen, redoing
from clew.book import plan as plans
from clew.book.chapters import chapters_of
from clew.book.gather import Book, gathered
from clew.book.layout import press
from clew.book.layout.cover import cover_of
from clew.book.layout.pages import Pages
from clew.book.layout.volume import lay_out
from clew.book.plan import Form, Plan
from clew.draw import Picture, pdf
from clew.errors import InputError, warn
from clew.files import FilePath
from clew.play.document import document
from clew.text import listed

DRAWING_SHARE = 0.2  # of a book's time, for the progress bar
Progress = Callable[[float], None] | None


def check_cover(plan: Plan) -> None:
    if "title" not in plan.settings:
        raise InputError("a cover needs the book's title", file=plan.name, hint='add title = "..."')


class Edition:
    """A plan's puzzles, which are made once, for whatever is then wanted of them."""

    def __init__(
        self, plan: Plan, form: Form, jobs: int | None = 1, progress: Progress = None
    ) -> None:
        self._form = form
        self._report = progress or (lambda fraction: None)
        self._plan = plan.for_form(form)
        self.book: Book = gathered(
            self._plan, jobs, lambda done: self._report((1 - DRAWING_SHARE) * done)
        )
        entries = enumerate(self.book.every_entry, 1)
        unknown = [str(number) for number, entry in entries if not entry.item.answer]
        if plan.has_answers and unknown:
            warn(f"no answer is known, so none is printed, for puzzle {listed(unknown)}")

    @cached_property
    def pages(self) -> Pages:
        """With a note of anything that a printer would refuse."""
        plan = self._plan
        pages = lay_out(self.book)
        if "title" in plan.settings and plan.is_bound:
            press.check_book(plan.style, len(pages))
        if "isbn" in plan.settings:
            press.check_isbn(plan.settings["isbn"])
        return pages

    def _drawn(self) -> Iterator[Picture]:
        for number, page in enumerate(self.pages.pictures(), 1):
            yield page
            self._report(1 - DRAWING_SHARE * (1 - number / len(self.pages)))

    def _as_pdf(self, pictures: Iterator[Picture]) -> bytes:
        title, author = (self._plan.settings.get(key, "") for key in ("title", "author"))
        return pdf.render(pictures, self._plan.style.face, title, author)

    def content(self) -> bytes:
        plan = self._plan
        if self._form == "pdf":
            return self._as_pdf(press.printable(self._drawn(), plan.style))
        picture = self.book.pictures.get(plan.settings.get("picture", ""))
        chapters = chapters_of(self.book)
        return document(
            chapters, plan.style, plan.settings, has_answers=plan.has_answers, picture=picture
        )

    def cover(self) -> bytes:
        return self._as_pdf(cover_of(self.book, len(self.pages)))


def build(
    plan: FilePath,
    *,
    seed: int | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Progress = None,
    language: str | None = None,
    form: Form = "pdf",
) -> bytes:
    """The book that the `plan` file describes, in the `form` of a PDF or of a page to play on.

    `seed`, `font` and `language` override its own, and `encoding` is that of its files. `jobs` is
    how many cores to use, or None for all. `progress` is called with the fraction done.
    """
    checked = plans.read(plan, encoding).overridden(seed, font, language)
    return Edition(checked, form, jobs, progress).content()


def cover(
    plan: FilePath,
    *,
    seed: int | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Progress = None,
    language: str | None = None,
) -> bytes:
    """The cover of a `plan`'s book, as the PDF that a printer takes.

    Its spine depends on the pages, so the book is made too, unless it is frozen. `seed`, `font`,
    `encoding`, `jobs`, `progress` and `language` are as for `build`.
    """
    checked = plans.read(plan, encoding).overridden(seed, font, language)
    check_cover(checked)
    return Edition(checked, "pdf", jobs, progress).cover()


def freeze(
    plan: FilePath,
    folder: FilePath,
    *,
    seed: int | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Progress = None,
    language: str | None = None,
) -> Path:
    """Write each puzzle of a `plan` as a file in a `folder`, and give the plan that names them.

    `seed`, `font`, `encoding`, `jobs`, `progress` and `language` are as for `build`.
    """
    checked = plans.read(plan, encoding).overridden(seed, font, language)
    frozen.check_folder(Path(folder))
    return frozen.freeze(Edition(checked, "pdf", jobs, progress).book, Path(folder))


def redo(
    plan: FilePath, number: int, *, seed: int | None = None, encoding: str | None = None
) -> Path:
    """Put another like it in place of the puzzle with some `number`, in a frozen book's `plan`.

    Gives the file in which the old one is kept. Another `seed` gives another puzzle, and `encoding`
    is as for `build`.
    """
    return redoing.redo(plan, number, seed, encoding).kept
