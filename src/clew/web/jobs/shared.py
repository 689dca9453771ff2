"""What the jobs have in common."""

import base64
from typing import Any, Literal

from clew.errors import warn
from clew.kinds import kind_of
from clew.messages import Message

Answer = dict[str, Any]
PictureSuffix = Literal[".svg", ".png", ".pdf"]
SEARCH_SECONDS = 60


def file_of(data: bytes) -> Answer:
    return {"file": base64.b64encode(data).decode()}


def bytes_of(file: str) -> bytes:
    return base64.b64decode(file, validate=True)


def warn_if_unanswered(puzzle: Any, consequence: str) -> None:
    if why := kind_of(puzzle).why_no_answer(puzzle):
        warn(Message(f"{consequence}, as ", why))
