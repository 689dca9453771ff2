"""Branch and bound, against tables and brute force."""

import itertools
import random

import pytest

from clew import InputError, search
from clew.search import Status

both_forms = pytest.mark.parametrize("compile", [False, True], ids=["plain", "compiled"])
_rng = random.Random(4)
WEIGHTS = [_rng.randint(10, 60) for _ in range(18)]
WORTHS = [weight + _rng.randint(0, 20) for weight in WEIGHTS]
LEFT = [sum(WORTHS[k + 1 :]) for k in range(18)]
ROOM = 300
DISTANCE = [[_rng.random() for _ in range(40)] for _ in range(40)]
KNAPSACK = {
    "sets": [(1, 0)] * 18,
    "state": (0, 0),
    "step": lambda load, x, k: (load[0] + x[k] * WEIGHTS[k], load[1] + x[k] * WORTHS[k]),
    "test": lambda x, k, load: load[0] <= ROOM,
    "value": lambda x, load: load[1],
    "bound": lambda x, k, load: load[1] + LEFT[k],
    "maximize": True,
}


def knapsack_by_table():
    most = [0] * (ROOM + 1)
    for weight, worth in zip(WEIGHTS, WORTHS, strict=True):
        for room in range(ROOM, weight - 1, -1):
            most[room] = max(most[room], most[room - weight] + worth)
    return most[ROOM]


def length(x):
    return sum(DISTANCE[x[i - 1]][x[i]] for i in range(1, len(x)))


def path(cities, **options):
    return search.best(
        [range(cities)] * cities, distinct=True, value=length, bound=length, **options
    )


@pytest.mark.slow
@both_forms
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_knapsack_is_proved_best(compile, jobs):
    status, x, value = search.best(**KNAPSACK, compile=compile, jobs=jobs)
    assert (status, value) == (Status.SOLVED, knapsack_by_table())
    assert sum(itertools.compress(WEIGHTS, x)) <= ROOM
    assert sum(itertools.compress(WORTHS, x)) == value


@pytest.mark.slow
@both_forms
def test_the_shortest_path_is_that_of_brute_force(compile):
    shortest = min(itertools.permutations(range(7)), key=length)
    stats = search.Stats()
    assert path(7, compile=compile, stats=stats) == (Status.SOLVED, shortest, length(shortest))
    assert stats.nodes < 5040


@both_forms
def test_at_the_timeout_it_gives_the_best_so_far(compile):
    status, x, value = path(40, compile=compile, timeout=0.3)
    assert (status, sorted(x), value) == (Status.TIMEOUT, list(range(40)), length(x))


def test_ctrl_c_gives_the_best_so_far():
    seen = []

    def value(x):
        if len(seen) == 50:
            seen.append(None)
            raise KeyboardInterrupt
        seen.append(length(x))
        return seen[-1]

    best = search.best([range(9)] * 9, distinct=True, value=value)
    assert (best.status, best.value) == (Status.TIMEOUT, min(seen[:50]))


def test_it_resumes_from_a_checkpoint_with_its_record(tmp_path):
    def interrupt(fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    saved = tmp_path / "best.json"
    early = path(12, checkpoint=saved, progress=interrupt)
    assert early.status is Status.TIMEOUT
    assert path(12, checkpoint=saved, compile=True, jobs=2) == path(12, compile=True)
    stats = search.Stats()
    assert path(12, checkpoint=saved, stats=stats).status is Status.SOLVED
    assert stats.nodes < 2000  # only the splitting
    with pytest.raises(InputError, match="this checkpoint is of"):
        path(12, checkpoint=saved, maximize=True)


@both_forms
def test_no_solution_is_a_proof(compile):
    best = search.best([range(2)] * 3, distinct=True, value=lambda x: x[0], compile=compile)
    assert best == (Status.IMPOSSIBLE, None, None)


@pytest.mark.slow
@both_forms
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_fewest_coins_is_a_solution_of_open_length(compile, jobs):
    best = search.best(
        lambda x: [coin for coin in (1, 7, 10) if not x or coin <= x[-1]],
        lambda x, k: sum(x) <= 34,
        final=lambda x: sum(x) == 34,
        value=lambda x: len(x),
        bound=lambda x: len(x),
        compile=compile,
        jobs=jobs,
    )
    assert best == (Status.SOLVED, (10, 10, 7, 7), 4)


def test_named_variables_have_a_best():
    best = search.best(
        {"width": range(1, 10), "height": range(1, 10)},
        final=lambda x: x["width"] + 2 * x["height"] <= 12,
        value=lambda x: x["width"] * x["height"],
        maximize=True,
    )
    assert best == (Status.SOLVED, {"width": 6, "height": 3}, 18)


@pytest.mark.slow
@both_forms
def test_a_bound_with_a_default_is_not_given_k(compile):
    def cost(x, rate=1):
        return rate * sum(x)

    for function in (cost, sum):
        best = search.best([(5, 3, 1)] * 4, value=function, bound=function, compile=compile)
        assert best.value == 4
