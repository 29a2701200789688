"""Files as maps, receivers, loggers and drawing programs really write them."""

import ast
import io
import json
import math
import zipfile
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from imports import degrees, path_data, unlikeness
from locations import TESTS
from PIL import Image, ImageDraw

import paperrace
from paperrace import BadInput, Rules, load_track, solve
from paperrace.solver import walk
from paperrace.tracks.importing.recognise import Wishes, read_file

SAMPLES = TESTS / "imports"
TURNS = np.linspace(0, math.tau, 121)
# A lopsided loop of 3.1 km, in metres, driven anticlockwise.
RADII = 400 + 130 * np.cos(2 * TURNS) + 90 * np.sin(3 * TURNS + 0.6)
LOOP = np.column_stack([RADII * np.cos(TURNS), RADII * np.sin(TURNS)]).round(1)
EIGHT = np.column_stack([600 * np.cos(TURNS), 300 * np.sin(2 * TURNS)]).round(1)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-800 -800 1600 1600">{}</svg>'


def read(data, **options):
    return read_file(data if isinstance(data, bytes) else data.encode(), "name", Wishes(**options))


def sample(name):
    [path] = SAMPLES.glob(f"{name}*")
    return path.read_bytes()


def said(imported):
    return " ".join(map(str, imported.notes))


def is_lap_of(imported, line):
    return imported.track.circuit and unlikeness(imported.sketch.lap, line) < 0.05


def table(heading, rows):
    return heading + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_the_measure_tells_a_loop_from_its_mirror_image_its_reverse_and_its_stretch():
    assert unlikeness(LOOP, LOOP @ [[0, 2], [-2, 0]]) < 0.001
    for other in LOOP[::-1], LOOP[::-1] * (1, -1), LOOP * (1.2, 1):
        assert unlikeness(LOOP, other) > 0.05


@pytest.fixture(scope="module")
def control():
    return read(sample("00")).sketch.lap


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("01", "Joined 5 pieces into a lap of 2.6 km."),
        ("02", "1.1 laps long"),
        ("03", "2.3 laps long"),
        ("04-zero-fix-first", "Wild points left out: 1."),
        ("04-zero-fix-middle", "Wild points left out: 1."),
        ("05", "no position left out: 2."),
        ("06", "Joined 2 pieces"),
        ("07", "Spurs too small for a road left out: 1."),
        ("10", "Joined 3 pieces"),
        ("11", "Joined 3 pieces"),
        ("12", "two edges"),
        ("17", "a lap of 2.6 km"),
        ("18", "no squares"),
        ("19", "two edges"),
        ("35", "GPS Longitude, GPS Latitude"),
        ("36", "longitude, latitude"),
        ("37", "a lap of 2.6 km"),
        ("40", "two edges"),
        ("41", "a lap of 2.6 km. Other lines left out: 1 (Short Link)."),
        ("46", "no squares"),
        ("48", "a lap of 2.6 km"),
        ("49", "a lap of 2.6 km"),
        ("50", "left out: 1 (Old idea)"),
        ("53", "no squares"),
    ],
)
def test_a_faulty_file_gives_the_loop_and_says_how(control, name, note):
    imported = read(sample(name))
    assert is_lap_of(imported, control)
    assert note in said(imported)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("08", "names them"),
        ("09", "names the columns"),
        ("13", "plain SVG"),
        ("14-digit-map.", "looks like a map.*# for wall"),
        ("14-digit-map-", "looks like a map.*# for wall"),
        ("15", "looks like a map.*# for wall"),
        ("16", "offset, rows, width.*x and y, or lat and lon"),
        ("38", "Line 1 .*“o”"),
        ("43", "hardly moved"),
        ("51", 'Query timed out in "print"'),
        ("52", "NMEA.*GPX or CSV"),
    ],
)
def test_an_unclear_file_is_refused_with_advice(name, cause):
    with pytest.raises(BadInput, match=cause):
        read(sample(name))


@pytest.mark.parametrize("name", ["32", "33", "34"])
def test_an_oval_is_picked_from_among_other_shapes(name):
    imported = read(sample(name))
    width, height = np.ptp(imported.sketch.lap, axis=0)
    area = shapely.Polygon(imported.sketch.lap).area
    assert area / (width * height) == pytest.approx(math.pi / 4, abs=0.01)


