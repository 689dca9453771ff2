"""`clew crossword fill`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from clew import crossword, text
from clew.cli import console, options, stopping
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import (
    Delivery,
    clues_json,
    delivery_options,
    grid_json,
    note_unclued,
    on_screen,
)
from clew.crossword import Crossword, Entry, Fill, Slot, Step, WordList
from clew.crossword.internal import (
    Cleared,
    Filler,
    Method,
    Options,
    Reading,
    Spelling,
    cleared,
    folded,
    is_full,
    own_entries,
    read_theme,
    rows_of,
    spell_answer,
)
from clew.errors import InputError
from clew.rng import seed_or_new
from clew.search import Action, Status, tree

CLASSIC_GRID = "crossword.txt"
CLASSIC_WORDS = "vocabulary.txt"


def _included(values: tuple[str, ...], reading: Reading, spelling: Spelling) -> dict[str, str]:
    """The words of `--include`, with the clues that a file gives them."""
    theme: dict[str, str] = {}
    for value in values:
        if ": " in value and not Path(value).exists():
            word, _, clue = value.partition(": ")
            theme[word.strip()] = clue.strip()
            continue
        if not shared.names_a_file(value):
            theme |= dict.fromkeys(shared.words_in(value, reading, spelling), "")
            continue
        clues = read_theme(value, reading)
        theme |= {word: clue for word, clue in clues.items() if spell_answer(word).isalpha()}
        if others := [text.excerpt(word) for word in clues if word not in theme]:
            console.note(f"note: {value}: not made of letters, so left out: {text.listed(others)}")
    return theme


def _holders(puzzle: Crossword, word: str) -> list[Slot]:
    """The slots that have a word. A grid with no accents has it without its own."""
    has_accents = not "".join(puzzle.grid.rows).isascii()
    answer = spell_answer(word, Spelling(folds_accents=not has_accents))
    return [slot for slot in puzzle.slots if puzzle.answer(slot) == answer]


def _slots_named(puzzle: Crossword, values: tuple[str, ...]) -> list[Slot]:
    """The slots that an option gives, as `1A,3D` or by their answers."""
    names = [name.strip() for value in values for name in value.split(",") if name.strip()]
    return [slot for name in names for slot in _holders(puzzle, name) or [puzzle.grid.slot(name)]]


def _made_room(
    puzzle: Crossword,
    refill: tuple[str, ...],
    keep: tuple[str, ...],
    banned: set[str],
    words: WordList,
) -> Cleared:
    """The grid without the entries that are to be refilled, or are banned."""
    slots = _slots_named(puzzle, refill)
    answers = set(map(puzzle.answer, puzzle.slots))
    suspects = sorted(word for word in banned if word in answers or not word.isascii())
    slots += (slot for word in suspects for slot in _holders(puzzle, word))
    if not slots:
        return Cleared(puzzle.grid, [], [])
    kept = _slots_named(puzzle, keep)
    if both := [slot for slot in slots if slot in kept]:
        raise InputError(f"{both[0].name} cannot be both kept and changed")
    return cleared(puzzle, slots, own_entries(puzzle, words).union(kept))


def _held_in_place(puzzle: Crossword, room: Cleared) -> Fill | None:
    """The failure, if the setter's own entries leave no square of some word free."""
    for slot in puzzle.slots:
        if is_full(room.grid, slot) and room.grid.answer(slot) in room.words:
            reason = f"no letter of {slot.name} {puzzle.answer(slot)} is free to change"
            return Fill(Status.IMPOSSIBLE, room.grid, None, 0.0, reason=reason, culprits=(slot,))
    return None


def _with_what_was_kept(result: Fill, puzzle: Crossword, room: Cleared) -> Fill:
    if result.status is not Status.IMPOSSIBLE or not room.words:
        return result
    result = replace(result, reason=f"{result.reason}; refilling a neighbour too gives more room")
    if not room.kept:
        return result
    kept = text.listed([f"{slot.name} {puzzle.answer(slot)}" for slot in room.kept])
    advice = f"your own entries stay as they are ({kept}), unless --refill names them too"
    return replace(result, reason=f"{result.reason}; {advice}")


def _fills(filler: Filler, count: int) -> Iterator[Fill]:
    """The fills. Ctrl-C during an improvement gives the best so far."""
    try:
        yield from islice(filler.results(), min(count, sys.maxsize))
    except KeyboardInterrupt as stop:
        if filler.interrupted is None:
            raise
        stopping.hold(stop)
        yield filler.interrupted


