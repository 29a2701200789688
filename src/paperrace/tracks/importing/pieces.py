"""A file's lines, made ready: checked, cleaned, grouped by place and joined."""

from collections import Counter
from dataclasses import replace

import numpy as np
import shapely

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import Message
from paperrace.tracks import curves
from paperrace.tracks.importing import bands, cleaning, recording, source
from paperrace.tracks.importing.cleaning import spaced_out
from paperrace.tracks.importing.source import Piece, extent_of, steps_of

_MOST_POINTS = 200_000


def checked(pieces: list[Piece]) -> list[Piece]:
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


def cleaned(pieces: list[Piece]) -> tuple[list[Piece], int]:
    """With the number of wild points."""
    tame = [cleaning.without_wild_points(each.points, alone=len(pieces) == 1) for each in pieces]
    wild = sum(len(piece.points) for piece in pieces) - sum(map(len, tame))
    return _with_points(pieces, list(map(cleaning.steadied, tame))), wild


def worth(pieces: list[Piece]) -> float:
    return sum(piece.line.length * max(piece.weight, 0) for piece in pieces)


def sites_of(pieces: list[Piece]) -> list[list[Piece]]:
    """Groups of pieces that lie far apart, from the one with the most road."""
    extents, lines = [extent_of(each.points) for each in pieces], [each.line for each in pieces]
    reach = max(max(extents) / 4, float(np.median(extents)))
    areas = shapely.union_all(shapely.buffer(shapely.envelope(lines), reach, quad_segs=1))
    sites: dict[int, list[Piece]] = {}
    for index, site in shapely.STRtree(shapely.get_parts(areas)).query(lines, "intersects").T:
        sites.setdefault(site, []).append(pieces[index])
    return sorted(sites.values(), key=worth, reverse=True)


def joined_up(pieces: list[Piece], is_drawing: bool) -> list[Piece]:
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
