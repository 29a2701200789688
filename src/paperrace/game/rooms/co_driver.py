"""What a driver who cannot see the board is told of the road. It never asks the solver."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from paperrace.core.arrays import Floats
from paperrace.core.car import Car
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import DIRECTIONS
from paperrace.core.track import Move, Track, goal_of
from paperrace.game.runtime.views import view
from paperrace.solver import Route
from paperrace.tracks import curves

Shape = Literal["straight", "gentle", "sharp", "hairpin", "long", "finish"]

_POINTS_AHEAD = 50
_MOST_NOTES = 3
_FAR_ENOUGH = 14
"""Cells. A note that begins further away can wait."""
_OFF_THE_ROUTE = 5
_STRAIGHT_DEGREES = 3.5
"""To a cell."""
_LEAST_BEND, _SHARP_BEND, _HAIRPIN = 28, 65, 135
_LONG_BEND_DEGREES = 9
"""To a cell. A bend that turns more slowly is long, and not sharp."""
_SHORTEST_STRAIGHT = 3
_OIL_REACH = 3


@dataclass(frozen=True)
class Note:
    shape: Shape
    cells: int = 0
    side: Literal["left", "right"] | None = None
    """As the driver sees it."""


@dataclass(frozen=True)
class PaceNotes:
    heading: Move
    """Which of the eight ways the road leads from the car."""
    notes: tuple[Note, ...]
    oil_in: int | None
    """Cells."""


@view
class SurroundingsView(TypedDict):
    pace_notes: PaceNotes | None
    clear: list[tuple[Move, int]]
    """For each of the eight ways, how many cells the car could go without touching the edge."""


def pace_notes(track: Track, route: Route, car: Car, laps: int) -> PaceNotes | None:
    ground = route.ground(track, car)
    points: Sequence[Point] = route.ahead_of(track, car, _POINTS_AHEAD)
    is_lost = route.checkpoints and car.progress >= 0 and route.has_missed_gate(track, car)
    # The middle of the road may lead round the other side of an island.
    if is_lost or not points or math.dist(points[0], car.position) > _OFF_THE_ROUTE:
        points = ground.way_from(car.position, _POINTS_AHEAD)
    if len(points) < 2:
        return None
    is_last_gate = car.progress >= goal_of(track, laps) - (not track.finish_areas)
    is_near = (ground.cells_from(car.position) or math.inf) < _POINTS_AHEAD
    finishes = is_last_gate and is_near and route.finishes and route.points[-1] in points[1:]
    if finishes:
        points = points[: points.index(route.points[-1], 1) + 1]
    line = curves.resampled(curves.blurred(np.array(points, dtype=float), False, 6), False, 1)
    dx, dy = line[2] - line[0]
    heading = max(DIRECTIONS, key=lambda way: (way[0] * dx + way[1] * dy) / math.hypot(*way))
    notes = [*_notes_along(line), *[Note("finish")] * finishes]
    return PaceNotes(heading, tuple(islice(_near(notes), _MOST_NOTES)), _oil_in(track, line))


def _notes_along(line: Floats) -> Iterator[Note]:
    steps = np.diff(line, axis=0)
    step = math.hypot(*steps[0])
    degrees = np.degrees(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))))
    turns = np.convolve(np.pad(degrees, 2, mode="edge"), np.ones(5) / 5, "valid").tolist()
    straight = step
    for side, run in groupby(turns, lambda turn: np.sign(turn) * (abs(turn) > _STRAIGHT_DEGREES)):
        bend = [*run]
        cells, angle = len(bend) * step, abs(sum(bend))
        if not side or angle < _LEAST_BEND:
            straight += cells
            continue
        if straight >= _SHORTEST_STRAIGHT:
            yield Note("straight", round(straight))
        straight = 0
        yield Note(_shape(angle, cells), round(cells), "left" if side > 0 else "right")
    if straight >= _SHORTEST_STRAIGHT:
        yield Note("straight", round(straight))


def _shape(angle: float, cells: float) -> Shape:
    if angle < _SHARP_BEND:
        return "gentle"
    if angle / cells < _LONG_BEND_DEGREES:
        return "long"
    return "sharp" if angle < _HAIRPIN else "hairpin"


def _near(notes: list[Note]) -> Iterator[Note]:
    """A straight is never the last, since what matters is what ends it."""
    cells = 0
    for note in notes:
        yield note
        cells += note.cells
        if cells >= _FAR_ENOUGH and note.shape != "straight":
            return


def _oil_in(track: Track, line: Floats) -> int | None:
    if not track.oil:
        return None
    gaps = curves.gaps_to(line[1:_FAR_ENOUGH], np.vstack(track.oil))
    return next((cells for cells, gap in enumerate(gaps, 1) if gap < _OIL_REACH), None)


def gains(race: Race, route: Route) -> dict[Move, int]:
    """Cells by which each move that stays on the road shortens the way, or else lengthens it."""
    car, ground = race.car, route.ground(race.track, race.car)
    now = ground.cells_from(car.position)
    gained = {}
    for move, turn in race.outcomes.items():
        if turn.crashed or turn.event == "finished":
            continue
        if gates := turn.after.progress - car.progress:
            cells = math.copysign(math.hypot(*move), gates)
        elif now is not None and (then := ground.cells_from(turn.after.position)) is not None:
            cells = now - then
        else:
            continue
        gained[move] = round(cells) or int(np.sign(cells))
    return gained


def surroundings(race: Race, route: Route, car: Car) -> SurroundingsView:
    return {
        "pace_notes": pace_notes(race.track, route, car, race.rules.laps),
        "clear": [(way, race.track.clear_cells(car.position, way)) for way in DIRECTIONS],
    }
