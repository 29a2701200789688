"""Draw the campaign's tracks: python scripts/campaign.py

Players' results are keyed by a track's content, so a file must never change once it has shipped.
This writes only the files that are missing. To improve a shipped track, add one with a new id.

A line is a row of corners. "20,4r8w5" is a corner at (20, 4), rounded to a radius of 8, from which
the road is 5 cells wide. A circuit starts at its first point.
"""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely
from shapely import affinity

import paperrace
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft
from paperrace.tracks.drafts.road_shape import pave
from paperrace.tracks.recipe import STANDARD_SHEET

FOLDER = Path(__file__).parents[1] / "src" / "paperrace" / "game" / "catalog" / "bundled_tracks"
CORNER = re.compile(r"([\d.]+),([\d.]+)(?:r([\d.]+))?(?:w([\d.]+))?")
GRASS = 2
"""Cells round the road, where the standard sheet has room for them."""
RUN_OFF = 2
"""Cells of a sprint's line before its start and after its finish."""


@dataclass(frozen=True)
class Sketch:
    line: str
    closed: bool = False
    islands: tuple = ()
    oil: tuple = ()
    shortcut: str = ""
    """A second line, which leaves the road and joins it again."""
    gates: tuple = ()
    """A slalom's, in order: x and y of the left end, and of the right."""


def oval(x, y, across, up=None, tilt=0):
    shape = affinity.scale(shapely.Point(x, y).buffer(1), across, up or across)
    return shapely.get_coordinates(affinity.rotate(shape, tilt))


def puddle(x, y, across, up=None):
    """An oval with a wavy rim."""
    turns = np.linspace(0, math.tau, 48, endpoint=False)
    rim = 1 + 0.09 * np.sin(5 * turns + x) + 0.06 * np.sin(3 * turns + y)
    return np.column_stack(
        [x + across * rim * np.cos(turns), y + (up or across) * rim * np.sin(turns)]
    )


