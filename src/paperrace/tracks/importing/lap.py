"""The one way from any format to a lap: clean the pieces, join them, and go round once."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import shapely

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message, TooLarge, excerpt
from paperrace.tracks import curves
from paperrace.tracks.importing import bands, cleaning
from paperrace.tracks.importing.network import Network, Way
from paperrace.tracks.importing.recording import ends_meet, one_lap, way_out
from paperrace.tracks.importing.source import (
    MOST_PIECES,
    MOST_POINTS,
    SCENERY,
    Piece,
    Source,
    check_finite,
    extent_of,
    no_line,
    steps_of,
    without_repeats,
)

_SAMPLES = 1500
_MOST_CROSSINGS = 16
_MOST_KNOTS = 200
"""Crossings before spurs are cut off."""
_MOST_SEARCHED = 8
"""How many of the longest pieces are searched for repeated laps."""
_WIDEST_ROAD = 50
"""In metres."""
_LEAST_LAP = 0.4
"""A loop shorter than this share of the longest way is a roundabout on a sprint."""


@dataclass(frozen=True)
class Lap:
    line: Floats
    """Evenly spaced rows of x, y and relative width, from the start."""
    closed: bool
    name: str
    notes: list[Message]
    drawn: list[Floats]
    """All the lines of the file, to show behind the lap."""


def find_lap(source: Source) -> Lap:
    notes = list(source.notes)
    pieces = _checked(source.pieces)
    if len(pieces) == 1 and (rings := bands.two_rings(pieces[0].points)):
        pieces = [replace(pieces[0], points=ring) for ring in rings]
    count = len(pieces)
    roads = [piece for piece in pieces if piece.weight != SCENERY] or pieces
    if not any(piece.weight > 0 for piece in roads):
        roads = [replace(piece, weight=1) for piece in roads]
    scenery = [piece.points for piece in pieces if piece.weight == SCENERY]
    if not source.is_drawing:
        roads = _cleaned(roads, notes)
    drawn = [piece.points for piece in roads] + scenery
    roads = _largest_site(roads)
    parts = dict.fromkeys(roads, 1) if source.is_drawing else _resumed(roads)
    parts = dict(zip(_closed_up(list(parts)), parts.values(), strict=True))
    roads = _without_copies(list(parts))
    if len(roads) == 1 and (out := way_out(roads[0].points)) is not None:
        notes.append(Message("The line comes back along itself. The way out was taken."))
        parts = {replace(roads[0], points=out): sum(parts.values())}
        roads = list(parts)
    way, laps = _best_way(roads)
    used = [piece for piece in roads if piece in way.pieces]
    start = used[0].points[0] if source.start is None else source.start
    widest = _WIDEST_ROAD / source.metres_at(start) if source.metres_at else math.inf
    if edges := _between_edges(way, roads, widest):
        used += edges[1].pieces
        way = edges[0]
        notes.append(bands.FOLLOWED)
        joined = 1
    else:
        joined = sum(parts[piece] for piece in used)
    unused = [piece for piece in roads if piece not in used]
    if source.is_drawing and (stroke := _start_line(way, unused)):
        used.append(stroke)
        start = stroke.points.mean(axis=0)
        notes.append(Message("The short line across the road was taken as the start."))
    line, spurs = _evened(way, start)

    length = curves.length(line, way.closed) if spurs else curves.length(way.points)
    notes.insert(0, _summary(way.closed, joined, _distance(source, line, length)))
    if laps > 1.05:
        notes.append(
            Message("The line is {laps} laps long. One whole lap was taken.", laps=_in_tenths(laps))
        )
    if way.widest_gap > extent_of(line) / 50:
        share = max(round(100 * way.widest_gap / curves.length(line)), 1)
        notes.append(Message("A gap of {percent} % of the way was bridged.", percent=share))
    if spurs:
        notes.append(Message("Spurs too small for a road left out: {count}.", count=spurs))
    if left_out := count - sum(parts[piece] for piece in used):
        notes.append(_left_out(left_out, pieces, used))
    return Lap(line, way.closed, _name(used) or source.name, notes, drawn)


def _checked(pieces: list[Piece]) -> list[Piece]:
    limits.at_most(MOST_PIECES, pieces, Message("lines"))
    limits.at_most(MOST_POINTS, sum(len(piece.points) for piece in pieces), Message("points"))
    check_finite(piece.points for piece in pieces)
    # Rounding makes ends meet that differ only by a transform's arithmetic.
    pieces = [replace(each, points=without_repeats(each.points.round(7))) for each in pieces]
    pieces = [piece for piece in pieces if len(piece.points) > 1]
    if not pieces:
        raise no_line()
    return pieces


def _cleaned(pieces: list[Piece], notes: list[Message]) -> list[Piece]:
    longest = max(pieces, key=lambda piece: len(piece.points)).points
    if cleaning.is_scrambled(longest):
        raise _tangle()
    tame = [cleaning.without_wild_points(each.points, alone=len(pieces) == 1) for each in pieces]
    if wild := sum(len(piece.points) for piece in pieces) - sum(map(len, tame)):
        notes.append(Message("Wild points left out: {count}.", count=wild))
    steady = [without_repeats(cleaning.steadied(points)) for points in tame]
    kept = [
        replace(piece, points=points)
        for piece, points in zip(pieces, steady, strict=True)
        if len(points) > 1
    ]
    if not any(piece.weight > 0 for piece in kept):
        raise no_line()
    return kept


def _largest_site(pieces: list[Piece]) -> list[Piece]:
    """Of groups of pieces that lie far apart, the one with the most road."""
    extents = [extent_of(piece.points) for piece in pieces]
    lines = np.array([shapely.LineString(piece.points[:, :2]) for piece in pieces])
    reach = max(max(extents) / 4, float(np.median(extents)))
    sites = shapely.get_parts(
        shapely.union_all(shapely.buffer(shapely.envelope(lines), reach, quad_segs=1))
    )
    site_of = dict(shapely.STRtree(sites).query(lines, "intersects").T.tolist())
    lengths = shapely.length(lines) * [max(piece.weight, 0) for piece in pieces]
    best = np.bincount([site_of[index] for index in range(len(pieces))], lengths).argmax()
    return [piece for index, piece in enumerate(pieces) if site_of[index] == best]


def _resumed(pieces: list[Piece]) -> dict[Piece, int]:
    """A piece that carries on where the last broke off is one with it. Counts what each holds."""
    ends = Counter(tuple(piece.points[end, :2]) for piece in pieces for end in (0, -1))
    runs = [[pieces[0]]]
    for piece in pieces[1:]:
        before = runs[-1][-1]
        last, first = before.points[-1], piece.points[0]
        gap = float(curves.norms(first - last))
        step = max(steps_of(before.points[-4:]).max(), steps_of(piece.points[:4]).max())
        if (
            (before.weight, before.one_way, before.name)
            == (piece.weight, piece.one_way, piece.name)
            and min(len(before.points), len(piece.points)) > 10
            and ends[tuple(last[:2])] == ends[tuple(first[:2])] == (1 if gap else 2)
            and gap < min(3 * step, extent_of(before.points) / 8)
            and not (gap and ends_meet(before.points) and ends_meet(piece.points))
        ):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return {
        replace(run[0], points=without_repeats(np.vstack([each.points for each in run]))): len(run)
        for run in runs
    }


def _closed_up(pieces: list[Piece]) -> list[Piece]:
    """Among several pieces, one that stops a step short of its own beginning is a loop."""
    ends = Counter(tuple(piece.points[end, :2]) for piece in pieces for end in (0, -1))

    def is_loop(points: Floats) -> bool:
        return (
            ends[tuple(points[0, :2])] == ends[tuple(points[-1, :2])] == 1
            and ends_meet(points)
            and bool(curves.norms(points[0] - points[-1]) < 1.5 * steps_of(points).max())
        )

    return [
        replace(piece, points=np.vstack([piece.points, piece.points[:1]]))
        if len(pieces) > 1 and is_loop(piece.points)
        else piece
        for piece in pieces
    ]


def _without_copies(pieces: list[Piece]) -> list[Piece]:
    """Without those that only go over a longer one again, as a sector's coloured line does."""
    if len(pieces) == 1:
        return pieces
    near = extent_of(np.vstack([piece.points for piece in pieces])) / 300
    lines = [shapely.LineString(piece.points[:, :2]).simplify(near / 4) for piece in pieces]
    tree = shapely.STRtree(lines)
    copies: set[int] = set()
    for index in sorted(range(len(lines)), key=lambda index: -lines[index].length)[:100]:
        if index not in copies and pieces[index].weight > 0 and len(lines[index].coords) < 2000:
            covered = tree.query(lines[index].buffer(near, quad_segs=2), "contains").tolist()
            copies |= {each for each in covered if each != index and lines[each].length > 8 * near}
    return [piece for index, piece in enumerate(pieces) if index not in copies]


