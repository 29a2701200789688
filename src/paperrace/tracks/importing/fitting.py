"""Fit a centre line of any size to the sheet, and widen it into a road that can be played."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput
from paperrace.core.track import Track
from paperrace.tracks import curves
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.easing import BORDER, SPACING, ease
from paperrace.tracks.importing.lap import Lap
from paperrace.tracks.importing.source import extent_of
from paperrace.tracks.recipe import SMALLEST_SIDE

LARGER_SHEETS = (57, 69), (76, 92), (114, 138)
_START_HALF_WIDTH = 2.75
"""Wide enough for a front row of five cars."""
_TRIES = (
    (1.9, 1, True),
    (1.5, 1, True),
    (1.5, 0.94, False),
    (1.25, 0.88, False),
    (1.1, 0.75, False),
)
"""Half-width, scale, and whether the start is widened. Each asks for less than the last."""
_FAITHFUL = 1.2
"""If the widest road strays further than this from the line, in cells, a narrower one is tried."""
_IN_CHARACTER = 0.045
"""A road that strays by more than this share of its extent no longer looks like its line."""
_LEAST_LENGTH_KEPT = 0.9


@dataclass(frozen=True)
class Placing:
    """A turn, a scale and a shift. Never a stretch or a mirror."""

    matrix: Floats
    shift: Floats

    def __call__(self, points: Floats) -> Floats:
        return points[:, :2] @ self.matrix + self.shift


@dataclass(frozen=True)
class Fitted:
    track: Track
    draft: Draft
    placing: Placing
    keeps_character: bool


def fit(lap: Lap, name: str, size: tuple[int, int], *, upright: bool) -> Fitted | None:
    """None if the sheet has no room for it."""
    if min(size) < SMALLEST_SIDE:
        raise BadInput(
            "sheet-size", "A sheet needs at least {least} cells each way.", least=SMALLEST_SIDE
        )
    closed = lap.way.closed
    for half, shrink, wide_start in _TRIES:
        scaled_half = half * max(size[0] * size[1] / 1748, 1) ** 0.15
        placing = _placing(lap.line, size, scaled_half, shrink, upright)
        placed = np.column_stack([placing(lap.line), lap.line[:, 2] * scaled_half])
        length = curves.length(placed, closed)
        if length * (2 * half + 1) > 0.75 * size[0] * size[1]:
            continue  # No easing could find room for so much road.
        try:
            eased = _widened(placed, closed, size, wide_start)
            straying = shapely.LineString(placed).hausdorff_distance(shapely.LineString(eased))
            if half == _TRIES[0][0] and straying > _FAITHFUL:
                continue
            rows = [tuple(row) for row in eased.tolist()]
            draft = Draft(name=name, size=size, line=rows, closed=closed)
            keeps_character = (
                straying < _IN_CHARACTER * extent_of(placed)
                and curves.length(eased, closed) > _LEAST_LENGTH_KEPT * length
            )
            return Fitted(build(draft), draft, placing, keeps_character)
        except BadInput:
            continue
    return None


def fit_larger(lap: Lap, name: str, than: tuple[int, int], *, upright: bool) -> Fitted | None:
    """On the first larger sheet that keeps its character, or else the largest that holds it."""
    best = None
    for size in LARGER_SHEETS:
        if size[0] * size[1] > 1.3 * than[0] * than[1]:
            best = fit(lap, name, size, upright=upright) or best
            if best and best.keeps_character:
                break
    return best


def _placing(
    line: Floats, size: tuple[int, int], half: float, shrink: float, upright: bool
) -> Placing:
    """The one that best fills the sheet."""
    room = np.array(size) - 2 * (half + BORDER)
    options = []
    for degrees in (0, 90) if upright else range(-90, 90, 2):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turn = np.array([[cos, sin], [-sin, cos]])
        spans = [np.ptp(column) for column in (line[:, :2] @ turn).T]
        scale = float((room / np.maximum(spans, 1e-12)).min())
        options.append((scale * (1.3 if upright and not degrees else 1), turn * scale * shrink))
    _, matrix = max(options, key=lambda option: option[0])
    turned = line[:, :2] @ matrix
    return Placing(matrix, (np.array(size) - turned.min(axis=0) - turned.max(axis=0)) / 2)


def _widened(line: Floats, closed: bool, size: tuple[int, int], wide_start: bool) -> Floats:
    """Begin on an enlarged copy with a thin road, so that close stretches never swap sides."""
    if wide_start:
        along = curves.distances_along(line, closed)
        from_start = np.minimum(along, along[-1] - along)[:-1] if closed else along
        lack = np.maximum(_START_HALF_WIDTH - line[:, 2], 0)
        line[:, 2] += lack * curves.plateau(from_start, 2, 7)
    length = curves.length(line, closed)
    for zoom in (8, 4, 2):
        if length * zoom < 2500 * SPACING:
            stretch = np.array([zoom, zoom, 1])
            sheet = size[0] * zoom, size[1] * zoom
            line = ease(line * stretch, closed, sheet, rounds=8) / stretch
    line = curves.faired(ease(line, closed, size, rounds=60), closed, 10)
    return ease(line, closed, size, rounds=3)
