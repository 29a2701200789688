"""What every request passes first: its size, where it comes from, and whose browser it is."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperrace.core.errors import PaperraceError, TooLarge
from paperrace.web.refusals import Forbidden
from paperrace.web.settings import Settings

COOKIE = "paperrace"
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "font-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guards:
    """Leaves the hash of the browser's secret in `request.state.owner`."""

    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        uploads: dict[str, int],
        refuse: Callable[[HTTPConnection, PaperraceError], Response],
    ) -> None:
        self._app, self._settings, self._uploads, self._refuse = app, settings, uploads, refuse
        self._prefix = settings.prefix
        self._public = urlsplit(settings.public_url or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        # A proxy may or may not strip the prefix. Pages use only relative links, so both work.
        if self._prefix and scope["path"].startswith(self._prefix + "/"):
            scope["path"] = scope["path"].removeprefix(self._prefix)
        elif self._prefix and scope["path"] == self._prefix and scope["type"] == "http":
            return await RedirectResponse(self._prefix + "/")(scope, receive, send)
        request = HTTPConnection(scope)
        secret = request.cookies.get(COOKIE, "")
        known = bool(_SECRET.fullmatch(secret))
        secret = secret if known else secrets.token_urlsafe(32)
        request.state.owner = hashlib.sha256(secret.encode()).hexdigest()[:24]
        if scope["type"] == "websocket":
            if self._is_foreign(request):
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
                is_page = headers.get("content-type", "").startswith("text/html")
                # Another site's request comes without the cookie, and must not replace it.
                if (is_page and scope["method"] == "GET" and _is_visit(request)) or (
                    scope["method"] == "POST" and not known and not self._is_foreign(request)
                ):
                    headers.append("Set-Cookie", self._cookie(secret, request))
                    headers["Cache-Control"] = "private, no-cache"
            await send(message)

        try:
            if scope["method"] not in ("GET", "HEAD"):
                if self._is_foreign(request):
                    raise Forbidden("other-site", "Another site cannot act for you in this game.")
                receive = await self._whole_body(request, receive)
        except PaperraceError as error:
            return await self._refuse(request, error)(scope, receive, send_guarded)
        # A request still at work when the server stops is cancelled, which needs no traceback.
        with suppress(asyncio.CancelledError):
            await self._app(scope, receive, send_guarded)
        return None

    def _cookie(self, secret: str, request: HTTPConnection) -> str:
        secure = "; Secure" if request.scope["scheme"] == "https" else ""
        return (
            f"{COOKIE}={secret}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
        )

    def _is_foreign(self, request: HTTPConnection) -> bool:
        # Browsers send Sec-Fetch-Site only to secure origins, so a home network relies on Origin.
        site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
        if site:
            return site not in ("same-origin", "none")
        ours = request.headers.get("host", "").lower(), self._public.netloc.lower()
        return origin is not None and (origin.lower().partition("://")[2] or "null") not in ours

    async def _whole_body(self, request: HTTPConnection, receive: Receive) -> Receive:
        limit = self._uploads.get(request.scope["path"], self._settings.limits.body_bytes)
        declared = request.headers.get("content-length", "")
        size, chunks = int(declared) if declared.isdecimal() else 0, list[bytes]()
        more, received = True, 0
        while more and max(size, received) <= limit:
            message = await receive()
            if message["type"] != "http.request":
                raise Forbidden("cut-off", "The request was cut off.")
            chunks.append(message.get("body", b""))
            received += len(chunks[-1])
            more = message.get("more_body", False)
        if max(size, received) > limit:
            raise TooLarge(
                "body-too-large",
                "That is too much data: the limit is {size} KB.",
                size=limit // 1024,
            )

        async def replay() -> Message:
            if not chunks:
                return await receive()
            body = b"".join(chunks)
            chunks.clear()
            return {"type": "http.request", "body": body}

        return replay


def _is_visit(request: HTTPConnection) -> bool:
    """A page opened in a tab, and not loaded as a picture or a frame."""
    if destination := request.headers.get("sec-fetch-dest"):
        return destination == "document"
    return not request.headers.get("accept", "").startswith("image/")
