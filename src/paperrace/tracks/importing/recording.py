"""Find one whole lap in a line that may overrun its start, or go round many times."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.tracks import curves
from paperrace.tracks.importing.check import Doubling, near
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.source import extent_of, steps_of

_MOST_SAMPLES = 20_000
_PROBES = 300
_SAME_WAY = 0.8
"""The least cosine between two passes. A crossroads, or a neck's other side, has less."""
_TOLERANCES = ((1 / 80, 0.0), (1 / 25, 0.35))
"""How far apart two passes may be, in laps; and the share of the line that must then repeat."""


class _Return(NamedTuple):
    """The line comes back after `length` samples to where it was at sample `begin`."""

    begin: int
    length: int
    miss: float


def one_lap(points: Floats) -> Floats | None:
    """A closed lap that is part of the line, or None if the line does not repeat itself."""
    extent, length = extent_of(points), curves.length(points)
    if len(points) < 6 or length < 1.1 * extent or shapely.LineString(points[:, :2]).is_ring:
        return None
    spacing = max(length / _MOST_SAMPLES, min(extent / 400, length / 2000))
    line = curves.resampled(spaced_out(points, spacing), False, spacing)
    gap = float(curves.norms(points[0] - points[-1]))
    probes = np.unique(np.linspace(0, len(line) - 1, _PROBES).astype(int))
    for tolerance, least_share in _TOLERANCES:
        returns = _returns(line, probes.tolist(), tolerance)
        share = len(returns) / len(probes)
        is_one_lap = share < 0.25 and ends_meet(points)
        if is_one_lap:
            returns = [each for each in returns if gap and each.length > 0.6 * len(line)]
        if not returns or share < least_share:
            continue
        usual = sorted(each.length for each in returns)[len(returns) // 2]
        # A stop or a spin makes a lap longer. It shows that the line repeats, but is not taken.
        alike = sum(abs(each.length - usual) <= usual / 4 for each in returns)
        repeated = alike / len(probes) * len(line)
        if is_one_lap and repeated < 0.4 * (len(line) - usual):
            continue  # No overrun, but two stretches that happen to run side by side.
        if repeated > usual / 2 or usual + repeated > 0.45 * len(line):
            clean = [each for each in returns if abs(each.length - usual) <= usual / 25]
            return _closed(line, _most_typical(clean))
    return None


def way_out(doubling: Doubling, closed: bool) -> Floats:
    """One way along a line that turns round and comes back."""
    line, turn = doubling.line, doubling.turn()
    if not closed:
        return max(line[: turn + 1], line[turn:], key=len)
    again = Doubling(np.roll(line[:-1], -turn, axis=0))
    return again.line[again.turn() :]


def whole_route(points: Floats, lap: Floats) -> Floats:
    """A line that goes round a lap on its way, without the times that it does so again."""
    spacing = max(curves.length(points) / _MOST_SAMPLES, curves.length(lap) / 200)
    line = curves.resampled(points, False, spacing)
    off = np.flatnonzero(~near(lap, shapely.points(line[:, :2]), extent_of(lap) / 15))
    first, last = max(pairwise([-1, *off, len(line)]), key=lambda ends: ends[1] - ends[0])
    most = int(0.85 * curves.length(lap) / spacing)
    if last == len(line):
        return line[: first + most]
    leaving = line[max(last - most, first + 1) :]
    joint = curves.norms(leaving[:most] - line[first]).argmin() if first >= 0 else 0
    return np.vstack([line[: first + 1], leaving[joint:]])


def ends_meet(points: Floats) -> bool:
    """Whether the way back to the first point is short, or just one more step like the others."""
    extent, gap = extent_of(points), float(curves.norms(points[0] - points[-1]))
    if len(points) < 4 or curves.length(points) < 3 * gap:
        return False
    step = min(1.5 * float(steps_of(points)[1:-1].max()), extent / 4) if len(points) > 5 else 0
    return gap < max(extent / 15, step)


def _returns(line: Floats, probes: list[int], tolerance: float) -> list[_Return]:
    x, y = line[:, 0].copy(), line[:, 1].copy()
    normals = curves.left_normals(curves.blurred(line[:, :2], False, 30), False)
    reach = np.arange(len(line)) * (curves.length(line) / len(line) * tolerance)
    reach = np.minimum(reach, extent_of(line) * 3 * tolerance) ** 2
    found = []
    for begin in probes:
        apart = (x[begin:] - x[begin]) ** 2 + (y[begin:] - y[begin]) ** 2
        near = np.flatnonzero(apart < reach[: len(apart)])
        near = near[(near > 40) & (normals[begin + near] @ normals[begin] > _SAME_WAY)]
        if near.size:
            first_pass = near[near < 1.2 * near[0]]
            end = int(first_pass[apart[first_pass].argmin()])
            found.append(_Return(begin, end, float(apart[end]) ** 0.5))
    return found


def _most_typical(returns: list[_Return]) -> _Return:
    """The lap that the next one follows most closely, which one through the pits is not."""

    def straying(lap: _Return) -> float:
        misses = [each.miss for each in returns if 0 <= each.begin - lap.begin < lap.length]
        return sum(misses) / len(misses) + lap.miss

    return min(returns, key=straying)


def _closed(line: Floats, lap: _Return) -> Floats:
    """The lap's last tenth is drawn sideways onto its beginning, so that no kink is left."""
    rows = line[lap.begin : lap.begin + lap.length + 1].copy()
    side = curves.left_normals(rows, False)[0]
    rise = curves.plateau(np.linspace(1, 0, len(rows)), 0, 0.1)
    rows[:, :2] += rise[:, None] * side * ((rows[0, :2] - rows[-1, :2]) @ side)
    return np.vstack([rows[:-2], rows[:1]])
