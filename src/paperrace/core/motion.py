"""A car's drive in the terms of physics: position, velocity and acceleration, round by round."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from paperrace.core.geometry import Point
from paperrace.core.race import Event, Race
from paperrace.core.rules import STILL, speed
from paperrace.core.track import Move


class Step(NamedTuple):
    """One round of a drive. Round 0 is the car standing at its start."""

    round: int
    position: Point
    """After the round. A car that crashed is where the rules put it."""
    velocity: Move
    """The move as it was played, even if the edge cut it short."""
    acceleration: Move | None
    """The change from the velocity before. None where the driver had no move to make."""
    event: Event | Literal["start"]

    @property
    def speed(self) -> int:
        """As the rules count it, with a diagonal as one cell."""
        return speed(self.velocity)

    @property
    def length(self) -> float:
        return math.hypot(*self.velocity)


def motion_of(race: Race, car: int) -> list[Step]:
    steps = [_standing(race.cars[car].start)]
    velocity = STILL
    for turn in race.turns:
        if turn.car == car and turn.event != "retired":
            change = None if turn.event == "missed" else difference(turn.move, velocity)
            steps.append(Step(turn.round, turn.after.position, turn.move, change, turn.event))
            velocity = turn.after.velocity
    return steps


def motion_along(points: Sequence[Point]) -> list[Step]:
    """For a line that never crashes, such as a fastest one."""
    steps = [_standing(point) for point in points[:1]]
    for number, (origin, point) in enumerate(pairwise(points), 1):
        move = difference(point, origin)
        steps.append(Step(number, point, move, difference(move, steps[-1].velocity), "moved"))
    return steps


def difference(first: Move, second: Move) -> Move:
    return first[0] - second[0], first[1] - second[1]


def _standing(point: Point) -> Step:
    return Step(0, point, STILL, None, "start")
