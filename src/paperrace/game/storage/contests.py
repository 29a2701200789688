"""Stored contests, and who has entered them."""

from collections.abc import Sequence
from sqlite3 import Connection

from pydantic import TypeAdapter

from paperrace.game.contest import Contest, Entry, check_room
from paperrace.game.errors import NotFound
from paperrace.game.results import Player

_CONTEST = TypeAdapter(Contest)


def add_contest(db: Connection, contest: Contest) -> None:
    document = _CONTEST.dump_json(contest).decode()
    db.execute(
        "INSERT INTO contests (id, maker, document) VALUES (?, ?, ?)",
        (contest.id, contest.maker, document),
    )


def find_contest(db: Connection, contest_id: str) -> Contest | None:
    row = db.execute("SELECT document FROM contests WHERE id = ?", (contest_id,)).fetchone()
    return _CONTEST.validate_json(row[0]) if row else None


def read_contest(db: Connection, contest_id: str) -> Contest:
    contest = find_contest(db, contest_id)
    if contest is None:
        raise NotFound("no-challenge", "There is no such challenge.")
    return contest


def contests_of(db: Connection, owners: Sequence[str]) -> list[Contest]:
    """Those that a browser has made or entered, the newest first."""
    rows = db.execute(
        "SELECT document FROM contests WHERE maker IN (:one, :other) OR id IN "
        "(SELECT contest FROM entries WHERE owner IN (:one, :other)) ORDER BY rowid DESC",
        {"one": owners[0], "other": owners[-1]},
    )
    return [_CONTEST.validate_json(document) for (document,) in rows]


def entries_in(db: Connection, contest_id: str) -> list[Entry]:
    rows = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries WHERE contest = ? ORDER BY id",
        (contest_id,),
    )
    return [Entry._make(row) for row in rows]


def find_entry(db: Connection, contest_id: str, owner: str, player: str) -> Entry | None:
    row = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries "
        "WHERE contest = ? AND owner = ? AND player = ?",
        (contest_id, owner, player),
    ).fetchone()
    return Entry._make(row) if row else None


def add_entry(db: Connection, contest_id: str, owner: str, player: Player) -> None:
    db.execute(
        "INSERT INTO entries (contest, owner, player, name, car) VALUES (?, ?, ?, ?, ?)",
        (contest_id, owner, player.id, player.name, player.car),
    )


def put_paper_entry(db: Connection, contest: Contest, player: Player) -> None:
    entry = find_entry(db, contest.id, contest.paper_owner, player.id)
    if entry and entry.removed:  # Database 3 only marked them.
        _delete_paper_entry(db, contest, player.id)
    if not entry or entry.removed:
        check_room(entries_in(db, contest.id))
        add_entry(db, contest.id, contest.paper_owner, player)


def delete_paper_lap(db: Connection, contest: Contest, challenge: str, player: str) -> None:
    """Their entry goes with their last lap."""
    mine = contest.paper_owner, player
    db.execute(
        "DELETE FROM results WHERE owner = ? AND player = ? AND challenge = ?", (*mine, challenge)
    )
    if not db.execute("SELECT 1 FROM results WHERE owner = ? AND player = ?", mine).fetchone():
        _delete_paper_entry(db, contest, player)


def _delete_paper_entry(db: Connection, contest: Contest, player: str) -> None:
    mine = contest.paper_owner, player
    db.execute("DELETE FROM results WHERE owner = ? AND player = ?", mine)
    db.execute(
        "DELETE FROM entries WHERE contest = ? AND owner = ? AND player = ?", (contest.id, *mine)
    )


def remove_entry(db: Connection, contest: Contest, entry_id: int) -> None:
    """One from a screen is only marked, so that it cannot come back. Laps from paper stay then."""
    for entry in entries_in(db, contest.id):
        if entry.id == entry_id and entry.owner == contest.paper_owner:
            _delete_paper_entry(db, contest, entry.player)
        elif entry.id == entry_id:
            db.execute("UPDATE entries SET removed = 1 WHERE id = ?", (entry_id,))


def revision_of(db: Connection, contest_id: str) -> int | None:
    row = db.execute("SELECT revision FROM contests WHERE id = ?", (contest_id,)).fetchone()
    return row[0] if row else None


def delete_contests_of(db: Connection, owner: str) -> list[str]:
    """Those that they made, with their tables, and their entries elsewhere. Returns the tracks."""
    made = [each for each in contests_of(db, [owner]) if each.maker == owner]
    for contest in made:
        keys = [(contest.challenge(n),) for n in range(len(contest.track_ids))]
        db.executemany("DELETE FROM results WHERE challenge = ?", keys)
    db.execute("DELETE FROM contests WHERE maker = ?", (owner,))
    db.execute("DELETE FROM entries WHERE owner = ?", (owner,))
    return [track_id for contest in made for track_id in contest.track_ids]
