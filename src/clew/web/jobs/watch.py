"""The jobs of the calculator's and the fractals' screens."""

import re
from itertools import islice
from typing import Any

from clew import calc, fractal
from clew.calc.evaluate import conversion, why_no_value
from clew.draw import palette
from clew.errors import whole_number
from clew.fractal.classic import CLASSICS
from clew.fractal.lsystem import check_draws, drawable_sizes, rules_of
from clew.web.jobs.shared import Answer, PictureSuffix, file_of

MOST_STEPS = 400
MAX_SEGMENTS = 300_000
_LONG_RUN = re.compile(r"\d{41,}")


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
    taken = list(islice(steps, MOST_STEPS + 1))
    shown = [step._replace(stack=tuple(map(_shortened, step.stack))) for step in taken[:MOST_STEPS]]
    return {"steps": shown, "cut": len(taken) > MOST_STEPS, "reason": reason}


def presets() -> Answer:
    systems = {
        name: {
            "axiom": preset.axiom,
            "rules": "\n".join(map("=".join, preset.rules.items())),
            "angle": preset.angle,
            "heading": preset.heading,
        }
        for name, preset in fractal.PRESETS.items()
    }
    return {"classics": list(CLASSICS), "systems": systems}


def drawn_fractal(
    name: str, system: dict[str, Any], order: int | None, suffix: PictureSuffix
) -> Answer:
    """A fractal's picture, with the size of every order that the page can show."""
    if name in CLASSICS:
        build, usual = CLASSICS[name]
        sizes = CLASSICS[name].drawable_sizes(MAX_SEGMENTS)
    else:
        rules = rules_of(line for line in system["rules"].splitlines() if line.strip())
        lsystem = fractal.LSystem(
            system["axiom"],
            rules,
            system["angle"],
            heading=system["heading"],
            draw="".join(filter(str.isalpha, system.get("draw", "FG"))),
        )
        check_draws(lsystem)
        build = lsystem.curve
        usual = lsystem.good_order()
        sizes = drawable_sizes(lsystem, MAX_SEGMENTS)
    order = usual if order is None else whole_number("the order", order, 0)
    order = min(order, len(sizes) - 1)
    if not sizes[order]:
        return {"file": None, "order": order, "sizes": sizes}
    picture = fractal.picture(build(order), colour=palette.ACCENT)
    return {**file_of(picture.to_bytes(suffix)), "order": order, "sizes": sizes}
