"""Pick the road from among the strokes on a page, and say what speaks against it.

Every way in which long strokes could bound a road is tried. The one that accounts for the most
line wins, so the binding, the writing and a scrap of another drawing are left over.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import combinations, combinations_with_replacement

import cv2
import numpy as np

from paperrace.core.errors import Message
from paperrace.core.geometry import Point
from paperrace.tracks import curves
from paperrace.tracks.photo import pixels
from paperrace.tracks.photo.grid import Grid
from paperrace.tracks.photo.pixels import CELL, Image, at
from paperrace.tracks.photo.skeleton import SPACING
from paperrace.tracks.photo.strokes import LONG, Stroke

_MOST_EDGES = 12
_MOST_LAYERS = 5
_WIDEST = 15
"""Of a road, in cells."""
_WIDEST_LONE = 8.5
"""A single ring that is wider is a circuit's edge rather than a sprint."""
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Flaw(Enum):
    GAP = Message("An edge has a gap at {point}, or is too pale there.")
    RUNS_OFF = Message("An edge runs off the picture or the squared paper at {point}.")
    NO_ROAD = Message("Lines were found, but no two that run side by side as a road.")
    NO_SQUARES = Message("The squares could not be followed under all of the track.")
    RIVAL = Message("The line at {point} may belong to another track.")
    STRAY_LINE = Message("A long line at {point} was left out.")
    TANGLE = Message("An edge could not be told from the other lines near {point}.")
    RACED = Message(
        "Lines like the moves of a race were left out, and may have hidden a part of the track."
    )
    MAYBE_ISLAND = Message("The mark at {point} was left out, but may be an island.")
    FORK = Message("Roads meet at {point}, and the way on is not clear.")
    SHADED = Message("The shaded patch at {point} was taken for an island.")

    def worded(self, point: Point) -> Message:
        """Only one that names its point carries it, for the editor to mark."""
        template = self.value.template
        return Message(template, point=point) if "{point}" in template else self.value


Doubt = tuple[Flaw, Image]
"""What is wrong, and where."""


@dataclass
class Road:
    mask: Image
    depth: Image
    """Cells from the nearest edge."""
    edges: list[Stroke]
    """The strokes that bound it."""
    gaps: list[Image]
    is_circuit: bool
    doubts: list[Doubt] = field(default_factory=list)
    middle: float = 0
    """The length of a line that runs down its middle."""

    @property
    def length(self) -> float:
        return sum(edge.length for edge in self.edges)

    @property
    def merit(self) -> float:
        """A whole drawing goes before a longer one that is only partly in the picture."""
        runs_off = any(flaw is Flaw.RUNS_OFF for flaw, _ in self.doubts)
        return (self.length + self.middle - sum(map(_width, self.gaps))) * (0.6 if runs_off else 1)


def long_lines(strokes: list[Stroke], grid: Grid) -> list[Stroke]:
    """Those that could be edges: neither writing, nor the border of the page or of its squares."""
    inland = pixels.distance_to(~np.pad(grid.seen, 1))[1:-1, 1:-1]

    def is_border(stroke: Stroke) -> bool:
        steps = np.abs(stroke.points[10:] - stroke.points[:-10])
        ruled = (steps.min(axis=1) < 0.2).mean() > 0.8
        return bool(ruled and (at(inland, stroke.points) < 1.2).mean() > 0.6)

    long = [each for each in strokes if each.length > LONG and each.is_smooth]
    return [each for each in long if not is_border(each)][:_MOST_EDGES]


