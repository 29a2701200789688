"""An event loop for Windows that outlives a visitor who hangs up.

The usual one closes the listener for good when a connection is aborted before it is accepted
(CPython issue 93821). The selector loop does not, but fails at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

NAME = f"{__name__}:windows_loop" if sys.platform == "win32" else "auto"
"""The loop for this system, as Uvicorn names it."""

_HUNG_UP = (64, 1236)  # ERROR_NETNAME_DELETED and ERROR_CONNECTION_ABORTED


async def next_connection(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            hung_up = (
                isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _HUNG_UP
            )
            if not hung_up or listener.fileno() == -1:
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(next_connection(super().accept, listener))

    def windows_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
