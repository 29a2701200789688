"""However a road came to touch itself, the shortest way along it must leave none of it out."""

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.track import Track
from paperrace.solver import Route
from paperrace.tracks import curves
from paperrace.tracks.drafts import faults
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.road_shape import DEAD_END, Road

_SLACK = 4
"""Cells by which a way may cut a corner."""
_FAR = 9
"""Cells across a patch of grass and the lane beside it. Anything less is an island."""
_FAIR = 1.3
"""How many times longer one way round a patch of grass may be than the other."""
_HALF_WIDTH = 2
_MOST_COMPARED = 1500


def check_no_short_cut(track: Track, road: Road, draft: Draft, route: Route) -> None:
    outer, *holes = map(np.array, road.whole)
    if not holes or (draft.original and len(track.road) <= len(draft.original.road)):
        return
    way = np.array(route.points, np.float64)
    step = max(1, (curves.length(way) + curves.length(outer)) / _MOST_COMPARED)
    way = curves.resampled(way, False, step)
    if draft.line:
        line = curves.resampled(_raced_part(track, draft), False, step)
        missed = curves.gaps_to(line[:, :2], way) - 2 * (line[:, 2] + draft.widen)
        if missed.max() > _SLACK + step:
            raise faults.skipped(line[missed.argmax()])
        return
    # A way that goes to a checkpoint and comes back counts once.
    way = way[~np.tril(curves.norms(way[:, None] - way) < 1.5 * step, -6).any(axis=1)]
    for hole in holes:
        shore = curves.resampled(hole, True, step / 3)
        apart = curves.norms(shore[:, None] - way)
        taken = step * len(set(apart.argmin(axis=1).tolist()))
        left_out = curves.length(shore, True) + 2 * np.pi * _HALF_WIDTH - taken
        # Beside an island, a checkpoint settles which way is meant.
        is_settled = np.ptp(shore, axis=0).max() < DEAD_END and any(
            curves.norms(shore - end).min() < _FAR for end, _ in draft.checkpoints
        )
        if left_out > _FAIR * taken and apart.min(axis=1).max() > _FAR and not is_settled:
            raise faults.skipped(shore[apart.min(axis=1).argmax()])
    # A sprint that touches itself has an infield too, and its ends are then dead ends.
    wall, *shores = (curves.resampled(ring, True, step) for ring in (outer, *holes))
    gaps = curves.gaps_to(wall, np.vstack([way, *shores]))
    if track.circuit and gaps.max() > max(DEAD_END, 3 * np.percentile(gaps, 25)):
        raise faults.dead_end(wall[gaps.argmax()])


def _raced_part(track: Track, draft: Draft) -> Floats:
    """The centre line, without what lies beyond a sprint's ends where those were set by hand."""
    line = curves.resampled(np.array(draft.line), draft.closed, 1)
    if track.circuit:
        return line
    first, last = sorted(
        int(curves.norms(line[:, :2] - spot).argmin()) if spot else end
        for spot, end in ((draft.start, 0), (draft.finish, len(line)))
    )
    return line[first : last + 2]
