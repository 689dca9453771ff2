"""The HTTP side: fixed files, jobs by name, and the checks that keep other sites out."""

import asyncio
import hashlib
import tempfile
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from clew.web.library import Library
from clew.web.owner import OwnersRoutes
from clew.web.pool import Pool
from clew.web.requests import Handler, RequestError, object_in, word_list_in

MAX_REQUEST = 8_000_000
MOST_LISTS = 8
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_STATIC = Path(__file__).parent / "static"
_PLAYER = Path(__file__).parent.parent / "play" / "static"  # with the boards that it shares
_FILES = {
    prefix + path.relative_to(folder).as_posix(): path
    for prefix, folder in (("", _STATIC), ("play/", _PLAYER))
    for path in folder.rglob("*")
    if path.suffix in _TYPES
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:;"
    " frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the first address has the token
}


async def _static(request: Request) -> Response:
    """One of the page's own files. No other path is ever opened."""
    name = request.url.path.removeprefix("/") or "index.html"
    if name not in _FILES:
        raise RequestError("There is no such page.", 404)
    return Response(_FILES[name].read_bytes(), media_type=_TYPES[_FILES[name].suffix])


class Workbench:
    """The web application. `hosts` are the names that a browser may call it by."""

    def __init__(self, library: Library, hosts: Collection[str] = LOOPBACK) -> None:
        self._hosts = hosts
        self._lists: dict[str, Path] = {}
        table = [
            *OwnersRoutes(library).routes(),
            ("GET", "/", _static),
            ("GET", "/{name}", _static),
            ("GET", "/api/status", self._status),
            ("POST", "/api/words", self._store_words),
            ("POST", "/api/{job}", self._job),
            ("GET", "/scripts/{name:path}", _static),
            ("GET", "/play/{name:path}", _static),
        ]
        routes = [
            Route(path, self._guarded(handler), methods=[method]) for method, path, handler in table
        ]
        self.app = Starlette(routes=routes, lifespan=self._lifespan)

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        with tempfile.TemporaryDirectory(prefix="clew-") as folder:
            self._folder = Path(folder)
            self._pool = Pool(self._folder)
            self._pool.top_up()
            try:
                yield
            finally:
                await self._pool.close()

    def _guarded(self, handler: Handler) -> Handler:
        """The handler, for this page's own requests only, with its errors as JSON."""

        async def guarded(request: Request) -> Response:
            host = request.headers.get("host", "").lower()
            name = host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]
            try:
                origin = f"http://{host}"
                if name not in self._hosts or request.headers.get("origin", origin) != origin:
                    raise RequestError("The workbench answers only its own page.", 403)
                response = await handler(request)
            except RequestError as error:
                response = JSONResponse({"error": str(error)}, error.status)
            except ClientDisconnect:
                response = Response(status_code=400)
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-cache")
            return response

        return guarded

    async def _status(self, _: Request) -> Response:
        return JSONResponse({"busy": self._pool.busy})

    async def _store_words(self, request: Request) -> Response:
        """Keep a word list under its own digest, for the workers to read."""
        data = await word_list_in(request)
        key = hashlib.sha256(data).hexdigest()
        path = self._lists.pop(key, self._folder / key)
        try:
            if not path.exists():
                path.write_bytes(data)
        except OSError:
            path.unlink(missing_ok=True)
            raise RequestError("There is no room on the disk for that list.", 507) from None
        self._lists[key] = path
        if len(self._lists) > MOST_LISTS:
            self._lists.pop(next(iter(self._lists))).unlink()
        return JSONResponse({"list": key})

    async def _job(self, request: Request) -> Response:
        arguments = await object_in(request, MAX_REQUEST)
        if not isinstance(arguments.get("word_list") or "", str):
            raise RequestError("A word list must be named by its key.", 400)
        if arguments.get("word_list") and arguments["word_list"] not in self._lists:
            return JSONResponse({"error": "The word list must be loaded again.", "missing": True})
        # With the body read, the only thing left to receive is that the page has gone.
        job = asyncio.ensure_future(self._pool.run(request.path_params["job"], arguments))
        gone = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise ClientDisconnect
            status, body = job.result()
        finally:
            job.cancel()
            gone.cancel()
        return Response(body, status, media_type="application/json")
