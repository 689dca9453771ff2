"""A free-form crossword from the user's own words, or from a topic's."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from clew.crossword.banks import bank_for_words, steered
from clew.crossword.editing.topical import topic_title
from clew.crossword.grid import BLOCK, MAX_SIDE, Slot, of_cells, place_of
from clew.crossword.layout._board import ACROSS, DOWN, Board, Word
from clew.crossword.layout._from_bank import in_region_of, topic_words, with_bank_clues
from clew.crossword.layout._search import MAX_WORDS as MAX_WORDS
from clew.crossword.layout._search import best_board, board_of_first, board_of_least_used
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword
from clew.crossword.recast.fill_in import with_one_solution
from clew.crossword.references import with_references
from clew.errors import InputError, warn, whole_number
from clew.messages import Message, Option
from clew.publishing.turning import least_image
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search.budget import Budget
from clew.text import counted
from clew.words.bank import Bank, Level
from clew.words.spelling import Spelling, enumeration, squares_for

MOST_TRIES = 8  # for a version that is new
VERSIONS = 3  # the random stream for their seeds
TOPIC_WORDS = {"child": 15, "easy": 24, "hard": 24}  # unless the user says how many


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
        shown = sorted(with_one_solution(self.crossword).shown)  # as a sheet has them
        return words | record(
            shown=shown, code=puzzle["code"], title=puzzle["title"], seed=self.seed
        )

    def __str__(self) -> str:
        if not self.unplaced:
            return str(self.crossword)
        return f"{self.crossword}\n\nNot placed: {', '.join(self.unplaced)}"

    def _repr_svg_(self) -> str:
        return picture(self.crossword).svg()


class Request(NamedTuple):
    """The arguments of `layout`. Each word comes with its clue."""

    clues: Mapping[str, str]
    topic: str | None = None
    level: Level | None = None
    region: str | None = None
    bank: Bank | None = None
    max_size: int | None = None
    take: int | None = None
    fold_accents: bool = False
    language: str | None = None
    seed: int | None = None
    timeout: float | None = None
    ban: Collection[str] = ()

    def its_bank(self) -> Bank | None:
        """If one was asked for. Failing any other sign, the words' spelling shows the region."""
        if self.topic is None and not (self.level or self.region or self.bank):
            return None
        usual = self.bank or bank_for_words("american", self.language, self.clues, self.topic)
        if not (self.region or self.bank):
            usual = in_region_of(self.clues, usual)
        return steered(usual, self.level, self.topic, self.region)


def layout(
    words: Iterable[str] | Mapping[str, str] = (),
    *,
    topic: str | None = None,
    level: Level | None = None,
    region: str | None = None,
    ban: Iterable[str] = (),
    bank: Bank | None = None,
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

    With a `bank`, a `level`, a `topic` or a `region`, the bank gives its clue to each word that has
    none. A topic adds its own entries to the words, but for any to `ban`, and gives a title.
    """
    if isinstance(words, str):
        raise InputError("expected words, not one string", hint="read a file with read_clues")
    clues = dict(words) if isinstance(words, Mapping) else dict.fromkeys(words, "")
    request = Request(
        clues,
        topic=topic,
        level=level,
        region=region,
        bank=bank,
        max_size=max_size,
        take=take,
        fold_accents=fold_accents,
        language=language,
        seed=seed,
        timeout=timeout,
        ban=[ban] if isinstance(ban, str) else list(ban),
    )
    return _laid_out(request, Counter())


def _laid_out(request: Request, used: Counter[str]) -> Layout:
    return finished(request, placed(request, used), used)


def versions(
    request: Request, count: int, make: Callable[[Request, Counter[str]], Layout] = _laid_out
) -> Iterator[Layout]:
    """Layouts that differ, even if turned. They take every word before any comes again."""
    first_seed = seed_or_new(request.seed)
    random = Random(first_seed, VERSIONS)
    seeds = chain([first_seed], iter(lambda: random.below(10**9), None))
    used: Counter[str] = Counter()
    seen = set()
    for number in range(1, count + 1):
        for seed in islice(seeds, MOST_TRIES):
            trial = used.copy()
            made = make(request._replace(seed=seed), trial)
            image = least_image(made.crossword.cells)
            if image not in seen:
                break
        else:
            warn(f"version {number} repeats an earlier one, as these words have so few layouts")
        seen.add(image)
        used = trial
        yield made


def placed(request: Request, used: Counter[str]) -> Layout:
    """A layout with only its user's clues. It takes the words that are least `used`; or of a
    topic, those whose clues are."""
    seed = seed_or_new(request.seed)
    take = request.take
    if take is not None:
        take = whole_number("the number of words to take", take, 1, MAX_WORDS)
    bank = request.its_bank()
    if bank and bank.topic:
        count = take or TOPIC_WORDS[bank.level]
        if len(request.clues) < count:
            return _on_topic(request, bank, count, used, seed)
    return _of_words(request, request.clues, take, seed, used)


def _on_topic(request: Request, bank: Bank, take: int, used: Counter[str], seed: int) -> Layout:
    """The user's words, and enough of a topic's entries to make up the number."""
    random = Random(seed, 1)
    words = topic_words(bank, request.clues, request.ban, used, random)
    clues = {**request.clues, **dict.fromkeys(words, "")}
    puzzle = _of_words(request, clues, take, seed, None).crossword
    unplaced = tuple(word for word in request.clues if word not in puzzle.spellings.values())
    title = topic_title(bank, list(map(puzzle.answer, puzzle.slots)), Counter(), random)
    return Layout(replace(puzzle, title=title, notes=bank.topic_note), unplaced, seed)


def finished(request: Request, made: Layout, used: Counter[str]) -> Layout:
    """A layout with any clues from the bank. It prefers the least `used`, and counts them and its
    words."""
    puzzle = made.crossword
    used.update(puzzle.spellings.values())
    if request.take and len(puzzle.slots) < request.take:
        warn(f"only {counted(len(puzzle.slots), 'word')} found a place, not {request.take}")
    if bank := request.its_bank():
        puzzle = with_bank_clues(puzzle, bank, used, Random(made.seed, 2))
    return replace(made, crossword=puzzle)


def _of_words(
    request: Request,
    clues: Mapping[str, str],
    take: int | None,
    seed: int,
    used: Counter[str] | None,
) -> Layout:
    """A layout of all the words; or of so many, which are the least `used`, or else the first."""
    side = MAX_SIDE
    if request.max_size is not None:
        side = whole_number("the size", request.max_size, 2, MAX_SIDE)
    budget = Budget(request.timeout)
    if take is None and len(clues) > MAX_WORDS:
        raise InputError(
            f"{len(clues):,} words is past the limit of {MAX_WORDS} for a layout",
            hint=Message(Option("take"), " picks some of them"),
        )
    spelling = Spelling(request.language, request.fold_accents).suited_to(clues)
    written = {squares_for(word, spelling): word for word in reversed(list(clues))}
    usable = [word for word in reversed(written) if 2 <= len(word) <= side]
    if not usable:
        raise InputError(f"no word has between 2 and {side} letters, and nothing else")
    if take is None or take >= len(clues):
        board = best_board(usable, side, Random(seed), budget)
        down = {written[place.word] for place in board.places}
        unplaced = tuple(word for word in clues if word not in down)
    elif used is None:
        board = board_of_first(usable, take, side, seed, budget)
        unplaced = ()
    else:
        uses = {word: used[written[word]] for word in usable}
        board = board_of_least_used(uses, take, side, seed, budget)
        unplaced = ()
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
