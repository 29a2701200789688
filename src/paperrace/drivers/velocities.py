"""Velocities numbered from the slowest up, so that a table grows by adding rows."""

from collections import defaultdict
from functools import lru_cache
from math import gcd

import numpy as np

from paperrace.core.rules import DIRECTIONS, STILL, Movement, Rules, speed
from paperrace.core.track import Move
from paperrace.drivers.lattice import Ints


def count_up_to(movement: Movement, top: int) -> int:
    return 8 * top + 1 if movement == "compass" else (2 * top + 1) ** 2


@lru_cache(maxsize=256)
def numbered(movement: Movement, top: int) -> dict[Move, int]:
    """Every velocity up to a top speed. A higher top keeps the numbers."""
    if movement == "compass":
        moves = [(dx * each, dy * each) for each in range(top + 1) for dx, dy in DIRECTIONS]
    else:
        moves = [(dx, dy) for dx in range(-top, top + 1) for dy in range(-top, top + 1)]
    return {move: row for row, move in enumerate(dict.fromkeys(sorted(moves, key=speed)))}


@lru_cache(maxsize=256)
def multiples(movement: Movement, above: int, top: int) -> list[tuple[Ints, Ints, Ints]]:
    """The moves in a range of speeds that pass a grid point, as a first part and one last hop.

    Each batch holds the moves, their hops and their first parts, which earlier batches hold.
    """
    number, batches = numbered(movement, top), defaultdict(list)
    for (dx, dy), row in number.items():
        if speed((dx, dy)) > above and (hops := gcd(dx, dy)) > 1:
            x, y = dx // hops, dy // hops
            batches[hops].append((row, number[x, y], number[dx - x, dy - y]))
    tables = (np.array(batches[hops]) for hops in sorted(batches))
    return [(table[:, 0], table[:, 1:2], table[:, 2]) for table in tables]


def _padded(rows: list[list[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([row + row[:1] * (width - len(row)) for row in rows]).T.copy()


@lru_cache(maxsize=256)
def successors(rules: Rules, top: int) -> Ints:
    """A column for each velocity, then one for each on oil: the moves that may follow it."""
    number = numbered(rules.movement, top + 1)
    return _padded(
        [
            [number[move] for move in rules.moves_after(velocity, on_oil=on_oil)]
            for on_oil in (False, True)
            for velocity in numbered(rules.movement, top)
        ]
    )


@lru_cache(maxsize=256)
def predecessors(rules: Rules, top: int) -> Ints:
    """A column for each move, then one for each on oil: the velocities that it may follow."""
    count = count_up_to(rules.movement, top)
    rows: list[list[int]] = [[] for _ in range(2 * count)]
    for row, moves in enumerate(successors(rules, top).T.tolist()):
        for move in set(moves):
            if move < count:
                rows[move + row // count * count].append(row % count)
    # Only a compass stop on oil follows nothing. Letting it follow itself gains nothing.
    return _padded([row or [numbered(rules.movement, top)[STILL]] for row in rows])
