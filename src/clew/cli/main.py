"""The top of the command: finding subcommands lazily, and turning every ending into a status."""

import importlib
import io
import os
import signal
import sys
import threading
import warnings
from typing import NoReturn

import click

from clew import __version__
from clew.cli import console
from clew.errors import ClewError, ClewWarning

BAD_INPUT, INTERRUPTED = 2, 130
PATIENCE = 0.6  # seconds
# Each is the `command` of the module of that name, imported only when it is run.
COMMANDS = {
    "crossword": "Fill, lay out, design and convert crosswords.",
    "sudoku": "Solve, count, explain, grade and generate sudoku.",
    "maze": "Solve and generate mazes.",
    "queens": "List, construct and count placements of N queens.",
    "fractal": "Draw a fractal curve.",
    "calc": "Work out an expression exactly, or convert it to postfix.",
    "book": "Make a book of puzzles, with answers, from a TOML plan.",
    "serve": "Open the workbench: play, build and watch the search in a browser.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"clew.cli.{cmd_name}").command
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

    Exit status: 0 done, 1 proved impossible, 2 bad input, 3 out of time, 130 interrupted.
    """


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", ClewWarning)
        warnings.showwarning = lambda message, *_, **__: console.note(f"note: {message}")
        try:
            with clew.make_context("clew", arguments) as context:
                status = clew.invoke(context)
            sys.stdout.flush()
        except click.exceptions.Exit as end:
            return end.exit_code
        except click.ClickException as error:
            error.show()
            return BAD_INPUT
        except ClewError as error:
            if isinstance(error, TimeoutError):
                console.note(str(error))
                return console.EXIT_STATUS["timeout"]
            console.note(f"error: {error}")
            return BAD_INPUT
        except MemoryError:
            console.note("error: there is not enough memory for this job")
            return BAD_INPUT
    return int(status or 0)


def _leave_now(status: int) -> NoReturn:
    """Exit without waiting for threads that are inside compiled code or the compiler."""
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        os._exit(status)


def _mind_ctrl_c() -> None:
    """Python acts on Ctrl-C only between bytecodes. If a library's own code keeps it waiting, as in
    rendering a huge picture, a thread that the signal wakes ends the process instead."""
    noticed, (reader, writer) = threading.Event(), os.pipe()

    def notice(*_: object) -> None:
        noticed.set()
        raise KeyboardInterrupt

    def watch() -> None:
        while os.read(reader, 1)[0] != signal.SIGINT:
            pass
        if signal.getsignal(signal.SIGINT) is notice and not noticed.wait(PATIENCE):
            os.write(2, b"interrupted\n")
            os._exit(INTERRUPTED)

    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    signal.signal(signal.SIGINT, notice)
    threading.Thread(target=watch, daemon=True).start()


def main() -> NoReturn:
    # No job here multiplies matrices, and starting BLAS's threads is a third of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8; a terminal gets what it can show, and escapes for the rest.
            encoding = None if stream.isatty() or "PYTHONIOENCODING" in os.environ else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if os.name == "posix" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        if sys.argv[1:2] == ["calc"]:  # its longest steps hold the GIL, and it has nothing to save
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        else:
            _mind_ctrl_c()
    try:
        sys.exit(run(sys.argv[1:]))
    except (KeyboardInterrupt, click.Abort):
        console.note("interrupted")
        _leave_now(INTERRUPTED)
    except BrokenPipeError:  # as with `| head`: the reader has all that it wants
        _leave_now(0)
    except OSError as error:
        console.note(f"error: {error.strerror or error}")
        _leave_now(BAD_INPUT)
