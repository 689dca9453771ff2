"""Each job at its usual size and at ten times that, as a whole command with its answer checked."""

import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import CLEW, ROOT, require, run, table
from clew import crossword, maze, sudoku
from tests.crossword import editor
from tests.crossword import oracle as crossword_oracle
from tests.maze import oracle as maze_oracle
from tests.sudoku import oracle as sudoku_oracle
from tests.wordsearch import oracle as wordsearch_oracle


class Job(NamedTuple):
    command: str
    content: str | bytes  # of its file `in`
    is_right: Callable[[str], bool]  # given its output, or its file `out.*`
    program: list[str] = CLEW


def _fill(scale: int) -> Job:
    pattern = (ROOT / "examples/american-15.txt").read_text().split()
    if scale > 1:
        pattern = [f"{row}#{row}" for row in [*pattern, "#" * 15] * 5]
    words = crossword.read_words()
    return Job(
        "crossword fill in --seed 1",
        "\n".join(pattern),
        lambda out: not crossword_oracle.faults(pattern, out.split(), words),
    )


def _long_list(scale: int) -> Job:
    rng = random.Random(1)
    letters = "EEEAAIIOOUTTNNSSRRLDCMPBGHKFWY"
    words = ["".join(rng.choices(letters, k=rng.randint(3, 12))) for _ in range(250_000 * scale)]
    mini = ROOT / "examples/mini.txt"
    return Job(
        f"crossword fill {mini} --words in --seed 1",
        "\n".join(words),
        lambda out: not crossword_oracle.faults(mini.read_text().split(), out.split(), set(words)),
    )


def _layout(scale: int) -> Job:
    common = [word for word in crossword.read_words().at_least(75) if 3 < len(word) < 10]
    words = random.Random(1).sample(common, 20 * scale)

    def is_right(out: str) -> bool:
        rows = out.partition("\n\n")[0].split()
        placed = [crossword_oracle.spelt(rows, cells) for cells in crossword_oracle.runs(rows)]
        return sorted(placed) == sorted(words)

    return Job("crossword layout in --seed 1", "\n".join(words), is_right)


def _word_search(scale: int) -> Job:
    common = [word for word in crossword.read_words().at_least(75) if 6 < len(word) < 10]
    words = random.Random(1).sample(common, 10 * scale)

    def is_right(out: str) -> bool:
        puzzle = json.loads(out)
        return len(puzzle["words"]) == len(words) and not wordsearch_oracle.faults(puzzle)

    return Job("wordsearch in --seed 1 --json", "\n".join(words), is_right)


def _sudoku_solve(scale: int) -> Job:
    puzzles = [made.puzzle.line for made in sudoku.generate(100, seed=1)]
    copies = 1000 * scale

    def is_right(out: str) -> bool:
        lines = out.split()
        first = lines[: len(puzzles)]
        digits = sudoku_oracle.digits
        are_solved = sudoku_oracle.are_solutions(
            list(map(digits, puzzles)), list(map(digits, first))
        )
        return are_solved and lines == first * copies

    return Job("sudoku solve in", "\n".join(puzzles * copies), is_right)


