"""Find a compact layout of some words.

Each word after the first crosses one that is already down, so the grid is always in one piece.
A good layout is found by taking a few words out and putting them back elsewhere, over and over;
if some still have no place, backtracking tries every order.
"""

from clew.crossword.layout._board import ACROSS, CROSSING, ORIGIN, Board, Place, Word, cost
from clew.rng import Random
from clew.search.budget import Budget

MAX_WORDS = 300
EFFORT = 250_000  # places looked at, in improving and again in backtracking
MOST_ROUNDS = 25  # for each word
MOST_MOVED = 4  # words taken out in one round
MISSING = 10_000  # the cost of a word with no place, in squares of area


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


def best_board(words: list[Word], side: int, random: Random, budget: Budget) -> Board:
    component = _largest_component(words)
    board = _improved(component, side, random, budget)
    if len(board.places) < len(component):
        board = _by_backtracking(component, side, budget) or board
    return board


def drawn_at_random(words: list[Word], seed: int) -> list[Word]:
    drawn = list(words)
    Random(seed).shuffle(drawn)
    return drawn


def board_of_first(drawn: list[Word], count: int, side: int, seed: int, budget: Budget) -> Board:
    """A layout of the first `count` words. Later ones stand in for any that find no place."""
    random = Random(seed)
    board = best_board(drawn[:count], side, random, budget)
    for word in drawn[count : count + MAX_WORDS]:
        if len(board.places) < count:
            board.take([word], random)
    return board
