"""What a guided driver is told on each turn."""

from dataclasses import dataclass
from typing import Literal

from paperrace.bots import coach
from paperrace.core.race import Race
from paperrace.core.rules import STILL, speed
from paperrace.core.track import Move
from paperrace.solver import MovesToGo

Advice = Literal["go", "faster", "brake", "turn", "brake-and-turn", "coast", "finish", "too-fast"]


@dataclass(frozen=True)
class Tip:
    """A fastest move from wherever the car is, and what kind of move that is."""

    advice: Advice
    move: Move


def tip_for(table: MovesToGo, race: Race) -> Tip:
    move = coach.hint(table, race)
    turn = race.outcomes[move]
    if turn.event == "finished":
        return Tip("finish", move)
    if turn.crashed or table.moves_left(turn.after) is None:
        return Tip("too-fast", move)
    return Tip(_kind_of_move(race.car.velocity, move), move)


def _kind_of_move(last: Move, move: Move) -> Advice:
    if last == STILL:
        return "go"
    if move == last:
        return "coast"
    turns = last[0] * move[1] != last[1] * move[0]
    if speed(move) < speed(last):
        return "brake-and-turn" if turns else "brake"
    return "turn" if turns else "faster"
