"""All that a kernel is built from, so that a change to any of it gives another key in the cache."""

import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from clew import cache
from clew.jit.bytecode import names_used

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"}


def _is_ours(module_name: str) -> bool:
    return module_name.partition(".")[0] not in _LIBRARIES


def _used_by(function: FunctionType) -> Iterator[Any]:
    """The values from outside that a function names, some of them through a module."""
    names = names_used(function.__code__)
    yield from function.__defaults__ or ()
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        if isinstance(value, ModuleType) and _is_ours(value.__name__):
            yield from (vars(value)[name] for name in names if name in vars(value))
        else:
            yield value


def digest_of(kernel: Callable[..., Any]) -> str:
    """A digest of the files of a kernel and of its helpers, however deep, and of the constants
    that they read, wherever those come from."""
    reached: list[Any] = [kernel]
    constants: list[object] = []
    for function in reached:
        for value in _used_by(function) if isinstance(function, FunctionType) else ():
            if isinstance(value, FunctionType | type):
                if _is_ours(value.__module__) and value not in reached:
                    reached.append(value)
            elif isinstance(value, np.ndarray):
                constants += value.dtype, value.shape, value.tobytes()
            elif isinstance(value, int | float | str | tuple | np.generic):
                constants.append(value)
    paths = {Path(inspect.getfile(definition)) for definition in reached}
    return cache.digest(kernel.__qualname__, cache.digest_of_files(paths), *constants)
