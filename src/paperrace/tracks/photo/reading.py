"""From a photo's bytes to a draft, with the straightened picture and any doubt."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message
from paperrace.core.track import Track
from paperrace.solver import walk
from paperrace.tracks import curves
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft, Place
from paperrace.tracks.photo import pixels
from paperrace.tracks.photo.crossing import Way, find_way
from paperrace.tracks.photo.decoding import decode
from paperrace.tracks.photo.grid import Grid, find_grid
from paperrace.tracks.photo.ink import Ink, find_ink
from paperrace.tracks.photo.marks import Marks, find_marks, outline
from paperrace.tracks.photo.moves import find_moves
from paperrace.tracks.photo.pixels import CELL, Image
from paperrace.tracks.photo.road import Doubt, Flaw, Road, find_road, long_lines, running_off
from paperrace.tracks.photo.strokes import Stroke, find_strokes

_MARGIN = 2
_MUCH_RACING = 0.2
"""Of all the ink."""


@dataclass(frozen=True)
class Reading:
    draft: Draft
    picture: bytes
    """A JPEG that covers the draft's sheet exactly."""
    doubt: Message | None
    grid: Grid
    corner: tuple[int, int]
    """The draft's top left, in cells of the grid."""
    notes: list[Message]
    """What the paper did not show, and was chosen."""


@dataclass
class _Tracing:
    """In cells from the grid's top left."""

    edges: list[Image]
    doubts: list[Doubt]
    marks: Marks = field(default_factory=Marks)
    road: Road | None = None
    rings: list[Image] = field(default_factory=list)
    """The edges with their gaps closed."""
    way: Way | None = None


def read(data: bytes, name: str) -> Reading:
    upright = decode(data)
    photo = np.array(ImageOps.expand(upright, max(64 - min(upright.size), 0)))
    grey = cv2.transform(photo.astype(np.float32), np.array([[0.4, 0.45, 0.15]]))
    grid = find_grid(grey)
    if grid is None:
        raise BadInput(
            "no-grid",
            "No squared paper was found. The photo must show at least ten squares each way, "
            "sharp and in good light.",
        )
    tracing = _traced(grey, grid)

    # Keep the part of the sheet that is drawn on.
    spots = np.vstack([*tracing.edges, *(spot for _, spot in tracing.doubts[:1])])
    low = np.floor(spots.min(axis=0)).astype(int) - _MARGIN
    high = np.minimum(np.ceil(spots.max(axis=0)).astype(int) + _MARGIN, low + limits.SHEET)
    (left, top), (right, bottom) = low.tolist(), high.tolist()

    def on_sheet(line: Image) -> list[Place]:
        return [(round(x - left, 2), round(bottom - y, 2)) for x, y in line.tolist()]

    draft, doubt = _drafted(tracing, on_sheet, Draft(name=name, size=(right - left, bottom - top)))
    if tracing.doubts:
        flaw, spot = tracing.doubts[0]
        x, y = on_sheet(spot[None])[0]
        doubt = flaw.worded((round(x), round(y)))
    picture = io.BytesIO()
    Pillow.fromarray(grid.straighten(photo)).transform(
        ((right - left) * CELL, (bottom - top) * CELL),
        Pillow.Transform.EXTENT,
        (left * CELL, top * CELL, right * CELL, bottom * CELL),
        fillcolor="white",
    ).save(picture, "JPEG", quality=80)
    return Reading(draft, picture.getvalue(), doubt, grid, (left, top), _choices(tracing.marks))


def _choices(marks: Marks) -> list[Message]:
    notes = []
    if not marks.lines:
        notes.append(Message("No start line was found, so a place was chosen for it."))
    if marks.arrow is None:
        notes.append(Message("No arrow was found, so the direction is a guess."))
    return notes


def _drafted(
    tracing: _Tracing, on_sheet: Callable[[Image], list[Place]], blank: Draft
) -> tuple[Draft, Message | None]:
    """With the reason why it cannot be driven, if it cannot."""
    marks, way = tracing.marks, tracing.way
    is_lap = way.closed if way else tracing.road is not None and tracing.road.is_circuit
    start, finish, *_ = [*on_sheet(np.array(marks.lines[: 1 if is_lap else 2])), None, None]
    islands = list(map(on_sheet, marks.islands))

    def with_road(**road: object) -> Draft:
        return Draft.model_validate(
            dict(blank) | {"start": start, "finish": finish, "islands": islands} | road
        )

    draft = with_road(edges=list(map(on_sheet, tracing.edges)))
    # The way round is told with the gaps closed, so that it holds once a person closes them.
    tried = with_road(edges=list(map(on_sheet, tracing.rings)))
    track = _built(tried)
    if way and (isinstance(track, Message) or len(track.gates) < 2):
        halves = way.line[:, 2].clip(0.1).round(2).tolist()
        line = [(*spot, half) for spot, half in zip(on_sheet(way.line[:, :2]), halves, strict=True)]
        draft = tried = with_road(line=line, closed=way.closed)
        track = _built(draft)
    if marks.arrow is not None and isinstance(track, Track):
        draft = draft.model_copy(update={"reverse": _is_against(on_sheet(marks.arrow), track)})
    track = track if draft == tried else _built(draft)
    return draft, track if isinstance(track, Message) else None


