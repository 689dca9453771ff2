"""Word searches in the table of kinds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from clew.draw.masks import read_mask
from clew.errors import InputError, blaming, warn
from clew.messages import Message
from clew.publishing.items import Figure, Item, Paragraph, checksum
from clew.publishing.kind import (
    COUNT,
    Field,
    Form,
    Kind,
    Order,
    SectionItems,
    Several,
    how_many,
    named,
    size_within,
)
from clew.publishing.prose import curled, runs
from clew.publishing.style import Style
from clew.records import Record
from clew.text import rich
from clew.words.bank import LEVELS, Level, bank_spelling, language_of, languages, topic_choices
from clew.words.clue_lists import ClueList, Reading, read_answers
from clew.words.spelling import FOLDED
from clew.wordsearch.formats import IPUZ, from_bytes, state, to_bytes
from clew.wordsearch.formats.listing import in_list_order, lengths_of
from clew.wordsearch.generate import SHAPES, History, Request, checked, made
from clew.wordsearch.picture import KEY_LETTER_SIZE, LETTER_SIZE, picture
from clew.wordsearch.puzzle import MAX_SIDE, MAX_WORDS, Word, WordSearch

SIDES = range(2, MAX_SIDE + 1)


def _asked(puzzle: WordSearch, word: Word) -> str:
    """What the solver is given for a word."""
    if word.clue:
        return rich.joined(" ", [word.clue, f"({lengths_of(puzzle, word)})"])
    return puzzle.as_listed(word)


def _rules(puzzle: WordSearch, style: Style) -> str:
    sentences = [style.say(f"ways_{puzzle.level}")]
    if puzzle.nested():
        sentences.append(style.say("nested"))
    if puzzle.message_cells():
        sentences.append(style.say("left_over", len(puzzle.message_cells())))
    return " ".join(sentences)


def _lists(puzzle: WordSearch, style: Style) -> Iterator[tuple[str, list[Paragraph]]]:
    words = in_list_order(puzzle)
    if any(word.clue for word in words):
        numbered = enumerate(words, 1)
        yield style.say("clues_to_find"), [(str(at), _asked(puzzle, word)) for at, word in numbered]
        if style.word_bank:
            answers = sorted(map(puzzle.as_listed, words), key=str.upper)
            yield style.say("word_bank"), [("", ", ".join(answers))]
    else:
        yield style.say("to_find"), [("", _asked(puzzle, word)) for word in words]
    if message := puzzle.message_words():
        blanks = ["\xa0".join(["___"] * len(word)) for word in message]
        yield style.say("message"), [("", "\xa0/ ".join(blanks))]


def _answer_note(puzzle: WordSearch) -> str:
    """What the rings do not show: which clue has which word, and the message with its spaces."""
    numbered = enumerate(in_list_order(puzzle), 1)
    answers = ", ".join(f"{at}\xa0{puzzle.as_listed(word)}" for at, word in numbered if word.clue)
    return " · ".join(filter(None, [answers, puzzle.message]))


def _play(puzzle: WordSearch, style: Style, has_answers: bool) -> dict[str, Any]:
    """A word is known by the checksum of its letters, so a clue's answer need not be given."""
    words = in_list_order(puzzle)
    data = {
        "kind": "wordsearch",
        "cells": puzzle.cells,
        "fromRight": puzzle.runs_from_the_right,
        "rules": _rules(puzzle, style),
        "words": [
            {
                "text": runs(_asked(puzzle, word)),
                "isClue": bool(word.clue),
                "checksum": checksum(",".join(map(puzzle.as_printed, word.letters))),
            }
            for word in words
        ],
        "message": list(map(len, puzzle.message_words())),
    }
    if has_answers:
        data["solution"] = [[word.cells[0], word.cells[-1]] for word in words]
    return data


def _language_of(puzzle: WordSearch) -> str:
    texts = [puzzle.title, *(word.clue for word in puzzle.words)]
    return language_of([FOLDED.capitals("".join(word.letters)) for word in puzzle.words], texts)


