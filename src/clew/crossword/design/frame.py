"""What is settled before a pattern is designed: words in their places, and forced blocks."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from clew.crossword.grid import BLOCK, EMPTY, Bar, Cell, Grid, Slot, place_of
from clew.crossword.rules import SHORTEST, Rules
from clew.rng import Random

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
    bars: frozenset[Bar] = frozenset()
    wordy: frozenset[str] = frozenset()  # in an arrowword, words whose clues need a whole square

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
        return replace(
            self, squares=dict(self.squares), words=dict(self.words), partners=list(self.partners)
        )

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


def slot_of(rules: Rules, line: int, start: int, length: int) -> Slot:
    """The slot that starts somewhere on a line."""
    if line < rules.height:
        return Slot(line, start, length, "across")
    return Slot(start, line - rules.height, length, "down")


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


def image_of(rules: Rules, slot: Slot) -> Slot:
    row, col = min(rules.image(slot.cells[0]), rules.image(slot.cells[-1]))
    return slot._replace(row=row, col=col)


def rivals(grid: Grid, rules: Rules, theme: Iterable[Slot]) -> list[Slot]:
    """The entries across that are too long for a theme to stand out, and partner none of it."""
    settled = {place_of(each) for slot in theme for each in (slot, image_of(rules, slot))}
    across = [slot for slot in grid.slots if slot.direction == "across"]
    too_long = [slot for slot in across if slot.length > rules.longest_across]
    return [slot for slot in too_long if place_of(slot) not in settled]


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
    others = {*frame.words, *frame.partners, image_of(frame.rules, slot)} - {slot}
    cells = set(slot.cells)
    return any(other.direction == slot.direction and cells & set(other.cells) for other in others)


def with_word(frame: Frame, slot: Slot, word: str) -> Frame | None:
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
    elif image_of(rules, slot) != slot:
        frame.partners.append(image_of(rules, slot))
    return frame
