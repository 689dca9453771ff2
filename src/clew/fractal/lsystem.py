"""L-systems: rewrite every symbol at once, again and again, then let a turtle follow the result."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from clew.errors import InputError, whole_number
from clew.fractal import _kernel as turtle
from clew.fractal.curve import MAX_SEGMENTS, Curve, too_large
from clew.jit import Array, Kernel
from clew.jit.kernel import viewed

MAX_SYMBOLS = 200_000_000  # after rewriting; for a system that grows slowly, over all its orders
MAX_ORDER = 1_000
MAX_TEXT = 20_000
GOOD_SEGMENTS, GOOD_SYMBOLS = 5_000, 60_000  # the default order stays within both
INTERPRETED_SYMBOLS, SLICE = 200_000, 2_000_000
_FRACTINT_SYMBOL = re.compile(r"@[IQ]*[\d.]*|[\\/C<>][\d.]*|\S")
_COMMANDS = "+-|[]"

_advance = Kernel(turtle.advance, "the turtle")


class RuleError(InputError):
    """`rule` is the symbol whose rule is at fault, or "" for the axiom; `at` is where in it."""

    rule, at = "", 0


def _fault(rule: str, at: int, cause: str) -> RuleError:
    where = f"the rule for {rule}" if rule else "the axiom"
    error = RuleError(f"{cause}, at position {at + 1} of {where}")
    error.rule, error.at = rule, at
    return error


@dataclass(frozen=True)
class LSystem:
    """The letters in `draw` draw a step and `f` moves one; `+` turns left by `angle` degrees, `-`
    right and `|` back; `[` and `]` save and restore the turtle. It starts along `heading`.

    With `fractint`, symbols have that program's meanings instead.
    """

    axiom: str
    rules: Mapping[str, str]
    angle: float
    draw: str = field(default="FG", kw_only=True)
    heading: float = field(default=0, kw_only=True)
    fractint: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        for name, value in (("angle", self.angle), ("heading", self.heading)):
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise InputError(f"the {name} must be a number of degrees, not {value!r}")
        if not self.axiom.strip():
            raise InputError("the axiom is empty")
        if len(self.axiom) + sum(map(len, self.rules.values())) > MAX_TEXT:
            raise InputError(f"the axiom and rules are past the limit of {MAX_TEXT:,} characters")
        for symbol in self.rules:
            if len(symbol) != 1 or symbol in _COMMANDS + "!@/\\<>C" * self.fractint:
                raise InputError(
                    f"{symbol!r} cannot have a rule", hint="a rule rewrites one letter"
                )
        self._symbols()

    def _meaning(self, symbol: str) -> tuple[int, float]:
        half = (
            360 / self.angle // 2 * self.angle
            if self.fractint and round(360 / self.angle) % 2
            else 180
        )
        shared = {
            "+": (turtle.TURN, self.angle),
            "-": (turtle.TURN, -self.angle),
            "|": (turtle.TURN, half),
        }
        if found := (shared | {"[": (turtle.PUSH, 0), "]": (turtle.POP, 0)}).get(symbol):
            return found
        if not self.fractint:
            if symbol in self.draw:
                return turtle.DRAW, 0
            return turtle.MOVE if symbol == "f" else turtle.NOTHING, 0
        if symbol[0] not in "@\\/C<>":
            plain = {
                "F": turtle.DRAW,
                "G": turtle.MOVE,
                "D": turtle.DRAW_SECOND,
                "M": turtle.MOVE_SECOND,
                "!": turtle.FLIP,
            }
            return plain.get(symbol, turtle.NOTHING), 0
        number = float(symbol[1:].lstrip("IQ") or (1 if symbol[0] in "<>" else 0))
        if symbol[0] == "@":
            return turtle.SCALE, number ** (
                (0.5 if "Q" in symbol else 1) * (-1 if "I" in symbol else 1)
            )
        action = {"C": turtle.SET_COLOUR, "<": turtle.ADD_COLOUR, ">": turtle.ADD_COLOUR}
        return action.get(symbol[0], turtle.TURN_SECOND), -number if symbol[0] in "/>" else number

    def _parsed(self, rule: str, body: str) -> Iterator[str]:
        """Brackets must match within each rule, so they match at every order."""
        opened = []
        body = body.replace("−", "-")
        for match in re.finditer(
            _FRACTINT_SYMBOL if self.fractint else r"\S", body.upper() if self.fractint else body
        ):
            if match[0] == "[":
                opened.append(match.start())
            elif match[0] == "]":
                if not opened:
                    raise _fault(rule, match.start(), "this ] has no [")
                opened.pop()
            elif match[0] in ("–", "—"):  # it may have replaced - or --
                raise _fault(rule, match.start(), "a word processor's dash must be - or --")
            elif match[0] in ("=", "→") and not self.fractint:
                raise _fault(rule, match.start(), "each rule must be given on its own")
            try:
                self._meaning(match[0])
            except (ValueError, ZeroDivisionError):
                raise _fault(rule, match.start(), f"{match[0]} has a bad number") from None
            yield match[0]
        if opened:
            raise _fault(rule, opened[-1], "this [ is never closed")

    def _symbols(self) -> dict[str, list[str]]:
        """What each symbol becomes, with the axiom under ""."""
        bodies = {
            rule: list(self._parsed(rule, body))
            for rule, body in {"": self.axiom, **self.rules}.items()
        }
        return {symbol: [symbol] for body in bodies.values() for symbol in body} | bodies

    def _sizes(self) -> Iterator[tuple[int, int]]:
        """For each order from 0, without expanding: its segments, and all symbols so far."""
        bodies = {symbol: Counter(body) for symbol, body in self._symbols().items()}
        drawn = [
            each
            for each in bodies
            if each and self._meaning(each)[0] in (turtle.DRAW, turtle.DRAW_SECOND)
        ]
        counts, written = bodies[""], 0
        while True:
            written += counts.total()
            yield sum(counts[symbol] for symbol in drawn), written
            following: Counter[str] = Counter()
            for symbol, count in counts.items():
                following.update({child: count * times for child, times in bodies[symbol].items()})
            counts = following

    def good_order(self) -> int:
        """The highest order that is quick to draw and still clear, or the first that draws."""
        best = None
        for order, (segments, written) in enumerate(islice(self._sizes(), 17)):
            is_large = segments > GOOD_SEGMENTS or written > GOOD_SYMBOLS
            if is_large and best is not None:
                break
            best = order if segments else best
        return best or 0

    def _expanded(self, order: int) -> tuple[Array, list[str]]:
        bodies = self._symbols()
        numbers = {symbol: number for number, symbol in enumerate(bodies)}
        kind = np.min_scalar_type(len(numbers))
        flat = np.array([numbers[symbol] for body in bodies.values() for symbol in body], kind)
        lengths = np.array([len(body) for body in bodies.values()])
        firsts, program = np.cumsum(lengths) - lengths, np.array([numbers[""]], kind)
        step = max(1, SLICE // int(lengths.max()))
        for _ in range(order + 1):
            pieces = [program[:0]]
            for part in (program[at : at + step] for at in range(0, len(program), step)):
                sizes = lengths[part]
                shifts = np.repeat(firsts[part] - (np.cumsum(sizes) - sizes), sizes)
                pieces.append(flat[shifts + np.arange(len(shifts))])
            program = np.concatenate(pieces)
        return program, list(bodies)

    def curve(self, order: int | None = None) -> Curve:
        """The drawing after `order` rewritings; by default, at an order that shows it well."""
        order = self.good_order() if order is None else whole_number("the order", order, 0)
        for reached, (segments, written) in enumerate(
            islice(self._sizes(), min(order, MAX_ORDER + 1) + 1)
        ):
            if segments > MAX_SEGMENTS:
                raise too_large(order, reached - 1)
            if written > MAX_SYMBOLS or reached > MAX_ORDER:
                raise too_large(
                    order, reached - 1, f"{MAX_SYMBOLS:,} symbols or {MAX_ORDER:,} rewritings"
                )
        program, symbols = self._expanded(order)
        actions, amounts = zip(
            *(self._meaning(each) if each else (0, 0) for each in symbols), strict=True
        )
        # Each rewriting nests at most as many brackets as the rules have.
        depth = (
            1
            + self.axiom.count("[")
            + order * max((body.count("[") for body in self.rules.values()), default=0)
        )
        stack = np.zeros(turtle.STATE * min(depth, len(program) + 1))
        stack[[turtle.HEADING, turtle.SENSE, turtle.STEP]] = self.heading, 1, 1
        walk = turtle.Walk(
            program.astype(np.uint16),  # MAX_TEXT allows fewer symbols than that
            np.array(actions, np.int64),
            np.array(amounts, float),
            stack,
            np.empty(4 * segments),
            np.empty(segments, np.int64),
            np.empty(segments),
            np.zeros(3, np.int64),
        )
        if len(program) <= INTERPRETED_SYMBOLS:
            turtle.advance(viewed(walk), 0, len(program))
        for start in range(0, len(program) * (len(program) > INTERPRETED_SYMBOLS), SLICE):
            _advance(walk, start, min(start + SLICE, len(program)))
        _, used, paths = walk.counters
        points, colours = walk.points[: 2 * used].reshape(-1, 2), walk.colours[:paths]
        if not np.isfinite(points).all() or np.abs(points).max(initial=0) > 1e300:
            raise InputError(f"at order {order} the steps grow too long to draw")
        return Curve(
            points,
            walk.starts[:paths],
            colours=(colours % 256).astype(int) if colours.any() else None,
        )


def rules_of(lines: Iterable[str]) -> dict[str, str]:
    """Rules written as `F=F+F`, or with an arrow."""
    rules: dict[str, str] = {}
    for line in lines:
        if not (match := re.fullmatch(r"\s*(\S)\s*(?:=|->|→|:)(.*)", line)):
            position = len(re.findall(r"^\s*\S?\s*", line)[0]) + 1
            raise InputError(
                f"the rule {line!r} needs = at position {position}",
                hint="write one symbol, =, and what it becomes",
            )
        if match[1] in rules:
            raise InputError(f"there are two rules for {match[1]}")
        rules[match[1]] = match[2]
    return rules


PRESETS = {
    "hilbert": LSystem("A", {"A": "+BF-AFA-FB+", "B": "-AF+BFB+FA-"}, 90),
    "levy": LSystem("F", {"F": "+F--F+"}, 45),
    "gosper": LSystem("F", {"F": "F-G--G+F++FF+G-", "G": "+F-GG--G-F++F+G"}, 60),
    "plant": LSystem("X", {"X": "F+[[X]-X]-F[-FX]+X", "F": "FF"}, 25, heading=80),
}
