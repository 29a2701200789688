"""How to play, and its diagrams."""

from fastapi import APIRouter, Request, Response

from paperrace.drawing import diagrams, svg
from paperrace.game.runtime.errors import NotFound
from paperrace.web.routes.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/learn")
async def learn(request: Request) -> Response:
    return page(request, "learn")


@router.get("/diagrams/{name}.svg")
async def diagram(name: str) -> Response:
    if name not in diagrams.DIAGRAMS:
        raise NotFound("no-page", "There is no such page.")
    return Response(svg.to_svg(diagrams.diagram(name)), media_type="image/svg+xml")
