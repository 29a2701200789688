"""The routes and their refusals, which the server and the static site both run."""

from typing import Any

from fastapi import FastAPI
from starlette.middleware import Middleware

from paperrace.game.runtime.limits import Limits
from paperrace.web.routes import models, refusals
from paperrace.web.routes.api import (
    authoring,
    challenges,
    classroom,
    links,
    players,
    profiles,
    puzzles,
    rooms,
    tracks,
    watching,
)
from paperrace.web.routes.body_limit import BodyLimit
from paperrace.web.routes.pages import PAGE_ROUTERS

_API = watching, tracks, authoring, links, challenges, players, profiles, puzzles, classroom
ROUTERS = [rooms.router, rooms.changes, *(each.router for each in _API), *PAGE_ROUTERS]


def body_limit(limits: Limits) -> Middleware:
    larger = authoring.BODY_LIMITS | profiles.BODY_LIMITS | links.BODY_LIMITS
    return Middleware(BodyLimit, limits.body_bytes, larger)


def new_application(middleware: list[Middleware], **more: Any) -> FastAPI:
    """It is yet to be given `ROUTERS`, and in its `state` a `game` and `settings`."""
    return FastAPI(
        title="paperrace",
        docs_url=None,  # FastAPI's own pages load scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": models.Refusal}},
        exception_handlers=dict.fromkeys(refusals.HANDLED, refusals.answer_error),
        middleware=middleware,
        **more,
    )
