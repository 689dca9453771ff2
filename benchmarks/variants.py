"""Sudoku variants against CP-SAT (PyPI), Solo (Debian) and Interactive-Sudoku-Solver.

The last is run by Node from a checkout that ISS_DIR names.
"""

import json
import os
import shutil
import statistics
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.harness import corpus, require, run, table, timed
from clew import sudoku
from tests.sudoku import oracle, variants

SOLO = {"x": "3x3xdi", "jigsaw": "9jdi", "killer": "3x3kdi"}  # each at its intermediate level


def _records(name: str) -> list[dict]:
    lines = (corpus() / f"sudoku/variants/{name}.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


def _by_clew(records: list[dict]) -> None:
    for record in records:
        cages = [(cage["sum"], cage["cells"]) for cage in record["cages"]]
        rules = sudoku.Rules(record["size"], cages=cages)
        result = sudoku.solve(sudoku.Sudoku([0] * rules.size**2, rules=rules))
        require(result.unique and result.solution.line == record["solution"], record)


def _by_cp_sat(records: list[dict]) -> None:
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1

    for record in records:
        size = record["size"]
        model = cp_model.CpModel()
        sides = range(1, size + 1)
        digit = {(row, col): model.new_int_var(1, size, "") for row in sides for col in sides}
        cages = [(cage["sum"], list(map(tuple, cage["cells"]))) for cage in record["cages"]]
        for group in variants.groups_of(size, sudoku.Rules(size).regions, cages=cages):
            model.add_all_different([digit[place] for place in group])
        for total, cells in cages:
            model.add(sum(digit[place] for place in cells) == total)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.enumerate_all_solutions = True
        solver.solve(model, counter := Counter())
        require(counter.solutions == 1, record)


def _by_iss(records: list[dict]) -> float:
    """The sum of its own times, which leave out starting Node. Each is its best of three."""
    script = Path(os.environ["ISS_DIR"], "tools/perf/benchmark_puzzles.js")
    seconds = 0.0
    for record in records:
        cages = [
            f".Cage~{cage['sum']}~" + "~".join(f"R{row}C{col}" for row, col in cage["cells"])
            for cage in record["cages"]
        ]
        options = ["--max-backtracks", "none", "--repeat", 3, "--json", "--input", "".join(cages)]
        (row,) = json.loads(run(["node", script, *options]).out)
        require(row["status"] == "unique", record)
        seconds += row["ms"] / 1000
    return seconds


def killers() -> None:
    published = _records("killer")
    hard = _records("killer-hard")
    _by_clew(hard[:5])  # loads the kernel
    ours = timed(lambda: _by_clew(published), 3)[0]
    theirs = timed(lambda: _by_cp_sat(published))[0]
    rows = [[f"{len(published)} published", "CP-SAT", ours, theirs]]
    if "ISS_DIR" in os.environ:
        ours = timed(lambda: _by_clew(hard), 3)[0]
        rows.append([f"{len(hard)} hardest", "Interactive-Sudoku-Solver", ours, _by_iss(hard)])
    table(
        ["killers proved unique", "peer", "Clew", "peer's time", "times as fast"],
        [
            [*names, f"{our_seconds:.2f} s", f"{peer:.2f} s", f"{peer / our_seconds:.1f}"]
            for *names, our_seconds, peer in rows
        ],
    )


def generating_variants() -> None:
    solo = shutil.which("sgt-solo") or "/usr/games/sgt-solo"
    next(sudoku.generate(variants="x"))  # loads the kernel
    rows = []
    for name, level in SOLO.items():
        seconds, made = timed(
            lambda name=name: list(sudoku.generate(100, variants=name, grade="medium", seed=1))
        )
        require({each.grade for each in made} == {"medium"}, name)
        theirs = run([solo, "--generate", 100, level]).seconds
        rows.append([name, f"{seconds:.2f} s", f"{theirs:.2f} s", f"{seconds / theirs:.1f}"])
    table(["100 medium puzzles", "Clew", "Solo", "times the time"], rows)


def _explained(record: dict) -> tuple[str, bool, float]:
    """How it ended, whether that took forcing, and the time. Every step is checked."""
    seconds, result = timed(lambda: sudoku.explain(json.dumps(record)))
    require(not oracle.wrong_steps(result.steps, [list(map(int, record["solution"]))]), record)
    return result.status, any("forcing" in step.technique for step in result.steps), seconds


def explaining_variants() -> None:
    rows = []
    for name in ("killer", "jigsaw", "killer-hard"):
        with ProcessPoolExecutor() as pool:
            results = list(pool.map(_explained, _records(name)))
        solved = [forced for status, forced, _ in results if status == "solved"]
        median = statistics.median(seconds for *_, seconds in results)
        rows.append([name, len(results), len(solved), solved.count(False), f"{median:.3f} s"])
    table(["every step checked", "puzzles", "finished", "without forcing", "median time"], rows)


BENCHMARKS = [killers, generating_variants, explaining_variants]
