"""A walk down the middle of the road, one cell at a time. It needs no solver, at any size."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paperrace.core import limits
from paperrace.core.arrays import Ints
from paperrace.core.car import Car
from paperrace.core.geometry import Point
from paperrace.core.track import Gate, Move, Track, next_gate
from paperrace.solver.ground import Ground, ground_before
from paperrace.solver.missable_gates import checkpoints
from paperrace.solver.move_graph import MoveGraph

_MOST_VISITS = 200_000
_POINTS_TRIED = 40
_PLAINLY = 1
"""Cells by which one part of the lap must be nearer than another."""
_APPROACH = 15
"""So near a slalom's gate, a car has missed it just when it is past the gate's line."""
_OFF_MIDDLE_TOLL = 60
_GROUNDS_KEPT = 8
_WIDE = 4
"""Cells from the edge beyond which the middle is no better."""


@dataclass(frozen=True)
class Route:
    """One lap from a start point. If it does not finish, it ends where it got furthest."""

    points: tuple[Point, ...]
    finishes: bool
    progress: tuple[int, ...]
    """The gates passed at each point."""
    checkpoints: tuple[int, ...] = ()
    """Only `middle_of_the_road` finds them. They are too costly to find again at each move."""

    @property
    def heading(self) -> Move:
        """The way that cars face at the start."""
        (x, y), (ahead_x, ahead_y) = self.points[0], self.points[:4][-1]
        dx = ahead_x - x
        dy = ahead_y - y
        return (dx, 0) if abs(dx) >= abs(dy) else (0, dy)

    def ahead_of(self, track: Track, car: Car, count: int) -> tuple[Point, ...]:
        """The next points, from the nearest that a car can see. Empty if none is in sight."""
        index = self._nearest(track, car, {next_gate(track, car.progress)})
        if index is None:
            return ()
        onward = self.points[1:] if track.circuit and self.finishes else ()
        return (self.points[index : index + count] + onward[:count])[:count]

    def has_missed_gate(self, track: Track, car: Car) -> bool:
        """Whether a car is plainly on a later part of the lap than its next gate."""
        gate = next_gate(track, car.progress)
        later = self._nearest(track, car, set(self.progress) - {gate - 1, gate})
        own = self._nearest(track, car, {gate - 1, gate})
        if later is None or own is None:
            return later is not None
        lead = math.dist(self.points[own], car.position) - math.dist(
            self.points[later], car.position
        )
        if gate < len(track.gates) and track.has_free_end(gate):
            ends = track.gates[gate]
            if math.dist(ends[0], car.position) < _APPROACH and _is_before(ends, self.points[own]):
                return not _is_before(ends, car.position) and lead >= -_PLAINLY
        if lead <= _PLAINLY:
            return False
        # At the side of a crossing, the other road's middle is nearer though the gate is at hand.
        cells_from = self.ground(track, car).cells_from
        detour = (cells_from(car.position) or math.inf) - (cells_from(self.points[own]) or 0)
        return detour > _PLAINLY

    def how_far(self, track: Track, car: Car) -> tuple[int, int]:
        """The gates that a car has passed, and the nearest point after them. More is further."""
        nearest = self._by_distance(car, {next_gate(track, car.progress)})
        for index, progress in self._in_sight(track, car, nearest):
            # On a circuit of one gate, the lap's two ends lie on either side of it.
            if progress == car.progress:
                return car.progress, index
        return car.progress, nearest[0] if nearest else 0

    def ground(self, track: Track, car: Car) -> Ground:
        """How far it is to the car's next gate. Each takes a search, so a few are kept."""
        gate = next_gate(track, car.progress)
        ground = self._grounds.get(gate) or ground_before(track, gate)
        if gate not in self._grounds and len(self._grounds) >= _GROUNDS_KEPT:
            self._grounds.clear()
        self._grounds[gate] = ground
        return ground

    @cached_property
    def _grounds(self) -> dict[int, Ground]:
        return {}

    @cached_property
    def _table(self) -> Ints:
        """A column for each point but the last: x, y and progress."""
        return np.array([*zip(*self.points, strict=True), self.progress], dtype=np.int64)[:, :-1]

    def _by_distance(self, car: Car, progress: set[int]) -> list[int]:
        xs, ys, passed = self._table
        indexes = np.flatnonzero((passed[:, None] == [*progress]).any(axis=1))
        squares = (xs[indexes] - car.position[0]) ** 2 + (ys[indexes] - car.position[1]) ** 2
        return [*indexes[squares.argsort(kind="stable")[:_POINTS_TRIED]].tolist()]

    def _nearest(self, track: Track, car: Car, progress: set[int]) -> int | None:
        """Among the points with some progress, the nearest that a car can see."""
        seen = self._in_sight(track, car, self._by_distance(car, progress))
        return next((index for index, _progress in seen), None)

    def _in_sight(self, track: Track, car: Car, indexes: list[int]) -> Iterator[tuple[int, int]]:
        """Those of the points that no wall hides, each with the car's progress if it went there."""
        x, y = car.position
        for index in indexes:
            move = self.points[index][0] - x, self.points[index][1] - y
            travel = track.travel(car.position, move, car.progress, limits.LAPS)
            if travel.crashes_at is None:
                yield index, travel.progress


