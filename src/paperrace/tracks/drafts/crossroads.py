"""The gates of a road that crosses itself.

One gate from wall to wall stands shortly after each pass through a crossing. A car that turns
back over it loses it again, so the only way on is round the loop. A gate further along would not
do: a car could enter the loop the wrong way, cross that gate backwards and turn round.
"""

from dataclasses import dataclass, replace
from math import dist
from typing import Self

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.rules import DIRECTIONS
from paperrace.core.track import Gate, Spot
from paperrace.tracks import curves
from paperrace.tracks.drafts import faults
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.marking import Line, Marker

_STEP = 0.5
"""Cells between the points of a way."""
_CHOICES = 8
"""Places, from the first that will do, among which the one with the shortest gate is taken."""
_START_SEARCH = 80
_NEAR = 8
"""Points of the way within which one gate makes another needless."""
_HEADINGS = np.array(DIRECTIONS) / curves.norms(np.array(DIRECTIONS, dtype=np.float64))[:, None]


@dataclass(frozen=True)
class Way:
    """The middle of the road, in driving order."""

    points: Floats
    closed: bool
    passes: list[int]
    """The points at which it goes through a crossing: two for each."""

    @classmethod
    def of_line(cls, line: Floats, closed: bool) -> Self:
        points = curves.blurred(curves.resampled(line[:, :2], closed, _STEP), closed, 4)
        return cls(points, closed, sorted(map(int, curves.crossings(points, closed).ravel())))

    def backwards(self) -> Self:
        passes = sorted(len(self.points) - 1 - each for each in self.passes)
        return replace(self, points=self.points[::-1], passes=passes)

    def nearest(self, spot: Spot) -> int:
        return int(curves.norms(self.points - spot).argmin())

    def line_at(self, index: int, marker: Marker) -> Line | None:
        """The line across this stretch and no other, if there is one."""
        if not self.closed and not 0 <= index < len(self.points):
            return None
        behind, here, ahead = curves.at(self.points, self.closed, index + np.array([-3.0, 0, 3]))
        through = round(here[0]), round(here[1])
        if not marker.holds(through):
            return None
        facing = _HEADINGS @ (ahead - behind) / max(dist(ahead, behind), 1e-9)
        lines = [marker.line(through, DIRECTIONS[each]) for each in np.flatnonzero(facing > 0.75)]
        fit = [line for line in lines if self._is_alone(line, index)]
        return min(fit, key=span, default=None)

    def _is_alone(self, line: Line, index: int) -> bool:
        """Whether a line keeps clear of every other stretch, and lies square on its own."""
        left, right = np.array(line.gate)
        width = dist(left, right)
        shares = np.clip((self.points - left) @ (right - left) / width**2, 0, 1)
        gaps = curves.norms(self.points - left - shares[:, None] * (right - left))
        period = len(self.points) if self.closed else None
        along = (
            np.abs(curves.offsets_from(np.arange(len(gaps), dtype=np.float64), index, period))
            * _STEP
        )
        return bool((gaps[along > 3] > 1).all())


def span(line: Line) -> float:
    """Grid lines are favoured: they hold more points than diagonals."""
    return dist(*line.gate) * (1.15 if all(line.forwards) else 1)


def lay_gates(
    way: Way, road: Marker, without_islands: Marker, draft: Draft
) -> tuple[Line, tuple[Gate, ...]]:
    """The start line, and all the gates in order."""
    count = len(way.points)
    first = way.nearest(draft.start) if draft.start else 0
    last = way.nearest(draft.finish) if draft.finish else count - 1
    if draft.reverse and not way.closed:
        first, last = last, first
    if draft.reverse if way.closed else first > last:
        way, first, last = way.backwards(), count - 1 - first, count - 1 - last
    first, start = _end_line(way, first, road, without_islands)
    last, finish = (
        (first + count, start) if way.closed else _end_line(way, last, road, without_islands)
    )
    if last - first < _NEAR:
        raise faults.too_short()
    passes = sorted(first + (each - first) % count if way.closed else each for each in way.passes)
    # A start that has moved past a crossing lies in its loop, which a car could back out of.
    passes = [first] * (passes[0] < first) + [each for each in passes if first <= each < last]
    gates = []
    for begin, end in zip(passes, [*passes[1:], last - _NEAR], strict=False):
        line = first_line(way, range(begin + 2, end), without_islands)
        # Between two crossings that run together there is no room, and the next gate serves both.
        if line is not None:
            gates.append(line.gate)
        elif end in passes and dist(way.points[begin % count], way.points[end % count]) < 2 * _STEP:
            raise faults.tight_loop(way.points[(begin + end) // 2 % count])
    return start, (*gates, finish.gate)


def first_line(way: Way, places: range, marker: Marker) -> Line | None:
    """A short line from wall to wall, as early among some places on the way as can be."""
    found: list[tuple[float, Line]] = []
    for index in places:
        if line := way.line_at(index, marker):
            found.append((span(line) + 0.05 * len(found), line))
            if len(found) == _CHOICES:
                break
    return min(found, key=lambda each: each[0])[1] if found else None


def _end_line(way: Way, wish: int, road: Marker, without_islands: Marker) -> tuple[int, Line]:
    """A start or finish line near a point of the way, clear of crossings and islands."""
    period = len(way.points) if way.closed else None
    for offset in sorted(range(-_START_SEARCH, _START_SEARCH), key=abs):
        index = wish + offset
        line = way.line_at(index, road)
        if line is None or len(line.points) < 2:
            continue
        to_crossing = np.abs(curves.offsets_from(np.array(way.passes) + 0.0, index, period)).min()
        whole = without_islands.line(line.through, line.forwards)
        if to_crossing * _STEP > 0.9 * dist(*line.gate) > 0.9 * (dist(*whole.gate) - 0.5):
            return index, line
    raise faults.no_line(way.points[wish])
