"""A user's search, checked."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from types import GeneratorType
from typing import Any, TypedDict, TypeVar

from clew.errors import InputError
from clew.search.outcome import Stats

Function = Callable[..., Any]
K = TypeVar("K")
V = TypeVar("V")
Choices = Callable[..., Iterable[V]]  # for a beginning
Named = Mapping[K, Iterable[V] | Choices[V]]
Listed = Iterable[Iterable[V] | Choices[V]] | Choices[V]
Sets = Named[Any, Any] | Listed[Any]
WATCHED_STEPS = 100
Prefix = tuple[int, ...]  # a beginning, as the position of each value among its choices


class Options(TypedDict, total=False):
    """What both `solutions` and `best` may be told."""

    distinct: bool
    final: Function | None
    state: Any
    step: Function | None
    timeout: float | None
    compile: bool
    stats: Stats | None


@dataclass(frozen=True)
class Problem:
    """The choices and the functions of a search.

    Each of `sets` is some values, or a function that gives them. If it `is_open`, its one function
    serves every place, and solutions have any length. With a `step`, every other function takes the
    state as its last argument.
    """

    sets: list[Any]
    test: Function | None = None
    final: Function | None = None
    distinct: bool = False
    step: Function | None = None
    state: Any = None
    is_open: bool = False
    names: tuple[Any, ...] | None = None
    value: Function | None = None
    bound: Function | None = None
    maximize: bool = False

    @property
    def choosers(self) -> list[Function]:
        """The different functions among the sets."""
        return list(dict.fromkeys(filter(callable, self.sets)))

    @property
    def functions(self) -> list[Function]:
        others = (self.test, self.final, self.step, self.value, self.bound)
        return [*self.choosers, *(function for function in others if function is not None)]

    @property
    def bound_takes_k(self) -> bool:
        """A bound may leave `k` out. A second argument with a default is `k` only if so named."""
        if self.bound is None:
            return False
        try:
            signature = inspect.signature(getattr(self.bound, "py_func", self.bound))
            signature.bind(*range(2 if self.step else 1))
        except TypeError:
            return True
        except ValueError:  # it has no signature, like `max`
            return False
        return "k" in signature.parameters

    def on_lists(self) -> "Problem":
        """The same problem, with functions that take a list and a place, whatever the user's
        take."""

        def adapted(function: Function | None, takes_k: bool, first: int = 0) -> Any:
            if function is None or self.names is None:
                return function
            return partial(_by_name, function, self.names, takes_k, first)

        bound = self.bound
        if bound and not self.bound_takes_k:
            bound = partial(_without_k, bound)
        step = self.step
        if step and isinstance(self.state, list | dict | set | bytearray):
            step = _WatchedStep(step)
        return replace(
            self,
            sets=[adapted(values, False) if callable(values) else values for values in self.sets],
            test=adapted(self.test, True),
            final=adapted(self.final, False),
            step=adapted(step, True, first=1),
            value=adapted(self.value, False),
            bound=adapted(bound, True),
        )

    def shown(self, x: Sequence[Any]) -> Any:
        """A beginning as users get it."""
        return tuple(x) if self.names is None else dict(zip(self.names, x, strict=False))


class _WatchedStep:
    """A step whose first calls are checked for the usual slip, of changing the old state."""

    def __init__(self, step: Function) -> None:
        self._step = step
        self._calls = 0

    def __call__(self, state: Any, x: Any, k: Any) -> Any:
        if self._calls >= WATCHED_STEPS:
            return self._step(state, x, k)
        self._calls += 1
        before = repr(state)
        after = self._step(state, x, k)
        if repr(state) != before:
            hint = "change a copy and return that, since the search comes back to the old one"
            raise InputError("step has changed the state that it was given", hint=hint)
        return after


def _without_k(function: Function, x: Any, _: Any, *state: Any) -> Any:
    return function(x, *state)


def _by_name(
    function: Function, names: tuple[Any, ...], takes_k: bool, first: int, *given: Any
) -> Any:
    """Call a function with the list at `first` as a dict, and any place after that as a name."""
    arguments = list(given)
    arguments[first] = dict(zip(names, given[first], strict=False))
    if takes_k:
        arguments[first + 1] = names[given[first + 1]]
    return function(*arguments)


def no_verdict(answer: Any, name: str, file: str | None, line: int | None) -> InputError:
    if answer is None:
        what, hint = "None", "end every way through it with return True or return False"
    elif callable(answer):
        what, hint = "a function", "call it"
    else:
        what, hint = f"a {type(answer).__name__}", "put all(...) or any(...) round it"
    return InputError(f"{name} returned {what}, not True or False", file=file, line=line, hint=hint)


def verdict(answer: Any, test: Any) -> bool:
    """A test's answer as True or False. Python would take a slip for one of them in silence."""
    are_truths = isinstance(answer, tuple) and set(map(type, answer)) == {bool}
    if answer is None or are_truths or isinstance(answer, list | Iterator) or callable(answer):
        while isinstance(test, partial):  # one of ours, round the user's
            test = test.args[0]
        code = getattr(test, "__code__", None)
        place = (code.co_filename, code.co_firstlineno) if code else (None, None)
        raise no_verdict(answer, getattr(test, "__name__", "the test"), *place)
    return bool(answer)


def check_stateless(problem: Problem) -> None:
    """Refuse None from a step, unless the first state was None too."""
    if problem.state is not None:
        raise InputError("step returned None", hint="return the new state")


