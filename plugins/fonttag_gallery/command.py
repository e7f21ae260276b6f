"""`fonttag browse`"""

import logging
import socket
from threading import Thread
from typing import Annotated

import typer

from fonttag import FonttagError
from fonttag_cli.console import note, warn
from fonttag_cli.options import ModelOption
from fonttag_gallery.access import HOST, Keys

USUAL_PORT = 7766


def browse(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help=f"Instead of {USUAL_PORT}; 0 is any free one."
        ),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    model: ModelOption = None,
) -> None:
    """Look at, compare and collect your fonts in the web browser."""
    from fonttag import Library

    library = Library(model=model)
    keys = Keys(library.home)
    with _listen(port) as listener:
        # The browser starts while the server is still being imported.
        origin = f"http://{HOST}:{listener.getsockname()[1]}"
        print(f"{origin}/{keys.key}/", flush=True)
        note("The gallery is open to whoever has this address on this computer. Ctrl-C stops it.")
        if not no_open:
            Thread(target=_open, args=[f"{origin}/{keys.new_ticket()}/"], daemon=True).start()

        from fonttag_gallery.server import serve

        logging.getLogger("fonttag").addFilter(_Once())
        serve(library, keys, listener)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0].lower()
        if port is not None:
            raise FonttagError(f"cannot listen on port {port}: {reason}") from error
    warn(f"port {USUAL_PORT}, to which bookmarks lead, is taken: is the gallery already running?")
    return _listen(0)


def _open(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        warn("found no web browser: open the address in one")


class _Once(logging.Filter):
    """The library is checked every few seconds, and would repeat its warnings as often."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new
