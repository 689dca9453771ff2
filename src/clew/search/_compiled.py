"""The walk through a user's tree, compiled together with the user's own functions."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numba
import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.jit.kernel import interruptibly
from clew.rng import Random
from clew.search._fingerprint import fingerprint
from clew.search._problem import Prefix, Problem
from clew.search._user_code import WAY_OUT, compile_function
from clew.search.outcome import Stats

MAX_VALUES = 10_000_000  # in all the different sets together
SLICE_SECONDS = 0.05
REMEMBERED = 32  # compiled pairs of functions
SAMPLE_NODES = 300  # how many beginnings both forms of the test are compared on
DEPTH, NODES, FOUND = range(3)


class Walk(NamedTuple):
    values: Array  # the sets, end to end
    names: Array  # equal values have equal small numbers here
    starts: Array  # where each place's set lies in `values`
    ends: Array
    x: Array
    cursor: Array  # per place, the next value to try
    used: Array  # by name
    counters: Array


def _walker(test: Any, final: Any, distinct: bool) -> Any:
    def advance(walk: Walk, top: int, nodes: int, wanted: int, out: Array) -> bool:
        """Try up to `nodes` values, or find `wanted` solutions; keep them if `out` has room.

        x[:k] has passed the test. True when all that lies below x[:top] has been searched.
        """
        values, names, starts, ends, x, cursor, used, counters = walk
        k, last, tried, found = counters[DEPTH], len(x) - 1, 0, 0
        at, end = cursor[k], ends[k]
        while tried < nodes and found < wanted:
            if at == end:
                k -= 1
                if k < top:
                    break
                at, end = cursor[k], ends[k]
                if distinct:
                    used[names[at - 1]] = False
                continue
            at += 1
            if distinct and used[names[at - 1]]:
                continue
            x[k] = values[at - 1]
            tried += 1
            if not test(x[: k + 1], k):
                continue
            if k < last:
                if distinct:
                    used[names[at - 1]] = True
                cursor[k] = at
                k += 1
                at, end = starts[k], ends[k]
            elif final(x):
                if found < len(out):
                    for place in range(len(x)):
                        out[found, place] = x[place]
                found += 1
        cursor[k] = at
        counters[DEPTH], counters[NODES], counters[FOUND] = k, tried, found
        return bool(k < top)

    return numba.njit(nogil=True, _nrt=False)(advance)


class _Code(NamedTuple):
    test: Any
    final: Any
    advance: Any


_remembered: OrderedDict[str, _Code] = OrderedDict()
_lock = threading.Lock()


def _code(problem: Problem, arguments: tuple[Any, ...]) -> _Code:
    """Compiled functions freeze the globals that they read, so those are part of the key."""
    key = fingerprint(problem.test, problem.final, problem.distinct)
    with _lock:
        if key not in _remembered:
            row = numba.int64[::1]
            test = compile_function(problem.test or (lambda x, k: True), (row, numba.int64))
            final = compile_function(problem.final or (lambda x: True), (row,))
            advance = _walker(test, final, bool(problem.distinct))
            advance.compile(tuple(map(numba.typeof, arguments)))
            _remembered[key] = _Code(test, final, advance)
            if len(_remembered) > REMEMBERED:
                _remembered.popitem(last=False)
        return _remembered[key]


def _integers(values: Any, k: int) -> Array:
    if (
        isinstance(values, range)
        and max(map(abs, (values.start, values.stop, values.step))) < 2**62
    ):
        return np.arange(values.start, values.stop, values.step, dtype=np.int64)
    for value in values:
        if not isinstance(value, int | np.integer) or not -(2**63) <= value < 2**63:
            cause = f"compile=True needs 64-bit integers, but sets[{k}] holds {value!r}"
            raise InputError(cause, hint="number the values, or leave out compile=True")
    return np.array(values, np.int64)


class CompiledSearch:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        spans: dict[int, tuple[int, int]] = {}
        arrays, total = [], 0
        for k, values in enumerate(problem.sets):
            if id(values) not in spans:
                if total + len(values[: MAX_VALUES + 1]) > MAX_VALUES:
                    raise InputError(f"compile=True takes sets of {MAX_VALUES:,} values in all")
                arrays.append(_integers(values, k))
                spans[id(values)] = total, (total := total + len(values))
        self._values = np.concatenate(arrays)
        self._names = (
            np.unique(self._values, return_inverse=True)[1]
            if problem.distinct
            else np.zeros(0, np.int64)
        )
        self._starts, self._ends = np.array([spans[id(each)] for each in problem.sets]).T.copy()
        self._nowhere = np.zeros((0, len(problem.sets)), np.int64)
        self._slice = 256  # nodes; it grows until a slice takes a while
        arguments = self._start(()), 0, 0, 0, self._nowhere
        self._code: _Code = interruptibly(lambda: _code(problem, arguments))
        self._compare_forms()

    def _start(self, prefix: Prefix) -> Walk:
        top, x = len(prefix), np.zeros(len(self._starts), np.int64)
        chosen = self._starts[:top] + np.array(prefix, np.int64)
        x[:top] = self._values[chosen]
        used = np.zeros(len(self._names), np.bool_)
        if self._problem.distinct:
            used[self._names[chosen]] = True
        tables = self._values, self._names, self._starts, self._ends
        return Walk(*tables, x, self._starts.copy(), used, np.array([top, 0, 0], np.int64))

    def _compare_forms(self) -> None:
        """Machine integers overflow, and arrays are not lists: catch that on random beginnings."""
        problem, random, x = self._problem, Random(0), list[int]()
        for _ in range(SAMPLE_NODES):
            k = len(x)
            value = int(random.choice(problem.sets[k]))
            if problem.distinct and value in x:
                x = x[: random.below(k + 1)] if random.below(8) == 0 else x
                continue
            if self._agreed(problem.test, self._code.test, [*x, value], k):
                x.append(value)
            elif random.below(8) == 0:
                x = x[: random.below(k + 1)]
            if len(x) == len(problem.sets):
                self._agreed(problem.final, self._code.final, x)
                x = []

    @staticmethod
    def _agreed(plain: Any, compiled: Any, x: list[int], *k: int) -> bool:
        if plain is None:
            return True
        answer = bool(getattr(plain, "py_func", plain)(x, *k))
        if answer != bool(compiled(np.array(x, np.int64), *k)):
            raise InputError(
                f"compiled, {plain.__name__} gives {not answer} for {x}, but Python gives {answer}",
                hint=f"a number may have passed 64 bits; {WAY_OUT}",
            )
        return answer

    def _advance(self, walk: Walk, top: int, wanted: int, out: Array, stats: Stats) -> bool:
        started = time.perf_counter()
        finished: bool = self._code.advance(walk, top, self._slice, wanted, out)
        stats.nodes += int(walk.counters[NODES])
        if (
            walk.counters[NODES] == self._slice
            and time.perf_counter() - started < SLICE_SECONDS / 2
        ):
            self._slice *= 2
        return finished

    def count(self, prefix: Prefix, stats: Stats, limit: int | None) -> Iterator[None]:
        """Add to `stats` all that lies below a beginning, yielding between slices."""
        walk, finished = self._start(prefix), False
        while not finished:
            wanted = 2**62 if limit is None else limit - stats.solutions
            finished = self._advance(walk, len(prefix), wanted, self._nowhere, stats)
            stats.solutions += int(walk.counters[FOUND])
            yield

    def solutions(self, stats: Stats) -> Iterator[tuple[int, ...] | None]:
        """Solutions, and None between slices. Batches start at one, so that it stays lazy."""
        walk, finished, batch = self._start(()), False, 1
        out = np.zeros((max(1, 65536 // len(walk.x)), len(walk.x)), np.int64)
        while not finished:
            finished = self._advance(walk, 0, batch, out, stats)
            for row in out[: walk.counters[FOUND]].tolist():
                stats.solutions += 1
                batch = min(batch + 1, len(out))
                yield tuple(row)
            if not finished:
                yield None
