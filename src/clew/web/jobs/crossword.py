"""The crossword desk's jobs. A grid is `drawn` as its rows, and any bars, rebus and labels."""

from dataclasses import replace
from typing import Any

from clew import book, crossword, text
from clew.crossword import Bank, Crossword, Grid, WordList
from clew.crossword.banks import bank_for, bank_of, bank_of_grid
from clew.crossword.design.theme import no_place_for
from clew.crossword.editing.clueing import Cluer, is_foreign
from clew.crossword.fill.lookup import warm_up as warm_up
from clew.crossword.fill.partial import fill_region, suggest_nearby
from clew.crossword.formats import from_bytes, to_bytes
from clew.crossword.formats.state import (
    MAX_SIDE,
    Marks,
    as_json,
    grid_of,
    key_of,
    of_json,
    slot_json,
    with_marks,
)
from clew.crossword.grid import Cell
from clew.crossword.picture import captioned
from clew.crossword.recast import Form, in_form
from clew.crossword.rules import Style, Symmetry, style_of
from clew.errors import InputError, whole_number
from clew.records import Record
from clew.search import OutOfTime, Status
from clew.web.jobs.lists import NO_VOICE, Voice, uploaded, words_for
from clew.web.jobs.shared import SEARCH_SECONDS, Answer, bytes_of, file_of, warn_if_unanswered
from clew.web.jobs.wording import in_pages_terms, sentence
from clew.words.bank import Level, languages
from clew.words.clue_lists import ClueList
from clew.words.clue_lists import parse as parse_clues
from clew.words.spelling import enumeration

SUGGESTIONS = 60
MOST_IMPROVING = 30  # seconds
MAKING_SECONDS = 40  # which leaves time to polish, or to say what is in the way


def look(drawn: Record) -> Answer:
    puzzle = Crossword(grid_of(**drawn))
    return {
        "slots": list(map(slot_json, puzzle.slots)),
        "labels": [[*cell, label] for cell, label in puzzle.grid.labels.items()],
    }


def count_words(word_list: str) -> Answer:
    return {"count": len(uploaded(word_list))}


def _words(grid: Grid, word_list: str | None, banned: list[str], voice: Voice) -> WordList:
    """To fill with. Any level or language but the usual one keeps to the bank's words."""
    bank = bank_of_grid(grid, style_of(grid))
    is_usual = voice.level in (None, "easy") and bank.language == "en"
    return words_for(word_list, tuple(banned), None if is_usual else voice.of(bank))


def suggest(
    drawn: Record, slot: str, word_list: str | None, banned: list[str], voice: Voice = NO_VOICE
) -> Answer:
    """The words for a slot; and if it has a whole word, the bank's clues for that."""
    grid = grid_of(**drawn)
    chosen = grid.slot(slot)
    found, caution = suggest_nearby(grid, chosen, _words(grid, word_list, banned, voice))
    if voice.level == "child" and not (caution or word_list):
        caution = "only a child's words are offered; the level is set under Clues"
    style = style_of(grid)
    bank = voice.of(bank_of_grid(grid, style))
    foreign = not bank.speaks(uploaded(word_list)) if word_list else is_foreign(grid, bank)
    cluer = Cluer(bank, foreign=foreign)
    answer = grid.answer(chosen)
    return {
        "words": found[:SUGGESTIONS],
        "count": len(found),
        "caution": caution and sentence(caution),
        "clues": cluer.options(answer) if grid.is_full(chosen) else [],
        "enumeration": "" if style == "american" else enumeration(cluer.written(answer)),
        "fromRight": Crossword(grid).runs_from_the_right,
    }


def fill(
    drawn: Record,
    word_list: str | None,
    banned: list[str],
    improve: int,
    region: list[Cell] | None = None,
    unlike: list[str] | None = None,
    voice: Voice = NO_VOICE,
) -> Answer:
    """A fill of the grid, or just of the entries through a `region`, `unlike` some old rows."""
    seconds = whole_number("improve", improve, 0, MOST_IMPROVING)
    grid = grid_of(**drawn)
    words = _words(grid, word_list, banned, voice)
    if region:
        old = grid_of(unlike) if unlike else grid
        result, filled = fill_region(grid, set(region), words, old, seconds, SEARCH_SECONDS)
    else:
        result = crossword.fill(grid, words, improve=seconds, timeout=SEARCH_SECONDS)
        filled = result.grid
    return {
        "status": result.status,
        "rows": filled.rows if result.status is Status.SOLVED else None,
        "reason": result.reason and in_pages_terms(result.reason),
        "culprits": [slot.cells for slot in result.culprits],
        "mean": result.mean_score,
        "worst": [f"{entry.word} {entry.score}" for entry in result.worst(3)],
    }


def pattern(
    size: int, style: Style, word_list: str | None, banned: list[str], voice: Voice = NO_VOICE
) -> Answer:
    try:
        words = words_for(word_list, tuple(banned), voice.of(bank_for(style)))
        made = crossword.pattern(size, words, style=style, timeout=SEARCH_SECONDS)
    except OutOfTime:
        raise InputError("no pattern was found that these words fill") from None
    return {"puzzle": as_json(made.crossword)}


def _given(words: str, columns: str | None) -> ClueList:
    source = text.of(words)
    return parse_clues(source, columns, has_circles=True) if words.strip() else ClueList(source)


def ideas() -> Answer:
    """The banks' topics, each with its heading, whether it suits a child, and its language; the
    languages; and the themes."""
    banks = list(map(Bank, languages()))
    topics = [
        (each.name, replace(bank, topic=each.name).topic_heading, each.suits_a_child, bank.language)
        for bank in banks
        for each in crossword.topics(bank)
    ]
    themes = [theme.title for theme in crossword.themes()]
    return {"topics": topics, "languages": languages(), "themes": themes}


