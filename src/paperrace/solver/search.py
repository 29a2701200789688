"""Par: a breadth-first search, a whole level of states at a time.

At one point and velocity more progress is never worse than less: two cars that drive the same
line can draw level but never swap. So a step is tried again only with more progress than before,
which also ends the search on a circuit that cannot be driven.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperrace.core.arrays import Bools, Ints
from paperrace.core.errors import BeyondSolver
from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Rules, as_rules, speed
from paperrace.core.track import Move, Track, goal_of
from paperrace.solver.gate_effects import Progress, too_large
from paperrace.solver.move_graph import Line, MoveGraph, Points, distinct
from paperrace.solver.plain_lap import fastest_plain_lap
from paperrace.solver.sparse_search import SparseSearch

MOST_STATES = 20_000_000
_NOTHING = -(2**15)
_CLOSED = 2**15 - 1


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
        offers = values[None].repeat(len(steps), axis=0)
        raised = (self._values.take(steps) < offers).ravel().nonzero()[0]
        found = steps.take(raised)
        np.maximum.at(self._values, found, offers.take(raised))
        found = distinct(found)
        return found, self._values.take(found)


def solve(track: Track, rules: Rules | str | None = None) -> Solution:
    """The fewest moves in which a lone car finishes without crashing, and one way to do it.

    `rules` may be the name of a preset.
    """
    rules = as_rules(rules)
    quick = solve_quickly(track, rules)
    return quick or _solution(SparseSearch(track, rules.alone()).fastest_line())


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
            # Once glibc has been given back a block this large, it keeps what is freed for reuse,
            # instead of fetching new pages for each array: see M_MMAP_THRESHOLD in mallopt(3).
            np.empty(2**20, dtype=np.uint8)
            if line := fastest_plain_lap(track, rules, openings):
                return _solution(line)
            graph = MoveGraph(track, rules.movement, for_par=True, max_speed=rules.max_speed)
            return _solution(fastest_line(graph, rules, openings, 0))
    except BeyondSolver:
        return None


def _solution(line: Line | None) -> Solution:
    if line is None:
        return Solution(None, None, ())
    return Solution(len(line), line[0][0], tuple(move for _, move in line))


class _Level(NamedTuple):
    steps: Ints
    ends: Points
    before: Progress
    after: Progress


def fastest_line(
    graph: MoveGraph, rules: Rules, openings: Sequence[tuple[Point, Move]], progress: int
) -> Line | None:
    """The shortest clean drive to the finish that begins with one of the given moves."""
    goal = goal_of(graph.track, rules.laps)
    graph.grow(max(speed(move) for _, move in openings))
    candidates = np.array([[graph.number(*opening) for opening in openings]])
    after = np.full(len(openings), progress, dtype=np.int16)
    best = BestValues(graph.dead_ends())
    levels: list[_Level] = []
    visited = 0
    while candidates.size:
        if len(best) < graph.arrival.size:
            best.extend(graph.dead_ends()[len(best) :])
        steps, before = best.offer(candidates, after)
        visited += steps.size
        if visited > MOST_STATES:
            raise too_large()
        after, effect, ends = before, graph.effect.take(steps), graph.arrival.take(steps)
        if np.count_nonzero(effect):
            after, near = graph.effects.apply(effect, before, goal)
            if near.size:
                last = _finisher(graph, steps[near], before[near])
                if last is not None:
                    return _trace_back(graph, rules, levels, *last)
        levels.append(_Level(steps, ends, before, after))
        candidates = graph.following(rules, steps, ends)
    return None


def _finisher(graph: MoveGraph, steps: Ints, progress: Progress) -> tuple[int, int] | None:
    """One of the steps that finishes, with its progress. Clean ones are quicker to judge."""
    clean = graph.arrival.take(steps) != graph.off
    for some in clean.nonzero()[0], (~clean).nonzero()[0]:
        if some.size and (found := some[graph.finishing(steps[some], progress[some])]).size:
            return steps.item(found[0]), progress.item(found[0])
    return None


def _trace_back(graph: MoveGraph, rules: Rules, levels: list[_Level], step: int, had: int) -> Line:
    """Finding each parent afterwards is cheaper than keeping all of them on the way."""
    line = [graph.decode(step)]
    for steps, ends, before, after in reversed(levels):
        parents = graph.parents(rules, step, steps, ends)
        parent = next(index for index in parents if after.item(index) == had)
        step, had = steps.item(parent), before.item(parent)
        line.append(graph.decode(step))
    return line[::-1]
