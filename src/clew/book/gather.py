"""A plan's book with its puzzles in hand. Files are read first, so a bad one costs no waiting."""

import posixpath
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from clew import text
from clew.book.entries import MAX_BYTES, Entry, Pictures, entry_of, held_by, look_of
from clew.book.ordering import NewPart
from clew.book.plan import Place, Plan, is_new
from clew.book.recipes import seeds_of
from clew.book.repeats import Avoided, tell_of_repeats
from clew.draw import faces
from clew.draw.illustration import Illustration
from clew.errors import InputError, blaming
from clew.publishing.items import Item, version_letter
from clew.publishing.prose import pictures_in, with_pictures_renamed
from clew.records import Record

Texts = list[tuple[Place, str]]  # words that will be printed, each after where it is from


class Book(NamedTuple):
    """For each section of a `plan`, its `entries` and its text."""

    plan: Plan
    entries: list[list[Entry]]
    texts: list[str]
    pictures: Pictures

    @property
    def every_entry(self) -> list[Entry]:
        """In the order of their numbers."""
        return list(chain.from_iterable(self.entries))


def _text_of(plan: Plan, section: Record) -> str:
    """A section's own words. A file names its pictures from its own folder."""
    parts = [section.get("text", "")]
    for name in section.get("files", []):
        source = text.read(plan.path(name), MAX_BYTES, section["encoding"])
        beside = partial(posixpath.join, posixpath.dirname(name))
        parts.append(with_pictures_renamed(source.content, beside))
    return "\n\n".join(parts).strip()


def _pictures(plan: Plan, texts: list[str]) -> Pictures:
    settings = plan.settings
    named = [
        (Place(plan.name), table.get("picture")) for table in (settings, settings.get("cover", {}))
    ]
    for section, words in zip(plan.sections, texts, strict=True):
        named += [(section["place"], name) for name in pictures_in(words)]
    for part in plan.parts:
        names = [*part.get("picture", []), part.get("labels", {}).get("picture")]
        named += [(part["place"], name) for name in names]
    pictures = {}
    for place, name in named:
        if name and name not in pictures:
            with blaming(*place):
                pictures[name] = Illustration.read(plan.path(name))
    return pictures


def _text_in(item: Item, has_key: bool) -> str:
    clues = [clue for _, paragraphs in item.lists for _, clue in paragraphs]
    key = item.letters + item.note if has_key and item.answer else ""
    return "".join([item.text_inside, item.label, item.version, item.credit, *clues, key])


def _held_entries(plan: Plan, part: Record, texts: Texts) -> list[Entry]:
    """What they will print is added to the `texts`."""
    keys = look_of(part) | part.get("labels", {})
    entries = []
    for puzzle, place in held_by(plan, part):
        with blaming(*place):
            entry = entry_of(plan, part["kind"], puzzle, keys)
        file = Path(place.file) if "files" in part and place.line is None else None
        entries.append(entry._replace(file=file, encoding=part["encoding"]))
        texts.append((Place(place.file), _text_in(entry.item, plan.has_answers)))
    return entries


def _check_font(plan: Plan, section_texts: list[str], texts: Texts) -> None:
    """Refuse a character that the font lacks, and say where it is."""
    settings = plan.settings
    keys = ("title", "subtitle", "author", "copyright", "dedication", "instructions")
    fields = {key: settings.get(key, "") for key in keys}
    fields["headings"] = "".join(plan.style.headings.values())
    fields["cover"] = settings.get("cover", {}).get("text", "")
    for key, value in fields.items():
        try:
            faces.check_text(value, plan.style.face)
        except InputError as error:
            cause = f"in the book's {key}, {error.cause}"
            raise InputError(cause, file=plan.name, hint=error.hint) from None
    of_sections = [
        (section["place"], section.get("title", "") + with_pictures_renamed(words, lambda name: ""))
        for section, words in zip(plan.sections, section_texts, strict=True)
    ]
    of_parts = [(part["place"], part.get("instructions", "")) for part in plan.parts]
    for place, words in [*of_sections, *of_parts, *texts]:
        with blaming(*place):
            faces.check_text(words, plan.style.face)


def _are_versions(part: Record, count: int) -> bool:
    """Several puzzles from the whole of one list are a class set, unless their part says not."""
    is_one_list = len(part.get("words", [])) == 1 and "take" not in part
    return bool(part.get("versions", is_one_list and count > 1 and len(part.get("level", [])) < 2))


def _finished(plan: Plan, part: Record, entries: list[Entry]) -> Iterator[Entry]:
    """A part's puzzles in their order, with any letters and pictures."""
    if part.get("rising"):
        entries = sorted(entries, key=lambda entry: entry.item.difficulty)
    pictures = part.get("picture", [])
    are_versions = _are_versions(part, len(entries))
    for at, entry in enumerate(entries):
        keys = dict(entry.keys)
        if are_versions:
            keys["version"] = version_letter(at, plan.style)
        if pictures:
            keys["picture"] = pictures[at % len(pictures)]
        yield entry._replace(keys=keys, item=entry.item._replace(version=keys.get("version", "")))


def _in_turn(parts: list[list[Entry]]) -> list[Entry]:
    return [entry for turn in zip_longest(*parts) for entry in turn if entry is not None]


def gathered(
    plan: Plan, jobs: int | None = 1, report: Callable[[float], None] = lambda done: None
) -> Book:
    """Read or make every puzzle. If they are for paper, the font is checked first."""
    section_texts = [_text_of(plan, section) for section in plan.sections]
    pictures = _pictures(plan, section_texts)
    parts = plan.parts
    avoided = Avoided(plan, is_needed=any(map(is_new, parts)))
    sources: dict[Hashable, Any] = {}
    texts: Texts = []
    entries: dict[int, list[Entry]] = {}  # by the part's place in the plan
    orders: dict[int, NewPart] = {}
    for at, (part, seed) in enumerate(zip(parts, seeds_of(plan), strict=True)):
        if is_new(part):
            orders[at] = NewPart(plan, part, seed, jobs, sources, avoided.of_kind(part["kind"]))
            texts += [(Place(name), words) for name, words in orders[at].texts]
        else:
            entries[at] = _held_entries(plan, part, texts)
    if plan.style.is_on_paper:
        _check_font(plan, section_texts, texts)
    seen = {*avoided.names, *(entry.fingerprint for held in entries.values() for entry in held)}
    total = sum(len(order.slots) for order in orders.values())
    count = 0
    for at, order in orders.items():
        made = []
        for entry, slot in zip(order.entries(seen), order.slots, strict=True):
            made.append((slot.stage, entry))
            count += 1
            report(count / total)
        entries[at] = [entry for _, entry in sorted(made, key=lambda each: each[0])]
    finished = (list(_finished(plan, part, entries[at])) for at, part in enumerate(parts))
    by_section = [_in_turn([next(finished) for _ in section["parts"]]) for section in plan.sections]
    book = Book(plan, by_section, section_texts, pictures)
    tell_of_repeats(book.every_entry, avoided)
    return book
