"""Compile a user's functions, with the helpers and tables that they refer to."""

import copy
import dis
import inspect
import linecache
import math
import re
from collections.abc import Callable
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from clew.errors import InputError
from clew.jit.bytecode import names_used
from clew.search.compiled import _generators, _stand_ins, _sums
from clew.search.compiled._guards import USES_NUMPY, GuardedCompiler
from clew.search.compiled._kinds import Unfaithful
from clew.search.compiled._lists import Table
from clew.search.compiled._passes import GIVES_CHOICES
from clew.search.compiled._vetting import IS_VETTED

WAY_OUT = "keep to numbers, loops and lists there, or leave out compile=True"
_LIBRARIES = ("numpy", "numba", "random", "math", "cmath", "operator")
_DATA = (bool, int, float, str, tuple, list, set, frozenset, range, np.ndarray, np.generic)
_FAILURES = (
    NumbaError,
    UnsupportedBytecodeError,
    NotImplementedError,
    TypeError,
    ValueError,
    KeyError,
    ImportError,  # of SciPy, for linear algebra
)


def refusal(error: Unfaithful) -> InputError:
    why, file, line = error.args
    source = linecache.getline(file, line).strip()
    what = f"`{source}`" if source else "this"
    return InputError(
        f"compiled, {what} would not mean what it does in Python: {why}",
        file=file,
        line=line,
        hint=WAY_OUT,
    )


def blamed(function: Any, fault: str, hint: str | None = None) -> InputError:
    """An error about a whole function, at its first line."""
    code = getattr(function, "py_func", function).__code__
    cause = f"{function.__name__} {fault}"
    return InputError(cause, file=code.co_filename, line=code.co_firstlineno, hint=hint)


def _cells_of(function: FunctionType) -> dict[str, CellType]:
    """A function's closure, by the names of its variables."""
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def _is_library(value: Any) -> bool:
    name = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return (name or "").partition(".")[0] in _LIBRARIES


def _has_nan(value: Any) -> bool:
    """Python's comparisons, such as those of `max`, treat NaN otherwise than compiled ones."""
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_has_nan, value))
    return isinstance(value, float | np.ndarray) and bool(np.any(value != value))


