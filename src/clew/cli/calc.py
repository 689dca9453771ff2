"""`clew calc`."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby, islice

import click

from clew import calc, files, text
from clew.calc.evaluate import conversion
from clew.calc.numerals import MAX_PLACES
from clew.cli import console, options
from clew.errors import InputError

MAX_STEPS = 2_000
MAX_BYTES = 100 * files.MEGABYTE


def _table(steps: list[calc.Step]) -> Iterator[str]:
    """The steps in columns, with a table for each stage."""
    for stage, stage_steps in groupby(steps, lambda step: step.stage):
        rows = [("token", "operators", "output") if stage == "convert" else ("token", "values", "")]
        rows += ((step.token, " ".join(step.stack), " ".join(step.output)) for step in stage_steps)
        first, second = (max(len(row[at]) for row in rows) for at in (0, 1))
        yield from (f"{a:{first}}  {b:{second}}  {c}".rstrip() for a, b, c in rows)
        yield ""


def _lines(encoding: str | None) -> Iterator[tuple[int, str]]:
    """The numbered lines of standard input. From a terminal each comes as it is typed."""
    if sys.stdin.isatty():
        return enumerate((line.rstrip("\n") for line in sys.stdin), 1)
    return enumerate(text.read("-", MAX_BYTES, encoding).content.split("\n"), 1)


@click.command(
    "calc",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
    epilog=console.example('clew calc "2-3*4+5" --steps'),
)
@click.argument("words", metavar="[EXPRESSION]", nargs=-1)
@click.option("--to-postfix", is_flag=True, help="Print the expression in postfix.")
@click.option("--from-postfix", is_flag=True, help="The expression is in postfix.")
@click.option("--integer", is_flag=True, help="Divide as C does, cutting towards zero.")
@click.option(
    "--digits", type=click.IntRange(0, MAX_PLACES), metavar="N", help="Round to N decimal places."
)
@click.option(
    "--steps", "show_steps", is_flag=True, help="Show the stack and the output after every token."
)
@options.encoding
@options.as_json
def command(
    words: tuple[str, ...],
    to_postfix: bool,
    from_postfix: bool,
    integer: bool,
    digits: int | None,
    show_steps: bool,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Work out an expression exactly, or convert it to postfix.

    It may have + - * / % ^, brackets, decimals, and functions such as sqrt. With none, each line of
    standard input is one.
    """
    if to_postfix and from_postfix:
        raise click.UsageError("choose one of --to-postfix and --from-postfix")
    if words == ("-h",):
        print(click.get_current_context().get_help())
        return 0
    if option := next((word for word in words if word[:2] == "--" and word[2:4].isalpha()), None):
        raise click.NoSuchOption(option)

    def answer(expression: str) -> None:
        fields: dict[str, object] = {"status": "solved"}
        if to_postfix:
            result = calc.to_postfix(expression)
            fields["postfix"] = result
        else:
            value = calc.evaluate(expression, postfix=from_postfix, integer=integer, digits=digits)
            result = calc.show(value, digits)
            fields |= {"value": result.removeprefix("≈ "), "exact": not isinstance(value, Decimal)}
        steps: list[calc.Step] = []
        if show_steps:
            lazy = calc.steps(expression, postfix=from_postfix, integer=integer)
            steps = list(islice(conversion(expression) if to_postfix else lazy, MAX_STEPS + 1))
            if len(steps) > MAX_STEPS:
                raise InputError(f"--steps shows at most {MAX_STEPS:,} steps")
            fields["steps"] = [step.to_dict() for step in steps]
        print(console.json_line(**fields) if as_json else "\n".join([*_table(steps), result]))

    status = 0
    from_stdin = words in ((), ("-",))
    for number, expression in _lines(encoding) if from_stdin else [(0, " ".join(words))]:
        if from_stdin and expression.strip()[:1] in ("", "#"):
            continue
        try:
            answer(expression)
        except InputError as error:
            status = console.BAD_INPUT
            error.line = number or None
            if as_json:
                console.show_json(
                    status="error", reason=error.cause, line=error.line, column=error.column
                )
            elif from_stdin and not sys.stdin.isatty():
                print("error")  # in its place, so that the other answers keep theirs
            console.note_error(error)
            if isinstance(error, calc.ExpressionError):
                console.note(error.caret)
    return status
