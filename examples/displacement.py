"""The permutations of 1..8 in which the numbers are, in all, 8 places from home."""

import math

from clew import search

N, TOTAL = 8, 8


def displacement(x):
    return sum(abs(value - home) for home, value in enumerate(x, 1))


def count(test):
    stats = search.Stats()
    sets = [range(1, N + 1)] * N
    search.count(sets, test, distinct=True, final=lambda x: displacement(x) == TOTAL, stats=stats)
    return stats


everything = count(None)
# The sum only grows, so a beginning that has passed the total leads nowhere.
pruned = count(lambda x, k: displacement(x) <= TOTAL)
print(f"{pruned.solutions} of {math.factorial(N):,} permutations")
print(f"{pruned.nodes:,} nodes with pruning, {everything.nodes:,} without")
