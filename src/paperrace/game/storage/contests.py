"""Stored contests, and who has entered them."""

from sqlite3 import Connection

from pydantic import TypeAdapter

from paperrace.game.contest import Contest, Entry, check_room
from paperrace.game.errors import NotFound
from paperrace.game.results import Player

_CONTEST = TypeAdapter(Contest)


def add_contest(db: Connection, contest: Contest) -> None:
    document = _CONTEST.dump_json(contest).decode()
    db.execute("INSERT INTO contests VALUES (?, ?, ?)", (contest.id, contest.maker, document))


def read_contest(db: Connection, contest_id: str) -> Contest:
    row = db.execute("SELECT document FROM contests WHERE id = ?", (contest_id,)).fetchone()
    if row is None:
        raise NotFound("no-challenge", "There is no such challenge.")
    return _CONTEST.validate_json(row[0])


def contests_of(db: Connection, owner: str) -> list[Contest]:
    """Those that a browser has made or entered, the newest first."""
    rows = db.execute(
        "SELECT document FROM contests WHERE maker = :owner "
        "OR id IN (SELECT contest FROM entries WHERE owner = :owner) ORDER BY rowid DESC",
        {"owner": owner},
    )
    return [_CONTEST.validate_json(document) for (document,) in rows]


def entries_in(db: Connection, contest_id: str) -> list[Entry]:
    rows = db.execute(
        "SELECT id, owner, player, name, car, removed FROM entries WHERE contest = ? ORDER BY id",
        (contest_id,),
    )
    return [Entry._make(row) for row in rows]


def add_entry(db: Connection, contest_id: str, owner: str, player: Player) -> None:
    db.execute(
        "INSERT INTO entries (contest, owner, player, name, car) VALUES (?, ?, ?, ?, ?)",
        (contest_id, owner, player.id, player.name, player.car),
    )


def put_paper_entry(db: Connection, contest: Contest, player: Player) -> None:
    """The maker adds these, so one that they had removed comes back."""
    is_known = db.execute(
        "UPDATE entries SET removed = 0 WHERE contest = ? AND owner = ? AND player = ?",
        (contest.id, contest.paper_owner, player.id),
    ).rowcount
    if not is_known:
        check_room(entries_in(db, contest.id))
        add_entry(db, contest.id, contest.paper_owner, player)


def remove_entry(db: Connection, contest: Contest, entry_id: int) -> None:
    """With the laps from paper that share its row."""
    entries = entries_in(db, contest.id)
    names = [each.name.casefold() for each in entries if each.id == entry_id]
    for each in entries:
        if each.id == entry_id or (
            each.owner == contest.paper_owner and each.name.casefold() in names
        ):
            db.execute("UPDATE entries SET removed = 1 WHERE id = ?", (each.id,))


def change_mark(db: Connection, contest: Contest) -> tuple[object, ...]:
    """Differs whenever the contest's table might."""
    mark: tuple[object, ...] = db.execute(
        "SELECT count(*), max(id), total(removed), "
        "(SELECT max(id) FROM results WHERE challenge BETWEEN ? AND ?) "
        "FROM entries WHERE contest = ?",
        (f"link/{contest.id}/", f"link/{contest.id}/~", contest.id),
    ).fetchone()
    return mark
