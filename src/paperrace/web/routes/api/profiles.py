"""Carrying what is a browser's own elsewhere, or deleting it."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from paperrace.game.players.view import RosterView
from paperrace.game.profiles import browser_storage, players_file
from paperrace.game.profiles.view import CarriedByFile, PrivateLink
from paperrace.web.routes.answers import file_answer, qr_svg
from paperrace.web.routes.context import Context

router = APIRouter(prefix="/api", tags=["this device"])

BODY_LIMITS = {
    "/api/me/open": players_file.MOST_BYTES,
    "/api/me/move-in": browser_storage.MOST_BYTES,
    "/api/me/move-in-laps": browser_storage.MOST_BYTES,
}


class Token(BaseModel):
    token: Annotated[str, Field(max_length=64)]


class KeptInBrowser(BaseModel):
    rule_sets: players_file.RuleSets = []


@router.post("/me/move-in")
async def move_in(body: browser_storage.BrowserStorage, ctx: Context) -> RosterView:
    """Set this device up, with any players that older pages kept in its `localStorage`."""
    return await ctx.game.people.move_in(ctx.caller, body)


@router.post("/me/move-in-laps")
async def move_in_laps(body: browser_storage.MarkedEarlier, ctx: Context) -> None:
    """Make lists of the laps that older pages kept there for one track."""
    await ctx.game.people.move_in_laps(ctx.caller, body)


@router.post("/me/link")
async def make_link(ctx: Context) -> PrivateLink:
    """A private link that lets another device act as this one. An older link stops working."""
    link = f"{ctx.site}/device#{await ctx.game.profiles.share(ctx.caller)}"
    return {"link": link, "qr": qr_svg(link)}


@router.post("/me/follow")
async def follow_link(body: Token, ctx: Context) -> None:
    """Act as the browser that made a link. `token` is what follows its `#`."""
    await ctx.game.profiles.follow(ctx.caller, body.token)


@router.post("/me/disconnect")
async def disconnect(ctx: Context) -> None:
    """Stop acting as another browser."""
    await ctx.game.profiles.disconnect(ctx.caller)


@router.post("/me/withdraw")
async def withdraw_link(ctx: Context) -> None:
    """End the private link, and disconnect the devices that followed it."""
    await ctx.game.profiles.withdraw(ctx.caller)


@router.post("/me/save")
async def save_players(ctx: Context, body: KeptInBrowser | None = None) -> Response:
    """Your players, their results and your tracks, as a file."""
    return file_answer(await ctx.game.profiles.to_file(ctx.caller, body.rule_sets if body else ()))


@router.post("/me/open")
async def open_players(request: Request, ctx: Context) -> CarriedByFile:
    """Send such a file as the body. Each result is driven again before it is added."""
    return await ctx.game.profiles.from_file(ctx.caller, await request.body())


@router.post("/me/delete")
async def delete_everything(ctx: Context) -> None:
    """Delete all that is this browser's own, and disconnect it. Others keep what they share."""
    await ctx.game.profiles.delete(ctx.caller)
