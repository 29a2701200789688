"""Tracks: new ones, their pictures and files, and sheets to print."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from paperrace.core.errors import BadInput, Message
from paperrace.core.limits import at_most
from paperrace.core.rules import Rules
from paperrace.drawing import output, paper
from paperrace.drawing.sheet import Entry
from paperrace.formats.documents import parse_json, rules_from_json, to_bytes, track_to_json
from paperrace.language.catalog import Language
from paperrace.language.phrases import CHARACTER_NAMES
from paperrace.tracks.recipe import Difficulty, Kind, Recipe, fresh_seed
from paperrace.web import jobs
from paperrace.web.context import Visitor
from paperrace.web.routes.files import file_answer
from paperrace.web.routes.models import Reference
from paperrace.web.workshop import cost_of

router = APIRouter(prefix="/api", tags=["tracks"])

MOST_IN_BOOKLET = 40
RulesText = Annotated[str, Field(max_length=400, description="A preset's name, or rules as JSON.")]


def read_rules(text: str) -> Rules:
    return (
        rules_from_json(parse_json(text.encode())) if text.startswith("{") else Rules.preset(text)
    )


class Wish(BaseModel):
    seed: int | None = None
    kind: Kind = "circuit"
    difficulty: Difficulty = "medium"
    oil: int = 0
    cell: Annotated[
        float, Field(ge=1, le=20, description="In millimetres. New tracks are made to fit.")
    ] = 5
    rules: RulesText = "classic"

    def recipes(self, count: int) -> list[Recipe]:
        first, size = fresh_seed() if self.seed is None else self.seed, paper.sheet_for(self.cell)
        return [
            Recipe(first + step, self.kind, self.difficulty, size, self.oil)
            for step in range(count)
        ]


class Order(Wish):
    track: list[Reference] = []
    new: Annotated[
        int, Field(ge=0, le=MOST_IN_BOOKLET, description="How many new tracks to add.")
    ] = 0
    blank: bool = False
    paper: Literal["a4", "letter"] = "a4"
    lang: Language | None = None
    copies: Annotated[int, Field(ge=1)] = 1
    answers: bool = False
    par: bool = True


@router.get("/new-track")
async def new_track(wish: Annotated[Wish, Query()], visit: Visitor) -> dict[str, Any]:
    """Generate a track, and tell its code, name, character and par."""
    (recipe,), workshop = wish.recipes(1), visit.services.workshop
    rules = read_rules(wish.rules)
    track, character = await workshop.generated(visit.client, recipe)
    best = await workshop.solution(visit.client, recipe.code, track, rules)
    return {
        "code": recipe.code,
        "name": track.name,
        "character": visit.words(CHARACTER_NAMES[character]),
        "par": best and best.par,
    }


@router.get("/tracks/{reference}/par")
async def par(
    reference: str, visit: Visitor, rules: Annotated[RulesText, Query()] = "classic"
) -> dict[str, Any]:
    """Par, or null. `solvable` is false for a track past the solver's limit."""
    best = await visit.services.workshop.solution(
        visit.client, *await visit.track(reference), read_rules(rules)
    )
    return {"par": best and best.par, "solvable": best is not None}


@router.get("/tracks/{reference}/thumbnail.svg")
async def thumbnail(reference: str, visit: Visitor) -> Response:
    """A small picture of the track."""
    markup = await visit.services.workshop.markup(
        visit.client, jobs.thumbnail, *await visit.track(reference)
    )
    return Response(markup, media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@router.get("/tracks/{reference}/track.json")
async def track_file(reference: str, visit: Visitor) -> Response:
    """The track file."""
    _, track = await visit.track(reference)
    return file_answer(to_bytes(track_to_json(track)), track.name, "json")


@router.get("/sheets.{form}")
async def sheets(
    form: Literal["pdf", "svg", "png"], order: Annotated[Order, Query()], visit: Visitor
) -> Response:
    """Sheets to print: the named tracks, new ones, or blank squared paper."""
    workshop, count = visit.services.workshop, len(order.track) + order.new
    if bool(count) == order.blank:
        raise BadInput("nothing-to-print", "Choose either some tracks or blank paper to print.")
    at_most(MOST_IN_BOOKLET, count, Message("tracks"))
    output.check_pages(count or 1, order.copies, order.answers)
    output.check_suffix(f".{form}", (count or 1) * order.copies + count * order.answers)
    options = paper.SheetOptions(
        rules=read_rules(order.rules),
        paper=order.paper,
        cell=order.cell,
        language=order.lang or visit.words.language,
        show_par=order.par,
        public_url=visit.services.settings.public_url,
    )
    entries = []
    # One at a time, so that other people's work gets its turn in between.
    for wanted in [*order.track, *(recipe.code for recipe in order.recipes(order.new))]:
        reference, track = await visit.track(wanted)
        paper.page_for(track.size, options)
        best = await workshop.solution(visit.client, reference, track, options.rules)
        entries.append(Entry(track, best.points if best else (), reference=reference))
    cost = min(1 + sum(cost_of(entry.track.size) for entry in entries), 200)
    data = await workshop.run(
        visit.client, cost, jobs.sheets, entries, options, order.copies, order.answers, f".{form}"
    )
    return file_answer(data, entries[0].track.name if count == 1 else "paperrace", form)
