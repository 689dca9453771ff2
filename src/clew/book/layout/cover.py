"""A paperback's cover, as one page: its back, its spine and its front, with bleed all round."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from clew.book.chapters import name_of
from clew.book.gather import Book
from clew.book.layout import press
from clew.book.layout.pages import LEADING, Box, centred, lines_at
from clew.draw import Bitmap, Label, Line, Picture, Rect, Shape, Turned, palette
from clew.draw.illustration import Illustration
from clew.draw.shapes import POINTS_AN_INCH, placed
from clew.errors import InputError, warn
from clew.publishing.items import Block, Figure, Item, dotted
from clew.publishing.prose import blocks_of
from clew.publishing.style import SMALLEST_TEXT, as_heading

BLEED = 0.125 * POINTS_AN_INCH
SAFE = 0.5 * POINTS_AN_INCH  # between any words and a cut or a fold
BARCODE = 2 * POINTS_AN_INCH, 1.2 * POINTS_AN_INCH
BARCODE_INSET = 0.25 * POINTS_AN_INCH  # from the spine and from the foot
SPINE_PAGES = 80  # the fewest whose spine may have words
SPINE_CLEARANCE = 0.0625 * POINTS_AN_INCH  # on each side of those
LARGEST_ON_A_SPINE = 18
LETTER_HEIGHT, CAPITAL_HEIGHT = 1.06, 0.7  # of their size, with and without tails
GROUNDS = ("#17406d", "#0f5c55", "#7c1f35", "#45306e", "#1f5a2d", "#96381a", "#173048", "#0e5675")
GOLD = "#f6c85f"
SQUARES_ACROSS = 12  # of the faint grid behind it all
# For each puzzle of the fan, from the back: how far right and down it is, in cards, and its tilt.
FANS: dict[int, list[tuple[float, float, float]]] = {
    1: [(0, 0, -4)],
    2: [(-0.3, -0.14, -8), (0.28, 0.14, 6)],
    3: [(-0.44, -0.2, -10), (0.44, -0.16, 9), (0, 0.26, -2)],
}
CARD_SHARES = {1: (0.85, 0.85), 2: (0.55, 0.66), 3: (0.47, 0.6)}  # of the room's width and height


def _oblongness(item: Item) -> float:
    """0 for a square, and the same for shapes that are much alike."""
    return round(abs(math.log(item.figure.width / item.figure.height)), 1)


def _samples(items: list[Item]) -> list[Item]:
    """Up to three puzzles that are unlike one another. Squarer ones fill a card better, and an
    arrowword's clues would be too small."""
    met: Counter[tuple[str, str]] = Counter()
    ranked = []
    for item in sorted(items, key=_oblongness):
        variety = item.kind, item.variety
        is_unusual = bool(item.variety or item.variants)
        rank = item.variety == "arrowword", met[variety], is_unusual
        ranked.append((rank, item))
        met[variety] += 1
    ranked.sort(key=lambda each: each[0])
    return [item for _, item in ranked[: max(FANS)]]


def _card(figure: Figure, x: float, y: float, side: float, shadow: str) -> Iterator[Shape]:
    """A puzzle on white, round (x, y), without any text that is too small to print."""
    rim = 0.06 * side
    scale = figure.scale_in(side - 2 * rim, side - 2 * rim)
    width, height = scale * figure.width, scale * figure.height
    paper = Rect(x - side / 2, y - side / 2, side, side)
    yield paper._replace(x=paper.x + rim / 3, y=paper.y + rim / 2, fill=shadow)
    yield paper._replace(fill=palette.PAPER, stroke=shadow, line_width=side / 120)
    for shape in placed(figure.draw(0).shapes, x - width / 2, y - height / 2, scale):
        if not isinstance(shape, Label) or shape.size >= SMALLEST_TEXT:
            yield shape


