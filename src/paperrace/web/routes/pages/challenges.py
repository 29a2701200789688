"""The pages of the campaign, the daily and challenges by link."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from paperrace.game.challenges.by_link.challenge import LONGEST_TITLE, MOST_TRACKS
from paperrace.game.runtime.clock import EASTERNMOST
from paperrace.language.phrases import track_title
from paperrace.tracks.recipe import fresh_seed
from paperrace.web.routes.context import Context
from paperrace.web.routes.pages.given_track import GivenTrack
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/campaign")
async def campaign(ctx: Context) -> Response:
    return page(ctx.request, "campaign")


@router.get("/daily")
@router.get("/daily/{day}")
async def daily(ctx: Context, day: str | None = None) -> Response:
    """Only its script knows the player's date."""
    date = str(ctx.game.courses.day_named(day, EASTERNMOST)) if day else "today"
    link = ctx.link_to("daily/") if ctx.reach == "world" else None
    return page(ctx.request, "daily", {"day": date, "link": link})


@router.get("/challenges")
async def new_challenge(ctx: Context, given: GivenTrack) -> Response:
    data = given.rules | {
        "seed": fresh_seed(),
        "mostTracks": MOST_TRACKS,
        "given": given.track
        and {"id": given.reference, "name": track_title(ctx.caller.words, given.track)},
        "mine": await ctx.game.my_tracks.listed(ctx.caller),
    }
    made = await ctx.game.challenges.made(ctx.caller)
    return page(ctx.request, "new_challenge", data, challenges=made, longest_title=LONGEST_TITLE)


@router.get("/c/{challenge_id}")
async def challenge(
    challenge_id: str, ctx: Context, track: Annotated[int, Query(ge=1)] = 1
) -> Response:
    found = await ctx.game.challenges.find(challenge_id)
    tracks = await ctx.game.challenges.tracks(ctx.caller, found)
    number = min(track, len(tracks)) - 1
    shelved = await ctx.game.shelf.find(ctx.caller, found.track_ids[number])
    data = {
        "id": found.id,
        "tracks": tracks,
        "number": number,
        "tries": found.attempts,
        "isMaker": found.is_made_by(ctx.caller.owners),
        "title": found.title,
    }
    board = await ctx.game.shelf.board(ctx.caller, shelved)
    link = f"{ctx.site}/c/{found.id}"
    return page(
        ctx.request,
        "challenge",
        data,
        challenge=found,
        board=board,
        link=link,
        reach=ctx.reach,
        longest_title=LONGEST_TITLE,
    )
