"""What marking says of a lap from paper, and of a class's list."""

from collections.abc import Container, Sequence
from typing import Any

from typing_extensions import TypedDict

from paperrace.bots.coach import Loss
from paperrace.core.car import Status
from paperrace.core.geometry import Point
from paperrace.core.track import Move
from paperrace.game.challenges.paper.class_list import Lap, Mark
from paperrace.game.players.names import name_key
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
    solvable: bool
    fault: FaultView | None
    crashes: Sequence[int]
    status: Status
    checkpoint: int | None
    """The number of the one that it has yet to cross."""
    lost_on: int | None
    """The move by which it drove back through that one, if it did."""
    start: Point
    position: Point
    moves: list[Move]
    """All that were given."""
    turns: list[TurnView]
    targets: list[TargetView]
    losses: Sequence[Loss]
    fastest: Sequence[Point]


class MarkView(TypedDict):
    illegal: int | None
    finished_in: int | None
    status: Status
    crashes: int
    checkpoint: int | None


class LapView(TypedDict):
    id: int | None
    name: str
    start: str
    moves: str
    mark: MarkView | None
    """Null if it cannot be read."""
    on_screen: bool
    """Someone of its name has entered the list's challenge, and the two share a row there."""


class ChallengeChoice(TypedDict):
    id: str
    title: str
    has_same_rules: bool


@view
class ClassListView(TypedDict):
    id: str
    name: str
    rules: dict[str, Any]
    rules_are_fixed: bool
    """By its challenge, which has other tracks or has been entered on a screen."""
    par: int | None
    challenge: str | None
    """Whose table shows its valid laps."""
    challenges: list[ChallengeChoice]
    """Those that could."""
    laps: list[LapView]


class RefusedLap(TypedDict):
    name: str
    reason: str


@view
class AddedLaps(TypedDict):
    added: int
    refused: list[RefusedLap]


def lap_view(lap: Lap, entered: Container[str]) -> LapView:
    return {
        "id": lap.id,
        "name": lap.name,
        "start": lap.start,
        "moves": lap.moves,
        "mark": _mark_view(lap.mark) if lap.mark else None,
        "on_screen": name_key(lap.name) in entered,
    }


def _mark_view(mark: Mark) -> MarkView:
    return {
        "illegal": mark.illegal,
        "finished_in": mark.drive.rounds,
        "status": mark.status,
        "crashes": mark.crashes,
        "checkpoint": mark.checkpoint,
    }
