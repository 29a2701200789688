"""The application with no server: the service worker hands it each request, as plain values."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from starlette.middleware import Middleware
from starlette.types import Message

from paperrace.game.game import Game
from paperrace.game.runtime.clock import SystemClock
from paperrace.game.runtime.limits import Limits
from paperrace.web.application import ROUTERS, body_limit, new_application
from paperrace.web.routes.headers import SecurityHeaders
from paperrace.web.settings import Settings, StaticEdition
from paperrace.web.static_site.database import BlockStore, DeviceDatabase
from paperrace.web.static_site.workers import InlineWorkers

_DEVICE = "this-device"
"""The owner of everything: a browser's store is its own, so it needs no secret."""
_UNLIMITED = 10**9
_LIMITS = Limits(
    rooms_per_hour=_UNLIMITED,
    attempts_per_hour=_UNLIMITED,
    changes_per_hour=_UNLIMITED,
    work_at_once=_UNLIMITED,
    work_burst=_UNLIMITED,
)


class Answer(NamedTuple):
    status: int
    headers: str
    """As JSON pairs, which cross into JavaScript in one step."""
    body: bytes


class Engine:
    """Make it inside a running event loop. `root` is the site's address, with its last slash."""

    def __init__(self, root: str, edition: StaticEdition, store: BlockStore, stored: bytes) -> None:
        self._root = urlsplit(root)
        game = Game(DeviceDatabase(store, stored), InlineWorkers(), SystemClock(), _LIMITS)
        self._app = new_application(
            [Middleware(SecurityHeaders, None), body_limit(_LIMITS)],
            # Including the routers would build every route again, for documents that are not here.
            routes=[route for router in ROUTERS for route in router.routes],
            openapi_url=None,
        )
        self._app.state.game = game
        self._app.state.settings = Settings(Path(), limits=_LIMITS, static=edition)
        self._upkeep = asyncio.ensure_future(game.hub.resume_and_purge())

    async def fetch(self, method: str, address: str, headers: str, body: bytes = b"") -> Answer:
        """`address` is relative to the root, and `headers` is JSON pairs."""
        sent: list[Message] = []
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return unread.pop() if unread else await asyncio.Future[Message]()

        async def send(message: Message) -> None:
            sent.append(message)

        scope = self._scope(address, json.loads(headers)) | {"type": "http", "method": method}
        await self._app(scope, receive, send)
        start, *rest = sent
        pairs = [[each.decode("latin-1") for each in pair] for pair in start["headers"]]
        return Answer(start["status"], json.dumps(pairs), b"".join(each["body"] for each in rest))

    def listen(
        self, address: str, on_message: Callable[[str], None], on_close: Callable[[int], None]
    ) -> Callable[[], None]:
        """Open a websocket that only listens. Gives what closes it."""
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            if message["type"] == "websocket.send":
                on_message(message["text"])
            elif message["type"] == "websocket.close":
                on_close(message["code"])

        scope = self._scope(address, []) | {"type": "websocket"}
        task = asyncio.ensure_future(self._app(scope, incoming.get, send))

        def close() -> None:
            if not task.done():
                incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})

        return close

    async def close(self) -> None:
        self._upkeep.cancel()
        with suppress(asyncio.CancelledError):
            await self._upkeep

    def _scope(self, address: str, headers: list[list[str]]) -> dict[str, Any]:
        path, _, query = f"/{address}".partition("?")
        return {
            "scheme": self._root.scheme,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [
                (name.encode(), value.encode())
                for name, value in [["host", self._root.netloc], *headers]
            ],
            "state": {
                "device": _DEVICE,
                "prefix": self._root.path.removesuffix("/"),
                "base": "../" * (path.count("/") - 1) or "./",
            },
        }
