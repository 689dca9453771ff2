"""What docs/python.md promises of every package."""

import copy
import importlib
import inspect
import io
import json
import pickle
import re
import shlex
import typing

import pytest
from mypy import api as mypy

import clew as root
from clew import (
    InputError,
    book,
    calc,
    crossword,
    fractal,
    maze,
    queens,
    search,
    sudoku,
    wordsearch,
)
from tests.processes import EXAMPLES, ROOT

MANUAL = (ROOT / "docs/python.md").read_text("utf-8")
SHARED, *_SECTIONS = re.split(r"## `(clew\.\w+)`", MANUAL)
TABLES = dict(zip(_SECTIONS[::2], _SECTIONS[1::2], strict=True))
PUZZLE = "1..4.4......3..1"
KILLER = EXAMPLES / "killer.txt"
CLASSIC = EXAMPLES / "sudoku.txt"
RING = EXAMPLES / "ring.xd"
MINI = EXAMPLES / "mini.txt"
# A command, and the call that does the same.
TWINS = {
    "crossword make --size 5 --seed 1": lambda: crossword.make(size=5, seed=1),
    "crossword pattern 5 --seed 1": lambda: crossword.pattern(5, seed=1),
    f"crossword fill {MINI} --seed 1": lambda: crossword.fill(crossword.read(MINI), seed=1),
    f"crossword fill {RING} --seed 1": lambda: crossword.fill(crossword.read(RING), seed=1),
    "crossword layout - --seed 1": lambda: crossword.layout({"cat": "Pet", "tea": "Brew"}, seed=1),
    f"crossword convert {RING}": lambda: crossword.read(RING),
    f"crossword check {RING}": lambda: crossword.check(crossword.read(RING)),
    f"sudoku solve {PUZZLE}": lambda: sudoku.solve(PUZZLE),
    f"sudoku solve {PUZZLE} --trace": lambda: next(sudoku.trace(PUZZLE)),
    f"sudoku explain {CLASSIC}": lambda: sudoku.explain(next(sudoku.read(CLASSIC))),
    f"sudoku colour {CLASSIC}": lambda: sudoku.colour(next(sudoku.read(CLASSIC))),
    f"sudoku rate {CLASSIC}": lambda: sudoku.rate(next(sudoku.read(CLASSIC))),
    f"sudoku convert {KILLER}": lambda: next(sudoku.read(KILLER)),
    "sudoku generate --size 4 --seed 1": lambda: next(sudoku.generate(size=4, seed=1)),
    "maze generate 3x4 --seed 1": lambda: maze.generate(3, 4, seed=1),
    "maze generate 3 --shape circle --seed 1": lambda: maze.generate(3, shape="circle", seed=1),
    f"maze solve {EXAMPLES / 'maze.txt'}": lambda: maze.solve(maze.read(EXAMPLES / "maze.txt")),
    "wordsearch --topic pets --seed 1": lambda: wordsearch.generate(topic="pets", seed=1),
    "fractal koch --order 2": lambda: fractal.koch(2),
}
OTHER_RESULTS = {
    "batch": lambda: sudoku.solve_batch([sudoku.parse(PUZZLE).cells] * 2),
    "best": lambda: search.best([range(3)] * 2, value=sum),
    "estimate": lambda: search.estimate([range(3)] * 2, seed=1),
    "search step": lambda: next(queens.trace(4)),
    "calc step": lambda: next(calc.steps("1+2")),
    "crossword step": lambda: next(crossword.trace(crossword.Grid(["..."]), ["cat"])),
    "maze step": lambda: next(maze.trace(maze.generate(2, seed=1))),
    "maze rating": lambda: maze.rate(maze.generate(4, seed=1)),
    "equation": lambda: sudoku.equations(next(sudoku.read(CLASSIC)))[0],
}


def exported(package):
    module = importlib.import_module(package)
    return {name: getattr(module, name) for name in module.__all__}


def functions(package):
    return [value for value in exported(package).values() if inspect.isfunction(value)]


def classes_in(annotation):
    if inspect.isclass(origin := typing.get_origin(annotation) or annotation):
        yield origin
    for inner in typing.get_args(annotation):
        yield from classes_in(inner)


@pytest.mark.parametrize("line", TWINS, ids=lambda line: line.replace(str(EXAMPLES), ""))
def test_to_dict_is_what_json_prints(line, clew):
    printed = clew(*shlex.split(line), "--json", stdin="cat: Pet\ntea: Brew").out
    untimed = {"seconds": None}
    assert json.loads(printed.splitlines()[0]) | untimed == TWINS[line]().to_dict() | untimed


