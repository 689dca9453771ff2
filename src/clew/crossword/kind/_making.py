"""The new crosswords of a book's section."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path

from clew.crossword import Crossword, Layout, Made
from clew.crossword.banks import bank_for_words, steered
from clew.crossword.editing.topical import check_topic
from clew.crossword.kind._items import item_of, number_share
from clew.crossword.layout import Request as LayoutRequest
from clew.crossword.layout import finished, placed
from clew.crossword.make import Batch, History, Request
from clew.crossword.recast import recast
from clew.errors import InputError, blaming, warn
from clew.messages import Message
from clew.publishing.items import Item
from clew.publishing.kind import Order, SectionItems, shares_of
from clew.publishing.prose import curled
from clew.publishing.style import Style
from clew.text import listed
from clew.words.bank import languages
from clew.words.clue_lists import ClueList, Reading, read_answers

LARGE_PRINT_SIZE = 13  # of a made puzzle: a larger one's clues overrun two small pages
FREE_FORM = "free-form"
BOUND_MARGIN = 9  # millimetres more that the thickest book needs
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
    """A child's puzzles and an adult's have different solvers, so each may repeat the other."""
    solver = "child" if order.section.get("level") == "child" else "adult"
    history: History = order.memory.setdefault(f"crosswords for the {solver}", History())
    return history


def _bank_language(order: Order) -> str:
    """That of the section, or else of the book, if Clew has a bank in it."""
    language: str = order.section.get("language", order.style.language)
    return language if language in languages() else "en"


def _item(puzzle: Crossword, order: Order) -> Item:
    """The bank's clues have straight quotation marks."""
    clues = {name: curled(clue) for name, clue in puzzle.clues.items()}
    return item_of(replace(puzzle, clues=clues, title=curled(puzzle.title)), order.style)


def _layout(order: Order, clues: dict[str, str], topic: str | None = None) -> Layout:
    options = order.options("max_size", "take", "level", "region")
    if "clues" in order.section:
        options.setdefault("level", "easy")
    language = (
        _bank_language(order) if topic else order.section.get("language", order.style.language)
    )
    request = LayoutRequest(clues, topic, language=language, seed=order.new_seed(), **options)
    return layout_for_print(request, order.style, _history(order).clues)


def _recast(puzzle: Crossword, order: Order) -> Crossword:
    if "as" not in order.section:
        return puzzle
    return recast(puzzle, order.section["as"], order.section.get("level"), seed=order.new_seed())


def _of_words(path: Path, words: ClueList, order: Order) -> Item:
    with blaming(path):
        made = _layout(order, words.clues)
    if made.unplaced:
        warn(f"{path}: not placed: {listed(list(made.unplaced), len(made.unplaced))}")
    users = set(words.clues.values())
    clues = {
        name: clue if clue in users else curled(clue) for name, clue in made.crossword.clues.items()
    }
    puzzle = replace(made.crossword, clues=clues, title=words.title)
    with blaming(path):
        return item_of(_recast(puzzle, order), order.style)


def _free_form(order: Order, count: int, topic: str) -> Iterator[Item]:
    bank = bank_for_words("american", _bank_language(order), (), topic)
    check_topic(steered(bank, topic=topic, **order.options("level", "region")))
    return (_item(_recast(_layout(order, {}, topic).crossword, order), order) for _ in range(count))


def _lists_named(order: Order, key: str) -> list[tuple[Path, ClueList]]:
    """The lists of clues that a key names, and then the same again as far as the count asks."""
    paths = [order.folder / name for name in order.section[key]]
    is_long = "take" in order.section
    reading = Reading(order.encoding, **order.options("columns", "sheet"))
    lists = [(path, read_answers(path, reading, is_long=is_long)) for path in paths]
    return [lists[at % len(lists)] for at in range(order.section.get("count", len(lists)))]


def _finished(batch: Iterator[Made], order: Order) -> Iterator[Item]:
    for made in batch:
        if made.crossword is None:
            raise InputError(made.message)
        for remark in made.remarks:
            warn(Message(f"{made.crossword.title or 'a new crossword'}: ", remark))
        yield _item(made.crossword, order)


def _made(
    order: Order, count: int, topic: str | None = None, theme: ClueList | None = None
) -> Iterator[Item]:
    """The request is checked at once, and the puzzles are made as they are taken."""
    options = order.options("size", "style", "level", "region", "themed")
    options |= {"topic": topic, "has_little_room": order.style.large_print}
    options |= {"form": order.section.get("as"), "language": _bank_language(order)}
    options |= {"paper": order.style.paper, "side_margin": order.style.gutter + BOUND_MARGIN}
    request = Request(seed=order.new_seed(), **options)
    if theme:
        request = request._replace(theme=theme.clues, title=theme.title)
    elif order.style.large_print and not (request.themed or request.is_for_a_child or request.form):
        request = request._replace(size=request.size or LARGE_PRINT_SIZE)
    if request.style == "arrowword" and order.style.large_print and order.style.is_on_paper:
        raise InputError("an arrowword's squares have no room for clues in large print")
    words = order.section.get("solution_word")
    if not words:
        return _finished(Batch(request, count, _history(order)).results(order.jobs), order)
    turns = order.memory.setdefault(f"solution words of {id(order.section)}", cycle(words))
    requests = [
        request._replace(solution_word=next(turns), seed=order.new_seed()) for _ in range(count)
    ]
    batches = [Batch(each, 1, _history(order)) for each in requests]
    return _finished(chain.from_iterable(batch.results(1) for batch in batches), order)


def _check_keys(order: Order) -> None:
    section = order.section
    if "words" in section:
        if stray := section.keys() & {"make", "style", "topic", *_FOR_GRIDS}:
            raise InputError(f"{min(stray)} is not for a section with words")
    elif section.get("style") == FREE_FORM:
        if stray := section.keys() & _FOR_GRIDS:
            raise InputError(f"{min(stray)} is not for {FREE_FORM} crosswords")
        if "topic" not in section:
            raise InputError(f"{FREE_FORM} crosswords need a topic, or else words")
    elif stray := section.keys() & _FOR_LAYOUTS:
        raise InputError(f"{min(stray)} is for a section with words")
    elif "themes" in section and "topic" in section:
        raise InputError("a section has themes or a topic, and not both")


def _from_the_bank(order: Order) -> SectionItems:
    """Several topics share the count evenly."""
    section = order.section
    topics = section.get("topic", [None])
    count = section.get("count", section.get("make", True))
    count = len(topics) if count is True else count
    make = _free_form if section.get("style") == FREE_FORM else _made
    shares = zip(topics, shares_of(count, len(topics)), strict=True)
    batches = [make(order, share, topic) for topic, share in shares if share]
    return SectionItems(count, chain.from_iterable(batches))


def section_items(order: Order) -> SectionItems:
    _check_keys(order)
    section = order.section
    if "words" not in section and section.get("language", order.style.language) not in languages():
        warn("the crosswords that Clew makes have English words and clues")
    if "words" not in section and "themes" not in section:
        return _from_the_bank(order)
    lists = _lists_named(order, "words" if "words" in section else "themes")
    texts = [
        (str(path), word + word.upper() + clue)
        for path, words in lists
        for word, clue in words.clues.items()
    ]
    if "words" in section:
        items = (_of_words(path, words, order) for path, words in lists)
        return SectionItems(len(lists), items, texts)
    batches = [_made(order, 1, theme=theme) for _, theme in lists]
    return SectionItems(len(lists), chain.from_iterable(batches), texts)
