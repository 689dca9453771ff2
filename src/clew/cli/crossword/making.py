"""`clew crossword layout`, `pattern` and `convert`."""

from pathlib import Path

import click

from clew import crossword, text
from clew.cli import console, options
from clew.cli.crossword import shared
from clew.cli.paper import Sheet, is_sheet, sheet_options
from clew.crossword import Crossword
from clew.crossword.design import Style
from clew.crossword.formats import clue_lists
from clew.crossword.formats._assembly import FIELDS
from clew.search import OutOfTime


def _deliver(
    puzzle: Crossword, shown: str, output: Path | None, sheet: Sheet, as_json: bool
) -> None:
    if output:
        shared.save([puzzle], output, sheet, shown)
    elif not as_json:
        print(shown)


@click.command(
    epilog=console.example(
        "clew crossword layout examples/animals.txt --title Animals -o sheet.pdf"
    )
)
@click.argument("words")
@click.option("--max-size", type=int, metavar="N", help="Keep within N by N squares.")
@options.seed
@options.timeout
@options.encoding
@options.as_json
@options.output(*shared.OUTPUTS)
@sheet_options
def layout(
    words: str,
    max_size: int | None,
    seed: int | None,
    timeout: float | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> None:
    """Make a free-form crossword from your own words.

    WORDS has one a line, alone or with its clue: `word: clue`, CSV, or tab-separated.
    """
    clues = clue_lists.read_for_layout(words, encoding)
    made = crossword.layout(clues, max_size=max_size, seed=seed, timeout=timeout)
    puzzle = made.crossword
    _deliver(puzzle, str(puzzle), output, sheet, as_json)
    if as_json:
        console.show_json(
            grid=shared.rows_of(puzzle),
            clues=shared.clues_json(puzzle),
            unplaced=made.unplaced,
            seed=made.seed,
        )
        return
    size = f"{puzzle.grid.width}x{puzzle.grid.height}"
    console.note(
        f"placed {len(puzzle.slots)} of {text.counted(len(clues), 'word')} in {size}"
        f" (seed {made.seed})"
    )
    if made.unplaced:
        console.note(f"not placed: {', '.join(made.unplaced)}")


@click.command(epilog=console.example("clew crossword pattern 11 --style british"))
@click.argument("size", type=int)
@click.option(
    "--style",
    type=click.Choice(["american", "british"]),
    default="american",
    help="Every square crossed (the default), or a lattice.",
)
@shared.list_options
@options.seed
@options.timeout
@options.encoding
@options.as_json
@options.output(*shared.OUTPUTS)
@sheet_options
def pattern(
    size: int,
    style: Style,
    vocabulary: shared.Lists,
    seed: int | None,
    timeout: float | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> int:
    """Design a symmetric block pattern that the word list is shown to fill."""
    with console.working():
        try:
            made = crossword.pattern(
                size, vocabulary.read(encoding), style=style, seed=seed, timeout=timeout
            )
        except OutOfTime:
            console.note("gave up: no pattern was found that these words fill")
            return console.EXIT_STATUS["timeout"]
    puzzle = Crossword(made.filled if is_sheet(output) else made.grid)
    _deliver(puzzle, str(made.grid), output, sheet, as_json)
    if as_json:
        console.show_json(grid=made.grid.rows, filled=made.filled.rows, seed=made.seed)
    else:
        console.note(
            f"{text.counted(len(made.grid.slots), 'slot')} (seed {made.seed});"
            f" it fills, for one, as\n{made.filled}"
        )
    return 0


@click.command(epilog=console.example("clew crossword convert examples/ring.xd -o ring.puz"))
@click.argument("file")
@click.option("--clues", "clue_file", metavar="FILE", help="Attach these clues by their answers.")
@options.encoding
@options.as_json
@options.output(*shared.OUTPUTS)
@sheet_options
def convert(
    file: str,
    clue_file: str | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> None:
    """Show a .puz, .ipuz, .jpz, .xd or Across Lite file, or write it in another form."""
    puzzle = crossword.read(file, encoding=encoding)
    if clue_file:
        puzzle = shared.with_clues(puzzle, crossword.read_clues(clue_file, encoding=encoding))
    _deliver(puzzle, str(puzzle), output, sheet, as_json)
    if as_json:
        console.show_json(
            grid=shared.rows_of(puzzle),
            clues=shared.clues_json(puzzle),
            **{key: getattr(puzzle, key) for key in FIELDS},
            circles=sorted(puzzle.circles),
            rebus=[[*cell, content] for cell, content in sorted(puzzle.rebus.items())],
        )
