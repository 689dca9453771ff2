"""`clew sudoku solve` and `count`."""

import sys
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np

from clew import sudoku, text
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.sudoku import source as sources
from clew.cli.sudoku.tracing import Trace
from clew.errors import InputError
from clew.search import Status, tree
from clew.search.budget import Budget
from clew.search.workers import Workers
from clew.sudoku import Solution, Sudoku
from clew.sudoku.formats import entries
from clew.sudoku.solve.finding import Found
from clew.sudoku.solve.single import DEFAULT_LIMIT, solution_of
from clew.sudoku.solve.stream import Solved, Stream

_STATUS = {
    **console.EXIT_STATUS,
    "unique": 0,
    "not unique": 0,
    "counted": 0,
    "unreadable": console.BAD_INPUT,
}
_CELLS = 81


class _Run:
    """One pass over a source, keeping a tally of how its puzzles ended."""

    def __init__(
        self, items: sources.Items, limit: int, timeout: float | None, **settings: Any
    ) -> None:
        self.tally: Counter[str] = Counter()
        self._stream = Stream(items, limit, Workers(threads=True, **settings), Budget(timeout))

    def __iter__(self) -> Iterator[Solved]:
        puzzles = 0
        with console.working() as progress:
            for solved in self._stream:
                puzzles += len(solved.part.puzzles)
                if sys.stdout.isatty():
                    progress.clear()
                yield solved
                progress(f"{puzzles:,} puzzles")
            if self._stream.status is Status.TIMEOUT:
                console.note(f"out of time after {text.counted(puzzles, 'puzzle')}")

    def status(self) -> int:
        """The exit status: the highest of any puzzle's."""
        if self._stream.status is Status.TIMEOUT:
            return _STATUS["timeout"]
        return max((_STATUS[ending] for ending in +self.tally), default=0)


def _ending(result: Solution) -> str:
    return {True: "unique", False: "not unique", None: result.status.value}[result.unique]


def _solution_line(result: Solution, is_many: bool, as_json: bool) -> str:
    line = result.solution.line if result.solution else None
    if as_json:
        return console.json_line(result)
    if not is_many:
        return str(result)
    if result.unique is not None:
        return f"{line}{'' if result.unique else ' not unique'}"
    return f"impossible: {result.reason}" if result.reason else "timeout"


def _solution_lines(solved: Solved, run: _Run, is_many: bool, as_json: bool) -> Iterator[str]:
    """A part's answers. Runs of uniquely solved 9x9s, nearly all of a large file, are written as
    arrays."""
    is_usual = solved.results.is_settled & (solved.results.counts == 1) & is_many
    is_usual[list(solved.part.others)] = False
    run.tally["unique"] += int(is_usual.sum())
    before = b'{"status": "solved", "solution": "' if as_json else b""
    after = b'", "unique": true, "reason": null}\n' if as_json else b"\n"
    lines = np.tile(np.frombuffer(before + bytes(_CELLS) + after, np.uint8), (len(is_usual), 1))
    np.add(solved.results.solutions, ord("0"), out=lines[:, len(before) : len(before) + _CELLS])
    start = 0
    for row in [*np.flatnonzero(~is_usual).tolist(), len(lines)]:
        if row > start:
            yield str(lines[start:row].ravel()[:-1].data, "ascii")
        start = row + 1
        if row < len(lines):
            if isinstance(answer := solved.answer(row), InputError):
                run.tally["unreadable"] += 1
                yield sources.error_line(answer, as_json)
            else:
                result = solution_of(*answer)
                run.tally[_ending(result)] += 1
                yield _solution_line(result, is_many, as_json)


def _solved_grids(run: _Run) -> Iterator[tuple[Sudoku, Sudoku | None]]:
    for solved in run:
        for answer in map(solved.answer, range(len(solved.part.puzzles))):
            if isinstance(answer, InputError):
                run.tally["unreadable"] += 1
                console.note_error(answer)
                continue
            result = solution_of(*answer)
            run.tally[_ending(result)] += 1
            if not result.unique or run.tally.total() == 1:
                console.note(str(result).splitlines()[-1])
            yield answer[0], result.solution


@click.command(epilog=console.example("clew sudoku solve examples/sudoku.txt"))
@sources.argument
@click.option("--trace", is_flag=True, help="Show each step of the textbook search, or its tree.")
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt", *options.PICTURES)
def solve(
    source: sources.Source,
    trace: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
    **settings: Any,
) -> int:
    """Solve a puzzle, or a file of any number, and say whether each solution is unique.

    Several puzzles give a line each, in order: the bare solution if it is unique.
    """
    items, is_many = source.read()
    if trace:
        if is_many:
            raise click.UsageError("--trace takes one puzzle, and the source has several")
        _, puzzle = next(entries(items))
        assert isinstance(puzzle, Sudoku)  # a lone bad puzzle has been refused
        steps = Trace(puzzle, timeout, as_json)
        if is_picture(output):
            deque(steps, maxlen=0)
            tree.picture(steps.tree).save(output)
        else:
            write_lines(steps, output)
        if not as_json:
            console.note(f"{steps.status}, after trying {text.counted(steps.tries, 'digit')}")
        return console.EXIT_STATUS[steps.status]
    run = _Run(items, 2, timeout, **settings)
    if is_picture(output):
        if pictures := sources.drawn(_solved_grids(run), lambda pair: sudoku.picture(*pair)):
            save_pictures(pictures, output, None)
    else:
        write_lines(
            (line for solved in run for line in _solution_lines(solved, run, is_many, as_json)),
            output,
        )
    if is_many and not as_json:
        endings = ", ".join(f"{number:,} {ending}" for ending, number in (+run.tally).items())
        console.note(f"{text.counted(run.tally.total(), 'puzzle')}: {endings}")
    return run.status()


def _count_line(found: Found, limit: int, as_json: bool) -> str:
    is_settled = found.status is not Status.TIMEOUT
    is_exact = is_settled and found.solutions <= limit
    number = min(found.solutions, limit)
    if as_json:
        status = Status.SOLVED if is_settled else Status.TIMEOUT  # a count of 0 is an answer too
        return console.json_line(status=status, count=number, exact=is_exact)
    return str(number) if is_exact else f"{number}+"


@click.command(epilog=console.example("clew sudoku count 1...........2... --limit 5"))
@sources.argument
@click.option(
    "--limit",
    type=click.IntRange(1, 2**60),
    default=DEFAULT_LIMIT,
    metavar="N",
    help=f"Stop counting here, and print N+ (default: {DEFAULT_LIMIT}).",
)
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt")
def count(
    source: sources.Source, limit: int, as_json: bool, output: Path | None, **settings: Any
) -> int:
    """Count each puzzle's solutions."""
    items, is_many = source.read()
    # One past the limit tells a count that was cut short from one that is just that large.
    run = _Run(items, limit + 1, **settings)

    def lines(solved: Solved) -> Iterator[str]:
        is_settled = solved.results.is_settled.tolist()
        for row, number in enumerate(solved.results.counts.tolist()):
            found = Found(Status.SOLVED, number, first=None)
            if row in solved.part.others or not is_settled[row] or not is_many:
                if isinstance(answer := solved.answer(row), InputError):
                    run.tally["unreadable"] += 1
                    yield sources.error_line(answer, as_json)
                    continue
                puzzle, found = answer
                if not is_many and (clash := puzzle.clash()):
                    console.note(f"note: {clash}")
            run.tally["timeout" if found.status is Status.TIMEOUT else "counted"] += 1
            yield _count_line(found, limit, as_json)

    write_lines(("\n".join(lines(solved)) for solved in run), output)
    return run.status()
