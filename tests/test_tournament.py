import json

import pytest

from paperrace import load_race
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
        ("stalls", "more than 2 s"),
        ("cheats", "(9, 9) by mine:cheats, is illegal"),
        ("babbles", "not a move"),
        ("dies", "ended its process"),
        ("idles", "had not finished"),
    ],
)
def test_a_bad_driver_forfeits_and_the_tournament_goes_on(cli, name, reason):
    options = "--tracks", 1, "--difficulty", "easy", "--rules", "vector", "--timeout", 2
    report = json.loads(cli("tournament", f"mine:{name}", "amateur", *options, "--json").out)
    assert [reason in each["reason"] for each in report["forfeits"]] == [True, True]
    assert [each["wins"] for each in report["drivers"]] == [0, 2]


@pytest.mark.parametrize(
    ("name", "cause"), [("mine:nobody", "nobody"), ("gone:x", "gone"), ("senna", "learner")]
)
def test_a_driver_that_cannot_be_found_is_bad_input(cli, name, cause):
    ran = cli("tournament", name)
    assert (ran.status, cause in ran.err) == (2, True)


def test_intervals():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert bootstrapped([[0], [1]] * 50)["interval"] == pytest.approx([0.4, 0.6], abs=0.015)
    assert bootstrapped([[3, 5], []]) == {"mean": 4, "interval": None}
    assert bootstrapped([[]]) == {"mean": None, "interval": None}
