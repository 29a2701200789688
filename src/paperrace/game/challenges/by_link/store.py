"""Stored challenges, and who has entered them."""

import json
from collections.abc import Sequence
from itertools import chain
from sqlite3 import Connection

from paperrace.game.challenges.by_link.challenge import (
    Challenge,
    Entry,
    no_such_challenge,
)
from paperrace.game.challenges.paper.class_list import Lap
from paperrace.game.challenges.paper.store import delete_lap, laps_in, list_in
from paperrace.game.players.names import name_key
from paperrace.game.players.player import Player
from paperrace.game.runtime.adapters import adapter


def put_challenge(db: Connection, challenge: Challenge) -> None:
    document = adapter(Challenge).dump_json(challenge).decode()
    # A task's copy gets its old id back after a deletion, and must not get its cached table.
    db.execute(
        "INSERT INTO challenges (id, maker, document, revision) "
        "VALUES (?, ?, ?, abs(random() >> 8)) "
        "ON CONFLICT (id) DO UPDATE SET document = excluded.document",
        (challenge.id, challenge.maker, document),
    )


def find_challenge(db: Connection, challenge_id: str) -> Challenge | None:
    row = db.execute("SELECT document FROM challenges WHERE id = ?", (challenge_id,)).fetchone()
    return adapter(Challenge).validate_json(row[0]) if row else None


def read_challenge(db: Connection, challenge_id: str) -> Challenge:
    challenge = find_challenge(db, challenge_id)
    if challenge is None:
        raise no_such_challenge()
    return challenge


def challenges_of(db: Connection, owners: Sequence[str]) -> list[Challenge]:
    """Those that a browser has made or entered, the newest first."""
    rows = db.execute(
        "SELECT document FROM challenges WHERE maker IN (:one, :other) OR id IN "
        "(SELECT challenge FROM entries WHERE owner IN (:one, :other)) ORDER BY rowid DESC",
        {"one": owners[0], "other": owners[-1]},
    )
    return [adapter(Challenge).validate_json(document) for (document,) in rows]


def challenges_made_by(db: Connection, owners: Sequence[str]) -> list[Challenge]:
    return [each for each in challenges_of(db, owners) if each.is_made_by(owners)]


def entries_in(db: Connection, challenge_id: str) -> list[Entry]:
    rows = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries WHERE challenge = ? ORDER BY id",
        (challenge_id,),
    )
    return [Entry._make(row) for row in rows]


def find_entry(db: Connection, challenge_id: str, owner: str, ids: Sequence[str]) -> Entry | None:
    """A person's, by any of their ids. Merging is no way back for one that was removed."""
    row = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries WHERE challenge = ? "
        "AND owner = ? AND player IN (SELECT value FROM json_each(?)) ORDER BY removed DESC, id",
        (challenge_id, owner, json.dumps(ids)),
    ).fetchone()
    return Entry._make(row) if row else None


def add_entry(db: Connection, challenge_id: str, owner: str, player: Player) -> None:
    db.execute(
        "INSERT INTO entries (challenge, owner, player, name, car) VALUES (?, ?, ?, ?, ?)",
        (challenge_id, owner, player.id, player.name, player.car),
    )


def update_entries(db: Connection, owner: str, player: Player) -> None:
    """They follow the player's name and car.

    A name stays if the new one is someone else's there, or if it is what ties a lap from paper.
    """
    query = "SELECT challenge, id, name FROM entries WHERE owner = ? AND player = ? AND NOT removed"
    for challenge_id, entry_id, old in db.execute(query, (owner, player.id)).fetchall():
        name = player.name or old
        if name_key(name) != name_key(old):
            laps = paper_laps(db, read_challenge(db, challenge_id))
            names = [each.name for each in entries_in(db, challenge_id) if each.id != entry_id]
            names += [lap.name for lap in chain(*laps)]
            if {name_key(name), name_key(old)} & {*map(name_key, names)}:
                name = old
        db.execute(
            "UPDATE entries SET name = ?, car = ? WHERE id = ?", (name, player.car, entry_id)
        )


def paper_laps(db: Connection, challenge: Challenge) -> list[list[Lap]]:
    """On each of its tracks."""
    lists = (list_in(db, challenge.id, track_id) for track_id in challenge.track_ids)
    return [laps_in(db, each.id) if each else [] for each in lists]


def remove_entry(db: Connection, challenge: Challenge, entry_id: int) -> None:
    """One from a screen is only marked, so that it cannot come back. Laps from paper stay then.

    One from paper leaves the class's lists too.
    """
    query = "UPDATE entries SET removed = 1 WHERE challenge = ? AND id = ?"
    db.execute(query, (challenge.id, entry_id))
    laps = [*chain(*paper_laps(db, challenge))]
    names = {name_key(lap.name) for lap in laps if lap.id == -entry_id}
    for lap in laps:
        if name_key(lap.name) in names:
            delete_lap(db, lap.id)


def revision_of(db: Connection, challenge_id: str) -> int | None:
    row = db.execute("SELECT revision FROM challenges WHERE id = ?", (challenge_id,)).fetchone()
    return row[0] if row else None


def delete_challenge(db: Connection, challenge: Challenge) -> None:
    """With its entries and results. Its lists of laps from paper stay their teacher's."""
    keys = [(key,) for key in challenge.course_keys]
    db.executemany("DELETE FROM results WHERE course_key = ?", keys)
    db.execute("DELETE FROM challenges WHERE id = ?", (challenge.id,))


def delete_challenges_of(db: Connection, owner: str) -> list[str]:
    """Those that they made, with their tables, and their entries elsewhere. Returns the tracks."""
    made = [each for each in challenges_of(db, [owner]) if each.maker == owner]
    for challenge in made:
        delete_challenge(db, challenge)
    db.execute("DELETE FROM entries WHERE owner = ?", (owner,))
    return [track_id for challenge in made for track_id in challenge.track_ids]
