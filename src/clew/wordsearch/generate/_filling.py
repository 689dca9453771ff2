"""Fill the squares that the words leave, with letters like theirs that spell nothing.

Every square is drawn at once. Then those of each stray word are drawn again, until there is none:
the method of Moser and Tardos (2010).
"""

from collections.abc import Mapping, Sequence

from clew.rng import Random
from clew.words.spelling import script
from clew.wordsearch.board import bits_of
from clew.wordsearch.generate._search import Layout, Placer
from clew.wordsearch.puzzle import Letters

ROUNDS = 40  # of drawing again, with each stock of letters
NEARBY = 12  # code points, within which other letters of an alphabet are sought


def _widened(stock: Sequence[str]) -> list[str]:
    """Some letters, and others of their alphabet: for a list with too few to hide its words in."""
    own = sorted({letter[0] for letter in stock})
    near = {
        other
        for letter in own
        for other in map(chr, range(ord(letter) - NEARBY, ord(letter) + NEARBY))
        if other.isalnum() and other == other.upper() and script(other) == script(letter)
    }
    return sorted({*stock, *near})


def _with_message(layout: Layout, message: Sequence[Letters]) -> Layout:
    """The message goes in the first empty squares."""
    board = layout.board
    squares = []
    for word in message:
        letters = dict(zip(bits_of(board.empty), word, strict=False))
        board = board.with_letters(letters)
        squares.append(sum(1 << bit for bit in letters))
    return Layout(board, layout.places, tuple(squares))


def filled(
    layout: Layout,
    message: Sequence[Letters],
    earlier: Mapping[int, str],
    placer: Placer,
    random: Random,
) -> Layout | None:
    """A layout with no empty square, or None if its message spells something that it must not.

    A square has its `earlier` letter, by its bit, where it can.
    """
    layout = _with_message(layout, message)
    board = layout.board
    if message and any(placer.strays(layout)):
        return None
    own = [letter for place in layout.places for letter in place.letters]
    if not own:
        return None
    filler = {bit: earlier.get(bit) or random.choice(own) for bit in bits_of(board.empty)}
    for turn in range(2 * ROUNDS):
        if turn == ROUNDS:
            own = _widened(own)
        full = layout._replace(board=board.with_letters(filler))
        strays = list(placer.strays(full))
        if not strays:
            return full
        for stray in strays:
            bit = random.choice(list(bits_of(stray.squares & board.empty)))
            filler[bit] = random.choice(own)
    return None