def _voice_of(puzzle: Crossword) -> Record:
    """What an item needs to remember, if the bank's clues show a level that is not the usual."""
    bank = bank_of(puzzle)
    return {} if bank.level == "easy" else {"level": bank.level}


def make(
    theme: str,
    size: int | None,
    style: Style | None,
    word_list: str | None,
    banned: list[str],
    columns: str | None = None,
    revealer: str = "",
    also: str = "",
    any_order: bool = False,
    symmetry: Symmetry = "rotational",
    start: dict[str, Any] | None = None,
    avoid: list[dict[str, Any]] | None = None,
    themed: bool | str = False,
    topic: str | None = None,
    voice: Voice = NO_VOICE,
    form: Form | None = None,
    solution_word: str = "",
    language: str = "en",
) -> Answer:
    """A whole puzzle, the squares of its theme, and where it is not as was asked."""
    clue_list = _given(theme, columns)
    last, _, clue = map(str.strip, revealer.partition(":"))
    if clue:
        clue_list.clues[last] = clue
    made = crossword.make(
        clue_list.clues,
        uploaded(word_list) if word_list else None,
        themed=themed,
        topic=topic,
        level=voice.level,
        region=voice.region if language == "en" else None,
        ban=banned,
        revealer=last or None,
        also=_given(also, columns).clues,
        any_order=any_order,
        grid=of_json(start) if start else None,
        avoid=list(map(of_json, avoid or [])),
        size=None if start else size,
        style=style,
        form=form,
        solution_word=solution_word,
        language=language,
        symmetry=symmetry,
        title=clue_list.title,
        timeout=MAKING_SECONDS,
    )
    if made.crossword is None:
        raise InputError(made.message)
    remarks = list(made.remarks)
    if made.unplaced:
        remarks.append(no_place_for(made.unplaced))
    cells = sorted({cell for slot in made.theme for cell in slot.cells})
    bank = bank_of_grid(made.crossword.grid, style or "american")
    puzzle = made.crossword
    if form == "fill-in":  # its starting letters are worked out whenever it is printed
        puzzle = replace(puzzle, shown=frozenset())
    return {
        "puzzle": as_json(puzzle),
        "language": bank.language,
        "theme": cells,
        "idea": made.idea,
        "region": (voice.region or (None if start else bank.region)) if bank.region else None,
        "remarks": [sentence(remark, "crossword.make") for remark in remarks],
    }


def layout(
    words: str, columns: str | None = None, topic: str | None = None, voice: Voice = NO_VOICE
) -> Answer:
    """With a topic or a level, the bank clues the words that have none."""
    clue_list = ClueList(text.of(words))
    if words.strip() or not topic:
        clue_list = parse_clues(text.of(words), columns)
        clue_list.check_answers()
    made = crossword.layout(
        clue_list.clues,
        topic=topic,
        level=voice.level,
        region=voice.region if topic or voice.level else None,
        max_size=MAX_SIDE,
        timeout=SEARCH_SECONDS,
    )
    puzzle = replace(made.crossword, title=clue_list.title or made.crossword.title)
    answers = {key_of(slot): puzzle.answer(slot) for slot in puzzle.slots}
    return {"puzzle": as_json(puzzle), "unplaced": made.unplaced, "answers": answers}


def lengths(puzzle: dict[str, Any]) -> Answer:
    """Each enumeration as it would be printed."""
    parsed = of_json(puzzle)
    enumerations = parsed.enumerations.items()
    return {"lengths": {key_of(parsed.grid.slot(name)): printed for name, printed in enumerations}}


def arrows(puzzle: dict[str, Any]) -> Answer:
    """An arrowword's clues and arrows, as its board shows them."""
    from clew.crossword.kind import arrows_on_a_screen

    return arrows_on_a_screen(of_json(puzzle))


def with_clues(puzzle: dict[str, Any], voice: Voice = NO_VOICE) -> Answer:
    """With a clue on each entry, and with the bank's clues at any level that is given."""
    parsed = in_form(of_json(puzzle), None, None)
    clued = crossword.add_clues(parsed, level=voice.level, bank=voice.of(bank_of(parsed)))
    return {"puzzle": as_json(clued)}


def check(puzzle: dict[str, Any], word_list: str | None) -> Answer:
    report = crossword.check(of_json(puzzle), uploaded(word_list) if word_list else None)
    problems = [
        {
            "rule": problem.rule,
            "text": sentence(problem.text),
            "cells": [cell for slot in problem.slots for cell in slot.cells],
        }
        for problem in report.problems
    ]
    return {"summary": sentence(str(report).partition("\n")[0]), "problems": problems}


def opened(file: str, name: str) -> Answer:
    puzzle = from_bytes(bytes_of(file), name[:200])
    return {"puzzle": as_json(puzzle), "voice": _voice_of(puzzle), "isCodeword": bool(puzzle.code)}


def saved(
    puzzle: dict[str, Any],
    suffix: str,
    submission: bool = False,
    language: str = "en",
    address: str = "",
    email: str = "",
    marks: Marks | None = None,
    form: Form | None = None,
    starters: Level | None = None,
) -> Answer:
    parsed, _ = with_marks(of_json(puzzle), marks or Marks())
    parsed = in_form(parsed, form, starters)
    if submission:
        return file_of(book.submission([parsed], address=address, email=email, language=language))
    if suffix == ".pdf":
        warn_if_unanswered(parsed, "the sheet has no answer key")
        return file_of(book.sheet([parsed], language=language))
    if suffix == ".png":
        return file_of(captioned(parsed).png())
    return file_of(to_bytes(parsed, suffix))
