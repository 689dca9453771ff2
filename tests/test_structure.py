"""The rules of CONTRIBUTING.md about who may import what. The layers are import-linter's job."""

import ast
import graphlib
import re
from pathlib import Path

from clew.kinds import KINDS

SOURCE = Path(__file__).parent.parent / "src"
SHOWING = {"__str__", "_repr_svg_"}
PROTOCOLS = {"_replace", "_asdict", "_fields", "_repr_svg_"}  # of named tuples and notebooks
FOREIGN = {"_exit", "_getvalue", "_definitions", "_size"}  # os._exit, and in extending Numba


def name_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


PATHS = {name_of(path): path for path in sorted(SOURCE.rglob("*.py"))}
TREES = {name: ast.parse(path.read_text("utf-8")) for name, path in PATHS.items()}


def needed(node):
    """The nodes of a tree, but for those that only name a type, or let a model show itself."""
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    if not is_for_types and getattr(node, "name", None) not in SHOWING:
        yield node
        for child in ast.iter_child_nodes(node):
            yield from needed(child)


def imports(module, walk=ast.walk):
    """Each of Clew's modules that this one imports, early or late, and the name taken from it."""
    for node in walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from ((each.name, "") for each in node.names if each.name in PATHS)
        elif isinstance(node, ast.ImportFrom) and node.module in PATHS:
            for each in node.names:
                submodule = f"{node.module}.{each.name}"
                yield (submodule, "") if submodule in PATHS else (node.module, each.name)


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: {other for other, _ in imports(module, needed)} for module in PATHS}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(PATHS)


def test_a_private_module_is_imported_only_by_its_own_folder():
    strays = []
    for module, path in PATHS.items():
        for other, _ in imports(module):
            parts = other.split(".")
            for depth, part in enumerate(parts):
                if is_private(part) and not path.is_relative_to(SOURCE.joinpath(*parts[:depth])):
                    strays.append((module, other))
    assert strays == []


def test_a_private_name_is_used_only_by_its_own_module():
    strays = []
    for module, tree in TREES.items():
        strays += [(module, name) for _, name in imports(module) if is_private(name)]
        nodes = list(ast.walk(tree))
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        defined = {each.attr for each in attributes if ast.unparse(each.value) == "self"}
        defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        defined |= {node.target.id for node in nodes if is_annotated_name(node)}
        private = {each.attr for each in attributes if is_private(each.attr)}
        strays += [(module, name) for name in private - defined - PROTOCOLS - FOREIGN]
    assert strays == []


def is_annotated_name(node):
    return isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)


def test_only_the_command_names_its_options():
    strays = [
        (module, node.value)
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.search(r"(?<![\w-])--[a-z]{2}", re.sub("`clew .*?`", "", node.value))
    ]
    assert [each for each in strays if not each[0].startswith("clew.cli")] == []


def test_books_and_the_player_reach_puzzles_only_through_the_table():
    below = {"clew.kinds", "clew.publishing", "clew.search", "clew.draw"}
    puzzles = {f"clew.{name}" for name in KINDS}
    reached = {
        ".".join(other.split(".")[:2])
        for module in PATHS
        if module.startswith(("clew.book", "clew.play", "clew.web.jobs.book"))
        if module != "clew.book.submission"  # which is only for crosswords
        for other, _ in imports(module)
    }
    assert below <= reached
    assert puzzles & reached == set()
