"""Stored challenges, and who has entered them."""

from collections.abc import Sequence
from sqlite3 import Connection

from pydantic import TypeAdapter

from paperrace.game.challenges.by_link.challenge import (
    Challenge,
    Entry,
    check_room,
    no_such_challenge,
)
from paperrace.game.challenges.results import Player

_CHALLENGE = TypeAdapter(Challenge)


def add_challenge(db: Connection, challenge: Challenge) -> None:
    document = _CHALLENGE.dump_json(challenge).decode()
    db.execute(
        "INSERT INTO challenges (id, maker, document) VALUES (?, ?, ?)",
        (challenge.id, challenge.maker, document),
    )


def find_challenge(db: Connection, challenge_id: str) -> Challenge | None:
    row = db.execute("SELECT document FROM challenges WHERE id = ?", (challenge_id,)).fetchone()
    return _CHALLENGE.validate_json(row[0]) if row else None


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
    return [_CHALLENGE.validate_json(document) for (document,) in rows]


def entries_in(db: Connection, challenge_id: str) -> list[Entry]:
    rows = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries WHERE challenge = ? ORDER BY id",
        (challenge_id,),
    )
    return [Entry._make(row) for row in rows]


def find_entry(db: Connection, challenge_id: str, owner: str, player: str) -> Entry | None:
    row = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries "
        "WHERE challenge = ? AND owner = ? AND player = ?",
        (challenge_id, owner, player),
    ).fetchone()
    return Entry._make(row) if row else None


def add_entry(db: Connection, challenge_id: str, owner: str, player: Player) -> None:
    db.execute(
        "INSERT INTO entries (challenge, owner, player, name, car) VALUES (?, ?, ?, ?, ?)",
        (challenge_id, owner, player.id, player.name, player.car),
    )


def put_paper_entry(db: Connection, challenge: Challenge, player: Player) -> None:
    entry = find_entry(db, challenge.id, challenge.paper_owner, player.id)
    if entry and entry.removed:  # Database 3 only marked them.
        _delete_paper_entry(db, challenge, player.id)
    if not entry or entry.removed:
        check_room(entries_in(db, challenge.id))
        add_entry(db, challenge.id, challenge.paper_owner, player)


def delete_paper_lap(db: Connection, challenge: Challenge, course_key: str, player: str) -> None:
    """Their entry goes with their last lap."""
    mine = challenge.paper_owner, player
    db.execute(
        "DELETE FROM results WHERE owner = ? AND player = ? AND course_key = ?", (*mine, course_key)
    )
    if not db.execute("SELECT 1 FROM results WHERE owner = ? AND player = ?", mine).fetchone():
        _delete_paper_entry(db, challenge, player)


def _delete_paper_entry(db: Connection, challenge: Challenge, player: str) -> None:
    mine = challenge.paper_owner, player
    db.execute("DELETE FROM results WHERE owner = ? AND player = ?", mine)
    db.execute(
        "DELETE FROM entries WHERE challenge = ? AND owner = ? AND player = ?",
        (challenge.id, *mine),
    )


def remove_entry(db: Connection, challenge: Challenge, entry_id: int) -> None:
    """One from a screen is only marked, so that it cannot come back. Laps from paper stay then."""
    for entry in entries_in(db, challenge.id):
        if entry.id == entry_id and entry.owner == challenge.paper_owner:
            _delete_paper_entry(db, challenge, entry.player)
        elif entry.id == entry_id:
            db.execute("UPDATE entries SET removed = 1 WHERE id = ?", (entry_id,))


def revision_of(db: Connection, challenge_id: str) -> int | None:
    row = db.execute("SELECT revision FROM challenges WHERE id = ?", (challenge_id,)).fetchone()
    return row[0] if row else None


def delete_challenges_of(db: Connection, owner: str) -> list[str]:
    """Those that they made, with their tables, and their entries elsewhere. Returns the tracks."""
    made = [each for each in challenges_of(db, [owner]) if each.maker == owner]
    for challenge in made:
        keys = [(key,) for key in challenge.course_keys]
        db.executemany("DELETE FROM results WHERE course_key = ?", keys)
    db.execute("DELETE FROM challenges WHERE maker = ?", (owner,))
    db.execute("DELETE FROM entries WHERE owner = ?", (owner,))
    return [track_id for challenge in made for track_id in challenge.track_ids]
