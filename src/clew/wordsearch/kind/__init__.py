"""Word searches in the table of kinds."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from clew.draw.masks import read_mask
from clew.errors import InputError, blaming, warn
from clew.messages import Message
from clew.publishing.kind import (
    COUNT,
    Field,
    Form,
    Kind,
    NewPuzzles,
    Order,
    Several,
    how_many,
    named,
    one_file,
    size_within,
)
from clew.publishing.prose import curled
from clew.publishing.turning import least_image
from clew.records import Record
from clew.words.bank import LEVELS, bank_spelling, language_of, languages, topic_choices
from clew.words.clue_lists import ClueList, Reading, read_answers
from clew.words.spelling import FOLDED
from clew.wordsearch.formats import IPUZ, TEXT, from_bytes, state, to_bytes
from clew.wordsearch.generate import SHAPES, History, Request, checked, made
from clew.wordsearch.kind._items import example, item_of, ornament
from clew.wordsearch.puzzle import MAX_SIDE, MAX_WORDS, WordSearch

SIDES = range(2, MAX_SIDE + 1)


def _language_of(puzzle: WordSearch) -> str:
    texts = [puzzle.title, *(word.clue for word in puzzle.words)]
    return language_of([FOLDED.capitals("".join(word.letters)) for word in puzzle.words], texts)


def _as_corrected(clues: dict[str, str], old: WordSearch, *, is_whole: bool) -> dict[str, str]:
    """A list's words and clues, as a puzzle that is being replaced has them."""
    kept = {word.written: word.clue for word in old.words}
    if is_whole:
        return kept
    in_capitals = {word.upper(): clue for word, clue in kept.items()}
    return {word: in_capitals.get(word.upper()) or clue for word, clue in clues.items()}


def _request(order: Order, words: ClueList | None) -> Request:
    recipe = order.recipe
    mask = recipe.get("mask")
    if mask is not None and mask not in SHAPES:
        mask = order.read(read_mask, order.path(mask), encoding=order.encoding)
    language = recipe.get("language", order.style.language)
    if words is None and language not in languages():
        warn("the word searches that Clew makes with no list have English words")
        language = "en"
    clues = words.clues if words else {}
    title = words.title if words else ""
    if words and (old := order.replaced):
        clues, title = _as_corrected(clues, old, is_whole="take" not in recipe), old.title
    return Request(
        words=clues,
        title=title,
        mask=mask,
        language=language,
        lower_case=order.style.lower_case,
        **order.options("topic", "level", "size", "take", "clues", "message", "region"),
    )


def _history(order: Order, request: Request) -> History:
    """What the section has used so far, and what the puzzles to keep clear of have."""
    if "history" not in order.memory:
        order.memory["history"] = start = History()
        for puzzle in order.earlier:
            start.add_words(puzzle)
        if not (request.words or request.topic):
            start.add_topics(filter(None, [*order.earlier, order.replaced]), request.bank())
    history: History = order.memory["history"]
    return history


def _made(request: Request, path: Path | None, seed: int, order: Order) -> WordSearch:
    with blaming(path):
        puzzle = made(request, seed, _history(order, request))
    for remark in puzzle.remarks:
        warn(Message(f"{path or puzzle.title}: ", remark))
    words = tuple(
        word if request.words.get(word.written) else word._replace(clue=curled(word.clue))
        for word in puzzle.words
    )
    return replace(puzzle, words=words)


def _make(order: Order) -> NewPuzzles:
    recipe = order.recipe
    if "words" in recipe and "topic" in recipe:
        raise InputError("a section has words or a topic, and not both")
    path = order.path(recipe["words"]) if "words" in recipe else None
    reading = Reading(order.encoding, **order.options("columns", "sheet"))
    words = order.read(read_answers, path, reading, is_long="take" in recipe) if path else None
    request = _request(order, words)
    with blaming(path):
        request = checked(request)
    texts = [(str(path), word + word.upper() + clue) for word, clue in request.words.items()]
    return NewPuzzles((_made(request, path, seed, order) for seed in order.seeds()), texts)


def _of_state(item: Record) -> WordSearch:
    if item["puzzle"] is None:
        raise InputError("this word search has no grid yet")
    return state.of_json(item["puzzle"])


def _written(suffix: str, puzzle: WordSearch) -> str:
    return to_bytes(puzzle, suffix).decode()


def _keys(values: Record) -> Record:
    keys = {key: values[key] for key in ("count", "topic", "mask", "clues", "lower_case")}
    keys["language"] = bank_spelling([values["topic"]]).language if values["topic"] else None
    return keys | {"level": list(LEVELS) if values["level"] == "rising" else values["level"]}


_FORM = Form(
    name="New word searches",
    fields={
        "count": how_many(4),
        "level": Field("Level", "easy", [*named(LEVELS), ("rising", "From child to hard")]),
        "topic": Field("Topic", "", lambda: [("", "Another for each"), *topic_choices()]),
        "mask": Field("Shape", "", [("", "Square"), *named(list(SHAPES))]),
        "clues": Field("Clues in place of the words", False),
        "lower_case": Field("Lower case", False),
    },
    keys=_keys,
)

WORDSEARCH = Kind(
    types=(WordSearch,),
    item_of=item_of,
    per_page=1,
    read=lambda *file: iter([(from_bytes(*file), None)]),
    writers={suffix: partial(_written, suffix) for suffix in (TEXT, IPUZ)},
    of_state=_of_state,
    make=_make,
    form=_FORM,
    fingerprint=lambda puzzle: least_image(puzzle.letters),
    example=example,
    ornament=ornament,
    stages=("level",),
    turns=("words", "topic", "message", "mask"),
    grade_key="level",
    language_of=_language_of,
    keys={
        "count": COUNT,
        "words": Path,
        "topic": Several(str),
        "level": Several(LEVELS),
        "size": size_within(SIDES),
        "mask": Several(one_file),
        "take": range(1, MAX_WORDS + 1),
        "clues": bool,
        "message": Several(str),
        "language": languages(),
        "region": ["us", "uk"],
        "columns": str,
        "sheet": str,
    },
)
