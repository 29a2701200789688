"""Measure each reading against what its file holds, the same way for every format."""

from dataclasses import dataclass

import numpy as np
import shapely

from paperrace.core.arrays import Bools, Floats, Ints
from paperrace.core.errors import Message
from paperrace.tracks import curves
from paperrace.tracks.importing.source import Piece, extent_of

FEW_METRES = 60
_MOST_SPOTS = 40_000
_SAMPLES = 600
_MOST = 0.6
"""The share of a line that is most of it."""
_LEAST_ON_INK = 0.75
_LEAST_COVERED = 0.25
_RIVAL = 2 / 3
"""How much other ground a second reading must cover, as a share of what the first one does."""
FRAME = Message("The likeliest line is a frame round everything else. A track is one whole line.")


@dataclass(frozen=True)
class Measure:
    closed: bool
    covers: Bools
    """For each spot of the ground."""
    passes: float
    """How many times the file goes along it."""
    flaw: Message | None


class Ground:
    """The roads of a file as evenly spaced spots. Where they repeat, only one pass counts."""

    def __init__(self, pieces: list[Piece]) -> None:
        roads = sorted((each for each in pieces if each.weight), key=lambda piece: -piece.weight)
        self._length = sum(piece.line.length for piece in roads)
        side = max(extent_of(piece.points) for piece in roads) / 100
        spacing = max(side / 3, self._length / _MOST_SPOTS)
        lines = [curves.resampled(piece.points[:, :2], False, spacing) for piece in roads]
        counts, spots = list(map(len, lines)), np.vstack(lines)
        self._spots, self._drawn = shapely.points(spots), pieces
        self._steps = np.repeat([curves.length(line) / len(line) for line in lines], counts)
        self._ink = shapely.STRtree([piece.line for piece in roads])
        self._weights = np.repeat([max(piece.weight, 0) ** 2.0 for piece in roads], counts)
        firsts = np.unique(spots // side, axis=0, return_index=True)[1]
        self._weights *= np.isin(np.arange(len(spots)), firsts)

    def measure(self, line: Floats, closed: bool, width: float, unit: float | None) -> Measure:
        """`width` is the road's if the file gives its edges, and `unit` is in metres."""
        extent, length = extent_of(line), curves.length(line, closed)
        covers = near(line, self._spots, extent / 30 + width)
        probes = [*map(shapely.Point, line[::10, :2])]
        inked = self._ink.query_nearest(probes, extent / 60 + width, all_matches=False)
        flaw = None
        is_ring = closed and not len(curves.crossings(line, closed))
        if unit and unit * (length if is_ring else extent) < FEW_METRES:
            flaw = Message("It is only {metres} m across.", metres=round(extent * unit))
        elif closed and is_frame(line, self._drawn):
            flaw = FRAME
        elif Doubling(line).retraces:
            flaw = Message("The line runs along itself for most of its length.")
        elif (share := inked.shape[1] / len(probes)) < _LEAST_ON_INK:
            flaw = Message("Only {percent} % of the way is in the file.", percent=int(100 * share))
        return Measure(closed, covers, float(self._steps[covers].sum()) / length, flaw)

    def doubt(self, measures: list[Measure]) -> Message | None:
        """Any reason to ask before the first of some readings is taken."""
        best, weights = measures[0], self._weights.copy()
        for frame in (each for each in measures if each.flaw is FRAME):
            weights[frame.covers & ~best.covers] /= 2
        own = weights[best.covers].sum()
        # Whoever goes round three times means the lap, however far they came to do so.
        is_meant = best.passes > 2.75 and self._steps[best.covers].sum() > self._length / 5
        has_rival = any(
            weights[each.covers & ~best.covers].sum() / (1 + (best.closed > each.closed))
            > _RIVAL * own
            for each in measures
            if not each.flaw and not (is_meant and each.passes < 2.75)
        )
        if best.flaw or not (has_rival or (own < _LEAST_COVERED * weights.sum() and not is_meant)):
            return best.flaw
        share = max(int(100 * own / weights.sum()), 1)
        return Message("The likeliest line covers only {percent} % of the file.", percent=share)


def near(line: Floats, shapes: object, reach: float) -> Bools:
    shape = shapely.LineString(line[:, :2])
    shapely.prepare(shape)
    return np.asarray(shapely.dwithin(shape, np.asarray(shapes), reach))


def is_rectangle(ring: Floats) -> bool:
    return bool(abs(curves.area(ring)) > 0.96 * np.ptp(ring[:, :2], axis=0).prod())


def is_frame(ring: Floats, drawn: list[Piece]) -> bool:
    """Whether a closed line is an upright rectangle with something of some size inside it."""
    if not is_rectangle(ring):
        return False
    inside = shapely.LineString(ring[:, :2]).envelope.buffer(-extent_of(ring) / 100)
    held = [piece.line for piece in drawn if inside.contains(piece.line)]
    return shapely.GeometryCollection(held).envelope.area > inside.area / 25


class Doubling:
    """How a line runs back beside itself."""

    def __init__(self, points: Floats) -> None:
        spacing, extent = curves.length(points) / _SAMPLES, extent_of(points)
        self.line = curves.resampled(points[:, :2], False, spacing)
        normals = curves.left_normals(curves.blurred(self.line, False, 4), False)
        across = self.line[:, None] - self.line
        apart = np.where(normals @ normals.T < -0.7, curves.norms(across), np.inf)
        self._partners: Ints = apart.argmin(axis=1)
        aside = np.abs(curves.dot(self.line[self._partners] - self.line, normals))
        # Sideways, since the nearest sample may lie half a step ahead.
        nearest = apart.min(axis=1).clip(0, extent)
        gaps = np.where(nearest < aside + spacing, aside, nearest)
        width, self._beside = float(np.median(gaps)), gaps < extent / 25
        # Half of any thin shape is about as wide as the rest, so a short one must be very even.
        is_even = np.abs(gaps - width) < width / (4 if width < spacing * _SAMPLES / 30 else 10)
        self.is_outline = bool(is_even.mean() > _MOST and width < extent / 6)
        """As a road's outline does: at one distance."""
        self.retraces = bool((gaps < extent / 80).mean() > _MOST or self._beside.mean() > 0.95)
        """As the way back does: all but on the way out."""

    def turn(self) -> int:
        """Where it turns round: the sample that has the most pairs with one on either side."""
        own = np.arange(len(self.line))
        inside = (np.sign(self._partners - own) * self._beside).cumsum()
        return int(np.median(np.flatnonzero(inside == inside.max())))
