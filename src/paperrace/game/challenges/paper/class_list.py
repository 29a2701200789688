"""A class's list: one track, one set of rules, and each pupil's lap."""

from dataclasses import dataclass

from paperrace.core.car import Status
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import next_gate
from paperrace.core.verdict import Verdict
from paperrace.game.challenges.results import Drive, drive_of
from paperrace.solver import checkpoints

MOST_LAPS = 1000


@dataclass(frozen=True, kw_only=True)
class ClassList:
    id: str
    owner: str
    name: str
    track_id: str
    rules: Rules
    challenge: str | None = None
    """Whose table shows its valid laps. The two then have the same rules."""


@dataclass(frozen=True, kw_only=True)
class Mark:
    """What the engine made of a lap, under its list's rules."""

    drive: Drive
    status: Status
    crashes: int
    illegal: int | None = None
    checkpoint: int | None = None
    """The number of the one that a car which is still racing has yet to cross."""

    @property
    def is_sound(self) -> bool:
        return self.illegal is None and self.drive.rounds is not None


@dataclass(frozen=True, kw_only=True)
class Lap:
    """With its start and moves as they were typed."""

    id: int | None = None
    name: str
    start: str
    moves: str
    mark: Mark | None = None
    """None until a list that came from a browser is opened."""


def mark_of(verdict: Verdict) -> Mark:
    return Mark(
        drive=drive_of(verdict.race),
        status=verdict.race.cars[0].status,
        crashes=len(verdict.crashes),
        illegal=verdict.fault and verdict.fault.number,
        checkpoint=checkpoint_due(verdict.race),
    )


def checkpoint_due(race: Race) -> int | None:
    (car,) = race.cars
    gate, gates = next_gate(race.track, car.progress), checkpoints(race.track)
    is_due = car.status == "racing" and car.progress >= 0 and gate in gates
    return gates.index(gate) + 1 if is_due else None
