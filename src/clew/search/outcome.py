"""How a search ends, and the kinds of step that it takes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from clew.errors import ClewError
from clew.records import Record, record


class Status(StrEnum):
    """`IMPOSSIBLE` is always a proof. Running out of time is only ever `TIMEOUT`."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    TIMEOUT = "timeout"


class Action(StrEnum):
    """One step of a traced search."""

    TRY = "try"
    REJECT = "reject"
    UNDO = "undo"
    SOLUTION = "solution"


class Step(NamedTuple):
    """`x` is the beginning that is tried, rejected or taken back, or the solution."""

    action: Action
    depth: int
    x: tuple[Any, ...]

    def to_dict(self) -> Record:
        return record(**self._asdict())


@dataclass
class Stats:
    """Pass one to a search, which adds to it. A node is one value tried in one place."""

    nodes: int = 0
    solutions: int = 0


class OutOfTime(ClewError, TimeoutError):  # noqa: N818 (it reads as the outcome)
    """The timeout ended a search. `count` solutions had been found, and there may be more."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count

    def __str__(self) -> str:
        return f"out of time, with {self.count:,} found so far"
