"""Compile a user's function, with the helpers and tables that it refers to."""

import inspect
import linecache
import re
from types import CellType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from clew.errors import InputError
from clew.search._fingerprint import names_used

WAY_OUT = "keep to integers, loops and arrays there, or leave out compile=True"


def _adapted(value: Any, done: dict[Any, Any]) -> Any:
    """What Numba can use in place of a value from outside the function."""
    if isinstance(value, FunctionType):
        package = (value.__module__ or "").partition(".")[0]
        return value if package in ("numpy", "numba", "random") else _dispatcher(value, done)
    if isinstance(value, list | range | set | frozenset):
        try:
            table = np.array(list(value))
        except ValueError:  # ragged
            return value
        return table if table.dtype.kind in "bif" else value
    return value


def _dispatcher(function: FunctionType, done: dict[Any, Any]) -> Any:
    if function in done:
        return done[function]
    outside = dict(function.__globals__)
    cells = tuple(CellType() for _ in function.__closure__ or ())
    copy = FunctionType(function.__code__, outside, function.__name__, function.__defaults__, cells)
    # Bounds are checked, so that a wrong index is an IndexError, as it is in Python.
    done[function] = numba.njit(boundscheck=True, forceinline=True)(copy)
    for name in set(names_used(function.__code__)) & outside.keys():
        outside[name] = _adapted(outside[name], done)
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        cell.cell_contents = _adapted(original.cell_contents, done)
    return done[function]


def compile_function(function: Any, signature: tuple[Any, ...]) -> Any:
    function = getattr(function, "py_func", function)
    if not isinstance(function, FunctionType):
        cause = f"only a def or lambda can be compiled, not a {type(function).__name__}"
        raise InputError(cause, hint="wrap its work in one, or leave out compile=True")
    try:
        bound = inspect.signature(function).bind(*signature)
    except TypeError:
        call = "(x, k)" if len(signature) == 2 else "(x)"
        raise InputError(f"{function.__name__} must take the arguments {call}") from None
    defaults = [each.default for each in bound.signature.parameters.values()][len(signature) :]
    dispatcher = _dispatcher(function, {})
    try:
        dispatcher.compile((*signature, *map(numba.types.Omitted, defaults)))
    except (
        NumbaError,
        UnsupportedBytecodeError,
        NotImplementedError,
        TypeError,
        ValueError,
    ) as error:
        raise _explained(function, error) from None
    if dispatcher.nopython_signatures[0].return_type == numba.types.none:
        raise InputError(f"{function.__name__} returns nothing", hint="return True or False")
    return dispatcher


def _explained(function: FunctionType, error: Exception) -> InputError:
    """Numba's report runs to pages. Keep its first reason and the first of the user's lines."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    places = re.findall(r"""(?:File "|\bat |\bfrom )([^"\n]+?)(?:", line | \()(\d+)""", report)
    file, line = function.__code__.co_filename, function.__code__.co_firstlineno
    own = [int(number) for name, number in places if file.endswith(name.lstrip("./"))]
    line = own[0] if own else line
    lines = (each.strip() for each in report.splitlines())
    reason = next((each for each in lines if each and not each.startswith("Failed in")), "")
    if call := re.search(r">>> (.*)", report) if reason.startswith("No implementation") else None:
        reason = f"no compiled form of {call[1]}"
    source = linecache.getline(file, line).strip()
    what = f"`{source}` in {function.__name__}" if source else function.__name__
    return InputError(
        f"cannot compile {what} ({reason[:120].rstrip('.:')})", file=file, line=line, hint=WAY_OUT
    )
