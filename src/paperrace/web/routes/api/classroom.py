"""For a teacher: worksheets, and marking laps from paper."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from paperrace.drawing.paper import Paper
from paperrace.formats.documents import rules_from_json
from paperrace.game.authoring.view import Address
from paperrace.game.challenges.by_link.challenge import LONGEST_TITLE
from paperrace.game.classroom.class_lists import MOST_LAPS_AT_ONCE, PaperLap
from paperrace.game.classroom.marking import Moves, Start
from paperrace.game.classroom.view import AddedLaps, ClassListView, VerdictView
from paperrace.game.classroom.worksheets import worksheet_file
from paperrace.game.players.names import Name
from paperrace.game.runtime.ids import Id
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


ListName = Annotated[str, Field(max_length=LONGEST_TITLE)]


class NewList(BaseModel):
    track: Reference
    rules: RulesJson = {}
    name: ListName = ""


class ListChange(BaseModel):
    name: ListName | None = None
    rules: RulesJson | None = None


class TableChoice(BaseModel):
    challenge: Annotated[str, Field(max_length=64)] | None


class ListChoice(BaseModel):
    list: Id


class TrackChoice(BaseModel):
    track: Reference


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
    """Maker: add valid laps to a challenge's list. A name's new lap replaces its old one."""
    return await ctx.game.class_lists.add_laps(
        ctx.caller, challenge_id, body.track, body.laps, body.withdrawn
    )


@router.post("/api/challenges/{challenge_id}/list")
async def list_of_challenge(challenge_id: str, body: TrackChoice, ctx: Context) -> Address:
    """Maker: the page of the list whose laps it shows on one track. It is made if there is none."""
    found = await ctx.game.class_lists.of_challenge(ctx.caller, challenge_id, body.track)
    return {"url": f"mark?track={found.track_id}&list={found.id}"}


@router.post("/api/lists", status_code=201)
async def make_list(body: NewList, ctx: Context) -> ClassListView:
    """Begin a class's list of marked laps."""
    rules = rules_from_json(body.rules)
    return await ctx.game.class_lists.create(ctx.caller, body.track, rules, body.name)


@router.get("/api/lists/{list_id}")
async def class_list(list_id: str, ctx: Context) -> ClassListView:
    """One of your lists."""
    return await ctx.game.class_lists.view(ctx.caller, list_id)


@router.post("/api/lists/{list_id}")
async def change_list(list_id: str, body: ListChange, ctx: Context) -> ClassListView:
    """Rename it, or change its rules, which judges every lap again."""
    rules = None if body.rules is None else rules_from_json(body.rules)
    return await ctx.game.class_lists.change(ctx.caller, list_id, name=body.name, rules=rules)


@router.post("/api/lists/{list_id}/table")
async def choose_table(list_id: str, body: TableChoice, ctx: Context) -> ClassListView:
    """Show its valid laps in a challenge of yours, whose rules it takes; or with null, in none."""
    return await ctx.game.class_lists.show_in(ctx.caller, list_id, body.challenge)


@router.post("/api/lists/{list_id}/new-table")
async def make_table(list_id: str, ctx: Context) -> ClassListView:
    """Make a challenge with its name, track and rules, unless it is in one."""
    return await ctx.game.class_lists.make_challenge(ctx.caller, list_id)


@router.post("/api/lists/{list_id}/move")
async def move_laps(list_id: str, body: ListChoice, ctx: Context) -> ClassListView:
    """Move its laps into another of your lists on its track, and delete it. Gives that other."""
    return await ctx.game.class_lists.move_into(ctx.caller, list_id, body.list)


@router.post("/api/lists/{list_id}/delete")
async def delete_list(list_id: str, ctx: Context) -> None:
    """Its laps leave its challenge's table too."""
    await ctx.game.class_lists.delete(ctx.caller, list_id)


@router.post("/api/lists/{list_id}/laps", status_code=201)
async def add_lap(list_id: str, body: PaperLap, ctx: Context) -> ClassListView:
    """Add the next pupil's lap, valid or not."""
    return await ctx.game.class_lists.keep_lap(ctx.caller, list_id, body)


@router.post("/api/lists/{list_id}/laps/{lap_id}")
async def correct_lap(list_id: str, lap_id: int, body: PaperLap, ctx: Context) -> ClassListView:
    """Correct one."""
    return await ctx.game.class_lists.keep_lap(ctx.caller, list_id, body, lap_id)


@router.post("/api/lists/{list_id}/laps/{lap_id}/remove")
async def remove_lap(list_id: str, lap_id: int, ctx: Context) -> ClassListView:
    """Take one off the list, and so off its challenge's table."""
    return await ctx.game.class_lists.remove_lap(ctx.caller, list_id, lap_id)
