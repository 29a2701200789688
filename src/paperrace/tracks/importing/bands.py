"""The centre line of a road that is given as an area."""

from collections import Counter

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.core.errors import Message
from paperrace.tracks import curves
from paperrace.tracks.importing.check import Doubling
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.source import extent_of, steps_of

MOST_HOLES = 12
MOST_PARTS = 8
_MOST_SAMPLES = 4_000
FOLLOWED = Message("The road is given by its two edges. The line between them was taken.")


def mean_width(shape: shapely.Polygon) -> float:
    return 2 * shape.area / shape.length


def roads_in(area: shapely.Geometry) -> list[shapely.Polygon]:
    """The parts of an area that are road, and not the ground that a road goes round."""
    parts = [each for each in shapely.get_parts(area) if isinstance(each, shapely.Polygon)]
    parts = sorted(parts, key=lambda part: -part.length)[:MOST_PARTS]
    roads = []
    for part in (each for each in parts if each.area and each.length > parts[0].length / 8):
        # Lettering and the dashes down a road make small holes.
        holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > part.area / 60]
        if is_band(shape := shapely.Polygon(part.exterior, holes)):
            roads.append(shape)
    return roads


def is_band(shape: shapely.Polygon) -> bool:
    outline = shapely.get_coordinates(shape.exterior)
    if not shape.interiors:
        return Doubling(outline).is_outline
    width, extent = mean_width(shape), extent_of(outline)
    if len(shape.interiors) > MOST_HOLES or width > extent / 3.5:
        return False
    widest = 2 * shapely.maximum_inscribed_circle(shape, extent / 300).length
    return bool(widest < 3 * width + extent / 50)


def centre_lines(shape: shapely.Polygon) -> list[Floats]:
    """The medial axis without its twigs, running anticlockwise."""
    spacing = max(min(mean_width(shape) / 2, shape.length / 600), shape.length / _MOST_SAMPLES)
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shape)]
    sites = np.vstack([curves.resampled(ring, True, spacing) for ring in rings])
    # Points on one circle or one line are a hard case for the triangulation.
    sites += np.random.default_rng(0).uniform(-1, 1, sites.shape) * spacing / 1000
    ridges = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(sites), only_edges=True))
    shapely.prepare(shape)
    lines = _merged([*ridges[shapely.contains_properly(shape, ridges)]])
    edge = shape.boundary
    while len(lines) > 1:
        meeting = Counter(tuple(line[end]) for line in lines for end in (0, -1))
        kept = [
            line
            for line in lines
            if min(meeting[tuple(line[0])], meeting[tuple(line[-1])]) > 1
            or curves.length(line)
            > 2.5 * max(edge.distance(shapely.Point(line[n])) for n in (0, -1))
        ]
        if len(kept) in (0, len(lines)):
            break
        lines = _merged([shapely.LineString(line) for line in kept])
    # A crossroads comes out as two forks with a short link, and each arm bends towards its fork.
    for link in [line for line in lines if len(lines) > 2]:
        if 0 < curves.length(link) < 4 * (reach := edge.distance(shapely.Point(link[0]))):
            middle = (link[0] + link[-1]) / 2
            lines = [_led_to(line, link, middle, reach) for line in lines if line is not link]
    outer = shapely.orient_polygons(shape).exterior
    return [_along(outer, spaced_out(line)) for line in lines]


def two_rings(points: Floats) -> list[Floats]:
    """The two edges of a circuit, if a line is one of them and then the other."""
    step = 1.5 * float(np.percentile(steps_of(points), 95))
    misses = np.maximum(
        curves.norms(points[:-1] - points[0]), curves.norms(points[1:] - points[-1])
    )
    middle = slice(len(points) // 4, 3 * len(points) // 4)
    if len(points) < 16 or misses[middle].min() > step:
        return []
    parts = np.split(points, [middle.start + int(misses[middle].argmin()) + 1])
    inner, outer = sorted((shapely.Polygon(part[:, :2]) for part in parts), key=shapely.area)
    if not (inner.is_valid and outer.is_valid and outer.contains_properly(inner)):
        return []
    return [spaced_out(np.vstack([part, part[:1]])) for part in parts]


def between_open_edges(left: Floats, right: Floats) -> Floats:
    spots = shapely.points(curves.resampled(left, False, curves.length(left) / 400))
    across = shapely.shortest_line(spots, shapely.LineString(right))
    return shapely.get_coordinates(shapely.centroid(across))


def _merged(lines: list[shapely.LineString]) -> list[Floats]:
    merged = shapely.line_merge(shapely.MultiLineString(lines))
    return [shapely.get_coordinates(part) for part in shapely.get_parts(merged)]


def _led_to(line: Floats, link: Floats, middle: Floats, reach: float) -> Floats:
    for _ in range(2):
        if (line[0] == link[[0, -1]]).all(axis=1).any():
            clear = curves.distances_along(line, False)[:-1] > 1.5 * reach
            line = np.vstack([middle, line[:-1][clear], line[-1]])
        line = line[::-1]
    return line


def _along(edge: shapely.LinearRing, line: Floats) -> Floats:
    samples = shapely.points(line[:: max(len(line) // 40, 1)])
    onward = np.diff(shapely.line_locate_point(edge, samples))
    return line if np.sign(onward).sum() >= 0 else line[::-1]