def _built(draft: Draft) -> Track | Message:
    try:
        return build(draft)
    except BadInput as error:
        return error.message


def _traced(grey: Image, grid: Grid) -> _Tracing:
    ink = find_ink(grey, grid)
    tracing = _from_strokes(find_strokes(ink), ink, grid)
    moves = find_moves(ink.clear)
    if (moves & ink.clear).sum() > _MUCH_RACING * ink.clear.sum():
        bare = ink.without(moves)
        with suppress(BadInput):
            retraced = _from_strokes(find_strokes(bare, moves), bare, grid)
            # An edge can pass for moves, but then no road is left round them.
            if retraced.road is not None and (retraced.road.depth[moves] > 0.4).mean() > 0.5:
                # An island or the start line may have gone with them.
                return replace(retraced, doubts=[(Flaw.RACED, retraced.edges[0][0])])
    return tracing


def _from_strokes(strokes: list[Stroke], ink: Ink, grid: Grid) -> _Tracing:
    lines = long_lines(strokes, grid)
    if not lines:
        raise BadInput(
            "no-ink", "The squares were found, but no track. Draw its two edges with a dark pen."
        )
    road = find_road(lines, grid, ink.clear)
    if road is None or road.length < 0.5 * lines[0].length:
        return _as_drawn([line for line in lines if line.length > lines[0].length / 4], grid)

    marks = find_marks(ink.clear, strokes, road)
    if not marks.lines and road.is_circuit:
        marks.lines = find_marks(ink.faint, strokes, road).lines
    outer = outline(max(pixels.contours(road.mask), key=len))
    grass = pixels.grown(pixels.filled(road.mask) & ~road.mask, pixels.square(2))
    holes = [outline(each) for each in pixels.contours(grass) if cv2.contourArea(each) > CELL**2]
    edges = [piece for ring in (outer, *holes) for piece in _without(ring, road.gaps)]
    tracing = _Tracing(edges or [outer], road.doubts + marks.doubts, marks, road, [outer, *holes])
    way = find_way(road)
    if isinstance(way, Way):
        tracing.way = way.leading_from(marks.lines[0]) if marks.lines else way
    elif way is not None:
        tracing.doubts.append(way)
    return tracing


def _as_drawn(lines: list[Stroke], grid: Grid) -> _Tracing:
    """The long lines as they are, for a person to mend."""
    edges = [
        piece
        for line in lines
        for piece in _without(curves.resampled(line.points, False, 0.4), list(line.gaps))
    ]
    doubts = [*running_off(lines, grid), (Flaw.NO_ROAD, lines[0].points[0])]
    return _Tracing(edges or [lines[0].points], doubts)


def _without(line: Image, gaps: list[Image]) -> list[Image]:
    """The pieces of a line that were truly drawn."""
    if not gaps:
        return [line]
    blank = np.vstack([curves.resampled(gap, False, 0.1)[2:-2] for gap in gaps])
    missing = curves.gaps_to(line, blank) < 0.25
    if missing.any() and np.allclose(line[0], line[-1]):
        line, missing = (np.roll(each[:-1], -missing.argmax(), axis=0) for each in (line, missing))
    cuts = np.flatnonzero(np.diff(missing)) + 1
    runs = zip(np.split(line, cuts), np.split(missing, cuts), strict=True)
    return [piece for piece, gone in runs if not gone[0] and len(piece) > 3]


def _is_against(arrow: list[Place], track: Track) -> bool:
    """Whether an arrow points back along the nearest part of the way round."""
    tail, tip = np.array(arrow)
    path = np.array(walk(track).points, dtype=np.float64)
    here = curves.norms(path - (tail + tip) / 2).argmin()
    behind, ahead = curves.at(path, False, here + np.array([-3.0, 3.0]))
    return bool((ahead - behind) @ (tip - tail) < 0)