def _best_way(pieces: list[Piece]) -> tuple[Way, float]:
    """The lap or the sprint, and how many times over the file holds it."""
    main = sorted(
        (each for each in pieces if each.weight > 0), key=lambda p: -curves.length(p.points)
    )
    whole = sum(curves.length(piece.points) for piece in main)
    for piece in main[:_MOST_SEARCHED]:
        length = curves.length(piece.points)
        if length > max(whole / 2 / _MOST_SEARCHED, curves.length(main[0].points) / 2):
            lap = one_lap(piece.points)
            if lap is not None and (length > 0.7 * whole or length > 1.5 * curves.length(lap)):
                return Way(lap, True, [piece], 0), length / curves.length(lap)
    if len(pieces) == 1:
        way = Way(cleaning.without_retracing(main[0].points), False, main, 0)
    else:
        way = _through_network(main, pieces)
        if (lap := one_lap(way.points)) is not None:
            laps = curves.length(way.points) / curves.length(lap)
            return replace(way, points=lap, closed=True), laps
    if not way.closed and ends_meet(way.points):
        gap = float(curves.norms(way.points[0] - way.points[-1]))
        gap = gap if gap > 2 * steps_of(way.points).max() else 0
        points = without_repeats(np.vstack([way.points, way.points[:1]]))
        way = Way(points, True, way.pieces, max(gap, way.widest_gap))
    return way, 1


