"""Links that hold a track or a ghost. What they hold follows the #, so it is sent as a body."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from paperrace.formats.link_text import LONGEST_LINK
from paperrace.game.authoring.view import Address
from paperrace.game.rooms.seats import Entrant
from paperrace.web.routes.context import Context

router = APIRouter(prefix="/api", tags=["links"])

BODY_LIMITS = dict.fromkeys(["/api/links/track", "/api/links/ghost"], LONGEST_LINK + 2**10)


class LinkText(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_LINK, description="What follows the `=`.")]


class GhostRace(LinkText):
    seat: Entrant


@router.get("/rooms/{room_id}/ghost-link")
async def ghost_link(room_id: str, ctx: Context, car: int = 0) -> dict[str, str]:
    """A link that holds a finished car's drive, for a friend to race against."""
    text = await ctx.game.links.ghost_text(ctx.caller, room_id, car)
    return {"link": f"{ctx.site}/#ghost={text}"}


@router.post("/links/track")
async def open_track(body: LinkText, ctx: Context) -> Address:
    """Keep the track that a `#track=` link holds, and give the `url` of its page."""
    return {"url": f"t/{await ctx.game.links.open_track(ctx.caller, body.text)}"}


@router.post("/links/ghost", status_code=201)
async def open_ghost(body: GhostRace, ctx: Context) -> Address:
    """Make a room in which to race the ghost that a `#ghost=` link holds, and give its `url`."""
    live = await ctx.game.links.open_ghost(ctx.caller, body.text, body.seat)
    return {"url": f"r/{live.room.id}"}
