"""A user's search, checked; and the plain walk through its tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.search.outcome import Action, Stats

Sets = Iterable[Iterable[Any]]
Test = Callable[[Any, int], Any]
Final = Callable[[Any], Any]
Prefix = tuple[int, ...]  # a beginning, as the position of each value in its set


class Problem(NamedTuple):
    sets: list[Sequence[Any]]
    test: Test | None
    final: Final | None
    distinct: bool

    def values(self, prefix: Prefix) -> list[Any]:
        return [self.sets[k][position] for k, position in enumerate(prefix)]

    def extensions(self, x: list[Any], stats: Stats) -> Iterator[tuple[int, bool]]:
        """Each position tried in the next set, and whether its value may follow `x`."""
        k = len(x)
        for position, value in enumerate(self.sets[k]):
            if not (self.distinct and value in x):
                stats.nodes += 1
                x.append(value)
                passes = self.test is None or bool(self.test(x, k))
                x.pop()
                yield position, passes


def _sequence(values: Iterable[Any], k: int) -> Sequence[Any]:
    if not isinstance(values, Iterable):
        raise InputError(f"sets[{k}] is {values!r}, not a collection of values")
    if isinstance(values, set | frozenset):  # whose own order may differ from run to run
        values = sorted(values, key=repr)
        with suppress(TypeError):
            values = sorted(values)
    sequence = values if isinstance(values, range) else tuple(values)
    if not sequence:
        raise InputError(f"sets[{k}] is empty, so there is nothing to put in x[{k}]")
    return sequence


def problem_of(sets: Sets, test: Test | None, final: Final | None, distinct: bool) -> Problem:
    for name, function in (("test", test), ("final", final)):
        if function is not None and not callable(function):
            raise InputError(f"{name} must be a function, not {function!r}")
    if not isinstance(sets, Iterable) or not (given := list(sets)):
        raise InputError("there are no sets", hint="give one for each place, as [range(8)] * 8")
    made: dict[int, Sequence[Any]] = {}  # `[values] * n` is read once
    for k, values in enumerate(given):
        if id(values) not in made:
            made[id(values)] = _sequence(values, k)
    return Problem([made[id(values)] for values in given], test, final, distinct)


def walk(
    problem: Problem, start: list[Any], stats: Stats, *, traced: bool, pause_every: int
) -> Iterator[tuple[Action | None, list[Any]]]:
    """Depth first below `start`, on an explicit stack.

    Yields each solution, each step if `traced`, and None now and then, so that the caller can
    look at the clock. `x` holds one value for each iterator on the stack but the last.
    """
    sets, test, final, distinct = problem
    x, last, fresh = list(start), len(sets) - 1, 0
    stack = [iter(sets[len(x)])]
    try:
        while stack:
            k = len(x)
            for value in stack[-1]:
                if distinct and value in x:
                    continue
                x.append(value)
                fresh += 1
                if fresh == pause_every:
                    stats.nodes, fresh = stats.nodes + fresh, 0
                    yield None, x
                if traced:
                    yield Action.TRY, x
                if (test is None or test(x, k)) and (k < last or final is None or final(x)):
                    if k < last:
                        stack.append(iter(sets[k + 1]))
                        break
                    stats.nodes, stats.solutions, fresh = (
                        stats.nodes + fresh,
                        stats.solutions + 1,
                        0,
                    )
                    yield Action.SOLUTION, x
                    if traced:
                        yield Action.UNDO, x
                elif traced:
                    yield Action.REJECT, x
                x.pop()
            else:
                stack.pop()
                if stack:
                    if traced:
                        yield Action.UNDO, x
                    x.pop()
    finally:
        stats.nodes += fresh
