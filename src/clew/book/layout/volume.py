"""A whole book's pages, in order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from clew.book.chapters import chapters_of
from clew.book.gather import Book
from clew.book.layout import front, press
from clew.book.layout.answers import place_answers
from clew.book.layout.front import Listing
from clew.book.layout.pages import Pages
from clew.book.layout.puzzles import Section
from clew.book.layout.text import text_pages
from clew.draw import Picture
from clew.kinds import KINDS
from clew.publishing.items import Chapter, Item
from clew.publishing.style import SMALL_PAGE, Style
from clew.records import Record


def _usual_per_page(items: Sequence[Item], style: Style) -> int:
    """A pupil has a page to themselves."""
    if style.large_print or any(item.version or item.has_name_line for item in items):
        return 1
    most = min(KINDS[item.kind].per_page for item in items)
    return min(most, 2) if style.size[0] < SMALL_PAGE else most


def _ornament(items: Sequence[Item], settings: Record) -> Picture | None:
    """That of the commonest kind, unless the plan has chosen."""
    ((commonest, _),) = Counter(item.kind for item in items).most_common(1)
    choice = settings.get("ornament", True)
    return KINDS[commonest if choice is True else choice].ornament() if choice else None


def _grade_starts(items: Sequence[Item]) -> dict[str, int]:
    """The index at which each grade begins: if each kind goes through the same few, once."""
    starts: dict[str, int] = {}
    for at, item in enumerate(items):
        starts.setdefault(item.grade, at)
    starts.pop("", None)
    for kind in {item.kind for item in items if item.grade}:
        runs = [grade for grade, _ in groupby(item.grade for item in items if item.kind == kind)]
        if runs != list(starts):
            return {}
    return starts if len(starts) > 1 else {}


class _Volume:
    """A book's pages, at one width of inner margin."""

    def __init__(self, book: Book, chapters: list[Chapter], style: Style) -> None:
        self._book = book
        self._settings = book.plan.settings
        self._style = style
        self._chapters = sorted(chapters, key=lambda chapter: chapter.is_last)
        self._items = [item for chapter in chapters for item in chapter.items]
        self._answers = Chapter(style.say("answers"))
        if book.plan.has_answers and any(item.answer for item in self._items):
            self._chapters.insert(sum(not chapter.is_last for chapter in chapters), self._answers)
        self._starts: dict[int, int] = {}  # by the chapter's index
        self.pages = Pages(style, numbered=True)
        self._place_front()
        self._place_chapters()

    def _listings(self) -> Iterator[Listing]:
        number = 1
        for index, chapter in enumerate(self._chapters):
            yield Listing(chapter.title, partial(self._starts.__getitem__, index))
            for grade, at in _grade_starts(chapter.items).items():
                page = partial(self.pages.puzzle_page.__getitem__, number + at)
                yield Listing(self._style.say(grade), page, is_part=True)
            number += len(chapter.items)

    def _place_front(self) -> None:
        settings = self._settings
        has_title_page = "title" in settings and self._book.plan.is_bound
        if has_title_page:
            picture = self._book.pictures.get(settings.get("picture", ""))
            front.title_page(self.pages, settings, _ornament(self._items, settings), picture)
        if "copyright" in settings or "isbn" in settings:
            front.copyright_page(self.pages, settings)
        if "dedication" in settings:
            front.dedication_page(self.pages, settings["dedication"])
        if has_title_page:
            front.contents(self.pages, list(self._listings()))

    def _place_puzzles(self, chapter: Chapter, first: int) -> None:
        style = self._style
        items = chapter.items
        per_page = chapter.per_page or _usual_per_page(items, style)
        names = {item.variety or item.kind for item in items}
        has_one_way = self._settings.get("how_to_play") and len(names) == 1
        rules = style.say(f"how_{names.pop()}") if has_one_way else ""
        ornament = _ornament(items, self._settings)
        Section(self.pages, chapter.title, items, per_page, first, rules, ornament).place()

    def _place_chapters(self) -> None:
        number = 1
        for index, chapter in enumerate(self._chapters):
            self._starts[index] = len(self.pages) + 1
            if chapter is self._answers:
                place_answers(self.pages, self._items, self._settings.get("answers_per_page", 6))
            elif chapter.items:
                self._place_puzzles(chapter, number)
                number += len(chapter.items)
            else:
                text_pages(self.pages, chapter.title, chapter.blocks)


def lay_out(book: Book) -> Pages:
    """The pages. A thicker book needs a wider inner margin, which may make it thicker again."""
    chapters = chapters_of(book)
    style = book.plan.style
    if not book.plan.is_bound:
        return _Volume(book, chapters, style).pages
    binding = press.binding_for(0)
    while True:
        pages = _Volume(book, chapters, replace(style, binding=binding)).pages
        if press.binding_for(len(pages)) <= binding:
            return pages
        binding = press.binding_for(len(pages))
