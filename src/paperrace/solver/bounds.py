"""The fewest moves that a car could need if the road had no walls. On an open field it is close."""

from collections.abc import Callable

import numpy as np

from paperrace.core.arrays import Floats, Ints
from paperrace.core.geometry import UNIT, hundredths
from paperrace.core.rules import Rules
from paperrace.core.track import Gate, Track, goal_of, next_gate
from paperrace.solver.clean_moves import MARGIN

_GATES_AHEAD = 6
"""A car that has more than this many still to cross is given no bound."""
_FAR = 10_000

Line = tuple[int, int, int]
"""A grid point is past it if a * x + b * y >= c."""
Bound = Callable[[Ints, Ints, Ints], Ints]
"""Of points, velocities and progress. The first two have a row for x and one for y."""


def bound_for(track: Track, rules: Rules) -> Bound:
    goal = goal_of(track, rules.laps)
    first = max(goal - _GATES_AHEAD, 0)
    gates = [track.gates[next_gate(track, each)] for each in range(first, goal)]
    targets = [np.array(gate) for gate in gates]
    lines = [_line_of(gate) for gate in gates]
    if track.finish_areas:
        targets.append(np.concatenate(track.finish_areas))
        lines.append((0, 0, 0))
    boxes = np.array([[each.min(axis=0), each.max(axis=0)] for each in targets])
    top = min(rules.max_speed or _FAR, _FAR)
    # A compass car that must change its speed is at the top on only every other move.
    dip = 0 if rules.movement == "vector" or rules.hold_speed or track.oil else 0.5
    by_boxes = _by_distance(boxes, top, dip)
    if rules.movement == "vector":
        by_boxes = _by_axes(track, boxes, lines, top)
    bounds = [by_boxes, _by_next_line(lines, rules, top, dip)]
    if rules.movement == "vector" and rules.neighbours == 4:
        bounds.append(_by_both_axes(boxes))

    def bound(points: Ints, velocities: Ints, progress: Ints) -> Ints:
        # One that has lost ground on the first lap needs no fewer moves than one that has not.
        stage = np.maximum(progress - first, 0)
        left = np.maximum.reduce([each(points, velocities, stage) for each in bounds])
        return np.where((progress >= first) | (first == 0), left, 0)

    return bound


def _line_of(gate: Gate) -> Line:
    (lx, ly), (rx, ry) = map(hundredths, gate)
    return (ly - ry) * UNIT, (rx - lx) * UNIT, (rx - lx) * ly - (ry - ly) * lx


def _moves_to_cover(
    distance: Floats, pace: Ints | Floats, top: Floats | int = _FAR, dip: float = 0
) -> Ints:
    """Pace rises by at most one a move, so n moves from pace s cover n * s + n * (n + 1) / 2."""
    mean = pace + 0.5
    moves = np.sqrt(mean * mean + 2 * np.maximum(distance, 0)) - mean
    # Past the top pace, each move covers `top - dip`, and those on the way up covered less.
    gains = np.maximum(top - pace, 0)
    at_top = (distance + gains * (gains - 1) / 2 - gains * dip) / (top - dip)
    moves = np.where(moves > top - pace, np.maximum(moves, at_top), moves)
    # A little under, so that rounding cannot make it too high.
    return np.asarray(np.ceil(moves - 1e-6) * (distance > 0), np.int64)


def _by_next_line(lines: list[Line], rules: Rules, top: int, dip: float) -> Bound:
    """The moves to the next gate's line. A slanted gate is much further off than its box."""
    is_vector = rules.movement == "vector"
    # What one move can add to the pace, which the scale makes 1.
    gain = max if is_vector and rules.neighbours == 4 else sum
    scaled = np.array([np.divide(line, gain(map(abs, line[:2])) or 1) for line in lines]).T
    tops = top * np.maximum(abs(scaled[0]) + abs(scaled[1]), 1)

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        a, b, c = scaled[:, stage]
        pace = a * velocities[0] + b * velocities[1] if is_vector else abs(velocities).max(axis=0)
        return _moves_to_cover(c - a * points[0] - b * points[1] - 1e-6, pace, tops[stage], dip)

    return left


def _by_both_axes(boxes: Floats) -> Bound:
    """With four neighbours the axes share one change a move, so their gaps to the box add up."""

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        gaps = np.clip(points, boxes[:, 0].T[:, stage], boxes[:, 1].T[:, stage]) - points
        return _moves_to_cover(abs(gaps).sum(axis=0), (np.sign(gaps) * velocities).sum(axis=0))

    return left


def _by_distance(boxes: Floats, top: int, dip: float) -> Bound:
    lows, highs = boxes[:, 0], boxes[:, 1]
    gaps = np.maximum(lows[1:] - highs[:-1], lows[:-1] - highs[1:]).max(axis=1, initial=0)
    beyond = np.append(gaps[::-1].cumsum()[::-1], 0)

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        gap = np.maximum(lows.T[:, stage] - points, points - highs.T[:, stage])
        distance = gap.max(axis=0, initial=0) + beyond[stage]
        return _moves_to_cover(distance, np.abs(velocities).max(axis=0), top, dip)

    return left


def _by_axes(track: Track, boxes: Floats, lines: list[Line], top: int) -> Bound:
    """Under vector movement each axis is a race of its own, and the slower one decides."""
    top = min(top, MARGIN)
    across = _along_axis(track.size[0], boxes[:, :, 0], lines, top)
    up = _along_axis(track.size[1], boxes[:, :, 1], [(b, a, c) for a, b, c in lines], top)

    def left(points: Ints, velocities: Ints, stage: Ints) -> Ints:
        (x, y), (vx, vy) = points, velocities + top
        return np.asarray(np.maximum(across[stage, x, vx], up[stage, y, vy]))

    return left


def _along_axis(length: int, spans: Floats, lines: list[Line], top: int) -> Ints:
    """The fewest moves on a line that touch some spans in turn, by [stage, position, velocity]."""
    origin, move = np.meshgrid(np.arange(length + 1), np.arange(-top, top + 1), indexing="ij")
    end = origin + move
    stays = (end >= 0) & (end <= length)
    arrival = np.clip(end, 0, length), move + top
    left = np.full((len(spans), *origin.shape), _FAR)
    after_touching = np.zeros_like(origin)
    for stage in reversed(range(len(spans))):
        low, high = spans[stage]
        touches = (np.minimum(origin, end) <= high) & (np.maximum(origin, end) >= low)
        a, b, c = lines[stage]
        if a and not b:  # A gate square to this axis must be crossed, and the right way.
            touches &= (a * origin < c) & (a * end >= c)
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
