"""A teacher's pages: the lessons, and marking."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from paperrace.game.catalog.store import ids_of
from paperrace.game.classroom import lessons
from paperrace.game.classroom.marking import MOST_LAPS_AT_ONCE
from paperrace.game.rooms.race_view import start_view
from paperrace.language.phrases import track_title
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import PRESET_RULES, Reference, RulesText, read_rules
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/class")
async def lessons_page(request: Request) -> Response:
    return page(request, "class", {"rules": asdict(lessons.RULES)}, lessons=lessons.LESSONS)


@router.get("/mark")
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
        "starts": [*map(start_view, shelved.track.starts)],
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
