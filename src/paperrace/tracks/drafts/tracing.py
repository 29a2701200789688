"""Find the middle of a road that is known only by its edges, by driving straight on along it."""

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.track import Ring
from paperrace.tracks import curves
from paperrace.tracks.drafts.field import Field

_WIDEST_HALF = 12
_TURNS = np.radians(np.arange(-135, 136, 7.5))
_TURN_TOLL = 0.35
"""The share of its room that a turn of one radian costs a heading."""
_LOOKS = np.array([0.6, 1.0, 1.4])[:, None, None]
"""How far ahead room is felt for, in half-widths."""
_FIRST_HEADINGS = np.radians(np.arange(0, 360, 10))
_SETTLING = 6
"""Steps after which a drive is in the middle of the road."""
_SAME_WAY = 0.85
_BEGINNINGS = (0.5, 0.25, 0.75)
"""Places on the outline to try from. One may be at a crossroads or in a corner."""


def room_field(rings: tuple[Ring, ...], size: tuple[int, int]) -> Field:
    """The distance to the edge."""
    outer, *holes = (np.array(ring) for ring in rings)
    sign = np.sign(curves.area(outer))
    holes = [hole[::-1] if np.sign(curves.area(hole)) == sign else hole for hole in holes]
    return Field.empty(size, 0.5).within([outer, *holes], _WIDEST_HALF)


def middle_line(rings: tuple[Ring, ...], size: tuple[int, int]) -> tuple[Floats, bool] | None:
    """A line that passes along all of the road, and whether it is closed. None if the road forks.

    A closed one runs to the left at its highest point.
    """
    room = room_field(rings, size)
    outline = curves.resampled(np.array(rings[0]), True, 1)
    walls = np.vstack([curves.resampled(np.array(ring), True, 2) for ring in rings])
    inwards = curves.left_normals(outline, True) * np.sign(curves.area(outline))
    for share in _BEGINNINGS:
        index = int(share * len(outline))
        across = outline[index] + inwards[index] * np.arange(0.25, _WIDEST_HALF, 0.25)[:, None]
        rises = np.diff(room.at(across)) > 0.1
        spot = across[rises.argmin()]
        half = max(float(room.at(spot)), 1)
        around = np.stack([np.cos(_FIRST_HEADINGS), np.sin(_FIRST_HEADINGS)], axis=1)
        heading = _FIRST_HEADINGS[room.at(spot + around * 1.5 * half).argmax()]
        found = _both_ways(room, spot, heading, len(walls) * 2)
        if found and _passes_all(found[0], walls, room) and _crosses_squarely(*found):
            line, closed = found
            return line[::-1] if closed and runs_clockwise(line) else line, closed
    return None


def runs_clockwise(loop: Floats) -> bool:
    """Whether a loop, which may cross itself, runs to the right at its highest point."""
    top = int((loop[:, 1] + loop[:, 0] / 10).argmax())
    return bool(loop[(top + 2) % len(loop), 0] > loop[top - 2, 0])


def _both_ways(room: Field, spot: Floats, heading: float, most: int) -> tuple[Floats, bool] | None:
    ahead = _drive(room, spot, heading, most)
    if ahead is None or ahead[1]:
        return ahead
    behind = _drive(room, spot, heading + np.pi, most)
    if behind is None or behind[1]:
        return None
    return np.vstack([behind[0][:0:-1], ahead[0]]), False


def _drive(room: Field, spot: Floats, heading: float, most: int) -> tuple[Floats, bool] | None:
    """To a dead end, or round to the beginning. None if it comes back onto itself elsewhere."""
    points, ways = np.empty((most, 2)), np.empty((most, 2))
    for step in range(most):
        points[step] = spot
        half = max(float(np.median(room.at(points[: step + 1][-_SETTLING:]))), 1)
        options = np.stack([np.cos(heading + _TURNS), np.sin(heading + _TURNS)], axis=1)
        felt = room.at(spot + options * _LOOKS * half)
        best = int((felt.mean(axis=0) - _TURN_TOLL * half * np.abs(_TURNS)).argmax())
        if felt[-1, best] < 0.2 * half:
            # A sharp corner, or else the end of the road.
            best = int(felt[-1].argmax())
            if felt[-1, best] < 0.6 * half:
                return points[: step + 1], False
        ways[step] = options[best]
        earlier = slice(_SETTLING, max(step - _SETTLING, _SETTLING))
        alike = curves.dot(ways[earlier], ways[step])
        met = (curves.norms(points[earlier] - spot) < 1) & (np.abs(alike) > _SAME_WAY)
        if met.any():
            first = int(met.argmax())
            is_lap = first < _SETTLING and alike[first] > 0
            return (points[_SETTLING + first : step], True) if is_lap else None
        heading += _TURNS[best]
        spot = spot + options[best]
    return None


def _crosses_squarely(line: Floats, closed: bool) -> bool:
    """Whether a line never weaves over itself along one stretch of road."""
    passes = curves.crossings(line, closed)
    ways = curves.at(line, closed, passes + 1) - curves.at(line, closed, passes - 1)
    alike = curves.dot(ways[:, 0], ways[:, 1]) / np.maximum(curves.norms(ways).prod(axis=1), 1e-9)
    return bool((np.abs(alike) < _SAME_WAY).all())


def _passes_all(line: Floats, walls: Floats, room: Field) -> bool:
    reach = 2 * room.at(line).max() + 1
    return len(line) > 2 * _SETTLING and all(
        curves.gaps_to(part, line).max() < reach
        for part in np.array_split(walls, len(walls) // 256 + 1)
    )
