"""The crossword desk's jobs that replace an entry."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from clew.crossword import Crossword, Replacement
from clew.crossword.banks import bank_of
from clew.crossword.editing.holding import marked_squares
from clew.crossword.formats.state import Marks, key_of, of_json, with_marks
from clew.crossword.grid import BLOCK, Cell
from clew.crossword.puzzle import remembered
from clew.crossword.references import slots_in
from clew.crossword.replace import Request, results
from clew.crossword.replace.giving_way import contenders
from clew.errors import InputError
from clew.records import Record
from clew.search.budget import Budget
from clew.web.jobs.crossword import SUGGESTIONS
from clew.web.jobs.lists import NO_VOICE, Voice, uploaded
from clew.web.jobs.shared import SEARCH_SECONDS, Answer
from clew.web.jobs.wording import sentence

OFFERS_SECONDS = 0.5  # for trying the words of a full slot, as the cursor moves
WAYS = 5
WAYS_SECONDS = 5  # for the alternatives


@dataclass
class Entry:
    """A `slot` of a puzzle, any `word` that the user chose for it, and the entries to `unlock`."""

    puzzle: dict[str, Any]
    marks: Marks
    slot: str
    word: str | None = None
    unlock: list[str] = field(default_factory=list)


def _request(
    entry: Entry,
    word_list: str | None,
    banned: list[str],
    voice: Voice,
    *,
    is_deliberate: bool = False,
) -> Request:
    """To choose a word in place of letters that one typed unlocks them, unless they are marked."""
    whole, typed = with_marks(of_json(entry.puzzle), entry.marks)
    slot = whole.grid.slot(entry.slot)
    is_marked = not marked_squares(whole).isdisjoint(slot.cells)
    is_plain = whole.answer(slot) not in whole.theme and not is_marked
    unlocked = [entry.slot] if is_plain and (is_deliberate or entry.word) else []
    return Request(
        puzzle=replace(whole, rejected=(*whole.rejected, *banned)),
        entries={entry.slot: entry.word},
        words=uploaded(word_list) if word_list else None,
        unlock=(*unlocked, *entry.unlock),
        bank=None if voice == NO_VOICE else voice.of(bank_of(whole)),
        typed=typed,
    )


def giving_way(
    entry: Entry, word_list: str | None, banned: list[str], voice: Voice = NO_VOICE
) -> Answer:
    """The words for a full slot, if its crossings gave way."""
    try:
        request = _request(entry, word_list, banned, voice, is_deliberate=True)
        found = contenders(
            request._replace(topic_gives_way=True), SUGGESTIONS, Budget(OFFERS_SECONDS)
        )
    except InputError:  # which a click on Replace will tell of
        found = []
    return {"words": found}


def _still_typed(request: Request, new: Crossword) -> set[Cell]:
    """The typed squares that have their letters, and were in no typed entry that has gone."""
    old = request.puzzle
    answers = set(map(new.answer, new.slots))
    typed = [slot for slot in old.slots if request.typed.issuperset(slot.cells)]
    gone = {cell for slot in typed if old.answer(slot) not in answers for cell in slot.cells}
    before, after = old.cells, new.cells
    return {(row, col) for row, col in request.typed - gone if before[row][col] == after[row][col]}


def _referring(old: Crossword, new: Crossword) -> Record:
    """The surviving clues, and any notes, that refer to an entry that has gone."""
    slots = {new.answer(slot): slot for slot in new.slots}

    def refers(text: str) -> bool:
        return any(old.answer(other) not in slots for other in slots_in(text, old.grid))

    answers = [old.answer(slot) for slot in old.slots if refers(old.clues.get(slot.name, ""))]
    survivors = [slots[answer] for answer in answers if answer in slots]
    clues = {key_of(slot): new.clues[slot.name] for slot in survivors}
    return {"clues": clues, "notes": new.notes if refers(old.notes) else None}


def _squares(request: Request, result: Replacement, new: Crossword) -> list[Record]:
    """Each square of the changed entries and blocks, and whether its letter is now the search's."""
    chosen = [change.slot for change in result.changes[:1] if any(request.entries.values())]
    settled = {*request.puzzle.theme, *request.puzzle.kept}
    staying = [slot for slot in new.slots if new.answer(slot) in settled]
    users: set[Cell] = {cell for slot in [*chosen, *staying] for cell in slot.cells}
    users |= _still_typed(request, new) | set(new.rebus)
    cells = {*result.moved, *(cell for slot in result.changed for cell in slot.cells)}
    contents = new.cells
    return [
        {
            "cell": (row, col),
            "content": contents[row][col],
            "isFound": contents[row][col] != BLOCK and (row, col) not in users,
        }
        for row, col in sorted(cells)
    ]


def _way(request: Request, result: Replacement) -> Record:
    """One change, as the page needs it to make it."""
    new = result.crossword
    assert new is not None
    entries = [
        {
            "key": key_of(change.slot),
            "word": change.after,
            "clue": new.clues.get(change.slot.name, ""),
            "lengths": new.enumerations.get(change.slot.name, ""),
        }
        for change in result.changes
    ]
    old = request.puzzle
    return {
        "squares": _squares(request, result, new),
        "entries": entries,
        "referring": _referring(old, new),
        "circles": sorted(new.circles),
        "theme": remembered(new).get("theme", []),
        "rejected": [old.answer(old.grid.slot(name)) for name in request.entries],
        "account": " ".join(map(sentence, [*result.remarks, result.message])),
    }


def replaced(
    entry: Entry, word_list: str | None, banned: list[str], voice: Voice = NO_VOICE
) -> Answer:
    """The best `way` to replace an entry; or the `reason`, and the entries that hold it."""
    request = _request(entry, word_list, banned, voice)
    result = next(results(request, Budget(SEARCH_SECONDS)))
    if result:
        return {"way": _way(request, result)}
    holders = [
        {"word": request.puzzle.answer(slot), "cells": slot.cells} for slot in result.holders
    ]
    return {"reason": sentence(result.message), "holders": holders}


def alternatives(
    entry: Entry, word_list: str | None, banned: list[str], voice: Voice = NO_VOICE
) -> Answer:
    """The ways that come after the best."""
    request = _request(entry, word_list, banned, voice)
    found = islice(results(request, Budget(WAYS_SECONDS)), 1, WAYS)
    return {"ways": [_way(request, result) for result in found]}
