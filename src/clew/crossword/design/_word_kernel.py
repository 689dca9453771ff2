"""Anneal a pattern and the places of many given words together.

A placed word always fills one whole run, and agrees with every letter that it crosses. A change
that would break one is never kept. The cost is the pattern's own, which knows
nothing of these words, plus what their letters do to each run that they cross, plus something for
each word that has no place.
"""

from typing import NamedTuple

from clew.crossword.design import _arrow_kernel as arrows
from clew.crossword.design import _bar_kernel as bars
from clew.crossword.design import _block_kernel as blocks
from clew.crossword.design._board_kernel import (
    Board,
    below,
    copy,
    crossing_line,
    length_of,
    tolerance_at,
)
from clew.jit import Array, bit_count, helper, inline, lowest_bit, table

# What it costs for a word to be `missing`, to run `down`, and to be too `early` by one word.
WORD = table("length missing down early is_wordy")
SHELF = table("words blocks index_at")
NOWHERE = -1
STRIDE = 64  # a place is its line times this, plus its start
REFUSED = 1 << 40


class Crossers(NamedTuple):
    """The words of the list, which must cross the given ones."""

    shelves: Array  # a SHELF for each length
    index: Array  # type: ignore[assignment]  # per length: [position, letter, block]
    alphabet_size: int
    scarcities: Array  # [empty squares, words that fit]: what such a run costs
    zobrist: Array  # [position, letter] and [length, -1]: a pattern's key is their exclusive or
    keys: Array  # of the patterns that were priced lately
    prices: Array  # and what they cost
    rows: Array  # scratch: rows of the index


class Given(NamedTuple):
    """The given words, and where they are."""

    words: Array  # a WORD for each
    spellings: Array  # [word, position]
    wanted: int  # the most that may be placed
    places: Array  # for each word, or NOWHERE
    before: Array  # the places before the latest change
    best: Array
    letters: Array  # [line, square], wherever `lettered` has a bit
    lettered: Array  # for each line, a bit for each square that has a letter
    fixed: Array  # the same for the frame's letters alone, which never move
    taken: Array  # for each line, a bit for each run that starts a given word


@inline
def starts_in(board: Board, line: int) -> int:
    """A bit for the first square of each run."""
    marks: int = board.lines[line]
    if not board.rules[0].is_barred:
        marks = (marks << 1 | 1) & ~marks
    return marks & (1 << length_of(board, line)) - 1


@inline
def run_length(board: Board, line: int, start: int) -> int:
    """How far it is from a square to the next block, bar or edge."""
    ends = board.lines[line] | 1 << length_of(board, line)
    return 1 + lowest_bit(ends >> start + 1)


@helper
def write_word(board: Board, given: Given, word: int) -> bool:
    """Write a word's letters in its place. False, with nothing written, if it cannot be there."""
    line, start = divmod(given.places[word], STRIDE)
    length = given.words[word].length
    is_a_free_start = (starts_in(board, line) & ~given.taken[line]) >> start & 1
    if not is_a_free_start or run_length(board, line, start) != length:
        return False
    for position in range(length):
        at = start + position
        if given.lettered[line] >> at & 1:
            if given.letters[line, at] != given.spellings[word, position]:
                return False
    given.taken[line] |= 1 << start
    board.wordy[line] |= given.words[word].is_wordy << start
    for position in range(length):
        at = start + position
        other, other_at = crossing_line(board, line, at)
        given.letters[line, at] = given.spellings[word, position]
        given.letters[other, other_at] = given.spellings[word, position]
        given.lettered[line] |= 1 << at
        given.lettered[other] |= 1 << other_at
    return True


@inline
def write_words(board: Board, given: Given) -> bool:
    """Write all the placed words afresh. False if one of them no longer fits."""
    copy(given.fixed, given.lettered)
    for line in range(len(given.taken)):
        given.taken[line] = 0
        board.wordy[line] = 0
    for word in range(len(given.words)):
        if given.places[word] != NOWHERE and not write_word(board, given, word):
            return False
    return True


@helper
def count_fits(crossers: Crossers, letters: Array, length: int, known: int) -> int:
    """How many words of a length have these letters at the `known` positions."""
    shelf = crossers.shelves[length]
    if not known:
        return int(shelf.words)
    rows = 0
    while known:
        position = lowest_bit(known)
        known &= known - 1
        if letters[position] >= crossers.alphabet_size:
            return 0
        row = position * crossers.alphabet_size + letters[position]
        crossers.rows[rows] = shelf.index_at + row * shelf.blocks
        rows += 1
    count = 0
    for block in range(shelf.blocks):
        words = -1
        for row in range(rows):
            words &= crossers.index[crossers.rows[row] + block]
        count += bit_count(words)
    return count


@inline
def scarcity(crossers: Crossers, letters: Array, length: int, known: int) -> int:
    """What a run with some known letters costs. The same ones keep coming, so they are cached."""
    key = crossers.zobrist[length, -1]
    rest = known
    while rest:
        position = lowest_bit(rest)
        rest &= rest - 1
        key ^= crossers.zobrist[position, min(letters[position], crossers.alphabet_size)]
    at = key & len(crossers.keys) - 1
    if crossers.keys[at] != key:
        count = count_fits(crossers, letters, length, known)
        crossers.keys[at] = key
        crossers.prices[at] = crossers.scarcities[length - bit_count(known), count]
    return int(crossers.prices[at])


