"""From a draft to an ordinary track: the gate and the start points are worked out here.

One gate from wall to wall is enough. On a circuit it joins the infield to the outside, so a lap
counts only when a car has truly gone round.
"""

from dataclasses import replace
from math import dist

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, BeyondSolver
from paperrace.core.geometry import Point, hundredths, outline_of
from paperrace.core.rules import DIRECTIONS, Rules
from paperrace.core.track import Gate, Ring, Spot, Track
from paperrace.formats.soundness import check_track
from paperrace.solver import RoadGrid, Route, checkpoints, road_points, solve, walk
from paperrace.tracks import curves
from paperrace.tracks.drafts import faults
from paperrace.tracks.drafts.crossroads import Way, lay_gates, span
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.own_checkpoints import with_checkpoints
from paperrace.tracks.drafts.road_shape import DEAD_END, Road, pave, slicks_on
from paperrace.tracks.drafts.short_cuts import check_no_short_cut
from paperrace.tracks.drafts.tracing import middle_line, room_field
from paperrace.tracks.marking import START_POINTS, Line, Marker

_PLACES_TRIED = 150
_SHORTEST = 4
_ENDS = "start", "finish", "reverse"


def build(draft: Draft) -> Track:
    """A track that can be driven, or `BadInput` that says where it cannot."""
    road = pave(draft)
    original = draft.original
    if original and draft.has_original_road() and draft.is_untouched(*_ENDS, "checkpoints"):
        track = replace(original, name=draft.name, code=None)
        if draft.is_untouched("oil"):
            return track
    else:
        track = _marked(_with_ruled_ends(draft, road), road)
    kept = set(original.oil) if original and draft.has_original_road() else set()
    oil = tuple(ring for ring in map(tuple, draft.oil) if ring in kept)
    oil += slicks_on(road.rings, [each for each in draft.oil if tuple(each) not in kept], draft)
    track = replace(track, oil=oil)
    check_track(track)
    dry = walk(track, avoid_oil=True)
    _check_drivable(track, dry)
    check_no_short_cut(track, road, draft, walk(track) if track.oil else dry)
    return track


def _with_ruled_ends(draft: Draft, road: Road) -> Draft:
    """Lines drawn across the road are its start and its finish, unless those have been set."""
    walls = outline_of(road.rings)
    middles = [tuple(((line[0] + line[-1]) / 2).tolist()) for line in road.ruled]
    on_road = (each for each in middles if walls.encloses(*hundredths(each)))
    start, finish = next(on_road, None), next(on_road, None)
    return draft.model_copy(
        update={"start": draft.start or start, "finish": draft.finish or finish}
    )


def _marked(draft: Draft, road: Road) -> Track:
    """The road with its start points, gates and finish."""
    bare = Track(draft.name, draft.size, road.rings, (), (), road.circuit)
    ground = _Ground(bare)
    original, drawn = draft.original, draft.checkpoints
    way = _crossing_way(draft, road)
    if original and original.finish_areas and draft.is_untouched("finish", "reverse"):
        starts = tuple(filter(bare.on_road, original.starts)) if draft.is_untouched("start") else ()
        starts = starts or ground.row(draft.start or original.starts[0])
        return with_checkpoints(
            replace(bare, starts=starts, finish_areas=original.finish_areas), road.whole, drawn
        )
    gates: tuple[Gate, ...]
    if way:
        bare = replace(bare, circuit=way.closed)
        start, gates = lay_gates(way, ground.marker, Marker(road.whole), draft)
        if original:
            # The gates of its crossroads have just been laid anew.
            relaid = {
                original.gates[n] for n in checkpoints(original) if not original.has_free_end(n)
            }
            drawn = [gate for gate in drawn if gate not in relaid]
    else:
        start, finish = ground.lap(draft, road) if road.circuit else ground.dash(draft)
        gates = (finish.gate,)
    return with_checkpoints(
        replace(bare, starts=ground.marker.starts(start), gates=gates), road.whole, drawn
    )


def _crossing_way(draft: Draft, road: Road) -> Way | None:
    """The way along a road that crosses itself."""
    if draft.line:
        way = Way.of_line(np.array(draft.line), draft.closed)
    elif len(road.whole) > 1 and (found := middle_line(road.whole, draft.size)):
        way = Way.of_line(*found)
    else:
        return None
    return way if way.passes else None


def _check_drivable(track: Track, route: Route) -> None:
    """A dry lane proves it for all rules. Oil right across the road needs the solver."""
    try:
        drivable = route.finishes or all(
            solve(track, Rules.preset(name)).par for name in ("classic-strict", "vector")
        )
    except BeyondSolver:
        drivable = False
    if not drivable:
        raise BadInput(
            "undrivable", "No car can get past {point} without a crash.", point=route.points[-1]
        )


def _turned(line: Line) -> Line:
    return replace(line, forwards=(-line.forwards[0], -line.forwards[1]), gate=line.gate[::-1])


