"""Worker processes. Each does one job at a time, so that stopping a job is killing its process.

They are plain subprocesses, since loky's, as the searches use, start and answer more slowly.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from clew.web.requests import RequestError

MOST_WORKERS = 4
SPARE = 2  # warm and idle, so that a long job keeps no short one waiting
JOB_SECONDS = 75  # the searches give up by themselves sooner than this
LONG_JOBS = {"book.build": 3600}  # a hundred crosswords take some minutes
START_SECONDS = 180  # a first start compiles the kernels
MAX_ANSWER = 64_000_000


class Pool:
    """Keeps some workers warm, and gives each job to an idle one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._idle: list[asyncio.subprocess.Process] = []
        self._processes: set[asyncio.subprocess.Process] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._failed_starts = 0

    @property
    def busy(self) -> int:
        return max(0, len(self._processes) - len(self._idle) - len(self._starting))

    def top_up(self, spare: int = SPARE) -> None:
        """Start workers until so many are idle or on their way, as far as the limit allows."""
        while True:
            ready = len(self._idle) + len(self._starting)
            if ready >= spare or self.busy + ready >= MOST_WORKERS:
                return
            self._starting.add(asyncio.create_task(self._start()))

    async def _start(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "clew.web.worker", str(self._folder), str(os.getpid())),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=MAX_ANSWER,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._processes.add(process)
        try:
            await asyncio.wait_for(self._answer(process), START_SECONDS)
            self._idle.insert(0, process)
            self._failed_starts = 0
        except (RequestError, TimeoutError):
            self._failed_starts += 1
            self._kill(process)
        finally:
            self._starting -= {asyncio.current_task()}
            self._changed.set()

    def _kill(self, process: asyncio.subprocess.Process) -> None:
        self._processes.discard(process)
        with suppress(ProcessLookupError):
            process.kill()

    @staticmethod
    async def _answer(process: asyncio.subprocess.Process) -> bytes:
        assert process.stdout is not None
        try:
            line = await process.stdout.readline()
        except ValueError:
            raise RequestError("The answer is too large to show here.", 413) from None
        if not line.endswith(b"\n"):
            raise RequestError("The job ended early, perhaps for want of memory.", 500)
        return line

    async def _take(self) -> asyncio.subprocess.Process:
        """An idle worker, waiting for one if need be."""
        while True:
            while self._idle:  # the one used last first: its word list is loaded
                process = self._idle.pop()
                if process.returncode is None:
                    self.top_up(1)
                    return process
                self._kill(process)
            if self._failed_starts > SPARE:
                self._failed_starts = 0
                raise RequestError("A worker could not start; the terminal may say why.", 500)
            self._changed.clear()
            self.top_up(1)
            await self._changed.wait()

    async def run(self, job: str, arguments: dict[str, Any]) -> tuple[int, bytes]:
        """An HTTP status and a JSON body. Cancelling this ends the job."""
        process = await self._take()
        seconds = LONG_JOBS.get(job, JOB_SECONDS)
        try:
            assert process.stdin is not None
            process.stdin.write(json.dumps([job, arguments]).encode() + b"\n")
            line = await asyncio.wait_for(self._answer(process), seconds)
        except BaseException as error:
            self._kill(process)
            self.top_up()
            if isinstance(error, TimeoutError):
                raise RequestError(
                    f"That took more than {seconds:,} seconds, so it was stopped.", 504
                ) from None
            raise
        else:
            self._idle.append(process)
        finally:
            self._changed.set()
        return int(line[:3]), line[3:]

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        processes = list(self._processes)
        for process in processes:
            self._kill(process)
        await asyncio.gather(*(process.wait() for process in processes))
