"""What a route needs: the game, and who is asking."""

import re
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection

from paperrace.core.rules import check_range
from paperrace.game.game import Game
from paperrace.game.runtime.clock import EASTERNMOST, WESTERNMOST
from paperrace.game.runtime.ports import Caller
from paperrace.language.catalog import Words
from paperrace.web.language import language_of
from paperrace.web.settings import Reach, Settings, reach_of


@dataclass(frozen=True)
class RequestContext:
    request: HTTPConnection
    game: Game
    settings: Settings
    caller: Caller

    @property
    def site(self) -> str:
        """The best address to give to friends."""
        asked = self.request.url
        prefix = self.request.state.prefix
        url = self.settings.public_url or f"{asked.scheme}://{asked.netloc}{prefix}"
        if _reach(url) == "computer":
            return self.settings.shared_url or url
        return url

    def link_to(self, path: str) -> str:
        """For a friend's first visit, when a static host has only its first page to give."""
        return f"{self.site}/{'#' if self.settings.static else ''}{path}"

    @property
    def reach(self) -> Reach:
        """From how far away `site` works."""
        return _reach(self.site)


def _reach(url: str) -> Reach:
    return reach_of(urlsplit(url).hostname or "")


def _utc_offset(request: HTTPConnection) -> int | None:
    text = request.headers.get("utc-offset")
    if text is None:
        return None
    offset = int(text) if re.fullmatch(r"[-+]?[0-9]{1,3}", text) else text
    check_range("UTC-Offset", offset, WESTERNMOST, EASTERNMOST)
    return int(text)


async def _context(request: HTTPConnection) -> RequestContext:
    game: Game = request.app.state.game
    device = request.state.device
    caller = Caller(
        owner=await game.profiles.owner_of(device, request.path_params.get("room_id")),
        device=device,
        client=request.client.host if request.client else "",
        words=Words(language_of(request)),
        request=request.headers.get("idempotency-key", "")[:64],
        utc_offset=_utc_offset(request),
    )
    return RequestContext(request, game, request.app.state.settings, caller)


Context = Annotated[RequestContext, Depends(_context)]
