"""What can be wrong with a drawn road. Most errors have a `point`, for the editor to mark."""

import numpy as np

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.boxes import overlapping
from paperrace.core.errors import BadInput, Message
from paperrace.core.track import Spot
from paperrace.tracks import curves
from paperrace.tracks.drafts.field import Field
from paperrace.tracks.easing import MOST_CROSSINGS, gaps_on_a_cross

_NARROWEST = 1.1
_MOST_COMPARED = 1000
_CHORD_SAG = 0.2
_THINNEST_VERGE = 0.35
_SHARPEST_COSINE = 0.77
"""Of the sharpest crossing, about 35 degrees with the allowance for bends."""


def place(spot: Floats | tuple[float, ...]) -> Spot:
    return round(float(spot[0]), 1), round(float(spot[1]), 1)


def check_line(line: Floats, closed: bool) -> None:
    """Refuse an evenly spaced centre line whose road runs into itself, but at a crossroads."""
    line = line[:: max(int(line[:, 2].max()) // 2, 1)]  # A wide road needs fewer samples.
    crossings = curves.crossings(line, closed)
    limits.at_most(MOST_CROSSINGS, crossings, Message("crossroads"))
    period, spacing = len(line) if closed else None, curves.length(line, closed) / len(line)
    worst, spot = 0.0, None
    reach = line[:, 2:] + _THINNEST_VERGE
    for first, second in overlapping(line[:, :2] - reach, line[:, :2] + reach):
        between = np.abs(curves.offsets_from(second - first + 0.0, 0, period)) * spacing
        needed = line[first, 2] + line[second, 2] + _THINNEST_VERGE
        far = between > 2.2 * needed
        first, second, needed = first[far], second[far], needed[far]
        crossed = gaps_on_a_cross((first, second), crossings, period, _SHARPEST_COSINE)
        needed = np.minimum(needed, 0.8 * spacing * crossed - spacing)
        lack = needed - curves.norms(line[first, :2] - line[second, :2])
        if lack.max(initial=0) > worst:
            worst, spot = lack.max(), (line[first] + line[second])[lack.argmax()] / 2
    if spot is not None:
        raise touches(spot)


def touches(spot: Floats | tuple[float, ...]) -> BadInput:
    return BadInput(
        "crosses-itself",
        "The road runs into itself at {point}. Part it, or make it cross squarely.",
        point=place(spot),
    )


def skipped(spot: Floats) -> BadInput:
    return BadInput(
        "short-cut",
        "A car could skip the road at {point}. Part the road where it touches itself, "
        "or put a checkpoint there.",
        point=place(spot),
    )


def dead_end(spot: Floats) -> BadInput:
    return BadInput(
        "dead-end",
        "The road has a dead end at {point}. Put the finish there, or rub it out.",
        point=place(spot),
    )


def tight_loop(spot: Floats) -> BadInput:
    return BadInput(
        "tight-loop",
        "The loop at {point} is too tight for a checkpoint. Make it larger, or the road narrower.",
        point=place(spot),
    )


def too_short() -> BadInput:
    return BadInput("too-short", "The road is too short. Draw a longer one.")


def too_narrow(spot: Floats | tuple[float, ...]) -> BadInput:
    return BadInput("too-narrow", "The road is too narrow at {point}.", point=place(spot))


def one_edge() -> BadInput:
    return BadInput("one-edge", "Now draw the other edge.")


def gap(spot: Floats) -> BadInput:
    return BadInput(
        "gap", "An edge has a gap at {point}. Draw across it to close it.", point=place(spot)
    )


def check_verges(rings: list[Floats], widen: float) -> None:
    """Widening must not join two stretches: the grass between them would be lost for good."""
    for ring in rings if widen > 0 else ():
        points = curves.resampled(ring, True, 0.5)
        outwards = -curves.left_normals(points, True)
        reach = widen + _THINNEST_VERGE / 2
        for first, second in overlapping(points - reach, points + reach):
            across = points[second] - points[first]
            between = np.abs(curves.offsets_from(second - first + 0.0, 0, len(points))) * 0.5
            meet = (curves.norms(across) < 2 * reach) & (between > 8 * widen + 12)
            meet &= curves.dot(across, outwards[first]) > 0
            if meet.any():
                raise touches(points[first[meet.argmax()]])


def wide_pieces(rings: list[Floats], blank: Field) -> list[list[Floats]]:
    """What is left of a road when its narrow parts are taken out."""
    return blank.within(rings, _NARROWEST).shapes(_NARROWEST / 2)


def check_whole(pieces: list[list[Floats]], infields: list[Floats], drawn: Field) -> None:
    """The road must be one piece that goes round each of the infields that were `drawn`."""
    if not pieces:
        raise too_narrow(drawn.shapes()[0][0][0])
    around = set()
    for infield in infields:
        spots = infield[:: len(infield) // 8 + 1]
        spots = spots - curves.left_normals(infield, True)[:: len(infield) // 8 + 1] * 0.1
        # Widening moves a hole's edge inwards, so either may hold the other.
        holders = [
            number
            for number, hole in enumerate(pieces[0][1:])
            if curves.holds(hole, spots).any() or curves.holds(infield, hole[:1]).any()
        ]
        around.update(holders[:1])
    if len(pieces) > 1 or len(around) < len(infields):
        raise too_narrow(_break_in([ring for piece in pieces for ring in piece], drawn))


def _break_in(rings: list[Floats], drawn: Field) -> Floats:
    """Where a short step over lost road would save the longest way round."""
    total = sum(curves.length(ring, True) for ring in rings)
    spacing = max(total / _MOST_COMPARED, 0.5)
    even = [curves.resampled(ring, True, spacing) for ring in rings]
    points = np.vstack(even)
    owners = np.repeat(np.arange(len(even)), [len(ring) for ring in even])
    counts = np.array([len(ring) for ring in even])[owners]
    first, second = np.triu_indices(len(points), 1)
    steps = np.minimum(second - first, counts[first] - (second - first))
    outer = np.array([curves.area(ring) > 0 for ring in rings])[owners]
    apart = np.where(outer[first] & outer[second], total, 0)
    way_round = np.where(owners[first] == owners[second], steps * spacing, apart)
    across = points[second] - points[first]
    inwards = np.vstack([curves.left_normals(ring, True) for ring in even])
    leaves = (curves.dot(across, inwards[first]) < 0) & (curves.dot(across, inwards[second]) > 0)
    # Across a verge the two edges face each other too, but no road was drawn there.
    leaves &= drawn.at(points[first] + across / 2) > -_CHORD_SAG
    saving = leaves * way_round / (curves.norms(across) + 2)
    pair = saving.argmax()
    middle: Floats = points[first[pair]] + across[pair] / 2
    return middle


def no_line(spot: Floats | tuple[float, ...]) -> BadInput:
    return BadInput(
        "no-line", "There is no place for a start or finish line near {point}.", point=place(spot)
    )
