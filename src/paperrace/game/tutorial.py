"""The tutorial: a one-minute drive for each kind of movement, on a tiny track."""

from dataclasses import replace
from sqlite3 import Connection

from paperrace.core.options import Movement
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.game.players.store import changing_roster
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Entrant
from paperrace.game.rooms.setup import RoomSetup
from paperrace.game.runtime.ports import Caller

_HAIRPIN = (
    (0.5, 0.5), (11.0, 0.5), (12.29, 0.67), (13.5, 1.17), (14.54, 1.96), (15.33, 3.0),
    (15.83, 4.21), (16.0, 5.5), (15.83, 6.79), (15.33, 8.0), (14.54, 9.04), (13.5, 9.83),
    (12.29, 10.33), (11.0, 10.5), (0.5, 10.5), (0.5, 6.5), (11.0, 6.5), (11.71, 6.21),
    (12.0, 5.5), (11.71, 4.79), (11.0, 4.5), (0.5, 4.5),
)  # fmt: skip
TRACK = Track("", (17, 11), (_HAIRPIN,), ((2, 2),), (((7, 6.25), (7, 10.75)),))
"""Under both kinds of movement, its fastest line speeds up, brakes and then turns."""


async def start_tutorial(
    setup: RoomSetup, caller: Caller, movement: Movement, learner: Entrant
) -> LiveRoom:
    track = replace(TRACK, name=caller.words("Practice lap"))
    room = await setup.new_room(caller, track, Rules.preset("family", movement=movement))
    learner = replace(learner, name=learner.name.strip() or caller.words("Driver"))
    room = replace(room, guided=True).join(caller.owner, learner).draw_lots(caller.owner)
    return await setup.hub.create(room)


def record_tutorial(db: Connection, room: Room) -> None:
    with changing_roster(db, room.host) as roster:
        learner = roster.find(room.seats[0].player or "")
        if learner and room.started_race().cars[0].finished_in:
            roster.put(
                learner.with_progress_of(replace(learner, tutorials=(room.course.rules.movement,)))
            )
