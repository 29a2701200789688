"""A puzzle's page."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from paperrace.bots.puzzles import LEVELS
from paperrace.formats.documents import rules_from_text
from paperrace.game.players.player import PuzzleLevel, PuzzleSeed
from paperrace.game.puzzles.making import PuzzleRecipe
from paperrace.game.puzzles.posing import Posed
from paperrace.game.puzzles.solving import address_of
from paperrace.web.routes.context import Context, RequestContext
from paperrace.web.routes.models import RulesText
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)

Index = Annotated[int, Query(ge=0)]


class PuzzleQuery(BaseModel):
    seed: PuzzleSeed | None = None
    level: PuzzleLevel = 1
    rules: RulesText = "classic"


def _puzzle_page(ctx: RequestContext, posed: Posed | None, **data: Any) -> Response:
    data |= {"puzzle": posed and to_jsonable_python(posed.view), "levels": LEVELS}
    return page(ctx.request, "puzzles", data, posed=posed, way_back=data.get("wayBack"))


@router.get("/puzzles")
async def puzzle_page(query: Annotated[PuzzleQuery, Query()], ctx: Context) -> Response:
    """Without a seed, the page goes on to the puzzle that its player has got to."""
    rules = rules_from_text(query.rules)
    if query.seed is None:
        asked = query.rules if "rules" in ctx.request.query_params else None
        return _puzzle_page(ctx, None, rules=asked)
    posed = await ctx.game.puzzles.pose(ctx.caller, PuzzleRecipe(query.seed, query.level, rules))
    address = address_of(query.seed, query.level, query.rules)
    return _puzzle_page(ctx, posed, address=address, **query.model_dump())


@router.get("/puzzles/again/{room_id}")
async def second_try(room_id: str, race: Index, car: Index, round: Index, ctx: Context) -> Response:
    posed = await ctx.game.puzzles.second_try(room_id, race=race, car=car, round_=round)
    seats = [{"name": seat.name, "style": seat.id} for seat in posed.seats]
    return _puzzle_page(ctx, posed, seats=seats, wayBack=f"r/{room_id}#review-{car}")
