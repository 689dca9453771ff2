"""The top of the command: finding subcommands lazily, and turning every ending into a status."""

import atexit
import errno
import gc
import importlib
import io
import os
import signal
import sys
import warnings
from contextlib import suppress
from functools import partial
from typing import NoReturn

import click

from clew import __version__, files
from clew.cli import console, stopping
from clew.cli.console import BAD_INPUT
from clew.errors import ClewError, ClewWarning, InputError, LostWorkError
from clew.messages import Message

FAILURE = 70  # of Clew itself; Python's own status would be 1, which here is a proof
COMPLETING = "_CLEW_COMPLETE"  # the shell sets this to ask what may come next
FILE_METAVARS = ("FILE", "LIST", "WORDS")
# Each is the `command` of the module of that name, imported only when it is run.
COMMANDS = {
    "crossword": "Make, fill, check and convert crosswords.",
    "wordsearch": "Make a word search, from a list or a topic, or change one.",
    "sudoku": "Solve, count, explain, grade and generate sudoku.",
    "maze": "Solve and generate mazes.",
    "queens": "List, construct and count placements of N queens.",
    "fractal": "Draw a fractal curve.",
    "calc": "Work out an expression exactly, or convert it to postfix.",
    "book": "Make a book of puzzles, with answers, from a TOML plan.",
    "serve": "Open the workbench: play, build and watch the search in a browser.",
}


def _complete_files(command: click.Command) -> None:
    """Have the shell offer the names of files for whatever may be one."""
    for parameter in command.params:
        may_be_a_file = isinstance(parameter, click.Argument) or parameter.metavar in FILE_METAVARS
        if may_be_a_file and parameter.type is click.STRING:
            parameter.type = click.Path()
    for inner in getattr(command, "commands", {}).values():
        _complete_files(inner)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"clew.cli.{cmd_name}").command
        if COMPLETING in os.environ:
            _complete_files(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=console.example("clew crossword fill examples/mini.txt"),
)
@click.version_option(__version__, prog_name="clew")
def clew() -> None:
    """Make, solve and explain puzzles by recursion and backtracking.

    Exit status: 0 done, 1 proved impossible, 2 bad input, 3 out of time, 70 a failure in Clew,
    130 interrupted.
    """


def _status_of(arguments: list[str]) -> int:
    try:
        with clew.make_context("clew", arguments) as context:
            status = clew.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except LostWorkError as error:
        console.note_error(error)
        return FAILURE
    except ClewError as error:
        if isinstance(error, TimeoutError):
            console.note(str(error))
            return console.EXIT_STATUS["timeout"]
        console.note_error(error)
        return BAD_INPUT
    except BrokenPipeError:
        if files.Guard.current and files.Guard.current.outputs:
            raise OSError("standard output was closed, so the file may not be written") from None
        raise
    except MemoryError:
        console.note("error: there is not enough memory for this job")
        return BAD_INPUT
    return int(status or 0)


def _show_note(shown: set[str], message: Warning | str, *_: object, **__: object) -> None:
    """Each is shown once, however many puzzles it is true of."""
    said = message.args[0] if isinstance(message, ClewWarning) else str(message)
    if said not in shown:
        shown.add(said)
        console.note(Message("note: ", said))


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", ClewWarning)
        warnings.showwarning = partial(_show_note, set())
        with files.Guard() as guard:
            try:
                status = _status_of(arguments)
            finally:
                stopping.raise_any_held()
            guard.has_succeeded = status == 0
    return status


def _is_a_closed_pipe(error: OSError) -> bool:
    """As with `| head`, whose reader has all that it wants. Windows calls that a bad argument."""
    is_of_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_of_windows or isinstance(error, BrokenPipeError)


def _report_failure(error: Exception) -> None:
    if os.environ.get("CLEW_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)
    cause = str(error).partition("\n")[0][:200]
    console.note(
        f"error: Clew has failed ({type(error).__name__}: {cause}). That says nothing about the"
        " puzzle; CLEW_DEBUG=1 shows where it happened"
    )


def main() -> NoReturn:
    """The `clew` program: set the process up, run its command line, and exit."""
    atexit.register(gc.freeze)  # or Python searches all that was imported for garbage as it ends
    gc.set_threshold(20_000)  # or it searches a word list over and over while that is being read
    # No job here multiplies matrices, and starting BLAS's threads is a third of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or a worker process would take a `queue.py` in the current folder for Python's own.
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8; a terminal gets what it can show, and escapes for the rest.
            encoding = None if stream.isatty() or "PYTHONIOENCODING" in os.environ else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if COMPLETING in os.environ:
        clew.main(prog_name="clew", complete_var=COMPLETING)
    if sys.argv[1:2] == ["calc"]:  # its longest steps hold the GIL, and it has nothing to save
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler and os.name == "posix":
            signal.signal(signal.SIGINT, signal.SIG_DFL)
    elif os.name == "posix":
        stopping.install_signal_handlers()
    try:
        sys.exit(run(sys.argv[1:]))
    except (KeyboardInterrupt, click.Abort) as stop:
        with suppress(OSError):  # the terminal may have gone
            console.note("interrupted")
        stopping.exit_now(stopping.status_of(stop))
    except OSError as error:
        if _is_a_closed_pipe(error):
            stopping.exit_now(0)
        console.note_error(InputError(str(error.strerror or error), file=error.filename))
        stopping.exit_now(BAD_INPUT)
    except Exception as error:
        _report_failure(error)
        stopping.exit_now(FAILURE)
