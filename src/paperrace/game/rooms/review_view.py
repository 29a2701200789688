"""Advice during a race, and what is said of a drive after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from paperrace.bots.coach import Loss
from paperrace.core.geometry import Point
from paperrace.core.race import Event
from paperrace.core.track import Move
from paperrace.game.runtime.views import view


@view
class AdviceView(TypedDict):
    revision: int
    hint: Move
    """A best move for whoever is to move."""
    doomed: list[Move]
    """The moves after which a crash cannot be avoided."""
    run_up: bool


@dataclass(frozen=True)
class ReviewedLoss(Loss):
    """A move that cost time."""

    try_again: bool
    """Whether it can be set as a puzzle."""


class CarReview(TypedDict):
    fastest: Sequence[Point]
    losses: list[ReviewedLoss]


@view
class ReviewView(TypedDict):
    revision: int
    race: int
    """The revision at which this race began."""
    cars: list[CarReview]


@view
class StepView(TypedDict):
    round: int
    position: Point
    velocity: Move
    acceleration: Move | None
    event: Event | Literal["start"]
    speed: int
    length: float
    note: str