def item_of(puzzle: WordSearch, style: Style) -> Item:
    return Item(
        figure=Figure.of(lambda least: picture(puzzle), LETTER_SIZE),
        answer=Figure.of(lambda least: picture(puzzle, rings=True), KEY_LETTER_SIZE),
        play=partial(_play, puzzle, style),
        label=puzzle.title,
        lists=tuple(_lists(puzzle, style)),
        letters="".join(puzzle.grid),
        answer_note=lambda least: _answer_note(puzzle),
        difficulty=(LEVELS.index(puzzle.level), puzzle.height * puzzle.width, len(puzzle.words)),
        rules=(("", _rules(puzzle, style)),),
        has_unseen_rules=True,
    )


def _sources(order: Order) -> list[tuple[Path | None, ClueList | None, str | None]]:
    """Each list with its file, or each topic; or else one source, which is any topic."""
    section = order.section
    if "words" in section and "topic" in section:
        raise InputError("a section has words or a topic, and not both")
    if "words" not in section:
        return [(None, None, topic) for topic in section.get("topic", [None])]
    reading = Reading(order.encoding, **order.options("columns", "sheet"))
    paths = [order.folder / name for name in section["words"]]
    return [(path, read_answers(path, reading, is_long="take" in section), None) for path in paths]


def _request(order: Order, words: ClueList | None, topic: str | None) -> Request:
    section = order.section
    options = order.options("size", "take", "clues", "lower_case", "region")
    mask = section.get("mask")
    if mask is not None and mask not in SHAPES:
        mask = read_mask(order.folder / mask, encoding=order.encoding)
    language = section.get("language", order.style.language)
    if words is None and language not in languages():
        warn("the word searches that Clew makes with no list have English words")
        language = "en"
    return Request(
        words=words.clues if words else {},
        title=words.title if words else "",
        topic=topic,
        mask=mask,
        language=language,
        **options,
    )


def _item(request: Request, path: Path | None, order: Order) -> Item:
    history: History = order.memory.setdefault("word searches", History())
    with blaming(path):
        puzzle = made(request, order.new_seed(), history)
    for remark in puzzle.remarks:
        warn(Message(f"{path or puzzle.title}: ", remark))
    words = tuple(
        word if request.words.get(word.written) else word._replace(clue=curled(word.clue))
        for word in puzzle.words
    )
    return item_of(replace(puzzle, words=words), order.style)


def _make(order: Order) -> SectionItems:
    """Lists, topics and messages take turns. Several levels share the count."""
    sources = _sources(order)
    section = order.section
    count = section.get("count", max(len(sources), len(section.get("level", []))))
    counted = order._replace(section={**section, "count": count})
    levels: list[Level] = [
        level or "easy" for level, share in counted.stages("level") for _ in range(share)
    ]
    messages = section.get("message", [""])
    usual = [(path, _request(order, words, topic)) for path, words, topic in sources]
    requests = []
    for at, level in enumerate(levels):
        path, request = usual[at % len(usual)]
        with blaming(path):
            request = checked(request._replace(level=level, message=messages[at % len(messages)]))
        requests.append((request, path))
    texts = [
        (str(path), word + word.upper() + clue)
        for path, request in usual
        for word, clue in request.words.items()
    ]
    return SectionItems(count, (_item(*each, order) for each in requests), texts)


def _of_state(item: Record) -> WordSearch:
    if item["puzzle"] is None:
        raise InputError("this word search has no grid yet")
    return state.of_json(item["puzzle"])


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
    write=lambda puzzle: to_bytes(puzzle, IPUZ).decode(),
    of_state=_of_state,
    make=_make,
    form=_FORM,
    language_of=_language_of,
    keys={
        "count": COUNT,
        "words": Path,
        "topic": Several(str),
        "level": Several(LEVELS),
        "size": size_within(SIDES),
        "mask": str,
        "take": range(1, MAX_WORDS + 1),
        "clues": bool,
        "lower_case": bool,
        "message": Several(str),
        "language": languages(),
        "region": ["us", "uk"],
        "columns": str,
        "sheet": str,
    },
)
