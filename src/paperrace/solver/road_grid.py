"""The grid points of a road, and the short hops between them."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from paperrace.core.arrays import Bools, Ints
from paperrace.core.geometry import Point
from paperrace.core.rules import DIRECTIONS
from paperrace.core.track import Move, Track
from paperrace.solver.lattice import edge_array, points_within
from paperrace.solver.move_graph import MoveGraph

_GATE_OFF_THE_SHEET = ((-2, -2), (-1, -2))


def road_points(track: Track) -> Ints:
    """A row of x and y for each grid point on the road, from the bottom left."""
    inside, on_edge = points_within(edge_array(track.road), track.size)
    return np.argwhere(inside & ~on_edge)[:, ::-1]


class RoadGrid:
    """Numbers the `road_points` from 0. The number `off`, one past the last, means off the road.

    `reach` is the longest hop that will be asked about. Gates play no part.
    """

    def __init__(self, track: Track, reach: int = 1) -> None:
        bare = replace(track, gates=(_GATE_OFF_THE_SHEET,), finish_areas=())
        self._graph = MoveGraph(bare, "vector", top=reach)
        self.points: Ints = np.stack([self._graph.xs, self._graph.ys], axis=1)
        self.off = len(self.points)
        self.on_oil: Bools = self._graph.oiled[: self.off] != 0

    def number(self, point: Point) -> int:
        return self._graph.point(point)

    def after(self, move: Move) -> Ints:
        """Where a move ends from each point, and from `off`. It is `off` if the move crashes."""
        rows = self._graph.arrival.reshape(-1, self._graph.width)
        return np.array(rows[self._graph.moves.index(move)], dtype=np.int64)

    def spread(self, values: dict[int, int], per_hop: int) -> dict[int, int]:
        """Each point that some points lead to takes the nearest one's value, raised at each hop."""
        found, queue = dict(values), list(values)
        for point in queue:
            for other in self._neighbours[point]:
                if other not in found:
                    found[other] = found[point] + per_hop
                    queue.append(other)
        return found

    @cached_property
    def _neighbours(self) -> list[list[int]]:
        """For each point, those that one clean hop of one cell reaches."""
        ends = np.stack([self.after(move) for move in sorted(DIRECTIONS)], axis=1)[: self.off]
        return [[end for end in row if end != self.off] for row in ends.tolist()]
