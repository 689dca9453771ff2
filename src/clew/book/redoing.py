"""Another puzzle in place of one of a book's, with everything else as it was."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from clew import files
from clew.book import plan as plans
from clew.book.entries import MAX_BYTES, Entry, entry_of, look_of
from clew.book.frozen import as_file, labels_of
from clew.book.gather import Book, gathered
from clew.book.layout.volume import lay_out
from clew.book.ordering import NewPart
from clew.book.plan import Place, checked_recipe
from clew.book.repeats import Avoided
from clew.errors import muted, warn, whole_number
from clew.kinds import KINDS
from clew.messages import Message, Option
from clew.records import Record
from clew.rng import seed_of, seed_or_new

MOST_TRIES = 6  # for a puzzle that takes the same room


class Redone(NamedTuple):
    """The new puzzle's file and page, and the file in which the old one is `kept`."""

    file: Path
    kept: Path
    page: int


def _part_like(entry: Entry, place: Place) -> Record:
    """A part of a plan that makes one such puzzle."""
    kind = KINDS[entry.kind]
    recipe = entry.keys.get("like")
    if recipe is None:
        recipe = kind.recipe_of(entry.puzzle)
    if recipe is None:
        hint = 'say what to make in its place, as in like = { words = "list.txt" }'
        raise place.error("this puzzle came from a file of yours", hint)
    if entry.item.grade in kind.keys[kind.grade_key].form and "givens" not in recipe:
        recipe = {kind.grade_key: entry.item.grade} | recipe
    keys = checked_recipe(entry.kind, recipe, lambda key: place)
    return keys | look_of(entry.keys) | {"kind": entry.kind, "count": 1, "place": place}


def others_like(book: Book, number: int, seed: int, place: Place) -> Iterator[Entry]:
    """Puzzles that could stand in for one. None is in the book, or in a book that it avoids."""
    plan = book.plan
    old = book.every_entry[number - 1]
    avoided = Avoided(plan, is_needed=True)
    others = [entry for entry in book.every_entry if entry.kind == old.kind and entry is not old]
    earlier = [*avoided.of_kind(old.kind), *(entry.puzzle for entry in others)]
    seen = {*avoided.names, *(entry.fingerprint for entry in [old, *others])}
    part = _part_like(old, place) | {"encoding": old.encoding}
    text = KINDS[old.kind].writers[".txt"](old.puzzle)
    sources: dict[Any, Any] = {}
    for attempt in count():
        order = NewPart(plan, part, seed_of(seed, text, attempt), 1, sources, earlier, old.puzzle)
        (made,) = order.entries(set(seen))
        if made.fingerprint in seen:
            raise place.error("no other puzzle like this was found, that the book does not have")
        grade = {"grade": made.item.grade} if old.keys.get("grade") and made.item.grade else {}
        yield entry_of(plan, old.kind, made.puzzle, old.keys | grade)


def _with_entry(book: Book, number: int, new: Entry) -> Book:
    old = book.every_entry[number - 1]
    return book._replace(
        entries=[[new if each is old else each for each in entries] for entries in book.entries]
    )


def _pagination(book: Book) -> tuple[dict[int, int], dict[int, int], int]:
    with muted():
        pages = lay_out(book)
    return pages.puzzle_page, pages.answer_page, len(pages)


def in_the_same_room(book: Book, number: int, candidates: Iterator[Entry]) -> tuple[Entry, int]:
    """The first of a few that moves no other puzzle or answer to another page; and its page."""
    before = _pagination(book)
    for candidate in islice(candidates, MOST_TRIES):
        after = _pagination(_with_entry(book, number, candidate))
        if after == before:
            break
    else:
        warn(f"the new puzzle {number} does not take the same room, so later pages have moved")
    return candidate, after[0][number]


def _table_of(document: Any, number: int) -> Any:
    tables = [table for section in document["section"] for table in section.get("puzzle", [])]
    return tables[number - 1]


def check(plan: plans.Plan, numbers: Iterable[int]) -> None:
    if loose := [part for part in plan.parts if not part.keys() >= {"labels", "files"}]:
        hint = Message("make one with ", Option("freeze"), ", and give its folder here")
        raise loose[0]["place"].error("only a frozen book can have a puzzle redone", hint)
    for number in numbers:
        whole_number("the puzzle's number", number, 1, len(plan.parts))


def redo(path: files.FilePath, number: int, seed: int | None, encoding: str | None) -> Redone:
    """The plan is changed only where a grade or the file's name must be, and keeps its comments."""
    path = plans.path_of(path)
    plan = plans.read(path, encoding)
    check(plan, [number])
    part = plan.parts[number - 1]
    with muted():  # building it will give its notes
        book = gathered(plan)
    seed = plan.seed if seed is None else seed_or_new(seed)
    candidates = others_like(book, number, seed, part["place"])
    new, page = in_the_same_room(book, number, candidates)
    suffix, content = as_file(plan, new)

    (name,) = part["files"]
    old_file = plan.path(name)
    is_shared = sum(each["files"] == [name] for each in plan.parts) > 1
    if old_file.suffix == suffix and not is_shared:
        file, kept = old_file, files.free_name(old_file, files.OLD)
        files.write_bytes(kept, files.read_bytes(old_file, MAX_BYTES))
    else:
        file, kept = files.free_name(old_file.with_suffix(suffix)), old_file
    with files.writing(file, is_an_update=True) as stream:
        stream.write(content.encode())

    source = plans.text_of(path, encoding).content
    document = tomlkit.parse(source)
    table = _table_of(document, number)
    labels = labels_of(new) | {"file": Path(name).with_name(file.name).as_posix()}
    for key in labels.keys() & {"file", "grade"}:
        if key in table and table[key] != labels[key]:
            table[key] = labels[key]
    if "note" in table:
        warn(f"the plan still has the note that was written for the old puzzle {number}")
    if document.as_string() != source:
        with files.writing(path, is_an_update=True) as stream:
            stream.write(document.as_string().encode())
    return Redone(file, kept, page)
