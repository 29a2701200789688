"""Stored rooms, and whose they are."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from paperrace.game.catalog import store as track_store
from paperrace.game.rooms import listing
from paperrace.game.rooms.leaving import without_owner
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.state import room_from, state_of
from paperrace.game.rooms.timing import next_revision
from paperrace.game.runtime.errors import Conflict
from paperrace.game.runtime.game_time import GameTime
from paperrace.game.runtime.ports import Clock, Database
from paperrace.language.catalog import Words

_UPGRADED_AT_ONCE = 20


def stale() -> Conflict:
    return Conflict("stale", "The race has moved on. Look again, then choose.")


def delete_lone_rooms(db: Connection, owner: str) -> dict[str, str]:
    """Those that are nobody else's. Returns each one's id, with its track's."""
    rows = db.execute(
        "SELECT id, track FROM members JOIN rooms ON room = id "
        "WHERE owner = :owner AND role != 'former' AND NOT EXISTS (SELECT 1 FROM members AS others "
        "WHERE others.room = id AND others.owner != :owner AND others.role != 'former')",
        {"owner": owner},
    ).fetchall()
    db.executemany("DELETE FROM rooms WHERE id = ?", [row[:1] for row in rows])
    return dict(rows)


def rooms_naming(db: Connection, owner: str) -> list[str]:
    return [room for (room,) in db.execute("SELECT room FROM members WHERE owner = ?", (owner,))]


