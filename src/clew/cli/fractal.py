"""`clew fractal`."""

import difflib
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import click

from clew import fractal, text
from clew.cli import console, options
from clew.cli.output import save_pictures
from clew.cli.paper import language_option
from clew.errors import InputError
from clew.fractal import PRESETS, Curve, LSystem
from clew.fractal.classic import CLASSICS
from clew.fractal.lsystem import check_draws, rules_of
from clew.fractal.preview import preview
from clew.fractal.series import series

_PAGES = {"a4": (210, 297), "a3": (297, 420), "letter": (215.9, 279.4)}

MOST_ORDERS = 20


def _size(value: str) -> float | tuple[float, float]:
    """The longer side, or a page's width and height, in millimetres."""
    if value.lower() in _PAGES:
        return _PAGES[value.lower()]
    if match := re.fullmatch(r"(\d+\.?\d*)(?:[x×](\d+\.?\d*))?(?:mm)?", value.lower()):
        return (float(match[1]), float(match[2])) if match[2] else float(match[1])
    raise InputError(f"--size {value!r} is not a size", hint="try 120, 200x100, a4, a3 or letter")


def _orders(value: str) -> range:
    """`0-5`; or `5`, which is the same."""
    found = re.fullmatch(r"(?:(\d{1,3})(?:-|–|\.\.))?(\d{1,3})", value.strip())
    orders = range(int(found[1] or 0), int(found[2]) + 1) if found else range(0)
    if not 1 <= len(orders) <= MOST_ORDERS:
        raise InputError(f"--orders {value!r} is not up to {MOST_ORDERS} orders", hint="try 0-5")
    return orders


def _captioned(
    curve_of: Callable[[int], Curve], orders: range, language: str
) -> list[tuple[str, Curve]]:
    """Those of these orders that draw anything. The highest is made first, as it may be refused."""
    from clew.publishing.style import Style

    say = Style(language=language).say
    curves = [(say("order", order), curve_of(order)) for order in reversed(orders)]
    drawn = [(caption, curve) for caption, curve in reversed(curves) if curve.segments]
    if not drawn:
        raise InputError("nothing is drawn at these orders")
    return drawn


def _from_file(path: str, wanted: str | None, encoding: str | None) -> LSystem:
    systems = fractal.read(path, encoding=encoding)
    by_name = {name.lower(): system for name, system in systems.items()}
    if wanted is None and len(systems) == 1:
        return next(iter(systems.values()))
    if wanted is None or wanted.lower() not in by_name:
        cause = f"there is no system {wanted!r}" if wanted else "there are several systems"
        raise InputError(
            cause, file=path, hint=f"give --name one of {text.listed(list(systems), 200, 'or')}"
        )
    return by_name[wanted.lower()]


def _key(name: str) -> str:
    return name.lower().replace("é", "e")


def _named(name: str, wanted: str | None, encoding: str | None) -> tuple[Callable[..., Curve], int]:
    """What makes a named fractal at any order, and the order that shows it well."""
    key = _key(name)
    if key in CLASSICS:
        return CLASSICS[key]
    if key in PRESETS:
        system = PRESETS[key]
    elif name == "-" or "." in name or Path(name).exists():
        system = _from_file(name, wanted, encoding)
    else:
        known = [*CLASSICS, *PRESETS]
        likely = text.listed(difflib.get_close_matches(key, known, 1) or known, last="or")
        raise InputError(f"there is no fractal {name!r}", hint=f"try {likely}")
    return system.curve, system.good_order()


def _preview(curve: Curve) -> None:
    """Print a curve as large as the terminal can show it."""
    columns, lines = shutil.get_terminal_size()
    width = max(10, min(columns - 1, 160))
    print(preview(curve, width, max(6, lines - 3), ascii_only=not console.prints_unicode()))


@click.command(
    "fractal",
    epilog=console.example(
        "clew fractal dragon --order 10 -o dragon.svg",
        'clew fractal --axiom F+F+F+F --rule "F=FF+F+F+F+FF" --angle 90 --order 2',
    ),
)
@click.argument("name", required=False)
@click.option(
    "--order", type=int, metavar="N", help="How deep to go (default: what shows it well)."
)
@click.option(
    "--orders", metavar="A-B", help="Draw these orders side by side on one page, as in 0-5."
)
@click.option("--title", default="", metavar="TEXT", help="A title for that page.")
@language_option("en")
@click.option(
    "--axiom",
    metavar="SYMBOLS",
    help="Your own L-system: F and G draw, f moves, + - turn, [ ] branch.",
)
@click.option(
    "--rule", "rules", multiple=True, metavar="X=SYMBOLS", help="A rule for it; repeat for more."
)
@click.option("--angle", type=float, metavar="DEGREES", help="Its turn (default: 90).")
@click.option(
    "--draw", metavar="LETTERS", default="FG", help="Its letters that draw (default: FG)."
)
@click.option("--name", "wanted", metavar="SYSTEM", help="Which system of a .l file to draw.")
@click.option(
    "--size", default="180", metavar="MM", help="The longer side, WIDTHxHEIGHT, a4, a3 or letter."
)
@click.option("--colour", "--color", metavar="COLOUR", help="A name or #rrggbb.")
@click.option(
    "--line-width",
    type=click.FloatRange(0, min_open=True),
    metavar="MM",
    help="Default: to suit the order.",
)
@options.encoding
@options.as_json
@options.output(*options.PICTURES)
def command(
    name: str | None,
    order: int | None,
    orders: str | None,
    title: str,
    language: str,
    axiom: str | None,
    rules: tuple[str, ...],
    angle: float | None,
    draw: str,
    wanted: str | None,
    size: str,
    colour: str | None,
    line_width: float | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Draw a fractal curve.

    NAME is koch, snowflake, sierpinski, dragon, hilbert, levy, gosper, plant, or a .l file.
    """
    if (name is None) == (axiom is None) or (name and (rules or angle is not None)):
        raise click.UsageError("give either a NAME, or --axiom with its --rule and --angle")
    page = _size(size)
    if wanted and (name is None or _key(name) in (*CLASSICS, *PRESETS)):
        raise click.UsageError("--name chooses among the systems of a .l file")
    if orders and (order is not None or as_json or not output):
        raise click.UsageError("--orders makes a picture: give -o, and neither --order nor --json")
    with console.working():
        if name is None:
            system = LSystem(
                axiom or "", rules_of(rules), 90 if angle is None else angle, draw=draw
            )
            check_draws(system)
            curve_of, usual = system.curve, system.good_order()
        else:
            curve_of, usual = _named(name, wanted, encoding)
        if orders and output:
            paper = page if isinstance(page, tuple) else _PAGES["a4"]
            curves = _captioned(curve_of, _orders(orders), language)
            save_pictures([series(curves, paper, title, colour, line_width)], output, None)
            return
        curve = curve_of(usual if order is None else order)
    if output:
        drawn = fractal.picture(curve, size=page, colour=colour, line_width=line_width)
        save_pictures([drawn], output, None)
    if as_json:
        console.show_json(curve)
    elif not curve.segments:
        console.note("note: nothing is drawn at this order")
    elif not output:
        _preview(curve)
