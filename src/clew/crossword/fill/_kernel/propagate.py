"""Arc consistency between slots and cells, and the rules that tie distant slots together.

When the queue is empty, every live word fits those of its cells that are down to one letter; and
unless the search is struggling, the others too. So once each mask is down to one letter, each slot
holds one listed word, and `settle` has checked it against the others.
"""

from clew.crossword.fill._kernel.domains import (
    drop_word,
    filter_words,
    first_word,
    letters_of_listed,
    letters_with_witness,
    list_words,
)
from clew.crossword.fill._kernel.state import (
    BEST,
    COUNT,
    NONE,
    SEEN,
    SETTLED,
    Record,
    State,
    Words,
    is_open,
    is_struggling,
    put,
)
from clew.jit import Array, bit_count, inline

SHORT_STAY = 500_000  # work; where the search stays longer at a depth, it pays to be thorough
ROOMY = 30  # words; a slot with so many seldom fails for the loss of a few letters
MUCH_NARROWER = 4  # but it may, when a cell has this many times fewer than it last saw
FEW_WORDS = 128  # up to here, reading the words is quicker than finding a witness for each letter
STRUGGLING_FEW_WORDS = 400  # since witnesses are then soon lost
WAKING_COUNT = 8  # a slot with more words left hardly ever loses a letter with one of them


@inline
def wake(state: State, number: int, woken_by: int) -> None:
    """Queue a slot to be revised, unless it is waiting already."""
    run = state.run[0]
    slot = state.slots[number]
    slot.woken_by = woken_by
    if not slot.queued:
        slot.queued = 1
        state.queue[run.queue_size] = number
        run.queue_size += 1


@inline
def next_to_revise(state: State) -> int:
    """Take the queued slot with the fewest words: the quickest to revise, the likeliest to fail."""
    run = state.run[0]
    best = 0
    fewest = 1 << 62
    for turn in range(run.queue_size):
        count = state.store[state.slots[state.queue[turn]].at + COUNT]
        if count < fewest:
            best = turn
            fewest = count
    number: int = state.queue[best]
    run.work += run.queue_size + 32
    run.queue_size -= 1
    state.queue[best] = state.queue[run.queue_size]
    state.slots[number].queued = 0
    return number


@inline
def shares_run(word: Array, other: Array, most: int) -> bool:
    """Whether two strings of letters have more than `most` in a row in common."""
    for start in range(len(word) - most):
        for other_start in range(len(other) - most):
            same = 0
            while same <= most and word[start + same] == other[other_start + same]:
                same += 1
            if same > most:
                return True
    return False


@inline
def echoes_another(words: Words, state: State, slot: Record, word: int) -> bool:
    """Whether the word shares too long a run with a standing entry or a settled slot."""
    run = state.run[0]
    start = slot.letters_at + word * slot.length
    letters = words.letters[start : start + slot.length]
    run.work += slot.length * (len(state.standing) + len(state.places))
    for number in range(len(state.slots)):
        other = state.slots[number]
        end = other.letters_at + state.store[other.at + SETTLED] * other.length
        theirs = words.letters[max(other.letters_at, end - other.length) : end]  # empty if open
        if shares_run(letters, theirs, run.max_shared):
            return True
    return shares_run(letters, state.standing, run.max_shared)


@inline
def settle(words: Words, state: State, number: int) -> bool:
    """A slot is down to one word: no other may have it. False if it echoes another entry."""
    slot = state.slots[number]
    word = state.listed[0]
    if slot.length > state.run[0].max_shared and echoes_another(words, state, slot, word):
        return False
    put(state, slot.at + SETTLED, word + 1)
    state.run[0].work += slot.kin_to - slot.kin_from
    for kin in range(slot.kin_from, slot.kin_to):
        other = state.slots[kin]
        if kin != number and drop_word(state, other, word):
            if state.store[other.at + COUNT] < WAKING_COUNT:
                wake(state, kin, number)
    return True


@inline
def can_reach_score(words: Words, state: State, slot: Record) -> bool:
    """Whether the best live words of all slots still add up to the score needed."""
    best = words.scores[slot.words_at + first_word(state, slot)]
    if best == state.store[slot.at + BEST]:
        return True
    put(state, slot.at + BEST, best)
    total = 0
    for number in range(len(state.slots)):
        total += state.store[state.slots[number].at + BEST]
    return bool(total >= state.run[0].score_needed)


@inline
def narrow_words(words: Words, state: State, slot: Record) -> None:
    """Drop the words that no longer fit the cells, by the letters lost or left: the fewer."""
    for position in range(slot.length):
        left = state.store[state.places[slot.first_place + position].cell]
        lost = state.store[slot.at + SEEN + position] & ~left
        if lost:
            put(state, slot.at + SEEN + position, left)
            keep = bit_count(left) < bit_count(lost)
            filter_words(words, state, slot, position, left if keep else lost, keep)


@inline
def can_wait(state: State, place: Record, letters: int) -> bool:
    """Whether a slot may catch up later with a cell that now has only these letters."""
    slot = state.slots[place.slot]
    if not is_struggling(state) or not is_open(letters) or state.store[slot.at + COUNT] < ROOMY:
        return False
    if not 0 < state.levels[state.run[0].depth].stay < SHORT_STAY:
        return False
    seen = state.store[slot.at + SEEN + place.position]
    return MUCH_NARROWER * bit_count(letters) > bit_count(seen)


@inline
def narrow_cells(words: Words, state: State, number: int) -> None:
    """Drop the letters that no live word has, and wake the slots that cross them."""
    slot = state.slots[number]
    count = state.store[slot.at + COUNT]
    are_few = count <= (STRUGGLING_FEW_WORDS if is_struggling(state) else FEW_WORDS)
    if are_few:
        list_words(state, slot)
        state.run[0].work += count * slot.length // 2
    for position in range(slot.length):
        place = state.places[slot.first_place + position]
        mask = state.store[place.cell]
        if not is_open(mask):
            continue
        if are_few:
            left = letters_of_listed(words, state, slot, position, count)
        else:
            left = letters_with_witness(words, state, slot, position, mask)
        if left != mask:
            put(state, place.cell, left)
            put(state, slot.at + SEEN + position, left)
            if place.crossing != NONE and not can_wait(state, state.places[place.crossing], left):
                wake(state, state.places[place.crossing].slot, number)


@inline
def revise(words: Words, state: State, number: int, scored: bool) -> bool:
    """Bring a slot and its cells into agreement. False if that is a dead end."""
    slot = state.slots[number]
    narrow_words(words, state, slot)
    count = state.store[slot.at + COUNT]
    if count == 0 or (scored and not can_reach_score(words, state, slot)):
        return False
    narrow_cells(words, state, number)
    if count == 1 and not state.store[slot.at + SETTLED]:
        return settle(words, state, number)
    return True
