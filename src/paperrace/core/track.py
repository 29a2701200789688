"""A track, and what it does to one straight move."""

import math
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from paperrace.core.errors import BadInput
from paperrace.core.geometry import UNIT, Outline, Point, hundredths, outline_of

Move = tuple[int, int]
Spot = tuple[float, float]
"""A place on the sheet, in cells, with at most two decimals."""
Ring = tuple[Spot, ...]
Gate = tuple[Spot, Spot]

_REMEMBERED_MOVES = 1024


class Crossing(NamedTuple):
    moment: Fraction
    gate: int
    forwards: bool


class Travel(NamedTuple):
    """A move's result for a lone car. At most one of the two moments is set."""

    progress: int
    finishes_at: Fraction | None = None
    crashes_at: Fraction | None = None


@dataclass(frozen=True)
class Track:
    """A road on a sheet of squared paper. The fields are those of a track file."""

    name: str
    size: tuple[int, int]
    road: tuple[Ring, ...] = field(repr=False)
    starts: tuple[Point, ...] = field(repr=False)
    gates: tuple[Gate, ...] = field(repr=False)
    circuit: bool = False
    oil: tuple[Ring, ...] = field(default=(), repr=False)
    finish_areas: tuple[Ring, ...] = field(default=(), repr=False)
    code: str | None = None

    def on_road(self, point: Point) -> bool:
        """Whether a grid point is strictly inside the road."""
        return self._walls.encloses(point[0] * UNIT, point[1] * UNIT)

    def on_oil(self, point: Point) -> bool:
        return bool(self.oil) and self._slicks.covers(point[0] * UNIT, point[1] * UNIT)

    def travel(self, origin: Point, move: Move, progress: int = 0, laps: int = 1) -> Travel:
        """Follow a move up to its end, the finish or the edge, whichever comes first."""
        wall, crossings = self._meetings(origin, move)
        if not crossings and not self.finish_areas:
            return Travel(progress, None, wall)
        after, finish = self._follow(origin, move, crossings, progress, goal_of(self, laps))
        if wall is not None and (finish is None or wall <= finish):
            return Travel(progress, None, wall)
        return Travel(after, finish)

    def clear_cells(self, origin: Point, step: Move) -> int:
        """How many such steps in a line a car could take without touching the edge."""
        reach = max(self.size) + 1
        wall = self._walls.first_touch(*_ends(origin, (step[0] * reach, step[1] * reach)))
        return math.ceil(reach * wall) - 1 if wall else 0

    def has_free_end(self, gate: int) -> bool:
        """Whether a gate stops short of the edge."""
        return any(self._walls.encloses(*end) for end in self._gates[gate])

    def gates_crossed(self, origin: Point, move: Move) -> frozenset[int]:
        """The indexes of those that a move crosses, either way, and whether they count or not."""
        return frozenset(each.gate for each in self._crossings(*_ends(origin, move)))

    def _meetings(self, origin: Point, move: Move) -> tuple[Fraction | None, list[Crossing]]:
        known = self._met.get((origin, move))
        if known is None:
            if len(self._met) >= _REMEMBERED_MOVES:
                self._met.clear()
            start, end = _ends(origin, move)
            known = self._walls.first_touch(start, end), self._crossings(start, end)
            self._met[origin, move] = known
        return known

    def _crossings(self, start: Point, end: Point) -> list[Crossing]:
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        found = []
        for gate, ((lx, ly), (rx, ry)) in enumerate(self._gates):
            before = (rx - lx) * (y - ly) - (ry - ly) * (x - lx)
            after = before + (rx - lx) * dy - (ry - ly) * dx
            if (before >= 0) == (after >= 0):
                continue
            if (dx * (ly - y) - dy * (lx - x)) * (dx * (ry - y) - dy * (rx - x)) <= 0:
                found.append(Crossing(Fraction(before, before - after), gate, after >= 0))
        return sorted(found)

    def _follow(
        self, origin: Point, move: Move, crossings: list[Crossing], progress: int, goal: int
    ) -> tuple[int, Fraction | None]:
        """The progress after a move that meets no wall, and the moment it finishes, if it does."""
        since = Fraction(0)
        for moment, gate, forwards in crossings:
            if progress == goal:
                finish = self._reaches_area(origin, move, since, moment)
                if finish is not None:
                    return progress, finish
            if forwards and gate == next_gate(self, progress):
                progress, since = progress + 1, moment
                if progress == goal and not self.finish_areas:
                    return progress, moment
            elif not forwards and gate == next_gate(self, progress - 1):
                progress -= 1
        if progress == goal:
            return progress, self._reaches_area(origin, move, since, Fraction(1))
        return progress, None

    def _reaches_area(
        self, origin: Point, move: Move, since: Fraction, until: Fraction
    ) -> Fraction | None:
        start, end = _ends(origin, move)
        flown = since * UNIT if since else 0
        if self._areas.covers(start[0] + move[0] * flown, start[1] + move[1] * flown):
            return since
        moment = self._areas.first_touch(start, end, since)
        return moment if moment is not None and moment <= until else None

    @cached_property
    def _walls(self) -> Outline:
        return outline_of(self.road)

    @cached_property
    def _slicks(self) -> Outline:
        return outline_of(self.oil)

    @cached_property
    def _areas(self) -> Outline:
        return outline_of(self.finish_areas)

    @cached_property
    def _gates(self) -> list[tuple[Point, Point]]:
        return [(hundredths(left), hundredths(right)) for left, right in self.gates]

    @cached_property
    def _met(self) -> dict[tuple[Point, Move], tuple[Fraction | None, list[Crossing]]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        # The indexes are rebuilt on demand, which is cheaper than sending them to a worker.
        return {each.name: getattr(self, each.name) for each in fields(self)}


def goal_of(track: Track, laps: int) -> int:
    """The progress that a car needs in order to finish."""
    return len(track.gates) * laps


def next_gate(track: Track, progress: int) -> int:
    """The index of the gate that a car with this progress must cross next."""
    return progress % len(track.gates) if track.circuit else progress


def lap_of(track: Track, laps: int, progress: int) -> int:
    """The lap that a car with this progress is on, from 1."""
    return min(max(progress, 0) // len(track.gates) + 1, laps) if track.circuit else 1


def _ends(origin: Point, move: Move) -> tuple[Point, Point]:
    x, y = origin[0] * UNIT, origin[1] * UNIT
    return (x, y), (x + move[0] * UNIT, y + move[1] * UNIT)


def as_size(given: tuple[int, int]) -> tuple[int, int]:
    """The command line's 40x30 is a likely mistake."""
    if isinstance(given, str | int):
        raise BadInput("bad-option", "A size is a pair of numbers, such as (40, 30).")
    return given[0], given[1]


def check_is_track(given: object) -> None:
    """Giving the library a code or a file's name is a beginner's first mistake."""
    if not isinstance(given, Track):
        raise TypeError(
            f"A Track is needed here, not a {type(given).__name__}. "
            "paperrace.load_track() makes one from a code or a file."
        )
