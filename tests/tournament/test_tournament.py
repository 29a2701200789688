import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from support import field

from paperrace import load_race, save
from paperrace.tournament import entries
from paperrace.tournament.running import grids
from paperrace.tournament.scores import bootstrapped, wilson

DRIVERS = """
import os, time
import paperrace

def good(race):
    print("thinking aloud")
    return paperrace.Bot("pro")(race)

def raises(race): return 1 / 0
def stalls(race): time.sleep(600)
def cheats(race): return (9, 9)
def babbles(race): return "left"
def dies(race): os._exit(1)
def idles(race): return (0, 0)
"""


@pytest.fixture(autouse=True)
def drivers(tmp_path):
    (tmp_path / "mine.py").write_text(DRIVERS)
    save(field(gates=[[[7, 23], [7, 0]]]), tmp_path / "dash.json")


def test_turn_order_rotates_and_races_are_kept(cli, tmp_path):
    options = "--tracks", 3, "--difficulty", "easy", "--rules", "vector", "--timeout", 60
    ran = cli("tournament", "learner", "mine:good", *options, "--keep", "races", "--json")
    learner, mine = json.loads(ran.out)["drivers"]
    races = [load_race(path) for path in sorted((tmp_path / "races").iterdir())]
    assert [race.cars[0].name for race in races] == ["learner", "mine:good"] * 3
    assert (learner["wins"], mine["wins"], mine["crashes"], mine["forfeits"]) == (0, 6, 0, 0)
    low, high = learner["moves_over_par"]["interval"]
    assert mine["moves_over_par"]["mean"] < low <= learner["moves_over_par"]["mean"] <= high
    assert (
        "4 races on 2 tracks"
        in cli("tournament", "pro,pro", "--tracks", 2, "--difficulty", "easy").out
    )


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("raises", "ZeroDivisionError"),
        ("stalls", "more than 0.2 s"),
        ("cheats", "(9, 9) by mine:cheats, is illegal"),
        ("babbles", "not a move"),
        ("dies", "ended its process"),
        ("idles", "had not finished"),
    ],
)
def test_a_bad_driver_forfeits_and_the_tournament_goes_on(cli, name, reason):
    seconds = 0.2 if name == "stalls" else 60
    options = "--tracks", 1, "--difficulty", "easy", "--rules", "vector", "--timeout", seconds
    report = json.loads(cli("tournament", f"mine:{name}", "amateur", *options, "--json").out)
    assert [reason in each["reason"] for each in report["forfeits"]] == [True, True]
    assert [each["wins"] for each in report["drivers"]] == [0, 2]
    line = DRIVERS[: DRIVERS.index(f"def {name}")].count("\n") + 1
    assert {(each["file"], each["line"]) for each in report["forfeits"]} == {("mine.py", line)}


@pytest.mark.parametrize(
    ("name", "cause"), [("mine:nobody", "nobody"), ("gone:x", "gone"), ("senna", "learner")]
)
def test_a_driver_that_cannot_be_found_is_bad_input(cli, name, cause):
    ran = cli("tournament", name)
    assert (ran.status, cause in ran.err) == (2, True)


