"""Par: a breadth-first search, a whole level of states at a time.

At one point and velocity more progress is never worse than less: two cars that drive the same
line can draw level but never swap. So a step is tried again only with more progress than before,
which also ends the search on a circuit that cannot be driven.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.core.geometry import Point
from paperrace.core.rules import STILL, Rules, speed
from paperrace.core.track import Move, Track
from paperrace.drivers import velocities
from paperrace.drivers.crossings import too_large
from paperrace.drivers.lattice import Ints
from paperrace.drivers.steps import Steps

UNSEEN = -(2**15)
MOST_STATES = 60_000_000


@dataclass(frozen=True)
class Solution:
    """A fastest line. Where no clean drive exists, `par` and `start` are None."""

    par: int | None
    start: Point | None
    moves: tuple[Move, ...]


class _Level(NamedTuple):
    """The clean steps made as one move of the search, with the progress before and after."""

    taken: NDArray[np.int32]
    began: NDArray[np.int16]
    ended: NDArray[np.int16]


def solve(track: Track, rules: Rules | None = None) -> Solution:
    """The fewest moves in which a lone car finishes without crashing, and one way to do it."""
    rules = (rules or Rules()).alone()
    rules.check_fit(track)
    steps = Steps.for_solving(track, rules.movement)
    openings = [(start, move) for start in track.starts for move in rules.moves_after(STILL)]
    line = fastest_line(steps, rules, openings, 0)
    if line is None:
        return Solution(None, None, ())
    return Solution(len(line), line[0][0], tuple(move for _, move in line))


def improve(best: NDArray[np.int16], candidates: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Raise `best` to row i's value for the steps in row i. Return those raised, once each."""
    raised = np.flatnonzero(best[candidates] < values.astype(np.int16)[:, None])
    keys = (candidates.ravel()[raised] << 16) + (values - UNSEEN)[raised // candidates.shape[1]]
    keys.sort()
    found = keys >> 16
    last = np.ones(keys.size, dtype=np.bool_)
    np.not_equal(found[:-1], found[1:], out=last[:-1])
    found, values = found[last], (keys[last] & 0xFFFF) + UNSEEN
    best[found] = values
    return found, values


def fastest_line(
    steps: Steps, rules: Rules, openings: Sequence[tuple[Point, Move]], progress: int
) -> list[tuple[Point, Move]] | None:
    """The shortest clean drive to the finish that begins with one of the given moves."""
    goal = len(steps.track.gates) * rules.laps
    steps.grow(max(speed(move) for _, move in openings))
    candidates = np.array([[steps.number(*opening)] for opening in openings])
    reached = np.full(len(openings), progress)
    best = np.empty(0, dtype=np.int16)
    levels: list[_Level] = []
    visited = 0
    while candidates.size:
        if best.size < steps.arrival.size:
            best = np.append(best, np.full(steps.arrival.size - best.size, UNSEEN, np.int16))
        taken, reached = improve(best, candidates, reached)
        visited += taken.size
        if visited > MOST_STATES:
            raise too_large()
        began = reached.astype(np.int16)
        effect = steps.effect[taken]
        gated = np.flatnonzero(effect)
        if gated.size:
            before = reached[gated]
            key = effect[gated], before % steps.effects.period
            for index in gated[before + steps.effects.reach[key] >= goal].tolist():
                last, had = int(taken[index]), int(reached[index])
                if steps.track.travel(*steps.decode(last), had, rules.laps).finishes_at is not None:
                    return _trace_back(steps, rules, levels, last, had)
            reached[gated] = before + steps.effects.gain[key]
        points = steps.arrival[taken].astype(np.int64)
        clean = np.flatnonzero(points != steps.off)
        taken, reached = taken[clean], reached[clean]
        levels.append(_Level(taken.astype(np.int32), began[clean], reached.astype(np.int16)))
        candidates = steps.following(rules, taken // steps.width, points[clean])
    return None


def _trace_back(
    steps: Steps, rules: Rules, levels: list[_Level], step: int, progress: int
) -> list[tuple[Point, Move]]:
    successors = velocities.successors(rules, steps.top)
    line = [steps.decode(step)]
    for taken, began, ended in reversed(levels):
        row, point = divmod(step, steps.width)
        here = np.flatnonzero((steps.arrival[taken] == point) & (ended == progress))
        open_moves = successors[taken[here] // steps.width * 2 + steps.oiled[point]]
        parent = here[(open_moves == row).argmax() // open_moves.shape[1]]
        step, progress = int(taken[parent]), int(began[parent])
        line.append(steps.decode(step))
    return line[::-1]
