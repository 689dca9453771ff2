"""A worker process: a job on each line of standard input, and a status and answer on output."""

import inspect
import json
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from clew.errors import ClewError, ClewWarning
from clew.web import jobs

MAX_MEMORY = 3 << 30  # of address space, most of which LLVM only reserves


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))


def answer(name: str, arguments: dict[str, Any]) -> tuple[int, dict[str, Any]]:
    """A refusal of the user's input is an ordinary answer, with `error`."""
    if (job := jobs.JOBS.get(name)) is None:
        return 404, {"error": "There is no such job."}
    try:
        inspect.signature(job).bind(**arguments)
    except TypeError:
        return 400, {"error": "The request has the wrong fields."}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ClewWarning)
        try:
            result = job(**arguments)
        except ClewError as error:
            cause = getattr(error, "cause", None)
            # The way out of a command-line error names an option that the page does not have.
            message = cause if cause and "--" in (getattr(error, "hint", "") or "") else str(error)
            return 200, {"error": _sentence(message), "caret": getattr(error, "caret", "")}
        except MemoryError:
            return 200, {"error": "That needs more memory than the workbench allows a job."}
        except (TypeError, ValueError, KeyError, IndexError, AttributeError, OverflowError):
            traceback.print_exc(limit=-1)
            return 400, {"error": "The request could not be understood."}
    notes = [_sentence(str(each.message)) for each in caught if each.category is ClewWarning]
    return 200, {**result, "notes": notes}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers itself
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS cannot
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    channel, sys.stdout = sys.stdout, sys.stderr
    jobs.warm_up(Path(sys.argv[1]))
    with suppress(BrokenPipeError):
        print("ready", file=channel, flush=True)
        for line in sys.stdin:
            status, result = answer(*json.loads(line))
            print(f"{status}{json.dumps(result)}", file=channel, flush=True)


if __name__ == "__main__":
    main()
