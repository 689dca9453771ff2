"""A free-form crossword from the user's own words.

Each word after the first crosses one that is already down, so the grid is always in one piece.
A good layout is found by taking a few words out and putting them back elsewhere, over and over;
if some still have no place, backtracking tries every order.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from clew.crossword.grid import BLOCK, MAX_SIDE, Slot, of_cells, place_of
from clew.crossword.layout._board import ACROSS, CROSSING, DOWN, ORIGIN, Board, Place, Word, cost
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword
from clew.crossword.references import with_references
from clew.errors import InputError, warn, whole_number
from clew.messages import Message, Option
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search.budget import Budget
from clew.text import counted
from clew.words.spelling import Spelling, enumeration, squares_for

MAX_WORDS = 300
EFFORT = 250_000  # places looked at, in improving and again in backtracking
MOST_ROUNDS = 25  # for each word
MOST_MOVED = 4  # words taken out in one round
MISSING = 10_000  # the cost of a word with no place, in squares of area


@dataclass(frozen=True)
class Layout:
    """A free-form crossword. `unplaced` has, as they were written, the words that are not in it."""

    crossword: Crossword
    unplaced: tuple[str, ...]
    seed: int

    def to_dict(self) -> Record:
        """What `clew crossword layout --json` prints."""
        puzzle = self.crossword.to_dict()
        words = record(grid=puzzle["grid"], clues=puzzle["clues"], unplaced=self.unplaced)
        return words | record(title=puzzle["title"], seed=self.seed)

    def __str__(self) -> str:
        if not self.unplaced:
            return str(self.crossword)
        return f"{self.crossword}\n\nNot placed: {', '.join(self.unplaced)}"

    def _repr_svg_(self) -> str:
        return picture(self.crossword).svg()


def _improved(words: list[Word], side: int, random: Random, budget: Budget) -> Board:
    """The best layout that taking words out and putting them back finds."""

    def total(board: Board) -> int:
        return cost(board.box, board.crossings) - MISSING * len(board.places)

    best = current = Board(side)
    best.take(sorted(words, key=len, reverse=True), random)
    effort = 0
    for _ in range(MOST_ROUNDS * len(words)):
        if effort > EFFORT or budget.spent:
            break
        places = list(current.places)
        for _ in range(min(len(places), 1 + random.below(MOST_MOVED))):
            places.pop(random.below(len(places)))
        board = Board(side, places)
        kept = {place.word for place in board.places}
        rest = [word for word in words if word not in kept]
        random.shuffle(rest)
        board.take(rest, random)
        effort += board.looked_at + len(words)
        # A slightly worse layout is taken at first, to get out of a rut.
        tolerance = 2 * CROSSING * max(0, EFFORT - effort) // EFFORT
        if total(board) <= total(current) + random.below(1 + tolerance):
            current = board
        best = min(best, board, key=total)
    return best


def _by_backtracking(words: list[Word], side: int, budget: Budget) -> Board | None:
    """A layout of every word. It can be grown from any one of them, so the first is fixed."""
    seen: set[frozenset[Place]] = set()
    effort = 0

    def extend(places: list[Place], rest: list[Word]) -> Board | None:
        nonlocal effort
        board = Board(side, places)
        if not rest:
            return board
        options = [sorted(board.options(word)) for word in rest]
        effort += board.looked_at + len(board.letters)
        for _, place in (option for choices in sorted(options, key=len) for option in choices):
            if effort > EFFORT or budget.spent:
                break
            if (key := frozenset([*places, place])) not in seen:
                seen.add(key)
                if found := extend([*places, place], [word for word in rest if word != place.word]):
                    return found
        return None

    return extend([Place(words[0], ORIGIN, ACROSS)], words[1:])


def _largest_component(words: list[Word]) -> list[Word]:
    """The most words that are joined by shared letters; no other could cross one of them."""
    components: list[tuple[set[str], list[Word]]] = []
    for word in words:
        related = [component for component in components if not component[0].isdisjoint(word)]
        components = [component for component in components if component[0].isdisjoint(word)]
        letters = set(word)
        members = []
        for their_letters, their_words in related:
            letters |= their_letters
            members += their_words
        components.append((letters, [*members, word]))
    return max((members for _, members in components), key=len)


def _best_board(words: list[Word], side: int, random: Random, budget: Budget) -> Board:
    component = _largest_component(words)
    board = _improved(component, side, random, budget)
    if len(board.places) < len(component):
        board = _by_backtracking(component, side, budget) or board
    return board


def _board_of_some(words: list[Word], count: int, side: int, seed: int, budget: Budget) -> Board:
    """A layout of `count` words drawn at random. Others stand in for any that find no place."""
    random = Random(seed)
    drawn = list(words)
    random.shuffle(drawn)
    board = _best_board(drawn[:count], side, random, budget)
    for word in drawn[count : count + MAX_WORDS]:
        if len(board.places) < count:
            board.take([word], random)
    return board


def layout(
    words: Iterable[str] | Mapping[str, str],
    *,
    max_size: int | None = None,
    take: int | None = None,
    fold_accents: bool = False,
    language: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Layout:
    """Lay out `words`, or a mapping from word to clue, compactly and with many crossings.

    `max_size` is the longest side. With `take`, it uses that many words, chosen by the `seed`, and
    calls none unplaced. A `timeout` only cuts the search for a better layout short. `fold_accents`
    takes accents off, but for the letters of the `language`, a code such as "es".
    """
    if isinstance(words, str):
        raise InputError("expected words, not one string", hint="read a file with read_clues")
    clues = dict(words) if isinstance(words, Mapping) else dict.fromkeys(words, "")
    side = MAX_SIDE if max_size is None else whole_number("the size", max_size, 2, MAX_SIDE)
    seed = seed_or_new(seed)
    budget = Budget(timeout)
    if take is not None:
        take = whole_number("the number of words to take", take, 1, MAX_WORDS)
    elif len(clues) > MAX_WORDS:
        raise InputError(
            f"{len(clues):,} words is past the limit of {MAX_WORDS} for a layout",
            hint=Message(Option("take"), " picks some of them"),
        )
    spelling = Spelling(language, fold_accents).suited_to(clues)
    written = {squares_for(word, spelling): word for word in reversed(clues)}
    usable = [word for word in reversed(written) if 2 <= len(word) <= side]
    if not usable:
        raise InputError(f"no word has between 2 and {side} letters, and nothing else")
    if take is None or take >= len(clues):
        board = _best_board(usable, side, Random(seed), budget)
        placed = {written[place.word] for place in board.places}
        unplaced = tuple(word for word in clues if word not in placed)
    else:
        board = _board_of_some(usable, take, side, seed, budget)
        unplaced = ()
    if take is not None and len(board.places) < take:
        warn(f"only {counted(len(board.places), 'word')} found a place, not {take}")
    puzzle = _crossword(board, written, clues, spelling)
    return Layout(crossword=puzzle, unplaced=unplaced, seed=seed)


def _crossword(
    board: Board, written: Mapping[Word, str], clues: Mapping[str, str], spelling: Spelling
) -> Crossword:
    """A board cut to its box and numbered, with its clues, and the lengths of each phrase."""
    top, bottom, left, right = board.box
    rows = [
        [board.letters.get(r * DOWN + c, BLOCK) for c in range(left, right + 1)]
        for r in range(top, bottom + 1)
    ]
    grid = of_cells(rows)
    names = {place_of(slot): slot.name for slot in grid.slots}
    clued = {}
    enumerations = {}
    spellings = {}
    for word, start, step in board.places:
        row, col = divmod(start, DOWN)
        name = names[Slot(row - top, col - left, len(word), "across" if step == ACROSS else "down")]
        if clue := clues[written[word]]:
            clued[name] = clue
        spellings[name] = written[word]
        lengths = enumeration(spelling.capitals(written[word]))
        if not lengths.isdigit():
            enumerations[name] = lengths
    return with_references(Crossword(grid, clued, enumerations=enumerations, spellings=spellings))
