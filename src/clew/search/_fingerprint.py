"""A digest of a user's problem that is the same in every run, and changes when the problem does."""

import functools
import hashlib
import inspect
import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np


def names_used(code: CodeType) -> list[str]:
    """The global and attribute names in a function, its comprehensions and inner functions."""
    inner = (names_used(each) for each in code.co_consts if isinstance(each, CodeType))
    return sorted({*code.co_names, *(name for names in inner for name in names)})


def _is_library(value: Any) -> bool:
    with suppress(TypeError, OSError):
        file = inspect.getfile(value)
        return "-packages" in file or file.startswith(inspect.__file__.rpartition("inspect")[0])
    return getattr(value, "__module__", "") != "__main__"


def _function(function: FunctionType) -> list[Any]:
    """Its code, and whatever that reads from outside."""
    names = names_used(function.__code__)
    outside = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            outside[name] = cell.cell_contents
    for name, module in list(outside.items()):
        if isinstance(module, ModuleType) and not _is_library(module):
            outside[name] = {each: vars(module)[each] for each in names if each in vars(module)}
    return [function.__code__, function.__defaults__, function.__kwdefaults__, outside]


def _tokens(value: Any, seen: dict[int, Any]) -> Iterator[str]:
    if value is None or isinstance(value, int | float | complex | str | bytes | range | np.generic):
        yield repr(value)
        return
    if id(value) in seen:  # a cycle
        yield "..."
        return
    seen[id(value)] = value
    yield f"{type(value).__name__}("
    parts: Any = ()
    if isinstance(value, set | frozenset):
        parts = sorted("".join(_tokens(item, seen)) for item in value)
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(value, Mapping):
        parts = sorted("".join(_tokens(item, seen)) for item in value.items())
    elif isinstance(value, np.ndarray):
        parts = (
            [value.tolist()]
            if value.dtype.hasobject
            else [value.shape, value.dtype.str, value.tobytes()]
        )
    elif isinstance(value, CodeType):
        parts = value.co_code, value.co_consts, value.co_names
    elif isinstance(value, MethodType):
        parts = value.__func__, value.__self__
    elif isinstance(value, functools.partial):
        parts = value.func, value.args, value.keywords
    elif isinstance(value, ModuleType | type | FunctionType) and _is_library(value):
        parts = [value.__name__, getattr(value, "__wrapped__", None)]
    elif isinstance(value, FunctionType):
        parts = _function(value)
    elif isinstance(value, type):
        own = {
            name: item for name, item in vars(value).items() if name[:2] != "__" or callable(item)
        }
        parts = own, value.__bases__
    elif hasattr(value, "__wrapped__"):
        parts = [value.__wrapped__]
    elif not _is_library(type(value)):
        parts = type(value), value.__getstate__()
    else:
        with suppress(Exception):  # such as a lock or a file, which is no part of the problem
            parts = [pickle.dumps(value, 4)]
    for part in parts:
        yield from _tokens(part, seen)
    yield ")"
    del seen[id(value)]


def fingerprint(value: Any) -> str:
    digest = hashlib.sha256()
    for token in _tokens(value, {}):
        digest.update(token.encode(errors="backslashreplace") + b",")
    return digest.hexdigest()[:24]
