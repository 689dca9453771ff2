"""Timing processes and calls, and printing tables. Needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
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


# A child's peak memory includes its parent's at the fork, so a bare interpreter starts each one.
_LAUNCHER = """
import os, signal, sys, time
report, limit, *command = sys.argv[1:]
started = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.setitimer(signal.ITIMER_REAL, float(limit))
_, ending, usage = os.wait4(child, 0)
seconds = time.perf_counter() - started
print(os.waitstatus_to_exitcode(ending), seconds, usage.ru_maxrss, file=open(report, "w"))
"""


def run(
    command: Sequence[object],
    limit: float = 3600,
    cwd: Path = ROOT,
    stdin: Path | None = None,
    **environment: str,
) -> Run:
    """Wall time and peak memory of a whole process."""
    with tempfile.NamedTemporaryFile() as report, Path(stdin or os.devnull).open("rb") as source:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, (limit, *command))]
        done = subprocess.run(
            launch,
            cwd=cwd,
            env=os.environ | environment,
            stdin=source,
            capture_output=True,
            check=True,
        )
        status, seconds, peak = map(float, report.read().split())
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    ending = None if seconds >= limit else int(status)
    return Run(ending, done.stdout.decode(), done.stderr.decode(), seconds, megabytes)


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
