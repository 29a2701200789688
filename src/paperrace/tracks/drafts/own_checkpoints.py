"""The checkpoints that someone drew: which way each is crossed, and in what order."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.geometry import outline_of
from paperrace.core.track import Gate, Ring, Track
from paperrace.solver import Route, walk
from paperrace.tracks import curves, edges
from paperrace.tracks.drafts.crossroads import Way, first_line
from paperrace.tracks.drafts.draft import Place
from paperrace.tracks.marking import Marker

_TAPPED_HALF = 1.25
_SHORTEST = 0.8
_LONGEST_GAP = 0.4
"""Of a lap."""
LINE_SAMPLES = 21
_SAMPLES = np.linspace(0, 1, LINE_SAMPLES)[:, None]

_Placed = tuple[int, int, Gate]
"""The progress and the point of the route at which a gate comes."""


def with_checkpoints(
    track: Track, whole: tuple[Ring, ...], drawn: list[tuple[Place, Place]]
) -> Track:
    """They are put among the track's gates, in the order in which a lap comes to them.

    `whole` is the road without its islands.
    """
    if not drawn:
        return track
    route = walk(track)
    points = curves.blurred(np.array(route.points, dtype=np.float64), False, 6)
    lefts = curves.left_normals(points, False)
    placed: list[_Placed] = [(number, len(points), gate) for number, gate in enumerate(track.gates)]
    for ends in map(np.array, drawn):
        on_road = road_part(track.road, ends)
        if not len(on_road):
            continue
        index = _nearest_in_sight(track, route.points[:-1], on_road.mean(axis=0))
        if dist(*ends) < _SHORTEST:
            ends = _tapped(on_road[0], lefts[index])
        if curves.dot(ends[0] - ends[1], lefts[index]) < 0:
            ends = ends[::-1]
        left, right = edges.as_ring(ends)
        placed.append((max(route.progress[index], 0), index, (left, right)))
    placed.sort()
    if track.circuit:
        placed += _barriers(_with_gates(track, placed), placed, route, points, Marker(whole))
    return _with_gates(track, placed)


def _with_gates(track: Track, placed: list[_Placed]) -> Track:
    return replace(track, gates=tuple(gate for *_, gate in sorted(placed)))


def _barriers(
    track: Track, placed: list[_Placed], route: Route, middle: Floats, marker: Marker
) -> list[_Placed]:
    """Gates from wall to wall, where the shorter way on would be back past a free end."""
    found = []
    for number, ((progress, index, _), (_, following, _)) in enumerate(pairwise(placed)):
        ahead = route.progress[index:following].count(progress)
        if ahead > _LONGEST_GAP * len(middle) and track.has_free_end(number):
            way = Way.of_line(middle, False)
            first = way.nearest(route.points[index + ahead // 3])
            if line := first_line(way, range(first, len(way.points)), marker):
                found.append((progress, index + 1, line.gate))
    return found


def road_part(road: tuple[Ring, ...], ends: Floats) -> Floats:
    """Some points of a line that lie on the road."""
    walls = outline_of(road)
    spots: Floats = ends[0] + (ends[1] - ends[0]) * _SAMPLES
    return spots[[walls.encloses(x, y) for x, y in (spots * 100).round().astype(int).tolist()]]


def _tapped(spot: Floats, left: Floats) -> Floats:
    """A gate along the grid, through three grid points."""
    across = np.round(left / np.abs(left).max() * 0.9)
    ends: Floats = np.round(spot) + across * [[_TAPPED_HALF], [-_TAPPED_HALF]]
    return ends


def _nearest_in_sight(track: Track, points: tuple[tuple[int, int], ...], spot: Floats) -> int:
    walls = outline_of(track.road)
    x, y = (spot * 100).round().astype(int).tolist()
    order = curves.norms(np.array(points) - spot).argsort(kind="stable")[:40].tolist()
    in_sight = (
        index
        for index in order
        if walls.first_touch((x, y), (points[index][0] * 100, points[index][1] * 100)) is None
    )
    return int(next(in_sight, order[0]))
