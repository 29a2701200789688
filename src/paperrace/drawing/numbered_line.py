"""A line with its moves counted, for the answers. Measured in cells."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from paperrace.core.geometry import Point
from paperrace.core.motion import difference
from paperrace.core.track import Spot, Track, lap_of
from paperrace.drawing.cars import colour_of
from paperrace.drawing.picture import RED, WHITE, Dots, Lines, Shape, Text

RADIUS = 0.34
_BORDER = RADIUS + 0.06
_ASIDE = sorted(
    ((x / 2, y / 2) for x in range(-3, 4) for y in range(-3, 4) if x or y),
    key=lambda offset: math.hypot(*offset),
)
"""Where a number may go, the nearest first, when an earlier one has its point."""


class _Taken:
    """The places that have a number, filed by cell so that a long line is quick to check."""

    def __init__(self) -> None:
        self._by_cell: defaultdict[Point, list[Spot]] = defaultdict(list)

    def claim(self, spot: Spot) -> bool:
        x, y = round(spot[0]), round(spot[1])
        near = (self._by_cell[x + dx, y + dy] for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if any(math.dist(spot, other) < 2 * RADIUS for each in near for other in each):
            return False
        self._by_cell[x, y].append(spot)
        return True


def numbered_line(
    track: Track, points: Sequence[Point], laps: int = 1, style: int = 0
) -> list[Shape]:
    """The first lap has the colour of a style of car, and each other lap that of the next."""
    spots = _on_the_sheet(points, track.size)
    places = label_places(spots[1:], track.size)
    moves = zip(range(1, len(spots)), _laps(track, points, laps), strict=True)
    lines: list[Shape] = []
    labels: list[Shape] = []
    for lap, of_lap in groupby(moves, key=lambda move: move[1]):
        colour = colour_of(style + lap - 1)
        numbers = [number for number, _lap in of_lap]
        placed = {number: place for number in numbers if (place := places[number - 1])}
        leaders = [[spots[number], at] for number, at in placed.items() if at != spots[number]]
        lines.append(Lines([spots[numbers[0] - 1 : numbers[-1] + 1]], colour, 0.09))
        lines.append(Lines(leaders, colour, 0.04))
        labels.append(Dots(list(placed.values()), RADIUS, WHITE, colour, 0.05))
        for number, (x, y) in placed.items():
            size = 0.42 if number < 100 else 0.33 if number < 1000 else 0.25
            labels.append(Text((x, y - 0.36 * size), str(number), size, "bold", colour, "middle"))
    return [*lines, Dots(spots[:1], 0.22, RED), *labels]


def label_places(spots: Sequence[Spot], size: tuple[int, int]) -> list[Spot | None]:
    """On its own point if it is the first there, else beside it. None where there is no room."""
    taken = _Taken()
    places = [spot if taken.claim(spot) else None for spot in spots]
    for index, (x, y) in enumerate(spots):
        if places[index] is None:
            beside = ((x + dx, y + dy) for dx, dy in _ASIDE)
            free = (spot for spot in beside if spot == _within(spot, size) and taken.claim(spot))
            places[index] = next(free, None)
    return places


def _within(spot: Spot, size: tuple[int, int]) -> Spot:
    x, y = (min(max(at, _BORDER), side - _BORDER) for at, side in zip(spot, size, strict=True))
    return x, y


def _on_the_sheet(points: Sequence[Point], size: tuple[int, int]) -> list[Spot]:
    """The last move may fly far past the finish: it is stopped at the sheet's border."""
    spots: list[Spot] = list(points)
    if len(points) > 1:
        (ax, ay), (bx, by) = points[-2:]
        ends = zip((ax, ay), (bx, by), _within((bx, by), size), strict=True)
        share = min(1 if a == b else (stop - a) / (b - a) for a, b, stop in ends)
        spots[-1] = ax + (bx - ax) * share, ay + (by - ay) * share
    return spots


def _laps(track: Track, points: Sequence[Point], laps: int) -> list[int]:
    """The lap on which each move begins."""
    progress, found = 0, []
    for origin, point in pairwise(points):
        found.append(lap_of(track, laps, progress))
        progress = track.travel(origin, difference(point, origin), progress, laps).progress
    return found
