"""Rooms and tracks in SQLite. One thread does all the reading and writing."""

import asyncio
import hashlib
import json
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from paperrace.core.errors import BadInput
from paperrace.core.race import Race
from paperrace.core.track import Track
from paperrace.formats import disk, documents
from paperrace.web.refusals import Unavailable
from paperrace.web.room import Course, Room, Seat, UndoRequest

Result = TypeVar("Result")

FILE_NAME = "paperrace.sqlite3"

MIGRATIONS = (
    """
    CREATE TABLE tracks (
        id TEXT PRIMARY KEY,
        document TEXT NOT NULL,
        kept INTEGER NOT NULL,
        used REAL NOT NULL
    );
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        awake INTEGER NOT NULL,
        track TEXT NOT NULL REFERENCES tracks,
        state TEXT NOT NULL
    );
    CREATE TABLE members (
        owner TEXT NOT NULL,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        PRIMARY KEY (owner, room)
    );
    CREATE INDEX members_by_room ON members (room);
    """,
)
"""Only ever add to the end. `user_version` counts those that a database has had."""

_PLAIN_FIELDS = ("host", "seed", "online", "hints", "timer", "lesson", "drawn", "deadline", "late")
_LISTED = 100


class Store:
    def __init__(self, folder: Path) -> None:
        disk.make_folder(folder)
        disk.check_writable(folder, folder=True)
        path = folder / FILE_NAME
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._migrate(path)
        except sqlite3.Error as error:
            raise BadInput(
                "bad-database",
                "Cannot open the saved races in {path}: {reason}.",
                path=path,
                reason=error,
            ) from None
        self._thread = ThreadPoolExecutor(1, "store")
        self._unsaved: deque[tuple[Room, Room | None, Future[bool]]] = deque()
        self._track = lru_cache(maxsize=64)(self._read_track)

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    def _migrate(self, path: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            self._db.close()
            raise BadInput(
                "newer-database", "{path} was written by a newer paperrace. Update it.", path=path
            )
        self._db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version={number}; COMMIT;")

    async def _run(self, work: Callable[[], Result]) -> Result:
        def transaction() -> Result:
            with self._db:
                return work()

        with _unavailable_on_error():
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)

    async def check(self) -> None:
        await self._run(lambda: self._db.execute("SELECT count(*) FROM rooms").fetchone())

    async def put_track(self, track: Track, *, keep: bool) -> str:
        """Its id comes from its content. Unless kept, it goes when its last room does."""

        def put() -> str:
            document = json.dumps(documents.track_to_json(track), separators=(",", ":"))
            track_id = "own" + hashlib.sha256(document.encode()).hexdigest()[:20]
            self._db.execute(
                "INSERT INTO tracks VALUES (?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET kept = kept OR excluded.kept, used = excluded.used",
                (track_id, document, keep, time.time()),
            )
            return track_id

        return await self._run(put)

    async def track(self, track_id: str) -> Track | None:
        def read() -> Track | None:
            found = self._db.execute("SELECT 1 FROM tracks WHERE id = ?", (track_id,)).fetchone()
            return self._track(track_id) if found else None

        return await self._run(read)

    def _read_track(self, track_id: str) -> Track:
        (document,) = self._db.execute(
            "SELECT document FROM tracks WHERE id = ?", (track_id,)
        ).fetchone()
        return documents.track_from_json(json.loads(document))

    async def save(self, room: Room, archive: Room | None = None) -> bool:
        """False if another server on this database changed the room first."""
        saved: Future[bool] = Future()
        self._unsaved.append((room, archive, saved))
        self._thread.submit(self._flush)
        with _unavailable_on_error():
            return await asyncio.shield(asyncio.wrap_future(saved))

    def _flush(self) -> None:
        """All the rooms that are waiting share one commit, so a slow disk cannot build a queue."""
        batch = [self._unsaved.popleft() for _ in range(len(self._unsaved))]
        try:
            with self._db:
                written = [
                    self._write(room) and (not past or self._write(past)) for room, past, _ in batch
                ]
        except Exception as error:
            for *_, saved in batch:
                saved.set_exception(error)
        else:
            for (*_, saved), result in zip(batch, written, strict=True):
                saved.set_result(result)

    def _write(self, room: Room) -> bool:
        awake = room.due is not None
        written = self._db.execute(
            "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
            "revision = excluded.revision, updated = excluded.updated, awake = excluded.awake, "
            "track = excluded.track, state = excluded.state WHERE revision = excluded.revision - 1",
            (room.id, room.revision, time.time(), awake, room.course.track_id, _state(room)),
        ).rowcount
        if written and (room.race is None or room.revision == 1):
            owners = {room.host, *(seat.owner for seat in room.seats)} - {None}
            self._db.execute("DELETE FROM members WHERE room = ?", (room.id,))
            self._db.executemany(
                "INSERT INTO members VALUES (?, ?)", [(each, room.id) for each in owners]
            )
        return bool(written)

    async def load(self, room_id: str) -> Room | None:
        def read() -> Room | None:
            row = self._db.execute(
                "SELECT revision, track, state FROM rooms WHERE id = ?", (room_id,)
            ).fetchone()
            return (
                _room(room_id, row[0], row[1], self._track(row[1]), json.loads(row[2]))
                if row
                else None
            )

        return await self._run(read)

    async def awake(self) -> list[str]:
        """Rooms in which a bot is to move, or a timer is running."""
        return await self._run(
            lambda: [row[0] for row in self._db.execute("SELECT id FROM rooms WHERE awake")]
        )

    async def rooms_of(self, owner: str) -> list[dict[str, Any]]:
        """Enough to list them, unfinished ones first, without replaying any."""
        rows = await self._run(
            lambda: self._db.execute(
                "SELECT id, updated, track, state FROM rooms JOIN members ON room = id "
                "WHERE owner = ? AND json_extract(state, '$.lesson') IS NULL "
                "ORDER BY json_extract(state, '$.phase') = 'over', updated DESC LIMIT ?",
                (owner, _LISTED),
            ).fetchall()
        )
        return [
            json.loads(state) | {"id": id_, "updated": at, "track": track}
            for id_, at, track, state in rows
        ]

    async def purge(self, before: float) -> list[str]:
        def delete() -> list[str]:
            old = [
                row[0]
                for row in self._db.execute("SELECT id FROM rooms WHERE updated < ?", (before,))
            ]
            self._db.execute("DELETE FROM rooms WHERE updated < ?", (before,))
            self._db.execute(
                "DELETE FROM tracks WHERE NOT kept AND used < ? "
                "AND id NOT IN (SELECT track FROM rooms)",
                (before,),
            )
            return old

        return await self._run(delete)


