"""Choose a picture's start and goal, from the gaps in its outer wall and the signs that belong to
it."""

import math
from typing import NamedTuple

import numpy as np

from clew.jit import Array
from clew.maze.formats.pictures.page import Page
from clew.maze.formats.pictures.signs import Role, Sign, points_at
from clew.maze.formats.pixels import dilate, label, middle_of, nearest_open
from clew.maze.model import Cell, clusters
from clew.maze.solve.flood import reached
from clew.text import counted

NEAR_A_GAP = 1.6  # corridors, for a sign outside the maze
ROOM = 0.9  # corridors from the centre to any wall, which make it an open centre
ROLES: tuple[Role, ...] = ("start", "goal")


class End(NamedTuple):
    cell: Cell
    name: str


class Ends(NamedTuple):
    found: dict[Role, End]
    words: str  # what was taken for each; or what was seen, if that is not enough
    gaps: int


def _openings(sealed: Array, page: Page) -> list[Cell]:
    """Where the outside touches the inside. A dent in a wobbly wall leads nowhere, and is none."""
    corridor = page.corridor
    touching = np.argwhere(dilate(page.outside, 1)[1:-1, 1:-1] & ~sealed)
    connected = ~sealed
    if corridor > 1:
        deep = ~sealed & ~dilate(page.outside, corridor + 1)[1:-1, 1:-1]
        step = max(1, corridor**2 // 4)  # a few starts in each cell are enough
        connected = reached(sealed, np.argwhere(deep)[::step])
    mouths = {(row, col) for row, col in touching.tolist() if connected[row, col]}
    gaps = clusters(mouths, diagonal=True)
    return [middle_of(np.array(gap)) for gap in gaps if len(gap) >= corridor / 2]


def _centre(sealed: Array, page: Page) -> Cell | None:
    """The middle of a round maze, or of a room in the middle of any other."""
    inside = ~page.outside[1:-1, 1:-1]
    rows, cols = (np.flatnonzero(inside.any(axis)) for axis in (1, 0))
    row, col = int(rows[0] + rows[-1]) // 2, int(cols[0] + cols[-1]) // 2
    is_round = 0.7 < inside.sum() / (len(rows) * len(cols)) < 0.86
    reach = page.corridor // 4 if is_round else math.ceil(ROOM * page.corridor)
    room = sealed[max(0, row - reach) : row + reach + 1, max(0, col - reach) : col + reach + 1]
    if room.any():
        return None
    # A long stroke of ink close beside the maze may be its other side, which makes a second gap.
    others = label(page.others)
    beside = np.unique(others.labels[dilate(page.walls, round(NEAR_A_GAP * page.corridor))])
    is_long = others.lengths[beside] > min(len(rows), len(cols)) * 0.8
    return None if is_long.any() and not page.has_lost_a_frame else (row, col)


class _Chooser:
    def __init__(self, sealed: Array, page: Page) -> None:
        self._sealed = sealed
        self._page = page
        self.gaps = _openings(sealed, page)

    def gap_at(self, sign: Sign) -> Cell | None:
        nearest = min(self.gaps, key=sign.distance_to, default=None)
        if nearest and sign.distance_to(nearest) <= NEAR_A_GAP * self._page.corridor:
            return nearest
        return None

    def _just_inside(self, gap: Cell) -> Cell:
        """A place a little way in from a gap."""
        reach = self._page.corridor
        top, left = max(0, gap[0] - reach), max(0, gap[1] - reach)
        near = ~self._page.outside[1:-1, 1:-1][top : gap[0] + reach + 1, left : gap[1] + reach + 1]
        inwards = np.argwhere(near).mean(axis=0) + np.subtract((top, left), gap)
        row, col = np.round(gap + 8 * inwards).astype(int).tolist()
        return row, col

    def meaning(self, sign: Sign) -> tuple[Role, End] | None:
        """The end that a sign shows, if it is in the maze or at one of its gaps."""
        gap = self.gap_at(sign)
        row, col = sign.middle
        if sign.role is None:
            is_inwards = points_at(sign, self._just_inside(gap)) if gap else None
            if gap is None or is_inwards is None:
                return None
            return "start" if is_inwards else "goal", End(gap, f"the gap at {sign.name}")
        if not self._page.outside[row + 1, col + 1]:
            return sign.role, End(nearest_open(self._sealed, sign.middle), sign.name)
        return (sign.role, End(gap, f"the gap at {sign.name}")) if gap else None

    def _is_loose(self, sign: Sign) -> bool:
        """Whether a sign is a patch of colour away from any gap, as a decoration would be."""
        return sign.has_colour and self.gap_at(sign) is None

    def signed(self, signs: list[Sign]) -> tuple[dict[Role, End], set[Cell], list[Role]]:
        """The ends that signs show; the gaps that they are at; and the ends that are in doubt."""
        meanings = [(sign, *meant) for sign in signs if (meant := self.meaning(sign))]
        colours = {role for sign, role, _ in meanings if sign.has_colour}
        found: dict[Role, End] = {}
        used = set()
        doubted = []
        loose = []
        for role in ROLES:
            candidates = [(sign, end) for sign, meant, end in meanings if meant == role]
            at_gaps = [(sign, end) for sign, end in candidates if self.gap_at(sign)]
            if at_gaps and len(colours) == 1:
                candidates = [(sign, end) for sign, end in candidates if not self._is_loose(sign)]
            if not candidates:
                continue
            sign, end = candidates[0]
            rivals = [other for rival, other in candidates if rival.name == sign.name]
            if self._is_loose(sign):
                rivals += [other for _, other in at_gaps]
                loose.append(role)
            if any(math.dist(end.cell, rival.cell) > 2 * self._page.corridor for rival in rivals):
                doubted.append(role)
            elif not any(other.cell == end.cell for other in found.values()):
                found[role] = end
                used.add(self.gap_at(sign))
        if len(colours) == 1 and len(self.gaps) >= len(ROLES):  # a gap could as well be that end
            doubted += [role for role in loose if found.pop(role, None)]
        return found, {gap for gap in used if gap}, doubted


def ends_in(sealed: Array, page: Page, signs: list[Sign], blue: list[Sign]) -> Ends:
    """Signs come first, then gaps if just enough are left, then a blue mark, and then an open
    centre."""
    chooser = _Chooser(sealed, page)
    found, used, doubted = chooser.signed(signs)
    free = [gap for gap in chooser.gaps if gap not in used]
    lacking = [role for role in ROLES if role not in found]
    spare = [End(gap, "the gap in the outer wall") for gap in free]
    if len(spare) < len(lacking) and len(blue) == 1 and (meant := chooser.meaning(blue[0])):
        spare.append(meant[1])
    if len(chooser.gaps) == 1 and len(spare) < len(lacking) and (centre := _centre(sealed, page)):
        spare.append(End(centre, "the open centre"))
    if len(spare) == len(lacking) and not doubted:
        found.update(zip(lacking, spare, strict=True))
    if (
        len(found) == len(ROLES)
        and math.dist(*(end.cell for end in found.values())) < page.corridor
    ):
        found = {}  # a path that goes nowhere is a misreading
    taken = [
        f"the {role} is {found[role].name}, at {found[role].cell}"
        for role in ROLES
        if role in found
    ]
    if len(found) < len(ROLES):
        taken += (f"more than one place could be the {role}" for role in doubted)
        taken.append(f"the outer wall has {counted(len(chooser.gaps), 'gap')}")
    return Ends(found, "; ".join(taken), len(chooser.gaps))
