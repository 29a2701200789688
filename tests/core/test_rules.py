import json
import pickle
from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Reference
from support import CASES, box, case, case_race, field, random_race

from paperrace.core.car import Car
from paperrace.core.errors import BadInput, IllegalMove
from paperrace.core.motion import motion_of
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.verdict import judge
from paperrace.formats.documents import race_from_json, race_to_json, standing_to_json, to_bytes

seeds = st.integers(0, 10**6)
VECTOR = Rules.preset("vector")


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.json")))
def test_worked_example(cli, tmp_path, name):
    (tmp_path / "race.json").write_text(json.dumps(case(name)["race"]))
    ran = cli("replay", "race.json", "--json")
    assert (ran.status, ran.err) == (0, "")
    assert json.loads(ran.out) == case(name)["expect"]


def compare_with_reference(seed):
    stages = random_race(seed)
    first = stages[0]
    reference = Reference(first.track, first.rules, [car.start for car in first.cars])
    for race, move in zip(stages, [*stages[-1].moves, None], strict=True):
        assert standing_to_json(race) == reference.standing([car.name for car in race.cars])
        if move is not None:
            assert race.car.progress == reference.cars[race.to_move]["gates"]
            reference.play(move)
    return stages[-1]


@settings(max_examples=45)
@given(seeds)
def test_engine_agrees_with_a_literal_reading_of_the_rules(seed):
    compare_with_reference(seed)


def test_random_races_meet_every_event():
    events = {turn.event for seed in range(60) for turn in random_race(seed)[-1].turns}
    assert events == {"moved", "finished", "crashed", "crashed-out", "rammed", "missed", "retired"}


@settings(max_examples=40)
@given(seeds)
def test_a_race_is_its_record(seed):
    stages = random_race(seed)
    race = stages[-1]
    assert race_from_json(json.loads(to_bytes(race_to_json(race)))) == race
    assert pickle.loads(pickle.dumps(race)) == race
    assert race.undo(3) == stages[max(len(stages) - 4, 0)]
    assert all(race.track.on_road(car.position) for car in race.cars if car.status == "racing")


@pytest.mark.parametrize(
    ("rules", "moves", "code"),
    [
        ({}, [(0, 0)], "standstill"),
        ({}, [(1, 0), (2, 1)], "direction"),
        ({}, [(1, 0), (1, 0)], "speed"),
        ({}, [(1, 0), (-2, 0)], "turn"),
        ({"movement": "vector"}, [(2, 0)], "acceleration"),
        ({}, [(1, 0), (2, 0), (3, 0), (2, 0)], "oil"),
        ({"movement": "vector", "neighbours": 4}, [(1, 1)], "acceleration"),
        ({"max_speed": 1}, [(1, 0), (2, 0)], "top-speed"),
        ({}, ["retire", (1, 0)], "race-over"),
    ],
)
def test_an_illegal_move_names_its_rule(rules, moves, code):
    race = Race.start(field(oil=[box(8, 5, 9, 12)]), Rules(**rules), ["Ann"])
    with pytest.raises(IllegalMove, match=f"Move {len(moves)}") as caught:
        race.play_all(moves)
    assert caught.value.code == code


def test_gates_crossed_in_one_move_count_in_the_order_they_happen():
    def after(*xs):
        track = field(gates=[[[x, 23], [x, 0]] for x in xs])
        return Race.start(track, VECTOR).play_all([(1, 0), (2, 0), (3, 0)]).cars[0]

    assert after(6, 7, 7.5).status == "finished"
    assert after(7, 7, 7).status == "finished"
    assert (after(7, 6, 7.5).status, after(7, 6, 7.5).progress) == ("racing", 1)


def test_a_finish_area_counts_only_after_the_gates():
    track = field(gates=[[[7, 23], [7, 0]]], finish_areas=[box(3.5, 1, 7.25, 20)])
    race = Race.start(track, VECTOR).play_all([(1, 0), (2, 0)])
    assert race.cars[0].status == "racing"
    assert str(race.play((3, 0)).cars[0].finished_at) == "2/3"


