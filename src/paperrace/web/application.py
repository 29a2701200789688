"""The routes and their refusals, which the server and the static site both run."""

from typing import Any

from fastapi import FastAPI
from starlette.middleware import Middleware

from paperrace.game.limits import Limits
from paperrace.web import refusals
from paperrace.web.middleware.body_limit import BodyLimit
from paperrace.web.routes import (
    challenge_pages,
    challenges,
    classroom,
    links,
    models,
    pages,
    profile,
    puzzles,
    rooms,
    tracks,
    uploads,
    watching,
)

_API = rooms, watching, tracks, uploads, links, challenges, profile, puzzles, classroom
ROUTERS = [each.router for each in (*_API, pages, challenge_pages)]


def body_limit(limits: Limits) -> Middleware:
    larger = uploads.BODY_LIMITS | profile.BODY_LIMITS | links.BODY_LIMITS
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
