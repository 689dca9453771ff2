"""Timing processes and calls, and printing tables. Needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
ROOT = Path(__file__).parent.parent
CLEW = [str(Path(sys.executable).with_name("clew"))]


def corpus() -> Path:
    folder = Path(os.environ.get("CLEW_CORPUS", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        sys.exit("the benchmarks need the outside test data; set CLEW_CORPUS to its folder")
    return folder.resolve()


class Run(NamedTuple):
    status: int | None  # None if it was killed at the limit
    out: str
    err: str
    seconds: float
    megabytes: float


def run(
    command: Sequence[object],
    limit: float = 3600,
    cwd: Path = ROOT,
    stdin: Path | None = None,
    **environment: str,
) -> Run:
    """Wall time and peak memory of a whole process."""
    with (
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
        Path(stdin or os.devnull).open("rb") as source,
    ):
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env={**os.environ, **environment},
            stdin=source,
            stdout=out,
            stderr=err,
        )
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(ending)
        out.seek(0)
        err.seek(0)
        status = None if seconds >= limit else process.returncode
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Run(status, out.read().decode(), err.read().decode(), seconds, megabytes)


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The best wall time of some repeats, and the last result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def require(condition: object, what: object) -> None:
    if not condition:
        sys.exit(f"wrong result: {what}")


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(heading)} |\n|---|{'--:|' * (len(heading) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