def comparable(result: Any, name: str, x: list[Any]) -> Any:
    """A value or a bound. NaN is neither better nor worse than any other, so it is refused."""
    parts = result if isinstance(result, tuple) else (result,)
    if result is None or isinstance(result, Iterator) or any(part != part for part in parts):
        shown = "a generator" if isinstance(result, Iterator) else repr(result)
        hint = "return a number; to rule a solution out, use test or final"
        raise InputError(f"{name} gave {shown} for {x}, which cannot be compared", hint=hint)
    return result


def in_order(values: Any, what: str) -> Sequence[Any]:
    """Some values, in an order that is the same in every run."""
    if not isinstance(values, Iterable):
        raise InputError(f"{what} is {values!r}, not a collection of values")
    if isinstance(values, set | frozenset):  # whose own order may differ from run to run
        values = sorted(values, key=repr)
        with suppress(TypeError):
            values = sorted(values)
    return values if isinstance(values, range) else tuple(values)


def _read_sets(given: list[Any], names: Sequence[Any]) -> list[Any]:
    made: dict[int, Any] = {}  # `[values] * n` is read once
    for name, values in zip(names, given, strict=True):
        if callable(values) and not isinstance(values, Iterable):
            made[id(values)] = values
        elif id(values) not in made:
            made[id(values)] = in_order(values, f"sets[{name!r}]")
            if not made[id(values)]:
                raise InputError(
                    f"sets[{name!r}] is empty, so there is nothing to put in x[{name!r}]"
                )
    return [made[id(values)] for values in given]


def problem_of(sets: Sets, **others: Any) -> Problem:
    """Check a search's arguments, and read each set once. The others are `Problem`'s own."""
    for name in ("test", "final", "step", "value", "bound"):
        if others.get(name) is not None and not callable(others[name]):
            raise InputError(f"{name} must be a function, not {others[name]!r}")
    if others.get("state") is not None and others.get("step") is None:
        raise InputError("a state needs a step", hint="give step=lambda state, x, k: ...")
    if isinstance(sets, str):
        hint = f"give one for each place, as [{sets!r}] * 3"
        raise InputError("expected sets, not one string", hint=hint)
    if callable(sets) and not isinstance(sets, Iterable):
        return Problem([sets], is_open=True, **others)
    names = tuple(sets) if isinstance(sets, Mapping) else None
    listed = sets.values() if isinstance(sets, Mapping) else sets
    given = list(listed) if isinstance(listed, Iterable) else []
    if not given:
        raise InputError("there are no sets", hint="give one for each place, as [range(8)] * 8")
    return Problem(_read_sets(given, names or range(len(given))), names=names, **others)


class Node:
    """One beginning of a problem that is `on_lists`, to be moved down the tree by hand."""

    def __init__(self, problem: Problem, prefix: Prefix = ()) -> None:
        self._problem = problem
        self.x: list[Any] = []
        self.states = [problem.state]
        for position in prefix:
            self.push(self.choice(position))

    @property
    def _state(self) -> list[Any]:
        """The arguments that the state adds to a call."""
        return self.states[-1:] if self._problem.step else []

    def lazy_choices(self) -> Iterable[Any]:
        """The values that may come next; none after the last place. A generator is not run yet,
        so it must be advanced only while the node stands here."""
        sets = self._problem.sets
        if len(self.x) == len(sets) and not self._problem.is_open:
            return ()
        source = sets[0 if self._problem.is_open else len(self.x)]
        if isinstance(source, tuple | range):
            return source
        given = source(self.x, *self._state)
        if isinstance(given, GeneratorType):
            return given
        return in_order(given, f"the choice after {self.x}")

    def choices(self) -> Sequence[Any]:
        given = self.lazy_choices()
        return given if isinstance(given, tuple | range) else tuple(given)

    def choice(self, position: int) -> Any:
        given = self.lazy_choices()
        if isinstance(given, tuple | range):
            return given[position]
        return next(islice(given, position, None))

    def push(self, value: Any) -> None:
        step = self._problem.step
        self.x.append(value)
        self.states.append(step(self.states[-1], self.x, len(self.x) - 1) if step else None)
        if self.states[-1] is None:
            check_stateless(self._problem)

    def pop(self) -> None:
        self.x.pop()
        self.states.pop()

    def passes(self) -> bool:
        test = self._problem.test
        return test is None or verdict(test(self.x, len(self.x) - 1, *self._state), test)

    def is_solution(self) -> bool:
        """For a beginning that has passed. With no `final`, an open one ends where its choices
        do."""
        problem = self._problem
        if not problem.is_open and len(self.x) < len(problem.sets):
            return False
        if problem.final is None:
            return all(problem.distinct and value in self.x for value in self.lazy_choices())
        return verdict(problem.final(self.x, *self._state), problem.final)

    def value(self) -> Any:
        assert self._problem.value is not None
        return comparable(self._problem.value(self.x, *self._state), "value", self.x)

    def bound(self) -> Any:
        assert self._problem.bound is not None
        bound = self._problem.bound(self.x, len(self.x) - 1, *self._state)
        return comparable(bound, "bound", self.x)

    def extensions(self, stats: Stats) -> Iterator[tuple[int, bool]]:
        """Each position that is tried next, and whether it passes. Meanwhile the node stands
        there."""
        for position, value in enumerate(self.choices()):
            if not (self._problem.distinct and value in self.x):
                stats.nodes += 1
                self.push(value)
                yield position, self.passes()
                self.pop()
