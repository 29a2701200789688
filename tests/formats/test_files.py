import copy
import errno
import json
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from locations import STORED
from support import box, case, field_json

from paperrace import Rules, load_race, load_track, save
from paperrace.core.errors import PaperraceError
from paperrace.formats.documents import race_from_json
from paperrace.formats.versions import Format, Revision

RACE = case("ram-1")["race"]
TEXT = json.dumps(RACE, indent=1)


def race_with(**changes):
    return json.dumps(RACE | changes)


def track_with(**changes):
    return race_with(track=field_json(**changes))


BAD = {
    "empty": ("", "empty"),
    "truncated": (TEXT[:300], "truncated"),
    "foreign": ('{"type": "FeatureCollection"}', "not a paperrace file"),
    "a list": ("[1, 2]", "not a paperrace file"),
    "prose": ("Dear Ann,", "line 1"),
    "nested": ("[" * 100_000, "nested"),
    "a track": (json.dumps(field_json()), "holds a track"),
    "newer": (race_with(version=3), "version 3"),
    "newer track": (track_with(version=7), "version 7"),
    "twice": (TEXT.replace('"version": 1', '"version": 1, "version": 2', 1), "twice"),
    "NaN": (track_with(road=[box(0.5, 0.5, float("nan"), 20)]), "NaN"),
    "huge number": (track_with(road=[box(0.5, 0.5, 1e300, 20)]), "off the sheet"),
    "decimals": (track_with(road=[box(0.5, 0.5, 40.123, 20)]), "two decimals"),
    "bow tie": (track_with(road=[[[0, 0], [40, 20], [40, 0], [0, 20]]]), "itself at (20.0, 10.0)"),
    "stray island": (track_with(road=[box(0, 0, 20, 20), box(30, 5, 33, 8)]), "island"),
    "start off road": (track_with(starts=[[43, 3]]), "(43, 3) is off the road"),
    "start on edge": (track_with(road=[box(2, 1, 40, 20)]), "off the road"),
    "no finish": (track_with(gates=[]), "no finish"),
    "flat gate": (track_with(gates=[[[4, 4], [4, 4]]]), "no length"),
    "areas on circuit": (track_with(circuit=True, finish_areas=[box(1, 1, 2, 2)]), "sprint"),
    "sheet": (track_with(size=[401, 24]), "400"),
    "vertices": (track_with(oil=[box(1, 1, 2, 2)] * 5001), "vertices"),
    "cars": (race_with(cars=RACE["cars"] * 11), "Too many cars"),
    "moves": (race_with(moves=[[0, 0]] * 10_001), "Too many moves"),
    "bytes": (" " * 5_000_000, "4 MB"),
    "option": (race_with(rules={"preset": "classic", "turbo": 1}), "turbo"),
    "preset": (race_with(rules={"preset": "f1"}), "f1"),
    "laps": (race_with(rules={"laps": 2}), "sprint"),
    "same start": (race_with(cars=RACE["cars"][:1] * 2), "another car"),
    "half a cell": (race_with(moves=[[0.5, 0]]), "Move 1"),
    "illegal": (
        race_with(moves=[[1, 0], [2, 0]]),
        "Move 2, (2, 0) by Red, is illegal: from a standstill",
    ),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_message(cli, tmp_path, name):
    text, cause = BAD[name]
    (tmp_path / "race.json").write_text(text)
    ran = cli("replay", "race.json", "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\r\n" + TEXT.replace("\n", "\r\n\r\n")).encode(),
        TEXT.replace('"classic"', '"Classic"').replace('"moves"', '"Moves"').encode(),
        TEXT.replace(" 2,", " 2.0,").encode(),
        race_with(weather="rain").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(cli, tmp_path, data):
    (tmp_path / "race.json").write_bytes(data)
    assert json.loads(cli("replay", "race.json", "--json").out) == case("ram-1")["expect"]


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(max_examples=400)
@given(st.data(), junk)
def test_junk_anywhere_is_read_or_refused(data, value):
    document = copy.deepcopy(case("oil")["race"])
    holder = document
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
            break
        holder = holder[key]
    holder[key] = value
    try:
        said = race_from_json(document).cars[0].status
    except PaperraceError as error:
        said = str(error)
    assert said.encode()
    assert "\n" not in said


def test_a_name_cannot_steer_the_terminal(cli, tmp_path):
    cars = [{"name": "[red]\x1b[2JМаша 🏎", "start": [2, 10]}]
    (tmp_path / "race.json").write_text(race_with(cars=cars, moves=[]))
    assert "[red]\ufffd[2JМаша 🏎" in cli("replay", "race.json").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay nothing.json", "no such file"),
        ("solve NOCODE", "not a track code"),
        ("generate -o taken/t.json", "a file stands where a folder is needed"),
        ("generate --count 2 -o taken", "a file stands where a folder is needed"),
        ("generate -o missing/t.json", "no such file or folder"),
        ("generate --size 9x9 -o t.json", "from 18 to 400"),
        ("generate --size big -o t.json", "WIDTHxHEIGHT"),
        ("generate --kind oval -o t.json", "'circuit', 'sprint'"),
        ("generate --colour red -o t.json", "--colour"),
        ("generate --seed -1 -o t.json", "seed"),
        ("print --new 1 --cell nan -o t.pdf", "nan"),
        ("print --new 2 -o t.svg", "Use PDF"),
        ("print --new 1 -o t.doc", ".pdf, .svg or .png"),
        ("print --new 1 --set turbo=1 -o t.pdf", "turbo"),
        ("print --new 1 --set laps -o t.pdf", "OPTION=VALUE"),
        ("print --new 1 --kind sprint --set laps=2 -o t.pdf", "sprint"),
        ("print --new 700 -o t.pdf", "Too many pages"),
        ("race 902-00Q --bots senna -o r.json", "learner, amateur, pro, champion"),
        ("serve --port 0 --data taken", "a file stands where a folder is needed"),
        ("serve --port 0 --public-url example.org", "--public-url"),
    ],
)
def test_a_bad_command_gets_one_message_and_writes_nothing(cli, tmp_path, arguments, cause):
    (tmp_path / "taken").touch()
    ran = cli(*arguments.split())
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = cli("serve", "--port", port, "--data", "data")
    assert (ran.status, f"Port {port} is already in use" in ran.err) == (2, True)


