"""What the solver and the road say about a race as it stands. It is worked out, never stored."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from paperrace.bots import coach
from paperrace.bots.move_ranking import distance_to_go
from paperrace.bots.standings import ranks, ranks_by_road
from paperrace.core.car import standing_car
from paperrace.core.geometry import Point
from paperrace.core.race import Race, Turn
from paperrace.core.track import Gate, Move, Track, next_gate
from paperrace.game.rooms.co_driver import PaceNotes, gains, pace_notes, road_ahead
from paperrace.game.rooms.tips import Tip, tip_for
from paperrace.solver import MovesToGo, Route

_CELLS_AHEAD = 14
_WRONG_WAY_DEGREES = 105

Slip = Literal["misses", "loses"]
"""What a move does to a checkpoint: it drives past the next one, or back through the last."""


@dataclass(frozen=True)
class Checkpoint:
    """One that the car to move must cross before any other."""

    number: int
    gate: Gate
    missed: bool


@dataclass(frozen=True)
class Outlook:
    road_ahead: tuple[Point, ...] = ()
    """Down the middle of the road, from beside the car that is to move."""
    ranks: tuple[int | None, ...] = ()
    doomed: frozenset[Move] = frozenset()
    """The moves that do not crash yet, but after which a crash cannot be avoided."""
    within_rails: frozenset[Move] = frozenset()
    """Only for a driver who has guard rails."""
    slips: dict[Move, tuple[Slip, int]] = field(default_factory=dict)
    """Each with the checkpoint's number."""
    run_up: bool = False
    """Whether the car to move went behind the line because that is fastest."""
    shortcuts: tuple[coach.Cause | None, ...] = ()
    """For each car that beat par, how."""
    tip: Tip | None = None
    checkpoint: Checkpoint | None = None
    pace_notes: PaceNotes | None = None
    gains: dict[Move, int] = field(default_factory=dict)


def before_the_start(track: Track, route: Route) -> Outlook:
    car = standing_car(track.starts[0])
    road = road_ahead(track, route, car)
    return Outlook(road[:_CELLS_AHEAD], pace_notes=pace_notes(track, route, car, 1, road))


def outlook_of(
    race: Race, route: Route, table: MovesToGo | None, *, guided: bool, rails: bool, spoken: bool
) -> Outlook:
    """`spoken` is for a person's move, which has a co-driver."""
    road = () if race.is_over else road_ahead(race.track, route, race.car)
    checkpoint = None if race.is_over else _next_checkpoint(race, route)
    is_lost = checkpoint and checkpoint.missed
    seen = Outlook(
        road_ahead=() if is_lost else road[:_CELLS_AHEAD],
        slips={} if is_lost else _slips(race, route),
        checkpoint=checkpoint,
        pace_notes=pace_notes(race.track, route, race.car, race.rules.laps, road)
        if spoken
        else None,
        gains=gains(race, route) if spoken else {},
    )
    if table is None:
        return replace(seen, ranks=ranks_by_road(route, race))
    return replace(
        seen,
        ranks=ranks(table, race),
        doomed=frozenset(coach.doomed_moves(table, race)),
        within_rails=_within_rails(table, race, seen.road_ahead, seen.slips)
        if rails
        else frozenset(),
        run_up=not race.is_over and coach.is_taking_run_up(table, race),
        shortcuts=tuple(coach.shortcut(table, race, index) for index in range(len(race.cars))),
        tip=tip_for(table, race) if guided and not race.is_over else None,
    )


def _within_rails(
    table: MovesToGo, race: Race, road: Sequence[Point], slips: Collection[Move]
) -> frozenset[Move]:
    """Safe moves that ram nobody and lead onward. A wish that no move meets is dropped."""
    turns = race.outcomes
    safe = {m for m, turn in turns.items() if not turn.crashed and table.can_go_on(turn.after)}
    polite = {move for move in safe if not turns[move].hit} or safe
    onward = {
        move
        for move in polite
        if move not in slips and not _is_wrong_way(table, race, turns[move], road)
    }
    # Standing still is no way on, or a car that must back out would stay there for ever.
    return frozenset(onward if onward - {(0, 0)} else polite)


def _is_wrong_way(table: MovesToGo, race: Race, turn: Turn, road: Sequence[Point]) -> bool:
    if turn.event == "finished" or not any(turn.move):
        return False
    lost = distance_to_go(table, turn.after) - distance_to_go(table, race.car)
    if len(road) < 2:  # As after a missed checkpoint.
        return lost > 0
    if turn.after.progress < race.car.progress:
        return True
    (ax, ay), (bx, by), (dx, dy) = road[0], road[:4][-1], turn.move
    ax, ay = bx - ax, by - ay
    angle = math.degrees(abs(math.atan2(ax * dy - ay * dx, ax * dx + ay * dy)))
    # The middle of the road may lead round the other side of an island.
    return angle > _WRONG_WAY_DEGREES and not lost < 0


def _slips(race: Race, route: Route) -> dict[Move, tuple[Slip, int]]:
    numbers = {index: number for number, index in enumerate(route.checkpoints, 1)}
    slips: dict[Move, tuple[Slip, int]] = {}
    for move, turn in race.outcomes.items() if numbers else ():
        after = turn.after
        number = numbers.get(next_gate(race.track, after.progress))
        if not number or after.progress < 0 or turn.crashed or after.status != "racing":
            continue
        if after.progress < race.car.progress:
            slips[move] = "loses", number
        elif route.has_missed_gate(race.track, after):
            slips[move] = "misses", number
    return slips


def _next_checkpoint(race: Race, route: Route) -> Checkpoint | None:
    track = race.track
    gate = next_gate(track, max(race.car.progress, 0))
    for number, index in enumerate(route.checkpoints, 1):
        if index >= gate:
            is_due = index == gate and race.car.progress >= 0
            missed = is_due and route.has_missed_gate(track, race.car)
            return Checkpoint(number, track.gates[index], missed)
    return None
