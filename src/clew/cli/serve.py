"""`clew serve`."""

import errno
import os
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from clew.cli import console
from clew.errors import InputError

PORT = 8337
OPENING_SECONDS = 60  # that a browser has in which to read the page that leads it in


def _listening(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by another workbench",
                hint="choose another with --port",
            ) from None
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    return listener


@contextmanager
def _browser_at(address: str) -> Iterator[None]:
    """Open an address by way of a private file, since any account can read a browser's arguments.

    The file is in the home folder, as a sandboxed browser may read no hidden or temporary one.
    """
    handle, name = tempfile.mkstemp(".html", "clew-opening-", Path.home())
    page = Path(name)
    with os.fdopen(handle, "w") as stream:
        stream.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">')
    removal = threading.Timer(OPENING_SECONDS, page.unlink, [True])
    removal.start()
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    try:
        yield
    finally:
        removal.cancel()
        page.unlink(missing_ok=True)


@click.command("serve", epilog=console.example("clew serve --port 0 --no-browser"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"Default: {PORT}; 0 picks a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="This machine's address on a network that you trust, to let guests in.",
)
@click.option(
    "--library",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where your work is kept. Default: your data folder.",
)
@click.option("--new-token", is_flag=True, help="Shut out every browser that has the old token.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, host: str, folder: Path | None, new_token: bool, no_browser: bool) -> None:
    """Open the workbench: play, build and watch the search in a browser.

    Your work is kept on disk. Only the address with the token opens it, so keep that to yourself.
    """
    import uvicorn

    from clew.web.library import Library, usual_folder
    from clew.web.server import LOOPBACK, Workbench

    if host in ("", "0.0.0.0", "::"):
        raise InputError("--host must be the one address that browsers will use")
    name = f"[{host}]" if ":" in host else host.lower()
    with _listening(host, port) as listener, ExitStack() as opening:
        library = Library(folder or usual_folder())
        if new_token:
            library.renew_token()
        address = f"http://{name}:{listener.getsockname()[1]}/"
        owners_address = f"{address}?token={library.token()}"
        print(f"The workbench is at {owners_address} (Ctrl-C stops it)")
        if name not in LOOPBACK:
            print(f"That address is yours alone. Give guests {address}")
        print(f"Your library is in {library.folder}", flush=True)
        if not no_browser:
            with suppress(OSError):  # the address is printed in any case
                opening.enter_context(_browser_at(owners_address))
        app = Workbench(library, {*LOOPBACK, name}).app
        config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=0)
        uvicorn.Server(config).run([listener])
