"""What lists show of rooms. It is kept in columns, so no list reads or replays a room."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from paperrace.game.rooms.room import Phase, Room


@dataclass(frozen=True)
class Card:
    track_name: str
    track_code: str | None
    drivers: tuple[str, ...]
    winners: tuple[str, ...]
    awaited: str | None
    """The name of the person who is to move, in a race over a link."""
    deadline: float | None


class ListedRoom(NamedTuple):
    id: str
    track_id: str
    phase: Phase
    updated: float
    your_turn: bool
    card: Card


_CARD = TypeAdapter(Card)


def columns_of(room: Room) -> dict[str, object]:
    seat = room.active_seat
    awaited = seat if room.online and seat and seat.owner and not seat.bot else None
    places = room.race.places if room.race else ()
    card = Card(
        track_name=room.course.track.name,
        track_code=room.course.track.code,
        drivers=tuple(seat.name for seat in room.seats),
        winners=tuple(room.seats[n].name for n, place in enumerate(places) if place == 1),
        awaited=awaited.name if awaited else None,
        deadline=room.deadline,
    )
    return {
        "phase": room.phase,
        # Once it is over, the feature that left the tag shows its result.
        "listed": not room.guided and not (room.tag and room.phase == "over"),
        "awaited": awaited and awaited.owner,
        "tag": room.tag and room.tag.key,
        "player": room.tag and room.tag.player,
        "card": _CARD.dump_json(card).decode(),
    }


def rooms_of(
    db: Connection, owners: Sequence[str], *, skip: int, most: int, waiting: bool
) -> list[ListedRoom]:
    """Those in which it is their turn first, and then the unfinished ones, the latest first."""
    rows = db.execute(
        "SELECT id, track, phase, updated, coalesce(awaited IN (:one, :other), 0) AS yours, card "
        "FROM rooms WHERE listed AND NOT (:waiting AND phase = 'over') AND id IN ("
        "SELECT room FROM members WHERE owner IN (:one, :other) "
        "AND (role = 'driver' OR role = 'host' AND NOT :waiting)) "
        "ORDER BY yours DESC, phase = 'over', updated DESC, rowid DESC LIMIT :most OFFSET :skip",
        {"one": owners[0], "other": owners[-1], "skip": skip, "most": most, "waiting": waiting},
    )
    return [
        ListedRoom(room_id, track_id, phase, updated, bool(yours), _CARD.validate_json(card))
        for room_id, track_id, phase, updated, yours, card in rows
    ]


def unfinished_tags(db: Connection, owner: str, player: str) -> dict[str, str]:
    """The rooms that a player has begun and not finished, by their tags' keys."""
    rows = db.execute(
        "SELECT tag, id FROM members JOIN rooms ON room = id "
        "WHERE owner = ? AND player = ? AND phase != 'over'",
        (owner, player),
    )
    return dict(rows)


def is_member(db: Connection, owner: str, room_id: str) -> bool:
    query = "SELECT 1 FROM members WHERE owner = ? AND room = ? AND role != 'former'"
    return bool(db.execute(query, (owner, room_id)).fetchone())
