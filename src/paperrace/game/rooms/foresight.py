"""What each choice in a room would lead to, with the bots' replies. Nothing here is stored."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from typing import NamedTuple

from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.room import Room

_MOST_ROUNDS = 3


class Foreseen(NamedTuple):
    choices: tuple[tuple[int, int], ...]
    """The starts and moves that lead to it."""
    before: Room
    room: Room


def is_foreseeable(room: Room) -> bool:
    """Only a choice on this device can change it."""
    seat = room.active_seat
    is_own = seat is not None and seat.is_driven_by(room.host)
    return is_own and not room.online and room.due is None


async def after_bots(hub: Hub, room: Room) -> Room:
    """At most a few rounds of them, so the room may still have a step due."""
    for _ in range(_MOST_ROUNDS * len(room.seats)):
        if room.due != 0:
            break
        await asyncio.sleep(0)  # Whatever is really asked for goes first.
        room = await hub.revised(room, await hub.stepped(room))
    return room


async def foresee(hub: Hub, room: Room) -> AsyncIterator[Foreseen]:
    """The nearest first. Stop when there are enough."""
    waiting = deque([Foreseen((), room, room)])
    while waiting:
        choices, _, room = waiting.popleft()
        if not is_foreseeable(room):
            continue
        choose = room.play if room.race else room.pick
        for choice in _choices_in(room):
            after = choose(room.host, choice).seen_by(room.host, room.revision)
            after = await after_bots(hub, await hub.revised(room, after))
            waiting.append(Foreseen((*choices, choice), room, after))
            yield waiting[-1]


def _choices_in(room: Room) -> list[tuple[int, int]]:
    if room.race is None:
        return room.free_starts
    barred = room.barred
    return [move for move in room.race.outcomes if move not in barred]
