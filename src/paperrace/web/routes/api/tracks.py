"""Tracks: new ones, their pictures and files, and sheets to print."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.core import limits
from paperrace.drawing.paper import Paper, SheetOptions, sheet_for
from paperrace.formats.documents import rules_from_text
from paperrace.game.authoring.view import Address
from paperrace.game.catalog.view import NewTrackView, ParView, TrackView
from paperrace.game.printing.sheets import MOST_IN_BOOKLET
from paperrace.language.catalog import Language
from paperrace.language.phrases import track_title
from paperrace.tracks.recipe import Difficulty, Kind, Recipe, fresh_seed
from paperrace.tracks.typed_code import read_typed
from paperrace.web.routes.answers import file_answer
from paperrace.web.routes.context import Context, RequestContext
from paperrace.web.routes.models import Reference, RulesText, TypedCode

router = APIRouter(prefix="/api", tags=["tracks"])


class TrackQuery(BaseModel):
    seed: int | None = None
    kind: Kind = "circuit"
    difficulty: Difficulty = "medium"
    oil: int = 0
    cell: Annotated[
        float, Field(ge=1, le=20, description="In millimetres. New tracks are made to fit.")
    ] = 5
    rules: RulesText = "classic"

    def recipes(self, count: int, usual_seed: int) -> list[Recipe]:
        first = usual_seed if self.seed is None else self.seed
        size = sheet_for(self.cell)
        return [
            Recipe(first + step, self.kind, self.difficulty, size, self.oil)
            for step in range(count)
        ]


class PrintQuery(TrackQuery):
    track: list[Reference] = []
    new: Annotated[
        int, Field(ge=0, le=MOST_IN_BOOKLET, description="How many new tracks to add.")
    ] = 0
    blank: bool = False
    paper: Paper = "a4"
    lang: Language | None = None
    copies: Annotated[int, Field(ge=1)] = 1
    answers: bool = False
    key: Annotated[bool, Field(description="The answers alone.")] = False
    par: bool = True
    split: Annotated[bool, Field(description="Put a large track across several pages.")] = False
    vectors: Annotated[bool, Field(description="Add axes, and a table of moves.")] = False

    def sheet_options(self, ctx: RequestContext) -> SheetOptions:
        return SheetOptions(
            rules=rules_from_text(self.rules),
            paper=self.paper,
            cell=self.cell,
            language=self.lang or ctx.caller.words.language,
            show_par=self.par,
            split=self.split,
            vectors=self.vectors,
            public_url=ctx.settings.public_url,
        )


class NewName(BaseModel):
    name: Annotated[str, Field(max_length=limits.TRACK_NAME)]


class Listing(BaseModel):
    mine: bool


@router.get("/new-track")
async def new_track(query: Annotated[TrackQuery, Query()], ctx: Context) -> NewTrackView:
    """Generate a track, and tell its code, name, character and par."""
    [recipe] = query.recipes(1, fresh_seed())
    return await ctx.game.shelf.new_track(ctx.caller, recipe, rules_from_text(query.rules))


@router.get("/find-track")
async def find_typed(text: Annotated[TypedCode, Query()], ctx: Context) -> TrackView:
    """A track's `id` and name, from its code as typed or from a link, with the link's `rules`."""
    typed = read_typed(text)
    if typed.rules:
        rules_from_text(typed.rules)
    return {**await find_track(typed.reference, ctx), "rules": typed.rules}


@router.get("/tracks/{reference}")
async def find_track(reference: str, ctx: Context) -> TrackView:
    """A track's name, and its `id`: the reference in its usual spelling."""
    found = await ctx.game.shelf.find(ctx.caller, reference)
    return {"id": found.reference, "name": track_title(ctx.caller.words, found.track)}


@router.get("/tracks/{reference}/par")
async def par(
    reference: str, ctx: Context, rules: Annotated[RulesText, Query()] = "classic"
) -> ParView:
    """Par, or null. `solvable` is false for a track past the solver's limit."""
    return await ctx.game.shelf.par(ctx.caller, reference, rules_from_text(rules))


@router.get("/tracks/{reference}/thumbnail.svg")
async def thumbnail(reference: str, ctx: Context) -> Response:
    """A small picture of the track."""
    markup = await ctx.game.shelf.thumbnail(ctx.caller, reference)
    return Response(markup, media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@router.get("/tracks/{reference}/track.json")
async def track_file(reference: str, ctx: Context) -> Response:
    """The track file."""
    return file_answer(await ctx.game.shelf.track_file(ctx.caller, reference))


@router.post("/tracks/{reference}/mark")
async def mark_track(reference: str, body: Listing, ctx: Context) -> Listing:
    """Put a track in *My tracks*, or take it out."""
    await ctx.game.my_tracks.mark(ctx.caller, reference, mine=body.mine)
    return body


@router.post("/tracks/{reference}/rename")
async def rename_track(reference: str, body: NewName, ctx: Context) -> Address:
    """Give one of *My tracks* another name, and so another address."""
    return {"url": f"t/{await ctx.game.my_tracks.rename(ctx.caller, reference, body.name)}"}


@router.get("/sheets.{form}")
async def sheets(
    form: Literal["pdf", "svg", "png"], query: Annotated[PrintQuery, Query()], ctx: Context
) -> Response:
    """Sheets to print: the named tracks, new ones, or blank squared paper.

    An address always gives the same sheets. For other new tracks, give another `seed`.
    """
    file = await ctx.game.printing.sheets(
        ctx.caller,
        query.track,
        query.sheet_options(ctx),
        new=query.recipes(query.new, usual_seed=1),
        kind=form,
        copies=0 if query.key else query.copies,
        answers=query.answers or query.key,
        blank=query.blank,
    )
    return file_answer(file)
