"""A kernel is a plain function over NumPy arrays that Numba can also compile."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")
LOADING_SECONDS = 0.6  # to import Numba and read a kernel from its cache

# Functions that kernels call, not yet shown to Numba, each with whether to inline it.
pending_helpers: list[tuple[Callable[..., Any], bool]] = []
# Each is called with a kernel's description when it has to be compiled, not loaded from disk.
compile_listeners: list[Callable[[str], None]] = []


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. Like a kernel, it must allocate nothing."""
    pending_helpers.append((function, False))
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a helper that is too small or too hot to pay for a call."""
    pending_helpers.append((function, True))
    return function


def table(integers: str, reals: str = "", kind: str = "i8") -> np.dtype[Any]:
    """The type of an array of records, whose fields a kernel reads as attributes."""
    fields = [(name, kind) for name in integers.split()] + [(name, "f8") for name in reals.split()]
    if hidden := [name for name, _ in fields if hasattr(np.record, name)]:
        raise ValueError(f"NumPy's own attributes would hide the fields {hidden}")
    return np.dtype((np.record, np.dtype(fields, align=True)))


def viewed(arrays: Any) -> Any:
    """An array, or a named tuple of them, as memoryviews. A kernel that only indexes them then gets
    Python's own numbers, which are far quicker than NumPy's but do not wrap."""
    return type(arrays)(*map(viewed, arrays)) if isinstance(arrays, tuple) else arrays.data


def interruptibly(work: Callable[[], Any]) -> Any:
    """Run `work` in a thread, so that Ctrl-C need not wait for LLVM or a kernel."""
    from concurrent.futures import Future, wait

    result: Future[Any] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not result.done():
        wait([result], timeout=0.1)
    return result.result()


class Kernel(Generic[P, R]):
    """An entry point with two forms that give the same results, bit for bit."""

    def __init__(self, function: Callable[P, R], description: str) -> None:
        self._function, self._description = function, description
        self._compiled: Callable[P, R] | None = None
        self._interpreted_seconds = 0.0
        self._lock = threading.Lock()

    @property
    def is_loaded(self) -> bool:
        return self._compiled is not None

    @property
    def may_interpret(self) -> bool:
        """False once Numba is loaded, or many small jobs have cost as much as loading it would."""
        return not self.is_loaded and self._interpreted_seconds < LOADING_SECONDS

    def interpreted(self, *args: P.args, **kwargs: P.kwargs) -> R:
        started = time.perf_counter()
        with np.errstate(over="ignore"):  # machine integers wrap
            result = self._function(*args, **kwargs)
        self._interpreted_seconds += time.perf_counter() - started
        return result

    def load(self, *args: P.args, **kwargs: P.kwargs) -> Callable[P, R]:
        """The compiled form for arguments of these types, which is all that it will accept."""
        with self._lock:
            if self._compiled is None:
                from clew.jit import _compiler

                self._compiled = _compiler.load(self._function, self._description, args)
            return self._compiled

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._compiled or self.load(*args, **kwargs))(*args, **kwargs)
