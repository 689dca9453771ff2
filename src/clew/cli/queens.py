"""`clew queens`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import click

from clew import queens
from clew.cli import console, options, stopping
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.errors import InputError
from clew.queens.place import staircase
from clew.queens.rules import attacker
from clew.search import Action, OutOfTime, Stats, Step, tree
from clew.search.budget import Budget

T = TypeVar("T")
MAX_SQUARES = 100_000  # in all the boards of a picture
BOARDS_A_PAGE = 12
_CHUNK = 100_000

# So that `count -3` is told what is wrong with -3, not that there is no such option.
_SETTINGS = {"ignore_unknown_options": True}
_n = click.argument("n", type=int)
_unique = click.option("--unique", is_flag=True, help="Treat turns and mirror images as the same.")
_board = click.option("--board", is_flag=True, help="Show boards instead of lines of rows.")


@click.group("queens", epilog=console.example("clew queens list 6 --board"))
def command() -> None:
    """List, construct and count placements of N queens.

    A placement is written as the row of each column's queen, counting from 1.
    """


def _fixed(values: tuple[str, ...], n: int) -> dict[int, int]:
    """The queens of `--fixed`, from column to row."""
    fixed: dict[int, int] = {}
    for value in values:
        if re.fullmatch(r"(\s*\d{1,9} ?, ?\d{1,9}\b[\s;]*)+", value):
            pairs = [(int(c), int(r)) for r, c in re.findall(r"(\d+) ?, ?(\d+)", value)]
        elif re.fullmatch(r"\s*((\d{1,9}|\.)(\s+|$))+", value) and len(value.split()) <= max(n, 1):
            pairs = [(c, int(r)) for c, r in enumerate(value.split(), 1) if r not in (".", "0")]
        else:
            raise InputError(
                f"--fixed {value!r} is not a position on this board",
                hint="give ROW,COL, or each column's row with . for none, as in '1 . . 6'",
            )
        for col, row in pairs:
            if fixed.setdefault(col, row) != row:
                raise InputError(f"two fixed queens in column {col} attack each other")
    return fixed


def _deliver(
    found: Iterator[Sequence[int]], n: int, board: bool, as_json: bool, output: Path | None
) -> None:
    if is_picture(output):
        most = max(1, MAX_SQUARES // n**2)
        drawn = list(islice(stopping.until_stopped(found), most + 1))
        if len(drawn) > most:
            raise InputError(f"a picture holds {most:,} boards of this size", hint="use --limit")
        step = BOARDS_A_PAGE if output.suffix.lower() == ".pdf" else most
        pages = [queens.picture(*drawn[at : at + step]) for at in range(0, len(drawn), step)]
        save_pictures(pages, output, None)
    elif as_json:
        lines = (console.json_line(status="solved", rows=list(map(int, rows))) for rows in found)
        write_lines(lines, output)
    elif board:
        write_lines((f"{_spaced(rows)}\n{queens.board(rows)}\n" for rows in found), output)
    else:
        write_lines(map(_spaced, found), output)


def _spaced(rows: Sequence[int]) -> str:
    if isinstance(rows, tuple):
        return " ".join(map(str, rows))
    chunks = (rows[at : at + _CHUNK].tolist() for at in range(0, len(rows), _CHUNK))  # type: ignore[attr-defined]
    return " ".join(" ".join(map(str, chunk)) for chunk in chunks)


def _impossible(n: int, fixed: bool, as_json: bool) -> int:
    reason = f"no placement of {n} queens {'keeps the fixed ones' if fixed else 'exists'}"
    if as_json:
        console.show_json(status="impossible", rows=None, reason=reason)
    else:
        console.note(reason)
    return console.EXIT_STATUS["impossible"]


def _describe(step: Step, board: bool, as_json: bool) -> str:
    """A step's line of text."""
    action, depth, rows = step
    place = f"{'  ' * depth}column {depth + 1}"
    if as_json:
        return console.json_line(action=action, depth=depth, rows=rows)
    if action is Action.SOLUTION:
        return f"solution: {_spaced(rows)}" + (f"\n{queens.board(rows)}" if board else "")
    if action is Action.REJECT:
        return f"{place}: row {rows[-1]} is attacked from column {attacker(rows)}"
    return f"{place}: {'try' if action is Action.TRY else 'take back'} row {rows[-1]}"


