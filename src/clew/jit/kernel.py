"""A kernel is a plain function over NumPy arrays that Numba can also compile."""

import os
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

import numpy as np

from clew.jit import _loading
from clew.jit.marks import viewed

P = ParamSpec("P")
R = TypeVar("R")
LOADING_SECONDS = 0.05  # to read a kernel from the cache
# A kernel that is not there takes seconds to compile, but that is paid only once.
SECONDS_BEFORE_COMPILING = 0.6


class Slice(NamedTuple):
    """An argument for `Kernel.run`: how much work each form does between looks at the clock."""

    interpreted: int
    compiled: int


def is_disabled() -> bool:
    """Whether the user has turned compiling off, as for a debugger."""
    if setting := os.environ.get("NUMBA_DISABLE_JIT"):
        return setting != "0"
    return _is_disabled_in_a_file()


@cache
def _is_disabled_in_a_file() -> bool:
    if not _loading.SETTINGS_FILE.is_file():
        return False
    import numba

    return bool(numba.config.DISABLE_JIT)


def interruptibly(work: Callable[[], Any]) -> Any:
    """Run `work` in a thread, so that Ctrl-C need not wait for LLVM or a kernel."""
    results = []
    errors = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
    if errors:
        raise errors[0]
    return results[0]


class Kernel(Generic[P, R]):
    """An entry point with two forms that give the same results, bit for bit.

    If it `takes_views`, it only indexes its arrays, and so is interpreted on them as `viewed`.
    """

    def __init__(
        self, function: Callable[P, R], description: str, *, takes_views: bool = False
    ) -> None:
        self._function = function
        self._description = description
        self._takes_views = takes_views
        self._compiled: Callable[P, R] | None = None
        self._seconds_without = 0.0
        self._lock = threading.Lock()

    @property
    def may_interpret(self) -> bool:
        """False once it is loaded, or doing without it has cost as much as loading it would."""
        if self._compiled is not None:
            return False
        if is_disabled():
            return True
        if self._seconds_without >= SECONDS_BEFORE_COMPILING:
            return False
        return self._seconds_without < LOADING_SECONDS or not _loading.is_cached(self._function)

    def did_without(self, seconds: float) -> None:
        """Count some time that went on work which the compiled form could have done."""
        self._seconds_without += seconds

    def interpreted(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the function as Python."""
        started = time.perf_counter()
        given: Any = map(viewed, args) if self._takes_views else args
        with np.errstate(over="ignore"):  # machine integers wrap
            result = self._function(*given, **kwargs)
        self.did_without(time.perf_counter() - started)
        return result

    def load(self, *args: P.args, **kwargs: P.kwargs) -> Callable[P, R]:
        """The compiled form for arguments of these types, which is all that it will accept."""
        if is_disabled():
            return self.interpreted
        with self._lock:
            if self._compiled is None:
                self._compiled = interruptibly(
                    lambda: _loading.compiled(self._function, self._description, args)
                )
            return self._compiled

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the compiled form."""
        compiled = self._compiled or self.load(*args, **kwargs)
        return compiled(*args, **kwargs)

    def bound(self, *args: P.args, **kwargs: P.kwargs) -> Callable[[], R]:
        """The compiled form with these arguments, for a call that is short and often repeated."""
        compiled = self.load(*args, **kwargs)
        if isinstance(compiled, _loading.CachedKernel):
            return compiled.bound(*args)
        return partial(compiled, *args, **kwargs)

    def run(self, *args: Any, is_small: bool = True) -> R:
        """Run whichever form pays. A job that is not small is always compiled.

        Any `Slice` among the arguments becomes that form's number.
        """
        interprets = is_disabled() or (is_small and self.may_interpret)
        given: Any = [arg[0 if interprets else 1] if type(arg) is Slice else arg for arg in args]
        if interprets:
            return self.interpreted(*given)  # type: ignore[call-arg]
        return self(*given)  # type: ignore[call-arg]
