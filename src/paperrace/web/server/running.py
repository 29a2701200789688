"""Running the application on a socket."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from paperrace.web.server import event_loop
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings


class Server:
    """Making one opens the database, so a bad folder is reported before anything is served."""

    def __init__(self, settings: Settings) -> None:
        config = uvicorn.Config(
            _quiet_when_cancelled(create_app(settings)),
            loop=event_loop.NAME,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_max_size=1024,  # Pages only listen.
            ws_per_message_deflate=False,  # It would compress the same news once for each watcher.
        )
        self._server = uvicorn.Server(config)

    def run(self, listener: socket.socket) -> None:
        # A collection stalls every room: keep the young ones short and the full ones rare.
        gc.freeze()
        gc.set_threshold(700, 2, 2000)
        # The database's thread needs Python's lock for a moment after each wait for the disk.
        sys.setswitchinterval(0.001)
        # Uvicorn raises the signal again once it has stopped. This lets Python tidy up after it.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self._server.run([listener])


def _quiet_when_cancelled(app: ASGIApp) -> ASGIApp:
    """A request still at work when the server stops is cancelled, which needs no traceback."""

    async def quiet(scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(asyncio.CancelledError):
            await app(scope, receive, send)

    return quiet