@command.command(
    "list",
    context_settings=_SETTINGS,
    epilog=console.example("clew queens list 8 --unique -o queens.svg"),
)
@_n
@_unique
@click.option(
    "--fixed",
    "given",
    multiple=True,
    metavar="ROW,COL",
    help="A queen that must stay. Repeat it, or give a whole line such as '1 . . 6'.",
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop after N placements.")
@click.option("--trace", is_flag=True, help="Show each step of the textbook search, or its tree.")
@_board
@options.timeout
@options.as_json
@options.output(".txt", *options.PICTURES)
def list_placements(
    n: int,
    unique: bool,
    given: tuple[str, ...],
    limit: int | None,
    trace: bool,
    board: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Every placement, in lexicographic order."""
    fixed = _fixed(given, n)
    timeouts: list[OutOfTime] = []

    def in_time(items: Iterable[T]) -> Iterator[T]:
        """Hold a timeout back until what was found before it has been written."""
        try:
            yield from stopping.until_stopped(items)
        except OutOfTime as error:
            timeouts.append(error)

    if trace:
        if unique:
            raise click.UsageError("--trace does not go with --unique")
        steps = queens.trace(n, fixed=fixed)
        budget = Budget(timeout)
        stats = Stats()
        explored = tree.Tree() if is_picture(output) else None

        def lines() -> Iterator[str]:
            for step in steps:
                if budget.spent:
                    raise OutOfTime(stats.solutions)
                yield _describe(step, board, as_json)
                if explored:
                    explored.add(step.action, str(step.x[-1]))
                if step.action is Action.SOLUTION:
                    stats.solutions += 1
                if stats.solutions == limit or (explored and explored.is_cut and stats.solutions):
                    return

        if explored and output:
            deque(in_time(lines()), maxlen=0)
            tree.picture(explored).save(output)
        else:
            write_lines(in_time(lines()), output)
        is_solved = stats.solutions > 0
    else:
        with console.working():
            found = in_time(
                queens.placements(n, fixed=fixed, unique=unique, limit=limit, timeout=timeout)
            )
            first = list(islice(found, 1))
            is_solved = bool(first)
            if is_solved:
                _deliver(chain(first, found), n, board, as_json, output)
    if timeouts:
        if as_json:
            console.show_json(status="timeout", rows=None)
        raise timeouts[0]
    return 0 if is_solved else _impossible(n, bool(fixed), as_json)


@command.command(context_settings=_SETTINGS, epilog=console.example("clew queens one 20 --board"))
@_n
@_board
@options.as_json
@options.output(".txt", *options.PICTURES)
def one(n: int, board: bool, as_json: bool, output: Path | None) -> int:
    """One placement, for N up to ten million."""
    placement = staircase(n)
    if placement is None:
        return _impossible(n, False, as_json)
    _deliver(iter([placement]), n, board, as_json, output)  # type: ignore[list-item]
    return 0


@command.command(
    context_settings=_SETTINGS, epilog=console.example("clew queens count 10 --unique")
)
@_n
@_unique
@options.timeout
@options.jobs(None)
@options.scheduler
@click.option(
    "--checkpoint", metavar="FILE", help="Record finished parts here, and resume from it."
)
@options.as_json
def count(n: int, checkpoint: str | None, as_json: bool, **settings: Any) -> int:
    """The number of placements, for N up to 27. Each step up takes about seven times as long."""
    with console.working() as progress:
        try:
            report = progress.of_fraction("counting")
            total = queens.count(n, checkpoint=checkpoint, progress=report, **settings)
        except OutOfTime as error:
            progress.clear()
            if as_json:
                console.show_json(status="timeout", count=None, at_least=error.count)
            advice = "run it again to go on" if checkpoint else "--checkpoint would keep the work"
            console.note(f"{error}; {advice}")
            return console.EXIT_STATUS["timeout"]
    if as_json:
        console.show_json(status="solved", count=total, at_least=total)
    else:
        print(total)
    return 0
