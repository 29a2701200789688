"""What the solver and the road say about a race as it stands. It is worked out, never stored."""

from dataclasses import dataclass

from paperrace.bots import coach
from paperrace.bots.standings import ranks, ranks_by_road
from paperrace.core.car import standing_car
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.track import Gate, Move, Track, next_gate
from paperrace.game.rooms.tips import Tip, tip_for
from paperrace.solver import MovesToGo, Route

_CELLS_AHEAD = 14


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
    safe: frozenset[Move] = frozenset()
    run_up: bool = False
    """Whether the car to move went behind the line because that is fastest."""
    shortcuts: tuple[coach.Cause | None, ...] = ()
    """For each car that beat par, how."""
    tip: Tip | None = None
    checkpoint: Checkpoint | None = None


def before_the_start(track: Track, route: Route) -> Outlook:
    return Outlook(route.ahead_of(track, standing_car(track.starts[0]), _CELLS_AHEAD))


def outlook_of(race: Race, route: Route, table: MovesToGo | None, *, guided: bool) -> Outlook:
    road_ahead = () if race.is_over else route.ahead_of(race.track, race.car, _CELLS_AHEAD)
    checkpoint = None if race.is_over else _next_checkpoint(race, route)
    if checkpoint and checkpoint.missed:
        road_ahead = ()
    if table is None:
        return Outlook(road_ahead, ranks_by_road(route, race), checkpoint=checkpoint)
    return Outlook(
        road_ahead=road_ahead,
        ranks=ranks(table, race),
        doomed=frozenset(coach.doomed_moves(table, race)),
        safe=frozenset(
            move
            for move, turn in race.outcomes.items()
            if not turn.crashed and table.can_go_on(turn.after)
        ),
        run_up=not race.is_over and coach.is_taking_run_up(table, race),
        shortcuts=tuple(coach.shortcut(table, race, index) for index in range(len(race.cars))),
        tip=tip_for(table, race) if guided and not race.is_over else None,
        checkpoint=checkpoint,
    )


def _next_checkpoint(race: Race, route: Route) -> Checkpoint | None:
    track = race.track
    gate = next_gate(track, max(race.car.progress, 0))
    for number, index in enumerate(route.checkpoints, 1):
        if index >= gate:
            is_due = index == gate and race.car.progress >= 0
            missed = is_due and route.has_missed_gate(track, race.car)
            return Checkpoint(number, track.gates[index], missed)
    return None
