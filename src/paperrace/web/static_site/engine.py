"""The application with no server: the service worker hands it each request, as plain values."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from starlette.middleware import Middleware
from starlette.types import Message

from paperrace.formats.documents import rules_from_text
from paperrace.game.game import Game
from paperrace.game.rooms.foresight import is_foreseeable
from paperrace.game.rooms.room import Room
from paperrace.game.runtime.clock import SystemClock
from paperrace.game.runtime.limits import Limits
from paperrace.game.runtime.ports import Caller, Workers
from paperrace.language.catalog import Language, Words, add_catalog
from paperrace.tracks.recipe import fresh_seed
from paperrace.web.application import ROUTE_MODULES, new_application, routes_in
from paperrace.web.routes.body_limit import BodyLimit
from paperrace.web.routes.headers import SecurityHeaders
from paperrace.web.settings import Settings, StaticEdition
from paperrace.web.static_site.ahead import Ahead, step_to
from paperrace.web.static_site.database import BlockStore, DeviceDatabase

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


_MOST_POSITIONS = 150

MayGoOn = Callable[[], Awaitable[bool]]
"""Lets other work go first, and says whether this is still wanted."""


class Answer(NamedTuple):
    status: int
    headers: str
    """As JSON pairs, which cross into JavaScript in one step."""
    body: bytes


def device_caller(language: Language) -> Caller:
    return Caller(_DEVICE, _DEVICE, "", Words(language))


class Engine:
    """Make it inside a running event loop. `root` is the site's address, with its last slash.

    `paths` has a pattern for each module of routes, so that none is imported before it is needed.
    """

    def __init__(
        self,
        root: str,
        edition: StaticEdition,
        store: BlockStore,
        stored: bytes,
        workers: Workers,
        paths: Mapping[str, str] | None = None,
    ) -> None:
        self._root = urlsplit(root)
        self._stock = edition.stock
        self._database = DeviceDatabase(store, stored)
        self._game = Game(self._database, workers, SystemClock(), _LIMITS)
        self.ahead = Ahead(self._game)
        self._unloaded = dict(paths or dict.fromkeys(ROUTE_MODULES, ""))
        self._body_limits: dict[str, int] = {}
        body_limit = Middleware(BodyLimit, _LIMITS.body_bytes, self._body_limits)
        self._app = new_application(
            [Middleware(SecurityHeaders, None, wasm=True), body_limit], openapi_url=None
        )
        self._app.state.game = self._game
        self._app.state.settings = Settings(Path(), limits=_LIMITS, static=edition)
        self._upkeep = asyncio.ensure_future(self._game.hub.resume_and_purge())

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

    def knows(self, language: Language) -> bool:
        return language in self._stock

    def learn(self, language: Language, file: str) -> None:
        """`file` is the language's JSON from the build."""
        built = json.loads(file)
        add_catalog(language, built["catalog"])
        self._stock[language] = built["stock"]

    async def catch_up(self, language: Language, steps: str) -> int:
        return await self.ahead.catch_up(device_caller(language), json.loads(steps))

    def open_races(self) -> str:
        """The pages of those that can be worked out ahead, the last to be opened first."""
        rooms = filter(is_foreseeable, self._game.hub.in_memory())
        return " ".join(f"r/{room.id}" for room in rooms)

    async def prepare(self, language: Language, name: str, depth: int, go_on: MayGoOn) -> str:
        """A page as JSON; a race's, with the positions up to `depth` choices away."""
        prepared = await self.page(language, name)
        if name:
            room = (await self._game.hub.open(name.removeprefix("r/"))).room
            prepared |= await self._positions(room, depth, go_on)
        return json.dumps(prepared)

    async def prepare_quick(self, language: Language, rules: str, go_on: MayGoOn) -> str:
        """The same for the race that *Play* would begin, with the step that makes it."""
        caller = device_caller(language)
        room = await self.ahead.quick_race(caller, rules_from_text(rules), fresh_seed())
        prepared = await self.preview(language, room) | await self._positions(room, 2, go_on)
        return json.dumps(prepared | {"rules": rules, "first": step_to(room, 0)})

    async def page(self, language: Language, address: str) -> dict[str, Any]:
        answer = await self.fetch("GET", address, json.dumps([["accept-language", language]]))
        if answer.status != 200:
            raise RuntimeError(f"{address}: {answer.body.decode()}")
        return {"language": language, "headers": answer.headers, "html": answer.body.decode()}

    async def preview(self, language: Language, room: Room) -> dict[str, Any]:
        with self._game.hub.previewing(room):
            return await self.page(language, f"r/{room.id}")

    async def close(self) -> None:
        self._upkeep.cancel()
        with suppress(asyncio.CancelledError):
            await self._upkeep
        self._game.hub.close()
        await self._database.close()

    async def _positions(self, room: Room, depth: int, go_on: MayGoOn) -> dict[str, Any]:
        positions: dict[str, str] = {}
        async for choices, key, position in self.ahead.positions(room):
            if choices > depth or len(positions) == _MOST_POSITIONS or not await go_on():
                break
            positions[key] = position
        return {"revision": room.revision, "positions": positions}

    def _load_routes_for(self, path: str) -> None:
        for name in [name for name, paths in self._unloaded.items() if re.match(paths, path)]:
            routers, body_limits = routes_in(name)
            # Including the routers would build every route again, for documents that are not here.
            self._app.router.routes += [route for router in routers for route in router.routes]
            self._body_limits.update(body_limits)
            del self._unloaded[name]

    def _scope(self, address: str, headers: list[list[str]]) -> dict[str, Any]:
        path, _, query = f"/{address}".partition("?")
        self._load_routes_for(unquote(path))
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
