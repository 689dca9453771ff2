"""A sheet, or a book, as the bytes of a PDF."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from clew.book import plan as plans
from clew.book.columns import Box
from clew.book.gather import supply
from clew.book.items import Item, item_of
from clew.book.pages import Pages, Section
from clew.book.style import ARRANGEMENTS, PAPERS, Style
from clew.draw import Label, Line, Picture, Shape, _fonts, _pdf, palette
from clew.errors import InputError, warn
from clew.files import FilePath
from clew.rng import Random, seed_or_new
from clew.text import listed

PER_PAGE = {"sudoku": 4, "maze": 1, "crossword": 1}
DRAWING_SHARE = 0.2  # of a book's time, for the progress bar


def sheet(
    puzzles: Iterable[Any],
    *,
    title: str = "",
    answers: Literal["page", "none", "only"] = "page",
    per_page: int = 1,
    paper: str = "a4",
    large_print: bool = False,
    font: FilePath | None = None,
) -> bytes:
    """Sudoku, mazes and crosswords ready to hand out, with the answers on pages of their own."""
    if (
        paper not in PAPERS
        or per_page not in ARRANGEMENTS
        or answers not in ("page", "none", "only")
    ):
        raise InputError(
            "paper must be a4, letter or 6x9; per_page 1, 2, 4 or 6; and answers page, none or only"
        )
    if len(title) > plans.MAX_HEADING:
        raise InputError(f"a title may have at most {plans.MAX_HEADING} characters")
    items = list(map(item_of, puzzles))
    pages = Pages(Style(paper, 0, large_print, font), numbered=len(items) > 1)
    if answers != "only":
        own_title = items[0].label if len(items) == 1 and items[0].lists else ""
        pages.puzzles(Section(title or own_title, items, per_page), 1)
    if answers != "none":
        pages.answers(
            items,
            1 if len(items) == 1 else 2 if large_print or len(items) == 2 else max(4, per_page),
        )
    if not len(pages):
        raise InputError(
            "there is nothing to print" + (": the answer is not known" if items else "")
        )
    return _pdf.render(pages.pictures(), font, title)


def _title_page(style: Style, box: Box, settings: dict[str, Any]) -> Iterator[Shape]:
    middle, y = box.x + box.width / 2, box.y + 0.26 * box.height
    for key, size, colour in (
        ("title", box.width / 12, palette.INK),
        ("subtitle", box.width / 28, palette.MUTED),
        ("author", box.width / 30, palette.INK),
    ):
        size = size / 2 if len(settings.get(key, "")) > 60 else size
        for line in style.wrap(settings.get(key, ""), size, box.width, key == "title"):
            yield Label(middle, y + size, line, size, colour, "middle", key == "title")
            y += 1.25 * size
        if key == "title":
            yield Line(((middle - 36, y + 16), (middle + 36, y + 16)), palette.ACCENT, 2.5)
        y += 34


def _contents(pages: Pages, titles: list[str], starts: list[int]) -> None:
    """`starts` is filled in later, before the pages are drawn."""
    style, size = pages.style, 1.25 * pages.style.body
    box = pages.new_page(style.say("contents"))
    y = box.y + size
    for index, title in enumerate(titles):
        lines = style.wrap(title, size, box.width - 4 * size) or [""]
        if y + 1.3 * size * len(lines) > box.y + box.height:
            box = pages.new_page(style.say("contents"), is_first=False)
            y = box.y + size

        def entry(
            box: Box = box, y: float = y, lines: list[str] = lines, index: int = index
        ) -> Iterator[Shape]:
            yield from (
                Label(box.x, y + 1.3 * size * at, line, size) for at, line in enumerate(lines)
            )
            last, right = y + 1.3 * size * (len(lines) - 1), box.x + box.width
            yield Line(
                ((box.x + style.width(lines[-1], size) + 8, last), (right - 3 * size, last)),
                palette.MUTED,
                0.6,
                1.2,
            )
            yield Label(right, last, str(starts[index]), size, anchor="end")

        pages.draw(entry)
        y += 1.3 * size * (len(lines) + 0.6)


def build(
    plan: FilePath,
    *,
    seed: int | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
) -> bytes:
    """The book that a plan describes. `seed` and `font` override its own; with no seed, it is 0."""
    read = plans.read(plan, encoding)
    settings = read.settings
    style = read.style if font is None else replace(read.style, font=font)
    seed = seed_or_new(settings.get("seed", 0) if seed is None else seed)
    supplies = [
        supply(read, own, Random(seed, index), jobs) for index, own in enumerate(read.sections)
    ]
    titles = [
        own.get("title")
        or " · ".join(style.say(own[key]) for key in ("kind", "grade") if key in own)
        for own in read.sections
    ]
    texts = [
        *titles,
        *style.headings.values(),
        *(settings.get(key, "") for key in ("title", "subtitle", "author")),
    ]
    _fonts.check(
        _fonts.load(_fonts.path_of(style.font, False)),
        "".join("".join([*texts, *(each for own in supplies for each in own.texts)]).split()),
    )
    report = progress or (lambda fraction: None)
    total, made = sum(own.size for own in supplies), list[Item]()
    has_answers = settings.get("answers") != "none"
    pages, starts = Pages(style, numbered=True), list[int]()
    if "title" in settings:
        front = pages.new_page(bare=True)
        pages.draw(lambda: _title_page(style, front, settings))
        _contents(pages, titles + [style.say("answers")] * has_answers, starts)
    for section, title, own in zip(read.sections, titles, supplies, strict=True):
        first = len(made)
        for item in own.items:
            made.append(item)
            report((1 - DRAWING_SHARE) * len(made) / total)
        starts.append(len(pages) + 1)
        usual = (
            1
            if style.large_print
            else min(PER_PAGE[section["kind"]], 2 if style.paper == "6x9" else 6)
        )
        pages.puzzles(Section(title, made[first:], section.get("per_page", usual)), first + 1)
    if has_answers:
        if unknown := [str(at) for at, item in enumerate(made, 1) if not item.draw_answer]:
            warn(f"no answer is known, so none is printed, for puzzle {listed(unknown)}")
        starts.append(len(pages) + 1)
        pages.answers(made, settings.get("answers_per_page", 2 if style.large_print else 6))
        if len(pages) < starts[-1]:  # no puzzle has a known answer, but the contents name a page
            pages.new_page(style.say("answers"))

    def drawn() -> Iterator[Picture]:
        for number, page in enumerate(pages.pictures(), 1):
            yield page
            report(1 - DRAWING_SHARE * (1 - number / len(pages)))

    return _pdf.render(drawn(), style.font, settings.get("title", ""), settings.get("author", ""))
