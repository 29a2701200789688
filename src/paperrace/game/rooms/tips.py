"""What a guided driver is told on each turn."""

from dataclasses import dataclass
from typing import Literal

from paperrace.bots import coach
from paperrace.core.car import Car, advance
from paperrace.core.race import Race
from paperrace.core.rules import STILL, speed
from paperrace.core.track import Move, Spot
from paperrace.solver import MovesToGo

Advice = Literal["go", "faster", "brake", "turn", "brake-and-turn", "coast", "finish", "too-fast"]

_CALM_TURNS = 2
_RUNAWAY_MOVES = 2


@dataclass(frozen=True)
class Tip:
    """A fastest move from wherever the car is, and what kind of move that is."""

    advice: Advice
    move: Move
    crash: tuple[Spot, ...]
    """Once in a drive: the line of a car that speeds on from here, up to the edge."""


def tip_for(table: MovesToGo, race: Race) -> Tip:
    move = coach.hint(table, race)
    turn = race.outcomes[move]
    if turn.event == "finished":
        return Tip("finish", move, ())
    if turn.crashed or table.moves_left(turn.after) is None:
        return Tip("too-fast", move, ())
    earlier = [each.after for each in race.turns[_CALM_TURNS - 1 : -1]]
    knows = any(each.crashed for each in race.turns) or any(_runaway(race, car) for car in earlier)
    crash = () if knows or len(race.turns) < _CALM_TURNS else _runaway(race, race.car)
    return Tip(_kind_of_move(race.car.velocity, move), move, crash)


def _runaway(race: Race, car: Car) -> tuple[Spot, ...]:
    """Empty unless going straight on, faster still, ends in a crash very soon."""
    line: list[Spot] = [car.position]
    dx, dy = car.velocity
    for _ in range(_RUNAWAY_MOVES if dx or dy else 0):
        x, y = car.position
        move = max(
            race.moves_open_to(car),
            key=lambda each: (each[0] * dx + each[1] * dy, -abs(each[0] * dy - each[1] * dx)),
        )
        car, travel = advance(race.track, race.rules, car, move)
        if travel.crashes_at is not None:
            share = float(travel.crashes_at)
            return *line, (x + move[0] * share, y + move[1] * share)
        if car.status != "racing":
            break
        line.append(car.position)
    return ()


def _kind_of_move(last: Move, move: Move) -> Advice:
    if last == STILL:
        return "go"
    if move == last:
        return "coast"
    turns = last[0] * move[1] != last[1] * move[0]
    if speed(move) < speed(last):
        return "brake-and-turn" if turns else "brake"
    return "turn" if turns else "faster"
