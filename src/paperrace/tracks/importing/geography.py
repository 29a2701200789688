"""From lines in longitude and latitude, with their tags, to pieces on a plane."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message
from paperrace.tracks import curves
from paperrace.tracks.importing import tags as tagging
from paperrace.tracks.importing.source import MOST_PIECES, Source, no_line
from paperrace.tracks.importing.tags import Tags

_EQUATOR_METRES = 6_378_137
_ECCENTRICITY = 0.0818191908
_FEWEST_WAYPOINTS = 8


def _mercator(degrees: Floats, meridian: float) -> Floats:
    """It keeps shapes everywhere, so a file may hold circuits from all over the world."""
    if not (np.abs(degrees[:, :2]) <= (360, 90)).all():
        raise BadInput("not-degrees", "The coordinates must be longitude and latitude, in degrees.")
    east = np.radians((degrees[:, 0] - meridian + 180) % 360 - 180)
    sine = np.sin(np.radians(np.clip(degrees[:, 1], -89.99, 89.99)))
    north = np.arctanh(sine) - _ECCENTRICITY * np.arctanh(_ECCENTRICITY * sine)
    return np.column_stack([east * _EQUATOR_METRES, north * _EQUATOR_METRES, degrees[:, 2:]])


def _metres_at(spot: Floats) -> float:
    return 1 / math.cosh(spot[1] / _EQUATOR_METRES)


@dataclass
class Survey:
    """Collects what a reader finds."""

    name: str = ""
    lines: list[tuple[Floats, Tags]] = field(default_factory=list)
    marks: list[tuple[Floats, Tags]] = field(default_factory=list)
    missing: int = 0

    def add_line(self, rows: Iterable[Any], tags: Tags) -> None:
        self.lines.append((self._positions(rows), tags))
        limits.at_most(MOST_PIECES, self.lines, Message("lines"))

    def add_mark(self, row: Any, tags: Tags) -> None:
        self.marks += [(spot, tags) for spot in self._positions([row])]

    def _positions(self, rows: Iterable[Any]) -> Floats:
        found = []
        try:
            for row in rows:
                if row is None or all(each in (None, "") for each in row[:2]):
                    self.missing += 1
                else:
                    found.append((float(row[0]), float(row[1])))
        except (TypeError, ValueError, LookupError, OverflowError):
            raise BadInput("bad-coordinates", "A coordinate is not a number.") from None
        return np.array(found).reshape(-1, 2)

    def source(self) -> Source:
        lines = [line for line in self.lines if len(line[0]) > 1]
        notes = [Message("Points with no position left out: {count}.", count=self.missing)]
        if not lines and len(self.marks) >= _FEWEST_WAYPOINTS:
            lines = [(np.array([spot for spot, _ in self.marks]), {})]
            notes.append(Message("The file has only points. They were joined in their order."))
        if not lines:
            raise no_line()
        longitudes = np.sort(np.concatenate([points[:, 0] for points, _ in lines]))
        meridian = float(longitudes[len(longitudes) // 2])
        among = any(tagging.is_race_track(t) and not tagging.is_pit_lane(t) for _, t in lines)
        pieces = [
            tagging.piece_of(_mercator(points, meridian), tags, among_race_tracks=among)
            for points, tags in lines
        ]
        starts = [_mercator(at[None], meridian)[0] for at, t in self.marks if tagging.is_start(t)]
        pits = [pieces[n].points for n, (_, tags) in enumerate(lines) if tagging.is_pit_lane(tags)]
        if not starts and 0 < len(pits) < len(pieces) - 1:
            # A map's pieces begin anywhere, but the start line is beside the pits.
            starts = [max(pits, key=curves.length).mean(axis=0)]
        return Source(pieces, notes, self.name, starts[0] if starts else None, unit_at=_metres_at)
