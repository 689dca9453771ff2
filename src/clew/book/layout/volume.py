"""A whole book's pages, in order."""

from dataclasses import replace
from typing import Any

from clew.book.layout import front, press
from clew.book.layout.answers import place_answers
from clew.book.layout.pages import Pages
from clew.book.layout.puzzles import Section
from clew.book.plan import TEXT
from clew.kinds import KINDS
from clew.publishing.items import Chapter
from clew.publishing.style import SMALL_PAGE, Style

ANSWERS = "answers"  # the kind of the chapter that has them


def _usual_per_page(kind: str, style: Style) -> int:
    if style.large_print:
        return 1
    return min(KINDS[kind].per_page, 2) if style.size[0] < SMALL_PAGE else KINDS[kind].per_page


def _in_order(chapters: list[Chapter], style: Style, settings: dict[str, Any]) -> list[Chapter]:
    items = [item for chapter in chapters for item in chapter.items]
    answers = []
    if settings.get("answers") != "none" and any(item.answer for item in items):
        per_page = settings.get("answers_per_page", 6)
        answers.append(Chapter(ANSWERS, style.say("answers"), items, per_page))
    first = [chapter for chapter in chapters if not chapter.is_last]
    return [*first, *answers, *(chapter for chapter in chapters if chapter.is_last)]


def _pages(chapters: list[Chapter], style: Style, settings: dict[str, Any]) -> Pages:
    pages = Pages(style, numbered=True)
    starts: list[int] = []
    if "title" in settings:
        front.title_page(pages, settings)
    if "copyright" in settings or "isbn" in settings:
        front.copyright_page(pages, settings)
    if "title" in settings:
        front.contents(pages, [chapter.title for chapter in chapters], starts)
    number = 1
    for chapter in chapters:
        starts.append(len(pages) + 1)
        if chapter.kind == TEXT:
            front.text_pages(pages, chapter.title, chapter.text)
        elif chapter.kind == ANSWERS:
            place_answers(pages, chapter.items, chapter.per_page or 1)
        else:
            per_page = chapter.per_page or _usual_per_page(chapter.kind, style)
            kinds = dict.fromkeys(item.variety or chapter.kind for item in chapter.items)
            ways = [style.say(f"how_{kind}") for kind in kinds if settings.get("how_to_play")]
            rules = " ".join(ways)
            Section(pages, chapter.title, chapter.items, per_page, number, rules).place()
            number += len(chapter.items)
    return pages


def lay_out(chapters: list[Chapter], style: Style, settings: dict[str, Any]) -> Pages:
    """The pages. A thicker book needs a wider inner margin, which may make it thicker again."""
    chapters = _in_order(chapters, style, settings)
    binding = press.binding_for(0)
    while True:
        pages = _pages(chapters, replace(style, binding=binding), settings)
        if press.binding_for(len(pages)) <= binding:
            return pages
        binding = press.binding_for(len(pages))
