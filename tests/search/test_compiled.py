"""Compiled code gives the plain answer or a refusal, and never another answer."""

import math
import random

import numpy as np
import pytest

from clew import InputError, search

pytestmark = pytest.mark.slow

RAGGED = [[1, 2], [], [0, 3, 1], [2]]


def divisible(x, k):
    n = 0
    for digit in x:
        n = n * 10 + digit
    return x[0] > 0 and n % (k + 1) == 0


@pytest.mark.parametrize(
    ("sets", "test", "why"),
    [
        ([range(1, 9)] * 2, lambda x, k: x[k] ** -1 < 0.3, "negative power"),
        ([range(10)] * 25, divisible, "64 bits"),
        ([range(3)] * 2, lambda x, k: x.sum() < 2, r"x is a list to be read, as in sum\(x\)"),
    ],
)
def test_what_would_differ_is_refused_with_its_line(sets, test, why):
    with pytest.raises(InputError, match=why) as raised:
        search.count(sets, test, compile=True)
    assert "test_compiled.py" in str(raised.value)


@pytest.mark.parametrize(
    ("final", "count"),
    [
        (lambda x: sum(x) == 5 and max(x[:3] + x[3:]) == 1, 6),
        (lambda x: x == x[::-1], 64),
        (lambda x: np.all(np.diff(x) >= 0), 84),
        (lambda x: all(x[i + 1] in RAGGED[x[i]] for i in range(5)), 24),
    ],
)
def test_lists_mean_what_they_do_in_python(final, count):
    for compile in (False, True):
        assert search.count([range(4)] * 6, final=final, compile=compile) == count


def test_a_list_that_changes_between_solutions_is_not_missed():
    best = [0]
    found = search.solutions([range(5)] * 3, final=lambda x: sum(x) > best[0], compile=True)
    best[0] = sum(next(found))
    with pytest.raises(InputError, match="best has changed"):
        next(found)


def test_the_greatest_of_nothing_is_pythons_error():
    with pytest.raises(ValueError, match="empty"):
        search.count([range(3)] * 2, lambda x, k: max(x[1:]) > 0, compile=True)


def number_theory(x, k):
    total = math.prod(x) + math.comb(6, x[k]) + math.factorial(x[0])
    return total % math.lcm(2, 3) > math.isqrt(k)


def test_math_that_numba_lacks():
    plain = list(search.solutions([range(8)] * 3, number_theory))
    assert list(search.solutions([range(8)] * 3, number_theory, compile=True)) == plain != []


PARCELS = [0.9, 0.8, 0.7, 0.6]
EDGES = [(0, 1, 2.5), (1, 2, 1.5)]
POINTS = [(0, 1.5), (1, 0.5), (2, 2.5), (3, 1.0)]
NARROW = np.array([100, 120, 3, 4], np.int8)
SINGLE = np.array([0.1, 0.2, 0.3, 0.4], np.float32)
MIXED = [3, 1.5, 2, 7]
WITH_NAN = [1.0, math.nan, 2.0, 3.0]


def packed_in_whole_numbers(x):
    load = [0] * 4
    for parcel, box in enumerate(x):
        load[box] += PARCELS[parcel]
    return max(load) <= 1.5


def packed(x):
    load = [0.0] * 4
    for parcel, box in enumerate(x):
        load[box] += PARCELS[parcel]
    return max(load) <= 1.5


def tallied_in_truths(x):
    used = [False] * 4
    for box in x:
        used[box] += 1
    return used[0] <= 2


def unset(x):
    if x[0] > 1:
        y = 1
    return y == 1


def appended(x):
    items = list(x)
    items.append(x[0] / 2)
    return items[-1] > 0


def counted(x):
    seen = {0: 0}
    for value in x:
        seen[value] = seen.get(value, 0) + 1
    return len(seen) == 2


def least_so_far(x):
    least = None
    for value in x:
        if least is None or value < least:
            least = value
    return least == 1


@pytest.mark.parametrize(
    ("final", "why"),
    [
        (packed_in_whole_numbers, r"`load\[box\] \+= .*start it with 0\.0"),
        (tallied_in_truths, "start it with 0,"),
        (appended, "start it with 0.0"),
        (unset, "y may have no value"),
        (lambda x: sum(x) / len(x) in set(x), "cut down"),
        (lambda x: SINGLE[x[0]] == 0.4, "float"),
        (lambda x: NARROW[x[0]] + NARROW[x[1]] > 0, "int8"),
        (lambda x: isinstance(MIXED[x[0]], int), "isinstance"),
        (lambda x: random.random() < 2, "random"),
        (lambda x: len(range(x[0] / 2)) > 0, "whole number"),
        (lambda x: max(WITH_NAN[x[0]], 0.0) > 1, "NaN"),
        (lambda x: np.dot(NARROW, NARROW) > x[0], "linear algebra|dot"),
        (lambda x: [value > 0 for value in x], "must return True or False"),
    ],
)
def test_what_is_not_known_to_be_the_same_is_refused(final, why):
    with pytest.raises(InputError, match=why) as raised:
        search.count([range(4)] * 4, final=final, compile=True)
    assert raised.value.file == __file__


@pytest.mark.parametrize(
    "final",
    [
        packed,
        counted,
        least_so_far,
        lambda x: len({value: at for at, value in enumerate(x)}) == 2,
        lambda x: not set(x[:2]) & set(x[2:]) and x[0] in sorted({1, 2, 3}),
        lambda x: sum(weight for i, j, weight in EDGES if x[i] == x[j]) < 2,
        lambda x: sum(POINTS[x[0]]) > 2,
        lambda x: NARROW[x[0]] > 50 and int(NARROW[x[0]]) + int(NARROW[x[1]]) > 200,
        lambda x: (1 + PARCELS[x[0]]) ** 7 == math.pow(1 + PARCELS[x[0]], 7.0) and x[1] > 0,
        lambda x: sum([0.1] * (x[0] + 7)) == 1.0 or sum(0.1 for _ in range(x[1] + 7)) < 0.8,
    ],
)
def test_what_is_known_gives_the_plain_answer(final):
    plain = search.count([range(4)] * 4, final=final)
    assert search.count([range(4)] * 4, final=final, compile=True) == plain
    assert 0 < plain < 256


def test_truth_values_come_back_as_they_were_given():
    (found,) = search.solutions([[True], [1]], compile=True)
    assert list(map(type, found)) == [bool, int]
