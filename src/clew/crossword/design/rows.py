"""Lay a theme across the grid in order, with each entry opposite another of its length."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from clew.crossword.design.frame import Frame, empty_frame, image_of, with_word
from clew.crossword.grid import BLOCK, Slot
from clew.crossword.rules import LONG, Rules
from clew.rng import Random

TRIES = 30  # random layouts looked at
CHOICES = 6  # of those that fit, among which the roomiest is taken
FULLEST = 0.27  # of the squares, that a theme may fill together with any ordinary partners


class Pair(NamedTuple):
    """Two places that the symmetry pairs, in reading order. None is for an ordinary entry."""

    first: str | None
    second: str | None

    @property
    def length(self) -> int:
        return len(self.first or self.second or "")


class Plan(NamedTuple):
    """Under a half turn, the pairs from the rim inwards, and any entry that is its own image.

    In a mirror, each pair has a row. One word alone is then in the middle of it, if it can be.
    """

    pairs: tuple[Pair, ...]
    centre: str | None = None

    @property
    def partner_letters(self) -> int:
        return sum(pair.length for pair in self.pairs if None in pair)

    def inside(self, pair: Pair) -> "Plan":
        return self._replace(pairs=(pair, *self.pairs))


def _can_be_centred(rules: Rules, length: int) -> bool:
    spare = rules.width - length
    return spare % (4 if rules.style == "british" else 2) == 0


def _rows(rules: Rules) -> range:
    """Those that have entries across."""
    return range(0, rules.height, 2 if rules.style == "british" else 1)


def _turning_plans(rules: Rules, words: Sequence[str]) -> list[Plan]:
    """The plans that keep the words' order under a half turn, with the least in partners.

    The lengths must read the same from both ends, so this finds the shortest palindromes that have
    them as a subsequence.
    """
    has_middle = rules.height % 2 == 1 and rules.height // 2 in _rows(rules)

    @cache
    def plans(start: int, end: int) -> list[Plan]:
        if start == end:
            return [Plan(())]
        first, last = words[start], words[end - 1]
        if end - start == 1 and has_middle and _can_be_centred(rules, len(first)):
            return [Plan((), first)]
        if end - start > 1 and len(first) == len(last):
            return [plan.inside(Pair(first, last)) for plan in plans(start + 1, end - 1)]
        found = [plan.inside(Pair(first, None)) for plan in plans(start + 1, end)]
        found += [plan.inside(Pair(None, last)) for plan in plans(start, end - 1)]
        least = min(plan.partner_letters for plan in found)
        return [plan for plan in found if plan.partner_letters == least]

    return plans(0, len(words))


def _mirror_plans(rules: Rules, words: Sequence[str]) -> list[Plan]:
    """The one plan for a mirror, unless some word can be neither centred nor beside its image."""
    pairs: list[Pair] = []
    for word in words:
        fits_twice = 2 * len(word) < rules.width
        if not fits_twice and not _can_be_centred(rules, len(word)):
            return []
        if fits_twice and pairs and pairs[-1].second is None and pairs[-1].length == len(word):
            pairs[-1] = pairs[-1]._replace(second=word)
        else:
            pairs.append(Pair(word, None))
    return [Plan(tuple(pairs))]


def plans_for(rules: Rules, words: Sequence[str]) -> list[Plan]:
    """The ways to have some words across in this order. There are none if their lengths forbid."""
    most_pairs = (rules.height + 1) // 4
    if len(words) > 2 * most_pairs + 1 or max(map(len, words), default=0) > rules.width:
        return []
    if rules.symmetry == "mirror":
        return [plan for plan in _mirror_plans(rules, words) if len(plan.pairs) < rules.height / 2]
    room = max(FULLEST * rules.height * rules.width, 4 * rules.width) - sum(map(len, words))
    return [
        plan
        for plan in _turning_plans(rules, words)
        if len(plan.pairs) <= most_pairs and plan.partner_letters <= max(room, LONG - 1)
    ]


def paired(words: Sequence[str], has_revealer: bool) -> list[str]:
    """Some words in an order whose lengths pair, as far as they can. A revealer stays last."""
    rest = list(words)
    top: list[str] = []
    middle: list[str] = []
    bottom: list[str] = []
    if has_revealer:
        bottom.append(rest.pop())
        top += [word for word in rest if len(word) == len(bottom[0])][:1]
        rest = [word for word in rest if word not in top]
    while rest:
        word = rest.pop(0)
        if mates := [other for other in rest if len(other) == len(word)]:
            rest.remove(mates[-1])
            top.append(word)
            bottom.insert(0, mates[-1])
        else:
            middle.append(word)
    return top + middle + bottom


def _random_column(rules: Rules, length: int, random: Random) -> int:
    """Where a word starts in its row: mostly against an edge, as setters have it."""
    spare = rules.width - length
    if rules.symmetry == "mirror":
        return spare // 2 if 2 * length >= rules.width else 0
    col = random.choice([0, 0, spare, spare, spare // 2, random.below(spare + 1)])
    if rules.style == "british" and length % 2 == 1:
        return col - col % 2  # or less than half of it would be checked
    return col


def _random_places(rules: Rules, plan: Plan, random: Random) -> dict[Slot, str]:
    rows = list(_rows(rules))
    if rules.symmetry == "rotational":
        rows = [row for row in rows if row < rules.height // 2]
    random.shuffle(rows)
    places = {}
    for row, pair in zip(sorted(rows[: len(plan.pairs)]), plan.pairs, strict=True):
        slot = Slot(row, _random_column(rules, pair.length, random), pair.length, "across")
        if pair.first:
            places[slot] = pair.first
        if pair.second:
            places[image_of(rules, slot)] = pair.second
    if plan.centre:
        col = (rules.width - len(plan.centre)) // 2
        places[Slot(rules.height // 2, col, len(plan.centre), "across")] = plan.centre
    return places


def _crowding(frame: Frame) -> float:
    """More for many forced blocks, for long words on the rim, and for words close together."""
    rules = frame.rules
    slots = [*frame.words, *frame.partners]
    crowding = list(frame.squares.values()).count(BLOCK) / 2
    for slot in slots:
        is_on_the_rim = not 2 <= slot.row < rules.height - 2
        if rules.style == "american" and is_on_the_rim and slot.length >= LONG:
            crowding += slot.length / 2
    for one, other in combinations(slots, 2):
        overlap = min(one.col + one.length, other.col + other.length) - max(one.col, other.col)
        if overlap > 0:
            crowding += 4 * overlap / (one.row - other.row) ** 4
    return crowding


def _framed(rules: Rules, places: dict[Slot, str]) -> Frame | None:
    frame = empty_frame(rules)
    for slot, word in places.items():
        placed = with_word(frame, slot, word)
        if placed is None:
            return None
        frame = placed
    return frame


def laid_across(rules: Rules, plans: Sequence[Plan], random: Random) -> Frame | None:
    """A roomy frame that follows one of some plans, if one turns up."""
    choices = []
    wanted = 1 + random.below(CHOICES)  # so that a crowded one has its turn too
    for _ in range(TRIES):
        if frame := _framed(rules, _random_places(rules, random.choice(plans), random)):
            choices.append(frame)
        if len(choices) == wanted:
            break
    return min(choices, key=_crowding, default=None)
