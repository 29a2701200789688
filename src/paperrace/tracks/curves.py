"""Polylines as arrays of [x, y] rows."""

import numpy as np

from paperrace.core.arrays import Bools, Floats
from paperrace.core.boxes import overlapping


def norms(vectors: Floats) -> Floats:
    return np.sqrt(vectors[..., 0] * vectors[..., 0] + vectors[..., 1] * vectors[..., 1])


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def gaps_to(spots: Floats, others: Floats) -> Floats:
    """From each spot to the nearest of some others."""
    return np.asarray(norms(spots[:, None] - others).min(axis=1))


def padded(values: Floats, closed: bool) -> Floats:
    """With a neighbour added at each end. An open line is carried straight on."""
    if closed:
        return np.concatenate([values[-1:], values, values[:1]])
    return np.concatenate([2 * values[:1] - values[1:2], values, 2 * values[-1:] - values[-2:-1]])


def bend(values: Floats, closed: bool) -> Floats:
    """Second differences."""
    around = padded(values, closed)
    return around[:-2] + around[2:] - 2 * values


def blurred(values: Floats, closed: bool, passes: int) -> Floats:
    for _ in range(passes):
        values = values + bend(values, closed) / 4
    return values


def faired(points: Floats, closed: bool, passes: int) -> Floats:
    """Smoothed without shrinking, which plain blurring would do."""
    for _ in range(passes):
        points = points - bend(bend(points, closed), closed) / 14
    return points


def distances_along(points: Floats, closed: bool) -> Floats:
    """From the first point to each; if closed, back to the first as well."""
    path = np.concatenate([points, points[:1]]) if closed else points
    return np.concatenate([[0.0], np.cumsum(norms(np.diff(path, axis=0)))])


def resampled(rows: Floats, closed: bool, spacing: float) -> Floats:
    """Evenly spaced along the line. Columns after x and y are carried along."""
    along = distances_along(rows, closed)
    path = np.concatenate([rows, rows[:1]]) if closed else rows
    count = max(int(along[-1] / spacing + 0.5), 6)
    wanted = np.arange(count + (not closed)) * (along[-1] / count)
    index = np.minimum(np.searchsorted(along, wanted, side="right") - 1, len(path) - 2)
    share = (wanted - along[index]) / np.maximum(along[index + 1] - along[index], 1e-9)
    result: Floats = path[index] + (path[index + 1] - path[index]) * share[:, None]
    return result


def left_normals(points: Floats, closed: bool) -> Floats:
    around = padded(points[:, :2], closed)
    heading = around[2:] - around[:-2]
    return heading[:, ::-1] * [-1, 1] / np.maximum(norms(heading), 1e-9)[:, None]


def plateau(offsets: Floats, flat: float, ramp: float) -> Floats:
    """1 within `flat` of zero, easing to 0 over `ramp`."""
    rise = np.clip(1 - (np.abs(offsets) - flat) / ramp, 0, 1)
    return rise * rise * (3 - 2 * rise)


def thinned(ring: Floats, tolerance: Floats) -> Floats:
    """A ring without the vertices that lie within their tolerance of a straight line."""
    for parity in (0, 1, 0, 1):
        around = padded(ring, closed=True)
        chord = around[2:] - around[:-2]
        spare = np.abs(cross(chord, ring - around[:-2])) < tolerance * norms(chord)
        spare[parity::2] = spare[-1] = False
        ring, tolerance = ring[~spare], tolerance[~spare]
    return ring


def at(points: Floats, closed: bool, places: Floats) -> Floats:
    """The points at fractional indexes."""
    path = np.concatenate([points, points[:1]]) if closed else points
    places = places % len(points) if closed else np.clip(places, 0, len(points) - 1)
    index = np.minimum(places.astype(np.int64), len(path) - 2)
    result: Floats = path[index] + (path[index + 1] - path[index]) * (places - index)[..., None]
    return result


def crossings(points: Floats, closed: bool, most: int = 1000) -> Floats:
    """Where a line crosses itself: rows of its two passes, as fractional indexes, in order.

    The search stops soon after it has found the `most` that are wanted.
    """
    path = np.concatenate([points[:, :2], points[:1, :2]]) if closed else points[:, :2]
    # A slight, uneven shift, so that a symmetrical figure does not cross just at a vertex.
    turns = np.arange(len(path)) % len(points)
    extent = np.ptp(path, axis=0).max()
    path = path + 1e-7 * extent * np.column_stack([np.sin(turns), np.cos(1.7 * turns)])
    starts, ends, steps = path[:-1], path[1:], np.diff(path, axis=0)
    found = np.empty((0, 2))
    for first, second in overlapping(np.minimum(starts, ends), np.maximum(starts, ends)):
        whole = cross(steps[first], steps[second])
        whole[whole == 0] = np.nan
        between = starts[second] - starts[first]
        shares = np.stack([cross(between, steps[second]), cross(between, steps[first])]) / whole
        meet = ((shares >= 0) & (shares < 1)).all(axis=0) & (second - first > 1)
        meet &= ~(closed & (second - first == len(steps) - 1))
        found = np.vstack([found, (np.stack([first, second]) + shares).T[meet]])
        if len(found) > most:
            break
    return found[np.argsort(found[:, 0])]


def offsets_from(places: Floats, origin: float, period: float | None) -> Floats:
    """How far places lie past an origin. On a loop of some `period`, the shorter way."""
    if period is None:
        return places - origin
    return (places - origin + period / 2) % period - period / 2


def area(ring: Floats) -> float:
    """Positive if the ring runs anticlockwise."""
    return float(cross(ring, np.roll(ring, -1, axis=0)).sum()) / 2


def length(points: Floats, closed: bool = False) -> float:
    return float(distances_along(points, closed)[-1])


def holds(ring: Floats, spots: Floats) -> Bools:
    """Which spots lie inside a ring."""
    starts, steps = ring[:, None], (np.roll(ring, -1, axis=0) - ring)[:, None]
    level = (starts[..., 1] > spots[:, 1]) != ((starts + steps)[..., 1] > spots[:, 1])
    to_the_right = (cross(steps, spots - starts) > 0) == (steps[..., 1] > 0)
    return np.asarray((level & to_the_right).sum(axis=0) % 2 == 1)
