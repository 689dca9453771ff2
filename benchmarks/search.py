"""A user's test, plain and compiled, against python-constraint2; exact cover against xcover."""

import warnings

import constraint

from benchmarks.harness import require, table, timed
from clew import search
from examples import pentominoes


def safe(x, k):
    for i in range(k):  # noqa: SIM110 (as a student would write it)
        if x[i] == x[k] or abs(x[i] - x[k]) == k - i:
            return False
    return True


def _by_constraints(n: int) -> int:
    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    for k in range(n):
        for i in range(k):
            problem.addConstraint(lambda a, b, gap=k - i: a != b and abs(a - b) != gap, (i, k))
    return len(problem.getSolutions())


def user_test() -> None:
    sets = [range(12)] * 12
    compiling, _ = timed(lambda: search.count([range(4)] * 4, safe, compile=True))
    results = {
        "`compile=True`": timed(lambda: search.count(sets, safe, compile=True), 3),
        "plain": timed(lambda: search.count(sets, safe)),
        "python-constraint2": timed(lambda: _by_constraints(12)),
    }
    require({found for _, found in results.values()} == {14200}, results)
    best = results["`compile=True`"][0]
    rows = [[name, f"{time:.2f} s", f"{time / best:.0f}"] for name, (time, _) in results.items()]
    table(["12 queens", "time", "ratio"], [*rows, ["compiling, apart", f"{compiling:.2f} s", ""]])


def exact_cover() -> None:
    with warnings.catch_warnings(action="ignore"):
        import xcover

    def named(height: int, width: int) -> list[list[str]]:
        return [list(map(str, option)) for option in pentominoes.options(height, width)]

    rows, options = [], named(6, 10)
    for name, solver in (("Clew", search.exact_cover), ("xcover", xcover.covers)):
        require(len(list(solver(named(3, 20)))) == 8, name)  # and so it is compiled
        seconds, covers = timed(lambda solver=solver: list(solver(options)))
        require(len({frozenset(cover) for cover in covers}) == len(covers) == 9356, name)
        for cover in covers:
            covered = [item for option in cover for item in options[option]]
            require(len(covered) == len(set(covered)) == 72, name)
        rows.append([name, f"{seconds:.2f} s"])
    table(["9,356 pentomino tilings", "time"], rows)


BENCHMARKS = [user_test, exact_cover]