@pytest.mark.parametrize("call", [*TWINS.values(), *OTHER_RESULTS.values()])
def test_a_result_is_data_and_equals_its_like(call):
    result = call()
    assert result == call() == pickle.loads(pickle.dumps(result)) == copy.deepcopy(result)
    assert (result != call()) is False
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


def test_unlike_results_differ():
    assert fractal.koch(2) != fractal.koch(3)
    assert fractal.koch(1) != fractal.dragon(2)  # which has as many segments
    assert sudoku.solve_batch([[0] * 16]) != OTHER_RESULTS["batch"]()
    assert queens.one(8) == queens.one(8) != queens.one(9)


@pytest.mark.parametrize("package", TABLES)
def test_the_manual_has_each_name(package):
    tables = SHARED + TABLES[package] + TABLES["clew.words"]
    assert [name for name in exported(package) if not re.search(rf"`{name}\b", tables)] == []


@pytest.mark.parametrize("package", TABLES)
def test_a_package_exports_what_it_returns_or_raises(package):
    names = exported(package)
    returned = {
        kind
        for function in functions(package)
        for kind in classes_in(typing.get_type_hints(function)["return"])
    }
    with_status = {
        search.Status for kind in returned if "status" in getattr(kind, "__annotations__", ())
    }
    said = " ".join(function.__doc__ for function in functions(package))
    raised = {*re.findall(r"Raises `(\w+)`", said), "InputError"}
    ours = {kind.__name__ for kind in returned | with_status if kind.__module__.startswith("clew")}
    assert ours | raised <= names.keys()


def explained_by(function):
    """The names that a docstring explains, with those of the function that it refers to."""
    names = set(re.findall(r"`(\w+)", function.__doc__))
    for inner, name in re.findall(r"are\s+those\s+of\s+`(?:(\w+)\.)?(\w+)`", function.__doc__):
        package = getattr(root, inner or function.__module__.split(".")[1])
        names |= explained_by(getattr(package, name))
    return names


@pytest.mark.parametrize("package", TABLES)
def test_help_explains_each_argument(package):
    unexplained = [
        (function.__name__, name)
        for function in functions(package)
        for name in inspect.signature(function).parameters.keys() - explained_by(function)
    ]
    assert unexplained == []


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_function_takes_the_result_that_holds_its_puzzle():
    made = crossword.make(size=5, seed=1)
    blank = crossword.pattern(5, seed=1)
    for result in (made, blank, crossword.fill(blank, seed=1), crossword.layout(["cat", "tea"])):
        puzzle = result.crossword
        for function in (crossword.picture, crossword.check):
            assert function(result) == function(puzzle)
        assert crossword.add_clues(result, seed=1) == crossword.add_clues(puzzle, seed=1)
        assert crossword.suggest(result, puzzle.slots[0]) == crossword.suggest(
            puzzle.grid, puzzle.slots[0]
        )
        assert book.html([result]) == book.html([puzzle])
    assert book.submission([made]) == book.submission([made.crossword])
    assert crossword.fill(made).crossword.clues == made.crossword.clues

    new = next(sudoku.generate(size=4, seed=1))
    for result in (new, sudoku.solve(new), sudoku.explain(new), sudoku.colour(new)):
        assert sudoku.to_text(result) == sudoku.to_text(new.puzzle)
        assert book.html([result]) == book.html([new.puzzle])
    assert sudoku.picture(sudoku.solve(new)) == sudoku.picture(new, new.solution)

    for shape in ("square", "hex"):
        route = maze.solve(maze.generate(4, shape=shape, seed=1))
        assert (maze.solve(route), next(maze.paths(route)).length) == (route, route.length)
        assert maze.rate(route) == maze.rate(route.maze)
        assert book.html([route]) == book.html([route.maze])


def test_a_result_with_no_puzzle_says_why():
    with pytest.raises(InputError, match="has no crossword: no grid was found: ΘΑΛΑΣΣΑ"):
        crossword.picture(crossword.make(["θαλασσα"], size=7))


