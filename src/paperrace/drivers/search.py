"""Par: a breadth-first search, a whole level of states at a time.

At one point and velocity more progress is never worse than less: two cars that drive the same
line can draw level but never swap. So a step is tried again only with more progress than before,
which also ends the search on a circuit that cannot be driven.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Rules, speed
from paperrace.core.track import Move, Track
from paperrace.drivers.crossings import too_large
from paperrace.drivers.lattice import Bools, Ints
from paperrace.drivers.steps import Steps

MOST_STATES = 20_000_000
_NOTHING, _CLOSED = -(2**15), 2**15 - 1
_COLUMN_BITS = 22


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


class Best:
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
        # Flipping every bit of _NOTHING gives _CLOSED, much faster than `np.where` does.
        self._values = np.append(self._values, -closed.astype(np.int16) ^ _NOTHING)

    def close(self, steps: Ints) -> None:
        self._values[steps] = _CLOSED

    def offer(self, steps: Ints, values: NDArray[np.int16]) -> tuple[Ints, NDArray[np.int16], Ints]:
        """Offer each column of steps its value. Return those raised, with value and column."""
        if values.size >> _COLUMN_BITS:
            raise too_large()
        raised = (self._values.take(steps) < values).ravel().nonzero()[0]
        # One sort, by step, value and column, brings each step's best offer to the end of its run.
        tags = (values.astype(np.int64) - _NOTHING << _COLUMN_BITS) + np.arange(values.size)
        keys = steps.take(raised) << _COLUMN_BITS + 16
        keys += tags.take(raised - raised // values.size * values.size)
        keys.sort()
        found = keys >> _COLUMN_BITS + 16
        is_last = np.ones(keys.size, dtype=np.bool_)
        np.not_equal(found[:-1], found[1:], out=is_last[:-1])
        last = is_last.nonzero()[0]
        found, columns = found.take(last), keys.take(last) & 2**_COLUMN_BITS - 1
        self._values[found] = values = values.take(columns)
        return found, values, columns


def solve(track: Track, rules: Rules | None = None) -> Solution:
    """The fewest moves in which a lone car finishes without crashing, and one way to do it."""
    rules = (rules or Rules()).alone()
    rules.check_fit(track)
    steps = Steps(track, rules.movement)
    openings = [(start, move) for start in track.starts for move in rules.moves_after(STILL)]
    line = fastest_line(steps, rules, openings, 0)
    if line is None:
        return Solution(None, None, ())
    return Solution(len(line), line[0][0], tuple(move for _, move in line))


def fastest_line(
    steps: Steps, rules: Rules, openings: Sequence[tuple[Point, Move]], progress: int
) -> list[tuple[Point, Move]] | None:
    """The shortest clean drive to the finish that begins with one of the given moves."""
    goal = len(steps.track.gates) * rules.laps
    steps.grow(max(speed(move) for _, move in openings))
    candidates = np.array([[steps.number(*opening) for opening in openings]])
    reached = np.full(len(openings), progress, dtype=np.int16)
    best = Best(np.empty(0, dtype=np.bool_))
    levels: list[tuple[Ints, Ints]] = []
    visited = 0
    while candidates.size:
        if len(best) < steps.arrival.size:
            # A step that crashes matters only if it may finish first.
            best.extend(
                (steps.arrival[len(best) :] == steps.off) & (steps.effect[len(best) :] == 0)
            )
        taken, reached, parents = best.offer(candidates, reached)
        levels.append((taken, parents))
        visited += taken.size
        if visited > MOST_STATES:
            raise too_large()
        effect = steps.effect.take(taken)
        gated = effect.nonzero()[0]
        if gated.size:
            before = reached.take(gated).astype(np.int64)
            key = effect.take(gated), before % steps.effects.period
            near = (before + steps.effects.reach[key] >= goal).nonzero()[0]
            if near.size:
                finishes = steps.finishing(taken[gated[near]], before[near], rules, first=True)
                if finishes.any():
                    return _trace_back(steps, levels, int(gated[near[finishes.argmax()]]))
            reached[gated] = before + steps.effects.gain[key]
        candidates = steps.following(rules, taken)
    return None


def _trace_back(
    steps: Steps, levels: list[tuple[Ints, Ints]], last: int
) -> list[tuple[Point, Move]]:
    line = []
    for taken, parents in reversed(levels):
        line.append(steps.decode(taken.item(last)))
        last = parents.item(last)
    return line[::-1]
