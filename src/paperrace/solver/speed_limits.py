"""How fast a car under `vector` rules can go along one axis of a road, walls aside."""

from collections.abc import Sequence
from itertools import chain
from math import isqrt

from paperrace.core.track import Track


def speed_after(run_up: float) -> int:
    """The most that a car can reach from a standstill: speed s takes 1 + 2 + ... + s cells."""
    return (isqrt(8 * int(run_up) + 1) - 1) // 2


def useful_speeds(track: Track, spans: Sequence[tuple[int, int]]) -> list[int]:
    """For x and for y, the most that a clean drive can reach before its last move.

    `spans` holds the lowest and highest road point on each axis.
    """
    corners = chain.from_iterable(track.finish_areas or track.gates[-1:])
    speeds = []
    for (low, high), finish in zip(spans, zip(*corners, strict=True), strict=True):
        # Reaching speed s and stopping again takes s * s cells. A faster car finishes on the way.
        run_up = min(max(max(finish) - low, high - min(finish)), high - low)
        speeds.append(max(isqrt(high - low), speed_after(run_up)))
    return speeds
