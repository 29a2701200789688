"""Find one whole lap in a line that may overrun its start, or go round many times."""

from dataclasses import dataclass

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.tracks import curves
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.source import extent_of, steps_of

_MOST_SAMPLES = 20_000
_PROBES = 300
_SAME_WAY = 0.8
"""The least cosine between two passes. A crossroads, or a neck's other side, has less."""
_TOLERANCES = ((1 / 80, 0.0), (1 / 25, 0.35))
"""How far apart two passes may be, in laps; and the share of the line that must then repeat."""


@dataclass(frozen=True)
class _Return:
    """The line comes back at sample `end` to where it was at sample `begin`."""

    begin: int
    end: int
    miss: float

    @property
    def length(self) -> int:
        return self.end - self.begin


def one_lap(points: Floats) -> Floats | None:
    """A closed lap that is part of the line, or None if the line does not repeat itself."""
    extent, length = extent_of(points), curves.length(points)
    if len(points) < 6 or length < 1.1 * extent:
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


def way_out(points: Floats) -> Floats | None:
    """The first half of a line that turns round and comes back the same way."""
    extent = extent_of(points)
    if len(points) < 6 or curves.norms(points[0, :2] - points[-1, :2]) > extent / 10:
        return None
    line = spaced_out(points, extent / 100)
    line = curves.resampled(line, False, curves.length(line) / _PROBES)
    turns = range(len(line) * 2 // 5, len(line) * 3 // 5)
    # Most laps have a point that the way back is nowhere near, which is far quicker to tell.
    if curves.gaps_to(line[: turns[0]], line[turns[0] :]).max(initial=0) > extent / 25:
        return None

    def apart(turn: int) -> float:
        halves = shapely.LineString(line[: turn + 1, :2]), shapely.LineString(line[turn:, :2][::-1])
        return float(shapely.frechet_distance(*halves))

    turn = min(turns, key=apart)
    return line[: turn + 1] if apart(turn) < extent / 25 else None


def ends_meet(points: Floats) -> bool:
    """Whether the way back to the first point is short, or just one more step like the others."""
    extent, gap = extent_of(points), float(curves.norms(points[0] - points[-1]))
    if len(points) < 4 or curves.length(points) < 3 * gap:
        return False
    step = min(1.5 * float(steps_of(points).max()), extent / 4) if len(points) > 5 else 0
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
            found.append(_Return(begin, begin + end, float(apart[end]) ** 0.5))
    return found


def _most_typical(returns: list[_Return]) -> _Return:
    """The lap that the next one follows most closely, which one through the pits is not."""

    def straying(lap: _Return) -> float:
        misses = [each.miss for each in returns if lap.begin <= each.begin < lap.end]
        return sum(misses) / len(misses) + lap.miss

    return min(returns, key=straying)


def _closed(line: Floats, lap: _Return) -> Floats:
    """The lap's last tenth is drawn sideways onto its beginning, so that no kink is left."""
    rows = line[lap.begin : lap.end + 1].copy()
    side = curves.left_normals(rows, False)[0]
    rise = curves.plateau(np.linspace(1, 0, len(rows)), 0, 0.1)
    rows[:, :2] += rise[:, None] * side * ((rows[0, :2] - rows[-1, :2]) @ side)
    return np.vstack([rows[:-2], rows[:1]])
