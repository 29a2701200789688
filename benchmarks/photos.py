"""Read simulated photos of known tracks, and count the grid points that come out right."""

import argparse
import io
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np
import shapely
from PIL import Image

from paperrace.core.errors import BadInput
from paperrace.core.rules import Rules
from paperrace.solver import solve
from paperrace.tracks import curves
from paperrace.tracks.drafts.building import build
from paperrace.tracks.generation import generate
from paperrace.tracks.photo.pixels import CELL
from paperrace.tracks.photo.reading import read
from paperrace.tracks.recipe import DIFFICULTIES

PIXELS, MARGIN, PHOTO = 32, 7, (1350, 1800)
SMALL = 800
UNDER_PEN = 0.05
"""Half the width of the pen's line, in cells."""
GRIDS = [(150, 180, 220), (175, 200, 230), (165, 165, 170), (190, 190, 195)]
PENS = [(25, 25, 30), (30, 45, 140), (85, 85, 90), (170, 40, 40)]
CROSSINGS = (
    "eight with two infields",
    "eight drawn through",
    "eight with a bridge",
    "loop in the infield",
    "sprint with a loop",
)
WHOLE = (
    "plain",
    "pale pen",
    "uneven ruling",
    "notebook",
    "close-up",
    "island and arrow",
    "closed sprint",
    "open sprint",
    "marked sprint",
    "small picture",
    "steep slant",
    "short strokes",
    "along the ruling",
    "chequered start",
    "dashed middle",
    *CROSSINGS,
)
FLAWS = {
    "gap in the outer edge": "has a gap",
    "gap in the inner edge": "has a gap",
    "no squares": "No squared paper",
    "cut off": "runs off",
    "raced on": "moves of a race",
    "one edge": "no two that run side by side",
}
"""With the reason that is true of each."""


@dataclass
class Drawing:
    """In cells of the paper, with y down."""

    size: np.ndarray
    edges: list
    road: shapely.Polygon
    start: np.ndarray | None = None
    """The ends of a line across the road."""
    gap: np.ndarray | None = None
    clockwise: bool = False
    is_circuit: bool = True
    crosses: bool = False
    marks: list = field(default_factory=list)
    """Other lines that the pen draws."""


@dataclass
class Photo:
    data: bytes
    drawing: Drawing
    on_paper: np.ndarray
    """For each pixel, its place on the paper."""


def _wobbly(chance, ring):
    ring = curves.resampled(np.array(ring), True, 0.2)
    wobble = curves.blurred(chance.normal(size=ring.shape), True, 60)
    return ring + wobble / wobble.std() * 0.07


def _closed(chance, ring):
    """The pen is lifted a little early, or runs on beside its beginning."""
    ring, extra = np.roll(ring, chance.integers(len(ring)), axis=0), chance.integers(-2, 9)
    if extra <= 0:
        return ring[: len(ring) + extra]
    return np.vstack([ring, ring[:extra] + np.linspace((0, 0), chance.normal(0, 0.2, 2), extra)])


def _crossing_line(chance, kind):
    turns = np.linspace(0, 2 * np.pi, 400, endpoint=False) + np.pi / 2
    if kind == "loop in the infield":
        reach = chance.uniform(7.5, 8.5) + 23 * np.sin(turns)
        return np.column_stack([0.95 * reach * np.cos(turns), 1.2 * reach * np.sin(turns) - 17])
    if kind == "sprint with a loop":
        turns = np.linspace(-np.pi, np.pi, 400)
        return np.column_stack([13 * np.cos(turns), 6.5 * turns - 15 * np.sin(turns)])
    wide, tall = chance.uniform((9, 15), (12, 18))
    line = np.column_stack([wide * np.sin(2 * turns), tall * np.sin(turns)])
    line[:, 0] *= 1 + chance.uniform(-0.2, 0.2) * np.sin(turns)
    return line


