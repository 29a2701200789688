"""Starlette's limit on a request's body, set by route, with a refusal in our own words."""

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperrace.core.errors import TooLarge
from paperrace.web.routes.refusals import refusal


class BodyLimit:
    def __init__(self, app: ASGIApp, usual: int, by_path: dict[str, int]) -> None:
        self._app = app
        self._usual = usual
        self._by_path = by_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = self._by_path.get(scope.get("path", ""), self._usual)
        refused = False

        async def send_unless_refused(message: Message) -> None:
            nonlocal refused
            if message.get("status") == 413:
                refused = Headers(scope=message)["content-type"].startswith("text/plain")
            if not refused:
                await send(message)

        await RequestBodyLimitMiddleware(self._app, limit)(scope, receive, send_unless_refused)
        if refused:
            error = TooLarge(
                "body-too-large",
                "That is too much data: the limit is {size} KB.",
                size=limit // 1024,
            )
            await refusal(HTTPConnection(scope), error)(scope, receive, send)
