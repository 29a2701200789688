"""A road painted in one flat tone on another, with no squares. A photo is never that clean."""

import numpy as np
import shapely
from PIL import Image, ImageFilter

from paperrace.core.errors import Message
from paperrace.tracks.importing import bands
from paperrace.tracks.importing.source import MOST_PIECES, SCENERY, Piece, Source

_SIDE = 700
_MOST_RUNS = 12_000
_LEAST_CONTRAST = 90
_FLAT = 4
"""Levels of grey by which a flat tone may vary, after JPEG."""
_RINGING = 20
"""Pixels from the ink within which an enlarged JPEG is not flat."""


def from_bitmap(picture: Image.Image) -> Source | None:
    """None for any other picture, which is then read as a photo."""
    small = picture.copy()
    small.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    tones = np.asarray(small).astype(int)
    contrast = np.abs(tones - np.median(tones, axis=(0, 1))).max(axis=2)
    if contrast.max() < _LEAST_CONTRAST:
        return None
    painted = contrast > np.median(contrast[contrast >= _LEAST_CONTRAST]) / 2
    fringe = np.asarray(Image.fromarray(painted).convert("L").filter(ImageFilter.BoxBlur(_RINGING)))
    # Shading shows in the ground's tone, and grain and the palest ruling in its edges.
    is_edge = np.abs(contrast - np.roll(contrast, (1, 1), (0, 1))) > _FLAT
    if fringe.all() or np.median(contrast[fringe == 0]) > 1 or is_edge[fringe == 0].mean() > 0.04:
        return None
    rows, columns = np.nonzero(np.diff(np.pad(painted, ((0, 0), (1, 1))), axis=1))
    if len(rows) > 2 * _MOST_RUNS:
        return None
    runs = shapely.box(columns[::2], -rows[::2] - 1, columns[1::2], -rows[::2])
    ink = shapely.union_all(runs).buffer(0.6, quad_segs=1).simplify(0.8)
    if shapely.get_num_interior_rings(blots := shapely.get_parts(ink)).max() > 8 * bands.MOST_HOLES:
        return None  # Squares, ruled in black.
    roads = bands.roads_in(ink)
    pieces = [Piece(line) for road in roads for line in bands.centre_lines(road)]
    outlines = set(shapely.get_exterior_ring(blots)) - {road.exterior for road in roads}
    others = sorted(outlines, key=lambda ring: (-ring.length, ring.bounds))[: MOST_PIECES // 2]
    pieces += [Piece(shapely.get_coordinates(ring)[::-1], weight=SCENERY) for ring in others]
    notes = [Message("The picture has no squares, so its road was fitted to the sheet.")]
    return Source(pieces, notes, is_drawing=True)
