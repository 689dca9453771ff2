"""`clew crossword fill`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from clew import crossword, text
from clew.cli import console, options
from clew.cli.crossword import shared
from clew.cli.paper import Sheet, sheet_options
from clew.crossword import Crossword, Entry, Fill, Grid, Step
from clew.crossword.fill import Filler, Method
from clew.crossword.grid import EMPTY
from clew.crossword.spelling import fold
from clew.errors import InputError
from clew.rng import seed_or_new
from clew.search import Action, Status

CLASSIC_GRID, CLASSIC_WORDS = "crossword.txt", "vocabulary.txt"


def _describe(step: Step) -> str:
    if step.slot is None:
        return f"{'  ' * step.depth}filled"
    what = {
        Action.TRY: f"try {step.word}",
        Action.UNDO: f"take back {step.word}",
        Action.REJECT: "no word left to try",
    }[step.action]
    return f"{'  ' * step.depth}{step.slot.name}: {what}"


def _entry_json(entry: Entry) -> dict[str, object]:
    slot = entry.slot
    place = {"number": slot.number, "direction": slot.direction, "row": slot.row, "col": slot.col}
    return {"slot": slot.name, **place, "word": entry.word, "score": entry.score}


def _show_json(result: Fill, puzzle: Crossword, unplaced: list[str]) -> None:
    console.show_json(
        status=result.status,
        clues=shared.clues_json(puzzle) if puzzle.clues else [],
        unplaced=unplaced,
        grid=shared.rows_of(puzzle) if result.status is Status.SOLVED else None,
        reason=result.reason,
        culprits=[slot.name for slot in result.culprits],
        mean_score=result.mean_score,
        worst=[_entry_json(entry) for entry in result.worst()],
        entries=[_entry_json(entry) for entry in result.entries],
        seed=result.seed,
        seconds=round(result.seconds, 4),
    )


def _summary(result: Fill) -> str:
    seed = "" if result.seed is None else f" (seed {result.seed})"
    if result.status is Status.IMPOSSIBLE:
        return f"no fill: {result.reason}"
    if result.status is Status.TIMEOUT:
        return f"out of time after {result.seconds:.1f} s{seed}: {result.reason}"
    summary = f"filled in {result.seconds:.2f} s{seed}"
    if result.mean_score is not None:
        summary += f"; mean score {result.mean_score:.1f}"
        if worst := [entry for entry in result.worst() if (entry.score or 0) < result.mean_score]:
            summary += "\nworst: " + ", ".join(f"{e.slot.name} {e.word} {e.score}" for e in worst)
    return summary


def _shown(puzzle: Crossword) -> str:
    return str(puzzle) if puzzle.clues else "\n".join(shared.rows_of(puzzle))


def _prepared(
    puzzle: Crossword, refill: tuple[str, ...], fold_accents: bool
) -> tuple[Crossword, list[str]]:
    """The puzzle with the slots to refill emptied, and the words that they held."""
    names = [name for value in refill for name in value.split(",") if name.strip()]
    old = [puzzle.grid.pattern(puzzle.grid.slot(name)) for name in names]
    puzzle = puzzle.cleared(names)
    for slot in puzzle.slots:
        if EMPTY in puzzle.grid.pattern(slot) and puzzle.rebus.keys() & set(slot.cells):
            raise InputError(
                f"{slot.name} has a rebus square, so it cannot be filled from a list",
                hint="complete that entry yourself",
            )
    if fold_accents:
        puzzle = replace(puzzle, grid=Grid(map(fold, puzzle.grid.rows), puzzle.grid.slots))
    return puzzle, [word for word in old if EMPTY not in word]


@click.command(
    epilog=console.example("clew crossword fill examples/american-15.txt --seed 1 -o filled.pdf")
)
@click.argument("grid_file", metavar="[GRID]", required=False)
@shared.list_options
@click.option(
    "--include",
    "themes",
    multiple=True,
    metavar="WORDS",
    help="Theme words to place where they fit: A,B,C or a file.txt.",
)
@click.option(
    "--refill", multiple=True, metavar="SLOTS", help="Give these slots, such as 1A,3D, other words."
)
@click.option("--clues", "clue_file", metavar="FILE", help="Attach these clues by their answers.")
@click.option(
    "--max-shared",
    type=click.IntRange(1),
    metavar="N",
    help="Bar two entries that share a run of more than N letters.",
)
@click.option(
    "--improve", type=float, default=0, metavar="SECONDS", help="Spend this long raising the score."
)
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Give N different fills."
)
@click.option(
    "--method",
    type=click.Choice(["fast", "plain"]),
    help="'plain' is the textbook's backtracking (default: fast).",
)
@click.option("--trace", is_flag=True, help="Show each step of the plain method.")
@options.seed
@options.timeout
@options.jobs(1)
@options.encoding
@options.as_json
@options.output(*shared.OUTPUTS)
@sheet_options
def fill(
    grid_file: str | None,
    vocabulary: shared.Lists,
    themes: tuple[str, ...],
    refill: tuple[str, ...],
    clue_file: str | None,
    max_shared: int | None,
    improve: float,
    count: int,
    method: Method | None,
    trace: bool,
    seed: int | None,
    timeout: float | None,
    jobs: int,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> int:
    """Fill a grid with words, or prove that it cannot be done and say why.

    GRID is a drawing (# block, . empty, letters already set), a slot file (WIDTH HEIGHT, then
    X Y LENGTH h|v for each word), or a .puz, .ipuz, .jpz or .xd file. With no GRID, it reads
    crossword.txt and vocabulary.txt here.
    """
    if trace and method == "fast":
        raise click.UsageError("--trace shows the plain method; leave out --method fast")
    if grid_file is None:
        if not Path(CLASSIC_GRID).exists():
            raise InputError("there is no such file here", file=CLASSIC_GRID, hint="name a GRID")
        grid_file = CLASSIC_GRID
        vocabulary = vocabulary._replace(lists=vocabulary.lists or (CLASSIC_WORDS,))
    puzzle, replaced = _prepared(
        crossword.read(grid_file, encoding=encoding), refill, vocabulary.fold_accents
    )
    words = vocabulary.read(encoding).without(replaced) if replaced else vocabulary.read(encoding)
    clues = crossword.read_clues(clue_file, encoding=encoding) if clue_file else {}
    theme = [
        word
        for value in themes
        for word in shared.words_in(value, vocabulary.fold_accents, encoding)
    ]

    def show_step(step: Step) -> None:
        print(_describe(step), file=sys.stderr if as_json else sys.stdout)

    made, status, interrupted = list[Crossword](), 0, False

    def results(filler: Filler) -> Iterator[Fill]:
        """Ctrl-C ends the search, but what it has found is still delivered."""
        nonlocal interrupted
        try:
            yield from islice(filler.results(), min(count, sys.maxsize))
        except KeyboardInterrupt:
            interrupted = True
            if filler.interrupted:
                yield filler.interrupted

    with console.working() as progress:
        grid, unplaced = puzzle.grid, list[str]()
        if theme:
            seed = seed_or_new(seed)
            grid, unplaced = crossword.with_theme(
                grid, theme, words, max_shared=max_shared, seed=seed, timeout=timeout
            )
        if unplaced:
            console.note(f"note: no place was found for {text.listed(unplaced, len(unplaced))}")
        filler = Filler(
            grid,
            words,
            method or ("plain" if trace else "fast"),
            max_shared,
            improve,
            seed,
            timeout,
            jobs,
            None if trace else progress,
            show_step if trace else None,
        )
        for result in results(filler):
            progress.clear()
            status = console.EXIT_STATUS[result.status]
            filled = puzzle.filled(result.grid)
            if result.status is Status.SOLVED:
                filled = shared.with_clues(filled, clues)
                made.append(filled)
            if as_json:
                _show_json(result, filled, unplaced)
                continue
            if result.status is Status.SOLVED and not output:
                print("\n" * (len(made) > 1) + _shown(filled), flush=True)
            console.note(_summary(result))
    if status == 0 and len(made) < count and not interrupted:
        console.note(f"note: this grid has only {text.counted(len(made), 'fill')}")
    if made and (lost := len(puzzle.clues.keys() - made[0].clues.keys())):
        console.note(f"note: dropped {text.counted(lost, 'clue')} of entries that have changed")
    if output and made:
        shown = "\n\n".join(map(_shown, made))
        try:
            shared.save(made, output, sheet, shown)
        except InputError:
            if not as_json:  # the search may have been long, so its result is not lost
                print(shown)
            raise
    if interrupted:
        raise KeyboardInterrupt
    return status
