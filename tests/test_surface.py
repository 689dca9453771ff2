"""What the manual shows is kept for ever. fixtures/surface.txt lists it.

A line there goes only with an upgrade step in CHANGELOG.md. After adding to the manual, rewrite the
file with `CLEW_PIN=1`.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import os
import re
import shlex
import shutil

import click

from clew import InputError, calc, maze
from clew.cli.main import clew as root_command
from clew.search import OutOfTime
from tests.processes import EXAMPLES, ROOT

PINNED = ROOT / "tests/fixtures/surface.txt"
MANUAL = "".join(page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
CODE = "\n".join(re.findall(r"```pycon.*?```|`[^`\n]+`", MANUAL, re.DOTALL))
PACKAGES = re.findall(r"## `(clew\.\w+)`", MANUAL)
WITH_JSON = """
crossword fill ring.xd
crossword layout space.txt
crossword pattern 5
crossword make --size 5
crossword check ring.xd
crossword convert ring.xd
crossword suggest ring.xd 1A
crossword match c?t
crossword topics
crossword themes
wordsearch space.txt
sudoku solve sudoku.txt
sudoku count sudoku.txt
sudoku explain sudoku.txt
sudoku hint sudoku.txt
sudoku colour sudoku.txt
sudoku model sudoku.txt
sudoku rate sudoku.txt
sudoku generate --size 4
maze solve maze.txt --show tried
maze solve maze.txt --show distances
maze generate 2x2
queens list 4
queens list 4 --trace
queens one 4
queens count 4
fractal koch --order 0
calc 1+1 --steps
calc 1+1 --to-postfix
"""


def parameters(name, function):
    """Where each may stand, and what it defaults to."""
    public = [
        each for each in inspect.signature(function).parameters.values() if each.name[0] != "_"
    ]
    for at, each in enumerate(public):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else at
        value = ... if isinstance(each.default, os.PathLike) else each.default  # as installed
        default = "" if value is each.empty else f" = {value!r}"
        yield f"{name}({each.name}: {place}{default})"


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)
        return
    yield from (
        f"{name} is a {base.__name__}" for base in kind.__mro__[1:-1] if issubclass(base, Exception)
    )
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    inherited = [each for base in kind.__mro__ if "clew" in base.__module__ for each in vars(base)]
    if issubclass(kind, maze.AnyMaze):  # its methods are for the solvers, and share their names
        inherited = [each for each in inherited if not callable(getattr(kind, each))]
    for member in dict.fromkeys([*fields, *inherited]):
        if member[0] != "_":
            yield f"{name}.{member}"
            if inspect.isfunction(getattr(kind, member, None)):
                yield from parameters(f"{name}.{member}", getattr(kind, member))
    is_called = f"{kind.__name__}(" in CODE
    if is_called and (inspect.isfunction(kind.__init__) or hasattr(kind, "_fields")):
        yield from parameters(name, kind)


def public_names():
    for package in ["clew", *PACKAGES]:
        module = importlib.import_module(package)
        for member in module.__all__:
            yield package, member, getattr(module, member)


def python_surface():
    for package, member, value in public_names():
        name = f"{package}.{member}"
        yield name
        if inspect.isclass(value):
            yield from members(name, value)
        elif callable(value):
            yield from parameters(name, value)


def attribute_surface():
    """Attributes that only an instance shows."""
    examples = {
        "clew.InputError()": InputError("cause"),
        "clew.calc.ExpressionError()": calc.ExpressionError("cause"),
        "clew.search.OutOfTime()": OutOfTime(0),
        "clew.maze.generate()": maze.generate(2, 2),
    }
    for name, example in examples.items():
        yield from (f"{name}.{each}" for each in vars(example) if each[0] != "_")


def is_shown(line):
    """Whether the manual has each name of a line, such as the function's and the argument's."""
    names = re.findall(r"\w+", re.split(r": | = | is a ", line)[0])
    return all(re.search(rf"\b{name}\b", CODE) for name in names)


def command_surface(command=root_command, name="clew"):
    yield name
    for parameter in command.params:
        for option in parameter.opts if isinstance(parameter, click.Option) else ():
            yield f"{name} {option}"
            yield from (
                f"{name} {option} {each}" for each in getattr(parameter.type, "choices", ())
            )
    for each in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from command_surface(command.get_command(None, each), f"{name} {each}")


def keys(value, path):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        yield from keys(inner[0] if isinstance(inner, list) and inner else inner, f"{path}.{key}")


def test_the_surface_is_as_pinned(clew, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    pinned = set(PINNED.read_text("utf-8").splitlines())
    surface = {*filter(is_shown, [*python_surface(), *attribute_surface()]), *command_surface()}
    for line in WITH_JSON.strip().splitlines():
        answer = json.loads(clew(*shlex.split(line), "--json").out.splitlines()[0])
        is_group = isinstance(root_command.get_command(None, line.split()[0]), click.Group)
        name = line.split()[: 2 if is_group else 1]
        surface.update(keys(answer, f"clew {' '.join(name)} --json "))
    assert pinned - surface == set(), "these have been taken away or changed"
    if os.environ.get("CLEW_PIN"):
        PINNED.write_text("".join(f"{line}\n" for line in sorted(surface)), "utf-8")
    else:
        assert surface - pinned == set(), "these are new: if they are meant to be public, pin them"
