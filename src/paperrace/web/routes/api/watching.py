"""Looking at a room without changing it."""

import asyncio
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from paperrace.core.errors import PaperraceError
from paperrace.game.rooms.co_driver import SurroundingsView
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.review_view import AdviceView, ReviewView, StepView
from paperrace.game.rooms.view import ChoicesView, RoomView
from paperrace.game.runtime.errors import NotFound
from paperrace.web.routes.answers import ROOM, file_answer, qr_answer, room_answer
from paperrace.web.routes.context import Context

router = APIRouter(prefix="/api/rooms/{room_id}", tags=["rooms"])

_HEARTBEAT_SECONDS = 3
"""A page that hears nothing for longer knows that its connection is dead."""
_RECONNECT = 1012
_GONE = 4404
_CROWDED = 4429


@router.get("", response_model=RoomView)
async def look(room_id: str, ctx: Context) -> Response:
    """The room, its latest turns, and each legal move with what it leads to.

    The websocket at `/api/rooms/{room_id}/news` sends the same after every change, and `{}` as a
    heartbeat. If it closes with code 1012, connect again.
    """
    return room_answer(await ctx.game.hub.visit(ctx.caller, room_id))


@router.get("/history", responses={200: ROOM})
async def history(room_id: str, ctx: Context) -> Response:
    """The same, with every turn of its race."""
    live = await ctx.game.hub.visit(ctx.caller, room_id)
    return Response(to_json(live.view()), media_type="application/json")


@router.websocket("/news")
async def follow(room_id: str, socket: WebSocket, ctx: Context) -> None:
    await socket.accept()
    try:
        live = await ctx.game.hub.open(room_id)
        with ctx.game.hub.watching(live, ctx.caller) as flag:
            sender = asyncio.create_task(_send_news(socket, live, flag))
            try:
                while (await socket.receive())["type"] != "websocket.disconnect":
                    pass
            finally:
                sender.cancel()
    except PaperraceError as error:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(_GONE if isinstance(error, NotFound) else _CROWDED, error.code)


async def _send_news(socket: WebSocket, live: LiveRoom, flag: asyncio.Event) -> None:
    """Always the latest state, so a slow reader skips ahead and nothing piles up."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while not live.is_dropped:
            message = live.news() if flag.is_set() else "{}"
            flag.clear()
            await socket.send_text(message)
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await flag.wait()
        await socket.close(_RECONNECT)


@router.get("/advice")
async def advice(room_id: str, ctx: Context) -> AdviceView:
    """A best choice for whoever is to move, and the moves that make a crash unavoidable.

    When that driver asks, it counts as a hint. The revision does not change.
    """
    return await ctx.game.coaching.advice(ctx.caller, room_id)


@router.get("/choices")
async def choices(room_id: str, seat: int, ctx: Context) -> ChoicesView:
    """For planning: the `targets` that a car of yours would have if it were to move now."""
    return await ctx.game.turns.choices(ctx.caller, room_id, seat)


@router.get("/surroundings")
async def surroundings(room_id: str, car: int, ctx: Context) -> SurroundingsView:
    """For a driver who cannot see: the road ahead of one of `cars`, and how far the edge is."""
    return await ctx.game.coaching.surroundings(room_id, car)


@router.get("/review")
async def review(room_id: str, ctx: Context) -> ReviewView:
    """After the race, for each car: a fastest line, and each move that cost time."""
    return await ctx.game.coaching.review(room_id)


@router.get("/motion")
async def motion(room_id: str, ctx: Context, car: int = 0) -> list[StepView]:
    """A car's position, velocity and acceleration: at the start, and after each round."""
    return await ctx.game.reports.motion(ctx.caller, room_id, car)


@router.get("/motion.csv")
async def motion_file(room_id: str, ctx: Context, car: int = 0) -> Response:
    """The same, for a spreadsheet."""
    return file_answer(await ctx.game.reports.spreadsheet(ctx.caller, room_id, car))


@router.get("/speed.svg")
async def speed_graph(room_id: str, ctx: Context, car: int = 0) -> Response:
    """A graph of a car's speed."""
    markup = await ctx.game.reports.graph(ctx.caller, room_id, car)
    return Response(markup, media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


@router.get("/race.{kind}")
async def save(room_id: str, kind: Literal["json", "png", "svg"], ctx: Context) -> Response:
    """The race as a race file or a picture."""
    return file_answer(await ctx.game.reports.race_file(ctx.caller, room_id, kind))


@router.get("/qr.svg")
async def qr_code(room_id: str, ctx: Context) -> Response:
    """The room's link as a QR code."""
    room = (await ctx.game.hub.open(room_id)).room
    return qr_answer(f"{ctx.site}/r/{room.id}")
