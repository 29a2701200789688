"""The campaign, the daily and challenges by link."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.core.rules import Movement
from paperrace.formats.documents import rules_from_json
from paperrace.formats.schema import Whole
from paperrace.game import contest
from paperrace.game.players_file import Moment
from paperrace.game.results import Player, PlayerId
from paperrace.game.tries import Ghost
from paperrace.web.context import Context
from paperrace.web.routes.answers import file_answer, qr_answer, room_answer
from paperrace.web.routes.models import Reference, RulesJson, VectorMode

router = APIRouter(prefix="/api", tags=["challenges"])


class NewTry(BaseModel):
    challenge: Annotated[
        str,
        Field(max_length=100, description="campaign/STAGE/MOVEMENT, daily/DATE or link/ID/NUMBER."),
    ]
    player: Player
    ghost: Ghost = "best"


class NewChallenge(BaseModel):
    title: Annotated[str, Field(max_length=contest.LONGEST_TITLE)] = ""
    tracks: Annotated[list[Reference], Field(min_length=1, max_length=contest.MOST_TRACKS)]
    rules: RulesJson = {}
    help: Annotated[bool, Field(description="Allow warnings, guard rails, hints and undo.")] = True
    tries: Annotated[Whole, Field(ge=1, le=contest.MOST_TRIES)] | None = None
    closes: Annotated[Moment | None, Field(description="Seconds since 1970.")] = None
    vectors: VectorMode = "off"


class EntryChoice(BaseModel):
    entry: Annotated[Whole, Field(ge=0, lt=2**63)]


@router.post("/tries", status_code=201)
async def start_try(body: NewTry, ctx: Context) -> Response:
    """Make a room for a player's next try, or return to the one that they have not finished."""
    live = await ctx.game.tries.start(ctx.caller, body.challenge, body.player, body.ghost)
    return room_answer(ctx, live, 201)


@router.get("/tries")
async def tries_under_way(player: Annotated[PlayerId, Query()], ctx: Context) -> list[str]:
    """The challenges that one of your players has begun and not finished."""
    return await ctx.game.tries.under_way(ctx.caller, player)


@router.get("/rooms/{room_id}/outcome")
async def outcome(room_id: str, ctx: Context) -> dict[str, Any]:
    """After a try: whether it counts, its medal, and what to try next.

    `void` is `removed` or `deleted` if the challenge's maker has taken it away meanwhile.
    """
    return await ctx.game.tries.outcome(ctx.caller, room_id)


@router.get("/campaign")
async def campaign(
    player: Annotated[PlayerId, Query()], ctx: Context, movement: Movement = "compass"
) -> dict[str, Any]:
    """The cups, with one of your players' medals."""
    return await ctx.game.profiles.campaign(ctx.caller, player, movement)


@router.get("/daily/{day}")
async def daily(day: str, player: Annotated[PlayerId, Query()], ctx: Context) -> dict[str, Any]:
    """A day's track, with one of your players' first try at it, their streak and their history.

    `day` is a date, or `today`.
    """
    return await ctx.game.daily.of_player(ctx.caller, day, player)


@router.post("/challenges", status_code=201)
async def make_challenge(body: NewChallenge, ctx: Context) -> dict[str, str]:
    """Make a challenge by link. Several tracks make it a championship."""
    made = await ctx.game.contests.create(
        ctx.caller,
        body.tracks,
        rules_from_json(body.rules),
        title=body.title,
        with_help=body.help,
        tries=body.tries,
        closes=body.closes,
        vectors=body.vectors,
    )
    return {"id": made.id, "url": f"c/{made.id}"}


@router.get("/challenges/{challenge_id}")
async def table(challenge_id: str, ctx: Context) -> dict[str, Any]:
    """The table. A row has a `player` if it is yours."""
    return await ctx.game.contests.table(ctx.caller, challenge_id)


@router.get("/challenges/{challenge_id}/lines/{number}")
async def lines(challenge_id: str, number: int, ctx: Context) -> dict[str, Any]:
    """Everyone's best line on one track, counted from 0. `hidden` until you have driven."""
    return await ctx.game.contests.lines(ctx.caller, challenge_id, number)


@router.post("/challenges/{challenge_id}/remove")
async def remove_entry(challenge_id: str, body: EntryChoice, ctx: Context) -> dict[str, Any]:
    """Maker: take an entry off the table."""
    return await ctx.game.contests.remove(ctx.caller, challenge_id, body.entry)


@router.get("/challenges/{challenge_id}/table.csv")
async def spreadsheet(challenge_id: str, ctx: Context) -> Response:
    """Maker: the table, for a spreadsheet."""
    return file_answer(await ctx.game.contests.spreadsheet(ctx.caller, challenge_id))


@router.get("/challenges/{challenge_id}/qr.svg")
async def challenge_qr_code(challenge_id: str, ctx: Context) -> Response:
    """The challenge's link as a QR code."""
    return qr_answer(f"{ctx.site}/c/{(await ctx.game.contests.find(challenge_id)).id}")