def test_a_car_with_every_move_blocked_stops():
    track = field(oil=[box(2.5, 7.5, 3.5, 8.5)])
    race = Race.start(track, Rules(contact="block"), ["A", "B"], [(2, 8), (4, 9)])
    race = race.play_all([(1, 0), (0, -1)])
    assert race.legal_moves == ((0, 0),)
    assert race.play((0, 0)).cars[0].velocity == (0, 0)


@pytest.mark.parametrize(
    ("velocity", "rival", "is_legal"),
    [
        ((4, 2), (12, 11), False),
        ((4, 2), (11, 11), True),  # Half a cell aside.
        ((0, -12), (10, 1), False),  # Before the edge.
        ((32, 0), (39, 10), False),
        ((32, 0), (40, 10), True),  # On the finish line.
        ((32, 0), (41, 10), True),
    ],
)
def test_a_solid_car_is_in_the_way_only_before_the_move_ends(velocity, rival, is_legal):
    cars = Car("A", (2, 8), (10, 10), velocity), Car("B", (2, 9), rival)
    race = Race(field(), Rules(movement="vector", contact="solid"), cars)
    assert (velocity in race.legal_moves) == is_legal


def test_a_crash_that_costs_no_turn_still_stops_the_car():
    race = case_race("missed-turns-0")
    assert motion_of(race.play((1, 0)), 0)[-1].acceleration == (1, 0)
    verdict = judge(race.track, race.rules, race.cars[0].start, [*race.moves, (0, 4)])
    assert "crashed and stopped the car" in str(verdict.fault.message)


@pytest.mark.parametrize(
    ("options", "version"),
    [
        ({}, 1),
        ({"name": "Ours", "contact": "block"}, 1),
        ({"contact": "solid"}, 2),
        ({"restart": "start"}, 2),
        ({"missed_turns": 0}, 2),
        ({"neighbours": 4}, 2),
        ({"max_speed": 9}, 2),
    ],
)
def test_a_race_file_has_version_2_only_for_a_rule_that_version_1_lacks(options, version):
    race = Race.start(field(), Rules.preset("family-vector", **options))
    document = json.loads(to_bytes(race_to_json(race)))
    assert (document["version"], document["rules"]["preset"]) == (version, "classic-vector")
    assert "name" not in document["rules"]
    assert vars(race_from_json(document).rules) == vars(race.rules)


def test_the_longest_race_of_crashes_is_replayed_a_few_turns_at_a_time(monkeypatch):
    race, play, held = Race.start(field(starts=[[1, 9]]), Rules(missed_turns=20)), Race.play, []
    monkeypatch.setattr(Race, "play", lambda *both: held.append(len(both[0].turns)) or play(*both))
    assert (race.play_all([(-1, 0)] * 100).round, max(held)) == (2101, 0)


@pytest.mark.parametrize(
    "options",
    [
        {"max_turn": 60},
        {"laps": 0},
        {"laps": True},
        {"hold_speed": 1},
        {"max_crash_speed": -1},
        {"max_speed": 0},
        {"missed_turns": 21},
        {"missed_turns": None},
        {"neighbours": 6},
        {"name": "x" * 31},
        {"name": "a\x1b[2J"},
        {"x": 1},
    ],
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        Rules.preset("classic", **options)


@pytest.mark.parametrize("movement", ["compass", "vector"])
def test_a_new_option_reaches_the_solver_and_the_irrelevant_ones_do_not(movement):
    @dataclass(frozen=True, kw_only=True)
    class WithWind(Rules):
        wind: int = 0

    rules = WithWind(movement=movement, wind=2, laps=3, max_turn=45)
    other = replace(
        rules, max_crash_speed=None, restart="move-start", contact="block", ties="photo"
    )
    alone = rules.alone()
    assert alone == other.alone()
    assert (alone.wind, alone.laps, alone.max_turn) == (2, 3, 45 if movement == "compass" else 135)