def test_a_stroke_across_a_drawn_lap_is_its_start():
    track = read(sample("31")).track
    assert track.circuit
    assert track.starts[0][0] == pytest.approx(track.size[0] / 2, abs=1.5)


@pytest.mark.parametrize(
    "corners", [[(0, 0), (600, 0), (200, 500)], [(0, 0), (600, 0), (600, 300), (0, 300)]]
)
def test_a_closed_outline_of_few_corners_is_a_circuit(corners):
    ring = [*corners, corners[0]]
    for text in (
        table("x,y", ring),
        json.dumps({"type": "Polygon", "coordinates": [degrees(ring)]}),
        SVG.format(f'<path d="{path_data(corners)}z"/>'),
    ):
        assert is_lap_of(read(text), ring)


def test_a_plain_shape_is_not_offered_a_larger_sheet():
    imported = read(sample("30"), offer=True)
    assert (imported.track.circuit, imported.larger) == (True, None)


def map_of_a_circuit(seed):
    """Ways as rows of points and tags: shuffled and reversed, among others that are not the lap."""
    chance = np.random.default_rng(seed)
    track = {"highway": "raceway"}
    cuts = sorted({0, 120, *chance.choice(120, 12).tolist()})
    ways = [
        (LOOP[begin : end + 1], track | {"oneway": "yes"})
        if index % 3 == 0
        else (LOOP[begin : end + 1][:: chance.choice([-1, 1])], track)
        for index, (begin, end) in enumerate(pairwise(cuts))
    ]
    ways += [
        (np.vstack([LOOP[5], LOOP[7:19] * 1.06, LOOP[20]]), track | {"name": "Pit Lane"}),
        (np.linspace(LOOP[30], LOOP[88], 6), track | {"name": "Club link"}),
        (LOOP / 5 + (800, 500), track | {"sport": "karting"}),
        (LOOP * 2.5, {"barrier": "fence"}),
    ]
    return [(degrees(ways[each][0]), ways[each][1]) for each in chance.permutation(len(ways))]