SKETCHES = {
    "first-bend": Sketch("4,4w7 21,4r11 21,21"),
    "full-throttle": Sketch("5,5w5.4 5,41r4 19,41"),
    "horseshoe": Sketch("7,4w6.6 3,16r12 6,26r8 20,26r8 23,16r12 19,4"),
    "little-snake": Sketch("4,4w5.4 22,4r6 22,16r6 7,16r6 7,28r6 25,28"),
    "doughnut": Sketch("15,5w7 25,5r10 25,25r10 5,25r10 5,5r10", closed=True),
    "funnel": Sketch("10,5w9 10,14 10,31w2.8 10,38r6 22,38r6 22,20"),
    "puddles": Sketch(
        "6,6w9 25,6r11 25,36",
        oil=(
            puddle(14, 4.2, 2.2, 1.9),
            puddle(19.5, 10.5, 2.1),
            puddle(26, 14, 2.2),
            puddle(22.8, 21, 1.9, 2.2),
            puddle(27, 27, 1.9),
        ),
    ),
    "treasure-island": Sketch(
        "4,8w7 4,37r12 28,37r12 28,8", shortcut="4,23w2.6 11,23r2 14,18r3 18,18r3 21,23r2 28,23"
    ),
    "staircase": Sketch("3,4w4.6 13,4r2 13,14r2 23,14r2 23,24r2 33,24r2 33,36"),
    "heart": Sketch(
        "34,26w5 34,35r7 23,36r6 19,28r1 15,36r6 4,35r7 4,21r12 19,4r1.5 34,21r12", closed=True
    ),
    "goldfish": Sketch(
        "22,27w4.6 27,27r11 35,17r3 27,7r11 19,7r9 13,13.6r2 3,4r1.5 "
        "5.5,17r12 3,30r1.5 13,20.4r2 19,27r9",
        closed=True,
    ),
    "turtles": Sketch(
        "6,5w9 6,39r10 27,39r10 27,5",
        islands=(
            *(oval(x, y, 1.9, 1.5) for x, y in ((6, 14), (6, 28), (16.5, 39), (27, 28), (27, 14))),
            *(oval(x, 21, 2.8, 1.7) for x in (1.5, 10.5, 22.5, 31.5)),
        ),
    ),
    "cat": Sketch(
        "19,4w4.6 30,4r12 35,16r12 31,26r9 31,41r1.3 23,30r3 15,30r3 7,41r1.3 7,26r9 3,16r12 "
        "8,4r12",
        closed=True,
    ),
    "snail": Sketch("4,4w4.6 34,4r15 34,36r14 5,36r12 5,12r10 26,12r7.5 26,28r6 14,28r5 14,19"),
    "butterfly": Sketch(
        "35,30w3.8 35,42r4 25,38r12 19,27r2 13,38r12 3,42r4 3,24r6 12,20r1.5 5,13r5 10,3r4 "
        "19,14r2 28,3r4 33,13r5 26,20r1.5 35,24r6",
        closed=True,
    ),
    "sochi": Sketch(
        "3,11w3.6 3,27r20 6,43r2 14,43r2 10.5,30r6.5 27.5,30r6.5 24,43r2 35,42r2.5 35,29r2.5 "
        "30,25r3 31,15r2 20,22r14 10,19r2 11,11r2 18,11r2 18,3r2 3,3r2",
        closed=True,
    ),
    "monza": Sketch(
        "4,12w4.6 4,23r1.5 8,25r1.5 4,31r6 6,39r8 19,39r1.5 21,42r1.5 32,42r3 34,33r2.5 "
        "24,30r12 17,25r2 17.5,21r2 13,18r2 13,4r4.5 4,4r4.5",
        closed=True,
    ),
    "silverstone": Sketch(
        "4,17w3.8 4,21r3 11,24r4 18,20r4 25,17r2.5 26,26r3 15,35r2.5 9,30r3 3,35r3 11,43r7 "
        "31,43r5 32,33r5 35.5,28r3 32,23r3 35,17r3 21,2r3 13,10r2 9,7r2 4,11r3",
        closed=True,
    ),
    "spa": Sketch(
        "8,34w3.6 8,36r6 4,45r2 19,39r4 22,34r2 26,34r3 31,27r10 35.5,14r2 32,11r2 33,3r2.5 "
        "24,3r2.5 27,12r3 23,24r4 17,21r4 15,11r2.5 10,11r2.5 8,3r2.5 2,7r3 5,17r10 13,23r6 "
        "13,28r1.5 8,29r1.5",
        closed=True,
    ),
    "monaco": Sketch(
        "3,15w3.4 3,28r2.5 18,30r4 13,37r3 18,43r2 23,42r2 23,34r3 29,34r3 29,42r3 35,42r3 "
        "35,25r11 23,20r1.5 20,23.5r1.5 10,22r3 10,17r1.5 13,15r1.5 13,10r1.5 11,8r1.5 "
        "15,3r2 3,3r3",
        closed=True,
    ),
    "lazy-eight": Sketch(
        "19,5w5.6 29,5r8 29,14r7 9,34r7 9,43r8 29,43r8 29,34r7 9,14r7 9,5r8", closed=True
    ),
    "ski-slope": Sketch(
        "12,42w8 12,34w17 12,12 12,4w8",
        gates=((9.5, 33, 6.5, 33), (17.5, 27, 14.5, 27), (9.5, 20, 6.5, 20), (17.5, 13, 14.5, 13)),
    ),
    "loop-the-loop": Sketch(
        "3,5w4.6 22,5r6 22,24r6 8,24r5 8,13r5 34,13r6 34,42r6 17,42r5 17,33r4 28,33r3 28,21"
    ),
    "clover": Sketch(
        "19,28.5w3.8 35,28.5r5 35,43r5 24.5,43r5 24.5,3r5 35,3r5 35,17.5r5 3,17.5r5 3,3r5 13.5,3r5 "
        "13.5,43r5 3,43r5 3,28.5r5",
        closed=True,
    ),
    "cones": Sketch(
        "19,7w10 31,7r8 31,39r8 7,39r8 7,7r8",
        closed=True,
        gates=(
            (32.5, 16, 36.5, 16),
            (25.5, 23, 29.5, 23),
            (32.5, 30, 36.5, 30),
            (19, 33.5, 19, 37.5),
            (5.5, 30, 1.5, 30),
            (12.5, 23, 8.5, 23),
            (5.5, 16, 1.5, 16),
        ),
    ),
    "skating-rink": Sketch(
        "14,4w5 34,4r6 34,40r6 21,40r5 21,20r4 12,20r4 12,32r3 4,32r4 4,4r5",
        closed=True,
        oil=(puddle(34, 22, 4.5, 7), puddle(21, 29.5, 4, 3.2), puddle(4, 17, 4, 4)),
    ),
    "needles-eye": Sketch(
        "5,5w6.6 5,15 5,21w1.7 5,23 5,29w6.6 5,41r7 19,41r7 19,30 19,24w1.7 19,22 19,16w6.6 "
        "19,5r7 33,5r7 33,16 33,22w1.7 33,24 33,30w6.6 33,41"
    ),
    "star": Sketch(
        "8,25w3.4 14.5,25r1 19,39r1.2 23.5,25r1 38,25r1.2 26.3,16.5r1 31,2.5r1.2 19,11r1 "
        "7,2.5r1.2 11.7,16.5r1 0,25r1.2",
        closed=True,
    ),
    "maze": Sketch(
        "3,3w3.6 3,43r1.5 19,43r1.5 19,35r1.5 11,35r1.5 11,3r1.5 35,3r1.5 35,19r1.5 27,19r1.5 "
        "27,11r1.5 19,11r1.5 19,27r1.5 35,27r1.5 35,35r1.5 27,35r1.5 27,43r1.5 35,43"
    ),
    "grand-final": Sketch(
        "12,4w5 24,4w4.4 35,3r3 34,13r3 20,11r3w3.4 20,20r3 34,20r4w4 33,30w7.6 33,41r4w5 "
        "26,43r2w3.4 24,30r2.5 19,30r2.5 17,43r2.5 11,43r2.5 3,41r3w4 3,33r3 12,30r3 12,20r3w2.6 "
        "3.5,20r3w4 3.5,4r4w5",
        closed=True,
        islands=(oval(33, 30.5, 1.1, 2.4),),
        oil=(puddle(24, 4, 2.4, 3.6), puddle(3.5, 13, 3.4, 2)),
    ),
}


