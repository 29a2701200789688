"""A room that is other people's too, after someone in it has deleted all that is theirs."""

from dataclasses import replace
from itertools import count

from paperrace.game.players.names import name_key
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Seat
from paperrace.language.catalog import Words


def without_owner(_: Words, room: Room, owner: str) -> Room | None:
    """Their cars stay in a race, with no name, and retire. None if nobody is left."""
    if room.members == {owner}:
        return None
    taken = {name_key(seat.name) for seat in room.seats}
    names = (_("Driver {number}", number=number) for number in count(1))
    free = (name for name in names if name_key(name) not in taken)
    seats = tuple(
        _abandoned(seat, next(free)) if seat.owner == owner else seat
        for seat in room.seats
        if room.drawn or seat.owner != owner
    )
    heirs = (seat.owner for seat in sorted(seats, key=lambda seat: seat.id) if seat.owner)
    return replace(
        room.with_seats(seats),
        host=next(heirs) if room.host == owner else room.host,
        undo=None,
        # A notice about an undo names whoever refused it.
        notices=tuple(
            each for each in room.notices if each.to != owner and not each.kind.startswith("undo-")
        ),
        requests=tuple(each for each in room.requests if not each.startswith(f"{owner}/")),
    )


def _abandoned(seat: Seat, name: str) -> Seat:
    return Seat(
        seat.id, name, None, used=seat.used, wins=seat.wins, points=seat.points, retiring=True
    )