def _crossing(chance, kind):
    line = _crossing_line(chance, kind) + np.array((23, 27)) + chance.random(2)
    half, closed = chance.uniform(1.6, 2.3), kind != "sprint with a loop"
    middle = shapely.LinearRing(line) if closed else shapely.LineString(line)
    road = middle.buffer(half, cap_style="flat")
    edges = [line + way * half * curves.left_normals(line, closed) for way in (1, -1)]
    drawing = Drawing(np.array((47, 55)), edges, road, is_circuit=closed, crosses=True)
    if closed:
        drawing.start = np.array([edge[10] for edge in edges])
    if kind == "eight with two infields":
        rings = [_wobbly(chance, ring.coords) for ring in shapely.get_rings(road)]
        drawing.edges = [_closed(chance, ring) for ring in rings]
        drawing.road = shapely.Polygon(rings[0], rings[1:])
    elif kind == "eight with a bridge":
        over = shapely.LineString(line[250:350]).buffer(half)
        for number, edge in enumerate(edges):
            under = 50 + np.flatnonzero(shapely.contains_xy(over, *edge[50:150].T))
            edges[number] = np.vstack([edge[under[-1] :], edge[: under[0] + 1]])
    elif closed:
        drawing.edges = [_closed(chance, curves.resampled(edge, True, 0.2)) for edge in edges]
    return drawing


def _open_sprint(chance, marked):
    down = np.linspace(0, 1, 300)
    sway = np.sin(down * chance.uniform(5, 9) + chance.uniform(0, 6)) * chance.uniform(5, 8)
    line = np.column_stack([20 + sway, 6 + 42 * down]) + chance.random(2)
    aside = curves.left_normals(line, False) * chance.uniform(1.7, 2.4)
    edges = [line + aside, line - aside]
    road = shapely.Polygon(np.vstack([edges[0], edges[1][::-1]]))
    drawing = Drawing(np.array((40, 55)), edges, road, is_circuit=False)
    if marked:
        way = chance.choice([1, -1])
        rungs = np.stack(edges, axis=1)[::way]
        drawing.start = rungs[25]
        # On the road, or beside it.
        share = chance.choice([0.5, 1.35])
        shaft = (rungs[:, 0] * share + rungs[:, 1] * (1 - share))[[45, 62]]
        drawing.marks = [rungs[-25], _arrow(*shaft)]
    return drawing


def _arrow(tail, tip):
    back = (tail - tip) / 4
    aside = back[::-1] * (0.6, -0.6)
    return [tail, tip, tip + back + aside, tip, tip + back - aside]


def _along_the_ruling(chance):
    """Straight edges that lie on the printed lines."""
    x, y = chance.integers((17, 20), (24, 33))
    corners = [(7, 7), (33, 7), (33, y), (x, y), (x, 47), (7, 47)]
    road = shapely.LinearRing(corners).buffer(2, join_style="mitre")
    rings = [np.array(ring.coords) for ring in shapely.get_rings(road)]
    edges = [_closed(chance, curves.resampled(ring, False, 0.2)) for ring in rings]
    return Drawing(np.array((40, 54)), edges, road)


