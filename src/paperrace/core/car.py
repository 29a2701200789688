"""One car, and what the track does to it when nobody else is in the way."""

from fractions import Fraction
from typing import Literal, NamedTuple

from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Rules, slides
from paperrace.core.track import Move, Track, Travel

Status = Literal["racing", "finished", "out"]


class Car(NamedTuple):
    """One car's state between turns. `velocity` is its last move, or (0, 0) if it stands."""

    name: str
    start: Point
    position: Point
    velocity: Move = STILL
    progress: int = 0
    """The gates that it has passed."""
    status: Status = "racing"
    turns_to_miss: int = 0
    was_hit: bool = False
    finished_in: int | None = None
    finished_at: Fraction | None = None
    """How far through its last move the car finished."""

    @property
    def misses_turn(self) -> bool:
        return self.turns_to_miss > 0


def standing_car(point: Point, *, name: str = "", progress: int = 0) -> Car:
    return Car(name=name, start=point, position=point, progress=progress)


def is_sliding(track: Track, car: Car) -> bool:
    """Whether oil decides the car's next move."""
    on_oil = track.on_oil(car.position)
    return car.status == "racing" and slides(car.velocity, on_oil=on_oil, hit=car.was_hit)


def open_moves(track: Track, rules: Rules, car: Car) -> tuple[Move, ...]:
    """The moves that a car may make next, sorted."""
    return rules.moves_after(car.velocity, on_oil=track.on_oil(car.position), hit=car.was_hit)


def advance(track: Track, rules: Rules, car: Car, move: Move) -> tuple[Car, Travel]:
    """The car at the end of a move, and whether the finish or the edge came first."""
    travel = track.travel(car.position, move, car.progress, rules.laps)
    position = car.position[0] + move[0], car.position[1] + move[1]
    moved = Car(
        name=car.name, start=car.start, position=position, velocity=move, progress=travel.progress
    )
    return moved, travel
