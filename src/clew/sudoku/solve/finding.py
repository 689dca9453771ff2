"""Find the solutions of some cells under some rules, by whichever solver suits them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from clew.search import Stats, Status
from clew.search.budget import MOST_RESULTS, Budget
from clew.sudoku.geometry import bits, geometry_of
from clew.sudoku.rules import Rules
from clew.sudoku.solve import _lanes, bitwise

# Work that the bitwise solver may do, in nodes times cells, before the compiled search takes over.
BITWISE_WORK = 500_000
FIRST_RUN = 4  # nodes for each cell before the compiled search first starts again


class Found(NamedTuple):
    """How many solutions a search found, up to its limit, and the cells of the first."""

    status: Status
    solutions: int
    first: list[int] | None


def settled(solutions: int, first: list[int] | None) -> Found:
    """The result of a search that came to its end, or to its limit."""
    return Found(Status.SOLVED if solutions else Status.IMPOSSIBLE, solutions, first)


def find(cells: Sequence[int], rules: Rules, limit: int, budget: Budget) -> Found:
    """Up to `limit` solutions."""
    if rules.is_classic and rules.size == 9:
        return _find_nines(cells, rules, limit, budget)
    if rules.is_classic:
        return _find_classic(cells, rules, limit, budget)
    from clew.sudoku.solve import variant

    solver = variant.Solver(geometry_of(rules))
    if solver.search(cells, limit, budget):
        return settled(solver.solutions, solver.first)
    return Found(Status.TIMEOUT, solver.solutions, solver.first)


def load_solver(rules: Rules) -> None:
    """Have the kernel for variants ready, if these rules need it."""
    if not rules.is_classic:
        from clew.sudoku.solve import variant

        variant.load()


def _find_nines(cells: Sequence[int], rules: Rules, limit: int, budget: Budget) -> Found:
    """By the vector kernel, once doing without it has cost as much as loading it."""
    if not _lanes.advance.may_interpret and not budget.spent:
        if answer := _lanes.solve_one(cells, max(2, min(limit, MOST_RESULTS))):
            count, solution = answer
            if count <= 1:
                return settled(count, solution if count else None)
            # Which of several comes first must not depend on whether the kernel is loaded.
            first = _find_classic(cells, rules, 1, budget).first
            return settled(min(count, limit), first or solution)
    started = time.perf_counter()
    found = _find_classic(cells, rules, limit, budget)
    _lanes.advance.did_without(time.perf_counter() - started)
    return found


def _find_classic(cells: Sequence[int], rules: Rules, limit: int, budget: Budget) -> Found:
    """By the bitwise solver, or if that is slow, by exact cover."""
    solver = bitwise.solver(rules)
    found = 0
    first = None
    for node, solution in enumerate(solver.search(*solver.start(cells))):
        if node == BITWISE_WORK // len(cells):
            more = _by_exact_cover(cells, rules, limit, budget)
            return Found(more.status, max(found, more.solutions), first or more.first)
        if budget.spent:
            return Found(Status.TIMEOUT, found, first)
        if solution:
            found += 1
            first = first or solver.cells(solution)
            if found == limit:
                break
    return settled(found, first)


def _by_exact_cover(cells: Sequence[int], rules: Rules, limit: int, budget: Budget) -> Found:
    """Search in ever longer runs in random orders, each learning where the dead ends are."""
    from clew.search.cover.search import CoverSearch

    size = rules.size
    geometry = geometry_of(rules)
    solver = bitwise.solver(rules)
    candidates = list(bits(solver.start(cells)[0]))

    def items(candidate: int) -> list[int]:
        """The numbers of the four rules that a candidate meets: its cell's, and its units'."""
        digit, cell = divmod(candidate, geometry.area)
        units = enumerate(geometry.units_of[cell], 1)
        return [cell, *((kind * size + unit.number - 1) * size + digit for kind, unit in units)]

    search = CoverSearch(list(map(items, candidates)), 4 * geometry.area, 4 * geometry.area)
    patience = FIRST_RUN * geometry.area
    first = None
    most = 0
    while True:
        stats = Stats()
        search.restart()
        for cover in search.covers(stats):
            if cover and not first:
                first = solver.cells(sum(1 << candidates[option] for option in cover))
            most = max(most, stats.solutions)
            if most == limit:
                return settled(most, first)
            if budget.spent:
                return Found(Status.TIMEOUT, most, first)
            if stats.nodes > patience + stats.solutions * geometry.area:
                break
        else:
            return settled(most, first)
        patience += patience // 4
