"""The path prefix that the game is under, whether a proxy strips it or not."""

import re
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from paperrace.web import cookies

ROOT_COOKIE = "paperrace-root"
"""Where the browser sees the game. A proxy that strips a prefix leaves no other trace of it."""

_PUNCTUATION = "%!$&'()*+,=:@"
_ROOT = re.compile(rf"(/[\w.~{_PUNCTUATION}-]+)*/", re.ASCII)


class StripPrefix:
    """Leaves the browser's prefix in `request.state.prefix`, and in `base` the way to the root."""

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        public = urlsplit(public_url or "")
        self._public_host = public.netloc.lower()
        self._prefix = unquote(public.path.rstrip("/"))
        self._quoted = quote(public.path.rstrip("/"), safe="/" + _PUNCTUATION)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        path = scope["path"]
        under_prefix = bool(self._prefix) and f"{path}/".startswith(f"{self._prefix}/")
        rest = path.removeprefix(self._prefix)
        if under_prefix and _still_has_prefix(request, rest):
            if not rest and scope["type"] == "http":
                return await RedirectResponse(f"{self._quoted}/")(scope, receive, send)
            scope["path"] = rest
            request.state.prefix = self._quoted
        else:
            request.state.prefix = self._stripped_prefix(request)
        if under_prefix and scope["path"] == path:
            # The page may be at either depth, and only this is right for both.
            request.state.base = f"{self._quoted}/"
        else:
            request.state.base = "../" * (scope["path"].count("/") - 1) or "./"
        return await self._app(scope, receive, send)

    def _stripped_prefix(self, request: HTTPConnection) -> str:
        root = cookies.nearest(request, ROOT_COOKIE) or ""
        if len(root) <= 200 and _ROOT.fullmatch(root):
            return root.removesuffix("/")
        is_public = request.headers.get("host", "").lower() == self._public_host
        return self._quoted if is_public else ""


def _still_has_prefix(request: HTTPConnection, rest: str) -> bool:
    """Under the prefix /t, the path /t/learn still has it, and /t/NM0-007 is a track's page."""
    path = request.scope["path"]
    if not _is_route(request, path):
        return True
    # Under the prefix /api, the path /api/campaign is both a page and what its script asks for.
    if path.startswith("/api/") and "text/html" not in request.headers.get("accept", ""):
        return False
    return _is_route(request, rest)


def _is_route(request: HTTPConnection, path: str) -> bool:
    return any(
        route.matches({**request.scope, "path": path})[0] is Match.FULL
        for route in request.app.routes
    )
