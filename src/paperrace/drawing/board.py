"""A track on its squared paper, measured in cells."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.geometry import Point, hundredths, outline_of
from paperrace.core.track import Gate, Ring, Spot, Track
from paperrace.drawing import scenery
from paperrace.drawing.checkpoints import checkpoint_marks
from paperrace.drawing.cropping import rings_within
from paperrace.drawing.pencil import hatching
from paperrace.drawing.picture import (
    FAINT,
    GRID,
    INK,
    WHITE,
    Dots,
    Group,
    Lines,
    Shape,
    Text,
    rectangle,
)
from paperrace.solver import middle_of_the_road, road_points
from paperrace.tracks import curves
from paperrace.tracks.marking import Marker

Look = Literal["paper", "screen", "thumbnail", "diagram"]

EDGE_MM = 0.33
"""Thin enough that a grid point a tenth of a cell away is plainly clear of it."""
GRASS = "#d8edc6"
_OIL = "#5d4a73"
_CHEQUERS = "#3b4670"
_ARROW = "#a9b8cf"
_CHEQUER = 1 / 3
_ARROW_SPACING = 18
_VERGE_WIDTH = 0.5


def grid(size: tuple[int, int], width: float) -> Lines:
    columns = [[(x, 0), (x, size[1])] for x in range(size[0] + 1)]
    rows = [[(0, y), (size[0], y)] for y in range(size[1] + 1)]
    return Lines([*columns, *rows], GRID, width)


def board(track: Track, look: Look, cell_mm: float = 5) -> list[Shape]:
    bold = 2.6 if look == "thumbnail" else 1
    edge = min(EDGE_MM / cell_mm, 0.07) if look == "paper" else 0.09 * bold
    shapes: list[Shape] = []
    if look == "paper":
        shapes.append(_verge(track, edge / 2.2))
    else:
        shapes.append(Lines([rectangle(0, 0, *track.size)], fill=GRASS, closed=True))
        shapes += scenery.kerbs(track)
        shapes.append(Lines(track.road, fill=WHITE, closed=True))
    if look != "diagram":
        # Broad and pale, so that nobody takes an arrow for a car's trail.
        arrows = Lines(_arrows(track), _ARROW, 0.16 if look == "paper" else 0.3)
        shapes.append(Group([arrows], name="arrows"))
    shapes.append(grid(track.size, 0.12 / cell_mm if look == "paper" else 0.03 * bold))
    if look in ("screen", "thumbnail"):
        shapes += scenery.plants(track)
    for slick in track.oil:
        if look != "paper":
            shapes.append(Lines([slick], fill="#ddd3e8", closed=True))
        shapes.append(Lines(hatching(slick, 0.28 * bold), _OIL, edge / 2.2))
        shapes.append(Lines([slick], _OIL, edge * 0.7, closed=True))
    shapes += _finish(track, edge)
    shapes += _start_rows(track, edge)
    if look != "thumbnail":
        shapes.append(Dots(road_points(track).tolist(), min(0.3 / cell_mm, 0.06), FAINT))
    shapes.append(Lines(track.road, INK, edge, closed=True))
    shapes += checkpoint_marks(track, edge)
    shapes.append(Group([Dots(track.starts, 0.2, WHITE, INK, edge * 0.8)], name="starts"))
    return shapes


def _verge(track: Track, width: float) -> Lines:
    """Short strokes just outside the edge: they tell grass from road for very little ink."""
    walls = outline_of(track.road)
    strokes = []
    for number, ring in enumerate(map(np.array, track.road)):
        # With the road on the left.
        ring = ring if (curves.area(ring) > 0) == (number == 0) else ring[::-1]
        at = curves.resampled(ring, True, max(0.45, curves.length(ring, True) / 4000))
        left = curves.left_normals(at, True)
        tips = at - (left * 0.8 + left[:, ::-1] * [0.6, -0.6]) * _VERGE_WIDTH
        on_sheet = (tips >= 0).all(axis=1) & (tips <= track.size).all(axis=1)
        strokes += np.stack([at, tips], axis=1)[on_sheet].tolist()
    strokes = [each for each in strokes if not walls.encloses(*hundredths(each[1]))]
    return Lines(strokes, "#6f9c68", width)


def _finish(track: Track, edge: float) -> list[Shape]:
    shapes: list[Shape] = []
    squares: list[list[Spot]] = []
    for ring in track.finish_areas:
        chequers = Lines(_squares(ring, track.size), fill=_CHEQUERS, closed=True)
        shapes += [Group([chequers], clip=[ring]), Lines([ring], INK, edge, closed=True)]
    if not track.finish_areas:
        squares = list(_chequers(track.gates[-1], behind=track.circuit))
        shapes += [Lines(squares, fill=_CHEQUERS, closed=True), Lines(track.gates[-1:], INK, edge)]
    spots = np.vstack([*squares, *track.finish_areas])
    left, bottom, right, top = np.append(spots.min(axis=0) - 1, spots.max(axis=0) + 1).tolist()
    road = rings_within(track.road, (left, bottom, right, top))
    return [Group(shapes, clip=road)] if road else []


def _squares(area: Ring, size: tuple[int, int]) -> list[list[Spot]]:
    """The dark squares of a chequered field that covers an area."""
    (left, bottom), (right, top) = np.clip([np.min(area, axis=0), np.max(area, axis=0)], 0, size)
    side = max(0.5, math.sqrt((right - left) * (top - bottom)) / 60)
    return [
        rectangle(x * side, y * side, (x + 1) * side, (y + 1) * side)
        for x in range(math.floor(left / side), math.ceil(right / side))
        for y in range(math.floor(bottom / side), math.ceil(top / side))
        if (x + y) % 2
    ]


def _chequers(gate: Gate, *, behind: bool) -> Iterator[list[Spot]]:
    """Two rows beside the line. On a circuit they lie before it, clear of the start points."""
    left, right = np.array(gate)
    length = float(np.linalg.norm(right - left))
    across = (right - left) / length * _CHEQUER
    ahead = across[::-1] * ([1, -1] if behind else [-1, 1])
    for column in range(math.ceil(length / _CHEQUER)):
        corner = left + across * column + ahead * (column % 2)
        last = across * min(length / _CHEQUER - column, 1)
        yield np.array([corner, corner + last, corner + last + ahead, corner + ahead]).tolist()


def _rows(starts: Sequence[Point]) -> list[list[Point]]:
    """Runs of three or more neighbouring start points in a line."""
    rows: list[list[Point]] = []
    for x, y in starts:
        row = rows[-1] if rows else []
        step = (x - row[-1][0], y - row[-1][1]) if row else (2, 2)
        straight = len(row) < 2 or step == (row[1][0] - row[0][0], row[1][1] - row[0][1])
        if max(map(abs, step)) == 1 and straight:
            row.append((x, y))
        else:
            rows.append([(x, y)])
    return [row for row in rows if len(row) >= 3]


def _start_rows(track: Track, edge: float) -> list[Shape]:
    shapes: list[Shape] = []
    marker = Marker(track.road)
    for number, row in enumerate(_rows(track.starts)):
        dx, dy = row[1][0] - row[0][0], row[1][1] - row[0][1]
        reach = 0.6 if number else 3
        back = min(marker.room(row[1], (-dx, -dy)), 1 + reach)
        on = min(marker.room(row[1], (dx, dy)), len(row) - 2 + reach)
        paths = [[(row[1][0] + dx * steps, row[1][1] + dy * steps) for steps in (-back, on)]]
        if number:
            shapes.append(Lines(paths, INK, edge * 0.6, dash=(0.1, 0.15)))
        elif not track.circuit:
            shapes.append(Lines(paths, INK, edge * 1.4))
    return shapes


def signs(track: Track, start: str, finish: str) -> list[Shape]:
    """The two words, each beside its line and on the side that cars use least."""
    rows, arrows = _rows(track.starts), _arrows(track)
    shapes = []
    if rows and arrows:
        ends = np.array([rows[0][0], rows[0][-1]], dtype=np.float64)
        shapes.append(_sign(start, ends, np.array(arrows[0][-1]), -1.45 if track.circuit else -0.9))
    if not track.circuit and not track.finish_areas and 3 < math.dist(*track.gates[-1]) < 12:
        ends = np.array(track.gates[-1])
        shapes.append(_sign(finish, ends, ends[0] + (ends[1] - ends[0])[::-1] * [-1, 1], 1.25))
    return shapes


def _sign(text: str, ends: Floats, ahead: Floats, distance: float) -> Shape:
    along = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
    along *= 1 if tuple(along) > (0, 0) else -1
    up = along[::-1] * [-1, 1]
    x, y = ends.mean(axis=0) + up * (distance * np.sign(up @ (ahead - ends[0])) - 0.28)
    return Text((x, y), text, 0.8, "hand", FAINT, "middle", math.degrees(math.atan2(*along[::-1])))


@lru_cache(maxsize=32)
def _arrows(track: Track) -> list[list[Spot]]:
    """Arrows down the middle of the road, the first just after the start."""
    route = middle_of_the_road(track)
    points = np.array(route.points, dtype=np.float64)
    if not route.finishes or len(points) < 5:
        return []
    for _ in range(5):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    arrows = []
    for begin in range(min(2, len(points) - 5), max(len(points) - 9, 3), _ARROW_SPACING):
        shaft = points[begin : begin + 4]
        way = (shaft[-1] - shaft[-2]) / max(float(np.linalg.norm(shaft[-1] - shaft[-2])), 1e-9)
        side = way[::-1] * [-0.55, 0.55]
        neck = shaft[-1] - way * 0.75
        arrows += [shaft.tolist(), np.array([neck + side, shaft[-1], neck - side]).tolist()]
    return arrows
