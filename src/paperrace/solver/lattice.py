"""Outlines against all grid points at once: which points they hold, and which steps they cut.

Whole numbers are kept in float64 arrays, where division is fast. The sheet's limits keep every
product far below 2**53, so sums, products and floors of quotients are all exact.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools, Floats, Ints
from paperrace.core.geometry import UNIT, hundredths
from paperrace.core.track import Gate, Move, Ring


def edge_array(rings: Sequence[Ring]) -> Floats:
    """Rows ax, ay, bx, by in hundredths, with a column for each edge."""
    corners = np.fromiter(chain.from_iterable(chain.from_iterable(rings)), np.float64)
    starts = np.rint(corners * UNIT).reshape(-1, 2).T
    following, first = np.arange(1, starts.shape[1] + 1), 0
    for ring in rings:
        following[first + len(ring) - 1] = first
        first += len(ring)
    return np.concatenate([starts, starts.take(following, axis=1)])


def edges_in_box(edges: Floats, xs: tuple[int, int], ys: tuple[int, int]) -> Floats:
    """Those that are not wholly to one side of a box. No other can cut a step inside it."""
    (left, right), (bottom, top) = xs, ys
    low, high = np.minimum(edges[:2], edges[2:]), np.maximum(edges[:2], edges[2:])
    meets = (high[0] >= left * UNIT) & (low[0] <= right * UNIT)
    meets &= (high[1] >= bottom * UNIT) & (low[1] <= top * UNIT)
    return edges.compress(meets, axis=1)


def _runs(first: Ints, counts: Ints) -> tuple[Ints, Floats]:
    """For each i, `counts[i]` whole numbers from `first[i]` up, each beside its i."""
    owner = np.arange(counts.size).repeat(counts)
    numbers = (first + counts - counts.cumsum()).astype(np.float64).take(owner)
    numbers += np.arange(owner.size, dtype=np.float64)
    return owner, numbers


def points_within(edges: Floats, size: tuple[int, int]) -> tuple[Bools, Bools]:
    """Two masks over the sheet's [y, x]: inside an odd number of rings, and on an edge."""
    width, height = size
    ax, ay, bx, by = edges
    low, high = np.minimum(ay, by), np.maximum(ay, by)
    first, last = np.array([np.ceil(low / UNIT), np.floor(high / UNIT)], dtype=np.int64)
    edge, row = _runs(first, last - first + 1)
    on_sheet = (row >= 0) & (row <= height)
    edge, row = edge[on_sheet], row[on_sheet]
    rise = (by - ay)[edge]
    flat = rise == 0
    x = (ax[edge] * rise + (bx - ax)[edge] * (row * UNIT - ay[edge])) / (rise * UNIT + flat)
    y = row.astype(np.int64)

    # An edge's upper end is left out, so that a vertex on a row is not counted twice.
    counted = row * UNIT < high[edge]
    column = np.ceil(x[counted]).clip(0, width + 1).astype(np.int64)
    flips = np.bincount(y[counted] * (width + 2) + column, minlength=(height + 1) * (width + 2))
    inside = np.cumsum(flips.reshape(height + 1, width + 2), axis=1)[:, :-1] % 2 == 1

    on_edge = np.zeros_like(inside)
    exact = ~flat & (x == np.floor(x)) & (x >= 0) & (x <= width)
    on_edge[y[exact], x[exact].astype(np.int64)] = True
    for index, line in zip(edge[flat], y[flat], strict=True):
        left, right = sorted((int(ax[index]), int(bx[index])))
        on_edge[line, max(-(-left // UNIT), 0) : max(right // UNIT + 1, 0)] = True
    return inside, on_edge


class LineCrossing(NamedTuple):
    edge: int
    forwards: bool
    along: float
    """From 0 at the gate's left end to 1 at its right."""


def line_crossings(edges: Floats, gate: Gate) -> list[LineCrossing]:
    """Where edges cross the whole line that a gate lies on. As for cars, on it counts as past."""
    (lx, ly), (rx, ry) = map(hundredths, gate)
    was_past, is_past = (rx - lx) * edges[1::2] - (ry - ly) * edges[::2] >= rx * ly - ry * lx
    found = []
    for edge in (was_past != is_past).nonzero()[0].tolist():
        ax, ay, bx, by = edges[:, edge].tolist()
        left = (bx - ax) * (ly - ay) - (by - ay) * (lx - ax)
        right = (bx - ax) * (ry - ay) - (by - ay) * (rx - ax)
        found.append(LineCrossing(edge, is_past.item(edge), left / (left - right)))
    return found


def _partner(dx: int, dy: int) -> Move:
    """A step e with cross(direction, e) = 1: the two reach every grid point."""
    if dy == 0:
        return 0, dx
    ey = pow(dx, -1, abs(dy))
    return (dx * ey - 1) // dy, ey


def cut_steps(edges: Floats, directions: Sequence[Move], stride: int) -> tuple[Ints, Ints]:
    """How many steps the edges cut in each direction, and `y * stride + x` of those steps' origins.

    The directions must pass through no grid point, and only steps between road points count.
    Such a step crosses back over each ring that it crosses, and a graze touches the edges on both
    sides of a vertex. So it is enough to look at edges that run to the step's left.
    """
    frames = np.array([(*each, *_partner(*each)) for each in directions], dtype=np.int32)
    # A point is `along` steps of the direction plus `across` steps of its partner.
    pairs, span, first, counts = _lines_met(edges, frames[:, :2])
    dx, dy, ex, ey = frames.T[:, :, None].astype(np.float64)
    ax, ay, bx, by = edges
    # Matrix products would be shorter, but they go to BLAS, whose kernels differ by machine.
    slope = (ey * ((bx - ax) * UNIT) - ex * ((by - ay) * UNIT)).take(pairs)
    # The cross product of an edge's ends is the same in every direction's frame.
    offset = (ax * by - ay * bx)[None].repeat(len(frames), axis=0).take(pairs)
    pair, across = _runs(first, counts)
    along = slope.take(pair)
    along *= across
    along += offset.take(pair)
    along /= (span * UNIT).take(pair)
    np.floor(along, out=along)
    ends = pair.searchsorted(pairs.searchsorted(np.arange(len(frames) + 1) * ax.size))
    totals = ends[1:] - ends[:-1]
    along *= (dy * stride + dx).repeat(totals)
    across *= (ey * stride + ex).repeat(totals)
    along += across
    return totals, along.astype(np.int64)


def _lines_met(edges: Floats, directions: NDArray[np.int32]) -> tuple[Ints, Floats, Ints, Ints]:
    """The pairs of a direction and an edge that runs leftwards over some of its lines of points.

    For each: its number, the edge's width across the direction, its first line and how many.
    """
    (ax, ay, bx, by), (dx, dy) = edges.astype(np.int32), directions.T[:, :, None]
    across_a, across_b = dx * ay - dy * ax, dx * by - dy * bx
    before, last, span = (across_a - 1) // UNIT, across_b // UNIT, across_b - across_a
    pairs = ((last > before) & (span > 0)).ravel().nonzero()[0]
    before = before.take(pairs).astype(np.int64)
    counts = last.take(pairs).astype(np.int64) - before
    return pairs, span.take(pairs).astype(np.float64), before + 1, counts


def gate_before_edges(edges: Floats, gate: Gate, origins: Ints, moves: Ints) -> Bools:
    """For moves from road points that cross a gate: whether they touch no edge up to that moment.

    Edges along a move are skipped, as a neighbouring edge is touched no later.
    """
    (lx, ly), (rx, ry) = map(hundredths, gate)
    (x, y), (dx, dy) = origins.T[:, :, None] * UNIT, moves.T[:, :, None]
    ax, ay, bx, by = edges.astype(np.int64)
    side_a, side_b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
    move, edge = ((side_a * side_b <= 0) & (side_a != side_b)).nonzero()
    x, y, dx, dy = (column[move, 0] for column in (x, y, dx, dy))
    # Each moment is a fraction with a positive denominator, compared by cross-multiplying.
    span = (side_b - side_a)[move, edge]
    touch = ((ax[edge] - x) * (by[edge] - y) - (ay[edge] - y) * (bx[edge] - x)) * np.sign(span)
    crossing = np.abs((rx - lx) * (y - ly) - (ry - ly) * (x - lx))
    rate = np.abs((rx - lx) * dy - (ry - ly) * dx)
    clear = np.ones(len(moves), dtype=np.bool_)
    clear[move[(touch >= 0) & (touch * rate <= crossing * np.abs(span))]] = False
    return clear
