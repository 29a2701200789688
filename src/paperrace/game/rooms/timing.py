"""What each change does to a room's revision and its clocks."""

from dataclasses import replace

from paperrace.game.rooms.room import Room

UNDO_SECONDS = 30
"""How long a request to undo waits for an answer. In a slow race it waits as long as a turn."""


def next_revision(room: Room, before: Room | None, now: float) -> Room:
    room = replace(room, revision=room.revision + 1)
    if before is None or _is_new_turn(room, before):
        room = replace(
            room, turn_began=now, turn_revision=room.revision, deadline=None, undo_asked=False
        )
    elif room.timer != before.timer:
        room = replace(room, deadline=None)
    elif before.undo and before.undo.stops_clock and room.deadline:
        # The clock has waited for the vote.
        room = replace(room, deadline=room.deadline + now - before.undo.paused)
    if room.undo:
        undo = replace(room.undo, paused=now)
        if not undo.revision:
            patience = room.timer if room.timer and room.is_slow else UNDO_SECONDS
            lapses = now + patience
            if not undo.stops_clock and room.turn_due is not None:
                lapses = min(lapses, room.turn_due)
            undo = replace(undo, revision=room.revision, lapses=lapses)
        room = replace(room, undo=undo)
    seat = room.active_seat
    if room.timer is None or seat is None or seat.bot:
        return replace(room, deadline=None)
    return replace(room, deadline=room.deadline or now + room.timer)


def _is_new_turn(room: Room, before: Room) -> bool:
    return room.race is not before.race or (room.starts, room.drawn) != (
        before.starts,
        before.drawn,
    )
