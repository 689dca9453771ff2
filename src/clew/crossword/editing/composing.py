"""Choose among the entries' clues, so that a puzzle has a newspaper's mix of kinds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from clew.rng import Random
from clew.words.bank import Level

K = TypeVar("K")
Rank = tuple[int, ...]
SCENE_WORDS = 8  # a clue this long tells more than a definition does
# The share of a puzzle's clues that should be of each kind. The rest are plain.
MIXES: dict[Level, dict[str, float]] = {
    "child": {"blank": 0.2},
    "easy": {"wordplay": 0.025, "blank": 0.095, "spoken": 0.07, "scene": 0.14},
    "hard": {"wordplay": 0.12, "blank": 0.04, "spoken": 0.05, "scene": 0.14},
}


def kind_of(clue: str) -> str:
    if clue.endswith("?"):
        return "wordplay"
    if "___" in clue:
        return "blank"
    if clue.startswith('"') and clue.endswith('"'):
        return "spoken"
    return "scene" if len(clue.split()) >= SCENE_WORDS else "plain"


def composed(
    options: Mapping[K, Sequence[str]],
    rank: Callable[[K, str], Rank],
    level: Level,
    used: Counter[str],
    random: Random,
) -> dict[K, str]:
    """One of each slot's clues, which is then counted as `used`.

    It is one of least `rank`, and of those, of the kind that is furthest short of its share. The
    slots with the least choice go first, so that the others can make up for them.
    """
    wanted = {kind: share * len(options) for kind, share in MIXES[level].items()}
    # Each count starts at a random fraction, so that a mini has a rare kind now and then.
    counts = {kind: random.fraction() for kind in wanted}

    def best(slot: K) -> list[str]:
        ranks = {clue: rank(slot, clue) for clue in options[slot]}
        least = min(ranks.values())
        return [clue for clue in ranks if ranks[clue] == least]

    def plenty(clue: str) -> float:
        kind = kind_of(clue)
        return counts[kind] / wanted[kind] if kind in wanted else 1

    slots = list(options)
    random.shuffle(slots)
    slots.sort(key=lambda slot: len(set(map(kind_of, best(slot)))))
    chosen = {}
    for slot in slots:
        clues = best(slot)
        random.shuffle(clues)
        clue = min(clues, key=plenty)
        if kind_of(clue) in counts:
            counts[kind_of(clue)] += 1
        used[clue] += 1
        chosen[slot] = clue
    return {slot: chosen[slot] for slot in options}
