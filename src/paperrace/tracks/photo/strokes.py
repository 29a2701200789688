"""From ink to the strokes that a hand made: through forks, pale stretches and lifts of the pen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from paperrace.tracks import curves
from paperrace.tracks.photo import pixels
from paperrace.tracks.photo.ink import Ink
from paperrace.tracks.photo.pixels import Image
from paperrace.tracks.photo.skeleton import SPACING, branches

LONG = 10
"""In cells. Anything shorter is a start line, a letter or an island."""
_SLIP = 2.0
"""A break up to this wide is a slip of the pen. A wider one is a gap."""
_WIDEST_GAP = 10
_OVERRUN = 6
_WRONG_TURN = 8
"""How far a stroke may have been followed into another mark."""
_MOST_BRANCHES = 600
_MOST_FOLLOWED = 120


@dataclass(frozen=True, eq=False)
class Stroke:
    points: Image
    closed: bool = False
    gaps: tuple[Image, ...] = ()
    """The two ends of each stretch where nothing is drawn."""

    @cached_property
    def length(self) -> float:
        return curves.length(self.points)

    @cached_property
    def ends(self) -> Image:
        return self.points[[0, -1]]

    @cached_property
    def headings(self) -> Image:
        """The way out of each end."""
        back = min(6, len(self.points) - 1)
        ways = self.ends - self.points[[back, -1 - back]]
        return np.asarray(ways / np.maximum(curves.norms(ways), 1e-9)[:, None])

    @cached_property
    def is_smooth(self) -> bool:
        """Unlike handwriting or a spiral binding."""
        steps = np.diff(curves.resampled(self.points, False, 0.6), axis=0) @ (1, 1j)
        return bool(np.abs(np.angle(steps[1:] * steps[:-1].conj())).sum() < 5 + 0.55 * self.length)

    def towards(self, end: int) -> Image:
        """The points, in the order that leads to the first end (0) or the last (1)."""
        return self.points if end else self.points[::-1]

    def shut(self) -> "Stroke":
        """As a ring, with a gap if it was not one."""
        if self.closed:
            return self
        ring = curves.resampled(np.vstack([self.points, self.points[:1]]), False, SPACING)
        return Stroke(ring, True, (*self.gaps, self.ends))


@dataclass(frozen=True)
class _Join:
    cost: float
    cuts: tuple[int, int] = (0, 0)
    """Points that each stroke loses, where they overran."""
    is_gap: bool = False


_Rule = Callable[[Stroke, int, Stroke, int], _Join | None]


def find_strokes(ink: Ink, hidden: Image | None = None) -> list[Stroke]:
    """Longest first. An edge may run on unseen under the pixels that are `hidden`."""
    strokes = _through_forks(ink.clear)
    loose = [
        (end, heading)
        for stroke in strokes
        if not stroke.closed and stroke.length > 1.2
        for end, heading in zip(stroke.ends, stroke.headings, strict=True)
        if not pixels.at(ink.clear, end + np.outer((0.3, 0.45), heading)).all()
    ]
    for end, heading in loose[:_MOST_FOLLOWED]:
        # It may have been reached from its other side by now.
        ahead = end + np.outer((0.5, 0.8), heading)
        if pixels.at(ink.clear, ahead).all():
            continue
        if (pale := ink.follow(end, heading)) is not None:
            ink = replace(ink, clear=ink.clear | pixels.drawn([pale], ink.clear.shape, 3))
    strokes = _joined(_through_forks(ink.clear), _overrun, 2 * _OVERRUN)
    # Where a word is written over an edge, the edge is lost among the letters but is not missing.
    inked = pixels.grown(ink.clear if hidden is None else ink.clear | hidden, pixels.disc(0.2))
    strokes = _joined(strokes, partial(_through_clutter, inked), 2 * _WRONG_TURN)
    strokes = _joined(strokes, _corner, _SLIP)
    strokes = [_without_tail(stroke, inked) for stroke in strokes]
    strokes = [
        replace(stroke, gaps=tuple(gap for gap in stroke.gaps if not _is_inked(gap, inked)))
        for stroke in _joined(strokes, _gap, _WIDEST_GAP)
    ]
    return [_without_tail(stroke, inked) for stroke in strokes]


def _is_inked(span: Image, inked: Image) -> bool:
    return bool(pixels.at(inked, np.linspace(span[0], span[1], 40)).mean() > 0.9)


def _through_forks(ink: Image) -> list[Stroke]:
    return _joined([Stroke(line) for line in branches(ink)[:_MOST_BRANCHES]], _straight_on, _SLIP)


def _without_tail(stroke: Stroke, inked: Image) -> Stroke:
    """A ring that was left by a wrong turn, into a start line or a word, looks like a 6."""
    tail = int(min(2.5 * _OVERRUN, stroke.length / 5) / SPACING)
    for end in (0, 1) if not stroke.closed and stroke.length > 2 * LONG else ():
        points = stroke.towards(end)
        apart = curves.norms(points[:tail] - points[-1])
        span = points[[int(apart.argmin()), -1]]
        if apart.min() < 1.2 or (apart.min() < _OVERRUN and _is_inked(span, inked)):
            ring = np.vstack([points[apart.argmin() :], points[apart.argmin()]])
            return Stroke(curves.resampled(ring, False, SPACING), True, stroke.gaps)
    return stroke


def _bend(a: Stroke, a_end: int, b: Stroke, b_end: int) -> tuple[float, float, float]:
    """From one end to another: the distance, the turn, and how far aside they point."""
    span, out, back = b.ends[b_end] - a.ends[a_end], a.headings[a_end], b.headings[b_end]
    distance = float(np.hypot(*span))
    onward = min(float(span @ out), float(-span @ back))
    aside = np.sqrt(max(distance**2 - max(onward, 0) ** 2, 0))
    return distance, float(np.arccos(np.clip(-out @ back, -1, 1))), float(aside)


def _straight_on(a: Stroke, a_end: int, b: Stroke, b_end: int) -> _Join | None:
    distance, turn, aside = _bend(a, a_end, b, b_end)
    shorter = min(a.length, b.length)
    if turn > 0.9 or aside > 0.6 or distance > 0.8 + shorter / 2 or (a is b and shorter < 2):
        return None
    return _Join(turn + aside + 0.7 * distance + 0.5 / (1 + shorter))


def _overrun(a: Stroke, a_end: int, b: Stroke, b_end: int) -> _Join | None:
    """Two ends that cross or lie side by side are cut back to where they are nearest."""
    if min(a.length, b.length) < (3 if a is b else LONG):
        return None
    tails = [
        stroke.towards(end)[::-1][: int(min(_OVERRUN, stroke.length / 4) / SPACING)]
        for stroke, end in ((a, a_end), (b, b_end))
    ]
    apart = curves.norms(tails[0][:, None] - tails[1])
    costs = apart + 0.02 * np.indices(apart.shape).sum(axis=0)
    first, second = np.unravel_index(costs.argmin(), costs.shape)
    # The two edges at the mouth of a narrow road are near too, but they point the same way.
    is_mouth = a.headings[a_end] @ b.headings[b_end] > 0.7
    if apart[first, second] > (0.6 if is_mouth else min(1.3, a.length / 6)):
        return None
    return _Join(float(costs.min()), (int(first), int(second)))


def _through_clutter(inked: Image, a: Stroke, a_end: int, b: Stroke, b_end: int) -> _Join | None:
    """Two lines that point at each other over ink, once any wrong turn is cut off."""
    if min(a.length, b.length) < (2 * LONG if a is b else 4) or max(a.length, b.length) < LONG:
        return None
    spots, ways = [], []
    for stroke, end in (a, a_end), (b, b_end):
        points = stroke.towards(end)[::-1]
        count = int(min(_WRONG_TURN, stroke.length / 3) / SPACING)
        spots.append(points[:count] @ (1, 1j))
        ways.append((points[:count] - points[8 : count + 8]) @ (1, 1j))
    spans = spots[1] - spots[0][:, None]
    turns = np.abs([np.angle(spans * ways[0].conj()[:, None]), np.angle(-spans * ways[1].conj())])
    costs = np.abs(spans) + 3 * turns.sum(axis=0) + 0.05 * np.indices(spans.shape).sum(axis=0)
    costs[(turns.max(axis=0) > 0.6) | (np.abs(spans) > _OVERRUN)] = np.inf
    for index in np.argsort(costs, axis=None)[: min(30, np.isfinite(costs).sum())]:
        first, second = divmod(int(index), costs.shape[1])
        span = np.array([a.towards(a_end)[-1 - first], b.towards(b_end)[-1 - second]])
        if _is_inked(span, inked):
            return _Join(float(costs[first, second]), (first, second))
    return None


def _corner(a: Stroke, a_end: int, b: Stroke, b_end: int) -> _Join | None:
    distance, turn, _ = _bend(a, a_end, b, b_end)
    shorter = min(a.length, b.length)
    if shorter < (2.5 if a is b else 1) or distance > (0.9 if turn > 2.3 else 0.6 + shorter / 8):
        return None
    return _Join(distance + 0.3 * turn + 3 / (1 + shorter))


def _gap(a: Stroke, a_end: int, b: Stroke, b_end: int) -> _Join | None:
    distance, turn, aside = _bend(a, a_end, b, b_end)
    shorter = min(a.length, b.length)
    if shorter < max(3, distance / 2) or max(a.length, b.length) < LONG:
        return None
    if turn > 1.9 or aside > 0.82 * distance or not (a.is_smooth and b.is_smooth):
        return None
    return _Join(distance + 2 * aside + turn, is_gap=distance > _SLIP)


def _joined(strokes: list[Stroke], rule: _Rule, reach: float) -> list[Stroke]:
    """Join the ends that a rule likes best, each end once."""
    loose = [stroke for stroke in strokes if not stroke.closed]
    if not loose:
        return strokes
    ends = np.vstack([stroke.ends for stroke in loose])
    offers = [
        (join, first, second)
        for first, second in np.argwhere(np.triu(curves.norms(ends[:, None] - ends) < reach, 1))
        if (join := rule(loose[first // 2], first % 2, loose[second // 2], second % 2))
    ]
    links: dict[int, tuple[int, int, bool]] = {}
    for join, first, second in sorted(offers, key=lambda offer: offer[0].cost):
        if first not in links and second not in links:
            links[first] = second, join.cuts[0], join.is_gap
            links[second] = first, join.cuts[1], join.is_gap

    result, used = [stroke for stroke in strokes if stroke.closed], set()
    # Chains are walked from a free end. What is left after them is rings.
    for origin in sorted(range(len(ends)), key=lambda end: end in links):
        end, parts, gaps = origin, [], list[Image]()
        while end // 2 not in used:
            used.add(end // 2)
            points = loose[end // 2].towards(1 - end % 2)
            head, tail = (links[each][1] if each in links else 0 for each in (end, end ^ 1))
            parts.append(points[head : len(points) - tail])
            gaps += loose[end // 2].gaps
            if end ^ 1 in links:
                onward, _, is_gap = links[end ^ 1]
                gaps += [ends[[end ^ 1, onward]]] * is_gap
                end = onward
        if parts:
            closed = origin in links
            line = np.vstack([*parts, parts[0][: int(closed)]])
            result.append(Stroke(curves.resampled(line, False, SPACING), closed, tuple(gaps)))
    return sorted(result, key=lambda stroke: -stroke.length)