@dataclass
class RoomStore:
    database: Database
    clock: Clock
    time: GameTime
    on_end: Callable[[Connection, Room, float], None]
    """Told of a room whose race is over, and the time, in the transaction of its last move."""

    async def add(self, room: Room) -> None:
        def write(db: Connection) -> None:
            self._put_track(db, room)
            self._insert(db, room)

        await self.database.transaction(write)

    async def save(self, room: Room, before: Room, archive: Room | None = None) -> None:
        """Refused unless the stored room is still `before`: it may have been deleted meanwhile."""

        def write(db: Connection) -> None:
            row = _row_of(room) | (self._times() if _has_moved_on(room, before) else {})
            if room.course.track_id != before.course.track_id:
                self._put_track(db, room)
                row["track"] = room.course.track_id
            if archive:
                self._insert(db, archive)
                ended = "coalesce((SELECT updated FROM rooms WHERE id = ?), updated)"
                db.execute(
                    f"UPDATE rooms SET updated = {ended} WHERE id = ?", (room.id, archive.id)
                )
            _update(db, row, room.id, before.revision)
            if room.race is None or room.mail:  # By message, seats are taken in mid-race.
                _write_members(db, room)
            if room.phase == "over" and before.phase != "over":
                self.on_end(db, room, self.clock.now())

        await self.database.transaction(write)

    async def save_away(self, room_id: str, away: Collection[str]) -> None:
        query = "UPDATE members SET away = owner IN (SELECT value FROM json_each(?)) WHERE room = ?"
        await self.database.transaction(Connection.execute, query, (json.dumps([*away]), room_id))

    async def load(self, room_id: str) -> Room | None:
        await self.time.resume()
        return await self.database.transaction(self._load, room_id)

    async def remove_owner(self, _: Words, room_id: str, owner: str) -> Room | None:
        def write(db: Connection) -> Room | None:
            room = self._load(db, room_id)
            return room and self._rewrite(_, db, room, [owner])

        await self.time.resume()
        return await self.database.transaction(write)

    async def awake(self) -> list[str]:
        """Rooms in which a bot is to move, or a timer is running."""
        return await self._ids("SELECT id FROM rooms WHERE awake")

    async def upgrade_some(self) -> bool:
        """Fill in the columns of a few older rooms. Returns whether there were any."""
        older = await self._ids(
            "SELECT id FROM rooms WHERE phase IS NULL LIMIT ?", _UPGRADED_AT_ONCE
        )
        for room_id in older:
            await self.load(room_id)
        return bool(older)

    async def upgrade_for(self, owners: Sequence[str]) -> None:
        """Call it before asking `listing` about them."""
        query = (
            "SELECT id FROM members JOIN rooms ON room = id WHERE owner IN (?, ?) AND phase IS NULL"
        )
        for room_id in await self._ids(query, owners[0], owners[-1]):
            await self.load(room_id)

    async def purge(self, age: float) -> list[str]:
        """Delete old rooms, and the tracks that only they used. Returns the rooms' ids."""
        before = self.time.now() - age

        def delete(db: Connection) -> list[str]:
            old = db.execute("SELECT id FROM rooms WHERE touched < ?", (before,)).fetchall()
            db.execute("DELETE FROM rooms WHERE touched < ?", (before,))
            track_store.purge_tracks(db, self.clock.now() - age)
            return [room_id for (room_id,) in old]

        return await self.database.transaction(delete)

    async def _ids(self, query: str, *values: object) -> list[str]:
        return await self.database.transaction(
            lambda db: [room_id for (room_id,) in db.execute(query, values)]
        )

    def _times(self) -> dict[str, object]:
        return {"updated": self.clock.now(), "touched": self.time.now()}

    def _put_track(self, db: Connection, room: Room) -> None:
        track_store.put_track(
            db, track_store.stored(room.course.track), room.host, self.clock.now()
        )

    def _insert(self, db: Connection, room: Room) -> None:
        row = {"id": room.id, "track": room.course.track_id} | _row_of(room) | self._times()
        marks = ", ".join("?" * len(row))
        db.execute(f"INSERT INTO rooms ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        _write_members(db, room)

    def _load(self, db: Connection, room_id: str) -> Room | None:
        row = db.execute(
            "SELECT revision, track, document, state, phase FROM rooms "
            "JOIN tracks ON track = tracks.id WHERE rooms.id = ?",
            (room_id,),
        ).fetchone()
        if row is None:
            return None
        revision, track_id, document, state, phase = row
        room = room_from(
            json.loads(state),
            room_id=room_id,
            revision=revision,
            track_id=track_id,
            track=track_store.parsed(document),
        )
        members = dict(db.execute("SELECT owner, away FROM members WHERE room = ?", (room_id,)))
        room = replace(room, away=frozenset(filter(members.get, members)))
        if phase:
            return room
        # Up to database 3, deleting took someone off the members, and left them in the room.
        gone = (room.members | room.former_members) - members.keys()
        return self._rewrite(Words("en"), db, room, sorted(gone))

    def _rewrite(self, _: Words, db: Connection, before: Room, gone: Sequence[str]) -> Room | None:
        """Store it without some people. That is no move, so its age stays."""
        room = before
        for owner in gone:
            rest = without_owner(_, room, owner)
            if rest is None:
                db.execute("DELETE FROM rooms WHERE id = ?", (room.id,))
                track_store.delete_if_unused(db, [room.course.track_id])
                return None
            room = next_revision(rest, room, self.time.now())
        _update(db, _row_of(room), room.id, before.revision)
        _write_members(db, room)
        return room


def _has_moved_on(room: Room, before: Room) -> bool:
    """A room is dated by its last move, so a new name or assist leaves it where it is in lists."""

    def stage(each: Room) -> tuple[object, ...]:
        return each.phase, each.seed, each.starts, each.race and len(each.race.turns)

    return room.phase == "lobby" or stage(room) != stage(before)


def _row_of(room: Room) -> dict[str, object]:
    return {
        "revision": room.revision,
        "awake": room.due is not None,
        "state": json.dumps(state_of(room), separators=(",", ":")),
        **listing.columns_of(room),
    }


def _update(db: Connection, row: dict[str, object], room_id: str, revision: int) -> None:
    changes = ", ".join(f"{column} = ?" for column in row)
    query = f"UPDATE rooms SET {changes} WHERE id = ? AND revision = ?"
    if not db.execute(query, [*row.values(), room_id, revision]).rowcount:
        raise stale()


def _write_members(db: Connection, room: Room) -> None:
    roles = dict.fromkeys(room.former_members, "former") | {room.host: "host"}
    roles |= {seat.owner: "driver" for seat in room.seats if seat.owner}
    db.execute("DELETE FROM members WHERE room = ?", (room.id,))
    db.executemany(
        "INSERT INTO members VALUES (?, ?, ?, ?)",
        [(owner, room.id, role, owner in room.away) for owner, role in roles.items()],
    )
