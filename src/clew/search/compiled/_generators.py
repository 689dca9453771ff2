"""Rewrite a function's generator expressions as loops, since Numba has none."""

import ast
import copy
import linecache
from types import CodeType, FunctionType
from typing import Any

from clew.jit.bytecode import codes_in
from clew.search.compiled._kinds import Unfaithful

# For each function that needs no list: what its loop does with an item, and what it gives at last.
_LOOPS = {
    "all": ("if not ITEM:\n    return False", "return True"),
    "any": ("if ITEM:\n    return True", "return False"),
    "sum": ("_total += ITEM", "return _total"),
}
_COMPENSATED = (  # as `_sums.compensated_sum`
    "for _item in (ITEM,):\n"
    "    _lost += _lost_in(_total, _item, _total + _item)\n"
    "    _total += _item",
    "return _total + _lost",
)
LOST_IN = "_lost_in"  # a global of the functions whose sums are compensated
_TAKE_EVERY_ITEM = {"list", "set", "sorted", "min", "max"}
Definition = ast.FunctionDef | ast.Lambda


def has_generators(code: CodeType) -> bool:
    return any(nested.co_name == "<genexpr>" for nested in codes_in(code))


def _outline(code: CodeType) -> tuple[Any, ...]:
    """Enough of some code to tell that a source is still its own."""
    constants = [repr(value) for value in code.co_consts if not isinstance(value, CodeType)]
    inner = [_outline(value) for value in code.co_consts if isinstance(value, CodeType)]
    names = sorted({*code.co_names, *code.co_varnames, *code.co_freevars, *code.co_cellvars})
    return code.co_code, constants, names, inner


def _definition(function: FunctionType) -> Definition:
    """A function's own node in its file."""
    code = function.__code__
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    lost = Unfaithful(
        "a generator expression needs its function's source, unchanged, in a file or a notebook",
        code.co_filename,
        code.co_firstlineno,
    )
    try:
        tree = ast.parse(source)
        again = codes_in(compile(tree, code.co_filename, "exec"))
    except SyntaxError:
        raise lost from None
    candidates = [other for other in again if other.co_firstlineno == code.co_firstlineno]
    if _outline(code) not in map(_outline, candidates):
        raise lost
    spots = [(line, col) for line, _, col, end in code.co_positions() if line and (col or end)]
    last_line, last_col = max(spots)
    holders = [
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and (node.lineno, node.col_offset) <= (last_line, last_col or 0)
        and (last_line, last_col or 0) < (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    if not holders:
        raise lost
    return holders[-1]  # the innermost


def _bound_in(node: ast.AST) -> set[str]:
    """The names that are arguments or are assigned, anywhere within a node."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return stored | {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}


def _at(place: ast.AST, source: str) -> ast.stmt:
    """A statement that is blamed on the line of `place`."""
    (statement,) = ast.parse(source).body
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


class _Filling(ast.NodeTransformer):
    def __init__(self, item: ast.expr) -> None:
        self._item = item

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._item if node.id == "ITEM" else node


class _Rewriter(ast.NodeTransformer):
    """Moves each generator to a helper, which takes the local variables that it reads."""

    def __init__(
        self, file: str, taken: set[str], local: set[str], helpers: list[ast.stmt]
    ) -> None:
        self._file = file
        self._taken = taken  # names from outside, which may hide a built-in one
        self._local = local
        self._helpers = helpers

    def _comprehension(self, node: Any) -> ast.AST:
        outer = self._local
        self._local = outer | {name for loop in node.generators for name in _bound_in(loop.target)}
        self.generic_visit(node)
        self._local = outer
        return node  # type: ignore[no-any-return]

    visit_ListComp = visit_SetComp = _comprehension  # noqa: N815

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        why = "a generator must be the one argument of all, any, sum, min, max, set, list or sorted"
        raise Unfaithful(why, self._file, node.lineno)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name(name), [ast.GeneratorExp() as generator], []) if (
                name not in self._taken | self._local
            ):
                if any(isinstance(part, ast.NamedExpr) for part in ast.walk(generator)):
                    raise Unfaithful(
                        "a generator expression cannot have := here", self._file, node.lineno
                    )
                if name in _LOOPS:
                    return self._helper_call(name, generator)
                if name in _TAKE_EVERY_ITEM:
                    node.args = [
                        ast.copy_location(
                            ast.ListComp(generator.elt, generator.generators), generator
                        )
                    ]
        return self.generic_visit(node)

    def _helper_call(self, name: str, generator: ast.GeneratorExp) -> ast.expr:
        first = generator.generators[0]
        items = self.visit(first.iter)  # which alone is worked out in the caller's scope
        first.iter = ast.copy_location(ast.Name("_items", ast.Load()), generator)
        targets = {target for loop in generator.generators for target in _bound_in(loop.target)}
        read = {part.id for part in ast.walk(generator) if isinstance(part, ast.Name)}
        passed = sorted(read & self._local - targets - {"_items"})
        on_item, end = _COMPENSATED if name == "sum" and LOST_IN in self._taken else _LOOPS[name]
        body: ast.stmt = _Filling(generator.elt).visit(_at(generator, on_item))
        for loop in reversed(generator.generators):
            for condition in reversed(loop.ifs):
                body = ast.copy_location(ast.If(condition, [body], []), generator)
            body = ast.copy_location(ast.For(loop.target, loop.iter, [body], []), generator)
        helper_name = f"_{name}_{generator.lineno}_{generator.col_offset}"
        helper: Any = _at(
            generator, f"def {helper_name}(_items, {', '.join(passed)}): _total = _lost = 0"
        )
        helper.body += [body, _at(generator, end)]
        self._helpers.append(
            _Rewriter(self._file, self._taken, {*passed, *targets}, self._helpers).visit(helper)
        )
        call: Any = _at(generator, f"{helper_name}(None, {', '.join(passed)})")
        call.value.args[0] = items
        return call.value  # type: ignore[no-any-return]


def without_generators(function: FunctionType, outside: dict[str, Any]) -> FunctionType:
    """The function rewritten. It and its helpers have `outside`, with its closure too, for their
    globals."""
    code = function.__code__
    node: Any = copy.deepcopy(_definition(function))
    if isinstance(node, ast.Lambda):
        body = [ast.copy_location(ast.Return(node.body), node.body)]
        arguments = node.args
        node = _at(node, "def _(): pass")
        node.body, node.args = body, arguments
    node.name = "_rewritten"
    node.decorator_list = []
    node.returns = None
    node.args.defaults = []
    for argument in node.args.args:
        argument.annotation = None
    helpers: list[ast.stmt] = []
    local = {*code.co_varnames, *code.co_cellvars}
    node = _Rewriter(code.co_filename, set(outside), local, helpers).visit(node)
    module = ast.fix_missing_locations(ast.Module([*helpers, node], []))
    exec(compile(module, code.co_filename, "exec"), outside)
    rewritten: FunctionType = outside.pop("_rewritten")
    rewritten.__name__ = function.__name__
    rewritten.__defaults__ = function.__defaults__
    return rewritten
