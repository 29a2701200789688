"""A room that is other people's too, after someone in it has deleted all that is theirs."""

from dataclasses import replace
from itertools import count

from paperrace.core.race import Race
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Seat
from paperrace.language.catalog import Words


def without_owner(_: Words, room: Room, owner: str) -> Room | None:
    """Their cars stay in a race, with no name, and retire. None if nobody is left."""
    if room.members == {owner}:
        return None
    taken = {seat.name.casefold() for seat in room.seats}
    names = (_("Driver {number}", number=number) for number in count(1))
    free = (name for name in names if name.casefold() not in taken)
    seats = tuple(
        _abandoned(seat, next(free)) if seat.owner == owner else seat
        for seat in room.seats
        if room.drawn or seat.owner != owner
    )
    race = room.race
    if race and seats != room.seats:
        cars = [seat.name for seat in seats]
        race = Race.start(race.track, race.rules, cars, room.starts).play_all(race.moves)
    heirs = (seat.owner for seat in sorted(seats, key=lambda seat: seat.id) if seat.owner)
    return replace(
        room,
        host=next(heirs) if room.host == owner else room.host,
        seats=seats,
        race=race,
        undo=None,
        # A notice about an undo names whoever refused it.
        notices=tuple(
            each for each in room.notices if each.to != owner and not each.kind.startswith("undo-")
        ),
        requests=tuple(each for each in room.requests if not each.startswith(f"{owner}/")),
    )


def _abandoned(seat: Seat, name: str) -> Seat:
    return Seat(id=seat.id, name=name, owner=None, used=seat.used, wins=seat.wins, retiring=True)
