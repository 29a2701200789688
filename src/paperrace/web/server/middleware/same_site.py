"""Another site may link to the game, but may not act for a player or listen to a room."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from paperrace.game.runtime.errors import Forbidden
from paperrace.web.routes.refusals import refusal

_POLICY_VIOLATION = 1008


class SameSiteOnly:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_host = urlsplit(public_url or "").netloc.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        harmless = scope["type"] == "lifespan" or scope.get("method") in ("GET", "HEAD")
        if harmless or not self._is_foreign(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        else:
            error = Forbidden("other-site", "Another site cannot act for you in this game.")
            await refusal(HTTPConnection(scope), error)(scope, receive, send)

    def _is_foreign(self, request: HTTPConnection) -> bool:
        # Browsers send Sec-Fetch-Site only to secure origins, so a home network relies on Origin.
        if site := request.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        origin = request.headers.get("origin")
        ours = request.headers.get("host", "").lower(), self._public_host
        return origin is not None and (origin.lower().partition("://")[2] or "null") not in ours
