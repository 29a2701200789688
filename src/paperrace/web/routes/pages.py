"""The pages."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from paperrace.core.track import Track
from paperrace.drawing import diagrams, paper, svg
from paperrace.drawing.puzzle_sheet import PUZZLES_ON_A_PAGE
from paperrace.formats.documents import rules_query
from paperrace.game.booklet import MOST_PAGES
from paperrace.game.bundled import in_language
from paperrace.game.daily import code_of_the_day, day_of_the_code
from paperrace.game.errors import NotFound
from paperrace.game.live_room import AWAY_SECONDS, LiveRoom
from paperrace.game.printing import MOST_IN_BOOKLET
from paperrace.game.puzzles import MOST_PUZZLES_PRINTED
from paperrace.game.results import UtcOffset
from paperrace.game.seats import MOST_SEATS
from paperrace.game.shelf import Shelved
from paperrace.game.storage.tracks import is_track_id
from paperrace.language.phrases import track_title
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.recipe import fresh_seed
from paperrace.tracks.short_references import as_short_reference
from paperrace.tracks.typed_code import read_typed
from paperrace.web.context import Context, RequestContext
from paperrace.web.rendering import page
from paperrace.web.routes.models import PRESET_RULES, RulesText, TypedCode, read_rules

router = APIRouter(include_in_schema=False)


def _set_up(track: Track) -> dict[str, Any]:
    return {
        "presets": PRESET_RULES,
        "mostSeats": min(MOST_SEATS, len(track.starts)),
    }


_BOOKLET_LIMITS = {
    "mostOil": paper.MOST_OIL_OFFERED,
    "mostPages": MOST_PAGES,
    "mostTracks": MOST_IN_BOOKLET,
    "puzzlesOnPage": PUZZLES_ON_A_PAGE,
}


@router.get("/")
async def home(ctx: Context) -> Response:
    stock = ctx.settings.static and ctx.settings.static.stock
    return page(
        ctx.request,
        "home",
        {
            "seed": 0 if stock else ctx.game.shelf.gallery_seed(),
            "stock": stock,
            "mostSeats": MOST_SEATS,
        }
        | _BOOKLET_LIMITS,
        cells=paper.USUAL_CELLS,
        waiting=(await ctx.game.rooms.listed(ctx.caller, waiting=True)).lines,
    )


@router.get("/t")
async def find(
    code: Annotated[TypedCode, Query()],
    ctx: Context,
    rules: Annotated[RulesText, Query()] = "classic",
) -> Response:
    typed = read_typed(code)
    found = await ctx.game.shelf.find(ctx.caller, typed.reference)
    reference = as_short_reference(typed.reference) or found.reference
    return RedirectResponse(f"t/{reference}{rules_query(read_rules(typed.rules or rules))}")


@router.get("/today")
async def todays_track(ctx: Context, utc_offset: UtcOffset | None = None) -> Response:
    """Without an offset it is UTC's, and the page asks again if the player's date differs."""
    code = code_of_the_day(ctx.game.clock, utc_offset)
    return RedirectResponse(f"t/{code}{'?today' if utc_offset is None else ''}")


@router.get("/t/{reference}")
async def track_page(
    reference: str, ctx: Context, rules: Annotated[RulesText, Query()] = "classic"
) -> Response:
    shelved = await ctx.game.shelf.find(ctx.caller, reference)
    reference, track = shelved
    day = day_of_the_code(ctx.game.clock, track.code)
    link = ctx.link_to(f"t/{reference}")
    if ctx.settings.static and is_track_id(reference):
        # It is kept only on this device, so the link has to hold it.
        link = f"{ctx.site}/#track={await ctx.game.sharing.track_text(ctx.caller, reference)}"
    return page(
        ctx.request,
        "track",
        _set_up(track)
        | {
            "reference": reference,
            "rules": asdict(read_rules(rules)),
            "link": link,
            "day": day and str(day),
            "cells": {name: paper.cells_for(track.size, name) for name in paper.PAPERS},
        },
        track=track,
        reference=reference,
        board=await ctx.game.shelf.board(ctx.caller, shelved),
        code=await ctx.game.shelf.code_of(shelved),
        is_mine=await ctx.game.my_tracks.has(ctx.caller, track),
    )


@router.get("/r/{room_id}")
async def room_page(room_id: str, ctx: Context) -> Response:
    live = await ctx.game.rooms.open(room_id)
    room = live.room
    course = room.course
    data = _room_data(ctx, live)
    route = await ctx.game.shelf.route(course)
    return page(
        ctx.request,
        "room",
        data | {"heading": route.heading},
        room=room,
        track=course.track,
        board=await ctx.game.shelf.board(None, Shelved(course.track_id, course.track)),
        link=f"{ctx.site}/r/{room.id}",
        reach=ctx.reach,
        has_checkpoints=bool(route.checkpoints),
        rules_query=rules_query(course.rules),
    )


def _room_data(ctx: RequestContext, live: LiveRoom) -> dict[str, Any]:
    room = live.room
    course = room.course
    return _set_up(course.track) | {
        "view": json.loads(live.view_json()),
        "me": ctx.caller.owner,
        "awaySeconds": AWAY_SECONDS,
        "thumbnail": f"api/tracks/{course.track_id}/thumbnail.svg",
        "name": track_title(ctx.caller.words, in_language(ctx.caller.words, course.track)),
        "size": course.track.size,
        "rules": asdict(course.rules),
        "lesson": room.lesson,
    }


@router.get("/draw")
async def editor(ctx: Context, track: Annotated[str, Query(max_length=64)] = "") -> Response:
    draft = await ctx.game.own_tracks.draft_of(ctx.caller, track) if track else None
    incoming = draft and {"draft": draft.model_dump()}
    return page(ctx.request, "draw", {"blank": Draft().model_dump(), "incoming": incoming})


@router.get("/races")
async def my_races(
    ctx: Context, number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1
) -> Response:
    lines, has_more = await ctx.game.rooms.listed(ctx.caller, number)
    days = ctx.game.limits.days_kept
    return page(ctx.request, "races", lines=lines, has_more=has_more, number=number, days=days)


@router.get("/learn")
async def learn(request: Request) -> Response:
    return page(request, "learn")


@router.get("/print")
async def booklet_form(request: Request) -> Response:
    return page(
        request,
        "print",
        _BOOKLET_LIMITS,
        seed=fresh_seed(),
        cells=paper.USUAL_CELLS,
        most_puzzles=MOST_PUZZLES_PRINTED,
    )


@router.get("/diagrams/{name}.svg")
async def diagram(name: str) -> Response:
    if name not in diagrams.DIAGRAMS:
        raise NotFound("no-page", "There is no such page.")
    return Response(svg.to_svg(diagrams.diagram(name)), media_type="image/svg+xml")
