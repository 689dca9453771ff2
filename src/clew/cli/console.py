"""Results to standard output; notes and progress to standard error."""

import json
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from clew.errors import ClewError
from clew.messages import Message, Option, Wording, worded

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

EXIT_STATUS = {"solved": 0, "impossible": 1, "timeout": 3}
BAD_INPUT = 2
# Any other option is written as its name, with hyphens.
_WRITTEN = {
    "bank": "--words bank",
    "start": "--start ROW,COL",
    "goal": "--goal ROW,COL",
    "take": "--take N",
    "wordsearch.read": "clew wordsearch",
}
REDRAW_SECONDS = 0.1
_QUIET_SECONDS = 0.5  # a job that ends sooner shows no progress, and never imports Rich


def example(*lines: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def _as_option(option: Option) -> str:
    if option.name in _WRITTEN:
        return _WRITTEN[option.name]
    if "." in option.name:
        return f"clew {option.name.replace('.', ' ')}"
    flag = f"--{option.name.replace('_', '-')}"
    if option.value is None or option.value is True:
        return flag
    return f"{flag} {shlex.quote(str(option.value))}"


COMMAND = Wording(_as_option)


def note_error(error: ClewError) -> None:
    note(Message("error: ", error.message))


def note(message: str) -> None:
    """Say something that is not a result. If nobody is listening, the work still goes on."""
    try:
        print(worded(message, COMMAND), file=sys.stderr, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def prints_unicode() -> bool:
    return (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def show_json(result: object = None, **fields: object) -> None:
    print(json_line(result, **fields))


def json_line(result: Any = None, **fields: Any) -> str:
    """A result's `to_dict()`, and any further fields."""
    if result is not None:
        fields = result.to_dict() | fields
    if fields.get("reason"):
        fields["reason"] = worded(fields["reason"], COMMAND)
    # Python's backslash escapes are not JSON's, so only UTF-8 output may carry other scripts.
    return json.dumps(fields, ensure_ascii=not prints_unicode())


def _announce_compiling(description: str) -> None:
    note(f"note: compiling {description}; this takes some seconds, and happens once")


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"


class Progress:
    """A line of news on a terminal, with a bar when the fraction done is known."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: Bar | None = None

    def __call__(self, news: str, fraction: float | None = None) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + REDRAW_SECONDS
        if self._bar is None:
            from rich import console, progress

            self._bar = progress.Progress(
                progress.BarColumn(bar_width=24),
                progress.TextColumn("{task.description}", markup=False),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(news, total=None if fraction is None else 1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=news, completed=fraction)

    def of_fraction(self, doing: str) -> Callable[[float], None]:
        """A listener for the fraction done, which also estimates the time left."""
        started = 0.0
        first: float | None = None  # a resumed job does not start from nothing

        def show(fraction: float) -> None:
            nonlocal started, first
            if first is None:
                started = time.monotonic()
                first = fraction
            news = f"{doing}: {fraction:.1%}"
            if gained := fraction - first:
                left = (time.monotonic() - started) * (1 - fraction) / gained
                news += f", about {_duration(left)} left"
            self(news, fraction)

        return show

    def clear(self) -> None:
        """Take the line away, as before printing a result."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
            self._due = time.monotonic() + _QUIET_SECONDS


@contextmanager
def working() -> Iterator[Progress]:
    """A progress line for a job that may be long or may have to compile."""
    from clew.jit.marks import compile_listeners

    progress = Progress()
    compile_listeners.append(_announce_compiling)
    try:
        yield progress
    finally:
        compile_listeners.remove(_announce_compiling)
        progress.clear()
