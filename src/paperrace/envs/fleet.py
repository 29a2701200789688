"""Numbered actions and rewards for many lone cars, on the solver's tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools, Ints
from paperrace.core.track import Track
from paperrace.envs.controls import controls
from paperrace.envs.options import Task
from paperrace.solver import CarBatch

COASTING = -1
"""Stands for the action of a car whose own has failed."""


class Results(NamedTuple):
    rewards: NDArray[np.float64]
    terminated: Bools
    finished: Bools
    restarting: Bools
    """The cars that crashed, and must now be lined up on a random start point."""


class Fleet:
    def __init__(self, track: Track, task: Task, count: int) -> None:
        self.cars = CarBatch(track, task.rules, count, task.least_progress(track))
        self._crash_penalty = task.crash_penalty
        self._restarts = task.on_crash == "random-start"
        choices = [controls(task.rules.movement, *each) for each in self.cars.situations]
        self._moves = np.array(
            [[self.cars.number(move) for move in (*each.moves, each.coasting)] for each in choices]
        )
        self._masks = np.array([each.mask for each in choices])

    @property
    def masks(self) -> NDArray[np.int8]:
        return np.asarray(self._masks[self.cars.situation])

    def step(self, actions: Ints | int) -> Results:
        finished, crashed, missed, out = self.cars.move(self._moves[self.cars.situation, actions])
        restarting = crashed & self._restarts
        out &= ~restarting
        rewards = np.where(out, -1 - self._crash_penalty, -1.0 - missed)
        return Results(rewards, finished | out, finished, restarting)
