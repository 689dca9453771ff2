"""Ctrl-C and SIGTERM: deliver what is finished, leave no draft behind, and end promptly."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from clew import files

T = TypeVar("T")
BY_SIGNAL = 128  # plus its number is the exit status, as in a shell
GRACE_SECONDS = 0.6  # that Python has in which to run a signal's handler


class _State:
    held: KeyboardInterrupt | None = None  # put off until what is finished has been delivered
    has_results = False  # which would be lost if the command ended at once
    is_searching = False  # so that an interruption can end the search, and nothing else


_SAVING_NOTE = b"saving what is finished; Ctrl-C again gives it up\n"


class Terminated(KeyboardInterrupt):
    """Another signal, which is dealt with as Ctrl-C is. Its argument is the signal's number."""


def status_of(stop: BaseException) -> int:
    return BY_SIGNAL + int(stop.args[0] if isinstance(stop, Terminated) else signal.SIGINT)


def hold(stop: KeyboardInterrupt) -> None:
    """Put an interruption off until what is finished has been delivered."""
    _State.held = _State.held or stop


def is_held() -> bool:
    return _State.held is not None


def until_stopped(results: Iterable[T]) -> Iterator[T]:
    """Some results, which an interruption merely ends if there have been any.

    From the first result on, a signal is raised only while the next is being sought. At any other
    moment, up to the end of the command, it is held.
    """
    remaining = iter(results)
    has_any = False
    try:
        while True:
            _State.is_searching = True
            try:
                if _State.held and has_any:
                    return
                result = next(remaining)
            finally:
                _State.is_searching = False
            has_any = _State.has_results = True
            yield result
    except StopIteration:
        return
    except KeyboardInterrupt as stop:
        if not has_any or _State.held:
            raise
        hold(stop)
    finally:
        if isinstance(remaining, Generator):
            remaining.close()


@contextmanager
def saving() -> Iterator[None]:
    """While finished puzzles are being drawn, the first signal is held."""
    if _State.held:
        os.write(2, _SAVING_NOTE)
    _State.has_results = True
    yield


def raise_any_held() -> None:
    """End a command."""
    stop = _State.held
    _State.held = None
    _State.has_results = False
    if stop:
        raise stop


def exit_now(status: int) -> NoReturn:
    """Exit without waiting for threads that are inside compiled code or the compiler."""
    try:
        files.discard_drafts()
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        os._exit(status)


def install_signal_handlers() -> None:
    """Make sure that each of these signals ends the process, unless it is being ignored.

    Python acts on one only between bytecodes. If a library's own code keeps it waiting, as in
    rendering a huge picture, a thread that the signal wakes ends the process instead; but
    not at the first signal, if results would be lost.
    """
    handled = threading.Semaphore(0)
    reader, writer = os.pipe()

    def handler(number: int, _: object) -> None:
        handled.release()
        stop = KeyboardInterrupt() if number == signal.SIGINT else Terminated(number)
        if _State.held or _State.is_searching or not _State.has_results:
            raise stop
        hold(stop)
        os.write(2, _SAVING_NOTE)

    def watchdog() -> None:
        is_first = True
        while True:
            number = os.read(reader, 1)[0]
            if signal.getsignal(number) is not handler:
                continue
            may_wait = is_first and _State.has_results
            is_first = False
            if handled.acquire(timeout=GRACE_SECONDS):
                continue
            if may_wait:
                os.write(2, _SAVING_NOTE)
            else:
                os.write(2, b"interrupted\n")
                files.discard_drafts()
                os._exit(BY_SIGNAL + number)

    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, handler)
    threading.Thread(target=watchdog, daemon=True).start()
