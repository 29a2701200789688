"""What every reader hands on: the pieces of line in a file, and what it has to say of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message
from paperrace.tracks import curves

MOST_PIECES = 5_000
PIT_LANE = 0.5
"""The weight of what is named like one. It loses to a road beside it, but not to a short cut."""
SIDE_ROAD = -0.2
"""The weight of a street among race tracks, which is used only where a lap needs it."""
SCENERY = 0.0
"""The weight of a building or a background, which is used only if there is nothing else."""


@dataclass(frozen=True, eq=False)
class Piece:
    points: Floats
    """Rows of x, y and perhaps the width, with y up. A closed piece ends on its first point."""
    name: str = ""
    weight: float = 1
    """How much a unit of its length counts towards the best lap."""
    one_way: bool = False
    is_middle: bool = False
    parts: int = 1
    """How many of the file's lines it stands for."""

    @property
    def closed(self) -> bool:
        return len(self.points) > 3 and bool((self.points[0, :2] == self.points[-1, :2]).all())

    @cached_property
    def line(self) -> shapely.LineString:
        return shapely.LineString(self.points[:, :2])


@dataclass(frozen=True)
class Source:
    pieces: list[Piece]
    notes: list[Message] = field(default_factory=list)
    name: str = ""
    start: Floats | None = None
    is_drawing: bool = False
    """A drawing has no stray fixes, and is not turned at a slant."""
    unit_at: Callable[[Floats], float | None] = lambda _: None
    """The length of a unit at a place in metres, if the file tells."""


def no_line() -> BadInput:
    return BadInput("no-line", "The file holds no line with at least two different points.")


def check_finite(lines: Iterable[Floats]) -> None:
    if not all((np.abs(line) < 1e12).all() for line in lines):
        raise BadInput("not-finite", "A coordinate is NaN, infinite or absurdly large.")


def extent_of(points: Floats) -> float:
    return float(np.ptp(points[:, :2], axis=0).max())


def steps_of(points: Floats) -> Floats:
    return curves.norms(np.diff(points, axis=0))
