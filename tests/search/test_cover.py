import itertools
import random
from collections import Counter

import numpy as np
import pytest

from clew import ClewWarning, InputError, search
from clew.jit import Kernel
from clew.search import Coloured
from examples import pentominoes


@pytest.fixture(params=["sparse", "dense"])
def _each_form(request, monkeypatch):
    if request.param == "sparse":
        monkeypatch.setattr("clew.search.cover.search.ITEMS_TO_A_LENGTH", 0)


@pytest.mark.usefixtures("_each_form")
@pytest.mark.parametrize("interpreted", [True, False])
def test_it_agrees_with_trying_every_subset(interpreted, monkeypatch):
    monkeypatch.setattr(Kernel, "may_interpret", interpreted)
    rng, solvable = random.Random(2), 0
    for _ in range(150):
        items, optional = list("abcde"[: rng.randint(1, 5)]), ["y", "z"]
        options = [
            {rng.choice(items), *rng.sample(items + optional, rng.randint(0, 2))}
            for _ in range(rng.randint(0, 10))
        ]
        expected = []
        for size in range(len(options) + 1):
            for chosen in itertools.combinations(range(len(options)), size):
                covered = [item for option in chosen for item in options[option]]
                if len(covered) == len(set(covered)) and set(items) <= set(covered):
                    expected.append(chosen)
        found = search.exact_cover(map(sorted, options), items=items, optional=optional)
        assert sorted(found) == sorted(expected)
        solvable += bool(expected)
    assert 30 < solvable < 140


def test_queens_with_optional_diagonals():
    squares = list(itertools.product(range(8), repeat=2))
    options = {(r, c): [("row", r), ("col", c), ("/", r + c), ("\\", r - c)] for r, c in squares}
    diagonals = {item for option in options.values() for item in option[2:]}
    assert sum(1 for _ in search.exact_cover(options, optional=diagonals)) == 92


def test_pentominoes():
    assert len(list(search.exact_cover(pentominoes.options(3, 20)))) == 8
    with pytest.raises(search.OutOfTime):
        list(search.exact_cover(pentominoes.options(6, 10), timeout=0.01))


@pytest.mark.parametrize(
    ("options", "message"),
    [([["a", "a"]], "twice"), ([["a", "x"]], "not among the items"), ([[[1]]], "hashable")],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        search.exact_cover(options, items=["a"])


def test_a_matrix_is_read_as_one():
    rows = [
        [0, 0, 1, 0, 1, 1, 0],
        [1, 0, 0, 1, 0, 0, 1],
        [0, 1, 1, 0, 0, 1, 0],
        [1, 0, 0, 1, 0, 0, 0],
        [0, 1, 0, 0, 0, 0, 1],
        [0, 0, 0, 1, 1, 0, 1],
        [0, 0, 0, 0, 0, 0, 0],
    ]
    for matrix in (rows, np.array(rows), np.array(rows, bool)):
        assert list(search.exact_cover(matrix)) == [(0, 3, 4)]
    assert list(search.exact_cover([[1, 0, 0], [0, 1, 0]])) == []  # the last column is bare
    assert list(search.exact_cover([[0, 1], [1, 0]])) == [(0,), (1,)]  # these are items


def is_a_cover(chosen, times, optional):
    plain = Counter(item for option in chosen for item in option if not isinstance(item, Coloured))
    colours = {item for option in chosen for item in option if isinstance(item, Coloured)}
    uses = plain + Counter(coloured.item for coloured in colours)
    within = all(least <= plain[item] <= most for item, (least, most) in times.items())
    needed = {item for item, (least, _) in times.items() if least}
    if any(needed.isdisjoint(option) for option in chosen):
        return False
    return within and all(uses[item] <= 1 for item in optional)


@pytest.mark.slow
@pytest.mark.usefixtures("_each_form")
@pytest.mark.filterwarnings("ignore:no option has")
@pytest.mark.parametrize("bounded", [False, True])
def test_colours_and_times_agree_with_trying_every_subset(bounded):
    rng = random.Random(bounded)
    total = 0
    for _ in range(150):
        times = dict.fromkeys("abcd", (1, 1))
        if bounded:
            for item in times:
                least = rng.randint(0, 2)
                times[item] = least, least + rng.randint(0, 2)
        options = []
        for _ in range(9):
            spare = rng.sample("xy", rng.randint(0, 2))
            spare = [rng.choice([item, Coloured(item, 1), Coloured(item, 2)]) for item in spare]
            options.append([*rng.sample("abcd", rng.randint(1, 2)), *spare])
        subsets = (
            subset for size in range(10) for subset in itertools.combinations(range(9), size)
        )
        wanted = [
            subset for subset in subsets if is_a_cover([options[at] for at in subset], times, "xy")
        ]
        given = {"optional": ["x", "y"], "times": times}
        assert sorted(search.exact_cover(options, **given)) == sorted(wanted)
        assert search.count_covers(options, jobs=rng.choice([1, 2]), **given) == len(wanted)
        total += len(wanted)
    assert total > 200


def test_covers_are_counted_on_any_number_of_cores():
    options = list(pentominoes.options(4, 15))
    assert search.count_covers(options, jobs=2) == 1472
    assert search.count_covers(options, limit=10) == 10
    with pytest.raises(search.OutOfTime):
        search.count_covers(pentominoes.options(6, 10), timeout=0.01)


@pytest.mark.parametrize("slip", [{"optional": ["vam"]}, {"times": {"mom": 2}}])
def test_a_misspelt_item_is_noted(slip):
    with pytest.warns(ClewWarning, match="no option has"):
        search.exact_cover([["mon", "van"]], **slip)
