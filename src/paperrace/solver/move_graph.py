"""Every move from every road point, as arrays. Property tests hold them equal to the engine.

A *step* is one move from one point, numbered `velocity * width + point`. The last point of each
row stands for "off the road".
"""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools, Ints
from paperrace.core.geometry import UNIT, Point
from paperrace.core.rules import STILL, Movement, Rules, speed
from paperrace.core.track import Move, Track
from paperrace.solver import velocities
from paperrace.solver.clean_moves import MARGIN
from paperrace.solver.gate_effects import GateEffects, too_large
from paperrace.solver.lattice import cut_steps, edge_array, gate_before_edges, points_within

MOST_STEPS = 24_000_000
_EDGES_AT_ONCE = 8_000
"""Small batches stay in the processor's cache."""
_SPARE_SPEEDS = {"compass": 4, "vector": 0}
_MOST_AT_ONE_LEVEL = 4_000_000
"""A level of a forward search is held in memory whole, so its breadth has a limit too."""


class MoveGraph:
    """Where each step ends, and what it does to progress.

    Rows are built as faster speeds are reached, so no speed is ever ruled out.
    """

    def __init__(self, track: Track, movement: Movement, top: int | None = None) -> None:
        self.track = track
        self.movement = movement
        self._all_edges = self._edges = edge_array(track.road)
        inside, on_edge = points_within(self._edges, track.size)
        self.ys, self.xs = (each.astype(np.int64) for each in np.nonzero(inside & ~on_edge))
        self.off = self.xs.size
        self.width = self.off + 1
        self._numbers: NDArray[np.int32] = np.full(
            np.add(inside.shape, 2 * MARGIN), self.off, dtype=np.int32
        )
        self._numbers[self.ys + MARGIN, self.xs + MARGIN] = np.arange(self.off)
        self.oiled = np.zeros(self.width, dtype=np.int64)
        for slick in track.oil:
            inside, on_edge = points_within(edge_array([slick]), track.size)
            self.oiled[:-1] |= (inside | on_edge)[self.ys, self.xs]
        # Edges that lie beyond the outermost road points can cut no step between them.
        ends = self._edges.reshape(2, 2, -1) / UNIT
        low, high = (np.array([[pick(self.xs)], [pick(self.ys)]]) for pick in (np.min, np.max))
        self._edges = self._edges[
            :, ((ends.max(axis=0) >= low) & (ends.min(axis=0) <= high)).all(axis=0)
        ]
        self._extent = (high - low).ravel().tolist()
        self.effects = GateEffects(track, self.xs, self.ys)
        self.top = 0
        self.moves = [STILL]
        smallest = np.int16 if self.width < 2**15 else np.int32
        self.arrival: NDArray[np.signedinteger] = np.arange(self.width).astype(smallest)
        """The point where each step ends, or `off` if it crashes."""
        self.effect = np.zeros(self.width, dtype=np.uint16)
        self._successors: dict[Rules, Ints] = {}
        if track.finish_areas:
            self.effects.fill(self.effect, np.array(self.moves))
        if top is None:
            # A car covers top * (top + 1) / 2 cells on its way to a speed. Starting with the
            # longest straight's speed refuses at once a track that is too large.
            run_up = min(self._longest_straight() * 5 // 4, max(self._extent))
            top = (isqrt(8 * run_up + 1) + 1) // 2 + _SPARE_SPEEDS[movement]
        self.grow(max(top, 1))

    def point(self, position: Point) -> int:
        """`off` for any point that is not on the road, however far from the sheet."""
        x, y = position
        if not (0 <= x <= self.track.size[0] and 0 <= y <= self.track.size[1]):
            return self.off
        return self._numbers.item(y + MARGIN, x + MARGIN)

    def number(self, position: Point, move: Move) -> int | None:
        row = velocities.numbered(self.movement, self.top).get(move)
        return None if row is None else row * self.width + self.point(position)

    def decode(self, step: int) -> tuple[Point, Move]:
        row, point = divmod(step, self.width)
        return (int(self.xs[point]), int(self.ys[point])), self.moves[row]

    def following(self, rules: Rules, taken: Ints) -> Ints:
        """For each of some sorted steps, a column of those that may follow it."""
        if taken.size and speed(self.moves[taken.item(-1) // self.width]) == self.top:
            fastest = taken[self.arrival[taken] != self.off].max(initial=0) // self.width
            if speed(self.moves[fastest]) == self.top:
                self.grow(self.top + 1 + _SPARE_SPEEDS[self.movement])
        successors = self._successors.get(rules)
        if successors is None:
            moves = np.minimum(velocities.successors(rules, self.top), len(self.moves) - 1)
            successors = self._successors[rules] = moves * self.width
        if taken.size * len(successors) > _MOST_AT_ONE_LEVEL:
            raise too_large()
        points, column = self.arrival.take(taken).astype(np.int64), taken // self.width
        if self.track.oil:
            column += self.oiled.take(points) * len(self.moves)
        steps = successors.take(column, axis=1)
        steps += points
        return steps

    def finishing(self, steps: Ints, progress: NDArray[np.integer]) -> Bools:
        """Of steps that `effects` says may finish with this progress, those that do."""
        if self.track.finish_areas:
            pairs = zip(map(self.decode, steps.tolist()), progress.tolist(), strict=True)
            travels = (self.track.travel(origin, move, had) for (origin, move), had in pairs)
            return np.array([each.finishes_at is not None for each in travels], dtype=np.bool_)
        finishes: Bools = self.arrival[steps] != self.off
        doubtful = (~finishes).nonzero()[0]
        batch = max(_EDGES_AT_ONCE // self._all_edges.shape[1], 4)
        for begin in range(0, doubtful.size, batch):
            rows, points = np.divmod(steps[doubtful[begin : begin + batch]], self.width)
            origins = np.stack([self.xs[points], self.ys[points]], axis=1)
            moves = velocities.as_array(self.movement, self.top)[rows]
            clear = gate_before_edges(self._all_edges, self.track.gates[-1], origins, moves)
            finishes[doubtful[begin : begin + batch]] = clear
        return finishes

    def grow(self, top: int) -> None:
        if top <= self.top:
            return
        if velocities.count_up_to(self.movement, top) * self.width > MOST_STEPS:
            raise too_large()
        number = velocities.numbered(self.movement, top)
        new, known = velocities.as_array(self.movement, top)[len(self.moves) :], self.top
        effect = np.zeros(len(number) * self.width, dtype=np.uint16)
        effect[: self.effect.size] = self.effect
        self.effects.fill(effect[self.effect.size :], new)
        arrival = np.full((len(number), self.width), self.off, dtype=self.arrival.dtype)
        arrival[: len(self.moves)] = self.arrival.reshape(-1, self.width)
        self.top, self.moves, self.arrival, self.effect = top, list(number), arrival.ravel(), effect
        self._successors.clear()
        self._fill_shortest(arrival, self._directions(new))
        for rows, hops, rests in velocities.multiples(self.movement, known, top):
            arrival[rows] = self.arrival.take(hops * self.width + arrival[rests])

    def _directions(self, moves: Ints) -> Ints:
        """Of each move that passes no grid point on the way and its reverse, one.

        A move that no car could build up to within the road's extent is left as a crash.
        """
        dx, dy = moves.T
        has_run_up = (abs(moves) * (abs(moves) + 1) <= 2 * np.array(self._extent)).all(axis=1)
        is_shortest = np.gcd(dx, dy) == 1
        return moves.compress(has_run_up & is_shortest & (np.where(dx, dx, dy) > 0), axis=0)

    def _longest_straight(self) -> int:
        off_road = self._numbers == self.off
        gaps = (each.ravel().nonzero()[0] for each in (off_road, off_road.T))
        return max(int((places[1:] - places[:-1]).max()) for places in gaps) - 1

    def _fill_shortest(self, arrival: NDArray[np.signedinteger], directions: Ints) -> None:
        """Fill the rows of some directions, and of their reverses."""
        numbered = velocities.rows_of(self.movement, self.top, np.array([directions, -directions]))
        stride, numbers = self._numbers.shape[1], self._numbers.ravel()
        corner = MARGIN * stride + MARGIN
        places = self.ys * stride + self.xs + corner
        batch = max(_EDGES_AT_ONCE // (self._edges.shape[1] + 1), 1)
        for begin in range(0, len(directions), batch):
            some = directions[begin : begin + batch]
            rows, reverses = numbered[:, begin : begin + batch]
            arrival[rows, :-1] = numbers.take(places + (some[:, 1:] * stride + some[:, :1]))
            totals, origins = cut_steps(self._edges, some.tolist(), stride)
            self.arrival[(rows * self.width).repeat(totals) + numbers.take(origins + corner)] = (
                self.off
            )
            self.arrival[reverses[:, None] * self.width + arrival[rows]] = arrival[0]
            arrival[reverses, -1] = self.off
