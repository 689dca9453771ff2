"""The filler's main loop: propagate, decide `cell = letter`, and on failure try `cell ≠ letter`."""

from clew.crossword.fill._kernel.branch import choose_cell, choose_letter
from clew.crossword.fill._kernel.propagate import next_to_revise, revise, wake
from clew.crossword.fill._kernel.state import (
    NONE,
    Record,
    State,
    Words,
    is_open,
    is_struggling,
    letter_mask,
    put,
    undo_to,
)
from clew.jit import inline, lowest_bit, random_bits

PAUSED, FILLED, EXHAUSTED, TRAIL_FULL = range(4)
ANY_SCORE = -(1 << 62)
BUMP_GROWTH = 1.0001  # recent failures weigh more than old ones
MAX_BUMP = 1e50
FIRST_RETREAT = 100  # decisions; more than a 15x15 grid usually needs
RUN_GROWTH = 1.1  # each run may fail this much more often than the last
LATEST_STAY = 0.2  # its part in the usual stay at a depth
PROOF_PATIENCE = 4  # a run goes on if it looks like ending within this many times the work so far


@inline
def restrict(state: State, number: int, mask: int) -> None:
    """Leave a cell only these letters, and wake its slots."""
    put(state, number, mask)
    cell = state.cells[number]
    wake(state, cell.slot, cell.other_slot)
    if cell.other_slot != NONE:
        wake(state, cell.other_slot, cell.slot)


@inline
def blame(state: State, number: int) -> None:
    """Raise the weight of a slot that ran out of words, and of the one that woke it."""
    run = state.run[0]
    slot = state.slots[number]
    slot.weight += run.bump
    slot.failed_in_run = run.run
    if slot.woken_by != NONE:
        state.slots[slot.woken_by].weight += run.bump
        state.slots[slot.woken_by].failed_in_run = run.run
    run.failures += 1
    run.run_failures += 1
    run.stalled += 1
    if run.depth > run.deepest:
        run.deepest = run.depth
        run.stalled = 0
        run.retreat = FIRST_RETREAT
    run.bump *= BUMP_GROWTH
    if run.bump > MAX_BUMP:
        for other in range(len(state.slots)):
            state.slots[other].weight = max(state.slots[other].weight / run.bump, 1 / MAX_BUMP)
        run.bump = 1.0


@inline
def note_stay(state: State, depth: int) -> None:
    """The search is leaving a depth, so note how much work it did there."""
    level = state.levels[depth]
    work = state.run[0].work - level.began
    if level.stay == 0:
        level.stay = work
    else:
        level.stay += LATEST_STAY * (work - level.stay)


@inline
def should_restart(state: State) -> bool:
    """Whether this run has stopped getting deeper, and is not on course to finish a proof."""
    run = state.run[0]
    if not run.restarts_allowed or run.stalled < run.restart_after:
        return False
    return bool(
        run.deepest > FIRST_RETREAT
        or run.run_failures > run.explored * PROOF_PATIENCE * run.failures
    )


@inline
def shake_weights(state: State) -> None:
    """Scale each weight by a half to one and a half, so that the next run starts elsewhere."""
    for number in range(len(state.slots)):
        state.slots[number].weight *= 0.5 + random_bits(state.random) / 2**31


@inline
def restart(state: State) -> None:
    """Take back the latest decisions: twice as many each time that gets no deeper, then all.

    Runs from the root grow without bound, so one of them ends the search. Half the restarts keep
    the letters of the cells that saw no failure as hints, so that finished corners come back.
    """
    run = state.run[0]
    keep = random_bits(state.random) % 2 == 0
    for number in range(len(state.cells)):
        cell = state.cells[number]
        calm = state.slots[cell.slot].failed_in_run != run.run and (
            cell.other_slot == NONE or state.slots[cell.other_slot].failed_in_run != run.run
        )
        if not (calm and keep):
            cell.hint = NONE
        elif not is_open(state.store[number]):
            cell.hint = lowest_bit(state.store[number])
    for depth in range(max(0, run.depth - run.retreat), run.depth):
        note_stay(state, depth + 1)
    run.depth = max(0, run.depth - run.retreat)
    undo_to(state, state.levels[run.depth].trail_top)
    run.stalled = 0
    run.retreat = 2 * run.retreat
    run.run += 1
    if run.depth == 0:
        run.restart_after = int(run.restart_after * RUN_GROWTH) + 1
        run.deepest = 0
        run.run_failures = 0
        run.explored = 0.0
        state.levels[0].share = 1.0
        if is_struggling(state):
            shake_weights(state)


@inline
def decisions_are_mirrored(state: State) -> bool:
    """Whether each decision that stands also holds of its cell's mirror."""
    for depth in range(state.run[0].depth):
        level = state.levels[depth]
        if state.store[state.cells[level.cell].mirror] != letter_mask(level.letter):
            return False
    return True


@inline
def rule_out_mirror(state: State, level: Record) -> None:
    """A fill flipped over the diagonal is a fill, so what led to none does so flipped as well."""
    mirror = state.cells[level.cell].mirror
    mask = state.store[mirror]
    if is_open(mask) and mask & letter_mask(level.letter) and decisions_are_mirrored(state):
        restrict(state, mirror, mask ^ letter_mask(level.letter))


@inline
def backtrack(state: State) -> None:
    """Take back the last decision, and rule its letter out. There must be a decision."""
    run = state.run[0]
    for turn in range(run.queue_size):
        state.slots[state.queue[turn]].queued = 0
    run.queue_size = 0
    run.must_backtrack = 0
    run.explored += state.levels[run.depth].share
    if run.depth > 1 and should_restart(state):
        restart(state)
        return
    note_stay(state, run.depth)
    run.depth -= 1
    level = state.levels[run.depth]
    undo_to(state, level.trail_top)
    restrict(state, level.cell, state.store[level.cell] ^ letter_mask(level.letter))
    if run.mirrors_failures and is_struggling(state):
        rule_out_mirror(state, level)


@inline
def decide(words: Words, state: State, cell: int) -> None:
    """Go one level deeper, with the cell's most promising letter."""
    run = state.run[0]
    level = state.levels[run.depth]
    letter, share = choose_letter(words, state, cell)
    level.cell = cell
    level.letter = letter
    level.trail_top = run.trail_top
    run.depth += 1
    state.levels[run.depth].began = run.work
    state.levels[run.depth].share = level.share * share
    level.share *= 1 - share
    restrict(state, cell, letter_mask(letter))


def advance(words: Words, state: State, work: int) -> int:
    """Search for about `work` more steps. After FILLED, the next call looks for another fill."""
    run = state.run[0]
    stop_at = run.work + work
    while run.work < stop_at:
        if run.trail_top + run.trail_margin > len(state.trail):
            return TRAIL_FULL
        if run.must_backtrack:
            if run.depth == 0:
                return EXHAUSTED
            backtrack(state)
        elif run.queue_size:
            number = next_to_revise(state)
            if not revise(words, state, number, run.score_needed != ANY_SCORE):
                blame(state, number)
                run.must_backtrack = 1
        elif not run.may_decide:
            return FILLED  # as far as propagation alone can take it
        else:
            cell = choose_cell(words, state)
            if cell == NONE:
                run.must_backtrack = 1
                run.mirrors_failures = 0  # a branch that is left may now have held a fill
                return FILLED
            decide(words, state, cell)
    return PAUSED
