"""Making rooms, finding one's own, and what is settled between races."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

from paperrace.core.errors import Message
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.players.store import read_roster
from paperrace.game.rooms.cup import Cup
from paperrace.game.rooms.hub import Hub, the_latest
from paperrace.game.rooms.listing import ListedRoom, rooms_of
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.race_files import seats_for, with_clean_names
from paperrace.game.rooms.renaming import with_present_names
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Entrant, Vectors
from paperrace.game.rooms.store import stale
from paperrace.game.runtime.clock import HOUR
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Database
from paperrace.language.phrases import BOT_NAMES
from paperrace.tracks.recipe import Recipe, another_like, fresh_seed

QUICK_SHEET = (27, 32)
"""It prints with 7 mm cells."""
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


def quick_recipe(rules: Rules, seed: int) -> Recipe:
    """For some three minutes: a lap by compass, but with nine points a lap would take longer."""
    is_sprint = rules.movement == "vector" and rules.laps == 1
    return Recipe(seed, "sprint" if is_sprint else "circuit", "easy", QUICK_SHEET)


def _named(caller: Caller, entrant: Entrant) -> Entrant:
    if entrant.bot and not entrant.name.strip():
        return replace(entrant, name=caller.words(BOT_NAMES[entrant.bot]))
    return entrant


def _with_cars(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those with no wish get the cars that nobody asked for."""
    spare = (car for car in count() if car not in {each.car for each in entrants})
    return [replace(each, car=next(spare)) if each.car is None else each for each in entrants]


def seated(caller: Caller, room: Room, entrants: Sequence[Entrant]) -> Room:
    """Unless others are to join, the lots are drawn too."""
    for entrant in _with_cars(entrants):
        room = room.join(caller.owner, _named(caller, entrant))
    return room if room.online else room.draw_lots(caller.owner)


@dataclass
class RoomSetup:
    database: Database
    hub: Hub
    shelf: Shelf
    saves: RateLimiter
    draw_tracks: Callable[[int], tuple[str, ...]]
    """So many, by lot, for a cup."""
    kind_of: Callable[[str], Message]
    """What lists call a room whose tag has that key."""

    async def quick_track(self, caller: Caller, rules: Rules) -> str:
        made, _character = await self.shelf.made_like(caller, quick_recipe(rules, fresh_seed()))
        return made.reference

    def new_cup(self, races: int, tracks: Sequence[str] = ()) -> Cup:
        return Cup(new_id(), tuple(tracks[:races]) or self.draw_tracks(races))

    async def new_room(self, caller: Caller, track: Track, rules: Rules) -> Room:
        """An empty one, which `Hub.create` has yet to store."""
        self.saves.spend(caller.client)
        course = await self.shelf.course(caller, track, rules)
        return Room(id=new_id(), host=caller.owner, course=course, seed=_new_seed())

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
        reverse_picks: bool = False,
        cup: Cup | None = None,
    ) -> LiveRoom:
        _, track = await self.shelf.find(caller, reference)
        room = replace(
            await self.new_room(caller, track, rules), online=online, vectors=vectors, cup=cup
        )
        room = room.configure(caller.owner, room.course, hints, timer, reverse_picks)
        return await self.hub.create(seated(caller, room, entrants))

    async def create_from(
        self, caller: Caller, race: Race, drivers: Sequence[object] = ()
    ) -> LiveRoom:
        """A room in which a saved race can be watched, or played on. It is never a result."""
        race = with_clean_names(caller.words, race)
        room = replace(
            await self.new_room(caller, race.track, race.rules),
            seats=seats_for(race, drivers, caller.owner),
            drawn=True,
            starts=tuple(car.start for car in race.cars),
            race=race,
        )
        return await self.hub.create(room if room.course.solvable else room.without_solver())

    async def listed(self, caller: Caller, page: int = 1, *, waiting: bool = False) -> RoomPage:
        """The most pressing first. `waiting` keeps to unfinished ones with a car of theirs."""
        await self.hub.store.upgrade_for(caller.owners)
        await self.hub.time.resume()
        skip, most = (page - 1) * ROOMS_ON_A_PAGE, ROOMS_ON_A_PAGE + 1
        rooms = await self.database.transaction(
            partial(rooms_of, owners=caller.owners, skip=skip, most=most, waiting=waiting)
        )
        lines = []
        for room in rooms[:ROOMS_ON_A_PAGE]:
            title = await self._title(caller, room)
            left = room.card.deadline and room.card.deadline - self.hub.time.now()
            lines.append(RoomLine(room, title, max(int(left / HOUR), 0) if left else None))
        return RoomPage(lines, has_more=len(rooms) > ROOMS_ON_A_PAGE)

    async def _title(self, caller: Caller, room: ListedRoom) -> str:
        _, card = caller.words, room.card
        if card.cup:
            return _("Family cup, race {number} of {races}", number=card.cup[0], races=card.cup[1])
        track = await self.shelf.title(caller, room.track_id, card.track_name, card.track_code)
        return f"{_(self.kind_of(room.tag))} · {track}" if room.tag else track

    async def join(self, caller: Caller, room_id: str, entrant: Entrant) -> LiveRoom:
        entrant = _named(caller, entrant)
        return await self.hub.change(caller, room_id, None, the_latest, Room.join, entrant)

    async def leave(self, caller: Caller, room_id: str, revision: int, seat: int) -> LiveRoom:
        return await self.hub.change(caller, room_id, revision, the_latest, Room.leave, seat)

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
        reverse_picks: bool | None = None,
    ) -> LiveRoom:
        live = await self._hosted(caller, room_id)
        course = live.room.course
        if reference or rules:
            track = (await self.shelf.find(caller, reference)).track if reference else course.track
            course = await self.shelf.course(caller, track, rules or course.rules)
        return await self.hub.change(
            caller,
            room_id,
            revision,
            the_latest,
            Room.configure,
            course,
            hints,
            timer,
            reverse_picks,
            [*live.watchers.values()],
        )

    async def draw_lots(self, caller: Caller, room_id: str, revision: int) -> LiveRoom:
        await self._hosted(caller, room_id)
        return await self.hub.change(caller, room_id, revision, the_latest, Room.draw_lots)

    async def rematch(
        self, caller: Caller, room_id: str, revision: int, *, new_track: bool
    ) -> LiveRoom:
        """In a cup it is the next race, and after the last a new cup."""
        room = (await self._hosted(caller, room_id)).room
        course, cup = room.course, room.cup
        self.saves.spend(caller.client)
        if cup:
            cup = self.new_cup(len(cup.tracks)) if cup.is_last else cup.one_on()
        if cup or new_track:
            reference = cup.track if cup else another_like(course.track).code
            _, track = await self.shelf.find(caller, reference)
            course = await self.shelf.course(caller, track, course.rules)
        if revision > room.revision:  # What was worked out is for this one.
            raise stale()
        roster, seed = await self.database.transaction(read_roster, caller.owner), _new_seed()

        def again(now: Room, actor: str) -> Room:
            return with_present_names(now, actor, roster).rematch(actor, course, seed, cup)

        return await self.hub.change(caller, room_id, revision, the_latest, again)

    async def _hosted(self, caller: Caller, room_id: str) -> LiveRoom:
        """Refuses a guest before any slow work, and whatever revision they name."""
        live = await self.hub.visit(caller, room_id)
        live.room.check_host(caller.owner)
        return live
