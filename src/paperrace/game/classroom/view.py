"""What marking says of a lap from paper."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from paperrace.bots.coach import Loss
from paperrace.core.car import Status
from paperrace.core.geometry import Point
from paperrace.core.track import Move
from paperrace.game.rooms.race_view import TargetView, TurnView
from paperrace.game.runtime.views import view


class FaultView(TypedDict):
    move: Move
    rule: str
    message: str


@view
class VerdictView(TypedDict):
    """`illegal`, `finished_in` and `par` are as from `paperrace check`."""

    illegal: int | None
    finished_in: int | None
    par: int | None
    fault: FaultView | None
    crashes: Sequence[int]
    status: Status
    start: Point
    position: Point
    moves: list[Move]
    """All that were given."""
    turns: list[TurnView]
    targets: list[TargetView]
    losses: Sequence[Loss]
    fastest: Sequence[Point]


class RefusedLap(TypedDict):
    name: str
    reason: str


@view
class AddedLaps(TypedDict):
    added: int
    refused: list[RefusedLap]
