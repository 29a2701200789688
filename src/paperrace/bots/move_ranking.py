"""How good each legal move is, read from the table. Bots and the coach share this."""

import math
from typing import NamedTuple

from paperrace.core.car import Car, advance, standing_car
from paperrace.core.motion import difference
from paperrace.core.race import Race, Turn
from paperrace.core.rules import STILL, speed
from paperrace.solver import MovesToGo

_PATIENCE = 8


class Option(NamedTuple):
    turn: Turn
    rounds: int
    """Rounds to the finish, this one and a missed one included."""


def rivals_in(race: Race) -> list[Car]:
    """Those of the car to move that are still racing."""
    return [car for n, car in enumerate(race.cars) if car.status == "racing" and n != race.to_move]


def rounds_left(table: MovesToGo, car: Car) -> int | None:
    left = table.moves_left(car)
    return None if left is None else left + car.misses_turn


def clean_options(table: MovesToGo, race: Race) -> list[Option]:
    """The moves after which the car can still finish without a crash, fastest first."""
    options = []
    for turn in race.outcomes.values():
        if not turn.crashed:
            rounds = rounds_left(table, turn.after)
            if rounds is not None:
                options.append(Option(turn, rounds + 1))
    return sorted(options, key=lambda option: (option.rounds, bool(option.turn.hit)))


def distance_to_go(table: MovesToGo, car: Car) -> float:
    """How far round a car is, whatever its speed: the moves to go if it stood still."""
    if car.status != "racing":
        return 0
    left = table.moves_left(standing_car(car.position, progress=car.progress))
    return math.inf if left is None else left


def least_harm(table: MovesToGo, race: Race) -> Turn:
    """When a crash cannot be avoided: brake, and at the last stay in the race if that can be."""

    def harm(turn: Turn) -> tuple[int, int]:
        if turn.event == "crashed-out":
            return 3, 0
        if turn.event == "crashed":
            rounds = rounds_left(table, turn.after)
            return (2, 0) if rounds is None else (1, rounds)
        return 0, speed(turn.move) * 100 + abs(turn.move[0]) + abs(turn.move[1])

    return min(race.outcomes.values(), key=harm)


def is_stuck(race: Race) -> bool:
    """Whether the car keeps coming back to one point, as cars that wait for each other do."""
    recent = race.turns[-_PATIENCE * len(race.cars) :]
    visits = [turn for turn in recent if turn.car == race.to_move and turn.event != "missed"]
    return sum(turn.origin == race.car.position for turn in visits) >= 3


def unblockable(table: MovesToGo, race: Race, options: list[Option]) -> list[Option]:
    """The options after which rivals cannot take every clean move and force a crash."""
    rivals = rivals_in(race)
    contested = {
        (car.position[0] + dx, car.position[1] + dy)
        for car in rivals
        for dx, dy in ((STILL,) if car.misses_turn else race.moves_open_to(car))
    }

    def has_way_out(car: Car, depth: int) -> bool:
        if car.status != "racing" or speed(car.velocity) <= 1:
            return True
        x, y = car.position
        ways = [
            move for move in race.moves_open_to(car) if table.moves_via((x, y), move, car.progress)
        ]
        free = [(dx, dy) for dx, dy in ways if (x + dx, y + dy) not in contested]
        # With a single way on, the same question comes up a move later.
        if len(free) == 1 and depth:
            ahead, travel = advance(race.track, race.rules, car, free[0])
            return travel.finishes_at is not None or has_way_out(ahead, depth - 1)
        return bool(free) and (len(free) > 1 or not any(_follows(each, car) for each in rivals))

    return [option for option in options if has_way_out(option.turn.after, 1)]


def _follows(rival: Car, car: Car) -> bool:
    return speed(difference(rival.position, car.position)) <= 3 * speed(rival.velocity) + 6
