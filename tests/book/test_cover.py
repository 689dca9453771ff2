"""A cover, as a printer would measure it."""

import pypdfium2
import pytest
from PIL import Image

from clew import ClewWarning, InputError, book
from clew.book.layout import press
from clew.errors import recording
from clew.publishing.style import Style
from tests.book.measuring import pages_of

HEAD = 'title = "Thread"\nsubtitle = "Second course"\nauthor = "Ann Other"\npaper = "6x9"\n'
BLEED = 9
RED, NAVY = (255, 0, 0), (0, 0, 128)
pytestmark = pytest.mark.filterwarnings("ignore:.*(spine is too narrow|a paperback needs)")


def mazes(count):
    return f'kind = "maze"\nsize = 5\ncount = {count}'


def boxes_of(data, words):
    """The left, bottom, right and top of each place that has some words."""
    found = pypdfium2.PdfDocument(data)[0].get_textpage()
    search = found.search(words)
    while place := search.get_next():
        sides = list(
            zip(*(found.get_charbox(place[0] + at) for at in range(place[1])), strict=True)
        )
        yield min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])


def pixels_of(data):
    return pypdfium2.PdfDocument(data)[0].render(1).to_pil().convert("RGB")


@pytest.mark.parametrize(
    ("stock", "thickness", "count"), [("white", 0.002252, 120), ("cream", 0.0025, 67)]
)
def test_a_cover_is_measured(stock, thickness, count, plan):
    path = plan(mazes(count), head=f'{HEAD}[cover]\nstock = "{stock}"\ntext = "For the train."')
    pages = len(pypdfium2.PdfDocument(book.build(path)))
    data = book.cover(path)
    (page,) = pages_of(data)
    spine = 72 * thickness * (pages + pages % 2)
    assert (page.width, page.height) == pytest.approx(
        (2 * (432 + BLEED) + spine, 648 + 2 * BLEED), abs=0.01
    )
    fold = BLEED + 432
    on_the_spine, on_the_front = sorted(boxes_of(data, "Thread"))
    assert fold + 4.5 <= on_the_spine[0] < on_the_spine[2] <= fold + spine - 4.5
    assert on_the_spine[3] - on_the_spine[1] > on_the_spine[2] - on_the_spine[0]
    for left, bottom, right, top in (
        on_the_front,
        *boxes_of(data, "Second course"),
        max(boxes_of(data, "Ann Other")),
    ):
        assert fold + spine + 18 <= left < right <= page.width - BLEED - 18
        assert BLEED + 18 <= bottom < top <= page.height - BLEED - 18
    ((left, _, right, _),) = boxes_of(data, "For the train.")
    assert BLEED + 18 <= left < right <= fold - 18
    pixels = pixels_of(data)
    foot = pixels.height - BLEED - 18
    barcode = pixels.crop((fold - 18 - 143, foot - 85, fold - 19, foot - 1))
    assert barcode.getcolors() == [(barcode.width * barcode.height, (255, 255, 255))]
    assert (255, 255, 255) not in [
        pixels.getpixel(corner) for corner in ((1, 1), (pixels.width - 2, pixels.height - 2))
    ]
    assert min(page.sizes) >= 7
    assert b"Helvetica" not in data


def test_a_thin_spine_is_plain_and_says_so(plan):
    with pytest.warns(ClewWarning, match="too narrow for words"):
        data = book.cover(plan(mazes(30), head=f'{HEAD}[cover]\ntext = "Hello"'))
    assert len(list(boxes_of(data, "Thread"))) == 1


@pytest.mark.parametrize(
    ("size", "words", "edge", "top"),
    [
        ((1900, 900), "true", NAVY, NAVY),
        ((1900, 2800), "false", RED, RED),
    ],
)
def test_a_picture_is_framed_or_is_the_whole_front(size, words, edge, top, plan, tmp_path):
    Image.new("RGB", size, RED).save(tmp_path / "a.png")
    keys = f'picture = "a.png"\ncolour = "navy"\nwords = {words}'
    pixels = pixels_of(book.cover(plan(mazes(1), head=f"{HEAD}[cover]\n{keys}")))
    right = pixels.width - 3
    places = (right - 217, 380), (right, 380), (right, 3)
    assert list(map(pixels.getpixel, places)) == [RED, edge, top]


@pytest.mark.parametrize("paper", ["4x6", "8.25x6", "a4"])
def test_long_words_stay_on_the_cover(paper, plan):
    head = (
        f'title = "{"Extraordinarily " * 12}End"\nauthor = "{"Ann " * 20}Last"\npaper = "{paper}"'
    )
    data = book.cover(plan(mazes(1), head=f'{head}\n[cover]\ntext = "{"Many words. " * 90}Stop"'))
    (page,) = pages_of(data)
    for word in ("Extraordinarily", "End", "Last", "Stop"):
        boxes = list(boxes_of(data, word))
        assert boxes
        assert all(
            box[0] > 27 and box[2] < page.width - 27 and box[1] > 27 and box[3] < page.height - 27
            for box in boxes
        )


def test_a_back_text_with_no_room_is_refused(plan):
    with pytest.raises(InputError, match="too long for the back"):
        book.cover(plan(mazes(1), head=f'{HEAD}[cover]\ntext = "{"Many words. " * 3000}"'))


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    ("paper", "most"),
    [("letter", 590), ("8.5x11", 590), ("a4", 780), ("8.27x11.69", 780), ("4x6", 828)],
)
def test_the_most_pages_depend_on_the_trim(paper, most):
    for pages, count in ((24, 0), (most, 0), (most + 1, 1), (23, 1)):
        with recording() as notes:
            press.check_book(Style(paper, is_black=True), pages)
        assert len(notes) == count, pages
