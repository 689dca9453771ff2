"""`clew crossword`."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from clew import crossword, text
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.crossword import Entry, Fill, Grid, Step, WordList
from clew.crossword.fill import Filler, Method
from clew.crossword.spelling import fold, spell
from clew.errors import InputError
from clew.search import Action, Status

CLASSIC_GRID, CLASSIC_WORDS = "crossword.txt", "vocabulary.txt"


@click.group("crossword", epilog=console.example("clew crossword fill examples/mini.txt"))
def command() -> None:
    """Fill a grid from a word list, or learn why it cannot be filled."""


def _read_words(
    lists: tuple[str, ...],
    min_score: int | None,
    bans: tuple[str, ...],
    fold_accents: bool,
    encoding: str | None,
) -> WordList:
    words = WordList()
    for name in lists or ("english",):
        paths = () if name == "english" and not Path(name).is_file() else (name,)
        more = crossword.read_words(*paths, encoding=encoding, fold_accents=fold_accents)
        words = words | more if words else more
    if min_score is not None:
        best = max(words.values())
        if best < min_score:
            raise InputError(f"no word scores {min_score} or more; the best score is {best}")
        words = words.at_least(min_score)
    for ban in bans:
        if "." in ban or "/" in ban or "\\" in ban:
            banned = list(crossword.read_words(ban, encoding=encoding, fold_accents=fold_accents))
        else:
            banned = [spell(word, fold_accents) for word in ban.split(",") if word.strip()]
        words = words.without(banned)
    return words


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


def _show_json(result: Fill) -> None:
    console.show_json(
        status=result.status,
        grid=result.grid.rows if result.status is Status.SOLVED else None,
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


@command.command(
    epilog=console.example("clew crossword fill examples/american-15.txt --seed 1 -o filled.pdf")
)
@click.argument("grid_file", metavar="[GRID]", required=False)
@click.option(
    "--words",
    "lists",
    multiple=True,
    metavar="LIST",
    help="A word list, or 'english' for the built-in one. Repeat it: later lists override.",
)
@click.option("--min-score", type=int, metavar="N", help="Use no word that scores less.")
@click.option(
    "--ban", "bans", multiple=True, metavar="WORDS", help="Never use these: A,B,C or a file.txt."
)
@click.option("--fold-accents", is_flag=True, help="Treat É as E, Ñ as N, Ё as Е.")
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
@options.output(".txt", *options.PICTURES)
@options.font
def fill(
    grid_file: str | None,
    lists: tuple[str, ...],
    min_score: int | None,
    bans: tuple[str, ...],
    fold_accents: bool,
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
    font: str | None,
) -> int:
    """Fill a grid with words, or prove that it cannot be done and say why.

    GRID is a drawing (# block, . empty, letters already set) or a slot file (WIDTH HEIGHT, then
    X Y LENGTH h|v for each word). With no GRID, reads crossword.txt and vocabulary.txt here.
    """
    if trace and method == "fast":
        raise click.UsageError("--trace shows the plain method; leave out --method fast")
    if grid_file is None:
        if not Path(CLASSIC_GRID).exists():
            raise InputError("there is no such file here", file=CLASSIC_GRID, hint="name a GRID")
        grid_file, lists = CLASSIC_GRID, lists or (CLASSIC_WORDS,)
    grid = crossword.read_grid(grid_file, encoding=encoding)
    if fold_accents:
        grid = Grid(map(fold, grid.rows), grid.slots)
    words = _read_words(lists, min_score, bans, fold_accents, encoding)

    def show_step(step: Step) -> None:
        print(_describe(step), file=sys.stderr if as_json else sys.stdout)

    grids, status, interrupted = [], 0, False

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
            if result.status is Status.SOLVED:
                grids.append(result.grid)
            if as_json:
                _show_json(result)
                continue
            if result.status is Status.SOLVED and not output:
                print("\n" * (len(grids) > 1) + str(result.grid), flush=True)
            console.note(_summary(result))
    if status == 0 and len(grids) < count and not interrupted:
        console.note(f"note: this grid has only {text.counted(len(grids), 'fill')}")
    if output and grids:
        try:
            if is_picture(output):
                save_pictures([crossword.picture(each) for each in grids], output, font)
            else:
                write_lines(["\n\n".join(map(str, grids))], output)
        except InputError:
            if not as_json:  # the search may have been long, so its result is not lost
                print("\n\n".join(map(str, grids)))
            raise
    if interrupted:
        raise KeyboardInterrupt
    return status
