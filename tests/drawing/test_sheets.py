import io
import json
import math
from itertools import combinations, pairwise
from xml.etree import ElementTree

import cv2
import numpy as np
import pypdfium2
import pytest
import shapely
from in_process import caller, new_game
from PIL import Image
from support import case_race, field, field_json

from paperrace import Race, Rules, draw, solve
from paperrace.drawing.cropping import cropped
from paperrace.drawing.numbered_line import RADIUS, label_places
from paperrace.drawing.picture import Dots
from paperrace.tracks.generation import GENERATORS
from paperrace.tracks.generation.v1 import generator as v1
from paperrace.tracks.loading import load_track
from paperrace.tracks.recipe import Recipe

CODE = "902-00Q"
MM = 72 / 25.4
DOTS = 12
"""To the millimetre."""


@pytest.fixture
def printed(cli, tmp_path):
    def run(*arguments):
        ran = cli("print", *arguments, "-o", "out.pdf")
        assert ran.status == 0, ran.err
        return pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes())

    return run


def text_of(page):
    return page.get_textpage().get_text_range()


def pixels(page):
    """[y, x, colour], with y up."""
    return np.array(page.render(scale=DOTS / MM).to_pil().convert("RGB"), dtype=np.int16)[::-1]


def grid_lines(image, axis, least):
    """Where the long pale blue lines lie, in millimetres."""
    blue = (image[..., 2] - image[..., 0] > 15) & (image[..., 0] > 150)
    hits = np.flatnonzero(blue.sum(axis=axis) > least * DOTS)
    return [
        (run.mean() + 0.5) / DOTS for run in np.split(hits, np.flatnonzero(np.diff(hits) > 2) + 1)
    ]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_the_page_is_true_to_scale_and_shows_the_files_road(printed, paper, size):
    (page,) = printed(CODE, "--paper", paper, "--public-url", "https://example.org")
    track, image = load_track(CODE), pixels(page)
    assert np.array(page.get_size()) / MM == pytest.approx(size, abs=0.01)
    assert not [
        each for each in page.get_objects() if each.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
    ]

    inked = np.argwhere(image.min(axis=2) < 250) / DOTS
    assert inked.min() >= 9.85
    assert (np.array(size[::-1]) - inked.max(axis=0)).min() >= 9.85

    columns, rows = grid_lines(image, 0, 110), grid_lines(image, 1, 90)
    assert (len(columns), len(rows)) == (39, 47)
    for lines in columns, rows:
        assert [b - a for a, b in pairwise(lines)] == pytest.approx(
            [5] * (len(lines) - 1), abs=0.13
        )
        assert lines[-1] - lines[0] == pytest.approx(5 * (len(lines) - 1), abs=0.13)

    def shade(spots):
        x, y = ((np.array(spots) * 5 + (columns[0], rows[0])) * DOTS).astype(int).T
        return image[y, x].mean(axis=1)

    assert (shade([spot for ring in track.road for spot in ring]) < 150).all()
    road = shapely.Polygon(track.road[0], track.road[1:])
    cells = np.argwhere(np.ones(track.size)) + 0.5
    assert (shade(cells[shapely.contains_xy(road, *cells.T)]) > 250).mean() > 0.9
    dry = [
        p for p in map(tuple, np.argwhere(np.ones(track.size)).tolist()) if p not in track.starts
    ]
    assert (shade([point for point in dry if track.on_road(point)]) < 150).all()
    assert (image.mean(axis=2) < 128).mean() < 0.03


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Par: ", "Start", "On oil", "50 mm", "Driver", "Tosadia"]),
        ("ru", ["Эталон: ", "Старт", "На масле", "50 мм", "Тосадия"]),
    ],
)
def test_the_text_can_be_selected(cli, printed, language, expected):
    par = json.loads(cli("solve", CODE, "--json").out)["par"]
    text = text_of(printed(CODE, "--lang", language)[0])
    for words in [CODE, f"{expected[0]}{par}", *expected]:
        assert words in text


