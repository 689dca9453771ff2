"""Crosswords in the table of kinds."""

from collections.abc import Hashable
from pathlib import Path

from clew.crossword import Crossword, Fill, Grid, Layout, Made, Pattern
from clew.crossword.banks import theme_of
from clew.crossword.formats import from_bytes, ipuz, listing, state
from clew.crossword.grid import MAX_SIDE
from clew.crossword.kind._examples import example, ornament
from clew.crossword.kind._items import item_of, why_no_answer, with_idea
from clew.crossword.kind._making import FREE_FORM, new_crosswords
from clew.crossword.kind._making import layout_for_print as layout_for_print
from clew.crossword.kind._varieties import arrows_on_a_screen as arrows_on_a_screen
from clew.crossword.layout import MAX_WORDS
from clew.crossword.make import SIDES
from clew.crossword.picture.grid import left_out
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.crossword.recast import FORMS, in_form
from clew.crossword.rules import STYLES, style_of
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
from clew.publishing.turning import least_image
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
    return in_form(state.of_json(item["puzzle"]), item.get("form"), item.get("starters"))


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


def _fingerprint(subject: Puzzle) -> Hashable:
    """Its letters, however they are clued. Two with the same theme of Clew's are as good as one."""
    puzzle = as_crossword(subject)
    if theme := theme_of(puzzle):
        return theme.title
    clues = frozenset(puzzle.clues.values()) if why_no_answer(puzzle) else None
    return least_image(puzzle.cells), clues


def _recipe_of(puzzle: Crossword) -> Record | None:
    """Only its own words would make another like a free-form one."""
    grid = puzzle.grid
    if left_out(puzzle) or grid.height not in SIDES or grid.width not in SIDES:
        return None
    style = "arrowword" if puzzle.clue_squares else style_of(grid)
    recipe = {"make": True, "size": f"{grid.height}x{grid.width}", "style": style}
    recipe["language"] = _language_of(puzzle)
    if theme_of(puzzle):
        recipe["themed"] = True
    if puzzle.code or puzzle.is_fill_in:
        recipe["as"] = "codeword" if puzzle.code else "fill-in"
    return recipe


CROSSWORD = Kind(
    types=(Crossword, Grid, Fill, Layout, Made, Pattern),
    item_of=item_of,
    per_page=2,
    read=lambda *file: iter([(from_bytes(*file), None)]),
    writers={
        ".txt": lambda puzzle: listing.write(with_idea(puzzle), is_for_a_book=True) + "\n",
        ".ipuz": lambda puzzle: ipuz.write(with_idea(puzzle), is_for_a_book=True),
    },
    of_state=_of_state,
    make=new_crosswords,
    form=_FORM,
    fingerprint=_fingerprint,
    example=example,
    ornament=ornament,
    stages=("topic", "level"),
    turns=("words", "themes", "solution_word"),
    grade_key="level",
    recipe_of=_recipe_of,
    language_of=_language_of,
    keys={
        "make": _how_many,
        "count": COUNT,
        "size": size_within(SIDES),
        "style": [*STYLES, FREE_FORM],
        "level": Several(LEVELS),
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
    needs=("make", "words", "themes", "themed", "topic"),
    why_no_answer=why_no_answer,
)
