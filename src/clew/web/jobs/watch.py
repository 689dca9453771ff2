"""The player's jobs: the real solvers' traces, cut to a length that can be watched."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from clew import calc, crossword, fractal, maze, queens
from clew.calc.evaluate import conversion
from clew.crossword.plain import Step
from clew.errors import InputError, whole_number
from clew.fractal.classic import CLASSICS
from clew.fractal.lsystem import rules_of
from clew.maze import formats
from clew.maze.grid import MissingEnd
from clew.maze.solve import Method
from clew.search import Action
from clew.web.jobs.desk import slot_json
from clew.web.jobs.shared import Answer, bytes_of, file_of

MOST_STEPS, MOST_CALC_STEPS = 20_000, 400
MAX_TILES, MAX_QUEENS, MAX_WORD_GRID, MAX_SEGMENTS = 81, 16, 21, 300_000


def _cut(steps: Iterable[Any], most: int = MOST_STEPS) -> Answer:
    taken = list(islice(steps, most + 1))
    return {"steps": taken[:most], "cut": len(taken) > most}


def words(grid: str, vocabulary: str) -> Answer:
    parsed = crossword.parse_grid(grid)
    if max(parsed.height, parsed.width) > MAX_WORD_GRID:
        raise InputError(f"a grid to watch may be up to {MAX_WORD_GRID}x{MAX_WORD_GRID}")

    def until_filled(steps: Iterable[Step]) -> Iterable[Any]:
        for action, _, slot, word in steps:
            yield action, slot and slot.name, word
            if action is Action.SOLUTION:
                return

    steps = until_filled(crossword.trace(parsed, crossword.parse_words(vocabulary)))
    return {"rows": parsed.rows, "slots": list(map(slot_json, parsed.slots)), **_cut(steps)}


def queens_steps(n: int) -> Answer:
    return _cut((step.action, step.x) for step in queens.trace(whole_number("N", n, 1, MAX_QUEENS)))


def _maze_json(subject: maze.Maze) -> Answer:
    """As tiles, which can be drawn on."""
    if max(subject.walls.shape) > MAX_TILES:
        rows, cols = subject.walls.shape
        raise InputError(
            f"this maze has {rows}x{cols} tiles, and the page shows up to {MAX_TILES}x{MAX_TILES}",
            hint="`clew maze solve` takes any size",
        )
    try:
        start, goals = subject._ends(None, None)
    except MissingEnd:
        start, goals = subject.start, subject.goals  # type: ignore[assignment]
    ends = [cell and subject._tile(cell).tolist() for cell in (start, goals[0] if goals else None)]
    return {"walls": subject.walls.astype(int).tolist(), "start": ends[0], "goal": ends[1]}


def new_maze(rows: int, cols: int, algorithm: str, braid: float) -> Answer:
    rows, cols = (whole_number("a side", side, 1, MAX_TILES // 2) for side in (rows, cols))
    return _maze_json(maze.generate(rows, cols, algorithm=algorithm, braid=braid))


def opened_maze(file: str, name: str) -> Answer:
    return _maze_json(formats.from_bytes(bytes_of(file), name[:200]))


def maze_steps(walls: list[list[int]], start: Any, goal: Any, method: Method) -> Answer:
    if start is None or goal is None:
        raise InputError("set a start and a goal first")
    subject = maze.Maze(walls, start, [goal])
    if max(subject.shape) > MAX_TILES:
        raise InputError(f"the page shows up to {MAX_TILES}x{MAX_TILES} tiles")
    if method != "shortest":
        return _cut(maze.trace(subject, method=method))
    distances, route = maze.distances(subject), maze.solve(subject)
    last = int(distances.max() if route.length is None else route.length)
    return {
        "waves": [np.argwhere(distances == far).tolist() for far in range(last + 1)],
        "path": route.path.tolist(),
    }


def calc_steps(expression: str, postfix: bool, integer: bool) -> Answer:
    steps = calc.steps(expression, postfix=postfix, integer=integer)
    if not postfix and any(
        word.isalpha() and word != "neg" for word in calc.to_postfix(expression).split()
    ):
        steps = conversion(expression)  # names have no values
    shortened = (
        (stage, token, [each[:40] + "…" * (len(each) > 40) for each in stack], output)
        for stage, token, stack, output in steps
    )
    return _cut(shortened, MOST_CALC_STEPS)


def presets() -> Answer:
    systems = {
        name: {
            "axiom": own.axiom,
            "rules": "\n".join(map("=".join, own.rules.items())),
            "angle": own.angle,
            "heading": own.heading,
        }
        for name, own in fractal.PRESETS.items()
    }
    return {"classics": list(CLASSICS), "systems": systems}


def drawn_fractal(name: str, system: dict[str, Any], order: int | None, suffix: str) -> Answer:
    """With the size of every order that the page can show."""
    if name in CLASSICS:
        build = CLASSICS[name][0]
        first, second = build(0).segments, build(1).segments
        sizes = [first * (second // first) ** each for each in range(20)]
        usual = CLASSICS[name][1]
    else:
        rules = rules_of(line for line in system["rules"].splitlines() if line.strip())
        own = fractal.LSystem(system["axiom"], rules, system["angle"], heading=system["heading"])
        build, usual = own.curve, own.good_order()
        sizes = [
            segments if written < 20 * MAX_SEGMENTS else written
            for segments, written in islice(own._sizes(), 20)
        ]
    sizes = sizes[: next((at for at, size in enumerate(sizes) if size > MAX_SEGMENTS), None)]
    order = min(usual if order is None else whole_number("the order", order, 0), len(sizes) - 1)
    if not sizes[order]:
        return {"file": None, "order": order, "sizes": sizes}
    picture = fractal.picture(build(order), colour="#1d5fbf")
    data = {".png": picture.png, ".pdf": picture.pdf, ".svg": lambda: picture.svg().encode()}[
        suffix
    ]()
    return {**file_of(data), "order": order, "sizes": sizes}