def test_the_file_asks_not_to_be_scaled_and_is_the_same_each_time(printed, tmp_path):
    files = [(printed(CODE), (tmp_path / "out.pdf").read_bytes())[1] for _ in range(2)]
    assert files[0] == files[1]
    assert b"/PrintScaling /None" in files[0]


def test_the_qr_code_opens_the_track(printed):
    (page,) = printed(CODE, "--public-url", "https://example.org/race/")
    corner = pixels(page)[: 50 * DOTS, -50 * DOTS :][::-1].astype(np.uint8)
    assert (
        cv2.QRCodeDetector().detectAndDecode(corner)[0]
        == f"https://example.org/race/t/{CODE}?rules=classic"
    )


def test_a_teachers_booklet(printed):
    pages = printed("--new", 2, "--seed", 5, "--copies", 3, "--answers", "--no-par", "--cell", 10)
    texts = list(map(text_of, pages))
    assert len(texts) == 8
    for number in 1, 2:
        title = next(
            line for line in texts[number - 1].splitlines() if line.startswith(f"{number}. ")
        )
        name = " ".join(title.split()[:2])
        assert [name in text for text in texts] == [number == 1, number == 2] * 4
    assert (
        ["Par:" in text for text in texts]
        == ["Answer" in text for text in texts]
        == [False] * 6 + [True] * 2
    )
    assert np.abs(pixels(pages[0]) - pixels(pages[4])).mean() < 0.01
    columns = grid_lines(pixels(pages[4]), 0, 110)
    assert columns[-1] - columns[0] == pytest.approx(10 * (len(columns) - 1), abs=0.13)


def test_blank_paper_has_squares_and_rules(printed):
    page, _copy = printed("--blank", "--rules", "vector", "--copies", 2)
    assert len(grid_lines(pixels(page), 0, 110)) == 39
    assert "Touch the edge and you are out." in " ".join(text_of(page).split())


def test_a_track_too_large_is_refused_with_what_would_fit(cli, printed):
    ran = cli("print", CODE, "--cell", 7, "-o", "out.pdf")
    assert (ran.status, "up to 5 mm" in ran.err, "27 × 35" in ran.err) == (2, True, True)


def test_a_wide_track_turns_the_page_and_its_name_stays_text(cli, printed, tmp_path):
    name = "<b>Ёж</b> & (co)\\"
    (tmp_path / "t.json").write_text(json.dumps(field_json(name=name + "\0")))
    (page,) = printed("t.json")
    assert page.get_width() > page.get_height()
    assert name in text_of(page)
    assert (
        cli("print", "t.json", "-o", "t.svg").status
        == cli("print", "t.json", "-o", "t.PNG").status
        == 0
    )
    root = ElementTree.parse(tmp_path / "t.svg").getroot()
    assert (root.get("width"), root[0].text) == ("297mm", name + "\ufffd")
    picture = Image.open(io.BytesIO((tmp_path / "t.PNG").read_bytes()))
    assert picture.width / picture.info["dpi"][0] * 25.4 == pytest.approx(297, abs=0.3)


def test_a_races_picture_lists_the_cars_by_place():
    race = case_race("tie-photo")
    legend = [text.text for text in ElementTree.fromstring(draw(race)).iterfind(".//{*}text")]
    assert race.places != tuple(sorted(race.places))
    assert [line.split(".")[0] for line in legend] == [str(place) for place in sorted(race.places)]


def test_a_large_track_is_split_across_pages_that_join_up(cli, printed):
    assert "split" in cli("print", CODE, "--cell", 10, "-o", "no.pdf").err
    plan, *parts = printed(CODE, "--cell", 10, "--split")
    assert "Driver" in text_of(plan)
    assert "tape onto page 1" in text_of(parts[1])
    assert "Page 2 goes here" in text_of(parts[0])
    cells = 0
    for number, page in enumerate(parts, 1):
        assert f"Page {number} of {len(parts)}" in text_of(page)
        image = pixels(page)
        columns, rows = (grid_lines(image, axis, 40) for axis in (0, 1))
        assert np.median(np.diff(columns)) == pytest.approx(10, abs=0.1)
        # The cuts are dashed in ink, over the grid's own line, so only spans are counted.
        cells += round(np.ptp(columns) / 10) * round(np.ptp(rows) / 10)
    assert cells == 38 * 46
    assert "one page" in cli("print", CODE, "--cell", 10, "--split", "-o", "no.svg").err


