"""Outlines against all grid points at once: which points they hold, and which steps they cut.

Whole numbers are kept in float64 arrays, where division is fast. The sheet's limits keep every
product far below 2**53, so sums, products and floors of quotients are all exact.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from paperrace.core.geometry import UNIT
from paperrace.core.track import Move, Ring

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]


def edge_array(rings: Sequence[Ring]) -> Floats:
    """Rows ax, ay, bx, by in hundredths, with a column for each edge."""
    corners = [np.rint(np.array(ring).T * UNIT) for ring in rings]
    return np.hstack([np.vstack([ring, np.roll(ring, -1, axis=1)]) for ring in corners])


def _runs(first: Floats, last: Floats) -> tuple[Ints, Floats]:
    """Every whole number from `first[i]` to `last[i]`, beside its `i`."""
    counts = (last - first + 1).astype(np.int64)
    owner = np.repeat(np.arange(counts.size), counts)
    return owner, np.arange(owner.size) + (first + counts - np.cumsum(counts))[owner]


def points_within(rings: Sequence[Ring], size: tuple[int, int]) -> tuple[Bools, Bools]:
    """Two masks over the sheet's [y, x]: inside an odd number of rings, and on an edge."""
    width, height = size
    ax, ay, bx, by = edge_array(rings)
    low, high = np.minimum(ay, by), np.maximum(ay, by)
    edge, row = _runs(np.ceil(low / UNIT), np.floor(high / UNIT))
    on_sheet = (row >= 0) & (row <= height)
    edge, row = edge[on_sheet], row[on_sheet]
    rise = (by - ay)[edge]
    flat = rise == 0
    x = (ax[edge] * rise + (bx - ax)[edge] * (row * UNIT - ay[edge])) / (rise * UNIT + flat)
    y = row.astype(np.int64)

    # An edge's upper end is left out, so that a vertex on a row is counted the right number of times.
    counted = row * UNIT < high[edge]
    column = np.clip(np.ceil(x[counted]), 0, width + 1).astype(np.int64)
    flips = np.bincount(y[counted] * (width + 2) + column, minlength=(height + 1) * (width + 2))
    inside = np.cumsum(flips.reshape(height + 1, width + 2), axis=1)[:, :-1] % 2 == 1

    on_edge = np.zeros_like(inside)
    exact = ~flat & (x == np.floor(x)) & (x >= 0) & (x <= width)
    on_edge[y[exact], x[exact].astype(np.int64)] = True
    for index, line in zip(edge[flat], y[flat], strict=True):
        left, right = sorted((int(ax[index]), int(bx[index])))
        on_edge[line, max(-(-left // UNIT), 0) : max(right // UNIT + 1, 0)] = True
    return inside, on_edge


@lru_cache(maxsize=4096)
def _partner(direction: Move) -> Move:
    """A step e with cross(direction, e) = 1: the two reach every grid point."""
    dx, dy = direction
    if dy == 0:
        return 0, dx
    ey = pow(dx, -1, abs(dy))
    return (dx * ey - 1) // dy, ey


def cut_steps(edges: Floats, directions: Sequence[Move], stride: int) -> tuple[Ints, Ints]:
    """Each step that an edge touches: its direction's index, and `y * stride + x` of its origin.

    The directions must pass through no grid point. Edges that lie along a step are skipped:
    either a neighbouring edge touches that step too, or one of its ends is off the road.
    """
    dx, dy = np.array(directions, dtype=np.float64).T
    ex, ey = np.array([_partner(each) for each in directions], dtype=np.float64).T
    ax, ay, bx, by = edges
    # A point is `along` steps of the direction plus `across` steps of its partner.
    across_a = (dx[:, None] * ay - dy[:, None] * ax).ravel()
    across_b = (dx[:, None] * by - dy[:, None] * bx).ravel()
    first = np.ceil(np.minimum(across_a, across_b) / UNIT)
    last = np.floor(np.maximum(across_a, across_b) / UNIT)
    along_a = (ax * ey[:, None] - ay * ex[:, None]).ravel()
    gain = ((bx - ax) * ey[:, None] - (by - ay) * ex[:, None]).ravel()
    span = across_b - across_a
    pair, line = _runs(first, last - (last - first + 1) * (span == 0))
    offset = along_a * span - gain * across_a
    along = np.floor((offset[pair] + gain[pair] * line * UNIT) / (span[pair] * UNIT))
    which = pair // ax.size
    origin = along * (dy * stride + dx)[which] + line * (ey * stride + ex)[which]
    return which, origin.astype(np.int64)
