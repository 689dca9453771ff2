"""The queens counter against a scalar bitmask search with mirror symmetry, both compiled."""

import csv

import numba
import numpy as np

from benchmarks.harness import CLEW, corpus, require, run, table, timed
from clew import queens


@numba.njit
def _scalar(n, first_rows):
    full, total = (1 << n) - 1, 0
    stack = np.zeros((n, 4), np.int64)
    depth, straight, left, right, untried = 0, 0, 0, 0, first_rows
    while untried or depth:
        if not untried:
            depth -= 1
            straight, left, right, untried = (
                stack[depth, 0],
                stack[depth, 1],
                stack[depth, 2],
                stack[depth, 3],
            )
            continue
        queen = untried & -untried
        untried ^= queen
        next_straight, next_left, next_right = (
            straight | queen,
            (left | queen) << 1,
            (right | queen) >> 1,
        )
        free = full & ~(next_straight | next_left | next_right)
        if free:
            if untried:
                stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3] = (
                    straight,
                    left,
                    right,
                    untried,
                )
                depth += 1
            straight, left, right, untried = next_straight, next_left, next_right, free
        else:
            total += next_straight == full
    return total


def scalar(n: int) -> int:
    return 2 * _scalar(n, (1 << n // 2) - 1) + _scalar(n, n % 2 << n // 2)


def counting() -> None:
    with (corpus() / "queens/counts.tsv").open() as file:
        known = {int(n): int(total) for n, total, _ in list(csv.reader(file, delimiter="\t"))[1:]}
    require(scalar(12) == queens.count(12), "12 queens")
    rows = []
    for n in (16, 17):
        base, one, two = (
            timed(lambda n=n: scalar(n)),
            timed(lambda n=n: queens.count(n, jobs=1), 3),
            timed(lambda n=n: queens.count(n, jobs=2), 3),
        )
        require(base[1] == one[1] == two[1] == known[n], f"{n} queens")
        times = (f"{seconds:.2f} s" for seconds, _ in (base, one, two))
        rows.append([n, *times, f"{base[0] / one[0]:.1f}", f"{one[0] / two[0]:.2f}"])
    table(["N", "scalar", "Clew, one core", "two cores", "one core to scalar", "two to one"], rows)


def streaming() -> None:
    rows = []
    for limit in (200_000, 2_000_000):
        done = run([*CLEW, "queens", "list", 15, "--limit", limit])
        require(done.out.count("\n") == limit, "the number of lines")
        rows.append([f"{limit:,}", f"{done.seconds:.1f} s", f"{done.megabytes:.0f} MB"])
    table(["placements of 15 listed", "time", "peak memory"], rows)


BENCHMARKS = [counting, streaming]
