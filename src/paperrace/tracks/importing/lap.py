"""The one way from any format to its readings: clean the pieces, join them, and go round once."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message
from paperrace.tracks import curves
from paperrace.tracks.importing import check, cleaning
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.network import Way
from paperrace.tracks.importing.pieces import checked, cleaned, joined_up, sites_of, worth
from paperrace.tracks.importing.source import SCENERY, Piece, Source, extent_of
from paperrace.tracks.importing.ways import ways_through

_SAMPLES = 1500
_MOST_CROSSINGS = 16
_MOST_KNOTS = 200
"""Crossings before spurs are cut off."""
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
    pieces = checked(file.pieces)
    roads = [piece for piece in pieces if piece.weight != SCENERY] or pieces
    scenery = [piece for piece in pieces if piece.weight == SCENERY and roads is not pieces]
    if not any(piece.weight > 0 for piece in roads):
        roads = [replace(piece, weight=1) for piece in roads]
    longest = max(roads, key=lambda piece: len(piece.points)).points
    roads, wild = (roads, 0) if file.is_drawing else cleaned(roads)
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
    sites, least, effort = sites_of(roads), 0.0, 0
    while sites and worth(sites[0]) > least and effort < _EFFORT:
        rest = site = joined_up(sites.pop(0), file.is_drawing)
        unit = file.unit_at(site[0].points[0])
        for kind, way in ways_through(site, _WIDEST_ROAD / unit if unit else math.inf):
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
        sites = sorted(sites + (sites_of(rest) if rest else []), key=worth, reverse=True)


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