@inline
def cost_of_letters(board: Board, given: Given, crossers: Crossers, line: int) -> int:
    """What the given words add to the cost of a line's runs. A word's own run is free."""
    total = 0
    starts = starts_in(board, line)
    while starts:
        start = lowest_bit(starts)
        starts &= starts - 1
        length = run_length(board, line, start)
        known = given.lettered[line] >> start & (1 << length) - 1
        fixed = given.fixed[line] >> start & (1 << length) - 1
        if given.taken[line] >> start & 1:
            total -= board.costs[line, start, start + length]
        elif known != fixed and length >= board.rules[0].shortest:
            letters = given.letters[line, start:]
            total += scarcity(crossers, letters, length, known)
            total -= scarcity(crossers, letters, length, fixed)
    return total


@inline
def first_square(board: Board, place: int) -> int:
    """The number of a place's first square, in reading order."""
    line, start = divmod(place, STRIDE)
    height = board.rules[0].height
    if line < height:
        return place
    return int(start * STRIDE + line - height)


@inline
def count_overtaken(board: Board, given: Given, word: int) -> int:
    """How many of the words that are listed before this one start after it."""
    start = first_square(board, given.places[word])
    count = 0
    for place in given.places[:word]:
        if place != NOWHERE and first_square(board, place) > start:
            count += 1
    return count


@inline
def cost_of_places(board: Board, given: Given) -> int:
    total = 0
    for number in range(len(given.words)):
        word = given.words[number]
        if given.places[number] == NOWHERE:
            total += word.missing
            continue
        if given.places[number] // STRIDE >= board.rules[0].height:
            total += word.down
        if word.early:
            total += word.early * count_overtaken(board, given, number)
    return total


@inline
def cost_of_pattern(board: Board) -> int:
    if board.rules[0].is_barred:
        return bars.cost_of(board)
    if board.rules[0].is_arrowword:
        return arrows.cost_of(board)
    return blocks.cost_of(board)


@helper
def cost_of(board: Board, given: Given, crossers: Crossers, most: int) -> int:
    """The whole cost; or, to save time, just some number above `most` if it is more than that."""
    if not write_words(board, given):
        return REFUSED
    total = cost_of_pattern(board) + cost_of_places(board, given)
    for line in range(len(board.lines)):
        if given.lettered[line]:
            total += cost_of_letters(board, given, crossers, line)
    if total <= most and not board.rules[0].is_barred:
        total += blocks.cost_of_joints(board)
    return total


@inline
def random_run(board: Board, length: int) -> int:
    """The place of some run of this length, or NOWHERE."""
    lines = len(board.lines)
    first = below(board, lines)
    for turn in range(lines):
        line = (first + turn) % lines
        starts = starts_in(board, line)
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            if run_length(board, line, start) == length and below(board, 2):
                return line * STRIDE + start
    return NOWHERE


@inline
def carve(board: Board, length: int) -> int:
    """Make a run of this length that shares an end with one that is there. Gives its place."""
    line = below(board, len(board.lines))
    room = length_of(board, line)
    starts = starts_in(board, line)
    if not starts:
        return NOWHERE
    for _ in range(below(board, bit_count(starts))):
        starts &= starts - 1
    start = lowest_bit(starts)
    if below(board, 2):
        start += run_length(board, line, start) - length
    if start < 0 or start + length > room:
        return NOWHERE
    if board.rules[0].is_barred:
        bars.make_run(board, line, start, start + length)
    else:
        blocks.make_run(board, line, start, start + length)
    return line * STRIDE + start


@inline
def make_way(board: Board, given: Given) -> None:
    """Take a random word out, if no more than those placed are wanted."""
    placed = 0
    for place in given.places:
        if place != NOWHERE:
            placed += 1
    if placed < given.wanted:
        return
    word = below(board, len(given.places))
    while given.places[word] == NOWHERE:
        word = below(board, len(given.places))
    given.places[word] = NOWHERE


@inline
def move_word(board: Board, given: Given) -> bool:
    """Take a word out, or move it to an old or a new run. A word in that place swaps with it."""
    word = below(board, len(given.words))
    if below(board, 8) == 0:
        given.places[word] = NOWHERE
        return True
    length = given.words[word].length
    place = random_run(board, length) if below(board, 3) == 0 else carve(board, length)
    if place == NOWHERE:
        return False
    old_place = given.places[word]
    is_swap = False
    for other in range(len(given.words)):
        if given.places[other] == place:
            given.places[other] = old_place
            is_swap = True
    if old_place == NOWHERE and not is_swap:
        make_way(board, given)
    given.places[word] = place
    return True


@inline
def change(board: Board, given: Given) -> bool:
    """Move a word, or some blocks or bars. False if that came to nothing."""
    if below(board, 3) == 0:
        return move_word(board, given)
    if board.rules[0].is_barred:
        bars.change(board)
    elif board.rules[0].is_arrowword:
        arrows.change(board)
    else:
        blocks.change(board)
    return True


def anneal(
    board: Board, given: Given, crossers: Crossers, steps: int, hottest: int, coldest: int
) -> int:
    """Cool steadily. Leaves the cheapest state in `lines` and `places`, and gives its cost."""
    cost = cost_of(board, given, crossers, REFUSED)
    least = cost
    copy(board.lines, board.best)
    copy(given.places, given.best)
    for turn in range(steps):
        temperature = hottest - (hottest - coldest) * turn // steps
        most = cost + tolerance_at(board, temperature)
        copy(board.lines, board.before)
        copy(given.places, given.before)
        new_cost = cost_of(board, given, crossers, most) if change(board, given) else REFUSED
        if new_cost > most:
            copy(board.before, board.lines)
            copy(given.before, given.places)
            continue
        cost = new_cost
        if cost < least:
            least = cost
            copy(board.lines, board.best)
            copy(given.places, given.best)
    copy(board.best, board.lines)
    copy(given.best, given.places)
    return least
