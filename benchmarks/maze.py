"""Mazes against pyastar2d and mazelib; and the dragon curve against plain recursion."""

import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
import pyastar2d
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

from benchmarks.harness import corpus, require, table, timed
from clew import fractal, maze
from tests.maze import oracle


def _peak(work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _obstacles(side: int) -> np.ndarray:
    walls = np.random.default_rng(1).random((side, side)) < 0.25
    walls[:9, :9] = walls[-9:, -9:] = False
    return walls


def shortest_paths() -> None:
    rows = []
    for side in (2001, 6327):
        for name, walls in (
            ("perfect", maze.generate(side // 2, side // 2, seed=1).walls),
            ("25% obstacles", _obstacles(side)),
        ):
            ends = (1, 1), (side - 2, side - 2)
            weights = np.where(walls, np.inf, 1).astype(np.float32)

            def ours(walls=walls, ends=ends):
                return maze.solve(maze.Maze(walls), *ends)

            our_seconds, route = timed(ours, 5)
            peer, path = timed(lambda w=weights, ends=ends: pyastar2d.astar_path(w, *ends), 3)
            require(oracle.is_legal(walls, route.path) and len(path) == len(route.path), name)
            searched = f"{(route.tried.sum() + len(path)) / 1e6:.1f} M"
            rows.append(
                [
                    f"{side}x{side}, {name}",
                    searched,
                    f"{our_seconds:.3f} s",
                    f"{_peak(ours):.0f} MB",
                    f"{peer:.3f} s",
                    f"{peer / our_seconds:.1f}",
                ]
            )
    table(["array to path", "tiles reached", "Clew", "memory", "pyastar2d", "ratio"], rows)


def generating() -> None:
    our_seconds, made = timed(lambda: maze.generate(200, 200, seed=1), 5)
    peer, grid = timed(lambda: BacktrackingGenerator(200, 200).generate(), 2)
    require(oracle.loops(made.walls) == oracle.loops(grid.astype(bool)) == 0, "trees")
    table(
        ["backtracker", "Clew", "mazelib", "ratio"],
        [["200x200", f"{our_seconds:.4f} s", f"{peer:.2f} s", f"{peer / our_seconds:.0f}"]],
    )


def scenarios() -> None:
    rows = []
    for path in sorted((corpus() / "maze/movingai").glob("*.map")):
        grid, cases = maze.read(path), path.with_suffix(".map.scen").read_text().split("\n")[1:]
        cases = [case.split()[4:] for case in cases if case.strip()]
        for x, y, to_x, to_y, length in cases:
            route = maze.solve(grid, (int(y), int(x)), (int(to_y), int(to_x)), diagonal=True)
            require(abs(route.length - float(length)) <= 1e-5 * float(length), (path.name, x, y))
        rows.append([path.stem, f"{len(cases):,}"])
    table(["Moving AI map", "scenarios, all matched"], rows)


def _plain_dragon(order: int, path: Path) -> None:
    points = ["100.000,200.000"]

    def fold(start: complex, end: complex, order: int, side: complex) -> None:
        if order == 0:
            points.append(f"{end.real:.3f},{end.imag:.3f}")
            return
        corner = start + (end - start) * (1 + side) / 2
        fold(start, corner, order - 1, 1j)
        fold(corner, end, order - 1, -1j)

    fold(100 + 200j, 400 + 200j, order, 1j)
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg"><path d="M{" ".join(points)}"/></svg>'
    )


def dragon() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.svg"), Path(folder, "theirs.svg")
        for order in (17, 20):

            def write(order=order):
                fractal.picture(fractal.dragon(order)).save(ours)

            our_seconds, peer = (
                timed(write, 3)[0],
                timed(lambda n=order: _plain_dragon(n, theirs), 3)[0],
            )
            require(
                ours.read_text().count(",") == theirs.read_text().count(",") == 2**order + 1, order
            )
            rows.append(
                [
                    order,
                    f"{our_seconds:.2f} s",
                    f"{_peak(write):.0f} MB",
                    f"{peer:.2f} s",
                    f"{peer / our_seconds:.1f}",
                ]
            )
    table(["dragon as SVG, order", "Clew", "memory", "plain recursion", "ratio"], rows)


BENCHMARKS = [shortest_paths, generating, scenarios, dragon]
