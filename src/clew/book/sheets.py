"""Some puzzles to hand out, as the bytes of a PDF, or of a page to play on."""

from collections.abc import Iterable
from typing import Any, Literal

from clew.book import plan as plans
from clew.book.layout import press
from clew.book.layout.answers import place_answers
from clew.book.layout.pages import Pages
from clew.book.layout.puzzles import Section
from clew.draw import pdf
from clew.errors import InputError, one_of
from clew.files import FilePath
from clew.kinds import kind_of
from clew.play.document import document
from clew.publishing.items import Chapter, version_letter
from clew.publishing.languages import code_of
from clew.publishing.prose import typeset
from clew.publishing.style import ARRANGEMENTS, Style, size_of_paper

SET_KEY = 6  # answers to a page, at most, for a class set


def _chapter(
    puzzles: Iterable[Any],
    title: str,
    style: Style,
    name_line: bool,
    instructions: str,
    versions: bool,
) -> Chapter:
    """Some puzzles under a title. A lone crossword's own will do, and so will a class set's."""
    if len(title) > plans.MAX_HEADING:
        raise InputError(f"a title may have at most {plans.MAX_HEADING} characters")
    instructions = typeset(instructions, style.language)
    items = []
    for at, puzzle in enumerate(puzzles):
        item = kind_of(puzzle).item_of(puzzle, style)
        item = item._replace(has_name_line=name_line, instructions=instructions)
        items.append(item._replace(version=version_letter(at, style)) if versions else item)
    if not items:
        raise InputError("there is nothing to print")
    is_one_puzzle = len({item.label for item in items}) == 1 if versions else len(items) == 1
    has_own_title = is_one_puzzle and (items[0].lists or items[0].variety)
    return Chapter(title or (items[0].label if has_own_title else ""), items)


def sheet(
    puzzles: Iterable[Any],
    *,
    title: str = "",
    answers: Literal["page", "none", "only"] = "page",
    per_page: int = 1,
    paper: str = "a4",
    large_print: bool = False,
    font: FilePath | None = None,
    language: str = "en",
    name_line: bool = False,
    word_bank: bool = False,
    instructions: str = "",
    lower_case: bool = False,
    starters: int | Literal["first"] = 0,
    versions: bool = False,
) -> bytes:
    """Some `puzzles` as a PDF to hand out, under a `title`, and so many `per_page`.

    The `answers` are on a "page" of their own, or there are "none", or "only" those. `paper` is a
    name or a size, `font` a TrueType file, and `language` a code such as "es". `large_print` has 16
    points or more. `name_line` adds a line for a name, and `word_bank` a crossword's answers.

    `instructions` stand over each puzzle. Letters may be in `lower_case`. A crossword shows so many
    `starters`, or the "first" letter of each word. `versions` are lettered, as a class set.
    """
    one_of("per_page", per_page, ARRANGEMENTS)
    one_of("answers", answers, ("page", "none", "only"))
    size_of_paper(paper)
    style = Style(
        paper,
        large_print=large_print,
        font=font,
        language=code_of(language),
        word_bank=word_bank,
        lower_case=lower_case,
        starters=starters,
    )
    heading, items, *_ = _chapter(puzzles, title, style, name_line, instructions, versions)
    pages = Pages(style, numbered=len(items) > 1)
    if answers != "only":
        Section(pages, heading, items, per_page).place()
    if answers != "none":
        most = max(SET_KEY if versions else 4, per_page)
        place_answers(pages, items, len(items) if len(items) <= 2 else most)
    if not len(pages):
        raise InputError("there is nothing to print: the answer is not known")
    return pdf.render(press.printable(pages.pictures(), style), style.face, title)


def html(
    puzzles: Iterable[Any],
    *,
    title: str = "",
    answers: bool = True,
    language: str = "en",
    name_line: bool = False,
    word_bank: bool = False,
    instructions: str = "",
    lower_case: bool = False,
    starters: int | Literal["first"] = 0,
    versions: bool = False,
) -> bytes:
    """Some `puzzles` as one page to play on, which needs no other file and no network.

    Without `answers` it holds no solution, so it cannot check, reveal or hint. `title`, `language`,
    `name_line`, `word_bank`, `instructions`, `lower_case`, `starters` and `versions` are as for
    `sheet`.
    """
    one_of("answers", answers, (True, False))
    style = Style(
        language=code_of(language),
        word_bank=word_bank,
        lower_case=lower_case,
        starters=starters,
        is_on_paper=False,
    )
    chapter = _chapter(puzzles, title, style, name_line, instructions, versions)
    settings = {"title": chapter.title}
    return document([chapter._replace(title="")], style, settings, has_answers=answers)