def as_geojson(ways):
    features = [
        {"properties": tags, "geometry": {"type": "LineString", "coordinates": points}}
        for points, tags in ways
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def as_overpass(ways):
    elements = [
        {"type": "way", "id": n, "tags": tags, "geometry": [{"lon": x, "lat": y} for x, y in spots]}
        for n, (spots, tags) in enumerate(ways)
    ]
    return json.dumps({"version": 0.6, "elements": elements})


def as_osm(ways):
    ids = {tuple(spot): n for n, spot in enumerate(spot for spots, _ in ways for spot in spots)}
    text = "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>' for (x, y), n in ids.items())
    for number, (spots, tags) in enumerate(ways):
        text += f'<way id="{number}">' + "".join(f'<nd ref="{ids[x, y]}"/>' for x, y in spots)
        text += "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()) + "</way>"
    return f'<osm version="0.6">{text}</osm>'


@pytest.mark.parametrize(
    ("seed", "written"), list(enumerate([as_geojson, as_overpass, as_osm] * 2))
)
def test_a_map_gives_the_full_layout_without_its_pit_lane(seed, written):
    ways = map_of_a_circuit(seed)
    imported = read(written(ways))
    assert is_lap_of(imported, LOOP)
    assert f"Joined {len(ways) - 4} pieces" in said(imported)
    assert "left out: 4 (Club link, Pit Lane)" in said(imported)


def recording(line, laps, seed):
    """From the paddock and back, with a drifting receiver, stops and wild fixes."""
    chance = np.random.default_rng(seed)
    shares = chance.random() + np.arange(0, laps, 1 / 150)
    for stop in chance.choice(len(shares), 2):
        shares = np.insert(shares, stop, [shares[stop]] * 200)
    spots = shapely.line_interpolate_point(shapely.LineString(line), shares % 1, normalized=True)
    points = shapely.get_coordinates(spots)
    points = np.vstack([np.linspace(points[0] * 1.3, points[0], 20), points, points[-1:] * 1.05])
    points += chance.normal(0, 1.5, points.shape) + chance.normal(0, 0.2, points.shape).cumsum(0)
    points[chance.choice(len(points), 3)] += [(400, 0), (0, 3_000), (90_000, 0)]
    return degrees(points)


@pytest.mark.parametrize(("seed", "laps"), list(enumerate([1.2, 1.6, 2.3, 3.3, 12])))
@pytest.mark.parametrize("line", [LOOP, EIGHT], ids=["loop", "eight"])
def test_a_recording_gives_one_whole_lap(line, seed, laps):
    assert is_lap_of(read(table("lon,lat", recording(line, laps, seed))), line)


def test_a_lap_is_found_after_a_long_wait_in_the_paddock():
    wait = LOOP[0] + np.random.default_rng(0).normal(0, 1, (3000, 2))
    assert is_lap_of(read(table("lon,lat", degrees(np.vstack([wait, LOOP, [(9e4, 0)]])))), LOOP)


def test_laps_are_found_after_a_long_drive_to_the_circuit():
    points = np.vstack([np.linspace((30_000, 9_000), LOOP[0], 900), LOOP, LOOP, LOOP])
    assert is_lap_of(read(table("lon,lat", degrees(points))), LOOP)


def test_a_random_walk_is_refused():
    with pytest.raises(BadInput, match="tangle"):
        read(table("x,y", np.random.default_rng(0).normal(0, 1, (20_000, 2)).cumsum(0).round(1)))


@pytest.mark.parametrize("way", [1, -1])
def test_one_edge_after_the_other_gives_the_lap_between_them(way):
    imported = read(table("x,y", np.vstack([LOOP[:-1] * 0.96, LOOP[:-1][::way] * 1.04])))
    assert is_lap_of(imported, LOOP)
    assert "two edges" in said(imported)


def test_two_open_edges_give_a_sprint():
    rows = [("Left", *spot) for spot in LOOP[:60] * 0.96]
    rows += [("RIGHT", *spot) for spot in LOOP[:60] * 1.04]
    imported = read(table("side,x,y", rows))
    assert not imported.track.circuit
    assert unlikeness(imported.sketch.lap, LOOP[:60]) < 0.05


def test_a_cone_on_neither_edge_is_counted_and_markup_in_its_cell_is_only_text():
    imported = read(sample("19").decode().replace("left", "<b>orange</b>", 1))
    assert "neither edge left out: 1" in said(imported)


def test_a_typographic_minus_is_a_minus():
    text = sample("19").decode()
    assert read(text.replace("-", "\u2212")).track == read(text).track


def test_a_symbol_is_read_where_it_is_used_and_an_empty_path_does_no_harm():
    symbol = f'<symbol id="a"><path d="{path_data(LOOP)}z"/></symbol>'
    assert is_lap_of(read(SVG.format(f'<defs>{symbol}</defs><path/><use href="#a"/>')), LOOP)


def test_a_hill_climb_stays_a_sprint():
    along = np.linspace(0, 5 * math.pi, 200)
    imported = read(table("x,y", np.column_stack([300 * np.cos(along), 50 * along])))
    assert (imported.track.circuit, said(imported)[:14]) == (False, "Read a sprint.")


def test_kmz_and_tcx_are_read():
    places = " ".join(f"{x},{y},0" for x, y in degrees(LOOP))
    kmz = io.BytesIO()
    with zipfile.ZipFile(kmz, "w", zipfile.ZIP_DEFLATED) as archive:
        line = f"<LineString><coordinates>{places}</coordinates></LineString>"
        archive.writestr("doc.kml", f"<kml><Placemark>{line}</Placemark></kml>")
    assert is_lap_of(read(kmz.getvalue()), LOOP)
    with pytest.raises(BadInput, match="archive is broken"):
        read(kmz.getvalue()[:300])
    fix = "<LongitudeDegrees>{}</LongitudeDegrees><LatitudeDegrees>{}</LatitudeDegrees>"
    fixes = "".join(
        f"<Trackpoint><Position>{fix.format(*spot)}</Position></Trackpoint>"
        for spot in degrees(LOOP)
    )
    tcx = f"<TrainingCenterDatabase><Activity>{fixes}</Activity></TrainingCenterDatabase>"
    assert is_lap_of(read(tcx), LOOP)


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Time,GPS LatAcc,GPS LonAcc,GPS Latitude,GPS Longitude", "{n},{a},{b},{lat},{lon}"),
        ("Speed,LapDistPct,Lat,Lon,LatAccel,LongAccel", "{a},{n},{lat},{lon},{a},{b}"),
        ("Session,3\nBest,61.2,s\n\nTime (s),Latitude (°),Longitude (°)", "{n},{lat},{lon}"),
        ("Время;Широта, град;Долгота, град", "{n};{lat};{lon}"),
        ("time,x,y,z,lat,lng", "{n},{a},{b},9.8,{lat},{lon}"),
        ("time,Lat. G,Long. G,lat_deg,lon_deg", "{n},{a},{b},{lat},{lon}"),
        ("X,Y", "{lon},{lat}"),
        ("# s_m; x_m; y_m; psi_rad; vx_mps; ax_mps2", "{n}; {x}; {y}; {a}; {b}; {a}"),
        (",Date,RPM,Status,X,Y,Z", "{n},2024-07-07 14:03:01,9000,OnTrack,{x},{y},{a}"),
        ("VelocityX,VelocityY,PositionX,PositionY,PositionZ", "{a},{b},{x},{a},{y}"),
        ("x,y", '"{far_x:,.1f}","{far_y:,.1f}"'),
        ("x;y", "{far_x:,.0f};{far_y:,.0f}"),
        ("x\ty", "{far_x:_.1f}\t{far_y:_.1f}"),
    ],
)
def test_columns_are_chosen_by_name(heading, row):
    lines = [
        row.format(
            n=n, a=n % 3, b=n % 5, x=x, y=y, lon=lon, lat=lat, far_x=x + 1200, far_y=y + 1200
        ).replace("_", "\u00a0")
        for n, ((x, y), (lon, lat)) in enumerate(zip(LOOP, degrees(LOOP), strict=True))
    ]
    assert is_lap_of(read("\n".join([heading, *lines])), LOOP)


