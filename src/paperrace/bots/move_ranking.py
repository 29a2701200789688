"""How good each legal move is, read from the table. Bots and the coach share this."""

import math
from typing import NamedTuple

from paperrace.core.car import Car, open_moves, standing_car
from paperrace.core.race import Race, Turn
from paperrace.core.rules import speed
from paperrace.core.track import Move
from paperrace.solver import MovesToGo


class Option(NamedTuple):
    turn: Turn
    rounds: int
    """Rounds to the finish, this one and missed ones included."""


def rivals_in(race: Race) -> list[Car]:
    """Those of the car to move that are still racing."""
    return [car for n, car in enumerate(race.cars) if car.status == "racing" and n != race.to_move]


def rounds_left(table: MovesToGo, car: Car) -> int | None:
    left = table.moves_left(car)
    return None if left is None else left + car.turns_to_miss


def clean_lengths(table: MovesToGo, car: Car) -> dict[Move, int]:
    """The moves to go by way of each move that has a clean finish, if nobody is in the way."""
    moves = open_moves(table.track, table.rules, car)
    return {move: n for move in moves if (n := table.moves_via(car.position, move, car.progress))}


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
