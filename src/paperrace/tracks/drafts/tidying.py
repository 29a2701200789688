"""What the editor makes of the stroke that has just been drawn."""

from typing import Literal

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput
from paperrace.tracks import curves
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.own_checkpoints import LINE_SAMPLES, road_part
from paperrace.tracks.drafts.road_shape import Road, pave, slicks_on
from paperrace.tracks.drafts.strokes import WIDEST_ROAD, is_loop, is_ruled
from paperrace.tracks.easing import SPACING, ease

Mark = Literal["edges", "islands", "oil", "checkpoints"]
_ACROSS = 0.45
"""The least share of a line that is on the road, if it is meant as the start."""


def tidied(draft: Draft) -> Draft:
    """A fresh road, made smooth, and eased apart where it would touch itself."""
    if len(draft.line) < 3 or curves.length(np.array(draft.line)) < 6:
        return draft
    line, closed = curves.resampled(np.array(draft.line), False, SPACING / 2), draft.closed
    if closed:
        # A hand overshoots: end the loop where it comes nearest to its beginning.
        tail = len(line) * 4 // 5
        line = line[: tail + int(curves.norms(line[tail:, :2] - line[0, :2]).argmin())]
        first_crossing = curves.at(line, True, curves.crossings(line, True)[:1, 0])
        if (curves.norms(first_crossing - line[0]) < 4).any():
            line = line[4:-4]
    line = curves.resampled(curves.blurred(line, closed, 8), closed, SPACING)
    line = curves.faired(line, closed, 30)
    line = ease(line, closed, draft.size, rounds=25)
    return draft.model_copy(update={"line": [tuple(row) for row in line.round(2).tolist()]})


def settled(draft: Draft, mark: Mark) -> Draft | None:
    """The draft with its newest mark understood. None if the mark changes nothing."""
    *earlier, newest = getattr(draft, mark) or [None]
    before = draft.model_copy(update={mark: earlier})
    road = _road_of(before)
    if newest is None or road is None:
        return draft
    if mark == "edges":
        return _with_edge(before, road, np.array(newest))
    if mark == "checkpoints":
        return draft if len(road_part(road.rings, np.array(newest))) else None
    return draft if slicks_on(road.rings, [newest], draft) else None


def _road_of(draft: Draft) -> Road | None:
    try:
        return pave(draft) if draft.line or draft.edges else None
    except BadInput:
        return None


def _with_edge(draft: Draft, road: Road, stroke: Floats) -> Draft | None:
    """A stroke of the *Edges* tool where there is a road already."""
    points = [tuple(point) for point in stroke.tolist()]
    if curves.length(stroke) >= WIDEST_ROAD:
        drawn = draft.model_copy(update={"edges": [*draft.edges, points]})
        anew = Draft(name=draft.name, size=draft.size, edges=drawn.edges)
        return anew if draft.line and _road_of(anew) else drawn
    if is_loop(stroke) and slicks_on(road.rings, [points], draft):
        return draft.model_copy(update={"islands": [*draft.islands, points]})
    on_road = road_part(road.rings, stroke[[0, -1]])
    if not is_ruled(stroke) or curves.length(stroke) < 1.5 or len(on_road) < LINE_SAMPLES * _ACROSS:
        return None
    spot = tuple(on_road.mean(axis=0).round(2).tolist())
    ends = ["finish", "start"] if draft.reverse else ["start", "finish"]
    if road.circuit:
        return draft.model_copy(update={"start": spot})
    # A sprint's first line is its start, and its second the finish. Later ones move the nearer.
    places = {end: getattr(draft, end) for end in ends}
    gaps = {
        end: np.hypot(*np.subtract(at, spot)) if at else WIDEST_ROAD / 2
        for end, at in places.items()
    }
    return draft.model_copy(update={min(ends, key=lambda end: gaps[end]): spot})
