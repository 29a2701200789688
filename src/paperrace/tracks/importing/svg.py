"""A circuit drawn in Inkscape or the like, among its labels, arrows and background."""

import io
import re
from dataclasses import replace
from functools import reduce
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
import svgelements

from paperrace.core import limits
from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message
from paperrace.tracks import curves
from paperrace.tracks.importing import bands, source
from paperrace.tracks.importing.check import is_frame
from paperrace.tracks.importing.source import PIT_LANE, SCENERY, SIDE_ROAD, Piece, Source, extent_of
from paperrace.tracks.importing.tags import is_pit_lane

_MOST_ELEMENTS = 5_000
_MOST_PATH_LETTERS = 500_000
_MOST_KNOTS = 500
_SHAPES = {"path", "polyline", "polygon", "circle", "ellipse", "rect", "line"}
_KEPT = {"svg", "g", "a", "switch", *_SHAPES}
"""The library sees nothing else: `use` can multiply without end, and `image` names files."""
_OWN_SHEET = "{*}g[@transform]/{*}g[@stroke-linecap='round'][@fill-rule='evenodd']//{*}text"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def from_svg(root: Element) -> Source:
    if root.get("role") == "img" and root.findall(_OWN_SHEET):
        raise BadInput("own-sheet", "This is a sheet from the game. Type the code that is on it.")
    _make_plain(root)
    try:
        drawing = svgelements.SVG.parse(io.BytesIO(tostring(root)), on_error="raise")
        shown = [each for each in drawing.elements() if _is_shown(each)]
        shapes = [(shape, lines) for shape in shown if (lines := _lines(shape))]
        pens = [float(each.stroke_width or 1) if _paints(each.stroke) else 0 for each, _ in shapes]
    except Exception:  # The library has no error type of its own.
        raise BadInput(
            "bad-svg", "The SVG has a path or a transform that cannot be read."
        ) from None
    if not shapes:
        raise source.no_line()
    source.check_finite(line for _, lines in shapes for line in lines)
    extents = [max(map(extent_of, lines)) for _, lines in shapes]
    large = [index for index, extent in enumerate(extents) if extent >= max(extents) / 5]
    widest = max(pens[index] for index in large)
    pieces: list[Piece] = []
    solid: list[Piece] = []
    roads: list[shapely.Polygon] = []
    middles: list[Piece] = []
    for index, (shape, lines) in enumerate(shapes):
        is_area = _paints(shape.fill) and all(Piece(line).closed for line in lines)
        if is_area and index in large and len(roads) < bands.MOST_PARTS:
            found = _roads(lines, is_outlined=bool(pens[index]))
            if middle := [line for road in found for line in bands.centre_lines(road)]:
                middles += [Piece(line, is_middle=True) for line in middle]
                roads += found
                continue
        if is_area and not pens[index]:
            solid += map(Piece, lines)
            continue
        weight = max(pens[index] / widest, 0.1) ** 0.5 if widest > 0 else 1
        if is_pit_lane({"name": f"{shape.id} {shape.values.get(_LABEL)}"}):
            weight *= PIT_LANE
        if weight < 1 and index in large and all(not np.ptp(each, axis=0).all() for each in lines):
            weight = SIDE_ROAD  # A plot's axes and grid.
        pieces += [Piece(line, weight=min(weight, 1)) for line in lines]
    # What is drawn on a filled road, such as its sectors or its kerbs, is scenery.
    paved = shapely.union_all([road.buffer(bands.mean_width(road) / 2) for road in roads])
    shapely.prepare(paved)
    pieces = [replace(p, weight=SCENERY) if paved.contains(p.line) else p for p in pieces]
    pieces = _with_scenery(middles + pieces, solid)
    return Source(pieces, is_drawing=True)


def _checked_amount(elements: list[Element], before: tuple[int, int]) -> tuple[int, int]:
    letters = before[1] + sum(len(each.get("d", "") + each.get("points", "")) for each in elements)
    limits.at_most(_MOST_ELEMENTS, before[0] + len(elements), Message("SVG elements"))
    limits.at_most(_MOST_PATH_LETTERS, letters, Message("letters of SVG path data"))
    return before[0] + len(elements), letters


