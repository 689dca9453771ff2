"""Which cell to decide next, and which letter to try there. Only speed depends on these."""

import numpy as np

from clew.crossword.fill._kernel.domains import list_words
from clew.crossword.fill._kernel.state import (
    ACTIVE,
    COUNT,
    NONE,
    STAMP,
    Record,
    State,
    Words,
    is_open,
    is_struggling,
)
from clew.jit import bit_count, helper, inline, lowest_bit, random_bits

SHORTLIST = 6  # crossings whose letters are counted exactly
STRUGGLING_SHORTLIST = 3
# Of the work below a decision: the most that a struggling search spends on it.
WEIGHING_SHARE = 0.01
SCORES_LAST = 10_000  # failures, after which any fill will do
# A cell in one slot seldom causes a failure, so it waits until the end, unless so many slots have
# that length that its few words may be gone by then.
UNCHECKED = 1e200
CROWD = 100
NOISE = 0.5  # the standard deviation of the logarithm of the factor that varies the letter order
STRUGGLING_NOISE = 0.2  # in every other run: it guesses better, but repeats itself
BELL_MEAN = 1534.5
BELL_DEVIATION = 512


@helper
def count_letters(words: Words, state: State, number: int) -> None:
    """Bring `counts[number]`, the live words with each letter at that place, up to date."""
    place = state.places[number]
    counts = state.counts[number]
    slot = state.slots[place.slot]
    letters = state.store[place.cell]
    count = state.store[slot.at + COUNT]
    active = state.store[slot.at + ACTIVE]
    place.counted = state.store[slot.at + STAMP]
    for letter in range(words.alphabet_size):
        counts[letter] = 0
    if 3 * count < active * bit_count(letters):  # sparse, so reading the words is quicker
        start = slot.letters_at + place.position
        length = slot.length
        for turn in range(list_words(state, slot)):
            counts[words.letters[np.uint64(start + state.listed[turn] * length)]] += 1
        state.run[0].work += 2 * count
        return
    state.run[0].work += active * bit_count(letters) // 2
    bits_at = slot.bits_at
    order_at = slot.order_at
    while letters:
        letter = lowest_bit(letters)
        total = 0
        letters &= letters - 1
        row = slot.index_at + (place.position * words.alphabet_size + letter) * slot.blocks
        for turn in range(active):
            block = state.order[np.uint64(order_at + turn)]
            live = state.store[np.uint64(bits_at + block)]
            total += bit_count(live & words.index[np.uint64(row + block)])
        counts[letter] = total


@inline
def refresh_counts(words: Words, state: State, number: int) -> None:
    """Count a place's letters again, if its slot has changed since."""
    place = state.places[number]
    if place.counted != state.store[state.slots[place.slot].at + STAMP]:
        count_letters(words, state, number)


@inline
def joint_weight(state: State, cell: Record) -> float:
    """How much the two slots through a cell have failed: the geometric mean, or its square."""
    product: float = state.slots[cell.slot].weight * state.slots[cell.other_slot].weight
    return product if is_struggling(state) else float(np.sqrt(product))


@inline
def shortlist(state: State) -> int:
    """Put the open cells that look cheapest in `rows`, cheapest first; return how many."""
    size = 0
    most = STRUGGLING_SHORTLIST if is_struggling(state) else SHORTLIST
    costs = state.costs
    for number in range(len(state.cells)):
        mask = state.store[number]
        if not is_open(mask):
            continue
        cell = state.cells[number]
        slot = state.slots[cell.slot]
        if cell.other_slot == NONE:
            count = state.store[slot.at + COUNT]
            crowded = slot.kin_to - slot.kin_from > CROWD and count < CROWD
            cost = count * (1.0 if crowded else UNCHECKED) / slot.weight
        else:
            other = state.slots[cell.other_slot]
            pairs = state.store[slot.at + COUNT] * state.store[other.at + COUNT]
            cost = pairs / (bit_count(mask) * joint_weight(state, cell))
        if size == most and cost >= costs[size - 1]:
            continue
        size = min(size + 1, most)
        at = size - 1
        while at > 0 and costs[at - 1] > cost:
            costs[at] = costs[at - 1]
            state.rows[at] = state.rows[at - 1]
            at -= 1
        costs[at] = cost
        state.rows[at] = number
    state.run[0].work += 2 * len(state.cells)
    return size


@inline
def choose_cell(words: Words, state: State) -> int:
    """The crossing with the fewest pairs of words for its failure weight, or NONE if all are set.

    The weights are those of dom/wdeg (Boussemart and others, 2004).
    """
    size = shortlist(state)
    best: int = state.rows[0] if size else NONE
    least = np.inf
    for turn in range(size):
        cell = state.cells[state.rows[turn]]
        if cell.other_slot == NONE:
            break
        place = cell.place
        crossing = state.places[cell.place].crossing
        refresh_counts(words, state, place)
        refresh_counts(words, state, crossing)
        pairs = 0.0
        for letter in range(words.alphabet_size):
            pairs += state.counts[place, letter] * state.counts[crossing, letter]
        cost = pairs / joint_weight(state, cell)
        if cost < least:
            best = state.rows[turn]
            least = cost
    return best


