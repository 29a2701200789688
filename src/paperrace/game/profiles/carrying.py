"""What is a browser's own: carrying it to another device or a file, or deleting it."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from weakref import WeakValueDictionary

from cachetools import LRUCache

from paperrace.core.errors import BadInput, IllegalMove
from paperrace.formats.versions import Json
from paperrace.game.catalog import store as track_store
from paperrace.game.challenges.by_link import store as challenge_store
from paperrace.game.challenges.courses import Courses
from paperrace.game.challenges.paper.store import delete_lists_of
from paperrace.game.challenges.results import Result, travels
from paperrace.game.challenges.store import delete_results_of
from paperrace.game.players.store import changing_roster, delete_roster
from paperrace.game.profiles import players_file, store
from paperrace.game.profiles.belongings import Belongings, belongings_of, let_go, take_in
from paperrace.game.profiles.browser_storage import BrowserStorage
from paperrace.game.profiles.people import overrule
from paperrace.game.profiles.view import CarriedByFile
from paperrace.game.rooms import store as room_store
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.listing import is_member
from paperrace.game.runtime.clock import EASTERNMOST
from paperrace.game.runtime.errors import Forbidden, NotFound
from paperrace.game.runtime.files import File
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.game.runtime.work import MOST_UPLOAD_COST, MeteredWork, cost_of_upload

_MOST_DEVICES_IN_MEMORY = 10_000
_BYTES_REPLAYED_FOR_ONE_COST = 2**15


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _check_not_linked(caller: Caller) -> None:
    if caller.is_linked:
        raise Forbidden("linked", "Only the device that made the private link can do that.")


def _read_link(db: Connection, token: str) -> tuple[str, Json]:
    link = store.read_link(db, _hash(token))
    if link is None:
        raise NotFound("no-link", "This link has been withdrawn, or replaced by a newer one.")
    return link


def _withdraw(db: Connection, owner: str) -> None:
    store.delete_link(db, owner)
    for device in store.devices_of(db, owner):
        let_go(db, device)


@dataclass
class Profiles:
    database: Database
    courses: Courses
    hub: Hub
    work: MeteredWork
    clock: Clock
    saves: RateLimiter

    def __post_init__(self) -> None:
        self._owners: LRUCache[str, str] = LRUCache(_MOST_DEVICES_IN_MEMORY)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def owner_of(self, device: str, room_id: str | None = None) -> str:
        """Whom a browser acts as: itself, unless it has followed a private link.

        Even then it is itself in a room that it was in before.
        """
        if not (owner := self._owners.get(device)):
            owner = await self.database.transaction(store.owner_of, device)
            self._owners[device] = owner
        if owner == device or room_id is None:
            return owner
        was_in = await self.database.transaction(is_member, device, room_id)
        return device if was_in else owner

    async def is_shared(self, caller: Caller) -> bool:
        return await self.database.transaction(store.is_shared, caller.owner)

    async def share(self, caller: Caller) -> str:
        """A new link's token, of which only the hash is kept. An older link stops working."""
        _check_not_linked(caller)
        self.saves.spend(caller.client)
        token = secrets.token_urlsafe(18)
        await self.database.transaction(store.put_link, caller.owner, _hash(token))
        return token

    async def follow(self, caller: Caller, token: str) -> None:
        """Act as the link's owner from now on, and bring this browser's own results along."""
        owner, remembered = await self.database.transaction(_read_link, token)

        def prepare(db: Connection) -> None:
            _read_link(db, token)
            with changing_roster(db, owner) as roster:
                if not roster.is_set_up:
                    overrule(roster, BrowserStorage.model_validate(remembered))

        def connect(db: Connection) -> None:
            _read_link(db, token)
            let_go(db, caller.device)
            store.connect(db, caller.device, owner)

        if owner == caller.device:
            await self.disconnect(caller)
        elif owner != caller.owner:
            own = await belongings_of(self.database, caller.device)
            async with self._lock_for(owner):
                await self.database.transaction(prepare)
                await take_in(self.database, self.clock, owner, own)
                await self.database.transaction(connect)
            self._owners.clear()

    async def disconnect(self, caller: Caller) -> None:
        await self.database.transaction(let_go, caller.device)
        self._owners.clear()

    async def withdraw(self, caller: Caller) -> None:
        """The link stops working, and so do the devices that followed it."""
        _check_not_linked(caller)
        await self.database.transaction(_withdraw, caller.owner)
        self._owners.clear()

    async def delete(self, caller: Caller) -> None:
        """All that is this browser's own. What it shares by a private link is another's."""
        device = caller.device

        def delete(db: Connection) -> tuple[list[str], list[str], bool]:
            changes = db.total_changes
            store.disconnect(db, device)
            _withdraw(db, device)
            delete_roster(db, device)
            gone = room_store.delete_lone_rooms(db, device)
            used = [
                *gone.values(),
                *delete_lists_of(db, device),
                *challenge_store.delete_challenges_of(db, device),
                *delete_results_of(db, device),
                *track_store.give_up_tracks(db, device),
            ]
            track_store.delete_if_unused(db, used)
            return [*gone], room_store.rooms_naming(db, device), db.total_changes > changes

        async with self._lock_for(device):
            gone, shared, had_any = await self.database.transaction(delete)
            self._owners.clear()
            self.hub.forget(gone)
            for room_id in shared:
                await self.hub.remove_owner(caller, room_id)
        if had_any or shared:
            await self.database.erase_traces()

    async def to_file(self, caller: Caller, rule_sets: Sequence[tuple[str, str]] = ()) -> File:
        mine = await belongings_of(self.database, caller.owner)
        data = await self.work.run_here(
            lambda: players_file.write(mine.players, mine.results, mine.tracks, rule_sets)
        )
        return File(data, "paperrace players", "json")

    async def from_file(self, caller: Caller, data: bytes) -> CarriedByFile:
        """Add what a file holds to what is here. Nothing is added unless all of it can be read."""
        self.saves.spend(caller.client)
        async with self._lock_for(caller.owner):
            file = await self.work.run(caller, cost_of_upload(data), players_file.read, data)
            results: list[Result] = []
            driven_on = {}
            for key, batch in file.results:
                if travels(key):
                    track, replayed = await self._replayed(caller, key, batch)
                    driven_on[track.id] = track
                    results += replayed
            new = Belongings(file.players, results, file.tracks, driven_on)
            added = await take_in(self.database, self.clock, caller.owner, new)
        people = sum(not (each.same_as or each.removed) for each in file.players)
        return {
            "players": people,
            "results": added,
            "tracks": len(file.tracks),
            "rule_sets": file.rule_sets,
        }

    def _lock_for(self, owner: str) -> asyncio.Lock:
        """Taking things in has many steps, and must not cross another such change."""
        return self._locks.setdefault(owner, asyncio.Lock())

    async def _replayed(
        self, caller: Caller, key: str, batch: bytes
    ) -> tuple[track_store.StoredTrack, list[Result]]:
        try:
            # It may have been saved where the day begins sooner.
            found = await self.courses.find(replace(caller, utc_offset=EASTERNMOST), key)
            cost = min(len(batch) // _BYTES_REPLAYED_FOR_ONE_COST, MOST_UPLOAD_COST)
            results = await self.work.run(
                caller, cost, players_file.replay, found.key, found.course, batch
            )
        except (NotFound, BadInput, IllegalMove) as error:
            raise BadInput(
                "bad-result",
                "A result for “{challenge}” cannot be read, so nothing was added. {problem}",
                challenge=key,
                problem=error.message,
            ) from None
        return track_store.stored(found.course.track), results
