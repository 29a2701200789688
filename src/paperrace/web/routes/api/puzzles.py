"""Puzzles to print."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from paperrace.drawing.paper import Paper, SheetOptions
from paperrace.formats.documents import rules_from_text
from paperrace.game.puzzles.booklet import PuzzleBooklet
from paperrace.language.catalog import Language
from paperrace.tracks.recipe import fresh_seed
from paperrace.web.routes.answers import file_answer
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import RulesText

router = APIRouter(tags=["puzzles"])


class PuzzleBookletQuery(BaseModel):
    seed: int | None = None
    count: Annotated[int, Field(ge=1)] = 6
    rules: RulesText = "classic"
    paper: Paper = "a4"
    lang: Language | None = None
    copies: Annotated[int, Field(ge=1)] = 1
    answers: bool = False
    key: Annotated[bool, Field(description="The answers alone.")] = False


@router.get("/api/puzzles.pdf")
async def puzzle_booklet(query: Annotated[PuzzleBookletQuery, Query()], ctx: Context) -> Response:
    """Puzzles to print. Without a seed, it redirects to an address that has a new one."""
    language = query.lang or ctx.caller.words.language
    if query.seed is None:
        chosen = query.model_dump() | {"seed": fresh_seed(), "lang": language}
        return RedirectResponse(f"puzzles.pdf?{urlencode(chosen)}")
    booklet = PuzzleBooklet(
        seed=query.seed,
        count=query.count,
        options=SheetOptions(
            rules=rules_from_text(query.rules), paper=query.paper, language=language
        ),
        copies=0 if query.key else query.copies,
        answers=query.answers or query.key,
    )
    return file_answer(await ctx.game.puzzles.booklet(ctx.caller, booklet))
