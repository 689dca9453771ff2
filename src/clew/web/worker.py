"""A worker process: a job on each line of standard input, and a status and answer on output."""

import inspect
import json
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from typing import get_type_hints

import msgspec

from clew.errors import ClewError, ClewWarning
from clew.records import Record
from clew.search.pool import end_with
from clew.web import jobs
from clew.web.jobs.wording import sentence

MAX_MEMORY = 3 << 30  # of address space, most of which LLVM only reserves


def _run_job(name: str, arguments: Record) -> tuple[int, Record]:
    """A job's HTTP status and answer. A refusal of the user's input is an answer, with `error`."""
    if (job := jobs.JOBS.get(name)) is None:
        return 404, {"error": "There is no such job."}
    types = get_type_hints(job)
    try:
        inspect.signature(job).bind(**arguments)
        typed = {key: msgspec.convert(value, types[key]) for key, value in arguments.items()}
    except (TypeError, msgspec.ValidationError) as error:
        return 400, {"error": f"The request has the wrong fields: {error}."}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ClewWarning)
        try:
            result = job(**typed)
        except ClewError as error:
            return 200, {
                "error": sentence(error.message, name),
                "caret": getattr(error, "caret", ""),
            }
    said = [warning.message for warning in caught if isinstance(warning.message, ClewWarning)]
    notes = [sentence(warning.args[0], name) for warning in said]
    return 200, {**result, "notes": list(dict.fromkeys(notes))}


def answer(name: str, arguments: Record) -> tuple[int, Record]:
    """Do a job, whatever happens in it."""
    try:
        return _run_job(name, arguments)
    except MemoryError:
        return 200, {"error": "That needs more memory than the workbench allows a job."}
    except Exception:
        traceback.print_exc()
        return 500, {
            "error": "Clew has failed, through no fault of yours. Its terminal says where."
        }


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers itself
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS cannot
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    end_with(int(sys.argv[2]))
    channel = sys.stdout
    sys.stdout = sys.stderr
    jobs.warm_up(Path(sys.argv[1]))
    with suppress(BrokenPipeError):
        print("ready", file=channel, flush=True)
        for line in sys.stdin:
            status, result = answer(*json.loads(line))
            print(f"{status}{json.dumps(result)}", file=channel, flush=True)


if __name__ == "__main__":
    main()
