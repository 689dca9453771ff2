"""A plan's book with its puzzles in hand. Files are read first, so a bad one costs no waiting."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from clew import files, text
from clew.book.plan import TEXT, Named, Place, Plan
from clew.draw import faces
from clew.errors import InputError, blaming
from clew.kinds import KINDS
from clew.publishing.items import Chapter, Item
from clew.publishing.kind import MAX_PUZZLES, Order, SectionItems, shares_of
from clew.publishing.prose import curled, split_title
from clew.publishing.style import Style
from clew.rng import Random
from clew.search import OutOfTime

MAX_BYTES = 50 * files.MEGABYTE  # of one file of puzzles


class SectionOutOfTime(OutOfTime):
    """A section whose puzzles were not all found. Its `fault` says which, and what may help."""

    def __init__(self, count: int, fault: InputError) -> None:
        super().__init__(count)
        self.fault = fault

    @property
    def message(self) -> str:
        return self.fault.message

    def __str__(self) -> str:
        return str(self.fault)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.count, self.fault)  # so that it can leave a worker process


def _files(plan: Plan, section: dict[str, Any]) -> Iterator[tuple[bytes, str]]:
    """The content and the name of each file of a section."""
    for name in section.get("files", []):
        yield files.read_bytes(plan.folder / name, MAX_BYTES), str(plan.folder / name)


def _puzzles(plan: Plan, section: dict[str, Any]) -> Iterator[tuple[Any, Place]]:
    """Each puzzle that a section names or holds, and where it is."""
    read = KINDS[section["kind"]].read
    for data, name in _files(plan, section):
        for puzzle, line in read(data, name, section["encoding"]):
            yield puzzle, Place(name, line)
    for number, held in enumerate(section.get("puzzles", []), 1):
        if isinstance(held, Named):
            yield held.puzzle, Place(held.name)
        else:
            name = f"{plan.name}, line {section['place'].line}, puzzle {number}"
            for puzzle, line in read(held.encode(), name, "utf-8"):
                yield puzzle, Place(name, line)


def _text_of(plan: Plan, section: dict[str, Any]) -> str:
    if section["kind"] != TEXT:
        return ""
    encoding = section["encoding"]
    parts = [text.decode(data, name, encoding).content for data, name in _files(plan, section)]
    whole = "\n\n".join([section.get("text", ""), *parts]).strip()
    return curled(whole) if plan.style.language == "en" else whole


def _items_of(
    plan: Plan, section: dict[str, Any], random: Random, jobs: int | None, memory: dict[str, Any]
) -> SectionItems:
    """A section's puzzles: those that it has, or else new ones."""
    if section["kind"] == TEXT:
        return SectionItems(size=0, items=iter(()))
    if "files" in section or "puzzles" in section:
        return _from_files(plan, section)
    order = Order(
        section=section,
        folder=plan.folder,
        encoding=section["encoding"],
        random=random,
        jobs=jobs,
        style=plan.style,
        memory=memory,
    )
    return KINDS[section["kind"]].make(order)


def _text_in(item: Item, has_key: bool) -> str:
    clues = [clue for _, paragraphs in item.lists for _, clue in paragraphs]
    letters = item.letters if has_key and item.answer else ""
    return "".join([item.text_inside, item.label, item.credit, *clues, letters])


def _from_files(plan: Plan, section: dict[str, Any]) -> SectionItems:
    has_key = plan.settings.get("answers") != "none"
    items = []
    texts = []
    for puzzle, place in islice(_puzzles(plan, section), section.get("count", MAX_PUZZLES + 1)):
        with blaming(*place):
            items.append(KINDS[section["kind"]].item_of(puzzle, plan.style))
        texts.append((place.file, _text_in(items[-1], has_key)))
    count = section.get("count", 1)
    if len(items) < count:
        cause = f"the files hold only {len(items)} of {count} puzzles"
    elif len(items) > MAX_PUZZLES:
        cause = f"the files are past the limit of {MAX_PUZZLES:,} puzzles"
    else:
        return SectionItems(size=len(items), items=iter(items), texts=texts)
    raise InputError(cause, hint="set count")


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
        title, body = split_title(body)
    return Chapter(
        kind=section["kind"],
        title=title,
        items=[],
        per_page=section.get("per_page"),
        text=body,
        is_last=section.get("after_answers", False),
    )


def _named_for_its_variety(chapter: Chapter, section: dict[str, Any], style: Style) -> Chapter:
    """Crosswords that are all codewords are called so, unless their section has a title."""
    varieties = {item.variety for item in chapter.items}
    if section.get("title") or len(varieties) != 1 or varieties == {""}:
        return chapter
    return chapter._replace(title=style.say(varieties.pop()))


def _check_font(plan: Plan, chapters: list[Chapter], contents: list[SectionItems]) -> None:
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
    for section, chapter, puzzles in zip(plan.sections, chapters, contents, strict=True):
        with blaming(*section["place"]):
            faces.check_text(chapter.title + chapter.text, face)
        for name, words in puzzles.texts:
            with blaming(name):
                faces.check_text(words, face)


def _blamed(puzzles: SectionItems, place: Place) -> Iterator[Item]:
    """A section's puzzles. Whatever stops them is blamed on its line."""
    count = 0
    try:
        with blaming(*place):
            for item in puzzles.items:
                count += 1
                yield item
    except OutOfTime:
        cause = f"out of time, with {count:,} of its {puzzles.size:,} puzzles found"
        fault = place.error(cause, "ask for fewer, or easier ones")
        raise SectionOutOfTime(count, fault) from None


def chapters_of(
    plan: Plan, seed: int, jobs: int | None, report: Callable[[float], None]
) -> list[Chapter]:
    """Every section with its puzzles. If it is for paper, its font is checked first."""
    contents = []
    memory: dict[str, Any] = {}
    for index, section in enumerate(plan.sections):
        with blaming(*section["place"]):
            contents.append(_items_of(plan, section, Random(seed, index), jobs, memory))
    chapters = [_empty_chapter(plan, section) for section in plan.sections]
    if plan.style.is_on_paper:
        _check_font(plan, chapters, contents)
    total = sum(puzzles.size for puzzles in contents)
    made = 0
    for section, chapter, puzzles in zip(plan.sections, chapters, contents, strict=True):
        for item in _blamed(puzzles, section["place"]):
            chapter.items.append(item)
            made += 1
            report(made / total)
        if section.get("rising"):
            chapter.items.sort(key=lambda item: item.difficulty)
    pairs = zip(plan.sections, chapters, strict=True)
    return [_named_for_its_variety(chapter, section, plan.style) for section, chapter in pairs]
