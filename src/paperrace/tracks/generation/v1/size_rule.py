"""Which tracks version 1 calls too large to search.

The answer decides where oil goes and which attempts are kept, so these limits stay as they are
whatever a solver can do.
"""

from math import isqrt

import numpy as np

from paperrace.core.arrays import Ints
from paperrace.core.errors import BeyondSolver
from paperrace.core.track import Track
from paperrace.tracks.generation.v1.grid import Grid
from paperrace.tracks.generation.v1.steps import StepTable, distinct

_MOST_STEPS = 24_000_000
"""In a table: moves up to the top speed, times one more than the road's points."""
_MOST_AT_ONE_LEVEL = 444_444
_MOST_VISITS = 20_000_000


def too_large() -> BeyondSolver:
    return BeyondSolver(
        "beyond-solver",
        "This track is too large for the solver. It can still be raced and printed, "
        "but without hints or bots, and perhaps without par.",
    )


def step_table(track: Track) -> StepTable | None:
    """A track's table, or None if it cannot hold the speed that the longest straight suggests."""
    grid = Grid(track)
    run_up = min(_longest_straight(grid) * 5 // 4, _extent(grid))
    if _speed_beyond(run_up) > _allowed_top(grid):
        return None
    return StepTable(track, grid, min(_allowed_top(grid), _speed_beyond(_extent(grid))))


def outgrows(table: StepTable, level: Ints) -> bool:
    """Whether a level of a search is too broad, or has a clean step at the table's top speed."""
    fastest = table.speeds(level[table.clean[level]]).max(initial=0)
    return level.size > _MOST_AT_ONE_LEVEL or fastest == table.top


def is_too_long(visits: int) -> bool:
    """Whether a search has taken too many steps in all."""
    return visits > _MOST_VISITS


def fits_from_everywhere(track: Track) -> bool:
    """Whether the table holds all that can follow a standstill on any road point."""
    grid = Grid(track)
    if _speed_beyond(_extent(grid)) <= _allowed_top(grid):
        return True  # No car can reach the top speed, so there is no need to search.
    table = step_table(track)
    if table is None:
        return False
    oiled = grid.covered_by(track.oil)
    unseen = table.clean.copy()
    level = table.standing(np.arange(grid.off))
    while level.size:
        if outgrows(table, level):
            return False
        following = table.following(level, oiled)
        level = distinct(following[unseen[following]])
        unseen[level] = False
    return True


def _allowed_top(grid: Grid) -> int:
    """The highest top speed whose `(2 * top + 1) ** 2` moves keep a table within the limit."""
    return (isqrt(_MOST_STEPS // (grid.off + 1)) - 1) // 2


def _speed_beyond(run_up: int) -> int:
    """The lowest speed that a run-up is too short for. Speed n takes n * (n + 1) / 2 cells."""
    return (isqrt(8 * run_up + 1) + 1) // 2


def _extent(grid: Grid) -> int:
    return int(max(np.ptp(grid.xs), np.ptp(grid.ys)))


def _longest_straight(grid: Grid) -> int:
    """The most road points side by side in a row or a column."""
    longest = 0
    for line, place in ((grid.ys, grid.xs), (grid.xs, grid.ys)):
        order = np.sort(line * (place.max() + 2) + place)
        breaks = np.flatnonzero(np.diff(order, prepend=-2, append=-2) != 1)
        longest = max(longest, int(np.diff(breaks).max()))
    return longest
