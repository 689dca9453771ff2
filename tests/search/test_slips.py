"""A slip or an odd value is an error that says what was meant, and never a wrong result."""

import copy
import itertools
import math
import pickle

import pytest

from clew import InputError, crossword, maze, search, sudoku

SETS = [range(3)] * 3


def forgot_return(x, k):
    if x[k] in x[:k]:
        return False
    return None


@pytest.mark.parametrize(
    ("test", "meant"),
    [
        (forgot_return, "forgot_return returned None.*return True"),
        (lambda x, k: (x[i] != x[k] for i in range(k)), r"generator.*all\(\.\.\.\)"),
        (lambda x, k: [x[i] != x[k] for i in range(k)], r"list.*all\(\.\.\.\)"),
    ],
)
def test_a_test_must_give_a_verdict(test, meant):
    for run in (search.count, search.estimate, lambda *given: search.best(*given, value=sum)):
        with pytest.raises(InputError, match=meant) as raised:
            run(SETS, test)
        assert raised.value.file == __file__
    with pytest.raises(InputError, match="returned None"):
        search.count(SETS, final=lambda x: None)


def test_a_compiled_test_must_give_a_verdict():
    with pytest.raises(InputError, match="returned None"):
        search.count(SETS, forgot_return, compile=True)


def test_a_step_must_give_a_state_and_a_bound_a_value():
    with pytest.raises(InputError, match="step returned None"):
        search.count(SETS, state=0, step=lambda state, x, k: None)
    with pytest.raises(InputError, match="bound gave True"):
        search.best(SETS, value=sum, bound=lambda x: sum(x) < 5)


def test_other_values_are_true_or_false_as_in_python():
    assert search.count(SETS, lambda x, k: x[k]) == 8
    assert search.count(SETS, lambda x, k: {0, 1} - set(x)) == 15


@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_value_must_be_a_number(at):
    with pytest.raises(InputError, match="value gave nan"):
        search.best([range(3)], value=lambda x: math.nan if x[0] == at else x[0])


@pytest.mark.parametrize("compile", [False, True])
def test_a_solution_may_not_beat_its_own_bound(compile):
    with pytest.raises(InputError, match=r"bound for \[2\] is 100.*never above"):
        search.best([[2, 1]] * 2, value=sum, bound=lambda x: 100, compile=compile)


def test_a_bound_may_be_out_by_a_rounding():
    found = search.best([[1]] * 2, value=lambda x: 0.3, bound=lambda x: 0.1 + 0.2)
    assert found.value == 0.3


@pytest.mark.parametrize(
    "call",
    [
        lambda: search.exact_cover({"Ann": "mon", "Bo": "wed"}),
        lambda: search.exact_cover({"Ann": ["mon", "van"]}, optional="van"),
        lambda: search.count_covers({"Ann": ["mon"]}, items="mon"),
        lambda: search.count("abc"),
    ],
)
def test_a_string_is_no_list(call):
    with pytest.raises(InputError, match="one string"):
        call()


def test_an_item_that_may_go_uncovered_need_not_be_covered():
    options = {"a": ["van"], "c": ["mon"]}
    assert list(search.exact_cover(options, times={"van": (0, 1)})) == [("c",)]


def test_choices_from_a_generator_are_taken_only_as_they_are_needed():
    def unused(x):
        return (value for value in itertools.count() if value not in x)

    assert next(search.solutions([unused] * 3, lambda x, k: x[k] % 2 == 1)) == (1, 3, 5)
    with pytest.raises(search.OutOfTime):
        search.count([unused], timeout=0.01)


def test_a_result_is_true_only_if_it_is_solved():
    grid = crossword.Grid(["..."])
    assert not search.best([[1]], lambda x, k: False, value=sum)
    assert not sudoku.solve("11" + "." * 79)
    assert not sudoku.explain("11" + "." * 79)
    assert not crossword.fill(grid, ["ox"])
    assert not crossword.make(timeout=0.01)
    assert not maze.solve(maze.Maze([[0, 1, 0]]), (0, 0), (0, 2))
    assert search.best([[0]], value=sum)
    assert sudoku.solve("." * 81)
    assert crossword.fill(grid, ["cat"])
    assert maze.solve(maze.Maze([[0, 0, 0]]), (0, 0), (0, 2))


def test_equal_mazes_stay_equal_and_give_equal_results():
    made = maze.generate(3, 3, seed=1)
    assert not pickle.loads(pickle.dumps(made)).walls.flags.writeable
    assert not copy.deepcopy(made).walls.flags.writeable
    assert maze.solve(made) == maze.solve(made) != maze.solve(maze.generate(3, 3, seed=2))
    assert maze.picture(made) == maze.picture(made) != maze.picture(maze.generate(3, 3, seed=2))
