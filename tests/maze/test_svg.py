"""An SVG maze, however its program writes one."""

import base64
import io

import pytest
from PIL import Image

from clew import ClewWarning, InputError, book, maze
from clew.draw import palette

# Three cells by three, with gaps at the top left and the bottom right. The way winds through all.
WALLS = [
    (20, 0, 60, 0),
    (0, 60, 40, 60),
    (0, 0, 0, 60),
    (60, 0, 60, 60),
    (0, 20, 40, 20),
    (20, 40, 60, 40),
]
LINES = "".join('<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*wall) for wall in WALLS)
RELATIVE = "".join(f"M{x} {y}h{to_x - x}v{to_y - y}" for x, y, to_x, to_y in WALLS)
GROUP = '<g stroke="black" stroke-width="2">{}</g>'.format


def svg(body, size='viewBox="-20 -20 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


PLAIN = svg(GROUP(LINES))
WRITINGS = {
    "plain": PLAIN,
    "single quotes": PLAIN.replace('"', "'"),
    "no namespace": PLAIN.replace('xmlns="http://www.w3.org/2000/svg"', ""),
    "a prologue": f'\ufeff<?xml version="1.0"?>\r\n<!-- a maze -->\r\n<!DOCTYPE svg>{PLAIN}',
    "a style sheet": svg("<style>line { stroke: #000; stroke-width: 2px }</style>" + LINES),
    "relative moves": svg(GROUP(f'<path fill="none" d="{RELATIVE}"/>')),
    "a transform": svg(
        f'<g transform="translate(20 20)">{GROUP(LINES)}</g>', 'width="100" height="100"'
    ),
    "a part used": svg(f'<defs><g id="a">{GROUP(LINES)}</g></defs><use href="#a"/>'),
    "in centimetres": svg(GROUP(LINES), 'viewBox="-20,-20,100,100" width="8cm" height="8cm"'),
}


def cells_along(path):
    """A picture is 500 pixels across, so that each cell has 100."""
    cells = [
        (row // 100 - 1, col // 100 - 1) for row, col in maze.solve(maze.read(path)).path.tolist()
    ]
    return [cell for cell in dict.fromkeys(cells) if set(cell) <= {0, 1, 2}]


WAY = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (2, 0), (2, 1), (2, 2)]


@pytest.mark.parametrize("writing", WRITINGS)
def test_each_writing_gives_the_same_way(writing, write):
    assert cells_along(write("a.svg", WRITINGS[writing])) == WAY


def test_a_picture_inside_is_drawn_but_one_in_another_file_is_not(write):
    png = write("a.png", maze.picture(maze.generate(4, seed=1)).png())
    image = '<image width="100" height="100" x="-20" y="-20" href="{}"/>'.format
    inside = f"data:image/png;base64,{base64.b64encode(png.read_bytes()).decode()}"
    assert maze.solve(maze.read(write("a.svg", svg(image(inside)))))
    with (
        pytest.warns(ClewWarning, match="not followed"),
        pytest.raises(InputError, match="no walls"),
    ):
        maze.read(write("a.svg", svg(image(png))))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAIN[:-9], "cannot be read"),
        (svg(LINES, 'width="90000" height="90000"'), "past the limit"),
    ],
)
def test_what_cannot_be_drawn_is_refused(content, cause, write):
    with pytest.raises(InputError, match=cause):
        maze.read(write("a.svg", content))


def test_it_is_drawn_as_it_was_seen(write):
    read = maze.read(write("maze.svg", PLAIN))
    drawn = Image.open(io.BytesIO(maze.picture(maze.solve(read)).png(dpi=72))).convert("RGB")
    margin = (drawn.width - 2 * 499) / 2  # each pixel is two points

    def colour(x, y):
        return "#{:02x}{:02x}{:02x}".format(*drawn.getpixel((margin + 2 * x, margin + 2 * y)))

    assert colour(50, 250) == "#ffffff"  # outside
    assert colour(100, 250) == palette.INK
    assert colour(250, 250) == palette.ACCENT  # the middle of a corridor
    assert book.sheet([read]).startswith(b"%PDF")
    with pytest.raises(InputError, match="no cells to rate"):
        maze.rate(read)
