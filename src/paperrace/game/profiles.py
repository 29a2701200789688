"""What is a browser's own: carrying it to another device or a file, or deleting it."""

import asyncio
import hashlib
import secrets
from dataclasses import replace
from sqlite3 import Connection
from typing import Any
from weakref import WeakValueDictionary

from paperrace.core.errors import BadInput, IllegalMove
from paperrace.core.rules import Movement
from paperrace.game import players_file
from paperrace.game.belongings import Belongings, belongings_of, take_in
from paperrace.game.campaign.progress import progress_json
from paperrace.game.challenge import Challenges
from paperrace.game.clock import EASTERNMOST
from paperrace.game.errors import Forbidden, NotFound
from paperrace.game.files import File
from paperrace.game.hub import Hub
from paperrace.game.limits import RateLimiter
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.results import Player, Result, travels
from paperrace.game.storage import contests, profiles, room_lists, rooms, tracks
from paperrace.game.storage.results import delete_results_of, players_of, results_of
from paperrace.game.work import MOST_UPLOAD_COST, MeteredWork, cost_of_upload

Json = dict[str, Any]

_MOST_DEVICES_IN_MEMORY = 10_000
_BYTES_REPLAYED_FOR_ONE_COST = 2**15


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _check_not_linked(caller: Caller) -> None:
    if caller.is_linked:
        raise Forbidden("linked", "Only the device that made the private link can do that.")


def _read_link(db: Connection, token: str) -> tuple[str, Json]:
    link = profiles.read_link(db, _hash(token))
    if link is None:
        raise NotFound("no-link", "This link has been withdrawn, or replaced by a newer one.")
    return link


class Profiles:
    def __init__(
        self,
        database: Database,
        challenges: Challenges,
        hub: Hub,
        work: MeteredWork,
        clock: Clock,
        saves: RateLimiter,
    ) -> None:
        self._database = database
        self._challenges = challenges
        self._hub = hub
        self._work = work
        self._clock = clock
        self._saves = saves
        self._owners: dict[str, str] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def owner_of(self, device: str, room_id: str | None = None) -> str:
        """Whom a browser acts as: itself, unless it has followed a private link.

        Even then it is itself in a room that it was in before.
        """
        if not (owner := self._owners.get(device)):
            if len(self._owners) >= _MOST_DEVICES_IN_MEMORY:
                self._owners.clear()
            owner = await self._database.transaction(lambda db: profiles.owner_of(db, device))
            self._owners[device] = owner
        if owner == device or room_id is None:
            return owner
        was_in = await self._database.transaction(
            lambda db: room_lists.is_member(db, device, room_id)
        )
        return device if was_in else owner

    async def players(self, caller: Caller) -> list[Player]:
        return await self._database.transaction(lambda db: players_of(db, caller.owner))

    async def campaign(self, caller: Caller, player: str, movement: Movement) -> Json:
        results = await self._database.transaction(
            lambda db: results_of(db, caller.owner, "campaign/", player)
        )
        return progress_json(caller.words, movement, results)

    async def is_shared(self, caller: Caller) -> bool:
        return await self._database.transaction(lambda db: profiles.is_shared(db, caller.owner))

    async def share(self, caller: Caller, remembered: Json) -> str:
        """A new link's token, of which only the hash is kept. An older link stops working."""
        _check_not_linked(caller)
        self._saves.spend(caller.client)
        token = secrets.token_urlsafe(18)
        await self._database.transaction(
            lambda db: profiles.put_link(db, caller.owner, _hash(token), remembered)
        )
        return token

    async def follow(self, caller: Caller, token: str) -> Json:
        """Act as the link's owner from now on, and bring this browser's own results along."""
        owner, remembered = await self._database.transaction(lambda db: _read_link(db, token))

        def connect(db: Connection) -> None:
            _read_link(db, token)
            profiles.connect(db, caller.device, owner)

        if owner == caller.device:
            await self.disconnect(caller)
        elif owner != caller.owner:
            own = await belongings_of(self._database, caller.device)
            async with self._lock_for(owner):
                await self._database.transaction(lambda db: _read_link(db, token))
                await take_in(self._database, self._clock, owner, own)
                await self._database.transaction(connect)
            self._owners.clear()
        return {"remembered": remembered}

    async def disconnect(self, caller: Caller) -> None:
        await self._database.transaction(lambda db: profiles.disconnect(db, caller.device))
        self._owners.clear()

    async def withdraw(self, caller: Caller) -> None:
        """The link stops working, and so do the devices that followed it."""
        _check_not_linked(caller)
        await self._database.transaction(lambda db: profiles.withdraw(db, caller.owner))
        self._owners.clear()

    async def delete(self, caller: Caller) -> None:
        """All that is this browser's own. What it shares by a private link is another's."""
        device = caller.device

        def delete(db: Connection) -> tuple[list[str], list[str], bool]:
            changes = db.total_changes
            profiles.disconnect(db, device)
            profiles.withdraw(db, device)
            gone = rooms.delete_lone_rooms(db, device)
            used = [
                *gone.values(),
                *contests.delete_contests_of(db, device),
                *delete_results_of(db, device),
                *tracks.give_up_tracks(db, device),
            ]
            tracks.delete_if_unused(db, used)
            return [*gone], rooms.rooms_naming(db, device), db.total_changes > changes

        async with self._lock_for(device):
            gone, shared, had_any = await self._database.transaction(delete)
            self._owners.clear()
            self._hub.forget(gone)
            for room_id in shared:
                await self._hub.remove_owner(caller, room_id)
        if had_any or shared:
            await self._database.erase_traces()

    async def to_file(self, caller: Caller, remembered: Json) -> File:
        mine = await belongings_of(self._database, caller.owner)
        data = await self._work.run_here(
            lambda: players_file.write(mine.players, mine.results, mine.tracks, remembered)
        )
        return File(data, "paperrace players", "json")

    async def from_file(self, caller: Caller, data: bytes) -> Json:
        """Add what a file holds to what is here. Nothing is added unless all of it can be read."""
        self._saves.spend(caller.client)
        async with self._lock_for(caller.owner):
            file = await self._work.run(caller, cost_of_upload(data), players_file.read, data)
            results: list[Result] = []
            courses = {}
            for key, batch in file.results:
                if travels(key):
                    track, replayed = await self._replayed(caller, key, batch)
                    courses[track.id] = track
                    results += replayed
            new = Belongings(file.players, results, file.tracks, courses)
            added = await take_in(self._database, self._clock, caller.owner, new)
        return {"results": added, "tracks": len(file.tracks), "remembered": file.remembered}

    def _lock_for(self, owner: str) -> asyncio.Lock:
        """Taking things in has many steps, and must not cross another such change."""
        return self._locks.setdefault(owner, asyncio.Lock())

    async def _replayed(
        self, caller: Caller, key: str, batch: bytes
    ) -> tuple[tracks.StoredTrack, list[Result]]:
        try:
            # It may have been saved where the day begins sooner.
            challenge = await self._challenges.find(replace(caller, utc_offset=EASTERNMOST), key)
            cost = min(len(batch) // _BYTES_REPLAYED_FOR_ONE_COST, MOST_UPLOAD_COST)
            results = await self._work.run(
                caller, cost, players_file.replay, challenge.key, challenge.course, batch
            )
        except (NotFound, BadInput, IllegalMove) as error:
            raise BadInput(
                "bad-result",
                "A result for “{challenge}” cannot be read, so nothing was added. {problem}",
                challenge=key,
                problem=error.message,
            ) from None
        return tracks.stored(challenge.course.track), results