def corners_of(line):
    """Rows of x, y, half the width and the radius."""
    rows, width = [], None
    for word in line.split():
        x, y, radius, new_width = CORNER.fullmatch(word).groups()
        width = new_width or width
        rows.append((float(x), float(y), float(width) / 2, float(radius or 0)))
    return np.array(rows)


def rounded(corners):
    """The centre line, with an arc in place of each corner that has a radius."""
    ways = np.roll(corners[:, :2], -1, axis=0) - corners[:, :2]
    lengths, headings = np.hypot(*ways.T), np.arctan2(ways[:, 1], ways[:, 0])
    turns = (headings - np.roll(headings, 1) + math.pi) % math.tau - math.pi
    cuts = corners[:, 3] * np.tan(np.abs(turns) / 2)
    # Two arcs that would overlap shrink to share the straight between them.
    fit = lengths / np.maximum(cuts + np.roll(cuts, -1), lengths)
    fit = np.minimum(fit, np.roll(fit, 1))
    line = []
    for index, (x, y, half, radius) in enumerate(corners):
        heading, turn, cut = headings[index - 1], turns[index], cuts[index] * fit[index]
        x, y = x - cut * math.cos(heading), y - cut * math.sin(heading)
        reach = math.copysign(radius * fit[index], turn)
        line += [
            (
                x + reach * (math.sin(angle) - math.sin(heading)),
                y - reach * (math.cos(angle) - math.cos(heading)),
                half,
            )
            for angle in np.linspace(heading, heading + turn, 16 if cut else 1)
        ]
    return np.array(line)


def forked(draft, lane):
    """A draft has only one centre line, so a road that forks is given by its edges."""
    one, other = (pave(each).rings for each in (draft, lane))
    road = (
        (shapely.Polygon(one[0], one[1:]) | shapely.Polygon(other[0], other[1:]))
        .buffer(0.9)
        .buffer(-0.9)
    )
    outer, *islands = (list(ring.coords) for ring in shapely.get_rings(road))
    return draft.model_copy(update={"line": [], "edges": [outer], "islands": islands})


def drawn(name, sketch):
    """The track, in the middle of a sheet that is cropped to it."""
    line = rounded(corners_of(sketch.line))
    low, high = (line[:, :2] - line[:, 2:]).min(axis=0), (line[:, :2] + line[:, 2:]).max(axis=0)
    size = np.minimum(np.round(high - low) + 2 * GRASS, STANDARD_SHEET)
    shift = np.round((size - low - high) / 2)
    line[:, :2] += shift
    path = shapely.LineString(line[:, :2])
    draft = Draft(
        name=name,
        size=size.tolist(),
        line=line.tolist(),
        closed=sketch.closed,
        islands=[(ring + shift).tolist() for ring in sketch.islands],
        oil=[(ring + shift).tolist() for ring in sketch.oil],
        start=None if sketch.closed else path.interpolate(RUN_OFF).coords[0],
        finish=None if sketch.closed else path.interpolate(-RUN_OFF).coords[0],
    )
    if sketch.shortcut:
        lane = rounded(corners_of(sketch.shortcut))
        lane[:, :2] += shift
        draft = forked(draft, Draft(line=lane.tolist()))
    track = build(draft)
    gates = [
        tuple(map(tuple, (np.reshape(each, (2, 2)) + shift).tolist())) for each in sketch.gates
    ]
    return replace(track, gates=(*gates, *track.gates))


def main():
    for stage in STAGES:
        path = FOLDER / f"{stage.reference}.json"
        if not path.exists():
            paperrace.save(drawn(str(BUNDLED_NAMES[stage.reference]), SKETCHES[stage.id]), path)
            print(path.name)


if __name__ == "__main__":
    main()
