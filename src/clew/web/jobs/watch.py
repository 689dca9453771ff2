"""The player's jobs: the real solvers' traces, cut to a length that can be watched."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from clew import calc, crossword, fractal, queens
from clew.calc.evaluate import conversion, why_no_value
from clew.crossword import Step
from clew.draw import palette
from clew.errors import InputError, whole_number
from clew.fractal.classic import CLASSICS
from clew.fractal.lsystem import check_draws, drawable_sizes, rules_of
from clew.search import Action
from clew.web.jobs.puzzles import slot_json
from clew.web.jobs.shared import Answer, file_of
from clew.web.jobs.trees import MAX_QUEENS, MAX_WORD_GRID

MOST_STEPS = 20_000
MOST_CALC_STEPS = 400
MAX_SEGMENTS = 300_000
_LONG_RUN = re.compile(r"\d{41,}")


def _cut(steps: Iterable[Any], most: int = MOST_STEPS) -> Answer:
    """The first steps, and whether there were more."""
    taken = list(islice(steps, most + 1))
    return {"steps": taken[:most], "cut": len(taken) > most}


def words(grid: str, vocabulary: str) -> Answer:
    parsed = crossword.parse_grid(grid)
    if max(parsed.height, parsed.width) > MAX_WORD_GRID:
        raise InputError(f"a grid to watch may be up to {MAX_WORD_GRID}x{MAX_WORD_GRID}")

    def until_filled(steps: Iterable[Step]) -> Iterable[Any]:
        for action, _, slot, word in steps:
            yield action, slot and slot.name, word
            if action is Action.SOLUTION:
                return

    steps = until_filled(crossword.trace(parsed, crossword.parse_words(vocabulary)))
    return {"rows": parsed.rows, "slots": list(map(slot_json, parsed.slots)), **_cut(steps)}


def queens_steps(n: int) -> Answer:
    return _cut((step.action, step.x) for step in queens.trace(whole_number("N", n, 1, MAX_QUEENS)))


def _shortened(value: str) -> str:
    """A number with the middle of each long run of digits left out, and all its other parts."""

    def ends(digits: re.Match[str]) -> str:
        return f"{digits[0][:12]}…{digits[0][-6:]} [{len(digits[0]):,} digits]"

    return _LONG_RUN.sub(ends, value)


def calc_steps(expression: str, postfix: bool, integer: bool) -> Answer:
    reason = None if postfix else why_no_value(expression)
    if reason:
        steps = conversion(expression)
    else:
        steps = calc.steps(expression, postfix=postfix, integer=integer)
    shown = (step._replace(stack=tuple(map(_shortened, step.stack))) for step in steps)
    return _cut(shown, MOST_CALC_STEPS) | {"reason": reason}


def presets() -> Answer:
    systems = {
        name: {
            "axiom": own.axiom,
            "rules": "\n".join(map("=".join, own.rules.items())),
            "angle": own.angle,
            "heading": own.heading,
        }
        for name, own in fractal.PRESETS.items()
    }
    return {"classics": list(CLASSICS), "systems": systems}


def drawn_fractal(name: str, system: dict[str, Any], order: int | None, suffix: str) -> Answer:
    """A fractal's picture, with the size of every order that the page can show."""
    if name in CLASSICS:
        build, usual = CLASSICS[name]
        sizes = CLASSICS[name].drawable_sizes(MAX_SEGMENTS)
    else:
        rules = rules_of(line for line in system["rules"].splitlines() if line.strip())
        own = fractal.LSystem(
            system["axiom"],
            rules,
            system["angle"],
            heading=system["heading"],
            draw="".join(filter(str.isalpha, system.get("draw", "FG"))),
        )
        check_draws(own)
        build = own.curve
        usual = own.good_order()
        sizes = drawable_sizes(own, MAX_SEGMENTS)
    order = usual if order is None else whole_number("the order", order, 0)
    order = min(order, len(sizes) - 1)
    if not sizes[order]:
        return {"file": None, "order": order, "sizes": sizes}
    picture = fractal.picture(build(order), colour=palette.ACCENT)
    writers = {".png": picture.png, ".pdf": picture.pdf, ".svg": lambda: picture.svg().encode()}
    return {**file_of(writers[suffix]()), "order": order, "sizes": sizes}
