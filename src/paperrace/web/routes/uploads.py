"""Tracks and races that people bring or draw."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from paperrace.core import limits
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.tidying import Mark
from paperrace.web.context import Context
from paperrace.web.routes.models import RulesText, read_rules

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
    request: Request, ctx: Context, name: Annotated[str, Query(max_length=300)] = ""
) -> dict[str, Any]:
    """Send a file as the body: a race, a track, or anything that can be imported.

    The answer has the `url` of its page. For a photo it has a `draft` and a `picture` instead.
    An import also has `notes` on what was read, the `source` lines in the track's cells, and
    perhaps the `draft`, `notes` and `source` of the same lap on a `larger` sheet.
    """
    return await ctx.game.own_tracks.open_file(ctx.caller, await request.body(), name)


@router.post("/drafts/check")
async def check_draft(body: DraftCheck, ctx: Context) -> dict[str, Any]:
    """A draft's picture and par, or what is wrong and where. `tidy` smooths a new road.

    `mark` names the list whose last item has just been drawn. The answer has the `changes` that
    follow from it, or `missed` if it does nothing.
    """
    rules = read_rules(body.rules)
    return await ctx.game.own_tracks.check_draft(
        ctx.caller, body.draft, rules, tidy=body.tidy, mark=body.mark
    )


@router.post("/drafts/save")
async def save_draft(draft: Draft, ctx: Context) -> dict[str, str]:
    """Make a draft into a track with an address of its own, in *My tracks*."""
    return await ctx.game.own_tracks.save_draft(ctx.caller, draft)
