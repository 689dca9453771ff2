"""What editors ask of a pattern, and the measures that they judge one by."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from clew.crossword.grid import BLOCK, MAX_SIDE, Cell, Grid, Slot, beyond
from clew.errors import InputError, one_of, whole_number
from clew.search.graphs import components

Style = Literal["american", "british", "barred", "arrowword"]
STYLES: tuple[Style, ...] = get_args(Style)
Symmetry = Literal["rotational", "mirror"]
Size = int | tuple[int, int]
SHORTEST = 3  # letters in an entry
LONG = 8  # letters in an entry that a solver notices
SUNDAY_SIDE = 21
SUNDAY_ENTRIES = 140
DAILY_AREA = 15 * 15  # the limits are those of a daily puzzle, scaled to the size
ROOMY_SIDE = 11  # a grid with a shorter side has little room to part its words
ARROWWORD_EDGE = (15 + 11) / (15 * 11)  # rows and columns to a square, at the usual size
LATTICE_SHARE = 0.25  # of the open squares are unchecked, at least, in a British grid


class Rules(NamedTuple):
    """The size and style of a pattern, and the most that it may have of each thing.

    A designer may also ask for some `long_downs`, and set the `longest_across` beside a theme.
    Its `tidiness` is how much it minds each block, cheater and three within the limits.
    An arrowword has no symmetry, and at least a share of its letters are `crossed`.
    """

    height: int
    width: int
    style: Style
    symmetry: Symmetry
    least_entries: int
    entries: int
    blocks: int
    threes: int
    cheaters: int
    long_downs: int = 0
    longest_across: int = MAX_SIDE
    tidiness: float = 1
    crossed: float = 0

    def image(self, cell: Cell) -> Cell:
        """The cell that the symmetry pairs with this one."""
        row, col = cell
        if self.style == "arrowword":
            return cell
        if self.symmetry == "mirror":
            return row, self.width - 1 - col
        return self.height - 1 - row, self.width - 1 - col


def usual_rules(height: int, width: int, style: Style, symmetry: Symmetry = "rotational") -> Rules:
    """For 15x15, these are the newspapers' own: 78 entries and 42 blocks, or 28 to 32 entries."""
    if style == "british":
        return _british_rules(height, width, symmetry)
    if style == "barred":
        return _barred_rules(height, width, symmetry)
    if style == "arrowword":
        return _arrowword_rules(height, width, symmetry)
    dailies = height * width / DAILY_AREA
    side = (height + width) / 2
    entries = round(63 * dailies + side)
    if side >= SUNDAY_SIDE:
        entries = round(SUNDAY_ENTRIES * height * width / SUNDAY_SIDE**2)
    blocks = round(42 * dailies)
    threes = round(22 * max(dailies, side / 15))
    if min(height, width) < ROOMY_SIDE:
        entries += 2
        blocks = max(blocks + 2, round(side) + 1)
        threes = entries * 2 // 3
    return Rules(
        height=height,
        width=width,
        style=style,
        symmetry=symmetry,
        least_entries=0,
        entries=entries,
        blocks=blocks,
        threes=threes,
        cheaters=round(8 * max(dailies, 1)),
    )


def _british_rules(height: int, width: int, symmetry: Symmetry) -> Rules:
    side = (height + width) / 2
    lines = (height + 1) // 2 + (width + 1) // 2  # that hold entries
    most_on_a_line = 0.5 + side / 10 if side < 9 else max(2, side / 7.5)
    return Rules(
        height=height,
        width=width,
        style="british",
        symmetry=symmetry,
        least_entries=round(lines * (0.25 + side / 10)),
        entries=round(lines * most_on_a_line),
        blocks=height * width * 3 // 8,
        threes=2 if side >= ROOMY_SIDE else lines,
        cheaters=height * width,
    )


def _barred_rules(height: int, width: int, symmetry: Symmetry) -> Rules:
    """For 12x12, it is 36 to 44 entries."""
    lines = height + width
    most_on_a_line = 0.5 + lines / 18
    entries = round(lines * most_on_a_line)
    return Rules(
        height=height,
        width=width,
        style="barred",
        symmetry=symmetry,
        least_entries=entries - lines // 3,
        entries=entries,
        blocks=0,
        threes=0 if min(height, width) >= ROOMY_SIDE else entries,
        cheaters=height * width,
    )


