"""Mazes as they come on pages, drawn with nothing from Clew. Each comes with its true way."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def tree(rows, cols, random):
    """For each cell, the one before it on the way from the top left."""
    before = {(0, 0): None}
    stack = [(0, 0)]
    while stack:
        row, col = stack[-1] if random.random() < 0.8 else random.choice(stack)
        near = [(row + down, col + right) for down, right in STEPS]
        fresh = [
            neighbour
            for neighbour in near
            if neighbour not in before and 0 <= neighbour[0] < rows and 0 <= neighbour[1] < cols
        ]
        if fresh:
            stack.append(random.choice(fresh))
            before[stack[-1]] = (row, col)
        else:
            stack.remove((row, col))
    return before


class Page:
    """A maze with a gap above one cell of its top row, and one below a cell of its bottom row."""

    def __init__(self, random):
        self.random = random
        self.rows, self.cols = random.randint(7, 16), random.randint(7, 16)
        self.pitch = random.randint(18, 30)
        self.margin = random.randint(3 * self.pitch, 5 * self.pitch)
        self.before = tree(self.rows, self.cols, random)
        self.ends = [(0, random.randrange(self.cols)), (self.rows - 1, random.randrange(self.cols))]
        size = [side * self.pitch + 2 * self.margin for side in (self.cols, self.rows)]
        self.image = Image.new("RGB", size, "white")
        self.pen = ImageDraw.Draw(self.image)
        self.tilt = 0
        self.scale = 1
        self.is_ordered = False  # whether a sign says which end is the start
        self._walls(random.randint(2, 4))

    def at(self, row, col):
        return self.margin + col * self.pitch, self.margin + row * self.pitch

    def _walls(self, width):
        doors = {frozenset(pair) for pair in self.before.items()}
        doors |= {frozenset([(-1, self.ends[0][1]), self.ends[0]])}
        doors |= {frozenset([(self.rows, self.ends[1][1]), self.ends[1]])}
        for row in range(self.rows + 1):
            for col in range(self.cols + 1):
                for down, right in ((0, 1), (1, 0)):
                    is_open = frozenset([(row, col), (row - right, col - down)]) in doors
                    if not is_open and row + down <= self.rows and col + right <= self.cols:
                        x, y = self.at(row, col)
                        to_x, to_y = self.at(row + down, col + right)
                        self.pen.rectangle(
                            (x - 1, y - 1, to_x + width - 2, to_y + width - 2), "black"
                        )

    def _beyond(self, end, distance):
        """The point that is so many cells outside an end's gap."""
        row, col = end
        return self.at(-distance if row == 0 else row + 1 + distance, col + 0.5)

    def sign(self, kind, ink="black"):
        self.is_ordered = kind != "none"
        if self.is_ordered and self.random.random() < 0.5:
            self.ends.reverse()
        half = 0.3 * self.pitch
        font = ImageFont.load_default(round(0.8 * self.pitch))
        for end, colour, word in zip(self.ends, ("green", "red"), ("Start", "End"), strict=True):
            if kind == "dots":
                self.pen.circle(self.at(end[0] + 0.5, end[1] + 0.5), half, colour)
            elif kind == "words":
                self.pen.text(self._beyond(end, 0.8), word, "black", font, "mm")
            elif kind in ("arrowheads", "arrows"):
                x, y = self._beyond(end, 0.5 if kind == "arrowheads" else 0.9)
                way = 1 if self.ends[0][0] == 0 else -1
                self.pen.polygon(
                    [(x - half, y - way * half), (x + half, y - way * half), (x, y + way * half)],
                    ink,
                )
                if kind == "arrows":
                    self.pen.line([(x, y), (x, y - way * 0.8 * self.pitch)], ink, 3)

    def frame(self):
        inset = self.random.choice([0, 4, self.pitch // 2])
        width, height = self.image.size
        self.pen.rectangle((inset, inset, width - 1 - inset, height - 1 - inset), None, "black", 2)

    def title(self):
        font = ImageFont.load_default(round(0.9 * self.pitch))
        colour = self.random.choice(["black", "red", "green"])
        place = self.image.width / 2, self.margin - 2 * self.pitch
        self.pen.text(place, "Help the mouse!", colour, font, "mm")

    def shadow(self):
        row, col = np.indices(self.image.size[::-1])
        angle = self.random.uniform(0, math.tau)
        along = col * math.cos(angle) + row * math.sin(angle)
        along = (along - along.min()) / np.ptp(along)
        if self.random.random() < 0.5:  # with an edge, as of a hand
            along = np.clip((along - 0.5) * 25, 0, 1)
        light = 1 - self.random.uniform(0.3, 0.5) * along
        self.image = Image.fromarray((np.asarray(self.image) * light[:, :, None]).astype(np.uint8))

    def turn(self):
        self.tilt = self.random.uniform(-3, 3)
        self.image = self.image.rotate(self.tilt, Image.Resampling.BICUBIC, fillcolor="white")

    def resize(self):
        self.scale = self.random.uniform(0.6, 1.6)
        self.image = self.image.resize([round(side * self.scale) for side in self.image.size])

    def data(self, is_jpeg):
        self.image.save(
            stream := io.BytesIO(),
            "JPEG" if is_jpeg else "PNG",
            quality=self.random.randint(35, 80),
        )
        return stream.getvalue()

    def true_way(self):
        ways = []
        for cell in self.ends:
            ways.append([cell])
            while self.before[ways[-1][-1]]:
                ways[-1].append(self.before[ways[-1][-1]])
        fork = next(cell for cell in ways[0] if cell in ways[1])
        return ways[0][: ways[0].index(fork)] + ways[1][ways[1].index(fork) :: -1]

    def cells_along(self, path):
        """The cells that a path of pixels goes through, with any loops that it makes left out."""
        centre = complex(*self.image.size) / 2
        points = (path[:, 1] + 0.5 + 1j * (path[:, 0] + 0.5) - centre) * np.exp(
            1j * math.radians(self.tilt)
        )
        points = (
            (points + centre) / self.scale - self.margin * (1 + 1j) - (0.5 + 0.5j)
        ) / self.pitch
        cells = []
        for point in points.tolist():
            cell = (
                min(max(math.floor(point.imag), 0), self.rows - 1),
                min(max(math.floor(point.real), 0), self.cols - 1),
            )
            if cell in cells:
                del cells[cells.index(cell) :]
            cells.append(cell)
        return cells


def random_page(random):
    page = Page(random)
    page.sign(random.choice(["none", "dots", "words", "arrowheads", "arrows"]))
    for change in (page.frame, page.title, page.turn, page.shadow, page.resize):
        if random.random() < 0.5:
            change()
    return page, page.data(random.random() < 0.5)