def _sudoku_generate(scale: int) -> Job:
    count = 2000 * scale

    def is_right(out: str) -> bool:
        """All are different, and twenty of them have one solution by brute force."""
        sample = map(sudoku_oracle.digits, out.split()[:: count // 20])
        are_unique = all(len(list(sudoku_oracle.solutions(cells))) == 1 for cells in sample)
        return are_unique and len(set(out.split())) == count

    return Job(f"sudoku generate --count {count} --seed 1", "", is_right)


def _maze_generate(side: int) -> Job:
    def is_right(out: str) -> bool:
        walls = np.array([[tile == "#" for tile in row] for row in out.splitlines()])
        open_tiles = 2 * side**2 - 1 + 2  # the cells, a tree of doors between them, and two gates
        return int((~walls).sum()) == open_tiles and maze_oracle.loops(walls) == 0

    return Job(f"maze generate {side}x{side} --seed 1", "", is_right)


def _maze_solve(side: int) -> Job:
    """The only shortest way to the last row is straight down."""
    expected = ("3" + "0" * (side - 1) + "\n") * side
    return Job("maze solve in --start 0,0", ("0" * side + "\n") * side, lambda out: out == expected)


def _queens(n: int) -> Job:
    def is_right(out: str) -> bool:
        rows = np.array(out.split(), int)
        cols = np.arange(len(rows))
        on_board = len(rows) == n and rows.min() == 1 and rows.max() == n
        return on_board and all(len(set(lines)) == n for lines in (rows, rows + cols, rows - cols))

    return Job(f"queens one {n}", "", is_right)


def _fractal(order: int) -> Job:
    """Each F becomes ten, and the path has one more point than it has segments."""
    return Job(
        f"fractal --axiom F --rule F=F+F-FF-F+FF-F+F-F -o out.svg --order {order}",
        "",
        lambda out: out.partition(' d="')[2].count(",") == 10**order + 1,
    )


def _calc(terms: int) -> Job:
    return Job("calc", "+".join("1" * terms), lambda out: int(out) == terms)


def _make(count: int) -> Job:
    def is_right(out: str) -> bool:
        made = [json.loads(line)["grid"] for line in out.splitlines()]
        return len(made) == count and not any(map(editor.daily_faults, made))

    return Job(f"crossword make --count {count} --seed 1 --json", "", is_right)


def _killers(count: int) -> Job:
    def is_right(out: str) -> bool:
        made = [json.loads(line) for line in out.splitlines()]
        return len(made) == count and all(
            sum(int(each["solution"][9 * row + col - 10]) for row, col in cage["cells"])
            == cage["sum"]
            for each in made
            for cage in each["cages"]
        )

    return Job(f"sudoku generate --variant killer --count {count} --seed 1 --json", "", is_right)


def _hexagons(side: int) -> Job:
    def is_right(out: str) -> bool:
        made = json.loads(out)
        return len(made["passages"]) == side**2 - 1 and made["path"][-1] == made["goal"]

    return Job(f"maze generate {side}x{side} --shape hex --seed 1 --json", "", is_right)


def _maze_picture(side: int) -> Job:
    """The way in pixels is longer than the way in cells."""
    made = maze.generate(side, side, seed=1)
    cells = maze.solve(made).length
    return Job(
        "maze solve in --json",
        maze.picture(made).png(),
        lambda out: json.loads(out)["length"] > cells,
    )


def _page(count: int) -> Job:
    return Job(
        f"sudoku generate --count {count} --grade easy --seed 1 -o out.html",
        "",
        lambda out: out.count('"kind":"sudoku"') == count,
    )


def _best(places: int) -> Job:
    """With no bound, each place more is ten times the work."""
    call = (
        f"search.best([range(10)] * {places}, value=lambda x: sum(x), maximize=True, compile=True)"
    )
    program = f"from clew import search\nprint({call}.value)"
    return Job("in", program, lambda out: int(out) == 9 * places, [sys.executable])


def _jobs(scale: int) -> dict[str, Job]:
    side = round(500 * scale**0.5)
    return {
        "fill, 15x15": _fill(scale),
        "fill, 250,000 words": _long_list(scale),
        "make, 1 themeless": _make(scale),
        "layout, 20 words": _layout(scale),
        "word search, 10 words": _word_search(scale),
        "sudoku solve, 100,000": _sudoku_solve(scale),
        "sudoku generate, 2,000": _sudoku_generate(scale),
        "killers, 20": _killers(20 * scale),
        "page to play on, 20 sudoku": _page(20 * scale),
        "hexagonal maze, 150x150": _hexagons(round(0.3 * side)),
        "picture of a maze, 50x50": _maze_picture(side // 10),
        "maze generate, 500x500": _maze_generate(side),
        "maze solve, 1000x1000": _maze_solve(2 * side),
        "queens one, 1,000,000": _queens(1_000_000 * scale),
        "fractal, 100,000 segments": _fractal(5 if scale == 1 else 6),
        "search.best, 10⁸ sequences": _best(8 if scale == 1 else 9),
        "calc, 100,000 terms": _calc(100_000 * scale),
    }


def _measured(job: Job) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in")
        source.write_bytes(job.content if isinstance(job.content, bytes) else job.content.encode())
        done = run([*job.program, *job.command.split()], cwd=Path(folder), stdin=source)
        require(done.status == 0, done.err)
        if "compiling" in done.err:
            return _measured(job)
        written = next(Path(folder).glob("out.*"), None)
        require(job.is_right(written.read_text() if written else done.out), job.command)
    return [f"{done.seconds:.1f} s", f"{done.megabytes:.0f} MB"]


def tenfold() -> None:
    usual = _jobs(1)
    larger = _jobs(10)
    rows = ([name, *_measured(usual[name]), *_measured(larger[name])] for name in usual)
    table(["job and its usual size", "time", "memory", "tenfold: time", "memory"], rows)


BENCHMARKS = [tenfold]
