"""Links that hold something. That follows the #, so it is sent as a body."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.formats.documents import rules_from_json
from paperrace.formats.link_text import LONGEST_LINK
from paperrace.formats.schema import Whole
from paperrace.game.authoring.view import Address, LinkToSend
from paperrace.game.challenges.by_link.view import CollectedView
from paperrace.game.messages.link import MOST_FRIENDS
from paperrace.game.messages.view import OpenedRace
from paperrace.game.players.player import PlayerId
from paperrace.game.rooms.seats import Entrant
from paperrace.web.routes.answers import ROOM, qr_if_it_fits, room_answer
from paperrace.web.routes.context import Context, RequestContext
from paperrace.web.routes.models import Reference, RevisionedRequest, RulesJson

router = APIRouter(prefix="/api", tags=["links"])

BODY_LIMITS = {
    f"/api/links/{kind}": LONGEST_LINK + 2**10
    for kind in ("track", "ghost", "race", "task", "results")
}


class LinkText(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_LINK, description="What follows the `=`.")]


class GhostRace(LinkText):
    seat: Entrant


class RaceByMessage(GhostRace):
    answer: Annotated[
        Literal["join", "watch", "mine"] | Whole | None,
        Field(description="To the `question`. A number says which of the `drivers` you are."),
    ] = None


class NewMessageRace(BaseModel):
    seat: Entrant
    players: Annotated[Whole, Field(ge=2, le=MOST_FRIENDS)] = 2
    track: Annotated[Reference | None, Field(description="By default a new, short one.")] = None
    rules: RulesJson = {}
    hints: bool = True


class HandedIn(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_LINK, description="With any `#result=` links.")]
    challenge: Annotated[
        str | None, Field(max_length=64, description="Refuse those that are not for this one.")
    ] = None


async def _to_send(ctx: RequestContext, kind: str, text: str) -> LinkToSend:
    link = f"{ctx.site}/#{kind}={text}"
    return {"link": link, "qr": await ctx.game.work.run_here(lambda: qr_if_it_fits(link))}


@router.get("/rooms/{room_id}/ghost-link")
async def ghost_link(room_id: str, ctx: Context, car: int = 0) -> LinkToSend:
    """A link that holds a finished car's drive, for a friend to race against."""
    return await _to_send(ctx, "ghost", await ctx.game.links.ghost_text(ctx.caller, room_id, car))


@router.post("/links/track")
async def open_track(body: LinkText, ctx: Context) -> Address:
    """Keep the track that a `#track=` link holds, and give the `url` of its page."""
    return {"url": f"t/{await ctx.game.links.open_track(ctx.caller, body.text)}"}


@router.post("/links/ghost", status_code=201)
async def open_ghost(body: GhostRace, ctx: Context) -> Address:
    """Make a room in which to race the ghost that a `#ghost=` link holds, and give its `url`."""
    live = await ctx.game.links.open_ghost(ctx.caller, body.text, body.seat)
    return {"url": f"r/{live.room.id}"}


@router.post("/message-races", status_code=201, responses={201: ROOM})
async def make_message_race(body: NewMessageRace, ctx: Context) -> Response:
    """Make a room for a race by message. With the contact rule `ghost`, a turn is five rounds."""
    rules = rules_from_json(body.rules)
    track = body.track or await ctx.game.setup.quick_track(ctx.caller, rules)
    live = await ctx.game.messages.create(
        ctx.caller, track, rules, body.seat, players=body.players, hints=body.hints
    )
    return room_answer(live, 201)


@router.post("/rooms/{room_id}/message")
async def message(room_id: str, body: RevisionedRequest, ctx: Context) -> LinkToSend:
    """After your turn: the link that holds the race so far. Its moves are then final."""
    text = await ctx.game.messages.link_text(ctx.caller, room_id, body.revision)
    return await _to_send(ctx, "race", text)


@router.post("/links/race")
async def open_race(body: RaceByMessage, ctx: Context) -> OpenedRace:
    """Bring your own room of a race by message up to date, from a `#race=` link."""
    return await ctx.game.messages.open(ctx.caller, body.text, body.seat, body.answer)


@router.get("/challenges/{challenge_id}/task-link")
async def task_link(challenge_id: str, ctx: Context) -> LinkToSend:
    """Maker: a link that holds the challenge, for devices that have no server in common."""
    return await _to_send(ctx, "task", await ctx.game.tasks.task_text(ctx.caller, challenge_id))


@router.post("/links/task")
async def open_task(body: LinkText, ctx: Context) -> Address:
    """Keep a copy of the challenge that a `#task=` link holds, and give the `url` of its page."""
    return {"url": f"c/{await ctx.game.tasks.open_task(ctx.caller, body.text)}"}


@router.get("/challenges/{challenge_id}/result-link")
async def result_link(
    challenge_id: str, player: Annotated[PlayerId, Query()], ctx: Context
) -> LinkToSend:
    """For such a copy: a link that holds one of your players' best drives, for its maker."""
    text = await ctx.game.tasks.result_text(ctx.caller, challenge_id, player)
    return await _to_send(ctx, "result", text)


@router.post("/links/results")
async def collect_results(body: HandedIn, ctx: Context) -> CollectedView:
    """Maker: drive each result again, and add it to its challenge's table."""
    return await ctx.game.tasks.collect(ctx.caller, body.text, body.challenge)
