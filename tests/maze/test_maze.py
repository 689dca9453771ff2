import csv
import importlib
import io
import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from clew import ClewWarning, InputError, maze
from clew.jit import Kernel
from clew.maze import Maze
from clew.maze.generate import ALGORITHMS
from clew.maze.solve import flood
from tests.maze import oracle
from tests.processes import EXAMPLES, imported_by

CLASSIC = Maze([[1, 1, 1, 1], [0, 0, 1, 1], [1, 0, 0, 0], [1, 1, 1, 1]], None, [(2, 3)])


@pytest.fixture(params=["interpreted", "compiled"])
def _either_form(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(flood, "INTERPRETED_TILES", 0)
        monkeypatch.setattr(flood, "SLICE", 8)
        monkeypatch.setattr(
            importlib.import_module("clew.maze.generate._carving"), "INTERPRETED_CELLS", 0
        )


def random_mazes(count, most):
    rng = np.random.default_rng(1)
    for _ in range(count):
        walls = rng.random(rng.integers(1, most, 2)) < 0.3
        start, goal = (tuple(rng.integers(walls.shape).tolist()) for _ in range(2))
        walls[start] = walls[goal] = False
        yield Maze(walls, start, [goal])


@pytest.mark.usefixtures("_either_form")
@pytest.mark.parametrize("diagonal", [False, True])
def test_every_method_on_random_mazes(diagonal):
    for each in random_mazes(120, 9):
        truth = oracle.distances(each.walls, each.start, diagonal)
        assert maze.distances(each, diagonal=diagonal) == pytest.approx(
            np.where(np.isinf(truth), -1, truth)
        )
        routes = {
            m: maze.solve(each, method=m, diagonal=diagonal)
            for m in ("shortest", "labels", "stack", "recursive")
        }
        assert np.array_equal(routes["stack"].path, routes["recursive"].path)
        for method, route in routes.items():
            if np.isinf(truth[each.goals[0]]):
                assert route.status == "impossible"
                assert np.array_equal(route.tried, np.isfinite(truth))
                continue
            assert oracle.is_legal(each.walls, route.path, diagonal)
            assert route.path[[0, -1]].tolist() == [list(each.start), list(each.goals[0])]
            if method in ("shortest", "labels"):
                assert route.length == pytest.approx(truth[each.goals[0]])


def test_all_paths():
    for each in random_mazes(80, 6):
        found = [list(map(tuple, route.path.tolist())) for route in maze.paths(each)]
        assert found == list(oracle.simple_paths(each.walls, [each.start], each.goals[0]))
    assert len(list(maze.paths(Maze(np.zeros((30, 30), bool), (15, 15), [(0, 0)]), limit=3))) == 3


def test_recursion_has_a_stated_limit():
    corridor = Maze(np.zeros((1, 10_001), bool), (0, 0), [(0, 10_000)])
    assert maze.solve(corridor, method="stack").length == 10_000
    assert maze.solve(corridor, goal=(0, 9999), method="recursive").length == 9999
    with pytest.raises(InputError, match=r"10,000 levels.*method='stack'"):
        maze.solve(corridor, method="recursive")


@pytest.mark.usefixtures("_either_form")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_generated_mazes_are_spanning_trees(algorithm):
    ring = np.ones((7, 9), bool)
    ring[2:5, 3:6] = ring[0, :4] = False
    for seed, (size, mask) in enumerate(
        [((1, 1), None), ((1, 6), None), ((5, 1), None), ((8, 11), None), ((7, 9), ring)] * 2
    ):
        made = maze.generate(*size, algorithm=algorithm, mask=mask, seed=seed)
        assert np.array_equal(
            ~made.walls[1::2, 1::2], np.ones(size, bool) if mask is None else mask
        )
        assert np.array_equal(np.isfinite(oracle.distances(made.walls, made.start)), ~made.walls)
        assert oracle.loops(made.walls) == 0
        assert maze.parse(str(made)) == eval(repr(made)) == made
    made = maze.generate(8, 8, algorithm=algorithm, braid=1, seed=1)
    tiles = ~made.walls
    doors = sum(np.roll(tiles, shift, axis).astype(int) for shift in (1, -1) for axis in (0, 1))
    assert doors[1::2, 1::2].min() == 2
    assert made != maze.generate(8, 8, algorithm=algorithm, braid=1, seed=2)


def test_both_forms_make_the_same_maze(monkeypatch):
    monkeypatch.setattr(Kernel, "may_interpret", True)  # even if an earlier test has loaded it
    plain = [maze.generate(9, 9, algorithm=name, braid=0.3, seed=5) for name in ALGORITHMS]
    monkeypatch.setattr(Kernel, "may_interpret", False)
    assert [maze.generate(9, 9, algorithm=name, braid=0.3, seed=5) for name in ALGORITHMS] == plain


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["txt", "png", "svg", "pdf"])
@pytest.mark.parametrize(
    "options", [[], ["--solution"], ["--mask", EXAMPLES / "heart.txt"]], ids=len
)
def test_what_generate_writes_solve_reads(suffix, options, clew, tmp_path):
    made = json.loads(
        clew("maze", "generate", "11x13", "--seed", 3, "--json", "-o", f"a.{suffix}", *options).out
    )
    truth = maze.solve(maze.parse("\n".join(made["grid"])))
    route = maze.solve(maze.read(tmp_path / f"a.{suffix}"))
    # Scaled to tiles, every pixel of the path is near the true one, and it goes all the way.
    scale = np.ptp(truth.path[[0, -1]], axis=0).sum() / np.ptp(route.path[[0, -1]], axis=0).sum()
    tiles = (route.path[::7] - route.path[0]) * scale + truth.path[0]
    gaps = np.abs(tiles[:, None] - truth.path).max(axis=2)
    assert gaps.min(axis=1).max() < 1.8
    assert gaps.min(axis=0).max() < (8 if suffix == "txt" else 2)


