"""`clew sudoku solve` and `count`."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from clew import sudoku, text
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.sudoku import source as sources
from clew.errors import InputError
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.search.workers import Workers
from clew.sudoku import Solution, Sudoku
from clew.sudoku.solve import DEFAULT_LIMIT, Found, solution_of
from clew.sudoku.stream import Solved, solve_stream

_STATUS = {**console.EXIT_STATUS, "unique": 0, "not unique": 0, "counted": 0, "unreadable": 2}


class _Run:
    """One pass over a source, keeping a tally of how its puzzles ended."""

    def __init__(
        self, items: sources.Items, limit: int, workers: Workers, timeout: float | None
    ) -> None:
        self.tally: Counter[str] = Counter()
        self._is_cut_short = False
        self._items, self._limit, self._workers, self._budget = (
            items,
            limit,
            workers,
            Budget(timeout),
        )

    def __iter__(self) -> Iterator[Solved]:
        puzzles = 0
        with console.working() as progress:
            try:
                for solved in solve_stream(self._items, self._limit, self._workers, self._budget):
                    puzzles += len(solved.part.puzzles)
                    if sys.stdout.isatty():
                        progress.clear()
                    yield solved
                    progress(f"{puzzles:,} puzzles")
            except OutOfTime:
                self._is_cut_short = True
                console.note(f"out of time after {text.counted(puzzles, 'puzzle')}")

    def status(self) -> int:
        if self._is_cut_short:
            return _STATUS["timeout"]
        return max((_STATUS[ending] for ending in +self.tally), default=0)


def _ending(result: Solution) -> str:
    return {True: "unique", False: "not unique", None: result.status.value}[result.unique]


def _solution_line(result: Solution, is_many: bool, as_json: bool) -> str:
    line = result.solution.line if result.solution else None
    if as_json:
        return console.json_line(
            status=result.status, solution=line, unique=result.unique, reason=result.reason
        )
    if not is_many:
        return str(result)
    if result.unique is not None:
        return f"{line}{'' if result.unique else ' not unique'}"
    return f"impossible: {result.reason}" if result.reason else "timeout"


def _solution_lines(solved: Solved, run: _Run, is_many: bool, as_json: bool) -> Iterator[str]:
    """Runs of uniquely solved 9x9s, which is nearly all of a large file, are written as arrays."""
    is_usual = (solved.batch.counts == 1) & is_many
    is_usual[list(solved.part.others)] = False
    run.tally["unique"] += int(is_usual.sum())
    before, after = (
        (b'{"status": "solved", "solution": "', b'", "unique": true, "reason": null}\n')
        if as_json
        else (b"", b"\n")
    )
    lines = np.tile(np.frombuffer(before + bytes(81) + after, np.uint8), (len(is_usual), 1))
    np.add(solved.batch.solutions, ord("0"), out=lines[:, len(before) : len(before) + 81])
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
                run.tally[_ending(result := solution_of(*answer))] += 1
                yield _solution_line(result, is_many, as_json)


def _solved_grids(run: _Run) -> Iterator[tuple[Sudoku, Sudoku | None]]:
    for solved in run:
        for answer in map(solved.answer, range(len(solved.part.puzzles))):
            if isinstance(answer, InputError):
                run.tally["unreadable"] += 1
                console.note(f"error: {answer}")
                continue
            result = solution_of(*answer)
            run.tally[_ending(result)] += 1
            if not result.unique or run.tally.total() == 1:
                console.note(str(result).splitlines()[-1])
            yield answer[0], result.solution


@click.command(epilog=console.example("clew sudoku solve examples/sudoku.txt"))
@sources.argument
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt", *options.PICTURES)
def solve(
    source: str,
    size: int | None,
    encoding: str | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Solve a puzzle, or a file of any number, and say whether each solution is unique.

    Several puzzles give a line each, in order: the bare solution if it is unique.
    """
    items, is_many = sources.read(source, encoding, size)
    run = _Run(items, 2, Workers(jobs, scheduler, threads=True), timeout)
    if output and is_picture(output):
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
    is_exact, number = found.finished and found.solutions <= limit, min(found.solutions, limit)
    if as_json:
        return console.json_line(
            status="solved" if found.finished else "timeout", count=number, exact=is_exact
        )
    return f"{number}{'' if is_exact else '+'}"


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
    source: str,
    size: int | None,
    encoding: str | None,
    limit: int,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Count each puzzle's solutions."""
    items, is_many = sources.read(source, encoding, size)
    # One past the limit tells a count that was cut short from one that is just that large.
    run = _Run(items, limit + 1, Workers(jobs, scheduler, threads=True), timeout)

    def lines(solved: Solved) -> Iterator[str]:
        for row, number in enumerate(solved.batch.counts.tolist()):
            found = Found(number, None, True)
            if row in solved.part.others or number < 0 or not is_many:
                if isinstance(answer := solved.answer(row), InputError):
                    run.tally["unreadable"] += 1
                    yield sources.error_line(answer, as_json)
                    continue
                puzzle, found = answer
                if not is_many and (clash := puzzle.clash()):
                    console.note(f"note: {clash}")
            run.tally["counted" if found.finished else "timeout"] += 1
            yield _count_line(found, limit, as_json)

    write_lines(("\n".join(lines(solved)) for solved in run), output)
    return run.status()
