"""Choices that depend on the beginning, a state carried down, and named variables."""

import itertools

import pytest

from clew import InputError, search
from clew.search import Action

both_forms = pytest.mark.parametrize("compile", [False, True], ids=["plain", "compiled"])
GRAPH = [[3, 1], [0, 2, 3], [4], [2, 4, 1], []]


def onward(x):
    return GRAPH[x[-1]] if x else GRAPH[0]


def parts_of_twenty(x, total):
    largest = min(20 - total, x[-1] if x else 20)
    return range(largest, 0, -1)


@pytest.mark.slow
@both_forms
def test_paths_come_in_the_users_order_and_any_length(compile):
    found = search.solutions(onward, distinct=True, final=lambda x: x[-1] == 4, compile=compile)
    paths = list(found)
    assert paths[:3] == [(3, 2, 4), (3, 4), (3, 1, 2, 4)]
    every = (order for size in range(1, 6) for order in itertools.permutations(range(5), size))
    walks = [
        walk for walk in every if all(b in GRAPH[a] for a, b in itertools.pairwise((0, *walk)))
    ]
    assert sorted(paths) == sorted(walk for walk in walks if walk[-1] == 4)


@both_forms
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_state_is_carried_down(compile, jobs):
    options = {"state": 0, "step": lambda total, x, k: total + x[k]}
    assert search.count(parts_of_twenty, compile=compile, jobs=jobs, **options) == 627


@both_forms
def test_a_function_may_stand_for_some_of_the_sets(compile):
    sets = [range(6), *[lambda x: range(x[-1] + 1, 6)] * 2]
    found = list(search.solutions(sets, compile=compile))
    assert found == list(itertools.combinations(range(6), 3))


def test_trace_and_estimate_take_the_same_words():
    options = {"state": 0, "step": lambda total, x, k: total + x[k]}
    steps = list(search.trace(parts_of_twenty, **options))
    assert sum(step.action is Action.SOLUTION for step in steps) == 627
    tries = sum(step.action is Action.TRY for step in steps)
    guess = search.estimate(parts_of_twenty, **options, probes=4000, seed=1)
    assert guess.solutions == pytest.approx(627, rel=0.2)
    assert guess.nodes == pytest.approx(tries, rel=0.2)


def test_a_dict_names_the_variables():
    sets = {"hat": ["red", "blue"], "coat": lambda x: {"red", "green"} - {x["hat"]}}
    found = list(search.solutions(sets, lambda x, name: (name, x[name]) != ("coat", "red")))
    assert found == [{"hat": "red", "coat": "green"}, {"hat": "blue", "coat": "green"}]
    assert next(search.trace(sets)).x == {"hat": "red"}


def test_a_state_needs_a_step():
    with pytest.raises(InputError, match="needs a step"):
        search.count([range(2)], state=0)


def test_a_step_may_not_change_the_old_state():
    def step(loads, x, k):
        loads[x[k]] += 1
        return loads

    with pytest.raises(InputError, match="change a copy"):
        search.count([range(2)] * 3, state=[0, 0], step=step)


def from_anywhere(x):
    if len(x) == 4:
        return []
    return GRAPH[x[-1]] if x else range(5)


def test_choices_may_be_of_several_types_and_end_where_all_are_used():
    plain, compiled = (
        list(search.solutions(from_anywhere, distinct=True, compile=each)) for each in (False, True)
    )
    assert plain == compiled
    assert (3, 1, 0) in plain
