"""Judging one car's moves, as they were written on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.core.errors import BadInput, IllegalMove, Message
from paperrace.core.geometry import Point
from paperrace.core.motion import difference
from paperrace.core.race import Race, Turn
from paperrace.core.rules import Rules, speed
from paperrace.core.track import Move, Track


class Fault(NamedTuple):
    number: int
    """Of the move, from 1. A missed turn is no move."""
    move: Move
    rule: str
    """The code of an `IllegalMove`."""
    message: Message


@dataclass(frozen=True)
class Verdict:
    race: Race
    """Up to the first illegal move."""
    fault: Fault | None = None

    @property
    def finished_in(self) -> int | None:
        return self.race.cars[0].finished_in

    @property
    def is_sound(self) -> bool:
        return self.fault is None and self.finished_in is not None

    @property
    def crashes(self) -> dict[int, Turn]:
        """By the number of the move."""
        played = (turn for turn in self.race.turns if turn.event != "missed")
        return {number: turn for number, turn in enumerate(played, 1) if turn.crashed}


def judge(track: Track, rules: Rules, start: Point, moves: Iterable[Move]) -> Verdict:
    if start not in track.starts:
        raise BadInput(
            "not-a-start",
            "{point} is not a start point of this track. They are: {starts}.",
            point=start,
            starts=[*track.starts[:16], *["…"] * (len(track.starts) > 16)],
        )
    race = Race.start(track, rules, starts=[start])
    for number, move in enumerate(moves, 1):
        try:
            race = race.play(move)
        except IllegalMove as error:
            reason = _reason(race, move, error)
            message = Message(
                "Move {number}, {move}, is illegal: {reason}.",
                number=number,
                move=move,
                reason=reason,
            )
            return Verdict(race, Fault(number, move, error.code, message))
    return Verdict(race)


def _reason(race: Race, move: Move, error: IllegalMove) -> object:
    [car] = race.cars
    if car.finished_in:
        return Message("the car has already finished")
    if race.is_over:
        return Message("the car has already crashed out")
    if not race.turns and speed(difference(move, car.start)) <= 1:
        return Message("it looks like a point, and a move is the new point minus the old")
    reason = error.message.params["reason"]
    if race.turns and race.turns[-1].event in ("crashed", "missed"):
        return Message(
            "the move before it crashed and stopped the car, and {reason}", reason=reason
        )
    return reason
