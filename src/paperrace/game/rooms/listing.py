"""What lists show of rooms. It is kept in columns, so no list reads or replays a room."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from paperrace.core.errors import printable
from paperrace.game.rooms.room import Phase, Room
from paperrace.game.runtime.adapters import adapter
from paperrace.language.catalog import Words
from paperrace.language.phrases import in_own_words


class Finish(NamedTuple):
    place: int | None
    rounds: int | None


@dataclass(frozen=True)
class Card:
    track_name: str
    track_code: str | None
    drivers: tuple[str, ...]
    winners: tuple[str, ...]
    awaited: str | None
    """The name of the person who is to move, in a race over a link or by message."""
    deadline: float | None
    players: dict[str, Finish] = field(default_factory=dict)
    """By the id of each player who has a seat."""
    usual_names: tuple[str, ...] = ()
    cup: tuple[int, int] | None = None
    """The race that is on or comes next, and how many there are."""

    def name_of(self, _: Words, driver: str) -> str:
        worded = in_own_words(_, driver) if driver in self.usual_names else driver
        return printable(driver if worded in self.drivers else worded)


class ListedRoom(NamedTuple):
    id: str
    track_id: str
    phase: Phase | Literal["between"]
    """A cup is not over between its races."""
    updated: float
    your_turn: bool
    player: str | None
    """Whose it is, if it has a tag."""
    tag: str | None
    card: Card


_LISTED = (
    "id, track, phase, updated, coalesce(awaited IN (:one, :other), 0) AS yours, player, tag, card"
)


def columns_of(room: Room) -> dict[str, object]:
    seat = room.active_seat
    awaited = seat if room.online and seat and seat.owner and not seat.bot else None
    if room.mail:  # Moves that have yet to be sent keep the others waiting.
        awaited = next(each for each in room.seats if each.owner) if room.unsent else seat
    places = room.race.places if room.race else ()
    card = Card(
        track_name=room.course.track.name,
        track_code=room.course.track.code,
        drivers=tuple(seat.name for seat in room.seats),
        winners=tuple(room.seats[n].name for n, place in enumerate(places) if place == 1),
        awaited=awaited.name if awaited else None,
        deadline=room.deadline,
        players={
            seat.player: Finish(places[n], room.race.cars[n].finished_in)
            if room.race
            else Finish(None, None)
            for n, seat in enumerate(room.seats)
            if seat.player
        },
        usual_names=tuple(seat.name for seat in room.seats if seat.has_usual_name),
        cup=(room.cup.number + room.is_between_races, len(room.cup.tracks)) if room.cup else None,
    )
    return {
        "phase": "between" if room.is_between_races else room.phase,
        # Once it is over, the feature that left the tag shows its result.
        "listed": not room.guided and not (room.tag and room.phase == "over"),
        "awaited": awaited and awaited.owner,
        "tag": room.tag and room.tag.key,
        "player": room.tag and room.tag.player,
        "card": adapter(Card).dump_json(card).decode(),
    }


def rooms_of(
    db: Connection, owners: Sequence[str], *, skip: int, most: int, waiting: bool
) -> list[ListedRoom]:
    """Those in which it is their turn first, and then the unfinished ones, the latest first."""
    rows = db.execute(
        f"SELECT {_LISTED} FROM rooms "
        "WHERE listed AND NOT (:waiting AND phase = 'over') AND id IN ("
        "SELECT room FROM members WHERE owner IN (:one, :other) "
        "AND (role = 'driver' OR role = 'host' AND NOT :waiting)) "
        "ORDER BY yours DESC, phase = 'over', updated DESC, rowid DESC LIMIT :most OFFSET :skip",
        {"one": owners[0], "other": owners[-1], "skip": skip, "most": most, "waiting": waiting},
    )
    return [*map(_listed, rows)]


def rooms_of_player(
    db: Connection, owners: Sequence[str], ids: Sequence[str], most: int
) -> list[ListedRoom]:
    """The latest first, tutorials aside."""
    rows = db.execute(
        f"WITH ids AS (SELECT value FROM json_each(:ids)) SELECT {_LISTED} FROM rooms "
        "WHERE id IN (SELECT room FROM members WHERE owner IN (:one, :other) AND role = 'driver') "
        "AND (player IN ids OR listed AND "
        "EXISTS (SELECT 1 FROM json_each(card, '$.players') WHERE key IN ids)) "
        "ORDER BY updated DESC, rowid DESC LIMIT :most",
        {"one": owners[0], "other": owners[-1], "ids": json.dumps(ids), "most": most},
    )
    return [*map(_listed, rows)]


def _listed(row: Sequence[Any]) -> ListedRoom:
    room_id, track_id, phase, updated, yours, player, tag, card = row
    return ListedRoom(
        room_id,
        track_id,
        phase,
        updated,
        bool(yours),
        player,
        tag,
        adapter(Card).validate_json(card),
    )


def unfinished_tags(db: Connection, owner: str, ids: Sequence[str]) -> list[tuple[str, str]]:
    """The key and the id of each tagged room that a player has begun and not finished."""
    return db.execute(
        "SELECT tag, id FROM members JOIN rooms ON room = id WHERE owner = ? "
        "AND player IN (SELECT value FROM json_each(?)) AND phase != 'over' ORDER BY updated",
        (owner, json.dumps(ids)),
    ).fetchall()


def unfinished_at_one_screen(db: Connection, owner: str, ids: Sequence[str]) -> list[str]:
    """A player's, other than those with a tag."""
    rows = db.execute(
        "SELECT id FROM members JOIN rooms ON room = id WHERE owner = ? AND phase != 'over' "
        "AND tag IS NULL AND json_extract(state, '$.mail') IS NULL "
        "AND NOT coalesce(json_extract(state, '$.online'), 0) AND EXISTS (SELECT 1 FROM "
        "json_each(card, '$.players') WHERE key IN (SELECT value FROM json_each(?)))",
        (owner, json.dumps(ids)),
    )
    return [room_id for (room_id,) in rows]


def is_member(db: Connection, owner: str, room_id: str) -> bool:
    query = "SELECT 1 FROM members WHERE owner = ? AND room = ? AND role != 'former'"
    return bool(db.execute(query, (owner, room_id)).fetchone())
