"""A room in memory: who is watching it, who has gone away, and the view that they are sent."""

import asyncio
from collections import deque
from dataclasses import replace

from pydantic_core import to_json

from paperrace.core.race import Turn
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.view import Emotion, Reaction, RoomView, room_view
from paperrace.game.runtime.game_time import GameTime

AWAY_SECONDS = 30
"""How long someone may be disconnected before the others can go on without them."""
IDLE_SECONDS = 120
"""The same, for someone who is connected and is being waited for."""
_STAND_IN_SECONDS = 4
"""A bot takes this long over the move of someone who is there, so that they can take it back."""
_REACTIONS_KEPT = 5
_RECENT_TURNS = 10
"""More than a round of a full grid. They are a third of what a move sends."""


def _turns(room: Room) -> tuple[Turn, ...]:
    return room.race.turns if room.race else ()


class LiveRoom:
    """A watcher is only flagged, so a slow one delays nobody."""

    def __init__(self, room: Room, time: GameTime) -> None:
        self.room = room
        self.lock = asyncio.Lock()
        self.watchers: dict[asyncio.Event, str] = {}
        self.driver: asyncio.Task[None] | None = None
        self.changed = asyncio.Event()
        self.is_dropped = False
        """The stored room is no longer this one, so its watchers must open it again."""
        self.stored_away = room.away
        self._time = time
        self._loaded = time.now()
        self._seen: dict[str, float] = {}
        self._reactions: deque[Reaction] = deque(maxlen=_REACTIONS_KEPT)
        self._news: str | None = None
        self._rewound_at = room.revision

    def view(self, first_turn: int = 0) -> RoomView:
        connected = set(self.watchers.values())
        return room_view(
            self.room,
            present=connected & self.room.members,
            watchers=len(connected - self.room.members),
            behind=self._time.behind,
            reactions=[*self._reactions],
            first_turn=first_turn,
            rewound_at=self._rewound_at,
        )

    def news(self) -> str:
        """The view with the latest turns, as JSON. It is made once for all who are told."""
        if self._news is None:
            first_turn = max(len(_turns(self.room)) - _RECENT_TURNS, 0)
            self._news = to_json(self.view(first_turn)).decode()
        return self._news

    def go_on_to(self, room: Room) -> None:
        before, after = _turns(self.room), _turns(room)
        if before and (len(after) < len(before) or after[len(before) - 1] is not before[-1]):
            self._rewound_at = room.revision
        self.room = replace(room, away=self.room.away) if room.away != self.room.away else room
        self.take_attendance()

    @property
    def due(self) -> float | None:
        """When the server must next act for someone."""
        room = self.room
        seat = room.active_seat
        if seat and seat.bot and seat.owner in self.watchers.values() and not room.undo:
            return room.turn_began + _STAND_IN_SECONDS
        return room.due

    @property
    def next_absence(self) -> float | None:
        """When someone else will count as away, if there is anybody to tell."""
        times = self._away_from() if self.watchers else {}
        return min((at for owner, at in times.items() if owner not in self.room.away), default=None)

    def announce(self) -> None:
        self._news = None
        for flag in (self.changed, *self.watchers):
            flag.set()

    def see(self, owner: str) -> None:
        """Someone has just acted, come or gone."""
        if owner in self.room.members:
            self._seen[owner] = self._time.now()
            self._set_away(self.room.away - {owner})
        self.take_attendance()

    def take_attendance(self) -> None:
        now = self._time.now()
        self._set_away(frozenset(owner for owner, at in self._away_from().items() if at <= now))

    def _set_away(self, away: frozenset[str]) -> None:
        if away != self.room.away:
            self.room = replace(self.room, away=away)
            self.announce()

    def react(self, seat_id: int, emotion: Emotion) -> None:
        # Numbered by the time, so that they still rise after a restart.
        number = round(self._time.now() * 1000)
        self._reactions.append({"number": number, "seat": seat_id, "emotion": emotion})
        self.announce()

    def _away_from(self) -> dict[str, float]:
        """For each member who may come to count as away, the moment that they do."""
        room = self.room
        if not room.online:
            return {}
        absent = room.members.difference(self.watchers.values())
        # Whoever is away stays so until they are seen.
        times = dict.fromkeys(absent & room.away, 0.0)
        for each in absent - room.away:
            if room.is_slow:
                times[each] = max(self._seen.get(each, 0), room.turn_began) + (room.timer or 0)
            else:
                times[each] = self._seen.get(each, self._loaded) + AWAY_SECONDS
        if room.is_slow:
            return times
        seat = room.active_seat
        awaited = room.host if room.phase == "over" else None
        if seat and not seat.bot and not room.timer:
            awaited = seat.owner
        if awaited and awaited not in times:
            times[awaited] = max(room.turn_began, self._seen.get(awaited, 0)) + IDLE_SECONDS
        return times
