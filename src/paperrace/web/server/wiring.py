"""The server's application, with its database, workers and guards."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.middleware import Middleware

from paperrace.game.game import Game
from paperrace.game.runtime.clock import SystemClock
from paperrace.web.application import ROUTE_MODULES, new_application, routes_in
from paperrace.web.routes.body_limit import BodyLimit
from paperrace.web.routes.context import Context
from paperrace.web.routes.headers import SecurityHeaders
from paperrace.web.routes.models import Refusal
from paperrace.web.routes.rendering import page
from paperrace.web.server.database import ThreadedDatabase
from paperrace.web.server.middleware.identity import Identity
from paperrace.web.server.middleware.prefix import StripPrefix
from paperrace.web.server.middleware.same_site import SameSiteOnly
from paperrace.web.server.worker_pool import WorkerPool
from paperrace.web.settings import Settings

_ABOUT = """\
The `paperrace` cookie is your secret: keep the one that the server sets, and send it back.
A change to a room names the `revision` that it answers, and gets 409 if the room has moved on.
One that is sent again with the same `Idempotency-Key` header is applied only once.
The daily goes by your date: send the minutes that you are ahead of UTC as `UTC-Offset`.
A refusal is `{"code", "message"}`, worded in your `Accept-Language`."""


def create_app(settings: Settings) -> FastAPI:
    database = ThreadedDatabase(settings.folder)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        workers = WorkerPool()
        game = Game(database, workers, SystemClock(), settings.limits)
        app.state.game = game
        app.state.database = database
        app.state.settings = settings
        upkeep = [*map(asyncio.create_task, (game.hub.resume_and_purge(), workers.give_way()))]
        try:
            yield
        finally:
            for task in upkeep:
                task.cancel()
            game.hub.close()
            workers.close()
            database.close()

    routers, body_limits = routes_in(*ROUTE_MODULES)
    middleware = [
        Middleware(StripPrefix, settings.public_url),
        Middleware(SecurityHeaders, settings.public_url),
        # Before `Identity`, so that another site's request cannot replace the cookie.
        Middleware(SameSiteOnly, settings.public_url),
        Middleware(Identity),
        Middleware(BodyLimit, settings.limits.body_bytes, body_limits),
    ]
    app = new_application(
        middleware,
        version=version("paperrace"),
        description=_ABOUT,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal}},
    )
    for router in routers:
        app.include_router(router)
    app.get("/docs", include_in_schema=False)(api_docs)
    app.get("/health", tags=["server"])(health)
    app.get("/api/time", tags=["server"])(server_time)
    # The Windows registry can name a wrong type for .js, and browsers then refuse modules.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(packages=[("paperrace.web", "static")]))
    app.mount("/fonts", StaticFiles(packages=[("paperrace.drawing", "typefaces")]))
    return app


async def api_docs(request: Request) -> Response:
    return page(request, "docs", api=request.app.openapi())


async def health(request: Request) -> dict[str, str]:
    """200 while the database is whole and can be written; or else 503, with what is wrong."""
    await request.app.state.database.check()
    return {"status": "ok"}


async def server_time(ctx: Context) -> dict[str, float]:
    """Seconds since 1970, by the clock that a room's `deadline` is given in."""
    return {"now": ctx.game.clock.now()}
