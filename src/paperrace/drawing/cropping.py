"""The part of a picture that lies in a box."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from paperrace.core.track import Spot
from paperrace.drawing.picture import Dots, Group, Lines, Shape, Text

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
_ROUND = [math.tau * step / 24 for step in range(24)]


def cropped(shapes: Sequence[Shape], box: Box) -> list[Shape]:
    """Lines and dots are cut at the box. Words and placed groups are kept whole, or dropped."""
    kept: list[Shape] = []
    for shape in shapes:
        match shape:
            case Lines():
                kept += _cropped_lines(shape, box)
            case Dots():
                kept += _cropped_dots(shape, box)
            case Group(at=(0, 0), scale=1, angle=0):
                kept.append(replace(shape, shapes=cropped(shape.shapes, box)))
            case Group() | Text() if _holds(box, shape.at, 0):
                kept.append(shape)
    return kept


def rings_within(rings: Sequence[Sequence[Spot]], box: Box) -> list[Sequence[Spot]]:
    """The part of an even-odd shape that lies in a box."""
    parts = [_ring_within(ring, box) for ring in rings if _comes_near(ring, box)]
    return [part for part in parts if part]


def _holds(box: Box, spot: Spot, margin: float) -> bool:
    left, bottom, right, top = box
    return left + margin <= spot[0] <= right - margin and bottom + margin <= spot[1] <= top - margin


def _cropped_dots(dots: Dots, box: Box) -> list[Shape]:
    """One that lies across the box's edge becomes a polygon, to be cut."""
    radius = dots.radius
    whole = [each for each in dots.centres if _holds(box, each, radius)]
    rings = [
        [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in _ROUND]
        for x, y in dots.centres
        if _holds(box, (x, y), -radius) and not _holds(box, (x, y), radius)
    ]
    cut = Lines(rings, dots.stroke, dots.width, dots.fill, closed=True)
    return [replace(dots, centres=whole), *(_cropped_lines(cut, box) if rings else ())]


def _cropped_lines(lines: Lines, box: Box) -> list[Shape]:
    """The fill and the stroke are cut apart, or the cut itself would be stroked."""
    parts: list[Shape] = []
    if lines.fill:
        parts.append(Lines(rings_within(lines.paths, box), fill=lines.fill, closed=True))
    if lines.stroke:
        whole = [[*path, path[0]] if lines.closed else path for path in lines.paths]
        paths = [run for path in whole if _comes_near(path, box) for run in _runs_within(path, box)]
        parts.append(replace(lines, paths=paths, fill=None, closed=False))
    return parts


def _comes_near(path: Sequence[Spot], box: Box) -> bool:
    xs, ys = zip(*path, strict=True)
    return bool(min(xs) <= box[2] and max(xs) >= box[0] and min(ys) <= box[3] and max(ys) >= box[1])


def _sides(box: Box) -> list[Callable[[Spot], float]]:
    """For each side, how far inside it a spot is."""
    left, bottom, right, top = box
    return [
        lambda spot: spot[0] - left,
        lambda spot: spot[1] - bottom,
        lambda spot: right - spot[0],
        lambda spot: top - spot[1],
    ]


def _cut(a: Spot, b: Spot, depth: Callable[[Spot], float]) -> Spot:
    share = depth(a) / (depth(a) - depth(b))
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _ring_within(ring: Sequence[Spot], box: Box) -> Sequence[Spot]:
    """Sutherland and Hodgman's clipping. Pieces stay joined along the box, which fills nothing."""
    for depth in _sides(box):
        kept = []
        for a, b in pairwise([*ring[-1:], *ring]):
            if (depth(a) < 0) != (depth(b) < 0):
                kept.append(_cut(a, b, depth))
            if depth(b) >= 0:
                kept.append(b)
        ring = kept
    return ring


def _runs_within(path: Sequence[Spot], box: Box) -> list[list[Spot]]:
    runs = [list(path)]
    for depth in _sides(box):
        kept: list[list[Spot]] = []
        for run in runs:
            kept.append([run[0]] if depth(run[0]) >= 0 else [])
            for a, b in pairwise(run):
                if depth(a) < 0 <= depth(b):
                    kept.append([])
                if (depth(a) < 0) != (depth(b) < 0):
                    kept[-1].append(_cut(a, b, depth))
                if depth(b) >= 0:
                    kept[-1].append(b)
        runs = [run for run in kept if len(run) > 1]
    return runs
