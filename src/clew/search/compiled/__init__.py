"""The walk through a user's tree, compiled together with the user's own functions."""

import threading
import time
import warnings
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.errors import NumbaWarning

from clew.errors import InputError
from clew.jit import Array
from clew.jit.kernel import interruptibly
from clew.search.budget import MOST_RESULTS
from clew.search.compiled import _walker
from clew.search.compiled._kinds import Unfaithful
from clew.search.compiled._user_code import Compiler, Watch, refusal
from clew.search.compiled._walker import DEPTH, FOUND, NODES, Walk
from clew.search.fingerprint import Fingerprint
from clew.search.outcome import Stats
from clew.search.plain import Place, Record
from clew.search.problem import Node, Prefix, Problem, no_verdict

MAX_VALUES = 10_000_000  # in all the different sets together
MOST_CHOICES = 1_000_000  # from functions, at all the places of one beginning together
LONGEST_OPEN = 10_000  # values in a solution whose length varies
SLICE_SECONDS = 0.05
CACHE_SIZE = 32  # compiled problems
MOST_BATCH_VALUES = 1 << 16


class _Code(NamedTuple):
    advance: Any
    value_type: Any
    compiler: Compiler  # which owns the tables that the code reads


_cache: OrderedDict[str, _Code] = OrderedDict()
_lock = threading.Lock()


def _functions(problem: Problem, watch: Watch) -> tuple[Compiler, _walker.Functions]:
    """Rows such as `(0, 2.5)` keep their whole numbers, unless the code loops over one."""
    compiler = Compiler(watch.uses_numpy, keeps_columns=True)
    try:
        return compiler, _walker.functions_of(problem, compiler)
    except InputError:
        if not compiler.has_kept_columns:
            raise
    compiler = Compiler(watch.uses_numpy, keeps_columns=False)
    return compiler, _walker.functions_of(problem, compiler)


def _code(problem: Problem, watch: Watch, arguments: tuple[Any, ...]) -> _Code:
    """The compiled loop, made once. It freezes the values that it reads, so those are in the
    key."""
    options = {key: value for key, value in vars(problem).items() if key != "sets"}
    digests = Fingerprint(problem.functions)
    code = digests.of(list(options.values()), problem.choosers)
    key = digests.of(code, list(digests.hidden))
    with _lock, warnings.catch_warnings(action="ignore", category=NumbaWarning):
        if key not in _cache:
            compiler, functions = _functions(problem, watch)
            advance = _walker.walker(problem, functions)
            advance.compile(
                tuple(map(numba.typeof, (*arguments, np.zeros(0, functions.value_type))))
            )
            _cache[key] = _Code(advance, functions.value_type, compiler)
            if len(_cache) > CACHE_SIZE:
                _cache.popitem(last=False)
        return _cache[key]


def _integers(values: Any, k: int) -> Array:
    """One set as an array, or an InputError if a value would not fit in it."""
    if (
        isinstance(values, range)
        and max(map(abs, (values.start, values.stop, values.step))) < 2**62
    ):
        return np.arange(values.start, values.stop, values.step, dtype=np.int64)
    for value in values:
        if not isinstance(value, int | np.int64) or not -(2**63) <= value < 2**63:
            cause = f"compile=True needs 64-bit integers, but sets[{k}] holds {value!r}"
            raise InputError(cause, hint="number the values, or leave out compile=True")
    return np.array(values, np.int64)


def _truths_in(values: Any) -> dict[int, bool]:
    """Any False and True in a set, by the numbers that they are compiled as."""
    if isinstance(values, range):
        return {}
    return {int(value): value for value in values if isinstance(value, bool)}