def test_a_sheet_says_how_to_win(printed):
    text = " ".join(text_of(printed(CODE)[0]).split())
    assert "first over the finish wins. An edge beyond the finish does not count" in text


def test_vectors_add_a_blank_table_and_a_key_that_is_filled_in(printed):
    _, table, _, key = map(text_of, printed(CODE, "--vectors", "--answers"))
    best = solve(load_track(CODE))
    pairs = [
        "({}, {})".format(*each).replace("-", "−") for each in (*best.points[:-1], *best.moves)
    ]
    assert "Acceleration" in table
    assert [each for each in pairs if each in table] == []
    assert [each for each in pairs if each not in key] == []


def test_a_long_race_gets_as_many_tables_as_it_needs(printed):
    par = solve(load_track(CODE), Rules(laps=4)).par
    pages = printed(CODE, "--vectors", "--set", "laps=4")
    assert len(pages) > 2
    assert str(par) in text_of(pages[len(pages) - 1]).split()


def test_the_numbers_of_several_laps_do_not_cover_each_other():
    track = load_track(CODE)
    points = solve(track, Rules(laps=5)).points[1:-1]
    assert len(set(points)) < len(points) / 2
    places = label_places(points, track.size)
    assert min(math.dist(*each) for each in combinations(places, 2)) >= 2 * RADIUS
    assert max(map(math.dist, places, points)) < 1.6


@pytest.fixture
def cramped_seed(monkeypatch):
    """A real failure takes seconds to find. It goes with the character, as this one does."""

    def make(recipe):
        if recipe.seed % 6 == 3:
            raise v1.no_room(recipe)
        return v1.make(recipe)

    monkeypatch.setitem(GENERATORS, 1, make)
    return 3


async def test_new_tracks_move_on_from_a_seed_that_has_no_room(printed, cli, cramped_seed):
    assert "no room" in cli("generate", "--seed", cramped_seed, "-o", "t.json").err
    (page,) = printed("--new", 1, "--seed", cramped_seed)
    offered = await new_game().shelf.new_track(caller("t"), Recipe(cramped_seed), Rules())
    assert offered["code"] in text_of(page)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Γιώργος", "Γιώργος"),
        ("さくら 山田", "さくら 山田"),
        ("김민수", "김민수"),
        ("Jose\u0301 🚗", "José"),
        ("محمد علي", "____________"),
        ("Ann שרה", "Ann ____________"),
        ("🚗", "____________"),
    ],
)
def test_a_name_prints_in_its_own_script_or_as_a_line_to_write_on(tmp_path, name, shown):
    draw(Race.start(field(), cars=[name]), tmp_path / "race.pdf")
    with pypdfium2.PdfDocument(tmp_path / "race.pdf") as document:
        assert document[0].get_textpage().get_text_range().splitlines()[-1] == shown


@pytest.mark.parametrize("name", ["out.pdf", "out.png"])
def test_blank_paper_has_no_key(cli, name):
    assert cli("print", "--blank", "--key", "-o", name).status == 2


def test_a_start_point_on_a_cut_has_its_half_on_each_page():
    start = Dots([(5, 5)], 0.2, "#fff", "#000", 0.03)
    for box, ys in ((0, 0, 9, 5), (4.8, 5)), ((0, 5, 9, 9), (5, 5.2)):
        _whole, _fill, outline = cropped([start], box)
        drawn = [y for path in outline.paths for _x, y in path]
        assert (min(drawn), max(drawn)) == pytest.approx(ys)
