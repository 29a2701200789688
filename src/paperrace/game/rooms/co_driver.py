"""What a driver who cannot see the board is told of the road. It never asks the solver."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, groupby, islice
from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from paperrace.core.arrays import Floats
from paperrace.core.car import Car
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import DIRECTIONS, speed
from paperrace.core.track import Move, Track, goal_of
from paperrace.game.runtime.views import view
from paperrace.solver import Ground, Route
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
_LEAD_IN_DEGREES = 12
"""A driver need not steer before the road has turned this much."""
_OIL_REACH = 3
_MOVES_TO_THE_EDGE = 3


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
    is_wrong_way: bool
    notes: tuple[Note, ...]
    edge_in: int | None
    """Cells, if the car keeps its course and that soon leaves the road."""
    oil_in: int | None
    """Cells."""


@view
class SurroundingsView(TypedDict):
    pace_notes: PaceNotes | None
    clear: list[tuple[Move, int]]
    """For each of the eight ways, how many cells the car could go without touching the edge."""


def road_ahead(track: Track, route: Route, car: Car) -> tuple[Point, ...]:
    """As far as the notes look."""
    return route.ahead_of(track, car, _POINTS_AHEAD)


def pace_notes(
    track: Track, route: Route, car: Car, laps: int, road: Sequence[Point]
) -> PaceNotes | None:
    """`road` is the `road_ahead`."""
    ground = route.ground(track, car)
    is_lost = route.checkpoints and car.progress >= 0 and route.has_missed_gate(track, car)
    # The middle of the road may lead round the other side of an island.
    if is_lost or not road or math.dist(road[0], car.position) > _OFF_THE_ROUTE:
        road = _way_to_the_gate(track, ground, car, laps)
    if len(road) < 2:
        return None
    is_last_gate = car.progress >= goal_of(track, laps) - (not track.finish_areas)
    is_near = (ground.cells_from(car.position) or math.inf) < _POINTS_AHEAD
    finishes = is_last_gate and is_near and route.finishes and route.points[-1] in road[1:]
    if finishes:
        road = road[: road.index(route.points[-1], 1) + 1]
    line = curves.resampled(_blurring(len(road)) @ np.array(road), False, 1)
    (dx, dy), (vx, vy) = (line[2] - line[0]).tolist(), car.velocity
    ways = sorted(DIRECTIONS, key=lambda way: -(way[0] * dx + way[1] * dy) / math.hypot(*way))
    # The middle of the road may lead where a car at its side has the edge.
    open_ways = (w for w in ways if track.travel(car.position, w, car.progress).crashes_at is None)
    notes = chain(_notes_along(line), [Note("finish")] * finishes)
    return PaceNotes(
        heading=next(open_ways, ways[0]),
        is_wrong_way=dx * vx + dy * vy < -math.hypot(vx, vy) / 2,
        notes=tuple(islice(_near(notes), _MOST_NOTES)),
        edge_in=_edge_in(track, car, laps),
        oil_in=_oil_in(track, line),
    )


@cache
def _blurring(count: int) -> Floats:
    """As a matrix, since it is needed for every move."""
    return curves.blurred(np.eye(count), False, 6)


def _way_to_the_gate(track: Track, ground: Ground, car: Car, laps: int) -> list[Point]:
    """With the step that crosses it."""
    points = ground.way_from(car.position, _POINTS_AHEAD)
    x, y = points[-1]
    for dx, dy in DIRECTIONS:
        after, finish, crash = track.travel((x, y), (dx, dy), car.progress, laps)
        if finish is not None or (crash is None and after > car.progress):
            return [*points, (x + dx, y + dy)]
    return points


def _edge_in(track: Track, car: Car, laps: int) -> int | None:
    dx, dy = (_MOVES_TO_THE_EDGE * part for part in car.velocity)
    share = track.travel(car.position, (dx, dy), car.progress, laps).crashes_at
    return None if share is None else math.ceil(share * speed((dx, dy)))


def _notes_along(line: Floats) -> Iterator[Note]:
    steps = (line[1:] - line[:-1]) @ [1, 1j]
    step = float(abs(steps[0]))
    degrees = np.angle(steps[1:] * steps[:-1].conj(), deg=True).tolist()
    turns = np.convolve(
        [*degrees[:1] * 2, *degrees, *degrees[-1:] * 2], [0.2] * 5, "valid"
    ).tolist()
    straight = step
    for side, run in groupby(turns, _side_of):
        bend = [*run]
        cells, angle = len(bend) * step, abs(sum(bend))
        if not side or angle < _LEAST_BEND:
            straight += cells
            continue
        lead_in = step * sum(abs(turned) < _LEAD_IN_DEGREES for turned in accumulate(bend))
        if straight + lead_in >= _SHORTEST_STRAIGHT:
            yield Note("straight", round(straight + lead_in))
        straight = 0
        yield Note(_shape(angle, cells), round(cells - lead_in), "left" if side > 0 else "right")
    if straight >= _SHORTEST_STRAIGHT:
        yield Note("straight", round(straight))


def _side_of(turn: float) -> int:
    return (turn > _STRAIGHT_DEGREES) - (turn < -_STRAIGHT_DEGREES)


def _shape(angle: float, cells: float) -> Shape:
    if angle < _SHARP_BEND:
        return "gentle"
    if angle / cells < _LONG_BEND_DEGREES:
        return "long"
    return "sharp" if angle < _HAIRPIN else "hairpin"


def _near(notes: Iterable[Note]) -> Iterator[Note]:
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
        gained[move] = round(cells)
    return gained


def surroundings(race: Race, route: Route, car: Car) -> SurroundingsView:
    road = road_ahead(race.track, route, car)
    return {
        "pace_notes": pace_notes(race.track, route, car, race.rules.laps, road),
        "clear": [(way, race.track.clear_cells(car.position, way)) for way in DIRECTIONS],
    }
