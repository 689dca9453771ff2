"""Put theme words in symmetric places, with any blocks that they force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from clew.crossword.grid import BLOCK, EMPTY, Cell, Slot
from clew.crossword.rules import SHORTEST, Rules
from clew.rng import Random

TRIES = 40  # random places looked at for one word
CHOICES = 4  # of those that fit, among which the roomiest is taken
DOWN_SHARE = 0.15  # of the tries; theme words run across where they can

CORNERS: list[list[Cell]] = [
    [],
    [(0, 0)],
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 0), (0, 1), (1, 0)],
]


@dataclass
class Frame:
    """The squares that are settled before the other blocks are designed.

    Each is a block, a letter, or EMPTY if it must stay open. A square is settled if its image is.
    """

    rules: Rules
    squares: dict[Cell, str] = field(default_factory=dict)
    words: dict[Slot, str] = field(default_factory=dict)
    partners: list[Slot] = field(default_factory=list)  # the images of words, as yet empty

    def line(self, number: int) -> str:
        """A row, or after the rows a column, with a space for each square that is not settled."""
        height, width = self.rules.height, self.rules.width
        if number < height:
            cells = [(number, col) for col in range(width)]
        else:
            cells = [(row, number - height) for row in range(height)]
        return "".join(self.squares.get(cell, " ") for cell in cells)

    def lines(self) -> frozenset[int]:
        """The numbers of the lines that have a word in them."""
        return frozenset(run_of(self.rules, slot)[0] for slot in self.words)

    def copy(self) -> "Frame":
        return Frame(self.rules, dict(self.squares), dict(self.words), list(self.partners))

    def settle(self, cell: Cell, content: str) -> bool:
        """Settle a square and its image. False if that goes against what is there."""
        old = self.squares.get(cell)
        if old is None or (old == EMPTY and content != BLOCK):
            self.squares[cell] = content
            self.squares.setdefault(self.rules.image(cell), BLOCK if content == BLOCK else EMPTY)
            return True
        return old == content


def run_of(rules: Rules, slot: Slot) -> tuple[int, int, int]:
    """A slot's line, counting the columns after the rows, and where on that it starts and ends."""
    if slot.direction == "across":
        return slot.row, slot.col, slot.col + slot.length
    return rules.height + slot.col, slot.row, slot.row + slot.length


def empty_frame(rules: Rules) -> Frame:
    """With no word yet: nothing settled, or a lattice's own blocks."""
    frame = Frame(rules)
    if rules.style == "british":
        for row in range(1, rules.height, 2):
            for col in range(1, rules.width, 2):
                frame.squares[row, col] = BLOCK
    return frame


def cornered_frame(rules: Rules, random: Random) -> Frame:
    """A mini's frame with a few blocks in its corners. Left to itself, it would never have any."""
    frame = Frame(rules)
    spare = min(rules.blocks, rules.cheaters) // 2
    sides = [False, True]
    random.shuffle(sides)
    for is_second in sides:
        shape = random.choice([shape for shape in CORNERS if len(shape) <= spare])
        spare -= len(shape)
        for row, col in shape:
            if is_second:  # down the left side, as the symmetry gives the right
                row = rules.height - 1 - row
            frame.settle((row, col), BLOCK)
    return frame


def _image(rules: Rules, slot: Slot) -> Slot:
    row, col = min(rules.image(slot.cells[0]), rules.image(slot.cells[-1]))
    return slot._replace(row=row, col=col)


def _is_inside(rules: Rules, cell: Cell) -> bool:
    return 0 <= cell[0] < rules.height and 0 <= cell[1] < rules.width


def _block_stubs(frame: Frame, blocks: list[Cell]) -> bool:
    """Block each run that new blocks leave too short for a word. False if one must stay open."""
    for row, col in blocks:
        for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            run: list[Cell] = []
            cell = row + down, col + right
            while (
                len(run) < SHORTEST
                and _is_inside(frame.rules, cell)
                and frame.squares.get(cell) != BLOCK
            ):
                run.append(cell)
                cell = cell[0] + down, cell[1] + right
            if len(run) < SHORTEST:
                if not all(frame.settle(square, BLOCK) for square in run):
                    return False
                blocks += run
    return True


def _overlaps(frame: Frame, slot: Slot) -> bool:
    """Whether a slot runs along part of a settled one, or of its own image."""
    others = {*frame.words, *frame.partners, _image(frame.rules, slot)} - {slot}
    cells = set(slot.cells)
    return any(other.direction == slot.direction and cells & set(other.cells) for other in others)


