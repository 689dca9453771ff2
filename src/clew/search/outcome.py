"""How a search ends, and the kinds of step that it takes."""

from enum import StrEnum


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
