"""The new crosswords of a book's section."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from clew.crossword import Crossword, Layout, Made
from clew.crossword.banks import bank_for_words, steered
from clew.crossword.editing.topical import check_topic
from clew.crossword.kind._items import number_share
from clew.crossword.layout import Request as LayoutRequest
from clew.crossword.layout import finished, placed
from clew.crossword.make import Batch, History, Request
from clew.crossword.recast import recast
from clew.errors import InputError, blaming, warn
from clew.messages import Message
from clew.publishing.kind import NewPuzzles, Order
from clew.publishing.prose import curled, straightened
from clew.publishing.style import Style
from clew.records import Record
from clew.text import listed
from clew.words.bank import languages
from clew.words.clue_lists import ClueList, Reading, read_answers

LARGE_PRINT_SIZE = 13  # of a made puzzle: a larger one's clues overrun two small pages
FREE_FORM = "free-form"
BOUND_MARGIN = 9  # millimetres more that the thickest book needs
BRACES = re.compile("{.*}")  # a reference, which is another number in each layout
_FOR_GRIDS = {"themes", "themed", "size", "solution_word"}
_FOR_LAYOUTS = {"max_size", "take", "clues"}


def layout_for_print(request: LayoutRequest, style: Style, used: Counter[str]) -> Layout:
    """A layout that is no wider than readable numbers allow, or as near that as keeps its words.

    It prefers the bank's clues that are least `used`, and counts them.
    """
    made = placed(request, used)
    fitting = int(style.text_width * number_share(style) / style.least)
    shortest = max(slot.length for slot in made.crossword.slots)
    sides = [] if request.max_size else range(max(fitting, shortest), made.crossword.grid.width, 2)
    for side in sides:
        smaller = placed(request._replace(max_size=side, seed=made.seed), used)
        if len(smaller.crossword.slots) >= len(made.crossword.slots):
            return finished(request, smaller, used)
    return finished(request, made, used)


def _history(order: Order) -> History:
    """What the section has used so far, and what the puzzles to keep clear of have.

    A child's puzzles and an adult's have different solvers, so each may repeat the other.
    """
    solver = "child" if order.recipe.get("level") == "child" else "adult"
    if solver not in order.memory:
        order.memory[solver] = History.of(map(_uncurled, order.earlier))
        if order.replaced and "words" not in order.recipe:
            order.memory[solver].add(_uncurled(order.replaced))
    history: History = order.memory[solver]
    return history


def _bank_language(order: Order) -> str:
    """That of the section, or else of the book, if Clew has a bank in it."""
    language: str = order.recipe.get("language", order.style.language)
    return language if language in languages() else "en"


def _curled(puzzle: Crossword, users: Collection[str] = ()) -> Crossword:
    """The bank's clues have straight quotation marks. Those of the user's are left as they are."""
    clues = {name: clue if clue in users else curled(clue) for name, clue in puzzle.clues.items()}
    return replace(puzzle, clues=clues, title=curled(puzzle.title))


def _uncurled(puzzle: Crossword) -> Crossword:
    clues = {name: straightened(clue) for name, clue in puzzle.clues.items()}
    return replace(puzzle, clues=clues, title=straightened(puzzle.title))


def _layout(order: Order, seed: int, clues: Mapping[str, str]) -> Layout:
    recipe = order.recipe
    options = order.options("topic", "max_size", "take", "level", "region")
    if "clues" in recipe:
        options.setdefault("level", "easy")
    if "as" in recipe and "topic" not in recipe:  # the level is then only about starting letters
        options.pop("level", None)
    language = recipe.get("language", order.style.language)
    if "topic" in recipe:
        language = _bank_language(order)
    request = LayoutRequest(clues, language=language, seed=seed, **options)
    made = layout_for_print(request, order.style, _history(order).clues)
    puzzle = recast(made.crossword, recipe.get("as"), recipe.get("level"), seed=seed)
    return replace(made, crossword=_curled(puzzle, set(clues.values())))


def _as_corrected(clues: Mapping[str, str], old: Crossword | None) -> Mapping[str, str]:
    """A list's clues; but those of a puzzle that is being replaced may have been corrected."""
    if old is None:
        return clues
    corrected = {old.spellings.get(name): clue for name, clue in old.clues.items()}
    return {
        word: clue if BRACES.search(clue) else corrected.get(word, clue)
        for word, clue in clues.items()
    }


