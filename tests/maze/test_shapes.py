"""Hexagonal, triangular and round mazes, checked from their JSON by code that shares nothing."""

import json
import math
import re
from collections import Counter

import numpy as np
import pytest

from clew import InputError, book, maze
from tests.book.measuring import pages_of
from tests.maze import oracle
from tests.processes import EXAMPLES, ROOT

SIZES = {"hex": (7, 9), "triangle": (6, 11), "circle": (5,)}
ALGORITHMS = ["backtracker", "wilson", "kruskal", "prim", "division"]
shapes = pytest.mark.parametrize("shape", SIZES)


def distances(count, passages, start):
    """Relax every passage until nothing changes."""
    best = [math.inf] * count
    best[start] = 0
    is_changed = True
    while is_changed:
        is_changed = False
        for pair in passages:
            for one, other in (pair, pair[::-1]):
                if best[one] + 1 < best[other]:
                    best[other] = best[one] + 1
                    is_changed = True
    return best


@shapes
@pytest.mark.filterwarnings("ignore:the mask is in pieces")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_spanning_tree_unless_braided(shape, algorithm):
    heart = maze.read_mask(EXAMPLES / "heart.txt")
    for mask in (None, heart):
        for braid in (0, 1):
            made = maze.generate(
                *SIZES[shape], shape=shape, algorithm=algorithm, braid=braid, mask=mask, seed=1
            )
            passages = made.passages.tolist()
            far = distances(len(made.cells), passages, made.start)
            assert max(far) < math.inf
            assert (len(passages) == len(made.cells) - 1) == (braid == 0)
            assert max(math.dist(*made.cells[pair]) for pair in passages) < 1.6
            assert maze.distances(made).tolist() == far
            for method in ("shortest", "labels", "stack", "recursive"):
                path = maze.solve(made, method=method).path.tolist()
                assert (path[0], path[-1]) == (made.start, made.goal)
                assert all(sorted(path[at : at + 2]) in passages for at in range(len(path) - 1))
                assert len(path) - 1 == far[made.goal] or (
                    braid and method in ("stack", "recursive")
                )
            assert (len(list(maze.paths(made, limit=2))) == 1) >= (braid == 0)


def test_wilson_is_uniform_on_a_tiny_tiling():
    # Two rows of two hexagons are a square with one diagonal, which has eight spanning trees.
    trees = Counter(
        maze.generate(2, 2, shape="hex", algorithm="wilson", seed=seed).passages.tobytes()
        for seed in range(1600)
    )
    assert len(trees) == 8
    assert sum((count - 200) ** 2 / 200 for count in trees.values()) < 24.3  # chi-squared, at 0.1%


def test_a_round_maze_has_arcs_and_even_cells_and_leads_to_its_centre(clew):
    record = json.loads(
        clew("maze", "generate", 12, "--shape", "circle", "--json", "--seed", 1).out
    )
    radii = [round(math.hypot(*cell), 1) for cell in record["cells"]]
    widths = [math.tau * radius / count for radius, count in Counter(radii).items() if radius]
    assert (len(widths), radii[record["goal"]], radii[record["start"]]) == (12, 0, max(radii))
    assert max(widths) < 2 * min(widths)
    assert record["path"][:: len(record["path"]) - 1] == [record["start"], record["goal"]]
    assert len(re.findall(r" A\d", maze.picture(maze.generate(3, shape="circle")).svg())) > 3


@pytest.mark.slow
@shapes
def test_it_is_saved_and_read_back(shape, clew, write, tmp_path):
    size = "x".join(map(str, SIZES[shape]))
    made = maze.generate(*SIZES[shape], shape=shape, seed=2)
    command = ["maze", "generate", size, "--shape", shape, "--seed", 2]
    assert maze.read(write("m.json", clew(*command, "--json").out)) == made
    text = clew(*command).out
    assert maze.parse(text) == maze.parse(str(maze.solve(made))) == made
    assert (
        json.loads(clew("maze", "solve", write("m.txt", text), "--json").out)["length"]
        == maze.solve(made).length
    )
    with pytest.raises(InputError, match="drawing is not the maze"):
        maze.parse(text.replace("##", "  ", 3))
    for suffix in ("png", "svg", "pdf"):
        clew(*command, "-o", tmp_path / f"m.{suffix}")
        assert maze.solve(maze.read(tmp_path / f"m.{suffix}")).length > 100


@shapes
@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_the_drawing_alone_has_every_door_open_and_every_wall_shut(shape):
    for seed in range(6):
        made = maze.generate(*SIZES[shape], shape=shape, seed=seed)
        rows = str(made).split("\n")[1:]
        tiles = np.array([list(row.ljust(max(map(len, rows)))) for row in rows])
        start, goal = (tuple(np.argwhere(tiles == mark)[0]) for mark in "SE")
        assert oracle.distances(np.pad(tiles == "#", 0), start)[goal] < math.inf
        solved = str(maze.solve(made)).split("\n")[1:]
        way = np.array([list(row.ljust(tiles.shape[1])) for row in solved])
        assert ((way == "#") == (tiles == "#")).all()


@pytest.mark.parametrize("shape", ["square", *SIZES])
def test_difficulty_rises(shape):
    size = SIZES.get(shape, (9, 9))
    grades = ["easy", "medium", "hard", "expert"]
    scores = [
        maze.rate(maze.generate(*size, shape=shape, difficulty=grade, algorithm=None, seed=1)).score
        for grade in grades
    ]
    assert scores == sorted(set(scores))


def test_the_measure():
    rating = maze.rate(maze.parse("######\nS    E\n# # ##\n### ##\n### ##\n######"))
    assert rating == (2, 2, math.log2(1 + 1) + math.log2(1 + 3))


def test_a_book_of_every_shape(write):
    plan = 'version = 1\npaper = "6x9"\n[[section]]\nkind = "maze"\n'
    plan += 'shape = ["square", "hex", "triangle", "circle"]\ndifficulty = ["easy", "expert"]'
    pages = pages_of(book.build(write("plan.toml", plan)))
    assert [re.search(r"Puzzle \d · (\w+)", page.text)[1] for page in pages[:4]] == [
        "Easy",
        "Easy",
        "Expert",
        "Expert",
    ]
    assert all(len(set(colour)) == 1 for page in pages for colour in page.colours)
    assert all("start" in page.text.replace(" ", "").lower() for page in pages[:4])


def test_a_large_open_field_is_searched_towards_its_goal():
    random = np.random.default_rng(1)
    for _ in range(4):
        walls = random.random((1000, 1001)) < 0.33
        start, goal = (tuple(random.integers(1000, size=2).tolist()) for _ in range(2))
        walls[start] = walls[goal] = False
        field = maze.Maze(walls)
        route = maze.solve(field, start, goal)
        far = maze.distances(field, start)
        assert (route.length or -1) == far[goal]
        assert far[goal] < 0 or (
            oracle.is_legal(walls, route.path) and route.tried.sum() < (far < far[goal]).sum() / 2
        )


@pytest.mark.parametrize("name", ["maze-1-hex.txt", "maze-1-hex.json"])
def test_a_maze_of_format_1_opens(name):
    content = (ROOT / "tests/fixtures" / name).read_text()
    saved = json.loads((ROOT / "tests/fixtures/maze-1-hex.json").read_text())
    read = maze.parse(content)
    assert read.passages.tolist() == saved["passages"]
    assert maze.solve(read).path.tolist() == saved["path"]
    with pytest.raises(InputError, match="newer Clew"):
        maze.parse(content.replace("version 1", "version 2").replace('n": 1', 'n": 2'))
