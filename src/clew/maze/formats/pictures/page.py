"""Tell a maze's walls from the rest of its page: frames, rules, titles, arrows and marks."""

from typing import NamedTuple

import numpy as np

from clew.jit import Array
from clew.maze.formats.pixels import Components, closing, dilate, is_round, label, run_lengths

GAP = 0.8  # gaps in the outer wall are up to twice this many corridors wide
MANY_CUTS = 20  # changes between wall and floor along one edge of the picture
ACROSS_A_CORRIDOR = 30  # a percentile of the gaps; the longer ones run along corridors
LARGE = 0.3  # of the largest component's longer side: it may be a frame, or half of a maze
MOST_LARGE = 12  # that are looked at
HUGGING = 1.7  # corridors within which a plain stretch of outer wall lies from the rest
WIDEST_MARK = 2.5  # corridors across a dot or a ring
CRACKS = 6  # a gap narrower than two corridors over this is a flaw in a wall


class Page(NamedTuple):
    walls: Array
    outside: Array  # with a ring of one pixel round the picture
    others: Array  # the ink that is not wall
    corridor: int  # in pixels
    has_lost_a_frame: bool


def corridor_of(walls: Array) -> int:
    """The usual distance from wall to wall."""
    gaps = run_lengths(~walls)
    return int(np.percentile(gaps, ACROSS_A_CORRIDOR, method="lower")) if len(gaps) else 1


def _outside(walls: Array, corridor: int) -> Array:
    """Where a square too wide for any gap can go, coming from beyond the picture's edge.

    Where that edge cuts through many walls, the maze was cropped, and nothing comes from there.
    """
    cuts = [
        np.count_nonzero(np.diff(edge)) for edge in (walls[0], walls[-1], walls[:, 0], walls[:, -1])
    ]
    top, bottom, left, right = (int(count > MANY_CUTS >= min(cuts)) for count in cuts)
    framed = np.pad(walls, ((top, bottom), (left, right)), constant_values=True)
    radius = max(1, round(GAP * corridor))
    blocked = dilate(np.pad(framed, radius + 1), radius)
    is_beyond = label(~blocked, diagonal=False).labels == 1
    outside = dilate(is_beyond, radius)[radius:-radius, radius:-radius]
    return outside[top : top + len(walls) + 2, left : left + walls.shape[1] + 2]


def _is_plain(component: Array) -> bool:
    """Whether a component is a mere outline: few rows or columns cross it more than twice."""
    crossings = [np.diff(np.pad(component, 1), axis=axis).sum(axis=axis) for axis in (0, 1)]
    return bool(np.mean(np.concatenate(crossings) > 4) < 0.08)


