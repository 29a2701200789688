"""What a car observes. The same arrays serve one car or a thousand."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from paperrace.core import limits
from paperrace.core.arrays import Ints
from paperrace.core.car import Car
from paperrace.core.rules import DIRECTIONS, speed
from paperrace.core.track import Track
from paperrace.solver import CarBatch, RoadGrid, walk

Observation = Literal["sensors", "state"]

SCALE = 20
"""Cells that read as 1. Anything further reads as 1 too."""
_RAYS = (*DIRECTIONS, (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))
_LOOK_AHEAD = (3, 7, 12, 18)
SENSORS = 2 + len(_RAYS) + 2 * len(_LOOK_AHEAD) + 1


def space_of(kind: Observation, *, home: bool) -> spaces.Box:
    if kind == "sensors":
        return spaces.Box(-1, 1, (SENSORS,), np.float32)
    most = limits.GATES * limits.LAPS
    low = [0, 0, -limits.SHEET, -limits.SHEET, -most] + [0] * home
    high = [limits.SHEET] * 4 + [most] + [limits.STARTS] * home
    return spaces.Box(np.array(low), np.array(high), dtype=np.int64)


class Observer:
    """Makes observations. `sensors` names no place, so what is learned carries to other tracks."""

    def __init__(self, track: Track, kind: Observation, *, home: bool = False) -> None:
        self._kind = kind
        self._homes = {start: index for index, start in enumerate(track.starts)} if home else {}
        self._grid = RoadGrid(track, reach=2)
        if kind == "sensors":
            cells = np.column_stack([self._rays(), self._road_ahead(track)]) / SCALE
            around = np.column_stack([cells.clip(-1, 1), self._grid.on_oil])
            self._around = around.astype(np.float32)

    def of_cars(self, cars: CarBatch) -> NDArray[Any]:
        return self._seen(cars.points, cars.velocities, cars.progress, cars.homes)

    def of_car(self, car: Car) -> NDArray[Any]:
        point, home = np.array([self._grid.number(car.position)]), self._homes.get(car.start, 0)
        return np.asarray(self._seen(point, np.array([car.velocity]), [car.progress], [home])[0])

    def _seen(
        self, points: Ints, velocities: Ints, progress: ArrayLike, homes: ArrayLike
    ) -> NDArray[Any]:
        """`points` are numbered as in `RoadGrid`."""
        if self._kind == "state":
            state = [self._grid.points[points], velocities, progress]
            return np.column_stack([*state, homes] if self._homes else state)
        return np.hstack(
            [(velocities / SCALE).clip(-1, 1).astype(np.float32), self._around[points]]
        )

    def _rays(self) -> Ints:
        """How far the car could go each way, in cells of speed."""
        grid = self._grid
        free = np.zeros((grid.off, len(_RAYS)), dtype=np.int64)
        for column, ray in enumerate(_RAYS):
            onward = grid.after(ray)
            points = np.arange(grid.off)
            for _ in range(SCALE):
                points = onward[points]
                free[:, column] += (points != grid.off) * speed(ray)
        return free

    def _road_ahead(self, track: Track) -> Ints:
        """From each point to places further down the middle of the road."""
        grid = self._grid
        route = walk(track).points
        # The last point may lie past the edge, or on a circuit beside the first.
        nearest = {grid.number(spot): index for index, spot in enumerate(route[:-1])}
        nearest.pop(grid.off, None)
        nearest = grid.spread(nearest, per_hop=0)
        along = np.array([nearest.get(point, 0) for point in range(grid.off)])
        ahead = along[:, None] + _LOOK_AHEAD
        spots = np.take(route, ahead, axis=0, mode="wrap" if track.circuit else "clip")
        return np.asarray(spots - grid.points[:, None]).reshape(grid.off, -1)
