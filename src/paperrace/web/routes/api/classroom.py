"""For a teacher: worksheets, and marking laps from paper."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from paperrace.drawing.paper import Paper
from paperrace.formats.documents import rules_from_json
from paperrace.game.classroom.marking import MOST_LAPS_AT_ONCE, Moves, PaperLap, Start
from paperrace.game.classroom.view import AddedLaps, VerdictView
from paperrace.game.classroom.worksheets import worksheet_file
from paperrace.game.rooms.seats import Name
from paperrace.web.routes.answers import file_answer
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesJson

router = APIRouter(tags=["classroom"])


class LapToCheck(BaseModel):
    start: Start
    moves: Moves
    track: Reference
    rules: RulesJson = {}


class PaperLaps(BaseModel):
    track: Reference
    laps: Annotated[list[PaperLap], Field(max_length=MOST_LAPS_AT_ONCE)]
    withdrawn: Annotated[
        list[Name], Field(max_length=MOST_LAPS_AT_ONCE, description="Whose laps to take out.")
    ] = []


@router.get("/api/worksheets/{reference}.pdf")
async def worksheet(
    reference: str, ctx: Context, paper: Paper = "a4", key: bool = False
) -> Response:
    """A lesson's worksheet, or its key."""
    return file_answer(await worksheet_file(ctx.game.work, ctx.caller, reference, paper, key=key))


@router.post("/api/check")
async def check(body: LapToCheck, ctx: Context) -> VerdictView:
    """Judge one car's moves."""
    rules = rules_from_json(body.rules)
    return await ctx.game.marking.check(ctx.caller, body.track, rules, body.start, body.moves)


@router.post("/api/challenges/{challenge_id}/paper")
async def add_paper_laps(challenge_id: str, body: PaperLaps, ctx: Context) -> AddedLaps:
    """Maker: add laps from paper. A name's new lap takes the place of its old one."""
    return await ctx.game.marking.add_laps(
        ctx.caller, challenge_id, body.track, body.laps, body.withdrawn
    )
