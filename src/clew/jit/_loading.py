"""Get a kernel's compiled form: cached object code if that can be trusted, or else Numba's own."""

import functools
import importlib.util
import os
import threading
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from clew import cache
from clew.errors import warn
from clew.jit import _arguments, _sources, clock

Function = Callable[..., Any]
SETTINGS_FILE = Path(".numba_config.yaml")  # which Numba looks for in the current folder
_IRRELEVANT_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
_lock = threading.Lock()  # LLVM is for one thread at a time


@functools.cache
def _compilers() -> str:
    """A digest of this folder, of Numba's and llvmlite's versions, and of Numba's settings."""
    versions: list[Path] = []
    for package in ("numba", "llvmlite"):
        spec = importlib.util.find_spec(package)
        if spec and spec.origin:
            versions += Path(spec.origin).parent.glob("_version.py")
    settings = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    relevant = sorted(item for item in settings.items() if item[0] not in _IRRELEVANT_SETTINGS)
    sources = [*Path(__file__).parent.glob("*.py"), *versions]
    if SETTINGS_FILE.is_file():
        sources.append(SETTINGS_FILE)
    return cache.digest(cache.digest_of_files(sources), relevant)


@functools.cache
def _name_of(function: Function) -> str:
    """The beginning of a kernel's entries. It changes with any source that it is built from."""
    made_from = cache.digest(_sources.digest_of(function), _compilers())
    return f"{function.__name__}-{made_from}"


def is_cached(function: Function) -> bool:
    """Whether loading a kernel is likely to be quick."""
    return cache.has_any(_name_of(function))


class CachedKernel:
    """Cached code, as a function of the kernel's own arguments."""

    def __init__(self, entry: Any, kinds: list[Any], gives: str, description: str) -> None:
        self._entry = entry
        self._kinds = kinds
        self._gives = gives
        self._description = description

    def bound(self, *args: Any) -> Callable[[], Any]:
        """The call with these arguments, for one thread to make as often as it likes."""
        words = [0]  # for the result
        given: list[Any] = []
        _arguments.flatten(args, words, given)
        if given != self._kinds:
            raise TypeError(f"{self._description} was compiled for other arguments")
        return functools.partial(self._run, array("q", words), args)

    def _run(self, row: "array[int]", _kept_alive: tuple[Any, ...]) -> Any:
        if self._entry(row.buffer_info()[0]):
            raise RuntimeError(f"{self._description} has failed")
        return _arguments.result_of(row[0], self._gives)

    def __call__(self, *args: Any) -> Any:
        return self.bound(*args)()


def compiled(function: Function, description: str, args: tuple[Any, ...]) -> Function:
    """The compiled form of a kernel, for arguments like these."""
    with _lock, clock.standing():
        from clew.jit import _linking

        kinds = _arguments.kinds_of(args)
        name = f"{_name_of(function)}-{cache.digest(_linking.processor(), kinds)}"
        code = cache.get(name)
        if code is None:
            from clew.jit import _compiler

            code = _compiler.object_code(function, description, args)
            if not cache.put(name, code):
                warn("compiled code cannot be cached; set CLEW_CACHE_DIR to a writable folder")
        if entry := _linking.link(code):
            return CachedKernel(entry, kinds, code.gives, description)
        from clew.jit import _compiler

        return _compiler.dispatcher(function, description, args, cache.folder() / name)
