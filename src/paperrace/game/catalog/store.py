"""Stored tracks, and whose list each is in. A track's id comes from its content."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from paperrace.core.errors import TooLarge
from paperrace.core.track import Track
from paperrace.formats.documents import track_from_json, track_to_json
from paperrace.game.catalog.bundled import as_stored, names_of
from paperrace.game.runtime.schema import TRACKS_IN_USE
from paperrace.tracks.short_references import new_short_reference

MOST_TRACKS = 5000
MOST_TRACK_BYTES = 48 * 2**20
"""In one list. It leaves room for the results in a file of players."""

_PREFIX = "own"
_DIGITS = 20
_IS_UNUSED = f"id NOT IN ({TRACKS_IN_USE})"


class StoredTrack(NamedTuple):
    id: str
    document: str
    """A track file, in ASCII."""


def is_track_id(reference: str) -> bool:
    return reference.startswith(_PREFIX) and len(reference) > _DIGITS


@lru_cache(maxsize=64)
def parsed(document: str) -> Track:
    return track_from_json(json.loads(document))


def _written(track: Track) -> StoredTrack:
    document = json.dumps(track_to_json(track), separators=(",", ":"))
    return StoredTrack(_PREFIX + hashlib.sha256(document.encode()).hexdigest()[:_DIGITS], document)


def stored(track: Track) -> StoredTrack:
    return _written(as_stored(track))


def id_of(track: Track) -> str:
    return stored(track).id


def ids_of(track: Track) -> list[str]:
    """Its id, and then any that database 3 gave a bundled track in other languages."""
    return [_written(replace(track, name=name)).id for name in names_of(track)]


def document_of(db: Connection, track_id: str) -> str | None:
    row = db.execute("SELECT document FROM tracks WHERE id = ?", (track_id,)).fetchone()
    return row[0] if row else None


def put_track(
    db: Connection, track: StoredTrack, owner: str, now: float, *, keep: bool = False
) -> None:
    """Call it in the transaction that first uses the track, or a deletion could come between."""
    db.execute(
        "INSERT INTO tracks (id, document, kept, used, maker) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET kept = kept OR excluded.kept, used = excluded.used, "
        "maker = coalesce(maker, excluded.maker)",
        (*track, keep, now, owner),
    )


def purge_tracks(db: Connection, before: float) -> None:
    db.execute(f"DELETE FROM tracks WHERE NOT kept AND used < ? AND {_IS_UNUSED}", (before,))


def give_up_tracks(db: Connection, owner: str) -> list[str]:
    """Returns those that the owner had made or listed."""
    rows = db.execute(
        "SELECT id FROM tracks WHERE maker = :owner "
        "UNION SELECT track FROM my_tracks WHERE owner = :owner",
        {"owner": owner},
    ).fetchall()
    db.execute("UPDATE tracks SET maker = NULL WHERE maker = ?", (owner,))
    db.execute("DELETE FROM my_tracks WHERE owner = ?", (owner,))
    return [track_id for (track_id,) in rows]


def delete_if_unused(db: Connection, track_ids: Iterable[str]) -> None:
    """One stays for as long as its maker has not given it up."""
    unused = db.execute(
        "SELECT id FROM tracks WHERE id IN (SELECT value FROM json_each(?)) "
        f"AND maker IS NULL AND {_IS_UNUSED}",
        (json.dumps([*track_ids]),),
    ).fetchall()
    db.executemany("DELETE FROM short_references WHERE track = ?", unused)
    db.executemany("DELETE FROM tracks WHERE id = ?", unused)


def short_reference(db: Connection, track_id: str) -> str | None:
    """Made when it is first asked for. It may be printed, so the track is then kept for good."""
    query = "SELECT reference FROM short_references WHERE track = ?"
    while not (row := db.execute(query, (track_id,)).fetchone()):
        if not db.execute("UPDATE tracks SET kept = 1 WHERE id = ?", (track_id,)).rowcount:
            return None
        db.execute(
            "INSERT OR IGNORE INTO short_references VALUES (?, ?)",
            (new_short_reference(), track_id),
        )
    return str(row[0])


def track_id_of(db: Connection, reference: str) -> str | None:
    row = db.execute(
        "SELECT track FROM short_references WHERE reference = ?", (reference,)
    ).fetchone()
    return row[0] if row else None


def check_list_has_room(db: Connection, owner: str, tracks: Sequence[StoredTrack]) -> None:
    sizes = dict(db.execute("SELECT track, bytes FROM my_tracks WHERE owner = ?", (owner,)))
    new = {each.id: len(each.document) for each in tracks if each.id not in sizes}
    sizes |= new
    if new and (len(sizes) > MOST_TRACKS or sum(sizes.values()) > MOST_TRACK_BYTES):
        raise TooLarge(
            "list-full",
            "My tracks holds up to {count} tracks and {size} MB, and this would pass that. "
            "Take some off the list first.",
            count=MOST_TRACKS,
            size=MOST_TRACK_BYTES // 2**20,
        )


def add_to_mine(db: Connection, owner: str, tracks: Sequence[StoredTrack], now: float) -> None:
    check_list_has_room(db, owner, tracks)
    for each in tracks:
        put_track(db, each, owner, now, keep=True)
        db.execute(
            "INSERT OR IGNORE INTO my_tracks VALUES (?, ?, ?, ?)",
            (owner, each.id, now, len(each.document)),
        )


def remove_from_mine(db: Connection, owner: str, track_ids: Iterable[str]) -> None:
    db.executemany(
        "DELETE FROM my_tracks WHERE owner = ? AND track = ?", [(owner, each) for each in track_ids]
    )


def name_and_code(db: Connection, track_id: str) -> tuple[str, str | None] | None:
    """Far quicker than reading the track, which checks it."""
    row = db.execute(
        "SELECT json_extract(document, '$.name', '$.code') FROM tracks WHERE id = ?", (track_id,)
    ).fetchone()
    return tuple(json.loads(row[0])) if row else None


def my_track_ids(db: Connection, owner: str) -> list[str]:
    """The newest first."""
    rows = db.execute(
        "SELECT track FROM my_tracks WHERE owner = ? ORDER BY added DESC, rowid DESC", (owner,)
    )
    return [track_id for (track_id,) in rows]
