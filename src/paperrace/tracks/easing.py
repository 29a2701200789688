"""Ease a centre line until its road keeps clear of itself and stays on the sheet.

Rows are x, y and the road's half-width. Further columns are carried along. Where nothing is in
the way nothing moves, so straights stay straight and a real circuit keeps its shape. Where the
line truly crosses itself the crossing stays, and is opened until it makes a plain crossroads.
"""

from itertools import combinations

import numpy as np

from paperrace.core.arrays import Floats, Ints
from paperrace.tracks import curves

SPACING = 1.1
VERGE = 1.5
"""The grass between two stretches of road."""
BORDER = 0.7
_GOOD_ENOUGH = 0.1
_STEPS_PER_ROUND = 5
_LONGEST_STEP = 0.22
_ROWS_AT_ONCE = 256
_GOOD_COSINE = 0.35
"""Of the angle, 70 degrees, to which a crossing is opened."""
MOST_CROSSINGS = 40
_SMALLEST_LOOP = 5
"""In half-widths of road. A shorter loop is a slip of the hand."""


def ease(line: Floats, closed: bool, size: tuple[int, int], rounds: int) -> Floats:
    for _ in range(rounds):
        line, crossings = _untangled(curves.resampled(line, closed, SPACING), closed)
        points, half = line[:, :2], line[:, 2:3]
        first, second, wanted = _neighbours(line, closed, crossings)
        low, high = half + BORDER, np.array(size) - half - BORDER
        for _ in range(_STEPS_PER_ROUND):
            apart = points[first] - points[second]
            distance = np.maximum(curves.norms(apart), 1e-6)
            lack = np.maximum(wanted - distance, 0)
            force = apart * (lack / distance * 0.2)[:, None]
            outside = np.minimum(np.maximum(points, low), high) - points
            push = outside * 0.8
            for axis in (0, 1):
                push[:, axis] += np.bincount(first, force[:, axis], len(points))
            push /= np.maximum(curves.norms(push) / _LONGEST_STEP, 1)[:, None]
            points = curves.faired(points + curves.blurred(push, closed, 2), closed, 1)
        line = np.hstack([points, line[:, 2:]])
        if max(lack.max(initial=0), np.abs(outside).max()) < _GOOD_ENOUGH:
            break
    return line


def _untangled(line: Floats, closed: bool) -> tuple[Floats, Floats]:
    """The line without the crossings that nobody meant, and those that are left."""
    crossings = curves.crossings(line, closed)
    for _ in range(MOST_CROSSINGS):
        mended = _without_curl(line, closed, crossings)
        if mended is None and len(crossings) <= MOST_CROSSINGS:
            mended = _without_overlap(line, closed, crossings)
        if mended is None:
            break
        line = curves.resampled(curves.blurred(mended, closed, 2), closed, SPACING)
        crossings = curves.crossings(line, closed)
    return line, crossings[:MOST_CROSSINGS]


def _without_curl(line: Floats, closed: bool, crossings: Floats) -> Floats | None:
    for first, second in crossings.astype(np.int64).tolist():
        smallest = min(_SMALLEST_LOOP * line[first, 2] / SPACING, len(line) / 3)
        if second - first < smallest:
            return np.vstack([line[: first + 1], line[second + 1 :]])
        if closed and len(line) - (second - first) < smallest:
            return line[first + 1 : second + 1]
    return None


def _without_overlap(line: Floats, closed: bool, crossings: Floats) -> Floats | None:
    """Two stretches that stray over each other and back exchange the pieces between."""
    period = len(line) if closed else None
    for one, other in combinations(crossings, 2):
        for ends in (other, other[::-1]):
            spans = np.array([curves.offsets_from(ends[n], one[n], period) for n in (0, 1)])
            shares = np.linspace(0, 1, 9)
            sides = [curves.at(line, closed, one[n] + spans[n] * shares) for n in (0, 1)]
            if curves.norms(sides[0] - sides[1]).max() > sides[0][:, 2].mean():
                continue
            mended = line.copy()
            for this, that in ((0, 1), (1, 0)):
                low, high = sorted((one[this], one[this] + spans[this]))
                rows = np.arange(np.ceil(low), high)
                places = one[that] + (rows - one[this]) / spans[this] * spans[that]
                mended[rows.astype(np.int64) % len(line)] = curves.at(line, closed, places)
            if len(curves.crossings(curves.blurred(mended, closed, 2), closed)) < len(crossings):
                return mended
    return None


def gaps_on_a_cross(
    pairs: tuple[Ints, Ints], crossings: Floats, period: int | None, cosine: float
) -> Floats:
    """How far apart pairs of points would be, in points, if each crossing had a given angle."""
    gaps = np.full(len(pairs[0]), np.inf)
    for passes in crossings:
        for one, other in (passes, passes[::-1]):
            a = np.abs(curves.offsets_from(pairs[0].astype(np.float64), one, period))
            b = np.abs(curves.offsets_from(pairs[1].astype(np.float64), other, period))
            gaps = np.minimum(gaps, np.sqrt(a * a + b * b - 2 * a * b * cosine))
    return gaps


def _neighbours(line: Floats, closed: bool, crossings: Floats) -> tuple[Ints, Ints, Floats]:
    """Pairs of points that are, or may soon be, too near; and how far apart they should be."""
    # With each column in one piece, comparing all pairs takes less than half the time.
    count, points = len(line), np.asfortranarray(line[:, :2])
    radius = line[:, 2] + VERGE / 2
    reach = 2 * radius.max() + 1.5
    keys = [
        begin * count
        + np.flatnonzero(curves.norms(points[begin : begin + _ROWS_AT_ONCE, None] - points) < reach)
        for begin in range(0, count, _ROWS_AT_ONCE)
    ]
    first, second = np.divmod(np.concatenate(keys), count)
    between = np.abs(first - second)
    if closed:
        between = np.minimum(between, count - between)
    # No chord may be shorter than on the tightest circle the road can follow: 2r sin(s / 2r).
    diameter = radius[first] + radius[second]
    spacing = curves.length(points, closed) / (count - (not closed))
    angle = np.minimum(between * spacing / diameter, 1.57)
    square = angle * angle
    wanted = diameter * angle * (1 - square / 6 * (1 - square / 21.2))
    crossed = gaps_on_a_cross((first, second), crossings, count if closed else None, _GOOD_COSINE)
    wanted = np.minimum(wanted, 0.95 * spacing * crossed)
    distance = curves.norms(points[first] - points[second])
    near = (between > 1) & (distance < wanted + np.minimum(square, 1.2))
    return first[near], second[near], wanted[near]
