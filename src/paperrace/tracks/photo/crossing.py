"""The way along a road that crosses itself: straight on at every crossing.

A draft finds most crossings from its edges. This tells when it has missed one, and gives it a
centre line to go by.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from paperrace.tracks import curves
from paperrace.tracks.photo import pixels, skeleton
from paperrace.tracks.photo.pixels import CELL, Image, at
from paperrace.tracks.photo.road import Doubt, Flaw, Road

_SPACING = 0.5
_STRAY = 0.5
_SHRINK = 2
"""The road is thinned at a lower resolution."""
_JUNCTION = 1.05
"""A junction's radius, over its distance from the grass."""


@dataclass(frozen=True)
class Way:
    line: Image
    """Rows of x, y and half the width."""
    closed: bool

    def leading_from(self, start: Image) -> "Way":
        """A sprint runs from its start to the further end."""
        place = curves.norms(self.line[:, :2] - start).argmin()
        return self if self.closed or place < len(self.line) / 2 else Way(self.line[::-1], False)


def find_way(road: Road) -> Way | Doubt | None:
    """None if the road does not cross itself. A doubt if no one way takes in all of it."""
    if not road.is_circuit:
        return None
    arms, junctions = _arms(road)
    ends = np.vstack([arm[[0, -1]] for arm in arms]) if arms else np.empty((0, 2))
    meeting = at(junctions, ends)
    labels, counts = np.unique(meeting[meeting > 0], return_counts=True)
    if counts.max(initial=0) < 4:
        return None
    onward: dict[int, int] = {}
    for label, count in zip(labels, counts, strict=True):
        here = np.flatnonzero(meeting == label)
        offsets = ends[here] - ends[here].mean(axis=0)
        if count not in (1, 2, 4):
            return Flaw.FORK, ends[here].mean(axis=0)
        around = here[np.argsort(np.arctan2(*offsets.T))].tolist()
        if count > 1:
            onward.update(zip(around, np.roll(around, count // 2).tolist(), strict=True))

    end = min(range(len(ends)), key=lambda each: each in onward)
    closed = end in onward
    walked: dict[int, Image] = {}
    while end >= 0 and end // 2 not in walked:
        walked[end // 2] = arms[end // 2][:: -1 if end % 2 else 1]
        end = onward.get(end ^ 1, -1)
    if len(walked) < len(arms):
        return Flaw.FORK, ends[meeting == labels[counts.argmax()]].mean(axis=0)
    rows = np.vstack([_centred(arm, road) for arm in walked.values()])
    return Way(curves.faired(curves.resampled(rows, closed, _SPACING), closed, 6), closed)


def _centred(arm: Image, road: Road) -> Image:
    """Rows midway between the two edges. Thinning alone strays by a few pixels."""
    arm = curves.blurred(arm, False, 30)
    normals, room = curves.left_normals(arm, False), at(road.depth, arm)
    steps = np.arange(0, room.max() + _STRAY, 0.5 / CELL)
    left, right = (
        np.minimum(steps[at(road.mask, rays).cumprod(axis=0).sum(axis=0) - 1], room + _STRAY)
        for rays in (arm + side * steps[:, None, None] * normals for side in (1, -1))
    )
    return np.column_stack([arm + normals * (left - right)[:, None] / 2, (left + right) / 2])


def _arms(road: Road) -> tuple[list[Image], Image]:
    """The middle of each stretch between junctions, and a label for each junction's pixels."""
    small = road.mask[::_SHRINK, ::_SHRINK]
    thin = skeleton.thinned(small, rounds=8 * CELL)
    thin = np.kron(thin, pixels.square(_SHRINK))[: len(road.mask), : road.mask.shape[1]]
    thin = skeleton.thinned(thin)
    discs = np.zeros(thin.shape, np.uint8)
    for x, y in skeleton.forks(thin):
        cv2.circle(discs, (x, y), int(_JUNCTION * road.depth[y, x] * CELL), (1,), -1)
    junctions, _ = pixels.pieces(pixels.grown(discs, pixels.disc(0.3)))

    def is_stretch(arm: Image) -> bool:
        """Not a spur into a corner, nor a scrap between the forks of one junction."""
        first, last = at(junctions, arm[[0, -1]])
        links = first != last and min(first, last) > 0
        return bool(links or curves.length(arm) > 1.5 * at(road.depth, arm).max())

    return list(filter(is_stretch, skeleton.traced(thin & (1 - discs)))), junctions