def _through_network(main: list[Piece], pieces: list[Piece]) -> Way:
    network = Network(main)
    sprint = network.sprint()
    if sprint is None:
        raise no_line()
    laps = [network.lap()]
    least = _LEAST_LAP * curves.length(sprint.points)
    if len(pieces) > len(main) and not (
        laps[0] and curves.length(laps[0].points) > least and not laps[0].widest_gap
    ):
        # With a whole town's streets there are too many. The race track alone is still something.
        with suppress(TooLarge):
            laps.insert(0, Network(pieces).lap())
    whole = [lap for lap in laps if lap and _own_length(lap) > least]
    return max(whole, key=lambda lap: _own_length(lap) - lap.widest_gap, default=sprint)


def _own_length(way: Way) -> float:
    own = sum(curves.length(piece.points) for piece in way.pieces if piece.weight > 0)
    return min(own, curves.length(way.points))


def _between_edges(way: Way, pieces: list[Piece], widest: float) -> tuple[Way, Way] | None:
    """If a second lap runs inside the first all the way: the lap between them, and that one."""
    others = [piece for piece in pieces if piece.weight > 0 and piece not in way.pieces]
    if (
        not way.closed
        or sum(curves.length(p.points) for p in others) < curves.length(way.points) / 3
    ):
        return None
    second, _ = _best_way(others)
    if not second.closed or min(len(way.points), len(second.points)) < 4:
        return None
    outer, inner = sorted(
        (shapely.Polygon(each.points[:, :2]) for each in (way, second)), key=lambda area: -area.area
    )
    band = shapely.Polygon(outer.exterior, [inner.exterior])
    if not band.is_valid or inner.length < outer.length / 3 or not bands.is_band(band):
        return None
    width = bands.mean_width(band)
    if width > widest or outer.exterior.hausdorff_distance(inner.exterior) > 3 * width:
        return None  # A smaller circuit in the infield.
    middle = [Piece(line) for line in bands.centre_lines(band)]
    lap = Network(middle).lap() if middle else None
    if lap is None:
        return None
    first = min(way, second, key=lambda each: pieces.index(each.pieces[0]))
    if not shapely.LinearRing(first.points[:, :2]).is_ccw:
        lap = replace(lap, points=lap.points[::-1])
    return lap, second