def _of_words(order: Order, path: Path, words: ClueList) -> Iterator[Crossword]:
    clues = _as_corrected(words.clues, order.replaced)
    for seed in order.seeds():
        with blaming(path):
            made = _layout(order, seed, clues)
        if made.unplaced:
            warn(f"{path}: not placed: {listed(list(made.unplaced), len(made.unplaced))}")
        yield replace(made.crossword, title=(order.replaced or words).title)


def _free_form(order: Order) -> Iterator[Crossword]:
    bank = bank_for_words("american", _bank_language(order), (), order.recipe["topic"])
    check_topic(steered(bank, **order.options("topic", "level", "region")))
    return (_layout(order, seed, {}).crossword for seed in order.seeds())


def _finished(batch: Iterator[Made], place: str) -> Iterator[Crossword]:
    for made in batch:
        if made.crossword is None:
            raise InputError(made.message)
        for remark in made.remarks:
            warn(Message(f"{place}, {made.crossword.title or 'a new crossword'}: ", remark))
        yield _curled(made.crossword)


def _made(order: Order, theme: ClueList | None = None) -> Iterator[Crossword]:
    """The request is checked at once, and the puzzles are made as they are taken."""
    style = order.style
    options = order.options("size", "style", "level", "region", "themed", "topic", "solution_word")
    options |= {"form": order.recipe.get("as"), "language": _bank_language(order)}
    options |= {"paper": style.paper, "side_margin": style.gutter + BOUND_MARGIN}
    request = Request(seed=order.seed, has_little_room=style.large_print, **options)
    if theme:
        clues = _as_corrected(theme.clues, order.replaced)
        request = request._replace(theme=clues, title=theme.title)
    elif style.large_print and not (request.themed or request.is_for_a_child or request.form):
        request = request._replace(size=request.size or LARGE_PRINT_SIZE)
    if request.style == "arrowword" and style.large_print and style.is_on_paper:
        raise InputError("an arrowword's squares have no room for clues in large print")
    return _finished(Batch(request, order.total, _history(order)).results(order.jobs), order.place)


def _check_keys(recipe: Record) -> None:
    if "words" in recipe:
        if stray := recipe.keys() & {"make", "style", "topic", *_FOR_GRIDS}:
            raise InputError(f"{min(stray)} is not for a section with words")
    elif recipe.get("style") == FREE_FORM:
        if stray := recipe.keys() & _FOR_GRIDS:
            raise InputError(f"{min(stray)} is not for {FREE_FORM} crosswords")
        if "topic" not in recipe:
            raise InputError(f"{FREE_FORM} crosswords need a topic, or else words")
    elif stray := recipe.keys() & _FOR_LAYOUTS:
        raise InputError(f"{min(stray)} is for a section with words")
    elif "themes" in recipe and "topic" in recipe:
        raise InputError("a section has themes or a topic, and not both")


def new_crosswords(order: Order) -> NewPuzzles:
    recipe = order.recipe
    _check_keys(recipe)
    if "words" not in recipe and recipe.get("language", order.style.language) not in languages():
        warn("the crosswords that Clew makes have English words and clues")
    if recipe.get("style") == FREE_FORM:
        return NewPuzzles(_free_form(order))
    if "words" not in recipe and "themes" not in recipe:
        return NewPuzzles(_made(order))
    path = order.path(recipe.get("words") or recipe["themes"])
    reading = Reading(order.encoding, **order.options("columns", "sheet"))
    words = order.read(read_answers, path, reading, is_long="take" in recipe)
    texts = [(str(path), word + word.upper() + clue) for word, clue in words.clues.items()]
    puzzles = _of_words(order, path, words) if "words" in recipe else _made(order, words)
    return NewPuzzles(puzzles, texts)
