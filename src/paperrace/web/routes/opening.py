"""Files that people bring."""

from fastapi import APIRouter, Request

from paperrace.core import limits
from paperrace.core.race import Race
from paperrace.web import jobs
from paperrace.web.context import Visitor
from paperrace.web.routes.rooms import room_for

router = APIRouter(prefix="/api", tags=["tracks"])

UPLOADS = {"/api/open": limits.FILE_BYTES}
"""The routes that take a larger body, with their limits."""


@router.post("/open")
async def open_file(request: Request, visit: Visitor) -> dict[str, str]:
    """Send a race file or a track file as the body, and get the address of its page."""
    found = await visit.services.workshop.run(visit.client, 4, jobs.opened, await request.body())
    if isinstance(found, Race):
        return {"url": f"r/{(await room_for(visit, found)).id}"}
    visit.services.new_rooms.spend(visit.client)
    return {"url": f"t/{await visit.services.store.put_track(found, keep=True)}"}
