"""An import is measured against its file: it is right, or it asks."""

import gzip
import io
import json
import zipfile

import imports
import numpy as np
import pytest
from imports import KINDS, geojson, gpx, known_lap, outcome, unlikeness
from locations import TESTS

from paperrace import BadInput, import_track, load_track
from paperrace.tracks.importing.recognise import Wishes, read_file

LAP = known_lap(1)


def sample(number):
    [path] = (TESTS / "imports").glob(f"{number}*")
    return path


def read(data, **wishes):
    return read_file(data if isinstance(data, bytes) else data.encode(), "name", Wishes(**wishes))


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_comes_out_right(kind):
    assert outcome(*KINDS[kind](LAP, np.random.default_rng(1))) == "right"


def test_the_verdict_tells_another_lap_and_a_question_from_the_right_lap():
    assert outcome(gpx(known_lap(2)), LAP) == "wrong"
    assert outcome(sample(42).read_bytes(), LAP) == "asks"


@pytest.mark.parametrize(("number", "length"), [(45, "2.2 km"), (47, "4.2 km")])
def test_a_sprint_is_taken_whole(number, length):
    assert str(read(sample(number).read_bytes()).notes[0]) == f"Read a sprint of {length}."


def test_the_command_writes_nothing_until_a_flag_settles_its_doubt(cli, tmp_path):
    ran = cli("import", str(sample(42)), "-o", "t.json")
    assert (ran.status, ran.err.count("\n"), (tmp_path / "t.json").exists()) == (2, 1, False)
    assert "--take lap (a lap of 826 m) or --take route (a sprint of 2.9 km)" in ran.err
    for take, is_circuit in ("lap", True), ("Route", False):
        assert cli("import", str(sample(42)), "--take", take, "-o", "t.json").status == 0
        assert load_track(tmp_path / "t.json").circuit == is_circuit
    assert (
        "No line is called “laps”"
        in cli("import", str(sample(42)), "--take", "laps", "-o", "u.json").err
    )


def test_the_library_asks_with_an_error():
    with pytest.raises(BadInput, match="frame round everything else") as raised:
        import_track(sample(44))
    assert raised.value.code == "unsure"
    assert import_track(sample(44), take="lap").circuit


def test_one_of_many_circuits_is_taken_by_its_name():
    other = known_lap(2) / 5
    ways = [(LAP + 9000 * n, {"name": f"Ring {n}"}) for n in range(4)]
    data = geojson(*ways, (other - 9000, {"name": "Little Monza"}))
    assert [word for word, *_ in read(data).choices] == ["lap", "lap-2", "lap-3", "lap-4"]
    taken = read(data, take="monza")
    assert (taken.track.name, unlikeness(taken.sketch.lap, other) < 0.05) == ("Little Monza", True)


def test_a_way_that_is_mostly_gaps_is_doubted():
    turns = np.radians(np.arange(0, 360, 3)).reshape(10, 12)[:, :8]
    dashes = [(np.column_stack([np.cos(each), np.sin(each)]) * (500, 300), {}) for each in turns]
    assert "% of the way is in the file" in str(read(geojson(*dashes)).doubt)


def test_a_hidden_line_is_read_if_there_is_no_other():
    text = sample(17).read_text().replace("<Placemark>", "<Placemark><visibility>0</visibility>")
    assert read(text).track.road == import_track(sample(17)).road


def test_a_recording_is_read_from_the_archive_that_a_site_sends():
    assert read(zipped(ride_fit=imports.fit(LAP), readme_txt="Hello")).track.circuit


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (imports.fit(LAP)[:500], "FIT file is broken"),
        (gzip.compress(gpx(LAP).encode())[:300], "archive is broken"),
        (gzip.compress(b" " * 50_000_000), "4 MB"),
        (zipped(a_kml=" " * 3_000_000, b_kml=" " * 3_000_000), "4 MB"),
        (zipped(a_gpx=gpx(LAP), b_gpx=gpx(LAP)), "Unpack the archive"),
        ("[header]\nsatellites\n[column names]\nsats lat long\n[data]\n9 1.5 2\n9 1.6 2\n", "VBO"),
        ("<osm><remark> runtime error: out of memory </remark></osm>", "out of memory"),
        (json.dumps({"elements": [], "remark": "runtime error: late"}), "late"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read(data)


def test_the_games_own_sheet_is_told_from_a_drawing(cli):
    cli("print", "--new", "1", "--seed", "3", "-o", "sheet.svg")
    assert "Type the code" in cli("import", "sheet.svg", "-o", "t.json").err
