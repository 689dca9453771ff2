"""The routes to the library, which answer only a page that has its token."""

import json
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from clew.errors import InputError
from clew.web.library import Library, usual_folder
from clew.web.requests import Handler, RequestError, object_in, word_list_in

T = TypeVar("T")
MAX_ITEM = 300_000_000  # as large as a file of work may be
_SHAPE = {"id": str, "writers": list, "past": list, "future": list, "steps": dict}


async def _in_thread(action: Callable[..., T], *arguments: Any) -> T:
    """Use the disk without keeping other requests waiting."""
    try:
        return await run_in_threadpool(action, *arguments)
    except InputError as error:
        raise RequestError(f"{error.cause[:1].upper()}{error.cause[1:]}.", 507) from None


def _is_item(item: dict[str, Any]) -> bool:
    """Whether it has the parts that the server reads. The page checks the rest."""
    if not all(isinstance(item.get(key), kind) for key, kind in _SHAPE.items()):
        return False
    names = [item["id"], *item["past"], *item["future"]]
    has_names = all(isinstance(name, str) and name.isprintable() for name in names)
    return has_names and all(
        isinstance(writer, list) and list(map(type, writer)) == [str, int]
        for writer in item["writers"]
    )


class OwnersRoutes:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._run = secrets.token_hex(8)  # between runs, the file may have been put back or changed

    def routes(self) -> list[tuple[str, str, Handler]]:
        """Each method, path and handler."""
        return [
            ("GET", "/api/library", self._for_owner(self._description)),
            ("GET", "/api/library/items", self._for_owner(self._changes)),
            ("POST", "/api/library/items", self._for_owner(self._put)),
            ("POST", "/api/library/lists", self._for_owner(self._keep_list)),
            ("GET", "/api/library/lists/{key}", self._for_owner(self._word_list)),
        ]

    def _for_owner(self, handler: Handler) -> Handler:
        async def checked(request: Request) -> Response:
            given = request.headers.get("authorization", "")
            wanted = f"Bearer {await _in_thread(self._library.token)}"
            if not secrets.compare_digest(given.encode(), wanted.encode()):
                raise RequestError("This page does not have the library's token.", 401)
            response = await handler(request)
            response.headers["Cache-Control"] = "no-store"
            return response

        return checked

    async def _description(self, _: Request) -> Response:
        folder = self._library.folder
        about = {"id": self._library.id, "folder": str(folder), "isUsual": folder == usual_folder()}
        return Response(json.dumps(about), media_type="application/json")

    async def _changes(self, request: Request) -> Response:
        """The items that have changed since the `cursor` of an earlier answer; or else all."""
        run, _, serial = request.query_params.get("cursor", "").partition(":")
        is_whole = run != self._run or not serial.isdecimal()

        def written() -> str:
            latest, items = self._library.changes(0 if is_whole else int(serial[:18]))
            cursor = json.dumps(f"{self._run}:{latest}")
            return f'{{"cursor": {cursor}, "isWhole": {json.dumps(is_whole)}, "items": {items}}}'

        return Response(await _in_thread(written), media_type="application/json")

    async def _put(self, request: Request) -> Response:
        item = await object_in(request, MAX_ITEM)
        if not _is_item(item):
            raise RequestError("That is not an item of a library.", 400)
        await _in_thread(self._library.put, item)
        return JSONResponse({})

    async def _keep_list(self, request: Request) -> Response:
        await _in_thread(self._library.keep_list, await word_list_in(request))
        return JSONResponse({})

    async def _word_list(self, request: Request) -> Response:
        content = await _in_thread(self._library.word_list, request.path_params["key"])
        if content is None:
            return Response(status_code=204)
        return Response(content, media_type="application/octet-stream")
