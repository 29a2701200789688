"""Links that hold a track, or a drive to be raced as a ghost. They need no server in common."""

import asyncio
from dataclasses import dataclass, field, replace

from paperrace.core.errors import BadInput
from paperrace.core.race import Race
from paperrace.core.track import Track
from paperrace.formats import link_text
from paperrace.formats.documents import (
    race_from_json,
    race_to_json,
    track_from_json,
    track_to_json,
)
from paperrace.game.catalog.in_links import held_track
from paperrace.game.catalog.my_tracks import MyTracks
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.race_files import with_clean_names
from paperrace.game.rooms.room import GhostLap
from paperrace.game.rooms.seats import Entrant
from paperrace.game.rooms.setup import RoomSetup
from paperrace.game.runtime.errors import Conflict, NotFound
from paperrace.game.runtime.ids import id_from
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork, cost_of_upload


@dataclass
class Links:
    shelf: Shelf
    setup: RoomSetup
    mine: MyTracks
    work: MeteredWork
    _opening: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def track_text(self, caller: Caller, reference: str) -> str:
        _, track = await self.shelf.find(caller, reference)
        return link_text.pack(track_to_json(track))

    async def ghost_text(self, caller: Caller, room_id: str, car: int) -> str:
        """The whole race goes in, since other cars may have rammed this one."""
        race = (await self.setup.hub.open(room_id)).room.started_race()
        if not (0 <= car < len(race.cars) and race.cars[car].finished_in):
            raise Conflict("not-finished", "Only a car that has finished can be sent as a ghost.")
        document = race_to_json(race) | {"ghost": car}
        document["track"] = await held_track(self.shelf, caller, race.track)
        return link_text.pack(document)

    async def open_track(self, caller: Caller, text: str) -> str:
        """Puts it in *My tracks*, and gives its reference."""
        track = await self.work.run(caller, cost_of_upload(text.encode()), _track_in, text)
        return await self.mine.add(caller, await self.shelf.without_false_code(caller, track))

    async def open_ghost(self, caller: Caller, text: str, driver: Entrant) -> LiveRoom:
        """A player who opens it again goes on with their race."""
        document = link_text.unpack(text)
        if not isinstance(document, dict):
            raise _no_ghost()
        if isinstance(code := document.get("track"), str):
            document["track"] = track_to_json((await self.shelf.find(caller, code)).track)
        car = document.pop("ghost", None)
        race = await self.work.run(caller, cost_of_upload(text.encode()), race_from_json, document)
        track = await self.shelf.without_false_code(caller, race.track)
        ghost = _ghost_of(with_clean_names(caller.words, race), car)
        room = replace(await self.setup.new_room(caller, track, race.rules), ghost=ghost)
        room = room.join(caller.owner, replace(driver, bot=None)).draw_lots(caller.owner)
        room_id = id_from(caller.owner, driver.player or driver.name, text)
        async with self._opening:
            try:
                known = await self.setup.hub.open(room_id)
            except NotFound:
                return await self.setup.hub.create(replace(room, id=room_id))
        # That room may have gone on to another track.
        return known if known.room.ghost else await self.setup.hub.create(room)


def _track_in(text: str) -> Track:
    return track_from_json(link_text.unpack(text))


def _ghost_of(race: Race, index: object) -> GhostLap:
    if type(index) is not int or not 0 <= index < len(race.cars):
        raise _no_ghost()
    car = race.cars[index]
    if not car.finished_in:
        raise _no_ghost()
    places = (turn.after.position for turn in race.turns if turn.car == index)
    return GhostLap(name=car.name, path=(car.start, *places))


def _no_ghost() -> BadInput:
    return BadInput("bad-link", "That link holds no finished drive.")
