"""The search loop, compiled together with one problem's functions."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

from clew.errors import InputError
from clew.jit import Array
from clew.search.compiled._kinds import NUMBERS, Unfaithful, bare, family, item_of
from clew.search.compiled._lists import BEGINNING, beginning
from clew.search.compiled._user_code import WAY_OUT, Compiler, blamed
from clew.search.problem import Problem

DEPTH, NODES, FOUND = range(3)
FINISHED, PAUSED, FULL = range(3)
GAVE_NONE = "it returned None"
MOST_WIDENINGS = 3  # of the state's type, as from whole numbers to fractions


class Walk(NamedTuple):
    values: Array  # the fixed sets end to end, and then the choices that functions have given
    names: Array  # equal values have equal small numbers here, if all the sets are fixed
    is_chosen: Array  # for each place, whether a function gives its set
    starts: Array  # where each place's set lies in `values`
    ends: Array
    tops: Array  # for each place, where there is room in `values` for its choices
    x: Array
    cursor: Array  # for each place, the next value to try
    used: Array  # by name
    counters: Array


class Functions(NamedTuple):
    """A problem's functions, each taking the state whether the user's does or not."""

    first_state: Any
    step: Any
    test: Any
    final: Any
    choices: Any
    value: Any
    bound: Any
    value_type: Any


def _inlined(function: Any) -> Any:
    return numba.njit(forceinline=True)(function)


def _is_plain(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return all(map(_is_plain, kind))
    return bare(kind) in NUMBERS and not isinstance(kind, types.Optional)


def _stepping(problem: Problem, compiler: Compiler) -> tuple[Any, Any, Any]:
    """Functions for the first state and for each next one, and the one type that holds them all."""
    if problem.step is None:
        return _inlined(lambda: 0), _inlined(lambda state, x, k: 0), types.int64
    first = problem.state
    refusal = InputError("a compiled state is a number, or a tuple of numbers", hint=WAY_OUT)
    try:
        kind = numba.typeof(first)
    except ValueError:
        raise refusal from None
    for _ in range(MOST_WIDENINGS):
        if not _is_plain(kind):
            break
        step, gives = compiler.compile(problem.step, (kind, BEGINNING, types.int64), "state, x, k")
        wider = step.typingctx.unify_pairs(kind, gives)
        if wider == kind:
            return numba.njit(kind())(lambda: first), step, kind
        kind = wider
    raise refusal


def _never_none(test: Any, function: Any) -> Any:
    """A test that may come to its end with no `return`, which is then an error, as in Python."""
    code = getattr(function, "py_func", function).__code__
    file, line = code.co_filename, code.co_firstlineno

    def truth(x: Any, k: int, state: Any) -> bool:
        answer = test(x, k, state)
        if answer is None:
            raise Unfaithful(GAVE_NONE, file, line)
        return bool(answer)

    return _inlined(truth)


def _is_a_verdict(kind: Any) -> bool:
    """Whether a test may return this. Several truth values need `all` or `any` round them."""
    if family(kind) in ("tuple", "set"):
        return bool(item_of(kind) != types.boolean)
    return family(kind) in ("number", "narrow", "range")


def functions_of(problem: Problem, compiler: Compiler) -> Functions:
    first_state, step, state_type = _stepping(problem, compiler)

    def compiled(function: Any, takes_k: bool, gives_choices: bool) -> tuple[Any, Any]:
        """A function as one of (x, k, state), and the type that it gives."""
        kinds = {"x": BEGINNING, "k": types.int64, "state": state_type}
        names = ["x", *(["k"] if takes_k else []), *(["state"] if problem.step else [])]
        signature = tuple(kinds[name] for name in names)
        jitted, gives = compiler.compile(function, signature, ", ".join(names), gives_choices)
        callers = {
            "x": lambda x, k, state: jitted(x),
            "x k": lambda x, k, state: jitted(x, k),
            "x state": lambda x, k, state: jitted(x, state),
            "x k state": lambda x, k, state: jitted(x, k, state),
        }
        return _inlined(callers[" ".join(names)]), gives

    def checked(function: Any, takes_k: bool, usual: Any, wanted: str) -> tuple[Any, Any]:
        if function is None:
            return _inlined(lambda x, k, state: usual), types.int64
        caller, gives = compiled(function, takes_k, wanted == "a list of whole numbers")
        if wanted == "True or False" and isinstance(gives, types.Optional):
            caller = _never_none(caller, function)
        is_right = {
            "True or False": _is_a_verdict(gives),
            "a number": _is_plain(gives) and not isinstance(gives, types.BaseTuple),
            "a list of whole numbers": bare(item_of(gives)) == types.int64
            and family(gives) != "set",
        }[wanted]
        if not is_right or (isinstance(gives, types.Optional) and wanted != "True or False"):
            given = "None, at times" if is_right else f"a {family(gives)}"
            hint = "put all(...) or any(...) round it" if wanted == "True or False" else WAY_OUT
            raise blamed(function, f"must return {wanted} when it is compiled, not {given}", hint)
        return caller, gives

    choosers = problem.choosers
    if len(choosers) > 1:
        raise InputError(
            "compiled, only one function may give choices", hint="let it look at len(x)"
        )
    value, value_type = checked(problem.value, False, 0, "a number")
    return Functions(
        first_state=first_state,
        step=step,
        test=checked(problem.test, True, True, "True or False")[0],
        final=checked(problem.final, False, True, "True or False")[0],
        choices=checked(next(iter(choosers), None), False, (0,), "a list of whole numbers")[0],
        value=value,
        bound=checked(problem.bound, problem.bound_takes_k, 0, "a number")[0],
        value_type=np.float64 if isinstance(value_type, types.Float) else np.int64,
    )


def walker(problem: Problem, functions: Functions) -> Any:
    """The loop. What the problem does not use is a constant here, so the compiler leaves it out."""
    first_state, step, test, final, choices, value, bound, _ = functions
    has_choices = bool(problem.choosers)
    by_names = problem.distinct and not has_choices
    by_looking = problem.distinct and has_choices
    is_open = problem.is_open
    ends_with_its_choices = is_open and problem.final is None
    has_value = problem.value is not None
    has_bound = problem.bound is not None
    maximize = problem.maximize

    @_inlined
    def beats(score: Any, record: Array) -> Any:
        """`record` holds the best value so far, or nothing."""
        if len(record) == 0 or score != score:  # Python then refuses the NaN
            return True
        return score > record[0] if maximize else score < record[0]

    @_inlined
    def list_choices(walk: Walk, x: Any, state: Any) -> bool:
        """Write the choices for the place after `x`. False if there is no room."""
        k = len(x)
        end = walk.tops[k]
        if walk.is_chosen[k]:
            walk.starts[k] = end
            for choice in choices(x, k, state):
                if end == len(walk.values):
                    return False
                walk.values[end] = choice
                end += 1
            walk.ends[k] = end
        walk.tops[k + 1] = end
        return True

    @_inlined
    def is_at_an_end(walk: Walk, x: Any) -> bool:
        """Whether none of the choices that have been listed after `x` may be taken."""
        for at in range(walk.starts[len(x)], walk.ends[len(x)]):
            if not (by_looking and walk.values[at] in x):
                return False
        return True

    def advance(walk: Walk, top: int, nodes: int, wanted: int, out: Array, record: Array) -> int:
        """Try up to `nodes` values, or find `wanted` solutions. Those are kept if `out` has room,
        each as its length and then its values.

        x[:k] has passed the test, and `states[k]` is the state after it.
        """
        values, names, _, starts, ends, _, x, cursor, used, counters = walk
        address = x.ctypes.data
        k = counters[DEPTH]
        states = [first_state()]
        for place in range(k):
            states.append(step(states[place], beginning(address, place + 1), place))
        last = len(x) - 1
        tried = 0
        found = 0
        at, end = cursor[k], ends[k]
        ending = PAUSED
        while tried < nodes and found < wanted:
            if at == end:
                if k == top:
                    ending = FINISHED
                    break
                k -= 1
                at, end = cursor[k], ends[k]
                if by_names:
                    used[names[at - 1]] = False
                continue
            at += 1
            if by_names and used[names[at - 1]]:
                continue
            if by_looking and values[at - 1] in beginning(address, k):
                continue
            x[k] = values[at - 1]
            tried += 1
            so_far = beginning(address, k + 1)
            state = step(states[k], so_far, k)
            if not test(so_far, k, state):
                continue
            if (
                has_bound
                and k < last
                and len(record)
                and not beats(bound(so_far, k, state), record)
            ):
                continue
            if is_open and k == last:
                return FULL
            if has_choices and k < last and not list_choices(walk, so_far, state):
                return FULL
            if ends_with_its_choices:
                is_solution = is_at_an_end(walk, so_far)
            else:
                is_solution = (is_open or k == last) and bool(final(so_far, k, state))
            if is_solution and (not has_value or beats(value(so_far, k, state), record)):
                if found < len(out):
                    out[found, 0] = k + 1
                    for place in range(k + 1):
                        out[found, place + 1] = x[place]
                found += 1
            if k < last:
                if by_names:
                    used[names[at - 1]] = True
                cursor[k] = at
                k += 1
                if k == len(states):
                    states.append(state)
                states[k] = state
                at, end = starts[k], ends[k]
        cursor[k] = at
        counters[DEPTH] = k
        counters[NODES] = tried
        counters[FOUND] = found
        return ending

    return numba.njit(nogil=True)(advance)
