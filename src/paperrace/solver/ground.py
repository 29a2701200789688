"""How far each point is from a car's next gate, by road. It knows nothing of speed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from paperrace.core import limits
from paperrace.core.geometry import Point
from paperrace.core.track import Track, next_gate
from paperrace.solver.move_graph import MoveGraph

_ALONG, _ACROSS = 5, 7
"""A step along a line and along a diagonal, in fifths of a cell."""
_NEVER = 2**30


@dataclass(frozen=True)
class Ground:
    _fifths: NDArray[np.int32]
    """By x and y."""

    def cells_from(self, point: Point) -> float | None:
        fifths = self._at(point)
        return fifths / _ALONG if fifths < _NEVER else None

    def way_from(self, point: Point, count: int) -> list[Point]:
        """The first points of a shortest way."""
        way = [point]
        while len(way) < count:
            x, y = way[-1]
            onward = [
                (x + dx, y + dy)
                for dx, dy in product((-1, 0, 1), repeat=2)
                if self._at((x + dx, y + dy)) + _length(dx, dy) == self._at((x, y))
            ]
            if not onward:
                break
            way.append(max(onward, key=lambda each: math.dist(each, way[-3:][0])))
        return way

    def _at(self, point: Point) -> int:
        (x, y), (width, height) = point, self._fifths.shape
        return self._fifths.item(x, y) if 0 <= x < width and 0 <= y < height else _NEVER


def _length(dx: int, dy: int) -> int:
    return _ACROSS if dx and dy else _ALONG


def ground_before(track: Track, gate: int) -> Ground:
    """For a car that must cross this gate next; on a sprint, past the last, reach the finish."""
    graph = MoveGraph(track, "compass", top=1)
    arrivals = graph.arrival.reshape(-1, graph.width)
    lengths = np.array([_length(*move) for move in graph.moves])
    fifths = np.full(graph.width, _NEVER)
    fifths[graph.off] = 0
    # The search runs backwards, and never through a gate that would change a car's progress.
    sources = arrivals.astype(np.int64)
    for row, point in _steps_at(graph, gate):
        origin, (dx, dy) = graph.decode(point)[0], graph.moves[row]
        after, finish, _crash = track.travel(origin, (dx, dy), gate, limits.LAPS)
        if after > gate or finish is not None:
            fifths[point] = min(fifths[point], lengths[row])
        if after != gate:
            sources[graph.moves.index((-dx, -dy)), arrivals[row, point]] = graph.off
    nearer = np.flatnonzero(fifths[:-1] < _NEVER)
    while nearer.size:
        before, through = sources[:, nearer], fifths[nearer] + lengths[:, None]
        is_shorter = through < fifths[before]
        np.minimum.at(fifths, before[is_shorter], through[is_shorter])
        nearer = np.unique(before[is_shorter])
    table = np.full(np.add(track.size, 1), _NEVER, dtype=np.int32)
    table[graph.xs, graph.ys] = fifths[:-1]
    return Ground(table)


def _steps_at(graph: MoveGraph, gate: int) -> Iterator[list[int]]:
    """The rows and points of the steps that may cross the next gate or the last, or finish."""
    track = graph.track
    indexes = {gate, next_gate(track, gate - 1)} & {*range(len(track.gates))}
    is_near = np.zeros(graph.width, dtype=bool)
    spots = np.column_stack([graph.xs, graph.ys])
    for shape in *(track.gates[index] for index in indexes), *track.finish_areas:
        low, high = np.min(shape, axis=0) - 1, np.max(shape, axis=0) + 1
        is_near[:-1] |= ((spots >= low) & (spots <= high)).all(axis=1)
    yield from np.argwhere((graph.effect.reshape(-1, graph.width) != 0) & is_near).tolist()
