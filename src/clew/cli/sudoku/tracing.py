"""`clew sudoku solve --trace`."""

from collections.abc import Iterator

from clew import sudoku
from clew.cli import console
from clew.search import Action, Status
from clew.search.budget import Budget
from clew.search.tree import Tree
from clew.sudoku import Solution, Sudoku, TraceStep
from clew.sudoku.solve.single import why_impossible

DEEPEST_INDENT = 81


def _describe(step: TraceStep, symbols: str) -> str:
    indent = " " * min(step.depth, DEEPEST_INDENT)
    if step.cell is None:
        return f"{indent}solved"
    row, col = step.cell
    if step.digit is None:
        return f"{indent}r{row}c{col}: no digit left to try"
    verb = "try" if step.action is Action.TRY else "take back"
    return f"{indent}r{row}c{col}: {verb} {symbols[step.digit - 1]}"


class Trace:
    """The textbook search's lines, as far as its first solution. `status` says how it ended."""

    def __init__(self, puzzle: Sudoku, timeout: float | None, as_json: bool) -> None:
        self._puzzle = puzzle
        self._budget = Budget(timeout)
        self._as_json = as_json
        self.status = Status.IMPOSSIBLE
        self.tries = 0
        self.tree = Tree()

    def __iter__(self) -> Iterator[str]:
        solution = None
        for step in sudoku.trace(self._puzzle):
            if self._budget.spent:
                self.status = Status.TIMEOUT
                break
            yield (
                console.json_line(step) if self._as_json else _describe(step, self._puzzle.symbols)
            )
            if step.action is Action.TRY:
                self.tries += 1
            if step.action is not Action.REJECT:  # which here refuses no digit that was tried
                self.tree.add(step.action, self._puzzle.symbols[(step.digit or 1) - 1])
            if step.grid is not None:
                self.status = Status.SOLVED
                solution = step.grid
                break
        yield self._ending(solution)

    def _ending(self, solution: Sudoku | None) -> str:
        reason = None
        if self.status is Status.IMPOSSIBLE:
            reason = why_impossible(self._puzzle)
        if self._as_json:
            return console.json_line(Solution(self.status, self._puzzle, solution, None, reason))
        if solution:
            return str(solution)
        return f"No solution: {reason}." if reason else "Out of time."
