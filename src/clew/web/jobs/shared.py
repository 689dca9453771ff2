"""What the jobs have in common."""

import base64
from typing import Any

Answer = dict[str, Any]
SEARCH_SECONDS = 60


def file_of(data: bytes) -> Answer:
    return {"file": base64.b64encode(data).decode()}


def bytes_of(file: str) -> bytes:
    return base64.b64decode(file, validate=True)
