"""Turns and moves as a board is sent them, in a room, a puzzle or a marked lap."""

from collections.abc import Iterator, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paperrace.core.car import is_sliding, standing_car
from paperrace.core.geometry import Point
from paperrace.core.options import Restart
from paperrace.core.race import Event, Race, Turn
from paperrace.core.stints import STINT
from paperrace.core.track import Move, Spot
from paperrace.drawing.trails import stopping_place
from paperrace.game.rooms.outlook import Slip


class TurnView(TypedDict):
    """What one car did in one round."""

    car: int
    round: int
    event: Event
    crashed: bool
    slid: bool
    """Whether oil decided the move."""
    origin: Point
    move: Move
    stop: Spot
    """Where its line ends."""
    end: Spot
    """Where the car is put."""
    hit: Sequence[int]
    """The cars that it rammed."""
    to_miss: int
    """How many turns the car must miss after this one."""


class TargetView(TypedDict):
    """A free start point, or a legal move."""

    to: Point
    """The point aimed at. To pick a start, send it as `point`."""
    move: NotRequired[Move]
    """dx and dy: the new velocity, to be sent as `move`. A start has none."""
    event: Event | Literal["start"]
    """What choosing it leads to."""
    crashed: bool
    stop: Spot
    hit: Sequence[int]
    to_miss: NotRequired[int]
    """How many turns it costs."""
    restart: NotRequired[Restart]
    """Where a crash puts the car."""
    next: list[Point]
    """The points that the car could aim at after it."""
    oil: NotRequired[bool]
    doomed: NotRequired[bool]
    """A crash cannot be avoided after it. Only a driver with help is told."""
    barred: NotRequired[bool]
    """It is behind guard rails."""
    slip: NotRequired[tuple[Slip, int] | None]
    """It `misses` the checkpoint of that number, or `loses` it by driving back through it."""
    gain: NotRequired[int | None]
    """Cells by which it shortens the way by road to the next gate. Below 0 it loses ground."""


def turn_view(turn: Turn, *, slid: bool = False) -> TurnView:
    stop = _stop(turn)
    return {
        "car": turn.car,
        "round": turn.round,
        "event": turn.event,
        "crashed": turn.crashed,
        "slid": slid,
        "origin": turn.origin,
        "move": turn.move,
        "stop": stop,
        "end": stop if turn.event in ("crashed-out", "finished") else turn.after.position,
        "hit": turn.hit,
        "to_miss": turn.after.turns_to_miss,
    }


def turns_from(race: Race, first: int) -> Iterator[TurnView]:
    cars = [standing_car(car.start) for car in race.cars]
    # That far back, each car has had a turn, even in stints.
    since = max(first - (STINT + 1) * len(cars), 0) if race.track.oil else first
    for index, turn in enumerate(race.turns[since:], since):
        if index >= first:
            yield turn_view(turn, slid=any(turn.move) and is_sliding(race.track, cars[turn.car]))
        cars[turn.car] = turn.after
        for victim in turn.hit:
            cars[victim] = cars[victim]._replace(was_hit=True)


def start_view(point: Point) -> TargetView:
    return {
        "to": point,
        "stop": point,
        "event": "start",
        "crashed": False,
        "hit": [],
        "next": [],
    }


def target_view(race: Race, turn: Turn) -> TargetView:
    (x, y), (dx, dy), after = turn.origin, turn.move, turn.after
    following = race.moves_open_to(after) if turn.event == "moved" else ()
    return {
        "move": turn.move,
        "to": (x + dx, y + dy),
        "stop": _stop(turn),
        "event": turn.event,
        "crashed": turn.crashed,
        "hit": turn.hit,
        "to_miss": after.turns_to_miss,
        "restart": race.rules.restart,
        "oil": is_sliding(race.track, after),
        "next": [(x + dx + nx, y + dy + ny) for nx, ny in following],
    }


def _stop(turn: Turn) -> Spot:
    x, y = stopping_place(turn)
    return round(x, 2), round(y, 2)
