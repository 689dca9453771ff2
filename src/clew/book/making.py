"""A sheet or a book, as the bytes of a PDF, or of a page to play on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, get_args

from clew.book import plan as plans
from clew.book.gather import chapters_of
from clew.book.layout import press
from clew.book.layout.answers import place_answers
from clew.book.layout.pages import Pages
from clew.book.layout.puzzles import Section
from clew.book.layout.volume import lay_out
from clew.draw import Picture, pdf
from clew.errors import InputError, one_of, warn
from clew.files import FilePath
from clew.kinds import kind_of
from clew.play.document import document
from clew.publishing.items import Chapter, Item
from clew.publishing.languages import code_of
from clew.publishing.style import ARRANGEMENTS, Style, size_of_paper
from clew.rng import seed_or_new
from clew.text import listed

DRAWING_SHARE = 0.2  # of a book's time, for the progress bar
Form = Literal["pdf", "html"]


def _chapter(puzzles: Iterable[Any], title: str, style: Style) -> Chapter:
    """Some puzzles under a title. A lone crossword's own will do."""
    if len(title) > plans.MAX_HEADING:
        raise InputError(f"a title may have at most {plans.MAX_HEADING} characters")
    items = [kind_of(puzzle).item_of(puzzle, style) for puzzle in puzzles]
    if not items:
        raise InputError("there is nothing to print")
    puzzle_title = (
        items[0].label if len(items) == 1 and (items[0].lists or items[0].variety) else ""
    )
    return Chapter("", title or puzzle_title, items)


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
) -> bytes:
    """Some `puzzles` as a PDF to hand out, under a `title`, and so many `per_page`.

    The `answers` are on a "page" of their own, or there are "none", or "only" those. `paper` is a
    name or a size, `font` a TrueType file, and `language` a code such as "es". `large_print` has 16
    points or more. `name_line` adds a line for a name, and `word_bank` a crossword's answers.
    """
    one_of("per_page", per_page, ARRANGEMENTS)
    one_of("answers", answers, ("page", "none", "only"))
    size_of_paper(paper)
    style = Style(
        paper, large_print=large_print, font=font, language=code_of(language), word_bank=word_bank
    )
    _, heading, items, *_ = _chapter(puzzles, title, style)
    pages = Pages(style, numbered=len(items) > 1, has_name_line=name_line)
    if answers != "only":
        Section(pages, heading, items, per_page).place()
    if answers != "none":
        place_answers(pages, items, len(items) if len(items) <= 2 else max(4, per_page))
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
) -> bytes:
    """Some `puzzles` as one page to play on, which needs no other file and no network.

    Without `answers` it holds no solution, so it cannot check, reveal or hint. `title`, `language`,
    `name_line` and `word_bank` are as for `sheet`.
    """
    one_of("answers", answers, (True, False))
    style = Style(language=code_of(language), word_bank=word_bank, is_on_paper=False)
    chapter = _chapter(puzzles, title, style)
    settings = {"title": chapter.title, "name_line": name_line}
    return document([chapter._replace(title="")], style, settings, has_answers=answers)


def _with_rules(chapters: list[Chapter], style: Style, is_asked: bool) -> list[Chapter]:
    """The chapters, with how to play before the first puzzles: if that is asked for, or unusual."""
    paragraphs = []
    by_kind: dict[str, list[Item]] = {}
    for chapter in chapters:
        for item in chapter.items:
            by_kind.setdefault(item.variety or chapter.kind, []).append(item)
    for kind, items in by_kind.items():
        unusual = {name: sentence for item in items for name, sentence in item.rules if name}
        if is_asked or unusual:
            paragraphs += [f"# {style.say(kind)}", style.say(f"how_{kind}")]
            paragraphs += (f"# {name}\n\n{sentence}" for name, sentence in unusual.items())
    if not paragraphs:
        return chapters
    first = next(at for at, chapter in enumerate(chapters) if chapter.items)
    rules = Chapter(plans.TEXT, style.say("how_to_play"), [], text="\n\n".join(paragraphs))
    return [*chapters[:first], rules, *chapters[first:]]


def _printed(chapters: list[Chapter], plan: plans.Plan, report: Callable[[float], None]) -> bytes:
    settings = plan.settings
    pages = lay_out(chapters, plan.style, settings)
    if "title" in settings:
        press.check_book(plan.style, len(pages))
    if "isbn" in settings:
        press.check_isbn(settings["isbn"])

    def drawn() -> Iterator[Picture]:
        for number, page in enumerate(pages.pictures(), 1):
            yield page
            report(1 - DRAWING_SHARE * (1 - number / len(pages)))

    pictures = press.printable(drawn(), plan.style)
    return pdf.render(
        pictures, plan.style.face, settings.get("title", ""), settings.get("author", "")
    )


def build_plan(
    plan: plans.Plan,
    form: Form,
    seed: int | None = None,
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
) -> bytes:
    """As `build`, for a plan that has been read."""
    one_of("the form", form, get_args(Form))
    plan = plan._replace(style=replace(plan.style, is_on_paper=form == "pdf"))
    settings = plan.settings
    seed = seed_or_new(settings.get("seed", 0) if seed is None else seed)
    report = progress or (lambda fraction: None)
    chapters = chapters_of(plan, seed, jobs, lambda done: report((1 - DRAWING_SHARE) * done))
    has_answers = settings.get("answers") != "none"
    items = [item for chapter in chapters for item in chapter.items]
    unknown = [str(at) for at, item in enumerate(items, 1) if not item.answer]
    if has_answers and unknown:
        warn(f"no answer is known, so none is printed, for puzzle {listed(unknown)}")
    chapters = _with_rules(chapters, plan.style, settings.get("how_to_play", False))
    if form == "html":
        return document(chapters, plan.style, settings, has_answers=has_answers)
    return _printed(chapters, plan, report)


def build(
    plan: FilePath,
    *,
    seed: int | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
    language: str | None = None,
    form: Form = "pdf",
) -> bytes:
    """The book that the `plan` file describes, in the `form` of a PDF or of a page to play on.

    `seed`, `font` and `language` override its own, and `encoding` is that of its files. `jobs` is
    how many cores to use, or None for all. `progress` is called with the fraction done.
    """
    checked = plans.read(plan, encoding)
    style = checked.style
    if font is not None:
        style = replace(style, font=font)
    if language is not None:
        style = replace(style, language=code_of(language))
    return build_plan(checked._replace(style=style), form, seed, jobs, progress)