@inline
def is_other_crossing(state: State, near: Record, place: Record) -> bool:
    """Whether `near` is another place of the slot, with a crossing that is still open."""
    return near.cell != place.cell and near.crossing != NONE and is_open(state.store[near.cell])


@inline
def weigh_letters(words: Words, state: State, place: Record) -> None:
    """Multiply each letter's `promise` by the weight of the live words that have it here.

    A word weighs its score's weight times, at each of its other crossings, the share of the
    crossing words that agree with it: one round of belief propagation.
    """
    slot = state.slots[place.slot]
    length = slot.length
    weights = state.weights
    for near in state.places[slot.first_place : slot.first_place + length]:
        if is_other_crossing(state, near, place):
            refresh_counts(words, state, near.crossing)
    count = list_words(state, slot)
    if state.run[0].failures < SCORES_LAST:
        for turn in range(count):
            weights[turn] = words.weights[np.uint64(slot.words_at + state.listed[turn])]
    else:
        for turn in range(count):
            weights[turn] = 1
    for near in state.places[slot.first_place : slot.first_place + length]:
        if is_other_crossing(state, near, place):
            start = slot.letters_at + near.position
            agreeing = state.counts[near.crossing]
            scale = 1 / state.store[state.slots[state.places[near.crossing].slot].at + COUNT]
            for turn in range(count):
                letter = words.letters[np.uint64(start + state.listed[turn] * length)]
                weights[turn] *= agreeing[letter] * scale
    start = slot.letters_at + place.position
    totals = state.costs
    for letter in range(words.alphabet_size):
        totals[letter] = 0
    for turn in range(count):
        totals[words.letters[np.uint64(start + state.listed[turn] * length)]] += weights[turn]
    for letter in range(words.alphabet_size):
        state.promise[letter] *= totals[letter]
    state.run[0].work += count * length


@inline
def noise(state: State) -> float:
    """A factor that is near to log-normal, made without the platform's `exp`."""
    bits = random_bits(state.random)
    # Three numbers of ten bits add up to a bell curve.
    total = (bits & 1023) + (bits >> 10 & 1023) + (bits >> 20 & 1023)
    bell = (total - BELL_MEAN) / BELL_DEVIATION
    # (1 + x/16) to the 16th, by squaring four times, is near to e to the x.
    deviation = NOISE
    if is_struggling(state) and state.run[0].run % 2 == 0:
        deviation = STRUGGLING_NOISE
    factor = 1 + bell * deviation / 16
    for _ in range(4):
        factor *= factor
    return factor


@inline
def is_worth_weighing(state: State, cell: Record) -> bool:
    """Where all of a cell's letters are likely to fail soon, their order hardly matters."""
    if not is_struggling(state) or cell.other_slot == NONE:
        return True
    slot = state.slots[cell.slot]
    other = state.slots[cell.other_slot]
    cost = state.store[slot.at + COUNT] * slot.length + state.store[other.at + COUNT] * other.length
    return bool(cost <= WEIGHING_SHARE * state.levels[state.run[0].depth + 1].stay)


@inline
def judge_letters(words: Words, state: State, cell: Record) -> None:
    """Set each letter's `promise`: by weighing its words, or by merely counting them."""
    crossing = state.places[cell.place].crossing
    if is_worth_weighing(state, cell):
        for letter in range(words.alphabet_size):
            state.promise[letter] = 1
        place = cell.place
        for _ in range(1 if crossing == NONE else 2):  # a loop, so that it is compiled once
            weigh_letters(words, state, state.places[place])
            place = crossing
    else:
        refresh_counts(words, state, cell.place)
        refresh_counts(words, state, crossing)
        for letter in range(words.alphabet_size):
            state.promise[letter] = (
                state.counts[cell.place, letter] * state.counts[crossing, letter]
            )


@inline
def choose_letter(words: Words, state: State, number: int) -> tuple[int, float]:
    """The cell's hint or else its most promising letter, and that letter's share of the promise."""
    cell = state.cells[number]
    letters = state.store[number]
    judge_letters(words, state, cell)
    best = lowest_bit(letters)
    best_noisy = 0.0
    total = 0.0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        total += state.promise[letter]
        noisy = np.inf if letter == cell.hint else state.promise[letter] * noise(state)
        if noisy > best_noisy:
            best = letter
            best_noisy = noisy
    return best, state.promise[best] / total if total > 0 else 0.0
