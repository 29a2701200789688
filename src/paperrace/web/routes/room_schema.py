"""The fields of a room that a program needs in order to drive, described for `/docs`.

`game.room_view` makes the answers. A test holds them to this.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from paperrace.bots.bot import Level
from paperrace.core.car import Status
from paperrace.game.room import Phase

Pair = tuple[int, int]


class _Described(BaseModel):
    model_config = ConfigDict(extra="allow")


class RoomSeat(_Described):
    id: Annotated[int, Field(description="What a request names as `seat`. It never changes.")]
    name: Annotated[str, Field(description="No two in a room are alike, so find yours by it.")]
    owner: Annotated[str | None, Field(description="Stands for one cookie. Null for a bot.")]
    bot: Annotated[Level | None, Field(description="With an owner too, the bot is standing in.")]


class RoomCar(_Described):
    position: Annotated[Pair, Field(description="x runs right and y up, in cells.")]
    velocity: Annotated[Pair, Field(description="Its last move, or (0, 0) if it stands.")]
    speed: Annotated[int, Field(description="The larger of its velocity's two sizes.")]
    status: Status
    place: Annotated[int | None, Field(description="From 1, once it has finished.")]
    finished_in: Annotated[int | None, Field(description="The round in which it finished.")]
    misses_turn: bool


class RoomTarget(_Described):
    to: Annotated[Pair, Field(description="The point aimed at. To pick it, send it as `point`.")]
    move: Annotated[
        Pair | None,
        Field(description="dx and dy: the new velocity, to be sent as `move`. A start has none."),
    ] = None
    event: Annotated[
        Literal["start", "moved", "finished", "crashed", "crashed-out", "rammed"],
        Field(description="What choosing it leads to."),
    ]
    next: Annotated[list[Pair], Field(description="The points that the car could aim at after it.")]


class RoomUndo(_Described):
    waiting: Annotated[list[str], Field(description="The owners who have yet to `vote`.")]


class RoomView(_Described):
    """A room as it stands. Its other fields serve the game's own page."""

    id: Annotated[str, Field(description="The room's page is `/r/{id}`.")]
    revision: Annotated[int, Field(description="Rises with each change. Send it with yours.")]
    phase: Annotated[
        Phase, Field(description="`join` in the lobby, `pick` while picking, `move` while racing.")
    ]
    seats: Annotated[list[RoomSeat], Field(description="In turn order, once the lobby closes.")]
    active: Annotated[
        int | None, Field(description="Whose turn it is, as an index into `seats` and `cars`.")
    ]
    targets: Annotated[
        list[RoomTarget], Field(description="That seat's choices: free starts, or legal moves.")
    ]
    cars: Annotated[list[RoomCar], Field(description="Empty until everyone has picked a start.")]
    first_turn: Annotated[
        int, Field(description="How many turns are left out of `turns`: 0, unless you ask.")
    ]
    rewound_at: Annotated[
        int, Field(description="Turns from a revision before this may have been taken back.")
    ]
    round: Annotated[int, Field(description="From 1. It is 0 before the race.")]
    par: Annotated[int | None, Field(description="The fewest moves to a clean finish, if known.")]
    deadline: Annotated[
        float | None, Field(description="When this turn's time runs out, by `/api/time`.")
    ]
    undo: Annotated[RoomUndo | None, Field(description="A request to take back a move.")]