@contextmanager
def _unavailable_on_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Unavailable(
            "cannot-save",
            "The server cannot use its saved races: {reason}. Nothing was changed.",
            reason=error,
        ) from None


def _state(room: Room) -> str:
    course = room.course
    state = {name: getattr(room, name) for name in _PLAIN_FIELDS} | {
        "rules": asdict(course.rules),
        "par": course.par,
        "solvable": course.solvable,
        "day": course.day,
        "seats": [vars(seat) for seat in room.seats],
        "starts": room.starts,
        "moves": room.race.moves if room.race else None,
        "undo": room.undo and vars(room.undo),
        # The rest is derived, and only here for listing.
        "name": course.track.name,
        "phase": room.phase,
        "places": room.race.places if room.race else None,
    }
    return json.dumps(state, separators=(",", ":"))


def _room(room_id: str, revision: int, track_id: str, track: Track, state: dict[str, Any]) -> Room:
    rules = documents.rules_from_json(state["rules"])
    seats = tuple(Seat(**seat) for seat in state["seats"])
    starts = tuple((x, y) for x, y in state["starts"])
    race, undo = None, state["undo"]
    if state["moves"] is not None:
        race = Race.start(track, rules, [seat.name for seat in seats], starts).play_all(
            state["moves"]
        )
    return Room(
        id=room_id,
        revision=revision,
        course=Course(track_id, track, rules, state["par"], state["solvable"], state["day"]),
        seats=seats,
        starts=starts,
        race=race,
        undo=undo and UndoRequest(undo["asker"], tuple(undo["waiting"])),
        **{name: state[name] for name in _PLAIN_FIELDS},
    )