def test_a_folder_of_files_races_and_each_forfeit_names_its_line(cli, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    files = {
        "ann.py": "def drive(race):\n    return (race.car.velocity[0] + 1, 0)\n",
        "bob.py": "def drive(race):\n  if race.round > 1:\n    return 9, 9\n  return 1, 0\n",
        "eve.py": "import ann\n\ndef drive(race):\n    return ann.drive(None)\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    ran = cli("tournament", "class/*.py:drive", "--track", "dash.json", "--timeout", 60)
    rows = [line.split("│")[1].strip() for line in ran.out.splitlines() if " of 6 " in line]
    assert rows == ["ann", "bob", "eve"]
    blamed = {
        line.split()[0]: line.split()[-1]
        for line in ran.out.replace("\\", "/").splitlines()
        if "forfeited" in line
    }
    assert blamed == {
        "class/bob.py:drive": "(class/bob.py:3)",
        "class/eve.py:drive": "(class/ann.py:2)",
    }
    assert "all 12 forfeits" in ran.out


def test_given_tracks_replace_the_generated_ones(cli, tmp_path):
    tracks = "--track", "dash.json", "--track", "NM0-007", "--track", "dash.json"
    assert (
        json.loads(cli("tournament", "pro", *tracks, "--keep", "kept", "--json").out)["tracks"] == 3
    )
    kept = {path.name for path in (tmp_path / "kept").iterdir()}
    assert kept == {"dash-1.json", "dash_2-1.json", "NM0-007-1.json"}


@pytest.mark.parametrize(
    ("options", "cars", "heats"), [(["--heat-size", 2], 2, 60), (["--time-trial"], 1, 30)]
)
def test_a_class_of_thirty_fits(cli, tmp_path, options, cars, heats):
    each_drives = cars * heats // 30
    options = *options, "--track", "dash.json", "--keep", "kept", "--json"
    report = json.loads(cli("tournament", *["pro"] * 29, "mine:raises", *options).out)
    assert [each["races"] for each in report["drivers"]] == [each_drives] * 30
    assert [len(load_race(path).cars) for path in (tmp_path / "kept").iterdir()] == [cars] * heats
    assert (report["drivers"][0]["finishes"], report["drivers"][-1]["wins"]) == (each_drives, 0)


@pytest.mark.parametrize("others", ["learner", "champion", "learner,learner,learner"])
def test_identical_drivers_score_the_same(cli, others):
    options = "--track", "dash.json", "--track", "NM0-007", "--rules", "vector", "--json"
    first, second, *_ = json.loads(cli("tournament", f"champion,champion,{others}", *options).out)[
        "drivers"
    ]
    assert first["wins"] == second["wins"] > 0
    assert first["moves_over_par"] == second["moves_over_par"]


@pytest.mark.parametrize(("drivers", "cars"), [(2, 2), (5, 5), (8, 8), (9, 8), (30, 3)])
def test_each_driver_is_ahead_of_each_other_as_often_as_behind(drivers, cars):
    heats = grids(drivers, cars, random.Random(1))
    ahead = Counter(pair for heat in heats for pair in combinations(heat, 2))
    assert all(count == ahead[second, first] for (first, second), count in ahead.items())


def test_the_fewest_rounds_win_a_time_trial(cli):
    options = "--track", "NM0-007", "--time-trial", "--json"
    report = json.loads(cli("tournament", "learner,champion,champion", *options).out)
    assert [each["wins"] for each in report["drivers"]] == [0, 1, 1]


def test_heats_give_everyone_each_place_in_the_order_and_many_rivals():
    heats = grids(30, 8, random.Random(0))
    assert all(len(set(heat)) == 8 for heat in heats)
    assert all(sorted(place) == sorted([*range(30)] * 2) for place in zip(*heats, strict=True))
    assert len({rival for heat in heats if 0 in heat for rival in heat}) > 20


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["pro", "a/ann.py:go", "a/bob.py:go", "mine:go"], ["pro", "ann", "bob", "mine:go"]),
        (["/a/ann/main.py:go", "/a/bob/main.py:go"], ["ann", "bob"]),
        (["ann.py:go", "bob.py:run"], ["ann.py:go", "bob.py:run"]),
        (["ann.py:fast", "ann.py:slow"], ["fast", "slow"]),
        (["ann.py:go", "ann.py:go"], ["ann.py:go 1", "ann.py:go 2"]),
    ],
)
def test_short_names_keep_what_tells_drivers_apart(names, short):
    assert entries.short_names(names) == short


def test_cars_are_told_apart_when_paths_are_too_long_for_a_race_file():
    names = [f"{name}/{'deep/' * 9}main.py:drive" for name in ("ann", "bob")]
    assert entries.car_names(names) == ["ann", "bob"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mine.py"], "as in mine.py:drive"),
        (["broken.py:drive"], "(broken.py:2)"),
        (["gone.py:go", "pro", "broken.py:drive"], "gone.py: there is no such file or folder."),
        (["gone.py:go", "pro", "broken.py:drive"], "(broken.py:2)"),
        (["pro"] * 101, "The limit is 100"),
        (["pro", "--track", "gone.json"], "gone.json"),
        (["pro", "--track", "no-finish.json"], "no-finish.json: "),
        (["pro", "--time-trial", "--heat-size", 4], "--time-trial"),
    ],
)
def test_bad_input_is_refused_before_any_race(cli, tmp_path, arguments, cause):
    (tmp_path / "broken.py").write_text("\ndef drive(:\n")
    save(replace(field(), gates=(((43, 23), (43, 0)),)), "no-finish.json")
    ran = cli("tournament", *arguments, "--keep", "kept")
    assert (ran.status, ran.out, (tmp_path / "kept").exists()) == (2, "", False)
    assert cause in ran.err


def test_intervals():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert bootstrapped([[0], [1]] * 50)["interval"] == pytest.approx([0.4, 0.6], abs=0.015)
    assert bootstrapped([[3, 5], []]) == {"mean": 4, "interval": None}
    assert bootstrapped([[]]) == {"mean": None, "interval": None}
