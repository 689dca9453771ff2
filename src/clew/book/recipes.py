"""What each new puzzle of a plan is to be, and the seed that it comes from.

A puzzle's seed depends on the book's seed and on its own section's keys, and not on the section's
place, its title or its count. So the rest of a plan can change, and the puzzle stays.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle, islice
from typing import Any, NamedTuple

from clew.book.plan import Plan, is_new
from clew.kinds import KINDS
from clew.publishing.kind import Kind
from clew.records import Record
from clew.rng import seed_of


class Slot(NamedTuple):
    """One new puzzle of a part: the `number`th of its `stage`, both from 0."""

    stage: int
    number: int
    recipe: Record


def stages_in_turn(count: int, stages: int) -> Iterator[int]:
    """Each puzzle's stage, in the order that they are made. A larger count only adds to this.

    Even a few puzzles reach the last stage.
    """
    first_round = dict.fromkeys([0, stages - 1, (stages - 1) // 2, *range(stages)])
    return islice(chain(first_round, cycle(range(stages))), count)


def _in_turn(values: list[Any], stage: int, number: int, stages: int) -> Any:
    """If the two lengths share a factor, a stage would never meet some values; so those slip by one
    after each whole round."""
    at = stage + number * stages
    if math.gcd(stages, len(values)) > 1:
        at += at // math.lcm(stages, len(values))
    return values[at % len(values)]


def _keys_of(kind: Kind, part: Record) -> Record:
    """Those that say what its puzzles are, and not how many."""
    keys = {key: part[key] for key in kind.keys if key in part and key != "count"}
    return keys | ({"make": True} if "make" in keys else {})


def slots_of(part: Record) -> list[Slot]:
    """A part's new puzzles, in the order that they are made. They are printed by stages."""
    kind = KINDS[part["kind"]]
    keys = _keys_of(kind, part)
    staged = {key: keys[key] for key in kind.stages if key in keys}
    turning = {key: keys[key] for key in kind.turns if key in keys}
    stages = max(map(len, staged.values()), default=1)
    count: int = part["count"] if "count" in part else part.get("make", True)
    if count is True:
        count = max([stages, *map(len, turning.values())])
    slots = []
    made: Counter[int] = Counter()
    for stage in stages_in_turn(count, stages):
        recipe = dict(keys)
        for key, values in staged.items():
            recipe[key] = values[stage * len(values) // stages]
        for key, values in turning.items():
            recipe[key] = _in_turn(values, stage, made[stage], stages)
        slots.append(Slot(stage, made[stage], recipe))
        made[stage] += 1
    return slots


def as_written(recipe: Record) -> Record:
    """A recipe as a plan would state it."""
    return {
        key: "x".join(map(str, value)) if isinstance(value, tuple) else value
        for key, value in recipe.items()
    }


def seeds_of(plan: Plan) -> Iterator[int]:
    """A seed for each of a plan's parts.

    Parts that ask for just the same must still differ. Each after the first is told apart by its
    section's title, and failing that, by its order.
    """
    seen: Counter[int] = Counter()
    for section in plan.sections:
        for part in section["parts"]:
            keys = _keys_of(KINDS[part["kind"]], part) if is_new(part) else None
            seed = seed_of(plan.seed, part["kind"], part.get("seed", keys))
            if seen[seed]:
                seed = seed_of(seed, section.get("title", ""))
            seen[seed] += 1
            yield seed if seen[seed] == 1 else seed_of(seed, seen[seed])
