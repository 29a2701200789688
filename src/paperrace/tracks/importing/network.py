"""Join pieces into a network of roads, and find the best way round it or through it.

The best way is the longest, less a price for each gap that it jumps and for each junction at which
it does not go straight on. That keeps it out of pit lanes, and takes it over a crossroads.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import Message, TooLarge
from paperrace.tracks import curves
from paperrace.tracks.importing.source import Piece, extent_of, no_line

MOST_ROADS = 1_500
_BEGINNINGS = 10
_WAYS_KEPT = 120
_MOST_TRIED = 30_000
"""Steps of the search from each beginning."""
_GAP_WEIGHT = -3.0
_WIDEST_GAP = 1 / 6
_TOUCHING = 1 / 100
_TURN_PRICE = 0.15
"""This and the two above are in extents of the whole. It is the price of a right angle."""
_DOUBLING_BACK = math.radians(115)
_LEAST_LAP = 0.4
"""A loop shorter than this share of the longest way is a roundabout on a sprint."""

Node = tuple[float, float]
_Link = tuple[Floats, Piece | None]
"""A stretch between two nodes, and its piece. A gap has none."""


@dataclass(frozen=True)
class Way:
    points: Floats
    closed: bool
    pieces: list[Piece]
    widest_gap: float = 0
    width: float = 0
    """Of the road, if this is the line between its edges."""
    whole: Floats | None = None
    """The longer line that it was taken from."""

    @property
    def worth(self) -> float:
        own = sum(piece.line.length for piece in self.pieces if piece.weight > 0)
        return min(own, curves.length(self.points))


@dataclass(frozen=True)
class _Road:
    """From junction to junction, one way. Roads 2n and 2n + 1 are each other's reverse."""

    points: Floats
    links: list[_Link]
    value: float
    as_drawn: float
    """How much of it runs the way its pieces do, less how much does not."""


def _node(row: Floats) -> Node:
    return float(row[0]), float(row[1])


def best_way(main: list[Piece], pieces: list[Piece]) -> Way:
    """A lap of the `main` pieces, or one that needs side roads too, or else a sprint."""
    network = _Network(main)
    if (sprint := network.sprint()) is None:
        raise no_line()
    laps, least = [network.lap()], _LEAST_LAP * sprint.worth
    if len(pieces) > len(main) and not (
        laps[0] and laps[0].worth > least and not laps[0].widest_gap
    ):
        # With a whole town's streets there are too many. The race track alone is still something.
        with suppress(TooLarge):
            laps.insert(0, _Network(pieces).lap())
    whole = [lap for lap in laps if lap and lap.worth > least]
    return max(whole, key=lambda lap: lap.worth - lap.widest_gap, default=sprint)


