"""The tracks that a browser has drawn, imported or marked."""

from functools import partial
from sqlite3 import Connection
from typing import Any

from paperrace.core.track import Track
from paperrace.game.limits import RateLimiter
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.shelf import Shelf
from paperrace.game.storage import tracks


class MyTracks:
    def __init__(self, database: Database, shelf: Shelf, clock: Clock, saves: RateLimiter) -> None:
        self._database = database
        self._shelf = shelf
        self._clock = clock
        self._saves = saves

    async def add(self, caller: Caller, track: Track) -> str:
        """Keep a track in the caller's list. Returns its id."""
        self._saves.spend(caller.client)
        stored = tracks.stored(track)
        await self._database.transaction(
            lambda db: tracks.add_to_mine(db, caller.owner, [stored], self._clock.now())
        )
        return stored.id

    async def mark(self, caller: Caller, reference: str, *, mine: bool) -> None:
        """Taking a track off the list leaves it at its address."""
        found, track = await self._shelf.find(caller, reference)
        if mine:
            await self.add(caller, track)
        else:
            ids = found, *tracks.ids_of(track)
            await self._database.transaction(
                lambda db: tracks.remove_from_mine(db, caller.owner, ids)
            )

    async def has(self, caller: Caller, track: Track) -> bool:
        mine = await self._database.transaction(lambda db: tracks.my_track_ids(db, caller.owner))
        return not set(tracks.ids_of(track)).isdisjoint(mine)

    async def listed(self, caller: Caller) -> list[dict[str, Any]]:
        found = []
        mine = await self._database.transaction(lambda db: tracks.my_track_ids(db, caller.owner))
        for track_id in mine:
            if row := await self._database.transaction(partial(_row_of, track_id)):
                name, code, short = row
                title = await self._shelf.title(caller, track_id, name, code)
                found.append({"id": track_id, "name": title, "code": code or short})
        return found


def _row_of(track_id: str, db: Connection) -> tuple[str, str | None, str | None] | None:
    if not (found := tracks.name_and_code(db, track_id)):
        return None
    name, code = found
    return name, code, None if code else tracks.short_reference(db, track_id)
