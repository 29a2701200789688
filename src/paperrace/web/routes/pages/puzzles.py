"""A puzzle's page."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.bots.puzzles import LEVELS
from paperrace.game.puzzles.making import PuzzleRecipe
from paperrace.game.puzzles.posing import Posed
from paperrace.tracks.recipe import fresh_seed
from paperrace.web.routes.context import Context, RequestContext
from paperrace.web.routes.models import RulesText, read_rules
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)

Index = Annotated[int, Query(ge=0)]


class PuzzleQuery(BaseModel):
    seed: Annotated[int | None, Field(ge=0, le=10**15)] = None
    level: Annotated[int, Field(ge=1, le=LEVELS)] = 1
    rules: RulesText = "classic"


def _puzzle_page(ctx: RequestContext, posed: Posed | None, **data: Any) -> Response:
    data |= {"puzzle": posed and posed.view, "levels": LEVELS}
    return page(ctx.request, "puzzles", data, posed=posed, way_back=data.get("wayBack"))


@router.get("/puzzles")
async def puzzle_page(query: Annotated[PuzzleQuery, Query()], ctx: Context) -> Response:
    """Without a seed, the page goes on to the puzzle that its player has got to."""
    rules = read_rules(query.rules)
    if query.seed is None:
        asked = query.rules if "rules" in ctx.request.query_params else None
        return _puzzle_page(ctx, None, seed=2 * fresh_seed(), rules=asked)
    posed = await ctx.game.puzzles.pose(ctx.caller, PuzzleRecipe(query.seed, query.level, rules))
    return _puzzle_page(ctx, posed, **query.model_dump())


@router.get("/puzzles/again/{room_id}")
async def second_try(room_id: str, race: Index, car: Index, round: Index, ctx: Context) -> Response:
    posed = await ctx.game.puzzles.second_try(room_id, race=race, car=car, round_=round)
    seats = [{"name": seat.name, "style": seat.id} for seat in posed.seats]
    return _puzzle_page(ctx, posed, seats=seats, wayBack=f"r/{room_id}#review-{car}")
