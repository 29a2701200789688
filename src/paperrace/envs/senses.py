"""What a car observes. The same arrays serve one car or a thousand."""

from collections import deque
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from paperrace.core import limits
from paperrace.core.race import Car
from paperrace.core.rules import DIRECTIONS
from paperrace.core.track import Track
from paperrace.drivers.lattice import Ints
from paperrace.drivers.route import walk
from paperrace.drivers.steps import Steps

Observation = Literal["sensors", "state"]

SCALE = 20
"""Cells that read as 1. Anything further reads as 1 too."""
_RAYS = (*DIRECTIONS, (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))
_LOOK_AHEAD = (3, 7, 12, 18)
SENSORS = 2 + len(_RAYS) + 2 * len(_LOOK_AHEAD) + 1


def space_of(kind: Observation) -> spaces.Box:
    if kind == "sensors":
        return spaces.Box(-1, 1, (SENSORS,), np.float32)
    most = limits.GATES * limits.LAPS
    high = np.array([limits.SHEET] * 4 + [most])
    return spaces.Box(np.array([0, 0, -limits.SHEET, -limits.SHEET, -most]), high, dtype=np.int64)


class Senses:
    """`sensors` names no place, so what is learned on one track carries over to another."""

    def __init__(self, track: Track, kind: Observation) -> None:
        self._kind, self.steps = kind, Steps(track, "vector", top=2)
        self._places = np.stack([self.steps.xs, self.steps.ys], axis=1)
        if kind == "sensors":
            cells = np.column_stack([self._rays(), self._road_ahead(track)]) / SCALE
            self._around = np.column_stack([cells.clip(-1, 1), self.steps.oiled[:-1]]).astype(
                np.float32
            )

    def of_cars(self, points: Ints, velocities: Ints, progress: ArrayLike) -> NDArray[Any]:
        if self._kind == "state":
            return np.column_stack([self._places[points], velocities, progress])
        return np.hstack(
            [(velocities / SCALE).clip(-1, 1).astype(np.float32), self._around[points]]
        )

    def of_car(self, car: Car) -> NDArray[Any]:
        point = np.array([self.steps.point(car.position)])
        return np.asarray(self.of_cars(point, np.array([car.velocity]), [car.progress])[0])

    def _rays(self) -> Ints:
        """How far the car could go each way, in cells of speed."""
        steps = self.steps
        rows = np.array([steps.moves.index(ray) for ray in _RAYS])[:, None]
        points, free = np.arange(steps.off), np.zeros((len(_RAYS), steps.off), dtype=np.int64)
        for _ in range(SCALE):
            points = steps.arrival[rows * steps.width + points]
            free += (points != steps.off) * np.abs(_RAYS).max(axis=1)[:, None]
        return free.T

    def _road_ahead(self, track: Track) -> Ints:
        """From each point to places further down the middle of the road."""
        steps, route = self.steps, walk(track).points
        neighbours = steps.arrival.reshape(-1, steps.width)[1:9].T.tolist()
        # The last point may lie past the edge, or on a circuit beside the first.
        nearest = {steps.point(spot): index for index, spot in enumerate(route[:-1])}
        nearest.pop(steps.off, None)
        queue = deque(nearest)
        while queue:
            point = queue.popleft()
            for other in neighbours[point]:
                if other not in nearest and other != steps.off:
                    nearest[other] = nearest[point]
                    queue.append(other)
        ahead = (
            np.array([nearest.get(point, 0) for point in range(steps.off)])[:, None] + _LOOK_AHEAD
        )
        spots = np.take(route, ahead, axis=0, mode="wrap" if track.circuit else "clip")
        return np.asarray(spots - self._places[:, None]).reshape(steps.off, -1)