def _is_closed(component: Array) -> bool:
    """Whether a component goes right round its own middle."""
    around = label(~np.pad(component, 1), diagonal=False).labels
    return bool(around[len(around) // 2, around.shape[1] // 2] > 1)


def _share_within(boxes: Array, box: Array) -> Array:
    """How much of each box lies within one."""
    overlaps = np.minimum(boxes[:, 2:], box[2:]) - np.maximum(boxes[:, :2], box[:2])
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    shares: Array = overlaps.clip(0).prod(axis=1) / areas.clip(1)
    return shares


def _box_round(boxes: Array) -> Array:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


class _Sorter:
    """Decides which components of ink are walls, from the maze's core outwards."""

    def __init__(self, components: Components, keeps_frames: bool) -> None:
        self._components = components
        longest = components.lengths
        by_size = np.argsort(-components.sides.prod(axis=1), kind="stable")[:MOST_LARGE].tolist()
        by_size = [number for number in by_size if number]  # 0 is the background
        large = [number for number in by_size if longest[number] >= LARGE * longest.max()]
        plain = [number for number in large if _is_plain(components.mask(number))]
        self.frames = [number for number in plain if self._is_a_frame(number) and not keeps_frames]
        self._plain = [number for number in plain if number not in self.frames]
        self._is_passed = np.isin(np.arange(len(longest)), [0, *plain])
        sizeable = [number for number in by_size if longest[number] >= longest.max() / 6]
        others = [number for number in sizeable if number not in plain]
        self.is_wall = np.zeros(len(longest), bool)
        self.is_wall[(others or self._plain or large)[0]] = True

    def _is_a_frame(self, number: int) -> bool:
        """Whether a plain component is closed, and has something large inside it."""
        components = self._components
        is_inside = _share_within(components.boxes, components.boxes[number]) == 1
        is_inside[number] = False
        is_large = components.sides.min(axis=1) > components.sides[number].min() / 6
        return bool((is_inside & is_large).any()) and _is_closed(components.mask(number))

    @property
    def walls(self) -> Array:
        walls: Array = self.is_wall[self._components.labels]
        return walls

    def take_overlapping(self) -> None:
        """Take each component that interlocks with those taken, or is an island among them."""
        components = self._components
        while True:
            box = _box_round(components.boxes[self.is_wall])
            shares = _share_within(components.boxes, box)
            is_long = components.sides.min(axis=1) > (box[2:] - box[:2]).min() / 4
            is_new = ((shares > 0.6) | (is_long & (shares > 0.02))) & ~self._is_passed
            is_new[self._plain] = shares[self._plain] > 0.6
            if not (is_new & ~self.is_wall).any():
                return
            self.is_wall |= is_new

    def take_hugging(self, corridor: int) -> None:
        """Take each plain component that bends round those taken, as a stretch of outer wall does,
        or that is the maze's other side."""
        components = self._components
        for number in reversed(self._plain):
            if not self.is_wall[number] and components.sides[number].min() > 0.9 * corridor:
                is_near = dilate(self.walls, round(HUGGING * corridor))[components.labels == number]
                self.is_wall[number] = is_near.mean() > 0.75 or (
                    is_near.any() and self._is_in_line(number, corridor)
                )

    def _is_in_line(self, number: int, corridor: int) -> bool:
        """Whether a component is level with the walls at both ends, or lies across their box."""
        boxes = self._components.boxes
        box = _box_round(boxes[self.is_wall])
        is_level = np.abs(boxes[number] - box) <= corridor / 2
        shares = _share_within(boxes[[number]], box)[0], _share_within(box[None], boxes[number])[0]
        is_between = is_level[::2].all() or is_level[1::2].all()
        return bool(is_between or (is_level.any() and min(shares) > 0 and max(shares) < 1))

    def leave_marks(self, corridor: int) -> None:
        """Leave each dot or ring, and each letter: too short for a wall, too large for a post."""
        thickness = np.median(run_lengths(np.pad(self.walls, 1)))
        if thickness < corridor / 2:  # or else an island of one tile is a wall
            longest = self._components.lengths
            is_a_post = longest <= 1.5 * thickness
            self.is_wall &= (longest >= 0.95 * corridor) | is_a_post
            is_small = self.is_wall & ~is_a_post & (longest <= WIDEST_MARK * corridor)
            for number in np.flatnonzero(is_small).tolist():
                self.is_wall[number] = not is_round(self._components.mask(number))

    def leave_strays(self, corridor: int) -> None:
        """Leave each small component that is within the maze's box, but not within the maze."""
        components = self._components
        longest = components.lengths
        is_small = self.is_wall & (longest < min(4 * corridor, longest[self.is_wall].max() / 3))
        if is_small.any():
            outside = _outside((self.is_wall & ~is_small)[components.labels], corridor)[1:-1, 1:-1]
            beyond = np.bincount(components.labels[outside], minlength=len(longest))
            is_stray = is_small & (beyond > components.areas / 2) & ~self._are_strokes(corridor)
            self.is_wall &= ~is_stray

    def _are_strokes(self, corridor: int) -> Array:
        """Whether each component is a thin line, as a stretch of wall between two gaps is."""
        components = self._components
        thickness = np.median(run_lengths(np.pad(self.walls, 1)))
        is_line = components.sides.min(axis=1) <= 1.5 * thickness + 0.06 * components.lengths
        strokes: Array = is_line & (components.lengths >= 0.95 * corridor)
        return strokes


def page_of(dark: Array, *, keeps_frames: bool = False) -> Page:
    walls = dark
    frames = []
    corridor = corridor_of(dark)
    is_all_maze = corridor == 1 and dark.mean() > 0.3  # a pixel to a tile
    if not is_all_maze:
        sorter = _Sorter(label(dark), keeps_frames)
        frames = sorter.frames
        sorter.take_overlapping()
        sorter.take_hugging(corridor_of(sorter.walls))
        sorter.take_overlapping()
        corridor = corridor_of(sorter.walls)
        sorter.leave_marks(corridor)
        sorter.leave_strays(corridor)
        walls = sorter.walls
    others = dark & ~walls
    walls = closing(walls, corridor // CRACKS)
    return Page(walls, _outside(walls, corridor), others, corridor, bool(frames))
