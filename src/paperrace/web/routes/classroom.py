"""For a teacher: lessons, their worksheets, and marking laps from paper."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paperrace.drawing.paper import Paper
from paperrace.formats.documents import rules_from_json
from paperrace.formats.move_text import LONGEST_TEXT
from paperrace.game.classroom import lessons
from paperrace.game.classroom.marking import MOST_LAPS_AT_ONCE, PaperLap
from paperrace.game.seats import LONGEST_NAME
from paperrace.game.storage.tracks import ids_of
from paperrace.language.phrases import track_title
from paperrace.web.context import Context
from paperrace.web.rendering import page
from paperrace.web.routes.answers import file_answer
from paperrace.web.routes.models import PRESET_RULES, Reference, RulesJson, RulesText, read_rules

router = APIRouter(tags=["classroom"])


Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class WrittenLap(BaseModel):
    start: Annotated[str, Field(max_length=100, description="A start point, as in `4,12`.")]
    moves: Annotated[str, Field(max_length=LONGEST_TEXT, description="As in `1,0 2,0 2,-1`.")]


class LapToCheck(WrittenLap):
    track: Reference
    rules: RulesJson = {}


class NamedLap(WrittenLap):
    name: Name


class PaperLaps(BaseModel):
    track: Reference
    laps: Annotated[list[NamedLap], Field(max_length=MOST_LAPS_AT_ONCE)]
    withdrawn: Annotated[
        list[Name], Field(max_length=MOST_LAPS_AT_ONCE, description="Whose laps to take out.")
    ] = []


@router.get("/class", include_in_schema=False)
async def lessons_page(request: Request) -> Response:
    return page(request, "class", {"rules": asdict(lessons.RULES)}, lessons=lessons.LESSONS)


@router.get("/mark", include_in_schema=False)
async def marking_page(
    ctx: Context,
    track: Annotated[Reference, Query()] = "",
    rules: Annotated[RulesText, Query()] = "classic",
    challenge: str = "",
) -> Response:
    if not track:
        return page(ctx.request, "mark", track=None)
    shelved = await ctx.game.shelf.find(ctx.caller, track)
    data = {
        "reference": shelved.reference,
        "trackIds": ids_of(shelved.track),
        "name": track_title(ctx.caller.words, shelved.track),
        "size": shelved.track.size,
        "starts": shelved.track.starts,
        "presets": PRESET_RULES,
        "rules": asdict(lessons.RULES if lessons.lesson_of(track) else read_rules(rules)),
        "mostAtOnce": MOST_LAPS_AT_ONCE,
    }
    return page(
        ctx.request,
        "mark",
        data,
        track=shelved.track,
        board=await ctx.game.shelf.board(ctx.caller, shelved),
        chosen=challenge,
        challenges=await ctx.game.marking.challenges_on(ctx.caller, shelved.track),
    )


@router.get("/api/worksheets/{reference}.pdf")
async def worksheet(
    reference: str, ctx: Context, paper: Paper = "a4", key: bool = False
) -> Response:
    """A lesson's worksheet, or its key."""
    return file_answer(await ctx.game.printing.worksheet(ctx.caller, reference, paper, key=key))


@router.post("/api/check")
async def check(body: LapToCheck, ctx: Context) -> dict[str, Any]:
    """Judge one car's moves. `illegal`, `finished_in` and `par` are as from `paperrace check`."""
    rules = rules_from_json(body.rules)
    return await ctx.game.marking.check(ctx.caller, body.track, rules, body.start, body.moves)


@router.post("/api/challenges/{challenge_id}/paper")
async def add_paper_laps(challenge_id: str, body: PaperLaps, ctx: Context) -> dict[str, Any]:
    """Maker: add laps from paper. A name's new lap takes the place of its old one."""
    laps = [PaperLap(lap.name, lap.start, lap.moves) for lap in body.laps]
    return await ctx.game.marking.add_laps(
        ctx.caller, challenge_id, body.track, laps, body.withdrawn
    )
