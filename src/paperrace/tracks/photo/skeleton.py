"""The middle lines of the ink, cut wherever they meet."""

import cv2
import numpy as np

from paperrace.tracks import curves
from paperrace.tracks.photo import pixels
from paperrace.tracks.photo.pixels import CELL, Image

SPACING = 0.2
"""Cells between the points of a line."""

_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
_AROUND = (np.arange(256)[:, None] >> np.arange(8)) & 1
"""For each pattern of neighbours, which are inked: clockwise from the one above."""
_ARMS = (np.roll(_AROUND, 1, axis=1) < _AROUND).sum(axis=1)


def _patterns(mask: Image) -> Image:
    return cv2.filter2D(mask, -1, _BITS, borderType=cv2.BORDER_CONSTANT)


def thinned(mask: Image, rounds: int = CELL) -> Image:
    """Zhang and Suen's method: peel opposite sides in turn, but never break or shorten a line."""
    up, right, down, left = _AROUND[:, ::2].T
    spare = (_ARMS == 1) & (_AROUND.sum(axis=1) > 2) & (_AROUND.sum(axis=1) < 7)
    stays = [
        (~spare | (right & down & (up | left) > 0)).astype(np.uint8),
        (~spare | (up & left & (right | down) > 0)).astype(np.uint8),
    ]
    thin = mask.astype(np.uint8)
    for _ in range(rounds):
        before = cv2.countNonZero(thin)
        for table in stays:
            thin &= np.asarray(cv2.LUT(_patterns(thin), table), np.uint8)
        if cv2.countNonZero(thin) == before:
            break
    return thin


def forks(thin: Image) -> list[list[int]]:
    """In pixels."""
    return list(np.argwhere((_ARMS > 2)[_patterns(thin)] & (thin > 0))[:, ::-1].tolist())


def branches(ink: Image) -> list[Image]:
    """Lines in cells, longest first. A ring comes as a line that ends where it began."""
    labels, areas = pixels.pieces(~ink, 4)
    ink = ink | (areas < 0.15 * CELL**2)[labels]
    thin = thinned(ink)
    # Near a fork the middle line bends towards the other arm, the more so in thick ink.
    thickness = pixels.distance_to(~ink) * CELL
    for x, y in forks(thin):
        cv2.circle(thin, (x, y), int(min(1.3 * thickness[y, x] + 1, CELL * 0.6)), (0,), -1)
    return traced(thin)


def traced(thin: Image) -> list[Image]:
    """The lines of a thinned picture that has no forks."""
    lines = []
    rest = thin.copy()
    # A blunt fork goes unseen, and its third arm is left for the next round.
    for _ in range(3):
        for path in _paths(rest):
            cv2.polylines(rest, [path], False, (0,), 3)
            line = curves.blurred((path + 0.5) / CELL, False, 4)
            lines.append(curves.resampled(line, False, SPACING))
    return sorted(lines, key=curves.length, reverse=True)


def _paths(thin: Image) -> list[Image]:
    ends = (_ARMS == 1)[_patterns(thin)]
    borders, family = cv2.findContours(thin, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    paths = []
    for number, border in enumerate(borders):
        if len(border) < 8 or family[0, number, 3] >= 0:
            continue
        # A line's border goes there and back. Keep the longest way from one end to another.
        path = border[:, 0]
        tips = np.flatnonzero(ends[path[:, 1], path[:, 0]])
        if len(tips) > 1:
            spans = np.diff(tips, append=tips[0] + len(path))
            path = np.roll(path, -tips[spans.argmax()], axis=0)[: spans.max() + 1]
        elif len(tips) == 1 and (hole := family[0, number, 2]) >= 0:
            path = borders[hole][:, 0]  # A ring with a tail. The tail is left for the next round.
        paths.append(path)
    return paths