def _make_plain(root: Element) -> None:
    """Leave only shapes and style sheets, with each clone of plain shapes written out."""
    elements = list(root.iter())
    amount = _checked_amount(elements, (0, 0))
    for element in elements:
        element.tag = element.tag.rpartition("}")[2]
    by_id = {f"#{each.get('id')}": each for each in elements}
    clones = []
    for use in (each for each in elements if each.tag == "use"):
        original = by_id.get(use.get("href") or use.get("{http://www.w3.org/1999/xlink}href", ""))
        if original is not None and original.find(".//use") is None and original.tag != "use":
            amount = _checked_amount(list(original.iter()), amount)
            clones.append((use, original))
    for element in elements:
        element[:] = [child for child in element if child.tag in {*_KEPT, "use"}]
    for use, original in clones:
        shift = f"translate({use.attrib.pop('x', 0)} {use.attrib.pop('y', 0)})"
        use.set("transform", f"{use.get('transform', '')} {shift}")
        use[:] = original[:] if original.tag == "symbol" else [original] * (original.tag in _KEPT)
    for element in root.iter():
        is_empty = element.tag == "path" and "d" not in element.attrib
        element.tag = "g" if element.tag == "use" or is_empty else element.tag
    # A style sheet applies wherever it stands, but the library reads in order.
    root[:0] = [each for each in elements if each.tag == "style"]
    # The size on the page makes no difference here, and may be in units that only a browser knows.
    box = re.split(r"[\s,]+", root.get("viewBox", "").strip())
    root.attrib["width"], root.attrib["height"] = box[2:] if len(box) == 4 else ["1000"] * 2


def _paints(colour: Any) -> bool:
    return colour is not None and colour.value is not None and colour.alpha > 0


def _is_shown(element: Any) -> bool:
    return (
        isinstance(element, svgelements.Shape)
        and element.values.get("visibility") not in ("hidden", "collapse")
        and not re.fullmatch(r"0*\.?0+%?", str(element.values.get("opacity")))
    )


def _lines(shape: svgelements.Shape) -> list[Floats]:
    lines = []
    for subpath in abs(svgelements.Path(shape)).as_subpaths():
        points: list[tuple[float, float]] = []
        for segment in subpath:
            if isinstance(segment, svgelements.Move | svgelements.Linear):
                points.append((segment.end.x, segment.end.y))
            else:
                points += map(tuple, segment.npoint(np.linspace(0, 1, 17)[1:]))
        line = np.array(points, dtype=np.float64).reshape(-1, 2) * (1, -1)
        if len(line) > 1 and extent_of(line):
            if np.abs(line[0] - line[-1]).max() < extent_of(line) / 1000:
                line[-1] = line[0]
            lines.append(line)
    return lines


def _roads(rings: list[Floats], *, is_outlined: bool) -> list[shapely.Polygon]:
    """Of a filled shape. One with a pen's line round it and no hole is more likely a lap."""
    longest = sorted(rings, key=extent_of, reverse=True)[: 2 * bands.MOST_HOLES]
    if len(curves.crossings(np.vstack(longest), False, _MOST_KNOTS)) > _MOST_KNOTS:
        return []  # Hatching or a scribble, which would take minutes to untangle.
    areas = shapely.make_valid(list(map(shapely.Polygon, longest)), method="structure")
    found = bands.roads_in(reduce(shapely.symmetric_difference, areas))
    return [road for road in found if road.interiors or not is_outlined]


def _with_scenery(drawn: list[Piece], solid: list[Piece]) -> list[Piece]:
    """Frames are scenery. So are filled shapes, where something of some size is drawn in line."""
    pieces = drawn + solid
    extents = np.array([extent_of(piece.points) for piece in pieces])
    scenery = np.zeros(len(pieces), bool)
    for index in np.argsort(-extents)[:20]:
        sizeable = [pieces[each] for each in np.flatnonzero(extents > extents[index] / 8)]
        scenery[index] = pieces[index].closed and is_frame(pieces[index].points, sizeable)
    largest = extents[~scenery].max()
    scenery |= (extents < largest / 6) & [piece.closed for piece in pieces]
    boxes = shapely.envelope([piece.line for piece in pieces])
    lines = shapely.GeometryCollection([*boxes[: len(drawn)][~scenery[: len(drawn)]]])
    if lines.envelope.area > shapely.area(boxes[~scenery]).max() / 6:
        scenery[len(drawn) :] |= extents[: len(drawn)].max() > largest / 5
    return [replace(each, weight=SCENERY) if scenery[n] else each for n, each in enumerate(pieces)]
