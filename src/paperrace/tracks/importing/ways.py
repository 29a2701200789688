"""The ways through one place's pieces: a lap, a whole route, or the middle between two edges."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from paperrace.tracks import curves
from paperrace.tracks.importing import bands, check, network, recording
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.network import Way
from paperrace.tracks.importing.pieces import worth
from paperrace.tracks.importing.source import Piece, extent_of, steps_of

_MOST_SEARCHED = 8
"""How many of the longest pieces are searched for repeated laps."""


def ways_through(roads: list[Piece], widest: float) -> Iterator[tuple[str, Way]]:
    way = _best_way(roads)
    ways = [_between_edges(way, roads, widest) or way]
    if way.whole is not None:
        route = recording.whole_route(way.whole, way.points)
        if curves.length(route) > 1.5 * curves.length(way.points):
            ways.append(_closed_if_near(Way(route, False, way.pieces)))
    for each in ways:
        doubling = check.Doubling(each.points)
        if each.closed and doubling.is_outline and (middle := _inside(each, widest)):
            yield "middle", middle
        elif doubling.retraces:
            yield "way-out", Way(recording.way_out(doubling, each.closed), False, each.pieces)
        yield "lap" if each is ways[0] and each.closed else "route", each


def _best_way(pieces: list[Piece]) -> Way:
    main = sorted((each for each in pieces if each.weight > 0), key=lambda p: -p.line.length)
    whole = sum(piece.line.length for piece in main)
    for piece in main[:_MOST_SEARCHED]:
        if (length := piece.line.length) > max(whole / _MOST_SEARCHED, main[0].line.length) / 2:
            lap = recording.one_lap(piece.points)
            if lap is not None and (length > 0.7 * whole or length > 1.5 * curves.length(lap)):
                return Way(lap, True, [piece], whole=piece.points)
    if len(pieces) == 1:
        return _closed_if_near(Way(main[0].points, False, main))
    way = network.best_way(main, pieces)
    if (lap := recording.one_lap(way.points)) is not None:
        return replace(way, points=lap, closed=True, whole=way.points)
    return _closed_if_near(way)


def _closed_if_near(way: Way) -> Way:
    if way.closed or not recording.ends_meet(way.points):
        return way
    gap = float(curves.norms(way.points[0] - way.points[-1]))
    gap = max(way.widest_gap, gap if gap > 2 * steps_of(way.points).max() else 0)
    return Way(spaced_out(np.vstack([way.points, way.points[:1]])), True, way.pieces, gap)


def _between_edges(way: Way, pieces: list[Piece], widest: float) -> Way | None:
    """If a second lap runs inside the first all the way: the lap between them."""
    least = 0.7 * max(piece.weight for piece in way.pieces)
    others = [piece for piece in pieces if piece.weight > least and piece not in way.pieces]
    if not way.closed or worth(others) < curves.length(way.points) / 3:
        return None
    second = _best_way(others)
    if not second.closed or check.is_rectangle(way.points) != check.is_rectangle(second.points):
        return None
    rings = [shapely.LinearRing(each.points[:, :2]) for each in (way, second)]
    inner, outer = sorted(rings, key=lambda ring: ring.envelope.area)
    band = shapely.Polygon(outer, [inner])
    # A smaller circuit in the infield keeps no even distance.
    is_even = outer.hausdorff_distance(inner) < 3 * bands.mean_width(band)
    if not (band.is_valid and is_even and inner.length > outer.length / 3 and bands.is_band(band)):
        return None
    lap = _middle_of(band, [*way.pieces, *second.pieces], widest)
    first = rings[pieces.index(second.pieces[0]) < pieces.index(way.pieces[0])]
    way_round = 1 if first.is_ccw else -1
    return replace(lap, points=lap.points[::way_round]) if lap and lap.closed else None


def _inside(way: Way, widest: float) -> Way | None:
    """The road that a line is the outline of. A wide one must be a ring, cut at its flag."""
    area = shapely.Polygon(way.points[:, :2])
    middle = _middle_of(area, way.pieces, widest) if area.is_valid else None
    if not middle or not (middle.widest_gap or middle.width < extent_of(way.points) / 25):
        return None
    is_backwards = curves.norms(middle.points[[0, -1]] - way.points[0, :2]).argmin()
    return replace(middle, points=middle.points[::-1]) if is_backwards else middle


def _middle_of(band: shapely.Polygon, edges: list[Piece], widest: float) -> Way | None:
    width = bands.mean_width(band)
    if width > widest or not (lines := list(map(Piece, bands.centre_lines(band)))):
        return None
    return replace(_closed_if_near(network.best_way(lines, lines)), pieces=edges, width=width)
