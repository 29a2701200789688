"""The first page, and the ways to race with others."""

from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from paperrace.core.stints import STINT
from paperrace.game.challenges.campaign.cups import CUPS
from paperrace.game.rooms.setup import RoomLine
from paperrace.web.routes.context import Context
from paperrace.web.routes.pages.given_track import GivenTrack
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


def _label(ctx: Context, line: RoomLine) -> str:
    card = line.room.card
    drivers = ", ".join(card.name_of(ctx.caller.words, each) for each in card.drivers)
    return f"{line.title} · {drivers}"


@router.get("/")
async def home(ctx: Context) -> Response:
    stock = ctx.settings.static and ctx.settings.static.stock.get(ctx.caller.words.language)
    waiting = (await ctx.game.setup.listed(ctx.caller, waiting=True)).lines
    latest = sorted(waiting, key=lambda line: -line.room.updated)
    roster = await ctx.game.people.view(ctx.caller)
    picked = [each["ids"] for each in roster["people"] if each["id"] == roster["picked"]]
    labels = {line.room.id: _label(ctx, line) for line in latest}
    data = {
        "seed": 0 if stock else ctx.game.shelf.gallery_seed(),
        "stock": stock,
        "waiting": [(line.room.id, line.room.player, labels[line.room.id]) for line in latest],
    }
    own = [line for line in latest if line.room.player in chain([None], *picked)]
    return page(ctx.request, "home", data, waiting=waiting, own=own, labels=labels)


@router.get("/together")
async def together(request: Request) -> Response:
    return page(request, "together", way="together", cups=())


@router.get("/friend")
async def friend(ctx: Context, given: GivenTrack) -> Response:
    data = given.rules | {"track": given.reference, "stint": STINT}
    waiting = (await ctx.game.setup.listed(ctx.caller, waiting=True)).lines
    with_friends = [line for line in waiting if line.room.card.awaited]
    return page(ctx.request, "friend", data, track=given.track, races=with_friends)


@router.get("/cup")
async def cup(ctx: Context, tracks_of: Annotated[int, Query(ge=0, le=len(CUPS))] = 0) -> Response:
    waiting = (await ctx.game.setup.listed(ctx.caller, waiting=True)).lines
    cups = [line for line in waiting if line.room.card.cup]
    return page(ctx.request, "together", way="cup", cups=cups, campaign=CUPS, tracks_of=tracks_of)