class _Network:
    def __init__(self, pieces: list[Piece]) -> None:
        self._extent = extent_of(np.vstack([piece.points for piece in pieces]))
        lines = [(each.points[:, :2], each) for each in sorted(pieces, key=lambda p: -p.weight)]
        self._roads = _roads(_with_gaps(_links(lines), self._extent))
        limits.at_most(MOST_ROADS, len(self._roads) // 2, Message("roads between junctions"))
        self._leaving: dict[Node, list[int]] = defaultdict(list)
        for index, road in enumerate(self._roads):
            self._leaving[_node(road.points[0])].append(index)
        self._ends = [_node(road.points[-1]) for road in self._roads]
        self._headings = [_heading(road.points, self._extent / 80) for road in self._roads]
        self._onward = [self._turns(index) for index in range(len(self._roads))]

    def lap(self) -> Way | None:
        usable = set(range(len(self._roads)))
        while dead := {index for index in usable if usable.isdisjoint(self._onward[index])}:
            usable -= dead | {index ^ 1 for index in dead}
        return self._best(usable, usable, closed=True)

    def sprint(self) -> Way | None:
        every = set(range(len(self._roads)))
        outer = {
            one for one in every if all(self._roads[n].value <= 0 for n in self._onward[one ^ 1])
        }
        return self._best(outer or every, every, closed=False)

    def _turns(self, index: int) -> dict[int, float]:
        """The roads that may follow one, each with the price of turning into it."""
        choices = [each for each in self._leaving[self._ends[index]] if each != index ^ 1]
        angles = [
            math.acos(np.clip(-self._headings[index ^ 1] @ self._headings[each], -1, 1))
            for each in choices
        ]
        least = min(angles, default=0)
        return {
            each: self._extent * _TURN_PRICE * math.sqrt((angle - least) / (math.pi / 2))
            + self._extent * (angle > max(_DOUBLING_BACK, least))
            for each, angle in zip(choices, angles, strict=True)
        }

    def _best(self, firsts: Iterable[int], usable: set[int], *, closed: bool) -> Way | None:
        """A beam search from each of the longest roads."""
        best: tuple[float, tuple[int, ...]] = (-math.inf, ())
        longest = heapq.nlargest(_BEGINNINGS, firsts, key=lambda each: self._roads[each].value)
        for first in longest:
            ways: list[tuple[float, tuple[int, ...], int]] = [
                (self._roads[first].value, (first,), 1 << first // 2)
            ]
            tried = 0
            while ways:
                longer = []
                for value, roads, used in ways:
                    onward = self._onward[roads[-1]]
                    if not closed or first in onward:
                        best = max(best, (value - (onward[first] if closed else 0), roads))
                    longer += [
                        (value + self._roads[each].value - price, (*roads, each), used | bit)
                        for each, price in onward.items()
                        if each in usable and not used & (bit := 1 << each // 2)
                    ]
                tried += len(longer)
                ways = heapq.nlargest(_WAYS_KEPT if tried < _MOST_TRIED else 2, longer)
        roads_taken = [self._roads[index] for index in best[1]]
        links = [link for road in roads_taken for link in road.links]
        # Down a straight and back up its pit lane is no lap.
        turns = [self._onward[one][other] for one, other in pairwise(best[1] + best[1][:closed])]
        is_folded = closed and sum(price >= self._extent for price in turns) > 1
        if is_folded or not any(piece and piece.weight > 0 for _, piece in links):
            return None
        points = _chained([road.points for road in roads_taken])
        return Way(
            points if sum(road.as_drawn for road in roads_taken) >= 0 else points[::-1],
            closed,
            list(dict.fromkeys(piece for _, piece in links if piece)),
            max((curves.length(rows) for rows, piece in links if piece is None), default=0),
        )


def _chained(parts: list[Floats]) -> Floats:
    return np.vstack([parts[0], *(part[1:] for part in parts[1:])])


def _heading(points: Floats, reach: float) -> Floats:
    ahead = shapely.get_coordinates(shapely.LineString(points[:, :2]).interpolate(reach))[0]
    step = ahead - points[0, :2]
    return np.asarray(step / max(float(curves.norms(step)), 1e-12))


def _links(lines: Iterable[_Link]) -> list[_Link]:
    """The lines, cut wherever they share a point. A step that two of them have is kept once."""
    seen: set[frozenset[Node]] = set()
    degree: dict[Node, int] = defaultdict(int)
    walked = []
    for points, piece in lines:
        nodes = [(x, y) for x, y in points.tolist()]
        is_new = []
        for step in map(frozenset, pairwise(nodes)):
            is_new.append(step not in seen)
            seen.add(step)
            for node in step:
                degree[node] += is_new[-1]
        walked.append((piece, nodes, is_new))
    links: list[_Link] = []
    for piece, nodes, is_new in walked:
        cuts = [index for index in range(1, len(nodes) - 1) if degree[nodes[index]] != 2]
        cuts += [index for index in range(1, len(is_new)) if is_new[index] != is_new[index - 1]]
        links += [
            (np.array(nodes[begin : end + 1]), piece)
            for begin, end in pairwise(sorted({0, *cuts, len(nodes) - 1}))
            if is_new[begin]
        ]
    return links


def _meeting(links: list[_Link]) -> dict[Node, list[tuple[int, int]]]:
    """At each node, the links that leave it: forwards (1) or backwards (-1)."""
    meeting = defaultdict(list)
    for index, (points, _) in enumerate(links):
        meeting[_node(points[0])].append((index, 1))
        meeting[_node(points[-1])].append((index, -1))
    return meeting


def _with_gaps(links: list[_Link], extent: float) -> list[_Link]:
    """Each loose end is led to the nearest other ones, or onto a road that it all but touches."""
    loose = [found[0] for found in _meeting(links).values() if len(found) == 1]
    limits.at_most(2 * MOST_ROADS, loose, Message("loose ends"))
    ends = np.array([links[index][0][::way][0] for index, way in loose])
    lines = [shapely.LineString(points) for points, _ in links]
    tree = shapely.STRtree(lines)
    gaps: dict[frozenset[Node], Floats] = {}
    for end, (own, _) in zip(ends, loose, strict=True):
        apart = curves.norms(ends - end)
        nearest = np.argsort(apart)[1:3]
        onto = [ends[each] for each in nearest if apart[each] < extent * _WIDEST_GAP]
        spot = shapely.Point(end)
        touched = set(tree.query(spot, "dwithin", extent * _TOUCHING).tolist()) - {own}
        if touched and not (onto and apart[nearest[0]] < extent * _TOUCHING):
            other = min(touched, key=lambda each: lines[each].distance(spot))
            place = lines[other].interpolate(lines[other].project(spot))
            lines[other] = shapely.snap(lines[other], place, extent / 1e7)
            onto = [np.array(place.coords[0])]
        gaps |= {frozenset(map(_node, (end, each))): np.array([end, each]) for each in onto}
    roads = [(np.array(line.coords), piece) for line, (_, piece) in zip(lines, links, strict=True)]
    return _links([*roads, *((rows, None) for nodes, rows in gaps.items() if len(nodes) == 2)])


def _roads(links: list[_Link]) -> list[_Road]:
    meeting = _meeting(links)
    left = set(range(len(links)))
    roads = []
    for node in sorted(meeting, key=lambda node: len(meeting[node]) == 2):
        for index, way in meeting[node]:
            run = []
            while index in left:
                left.remove(index)
                run.append((links[index], way))
                there = meeting[_node(links[index][0][::way][-1])]
                if len(there) == 2:
                    index, way = next(each for each in there if each != (index, -way))
            if run:
                roads += [_road(run), _road([(link, -way) for link, way in run[::-1]])]
    return roads


def _road(run: list[tuple[_Link, int]]) -> _Road:
    value = as_drawn = 0.0
    for (points, piece), way in run:
        length = curves.length(points)
        if piece is None:
            value += _GAP_WEIGHT * length
        else:
            value += length * (min(piece.weight, 0) if piece.one_way and way < 0 else piece.weight)
            as_drawn += way * length * (100 if piece.one_way else 1)
    points = _chained([points[::way] for (points, _), way in run])
    return _Road(points, [link for link, _ in run], value, as_drawn)
