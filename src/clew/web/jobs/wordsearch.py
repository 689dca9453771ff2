"""The word search screen's jobs."""

from dataclasses import asdict, dataclass
from typing import Literal

from clew import book, text, wordsearch
from clew.records import Record
from clew.rng import seed_or_new
from clew.web.jobs.shared import Answer, bytes_of, file_of
from clew.web.jobs.wording import sentence
from clew.words.bank import Level
from clew.words.clue_lists import parse
from clew.wordsearch import WordSearch
from clew.wordsearch.formats import IPUZ, from_bytes, state, to_bytes
from clew.wordsearch.generate import History, Request, checked, request_for
from clew.wordsearch.generate import made as made_to
from clew.wordsearch.puzzle import OUTSIDE

OWN_SHAPE = "own"  # that of a file which was opened


@dataclass
class Form:
    """The fields of the screen."""

    words: str
    title: str = ""
    level: Level = "easy"
    size: int | None = None
    mask: str = ""
    message: str = ""
    clues: bool = False
    lowerCase: bool = False  # noqa: N815
    columns: str = ""


def _answer(puzzle: WordSearch) -> Answer:
    """A puzzle as it is stored, with what the page needs to draw it."""
    ends = [[word.cells[0], word.cells[-1]] for word in puzzle.words]
    drawn = {"ends": ends, "fromRight": puzzle.runs_from_the_right}
    remarks = [sentence(remark, "wordsearch.made") for remark in puzzle.remarks]
    return {"puzzle": state.as_json(puzzle) | drawn, "remarks": remarks}


def _form_of(puzzle: WordSearch) -> Form:
    lines = [f"{word.written}: {word.clue}" if word.clue else word.written for word in puzzle.words]
    has_a_shape = any(OUTSIDE in row for row in puzzle.letters)
    return Form(
        words="\n".join(lines),
        title=puzzle.title,
        level=puzzle.level,
        mask=OWN_SHAPE if has_a_shape else "",
        message=puzzle.message,
        clues=any(word.clue for word in puzzle.words),
        lowerCase=puzzle.lower_case,
    )


def made(form: Form, puzzle: Record | None, keeps_places: bool, language: str = "en") -> Answer:
    """The grid for a form. If it `keeps_places`, it is as like the present one as can be."""
    found = parse(text.of(form.words), form.columns or None)
    found.check_answers()
    earlier = state.of_json(puzzle) if puzzle else None
    request = Request(
        words=found.clues,
        level=form.level,
        size=form.size,
        mask=request_for(earlier).mask if earlier and form.mask == OWN_SHAPE else form.mask or None,
        clues=form.clues,
        lower_case=form.lowerCase,
        message=form.message,
        title=form.title or found.title,
        language=language,
        fold_accents=bool(earlier and earlier.spelling.folds_accents),
        earlier=earlier if keeps_places else None,
    )
    return _answer(made_to(checked(request), seed_or_new(None), History()))


def on_topic(topic: str, level: Level) -> Answer:
    """A new puzzle, and a form that lists its words with their clues."""
    clued = wordsearch.generate(topic=topic, level=level, clues=True)
    form = asdict(_form_of(clued)) | {"clues": False}
    puzzle = wordsearch.revise(clued, clues=False)
    return _answer(puzzle) | {"form": form, "language": puzzle.spelling.language}


def opened(file: str, name: str) -> Answer:
    puzzle = from_bytes(bytes_of(file), name[:200])
    return _answer(puzzle) | {"form": asdict(_form_of(puzzle))}


def saved(
    puzzle: Record,
    suffix: Literal[".pdf", ".ipuz", ".png"],
    language: str = "en",
    paper: str = "a4",
) -> Answer:
    parsed = state.of_json(puzzle)
    if suffix == ".pdf":
        return file_of(book.sheet([parsed], language=language, paper=paper))
    if suffix == ".png":
        return file_of(wordsearch.picture(parsed).png())
    return file_of(to_bytes(parsed, IPUZ))
