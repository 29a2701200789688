"""Many lone cars on one track, moved together on the solver's arrays."""

from math import gcd
from typing import NamedTuple

import numpy as np

from paperrace.core.arrays import Bools, Ints
from paperrace.core.rules import STILL, Rules
from paperrace.core.track import Move, Track, goal_of
from paperrace.solver.moves_to_go import moves_to_go_for


class Situation(NamedTuple):
    """All that decides a lone car's choices."""

    velocity: Move
    legal: tuple[Move, ...]


class Outcomes(NamedTuple):
    finished: Bools
    crashed: Bools
    missed: Ints
    """Turns, by a car that stays in the race."""
    out: Bools


class CarBatch:
    """Moves are given by their `number`. Cars must be lined up before they first move.

    A car whose progress would fall below `least_progress` is out.
    """

    def __init__(
        self, track: Track, rules: Rules, count: int, least_progress: int | None = None
    ) -> None:
        self._least_progress = least_progress
        self._graph = moves_to_go_for(track, rules).graph
        self._goal = goal_of(track, rules.laps)
        moves = self._graph.moves
        self._numbers = {move: number for number, move in enumerate(moves)}
        self._moves = np.array(moves)
        self._survives = np.array([rules.survives(move) for move in moves])
        self._missed = np.array([rules.turns_missed(move) for move in moves])
        self._goes_home = rules.restart == "start"
        self._shorter = np.array([self._numbers[_shorter(rules, move)] for move in moves])
        self._starts = np.array([self._graph.point(start) for start in track.starts])
        self._last_move = np.zeros(count, dtype=np.int64)
        self.situations = [
            # A velocity with no move after it is one that no car reaches.
            Situation(velocity, rules.moves_after(velocity, on_oil=on_oil) or (STILL,))
            for on_oil in (False, True)
            for velocity in moves
        ]
        self.points: Ints = np.zeros(count, dtype=np.int64)
        """Numbered as in `RoadGrid`."""
        self.progress: Ints = np.zeros(count, dtype=np.int64)
        self.homes: Ints = np.zeros(count, dtype=np.int64)
        """The index of each car's start point, where a crash sends it back there. Else 0."""

    @property
    def velocities(self) -> Ints:
        return np.asarray(self._moves[self._last_move])

    @property
    def situation(self) -> Ints:
        """Each car's index into `situations`."""
        return np.asarray(self._last_move + self._graph.oiled[self.points] * len(self._moves))

    @property
    def packed(self) -> Ints:
        """Each car's whole state as one integer."""
        standing = self.progress * len(self._starts) + self.homes
        return (standing * len(self._moves) + self._last_move) * self._graph.width + self.points

    def unpack(self, packed: Ints) -> None:
        """Replace the cars with any number of others."""
        rest, self.points = np.divmod(packed, self._graph.width)
        standing, self._last_move = np.divmod(rest, len(self._moves))
        self.progress, self.homes = np.divmod(standing, len(self._starts))

    def number(self, move: Move) -> int:
        # A move faster than the graph's follows only a step that no car survives.
        return self._numbers.get(move, 0)

    def line_up(self, cars: Bools, starts: Ints) -> None:
        """Stand some cars on start points, given by their indexes."""
        self.points[cars] = self._starts[starts]
        self._last_move[cars] = 0
        self.progress[cars] = 0
        self.homes[cars] = starts * self._goes_home

    def move(self, numbers: Ints) -> Outcomes:
        """Make one move with each car. One that finishes or is out stays where it was."""
        graph, effects = self._graph, self._graph.effects
        moves = numbers.copy()
        finished = self._finishes(moves)
        crashed = ~finished & (graph.arrival[moves * graph.width + self.points] == graph.off)
        out = crashed & ~self._survives[moves]
        back = np.flatnonzero(crashed & ~out)
        while back.size:
            moves[back] = self._shorter[moves[back]]
            back = back[graph.arrival[moves[back] * graph.width + self.points[back]] == graph.off]

        steps = moves * graph.width + self.points
        gain = effects.gain[graph.effect[steps], self.progress % effects.period]
        if self._least_progress is not None:
            out |= ~finished & (self.progress + gain < self._least_progress)
        going = ~(finished | out)
        self.progress += gain * going
        self.points = np.where(going, graph.arrival[steps], self.points)
        self._last_move = np.where(going, moves * ~crashed, self._last_move)
        stopped = crashed & going
        if self._goes_home:
            self.line_up(stopped, self.homes[stopped])
        return Outcomes(finished, crashed, self._missed[numbers] * stopped, out)

    def _finishes(self, moves: Ints) -> Bools:
        graph, effects = self._graph, self._graph.effects
        steps = moves * graph.width + self.points
        reach = effects.reach[graph.effect[steps], self.progress % effects.period]
        finishes: Bools = self.progress + reach >= self._goal
        if finishes.any():
            finishes[finishes] = graph.finishing(steps[finishes], self.progress[finishes])
        return finishes


def _shorter(rules: Rules, move: Move) -> Move:
    """The next place to try for a car that crashed: one grid point back along its move."""
    if rules.restart != "last-point":
        return STILL
    hops = gcd(*move) or 1
    return move[0] - move[0] // hops, move[1] - move[1] // hops