def test_two_pairs_of_position_columns_are_refused():
    with pytest.raises(BadInput, match="car_x, car_y, rival_x, rival_y"):
        read(table("car_x,car_y,rival_x,rival_y", np.hstack([LOOP, EIGHT])))


def test_a_comment_after_a_map_is_left_out():
    rows = "####FF\n##....\n#...##\nSS.###\n"
    imported = read(rows + "\nDrawn by Ann\n")
    assert imported.track == read(rows).track
    assert "left out: 1" in said(imported)


@pytest.mark.parametrize("line", [LOOP, EIGHT], ids=["loop", "eight"])
@pytest.mark.parametrize("filled", [False, True])
def test_a_circuit_is_picked_from_an_illustrated_plan(line, filled):
    rings = shapely.get_rings(shapely.LineString(line).buffer(12))
    outline = " ".join(f"{path_data(ring.coords)}z" for ring in rings)
    shapes = '<rect x="-800" y="-800" width="1600" height="1600" fill="#eee" stroke="#000"/>'
    shapes += (
        f'<path fill-rule="evenodd" d="{outline}"/>'
        if filled
        else f'<path d="{path_data(line)}" fill="none" stroke="#000" stroke-width="24"/>'
    )
    for begin in 0, 40, 80:
        shapes += f'<path d="{path_data(line[begin : begin + 41])}" fill="none" stroke="red"/>'
    for x, y in line[::9] * 1.15:
        shapes += f'<circle cx="{x}" cy="{-y}" r="20"/><text x="{x}" y="{-y}">Turn</text>'
        shapes += f'<path d="M{x},{-y} l70,40" stroke="#000"/>'
    imported = read(SVG.format(shapes))
    assert is_lap_of(imported, line) or (filled and is_lap_of(imported, line[::-1]))


def test_a_thin_filled_circuit_is_no_stroke():
    thin = LOOP * (1, 0.2)
    assert is_lap_of(read(SVG.format(f'<path d="{path_data(thin)}z"/>')), thin)


def test_a_small_circuit_in_the_infield_is_no_edge():
    imported = read(as_geojson([(degrees(each), {}) for each in (LOOP, LOOP * 0.4)]))
    assert is_lap_of(imported, LOOP)
    assert "left out: 1" in said(imported)


def test_a_road_on_a_transparent_ground_is_read():
    picture, file = Image.new("RGBA", (700, 700)), io.BytesIO()
    spots = (LOOP * (0.5, -0.5) + 350).ravel().tolist()
    ImageDraw.Draw(picture).line(spots, "black", 14, joint="curve")
    picture.save(file, "PNG")
    assert is_lap_of(read(file.getvalue()), LOOP)


def test_a_figure_of_eight_must_be_driven_round_both_loops():
    track = read(table("x,y", EIGHT)).track
    assert (track.circuit, len(track.road), len(track.gates)) == (True, 3, 3)
    assert unlikeness(walk(track).points, EIGHT) < 0.2
    assert solve(track, Rules.preset("vector")).par > 20


