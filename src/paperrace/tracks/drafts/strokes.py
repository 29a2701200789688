"""From the strokes of a pencil to the outlines of a road.

A hand overruns where it began, leaves small gaps, draws an edge in pieces and rules a line across.
"""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.tracks import curves
from paperrace.tracks.drafts import faults

WIDEST_ROAD = 14
_GAP = 2.0
"""Ends of strokes that are this near are joined."""
_LONGEST_TAIL = 4
"""What is cut from each of two ends that cross."""
_LONGEST_OVERRUN = 15
_SPACING = 0.3
_STRAIGHT = 0.85
"""The least share of a ruled line's length that lies between its ends."""


def outlines_of(drawn: list[Floats]) -> tuple[list[Floats], list[Floats]]:
    """The closed edges, and the short straight strokes that are part of none, in the order drawn.

    Raises `BadInput` that says what is still to be drawn.
    """
    strokes = [each for each in drawn if curves.length(each) > 0]
    rings = [each for each in strokes if is_loop(each)]
    short = [each for each in strokes if is_ruled(each)]
    long = [_even(each) for each in strokes if not is_loop(each) and not is_ruled(each)]
    # Edges first, so that a start line beside a join is not taken for part of it.
    closed, loose = _joined(long)
    patches = [each for each in short if not _lies_across(each, [*rings, *closed, *loose])]
    ruled = [each for each in short if not any(each is patch for patch in patches)]
    patched, loose = _joined([*loose, *map(_even, patches)])
    rings += closed + patched
    has_road = any(curves.length(ring, True) > 3 * WIDEST_ROAD for ring in rings)
    shortest = WIDEST_ROAD if has_road else 2 * _GAP
    ruled += [each for each in loose if has_road and is_ruled(each)]
    loose = [each for each in loose if curves.length(each) > shortest]
    if not has_road:
        if len(loose) == 2 and (ring := _between_sides(loose[0], loose[1])) is not None:
            return [*rings, ring], ruled
        if len(loose) < 2 and not any(map(_nearly_closes, loose)) and (loose or not rings):
            raise faults.one_edge()
    if loose:
        raise faults.gap(_nearest_ends(loose))
    return rings, ruled


def is_loop(stroke: Floats) -> bool:
    """Whether a stroke is closed already, or is small and round enough to be an island."""
    length, gap = curves.length(stroke), curves.norms(stroke[0] - stroke[-1])
    return len(stroke) > 3 and bool(gap == 0 or (length < WIDEST_ROAD and gap < length / 3))


def is_ruled(stroke: Floats) -> bool:
    length = curves.length(stroke)
    return length < WIDEST_ROAD and bool(curves.norms(stroke[0] - stroke[-1]) > _STRAIGHT * length)


def _even(stroke: Floats) -> Floats:
    return curves.resampled(stroke, False, _SPACING)


def _lies_across(line: Floats, edges: list[Floats]) -> bool:
    """Whether a line meets edges squarely at both ends, and not where they stop."""
    along = (line[-1] - line[0]) / curves.norms(line[-1] - line[0])
    for half in np.array_split(_even(line), 2):
        for edge in map(_even, edges):
            gaps = curves.gaps_to(edge, half)
            index = int(gaps.argmin())
            is_inner = _GAP < index * _SPACING < curves.length(edge) - _GAP
            is_closed = curves.norms(edge[0] - edge[-1]) < _GAP
            square = abs(curves.dot(curves.left_normals(edge, False)[index], along)) > 0.6
            if gaps[index] < _GAP / 2 and square and (is_inner or is_closed):
                break
        else:
            return False
    return True


def _heading(stroke: Floats) -> Floats:
    """The way that a stroke points at its end."""
    way: Floats = stroke[-1] - stroke[-8:][0]
    return way / max(float(curves.norms(way)), 1e-9)


def _nearly_closes(stroke: Floats) -> bool:
    """Whether the two ends point at each other. Those of a U point the same way."""
    across = stroke[0] - stroke[-1]
    width = float(curves.norms(across))
    towards = min(curves.dot(_heading(stroke), across), -curves.dot(_heading(stroke[::-1]), across))
    return width < min(WIDEST_ROAD, curves.length(stroke) / 5) and bool(towards > 0.5 * width)


