"""Hints, warnings, and where a driver lost time."""

import math
from collections.abc import Container
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from paperrace.bots.move_ranking import (
    Option,
    clean_options,
    distance_to_go,
    least_harm,
    rounds_left,
)
from paperrace.bots.traffic import round_standing_cars
from paperrace.core.car import standing_car
from paperrace.core.geometry import Point
from paperrace.core.race import Race, Turn
from paperrace.core.track import Move
from paperrace.solver import MovesToGo, Solution

Cause = Literal["start", "line", "crash", "ram", "rammed", "blocked", "out"]


@dataclass(frozen=True)
class Loss:
    round: int
    """0 for the choice of a start point."""
    origin: Point
    end: Point
    cost: int | None
    """In rounds. Below 0 where a crash was quicker than braking; None if the car never got home."""
    cause: Cause


def hint(table: MovesToGo, race: Race, barred: Container[Move] = ()) -> Move:
    """A fastest move; among equals, one that gains ground and goes straight on."""
    allowed = [each for each in clean_options(table, race) if each.turn.move not in barred]
    options = round_standing_cars(table, race, allowed)
    if not options:
        return least_harm(table, race).move
    vx, vy = race.car.velocity

    def awkwardness(option: Option) -> tuple[float, ...]:
        turn = option.turn
        dx, dy = turn.move
        swerve = abs(math.atan2(vx * dy - vy * dx, vx * dx + vy * dy)) if vx or vy else 0
        return option.rounds, len(turn.hit), distance_to_go(table, turn.after), swerve, abs(dx * dy)

    return min(options, key=awkwardness).turn.move


def is_taking_run_up(table: MovesToGo, race: Race) -> bool:
    """Whether the car to move is behind the start line, and got there by a fastest move."""
    car = race.car
    if car.progress >= 0:
        return False
    own = (turn.after for turn in reversed(race.turns) if turn.car == race.to_move)
    latest = [*islice(own, 2), standing_car(car.start)]
    left = table.moves_left(car)
    return len(latest) > 1 and left is not None and table.moves_left(latest[1]) == left + 1


def shortcut(table: MovesToGo, race: Race, index: int) -> Cause | None:
    """If a car finished under par, the mishap that stopped it quicker than brakes could."""
    rounds = race.cars[index].finished_in
    if rounds is None or rounds >= (table.par or 0):
        return None
    best = min(losses(table, race, index), key=lambda loss: loss.cost or 0, default=None)
    return best.cause if best else None


def doomed_moves(table: MovesToGo, race: Race) -> list[Move]:
    """The moves that do not crash yet, but after which a crash can no longer be avoided."""
    return [
        move
        for move, turn in race.outcomes.items()
        if turn.event == "moved" and not table.can_go_on(turn.after)
    ]


def fastest_points(table: MovesToGo, prefer: Point | None = None) -> list[Point]:
    """The points of a line that makes par, from the preferred start point if that allows it."""
    par = table.par
    starts = [start for start, length in table.start_pars.items() if length == par]
    if par is None:
        return []
    start = prefer if prefer is not None and prefer in starts else starts[0]
    return list(Solution(par, start, tuple(table.line_from(standing_car(start)))).points)


def losses(table: MovesToGo, race: Race, index: int) -> list[Loss]:
    """For a car that finished, the costs add up to its finishing round less par.

    A crash is charged to the move that made it unavoidable, unless a ram came first.
    """
    start = race.cars[index].start
    due, par = table.start_pars[start], table.par
    if due is None or par is None:
        return []
    found = [Loss(0, start, start, due - par, "start")] if due > par else []
    car = standing_car(start)
    driven = 0
    blame: tuple[Turn, Cause] | None = None
    cars = [standing_car(each.start) for each in race.cars]
    for turn in race.turns:
        before, cars[turn.car] = tuple(cars), turn.after
        if turn.car == index and turn.event != "retired":
            car, driven = turn.after, turn.round
        elif index in turn.hit:
            car = car._replace(was_hit=True)
        else:
            continue
        left = rounds_left(table, car)
        cause: Cause = "rammed" if turn.car != index else "ram" if turn.hit else "line"
        if blame is None and cause != "rammed" and (left is None or turn.event == "crashed"):
            cause = "crash"
        is_loss = (
            blame is None and turn.event != "missed" and (left is None or driven + left != due)
        )
        if is_loss and _was_blocked(
            table, Race(race.track, race.rules, before, to_move=index), turn
        ):
            cause = "blocked"
        was_spared = left is not None and not turn.crashed
        if blame is None or was_spared:
            blame = turn, cause
        if left is not None:
            if driven + left != due:
                found.append(_loss(*blame, driven + left - due))
            due, blame = driven + left, None
    if blame:
        found.append(_loss(blame[0], "out", None))
    return found


def _was_blocked(table: MovesToGo, before: Race, turn: Turn) -> bool:
    """Whether other cars left the driver nothing better than this turn."""
    if not before.rules.blocks or set(before.moves_open_to(before.car)) <= before.outcomes.keys():
        return False
    left = None if turn.crashed else rounds_left(table, turn.after)
    return all(left is not None and each.rounds > left for each in clean_options(table, before))


def _loss(turn: Turn, cause: Cause, cost: int | None) -> Loss:
    end = turn.origin[0] + turn.move[0], turn.origin[1] + turn.move[1]
    return Loss(turn.round, end if cause == "rammed" else turn.origin, end, cost, cause)
