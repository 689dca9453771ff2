"""A book's sections as chapters: with their titles, and with the rules before the first puzzles."""

from collections.abc import Iterator, Sequence

from clew.book.entries import Entry
from clew.book.gather import Book
from clew.kinds import KINDS
from clew.publishing.items import Block, Chapter, Item, dotted
from clew.publishing.kind import Example
from clew.publishing.prose import blocks_of, split_title, typeset
from clew.publishing.style import Style
from clew.publishing.worked import worked
from clew.records import Record

MOST_NAMES = 2  # of kinds, in a chapter's title


def name_of(item: Item, style: Style) -> str:
    """What puzzles like this one are called."""
    if item.variants:
        return style.say(f"variant_{item.kind}", " ".join(map(style.say, item.variants)))
    return style.say(item.variety or item.kind)


def _named(item: Item, style: Style) -> Item:
    """Where kinds take turns, each puzzle says what it is."""
    if item.variants:
        return item._replace(label=name_of(item, style))
    return item._replace(label=dotted(style.say(f"a_{item.variety or item.kind}"), item.label))


def title_for(entries: Sequence[Entry], style: Style) -> str:
    """What some puzzles are, and the grades that they were asked to run through."""
    names = dict.fromkeys(name_of(entry.item, style) for entry in entries)
    kinds = {entry.kind for entry in entries}
    if len(kinds) > 1:
        return dotted(*names) if len(names) <= MOST_NAMES else style.say("mixed")
    (kind,) = kinds
    name = dotted(*names) if len(names) <= MOST_NAMES else style.say(kind)
    ends = [entries[0], entries[-1]]
    if not all(
        each.item.grade and KINDS[kind].grade_key in each.keys.get("like", {}) for each in ends
    ):
        return name
    return dotted(name, " – ".join(dict.fromkeys(style.say(each.item.grade) for each in ends)))


def _chapter(book: Book, section: Record, entries: list[Entry], text: str) -> Chapter:
    """A text with no title takes its own first heading."""
    style = book.plan.style
    title = section.get("title", "")
    if entries:
        items = [
            entry.item._replace(picture=book.pictures.get(entry.keys.get("picture", "")))
            for entry in entries
        ]
        if len({(item.kind, item.variety) for item in items}) > 1:
            items = [_named(item, style) for item in items]
        return Chapter(title or title_for(entries, style), items, per_page=section.get("per_page"))
    if not title:
        heading, text = split_title(text)
        title = typeset(heading, style.language)
    blocks = list(blocks_of(text, book.pictures, style.language))
    return Chapter(title, blocks=blocks, is_last=section.get("after_answers", False))


def _lesson(heading: str, rule: str, name: str, example: Example, style: Style) -> Iterator[Block]:
    yield Block(heading, is_heading=True)
    yield Block(style.say(rule))
    yield Block(style.say(f"example_{name}"), figure=worked(example))


def _rules(items: list[Item], style: Style, is_asked: bool) -> Iterator[Block]:
    """How to play each kind and variant: if that is asked for, or else if it has a variant."""
    variants: dict[tuple[str, str], dict[str, None]] = {}
    for item in items:
        of_its_kind = variants.setdefault((item.kind, item.variety or item.kind), {})
        of_its_kind.update(dict.fromkeys(item.variants))
    for (kind, name), its_variants in variants.items():
        example = KINDS[kind].example
        if is_asked or its_variants:
            yield from _lesson(style.say(name), f"how_{name}", name, example(name, style), style)
        for variant in its_variants:
            heading = style.say(f"variant_{kind}", style.say(variant))
            yield from _lesson(heading, f"rule_{variant}", variant, example(variant, style), style)


def chapters_of(book: Book) -> list[Chapter]:
    plan = book.plan
    sections = zip(plan.sections, book.entries, book.texts, strict=True)
    chapters = [_chapter(book, *each) for each in sections]
    is_asked = plan.settings.get("how_to_play", False)
    if not (is_asked or plan.is_bound):  # each loose sheet has its own rules
        return chapters
    items = [item for chapter in chapters for item in chapter.items]
    if blocks := list(_rules(items, plan.style, is_asked)):
        first = next(at for at, chapter in enumerate(chapters) if chapter.items)
        chapters.insert(first, Chapter(plan.style.say("how_to_play"), blocks=blocks))
    return chapters
