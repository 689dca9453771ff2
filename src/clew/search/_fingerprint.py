"""A digest of a user's problem that is the same in every run, and changes when the problem does."""

import functools
import hashlib
import inspect
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

Packages = frozenset[str]  # those that hold the user's own code, even if they are installed


def names_used(code: CodeType) -> list[str]:
    """The global and attribute names in a function, its comprehensions and inner functions."""
    inner = (names_used(each) for each in code.co_consts if isinstance(each, CodeType))
    return sorted({*code.co_names, *(name for names in inner for name in names)})


def _package(value: Any) -> str:
    while isinstance(value, functools.partial):
        value = value.func
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return (name or "").partition(".")[0]


def _is_library(value: Any, own: Packages) -> bool:
    if _package(value) in own:
        return False
    with suppress(TypeError, OSError):
        file = inspect.getfile(value)
        return "-packages" in file or file.startswith(inspect.__file__.rpartition("inspect")[0])
    return getattr(value, "__module__", "") != "__main__"


def _function(function: FunctionType, own: Packages) -> list[Any]:
    """Its code, and whatever that reads from outside."""
    names = names_used(function.__code__)
    outside = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            outside[name] = cell.cell_contents
    for name, module in list(outside.items()):
        if isinstance(module, ModuleType) and not _is_library(module, own):
            outside[name] = {each: vars(module)[each] for each in names if each in vars(module)}
    defaults = function.__defaults__, function.__kwdefaults__
    return [function.__code__, *defaults, outside, vars(function)]


def _tokens(value: Any, seen: dict[int, Any], own: Packages) -> Iterator[str]:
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
        parts = sorted("".join(_tokens(item, seen, own)) for item in value)
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(value, Mapping):
        parts = sorted("".join(_tokens(item, seen, own)) for item in value.items())
        if isinstance(value, defaultdict):
            parts = [*parts, value.default_factory]
    elif isinstance(value, SimpleNamespace):
        parts = [vars(value)]
    elif isinstance(value, property):
        parts = [value.fget]
    elif isinstance(value, functools.cached_property):
        parts = [value.func]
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
    elif isinstance(value, ModuleType | type | FunctionType) and _is_library(value, own):
        parts = [value.__name__, getattr(value, "__wrapped__", None)]
    elif isinstance(value, FunctionType):
        parts = _function(value, own)
    elif isinstance(value, type):
        members = {
            name: item for name, item in vars(value).items() if name[:2] != "__" or callable(item)
        }
        parts = members, value.__bases__
    elif hasattr(value, "__wrapped__"):
        parts = [value.__wrapped__]
    elif not _is_library(type(value), own):
        parts = type(value), value.__getstate__()
    else:
        with suppress(Exception):  # such as a lock or a file, which is no part of the problem
            parts = [pickle.dumps(value, 4)]
    for part in parts:
        yield from _tokens(part, seen, own)
    yield ")"
    del seen[id(value)]


def fingerprint(test: Any, final: Any, *rest: Any) -> str:
    """Code in the packages of `test` and `final` is read in full; other libraries go by name."""
    own = frozenset({_package(test), _package(final)} - {"", "numpy", *sys.stdlib_module_names})
    digest = hashlib.sha256()
    for token in _tokens([test, final, *rest], {}, own):
        digest.update(token.encode(errors="backslashreplace") + b",")
    return digest.hexdigest()[:24]