class CompiledSearch:
    """A user's search in machine code, run a slice at a time. `PlainSearch` has the same
    methods."""

    def __init__(self, problem: Problem) -> None:
        if problem.names is not None:
            raise InputError("named variables cannot be compiled", hint="give the sets as a list")
        self._problem = problem.on_lists()
        sets = problem.sets * LONGEST_OPEN if problem.is_open else problem.sets
        self._is_chosen = np.array(list(map(callable, sets)))
        spans = {id(chooser): (0, 0) for chooser in problem.choosers}
        truths = {}
        arrays = [np.zeros(0, np.int64)]
        total = 0
        for k, values in enumerate(problem.sets):
            if id(values) not in spans:
                if total + len(values[: MAX_VALUES + 1]) > MAX_VALUES:
                    raise InputError(f"compile=True takes sets of {MAX_VALUES:,} values in all")
                arrays.append(_integers(values, k))
                truths[id(values)] = _truths_in(values)
                spans[id(values)] = total, total + len(values)
                total += len(values)
        self._values = np.concatenate(arrays)
        self._truths = {
            k: truths[id(values)] for k, values in enumerate(problem.sets) if truths.get(id(values))
        }
        self._names: Array = np.zeros(0, np.int64)
        if problem.distinct and not self._is_chosen.any():
            self._names = np.unique(self._values, return_inverse=True)[1]
        self._starts, self._ends = np.array([spans[id(values)] for values in sets]).T.copy()
        self._nowhere = np.zeros((0, len(sets) + 1), np.int64)
        self._slice = 256  # nodes; it grows until a slice takes a while
        self._watch = Watch(problem.functions)
        arguments = self._start(Place.below(())), 0, 0, 0, self._nowhere
        self._code: _Code = interruptibly(lambda: _code(problem, self._watch, arguments))

    def _start(self, place: Place) -> Walk:
        """The arrays for a walk that stands at a place. The way there is taken in Python."""
        count = len(self._starts)
        values = self._values
        if self._is_chosen.any():
            values = np.empty(len(self._values) + MOST_CHOICES, np.int64)
            values[: len(self._values)] = self._values
        walk = Walk(
            values=values,
            names=self._names,
            is_chosen=self._is_chosen,
            starts=self._starts.copy(),
            ends=self._ends.copy(),
            tops=np.full(count + 1, len(self._values)),
            x=np.zeros(count, np.int64),
            cursor=self._starts.copy(),
            used=np.zeros(len(self._names), np.bool_),
            counters=np.array([len(place.path) - 1, 0, 0]),
        )
        node = Node(self._problem)
        for k, position in enumerate(place.path):
            choices = node.choices()
            end = walk.tops[k]
            if self._is_chosen[k]:
                walk.starts[k] = end
                end += len(choices)
                if end > len(values):
                    raise self._too_large()
                values[walk.starts[k] : end] = _integers(choices, k)
                walk.ends[k] = end
            walk.tops[k + 1] = end
            walk.cursor[k] = walk.starts[k] + position
            if k < len(place.path) - 1:
                node.push(choices[position])
                walk.x[k] = choices[position]
                walk.used[self._names[walk.cursor[k] : walk.cursor[k] + 1]] = True
                walk.cursor[k] += 1
        return walk

    def _too_large(self) -> InputError:
        limits = f"{LONGEST_OPEN:,} values, with {MOST_CHOICES:,} choices along it"
        return InputError(f"a compiled beginning is past its limit of {limits}")

    def _advance(
        self,
        walk: Walk,
        top: int,
        wanted: int,
        out: Array,
        stats: Stats,
        record: Record | None = None,
    ) -> bool:
        """One slice. True when all that lies below x[:top] has been searched."""
        best = np.array(record.best[1:] if record and record.best else [], self._code.value_type)
        started = time.perf_counter()
        try:
            ending = self._code.advance(walk, top, self._slice, wanted, out, best)
        except Unfaithful as error:
            why, file, line = error.args
            if why == _walker.GAVE_NONE:
                raise no_verdict(None, "the test", file, line) from None
            raise refusal(error) from None
        except ZeroDivisionError:
            if not self._watch.uses_numpy:
                raise
            cause = "there is a division by zero, which NumPy allows and compiled code does not"
            raise InputError(cause, hint="test for zero first") from None
        except StopIteration:  # which is how Numba's min and max fail
            raise ValueError("min() or max() was given an empty sequence") from None
        if ending == _walker.FULL:
            raise self._too_large()
        stats.nodes += int(walk.counters[NODES])
        was_quick = time.perf_counter() - started < SLICE_SECONDS / 2
        if walk.counters[NODES] == self._slice and was_quick:
            self._slice *= 2
        return bool(ending == _walker.FINISHED)

    def count(self, prefix: Prefix, stats: Stats, limit: int | None) -> Iterator[None]:
        """Add to `stats` all that lies below a beginning, yielding between slices."""
        walk = self._start(Place.below(prefix))
        finished = False
        while not finished:
            wanted = MOST_RESULTS if limit is None else limit - stats.solutions
            finished = self._advance(walk, len(prefix), wanted, self._nowhere, stats)
            stats.solutions += int(walk.counters[FOUND])
            yield

    def _as_given(self, row: list[int]) -> tuple[int, ...]:
        """A solution with False and True where its sets had those, and not 0 and 1."""
        for k, truths in self._truths.items():
            row[k] = truths.get(row[k], row[k])
        return tuple(row)

    def solutions(self, stats: Stats) -> Iterator[tuple[int, ...] | None]:
        """Solutions, and None between slices. Batches start at one, so that it stays lazy.

        The caller has its turn after each, and may have changed what the functions read.
        """
        self._watch.check()
        walk = self._start(Place.below(()))
        finished = False
        batch = 1
        out = np.zeros((max(1, MOST_BATCH_VALUES // len(walk.x)), len(walk.x) + 1), np.int64)
        while not finished:
            finished = self._advance(walk, 0, batch, out, stats)
            found = out[: walk.counters[FOUND]]
            for length, *row in found[:, : found[:, 0].max(initial=0) + 1].tolist():
                stats.solutions += 1
                batch = min(batch + 1, len(out))
                yield self._as_given(row[:length])
                self._watch.check()
            if not finished:
                yield None

    def improve(self, place: Place, record: Record, stats: Stats) -> Iterator[Place]:
        """Offer the record whatever beats it, yielding between slices where to go on from."""
        walk = self._start(place)
        while not self._advance(walk, place.top, 1, self._nowhere, stats, record):
            depth = walk.counters[DEPTH]
            tried = (walk.cursor[: depth + 1] - walk.starts[: depth + 1] - 1).tolist()
            if walk.counters[FOUND]:  # an open walk has gone on below its solution
                path = tuple(tried[:-1] if self._problem.is_open else tried)
                record.offer(path, Node(self._problem, path).value())
            yield Place(place.top, (*tried[:-1], tried[-1] + 1))
