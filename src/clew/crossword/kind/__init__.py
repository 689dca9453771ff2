"""Crosswords in the table of kinds."""

from dataclasses import replace
from pathlib import Path

from clew.crossword import Crossword, Fill, Grid, Layout, Made, Pattern
from clew.crossword.formats import from_bytes, state, to_bytes
from clew.crossword.grid import MAX_SIDE
from clew.crossword.kind._items import item_of, why_no_answer
from clew.crossword.kind._making import FREE_FORM, section_items
from clew.crossword.kind._making import layout_for_print as layout_for_print
from clew.crossword.kind._varieties import arrows_on_a_screen as arrows_on_a_screen
from clew.crossword.layout import MAX_WORDS
from clew.crossword.make import SIDES
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.crossword.recast import FORMS, in_form
from clew.crossword.rules import STYLES
from clew.publishing.kind import (
    COUNT,
    MAX_PUZZLES,
    Field,
    Form,
    Kind,
    Several,
    how_many,
    named,
    size_within,
)
from clew.records import Record
from clew.words.bank import LEVELS, bank_spelling, language_of, languages, topic_choices

_OWN_SIZES = [FREE_FORM, "arrowword"]  # the styles that the form gives no size
REGIONS = {"us": "American", "uk": "British"}


def _how_many(value: object) -> int:
    """`make = 100`; or `make = true`, beside any `count`."""
    if not isinstance(value, int) or not 1 <= value <= MAX_PUZZLES:
        raise ValueError(f"true, or how many to make, up to {MAX_PUZZLES:,}")
    return value


def _of_state(item: Record) -> Crossword:
    """No file holds the spellings, and a book must be the same as its plan makes."""
    puzzle = replace(state.of_json(item["puzzle"]), spellings={})
    return in_form(puzzle, item.get("form"), item.get("starters"))


def _keys(values: Record) -> Record:
    """A section's keys for the values of the form."""
    keys = {key: values[key] for key in ("style", "level", "region")} | {"make": values["count"]}
    keys["as"] = values.get("form")
    if values["idea"] == "themed":
        return keys | {"themed": True, "language": "en"}
    if values["idea"] == "topic":
        keys |= {"topic": values["topic"], "language": bank_spelling([values["topic"]]).language}
    has_own_size = values["style"] in _OWN_SIZES or keys["as"] == "codeword"
    return keys | {"size": None if has_own_size else values["size"]}


_FORM = Form(
    name="New crosswords",
    fields={
        "count": how_many(2),
        "form": Field("Kind", "", [("", "With clues"), *named(FORMS)]),
        "level": Field("Level", "easy", named(LEVELS)),
        "idea": Field("Idea", "", [("", "None"), ("themed", "A theme each"), ("topic", "A topic")]),
        "topic": Field("Topic", "animals", topic_choices, unless={"idea": ["", "themed"]}),
        "size": Field(
            "Size",
            13,
            range=(SIDES[0], SIDES[-1]),
            unless={"idea": "themed", "style": _OWN_SIZES, "form": "codeword"},
        ),
        "style": Field("Style", "", [("", "As suits"), *named([*STYLES, FREE_FORM])]),
        "region": Field("Spelling", "", [("", "As suits"), *REGIONS.items()]),
    },
    keys=_keys,
    seconds=3,
)


def _language_of(subject: Puzzle) -> str:
    puzzle = as_crossword(subject)
    answers = [puzzle.answer(slot) for slot in puzzle.slots if puzzle.grid.is_full(slot)]
    return language_of(answers, [puzzle.title, *puzzle.clues.values()])


CROSSWORD = Kind(
    types=(Crossword, Grid, Fill, Layout, Made, Pattern),
    item_of=item_of,
    per_page=2,
    read=lambda *file: iter([(from_bytes(*file), None)]),
    write=lambda puzzle: to_bytes(puzzle, ".ipuz").decode(),
    of_state=_of_state,
    make=section_items,
    form=_FORM,
    language_of=_language_of,
    keys={
        "make": _how_many,
        "count": COUNT,
        "size": size_within(SIDES),
        "style": [*STYLES, FREE_FORM],
        "level": LEVELS,
        "region": list(REGIONS),
        "as": FORMS,
        "solution_word": Several(str),
        "language": languages(),
        "themed": bool,
        "topic": Several(str),
        "clues": ["english"],
        "themes": Path,
        "words": Path,
        "columns": str,
        "sheet": str,
        "max_size": range(2, MAX_SIDE + 1),
        "take": range(1, MAX_WORDS + 1),
    },
    needs=("words", "make", "themes", "themed", "topic"),
    why_no_answer=why_no_answer,
)
