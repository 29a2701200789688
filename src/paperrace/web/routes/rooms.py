"""Making rooms, and changing them. Each change is answered with the room as it then stands."""

from collections.abc import Callable
from dataclasses import replace

from fastapi import APIRouter, Response

from paperrace.core.race import Race
from paperrace.formats.documents import rules_from_json
from paperrace.language.phrases import BOT_NAMES
from paperrace.tracks.recipe import another_like
from paperrace.web import lessons
from paperrace.web.context import Visit, Visitor
from paperrace.web.hub import Live, new_id, new_seed
from paperrace.web.room import Room, Seat
from paperrace.web.routes import models

router = APIRouter(prefix="/api", tags=["rooms"])


def news(live: Live, status: int = 200) -> Response:
    return Response(live.news, status, media_type="application/json")


async def _change(
    visit: Visit, room_id: str, revision: int | None, edit: Callable[[Room], Room]
) -> Response:
    live = await visit.services.hub.open(room_id)
    await visit.services.hub.change(live, revision, edit)
    return news(live)


async def _hosted(visit: Visit, room_id: str) -> Room:
    room = (await visit.services.hub.open(room_id)).room
    room.check_host(visit.owner)
    return room


def _seated(visit: Visit, room: Room, seat: models.NewSeat) -> Room:
    if seat.bot is None:
        return room.seat(seat.name, visit.owner)
    room.check_host(visit.owner)
    return room.seat(seat.name.strip() or visit.words(BOT_NAMES[seat.bot]), None, seat.bot)


async def room_for(visit: Visit, race: Race) -> Room:
    """A room in which a saved race can be watched, or played on."""
    visit.services.new_rooms.spend(visit.client)
    room = Room(
        new_id(),
        visit.owner,
        await visit.course(race.track, race.rules),
        new_seed(),
        seats=tuple(Seat(index, car.name, visit.owner) for index, car in enumerate(race.cars)),
        drawn=True,
        starts=tuple(car.start for car in race.cars),
        race=race,
    )
    return (await visit.services.hub.create(room)).room


@router.post("/rooms", status_code=201)
async def make_room(body: models.NewRoom, visit: Visitor) -> Response:
    """Make a room. The cookie that you send, or get back, is the host's secret."""
    rules = rules_from_json(body.rules)
    visit.services.new_rooms.spend(visit.client)
    course = await visit.course((await visit.track(body.track))[1], rules)
    room = Room(new_id(), visit.owner, course, new_seed(), body.online).arrange(
        course, body.hints, body.timer
    )
    for seat in body.seats:
        room = _seated(visit, room, seat)
    return news(await visit.services.hub.create(room if body.online else room.draw()), 201)


@router.post("/lessons", status_code=201)
async def make_lesson(body: models.NewLesson, visit: Visitor) -> Response:
    """Make a room that teaches one kind of movement."""
    visit.services.new_rooms.spend(visit.client)
    track = replace(lessons.TRACK, name=visit.words("First bend"))
    course = await visit.course(track, lessons.rules_for(body.movement))
    room = Room(new_id(), visit.owner, course, new_seed(), lesson=body.movement)
    room = room.seat(visit.words("You"), visit.owner).draw().pick(visit.owner, track.starts[0])
    return news(await visit.services.hub.create(room), 201)


@router.post("/rooms/{room_id}/join")
async def join(room_id: str, body: models.NewSeat, visit: Visitor) -> Response:
    """Take a seat; or, as the host, add a bot. Joining twice under one name gives one seat."""
    room = (await visit.services.hub.open(room_id)).room
    if not room.online:
        room.check_host(visit.owner)
    return await _change(visit, room_id, None, lambda room: _seated(visit, room, body))


@router.post("/rooms/{room_id}/leave")
async def leave(room_id: str, body: models.SeatChoice, visit: Visitor) -> Response:
    """In the lobby, free your own seat; or, as the host, any seat."""
    return await _change(
        visit, room_id, body.revision, lambda room: room.unseat(visit.owner, body.seat)
    )


@router.post("/rooms/{room_id}/arrange")
async def arrange(room_id: str, body: models.Arrangement, visit: Visitor) -> Response:
    """Host: set hints and the timer; in the lobby, also the track and the rules."""
    course = (await _hosted(visit, room_id)).course
    if body.track or body.rules is not None:
        track = (await visit.track(body.track))[1] if body.track else course.track
        course = await visit.course(
            track, course.rules if body.rules is None else rules_from_json(body.rules)
        )
    return await _change(
        visit, room_id, body.revision, lambda room: room.arrange(course, body.hints, body.timer)
    )


@router.post("/rooms/{room_id}/draw")
async def draw(room_id: str, body: models.Answer, visit: Visitor) -> Response:
    """Host: close the lobby and draw the turn order."""
    await _hosted(visit, room_id)
    return await _change(visit, room_id, body.revision, Room.draw)


@router.post("/rooms/{room_id}/pick")
async def pick(room_id: str, body: models.Pick, visit: Visitor) -> Response:
    """Put your car on a start point."""
    return await _change(
        visit, room_id, body.revision, lambda room: room.pick(visit.owner, body.point)
    )


@router.post("/rooms/{room_id}/move")
async def move(room_id: str, body: models.Play, visit: Visitor) -> Response:
    """Move your car, or retire. It is stored before this answers."""
    return await _change(
        visit, room_id, body.revision, lambda room: room.play(visit.owner, body.move)
    )


@router.post("/rooms/{room_id}/undo")
async def undo(room_id: str, body: models.Answer, visit: Visitor) -> Response:
    """Take back your last move. Players at other devices are asked first."""
    return await _change(visit, room_id, body.revision, lambda room: room.ask_undo(visit.owner))


@router.post("/rooms/{room_id}/vote")
async def vote(room_id: str, body: models.Vote, visit: Visitor) -> Response:
    """Agree to an undo, or refuse it."""
    return await _change(
        visit, room_id, body.revision, lambda room: room.answer_undo(visit.owner, body.agree)
    )


@router.post("/rooms/{room_id}/stand-in")
async def stand_in(room_id: str, body: models.StandIn, visit: Visitor) -> Response:
    """Host: hand a player's car to a bot, or give it back."""
    await _hosted(visit, room_id)
    return await _change(
        visit, room_id, body.revision, lambda room: room.stand_in(body.seat, body.bot)
    )


@router.post("/rooms/{room_id}/rematch")
async def rematch(room_id: str, body: models.Rematch, visit: Visitor) -> Response:
    """Host: once the race is over, race again in this room. The old race stays in your list."""
    course = (await _hosted(visit, room_id)).course
    visit.services.new_rooms.spend(visit.client)
    if body.new_track:
        course = await visit.course(
            (await visit.track(another_like(course.track).code))[1], course.rules
        )
    return await _change(
        visit, room_id, body.revision, lambda room: room.rematch(course, new_seed())
    )
