"""The puzzles that a book must not hold again: its own so far, and those of the books to avoid."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from clew.book import plan as plans
from clew.book.entries import Entry, fingerprint_of, held_by
from clew.book.plan import Plan, is_new
from clew.errors import warn
from clew.messages import Message, Option
from clew.text import listed

MOST_NAMED = 8


def _frozen_puzzles(plan: Plan) -> Iterator[tuple[str, Any]]:
    for part in plan.parts:
        if is_new(part):
            hint = Message("name the folder that ", Option("freeze"), " made of it")
            raise part["place"].error("a book to avoid must be frozen", hint)
        yield from ((part["kind"], puzzle) for puzzle, _ in held_by(plan, part))


class Avoided:
    """The puzzles of the earlier books that a plan names.

    A frozen book stands by itself, so it is built even if those have gone.
    """

    def __init__(self, plan: Plan, *, is_needed: bool) -> None:
        self._puzzles: dict[str, list[Any]] = {}
        self.names: dict[Hashable, str] = {}  # by their fingerprints
        for name in plan.settings.get("avoid", []):
            if not is_needed and not plan.path(name).exists():
                warn(f"{plan.path(name)} is not there, so this book was not compared with it")
                continue
            earlier = _frozen_puzzles(plans.read(plan.path(name)))
            for number, (kind, puzzle) in enumerate(earlier, 1):
                self._puzzles.setdefault(kind, []).append(puzzle)
                self.names[fingerprint_of(kind, puzzle)] = f"{number} of {name}"

    def of_kind(self, kind: str) -> list[Any]:
        return self._puzzles.get(kind, [])


def tell_of_repeats(entries: Sequence[Entry], avoided: Avoided) -> None:
    names = dict(avoided.names)
    repeats = []
    for number, entry in enumerate(entries, 1):
        fingerprint = entry.fingerprint
        if fingerprint in names:
            repeats.append(f"puzzle {number} repeats puzzle {names[fingerprint]}")
        else:
            names[fingerprint] = str(number)
    if repeats:
        warn(f"{listed(repeats, MOST_NAMED)}, perhaps turned or relabelled")
