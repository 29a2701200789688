"""Whether a track makes sense: within the limits, with a road that is one simple shape."""

import math
from itertools import chain

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, TooLarge
from paperrace.core.geometry import UNIT, hundredths
from paperrace.core.track import Ring, Spot, Track
from paperrace.formats import simplicity

_FLOAT_NOISE = 1e-7


def check_sheet(size: tuple[int, int]) -> None:
    if not all(1 <= side <= limits.SHEET for side in size):
        raise TooLarge(
            "sheet-size",
            "The sheet’s size is {width} × {height}. Each side must be from 1 to {limit} cells.",
            width=size[0],
            height=size[1],
            limit=limits.SHEET,
        )


def check_track(track: Track) -> None:
    """Raise `BadInput` for the first thing that is wrong. The cheap checks come first."""
    _check_amounts(track)
    _check_finish(track)
    # Up to one cell past the sheet, a road still holds no grid point that the sheet lacks.
    for spot in chain(*track.road):
        _check_spot(track, spot, 1, Message("The road"))
    for spot in chain(*track.gates, *track.oil, *track.finish_areas):
        _check_spot(track, spot, limits.OVERHANG, Message("A gate, slick or finish area"))
    rings = track.road + track.oil + track.finish_areas
    length = sum(math.dist(ring[n - 1], spot) for ring in rings for n, spot in enumerate(ring))
    limits.at_most(limits.OUTLINE_LENGTH, round(length), Message("cells of outline"))
    _check_simple(track.road, Message("The road"))
    for ring in track.oil:
        _check_simple((ring,), Message("An oil slick"))
    for ring in track.finish_areas:
        _check_simple((ring,), Message("A finish area"))
    for number, (left, right) in enumerate(track.gates, 1):
        if hundredths(left) == hundredths(right):
            raise BadInput("flat-gate", "Gate {number} has no length.", number=number)
    for start in track.starts:
        if not track.on_road(start):
            raise BadInput("start-off-road", "The start {point} is off the road.", point=start)


def _check_amounts(track: Track) -> None:
    check_sheet(track.size)
    rings = track.road + track.oil + track.finish_areas
    limits.at_most(limits.VERTICES, sum(map(len, rings)), Message("vertices"))
    limits.at_most(limits.GATES, track.gates, Message("gates"))
    limits.at_most(limits.STARTS, track.starts, Message("start points"))
    for text in (track.name, track.code or ""):
        limits.at_most(limits.TRACK_NAME, text, Message("letters in the track’s name or code"))
    if not track.road:
        raise BadInput("no-road", "The track has no road.")
    if any(len(ring) < 3 for ring in rings):
        raise BadInput("short-ring", "Each ring of road, oil or finish needs at least 3 points.")
    if not track.starts:
        raise BadInput("no-starts", "The track has no start points.")


def _check_finish(track: Track) -> None:
    if track.circuit and track.finish_areas:
        raise BadInput("areas-on-circuit", "Only a sprint may have finish areas, not a circuit.")
    if not track.gates and not track.finish_areas:
        raise BadInput("no-finish", "The track has no finish: it needs gates or finish areas.")


def _check_spot(track: Track, spot: Spot, overhang: int, what: Message) -> None:
    for value, side in zip(spot, track.size, strict=True):
        if not -overhang <= value <= side + overhang:
            raise BadInput(
                "off-sheet", "{what} runs off the sheet at {point}.", what=what, point=spot
            )
        if abs(value * UNIT - round(value * UNIT)) > _FLOAT_NOISE:
            raise BadInput("decimals", "The point {point} has more than two decimals.", point=spot)


def _check_simple(rings: tuple[Ring, ...], what: Message) -> None:
    exact = [list(map(hundredths, ring)) for ring in rings]
    if spot := simplicity.tangle(exact):
        raise crosses_itself(what, _in_cells(spot))
    if spot := simplicity.stray_hole(exact):
        raise stray_island(_in_cells(spot))


def crosses_itself(what: Message, point: Spot) -> BadInput:
    return BadInput(
        "crosses-itself", "{what} crosses or touches itself at {point}.", what=what, point=point
    )


def stray_island(point: Spot) -> BadInput:
    return BadInput("stray-island", "The island at {point} is not on the road.", point=point)


def _in_cells(spot: Spot) -> Spot:
    return round(spot[0] / UNIT, 1), round(spot[1] / UNIT, 1)
