"""What an import comes to: a track, with what was read and left out, or else a question."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import shapely

from paperrace.core.arrays import Floats
from paperrace.core.errors import Message, excerpt
from paperrace.core.track import Track
from paperrace.tracks import curves
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.importing import bands
from paperrace.tracks.importing.check import near
from paperrace.tracks.importing.fitting import Fitted, Placing
from paperrace.tracks.importing.lap import Lap
from paperrace.tracks.importing.source import Source, extent_of

_MOST_SHOWN = 8_000
"""Points in all, of the lines behind the lap."""
_MARGIN = 3
_SIDE = 40

Line = list[list[float]]


@dataclass(frozen=True)
class Sketch:
    """The file's lines in the track's cells, turned as the track is."""

    size: tuple[int, int]
    lap: Line
    others: list[Line]


@dataclass(frozen=True)
class Imported:
    track: Track
    notes: list[Message] = field(default_factory=list)
    sketch: Sketch | None = None
    draft: Draft | None = None
    larger: "Imported | None" = None
    """The same lap on a larger sheet, if this one costs it its character."""
    others: list[str] = field(default_factory=list)
    """The words that take the file's other readings."""

    def __post_init__(self) -> None:
        self.notes[:] = [note for note in self.notes if note.params.get("count") != 0]


@dataclass(frozen=True)
class Question:
    doubt: Message
    choices: list[tuple[str, Message, Sketch]]
    """For each reading: the word that takes it, what it is, and its picture."""


def question(file: Source, laps: list[Lap], doubt: Message) -> Question:
    choices = []
    for lap in laps:
        # With the other readings in view, unless they are far away.
        reach, own = 2 * extent_of(lap.line), shapely.Point(lap.line[0, :2])
        spots = np.vstack([each.line[:, :2] for each in laps if near(each.line, own, reach)])
        scale = 0.9 * _SIDE / extent_of(spots)
        placing = Placing(np.eye(2) * scale, (_SIDE - scale * (spots.min(0) + spots.max(0))) / 2)
        what = _what(file, lap)
        if name := name_of(lap):
            what = Message("“{name}”, {what}", name=excerpt(name), what=what)
        choices.append((lap.take, what, _sketch(file, lap, placing, (_SIDE, _SIDE))))
    return Question(doubt, choices)


def report(file: Source, lap: Lap, fitted: Fitted, *remarks: Message) -> Imported:
    notes = [*_notes(file, lap), *remarks]
    if not fitted.keeps_character:
        notes += [Message("Some bends are too tight for this sheet, and were moved or smoothed.")]
    sketch = _sketch(file, lap, fitted.placing, fitted.track.size)
    return Imported(fitted.track, notes, sketch, fitted.draft)


def name_of(lap: Lap) -> str:
    """What most of it is called. A map's pieces are often named after corners."""
    lengths: Counter[str] = Counter()
    for piece in lap.way.pieces:
        lengths[piece.name] += round(piece.line.length * 1000)
    name, length = lengths.most_common(1)[0]
    return name if 2 * length > lengths.total() else ""


def _notes(source: Source, lap: Lap) -> list[Message]:
    way, what = lap.way, _what(source, lap)
    used = sum(piece.parts for piece in way.pieces)
    notes = [Message("Read {what}.", what=what), *source.notes]
    if way.width or way.pieces[0].is_middle:
        notes.append(bands.FOLLOWED)
    if used > 1 and not way.width:
        notes[0] = Message("Joined {count} pieces into {what}.", count=used, what=what)
    if lap.take.startswith("way-out"):
        notes.append(Message("The line comes back along itself. The way out was taken."))
    if lap.start_line:
        notes.append(Message("The short line across the road was taken as the start."))
    if way.whole is not None and lap.measure.passes > 1.05:
        laps = round(float(lap.measure.passes), 1)
        notes.append(Message("The line is {laps} laps long. One whole lap was taken.", laps=laps))
    if way.widest_gap > extent_of(lap.line) / 50:
        share = max(round(100 * way.widest_gap / curves.length(lap.line)), 1)
        notes.append(Message("A gap of {percent} % of the way was bridged.", percent=share))
    notes.append(Message("Spurs too small for a road left out: {count}.", count=lap.spurs))
    taken = {"", *(piece.name for piece in way.pieces)}
    longest = sorted(source.pieces, key=lambda piece: -piece.line.length)
    names = list(dict.fromkeys(excerpt(each.name) for each in longest if each.name not in taken))
    count = max(len(source.pieces) - used - bool(lap.start_line), 0)
    listed = "{} ({})".format(count, ", ".join(names[:3] + ["…"] * (len(names) > 3)))
    return [*notes, Message("Other lines left out: {count}.", count=listed if names else count)]


def _what(source: Source, lap: Lap) -> Message:
    what = Message("a lap") if lap.way.closed else Message("a sprint")
    if not (unit := source.unit_at(lap.line[0])):
        return what
    metres = unit * curves.length(lap.line if lap.spurs else lap.way.points, lap.way.closed)
    distance = Message("{number} m", number=round(metres))
    if metres >= 1000:
        distance = Message("{number} km", number=round(metres / 1000, 1))
    return Message("{what} of {distance}", what=what, distance=distance)


def _sketch(file: Source, lap: Lap, placing: Placing, size: tuple[int, int]) -> Sketch:
    def shown(points: Floats) -> list[Line]:
        line = shapely.LineString(placing(points))
        seen = shapely.clip_by_rect(line, -_MARGIN, -_MARGIN, size[0] + _MARGIN, size[1] + _MARGIN)
        parts = shapely.get_parts(shapely.simplify(seen, 0.03, preserve_topology=False))
        return [shapely.get_coordinates(part).round(2).tolist() for part in parts]

    others = [part for piece in file.pieces for part in shown(piece.points)]
    others = others[: np.searchsorted(np.cumsum(list(map(len, others))), _MOST_SHOWN) + 1]
    whole = np.vstack([lap.line, lap.line[:1]]) if lap.way.closed else lap.line
    return Sketch(size, shown(whole)[0], others)
