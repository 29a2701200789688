"""What people do with rooms. Each change names the revision that it answers."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from paperrace.core.race import Race
from paperrace.core.rules import Movement, Rules
from paperrace.core.track import Track
from paperrace.game import jobs, lessons
from paperrace.game.bundled import in_language
from paperrace.game.clock import HOUR
from paperrace.game.files import File, FileKind
from paperrace.game.hub import Hub, new_id
from paperrace.game.limits import RateLimiter
from paperrace.game.live_room import LiveRoom
from paperrace.game.ports import Caller
from paperrace.game.race_files import race_file, seats_for, with_clean_names
from paperrace.game.results import Ghost
from paperrace.game.room import Course, Room
from paperrace.game.seats import Entrant, Vectors
from paperrace.game.shelf import Shelf
from paperrace.game.storage.room_lists import ListedRoom
from paperrace.game.storage.rooms import RoomStore
from paperrace.game.work import MeteredWork, cost_of
from paperrace.language.phrases import BOT_NAMES, track_title
from paperrace.tracks.recipe import Recipe, another_like, fresh_seed

QUICK_SHEET = (27, 32)
"""A lap of about 11 moves. It prints with 7 mm cells."""
ROOMS_ON_A_PAGE = 100


class RoomLine(NamedTuple):
    """A room in a list."""

    room: ListedRoom
    title: str
    hours_left: int | None


class RoomPage(NamedTuple):
    lines: list[RoomLine]
    has_more: bool


def _new_seed() -> int:
    return secrets.randbits(32)


def _new_room(caller: Caller, course: Course) -> Room:
    return Room(id=new_id(), host=caller.owner, course=course, seed=_new_seed())


def _seated(caller: Caller, room: Room, entrant: Entrant) -> Room:
    if entrant.bot and not entrant.name.strip():
        entrant = entrant._replace(name=caller.words(BOT_NAMES[entrant.bot]))
    return room.join(caller.owner, entrant)


def _with_cars(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those with no wish get the cars that nobody asked for."""
    spare = (car for car in count() if car not in {each.car for each in entrants})
    return [each._replace(car=next(spare)) if each.car is None else each for each in entrants]


