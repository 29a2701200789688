"""The grid points of a road, and the moves between them that touch no edge, in whole numbers.

No grid point lies on a generated edge, so that case is left out.
"""

from collections.abc import Iterable

import numpy as np

from paperrace.core.arrays import Bools, Ints
from paperrace.core.geometry import UNIT, Point
from paperrace.core.track import Move, Ring, Track

DIRECTIONS: tuple[Move, ...] = (
    (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1),
)  # fmt: skip
"""The eight hops, in the order that breaks ties between them."""
_MARGIN = 32
"""Cells round the sheet: more than any speed that a run-up of 400 cells can give."""


class Grid:
    """Numbers the road's points row by row from the bottom left. `off` is one past the last."""

    def __init__(self, track: Track) -> None:
        self._size = track.size
        self._edges = _edges_of(track.road)
        inside = self._inside(self._edges)
        self.ys, self.xs = (each.astype(np.int64) for each in np.nonzero(inside))
        self.off = self.xs.size
        self._numbers = np.full(np.add(inside.shape, 2 * _MARGIN), self.off)
        self._numbers[self.ys + _MARGIN, self.xs + _MARGIN] = np.arange(self.off)

    def number(self, point: Point) -> int:
        return int(self._numbers[point[1] + _MARGIN, point[0] + _MARGIN])

    def point(self, number: int) -> Point:
        return self.xs.item(number), self.ys.item(number)

    def covered_by(self, slicks: Iterable[Ring]) -> Bools:
        """For each point, and for `off`, whether it is in a slick."""
        covered = np.zeros(self.off + 1, dtype=np.bool_)
        for slick in slicks:
            covered[:-1] |= self._inside(_edges_of([slick]))[self.ys, self.xs]
        return covered

    def hop_ends(self, hop: Move) -> tuple[Ints, Ints]:
        """Where a hop ends from each point and from `off`, and where its reverse does.

        A hop is a move that passes no grid point on its way. One that crashes ends at `off`.
        """
        ends = np.append(self._at(self.xs + hop[0], self.ys + hop[1]), self.off)
        ends[self._at(*_cut_origins(self._edges, hop))] = self.off
        reverse = np.full_like(ends, self.off)
        reverse[ends] = np.arange(ends.size)
        reverse[self.off] = self.off
        return ends, reverse

    def _at(self, xs: Ints, ys: Ints) -> Ints:
        return self._numbers[ys + _MARGIN, xs + _MARGIN]

    def _inside(self, edges: Ints) -> Bools:
        """A mask over the sheet's [y, x]: the points inside an odd number of rings."""
        width, height = self._size
        ax, ay, bx, by = edges
        # An edge's upper end is left out, so that a vertex on a row is not counted twice.
        edge, y = _multiples_between(np.minimum(ay, by), np.maximum(ay, by) - 1)
        rise = (by - ay)[edge]
        x = (ax[edge] * rise + (bx - ax)[edge] * (y * UNIT - ay[edge])) // (rise * UNIT) + 1
        on_sheet = (y >= 0) & (y <= height)
        flips = np.zeros((height + 1, width + 2), dtype=np.int64)
        np.add.at(flips, (y[on_sheet], np.clip(x[on_sheet], 0, width + 1)), 1)
        inside: Bools = np.cumsum(flips, axis=1)[:, :-1] % 2 == 1
        return inside


def _edges_of(rings: Iterable[Ring]) -> Ints:
    """Rows ax, ay, bx, by in hundredths, with a column for each edge."""
    corners = [np.rint(np.array(ring).T * UNIT).astype(np.int64) for ring in rings]
    return np.hstack([np.vstack([ring, np.roll(ring, -1, axis=1)]) for ring in corners])


def _multiples_between(low: Ints, high: Ints) -> tuple[Ints, Ints]:
    """Each i beside each n for which `low[i] <= n * UNIT <= high[i]`."""
    first = -(-low // UNIT)
    counts = np.maximum(high // UNIT - first + 1, 0)
    owner = np.repeat(np.arange(counts.size), counts)
    return owner, (first + counts - np.cumsum(counts))[owner] + np.arange(owner.size)


def _cut_origins(edges: Ints, hop: Move) -> tuple[Ints, Ints]:
    """The x and y of the grid points from which a hop touches an edge that runs to its left.

    The other edges add nothing: a hop between road points crosses back over each ring that it
    crosses, and a graze touches the edges on both sides of a vertex.
    """
    dx, dy = hop
    # Every grid point is `along` hops plus `across` steps of e, where cross(hop, e) = 1.
    ey = pow(dx, -1, abs(dy)) if dy else dx
    ex = (dx * ey - 1) // dy if dy else 0
    ax, ay, bx, by = edges
    across_a = dx * ay - dy * ax
    across_b = dx * by - dy * bx
    leftwards = np.flatnonzero(across_a < across_b)
    owner, across = _multiples_between(across_a[leftwards], across_b[leftwards])
    edge = leftwards[owner]
    span = (across_b - across_a)[edge]
    along_a = (ey * ax - ex * ay)[edge]
    gain = (ey * bx - ex * by)[edge] - along_a
    along = (along_a * span + gain * (across * UNIT - across_a[edge])) // (span * UNIT)
    return along * dx + across * ex, along * dy + across * ey
