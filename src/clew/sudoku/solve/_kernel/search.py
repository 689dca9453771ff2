"""Feed puzzles to the lanes, and step in for a lane that is stuck, solved or contradictory."""

from typing import NamedTuple

import numpy as np

from clew.jit import Array, bit_count, inline, lowest_bit, table
from clew.jit.lanes import ALL_LANES
from clew.sudoku.solve._kernel.sweep import (
    BAND,
    BAND_CELLS,
    CANDIDATES,
    PAIR,
    PLACED,
    SINGLE,
    SOLVED,
    sweep,
)

# A puzzle that needs this many guesses for its next solution hides a contradiction that guessing
# cell by cell finds slowly. Its count is left unset, for a solver that learns from dead ends.
PATIENCE = 100_000
DEEPEST = 81  # guesses inside one another: each places a digit
GIVENS = 30  # words: one for each band of each digit, and of the blanks
CELL_RANGE = 128  # a score and a cell are packed as score * CELL_RANGE + cell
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
    """Start a puzzle in a free lane."""
    state = work.state
    givens = work.givens
    puzzle = work.puzzles[number]
    for at in range(GIVENS):
        givens[at] = 0
    for bit in range(BAND_CELLS):
        for band in range(3):
            givens[3 * puzzle[BAND_CELLS * band + bit] + band] |= 1 << bit
    for band in range(3):
        blanks = givens[band]
        for digit in range(9):
            state[CANDIDATES + 3 * digit + band, lane] = givens[3 * digit + 3 + band] | blanks
            state[PLACED + 3 * digit + band, lane] = 0
        state[SOLVED + band, lane] = 0
        state[SINGLE + band, lane] = BAND ^ blanks
    task = work.lanes[lane]
    task.puzzle = number
    task.depth = 0
    task.found = 0
    task.guesses = 0


@inline
def write_solution(state: Array, lane: int, solution: Array) -> None:
    """Copy a full lane's digits out. Each digit has three cells in each band."""
    for digit in range(9):
        for band in range(3):
            cells = np.int64(state[PLACED + 3 * digit + band, lane])
            for _ in range(3):
                solution[np.uint64(BAND_CELLS * band + lowest_bit(cells))] = digit + 1
                cells &= cells - 1


@inline
def branching_cell(work: Work, lane: int) -> int:
    """The two-candidate cell with the most unsolved peers; failing that, any unsolved cell."""
    state = work.state
    best = -1
    for band in range(3):
        pairs = np.int64(state[PAIR + band, lane])
        while pairs:
            cell = BAND_CELLS * band + lowest_bit(pairs)
            score = 0
            pairs &= pairs - 1
            for other in range(3):
                score += bit_count(np.int64(work.peers[cell, other] & ~state[SOLVED + other, lane]))
            best = max(best, CELL_RANGE * score + cell)
    if best >= 0:
        return best % CELL_RANGE
    for band in range(3):
        unsolved = BAND & ~np.int64(state[SOLVED + band, lane])
        if unsolved:
            best = BAND_CELLS * band + lowest_bit(unsolved)
    return best


@inline
def guess(work: Work, lane: int) -> None:
    """Place a candidate, and push the state in which it is ruled out."""
    state = work.state
    task = work.lanes[lane]
    cell = branching_cell(work, lane)
    at = cell // BAND_CELLS
    bit = 1 << cell % BAND_CELLS
    saved = work.stack[lane, task.depth]
    while not state[at, lane] & bit:
        at += 3
    for row in range(PAIR):
        saved[row] = state[row, lane]
    saved[at] ^= bit
    its_row = 0o777 << cell % BAND_CELLS // 9 * 9
    state[at, lane] = state[at, lane] & (BAND ^ its_row) | bit
    task.depth += 1
    task.guesses += 1


@inline
def back_up(work: Work, lane: int, is_solution: bool, limit: int) -> bool:
    """Leave a solution or a dead end. False if the lane's puzzle is over."""
    task = work.lanes[lane]
    if is_solution:
        if task.found == 0:
            write_solution(work.state, lane, work.solutions[task.puzzle])
        task.found += 1
        task.guesses = 0
    if task.depth == 0 or task.found == limit:
        work.counts[task.puzzle] = task.found
        return False
    task.depth -= 1
    saved = work.stack[lane, task.depth]
    for row in range(PAIR):
        work.state[row, lane] = saved[row]
    return bool(task.guesses < PATIENCE)


def advance(work: Work, limit: int, sweeps: int) -> bool:
    """Do up to `sweeps` more. True when every puzzle is over."""
    run = work.run[0]
    waiting = run.waiting
    busy = run.busy
    for _ in range(sweeps):
        while busy != ALL_LANES and waiting < len(work.puzzles):
            lane = lowest_bit(~busy)
            enter(work, lane, waiting)
            waiting += 1
            busy = busy | 1 << lane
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
    run.waiting = waiting
    run.busy = busy
    return False