def _arrowword_rules(height: int, width: int, symmetry: Symmetry) -> Rules:
    """For 15x11, at most 22% clue squares, and at least 78% of the letters crossed.

    Along the top and the left there are more clues and fewer crossings, so a small grid has more.
    """
    area = height * width
    more_edge = max(0, (height + width) / area - ARROWWORD_EDGE)
    return Rules(
        height=height,
        width=width,
        style="arrowword",
        symmetry=symmetry,
        least_entries=0,
        entries=area // 2,
        blocks=int(area * (0.22 + 0.35 * more_edge)),
        threes=max(area // 16, 6),
        cheaters=area,
        crossed=0.78 - 0.75 * more_edge,
    )


def shortest_entry(rules: Rules) -> int:
    """The letters in the shortest entry that a designer lays of its own accord."""
    if rules.style == "barred" and rules.threes == 0:
        return SHORTEST + 1
    return SHORTEST


def rules_for(
    size: Size,
    sides: range,
    style: Style,
    symmetry: Symmetry,
    max_words: int | None,
    max_blocks: int | None,
) -> Rules:
    """The rules that a user asks for, checked. `sides` are the sizes allowed."""
    pair = size if isinstance(size, tuple | list) else (size, size)
    if len(pair) != 2:
        raise InputError(f"the size must be a number, or rows and columns, not {size!r}")
    height, width = (whole_number("the size", side, sides[0], sides[-1]) for side in pair)
    one_of("the style", style, STYLES)
    one_of("the symmetry", symmetry, get_args(Symmetry))
    for side in (height, width):
        if style == "british" and side % 2 == 0:
            raise InputError(f"a British grid has an odd size, not {side}")
    rules = usual_rules(height, width, style, symmetry)
    if max_words is not None:
        fewest = height + width if style == "american" else (height + width) // 2 + 1
        rules = with_entries(rules, whole_number("the most words", max_words, fewest))
    if max_blocks is not None and style != "barred":  # which has none
        fewest = (height // 2) * (width // 2) if style == "british" else 0
        rules = with_blocks(rules, whole_number("the most blocks", max_blocks, fewest))
    return rules


def with_entries(rules: Rules, entries: int) -> Rules:
    """Rules with another limit on entries. Each further entry may be a short one."""
    entries = min(entries, rules.height * rules.width)
    more = entries - rules.entries
    return rules._replace(
        entries=entries,
        least_entries=rules.least_entries + min(more, 0),
        threes=rules.threes + 2 * max(more, 0),
    )


def with_blocks(rules: Rules, blocks: int) -> Rules:
    """Rules with another limit on blocks. Each further block may be a cheater."""
    blocks = min(blocks, rules.height * rules.width)
    return rules._replace(blocks=blocks, cheaters=rules.cheaters + max(blocks - rules.blocks, 0))


def eased(rules: Rules, entries: float, blocks: float) -> Rules:
    """Rules with some times as many entries and blocks. Each further block uncrosses a letter."""
    rules = rules._replace(crossed=rules.crossed * (1 - (blocks - 1) / 2))
    rules = with_entries(rules, round(rules.entries * entries))
    return with_blocks(rules, round(rules.blocks * blocks))


def count_long_downs(grid: Grid) -> int:
    return sum(slot.direction == "down" and slot.length >= LONG for slot in grid.slots)


def count_threes(grid: Grid) -> int:
    return [slot.length for slot in grid.slots].count(3)


def count_cheaters(grid: Grid) -> int:
    """The blocks that part no two words, but only make the words beside them shorter."""
    cells = grid.open_cells()
    cheaters = 0
    for row in range(grid.height):
        for col in range(grid.width):
            if (row, col) not in cells:
                parts_across = (row, col - 1) in cells and (row, col + 1) in cells
                parts_down = (row - 1, col) in cells and (row + 1, col) in cells
                if not parts_across and not parts_down:
                    cheaters += 1
    return cheaters


class Excess(NamedTuple):
    """A pattern has more of some `things` than is usual."""

    things: str
    found: int
    most: int

    def __str__(self) -> str:
        return f"{self.found} {self.things}, where the usual most for this size is {self.most}"


def excesses(grid: Grid, style: Style) -> dict[str, Excess]:
    """By the name of the rule."""
    usual = usual_rules(grid.height, grid.width, style)
    counts = {
        "entries": Excess("entries", len(grid.slots), usual.entries),
        "blocks": Excess("blocks", grid.blocks, usual.blocks),
        "threes": Excess("entries of three letters", count_threes(grid), usual.threes),
        "cheaters": Excess("blocks that add no entry", count_cheaters(grid), usual.cheaters),
    }
    return {rule: count for rule, count in counts.items() if count.found > count.most}


def images_in(grid: Grid) -> dict[str, Callable[[int, int], Cell]]:
    """For each symmetry, the square that it pairs with a row and a column."""
    bottom, right = grid.height - 1, grid.width - 1
    return {
        "rotational": lambda row, col: (bottom - row, right - col),
        "mirror": lambda row, col: (row, right - col),
        "top-to-bottom": lambda row, col: (bottom - row, col),
        "diagonal": lambda row, col: (col, row),
    }


def symmetry_of(grid: Grid) -> str | None:
    """How the blocks and bars are symmetric, if they are."""
    pieces = {frozenset([cell]) for cell in grid.open_cells()}
    pieces |= {frozenset([bar[:2], beyond(bar)]) for bar in grid.bars}
    for name, image in images_in(grid).items():
        if pieces == {frozenset(image(*cell) for cell in piece) for piece in pieces}:
            return name
    return None


def unchecked_cells(grid: Grid) -> set[Cell]:
    """The open cells that are in fewer than two entries."""
    uses = Counter(cell for slot in grid.slots for cell in slot.cells)
    return {cell for cell in grid.open_cells() if uses[cell] < 2}


def crossed_share(grid: Grid) -> float:
    return 1 - len(unchecked_cells(grid)) / len(grid.open_cells())


def style_of(grid: Grid) -> Style:
    """The style that a grid seems to be in."""
    if len(grid.bars) > grid.blocks:
        return "barred"
    is_lattice = len(unchecked_cells(grid)) > LATTICE_SHARE * len(grid.open_cells())
    return "british" if is_lattice else "american"


def most_unchecked(length: int, style: Style) -> int:
    """How many of an entry's squares may be in no other entry."""
    return {"american": 0, "british": length // 2, "barred": length // 3}.get(style, length // 2)


def is_underchecked(slot: Slot, unchecked: set[Cell], style: Style = "british") -> bool:
    """Whether too many of an entry's squares are unchecked, or two in a row are."""
    flags = [cell in unchecked for cell in slot.cells]
    return flags.count(True) > most_unchecked(slot.length, style) or (True, True) in pairwise(flags)


def cut_off(grid: Grid) -> set[Cell]:
    """The open cells that are not joined, side by side, to the largest piece of the grid."""
    if grid.bars:
        joined = components(grid.slots, grid.crossings)  # squares that touch need not be joined
        squares = [{cell for slot in slots for cell in slot.cells} for slots in joined]
        return grid.open_cells() - max(squares, key=len, default=set())
    stride = grid.width + 1
    left = _open_bits(grid)
    pieces = []
    while left:
        pieces.append(_component(left, stride))
        left ^= pieces[-1]
    largest = max(pieces, key=int.bit_count, default=0)
    return {(row, col) for row, col in grid.open_cells() if not largest >> row * stride + col & 1}


def necks(grid: Grid) -> list[Cell]:
    """The articulation points of a grid in one piece: squares without which it would be in two."""
    stride = grid.width + 1
    squares = _open_bits(grid)
    found = []
    for row, col in sorted(grid.open_cells()):
        square = 1 << row * stride + col
        rest = squares ^ square
        near = _dilated(_dilated(square, stride), stride)
        is_joined_nearby = _component(rest & near, stride) == rest & near
        if not is_joined_nearby and _component(rest, stride) != rest:
            found.append((row, col))
    return found


def _open_bits(grid: Grid) -> int:
    """A bit for each open square, row after row, with an unused one after each row."""
    drawing = BLOCK.join(grid.rows)
    return sum(1 << at for at, square in enumerate(drawing) if square != BLOCK)


def _dilated(squares: int, stride: int) -> int:
    """Some squares, and all that are beside them."""
    return squares | squares << 1 | squares >> 1 | squares << stride | squares >> stride


def _component(squares: int, stride: int) -> int:
    """Those of some squares that are joined to the first of them."""
    reached = squares & -squares
    while (further := _dilated(reached, stride) & squares) != reached:
        reached = further
    return reached
