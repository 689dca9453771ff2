"""From a request to a finished word search."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from clew.errors import InputError
from clew.messages import Message, Option
from clew.rng import Random
from clew.text import counted, excerpt, listed
from clew.words.bank import Bank
from clew.wordsearch.board import Board, Place, bits_of
from clew.wordsearch.generate._filling import filled
from clew.wordsearch.generate._nesting import Nesting, nesting_of
from clew.wordsearch.generate._request import (
    Request,
    chosen_words,
    clues_for,
    with_any_topic,
)
from clew.wordsearch.generate._search import PACKED, Layout, Placer
from clew.wordsearch.generate._shapes import board_of_size, boards_for, mask_of
from clew.wordsearch.puzzle import (
    MAX_SIDE,
    STEPS,
    Letters,
    Word,
    WordSearch,
    letters_of,
    words_of_message,
)

# The words' letters for each square, at a size that Clew chooses. The rest hide them.
DENSITY = {"child": 0.58, "easy": 0.64, "hard": 0.64}
TURNS_A_WORD = 3  # of one search, before another starts afresh
# The work of a turn grows with the words and the squares. This much is some seconds.
PATIENCE = 25_000_000
BRIEF_PATIENCE = 2_000_000  # where a larger size or fewer words would do as well
MOST_SEARCHES = 300
SPREAD_SEARCHES = 1  # that fail, after the first, before the words are packed close


@dataclass
class History:
    """How often the puzzles so far have used each topic and each word."""

    topics: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)  # in capitals

    def add_topics(self, puzzles: Iterable[WordSearch], bank: Bank) -> None:
        """A puzzle on a topic has that for its title."""
        topics = {each.topic_heading: str(each.topic) for each in bank.on_each_topic()}
        self.topics.update(topics[puzzle.title] for puzzle in puzzles if puzzle.title in topics)

    def add_words(self, puzzle: WordSearch) -> None:
        self.words.update(word.written.upper() for word in puzzle.words)


class _Maker:
    """Makes one puzzle. The words in `optional` were Clew's choice, so they are not missed."""

    def __init__(self, request: Request, used: Counter[str], random: Random) -> None:
        self._request = request
        self._random = random
        self._spelling = request.its_spelling()
        self._mask = mask_of(request.mask)
        self._board = None if request.size is None else board_of_size(request.size, self._mask)
        side = max(self._board.height, self._board.width) if self._board else MAX_SIDE
        is_choosing = request.topic is not None or request.take is not None
        self._optional = chosen_words(request, side, used, random) if is_choosing else []
        self._required = list(request.words) if request.topic or not is_choosing else []
        self._message = words_of_message(request.message, self._spelling, request.lower_case)
        self._spare = sum(map(len, self._message))  # squares, to hold it
        if self._board and request.take is None:
            self._optional = self._within(DENSITY[request.level] * self._board.inside.bit_count())
        self._written: dict[Letters, str] = {}
        for word in [*self._required, *self._optional]:
            if 2 <= len(letters := self._letters(word)) <= side:
                self._written.setdefault(letters, word)
        if not self._written:
            raise InputError(f"no word has between 2 and {side} letters, and nothing else")
        self._nesting = nesting_of(list(self._written), request.level == "hard")

    def _letters(self, word: str) -> Letters:
        return letters_of(word, self._spelling, self._request.lower_case)

    def _within(self, room: float) -> list[str]:
        """As many of the optional words as leave the grid no fuller than usual."""
        room -= self._spare + sum(len(self._letters(word)) for word in self._required)
        kept = []
        for word in self._optional:
            if len(self._letters(word)) <= room:
                kept.append(word)
                room -= len(self._letters(word))
        return kept

    def _boards(self) -> Iterator[Board]:
        """The size that was asked for; or else any earlier one, and then ever larger ones."""
        if self._board:
            yield self._board
            return
        free = self._nesting.free
        squares = sum(map(len, free)) / DENSITY[self._request.level] + self._spare
        boards = boards_for(squares, max(map(len, free)), self._mask)
        if earlier := self._request.earlier:
            yield board_of_size((earlier.height, earlier.width), self._mask)
            boards = (board for board in boards if board.height > earlier.height)
        yield from boards

    def _earlier_places(self, board: Board) -> list[Place]:
        """Those that the words of an earlier puzzle may keep."""
        earlier = self._request.earlier
        places = []
        for word in earlier.words if earlier else ():
            is_within = all(row < board.height and col < board.width for row, col in word.cells)
            is_wanted = (
                word.letters in self._nesting.free and word.step in STEPS[self._request.level]
            )
            if is_within and is_wanted:
                places.append(board.place(word.letters, board.bit((word.row, word.col)), word.step))
        return [place for place in places if not place.squares & ~board.inside]

    def _earlier_filler(self, board: Board) -> Mapping[int, str]:
        earlier = self._request.earlier
        if earlier is None:
            return {}
        cells = earlier.left_over()[len(earlier.message_cells()) :]
        own = {letter for word in self._written for letter in word}
        old = {letter for word in earlier.words for letter in word.letters}
        if 2 * len(own & old) < len(old):  # these are other words, perhaps of another alphabet
            return {}
        inside = set(map(board.cell, bits_of(board.inside)))
        return {board.bit((r, c)): earlier.letters[r][c] for r, c in cells if (r, c) in inside}

    def _search(self, board: Board, patience: int) -> Placer:
        """Search again and again. Each time, fewer of an earlier puzzle's words must stay put.

        The others go back where they were, unless a new word is in the way.
        """
        steps = STEPS[self._request.level]
        placer = Placer(self._nesting, steps, self._spare, self._random)
        finish = partial(
            filled,
            message=self._message,
            earlier=self._earlier_filler(board),
            placer=placer,
            random=self._random,
        )
        staying = self._earlier_places(board)
        placer.earlier = {place.letters: place for place in staying}
        new_first = sorted(self._nesting.free, key=lambda word: word in placer.earlier)
        turns = TURNS_A_WORD * len(self._nesting.free)
        work = turns * (len(self._written) + 20) * (board.height + board.width)
        for loosened in range(min(max(patience // work, 1) + len(staying), MOST_SEARCHES)):
            layout = Layout(board)
            self._random.shuffle(staying)
            for place in staying[loosened:]:
                layout = placer.with_place(layout, place) or layout
            placed = {place.letters for place in layout.places}
            waiting = [word for word in new_first if word not in placed]
            placer.search(layout, waiting, turns, finish)
            if placer.has_placed_all:
                break
            if self._board and loosened == SPREAD_SEARCHES:
                placer.neighbour_worth = PACKED
        return placer

    def layout(self) -> Layout:
        patience = PATIENCE if self._board and self._required else BRIEF_PATIENCE
        for board in self._boards():
            placer = self._search(board, patience)
            if placer.has_placed_all:
                break
        if placer.best is None and self._message:
            cause = "the message does not fit beside the words, or it spells one of them again"
            raise InputError(
                cause, hint=Message("reword it", Message(", or give a larger ", Option("size")))
            )
        if placer.best is None:
            raise InputError(
                "no word fits in this shape", hint=Message("give a larger ", Option("size"))
            )
        return placer.best

    def puzzle(self, seed: int) -> WordSearch:
        request = self._request
        board, places, _ = self.layout()
        by_word = {self._written[place.letters]: place for place in places}
        written = [word for word in self._written.values() if word in by_word]
        clues = clues_for(request, written, self._random)
        words = []
        for word in written:
            letters, start, step, _ = by_word[word]
            words.append(Word(word, letters, *board.cell(start), step, clues[word]))
        found = {place.letters for place in places}
        unplaced = [word for word in self._required if self._letters(word) not in found]
        puzzle = WordSearch(
            board.rows(),
            tuple(words),
            level=request.level,
            title=request.title or (request.bank().topic_heading if request.topic else ""),
            message=request.message,
            lower_case=request.lower_case,
            spelling=self._spelling,
            unplaced=tuple(unplaced),
            seed=seed,
        )
        remarks = [*self._why_unplaced(unplaced), *_remarks_on(puzzle, request)]
        return replace(puzzle, remarks=tuple(remarks))

    def _why_unplaced(self, unplaced: list[str]) -> Iterator[str]:
        crowded_out = []
        for word in unplaced:
            letters = self._letters(word)
            if len(letters) < 2:
                yield f"{excerpt(word)} is left out: it must be two letters or more, and no signs"
            elif letters in self._nesting.clash:
                why = _why_it_clashes(self._nesting, letters, self._written)
                yield f"{word} is left out: {why}"
            else:
                crowded_out.append(word)
        if crowded_out:
            larger = Message("; give a larger ", Option("size"), ", or none") if self._board else ""
            yield Message(f"there is no room for {listed(crowded_out, len(crowded_out))}", larger)


def _why_it_clashes(nesting: Nesting, word: Letters, written: Mapping[Letters, str]) -> str:
    nests = nesting.clash[word]
    hosts = listed(list(dict.fromkeys(written[nest.host] for nest in nests)))
    if len(nests) > 1:
        return f"it would be found {len(nests)} times, in {hosts}"
    return f"it is in {hosts} backwards, and no word may run backwards at this level"


def _remarks_on(puzzle: WordSearch, request: Request) -> Iterator[str]:
    for inner, outer in puzzle.nested().items():
        yield f"{inner.written} is hidden only inside {outer.written}, so that it is found once"
    if request.take and len(puzzle.words) < request.take:
        yield f"only {counted(len(puzzle.words), 'word')} found a place, not {request.take}"
    if request.earlier:
        before = {word.letters: word.cells for word in request.earlier.words}
        words = [
            word for word in puzzle.words if before.get(word.letters, word.cells) != word.cells
        ]
        if words:
            yield f"{listed([word.written for word in words])} had to move"


def made(request: Request, seed: int, history: History, number: int = 0) -> WordSearch:
    """One puzzle of a batch, which is added to its history."""
    random = Random(seed, number)
    request = with_any_topic(request, history.topics, random)
    puzzle = _Maker(request, history.words, random).puzzle(seed)
    history.add_words(puzzle)
    return puzzle
