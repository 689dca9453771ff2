"""Fractint's `.l` files."""

import re

from clew import files, text
from clew.errors import InputError
from clew.fractal.lsystem import LSystem, RuleError

MAX_BYTES = files.MEGABYTE


def _system(source: text.Text, name: str, start: int, items: list[tuple[int, str]]) -> LSystem:
    """One system, from the numbered lines between its braces."""
    bodies: dict[str, str] = {}
    origins: dict[str, list[tuple[int, int]]] = {}  # the line and column of each character
    turns = None
    for number, line in items:
        if angle := re.fullmatch(r"(?i)\s*angle[\s=]+(\S*)\s*", line):
            if not re.fullmatch(r"[0-9]{1,4}", angle[1]) or not int(angle[1]):
                raise source.error("the angle must be a whole number of turns in a circle", number)
            if turns not in (None, int(angle[1])):
                source.warn(f"line {number}: {name} has a second Angle, which replaces the first")
            turns = int(angle[1])
        elif item := re.fullmatch(r"(?i)\s*(?:axiom[\s=]+|(\S)\s*=)(.*)", line):
            if second := re.search(r"\s\S\s*=", item[2]):
                column = item.start(2) + second.start() + 2
                raise source.error("a rule must have a line of its own", number, column)
            rule = (item[1] or "").upper()
            bodies[rule] = bodies.get(rule, "") + item[2]
            origins.setdefault(rule, []).extend((number, at + 1) for at in range(*item.span(2)))
        else:
            raise source.error(
                f"{text.excerpt(line.strip())} is not an Angle, an Axiom or a rule such as F=F+F",
                number,
            )
    if "" not in bodies:
        raise source.error(f"{name} has no Axiom", start)
    if turns is None and re.search(r"[+|-]", "".join(bodies.values())):
        raise source.error(f"{name} has no Angle", start)
    try:
        return LSystem(bodies.pop(""), bodies, 360 / (turns or 4), fractint=True)
    except RuleError as error:
        places = origins[error.rule]
        raise source.error(error.cause, *places[min(error.at, len(places) - 1)]) from None
    except InputError as error:
        raise source.error(f"{name}: {error.cause}", start, hint=error.hint) from None


def read(path: files.File, *, encoding: str | None = None) -> dict[str, LSystem]:
    """Every system in the Fractint file at a `path`, in any `encoding`, by name."""
    source = text.read(path, MAX_BYTES, encoding)
    systems = {}
    name = None
    start = 0
    items: list[tuple[int, str]] = []
    previous = ""
    for number, line in source.lines():
        line = line.partition(";")[0].rstrip()
        if name is None:
            title, brace, line = line.partition("{")
            if not brace:
                previous = title.strip() or previous
                continue
            # A name may stand on the line above; a block with none is prose.
            name = title.strip() or (previous if len(previous.split()) == 1 else "")
            start = number
            items = []
        line, brace, _ = line.partition("}")
        if line.strip():
            items.append((number, line))
        if brace:
            if name in systems:
                source.warn(f"line {start}: a second system named {name} was skipped")
            elif name:
                systems[name] = _system(source, name, start, items)
            elif any(item.lower().split()[0] == "axiom" for _, item in items):
                source.warn(f"line {start}: a system with no name before its {{ was skipped")
            name = None
            previous = ""
    if name is not None:
        raise source.error("this { is never closed", start)
    if not systems:
        raise source.error("there is no system here", hint="one looks like Name { Angle 6 ... }")
    return systems
