"""Velocities numbered from the slowest up, so that a table grows by adding rows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from paperrace.core.arrays import Ints
from paperrace.core.options import Movement
from paperrace.core.rules import DIRECTIONS, STILL, Rules
from paperrace.core.track import Move


def count_up_to(movement: Movement, top: int) -> int:
    return 8 * top + 1 if movement == "compass" else (2 * top + 1) ** 2


@lru_cache(maxsize=256)
def as_array(movement: Movement, top: int) -> Ints:
    """Every velocity up to a top speed, as rows of dx and dy. A higher top keeps the order."""
    if movement == "compass":
        rings = (np.multiply(DIRECTIONS, each) for each in range(1, top + 1))
        return np.vstack([STILL, *rings], dtype=np.int64)
    square = np.indices((2 * top + 1,) * 2, dtype=np.int64).reshape(2, -1) - top
    return np.asarray(square.take(np.maximum(*abs(square)).argsort(kind="stable"), axis=1).T)


@lru_cache(maxsize=256)
def numbered(movement: Movement, top: int) -> dict[Move, int]:
    xs, ys = as_array(movement, top).T.tolist()
    return dict(zip(zip(xs, ys, strict=True), count()))


def rows_of(movement: Movement, top: int, moves: Ints) -> Ints:
    """The numbers of moves, given along the last axis. One past the last if it is too fast."""
    known = as_array(movement, top)
    rows = np.full((2 * top + 3,) * 2, len(known))
    rows[known[:, 0], known[:, 1]] = np.arange(len(known))  # Negative indexes wrap round.
    return rows[moves[..., 0], moves[..., 1]]


def multiples(movement: Movement, top: int, moves: Ints) -> Iterator[tuple[int, ...]]:
    """Of each move that passes a grid point, the numbers of it, its first part and its last hop.

    The moves keep their order, so given from the slowest up, each comes after its parts.
    """
    counts = np.gcd(*moves.T)
    moves = moves.compress(counts > 1, axis=0)
    hops = moves // counts.compress(counts > 1)[:, None]
    numbers = rows_of(movement, top, np.array([moves, moves - hops, hops]))
    return zip(*numbers.tolist(), strict=True)


def _padded(rows: list[list[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([row + row[:1] * (width - len(row)) for row in rows]).T.copy()


@lru_cache(maxsize=256)
def successors(rules: Rules, top: int) -> Ints:
    """A column for each velocity, then one for each on oil: the moves that may follow it."""
    if rules.movement == "vector" and rules.max_speed is None and type(rules) is Rules:
        # The same changes follow every velocity, which is far quicker than asking about each.
        known = as_array("vector", top)
        dry = rows_of("vector", top, known + np.array(rules.moves_after(STILL))[:, None])
        sliding = known.any(axis=1)
        return np.hstack([dry, np.where(sliding, np.arange(len(known)), dry)])
    number = numbered(rules.movement, top + 1)
    return _padded(
        [
            # A velocity with no move after it is one that no car reaches.
            [number[move] for move in rules.moves_after(velocity, on_oil=on_oil) or [velocity]]
            for on_oil in (False, True)
            for velocity in numbered(rules.movement, top)
        ]
    )


@lru_cache(maxsize=256)
def predecessors(rules: Rules, top: int) -> Ints:
    """A column for each move, then one for each on oil: the velocities that it may follow."""
    known = count_up_to(rules.movement, top)
    rows: list[list[int]] = [[] for _ in range(2 * known)]
    for row, moves in enumerate(successors(rules, top).T.tolist()):
        for move in set(moves):
            if move < known:
                rows[move + row // known * known].append(row % known)
    # A move that follows nothing, such as a compass stop on oil, is never asked about.
    return _padded([row or [numbered(rules.movement, top)[STILL]] for row in rows])