class _Ground:
    """The grid points of a road, and the lines that can be drawn across it."""

    def __init__(self, bare: Track) -> None:
        self.marker = Marker(bare.road)
        self._outer = outline_of(bare.road[:1])
        if not len(road_points(bare)):
            raise faults.too_narrow(bare.road[0][0])
        self._grid = RoadGrid(bare)
        self._points = self._grid.points
        self._room = room_field(bare.road, bare.size).at(self._points.astype(np.float64))

    def row(self, wish: Spot) -> tuple[Point, ...]:
        """Start points on the shortest line through a spot."""
        through = self._spot(self._nearest(wish)[0])
        line = min((self.marker.line(through, way) for way in DIRECTIONS[:4]), key=span)
        return tuple(sorted(line.points[:START_POINTS]))

    def lap(self, draft: Draft, road: Road) -> tuple[Line, Line]:
        hole = max(road.rings[1:], key=lambda ring: curves.length(np.array(ring), True))
        wish = draft.start or (draft.line[0][:2] if draft.line else self._roomiest(road, hole))
        line = self._across(wish, hole)
        clockwise = bool(draft.line) and curves.area(np.array(draft.line)) < 0
        infield_on_left = outline_of([hole]).covers(*hundredths(line.gate[0]))
        line = line if infield_on_left != (clockwise != draft.reverse) else _turned(line)
        return line, line

    def dash(self, draft: Draft) -> tuple[Line, Line]:
        if draft.line:
            first, last = draft.line[0][:2], draft.line[-1][:2]
        else:
            far = self._far_end(draft.start or draft.edges[0][0])
            first, last = self._far_end(far), far
            if draft.finish and dist(draft.finish, first) < _SHORTEST:
                first, last = last, first
        ends = [draft.start or first, draft.finish or last][:: -1 if draft.reverse else 1]
        start, finish = (self._across(end, None) for end in ends)
        to_finish, from_start = self._distances(finish.through), self._distances(start.through)
        length = to_finish[self._grid.number(start.through)]
        if length < _SHORTEST:
            raise faults.too_short()
        if length == np.inf:
            furthest = np.where(np.isfinite(from_start), from_start, -1).argmax()
            raise faults.too_narrow(self._spot(int(furthest)))
        return self._facing(start, -to_finish), self._facing(finish, from_start)

    def _roomiest(self, road: Road, infield: Ring) -> Point:
        """Away from any other loop, since the road is widest where one joins it."""
        room = self._room.copy()
        for ring in map(np.array, set(road.whole[1:]) - {infield}):
            low, high = ring.min(axis=0) - DEAD_END, ring.max(axis=0) + DEAD_END
            room[((self._points > low) & (self._points < high)).all(axis=1)] /= 4
        return self._spot(int(room.argmax()))

    def _spot(self, index: int) -> Point:
        return int(self._points[index, 0]), int(self._points[index, 1])

    def _nearest(self, spot: Spot) -> list[int]:
        return list(map(int, np.argsort(((self._points - spot) ** 2).sum(axis=1), kind="stable")))

    def _across(self, wish: Spot, infield: Ring | None) -> Line:
        """The shortest line near a spot that closes the whole road, and not just one lane."""
        inner = outline_of([infield] if infield else [])
        for index in self._nearest(wish)[:_PLACES_TRIED]:
            if self._room[index] <= 0.4 * min(self._room.max(), 2):
                continue
            lines = [self.marker.line(self._spot(index), forwards) for forwards in DIRECTIONS[:4]]
            for line in sorted(lines, key=span)[:2]:
                ends = list(map(hundredths, line.gate))
                outside = sum(not self._outer.covers(*end) for end in ends)
                inside = sum(inner.covers(*end) for end in ends)
                if (outside, inside) == ((1, 1) if infield else (2, 0)) and len(line.points) > 1:
                    return line
        raise faults.no_line(wish)

    def _distances(self, origin: Point) -> Floats:
        """Steps along the road to each point."""
        found = self._grid.spread({self._grid.number(origin): 0}, per_hop=1)
        return np.array([found.get(point, np.inf) for point in range(self._grid.off)], np.float64)

    def _far_end(self, spot: Spot) -> Point:
        """The middle of the road, at the end that is furthest along it from a spot."""
        distance = self._distances(self._spot(self._nearest(spot)[0]))
        distance[~np.isfinite(distance)] = -np.inf
        short_of_end = distance.max() - distance
        near = short_of_end <= min(2 * self._room.max(), distance.max() / 3)
        return self._spot(
            int(np.where(near, self._room - 0.1 * np.minimum(short_of_end, 99), -np.inf).argmax())
        )

    def _facing(self, line: Line, rising: Floats) -> Line:
        """Turned so that `rising` grows across it."""
        dx, dy = line.forwards
        here = self._grid.number(line.through)
        ends = (self._grid.after(way)[here] for way in ((dx, dy), (-dx, -dy)))
        after, before = (rising[here if end == self._grid.off else end] for end in ends)
        return line if after >= before else _turned(line)