def _note_changes(before: Crossword, after: Crossword) -> None:
    """Name each whole entry that has changed, and count the clues that went."""
    changes = [
        f"{slot.name} {before.answer(slot)} to {after.answer(slot)}"
        for slot in before.slots
        if is_full(before.grid, slot) and before.answer(slot) != after.answer(slot)
    ]
    if changes:
        console.note(f"changed {text.listed(changes, len(changes))}")
    if lost := len(before.clues) - len(before.filled(after.grid).clues):
        console.note(f"note: dropped {text.counted(lost, 'clue')} of entries that have changed")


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
        clues=clues_json(puzzle) if puzzle.clues else [],
        unplaced=unplaced,
        grid=rows_of(puzzle) if result.status is Status.SOLVED else None,
        **grid_json(puzzle),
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
    help="Theme words to place where they fit: A,B,C or a file.txt, which may have clues.",
)
@click.option(
    "--refill", multiple=True, metavar="SLOTS", help="Give these slots, such as 1A,3D, other words."
)
@click.option(
    "--keep", multiple=True, metavar="SLOTS", help="Entries that a refill must leave as they are."
)
@shared.attach_clues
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
@click.option(
    "--trace", is_flag=True, help="Show the plain method's steps, and in a picture its tree."
)
@options.seed
@options.timeout
@options.jobs(1)
@shared.reading_options
@options.as_json
@delivery_options
def fill(
    grid_file: str | None,
    vocabulary: shared.Lists,
    themes: tuple[str, ...],
    refill: tuple[str, ...],
    keep: tuple[str, ...],
    clue_files: tuple[str, ...],
    max_shared: int | None,
    improve: float,
    count: int,
    method: Method | None,
    trace: bool,
    seed: int | None,
    timeout: float | None,
    jobs: int,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
) -> int:
    """Fill a grid with words, or prove that it cannot be done and say why.

    GRID is a drawing (# block, . empty, letters already set, | a bar, [HEART] a rebus), a slot
    file (WIDTH HEIGHT, then X Y LENGTH h|v for each word), or a .puz, .ipuz, .jpz or .xd file.
    With no GRID, it reads crossword.txt and vocabulary.txt here.
    """
    if trace and method == "fast":
        raise click.UsageError("--trace shows the plain method; leave out --method fast")
    if grid_file is None:
        if not Path(CLASSIC_GRID).exists():
            raise InputError("there is no such file here", file=CLASSIC_GRID, hint="name a GRID")
        grid_file = CLASSIC_GRID
        vocabulary = vocabulary._replace(lists=vocabulary.lists or (CLASSIC_WORDS,))
    puzzle = crossword.read(grid_file, encoding=reading.encoding)
    if vocabulary.spelling.folds_accents:
        puzzle = replace(puzzle, grid=folded(puzzle.grid, vocabulary.spelling))
    words = vocabulary.merged(reading)
    banned = vocabulary.banned(reading)
    room = _made_room(puzzle, refill, keep, set(banned), words)
    if banned or room.words:
        words = words.without([*banned, *room.words])
    clues = shared.read_clues(clue_files, reading, vocabulary.spelling)
    included = _included(themes, reading, vocabulary.spelling)
    spelling = vocabulary.spelling.suited_to(included)
    theme = [spell_answer(word, spelling) for word in included]

    grown = tree.Tree()

    def show_step(step: Step) -> None:
        print(_describe(step), file=sys.stderr if as_json else sys.stdout)
        if step.action is not Action.REJECT:  # which here refuses no word that was tried
            grown.add(step.action, step.word or "")

    made: list[Crossword] = []
    status = 0

    with console.working() as progress:
        grid = room.grid
        unplaced: list[str] = []
        if theme:
            seed = seed_or_new(seed)
            grid, unplaced = crossword.with_theme(
                grid, theme, words, max_shared=max_shared, seed=seed, timeout=timeout
            )
            placed = [word for word in theme if word not in unplaced]
            puzzle = replace(puzzle, theme=tuple(dict.fromkeys([*puzzle.theme, *placed])))
        if unplaced:
            console.note(f"note: no place was found for {text.listed(unplaced, len(unplaced))}")
        how = Options(
            method=method or ("plain" if trace else "fast"),
            max_shared=max_shared,
            improve=improve,
            seed=seed,
            timeout=timeout,
            jobs=jobs,
        )
        if trace:
            filler = Filler(grid, words, how, on_step=show_step)
        else:
            filler = Filler(grid, words, how, progress=progress)
        failure = _held_in_place(puzzle, room)
        for found in stopping.until_stopped(
            _fills(filler, count) if failure is None else [failure]
        ):
            result = _with_what_was_kept(found, puzzle, room)
            progress.clear()
            status = console.EXIT_STATUS[result.status]
            filled = puzzle.filled(result.grid)
            if result.status is Status.SOLVED:
                filled = clues.attach(shared.with_clues(filled, included, spelling), result.seed)
                filled = delivery.credited(filled)
                made.append(filled)
            if as_json:
                _show_json(result, filled, unplaced)
                continue
            if result.status is Status.SOLVED and not delivery.output:
                if len(made) > 1:
                    print()
                print(on_screen(filled), flush=True)
            console.note(_summary(result))
            if result.status is Status.SOLVED and filled.clues:
                note_unclued(filled)
    if status == 0 and len(made) < count and not stopping.is_held():
        console.note(f"note: this grid has only {text.counted(len(made), 'fill')}")
    if made:
        _note_changes(puzzle, made[0])
    if trace and delivery.output and delivery.output.suffix.lower() in (".svg", ".png"):
        delivery.save_beside(made or [puzzle], tree.picture(grown))
    elif delivery.output and made:
        delivery.save_or_print(made, as_json)
    return status
