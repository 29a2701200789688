"""Every move from every road point, as arrays. Property tests hold them equal to the engine.

A *step* is one move from one point, numbered `velocity * width + point`. The last point of each
row stands for "off the road".
"""

from math import gcd, isqrt

import numpy as np
from numpy.typing import NDArray

from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Movement, Rules
from paperrace.core.track import Move, Track
from paperrace.drivers import velocities
from paperrace.drivers.crossings import Effects, too_large
from paperrace.drivers.lattice import Ints, cut_steps, edge_array, points_within

MOST_STEPS = 24_000_000
_CROSSINGS_AT_ONCE = 40_000
_SPEEDS_AT_ONCE = {"compass": 6, "vector": 1}


class Steps:
    """Rows are built as faster speeds are reached, so no speed is ever ruled out."""

    def __init__(self, track: Track, movement: Movement, top: int = 1) -> None:
        self.track, self.movement = track, movement
        inside, on_edge = points_within(track.road, track.size)
        self.ys, self.xs = np.nonzero(inside & ~on_edge)
        self.off = self.xs.size
        self.width = self.off + 1
        self._numbers = np.full(inside.shape, self.off, dtype=np.int32)
        self._numbers[self.ys, self.xs] = np.arange(self.off)
        self.oiled = np.zeros(self.width, dtype=np.int64)
        for slick in track.oil:
            inside, on_edge = points_within([slick], track.size)
            self.oiled[:-1] |= (inside | on_edge)[self.ys, self.xs]
        self.effects = Effects(track, self.xs, self.ys)
        self._edges = edge_array(track.road)
        self.top = 0
        self.moves = [STILL]
        self.arrival: NDArray[np.int32] = np.arange(self.width, dtype=np.int32)
        """The point where each step ends, or `off` if it crashes."""
        self.effect = self._effects_of(self.moves)
        self.grow(top)

    @classmethod
    def for_solving(cls, track: Track, movement: Movement) -> "Steps":
        """Refuse at once a track whose longest straight alone needs too many steps."""
        steps = cls(track, movement, top=0)
        # A car covers top * (top + 1) / 2 cells on its way to a speed.
        top = (isqrt(8 * steps._longest_straight() + 1) - 1) // 2
        steps._check_room(top + 1)
        steps.grow(max(min(top - 1, 6), 1))
        return steps

    def point(self, position: Point) -> int:
        return int(self._numbers[position[1], position[0]])

    def number(self, position: Point, move: Move) -> int | None:
        row = velocities.numbered(self.movement, self.top).get(move)
        return None if row is None else row * self.width + self.point(position)

    def decode(self, step: int) -> tuple[Point, Move]:
        row, point = divmod(step, self.width)
        return (int(self.xs[point]), int(self.ys[point])), self.moves[row]

    def following(self, rules: Rules, rows: Ints, points: Ints) -> Ints:
        """For cars with these velocities on these points, a row each of the steps open to them."""
        moves = velocities.successors(rules, self.top).take(2 * rows + self.oiled[points], axis=0)
        if moves.size and moves.max() >= len(self.moves):
            self.grow(self.top + _SPEEDS_AT_ONCE[self.movement])
        moves *= self.width
        moves += points[:, None]
        return moves

    def grow(self, top: int) -> None:
        if top <= self.top:
            return
        self._check_room(top)
        number = velocities.numbered(self.movement, top)
        known = len(self.moves)
        self.top, self.moves = top, list(number)
        new = self.moves[known:]
        arrival = np.full((len(number), self.width), self.off, dtype=np.int32)
        arrival[:known] = self.arrival.reshape(known, self.width)
        self._fill_shortest(arrival, [move for move in new if gcd(*move) == 1 and move > STILL])
        for dx, dy in new:
            hops = gcd(dx, dy)
            if hops > 1:
                hop, rest = (dx // hops, dy // hops), (dx - dx // hops, dy - dy // hops)
                arrival[number[dx, dy]] = arrival[number[hop]][arrival[number[rest]]]
        self.arrival = arrival.ravel()
        self.effect = np.concatenate([self.effect, self._effects_of(new)])

    def _check_room(self, top: int) -> None:
        if velocities.count_up_to(self.movement, top) * self.width > MOST_STEPS:
            raise too_large()

    def _longest_straight(self) -> int:
        longest = 0
        for line, place in ((self.ys, self.xs), (self.xs, self.ys)):
            order = np.sort(line * 2**16 + place)
            ends = np.flatnonzero(np.diff(order, prepend=-2, append=-2) != 1)
            longest = max(longest, int(np.diff(ends).max(initial=0)))
        return longest

    def _fill_shortest(self, arrival: NDArray[np.int32], directions: list[Move]) -> None:
        """Fill the rows of moves that pass no grid point on the way, and of their reverses."""
        number = velocities.numbered(self.movement, self.top)
        margin = self.top + 2
        sheet = np.full(np.add(self._numbers.shape, 2 * margin), self.off, dtype=np.int32)
        sheet[margin:-margin, margin:-margin] = self._numbers
        stride, numbers = sheet.shape[1], sheet.ravel()
        corner = margin * stride + margin
        places = self.ys * stride + self.xs + corner
        batch = max(_CROSSINGS_AT_ONCE // self._edges.shape[1], 1)
        for begin in range(0, len(directions), batch):
            some = directions[begin : begin + batch]
            rows = np.array([number[move] for move in some])
            reverses = np.array([number[-dx, -dy] for dx, dy in some])
            shifts = np.array([dy * stride + dx for dx, dy in some])
            arrival[rows, :-1] = numbers[places + shifts[:, None]]
            arrival[reverses, :-1] = numbers[places - shifts[:, None]]
            which, origin = cut_steps(self._edges, some, stride)
            origin += corner
            flat = arrival.ravel()
            flat[(rows * self.width)[which] + numbers[origin]] = self.off
            flat[(reverses * self.width)[which] + numbers[origin + shifts[which]]] = self.off

    def _effects_of(self, moves: list[Move]) -> NDArray[np.uint16]:
        table = np.zeros((len(moves), self.width), dtype=np.uint16)
        move, point, effect = self.effects.of_steps(np.array(moves))
        table[move, point] = effect
        return table.ravel()
