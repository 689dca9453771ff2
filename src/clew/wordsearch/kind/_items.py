"""A word search as what the pages need of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Any

from clew.draw import Picture
from clew.publishing.items import Figure, Item, Paragraph, checksum
from clew.publishing.kind import (
    Example,
)
from clew.publishing.prose import runs
from clew.publishing.style import Style
from clew.text import rich
from clew.words.bank import LEVELS
from clew.wordsearch.formats.listing import in_list_order, lengths_of
from clew.wordsearch.picture import KEY_LETTER_SIZE, LETTER_SIZE, picture
from clew.wordsearch.puzzle import Word, WordSearch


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


def _answer_legend(puzzle: WordSearch) -> str:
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


def item_of(puzzle: WordSearch, style: Style) -> Item:
    puzzle = replace(puzzle, lower_case=puzzle.lower_case or style.lower_case)
    return Item(
        figure=Figure.of(lambda least: picture(puzzle), LETTER_SIZE),
        answer=Figure.of(lambda least: picture(puzzle, rings=True), KEY_LETTER_SIZE),
        play=partial(_play, puzzle, style),
        label=puzzle.title,
        lists=tuple(_lists(puzzle, style)),
        letters="".join(puzzle.grid),
        answer_legend=lambda least: _answer_legend(puzzle),
        difficulty=(LEVELS.index(puzzle.level), puzzle.height * puzzle.width, len(puzzle.words)),
        rules=(_rules(puzzle, style),),
        has_unseen_rules=True,
    )


def example(name: str, style: Style) -> Example:
    """Two words from one corner, among letters that are in neither."""
    across, down = style.say("example_words").split()
    filler = cycle(
        [each for each in style.say("version_letters")[::-1] if each not in across + down][::2]
    )
    cells = [[next(filler) for _ in range(len(down))] for _ in down]
    cells[0][: len(across)] = across
    for row, letter in zip(cells, down, strict=True):
        row[0] = letter
    words = Word(across, tuple(across), 0, 0, (0, 1)), Word(down, tuple(down), 0, 0, (1, 0))
    item = item_of(WordSearch(tuple(map(tuple, cells)), words), style)
    assert item.answer is not None
    return Example(item.figure, item.answer)


def ornament() -> Picture:
    rows = ("CRAT", "OLIN", "DUEP", "SATW")
    return picture(
        WordSearch(tuple(map(tuple, rows)), (Word("clew", tuple("CLEW"), 0, 0, (1, 1)),)),
        rings=True,
    )
