"""Stored results, and the players who drove them. A result is never changed."""

from dataclasses import astuple, replace
from sqlite3 import Connection

from pydantic import TypeAdapter

from paperrace.game.challenges.results import Player, Result

_RESULT = TypeAdapter(Result)


def add_result(db: Connection, result: Result) -> None:
    """As the player's next attempt, if another has taken its number meanwhile."""
    key = result.course_key, result.owner, result.player
    (last,) = db.execute(
        "SELECT coalesce(max(number), 0) FROM results "
        "WHERE course_key = ? AND owner = ? AND player = ?",
        key,
    ).fetchone()
    result = replace(result, number=last + 1)
    db.execute(
        "INSERT INTO results (course_key, owner, player, number, track, document) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (*key, result.number, result.track_id, _RESULT.dump_json(result).decode()),
    )


def results_of(
    db: Connection, owner: str, prefix: str = "", player: str | None = None
) -> list[Result]:
    """In the order that they were added. `prefix` begins their courses' keys."""
    rows = db.execute(
        "SELECT document FROM results WHERE owner = ? AND instr(course_key, ?) = 1 "
        "AND player = coalesce(?, player) ORDER BY id",
        (owner, prefix, player),
    )
    return [read_result(document) for (document,) in rows]


def result_documents(db: Connection, owner: str, after: int, most: int) -> list[tuple[int, str]]:
    """Some of an owner's, unread, each with the id to go on `after`."""
    query = "SELECT id, document FROM results WHERE owner = ? AND id > ? ORDER BY id LIMIT ?"
    return db.execute(query, (owner, after, most)).fetchall()


def read_result(document: str) -> Result:
    return _RESULT.validate_json(document)


def delete_results_of(db: Connection, owner: str) -> list[str]:
    """With their players. Returns the tracks."""
    rows = db.execute("SELECT DISTINCT track FROM results WHERE owner = ?", (owner,)).fetchall()
    db.execute("DELETE FROM results WHERE owner = ?", (owner,))
    db.execute("DELETE FROM players WHERE owner = ?", (owner,))
    return [track_id for (track_id,) in rows]


def results_in(db: Connection, course_key: str) -> list[Result]:
    rows = db.execute(
        "SELECT document FROM results WHERE course_key = ? ORDER BY id", (course_key,)
    )
    return [read_result(document) for (document,) in rows]


def put_player(db: Connection, owner: str, player: Player) -> None:
    db.execute("REPLACE INTO players VALUES (?, ?, ?, ?, ?)", (owner, *astuple(player)))


def add_player_if_new(db: Connection, owner: str, player: Player) -> None:
    db.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?)", (owner, *astuple(player)))


def players_of(db: Connection, owner: str) -> list[Player]:
    rows = db.execute("SELECT id, name, car, help FROM players WHERE owner = ?", (owner,))
    return [Player(id=id_, name=name, car=car, help=help_) for id_, name, car, help_ in rows]


def has_player(db: Connection, owner: str, player: str) -> bool:
    query = "SELECT 1 FROM players WHERE owner = ? AND id = ?"
    return bool(db.execute(query, (owner, player)).fetchone())
