"""Exact plane geometry. Coordinates here are integer hundredths of a cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain

UNIT = 100
"""Hundredths in a cell."""

Point = tuple[int, int]
Edge = tuple[int, int, int, int]

_BUCKET = 2 * UNIT


def hundredths(point: tuple[float, float]) -> Point:
    return round(point[0] * UNIT), round(point[1] * UNIT)


def edges_of(ring: Sequence[Point]) -> list[Edge]:
    return [(*ring[index - 1], *ring[index]) for index in range(len(ring))]


def meeting(start: Point, end: Point, edge: Edge) -> tuple[Fraction, Fraction] | None:
    """The first and last fraction of a move at which it lies on an edge."""
    ax, ay = edge[0] - start[0], edge[1] - start[1]
    bx, by = edge[2] - start[0], edge[3] - start[1]
    dx, dy = end[0] - start[0], end[1] - start[1]
    side_a, side_b = dx * ay - dy * ax, dx * by - dy * bx
    if side_a * side_b > 0:
        return None
    if side_a != side_b:
        along, whole = ax * by - ay * bx, side_b - side_a
        if not (0 <= along <= whole or whole <= along <= 0):
            return None
        moment = Fraction(along, whole)
        return moment, moment
    # The edge lies along the move's own line.
    whole = dx * dx + dy * dy
    near, far = sorted((ax * dx + ay * dy, bx * dx + by * dy))
    if far < 0 or near > whole:
        return None
    return Fraction(max(near, 0), whole), Fraction(min(far, whole), whole)


class Outline:
    """Closed rings, indexed so that a question looks only at the edges nearby."""

    def __init__(self, rings: Iterable[Sequence[Point]]) -> None:
        self._rings = [edges_of(ring) for ring in rings]

    @cached_property
    def _buckets(self) -> dict[Point, list[Edge]]:
        buckets = defaultdict(list)
        for edge in chain(*self._rings):
            ax, ay, bx, by = edge
            home = ax // _BUCKET, ay // _BUCKET
            short = home == (bx // _BUCKET, by // _BUCKET)
            for bucket in (home,) if short else _buckets_along(edge):
                buckets[bucket].append(edge)
        return buckets

    @cached_property
    def _rows(self) -> dict[int, list[tuple[int, Edge]]]:
        rows = defaultdict(list)
        for number, ring in enumerate(self._rings):
            for edge in ring:
                low, high = sorted(edge[1::2])
                for row in range(low // _BUCKET, high // _BUCKET + 1):
                    rows[row].append((number, edge))
        return rows

    def first_touch(self, start: Point, end: Point, since: Fraction | int = 0) -> Fraction | None:
        """The first fraction of a move, from `since` on, at which it touches an edge."""
        if start == end:
            return None
        nearby: set[Edge] = set()
        for bucket in _buckets_in_box(*start, *end):
            nearby.update(self._buckets.get(bucket, ()))
        first = None
        for edge in nearby:
            span = meeting(start, end, edge)
            if span and span[1] >= since and (first is None or span[0] < first):
                first = span[0]
        return None if first is None else max(first, Fraction(since))

    def locate(self, x: int | Fraction, y: int | Fraction) -> tuple[set[int], bool]:
        """Which rings surround a point, and whether it lies on an edge."""
        around: set[int] = set()
        for number, (ax, ay, bx, by) in self._rows.get(y // _BUCKET, ()):
            side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            if side == 0 and min(ax, bx) <= x <= max(ax, bx) and min(ay, by) <= y <= max(ay, by):
                return around, True
            if (ay > y) != (by > y) and (side > 0) == (by > ay):
                around ^= {number}
        return around, False

    def encloses(self, x: int, y: int) -> bool:
        """Whether a point is strictly inside the first ring, and outside all the others."""
        around, on_edge = self.locate(x, y)
        return around == {0} and not on_edge

    def covers(self, x: int | Fraction, y: int | Fraction) -> bool:
        """Whether a point is inside or on any ring."""
        around, on_edge = self.locate(x, y)
        return on_edge or bool(around)


def outline_of(rings: Iterable[Sequence[tuple[float, float]]]) -> Outline:
    """From rings measured in cells."""
    return Outline([hundredths(spot) for spot in ring] for ring in rings)


def _buckets_in_box(ax: int, ay: int, bx: int, by: int) -> list[Point]:
    columns = range(min(ax, bx) // _BUCKET, max(ax, bx) // _BUCKET + 1)
    rows = range(min(ay, by) // _BUCKET, max(ay, by) // _BUCKET + 1)
    return [(column, row) for column in columns for row in rows]


def _buckets_along(edge: Edge) -> Iterator[Point]:
    """Piece by piece, so that a long slanting edge does not fill its whole bounding box."""
    ax, ay, bx, by = edge
    pieces = max(abs(bx - ax), abs(by - ay)) // _BUCKET + 1
    x, y = ax, ay
    for piece in range(1, pieces + 1):
        # Rounding down never takes a point out of its bucket.
        next_x, next_y = ax + (bx - ax) * piece // pieces, ay + (by - ay) * piece // pieces
        yield from _buckets_in_box(x, y, next_x, next_y)
        x, y = next_x, next_y
