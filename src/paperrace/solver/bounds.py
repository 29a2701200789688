"""The fewest moves that a car could need if the road had no walls. On an open field it is close."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Ints
from paperrace.core.rules import Rules
from paperrace.core.track import Track, goal_of, next_gate
from paperrace.solver.clean_moves import MARGIN

_GATES_AHEAD = 6
"""A car that has more than this many still to cross is given no bound."""
_FAR = 10_000

Bound = Callable[[Ints, Ints, Ints], Ints]
"""Of points, velocities and progress. The first two have a row for x and one for y."""


def bound_for(track: Track, rules: Rules) -> Bound:
    goal = goal_of(track, rules.laps)
    first = max(goal - _GATES_AHEAD, 0)
    targets = [np.array(track.gates[next_gate(track, each)]) for each in range(first, goal)]
    if track.finish_areas:
        targets.append(np.concatenate(track.finish_areas))
    boxes = np.array([[each.min(axis=0), each.max(axis=0)] for each in targets])
    left = (_by_axes if rules.movement == "vector" else _by_distance)(track, boxes)

    def bound(points: Ints, velocities: Ints, progress: Ints) -> Ints:
        # One that has lost ground on the first lap needs no fewer moves than one that has not.
        stage = np.maximum(progress - first, 0)
        return np.where((progress >= first) | (first == 0), left(points, velocities, stage), 0)

    return bound


def _by_distance(_: Track, boxes: NDArray[np.float64]) -> Bound:
    """Speed rises by at most one a move, so n moves from speed s cover n * s + n * (n + 1) / 2."""
    lows, highs = boxes[:, 0], boxes[:, 1]
    gaps = np.maximum(lows[1:] - highs[:-1], lows[:-1] - highs[1:]).max(axis=1, initial=0)
    beyond = np.append(gaps[::-1].cumsum()[::-1], 0)

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        gap = np.maximum(lows.T[:, stage] - points, points - highs.T[:, stage])
        distance = gap.max(axis=0, initial=0) + beyond[stage]
        pace = np.abs(velocities).max(axis=0) + 0.5
        # A little under, so that rounding cannot make it too high.
        return np.asarray(np.ceil(np.sqrt(pace * pace + 2 * distance) - pace - 1e-6), np.int64)

    return left


def _by_axes(track: Track, boxes: NDArray[np.float64]) -> Bound:
    """Under vector movement each axis is a race of its own, and the slower one decides."""
    across, up = (_along_axis(track.size[axis], boxes[:, :, axis]) for axis in (0, 1))

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        (x, y), (vx, vy) = points, velocities + MARGIN
        return np.asarray(np.maximum(across[stage, x, vx], up[stage, y, vy]))

    return left


def _along_axis(length: int, spans: NDArray[np.float64]) -> Ints:
    """The fewest moves on a line that touch some spans in turn, by [stage, position, velocity]."""
    origin, move = np.meshgrid(np.arange(length + 1), np.arange(-MARGIN, MARGIN + 1), indexing="ij")
    end = origin + move
    stays = (end >= 0) & (end <= length)
    arrival = np.clip(end, 0, length), move + MARGIN
    left = np.full((len(spans), *origin.shape), _FAR)
    after_touching = np.zeros_like(origin)
    for stage in reversed(range(len(spans))):
        low, high = spans[stage]
        touches = (np.minimum(origin, end) <= high) & (np.maximum(origin, end) >= low)
        # The same move may go on to touch the next span too.
        by_touching = np.where(touches, after_touching, _FAR)
        while True:
            after = np.minimum(by_touching, np.where(stays, left[stage][arrival], _FAR))
            padded = np.pad(after, ((0, 0), (1, 1)), constant_values=_FAR)
            fewest = np.minimum(np.minimum(padded[:, :-2], padded[:, 2:]), after) + 1
            if not (fewest < left[stage]).any():
                break
            left[stage] = np.minimum(left[stage], fewest)
        after_touching = after
    return left