def _is_before(gate: Gate, point: Point) -> bool:
    (left_x, left_y), (right_x, right_y) = gate
    return (right_x - left_x) * (point[1] - left_y) < (right_y - left_y) * (point[0] - left_x)


class _Visit(NamedTuple):
    point: Point
    progress: int
    parent: int


def walk(track: Track, *, avoid_oil: bool = False) -> Route:
    graph = MoveGraph(track, "compass", top=1)
    arrivals = graph.arrival.reshape(-1, graph.width)
    room = np.ones(graph.width, dtype=np.int64)
    room[graph.off] = 0
    for _ in range(_WIDE - 1):
        room[:-1] = room[arrivals[1:, :-1]].min(axis=0) + 1
    toll = (2 + 12 // np.maximum(room, 1) ** 2).tolist()
    closed = (graph.oiled * avoid_oil).tolist()
    closed[graph.off] = True
    ends, gated = arrivals.T.tolist(), graph.effect.reshape(arrivals.shape).T.tolist()
    hops = [(row, 7 if all(move) else 5) for row, move in enumerate(graph.moves) if row]
    # A driver who follows the walk must not graze the end of a slalom's gate.
    middles = {
        index: np.mean(gate, axis=0).tolist()
        for index, gate in enumerate(track.gates)
        if track.has_free_end(index)
    }

    # Entries are cost, point, progress, and the visit that led here.
    queue = [(0, graph.point(start), 0, -1) for start in track.starts]
    heapq.heapify(queue)
    best = [-1] * graph.width
    visits: list[_Visit] = []
    furthest = 0, 0
    while queue and len(visits) < _MOST_VISITS:
        cost, point, progress, parent = heapq.heappop(queue)
        if progress <= best[point]:
            continue
        best[point] = progress
        (x, y), _ = graph.decode(point)
        visits.append(_Visit((x, y), progress, parent))
        furthest = max(furthest, (progress, len(visits) - 1))
        for row, length in hops:
            after, end = progress, ends[point][row]
            detour = 0
            if gated[point][row]:
                dx, dy = move = graph.moves[row]
                after, finish, _ = track.travel((x, y), move, progress)
                if finish is not None:
                    visits.append(_Visit((x + dx, y + dy), after, len(visits) - 1))
                    return _route_to(visits, len(visits) - 1, finishes=True)
                if after > progress and (middle := middles.get(next_gate(track, progress))):
                    detour = round(_OFF_MIDDLE_TOLL * math.dist(middle, (x + dx / 2, y + dy / 2)))
            if not closed[end] and after > best[end]:
                heapq.heappush(
                    queue, (cost + detour + length * toll[end], end, after, len(visits) - 1)
                )
    return _route_to(visits, furthest[1], finishes=False)


def middle_of_the_road(track: Track) -> Route:
    """The way round that is drawn for players: on a dry lane, where there is one."""
    route = walk(track, avoid_oil=True)
    route = route if route.finishes or not track.oil else walk(track)
    return replace(route, checkpoints=checkpoints(track))


def _route_to(visits: list[_Visit], last: int, *, finishes: bool) -> Route:
    trail = []
    while last >= 0:
        trail.append(visits[last])
        last = visits[last].parent
    points, progress, _ = zip(*reversed(trail), strict=True)
    return Route(points, finishes, progress)