def test_the_command_reports_and_offers_a_sheet_that_keeps_the_bends(cli, tmp_path):
    radii = 400 + 60 * np.sin(15 * (turns := np.linspace(0, math.tau, 400)))
    (tmp_path / "in").write_text(table("x,y", radii[:, None] * np.c_[np.cos(turns), np.sin(turns)]))
    out = cli("import", "in", "-o", "t.json").out
    assert ("Read a lap." in out, "too tight" in out) == (True, True)
    size = out.rpartition("--size ")[2].rstrip(".\n")
    assert "too tight" not in cli("import", "in", "-o", "t.json", "--size", size).out
    assert "{}x{}".format(*load_track(tmp_path / "t.json").size) == size


@pytest.mark.parametrize("name", ["00", "01", "02", "18", "38"])
@pytest.mark.parametrize("command", [["solve"], ["print", "-o", "t.pdf"]])
def test_other_commands_say_that_a_file_needs_importing(cli, tmp_path, command, name):
    (tmp_path / "in").write_bytes(sample(name))
    ran = cli(*command, "in")
    assert (ran.status, "paperrace import in -o" in ran.err) == (2, True)


def test_the_importers_are_loaded_only_when_a_file_is_opened():
    root = Path(paperrace.__file__).parent
    heavy = ("paperrace.tracks.importing", "paperrace.tracks.photo")
    assert not [
        path
        for path in root.rglob("*.py")
        if path.parent.name not in ("importing", "photo")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ImportFrom)
        and any(f"{node.module}.{each.name}".startswith(heavy) for each in node.names)
    ]


@pytest.mark.parametrize("laps", [1, 3])
def test_a_lap_as_small_as_a_running_track_is_found(laps):
    line = np.vstack([LOOP[:-1]] * laps + [LOOP[:1]]) / 8
    imported = read(json.dumps({"type": "LineString", "coordinates": degrees(line)}))
    assert is_lap_of(imported, LOOP)
    assert "Spurs" not in said(imported)


def test_there_and_back_is_a_sprint_of_the_way_out():
    there = LOOP[:61]
    back = there[::-1] + np.random.default_rng(0).normal(4, 2, there.shape)
    imported = read(table("x,y", np.vstack([there, back]).tolist()))
    assert not imported.track.circuit
    assert "comes back along itself" in said(imported)
    assert unlikeness(imported.sketch.lap, there) < 0.05


def test_a_summary_under_a_table_is_left_out_but_a_bad_row_within_it_is_refused():
    rows = LOOP.tolist()
    imported = read(table("x,y", [*rows, ["Average", 88.5]]))
    assert is_lap_of(imported, LOOP)
    assert "no position left out: 1" in said(imported)
    with pytest.raises(BadInput, match="Line 119"):
        read(table("x,y", [*rows[:-4], ["oops", 88.5], *rows[-4:]]))


def test_import_does_not_write_a_track_file_under_a_pictures_name(cli):
    ran = cli("import", str(SAMPLES / "00-control.gpx"), "-o", "lap.PDF")
    assert (ran.status, "track.json" in ran.err, Path("lap.PDF").exists()) == (2, True, False)


def test_a_column_that_often_says_average_holds_no_totals():
    rows = [[("good", "average")[n % 2], *spot] for n, spot in enumerate(LOOP)]
    assert read(table("fix,x,y", rows)).track == read(table("x,y", LOOP)).track


def test_a_quoted_line_break_a_total_and_an_empty_cell_leave_the_lap_as_it_is():
    rows = [["", *spot] for spot in degrees(LOOP)]
    clean = read(table("note,lon,lat", rows))
    rows[7][0] = '"Brake here,\n12, 30"'
    rows.insert(50, ["", 30.001, ""])
    for total in ["Total", 3630, 7260], ["Итого:", 30, 60], ["Checked", 3630, 7260]:
        imported = read(table("note,lon,lat", [*rows, total]))
        assert imported.track == clean.track
        assert said(imported) == said(clean) + " Points with no position left out: 2."


@pytest.mark.parametrize("row", [['"Brake', 30, 60], ["", 30, 6000], ["", "x", 60]])
def test_a_row_that_spoils_a_table_is_named_by_its_line(row):
    rows = [['"two\nlines"', 30, 60], *(["", *spot] for spot in degrees(LOOP))]
    rows.insert(20, row)
    with pytest.raises(BadInput, match=r"[Ll]ine 23 "):
        read(table("note,lon,lat", rows))
