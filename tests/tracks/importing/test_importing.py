import io
import json
import math
from collections import deque
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from paperrace import BadInput, Rules, solve
from paperrace.solver import walk
from paperrace.tracks.importing.recognise import Wishes, read_file

VECTOR = Rules.preset("vector")
TURNS = np.linspace(0, math.tau, 90, endpoint=False)
# A lopsided loop, in metres, driven anticlockwise. It is unlike its mirror image.
RADII = 400 + 130 * np.cos(2 * TURNS) + 90 * np.sin(3 * TURNS + 0.6)
LOOP = np.column_stack([RADII * np.cos(TURNS), RADII * np.sin(TURNS)]).round(1)
CSV = "# x_m,y_m\n" + "".join(f"{x},{y}\n" for x, y in LOOP)
DEGREES = (LOOP / (111_320 * math.cos(math.radians(60)), 111_320) + (30, 60)).tolist()
GEOJSON = json.dumps(
    {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [*DEGREES, DEGREES[0]]}}
)
GPX = '<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1">'
GPX += "<trk><trkseg>{}</trkseg></trk></gpx>"
GPX = GPX.format("".join(f'<trkpt lon="{lon}" lat="{lat}"/>' for lon, lat in DEGREES * 2))
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="21cm" viewBox="0 0 210 297">{}</svg>'
PATH = "M " + " L ".join(f"{x},{y}" for x, y in LOOP) + " z"
MAP = "4,6\n####FF\n##....\n#...##\nSS.###\n"


@cache
def imported(text, **options):
    return read_file(
        text if isinstance(text, bytes) else text.encode(), "name", Wishes(**options)
    ).track


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        GEOJSON,
        GPX,
        SVG.format(
            f'<rect width="210" height="297"/>'
            f'<g transform="translate(99,99) scale(.1,-.1)"><path d="{PATH}"/></g>'
        ),
    ],
    ids=["csv", "geojson", "gpx", "svg"],
)
def test_a_circuit_keeps_its_shape_direction_and_start(text):
    track = imported(text)
    assert (track.circuit, track.size, len(track.starts)) == (True, (38, 46), 8)
    assert solve(track, VECTOR).par > 20

    def evenly(points):
        ring = shapely.LinearRing(points)
        spots = shapely.get_coordinates(
            shapely.line_interpolate_point(ring, np.arange(60) / 60, normalized=True)
        )
        return (spots - spots.mean(axis=0)) @ (1, 1j)

    # One complex factor turns and scales, but can neither mirror nor stretch.
    source, driven = evenly(LOOP), evenly(walk(track).points)
    fitted = source * np.vdot(source, driven) / np.vdot(source, source)
    assert np.abs(fitted - driven).mean() < 1.8
    assert max(np.ptp(np.array(track.road[0]), axis=0) / track.size) > 0.9


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r\n\r\n"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t"),
        CSV.replace("y_m\n", "y_m,width\nm,m,m\n# by hand\n"),
        CSV.partition("\n")[2],
        ("Трасса, 2024\n\n" + CSV.upper() + ",\n").encode("cp1251"),
        "n,y,x\n" + "".join(f'{n},"{y}","{x}"\n' for n, (x, y) in enumerate(LOOP)),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(data):
    assert imported(data) == imported(CSV)


@pytest.mark.parametrize(
    ("declared", "saved_as", "before"),
    [
        ("windows-1251", "cp1251", ""),
        ("KOI8-R", "koi8-r", ""),
        ("UTF-8", "utf-8-sig", ""),
        ("UTF-8", "utf-16", ""),
        ("UTF-8", "utf-8", "My lap\n\n"),
    ],
)
def test_xml_keeps_its_name_in_any_encoding(declared, saved_as, before):
    text = GPX.replace("?>", f' encoding="{declared}"?>').replace(
        "<trk>", "<trk><name>Трасса</name>"
    )
    assert imported((before + text).encode(saved_as)).name == "Трасса"


def test_stretches_that_would_merge_are_eased_apart():
    # Two lobes on a neck whose sides are 8 m apart: a third of a cell.
    outline = shapely.union_all(
        [shapely.Point(x, 0).buffer(150) for x in (-350, 350)] + [shapely.box(-300, -4, 300, 4)]
    )
    track = imported("".join(f"{x},{y}\n" for x, y in outline.exterior.coords))
    assert (len(track.road), solve(track, VECTOR).par > 20) == (2, True)


def test_a_start_on_a_narrow_neck_does_not_cut_the_lap_short():
    half = [(0, -2), (200, -2), (300, -200), (600, 0), (300, 200), (200, 2)]
    track = imported("".join(f"{x * way},{y * way}\n" for way in (1, -1) for x, y in half) + "0,-2")
    middle = np.mean(track.road[0], axis=0)
    assert math.dist(track.starts[2], middle) < 7


