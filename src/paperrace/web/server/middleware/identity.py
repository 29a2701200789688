"""Whose browser a request comes from: a secret in a cookie."""

import hashlib
import re
import secrets
from collections.abc import Iterator

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperrace.language.catalog import LANGUAGES
from paperrace.web import cookies
from paperrace.web.cookies import COOKIE
from paperrace.web.language import LANGUAGE_COOKIE
from paperrace.web.server.middleware.prefix import ROOT_COOKIE

_STRAY_COOKIE = "paperrace-stray"
"""The page's word that the secret was first set, a moment ago, for the whole host."""
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


def device_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


class Identity:
    """Leaves the hash of the browser's secret in `request.state.device`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        secret = cookies.nearest(request, COOKIE) or ""
        known = bool(_SECRET.fullmatch(secret))
        secret = secret if known else secrets.token_urlsafe(32)
        request.state.device = device_of(secret)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                # Another site's request comes without the cookie, and must not replace it.
                if (is_page and scope["method"] == "GET" and _is_visit(request)) or (
                    scope["method"] == "POST" and not known
                ):
                    for cookie in _cookies(secret, request):
                        headers.append("Set-Cookie", cookie)
                    headers["Cache-Control"] = "no-store"
            await send(message)

        return await self._app(scope, receive, send_with_cookie)


def _cookies(secret: str, request: HTTPConnection) -> Iterator[str]:
    prefix = request.state.prefix
    yield cookies.header(request, COOKIE, secret, prefix or "/")
    # An older secret for the whole host is left to lapse: another game there may depend on it.
    if prefix and _STRAY_COOKIE in request.cookies:
        yield cookies.header(request, COOKIE, "", "/")
        yield cookies.header(request, _STRAY_COOKIE, "", prefix, for_scripts=True)
    # Safari keeps a cookie that a script set for only 7 days, so these are set again from here.
    if cookies.nearest(request, ROOT_COOKIE) == f"{prefix}/":
        yield cookies.header(request, ROOT_COOKIE, f"{prefix}/", prefix or "/", for_scripts=True)
    if (language := request.cookies.get(LANGUAGE_COOKIE, "")) in LANGUAGES:
        yield cookies.header(request, LANGUAGE_COOKIE, language, "/", for_scripts=True)


def _is_visit(request: HTTPConnection) -> bool:
    """A page opened in a tab, and not loaded as a picture or a frame."""
    if destination := request.headers.get("sec-fetch-dest"):
        return destination == "document"
    return not request.headers.get("accept", "").startswith("image/")
