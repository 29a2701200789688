"""The campaign, the daily and challenges by link."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.core.options import Movement
from paperrace.formats.documents import rules_from_json
from paperrace.formats.schema import Whole
from paperrace.game.challenges.attempts import GhostChoice
from paperrace.game.challenges.by_link.challenge import LONGEST_TITLE, MOST_ATTEMPTS, MOST_TRACKS
from paperrace.game.challenges.by_link.view import LinesView, TableView
from paperrace.game.challenges.campaign.progress import progress_of
from paperrace.game.challenges.view import CampaignView, DailyView, OutcomeView
from paperrace.game.players.names import Name
from paperrace.game.players.player import Car, Help, Moment, Player, PlayerId
from paperrace.web.routes.answers import ROOM, file_answer, qr_answer, room_answer
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesJson, VectorMode

router = APIRouter(prefix="/api", tags=["challenges"])


class Driver(BaseModel):
    """One of your players, by id. One who is not known yet is added. Nobody is renamed."""

    id: PlayerId
    name: Name = ""
    car: Car = 0
    help: Help = "none"


class NewAttempt(BaseModel):
    challenge: Annotated[
        str,
        Field(
            max_length=100,
            description="campaign/STAGE/MOVEMENT, daily/DATE, daily/DATE/vector or link/ID/NUMBER.",
        ),
    ]
    player: Driver
    ghost: Annotated[
        GhostChoice | None, Field(description="By default `best`, or an unfinished try's own.")
    ] = None


class NewChallenge(BaseModel):
    title: Annotated[str, Field(max_length=LONGEST_TITLE)] = ""
    tracks: Annotated[list[Reference], Field(min_length=1, max_length=MOST_TRACKS)]
    rules: RulesJson = {}
    help: Annotated[bool, Field(description="Allow warnings, guard rails, hints and undo.")] = True
    tries: Annotated[Whole, Field(ge=1, le=MOST_ATTEMPTS)] | None = None
    closes: Annotated[Moment | None, Field(description="Seconds since 1970.")] = None
    vectors: VectorMode = "off"


class NewTitle(BaseModel):
    title: Annotated[str, Field(max_length=LONGEST_TITLE)]


class EntryChoice(BaseModel):
    entry: Annotated[Whole, Field(gt=-(2**63), lt=2**63)]


@router.post("/tries", status_code=201, responses={201: ROOM})
async def start_attempt(body: NewAttempt, ctx: Context) -> Response:
    """Make a room for a player's next try, or return to the one that they have not finished."""
    player = Player(**body.player.model_dump())
    live = await ctx.game.attempts.start(ctx.caller, body.challenge, player, body.ghost)
    if given := body.player.model_dump(include={"car", "help"}, exclude_unset=True):
        await ctx.game.people.change(ctx.caller, player.id, **given)
    return room_answer(live, 201)


@router.get("/tries")
async def attempts_under_way(player: Annotated[PlayerId, Query()], ctx: Context) -> list[str]:
    """The challenges that one of your players has begun and not finished."""
    return await ctx.game.attempts.under_way(ctx.caller, player)


@router.get("/rooms/{room_id}/outcome")
async def outcome(room_id: str, ctx: Context) -> OutcomeView:
    """After a try: whether it counts, its medal, and what to try next."""
    return await ctx.game.attempts.outcome(ctx.caller, room_id)


@router.get("/campaign")
async def campaign(
    player: Annotated[PlayerId, Query()], ctx: Context, movement: Movement = "compass"
) -> CampaignView:
    """The cups, with one of your players' medals."""
    return await progress_of(ctx.game.database, ctx.caller, player, movement)


@router.get("/daily/{day}")
async def daily(
    day: str, player: Annotated[PlayerId, Query()], ctx: Context, movement: Movement = "compass"
) -> DailyView:
    """A day's track, with one of your players' first try at it, their streak and their history.

    `day` is a date, or `today`. Either movement keeps the streak.
    """
    return await ctx.game.daily.of_player(ctx.caller, day, player, movement)


@router.post("/challenges", status_code=201)
async def make_challenge(body: NewChallenge, ctx: Context) -> dict[str, str]:
    """Make a challenge by link. Several tracks make it a championship."""
    made = await ctx.game.challenges.create(
        ctx.caller,
        body.tracks,
        rules_from_json(body.rules),
        title=body.title,
        with_help=body.help,
        attempts=body.tries,
        closes=body.closes,
        vectors=body.vectors,
    )
    return {"id": made.id, "url": f"c/{made.id}"}


@router.get("/challenges/{challenge_id}")
async def table(challenge_id: str, ctx: Context) -> TableView:
    """The table."""
    return await ctx.game.challenges.table(ctx.caller, challenge_id)


@router.get("/challenges/{challenge_id}/lines/{number}")
async def lines(challenge_id: str, number: int, ctx: Context) -> LinesView:
    """Everyone's best line on one track, counted from 0."""
    return await ctx.game.challenges.lines(ctx.caller, challenge_id, number)


@router.post("/challenges/{challenge_id}/remove")
async def remove_entry(challenge_id: str, body: EntryChoice, ctx: Context) -> TableView:
    """Maker: take an entry off the table."""
    return await ctx.game.challenges.remove(ctx.caller, challenge_id, body.entry)


@router.post("/challenges/{challenge_id}/rename")
async def rename_challenge(challenge_id: str, body: NewTitle, ctx: Context) -> None:
    """Maker: its link, and results that have yet to be handed in, still hold."""
    await ctx.game.challenges.rename(ctx.caller, challenge_id, body.title)


@router.post("/challenges/{challenge_id}/delete")
async def delete_challenge(challenge_id: str, ctx: Context) -> None:
    """Maker: delete it, with its table. Lists of laps from paper stay."""
    await ctx.game.challenges.delete(ctx.caller, challenge_id)


@router.get("/challenges/{challenge_id}/table.csv")
async def spreadsheet(challenge_id: str, ctx: Context) -> Response:
    """Maker: the table, for a spreadsheet."""
    return file_answer(await ctx.game.challenges.spreadsheet(ctx.caller, challenge_id))


@router.get("/challenges/{challenge_id}/qr.svg")
async def challenge_qr_code(challenge_id: str, ctx: Context) -> Response:
    """The challenge's link as a QR code."""
    return qr_answer(f"{ctx.site}/c/{(await ctx.game.challenges.find(challenge_id)).id}")
