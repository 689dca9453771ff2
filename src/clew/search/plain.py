"""The plain walk through a user's tree: depth first, on an explicit stack."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from clew.search.outcome import Action, Stats
from clew.search.problem import Node, Prefix, Problem, check_stateless, comparable, verdict

PAUSE_EVERY = 64  # nodes between looks at the clock
_RECORD_LOCK = threading.Lock()  # not a record's own, which must be able to go to another process


class Place(NamedTuple):
    """Where a walk stands: `path` leads to the next value to try. It stays below `path[:top]`."""

    top: int
    path: Prefix

    @classmethod
    def below(cls, prefix: Prefix) -> "Place":
        return cls(len(prefix), (*prefix, 0))


class Record:
    """The best solution so far, by its positions and its value."""

    def __init__(self, maximize: bool) -> None:
        self._maximize = maximize
        self.best: tuple[Prefix, Any] | None = None

    def is_beaten_by(self, value: Any) -> bool:
        if self.best is None:
            return True
        return bool(value > self.best[1] if self._maximize else value < self.best[1])

    def offer(self, path: Prefix, value: Any) -> None:
        with _RECORD_LOCK:
            if self.is_beaten_by(value):
                self.best = path, value


class Walk:
    """`node` holds one value for each iterator on the stack but the last, and `path` its
    positions."""

    def __init__(self, problem: Problem, place: Place, stats: Stats) -> None:
        self._problem = problem
        self._top = place.top
        self._stats = stats
        self.node = Node(problem, place.path[: place.top])
        self.path = list(place.path)
        self._stack = []
        for depth in range(place.top, len(place.path)):
            choices = self.node.lazy_choices()
            position = place.path[depth]
            if depth < len(place.path) - 1:
                self.node.push(self.node.choice(position))
                position += 1
            self._stack.append(
                islice(enumerate(choices), position, None) if position else enumerate(choices)
            )

    @property
    def place(self) -> Place:
        """Where to go on from, during a pause."""
        return Place(self._top, tuple(self.path))

    def steps(self, *, traced: bool = False) -> Iterator[Action | None]:
        """Each solution; each step too, if `traced`; and otherwise None now and then, for the
        clock."""
        problem = self._problem
        test, step, distinct = problem.test, problem.step, problem.distinct
        node, path, stack, stats = self.node, self.path, self._stack, self._stats
        x, states = node.x, node.states
        last = -1 if problem.is_open else len(problem.sets) - 1
        until_pause = -1 if traced else PAUSE_EVERY
        while stack:
            k = len(x)
            for path[k], value in stack[-1]:
                if distinct and value in x:
                    continue
                until_pause -= 1
                if until_pause == 0:
                    until_pause = PAUSE_EVERY
                    yield None
                stats.nodes += 1
                x.append(value)
                if traced:
                    yield Action.TRY
                if step is None:
                    state = None
                    passes = test is None or test(x, k)
                else:
                    state = step(states[-1], x, k)
                    if state is None:
                        check_stateless(problem)
                    passes = test is None or test(x, k, state)
                if passes is not False and (passes is True or verdict(passes, test)):
                    states.append(state)
                    is_solution = k >= last and node.is_solution()
                    if is_solution:
                        stats.solutions += 1
                        yield Action.SOLUTION
                    if k != last:
                        stack.append(enumerate(node.lazy_choices()))
                        path.append(0)
                        break
                    states.pop()
                    passes = is_solution
                if traced:
                    yield Action.UNDO if passes else Action.REJECT
                x.pop()
            else:
                stack.pop()
                path.pop()
                if stack:
                    if traced:
                        yield Action.UNDO
                    node.pop()


def _is_promising(problem: Problem, record: Record, x: list[Any], k: int, *state: Any) -> bool:
    """Whether a beginning passes, and its bound leaves hope of beating the record."""
    if problem.test and not verdict(problem.test(x, k, *state), problem.test):
        return False
    is_whole = k == len(problem.sets) - 1 and not problem.is_open
    if problem.bound is None or record.best is None or is_whole:
        return True
    return record.is_beaten_by(comparable(problem.bound(x, k, *state), "bound", x))


class PlainSearch:
    """A user's search in Python. `CompiledSearch` has the same methods."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem.on_lists()

    def solutions(self, stats: Stats) -> Iterator[Any]:
        """Solutions, and None now and then."""
        walk = Walk(self._problem, Place.below(()), stats)
        return (self._problem.shown(walk.node.x) if step else None for step in walk.steps())

    def count(self, prefix: Prefix, stats: Stats, limit: int | None) -> Iterator[object]:
        """Add to `stats` all that lies below a beginning, yielding now and then."""
        return Walk(self._problem, Place.below(prefix), stats).steps()

    def improve(self, place: Place, record: Record, stats: Stats) -> Iterator[Place]:
        """Offer the record whatever beats it, yielding now and then where to go on from."""
        bounded = replace(self._problem, test=partial(_is_promising, self._problem, record))
        walk = Walk(bounded, place, stats)
        for step in walk.steps():
            if step is None:
                yield walk.place
            else:
                record.offer(tuple(walk.path), walk.node.value())