def _start_line(way: Way, others: list[Piece]) -> Piece | None:
    """The one short stroke across a drawn lap."""
    lap, longest = shapely.LineString(way.points[:, :2]), extent_of(way.points) / 5
    shapely.prepare(lap)
    across = [
        piece
        for piece in others
        if len(piece.points) == 2
        and curves.length(piece.points) < longest
        and lap.crosses(shapely.LineString(piece.points))
    ]
    return across[0] if way.closed and len(across) == 1 else None


def _off_the_corner(rows: Floats) -> Floats:
    """An outline begins at a corner, where no start line can stand. Begin a little further on."""
    reach = len(rows) // 200 + 1
    ahead, behind = rows[reach, :2] - rows[0, :2], rows[0, :2] - rows[-reach, :2]
    is_corner = ahead @ behind < 0.6 * curves.norms(ahead) * curves.norms(behind)
    return np.roll(rows, -(len(rows) // 14), axis=0) if is_corner else rows


def _evened(way: Way, start: Floats) -> tuple[Floats, int]:
    """The line from its start, without a receiver's jitter; and how many spurs it lost."""
    points, closed = way.points, way.closed
    widths = points[:, 2] / np.median(points[:, 2]) if points.shape[1] > 2 else np.ones(len(points))
    rows = np.column_stack([points[:, :2], np.clip(widths, 0.9, 1.2)])
    rows = cleaning.spaced_out(rows, extent_of(rows) / 500)[: -1 if closed else None]
    rows = curves.resampled(rows, closed, curves.length(rows, closed) / _SAMPLES)
    if len(curves.crossings(rows, closed)) > _MOST_KNOTS:
        raise _tangle()
    rows, spurs = cleaning.without_spurs(rows, closed)
    if closed:
        rows = np.roll(rows, -int(curves.norms(rows[:, :2] - start[:2]).argmin()), axis=0)
        rows = _off_the_corner(rows)
    rows = curves.resampled(rows, closed, curves.length(rows, closed) / _SAMPLES)
    rows = curves.blurred(rows, closed, 12)
    if len(curves.crossings(rows, closed)) > _MOST_CROSSINGS or (
        curves.length(rows) < curves.length(points) / 3
    ):
        raise _tangle()
    return rows, spurs


def _tangle() -> BadInput:
    return BadInput(
        "crosses-itself",
        "The line is a tangle with no lap in it. Its points must be in driving order.",
    )


def _distance(source: Source, line: Floats, length: float) -> Message | None:
    if source.metres_at is None:
        return None
    metres = length * source.metres_at(line[0])
    if metres < 1000:
        return Message("{number} m", number=round(metres))
    return Message("{number} km", number=_in_tenths(metres / 1000))


def _in_tenths(number: float) -> Message:
    """With the decimal mark of the reader's language."""
    whole, tenths = divmod(round(number * 10), 10)
    return Message("{whole}.{tenths}", whole=whole, tenths=tenths)


def _summary(closed: bool, pieces: int, distance: Message | None) -> Message:
    what = Message("a lap") if closed else Message("a sprint")
    if distance:
        what = Message("{what} of {distance}", what=what, distance=distance)
    if pieces > 1:
        return Message("Joined {count} pieces into {what}.", count=pieces, what=what)
    return Message("Read {what}.", what=what)


def _left_out(count: int, pieces: list[Piece], used: list[Piece]) -> Message:
    taken = {"", *(piece.name for piece in used)}
    longest = sorted(pieces, key=lambda piece: -curves.length(piece.points))
    names = list(dict.fromkeys(excerpt(each.name) for each in longest if each.name not in taken))
    if not names:
        return Message("Other lines left out: {count}.", count=count)
    listed = ", ".join(names[:3] + ["…"] * (len(names) > 3))
    return Message("Other lines left out: {count} ({names}).", count=count, names=listed)


def _name(used: list[Piece]) -> str:
    """What most of the lap is called. A map's pieces are often named after corners."""
    lengths: Counter[str] = Counter()
    for piece in used:
        lengths[piece.name] += round(curves.length(piece.points) * 1000)
    name, length = lengths.most_common(1)[0]
    return name if 2 * length > lengths.total() else ""
