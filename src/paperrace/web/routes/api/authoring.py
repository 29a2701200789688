"""Tracks and races that people bring or draw."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from paperrace.core import limits
from paperrace.formats.documents import rules_from_text
from paperrace.game.authoring.view import Address, DraftVerdict, OpenedFile
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.tidying import Mark
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesText

router = APIRouter(prefix="/api", tags=["own tracks"])

BODY_LIMITS = {
    "/api/open": limits.PHOTO_BYTES,
    "/api/drafts/check": limits.FILE_BYTES // 4,
    "/api/drafts/save": limits.FILE_BYTES // 4,
}
"""The routes that take a larger body, with their limits."""


class DraftCheck(BaseModel):
    draft: Draft
    tidy: bool = False
    mark: Mark | None = None
    rules: RulesText = "classic"


@router.post("/open")
async def open_file(
    request: Request,
    ctx: Context,
    name: Annotated[str, Query(max_length=300)] = "",
    take: Annotated[str | None, Query(max_length=100)] = None,
) -> OpenedFile:
    """Send a file as the body: a race, a track, or anything that can be imported."""
    return await ctx.game.uploads.open_file(ctx.caller, await request.body(), name, take)


@router.post("/drafts/check")
async def check_draft(body: DraftCheck, ctx: Context) -> DraftVerdict:
    """A draft's picture and par, or what is wrong and where. `tidy` smooths a new road.

    `mark` names the list whose last item has just been drawn.
    """
    rules = rules_from_text(body.rules)
    return await ctx.game.editor.check_draft(
        ctx.caller, body.draft, rules, tidy=body.tidy, mark=body.mark
    )


@router.post("/drafts/save")
async def save_draft(
    draft: Draft, ctx: Context, was: Annotated[Reference, Query()] = ""
) -> Address:
    """Make a draft into a track with an address of its own, in *My tracks*.

    It takes the place there of the track that it `was`, if only the name has changed.
    """
    return await ctx.game.editor.save_draft(ctx.caller, draft, was)
