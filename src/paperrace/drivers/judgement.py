"""How good each legal move is, read from the table. Bots and the coach share this."""

from typing import NamedTuple

from paperrace.core.race import Car, Race, Turn
from paperrace.core.rules import speed
from paperrace.drivers.table import Table


class Option(NamedTuple):
    turn: Turn
    rounds: int
    """Rounds to the finish, this one and a missed one included."""


def rounds_left(table: Table, car: Car) -> int | None:
    left = table.moves_left(car)
    return None if left is None else left + car.misses_turn


def clean_options(table: Table, race: Race) -> list[Option]:
    """The moves after which the car can still finish without a crash, fastest first."""
    options = []
    for turn in race.outcomes.values():
        if turn.event not in ("crashed", "crashed-out"):
            rounds = rounds_left(table, turn.after)
            if rounds is not None:
                options.append(Option(turn, rounds + 1))
    return sorted(options, key=lambda option: (option.rounds, bool(option.turn.hit)))


def least_harm(table: Table, race: Race) -> Turn:
    """When a crash cannot be avoided: brake, and at the last stay in the race if that can be."""

    def harm(turn: Turn) -> tuple[int, int]:
        if turn.event == "crashed-out":
            return 3, 0
        if turn.event == "crashed":
            rounds = rounds_left(table, turn.after)
            return (2, 0) if rounds is None else (1, rounds)
        return 0, speed(turn.move) * 100 + abs(turn.move[0]) + abs(turn.move[1])

    return min(race.outcomes.values(), key=harm)