def test_a_thin_jpeg_wall_is_not_walked_through_or_round(write):
    image = Image.new("RGB", (220, 140), "white")
    pen = ImageDraw.Draw(image)
    pen.line([(50, 20), (200, 23), (198, 120), (90, 118)], "black")
    pen.line([(20, 20), (22, 120), (60, 119)], "black")
    for x, top, bottom in ((50, 20, 90), (110, 50, 118), (140, 22, 90), (170, 50, 119)):
        pen.line([(x, top), (x + 3, bottom)], "black")
    image.save(data := io.BytesIO(), "JPEG", quality=60)
    route = maze.solve(maze.read(write("a.jpg", data.getvalue())))
    assert route.path[0, 0] < 25 and route.path[-1, 0] > 115  # noqa: PT018
    assert route.path[:, 1].min() > 20


@pytest.mark.parametrize(
    "content",
    [
        "1111\n0011\n1009\n1111",
        "4 4\n1 1 1 1 \n0 0 1 1\n\n1 0 0 9\n1 1 1 1\n",
        "# a maze\n1,1,1,1\n0,0,1,1\n1,0,0,9\n1,1,1,1\n,,,\n",
        '"1";"1";"1";"1"\n0;0;1;1\n1;0;0;9.0\n１;1;1;1\n',
        "[[1,1,1,1],[0,0,1,1],[1,0,0,9],[1,1,1,1]]",
        "int m[4][4] = {\n {1,1,1,1},\n {0,0,1,1}, // start\n {1, 0, 0, 9},\n {1, 1, 1, 1}\n};",
        "####\n  ##\n#  E\n####\n",
        "  ████  \n    ██  \n  █..G  \n  ████  \n\n",
        "#,#,#,#\n,,#,#\n#,,,B\n#,#,#,#\n",
    ],
)
def test_text_as_people_write_it(content):
    assert maze.parse(content) == CLASSIC
    assert maze.solve(maze.parse(content)).length == 4


def test_a_title_is_announced():
    with pytest.warns(ClewWarning, match="title"):
        assert maze.parse("Maze 1\n1111\n0011\n1009\n1111") == CLASSIC


