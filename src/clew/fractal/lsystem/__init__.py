"""L-systems: rewrite every symbol at once, again and again, then let a turtle follow the result."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from clew.errors import InputError, whole_number
from clew.fractal.curve import MAX_SEGMENTS, Curve, too_large
from clew.fractal.lsystem import _meanings
from clew.fractal.lsystem import _turtle as turtle
from clew.jit import Array, Kernel
from clew.messages import Message, Option
from clew.text import listed

MAX_SYMBOLS = 200_000_000  # after rewriting; for a system that grows slowly, over all its orders
MAX_ORDER = 1_000
MAX_TEXT = 20_000
# The default order stays within both of these.
GOOD_SEGMENTS = 5_000
GOOD_SYMBOLS = 60_000
INTERPRETED_SYMBOLS = 200_000
SLICE = 2_000_000
_FRACTINT_SYMBOL = re.compile(r"@[IQ]*[\d.]*|[\\/C<>][\d.]*|\S")
_COMMANDS = "+-|[]"
_FRACTINT_COMMANDS = _COMMANDS + "!@/\\<>C"
HIGHEST_GOOD_ORDER = 16
MOST_LISTED_ORDERS = 20
SYMBOLS_A_SEGMENT = 20  # a system that writes more than this is slow for its size

_advance = Kernel(turtle.advance, "the turtle", takes_views=True)


class RuleError(InputError):
    """`rule` is the symbol whose rule is at fault, or "" for the axiom; `at` is where in it."""

    rule = ""
    at = 0


def _fault(rule: str, at: int, cause: str) -> RuleError:
    where = f"the rule for {rule}" if rule else "the axiom"
    error = RuleError(f"{cause}, at position {at + 1} of {where}")
    error.rule = rule
    error.at = at
    return error


@dataclass(frozen=True)
class LSystem:
    """An `axiom`, `rules` that rewrite each of its letters, and how the result is drawn.

    The letters in `draw` draw a step and `f` moves one; `+` turns left by `angle` degrees, `-`
    right and `|` back; `[` and `]` save and restore the turtle. It starts along `heading`. With
    `fractint`, symbols have that program's meanings instead.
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
        commands = _FRACTINT_COMMANDS if self.fractint else _COMMANDS
        for symbol in self.rules:
            if len(symbol) != 1 or symbol in commands:
                raise InputError(
                    f"{symbol!r} cannot have a rule", hint="a rule rewrites one letter"
                )
        self._symbols()

    def _meaning(self, symbol: str) -> _meanings.Meaning:
        if self.fractint:
            return _meanings.fractint(symbol, self.angle)
        return _meanings.usual(symbol, self.angle, self.draw)

    def _parsed(self, rule: str, body: str) -> Iterator[str]:
        """A rule's symbols. Brackets must match within each rule, so they match at every order."""
        opened = []
        body = body.replace("−", "-")
        if self.fractint:
            matches = _FRACTINT_SYMBOL.finditer(body.upper())
        else:
            matches = re.finditer(r"\S", body)
        for match in matches:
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
        counts = bodies[""]
        written = 0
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
        for order, (segments, written) in enumerate(islice(self._sizes(), HIGHEST_GOOD_ORDER + 1)):
            is_large = segments > GOOD_SEGMENTS or written > GOOD_SYMBOLS
            if is_large and best is not None:
                break
            if segments:
                best = order
        return best or 0

    def _expanded(self, order: int) -> tuple[Array, list[str]]:
        """The symbols after `order` rewritings, as numbers; and the symbol that each number is."""
        bodies = self._symbols()
        numbers = {symbol: number for number, symbol in enumerate(bodies)}
        kind = np.min_scalar_type(len(numbers))
        flat = np.array([numbers[symbol] for body in bodies.values() for symbol in body], kind)
        lengths = np.array([len(body) for body in bodies.values()])
        firsts = np.cumsum(lengths) - lengths
        program = np.array([numbers[""]], kind)
        step = max(1, SLICE // int(lengths.max()))
        for _ in range(order + 1):
            pieces = [program[:0]]
            for part in (program[at : at + step] for at in range(0, len(program), step)):
                sizes = lengths[part]
                shifts = np.repeat(firsts[part] - (np.cumsum(sizes) - sizes), sizes)
                pieces.append(flat[shifts + np.arange(len(shifts))])
            program = np.concatenate(pieces)
        return program, list(bodies)

    def _segments_at(self, order: int) -> int:
        """How many segments an order has, or an InputError if it is past a limit."""
        sizes = islice(self._sizes(), min(order, MAX_ORDER + 1) + 1)
        for reached, (segments, written) in enumerate(sizes):
            if segments > MAX_SEGMENTS:
                raise too_large(order, reached - 1)
            if written > MAX_SYMBOLS or reached > MAX_ORDER:
                limit = f"{MAX_SYMBOLS:,} symbols or {MAX_ORDER:,} rewritings"
                raise too_large(order, reached - 1, limit)
        return segments

    def _walk(self, order: int) -> turtle.Walk:
        """The turtle at its start, with the whole program before it and room for what it draws."""
        segments = self._segments_at(order)
        program, symbols = self._expanded(order)
        meanings = [self._meaning(each) if each else (turtle.NOTHING, 0) for each in symbols]
        # Each rewriting nests at most as many brackets as the rules have.
        brackets = max((body.count("[") for body in self.rules.values()), default=0)
        depth = 1 + self.axiom.count("[") + order * brackets
        stack = np.zeros(turtle.STATE * min(depth, len(program) + 1))
        stack[turtle.HEADING] = self.heading
        stack[turtle.SENSE] = 1
        stack[turtle.STEP] = 1
        return turtle.Walk(
            program=program.astype(np.uint16),  # MAX_TEXT allows fewer symbols than that
            actions=np.array([action for action, _ in meanings], np.int64),
            amounts=np.array([amount for _, amount in meanings], float),
            stack=stack,
            points=np.empty(4 * segments),
            starts=np.empty(segments, np.int64),
            colours=np.empty(segments),
            counters=np.zeros(3, np.int64),
        )

    def curve(self, order: int | None = None) -> Curve:
        """The drawing after `order` rewritings; by default, at an order that shows it well."""
        order = self.good_order() if order is None else whole_number("the order", order, 0)
        walk = self._walk(order)
        length = len(walk.program)
        for start in range(0, length, SLICE):
            end = min(start + SLICE, length)
            _advance.run(walk, start, end, is_small=length <= INTERPRETED_SYMBOLS)
        paths = walk.counters[turtle.PATHS]
        points = walk.points[: 2 * walk.counters[turtle.POINTS]].reshape(-1, 2)
        colours = walk.colours[:paths]
        if not np.isfinite(points).all() or np.abs(points).max(initial=0) > 1e300:
            raise InputError(f"at order {order} the steps grow too long to draw")
        return Curve(
            points,
            walk.starts[:paths],
            colours=(colours % 256).astype(int) if colours.any() else None,
        )


def drawable_sizes(system: LSystem, most: int) -> list[int]:
    """The segments of each order from 0, as far as there are at most `most` and it stays quick."""
    sizes = []
    for segments, written in islice(system._sizes(), MOST_LISTED_ORDERS):
        if segments > most or written >= SYMBOLS_A_SEGMENT * most:
            break
        sizes.append(segments)
    return sizes


def check_draws(system: LSystem) -> None:
    """Refuse a system that draws nothing at any order, and say why."""
    letters = set(filter(str.isalpha, system.axiom + "".join(system.rules.values())))
    if not system.fractint and letters.isdisjoint(system.draw):
        drawing = listed(list(system.draw), last="or") or "a letter that draws"
        suggested = "".join(sorted(letters - {"f"})) or "F"
        raise InputError(
            f"nothing is drawn, as neither the axiom nor a rule has {drawing}",
            hint=Message("name the letters that draw, as in ", Option("draw", suggested)),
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