def find_road(lines: list[Stroke], grid: Grid, ink: Image) -> Road | None:
    shape = grid.paper.shape
    roads = [*_rings(lines, shape), *_open_sprints(lines, shape)]
    for road in roads:
        road.doubts[:0] = running_off(road.edges, grid)
    if not roads:
        return None
    best = max(roads, key=lambda road: road.merit)
    best.doubts += [_break(gap, ink) for gap in best.gaps]
    if (unknown := np.argwhere(best.mask & ~grid.known)).size > CELL**2:
        best.doubts.append((Flaw.NO_SQUARES, unknown[len(unknown) // 2, ::-1] / CELL))
    for other in roads:
        apart = [edge for edge in other.edges if edge not in best.edges]
        if apart and not other.doubts and other.merit > 0.7 * best.merit:
            best.doubts.append((Flaw.RIVAL, _middle(apart[0])))
    others = [line for line in lines if line not in best.edges]
    best.doubts += _unexplained(best, [line for line in others if not _is_dashed(line, best, ink)])
    return best


def _break(gap: Image, ink: Image) -> Doubt:
    """It is a gap only if the pen stops at an end of it, and did not just lead elsewhere."""
    turns = np.linspace(0, 2 * np.pi, 60)
    around = 0.8 * np.column_stack([np.cos(turns), np.sin(turns)])
    arms = [np.count_nonzero(np.diff(at(ink, end + around))) // 2 for end in gap]
    return Flaw.GAP if min(arms) < 2 else Flaw.TANGLE, gap.mean(axis=0)


def _is_dashed(line: Stroke, road: Road, ink: Image) -> bool:
    """As down the middle of a street."""
    inked = at(pixels.grown(ink, pixels.square(3)), line.points)
    breaks = np.count_nonzero(np.diff(inked)) / 2
    return bool(breaks > line.length / 5 and at(road.mask, line.points).mean() > 0.9)


def running_off(lines: list[Stroke], grid: Grid) -> list[Doubt]:
    inland = pixels.distance_to(~np.pad(grid.paper, 1))[1:-1, 1:-1]
    ends = [end for line in lines for pair in line.shut().gaps for end in pair]
    outermost = [line.points[at(inland, line.points).argmin()] for line in lines]
    spots = [end for end in ends if at(inland, end) < 0.7]
    spots += [spot for spot in outermost if at(inland, spot) < 0.2]
    return [(Flaw.RUNS_OFF, spot) for spot in spots]


def _middle(stroke: Stroke) -> Image:
    return np.asarray(stroke.points[len(stroke.points) // 2])


def _width(pair: Image) -> float:
    return float(np.hypot(*(pair[0] - pair[1])))


def _can_shut(line: Stroke) -> bool:
    return line.closed or _width(line.ends) < line.length / 3.5


def _rings(lines: list[Stroke], shape: tuple[int, ...]) -> Iterator[Road]:
    """Each ring as the outer edge, with the rings that lie in it or cross it."""
    rings = {line: line.shut() for line in lines if _can_shut(line)}
    for outer, ring in rings.items():
        inside = pixels.filled(pixels.drawn([ring.points], shape))
        group = [
            line
            for line in rings
            if line is outer
            or (share := at(inside, line.points).mean()) > 0.9
            or (share > 0.25 and _crosses_itself(ring))
        ]
        road = _paved([rings[line].points for line in group], group, shape)
        road = _round_a_middle(group, rings, shape) or road
        if road is None:
            continue
        road.gaps = [gap for line in road.edges for gap in rings[line].gaps]
        # An edge may stop where it passes under another stretch, or at a sprint's open end.
        road.gaps = [gap for gap in road.gaps if at(road.depth, gap.mean(axis=0)) < 0.8]
        if not outer.closed and not road.is_circuit and _is_mouth(outer.ends, outer.headings, road):
            road.gaps = [gap for gap in road.gaps if gap is not outer.ends]
        road.gaps = [gap for gap in road.gaps if not _is_underpass(gap, road.edges)]
        yield road


def _round_a_middle(
    group: list[Stroke], rings: dict[Stroke, Stroke], shape: tuple[int, ...]
) -> Road | None:
    """Of three rings that run side by side, the middle one is painted on the road."""
    for middle in group[1:3] if len(group) > 2 else ():
        rest = [line for line in group if line is not middle]
        road = _paved([rings[line].points for line in rest], rest, shape)
        if road is None or not road.is_circuit:
            continue
        depth = at(road.depth, middle.points)
        if middle.length > road.length / 3 and (depth > 0.25 * road.depth.max()).mean() > 0.9:
            road.middle = middle.length
            return road
    return None


def _crosses_itself(line: Stroke) -> bool:
    spots = line.points[::2]
    return bool((_far_along(len(spots)) & (curves.norms(spots[:, None] - spots) < 0.4)).any())


def _far_along(count: int) -> Image:
    """For each two points of a ring, whether they are on different stretches."""
    steps = np.abs(np.subtract.outer(np.arange(count), np.arange(count)))
    return np.asarray(np.minimum(steps, count - steps) > 25)


def _meet(a: Stroke, b: Stroke) -> bool:
    return bool(curves.gaps_to(a.points[::2], b.points[::2]).min() < 0.8)


def _is_underpass(gap: Image, edges: list[Stroke]) -> bool:
    """Both ends stop at lines that run across them."""
    way = (gap[1] - gap[0]) / max(_width(gap), 1e-9)
    points = np.vstack([edge.points for edge in edges])
    for end in gap:
        aside = curves.cross(way, points[curves.norms(points - end) < 1.3] - end)
        if aside.min(initial=0) > -0.7 or aside.max(initial=0) < 0.7:
            return False
    return True


def _is_mouth(ends: Image, headings: Image, road: Road) -> bool:
    """Two edges that stop side by side."""
    return bool(headings[0] @ headings[1] > 0.2 and _width(ends) < 3 * road.depth.max() + 1)


def _open_sprints(lines: list[Stroke], shape: tuple[int, ...]) -> Iterator[Road]:
    for a, b in combinations([line for line in lines if not line.closed], 2):
        order = min([0, 1], [1, 0], key=lambda order: curves.norms(a.ends - b.ends[order]).sum())
        mouths = [np.array([a.ends[end], b.ends[order[end]]]) for end in (0, 1)]
        facing = [np.array([a.headings[end], b.headings[order[end]]]) for end in (0, 1)]
        if _width(a.ends) + _width(b.ends) < sum(map(_width, mouths)) and _meet(a, b):
            # At a sharp crossing the strokes may have changed edges.
            mouths, facing = [a.ends, b.ends], [a.headings, b.headings]
        elif (
            b.length < 0.4 * a.length
            or np.median(curves.gaps_to(b.points[::5], a.points)) > _WIDEST
        ):
            continue
        road = _paved([a.points, b.points, *mouths], [a, b], shape)
        if road is None or len(road.edges) < 2:
            continue
        road.gaps = [*a.gaps, *b.gaps]
        for mouth, headings in zip(mouths, facing, strict=True):
            if not _is_mouth(mouth, headings, road):
                road.gaps.append(mouth)
        road.gaps = [gap for gap in road.gaps if not _is_underpass(gap, road.edges)]
        yield road


def _paved(outlines: list[Image], lines: list[Stroke], shape: tuple[int, ...]) -> Road | None:
    """What lies one line in from the outside, if that is long and narrow as a road is."""
    outlines = [*outlines, *_kisses(lines)]
    faces, areas = pixels.pieces(np.pad(~pixels.drawn(outlines, shape), 1, constant_values=1), 4)
    mask = pixels.grown(_road_faces(faces, areas)[faces], _CROSS)[1:-1, 1:-1]
    # Where lines cross they leave slivers, and pinholes.
    mask = pixels.opened(~pixels.opened(~mask, pixels.square(3)), pixels.square(5))
    # A pond in the infield lies three lines in too, but is no part of the road.
    labels, sizes = pixels.pieces(mask)
    mask &= labels == 1 + sizes[1:].argmax() if mask.any() else False
    depth = pixels.distance_to(~mask)
    width, area = 2 * float(depth.max()), mask.sum() / CELL**2
    reach = pixels.grown(mask, pixels.square(5)) & (depth < 0.5)
    edges = [line for line in lines if at(reach, line.points).mean() > 0.5]
    is_circuit = (pixels.filled(mask).sum() / CELL**2 - area) > max(0.04 * area, 4)
    widest = _WIDEST if len(edges) > 1 else _WIDEST_LONE
    if not 1 < width < widest or area < (2.5 if is_circuit else 3.5) * width**2:
        return None
    return Road(mask, depth, edges, [], bool(is_circuit))


def _kisses(lines: list[Stroke]) -> Iterator[Image]:
    """Where two lines cross at a sharp angle, the strokes may turn back just short of meeting."""
    for a, b in combinations_with_replacement(lines, 2):
        spots, others = a.points[::2], b.points[::2]
        apart = curves.norms(spots[:, None] - others)
        if a is b:
            apart[~_far_along(len(spots))] = _WIDEST
        nearest = apart.min(axis=1)
        parts = np.minimum(np.roll(nearest, 5), np.roll(nearest, -5)) > nearest + 0.8
        for index in np.flatnonzero(parts & (nearest < 1)):
            if nearest[index] == nearest[max(index - 3, 0) : index + 4].min():
                yield np.array([spots[index], others[apart[index].argmin()]])


def _road_faces(faces: Image, areas: Image) -> Image:
    """Road and grass take turns from the outside in, but for the square where stretches cross."""
    lines_in = np.full(len(areas), -1)
    lines_in[faces[0, 0]] = 0
    for layer in range(_MOST_LAYERS):
        shore = faces[pixels.grown((lines_in == layer)[faces], pixels.square(9))]
        beyond = (np.bincount(shore, minlength=len(areas)) > 20 * CELL) & (lines_in < 0)
        beyond[0] = False
        if not beyond.any():
            break
        lines_in[beyond] = layer + 1
    is_road = (lines_in > 0) & (lines_in % 2 == 1)
    is_grass = (lines_in >= 0) & ~is_road
    for face in np.flatnonzero(is_grass & (lines_in > 0) & (areas < (_WIDEST_LONE * CELL) ** 2)):
        # Such a square meets other grass at its corners.
        near = pixels.distance_to(faces == face) < 0.8
        _, corners = pixels.pieces(near & is_grass[faces] & (faces != face))
        is_road[face] = len(corners[1:]) > 2
    return np.asarray(is_road)


def _unexplained(road: Road, others: list[Stroke]) -> Iterator[Doubt]:
    """Long lines that may be a part of the track: on the road, or all along it."""
    afield = pixels.distance_to(road.mask) > 1.5
    for edge in road.edges:
        if len(lost := edge.points[at(afield, edge.points)]) * SPACING > LONG:
            yield Flaw.STRAY_LINE, lost[len(lost) // 2]
    for line in others:
        if (at(road.depth, line.points) > 0.5).sum() * line.length / len(line.points) > 1.2 * LONG:
            yield Flaw.STRAY_LINE, _middle(line)
    if road.is_circuit:
        inside = pixels.filled(road.mask)
        others = [line for line in others if line.closed or at(inside, line.points).mean() > 0.5]
    if others:
        shore = np.vstack([each.points[::5] for each in road.edges])
        beside = curves.gaps_to(shore, np.vstack([line.points[::3] for line in others])) < 7
        if beside.mean() > (0.6 if road.is_circuit else 0.45):
            nearest = min(others, key=lambda line: float(curves.gaps_to(shore, line.points).mean()))
            yield Flaw.STRAY_LINE, _middle(nearest)
