"""`clew serve`."""

import errno
import os
import socket
import threading
import webbrowser

import click

from clew.cli import console
from clew.errors import InputError

PORT = 8337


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
    help="This machine's address on a network that you trust, to let others in.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, host: str, no_browser: bool) -> None:
    """Open the workbench: play, build and watch the search in a browser.

    The browser keeps your work for each address, so use the same port each time.
    """
    import uvicorn

    from clew.web.server import LOOPBACK, Workbench

    if host in ("", "0.0.0.0", "::"):
        raise InputError("--host must be the one address that browsers will use")
    name = f"[{host}]" if ":" in host else host.lower()
    with _listening(host, port) as listener:
        address = f"http://{name}:{listener.getsockname()[1]}/"
        print(f"The workbench is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            Workbench({*LOOPBACK, name}).app, log_level="critical", timeout_graceful_shutdown=0
        )
        uvicorn.Server(config).run([listener])
