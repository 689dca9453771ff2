import functools
import itertools
import random
import runpy
import tracemalloc

import numpy as np
import pytest

from clew import InputError, search
from tests.processes import EXAMPLES

QUEENS = [range(8)] * 8
FORMS = pytest.mark.parametrize("compile", [False, True], ids=["plain", "compiled"])
BARRED = [[0, 1], [2, 0]]


def safe(x, k):
    for i in range(k):  # noqa: SIM110 (Numba has no generator expressions)
        if x[i] == x[k] or abs(x[i] - x[k]) == k - i:
            return False
    return True


def rises_or_even(x, k):
    return k == 0 or x[k] > x[k - 1] or x[-1] % 2 == 0


def odd_sum(x):
    return sum(x) % 2 == 1


@pytest.mark.slow
@FORMS
def test_eight_queens(compile):
    stats = search.Stats()
    assert search.count(QUEENS, safe, compile=compile, stats=stats) == 92
    assert stats == search.Stats(nodes=15720, solutions=92)
    assert next(search.solutions(QUEENS, safe, compile=compile)) == (0, 4, 7, 5, 2, 6, 1, 3)


@FORMS
@pytest.mark.parametrize("distinct", [False, True])
def test_it_agrees_with_filtering_the_product(compile, distinct):
    rng = random.Random(1)
    for _ in range(40):
        sets = [rng.sample(range(-2, 5), rng.randint(1, 4)) for _ in range(rng.randint(1, 5))]
        expected = [
            x
            for x in itertools.product(*sets)
            if all(rises_or_even(x[: k + 1], k) for k in range(len(x)))
            and odd_sum(x)
            and (not distinct or len(set(x)) == len(x))
        ]
        options = {"distinct": distinct, "final": odd_sum, "compile": compile}
        assert list(search.solutions(sets, rises_or_even, **options)) == expected
        assert search.count(sets, rises_or_even, **options) == len(expected)
        assert search.count(sets, rises_or_even, progress=id, **options) == len(expected)


@FORMS
def test_limits(compile):
    endless = [range(10)] * 30
    assert search.count(endless, limit=5, compile=compile) == 5
    assert search.count(endless, limit=5, jobs=2, compile=compile) == 5
    assert search.count(QUEENS, safe, limit=500, compile=compile) == 92
    assert len(list(search.solutions(endless, limit=3, compile=compile))) == 3


@pytest.mark.slow
@FORMS
def test_running_out_of_time_is_an_error_with_the_count_so_far(compile):
    with pytest.raises(search.OutOfTime) as caught:
        search.count([range(10)] * 30, timeout=0.2, compile=compile)
    assert caught.value.count > 0
    with pytest.raises(search.OutOfTime):
        next(
            search.solutions([range(10)] * 30, final=lambda x: False, timeout=0.1, compile=compile)
        )


def test_any_values_and_any_depth():
    values = [[1], {"a": 2}, None]
    assert len(list(search.solutions([values] * 3, distinct=True))) == 6
    assert list(search.solutions([{"b", "a"}, iter("xy")], limit=2)) == [("a", "x"), ("a", "y")]
    assert search.count([(0, 1)] * 20_000, functools.partial(lambda n, x, k: x[k] == n, 1)) == 1


@pytest.mark.slow
def test_memory_stays_flat_while_streaming():
    tracemalloc.start()
    assert sum(1 for _ in search.solutions([range(10)] * 5)) == 100_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000


def test_trace():
    steps = search.trace(["ab", "ab"], lambda x, k: x != ["a", "a"], final=lambda x: x[0] == "a")
    assert " ".join(f"{step.action}:{''.join(step.x)}" for step in steps) == (
        "try:a try:aa reject:aa try:ab solution:ab undo:ab undo:a"
        " try:b try:ba reject:ba try:bb reject:bb undo:b"
    )


def test_estimate():
    assert search.estimate([range(3)] * 4, seed=0)[:2] == (3 + 9 + 27 + 81, 81)
    guess = search.estimate(QUEENS, safe, probes=3000, seed=1)
    assert guess.nodes == pytest.approx(15720, rel=0.1)
    assert guess.solutions == pytest.approx(92, rel=0.3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"compile": True}, {"jobs": 2}, {"compile": True, "jobs": 2}], ids=str
)
def test_the_users_exception_arrives_as_it_is(options):
    def test(x, k):
        if k == 5 and x[0] == 9 and x[1] == 9 and x[2] == 9 and x[3] == 8:
            raise KeyError("mine")
        return x[k] > 6 or k < 4

    with pytest.raises(KeyError, match="mine"):
        search.count([range(10)] * 6, test, **options)


@pytest.mark.slow
def test_compiled_code_may_use_helpers_and_lists_and_sees_them_change():
    def is_barred(a, b):
        return a == BARRED[0][0] and b == limits[0]

    def test(x, k):
        return k == 0 or not is_barred(x[k - 1], x[k])

    for limits in ([0], [1], [7]):  # noqa: B007 (the test reads it)
        assert search.count([range(2)] * 6, test, compile=True) == search.count(
            [range(2)] * 6, test
        )


@pytest.mark.slow
def test_compiled_code_may_allocate():
    def test(x, k):
        return len(set(x)) == k + 1 and np.sort(x)[-1] < 4

    assert search.count([range(6)] * 4, test, compile=True) == 24


def test_what_cannot_be_compiled_names_its_line():
    def test(x, k):
        total = x[k]
        return open(str(total)) is None  # noqa: PTH123

    with pytest.raises(InputError, match=r"`return open.*compile=True") as caught:
        search.count(QUEENS, test, compile=True)
    assert caught.value.line == test.__code__.co_firstlineno + 2
    assert len(caught.value.cause) < 250


@pytest.mark.slow
def test_compiled_code_cannot_overflow_or_overrun_unnoticed():
    with pytest.raises(InputError, match="64 bits"):
        search.count([[2**40]], lambda x, k: x[k] * x[k] % 7 == 4, compile=True)
    with pytest.raises(IndexError):
        search.count([range(10)] * 5, lambda x, k: sum(x) < 45 or x[k + 1] > 0, compile=True)


@pytest.mark.parametrize(
    ("sets", "options", "message"),
    [
        ([], {}, "no sets"),
        ([[1], []], {}, r"sets\[1\] is empty"),
        ([1, 2], {}, "not a collection"),
        (["ab"], {"compile": True}, "64-bit integers"),
        ([range(10**12)], {"compile": True}, "10,000,000 values"),
        ([[1]], {"test": len, "compile": True}, "def or lambda"),
        ([[1]], {"test": lambda x: True, "compile": True}, r"\(x, k\)"),
        ([[1]], {"limit": -1}, "at least 0"),
        ([[1]], {"scheduler": 5}, "address or a Dask client"),
    ],
)
def test_bad_input(sets, options, message):
    with pytest.raises(InputError, match=message):
        search.count(sets, **options)


def test_the_displacement_example(capsys):
    runpy.run_path(str(EXAMPLES / "displacement.py"))
    assert capsys.readouterr().out.startswith("327 of 40,320 permutations\n")


def test_displacements_match_the_table(corpus):
    for line in (corpus / "queens/displacement_n8.tsv").read_text().splitlines()[1:6]:
        total, expected = map(int, line.split())

        def moved(x):
            return sum(abs(value - home) for home, value in enumerate(x))

        def test(x, k, total=total):
            return moved(x) <= total and (k < 7 or moved(x) == total)

        assert search.count(QUEENS, test, distinct=True) == expected