class _Cover:
    def __init__(self, book: Book, pages: int) -> None:
        plan = book.plan
        self._style = plan.style
        self._settings = plan.settings
        self._keys = plan.settings.get("cover", {})
        self._pictures = book.pictures
        self._items = [entry.item for entry in book.every_entry]
        self._has_answers = plan.has_answers
        self._pages = pages
        width, height = plan.style.size
        spine = press.spine_for(pages, self._keys.get("stock", "white"))
        self._back = Box(BLEED, BLEED, width, height)
        self._spine = Box(BLEED + width, BLEED, spine, height)
        self._front = Box(BLEED + width + spine, BLEED, width, height)
        self._whole = Box(0, 0, 2 * (BLEED + width) + spine, 2 * BLEED + height)
        self._ground = self._keys.get("colour", GROUNDS[plan.seed % len(GROUNDS)])
        self._ink = palette.ink_on(self._ground)
        self._accent = GOLD if self._ink == palette.PAPER else palette.INK
        self._shadow = palette.mixed(self._ground, palette.BLACK, 0.35)

    def _background(self) -> Iterator[Shape]:
        """No edge of a colour lies on a fold, since the fold may be a little out."""
        whole = self._whole
        yield Rect(*whole, self._ground)
        faint = palette.mixed(self._ground, self._ink, 0.07)
        step = self._front.width / SQUARES_ACROSS
        for at in range(1, int(whole.width / step) + 1):
            yield Line(((at * step, 0), (at * step, whole.height)), faint)
        for at in range(1, int(whole.height / step) + 1):
            yield Line(((0, at * step), (whole.width, at * step)), faint)

    def _fitted(
        self, box: Box, text: str, largest: float, height: float, ink: str, *, bold: bool
    ) -> tuple[list[Shape], Box]:
        """Some text as large as fits a height, with no word broken; and the room below it."""
        words = (as_heading(word) if bold else word for word in text.split())
        widest = max((self._style.width(word, 1, bold) for word in words), default=1)
        size = max(min(largest, 0.99 * box.width / widest), SMALLEST_TEXT)
        while True:
            shapes, rest = centred(self._style, box, text, size, bold, ink)
            if box.height - rest.height <= height or size <= SMALLEST_TEXT:
                return shapes, rest
            size = max(0.96 * size, SMALLEST_TEXT)

    def _titles(self, room: Box) -> tuple[list[Shape], Box]:
        width, height = self._style.size
        title, subtitle = (self._settings.get(key, "") for key in ("title", "subtitle"))
        shapes, room = self._fitted(room, title, width / 7.2, 0.25 * height, self._ink, bold=True)
        if subtitle:
            room = room.below(0.012 * height)
            more, room = self._fitted(
                room, subtitle, width / 20, 0.08 * height, self._accent, bold=False
            )
            shapes += more
        return shapes, room

    def _foot(self, room: Box) -> tuple[list[Shape], Box]:
        """What the book has, and its author, at the foot of some room; and the room above them."""
        style = self._style
        width, height = style.size
        facts = dotted(
            style.say("how_many", len(self._items)) if len(self._items) > 1 else "",
            style.say("large_print") if style.large_print else "",
            style.say("with_answers") if self._has_answers else "",
        )
        shapes, rest = self._fitted(
            room, facts, width / 26, 0.04 * height, self._accent, bold=False
        )
        if author := self._settings.get("author"):
            rest = rest.below(0.012 * height)
            more, rest = self._fitted(rest, author, width / 19, 0.07 * height, self._ink, bold=True)
            shapes += more
        return list(placed(shapes, 0, rest.height, 1)), room._replace(height=rest.height)

    def _fan(self, room: Box) -> Iterator[Shape]:
        samples = _samples(self._items)[::-1]
        across, down = CARD_SHARES[len(samples)]
        side = min(across * (room.width + SAFE / 2), down * room.height)
        for item, (right, lower, tilt) in zip(samples, FANS[len(samples)], strict=True):
            x = room.x + room.width / 2 + right * side
            y = room.y + room.height / 2 + lower * side
            yield Turned(x, y, tilt, list(_card(item.figure, x, y, side, self._shadow)))

    def _framed(self, picture: Illustration, room: Box) -> Iterator[Shape]:
        rim = 0.02 * room.width
        width, height = picture.size_in(room.width - 2 * rim, room.height - 2 * rim)
        x, y = room.x + (room.width - width) / 2, room.y + (room.height - height) / 2
        frame = Rect(x - rim, y - rim, width + 2 * rim, height + 2 * rim, palette.PAPER)
        yield frame._replace(x=frame.x + rim / 2, y=frame.y + rim / 2, fill=self._shadow)
        yield from (frame, Bitmap(x, y, width, height, picture))

    def _front_shapes(self) -> Iterator[Shape]:
        front = self._front
        picture = self._pictures.get(self._keys.get("picture", ""))
        if picture and not self._keys.get("words", True):
            bled = Box(front.x, 0, front.width + BLEED, self._whole.height)
            yield Bitmap(*bled, picture.cropped_to(bled.width, bled.height))
            return
        top = max(SAFE, 0.07 * front.height)
        room = Box(front.x + SAFE, front.y + top, front.width - 2 * SAFE, front.height - top - SAFE)
        titles, below = self._titles(room)
        foot, middle = self._foot(below)
        gap = 0.025 * front.height
        art = middle.below(gap)._replace(height=middle.height - 2 * gap)
        yield from self._framed(picture, art) if picture else self._fan(art)
        yield from (*titles, *foot)

    def _back_blocks(self) -> list[Block]:
        """The author's own words; or else the title, and what the book holds."""
        style = self._style
        if text := self._keys.get("text"):
            return list(blocks_of(text, {}, style.language))
        counts = Counter(name_of(item, style) for item in self._items)
        lines = "\n".join(f"{name}: {count}" for name, count in counts.items())
        return [Block(self._settings["title"], is_heading=True), Block(lines)]

    def _back_text(self, room: Box, size: float) -> tuple[list[Shape], Box]:
        shapes: list[Shape] = []
        for block in self._back_blocks():
            is_heading = block.is_heading
            text_size = 1.45 * size if is_heading else size
            words = as_heading(block.text) if is_heading else block.text
            lines = self._style.wrap(words, text_size, room.width, is_heading)
            ink = self._accent if is_heading else self._ink
            shapes += (
                each._replace(fill=ink)
                for each in lines_at(room, lines, text_size, bold=is_heading)
            )
            room = room.below(LEADING * text_size * len(lines) + 0.8 * size)
        return shapes, room

    def _back_shapes(self) -> Iterator[Shape]:
        back = self._back
        width, height = BARCODE
        corner = back.x + back.width - BARCODE_INSET, back.y + back.height - BARCODE_INSET
        barcode = Rect(corner[0] - width, corner[1] - height, width, height, palette.PAPER)
        margin = max(SAFE, 0.11 * back.width)
        top = back.y + max(SAFE, 0.09 * back.height)
        room = Box(back.x + margin, top, back.width - 2 * margin, barcode.y - top - SAFE / 2)
        size = max(back.width / 30, self._style.body)
        shapes, rest = self._back_text(room, size)
        while rest.height < 0:
            size -= 0.5
            if size < SMALLEST_TEXT:
                raise InputError("the cover's text is too long for the back of the book")
            shapes, rest = self._back_text(room, size)
        yield from (*shapes, barcode)
        side = min(0.9 * rest.height, 0.7 * rest.width)
        if side >= 0.3 * back.width:
            x, y = rest.x + rest.width / 2, rest.y + rest.height / 2
            sample, *_ = _samples(self._items[::-1])
            yield Turned(x, y, 3, list(_card(sample.figure, x, y, side, self._shadow)))

    def _spine_shapes(self) -> Iterator[Shape]:
        """Its words read downwards. A narrow one has them in capitals, which have no tails."""
        spine = self._spine
        room = spine.width - 2 * SPINE_CLEARANCE
        words = "  ·  ".join(filter(None, [self._settings["title"], self._settings.get("author")]))
        height, middle = LETTER_HEIGHT, 0.26
        if room / height < SMALLEST_TEXT:
            words, height, middle = words.upper(), CAPITAL_HEIGHT, 0.33
        words = as_heading(words)
        longest = (spine.height - 2 * SAFE) / self._style.width(words, 1, bold=True)
        size = min(room / height, longest, LARGEST_ON_A_SPINE)
        if self._pages < SPINE_PAGES or room / height < SMALLEST_TEXT:
            warn(f"with {self._pages} pages, the spine is too narrow for words, and is left plain")
        elif size < SMALLEST_TEXT:
            warn("the title and the author are too long for the spine, which is left plain")
        else:
            x, y = spine.x + spine.width / 2, spine.y + spine.height / 2
            yield Turned(
                x, y, 90, [Label(x, y + middle * size, words, size, self._ink, "middle", True)]
            )

    def picture(self) -> Picture:
        shapes = (
            *self._background(),
            *self._back_shapes(),
            *self._spine_shapes(),
            *self._front_shapes(),
        )
        return Picture(self._whole.width, self._whole.height, shapes)


def cover_of(book: Book, pages: int) -> Iterator[Picture]:
    """The one page of the cover for a book of so many. It is in colour, whatever the book is."""
    style = replace(book.plan.style, is_black=False, large_print=False)
    return press.printable([_Cover(book, pages).picture()], style)