class Rooms:
    def __init__(
        self, hub: Hub, store: RoomStore, shelf: Shelf, work: MeteredWork, saves: RateLimiter
    ) -> None:
        self._hub = hub
        self._store = store
        self._shelf = shelf
        self._work = work
        self._saves = saves

    async def create(
        self,
        caller: Caller,
        reference: str,
        rules: Rules,
        entrants: Sequence[Entrant],
        *,
        online: bool = False,
        hints: bool = True,
        timer: int | None = None,
        vectors: Vectors = "off",
    ) -> LiveRoom:
        self._saves.spend(caller.client)
        _, track = await self._shelf.find(caller, reference)
        course = await self._shelf.course(caller, track, rules)
        room = replace(_new_room(caller, course), online=online, vectors=vectors)
        room = room.configure(caller.owner, course, hints, timer)
        for entrant in _with_cars(entrants):
            room = _seated(caller, room, entrant)
        return await self._hub.create(room if online else room.draw_lots(caller.owner))

    async def quick_race(
        self, caller: Caller, entrants: Sequence[Entrant], movement: Movement
    ) -> LiveRoom:
        code = Recipe(fresh_seed(), difficulty="easy", size=QUICK_SHEET).code
        return await self.create(caller, code, Rules.preset("family", movement=movement), entrants)

    async def create_lesson(self, caller: Caller, movement: Movement, pupil: Entrant) -> LiveRoom:
        self._saves.spend(caller.client)
        track = replace(lessons.TRACK, name=caller.words("First bend"))
        course = await self._shelf.course(caller, track, lessons.rules_for(movement))
        room = replace(_new_room(caller, course), lesson=movement)
        name = pupil.name.strip() or caller.words("Driver")
        room = room.join(caller.owner, pupil._replace(name=name)).draw_lots(caller.owner)
        return await self._hub.create(room.pick(caller.owner, track.starts[0]))

    async def create_against(
        self, caller: Caller, track: Track, rules: Rules, driver: Entrant, ghost: Ghost
    ) -> LiveRoom:
        self._saves.spend(caller.client)
        course = await self._shelf.course(caller, track, rules)
        room = replace(_new_room(caller, course), ghost=ghost)
        room = room.join(caller.owner, driver._replace(bot=None))
        return await self._hub.create(room.draw_lots(caller.owner))

    async def create_from(
        self, caller: Caller, race: Race, drivers: Sequence[object] = ()
    ) -> LiveRoom:
        """A room in which a saved race can be watched, or played on. It is never a result."""
        self._saves.spend(caller.client)
        course = await self._shelf.course(caller, race.track, race.rules)
        race = with_clean_names(caller.words, race)
        room = replace(
            _new_room(caller, course),
            seats=seats_for(race, drivers, caller.owner),
            drawn=True,
            starts=tuple(car.start for car in race.cars),
            race=race,
        )
        return await self._hub.create(room if course.solvable else room.without_solver())

    async def open(self, room_id: str) -> LiveRoom:
        return await self._hub.open(room_id)

    async def visit(self, caller: Caller, room_id: str) -> LiveRoom:
        return await self._hub.visit(caller, room_id)

    async def listed(self, caller: Caller, page: int = 1, *, waiting: bool = False) -> RoomPage:
        """The most pressing first. `waiting` keeps to unfinished ones with a car of theirs."""
        rooms = await self._store.of_owners(
            caller.owners,
            skip=(page - 1) * ROOMS_ON_A_PAGE,
            most=ROOMS_ON_A_PAGE + 1,
            waiting=waiting,
        )
        lines = []
        for room in rooms[:ROOMS_ON_A_PAGE]:
            card = room.card
            title = await self._shelf.title(caller, room.track_id, card.track_name, card.track_code)
            left = card.deadline and await self._store.seconds_until(card.deadline)
            lines.append(RoomLine(room, title, max(int(left / HOUR), 0) if left else None))
        return RoomPage(lines, has_more=len(rooms) > ROOMS_ON_A_PAGE)

    async def join(self, caller: Caller, room_id: str, entrant: Entrant) -> LiveRoom:
        return await self._hub.change(
            caller, room_id, None, lambda room: _seated(caller, room, entrant)
        )

    async def leave(self, caller: Caller, room_id: str, revision: int, seat: int) -> LiveRoom:
        return await self._hub.change(
            caller, room_id, revision, lambda room: room.leave(caller.owner, seat)
        )

    async def configure(
        self,
        caller: Caller,
        room_id: str,
        revision: int,
        *,
        reference: str | None,
        rules: Rules | None,
        hints: bool,
        timer: int | None,
    ) -> LiveRoom:
        course = (await self._hosted(caller, room_id)).course
        if reference or rules:
            track = (await self._shelf.find(caller, reference)).track if reference else course.track
            course = await self._shelf.course(caller, track, rules or course.rules)
        return await self._hub.change(
            caller,
            room_id,
            revision,
            lambda room: room.configure(caller.owner, course, hints, timer),
        )

    async def draw_lots(self, caller: Caller, room_id: str, revision: int) -> LiveRoom:
        await self._hosted(caller, room_id)
        return await self._hub.change(
            caller, room_id, revision, lambda room: room.draw_lots(caller.owner)
        )

    async def rematch(
        self, caller: Caller, room_id: str, revision: int, *, new_track: bool
    ) -> LiveRoom:
        course = (await self._hosted(caller, room_id)).course
        self._saves.spend(caller.client)
        if new_track:
            _, track = await self._shelf.find(caller, another_like(course.track).code)
            course = await self._shelf.course(caller, track, course.rules)
        return await self._hub.change(
            caller, room_id, revision, lambda room: room.rematch(caller.owner, course, _new_seed())
        )

    async def race_file(self, caller: Caller, room_id: str, kind: FileKind) -> File:
        """The race as a race file or a picture."""
        room = (await self._hub.open(room_id)).room
        race = replace(room.started_race(), track=in_language(caller.words, room.course.track))
        if kind == "json":
            data = race_file(race, room.seats)
        else:
            styles = [seat.id for seat in room.seats]
            cost = cost_of(race.track.size)
            data = await self._work.run(caller, cost, jobs.race_picture, race, styles, f".{kind}")
        return File(data, f"{track_title(caller.words, race.track)} race", kind)

    async def _hosted(self, caller: Caller, room_id: str) -> Room:
        """Refuses a guest before any slow work, and whatever revision they name."""
        room = (await self._hub.visit(caller, room_id)).room
        room.check_host(caller.owner)
        return room