def test_writers_take_an_open_file(tmp_path):
    puzzle = crossword.Crossword(crossword.Grid(["CAT"]), {"1A": "Été"})
    picture = crossword.picture(puzzle)
    for write, suffix in (
        (lambda *a, **k: crossword.write(puzzle, *a, **k), "xd"),
        (picture.save, "svg"),
    ):
        write(named := tmp_path / f"a.{suffix}")
        write(binary := io.BytesIO(), format=suffix)
        write(text := io.StringIO(), format=f".{suffix.upper()}")
        with (tmp_path / f"b.{suffix}").open("w", encoding="utf-8") as opened:
            write(opened)
        assert binary.getvalue() == text.getvalue().encode() == named.read_bytes()
        assert (tmp_path / f"b.{suffix}").read_text("utf-8") == text.getvalue()
        with pytest.raises(InputError, match="name or format must be"):
            write(io.BytesIO())
    for suffix in ("png", "pdf"):
        with pytest.raises(InputError, match='not text; open the file with "wb"'):
            picture.save(io.StringIO(), format=suffix)
    with pytest.raises(InputError, match="not text"):
        crossword.write(puzzle, io.StringIO(), format="puz")


TYPED = """
from typing import assert_type
from clew import maze, search, sudoku

assert_type(next(search.solutions([range(3)] * 2)), tuple[int, ...])
assert_type(next(search.solutions({"hat": [0.5]}, limit=1)), dict[str, float])
assert_type(search.best([["a"]], value=len).x, tuple[str, ...] | None)
assert_type(next(search.exact_cover({"Ann": [1]})), tuple[str, ...])
assert_type(next(search.exact_cover([["a"]])), tuple[int, ...])
assert_type(maze.generate(3), maze.Maze)
assert_type(maze.generate(3, shape="hex"), maze.TiledMaze)
assert_type(sudoku.rate("").grade, sudoku.Grade)
sudoku.generate(grade="tricky")  # wrong
maze.generate(3, algorithm="willson")  # wrong
search.solutions([range(3)], limmit=1)  # wrong
"""


@pytest.mark.slow
def test_a_type_checker_knows_solutions_and_choices():
    report, _, _ = mypy.run(
        [
            "--follow-imports=silent",
            "--config-file=",
            f"--cache-dir={ROOT}/.mypy_cache",
            "-c",
            TYPED,
        ]
    )
    wrong = {number for number, line in enumerate(TYPED.split("\n"), 1) if line.endswith("wrong")}
    assert set(map(int, re.findall(r":(\d+): error", report))) == wrong, report


@pytest.mark.parametrize("mode", ["r", "rb"])
@pytest.mark.parametrize(
    ("read", "name"),
    [
        (crossword.read, "ring.xd"),
        (crossword.read_clues, "space.txt"),
        (lambda file: dict(crossword.read_words(file)), "classic/vocabulary.txt"),
        (lambda file: list(sudoku.read(file)), "killer.txt"),
        (maze.read, "maze.txt"),
        (lambda file: maze.read_mask(file).tolist(), "heart.txt"),
        (fractal.read, "curves.l"),
    ],
)
def test_a_reader_takes_an_open_file(read, name, mode):
    data = (EXAMPLES / name).read_bytes()
    file = io.BytesIO(data) if mode == "rb" else io.StringIO(data.decode())
    assert read(file) == read(EXAMPLES / name)
    assert not file.closed


@pytest.mark.parametrize(("shape", "ends"), [("square", ((1, 1), (5, 5))), ("hex", (3, 9))])
def test_a_route_keeps_the_ends_that_it_was_given(shape, ends):
    made = maze.generate(6, shape=shape, seed=3)
    route = maze.solve(made, *ends)
    assert maze.solve(route).path.tolist() == route.path.tolist() != maze.solve(made).path.tolist()
    assert next(maze.paths(route)).path.tolist() == route.path.tolist()
    assert book.sheet([route]) != book.sheet([made])


def test_a_difficulty_gives_the_commands_maze(clew):
    printed = json.loads(
        clew(*shlex.split("maze generate 8 --difficulty hard --seed 3 --json")).out
    )
    made = maze.generate(8, difficulty="hard", seed=3)
    assert made.to_dict() | maze.rate(made).to_dict() == printed


def test_a_lesson_ends_with_a_status():
    puzzle = next(sudoku.read(CLASSIC))
    assert sudoku.explain(puzzle).status is sudoku.Status.SOLVED
    assert sudoku.colour("11" + "." * 14).status is sudoku.Status.IMPOSSIBLE


def test_nothing_is_printed_from_a_failure_or_against_what_was_asked():
    with pytest.raises(InputError, match="this grid was not filled"):
        book.sheet([crossword.fill(crossword.Grid(["X.."]), ["cat"])])
    with pytest.raises(InputError, match="answers must be True or False"):
        book.html([maze.generate(3, seed=1)], answers="none")
