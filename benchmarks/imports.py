"""Write known laps as files of many kinds, import them, and count right, asked and wrong."""

import argparse
import gzip
import io
import json
import struct
import time
from collections import Counter
from itertools import pairwise

import numpy as np
import shapely
from fitdecode.utils import compute_crc
from matplotlib.figure import Figure
from PIL import Image, ImageDraw
from shapely.ops import substring

from paperrace.core.errors import BadInput
from paperrace.solver import middle_of_the_road
from paperrace.tracks import curves
from paperrace.tracks.generation import generate
from paperrace.tracks.importing.recognise import Wishes, read_file

ASKS, REFUSED = "asks", "refused"
RACEWAY = {"highway": "raceway"}
KINDS = {}
"""Each makes a file of a lap, and says what must come of it: a line, `ASKS` or `REFUSED`."""


def kind(make):
    KINDS[make.__name__.replace("_", " ")] = make
    return make


def known_lap(seed):
    """A generated circuit's middle, in metres, about 1 km across. It ends where it began."""
    track = generate(seed=seed, difficulty=("easy", "medium", "hard")[seed % 3])
    line = curves.resampled(np.array(middle_of_the_road(track).points, float), True, 0.5)
    line = curves.resampled(curves.blurred(line, True, 30), True, 0.8) * 25
    return np.vstack([line, line[:1]]) - line.mean(axis=0)


def unlikeness(line, other, closed=True):
    """As a share of the radius. Turning, scaling and another start are free; mirroring is not."""

    def evenly(points):
        shape = (shapely.LinearRing if closed else shapely.LineString)(points)
        spots = shapely.line_interpolate_point(shape, np.arange(300) / 300, normalized=True)
        spots = shapely.get_coordinates(spots) @ (1, 1j)
        return (spots - spots.mean()) / np.linalg.norm(spots - spots.mean())

    first, second = evenly(line), evenly(other)
    best = max(abs(np.vdot(first, np.roll(second, shift))) for shift in range(300 if closed else 1))
    return max(1 - best**2, 0) ** 0.5


def part(lap, begin, end):
    return np.array(substring(shapely.LineString(lap), begin, end, normalized=True).coords)


def beside(line, offset):
    return line + curves.left_normals(line, False) * np.reshape(offset, (-1, 1))


def road_from(lap, length, chance):
    """A winding road that leaves a lap's first point, which must be its furthest out."""
    along = np.arange(0, length, 20.0)
    heading = np.arctan2(*lap[0, ::-1]) + 0.7 * np.sin(along / chance.uniform(200, 400))
    return lap[0] + 20 * np.column_stack([np.cos(heading), np.sin(heading)]).cumsum(axis=0)


def from_outermost(lap):
    line = np.roll(lap[:-1], -curves.norms(lap).argmax(), axis=0)
    return np.vstack([line, line[:1]])


def noisy(line, chance):
    line = curves.resampled(line, False, 12)
    drift = curves.blurred(chance.normal(0, 9, line.shape), False, 60)
    return line + chance.normal(0, 1, line.shape) + drift


def degrees(points):
    return (np.asarray(points) / (55_800, 111_400) + (30, 60)).round(7).tolist()


def gpx(*lines):
    points = ("".join(f'<trkpt lon="{x}" lat="{y}"/>' for x, y in degrees(each)) for each in lines)
    return "<gpx>" + "".join(f"<trk><trkseg>{each}</trkseg></trk>" for each in points) + "</gpx>"


def fit(points):
    """A definition of the `record` message with its two position fields, and the records."""
    body = struct.pack("<BBBHB6B", 0x40, 0, 0, 20, 2, 0, 4, 0x85, 1, 4, 0x85)
    body += struct.pack("<Bii", 0, 2**31 - 1, 2**31 - 1)  # No fix yet.
    for lon, lat in degrees(points):
        body += struct.pack("<Bii", 0, round(lat * 2**31 / 180), round(lon * 2**31 / 180))
    data = struct.pack("<BBHI4s", 12, 16, 2100, len(body), b".FIT") + body
    return data + struct.pack("<H", compute_crc(data))