def _short_strokes(chance, edge):
    """The pen is lifted often, and put down a little behind and beside."""
    cuts = np.cumsum(chance.integers(25, 90, len(edge) // 25))
    cuts = [0, *cuts[cuts < len(edge) - 10], len(edge)]
    pieces = [edge[max(a - chance.integers(0, 8), 0) : b] for a, b in pairwise(cuts)]
    return [each + np.linspace(chance.normal(0, 0.12, 2), (0, 0), len(each)) for each in pieces]


def _chequers(start):
    """Two lines that overshoot the edges, and a zigzag between them."""
    along = (start[1] - start[0]) / np.hypot(*(start[1] - start[0]))
    aside, ends = along[::-1] * (0.4, -0.4), start + np.outer((-0.3, 0.3), along)
    zigzag = np.linspace(*start, 14) + np.outer([1, -1] * 7, aside)
    return [ends + aside, ends - aside, zigzag]


def _close_up(chance):
    turns = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    oval = np.column_stack([np.cos(turns), np.sin(turns)])
    radii, middle = chance.uniform((5, 7), (5.6, 8)), np.add((6.5, 9), chance.random(2))
    rings = [_wobbly(chance, middle + oval * each) for each in (radii, radii - 2.9)]
    edges = [_closed(chance, ring) for ring in rings]
    return Drawing(np.array((14, 19)), edges, shapely.Polygon(rings[0], rings[1:]))


def _drawing(chance, seed, kind):
    if kind in CROSSINGS:
        return _crossing(chance, kind)
    if kind in ("open sprint", "marked sprint"):
        return _open_sprint(chance, kind == "marked sprint")
    if kind in ("close-up", "along the ruling"):
        return _close_up(chance) if kind == "close-up" else _along_the_ruling(chance)
    shape = "sprint" if kind == "closed sprint" else "circuit"
    level = DIFFICULTIES[0 if kind == "island and arrow" else seed % 3]
    track = generate(seed, kind=shape, difficulty=level)
    margin = MARGIN if kind == "notebook" else 3

    def placed(spots):
        return np.array(spots) * (1, -1) + (margin, margin + track.size[1])

    rings = [_wobbly(chance, placed(ring)) for ring in track.road]
    road = shapely.Polygon(rings[0], rings[1:])
    drawing = Drawing(np.add(track.size, 2 * margin), [_closed(chance, r) for r in rings], road)
    drawing.is_circuit = track.circuit
    if track.circuit and kind != "one edge" and (kind != "plain" or seed % 2):
        drawing.start = placed(track.gates[-1])
    if kind.startswith("gap"):
        number = int("inner" in kind)
        ring = np.roll(rings[number], chance.integers(len(rings[number])), axis=0)
        drawing.edges[number], drawing.gap = ring[:-22], ring[-11]
    if kind == "one edge":
        del drawing.edges[1:]
    if kind == "short strokes":
        drawing.edges = [piece for edge in drawing.edges for piece in _short_strokes(chance, edge)]
    if kind == "chequered start":
        drawing.marks = _chequers(drawing.start)
    if kind == "dashed middle":
        middle = curves.resampled(rings[0], True, 0.2)
        across = shapely.shortest_line(shapely.points(middle), shapely.LinearRing(rings[1]))
        middle = shapely.get_coordinates(shapely.centroid(across))
        middle = curves.resampled(curves.blurred(middle, True, 30), True, 0.2)
        dashes = [middle[first : first + 6] for first in range(0, len(middle) - 6, 10)]
        drawing.marks = [dash for dash in dashes if shapely.contains_xy(road, dash).all()]
    if kind == "raced on":
        stops = placed(solve(track, Rules.preset(("classic", "vector")[seed % 2])).points)
        cross = np.array([(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)]) / 5
        drawing.marks = [stops, *(stop + cross for stop in stops)]
    return drawing


def _ruled(chance, size, kind):
    """The share of light that the paper gives back."""
    width, height = size * PIXELS
    cover = np.zeros((height, width), np.float32)
    uneven = kind in ("uneven ruling", "notebook")
    bold = chance.choice([1, 1.7]) if uneven else 1
    for sheet in (cover, cover.T) if kind != "no squares" else ():
        for number in range(1, len(sheet) // PIXELS):
            weight = chance.uniform(0.35, 1.1) * (1 if number % 5 else bold) if uneven else 1
            row = number * PIXELS + (round(chance.normal(0, 0.8)) if uneven else 0)
            sheet[row - 1 : row + 1] = np.maximum(sheet[row - 1 : row + 1], 0.8 * weight)
    if kind == "uneven ruling":
        sheet = cover.T if chance.random() < 0.5 else cover
        first = int(chance.uniform(0, 2 / 3) * len(sheet))
        sheet[first : first + len(sheet) // 3] *= chance.uniform(0.1, 0.3)
    return 1 - cover[..., None] * (1 - np.float32(GRIDS[chance.integers(4)]) / 246)


class _Pen:
    def __init__(self, chance, size):
        self.cover = np.zeros(size[::-1] * PIXELS, np.uint8)
        self.width = int(chance.integers(2, 5))

    def draw(self, points, pressure=1.0):
        path = np.int32((np.array(points) * PIXELS - 0.5) * 16).tolist()
        for a, b, level in zip(path, path[1:], np.broadcast_to(pressure, len(path)), strict=False):
            cv2.line(self.cover, a, b, int(255 * level), self.width, cv2.LINE_AA, 4)

    def write(self, text, spot):
        place = np.int32(np.array(spot) * PIXELS).tolist()
        cv2.putText(self.cover, text, place, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.4, 255, 2)


def _island_and_arrow(chance, pen, drawing):
    room = drawing.road - shapely.LineString(drawing.start).buffer(1)
    middle, rim = np.array(shapely.maximum_inscribed_circle(room).coords)
    island = shapely.Point(middle).buffer(np.clip(np.hypot(*(rim - middle)) - 1.7, 0.65, 1.2))
    pen.draw(island.exterior.coords)
    drawing.road -= island
    outer = drawing.road.exterior
    lane = shapely.Polygon(outer).buffer(-1.2).exterior
    drawing.clockwise = bool(chance.integers(2))
    lane = lane if lane.is_ccw == drawing.clockwise else lane.reverse()
    clear = room.buffer(-0.8) - island.buffer(2)
    for along in chance.uniform(0, lane.length - 3, 99):
        tail, tip = (np.array(lane.interpolate(along + by).coords[0]) for by in (0, 2.6))
        if clear.contains(shapely.LineString([tail, tip])):
            break
    pen.draw(_arrow(tail, tip))


def _notebook(chance, paper, pen, drawing):
    """A spiral and its holes, the next page beyond them, a margin, and another drawing."""
    width, height = drawing.size
    turns = np.linspace(0, 2 * np.pi, 120)
    other = np.column_stack([np.cos(turns), np.sin(turns)])
    for radii in (13, 9), (9.5, 6):
        pen.draw(other * radii + (width * 0.6, -3))
    seam = int(2.4 * PIXELS)
    paper[:, :seam] = np.roll(paper[:, :seam], chance.integers(PIXELS), axis=0) * 0.88
    paper[:, seam - 9 : seam] = 0.3
    paper[:, (width - 4) * PIXELS + 9 :][:, :3] *= np.float32((0.95, 0.55, 0.55))
    paper[-PIXELS + 8 : -PIXELS + 12] *= 0.6
    for y in np.int32(np.arange(1, height, 1.5) * PIXELS).tolist():
        cv2.circle(paper, (seam + PIXELS, y), 11, (0.2,) * 3, -1)
        cv2.ellipse(paper, (seam, y), (PIXELS + 4, 12), -12, 180, 380, (0.12,) * 3, 5)
    for y in height * 0.3, height * 0.7:
        cv2.circle(paper, (seam + 3 * PIXELS, int(y * PIXELS)), 19, (0.3,) * 3, -1)


def _page(chance, drawing, kind):
    paper, pen = _ruled(chance, drawing.size, kind), _Pen(chance, drawing.size)
    for edge in drawing.edges:
        pressure = np.ones(len(edge))
        if kind in ("pale pen", "notebook"):
            # Along the top, where the line runs with the ruling, and at one other place.
            for middle in edge[:, 1].argmin(), chance.integers(len(edge)):
                dip = curves.plateau(np.arange(len(edge)) - middle, chance.uniform(5, 25), 10)
                pressure = np.minimum(pressure, 1 - dip * chance.uniform(0.65, 0.82))
        pen.draw(edge, pressure)
    if drawing.start is not None:
        pen.draw(drawing.start)
    for mark in drawing.marks:
        pen.draw(mark)
    if kind in ("notebook", "island and arrow"):
        beside = max(drawing.start, key=lambda end: end[0])
        pen.write("Start", beside + np.array((0.3, 0)))
        pen.write("Finish", beside + np.array((0.3, 1.6)))
        pen.write("My track No 2", (8, drawing.size[1] - 1.3))
    if kind == "island and arrow":
        _island_and_arrow(chance, pen, drawing)
    if kind == "notebook":
        _notebook(chance, paper, pen, drawing)
    absorbed = (1 - np.float32(PENS[chance.integers(4)]) / 246) / 255
    return paper * (1 - pen.cover[..., None] * absorbed) * np.float32((246, 244, 236))


def _view(chance, size, kind):
    """For each pixel of the photo, its place on a slanted page that may curl."""
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    angle = chance.uniform(-0.14, 0.14) * (0.3 if kind == "close-up" else 1)
    zoom = {"cut off": 1.6, "close-up": 1.05, "notebook": 0.95}.get(kind, chance.uniform(0.7, 0.88))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shake = 0.02 if kind == "close-up" else 0.06
    quad = (corners - 0.5 + chance.uniform(-shake, shake, (4, 2))) * size
    quad[:2, 0] *= chance.uniform(0.68 if kind == "notebook" else 0.78, 1)
    if kind == "steep slant":
        quad = quad * (1.25, 0.8) @ [[1, 0], [chance.uniform(-0.2, 0.2), 1]] * 0.85
        quad[:2, 0] *= 0.75
    quad = quad @ turn * zoom * PHOTO[0] / size[0] + np.divide(PHOTO, 2)
    back = cv2.getPerspectiveTransform(np.float32(quad), corners * np.float32(size))
    places = cv2.perspectiveTransform(np.dstack(np.indices(PHOTO[::-1], np.float32)[::-1]), back)
    if kind == "notebook":
        places += np.exp(-np.abs(places[..., :1]) / 12) * np.float32(chance.uniform(-1.5, 1.5, 2))
    return places


def simulate(seed, kind="plain", form="JPEG"):
    """A wobbly pen, blue or grey squares, perspective, a shadow, blur, noise and EXIF rotation."""
    chance = np.random.default_rng([seed, *kind.encode()])
    drawing = _drawing(chance, seed, kind)
    page = cv2.GaussianBlur(_page(chance, drawing, kind), (0, 0), 0.5)
    places, table = _view(chance, drawing.size, kind), chance.integers(50, 170, 3).tolist()
    photo = cv2.remap(page, places * PIXELS - 0.5, None, cv2.INTER_LINEAR, borderValue=table)

    y, x = np.indices(PHOTO[::-1], dtype=np.float32) / PHOTO[1]
    way, middle_x, middle_y = chance.uniform((0, 0.2, 0.3), (2 * np.pi, 0.5, 0.7)).tolist()
    across = (x - middle_x) * float(np.cos(way)) + (y - middle_y) * float(np.sin(way))
    shadow = 1 - chance.uniform(0.15, 0.5) * (1 + np.tanh(across / chance.uniform(0.006, 0.06))) / 2
    tint = (1, 0.87, 0.68) if kind == "notebook" else chance.uniform(0.85, 1, 3)
    photo *= (shadow * (1 - 0.25 * y))[..., None] * np.float32(tint)
    photo = cv2.GaussianBlur(photo, (0, 0), chance.uniform(0.6, 1.9))
    photo += chance.standard_normal(photo.shape, np.float32) * chance.uniform(1, 5)

    quarter, exif, file = int(chance.integers(4)), Image.Exif(), io.BytesIO()
    exif[0x0112] = (1, 6, 3, 8)[quarter]
    stored = Image.fromarray(np.rot90(photo.clip(0, 255).astype(np.uint8), quarter))
    if kind == "small picture":
        stored.thumbnail((SMALL, SMALL))
    # The HEIF encoder's usual effort takes several seconds. JPEG ignores the option.
    quality, effort = int(chance.integers(65, 92)), {"preset": "ultrafast"}
    stored.save(file, form, quality=quality, exif=exif.tobytes(), enc_params=effort)
    return Photo(file.getvalue(), drawing, places)


def on_paper(photo, reading, spots):
    """Where places on the draft's sheet truly are."""
    cells = np.array(spots) * (1, -1) + reading.corner + (0, reading.draft.size[1])
    pixels = np.clip(np.int32(cells * CELL), 0, np.subtract(reading.grid.places.shape[1::-1], 1))
    zoom = max(PHOTO) / max(Image.open(io.BytesIO(photo.data)).size)
    seen = np.int32((reading.grid.places[pixels[:, 1], pixels[:, 0]] + 0.5) * zoom)
    x, y = np.clip(seen, 0, np.subtract(PHOTO, 1)).T
    return photo.on_paper[y, x]


def share_right(photo, reading, track):
    """The grid points on both the road read and the true one, over those on either."""
    spots = on_paper(photo, reading, [p for p in np.ndindex(track.size) if track.on_road(p)])
    # A point that is not one of the paper's own counts as wrong.
    true_points = np.abs(spots - spots.round()).max(axis=1) < 0.25
    found = {tuple(point) for point in spots[true_points].round().astype(int).tolist()}
    everywhere = np.argwhere(np.ones(photo.drawing.size))
    truth = set(map(tuple, everywhere[shapely.contains_xy(photo.drawing.road, everywhere)]))
    # A point under the pen's line may fairly go either way.
    inked = shapely.dwithin(photo.drawing.road.boundary, shapely.points(everywhere), UNDER_PEN)
    found, truth = (each - set(map(tuple, everywhere[inked])) for each in (found, truth))
    return len(found & truth) / (len(found | truth) + (~true_points).sum())


def start_is_right(photo, reading, track):
    drawing, draft = photo.drawing, reading.draft
    if drawing.start is None:
        return draft.start is None and not draft.reverse
    if drawing.is_circuit and draft.reverse != drawing.clockwise:
        return False
    starts = shapely.multipoints(on_paper(photo, reading, track.starts))
    return draft.start is not None and shapely.LineString(drawing.start).distance(starts) < 1.5


def course_is_right(photo, track):
    """A circuit or a sprint as drawn, with checkpoints if it crosses itself and all its islands."""
    drawing = photo.drawing
    return (track.circuit, len(track.gates) > 1, len(track.road) - 1) == (
        drawing.is_circuit,
        drawing.crosses,
        len(drawing.road.interiors),
    )


def trial(seed, kind):
    """The reason for doubt, or else the share that is right, and if the course and start are."""
    photo = simulate(seed, kind)
    try:
        reading = read(photo.data, "")
    except BadInput as error:
        return str(error.message)
    if reading.doubt:
        return str(reading.doubt)
    track = build(reading.draft)
    return (
        share_right(photo, reading, track),
        course_is_right(photo, track),
        start_is_right(photo, reading, track),
    )


def report(kind, seeds):
    results = {seed: trial(seed, kind) for seed in seeds}
    doubts = {seed: each for seed, each in results.items() if isinstance(each, str)}
    sure = [each for each in results.values() if not isinstance(each, str)]
    others = {seed: why for seed, why in doubts.items() if FLAWS.get(kind, "\0") not in why}
    line = f"{kind}: sure of {len(sure)} of {len(results)}"
    if sure:
        shares, courses, starts = zip(*sure, strict=True)
        line += f"; worst {min(shares):.1%}; course right in {sum(courses)}"
        line += f"; start and direction right in {sum(starts)}"
    print(f"{line}; unexpected reasons: {others}", flush=True)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=10, help="of each kind")
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("--kinds", nargs="+", choices=[*WHOLE, *FLAWS], default=[*WHOLE, *FLAWS])
    options = parser.parse_args()
    for each in options.kinds:
        report(each, range(options.first_seed, options.first_seed + options.count))