def test_version_1_files_still_open(cli):
    assert json.loads(cli("solve", STORED / "track-1.json", "--json").out)["par"] == 14
    cars = json.loads(cli("replay", STORED / "race-1.json", "--json").out)["cars"]
    assert [car["finished_in"] for car in cars] == [26, 40]


def test_a_race_of_version_2_opens_with_its_rules():
    race = load_race(STORED / "race-2.json")
    options = {"neighbours": 4, "max_speed": 3, "missed_turns": "speed", "restart": "start"}
    assert race.rules == Rules.preset("family-vector", contact="solid", **options)
    assert (race.rules.name, race.places) == ("Дедушкины", (2, 1))


def test_a_file_has_the_lowest_version_that_it_needs_and_older_ones_are_migrated():
    def list_the_slick(document):
        return document | {"oil": [document["slick"]]} if "slick" in document else document

    future = Format(
        "track",
        [
            Revision(lambda each: "oil" in each, list_the_slick),
            Revision(lambda each: "ice" in each),
        ],
    )
    contents = {}, {"oil": []}, {"ice": []}, {"oil": [], "ice": []}
    assert [future.stamped(each)["version"] for each in contents] == [1, 2, 3, 3]
    assert future.migrated({"Version": 1, "Slick": 7})["oil"] == [7]
    assert "oil" not in future.migrated({"version": 2, "slick": 7})
    with pytest.raises(PaperraceError, match="up to version 3"):
        future.migrated({"version": 4})


@pytest.mark.parametrize("name", ["track-1.json", "race-1.json", "race-2.json"])
def test_a_stored_file_is_written_back_as_it_was(tmp_path, name):
    load = load_track if name.startswith("track") else load_race
    save(load(STORED / name), tmp_path / name)
    assert (tmp_path / name).read_bytes() == (STORED / name).read_bytes()


def test_json_in_an_old_code_page_is_refused_and_not_garbled(cli, tmp_path):
    (tmp_path / "race.json").write_bytes(TEXT.replace("Red", "Маша").encode("cp1251"))
    assert "save it again as UTF-8" in cli("replay", "race.json").err


def test_a_full_disk_leaves_the_older_file_as_it_was(tmp_path, monkeypatch, circuit):
    def fill_up(descriptor):
        raise OSError(errno.ENOSPC, "")

    (tmp_path / "t.json").write_text("older")
    monkeypatch.setattr("paperrace.formats.disk._sync", fill_up)
    with pytest.raises(PaperraceError, match="the disk is full"):
        save(circuit, tmp_path / "t.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("t.json", "older")]
