"""What a child would add round a track: kerbs, trees and flowers. None of it is on the road."""

import random

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.track import Spot, Track
from paperrace.drawing.pencil import coloured_in, oval, rounded
from paperrace.drawing.picture import WHITE, Dots, Lines, Shape
from paperrace.tracks import curves

_KERB_LENGTH = 0.6
_KERB_WIDTH = 0.32
_KERB_BEND = 0.05
"""The least turn from one block to the next, in radians, that earns a kerb."""
_MOST_KERB_BLOCKS = 3000
_MOST_PLACES = 400
_TREE_ROOM = 1.9
_TUFT_ROOM = 0.9
_MOST_TREES = 12
_LEAF = "#4c9a4a"


def kerbs(track: Track) -> list[Shape]:
    """Red and white blocks astride the edge on its bends. The road, drawn later, hides one half."""
    blocks: list[list[list[Spot]]] = [[], []]
    room: float = _MOST_KERB_BLOCKS
    for ring in map(np.array, track.road):
        room -= curves.length(ring, True) / _KERB_LENGTH
        if room < 0:
            break
        points = curves.resampled(ring, True, _KERB_LENGTH)
        turning = curves.norms(curves.blurred(curves.bend(points, True), True, 12)) / _KERB_LENGTH
        across = curves.left_normals(points, True) * _KERB_WIDTH
        for index in np.flatnonzero(turning > _KERB_BEND).tolist():
            ends = [index - 1, index]
            corners = np.vstack([(points + across)[ends], (points - across)[ends[::-1]]])
            blocks[index % 2].append(corners.tolist())
    return [
        Lines(each, "#d98880", 0.03, fill, closed=True)
        for each, fill in zip(blocks, ("#ef6b62", WHITE), strict=True)
    ]


def plants(track: Track) -> list[Shape]:
    """The same for a track each time."""
    chance = random.Random(str(track.road[0][:3]))
    width, height = track.size
    edge = np.vstack([curves.resampled(np.array(ring), True, 0.5) for ring in track.road])
    trees: list[Spot] = []
    tufts: list[Spot] = []
    for _ in range(min(width * height // 6, _MOST_PLACES)):
        x, y = spot = chance.uniform(0, width), chance.uniform(0, height)
        room = min(_nearest(edge, spot), x + 0.6, y + 0.6, width - x + 0.6, height - y + 0.6)
        if room < _TUFT_ROOM or track.on_road((round(x), round(y))):
            continue
        if _nearest(np.array(trees), spot) > 2.6 and _nearest(np.array(tufts), spot) > 2:
            has_tree = room > _TREE_ROOM and len(trees) < _MOST_TREES
            (trees if has_tree else tufts).append(spot)
    flowers = tufts[::4]
    blades = [
        [(x + lean / 2, y - 0.15), (x + lean, y + 0.25 - abs(lean) / 2)]
        for x, y in tufts
        if (x, y) not in flowers
        for lean in (-0.22, 0, 0.22)
    ]
    return [
        Lines(blades, "#86b97a", 0.07),
        Dots([petal for x, y in flowers for petal in oval(x, y, 0.18, 0.18, 5)], 0.13, WHITE),
        Dots(flowers, 0.11, "#f5b82e"),
        *(shape for spot in trees for shape in _tree(spot, chance)),
    ]


def _nearest(spots: Floats, spot: Spot) -> float:
    return float(curves.norms(spots.reshape(-1, 2) - spot).min(initial=np.inf))


def _tree(at: Spot, chance: random.Random) -> list[Shape]:
    x, y = at
    size = chance.uniform(0.75, 1)
    trunk = Lines([[(x, y - 1.15 * size), (x, y)]], "#8d6e4f", 0.22)
    if chance.random() < 0.4:
        half = [(0, 1.2), (0.5, 0.4), (0.25, 0.42), (0.7, -0.2), (0.38, -0.17), (0.88, -0.8)]
        crown = [*half, *((-dx, dy) for dx, dy in reversed(half[1:]))]
    else:
        bumps = zip(oval(0, 0.2, 0.85, 0.85, 18), (1.15, 1.15, 0.85) * 6, strict=True)
        crown = rounded([(dx * bump, dy * bump) for (dx, dy), bump in bumps], 0.25)
    return [trunk, *coloured_in([(x + dx * size, y + dy * size) for dx, dy in crown], _LEAF, 0.06)]
