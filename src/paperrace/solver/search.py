"""Par: a breadth-first search, a whole level of states at a time.

At one point and velocity more progress is never worse than less: two cars that drive the same
line can draw level but never swap. So a step is tried again only with more progress than before,
which also ends the search on a circuit that cannot be driven.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools, Ints
from paperrace.core.errors import BeyondSolver
from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Rules, as_rules, speed
from paperrace.core.track import Move, Track, goal_of
from paperrace.solver.gate_effects import too_large
from paperrace.solver.move_graph import MoveGraph
from paperrace.solver.sparse_search import SparseSearch

MOST_STATES = 20_000_000
_NOTHING = -(2**15)
_CLOSED = 2**15 - 1

Progress = NDArray[np.int16]


@dataclass(frozen=True)
class Solution:
    """A fastest line. Where no clean drive exists, `par` and `start` are None."""

    par: int | None
    start: Point | None
    moves: tuple[Move, ...]

    @property
    def points(self) -> tuple[Point, ...]:
        """The start, and where each move ends."""
        points = [self.start] if self.start else []
        for dx, dy in self.moves:
            points.append((points[-1][0] + dx, points[-1][1] + dy))
        return tuple(points)


class BestValues:
    """The highest value that each step has been offered so far."""

    def __init__(self, closed: Bools) -> None:
        self._values = np.empty(0, dtype=np.int16)
        self.extend(closed)

    def __len__(self) -> int:
        return self._values.size

    @property
    def offered(self) -> Bools:
        return np.not_equal(self._values, _NOTHING)

    def extend(self, closed: Bools) -> None:
        values = np.empty(len(self) + closed.size, dtype=np.int16)
        values[: len(self)] = self._values
        # One below _NOTHING wraps round to _CLOSED. That is much faster than `np.where`.
        new = values[len(self) :]
        new[:] = closed
        np.subtract(np.int16(_NOTHING), new, out=new)
        self._values = values

    def close(self, steps: Ints) -> None:
        self._values[steps] = _CLOSED

    def offer(self, steps: Ints, values: Progress) -> tuple[Ints, Progress]:
        """Offer each column of steps its value. Return those raised, sorted, and to what."""
        raised = (self._values.take(steps) < values).ravel().nonzero()[0]
        found = steps.take(raised)
        np.maximum.at(self._values, found, np.concatenate([values] * len(steps)).take(raised))
        # Several times faster than `np.unique`.
        found = found.astype(np.int32)
        found.sort()
        is_new = np.empty(found.size, dtype=np.bool_)
        is_new[:1] = True
        np.not_equal(found[1:], found[:-1], out=is_new[1:])
        found = found.compress(is_new).astype(np.int64)
        return found, self._values.take(found)


def solve(track: Track, rules: Rules | str | None = None) -> Solution:
    """The fewest moves in which a lone car finishes without crashing, and one way to do it.

    `rules` may be the name of a preset.
    """
    rules = as_rules(rules)
    return solve_quickly(track, rules) or _solve_sparsely(track, rules)


def solve_if_able(track: Track, rules: Rules) -> Solution | None:
    """None if the track is past the solver."""
    try:
        return solve(track, rules)
    except BeyondSolver:
        return None


def solve_quickly(track: Track, rules: Rules) -> Solution | None:
    """None if the track is too large for a `MoveGraph`, and so for hints and bots too."""
    rules = rules.alone()
    rules.check_fit(track)
    openings = [(start, move) for start in track.starts for move in rules.moves_after(STILL)]
    try:
        with np.errstate():  # Puts the buffer size back.
            # With larger buffers, NumPy copies what it broadcasts, which takes twice as long.
            np.setbufsize(128)
            return _solution(fastest_line(MoveGraph(track, rules.movement), rules, openings, 0))
    except BeyondSolver:
        return None


def _solve_sparsely(track: Track, rules: Rules) -> Solution:
    return _solution(SparseSearch(track, rules.alone()).fastest_line())


def _solution(line: list[tuple[Point, Move]] | None) -> Solution:
    if line is None:
        return Solution(None, None, ())
    return Solution(len(line), line[0][0], tuple(move for _, move in line))


def fastest_line(
    graph: MoveGraph, rules: Rules, openings: Sequence[tuple[Point, Move]], progress: int
) -> list[tuple[Point, Move]] | None:
    """The shortest clean drive to the finish that begins with one of the given moves."""
    goal = goal_of(graph.track, rules.laps)
    graph.grow(max(speed(move) for _, move in openings))
    candidates = np.array([[graph.number(*opening) for opening in openings]])
    reached = np.full(len(openings), progress, dtype=np.int16)
    best = BestValues(np.empty(0, dtype=np.bool_))
    levels: list[tuple[Ints, Progress, Progress]] = []
    effects = graph.effects
    visited = 0
    while candidates.size:
        if len(best) < graph.arrival.size:
            # A step that crashes matters only if it may finish first.
            new = slice(len(best), None)
            closed = graph.arrival[new] == graph.off
            closed &= graph.effect[new] == 0
            best.extend(closed)
        taken, before = best.offer(candidates, reached)
        visited += taken.size
        if visited > MOST_STATES:
            raise too_large()
        reached, effect = before, graph.effect.take(taken)
        gated = (effect != 0).nonzero()[0]
        if gated.size:
            had = before.take(gated)
            key = effect.take(gated).astype(np.int64) * effects.period + had % effects.period
            reached = before.copy()
            reached[gated] = had + effects.gain.take(key)
            near = gated[had + effects.reach.take(key) >= goal]
            if near.size:
                near = near[graph.finishing(taken[near], before[near])]
            if near.size:
                return _trace_back(graph, rules, levels, taken.item(near[0]), before.item(near[0]))
        levels.append((taken, before, reached))
        candidates = graph.following(rules, taken)
    return None


def _trace_back(
    graph: MoveGraph,
    rules: Rules,
    levels: list[tuple[Ints, Progress, Progress]],
    step: int,
    had: int,
) -> list[tuple[Point, Move]]:
    """Finding each parent afterwards is cheaper than keeping all of them on the way."""
    line = [graph.decode(step)]
    for taken, before, after in reversed(levels):
        point, move = step % graph.width, line[-1][1]
        on_oil = bool(graph.oiled.item(point))
        parent = next(
            index
            for index in (graph.arrival.take(taken) == point).nonzero()[0].tolist()
            if after.item(index) == had
            and move
            in rules.moves_after(graph.moves[taken.item(index) // graph.width], on_oil=on_oil)
        )
        step, had = taken.item(parent), before.item(parent)
        line.append(graph.decode(step))
    return line[::-1]
