"""The one way from any format to its readings: clean the pieces, join them, and go round once."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message
from paperrace.tracks import curves
from paperrace.tracks.importing import bands, check, cleaning, network, recording, source
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.network import Way
from paperrace.tracks.importing.source import SCENERY, Piece, Source, extent_of, steps_of

_MOST_POINTS = 200_000
_SAMPLES = 1500
_MOST_CROSSINGS = 16
_MOST_KNOTS = 200
"""Crossings before spurs are cut off."""
_MOST_SEARCHED = 8
"""How many of the longest pieces are searched for repeated laps."""
_EFFORT = 45
"""Searches in all. One of many pieces counts for more, as a town's streets never run out."""
_WIDEST_ROAD = 50
"""In metres."""


@dataclass(frozen=True)
class Lap:
    take: str
    """The word that chooses this reading."""
    line: Floats
    """Evenly spaced rows of x, y and relative width, from the start."""
    way: Way
    spurs: int
    start_line: Piece | None
    measure: check.Measure


def find_laps(file: Source) -> tuple[Source, list[Lap], Message | None]:
    """The file cleaned; its readings, the likeliest first; and any doubt between them."""
    pieces = _checked(file.pieces)
    roads = [piece for piece in pieces if piece.weight != SCENERY] or pieces
    scenery = [piece for piece in pieces if piece.weight == SCENERY and roads is not pieces]
    if not any(piece.weight > 0 for piece in roads):
        roads = [replace(piece, weight=1) for piece in roads]
    longest = max(roads, key=lambda piece: len(piece.points)).points
    roads, wild = (roads, 0) if file.is_drawing else _cleaned(roads)
    notes = [*file.notes, Message("Wild points left out: {count}.", count=wild)]
    file = replace(file, pieces=roads + scenery, notes=notes)
    ground = check.Ground(file.pieces)
    is_in_order = file.is_drawing or not cleaning.is_scrambled(longest)
    laps = list(_laps(file, roads, ground)) if is_in_order else []
    spots = np.vstack([piece.points for piece in roads])
    across = extent_of(spots) * (file.unit_at(spots[0]) or math.inf)
    if across < check.FEW_METRES and all(lap.measure.flaw for lap in laps):
        raise BadInput("too-small", "The receiver hardly moved: {span} m.", span=math.ceil(across))
    if not laps:
        raise BadInput(
            "crosses-itself",
            "The line is a tangle with no lap in it. Its points must be in driving order.",
        )
    laps.sort(key=lambda lap: bool(lap.measure.flaw))
    for index, lap in reversed([*enumerate(laps)]):
        if before := sum(each.take == lap.take for each in laps[:index]):
            laps[index] = replace(lap, take=f"{lap.take}-{before + 1}")
    return file, laps, ground.doubt([lap.measure for lap in laps])


def _laps(file: Source, roads: list[Piece], ground: check.Ground) -> Iterator[Lap]:
    """The readings of the most road, then of what those leave, while that could be a rival."""
    sites, least, effort = _sites(roads), 0.0, 0
    while sites and _worth(sites[0]) > least and effort < _EFFORT:
        rest = site = _joined(sites.pop(0), file.is_drawing)
        unit = file.unit_at(site[0].points[0])
        for kind, way in _ways(site, _WIDEST_ROAD / unit if unit else math.inf):
            rest = [piece for piece in rest if piece not in way.pieces]
            stroke = _start_line(way, rest) if file.is_drawing else None
            first = way.pieces[0] if way.width else min(way.pieces, key=site.index)
            start = first.points[0] if file.start is None else file.start
            line, spurs = _evened(way, stroke.points.mean(axis=0) if stroke else start)
            if line is not None:
                measure = ground.measure(line, way.closed, way.width, unit)
                yield Lap(kind, line, way, spurs, stroke, measure)
                least = max(least, curves.length(line) / (8 if measure.flaw else 2))
                beside = shapely.LineString(line[::5, :2]).buffer(extent_of(line) / 20)
                rest = [piece for piece in rest if measure.flaw or not beside.covers(piece.line)]
        effort += 1 + len(site) // 40
        sites = sorted(sites + (_sites(rest) if rest else []), key=_worth, reverse=True)


def _ways(roads: list[Piece], widest: float) -> Iterator[tuple[str, Way]]:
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


def _checked(pieces: list[Piece]) -> list[Piece]:
    limits.at_most(source.MOST_PIECES, pieces, Message("lines"))
    limits.at_most(_MOST_POINTS, sum(len(piece.points) for piece in pieces), Message("points"))
    source.check_finite(piece.points for piece in pieces)
    # Rounding makes ends meet that differ only by a transform's arithmetic.
    return _with_points(pieces, [piece.points.round(7) for piece in pieces])


def _with_points(pieces: list[Piece], lines: list[Floats]) -> list[Piece]:
    pairs = zip(pieces, lines, strict=True)
    kept = [replace(each, points=spaced_out(line)) for each, line in pairs if extent_of(line)]
    if not kept:
        raise source.no_line()
    return kept


