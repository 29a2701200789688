"""From a draft's strokes to the shape of its road."""

from dataclasses import dataclass, field

import numpy as np

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import Message
from paperrace.core.geometry import UNIT, hundredths
from paperrace.core.track import Ring
from paperrace.formats.simplicity import tangle
from paperrace.formats.soundness import crosses_itself, stray_island
from paperrace.tracks import curves, edges
from paperrace.tracks.drafts import faults
from paperrace.tracks.drafts.draft import SMALL_ISLAND, Draft, Place
from paperrace.tracks.drafts.field import Field
from paperrace.tracks.drafts.strokes import WIDEST_ROAD, outlines_of

DEAD_END = 12
"""Cells by which a road must lead away from a lap, to be no part of it."""
_LONGEST = 20_000
"""Cells of line in all."""
_BORDER = 0.3
_REACH = 0.4
"""How far from an edge its distance is needed to find it again."""
_SLIP = 2
"""Square cells. A smaller loop is a slip of the hand."""
_SPECK = 0.3
_SLENDER = 3.5
"""How many times longer than wide a single outline must be, to be a sprint."""


@dataclass(frozen=True)
class Road:
    rings: tuple[Ring, ...]
    """The outline, and then the holes."""
    whole: tuple[Ring, ...]
    """The same without the small islands."""
    circuit: bool
    ruled: list[Floats] = field(default_factory=list)
    """Lines that were drawn across it."""


def pave(draft: Draft) -> Road:
    if draft.original and draft.has_original_road():
        rings = draft.original.road
        return Road(rings, _without_small_islands(rings), draft.original.circuit)
    strokes = [draft.line, *draft.edges, *draft.islands, *draft.oil]
    length = sum(curves.length(np.array(each)) for each in strokes if each)
    limits.at_most(_LONGEST, round(length), Message("cells of outline"))
    blank = Field.empty(draft.size)
    ruled: list[Floats] = []
    if draft.line:
        drawn = whole = _around_line(draft, blank)
    else:
        outlines, ruled = outlines_of([np.array(stroke) for stroke in draft.edges])
        rings_drawn = _between_edges(outlines, blank)
        faults.check_verges(rings_drawn, draft.widen)
        drawn = blank.within(rings_drawn, abs(draft.widen) + _REACH)
        whole = drawn.widened(draft.widen)
    outer, *holes = _largest(drawn, draft)
    circuit = _is_circuit(draft, outer, holes)
    infields = [hole for hole in holes if circuit and curves.length(hole) >= SMALL_ISLAND]
    whole = whole.on_sheet(_BORDER)
    road = whole.without(_patches(draft.islands, blank)) if draft.islands else whole
    shape = _largest(road, draft)
    # A map's corridors may be one cell wide, and it is for the cars to say if they will do.
    pieces = _sizeable(road.shapes())
    if len(pieces) == 1 and not draft.original:
        pieces = _sizeable(faults.wide_pieces(shape, blank))
    faults.check_whole(pieces, infields or holes[:circuit], drawn)
    rings = _clean(shape)
    whole_rings = _clean(_largest(whole, draft)) if draft.islands else rings
    return Road(rings, _without_small_islands(whole_rings), circuit, ruled)


def slicks_on(road: tuple[Ring, ...], strokes: list[list[Place]], draft: Draft) -> tuple[Ring, ...]:
    """The parts of some loose loops that lie on a road."""
    if not strokes:
        return ()
    blank = Field.empty(draft.size)
    oiled = _patches(strokes, blank).overlap(blank.within(list(map(np.array, road)), _REACH))
    return tuple(_clean(piece[:1])[0] for piece in oiled.shapes() if curves.area(piece[0]) > 0.5)


def _without_small_islands(rings: tuple[Ring, ...]) -> tuple[Ring, ...]:
    large = (ring for ring in rings[1:] if curves.length(np.array(ring), True) >= SMALL_ISLAND)
    return rings[0], *large


def _patches(strokes: list[list[Place]], blank: Field) -> Field:
    """The inside of some loose loops."""
    rings = [_anticlockwise(np.array(stroke)) for stroke in strokes]
    return blank.within(_without_creases(rings, blank), _REACH)


def _anticlockwise(ring: Floats) -> Floats:
    return ring if curves.area(ring) > 0 else ring[::-1]


def _without_creases(rings: list[Floats], blank: Field) -> list[Floats]:
    """The outlines of all that some rings wind round, without the lines that run inside it."""
    pieces = blank.within(rings, _REACH).shapes(-0.001)
    return [_thinned(ring) for piece in _sizeable(pieces, _SPECK) for ring in piece]