def _between_sides(left: Floats, right: Floats) -> Floats | None:
    """The outline of a sprint, if two strokes begin side by side and end so."""
    right = min(right, right[::-1], key=lambda side: curves.norms(side - left[0])[0])
    for one, other in ((left, right), (left[::-1], right[::-1])):
        is_far = curves.norms(one[-1] - other[-1]) > WIDEST_ROAD
        if is_far or curves.dot(_heading(one), _heading(other)) < -0.5:
            return None
    return np.vstack([left, right[::-1]])


def _nearest_ends(strokes: list[Floats]) -> Floats:
    """The middle of the narrowest gap, or an end if all are far apart."""
    ends = [stroke[end] for stroke in strokes for end in (-1, 0)]
    one, other = min(combinations(ends, 2), key=lambda pair: curves.norms(pair[0] - pair[1]))
    middle: Floats = (one + other) / 2
    return middle if curves.norms(one - other) < 5 * _GAP else one


@dataclass(frozen=True)
class _Join:
    gap: float
    ends: tuple[int, int]
    """For each stroke, 1 to join its end and -1 its beginning."""
    cuts: tuple[int, int]
    """The points to drop from each."""


def _joined(strokes: list[Floats]) -> tuple[list[Floats], list[Floats]]:
    """Make the best join again and again. Returns the rings, and the strokes still open."""
    rings = []
    open_strokes = dict(enumerate(strokes))
    joins = {
        (one, other): join
        for one, other in combinations_with_replacement(open_strokes, 2)
        if (join := _best_join(strokes[one], strokes[other]))
    }
    while joins:
        one, other = min(joins, key=lambda pair: joins[pair].gap)
        join = joins[one, other]
        joins = {pair: each for pair, each in joins.items() if not {one, other} & set(pair)}
        head = open_strokes.pop(one)[:: join.ends[0]]
        head = head[: len(head) - join.cuts[0]]
        if one == other:
            rings.append(head[join.cuts[1] :])
            continue
        tail = open_strokes.pop(other)[:: -join.ends[1]][join.cuts[1] :]
        open_strokes[one] = _even(np.vstack([head, tail]))
        for number, stroke in open_strokes.items():
            if found := _best_join(open_strokes[one], stroke):
                joins[one, number] = found
    return rings, list(open_strokes.values())


def _best_join(one: Floats, other: Floats) -> _Join | None:
    if one is other and curves.length(one) < 2.5 * _GAP:
        return None
    found = []
    for ends in [(1, -1)] if one is other else product((1, -1), (1, -1)):
        first, second = one[:: ends[0]], other[:: ends[1]]
        apart = float(curves.norms(first[-1] - second[-1]))
        if apart > _LONGEST_OVERRUN:
            continue
        share = 4 if one is other else 1.1
        reach = int(min(_LONGEST_OVERRUN / _SPACING, len(one) / share, len(other) / share))
        gaps = curves.norms(first[::-1][:reach, None] - second[::-1][:reach])
        tails = gaps[: int(_LONGEST_TAIL / _SPACING), : int(_LONGEST_TAIL / _SPACING)]
        cuts = np.unravel_index(tails.argmin(), tails.shape)
        overrun = int(gaps[:, 0].argmin())
        runs_past = curves.dot(_heading(first[: len(first) - overrun]), _heading(second)) < -0.5
        if tails.min() < _SPACING:
            found.append(_Join(float(tails.min()), ends, (int(cuts[0]), int(cuts[1]))))
        elif runs_past and 0 < overrun < reach - 1 and max(gaps[0].min(), gaps[overrun, 0]) < _GAP:
            # Cut a little more, so that the step from one pass to the other is a slope.
            slope = min(int(2 * gaps[overrun, 0] / _SPACING), len(first) - overrun - 2)
            found.append(_Join(float(gaps[overrun, 0]), ends, (overrun + max(slope, 0), 0)))
        elif apart < _GAP:
            found.append(_Join(apart, ends, (0, 0)))
    return min(found, key=lambda join: join.gap, default=None)