def test_an_open_curve_is_a_sprint_the_right_way_up():
    track = imported(
        SVG.format('<path d="m 20,20 c 200,0 200,90 80,120 s -90,140 90,130"/>'), size=(30, 40)
    )
    assert (track.circuit, track.size) == (False, (30, 40))
    assert track.starts[0][1] > 30 > 10 > track.gates[-1][0][1]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + MAP.replace("\n", "\r\n"),
        "My map\n\n" + MAP.lower() + "\n\n",
        MAP + ",,\n",
        MAP.partition("\n")[2],
        MAP.replace("4,6", "4;6"),
        "dim: 4 6\nxxxxgg\nxx....\nx...xx\nss.xxx",
        "6\n4\nXXXXGG\nXX\nX   XX\nSS XXX\n",
    ],
)
def test_a_map_reads_the_same_in_each_dialect(text):
    assert imported(text) == imported(MAP)


def par_by_squares(rows):
    """Straight from the definition: a move meets the squares whose insides it enters."""
    squares = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
    queue = deque((spot, (0, 0), 1) for spot, char in squares.items() if char == "S")
    seen = set()
    while queue:
        (x, y), (vx, vy), moves = queue.popleft()
        for dx, dy in ((vx + ax, vy + ay) for ax in (-1, 0, 1) for ay in (-1, 0, 1)):
            parts = 4 * (abs(dx) or 1) * (abs(dy) or 1)
            moments = (Fraction(odd, parts) for odd in range(1, parts, 2))
            met = (squares.get((round(x + dx * t), round(y + dy * t)), "#") for t in moments)
            first = next((char for char in met if char in "#F"), None)
            if first == "F":
                return moves
            if first is None and (state := ((x + dx, y + dy), (dx, dy))) not in seen:
                seen.add(state)
                queue.append((*state, moves + 1))
    return None


@settings(max_examples=60)
@given(st.randoms(use_true_random=False))
def test_a_map_plays_as_its_squares_do(chance):
    cells = [chance.choice("#..") for _ in range(48)]
    cells[0], cells[-1], cells[chance.randrange(30, 47)] = "S", "F", "F"
    rows = ["".join(cells[start : start + 8]) for start in range(0, 48, 8)]
    try:
        par = solve(imported("\n".join(rows)), VECTOR).par
    except BadInput:
        par = None
    assert par == par_by_squares(rows)


def blank_picture(size):
    file = io.BytesIO()
    Image.new("1", size, 1).save(file, "PNG")
    return file.getvalue()


BAD = {
    "points in no order": (
        "".join(f"{x},{y}\n" for x, y in np.random.default_rng(1).permutation(LOOP)),
        "driving order",
    ),
    "points sorted by x": (
        "".join(f"{x},{y}\n" for x, y in sorted(LOOP.tolist())),
        "driving order",
    ),
    "entities": (
        '<!DOCTYPE svg [<!ENTITY a SYSTEM "secret.txt">]>' + SVG.format("&a;"),
        "entities",
    ),
    "only a link": (SVG.format('<image href="secret.png"/><use id="a" href="#a"/>'), "no line"),
    "no such encoding": (GPX.replace("?>", ' encoding="klingon"?>'), "encoding"),
    "binary": (bytes(range(256)) * 9, "none of"),
    "empty": (" \n", "empty"),
    "cut XML": (GPX[:500], "truncated"),
    "cut JSON": (GEOJSON[:500], "truncated"),
    "no line": ('{"type": "Point", "coordinates": [1, 2]}', "no line"),
    "metres": (GEOJSON.replace("[30.", "[3000."), "longitude and latitude"),
    "NaN": (CSV + "nan,4\n", "Line 92"),
    "bad row": (CSV.replace("\n", "\n12,oops\n", 3).replace("12,oops\n", "", 1), "Line 3"),
    "error cell": (CSV + "#DIV/0!,4\n", "Line 92"),
    "bad first row": (CSV.replace("\n", "\n12,oops\n", 1), "Line 2"),
    "one place": ("1,1\n1,1\n1,1\n", "two different points"),
    "cut map": (MAP[:-7], "header says"),
    "ragged map": (MAP.replace("##....", "##..."), "Line 3"),
    "no finish": (MAP.replace("F", "."), "finish"),
    "prose": ("Dear Ann,\nhow are you?\n", "none of"),
    "large": ("1,2\n" * 1_100_000, "4 MB"),
    "cut picture": (blank_picture((900, 900))[:60], "broken"),
    "many pixels": (blank_picture((9000, 9000)), "64 million"),
    "white picture": (blank_picture((900, 900)), "No squared paper"),
    "tiny picture": (blank_picture((1, 1)), "No squared paper"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_message(cli, tmp_path, name):
    data, cause = BAD[name]
    (tmp_path / "in").write_bytes(data if isinstance(data, bytes) else data.encode())
    ran = cli("import", "in", "-o", "t.json")
    assert (ran.status, ran.err.count("\n"), (tmp_path / "t.json").exists()) == (2, 1, False)
    assert cause in ran.err
