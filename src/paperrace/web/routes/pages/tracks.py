"""The pages of tracks: to choose, to race on, to draw and to print."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from paperrace.core import limits
from paperrace.drawing import paper
from paperrace.drawing.puzzle_sheet import PUZZLES_ON_A_PAGE
from paperrace.formats.documents import rules_from_text, rules_query
from paperrace.game.catalog.store import is_track_id
from paperrace.game.challenges.daily import day_of_the_code
from paperrace.game.printing.booklet import MOST_PAGES
from paperrace.game.printing.sheets import MOST_IN_BOOKLET
from paperrace.game.puzzles.posing import MOST_PUZZLES_PRINTED
from paperrace.game.rooms.seats import most_seats
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.recipe import fresh_seed
from paperrace.tracks.short_references import as_short_reference
from paperrace.tracks.typed_code import read_typed
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesText, TypedCode
from paperrace.web.routes.pages.named_rules import named_rules
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


_BOOKLET_LIMITS = {
    "mostOil": paper.MOST_OIL_OFFERED,
    "mostPages": MOST_PAGES,
    "mostTracks": MOST_IN_BOOKLET,
    "puzzlesOnPage": PUZZLES_ON_A_PAGE,
}


@router.get("/gallery")
async def gallery(ctx: Context) -> Response:
    data = {"seed": ctx.game.shelf.gallery_seed()} | _BOOKLET_LIMITS
    return page(ctx.request, "gallery", data, cells=paper.USUAL_CELLS)


@router.get("/t")
async def find(
    code: Annotated[TypedCode, Query()],
    ctx: Context,
    rules: Annotated[RulesText, Query()] = "",
) -> Response:
    typed = read_typed(code)
    found = await ctx.game.shelf.find(ctx.caller, typed.reference)
    reference = as_short_reference(typed.reference) or found.reference
    named = typed.rules or rules
    return RedirectResponse(f"t/{reference}{named and rules_query(rules_from_text(named))}")


@router.get("/t/{reference}")
async def track_page(
    reference: str, ctx: Context, rules: Annotated[RulesText, Query()] = ""
) -> Response:
    shelved = await ctx.game.shelf.find(ctx.caller, reference)
    reference, track = shelved
    day = day_of_the_code(ctx.game.clock, track.code)
    link = ctx.link_to(f"t/{reference}")
    if ctx.settings.static and is_track_id(reference):
        # It is kept only on this device, so the link has to hold it.
        link = f"{ctx.site}/#track={await ctx.game.links.track_text(ctx.caller, reference)}"
    return page(
        ctx.request,
        "track",
        named_rules(reference, rules)
        | {
            "mostSeats": most_seats(track),
            "reference": reference,
            "link": link,
            "day": day and str(day),
            "cells": {name: paper.cells_for(track.size, name) for name in paper.PAPERS},
            "ownCell": paper.cell_made_for(track.size),
        },
        track=track,
        reference=reference,
        board=await ctx.game.shelf.board(ctx.caller, shelved),
        code=await ctx.game.shelf.code_of(shelved),
        is_mine=await ctx.game.my_tracks.has(ctx.caller, track),
    )


@router.get("/tracks")
async def my_tracks(ctx: Context) -> Response:
    tracks = await ctx.game.my_tracks.listed(ctx.caller)
    return page(ctx.request, "tracks", tracks=tracks, longest_name=limits.TRACK_NAME)


@router.get("/draw")
async def editor(ctx: Context, track: Annotated[Reference, Query()] = "") -> Response:
    draft = await ctx.game.editor.draft_of(ctx.caller, track) if track else None
    incoming = draft and {"draft": draft.model_dump() | {"was": track}}
    return page(ctx.request, "draw", {"blank": Draft().model_dump(), "incoming": incoming})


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
