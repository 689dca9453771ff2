"""A digest of a user's problem that is the same in every run, and changes when the problem does."""

import dis
import functools
import hashlib
import importlib
import inspect
import os
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from clew.jit.bytecode import codes_in, names_used

_LIBRARIES = {"", "numpy", *sys.stdlib_module_names}
# Code that uses one of these may read what no digest can hold.
_UNSEEN_NAMES = {
    *("open", "read_text", "read_bytes", "input", "load", "loadtxt", "eval", "exec", "globals"),
    *("__import__", "import_module", "random", "urandom", "now", "today", "urlopen", "subprocess"),
}
# With one of these, the order of a dictionary's keys may matter.
_IN_ORDER = {"values", "items", "keys", "list", "tuple", "zip", "enumerate", "iter"}
_ENVIRONMENT = {"environ", "getenv"}
# These cannot be seen into either, but are no part of a problem.
_NO_PART = ("lock", "RLock", "TextIOWrapper", "Logger")


class Fingerprint:
    """Makes digests. Code in the functions' own packages is read in full; other libraries go by
    name.

    Format 1 of checkpoints relies on the digests' exact form. So what that left out is gathered
    apart: `hidden` has values that are reached through a library or an import, and `unseen` names
    what cannot be looked into at all.
    """

    def __init__(self, functions: Sequence[Any]) -> None:
        # These hold the user's own code, even if they are installed.
        self._user_packages = set(map(_package, functions)) - _LIBRARIES
        self.hidden: list[Any] = []
        self.unseen: list[str] = []

    def of(self, *values: Any) -> str:
        digest = hashlib.sha256()
        for token in _tokens(list(values), {}, self):
            digest.update(token.encode(errors="backslashreplace") + b",")
        return digest.hexdigest()[:24]

    def is_library(self, value: Any) -> bool:
        """Whether a module, class or function is someone else's, and so may go by its name."""
        if _package(value) in self._user_packages:
            return False
        with suppress(TypeError, OSError):
            file = inspect.getfile(value)
            return "-packages" in file or file.startswith(inspect.__file__.rpartition("inspect")[0])
        return getattr(value, "__module__", "") != "__main__"

    def gather_hidden(self, function: FunctionType, outside: dict[str, Any]) -> None:
        """Gather what a function reads through libraries and its own imports."""
        names = names_used(function.__code__)
        self.unseen += (f"from {name}" for name in _UNSEEN_NAMES.intersection(names))
        modules = [value for value in outside.values() if isinstance(value, ModuleType)]
        for name in _imports(function.__code__):
            try:
                modules.append(importlib.import_module(name))
            except (ImportError, ValueError):
                self.unseen.append(f"the module {name}")
        for module in modules:
            is_library = self.is_library(module)
            for value in (vars(module)[name] for name in names if name in vars(module)):
                is_code = callable(value) or isinstance(value, ModuleType)
                if value is not os.environ and not (is_library and is_code):
                    self.hidden.append(value)
        if _IN_ORDER.intersection(names):
            self.hidden += (list(value) for value in outside.values() if isinstance(value, dict))
        if _ENVIRONMENT.intersection(names):
            texts = [*_constants(function.__code__), *outside.values()]
            keys = [key for key in texts if isinstance(key, str) and key in os.environ]
            self.hidden.append({key: os.environ[key] for key in keys})
            if not keys:
                self.unseen.append("the environment")


def _constants(code: CodeType) -> list[Any]:
    return [value for nested in codes_in(code) for value in nested.co_consts]


def _imports(code: CodeType) -> list[str]:
    steps = (step for nested in codes_in(code) for step in dis.get_instructions(nested))
    return [step.argval for step in steps if step.opname == "IMPORT_NAME"]


def _package(value: Any) -> str:
    while isinstance(value, functools.partial):
        value = value.func
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return (name or "").partition(".")[0]


def _function(function: FunctionType, digests: Fingerprint) -> list[Any]:
    """A function's code, and whatever that reads from outside."""
    names = names_used(function.__code__)
    outside = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            outside[name] = cell.cell_contents
    digests.gather_hidden(function, outside)
    for name, module in list(outside.items()):
        if isinstance(module, ModuleType) and not digests.is_library(module):
            outside[name] = {used: vars(module)[used] for used in names if used in vars(module)}
    defaults = function.__defaults__, function.__kwdefaults__
    return [function.__code__, *defaults, outside, vars(function)]


def _tokens(value: Any, seen: dict[int, Any], digests: Fingerprint) -> Iterator[str]:
    """A value as pieces of text, with all that it holds. Checkpoints rely on their exact form."""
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
        parts = sorted("".join(_tokens(item, seen, digests)) for item in value)
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(value, Mapping):
        parts = sorted("".join(_tokens(item, seen, digests)) for item in value.items())
        if isinstance(value, defaultdict):
            parts = [*parts, value.default_factory]
    elif isinstance(value, SimpleNamespace):
        parts = [vars(value)]
    elif isinstance(value, property):
        parts = [value.fget]
    elif isinstance(value, functools.cached_property):
        parts = [value.func]
    elif isinstance(value, np.ndarray):
        if value.dtype.hasobject:
            parts = [value.tolist()]
        else:
            parts = [value.shape, value.dtype.str, value.tobytes()]
    elif isinstance(value, CodeType):
        parts = value.co_code, value.co_consts, value.co_names
    elif isinstance(value, MethodType):
        parts = value.__func__, value.__self__
    elif isinstance(value, functools.partial):
        parts = value.func, value.args, value.keywords
    elif isinstance(value, ModuleType | type | FunctionType) and digests.is_library(value):
        parts = [value.__name__, getattr(value, "__wrapped__", None)]
    elif isinstance(value, FunctionType):
        parts = _function(value, digests)
    elif isinstance(value, type):
        members = {
            name: item for name, item in vars(value).items() if name[:2] != "__" or callable(item)
        }
        parts = members, value.__bases__
    elif hasattr(value, "__wrapped__"):
        parts = [value.__wrapped__]
    elif not digests.is_library(type(value)):
        parts = type(value), value.__getstate__()
    else:
        try:
            parts = [pickle.dumps(value, 4)]
        except Exception:
            if type(value).__name__ not in _NO_PART and not inspect.isdatadescriptor(value):
                digests.unseen.append(f"a {type(value).__name__}")
    for part in parts:
        yield from _tokens(part, seen, digests)
    yield ")"
    del seen[id(value)]