def test_line_drawings_count_in_cells(write):
    drawn = maze.parse("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+")
    assert str(maze.solve(drawn)) == "+---+---+\n| S | G |\n+   +   +\n| *   * |\n+---+---+"
    assert maze.solve(drawn, method="labels").path.tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]
    listed = maze.read(write("a.num", "0 0 0 0 1 1\n0 1 1 1 0 1\n1 0 0 1 1 0\n1 1 1 1 0 1"))
    assert np.array_equal(listed.walls, drawn.walls)
    assert maze.solve(maze.parse("+  +--+\n|      \n+--+--+")).length == 1


@pytest.mark.parametrize(
    ("content", "options", "status", "message"),
    [
        ("101\n111\n101", "--start 0,1", 1, "no way out"),
        ("101\n101", "--start 0,0", 2, "start (0, 0) is in a wall"),
        ("101\n101", "--start 5,1", 2, "start (5, 1) is outside"),
        ("101\n101", "--start a", 2, "ROW,COL"),
        ("101\n101", "--start 0,1 --goal 1,1 --timeout 0", 3, "out of time"),
        ("01010\n11101", "", 2, "give --start"),
        ("###\n#S#\n###", "", 2, "give --goal"),
        ("101\n10\n101", "", 2, "line 2: this row has 2 cells"),
        ("101\n151\n101", "", 2, "line 2: cell 2 is '5'"),
        ("#N/A,1,1,1\n0,0,0,9", "", 2, "line 1: '#N/A,1,1,1' has a cell"),
        ("1,0,1\n1,,0,1", "", 2, "line 2: a cell is empty"),
        ("#S#\n#S#\n#E#", "", 2, "another at (1, 1)"),
        ("", "", 2, "empty"),
    ],
)
def test_failures(content, options, status, message, clew, write):
    ran = clew("maze", "solve", write("a", content), *options.split())
    assert ran.status == status
    assert message in ran.err


def test_too_large_is_refused_before_decoding(write):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 30_000, 30_000, 1, 0, 0, 0, 0))
    sparse = write("a.txt", ("01" * 500 + "\n") * 100)
    with sparse.open("r+b") as file:
        file.truncate(500_000_000)
    for path in (write("a.png", b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"")), sparse):
        with pytest.raises(InputError, match="limit of 400,000,000"):
            maze.read(path)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@given(st.text("019 \n\n#+-|oSE,[]", max_size=30))
def test_any_text_gives_an_answer_or_an_input_error(content):
    try:
        route = maze.solve(maze.parse(content))
    except InputError:
        return
    if not route.maze.lattice:
        assert not route.maze.walls[route.path[:, 0], route.path[:, 1]].any()
    assert (route.status == "solved") == bool(len(route.path))
    assert (np.abs(np.diff(route.path, axis=0)).sum(axis=1) == 1).all()


def test_a_terminal_is_asked_for_the_start(clew, monkeypatch):
    answers = iter(["0,0", "3,1"])
    monkeypatch.setattr("click.prompt", lambda *_, **__: next(answers))
    monkeypatch.setattr(
        io, "TextIOWrapper", type("Terminal", (io.TextIOWrapper,), {"isatty": lambda self: True})
    )
    assert "in a wall\n16 moves, from (3, 1)" in clew("maze", "solve", EXAMPLES / "maze.txt").err


def test_small_jobs_never_import_numba():
    assert "numba" not in imported_by(
        "maze", "solve", "examples/maze.txt", "--start", "1,0"
    ) | imported_by("maze", "generate", "20x20")


def test_the_classic_files(corpus):
    for name in ("dead-end", "loop", "detour"):
        route = maze.solve(maze.read(corpus / f"classic/maze-{name}.txt"))
        assert (route.length, route.path[-1].tolist()) == (12, [9, 5])
    route = maze.solve(maze.read(corpus / "classic/maze-dead-end.txt"), method="recursive")
    assert np.argwhere(route.tried).tolist() == [[row, 2] for row in range(5, 9)]
    assert maze.solve(maze.read(corpus / "classic/maze-exit.txt"), (1, 1)).length == 9


