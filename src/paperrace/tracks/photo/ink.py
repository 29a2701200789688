"""The pen's lines on a straightened sheet, and the road that they enclose."""

from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from paperrace.tracks import curves
from paperrace.tracks.photo.grid import CELL, Image

_SHORTEST_EDGE = 7
"""In cells. Anything shorter is a start line, a letter or a smudge."""
_COARSE = 4


def disc(cells: float) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(cells * CELL) + 1,) * 2)


def distance_to(mask: Image) -> Image:
    """In cells."""
    return np.asarray(cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5) / CELL)


def usual_square(darkness: Image, paper: Image) -> Image:
    rows, columns = darkness.shape[0] // CELL, darkness.shape[1] // CELL
    squares = darkness.reshape(rows, CELL, columns, CELL, -1).swapaxes(1, 2)
    return np.asarray(np.median(squares[paper[CELL // 2 :: CELL, CELL // 2 :: CELL]], axis=0))


def find_ink(darkness: Image, paper: Image) -> Image:
    """What is darker than the printed squares: clearly so, or a little and joined to that."""
    repeats = darkness.shape[0] // CELL, darkness.shape[1] // CELL, 1
    printed = np.tile(usual_square(darkness, paper), repeats)
    extra = cv2.GaussianBlur((darkness - printed).max(axis=2), (0, 0), 0.8)
    extra *= cv2.dilate(paper.astype(np.uint8), disc(0.5))
    pen = float(np.percentile(extra[paper], 99.3))
    faint, clear = extra > max(0.42 * pen, 0.06), extra > max(0.75 * pen, 0.1)
    for axis in 0, 1:
        # A margin or the paper's own border runs the whole way. The pen is what crosses it.
        ruled = (
            cv2.dilate(faint.astype(np.uint8), np.ones((3, 3), np.uint8)).mean(
                axis=axis, keepdims=True
            )
            > 0.88
        )
        bridge = np.ones((1, CELL) if axis == 0 else (CELL, 1), np.uint8)
        faint = np.where(
            ruled,
            cv2.morphologyEx((faint & ~ruled).astype(np.uint8), cv2.MORPH_CLOSE, bridge) > 0,
            faint,
        )
    _, labels = cv2.connectedComponents(faint.astype(np.uint8))
    return np.asarray(np.isin(labels, np.unique(labels[clear & faint])) & faint)


def long_lines(ink: Image) -> Image:
    """The ink without small marks, and without writing: a narrow strip that is thick with ink."""
    count, marks, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(ink.astype(np.uint8), disc(0.3))
    )
    if not ink.any():
        return ink
    pen_width = 4 * float(distance_to(~ink)[ink].mean()) * CELL - 2
    drawn = np.bincount(marks[ink].astype(np.intp), minlength=count) / max(pen_width, 1)
    short, long = np.sort(stats[:, 2:4], axis=1).T
    is_line = (long > _SHORTEST_EDGE * CELL) & ((short > 4.5 * CELL) | (drawn < 1.7 * long))
    return np.asarray(ink & is_line[marks])


def enclosed_road(ink: Image, gap: float) -> Image | None:
    """What lies one line in from the outside, up to the middle of the pen's stroke."""
    free = np.pad(distance_to(ink) > gap / 2, CELL, constant_values=True)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(free.astype(np.uint8), connectivity=4)
    labels[stats[:, cv2.CC_STAT_AREA].take(labels.astype(np.intp)) < 0.7 * CELL**2] = 0
    # Each pixel of ink goes to the nearest region, which also wipes out stray marks.
    _, nearest = cv2.distanceTransformWithLabels(
        (labels == 0).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    region_of = np.zeros(int(nearest.max()) + 1, dtype=np.int32)
    region_of[nearest[labels > 0]] = labels[labels > 0]
    regions = region_of[nearest]
    outside = regions == regions[0, 0]
    shore = np.bincount(
        regions[(cv2.dilate(outside.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~outside]
    )
    road = np.isin(regions, np.flatnonzero(shore > CELL))[CELL:-CELL, CELL:-CELL]
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(
        road.astype(np.uint8), connectivity=4
    )
    return None if count < 2 else np.asarray(pieces == 1 + stats[1:, cv2.CC_STAT_AREA].argmax())


def outlines(road: Image) -> list[Image]:
    """Closed strokes, in cells from the top left."""
    contours, _ = cv2.findContours(road.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    rings = []
    for contour in (
        each[:, 0].astype(np.float64) for each in contours if cv2.contourArea(each) > CELL**2
    ):
        ring = curves.blurred(curves.resampled(contour, True, 2), True, 6)
        # A contour runs through the road's last pixels, half a pixel inside its true edge.
        ring = curves.resampled(ring + curves.left_normals(ring, True) / 2, True, 0.35 * CELL)
        rings.append((np.vstack([ring, ring[:1]]) + 0.5) / CELL)
    return rings


def strokes(ink: Image) -> Iterator[Image]:
    """The long lines as they are, for a person to mend. Each is cut at its sharp corners."""
    small = cv2.resize(
        ink.astype(np.float32), None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA
    )
    left = {(x, y) for y, x in np.argwhere(small > 0.1).tolist()}
    around = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    while left:
        path = _furthest_path(left, _furthest_path(left, min(left))[0])
        left -= {(x + dx, y + dy) for x, y in path for dx, dy in around}
        if len(path) < 8:
            continue
        line = curves.blurred((np.array(path) + 0.5) * _COARSE / CELL, False, 4)
        turning = curves.norms(line[:-6] + line[6:] - 2 * line[3:-3])
        corners = [
            n + 3
            for n in np.flatnonzero(turning > 0.75)
            if turning[n] == turning[max(n - 4, 0) : n + 5].max()
        ]
        for piece in np.split(line, corners):
            if len(piece) > 1 and curves.distances_along(piece, False)[-1] > (
                _SHORTEST_EDGE if corners else 3
            ):
                yield curves.resampled(piece, False, 0.4)


def _furthest_path(pixels: set[tuple[int, int]], origin: tuple[int, int]) -> list[tuple[int, int]]:
    """From the pixel furthest along the ink back to the origin."""
    parents: dict[tuple[int, int], tuple[int, int]] = {origin: origin}
    queue, last = deque([origin]), origin
    while queue:
        x, y = last = queue.popleft()
        for step in (
            (x + 1, y),
            (x - 1, y),
            (x, y + 1),
            (x, y - 1),
            (x + 1, y + 1),
            (x - 1, y - 1),
            (x + 1, y - 1),
            (x - 1, y + 1),
        ):
            if step in pixels and step not in parents:
                parents[step] = last
                queue.append(step)
    path = [last]
    while path[-1] != origin:
        path.append(parents[path[-1]])
    return path
