"""Take out of a line what a receiver or a route planner put in: wild fixes, jitter and spurs."""

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from paperrace.core.arrays import Floats
from paperrace.tracks import curves
from paperrace.tracks.importing.source import extent_of, steps_of

_FEWEST_TO_JUDGE = 12
_LONGEST_SPIKE = 3
_MOST_KNOTS = 60
_MOST_DRAWN = 400
"""A line of more points is a recording, however uneven its stops make its steps."""


def _around(values: Floats, reach: int) -> Floats:
    """Each value with its neighbours, along a last axis."""
    padding = [(reach, reach)] + [(0, 0)] * (values.ndim - 1)
    return sliding_window_view(np.pad(values, padding, "reflect"), 2 * reach + 1, axis=0)


def is_scrambled(points: Floats) -> bool:
    """Whether a line keeps leaping to and fro, as points do that were shuffled or sorted."""
    moves = np.diff(points[:, :2], axis=0)
    leaps = moves[curves.norms(moves) > _core_of(points) / 3]
    if len(leaps) < max(2 * _FEWEST_TO_JUDGE, len(moves) / 5):
        return False
    return bool((curves.dot(leaps[:-1], leaps[1:]) < 0).mean() > 0.6)


def _core_of(points: Floats) -> float:
    """An extent that neither wild points nor long stops change."""
    steps = steps_of(points)
    # Points in a stop count once: each is in the same square, a few steps wide, as many others.
    squares = np.floor(points[:, :2] / max(3 * float(np.percentile(steps, 90)), 1e-9))
    visited = points[np.unique(squares, axis=0, return_index=True)[1], :2]
    spots = visited if len(visited) > _FEWEST_TO_JUDGE else points[:, :2]
    return extent_of(np.percentile(spots, (15, 85), axis=0))


def without_wild_points(points: Floats, *, alone: bool) -> Floats:
    """Only a line that is `alone` can lose an end: among others, that may be a long straight."""
    if len(points) < _FEWEST_TO_JUDGE:
        return points
    core = _core_of(points)
    runs = np.split(points, np.flatnonzero(steps_of(points) > 8 * core) + 1)
    if alone or len(points) > 4 * _FEWEST_TO_JUDGE:
        middle = np.median(points[:, :2], axis=0)
        near = [run for run in runs if curves.norms(run[:, :2] - middle).min() <= 4 * core]
        points = np.vstack(near or runs)
    if len(points) < _FEWEST_TO_JUDGE:
        return points
    steps = steps_of(points)
    usual = np.median(_around(steps, 5), axis=-1)
    is_jump = steps > np.maximum(4 * usual, core / 100)
    # Someone who draws a map puts few points on straights: two of those and a hairpin are no spike.
    is_even = len(points) > _MOST_DRAWN or np.percentile(steps, 90) < 3 * np.median(steps)
    wild = np.zeros(len(points), bool)
    for count in range(1, (_LONGEST_SPIKE if is_even else 1) + 1):
        across = curves.norms(points[count + 1 :] - points[: -count - 1])
        is_sharp = across < np.minimum(steps[:-count], steps[count:]) * (0.6 if is_even else 0.1)
        for first in np.flatnonzero(is_jump[:-count] & is_jump[count:] & is_sharp):
            wild[first + 1 : first + 1 + count] = True
    if alone and is_even:
        for end, other, way in (0, -1, 1), (-1, 0, -1):
            leap = points[end] - points[end + way]
            before = points[end + way] - points[end + 4 * way]
            # A long step that goes straight on is a straight.
            is_turned = curves.dot(leap, before) < 0.7 * steps[end] * curves.norms(before)
            is_apart = curves.norms(points[end] - points[other]) > steps[end] / 8
            wild[end] = is_turned and is_apart and steps[end] > max(8 * usual[end], core / 4)
    return points[~wild]


def steadied(points: Floats) -> Floats:
    """Averaged wherever short steps go every way, as they do while a receiver stands still."""
    if len(points) < 4 * _FEWEST_TO_JUDGE:
        return points
    for reach in 3, 6, 12, 20:
        moves = np.diff(points[:, :2], axis=0)
        turns = np.abs(
            np.arctan2(curves.cross(moves[:-1], moves[1:]), curves.dot(moves[:-1], moves[1:]))
        )
        is_short = curves.norms(moves[1:]) < extent_of(points) / 15
        shaky = np.pad(_around(turns * is_short, 4).mean(axis=-1) > 0.9, 1, "edge")
        if not shaky.any():
            break
        # Each run by itself, or the fast points beside a stop would drag it away.
        chosen = np.pad(np.convolve(shaky, np.ones(3), "same") > 0, 1)
        points = points.copy()
        for begin, end in np.flatnonzero(np.diff(chosen)).reshape(-1, 2):
            run = np.pad(points[begin:end], ((reach, reach), (0, 0)), constant_values=np.nan)
            points[begin:end] = np.nanmean(_around(run, reach)[reach:-reach], axis=-1)
    return points


def spaced_out(points: Floats, least: float = 0) -> Floats:
    """Without the points that lie within `least` of the last one kept. The ends stay."""
    line = shapely.remove_repeated_points(shapely.LineString(points), least)
    return shapely.get_coordinates(line, include_z=line.has_z)


def _is_spur(loop: Floats, extent: float) -> bool:
    if len(loop) < 4 or extent_of(loop) < extent / 16:
        return True
    outline, least = shapely.Polygon(loop[:, :2]), curves.length(loop, True) * extent / 300
    # The quick area is enough unless the two halves of an eight cancel out.
    return outline.area < least and shapely.make_valid(outline).area < least


def without_spurs(line: Floats, closed: bool) -> tuple[Floats, int]:
    """Without loops too small or too thin to hold a road; and how many there were."""
    extent = extent_of(line)
    for count in range(_MOST_KNOTS):
        for first, second in curves.crossings(line, closed)[: 2 * _MOST_KNOTS].astype(int).tolist():
            inside = line[first + 1 : second + 1]
            outside = np.vstack([line[: first + 1], line[second + 1 :]])
            if len(outside) > 6 and _is_spur(inside, extent):
                line = outside
                break
            if closed and len(inside) > 6 and _is_spur(outside, extent):
                line = inside
                break
        else:
            return line, count
    return line, _MOST_KNOTS
