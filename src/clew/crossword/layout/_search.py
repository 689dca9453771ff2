"""Find a compact layout of some words.

Each word after the first crosses one that is already down, so the grid is always in one piece.
A good layout is found by taking a few words out and putting them back elsewhere, over and over;
if some still have no place, backtracking tries every order.
"""

from collections.abc import Mapping

from clew.crossword.layout._board import ACROSS, CROSSING, ORIGIN, Board, Place, Word, cost
from clew.rng import Random
from clew.search.budget import Budget

MAX_WORDS = 300
EFFORT = 250_000  # places looked at, in improving and again in backtracking
MOST_ROUNDS = 25  # for each word
MOST_MOVED = 4  # words taken out in one round
MOST_DRAWS = 20  # of some words to take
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


def board_of_first(drawn: list[Word], count: int, side: int, seed: int, budget: Budget) -> Board:
    """A layout of the first `count` words. Later ones stand in for any that find no place."""
    random = Random(seed)
    board = best_board(drawn[:count], side, random, budget)
    for word in drawn[count : count + MAX_WORDS]:
        if len(board.places) < count:
            board.take([word], random)
    return board


def board_of_least_used(
    uses: Mapping[Word, int], count: int, side: int, seed: int, budget: Budget
) -> Board:
    """A layout of `count` words, drawn at random from those with the fewest `uses`.

    A word that is due and finds no place would have to wait while others come again. So would
    one of the last that are due, if those do not cross. Then the words are drawn afresh.
    """
    fewest = min(uses.values())
    due = [word for word in uses if uses[word] == fewest]

    def misses(board: Board) -> int:
        placed = {place.word for place in board.places}
        left = [word for word in due if word not in placed]
        passed_over = min(count, len(due)) - (len(due) - len(left))
        if passed_over or len(left) != count:
            return passed_over
        return count - len(best_board(left, side, Random(seed), budget).places)

    tried = []
    for draw in range(MOST_DRAWS):
        drawn = list(uses)
        Random(seed, draw).shuffle(drawn)
        drawn.sort(key=uses.__getitem__)
        board = board_of_first(drawn, count, side, seed, budget)
        tried.append((misses(board), board))
        if not tried[-1][0] or budget.spent or len(due) > 2 * count:
            break
    return min(tried, key=lambda each: each[0])[1]