def geojson(*ways):
    features = [
        {"properties": tags, "geometry": {"type": "LineString", "coordinates": degrees(points)}}
        for points, tags in ways
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def path_data(points):
    return "M" + " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)


def svg(*shapes):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(shapes)}</svg>'


def filled(area, style=""):
    rings = shapely.get_rings(shapely.get_parts(area))
    outlines = " ".join(f"{path_data(ring.coords)}z" for ring in rings)
    return f'<path fill-rule="evenodd" d="{outlines}" {style}/>'


def pit_lane(lap):
    line = curves.resampled(part(lap, 0.02, 0.14), False, 10)
    side = -1 if shapely.LinearRing(lap).is_ccw else 1
    return beside(line, side * 28 * np.sin(np.linspace(0, np.pi, len(line))) ** 0.6)


def cut_road(lap, places, width=14):
    road = shapely.LineString(lap).buffer(width / 2) | shapely.LineString(pit_lane(lap)).buffer(4)
    for place in places:
        cut = shapely.LineString(part(lap, place, place + 0.004))
        road -= cut.buffer(40, cap_style="flat")
    return road


def labels(lap):
    return "".join(
        f'<circle cx="{x}" cy="{-y}" r="16" fill="none" stroke="#000"/>'
        f'<path d="M{x},{-y} l60,30" stroke="#000"/>'
        for x, y in lap[::23] * 1.12
    )


def saved(picture, file_type="PNG", **options):
    file = io.BytesIO()
    picture.save(file, file_type, **options)
    return file.getvalue()


def painted(lap, ground="white", ink="black", mode="RGB"):
    picture = Image.new(mode, (700, 700), ground)
    spots = lap * (1, -1) * 320 / np.abs(lap).max() + 350
    ImageDraw.Draw(picture).line([*spots.flat, *spots[1]], ink, 9, joint="curve")
    return picture


def plot(lap, file_type, style, grid=False):
    figure, file = Figure(), io.BytesIO()
    axes = figure.add_subplot(aspect=1, title="Fastest lap", xlabel="x, m")
    axes.plot(*lap.T, style, markersize=2)
    axes.grid(grid)
    figure.savefig(file, format=file_type)
    return file.getvalue()


@kind
def laps_of_a_recording(lap, chance):
    return gpx(noisy(np.vstack([lap, lap, part(lap, 0, 0.4)]), chance)), lap


@kind
def a_recording_with_pauses(lap, chance):
    line = noisy(np.vstack([lap, lap, part(lap, 0, 0.2)]), chance)
    return gpx(*np.array_split(line, 7)), lap


@kind
def a_track_for_each_lap(lap, chance):
    return gpx(*(noisy(lap, chance)[:-1] for _ in range(4))), lap


@kind
def a_watch_file_in_gzip(lap, chance):
    return gzip.compress(fit(noisy(np.vstack([lap, lap]), chance))), lap


@kind
def a_wild_first_fix(lap, chance):
    line = noisy(part(lap, 0, 0.5), chance)
    return gpx(np.vstack([beside(line, 700)[0], line])), part(lap, 0, 0.5)


@kind
def a_drive_to_the_circuit(lap, chance):
    lap = from_outermost(lap)
    road = road_from(lap, 12_000, chance)
    return gpx(noisy(np.vstack([road[::-1], *[lap] * 5, road]), chance)), lap


@kind
def a_lap_at_the_end_of_a_lane(lap, chance):
    lap = from_outermost(lap)
    road = road_from(lap, 500, chance)
    return gpx(noisy(np.vstack([road[::-1], lap, road]), chance)), lap


@kind
def a_planned_route_with_a_dead_end(lap, chance):
    lap = from_outermost(lap)
    road, half = road_from(lap, 200, chance), len(lap) // 2
    return gpx(np.vstack([lap[half:], road, road[-2::-1], lap[: half + 1]])), lap