def _thinned(ring: Floats) -> Floats:
    return curves.thinned(ring, np.full(len(ring), 0.002))


def _sizeable(pieces: list[list[Floats]], area: float = _SLIP) -> list[list[Floats]]:
    return [
        [outer, *(hole for hole in holes if -curves.area(hole) > _SPECK)]
        for outer, *holes in pieces
        if curves.area(outer) > area
    ]


def _largest(road: Field, draft: Draft) -> list[Floats]:
    """The outline of the largest piece, and its holes from the longest down."""
    pieces = _sizeable(road.shapes())
    if not pieces:
        raise faults.too_narrow((draft.line or draft.edges[0])[0])
    outer, *holes = map(_thinned, pieces[0])
    return [outer, *sorted(holes, key=curves.length, reverse=True)]


def _clean(rings: list[Floats]) -> tuple[Ring, ...]:
    """Clear of the grid points, unless a very thin verge leaves no room to bend the edge."""
    bent = tuple(map(edges.off_the_grid, rings))
    if all(bent) and tangle([list(map(hundredths, ring)) for ring in bent]) is None:
        return bent
    return tuple(edges.as_ring(curves.resampled(ring, True, edges.FINE)) for ring in rings)


def _is_circuit(draft: Draft, outer: Floats, holes: list[Floats]) -> bool:
    if draft.line:
        if draft.closed and not holes:
            raise faults.touches(outer.mean(axis=0))
        return draft.closed
    around = curves.length(outer, True)
    if holes and draft.original:
        return draft.original.circuit
    if holes and draft.finish and curves.norms(holes[0] - draft.finish).min() > DEAD_END * 0.7:
        return False
    if holes and curves.length(holes[0], True) > around / 5:
        return True
    # A long strip's width is about twice its area over its outline.
    width = 2 * curves.area(outer) / around
    is_slender = width < WIDEST_ROAD * 0.6 and around / 2 > (_SLENDER + 2) * width
    if (
        is_slender
        or draft.original
        or (draft.start and draft.finish)
        or len(draft.edges) > 1 + len(holes)
    ):
        return False
    if holes and curves.length(holes[0], True) >= SMALL_ISLAND:
        return True
    raise faults.one_edge()


def _around_line(draft: Draft, blank: Field) -> Field:
    line = np.array(draft.line)
    if len(line) < 3 or curves.length(line) < 8:
        raise faults.too_short()
    line = curves.blurred(curves.resampled(line, draft.closed, 0.5), draft.closed, 4)
    line[:, 2] = np.maximum(line[:, 2] + draft.widen, 0.1)
    faults.check_line(line, draft.closed)
    return blank.along(np.vstack([line, line[:1]]) if draft.closed else line)


def _between_edges(rings: list[Floats], blank: Field) -> list[Floats]:
    """Each edge takes its inside from the larger ones. Edges may cross where the road does."""
    cell = blank.step * blank.step
    outer, *others = sorted(rings, key=lambda ring: -np.ptp(ring, axis=0).prod())
    turned, windings = [outer], blank.windings([outer])
    islands = [ring for ring in others if curves.length(ring, True) < WIDEST_ROAD]
    for ring in others:
        own = blank.windings([ring])
        shared = int((np.sign(windings) * np.sign(own)).sum())
        if abs(shared) * cell < _SPECK < abs(curves.area(ring)):
            raise stray_island(faults.place(ring[0]))
        if not any(ring is island for island in islands):
            turned.append(ring[::-1] if shared > 0 else ring)
            windings += -own if shared > 0 else own
    if min((windings > 0).sum(), (windings < 0).sum()) * cell > _SLIP:
        if len(turned) == 1 and np.allclose(outer[0], outer[-1], atol=2):
            raise faults.one_edge()
        raise crosses_itself(Message("The road"), faults.place(_edges_meeting(turned)))
    road = _without_creases(turned, blank)
    if not islands:
        return road
    cut = blank.within(road, _REACH).without(_patches([each.tolist() for each in islands], blank))
    return [_thinned(ring) for piece in _sizeable(cut.shapes()) for ring in piece]


def _edges_meeting(rings: list[Floats]) -> Floats:
    spot = tangle([list(map(hundredths, ring.tolist())) for ring in rings])
    return np.array(spot) / UNIT if spot else np.array(rings[-1][0])
