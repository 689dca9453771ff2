"""Everything that touches Numba itself, imported only when a job is large enough to pay for it."""

import hashlib
import inspect
import os
import pickle
import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from llvmlite import binding, ir
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from clew.errors import warn
from clew.jit import bits, kernel

# `_nrt` is private to Numba. Off, arrays are passed to helpers without reference counting.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_lock = threading.Lock()


def _define_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    def typed(_: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    instruction = intrinsic(typed)
    overload(function, jit_options={**OPTIONS, "forceinline": True})(
        lambda word: lambda word: instruction(word)
    )


_define_instruction(bits.bit_count, lambda builder, word: builder.ctpop(word))
_define_instruction(bits.lowest_bit, lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))


def register_helpers() -> None:
    while kernel.pending_helpers:
        function, inlined = kernel.pending_helpers.pop()
        register_jitable(forceinline=inlined, **OPTIONS)(function)


def _cache_folder(function: Callable[..., Any]) -> Path | None:
    """A writable folder named for every source that the kernel is built from.

    Numba's own cache watches only the entry's file, and would miss an edit to a helper elsewhere.
    It also numbers a function's files without a lock, so each kind of processor has its own.
    """
    entry = Path(inspect.getfile(function))
    own = entry.parent.glob("*.py") if entry.parent.name == "_kernel" else [entry]
    target = numba.config.CPU_NAME or binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK} {target}".encode())
    for source in sorted([*own, *Path(__file__).parent.glob("*.py")]):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("clew")
    folder = Path(root, f"{function.__name__}-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, dispatcher: Any, description: str) -> None:
        self._dispatcher, self._description = dispatcher, description

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._dispatcher:
            for listener in kernel.compile_listeners:
                listener(self._description)

    def on_end(self, ended: Any) -> None:
        """The end is plain to see."""


def _compile(
    function: Callable[..., Any], description: str, signature: Any, folder: Path | None
) -> Any:
    usual = numba.config.CACHE_DIR
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    if folder:
        numba.config.CACHE_DIR = str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
    with event.install_listener("numba:compile", _Announcer(dispatcher, description)):
        try:
            dispatcher.compile(signature)
        except OSError:  # a full disk: the code is compiled, and only saving it failed
            if not dispatcher.signatures:
                raise
    dispatcher.disable_compile()
    return dispatcher


def _build(function: Callable[..., Any], description: str, args: tuple[Any, ...]) -> Any:
    with _lock:
        register_helpers()
        signature = tuple(map(numba.typeof, args))
        folder = _cache_folder(function)
        if folder is None:
            warn("compiled code cannot be cached; set NUMBA_CACHE_DIR to a writable folder")
            return _compile(function, description, signature, None)
        try:
            return _compile(function, description, signature, folder)
        except (pickle.UnpicklingError, EOFError, OSError):  # a damaged cache
            shutil.rmtree(folder, ignore_errors=True)
            return _compile(function, description, signature, _cache_folder(function))


def load(function: Callable[..., Any], description: str, args: tuple[Any, ...]) -> Any:
    return kernel.interruptibly(lambda: _build(function, description, args))