@kind
def there_and_back(lap, chance):
    out = part(lap, 0, 0.55)
    return gpx(noisy(np.vstack([out, out[::-1]]), chance)), out


@kind
def there_and_back_by_the_same_points(lap, chance):
    out = part(lap, 0, 0.55)
    return gpx(np.vstack([out, out[::-1]])), out


@kind
def there_and_back_by_two_ways(lap, chance):
    out = road_from(lap, 6000, chance)
    back = beside(out, 350 * curves.plateau(np.linspace(-1, 1, len(out)), 0.1, 0.15))[::-1]
    return gpx(noisy(np.vstack([out, back]), chance)), out


@kind
def hill_repeats(lap, chance):
    out = part(lap, 0, 0.4)
    return gpx(noisy(np.vstack([out, out[::-1]] * 3), chance)), out


@kind
def a_long_last_step(lap, chance):
    line = curves.resampled(part(lap, 0, 0.35), False, 12)
    line = np.vstack([line, line[-1] + (line[-1] - line[-2]) * 22])
    return geojson((line, {})), line


@kind
def circling_and_leaving(lap, chance):
    lap = from_outermost(lap) / 3
    return gpx(noisy(np.vstack([lap, lap, road_from(lap, 4000, chance)]), chance)), ASKS


@kind
def standing_still(lap, chance):
    return gpx(curves.blurred(chance.normal(0, 0.4, (600, 2)).cumsum(axis=0), False, 3)), REFUSED


def mapped(lap, names, chance):
    cuts = np.linspace(0, len(lap) - 1, len(names) + 1).astype(int)
    ways = [
        (lap[begin : end + 1], RACEWAY | {"name": name})
        for (begin, end), name in zip(pairwise(cuts), names, strict=True)
    ]
    lane = pit_lane(lap)
    lane[[0, -1]] = [lap[curves.norms(lap - end).argmin()] for end in lane[[0, -1]]]
    ways += [(lane, RACEWAY | {"name": "Pit Lane"}), (lap[cuts[[3, 6]]], RACEWAY)]
    return [ways[index] for index in chance.permutation(len(ways))]


@kind
def a_map_with_a_short_cut(lap, chance):
    return geojson(*mapped(lap, "ABCDEFGHI", chance)), lap


@kind
def a_corner_named_like_the_pits(lap, chance):
    return geojson(*mapped(lap, [*"ABC", "Paddock Hill Bend", *"EFGHI"], chance)), lap


@kind
def a_circuit_that_needs_a_street(lap, chance):
    ways = mapped(lap, "ABCDEFGHI", chance)
    street = {"highway": "secondary"}
    return geojson(
        *((line, street if tags["name"] in "EF" else tags) for line, tags in ways if "name" in tags)
    ), lap


@kind
def a_circuit_in_its_bounding_box(lap, chance):
    box = shapely.LineString(lap).buffer(60).envelope.exterior
    return geojson((box.coords, {}), (lap, {})), lap


@kind
def two_circuits(lap, chance):
    return geojson((lap, {"name": "Old"}), (lap[:, ::-1] * 0.9 + 9000, {"name": "New"})), ASKS


@kind
def two_edges(lap, chance):
    rows = [(side, *spot) for side, by in [("left", 6), ("right", -6)] for spot in beside(lap, by)]
    return "side,x,y\n" + "".join("{},{:.2f},{:.2f}\n".format(*row) for row in rows), lap


@kind
def a_drawing_in_sectors(lap, chance):
    style = 'fill="none" stroke="#000" stroke-width="{}"'
    lines = [(lap, 14), *((part(lap, n / 3, (n + 1) / 3), 3) for n in range(3)), (pit_lane(lap), 4)]
    paths = [f'<path d="{path_data(line)}" {style.format(pen)}/>' for line, pen in lines]
    return svg(*paths, labels(lap)), lap


@kind
def a_drawing_in_its_grounds(lap, chance):
    grounds = filled(shapely.LineString(lap).convex_hull.buffer(70), 'fill="#cec" stroke="#696"')
    return svg(
        grounds, f'<path d="{path_data(lap)}" fill="none" stroke="#000" stroke-width="18"/>'
    ), lap


