"""Which browsers act as another, by a private link."""

import json
from sqlite3 import Connection
from typing import Any


def owner_of(db: Connection, device: str) -> str:
    row = db.execute("SELECT owner FROM devices WHERE device = ?", (device,)).fetchone()
    return str(row[0]) if row else device


def devices_of(db: Connection, owner: str) -> list[str]:
    return [each for (each,) in db.execute("SELECT device FROM devices WHERE owner = ?", (owner,))]


def put_link(db: Connection, owner: str, token_hash: str) -> None:
    db.execute("REPLACE INTO links VALUES (?, ?, '{}')", (owner, token_hash))


def read_link(db: Connection, token_hash: str) -> tuple[str, dict[str, Any]] | None:
    """Its owner; and for one from database 5 or before, what their browser then kept."""
    row = db.execute(
        "SELECT owner, remembered FROM links WHERE token = ?", (token_hash,)
    ).fetchone()
    return (row[0], json.loads(row[1])) if row else None


def is_shared(db: Connection, owner: str) -> bool:
    return bool(db.execute("SELECT 1 FROM links WHERE owner = ?", (owner,)).fetchone())


def connect(db: Connection, device: str, owner: str) -> None:
    db.execute("REPLACE INTO devices VALUES (?, ?)", (device, owner))


def disconnect(db: Connection, device: str) -> None:
    db.execute("DELETE FROM devices WHERE device = ?", (device,))


def delete_link(db: Connection, owner: str) -> None:
    db.execute("DELETE FROM links WHERE owner = ?", (owner,))
