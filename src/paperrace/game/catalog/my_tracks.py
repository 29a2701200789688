"""The tracks that a browser has drawn, imported or marked."""

from dataclasses import dataclass, replace
from sqlite3 import Connection

from paperrace.core.errors import BadInput, one_line
from paperrace.core.track import Track
from paperrace.game.catalog import store
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.catalog.view import ListedTrack
from paperrace.game.runtime.errors import Conflict
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock, Database


@dataclass
class MyTracks:
    database: Database
    shelf: Shelf
    clock: Clock
    saves: RateLimiter

    async def add(self, caller: Caller, track: Track) -> str:
        """Keep a track in the caller's list. Returns its id."""
        self.saves.spend(caller.client)
        stored = store.stored(track)
        await self.database.transaction(store.add_to_mine, caller.owner, [stored], self.clock.now())
        return stored.id

    async def mark(self, caller: Caller, reference: str, *, mine: bool) -> None:
        """Taking a track off the list leaves it at its address."""
        found, track = await self.shelf.find(caller, reference)
        if mine:
            await self.add(caller, track)
        else:
            ids = found, *store.ids_of(track)
            await self.database.transaction(store.remove_from_mine, caller.owner, ids)

    async def rename(self, caller: Caller, reference: str, name: str) -> str:
        """The name is part of a track, so it gets a new id. The old one stays at its address."""
        if not (name := one_line(name)):
            raise BadInput("no-name", "Type a name first.")
        found, track = await self.shelf.find(caller, reference)
        new = store.stored(replace(track, name=name, code=None))
        old = {found, *store.ids_of(track)}
        self.saves.spend(caller.client)

        def write(db: Connection) -> None:
            if old.isdisjoint(store.my_track_ids(db, caller.owner)):
                raise Conflict(
                    "stale", "It has been renamed or removed meanwhile. Reload the page."
                )
            store.remove_from_mine(db, caller.owner, old - {new.id})
            store.add_to_mine(db, caller.owner, [new], self.clock.now())

        await self.database.transaction(write)
        return new.id

    async def has(self, caller: Caller, track: Track) -> bool:
        mine = await self.database.transaction(store.my_track_ids, caller.owner)
        return not set(store.ids_of(track)).isdisjoint(mine)

    async def listed(self, caller: Caller) -> list[ListedTrack]:
        found: list[ListedTrack] = []
        mine = await self.database.transaction(store.my_track_ids, caller.owner)
        for track_id in mine:
            if row := await self.database.transaction(_row_of, track_id):
                name, code, short = row
                title = await self.shelf.title(caller, track_id, name, code)
                found.append(
                    {
                        "id": track_id,
                        "name": title,
                        "code": code or short,
                        "is_generated": bool(code),
                    }
                )
        return found


def _row_of(db: Connection, track_id: str) -> tuple[str, str | None, str | None] | None:
    if not (found := store.name_and_code(db, track_id)):
        return None
    name, code = found
    return name, code, None if code else store.short_reference(db, track_id)
