import itertools
import random

import pytest

from clew import InputError, search
from clew.jit import Kernel
from examples import pentominoes


@pytest.mark.parametrize("interpreted", [True, False])
def test_it_agrees_with_trying_every_subset(interpreted, monkeypatch):
    monkeypatch.setattr(Kernel, "may_interpret", interpreted)
    rng, solvable = random.Random(2), 0
    for _ in range(150):
        items, optional = "abcde"[: rng.randint(1, 5)], "yz"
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
    [(["aa"], "twice"), ([""], "empty"), (["ax"], "not among the items"), ([[[1]]], "hashable")],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        search.exact_cover(options, items="a")
