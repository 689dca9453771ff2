"""Mazes as people draw and type them."""

import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from clew import ClewWarning, InputError, book, maze
from tests.maze import pages

FAULTS = Path(__file__).parent.parent / "fixtures" / "faults" / "maze-reading"
PLAIN = maze.parse("#####\nS   #\n### #\n#   E\n#####")


@pytest.mark.slow
def test_pages_are_solved_along_the_true_way_or_refused(write):
    endings = Counter()
    for seed in range(100):
        page, data = pages.random_page(random.Random(seed))
        path = write("page", "")
        path.write_bytes(data)
        try:
            cells = page.cells_along(maze.solve(maze.read(path)).path)
        except InputError:
            endings["refused"] += 1
            continue
        assert cells in (page.true_way(), page.true_way()[::-1]), seed
        endings["in order" if cells == page.true_way() else "backwards"] += 1
    assert endings["in order"] >= 95


def test_a_picture_with_no_way_is_in_doubt_and_shows_what_was_seen(clew, tmp_path):
    page = pages.Page(random.Random(1))
    page.sign("dots")
    middle = page.at(page.rows // 2, 0)[1]
    ImageDraw.Draw(page.image).line(
        [page.at(page.rows // 2, 0), page.at(page.rows // 2, page.cols)], "black", 2
    )
    page.image.save(tmp_path / "a.png")
    ran = clew("maze", "solve", tmp_path / "a.png")
    assert (ran.status, "the start is the green mark" in ran.err, "--show seen" in ran.err) == (
        2,
        True,
        True,
    )
    assert (
        clew("maze", "solve", tmp_path / "a.png", "--show", "seen", "-o", tmp_path / "b.png").status
        == 0
    )
    seen = Image.open(tmp_path / "b.png")
    x = page.at(0, 0.5)[0]
    sides = [seen.getpixel((x, middle + way * page.pitch // 2)) for way in (-1, 1)]
    assert sorted(blue < 240 for _, _, blue in sides) == [False, True]  # the start's side is tinted


def solved(page, folder):
    page.image.save(folder / "page.png")
    return page.cells_along(maze.solve(maze.read(folder / "page.png")).path)


@pytest.mark.parametrize("colour", ["gold", "orange", "green", "red"])
@pytest.mark.parametrize("sign", ["words", "arrows"])
def test_a_decoration_is_not_an_end(colour, sign, tmp_path):
    page = pages.Page(random.Random(3))
    page.sign(sign)
    page.pen.circle(page.at(3.5, 3.5), 0.3 * page.pitch, colour)
    assert solved(page, tmp_path) == page.true_way()


def test_a_lone_mark_against_two_gaps_is_in_doubt(tmp_path):
    page = pages.Page(random.Random(3))
    page.pen.circle(page.at(3.5, 3.5), 0.3 * page.pitch, "red")
    with pytest.raises(InputError, match="more than one place could be the goal"):
        solved(page, tmp_path)


def test_two_red_arrows_are_read_by_their_heads(tmp_path):
    page = pages.Page(random.Random(3))
    page.sign("arrows", "red")
    assert solved(page, tmp_path) == page.true_way()


@pytest.mark.slow
def test_a_printed_round_maze_is_read_back(tmp_path):
    (tmp_path / "a.pdf").write_bytes(book.sheet([maze.generate(9, shape="circle", seed=2)]))
    read = maze.read(tmp_path / "a.pdf")
    assert abs(maze.solve(read).path[-1, 1] - read.shape[1] / 2) < 5


def test_a_saved_hexagonal_maze_survives_other_spaces():
    made = maze.generate(4, 4, shape="hex", seed=1)
    assert maze.parse(str(made).replace(" ", "\N{NO-BREAK SPACE}")) == made


def test_a_size_and_ends_above_digits_are_passed_over():
    with pytest.warns(ClewWarning, match="not part of the maze"):
        read = maze.parse("3 4\n0 0\n2 3\n0 1 0 0\n0 0 0 1\n1 1 0 0", symbols="wall=1,open=0")
    assert maze.solve(read, (0, 0), (2, 3)).length == 5


@pytest.mark.parametrize(
    "content",
    [
        "*****\nP000*\n***0*\n*000F\n*****",
        "5 5\n4 4 4 4 4\n2 0 0 0 4\n4 4 4 0 4\n4 0 0 0 3\n4 4 4 4 4",
        "5\n5\nW,W,W,W,W\nM,.,.,.,W\nW,W,W,.,W\nW,.,.,.,X\nW,W,W,W,W",
        "My maze\n%%%%%\nP   %\n%%% %\n%   $\n%%%%%",
        "5\n#####\nS...#\n###.#\n#...F\n#####",
        "CS 101, HW 4\n*****\nP000*\n***0*\n*000F\n*****",
        "My maze\n=======\n%%%%%\nP   %\n%%% %\n%   $\n%%%%%\n\nKey: % is a wall\nP is you",
        "***********\n* Level 2 *\n***********\n*****\nP000*\n***0*\n*000F\n*****",
        "1 1 1 1 1\n-1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 2\n1 1 1 1 1",
        "11111\nS0001\n11101\n1000E\n11111",
        "🧱🧱🧱🧱🧱\n🐭⬜⬜⬜🧱\n🧱🧱🧱⬜🧱\n🧱⬜⬜⬜🧀\n🧱🧱🧱🧱🧱",
    ],
)
def test_symbols_that_the_border_makes_plain(content):
    with pytest.warns(ClewWarning) as notes:
        assert maze.parse(content) == PLAIN
    assert "for a wall" in str(notes[-1].message)


def test_stated_symbols_settle_the_rest(clew, write):
    path = write("a.txt", "aqaaa\nbbbaa\nabbbz")
    refusal = clew("maze", "solve", path)
    assert (refusal.status, "--symbols" in refusal.err) == (2, True)
    ran = clew("maze", "solve", path, "--symbols", "wall=a,open=b,start=q,goal=z", "--json")
    assert json.loads(ran.out)["length"] == 5
    with pytest.raises(InputError, match="two meanings"):
        maze.read(path, symbols="wall=a,open=a")
    swapped = maze.parse("000\n111\n000", symbols={"wall": "0", "open": "1"})
    assert maze.solve(swapped).length == 2


@pytest.mark.corpus
@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    ("name", "length"),
    [
        *[(name, 1066) for name in ("framed.png", "red-title.png", "shadow.png")],
        *[("arrows.png", 1096), ("round.png", 700), ("tiles-with-gridlines.png", 255)],
        *[("size-line.txt", 16), ("finish-f.txt", 6), ("zero-walls.txt", 12)],
    ],
)
def test_real_faults(corpus, name, length):
    route = maze.solve(maze.read(corpus / "faults/maze" / name))
    assert route.length == pytest.approx(length, rel=0.02)


@pytest.mark.parametrize(
    ("name", "start", "goal"),
    [
        ("two-gaps.png", (21, 46), (61, 36)),
        ("green-walls.jpg", (21, 166), (213, 36)),
        ("clean-but-refused.png", (41, 126), (91, 136)),
        ("screenshot-on-grey.png", (15, 45), (154, 165)),
        ("blue-and-red-marks.png", (110, 30), (110, 150)),
    ],
)
def test_a_picture_is_solved_from_end_to_end(name, start, goal):
    path = maze.solve(maze.read(FAULTS / name)).path
    assert path[[0, -1]].ravel().tolist() == pytest.approx([*start, *goal], abs=3)


def test_small_mazes_in_two_halves_go_from_gap_to_gap(tmp_path):
    """The way through parts the walls in two, and either half may be a mere outline."""
    for seed in range(40):
        walls = maze.generate(3 + seed % 3, 4 + seed % 5, seed=seed).walls.copy()
        walls[[0, -1]] = walls[:, [0, -1]] = True
        first, last = (1 + 2 * side for side in random.Random(seed).sample(range(4), 2))
        walls[0, first] = walls[-1, last] = False
        rows, cols = ([3, 7] * (side // 2) + [3] for side in walls.shape)
        pixels = np.pad(walls.repeat(rows, 0).repeat(cols, 1), 20)
        Image.fromarray(~pixels).save(tmp_path / "a.png")
        ends = maze.solve(maze.read(tmp_path / "a.png")).path[[0, -1]].ravel().tolist()
        assert ends == pytest.approx(
            [21, 21 + 5 * first, len(pixels) - 22, 21 + 5 * last], abs=4
        ), seed


def test_two_marks_in_one_place_are_no_answer(tmp_path):
    page = pages.Page(random.Random(3))
    x, y = page.at(3.5, 3.5)
    for colour, side in (("green", -1), ("red", 1)):
        page.pen.circle((x + side * 0.15 * page.pitch, y), 0.14 * page.pitch, colour)
    with pytest.raises(InputError, match="does not make its start or goal plain"):
        solved(page, tmp_path)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    ("name", "symbols", "shape"),
    [
        ("legend-header.txt", "wall=*,open=space,start=1,goal=2", (5, 7)),
        ("bonus-header.txt", "wall=x,open=space+,start=S", (5, 10)),
    ],
)
def test_a_header_of_numbers_is_passed_over(name, symbols, shape):
    assert maze.read(FAULTS / name, symbols=symbols).shape == shape


@pytest.mark.parametrize("colour", ["blue", "orange", "gold", "lightgrey", "red"])
def test_a_coloured_wall_among_black_ones_is_a_wall(colour, tmp_path):
    walls = maze.generate(7, 7, seed=4).walls.copy()
    walls[[0, -1]] = walls[:, [0, -1]] = True
    walls[0, 1] = walls[-1, -2] = False
    sizes = [3, 27] * 7 + [3]
    is_coloured = np.zeros_like(walls)
    is_coloured[1:-1, 1:-1] = np.random.default_rng(1).random((13, 13)) < 0.3
    wall, tinted = (
        np.pad(layer.repeat(sizes, 0).repeat(sizes, 1), 30) for layer in (walls, is_coloured)
    )
    pixels = np.full((*wall.shape, 3), 255, np.uint8)
    pixels[wall] = 0
    Image.fromarray(pixels).save(tmp_path / "black.png")
    pixels[wall & tinted] = ImageColor.getrgb(colour)
    Image.fromarray(pixels).save(tmp_path / "mixed.png")
    black, mixed = (maze.solve(maze.read(tmp_path / f"{name}.png")) for name in ("black", "mixed"))
    assert mixed.length == pytest.approx(black.length, rel=0.08)