def _with_word(frame: Frame, slot: Slot, word: str) -> Frame | None:
    """A copy of the frame with a word in this slot, or None if it cannot go there."""
    rules = frame.rules
    if slot in frame.words:
        return None
    frame = frame.copy()
    down, right = (1, 0) if slot.direction == "down" else (0, 1)
    before = slot.row - down, slot.col - right
    after = slot.row + down * slot.length, slot.col + right * slot.length
    ends = [cell for cell in (before, after) if _is_inside(rules, cell)]
    if rules.style == "barred":  # where bars end it
        ends = []
        if _overlaps(frame, slot):
            return None
    squares = [*zip(slot.cells, word, strict=True), *((cell, BLOCK) for cell in ends)]
    if not all(frame.settle(cell, content) for cell, content in squares):
        return None
    if rules.style == "american" and not _block_stubs(frame, ends):
        return None
    frame.words[slot] = word
    if slot in frame.partners:
        frame.partners.remove(slot)
    elif _image(rules, slot) != slot:
        frame.partners.append(_image(rules, slot))
    return frame


def _random_slots(rules: Rules, length: int, random: Random) -> Iterator[Slot]:
    """Places for a word of this length, mostly against an edge, as setters have them."""
    for turn in range(TRIES):
        is_down = length > rules.width or random.fraction() < max(DOWN_SHARE, turn / TRIES - 0.3)
        if rules.style != "american":
            is_down = length > rules.width or random.below(2) == 0
        lines, room = (rules.width, rules.height) if is_down else (rules.height, rules.width)
        spare = room - length
        if spare < 0:
            continue
        line = random.below(lines)
        offset = random.choice([0, 0, spare, spare, spare // 2, random.below(spare + 1)])
        if rules.style == "british":
            line -= line % 2
            if offset % 2 == 1 and length % 2 == 1:  # less than half of it would be checked
                continue
        if is_down:
            yield Slot(offset, line, length, "down")
        else:
            yield Slot(line, offset, length, "across")


def _crowding(frame: Frame) -> float:
    """More for many forced blocks, for words on the rim, and for words that run close together."""
    rules = frame.rules
    slots = [*frame.words, *frame.partners]
    crowding = list(frame.squares.values()).count(BLOCK) / 2
    rows = range(rules.height)
    columns = range(rules.height, rules.height + rules.width)
    spans = [(slot.direction, *run_of(rules, slot)) for slot in slots]
    for index, (direction, line, start, end) in enumerate(spans):
        lines = rows if direction == "across" else columns
        if rules.style == "american" and line not in lines[2:-2]:
            crowding += (end - start) / 2
        for other_direction, other_line, other_start, other_end in spans[:index]:
            overlap = min(end, other_end) - max(start, other_start)
            if direction == other_direction and overlap > 0:
                crowding += 4 * overlap / (line - other_line) ** 4
    return crowding


def _centre(rules: Rules, length: int) -> Slot | None:
    """The place across the middle that is its own image, if the length allows one."""
    spare = rules.width - length
    middle = rules.height // 2
    if spare < 0 or spare % 2 == 1 or rules.height % 2 == 0:
        return None
    if rules.style == "british" and (middle % 2 == 1 or spare // 2 % 2 == 1):
        return None
    return Slot(middle, spare // 2, length, "across")


def _place(frame: Frame, word: str, is_odd_one: bool, random: Random) -> Frame | None:
    """Put a word opposite another of its length, or in the centre, or in a roomy new place."""
    favoured = [slot for slot in frame.partners if slot.length == len(word)]
    centre = _centre(frame.rules, len(word))
    if is_odd_one and centre and frame.rules.symmetry == "rotational" and random.below(8):
        favoured.append(centre)
    for slot in favoured:
        if placed := _with_word(frame, slot, word):
            return placed
    choices = []
    for slot in _random_slots(frame.rules, len(word), random):
        is_symmetric = _image(frame.rules, slot) == slot
        if is_symmetric and frame.rules.symmetry == "rotational" and not is_odd_one:
            continue  # its partner would have no place opposite
        if placed := _with_word(frame, slot, word):
            choices.append(placed)
        if len(choices) == CHOICES:
            break
    return min(choices, key=_crowding, default=None)


def place_theme(rules: Rules, theme: Sequence[str], random: Random) -> Frame | str:
    """A frame with every word in it, or else the word that found no place this time."""
    words = list(theme)
    random.shuffle(words)
    lengths = [len(word) for word in words]
    odd_ones = {len(word): word for word in words if lengths.count(len(word)) % 2 == 1}.values()
    words.sort(key=lambda word: (word not in odd_ones, -len(word)))
    frame = empty_frame(rules)
    for word in words:
        placed = _place(frame, word, word in odd_ones, random)
        if placed is None:
            return word
        frame = placed
    return frame
