"""A plan's book with its puzzles in hand. Files are read first, so a bad one costs no waiting."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from clew import files, text
from clew.book.items import MAX_PUZZLES, Item, Order, Supply, blaming, shares_of
from clew.book.kinds import KINDS
from clew.book.plan import TEXT, Plan
from clew.book.prose import curled, titled
from clew.book.style import Style
from clew.draw import faces
from clew.errors import InputError
from clew.rng import Random
from clew.search import OutOfTime

MAX_BYTES = 50 * files.MEGABYTE  # of one file of puzzles


class SectionOutOfTime(OutOfTime):
    """A section whose puzzles were not all found. Its `fault` says which, and what may help."""

    def __init__(self, count: int, fault: InputError) -> None:
        super().__init__(count)
        self.fault = fault

    def __str__(self) -> str:
        return str(self.fault)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.count, self.fault)  # so that it can leave a worker process


class Chapter(NamedTuple):
    """A section of puzzles, or of the author's own `text`. With no `per_page`, the pages choose."""

    kind: str
    title: str
    items: list[Item]
    per_page: int | None = None
    text: str = ""
    is_last: bool = False  # it comes after the answers


def _contents(plan: Plan, section: dict[str, Any]) -> Iterator[tuple[bytes, str]]:
    """The content and the name of each file of a section, or of each puzzle written into it."""
    for name in section.get("files", []):
        yield files.read_bytes(plan.folder / name, MAX_BYTES), str(plan.folder / name)
    for number, puzzle in enumerate(section.get("puzzles", []), 1):
        yield puzzle.encode(), f"{plan.name}, line {section['line']}, puzzle {number}"


def _encoding(plan: Plan, section: dict[str, Any]) -> str | None:
    return "utf-8" if "puzzles" in section else section.get("encoding", plan.encoding)


def _text_of(plan: Plan, section: dict[str, Any]) -> str:
    if section["kind"] != TEXT:
        return ""
    encoding = _encoding(plan, section)
    read = [text.decode(data, name, encoding).content for data, name in _contents(plan, section)]
    whole = "\n\n".join([section.get("text", ""), *read]).strip()
    return curled(whole) if plan.style.language == "en" else whole


def _supply(plan: Plan, section: dict[str, Any], random: Random, jobs: int | None) -> Supply:
    """A section's puzzles: those that it has, or else new ones."""
    if section["kind"] == TEXT:
        return Supply(size=0, items=iter(()), texts=[])
    if "files" in section or "puzzles" in section:
        return _from_files(plan, section)
    order = Order(
        section=section,
        plan_name=plan.name,
        folder=plan.folder,
        encoding=_encoding(plan, section),
        random=random,
        jobs=jobs,
        style=plan.style,
    )
    return KINDS[section["kind"]].make(order)


def _text_in(item: Item, has_key: bool) -> str:
    clues = [clue for _, paragraphs in item.lists for _, clue in paragraphs]
    letters = item.letters if has_key and item.answer else ""
    return "".join([item.label, item.credit, *clues, letters])


def _from_files(plan: Plan, section: dict[str, Any]) -> Supply:
    read = KINDS[section["kind"]].read
    encoding = _encoding(plan, section)
    every = (
        (name, item)
        for data, name in _contents(plan, section)
        for item in read(data, name, encoding, plan.style)
    )
    named = list(islice(every, section.get("count", MAX_PUZZLES + 1)))
    items = [item for _, item in named]
    count = section.get("count", 1)
    if len(items) < count:
        cause = f"the files hold only {len(items)} of {count} puzzles"
    elif len(items) > MAX_PUZZLES:
        cause = f"the files are past the limit of {MAX_PUZZLES:,} puzzles"
    else:
        has_key = plan.settings.get("answers") != "none"
        texts = [(name, _text_in(item, has_key)) for name, item in named]
        return Supply(size=len(items), items=iter(items), texts=texts)
    raise InputError(cause, file=plan.name, line=section["line"], hint="set count")


def _title_of(section: dict[str, Any], style: Style) -> str:
    """A section's own title, or else its kind and the grades that its puzzles have."""
    if section.get("title") or section["kind"] == TEXT:
        return str(section.get("title", ""))
    asked = section.get("grade") or section.get("difficulty", [])
    shares = shares_of(section.get("count", len(asked)), len(asked))
    grades = [style.say(grade) for grade, share in zip(asked, shares, strict=True) if share]
    span = " – ".join(dict.fromkeys([*grades[:1], *grades[-1:]]))
    names = map(style.say, section.get("variant") or [section["kind"]])
    return " · ".join(filter(None, [*names, span]))


def _empty_chapter(plan: Plan, section: dict[str, Any]) -> Chapter:
    """A section before its puzzles. A text with no title takes its own first heading."""
    title = _title_of(section, plan.style)
    body = _text_of(plan, section)
    if not title:
        title, body = titled(body)
    return Chapter(
        kind=section["kind"],
        title=title,
        items=[],
        per_page=section.get("per_page"),
        text=body,
        is_last=section.get("after_answers", False),
    )


def _check_font(plan: Plan, chapters: list[Chapter], supplies: list[Supply]) -> None:
    """Refuse a character that the font lacks, and say where it is."""
    face = plan.style.face
    fields = {
        key: plan.settings.get(key, "") for key in ("title", "subtitle", "author", "copyright")
    }
    for key, value in (fields | {"headings": "".join(plan.style.headings.values())}).items():
        try:
            faces.check_text(value, face)
        except InputError as error:
            cause = f"in the book's {key}, {error.cause}"
            raise InputError(cause, file=plan.name, hint=error.hint) from None
    for section, chapter, supply in zip(plan.sections, chapters, supplies, strict=True):
        with blaming(plan.name, section["line"]):
            faces.check_text(chapter.title + chapter.text, face)
        for name, own in supply.texts:
            with blaming(name):
                faces.check_text(own, face)


def _made(supply: Supply, plan_name: str, line: int) -> Iterator[Item]:
    """A section's puzzles. Whatever stops them is blamed on its line."""
    count = 0
    try:
        with blaming(plan_name, line):
            for item in supply.items:
                count += 1
                yield item
    except OutOfTime:
        cause = f"out of time, with {count:,} of its {supply.size:,} puzzles found"
        fault = InputError(cause, file=plan_name, line=line, hint="ask for fewer, or easier ones")
        raise SectionOutOfTime(count, fault) from None


def chapters_of(
    plan: Plan, seed: int, jobs: int | None, report: Callable[[float], None], *, is_printed: bool
) -> list[Chapter]:
    """Every section with its puzzles. If it `is_printed`, its font is checked first."""
    supplies = [
        _supply(plan, section, Random(seed, index), jobs)
        for index, section in enumerate(plan.sections)
    ]
    chapters = [_empty_chapter(plan, section) for section in plan.sections]
    if is_printed:
        _check_font(plan, chapters, supplies)
    total = sum(own.size for own in supplies)
    made = 0
    for section, chapter, own in zip(plan.sections, chapters, supplies, strict=True):
        for item in _made(own, plan.name, section["line"]):
            chapter.items.append(item)
            made += 1
            report(made / total)
        if section.get("rising"):
            chapter.items.sort(key=lambda item: item.difficulty)
    return chapters
