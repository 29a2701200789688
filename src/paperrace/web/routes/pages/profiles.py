"""The pages of a device, and of its players."""

from fastapi import APIRouter, Request, Response

from paperrace.bots.puzzles import LEVELS
from paperrace.web.routes.context import Context
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/players")
async def players(request: Request) -> Response:
    return page(request, "players")


@router.get("/players/{player}")
async def player_page(player: str, ctx: Context) -> Response:
    person = await ctx.game.people.find(ctx.caller, player)
    return page(ctx.request, "player", {"id": person.id, "levels": LEVELS})


@router.get("/device")
async def device(ctx: Context) -> Response:
    return page(
        ctx.request,
        "device",
        is_shared=await ctx.game.profiles.is_shared(ctx.caller),
        is_connected=ctx.caller.is_linked,
        reach=ctx.reach,
    )