def _cleaned(pieces: list[Piece]) -> tuple[list[Piece], int]:
    """With the number of wild points."""
    tame = [cleaning.without_wild_points(each.points, alone=len(pieces) == 1) for each in pieces]
    wild = sum(len(piece.points) for piece in pieces) - sum(map(len, tame))
    return _with_points(pieces, list(map(cleaning.steadied, tame))), wild


def _worth(pieces: list[Piece]) -> float:
    return sum(piece.line.length * max(piece.weight, 0) for piece in pieces)


def _sites(pieces: list[Piece]) -> list[list[Piece]]:
    """Groups of pieces that lie far apart, from the one with the most road."""
    extents, lines = [extent_of(each.points) for each in pieces], [each.line for each in pieces]
    reach = max(max(extents) / 4, float(np.median(extents)))
    areas = shapely.union_all(shapely.buffer(shapely.envelope(lines), reach, quad_segs=1))
    sites: dict[int, list[Piece]] = {}
    for index, site in shapely.STRtree(shapely.get_parts(areas)).query(lines, "intersects").T:
        sites.setdefault(site, []).append(pieces[index])
    return sorted(sites.values(), key=_worth, reverse=True)


def _joined(pieces: list[Piece], is_drawing: bool) -> list[Piece]:
    """A recording that was paused is one piece. Among several, one that all but closes does."""
    if len(pieces) == 1 and (rings := bands.two_rings(pieces[0].points)):
        return [replace(pieces[0], points=ring) for ring in rings]
    ends = Counter(tuple(piece.points[end, :2]) for piece in pieces for end in (0, -1))
    joined = pieces[:1]
    for piece in pieces[1:]:
        before, after = joined[-1].points, piece.points
        gap = float(curves.norms(after[0] - before[-1]))
        step = max(steps_of(before[-4:]).max(), steps_of(after[:4]).max())
        if (
            (joined[-1].weight, joined[-1].name) == (piece.weight, piece.name)
            and not (is_drawing or piece.one_way or min(len(before), len(after)) <= 10)
            and ends[tuple(before[-1, :2])] == ends[tuple(after[0, :2])] == (1 if gap else 2)
            and gap < min(3 * step, extent_of(before) / 8)
            and not (gap and recording.ends_meet(before) and recording.ends_meet(after))
        ):
            points = spaced_out(np.vstack([before, after]))
            piece = replace(piece, points=points, parts=joined.pop().parts + 1)
        joined.append(piece)
    for index, piece in enumerate(joined if len(joined) > 1 else ()):
        is_loose = all(ends[tuple(piece.points[end, :2])] == 1 for end in (0, -1))
        if is_loose and recording.ends_meet(piece.points):
            joined[index] = replace(piece, points=np.vstack([piece.points, piece.points[:1]]))
    return joined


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
    if not way.closed or _worth(others) < curves.length(way.points) / 3:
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


def _start_line(way: Way, others: list[Piece]) -> Piece | None:
    """The one short stroke across a drawn lap."""
    lap, longest = shapely.LineString(way.points[:, :2]), extent_of(way.points) / 5
    strokes = [each for each in others if len(each.points) == 2 and each.line.length < longest]
    across = [stroke for stroke in strokes if lap.crosses(stroke.line)]
    return across[0] if way.closed and len(across) == 1 else None


def _evened(way: Way, start: Floats) -> tuple[Floats | None, int]:
    """The line from its start, without jitter, or None for a tangle; and how many spurs it lost."""
    points, closed = way.points, way.closed
    widths = points[:, 2] / np.median(points[:, 2]) if points.shape[1] > 2 else np.ones(len(points))
    rows = np.column_stack([points[:, :2], np.clip(widths, 0.9, 1.2)])
    rows = spaced_out(rows, extent_of(rows) / 500)[: -1 if closed else None]
    rows = curves.resampled(rows, closed, curves.length(rows, closed) / _SAMPLES)
    if len(curves.crossings(rows, closed)) > _MOST_KNOTS:
        return None, 0
    rows, spurs = cleaning.without_spurs(rows, closed)
    if closed:
        rows = np.roll(rows, -int(curves.norms(rows[:, :2] - start[:2]).argmin()), axis=0)
        # An outline begins at a corner, where no start line can stand. Begin a little further on.
        reach = len(rows) // 200 + 1
        ahead, behind = rows[reach, :2] - rows[0, :2], rows[0, :2] - rows[-reach, :2]
        if ahead @ behind < 0.6 * curves.norms(ahead) * curves.norms(behind):
            rows = np.roll(rows, -(len(rows) // 14), axis=0)
    rows = curves.resampled(rows, closed, curves.length(rows, closed) / _SAMPLES)
    rows = curves.blurred(rows, closed, 12)
    return rows if len(curves.crossings(rows, closed)) <= _MOST_CROSSINGS else None, spurs
