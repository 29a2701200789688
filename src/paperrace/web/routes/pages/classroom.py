"""A teacher's pages: the lessons, and marking."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Response

from paperrace.game.challenges.by_link.challenge import LONGEST_TITLE
from paperrace.game.classroom import lessons
from paperrace.game.rooms.race_view import start_view
from paperrace.language.phrases import track_title
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesText
from paperrace.web.routes.pages.named_rules import named_rules
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/class")
async def lessons_page(ctx: Context) -> Response:
    given = await ctx.game.challenges.made_on(
        ctx.caller, [each.reference for each in lessons.LESSONS]
    )
    return page(
        ctx.request,
        "class",
        {"rules": asdict(lessons.RULES)},
        lessons=zip(lessons.LESSONS, given, strict=True),
        rules=lessons.RULES,
    )


@router.get("/mark")
async def marking_page(
    ctx: Context,
    track: Annotated[Reference, Query()] = "",
    rules: Annotated[RulesText, Query()] = "",
    list_id: Annotated[str, Query(alias="list")] = "",
) -> Response:
    """With no list, its first lap begins one."""
    class_lists = ctx.game.class_lists
    if not track:
        return page(ctx.request, "find_sheet", lists=await class_lists.listed(ctx.caller))
    shelved = await ctx.game.shelf.find(ctx.caller, track)
    if list_id:
        await class_lists.find_on(ctx.caller, list_id, shelved.track)
    data = named_rules(shelved.reference, rules) | {
        "reference": shelved.reference,
        "name": track_title(ctx.caller.words, shelved.track),
        "size": shelved.track.size,
        "starts": [*map(start_view, shelved.track.starts)],
        "list": await class_lists.view(ctx.caller, list_id) if list_id else None,
    }
    return page(
        ctx.request,
        "mark",
        data,
        track=shelved.track,
        board=await ctx.game.shelf.board(ctx.caller, shelved),
        lists=await class_lists.listed(ctx.caller, shelved.track),
        longest_title=LONGEST_TITLE,
    )