def test_the_mazes_that_people_have(corpus):
    folder = corpus / "maze"
    expected = dict(
        row[:2]
        for row in csv.reader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")
    )
    unmarked = {"mazelib_wilsons_7x7", "mms_example1", "mms_ieee2016", "mmtool_88us"}
    for path in [*folder.glob("text/*"), *folder.glob("images/*")]:
        if path.stem in unmarked:
            with pytest.raises(InputError, match="give start="):
                maze.solve(maze.read(path))
        elif length := expected.get(f"{path.parent.name}/{path.name}"):
            assert str(maze.solve(maze.read(path)).length or "no path") == length, path.name
        else:
            assert maze.solve(maze.read(path)).length > 150, path.name


def test_moving_ai_scenarios(corpus):
    for path in (corpus / "maze/movingai").glob("*.map"):
        grid, cases = maze.read(path), path.with_suffix(".map.scen").read_text().splitlines()[1:]
        for case in cases[:: len(cases) // 25]:
            x, y, to_x, to_y, length = case.split()[4:]
            route = maze.solve(grid, (int(y), int(x)), (int(to_y), int(to_x)), diagonal=True)
            assert route.length == pytest.approx(float(length), rel=1e-5)


DRAWN = ["#####", "S # #", "#   E", "#####"]
DIGITS = [[1, 1, 1, 1], [0, 0, 1, 1], [1, 0, 0, 9], [1, 1, 1, 1]]


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    "content",
    [
        f"# one\n# two\n# three\n{DIGITS}\n",
        str(tuple(map(tuple, DIGITS))),
        str(["1111", "0011", "1009", "1111"]),
        f"[easy]\n{DIGITS}",
        json.dumps(DIGITS, indent=1),
        repr(np.array(DIGITS, np.uint8)),
        f"start = (1, 0)\nлабиринт = np.array({DIGITS})\nprint(start)",
        "/* a\n maze */ int m[4][4] =\n{{1,1,\n1,1}, {0,0,1,1}, /* in */\n{1,0,0,9}, {1,1,1,1}};",
        "## Maze\nA,B,C,D\n1,1,1,1\n0,0,1,1\n1,0,0,9\n1,1,1,1",
        "0,1,2,3\n1,1,1,1\n0,0,1,1\n1,0,0,9\n1,1,1,1",
    ],
)
def test_digits_from_programs_and_spreadsheets(content):
    assert maze.parse(content) == CLASSIC


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    "content",
    [
        str(DRAWN),
        str([list(row) for row in DRAWN]),
        "\n".join(['maze = """', *DRAWN, '"""']),
        "\n".join(["迷宫", "====", "# No. 12", *DRAWN]),
        "\n".join(["4 5", *DRAWN]),
        "\n".join(map(" ".join, DRAWN)),
        "\n".join([*map(",".join, DRAWN), ",,,,"]),
        "\n".join(f"\t{row}" for row in DRAWN),
    ],
)
def test_drawings_from_programs_and_spreadsheets(content):
    assert maze.parse(content) == maze.parse("\n".join(DRAWN))


def test_a_row_with_letters_is_not_a_comment():
    assert maze.parse("#SEG#\n#   #\n#####").shape == (3, 5)
    with pytest.raises(InputError, match="line 2"):
        maze.parse("#S####\n#wall#\n####E#")


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    "content",
    [
        " 1\n1 1\n111",
        "\t1\t\n1\t\t1\n1\t1\t1",
        " #\t\n# #\t\n###\t",
        ". # .\n# . #\n# # #",
        "Сердце\n# a comment\n.#.\n#.#\n###",
        "mask = [[0, 1, 0], [1, 0, 1], [1, 1, 1]]",
    ],
)
def test_masks_as_people_write_them(content, write):
    assert maze.read_mask(write("a", content)).tolist() == [[0, 1, 0], [1, 0, 1], [1, 1, 1]]


def test_all_paths_start_at_once_in_a_large_maze_with_loops():
    made = maze.generate(60, 60, braid=1, seed=1)
    first, second = maze.paths(made, limit=2, timeout=5)
    assert np.array_equal(first.path, maze.solve(made, method="stack").path)
    assert not np.array_equal(first.path, second.path)


def test_drawn_walls_compare_by_their_points():
    def shapes(seed):
        return maze.picture(maze.generate(4, 4, seed=seed)).shapes

    assert not any(one != twin for one, twin in zip(shapes(1), shapes(1), strict=True))
    assert any(one != other for one, other in zip(shapes(1), shapes(2), strict=True))