@kind
def a_filled_road(lap, chance):
    sector = f'<path d="{path_data(beside(part(lap, 0, 0.6), 4))}" fill="none" stroke="red"/>'
    return svg(filled(cut_road(lap, [])), sector, labels(lap)), lap


@kind
def a_filled_road_cut_at_the_flag(lap, chance):
    return svg(filled(cut_road(lap, [0.08])), labels(lap)), lap


@kind
def a_thin_filled_road_cut_thrice(lap, chance):
    return svg(filled(cut_road(lap, [0.08, 0.4, 0.7], width=6))), lap


@kind
def the_outline_of_a_cut_road(lap, chance):
    outline = shapely.LineString(part(lap, 0.004, 1)).buffer(7, cap_style="flat").exterior
    return geojson((outline.coords, {})), lap


@kind
def a_filled_hill_climb(lap, chance):
    return svg(filled(shapely.LineString(part(lap, 0, 0.55)).buffer(9))), part(lap, 0, 0.55)


@kind
def a_plot_as_svg(lap, chance):
    return plot(lap, "svg", "-"), lap


@kind
def a_plot_as_png(lap, chance):
    return plot(lap, "png", "-"), lap


@kind
def a_plot_with_a_grid(lap, chance):
    return plot(lap, "svg", "-", grid=True), lap


@kind
def a_plot_in_segments(lap, chance):
    return plot(np.stack([lap[:-1], lap[1:]], axis=1), "svg", "-"), lap


@kind
def a_road_of_many_colours(lap, chance):
    road = painted(lap, "black", "white", "L")
    colours = Image.merge(
        "RGB", [Image.linear_gradient("L").resize(road.size)] * 2 + [Image.new("L", road.size)]
    )
    return saved(Image.composite(colours, Image.new("RGB", road.size, "white"), road)), lap


@kind
def dots_in_a_frame(lap, chance):
    return plot(np.vstack([beside(lap, 25), beside(lap, -25)])[::3], "png", "."), ASKS


@kind
def an_enlarged_jpeg(lap, chance):
    small = Image.open(io.BytesIO(saved(painted(lap).resize((350, 350)), "JPEG", quality=50)))
    return saved(small.resize((1400, 1400))), lap


@kind
def a_road_on_green(lap, chance):
    return saved(painted(lap, "#7ac070", "#333"), "WEBP"), lap


@kind
def a_white_road_on_nothing(lap, chance):
    return saved(painted(lap, (0, 0, 0, 0), "white", "RGBA")), lap


def outcome(data, wanted):
    """ "right", or else what happened: "asks", "refused" or "wrong"."""
    try:
        data = data if isinstance(data, bytes) else data.encode()
        found = read_file(data, "lap", Wishes(enlarge=True))
    except BadInput:
        return "right" if wanted is REFUSED else REFUSED
    if not hasattr(found, "track"):
        return "right" if wanted is ASKS else ASKS
    if isinstance(wanted, str):
        return "wrong"
    closed = bool((wanted[0] == wanted[-1]).all())
    apart = min(unlikeness(found.sketch.lap, wanted[::way], closed) for way in (1, -1))
    return "right" if found.track.circuit == closed and apart < 0.08 else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("laps", type=int)
    parser.add_argument("first_seed", type=int)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.laps)
    laps = [(known_lap(seed), np.random.default_rng(seed)) for seed in seeds]
    total, usual = Counter(), None
    for name, make in KINDS.items():
        files = [make(*each) for each in laps]
        began = time.process_time()
        counts = Counter(outcome(*file) for file in files)
        seconds = (time.process_time() - began) / len(files)
        usual = usual or seconds
        total += counts
        print(f"{name:36} {seconds:5.2f} s  ×{seconds / usual:4.1f}  {dict(counts)}", flush=True)
    print(dict(total))


if __name__ == "__main__":
    main()
