"""Seats take their players' new names."""

from dataclasses import replace

from paperrace.game.players.names import name_key
from paperrace.game.players.roster import Roster
from paperrace.game.players.store import read_roster
from paperrace.game.rooms.hub import Hub, the_latest
from paperrace.game.rooms.listing import unfinished_at_one_screen
from paperrace.game.rooms.room import Room
from paperrace.game.runtime.ports import Caller


def with_present_names(room: Room, owner: str, roster: Roster) -> Room:
    """The same room, if no name differs. One that another seat has is not taken."""
    seats = [*room.seats]
    for index, seat in enumerate(seats):
        person = roster.find(seat.player or "") if seat.owner == owner else None
        taken = {name_key(each.name) for each in seats if each.id != seat.id}
        if person and person.name and name_key(person.name) not in taken:
            seats[index] = replace(seat, name=person.name)
    return room if tuple(seats) == room.seats else room.with_seats(seats)


async def rename_in_races(hub: Hub, caller: Caller, player: str) -> None:
    """Friends elsewhere know a car by its name, so there it changes with the next race."""
    await hub.store.upgrade_for(caller.owners)
    transaction = hub.store.database.transaction
    roster = await transaction(read_roster, caller.owner)
    for owner in dict.fromkeys(caller.owners):
        actor = replace(caller, owner=owner, request="")
        for room_id in await transaction(unfinished_at_one_screen, owner, roster.ids_of(player)):
            await hub.change(actor, room_id, None, the_latest, with_present_names, roster)
