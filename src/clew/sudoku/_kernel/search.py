"""Feed puzzles to the lanes, and step in for a lane that is stuck, solved or contradictory."""

from typing import NamedTuple

import numpy as np

from clew.jit import Array, bit_count, inline, lowest_bit, table
from clew.jit.lanes import ALL_LANES
from clew.sudoku._kernel.sweep import BAND, CANDIDATES, PAIR, PLACED, SINGLE, SOLVED, sweep

# A puzzle that needs this many guesses for its next solution hides a contradiction that guessing
# cell by cell finds slowly. Its count is left unset, for a solver that learns from dead ends.
PATIENCE = 100_000
RUN = table("waiting busy")
LANE = table("puzzle depth found guesses")


class Work(NamedTuple):
    puzzles: Array  # [puzzle, cell], 0 to 9
    solutions: Array
    counts: Array
    run: Array
    lanes: Array
    state: Array  # [row, lane]
    stack: Array  # [lane, depth, row]: the states in which each guess is ruled out
    givens: Array  # scratch: [3 * digit + band], with the blanks as digit 0
    peers: Array  # [cell, band]


@inline
def enter(work: Work, lane: int, number: int) -> None:
    state, givens, puzzle = work.state, work.givens, work.puzzles[number]
    for at in range(30):
        givens[at] = 0
    for bit in range(27):
        for band in range(3):
            givens[3 * puzzle[27 * band + bit] + band] |= 1 << bit
    for band in range(3):
        blanks = givens[band]
        for digit in range(9):
            state[CANDIDATES + 3 * digit + band, lane] = givens[3 * digit + 3 + band] | blanks
            state[PLACED + 3 * digit + band, lane] = 0
        state[SOLVED + band, lane], state[SINGLE + band, lane] = 0, BAND ^ blanks
    own = work.lanes[lane]
    own.puzzle, own.depth, own.found, own.guesses = number, 0, 0, 0


@inline
def write_solution(state: Array, lane: int, solution: Array) -> None:
    for digit in range(9):
        for band in range(3):
            cells = np.int64(state[PLACED + 3 * digit + band, lane])
            for _ in range(3):
                solution[np.uint64(27 * band + lowest_bit(cells))] = digit + 1
                cells &= cells - 1


@inline
def branching_cell(work: Work, lane: int) -> int:
    """The two-candidate cell with the most unsolved peers; failing that, any unsolved cell."""
    state, best = work.state, -1
    for band in range(3):
        pairs = np.int64(state[PAIR + band, lane])
        while pairs:
            cell, score = 27 * band + lowest_bit(pairs), 0
            pairs &= pairs - 1
            for other in range(3):
                score += bit_count(np.int64(work.peers[cell, other] & ~state[SOLVED + other, lane]))
            best = max(best, 128 * score + cell)
    if best >= 0:
        return best % 128
    for band in range(3):
        unsolved = BAND & ~np.int64(state[SOLVED + band, lane])
        if unsolved:
            best = 27 * band + lowest_bit(unsolved)
    return best


@inline
def guess(work: Work, lane: int) -> None:
    """Place a candidate, and push the state in which it is ruled out."""
    state, own, cell = work.state, work.lanes[lane], branching_cell(work, lane)
    at, bit, saved = cell // 27, 1 << cell % 27, work.stack[lane, own.depth]
    while not state[at, lane] & bit:
        at += 3
    for row in range(PAIR):
        saved[row] = state[row, lane]
    saved[at] &= ~bit
    state[at, lane] = state[at, lane] & ~(0o777 << cell % 27 // 9 * 9) | bit
    own.depth += 1
    own.guesses += 1


@inline
def back_up(work: Work, lane: int, is_solution: bool, limit: int) -> bool:
    """Leave a solution or a dead end. False if the lane's puzzle is over."""
    own = work.lanes[lane]
    if is_solution:
        if own.found == 0:
            write_solution(work.state, lane, work.solutions[own.puzzle])
        own.found, own.guesses = own.found + 1, 0
    if own.depth == 0 or own.found == limit:
        work.counts[own.puzzle] = own.found
        return False
    own.depth -= 1
    saved = work.stack[lane, own.depth]
    for row in range(PAIR):
        work.state[row, lane] = saved[row]
    return bool(own.guesses < PATIENCE)


def advance(work: Work, limit: int, sweeps: int) -> bool:
    """Do up to `sweeps` more. True when every puzzle is over."""
    run = work.run[0]
    waiting, busy = run.waiting, run.busy
    for _ in range(sweeps):
        while busy != ALL_LANES and waiting < len(work.puzzles):
            lane = lowest_bit(~busy)
            enter(work, lane, waiting)
            waiting, busy = waiting + 1, busy | 1 << lane
        if not busy:
            return True
        broken, at_rest, full = sweep(work.state)
        stopped = (broken | at_rest) & busy
        while stopped:
            lane = lowest_bit(stopped)
            stopped &= stopped - 1
            if not (broken | full) >> lane & 1:
                guess(work, lane)
            elif not back_up(work, lane, not broken >> lane & 1, limit):
                busy ^= 1 << lane
    run.waiting, run.busy = waiting, busy
    return False
