"""Which moves crash, as one bit for each grid point, worked out only for the moves asked about."""

from math import gcd, isqrt

import numpy as np
from numpy.typing import NDArray

from paperrace.core import limits
from paperrace.core.arrays import Bools, Ints
from paperrace.core.track import Move, Track
from paperrace.solver.lattice import cut_steps, edge_array, points_within

MARGIN = isqrt(2 * limits.SHEET) + 4
"""More than any vector move: a faster one needs a run-up longer than the largest sheet."""


class CleanMoves:
    """A *place* is a grid point's index in the sheet with a margin all round it."""

    def __init__(self, track: Track) -> None:
        self._edges = edge_array(track.road)
        self.stride = track.size[0] + 1 + 2 * MARGIN
        inside, on_edge = points_within(self._edges, track.size)
        self.on_road = np.pad(inside & ~on_edge, MARGIN).ravel()
        self.on_oil = np.zeros_like(self.on_road)
        for slick in track.oil:
            inside, on_edge = points_within(edge_array([slick]), track.size)
            self.on_oil |= np.pad(inside | on_edge, MARGIN).ravel()
        self._bits: dict[Move, NDArray[np.uint8]] = {(0, 0): np.packbits(self.on_road)}

    def place(self, x: int, y: int) -> int:
        return (y + MARGIN) * self.stride + x + MARGIN

    def points(self, places: Ints) -> tuple[Ints, Ints]:
        y, x = np.divmod(places, self.stride)
        return x - MARGIN, y - MARGIN

    def row(self, move: Move) -> NDArray[np.uint8]:
        """A bit for each place, as `np.packbits` has them: whether the move is clean from there."""
        if move not in self._bits:
            self._bits[move] = np.packbits(self._clean(move))
        return self._bits[move]

    def _clean(self, move: Move) -> Bools:
        dx, dy = move
        count = gcd(dx, dy)
        hop = dx // count, dy // count
        shift = hop[1] * self.stride + hop[0]
        if count > 1:
            rest = self.row((dx - hop[0], dy - hop[1]))
            return self._unpacked(self.row(hop)) & np.roll(self._unpacked(rest), -shift)
        clean: Bools = self.on_road & np.roll(self.on_road, -shift)
        _, origins = cut_steps(self._edges, [hop], self.stride)
        clean[origins + self.place(0, 0)] = False
        return clean

    def _unpacked(self, bits: NDArray[np.uint8]) -> Bools:
        return np.unpackbits(bits, count=self.on_road.size).view(np.bool_)
