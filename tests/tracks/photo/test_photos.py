import io
import math
from functools import cache

import cv2
import numpy as np
import pytest
from locations import TESTS
from photos import FLAWS, course_is_right, on_paper, share_right, simulate, start_is_right
from PIL import Image, ImageDraw

from paperrace import load_track
from paperrace.core.errors import BadInput
from paperrace.solver import walk
from paperrace.tracks import curves
from paperrace.tracks.drafts.building import build
from paperrace.tracks.photo.decoding import decode
from paperrace.tracks.photo.reading import read

PICTURES = TESTS / "pictures"
SEEDS = {
    "notebook": 0,
    "close-up": 8,
    "island and arrow": 19,
    "marked sprint": 2,
    "short strokes": 5,
    "dashed middle": 0,
    "eight with a bridge": 0,
    "loop in the infield": 2,
    "sprint with a loop": 9,
}
"""Most of these were once misread. The benchmark has all the kinds."""


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """OpenCV's threads spin while they wait, on cores that other tests could use."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    yield
    cv2.setNumThreads(threads)


@cache
def reading_of(name):
    return read((PICTURES / f"{name}.jpg").read_bytes(), name)


def road_points(track):
    return {point for point in np.ndindex(track.size) if track.on_road(point)}


def saved(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", SEEDS)
def test_a_whole_drawing_gives_the_papers_own_grid_points(kind):
    photo = simulate(SEEDS[kind], kind)
    reading = read(photo.data, "")
    assert reading.doubt is None
    track = build(reading.draft)
    assert share_right(photo, reading, track) > 0.96
    assert course_is_right(photo, track)
    assert start_is_right(photo, reading, track)


@pytest.mark.parametrize("flaw", ["gap in the inner edge", "cut off", "one edge", "raced on"])
def test_a_flawed_photo_is_refused_for_its_true_reason(cli, tmp_path, flaw):
    (tmp_path / "photo").write_bytes(simulate(4, flaw).data)
    ran = cli("import", "photo", "-o", "t.json")
    assert (ran.status, (tmp_path / "t.json").exists()) == (2, False)
    assert FLAWS[flaw] in " ".join(ran.err.split())


def test_a_heic_photo_is_imported(cli, tmp_path):
    (tmp_path / "photo").write_bytes(simulate(3, form="HEIF").data)
    ran = cli("import", "photo", "-o", "t.json")
    assert ran.status == 0
    assert "the direction is a guess" in ran.out + ran.err
    track = load_track("t.json")
    assert (track.circuit, track.size[0] < track.size[1]) == (True, True)


def test_an_island_too_pale_to_close_is_not_dropped_in_silence():
    photo = simulate(15, "notebook")
    reading = read(photo.data, "")
    assert "may be an island" in str(reading.doubt)
    spot = on_paper(photo, reading, [reading.doubt.params["point"]])[0]
    assert math.dist(spot, photo.drawing.road.interiors[1].centroid.coords[0]) < 2


@pytest.mark.parametrize("name", ["pen-fades", "other-drawing", "uneven-ruling"])
def test_a_blemish_leaves_the_track_as_it_is(name):
    assert reading_of(name).doubt is None
    found, control = (road_points(build(reading_of(each).draft)) for each in (name, "control"))
    assert len(found ^ control) <= 0.02 * len(control)


def test_the_grid_is_found_in_a_close_up():
    # The road is little more than a square wide, and twelve squares from end to end.
    reading = reading_of("few-cells")
    assert "too narrow" in str(reading.doubt)
    assert np.ptp(np.vstack(reading.draft.edges)[:, 0]) == pytest.approx(11.4, abs=0.4)


def test_an_island_and_an_arrow_are_read_and_writing_is_not():
    reading = reading_of("small-island")
    track = build(reading.draft)
    assert (reading.doubt, track.circuit, len(track.road)) == (None, True, 3)
    assert curves.area(np.array(walk(track).points, dtype=float)) < 0  # Clockwise.
    assert reading.notes == []
    assert min(math.dist(start, (15.3, 5.1)) for start in track.starts) < 1.5


def test_a_gap_is_marked_and_once_it_is_closed_the_start_is_where_it_was_drawn():
    reading = reading_of("gap-and-start-line")
    assert "has a gap at (29, 19)" in str(reading.doubt)
    with pytest.raises(BadInput, match="has a gap") as refused:
        build(reading.draft)
    assert math.dist(refused.value.message.params["point"], (29, 19)) < 3
    (broken,) = (edge for edge in reading.draft.edges if math.dist(edge[0], edge[-1]) > 1)
    edges = [*reading.draft.edges, [broken[0], broken[-1]]]
    track = build(reading.draft.model_copy(update={"edges": edges}))
    assert track.circuit
    assert min(math.dist(start, (15.3, 6.2)) for start in track.starts) < 1.5


def test_a_mistyped_exif_tag_is_passed_over():
    data = (PICTURES / "odd-exif.jpg").read_bytes()
    assert decode(data).size == Image.open(io.BytesIO(data)).size[::-1]
    with pytest.raises(BadInput, match="No squared paper"):
        read(data, "")


def test_every_kind_of_png_gives_the_same_pixels():
    grey = Image.new("L", (40, 30), 255)
    ImageDraw.Draw(grey).line([(0, 5), (39, 20)], fill=60, width=3)
    levels = np.array(grey)
    ink_alone = Image.new("RGBA", grey.size)
    ink_alone.putalpha(Image.fromarray(255 - levels))
    clear_black = np.where(levels == 255, 0, levels)
    files = [
        saved(Image.fromarray(levels.astype(np.uint16) * 257)),
        saved(Image.fromarray(clear_black.astype(np.uint16) * 257), transparency=0),
        saved(ink_alone),
        saved(ink_alone.convert("LA")),
        saved(Image.fromarray(clear_black).convert("P"), transparency=0),
    ]
    for data in files:
        assert np.array_equal(decode(data), grey.convert("RGB"))