def _is_same(now: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return isinstance(now, np.ndarray) and now.tobytes() == before.tobytes()
    try:
        return now is before or bool(now == before)
    except ValueError:  # it has arrays in it
        return len(now) == len(before) and all(map(_is_same, now, before))


class Watch:
    """The values that compiled code has frozen, so that a change to one is not missed."""

    def __init__(self, functions: list[Any]) -> None:
        self._frozen: list[tuple[str, Callable[[], Any], Any]] = []
        self._seen: set[Any] = set()
        self.uses_numpy = False
        for function in functions:
            self._add("", lambda function=function: function, [])  # type: ignore[misc]

    def _add(self, name: str, read: Callable[[], Any], names: list[str]) -> None:
        value = getattr(read(), "py_func", read())
        if isinstance(value, _DATA):
            self._frozen.append((name, read, copy.deepcopy(value)))
        if value is np or isinstance(value, np.ndarray | np.generic):
            self.uses_numpy = True
        if (
            not isinstance(value, FunctionType | ModuleType)
            or _is_library(value)
            or value in self._seen
        ):
            return
        if isinstance(value, FunctionType):
            self._seen.add(value)
            names = names_used(value.__code__)
            for variable, cell in _cells_of(value).items():
                self._add(variable, lambda cell=cell: cell.cell_contents, names)  # type: ignore[misc]
            for default in value.__defaults__ or ():
                self._add("a default", lambda default=default: default, names)  # type: ignore[misc]
        space = value.__globals__ if isinstance(value, FunctionType) else vars(value)
        for variable in space.keys() & names:
            if isinstance(value, FunctionType) or not isinstance(space[variable], ModuleType):
                self._add(variable, lambda variable=variable: space[variable], names)  # type: ignore[misc]

    def check(self) -> None:
        for name, read, before in self._frozen:
            if not _is_same(read(), before):
                cause = (
                    f"{name} has changed during the search, and compiled code would not see that"
                )
                raise InputError(
                    cause, hint="use search.best for a bound, or leave out compile=True"
                )


class Compiler:
    """Compiles the functions of one search, and keeps alive the tables that their code points
    to."""

    def __init__(self, uses_numpy: bool, keeps_columns: bool) -> None:
        self._keeps_columns = keeps_columns
        self._compensates = _sums.compensates(uses_numpy)
        total = _sums.compensated_sum if self._compensates else _sums.plain_sum
        self._built_in: dict[str, Any] = {**_stand_ins.BUILT_IN, "sum": total}
        self._uses_numpy = uses_numpy
        self._done: dict[Any, Any] = {}
        self._tables: list[Table] = []

    @property
    def has_kept_columns(self) -> bool:
        return any(table.words.dtype.names for table in self._tables)

    def _adapted(self, value: Any, names: list[str]) -> Any:
        """What Numba can use in place of a value from outside the function."""
        if value is _sums.lost_in:
            return value
        if value is sum:
            return self._dispatcher(self._built_in["sum"])
        value = getattr(value, "py_func", value)
        for name, stand_in in _stand_ins.OF_MATH.items():
            if value is vars(math)[name]:
                return self._dispatcher(stand_in)
        if value is math and _stand_ins.OF_MATH.keys() & names:
            module = ModuleType("math")
            vars(module).update(vars(math))
            for name in _stand_ins.OF_MATH.keys() & names:
                setattr(module, name, self._dispatcher(_stand_ins.OF_MATH[name]))
            return module
        if isinstance(value, FunctionType) and not _is_library(value):
            return self._dispatcher(value)
        if isinstance(value, ModuleType) and not _is_library(value):
            module = ModuleType(value.__name__)
            used = (
                name
                for name in names
                if name in vars(value) and not inspect.ismodule(vars(value)[name])
            )
            vars(module).update({name: self._adapted(vars(value)[name], names) for name in used})
            return module
        is_tuple = type(value) is tuple
        is_ragged = is_tuple and any(not isinstance(item, int | float) for item in value)
        if isinstance(value, list | range | set | frozenset) or is_ragged:
            try:
                self._tables.append(Table(value, self._keeps_columns))
            except TypeError:
                return value
            return self._tables[-1]
        return value

    def _dispatcher(self, function: FunctionType, anew: bool = False) -> Any:
        """A Numba function for a user's own, which sees compiled helpers, and tables for lists."""
        if function in self._done and not anew:
            return self._done[function]
        code = function.__code__
        steps = list(dis.get_instructions(code))
        if any(step.opname == "PUSH_EXC_INFO" for step in steps):
            raise Unfaithful(
                "`try` and `with` are not compiled", code.co_filename, code.co_firstlineno
            )
        for step in steps:
            if step.opname == "STORE_DEREF" and step.argval in code.co_freevars:
                why = f"{step.argval} is from outside, and cannot be changed"
                raise Unfaithful(why, code.co_filename, step.positions and step.positions.lineno)
        names = names_used(code)
        outside = {
            name: value
            for name, value in function.__globals__.items()
            if name in names or name[:2] == "__"
        }
        closure = {name: cell.cell_contents for name, cell in _cells_of(function).items()}
        cells = {name: CellType(value) for name, value in closure.items()}
        for name, value in [*outside.items(), *closure.items()]:
            if name[:2] != "__" and _has_nan(value):
                why = f"{name} has a value that is not a number (NaN)"
                raise Unfaithful(why, code.co_filename, code.co_firstlineno)
        if self._compensates:
            outside[_generators.LOST_IN] = _sums.lost_in
        if _generators.has_generators(code):
            outside |= closure
            twin = _generators.without_generators(function, outside)
        else:
            twin = FunctionType(
                code, outside, function.__name__, function.__defaults__, tuple(cells.values())
            )
        self._done[function] = _jitted(twin)
        vetted = [twin]
        for name, value in list(outside.items()):
            if getattr(value, "__globals__", None) is outside:  # a generator's helper
                outside[name] = _jitted(value)
                vetted.append(value)
            elif name[:2] != "__":
                outside[name] = self._adapted(value, names)
        for cell in cells.values():
            cell.cell_contents = self._adapted(cell.cell_contents, names)
        for name in self._built_in.keys() & names - outside.keys():
            outside[name] = self._dispatcher(self._built_in[name])
        outside[IS_VETTED] = vetted
        outside[USES_NUMPY] = self._uses_numpy
        return self._done[function]

    def compile(
        self, function: Any, signature: tuple[Any, ...], call: str, gives_choices: bool = False
    ) -> tuple[Any, Any]:
        """A function in machine code, and the type that it gives; or an InputError."""
        function = getattr(function, "py_func", function)
        if function in (len, sum, min, max) and len(signature) == 1:
            function = _calling(function)
        if not isinstance(function, FunctionType):
            cause = f"only a def or lambda can be compiled, not a {type(function).__name__}"
            raise InputError(cause, hint="wrap its work in one, or leave out compile=True")
        try:
            bound = inspect.signature(function).bind(*signature)
        except TypeError:
            raise blamed(function, f"must take the arguments ({call})") from None
        omitted = list(bound.signature.parameters.values())[len(signature) :]
        defaults = [parameter.default for parameter in omitted]
        whole = (*signature, *map(numba.types.Omitted, defaults))
        try:
            dispatcher = self._dispatcher(function)
            try:
                dispatcher.compile(whole)
            except NumbaError:
                if not gives_choices:
                    raise
                dispatcher = self._dispatcher(function, anew=True)
                dispatcher.py_func.__globals__[GIVES_CHOICES] = dispatcher.py_func
                dispatcher.compile(whole)
        except Unfaithful as error:
            raise refusal(_blamed_on(function, error)) from None
        except _FAILURES as error:
            raise _explained(function, error) from None
        gives = dispatcher.overloads[whole].signature.return_type
        if gives == numba.types.none:
            raise blamed(function, "returns nothing", "end it with a return")
        return dispatcher, numba.types.unliteral(gives)


def _blamed_on(function: FunctionType, error: Unfaithful) -> Unfaithful:
    """What is refused within a stand-in, such as `sum`, is the doing of the user's function."""
    why, file, _ = error.args
    code = function.__code__
    is_ours = file in (_stand_ins.__file__, _sums.__file__)
    return Unfaithful(why, code.co_filename, code.co_firstlineno) if is_ours else error


def _calling(built_in: Any) -> Any:
    return lambda x: built_in(x)


def _jitted(function: FunctionType) -> Any:
    # Bounds are checked, so that a wrong index is an IndexError, as it is in Python.
    return numba.njit(boundscheck=True, forceinline=True, pipeline_class=GuardedCompiler)(function)


def _reason(report: str) -> str:
    """The first reason in Numba's pages of report, in plainer words if it is a usual one."""
    lines = (line.strip() for line in report.splitlines())
    reason = next((line for line in lines if line and not line.startswith("Failed in")), "")
    if found := re.search(r"Unknown attribute '(\w+)' of type (list|tuple|set|range) of", report):
        return f"here a {found[2]} has no .{found[1]}; x is a list to be read, as in sum(x)"
    if re.search(r">>> (static_)?getitem\(.*, float64\)", report):
        return "an index may be a fraction: a list that has any holds only fractions; use int()"
    if re.search(r"DictType\[undefined|setitem\(DictType", report):
        return "a dict holds one kind of number; start it with an entry, as {0: 0} or {0: 0.0}"
    if "linear algebra" in report:
        return "linear algebra is not compiled; use sum()"
    calls = re.findall(r">>> (.*)", report)
    if calls and reason.startswith("No implementation"):
        if calls[0].startswith("setitem"):
            return "a list from outside, or a slice of one, cannot be changed; copy it with list()"
        return f"no compiled form of {calls[0]}"
    return reason


def _explained(function: FunctionType, error: Exception) -> InputError:
    """An error with the first reason and the first of the user's lines from Numba's report."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    places = re.findall(r"""(?:File "|\bat |\bfrom )([^"\n]+?)(?:", line | \()(\d+)""", report)
    file = function.__code__.co_filename
    line = function.__code__.co_firstlineno
    user_lines = [int(number) for name, number in places if file.endswith(name.lstrip("./"))]
    if user_lines:
        line = user_lines[0]
    source = linecache.getline(file, line).strip()
    what = f"`{source}` in {function.__name__}" if source else function.__name__
    cause = f"cannot compile {what} ({_reason(report)[:120].rstrip('.:')})"
    return InputError(cause, file=file, line=line, hint=WAY_OUT)
