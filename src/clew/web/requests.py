"""Reading a request's content, within limits, and refusing one with a sentence."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

MAX_WORD_LIST = 32_000_000
Handler = Callable[[Request], Awaitable[Response]]


class RequestError(Exception):
    """A sentence for the page, and the HTTP status to send it with."""

    def __init__(self, sentence: str, status: int) -> None:
        super().__init__(sentence)
        self.status = status


async def _body(request: Request, kind: str, limit: int) -> bytes:
    """A request's content, which must be of this type and size.

    Another site's page must ask before sending these content types, and is never told yes.
    """
    if request.headers.get("content-type", "").partition(";")[0] != kind:
        raise RequestError(f"The request must be {kind}.", 415)
    body = bytearray()
    too_large = RequestError(f"That is larger than the limit of {limit // 10**6} MB.", 413)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def word_list_in(request: Request) -> bytes:
    return await _body(request, "application/octet-stream", MAX_WORD_LIST)


async def object_in(request: Request, limit: int) -> dict[str, Any]:
    try:
        value = json.loads(await _body(request, "application/json", limit))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise RequestError("The request must be a JSON object.", 400)
    return value
