"""Everything that touches Numba itself, imported only when a kernel has to be compiled."""

import pickle
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, overload, register_jitable

from clew.jit import _entry, _linking, _vectors, bits, marks
from clew.jit._linking import Code

Function = Callable[..., Any]
# `_nrt` is private to Numba. Off, arrays are passed to helpers without reference counting.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Functions that LLVM may call by itself: to probe the stack, or for arithmetic that a chip lacks.
_RUNTIME = re.compile(rb"(__chkstk\w*|__[a-z]+[sdth][if][234]?)\0")


def _define_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    """Have compiled code use one machine instruction in place of a Python function."""

    def typed(_: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    instruction = intrinsic(typed)
    overload(function, jit_options={**OPTIONS, "forceinline": True})(
        lambda word: lambda word: instruction(word)
    )


_define_instruction(bits.bit_count, lambda builder, word: builder.ctpop(word))
_define_instruction(bits.lowest_bit, lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
_vectors.define()


def _register_helpers() -> None:
    """Show Numba the helpers that have been marked since it last looked."""
    while marks.pending_helpers:
        function, inlined = marks.pending_helpers.pop()
        register_jitable(forceinline=inlined, **OPTIONS)(function)


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, dispatcher: Any, description: str) -> None:
        self._dispatcher = dispatcher
        self._description = description

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._dispatcher:
            for listener in marks.compile_listeners:
                listener(self._description)

    def on_end(self, ended: Any) -> None:
        """The end is plain to see."""


def _compile(jitted: Any, description: str, args: tuple[Any, ...]) -> None:
    _register_helpers()
    with event.install_listener("numba:compile", _Announcer(jitted, description)):
        try:
            jitted.compile(tuple(map(numba.typeof, args)))
        except OSError:  # a full disk: the code is compiled, and only saving it failed
            if not jitted.signatures:
                raise


def _code_of(compiled: Any, gives: str) -> Code:
    with global_compiler_lock:
        _, _, (kernel, _) = compiled.library.serialize_using_object_code()
        entry = _linking.object_of(str(_entry.module_for(compiled)))
        module = binding.parse_assembly(compiled.library.get_llvm_str())
    named = [*module.functions, *module.global_variables]
    declared = [symbol.name for symbol in named if symbol.is_declaration]
    needs = [name for name in declared if name.encode() in kernel]
    needs += (name.decode() for name in _RUNTIME.findall(kernel))
    return Code((kernel, entry), tuple(needs), gives)


def object_code(function: Function, description: str, args: tuple[Any, ...]) -> Code:
    """A kernel as code that can be cached; which is empty if it must be left to Numba."""
    if numba.config.BOUNDSCHECK or not _entry.can_take(numba.typeof(args)):
        return Code()  # only Numba can say which index was wrong
    jitted = numba.njit(no_cpython_wrapper=True, **OPTIONS)(function)
    _compile(jitted, description, args)
    (compiled,) = jitted.overloads.values()
    gives = _entry.kind_of_result(compiled.signature.return_type)
    if gives is None or compiled.library.has_dynamic_globals:
        return Code()
    try:
        return _code_of(compiled, gives)
    except (AttributeError, TypeError, ValueError, RuntimeError):  # a Numba that works otherwise
        return Code()


def _cached_in(folder: Path, function: Function) -> Any:
    jitted = numba.njit(nogil=True, **OPTIONS)(function)
    usual = numba.config.CACHE_DIR
    with suppress(OSError, RuntimeError):  # and then it is not cached
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        numba.config.CACHE_DIR = str(folder)
        jitted.enable_caching()
    numba.config.CACHE_DIR = usual
    return jitted


def dispatcher(
    function: Function, description: str, args: tuple[Any, ...], folder: Path
) -> Function:
    """A kernel as Numba runs it, with Numba's cache in a folder of its own.

    That cache watches only the entry's file, and would miss an edit to a helper elsewhere.
    """
    jitted = _cached_in(folder, function)
    try:
        _compile(jitted, description, args)
    except (pickle.UnpicklingError, EOFError, OSError):  # a damaged cache
        shutil.rmtree(folder, ignore_errors=True)
        jitted = _cached_in(folder, function)
        _compile(jitted, description, args)
    jitted.disable_compile()
    return jitted  # type: ignore[no-any-return]
