"""Numbered actions, and the moves that they stand for."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.core.options import Movement
from paperrace.core.rules import DIRECTIONS, STILL, speed
from paperrace.core.track import Move

ACTIONS: dict[Movement, int] = {"vector": 9, "compass": 24}


class Controls(NamedTuple):
    moves: tuple[Move, ...]
    """For each action. One that is not legal plays the nearest legal move."""
    mask: NDArray[np.int8]
    """1 for one action of each legal move."""
    coasting: Move
    """What is played when an acceleration fails: the last move, or the nearest legal one."""


def _meant(movement: Movement, velocity: Move) -> list[Move]:
    if movement == "vector":
        return [(velocity[0] + dx, velocity[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    speeds = [max(speed(velocity) + change, 0) for change in (-1, 0, 1)]
    return [(dx * each, dy * each) for dx, dy in DIRECTIONS for each in speeds]


@lru_cache(maxsize=8192)
def controls(movement: Movement, velocity: Move, legal: tuple[Move, ...]) -> Controls:
    def nearest(move: Move) -> Move:
        return min(
            legal,
            key=lambda each: ((each[0] - move[0]) ** 2 + (each[1] - move[1]) ** 2, speed(each)),
        )

    meant = _meant(movement, velocity)
    if not set(legal) <= set(meant):
        # After a ram or a block, a car's choices are those of one that stands.
        meant = _meant(movement, STILL)
    mask = np.zeros(len(meant), dtype=np.int8)
    mask[[meant.index(move) for move in legal]] = 1
    return Controls(tuple(map(nearest, meant)), mask, nearest(velocity))
