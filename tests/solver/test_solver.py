import json
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_search import plain_search
from support import (
    awkward_track,
    box,
    case,
    case_race,
    field,
    field_json,
    random_race,
    random_rules,
)

from paperrace.core.car import Car
from paperrace.core.errors import BeyondSolver
from paperrace.core.race import Race
from paperrace.core.rules import Rules, speed
from paperrace.solver import solve_quickly, velocities
from paperrace.solver.bounds import bound_for
from paperrace.solver.move_graph import MoveGraph
from paperrace.solver.moves_to_go import MovesToGo
from paperrace.solver.search import solve
from paperrace.solver.sparse_search import SparseSearch

seeds = st.integers(0, 10**6)
VECTOR = Rules.preset("vector")


@pytest.mark.parametrize(
    ("name", "laps", "par"), [("vector-three-cars", 1, 14), ("two-laps", 2, 23)]
)
def test_known_pars(cli, tmp_path, name, laps, par):
    (tmp_path / "t.json").write_text(json.dumps(case(name)["race"]["track"]))
    found = json.loads(
        cli("solve", "t.json", "--rules", "vector", "--set", f"laps={laps}", "--json").out
    )
    assert list(found) == ["par", "start", "moves", "seconds"]
    race = case_race(name)
    race = Race.start(race.track, race.rules, starts=[found["start"]]).play_all(found["moves"])
    assert found["par"] == race.cars[0].finished_in == par


def test_no_clean_drive_exits_with_1(cli, tmp_path):
    (tmp_path / "t.json").write_text(json.dumps(case("finish-on-the-edge")["race"]["track"]))
    ran = cli("solve", "t.json", "--json")
    assert (ran.status, json.loads(ran.out)["par"]) == (1, None)


@settings(max_examples=25)
@given(seeds)
def test_par_and_the_table_agree_with_a_plain_search(seed):
    stages = random_race(seed)
    track, rules = stages[0].track, stages[0].rules
    best, table = solve(track, rules), MovesToGo(track, rules)
    assert best.par == table.par == plain_search(track, rules)[0]
    if best.par:
        race = Race.start(track, rules, starts=[best.start]).play_all(best.moves)
        assert [turn.event for turn in race.turns] == ["moved"] * (best.par - 1) + ["finished"]
    cars = [race.car for race in stages if not race.is_over]
    # One of each kind of state: crashed or standing, rammed, and the last.
    for car in {(car.was_hit, speed(car.velocity) > 0): car for car in cars}.values():
        assert table.moves_left(car) == plain_search(track, rules, [car])[0]
        assert len(table.line_from(car)) == (table.moves_left(car) or 0)


@settings(max_examples=40)
@given(seeds, st.sampled_from(["compass", "vector"]))
def test_steps_agree_with_the_engine(seed, movement):
    track, chance = awkward_track(seed), random.Random(seed)
    graph = MoveGraph(track, movement, top=3)
    grid = [(x, y) for y in range(track.size[1] + 1) for x in range(track.size[0] + 1)]
    points = [graph.decode(point)[0] for point in range(graph.off)]
    assert points == list(filter(track.on_road, grid))
    assert graph.oiled[:-1].tolist() == list(map(track.on_oil, points))
    endless = replace(
        track, finish_areas=(), gates=track.gates or (((0, -9), (1, -9)),), circuit=True
    )
    for point in points:
        for move in chance.sample([each for each in graph.moves if speed(each) < 3], 8):
            crashes = endless.travel(point, move, 0, laps=99).crashes_at is not None
            end = graph.off if crashes else graph.point((point[0] + move[0], point[1] + move[1]))
            assert graph.arrival[graph.number(point, move)] == end


@pytest.mark.parametrize(
    "rules",
    [
        VECTOR,
        Rules(),
        Rules(hold_speed=True, max_turn=45),
        Rules.preset("vector", neighbours=4),
        Rules(max_speed=3),
        Rules.preset("vector", max_speed=3),
    ],
)
def test_successors_agree_with_the_engine(rules):
    moves, columns = list(velocities.numbered(rules.movement, 4)), velocities.successors(rules, 4).T
    for row, velocity in enumerate(velocities.numbered(rules.movement, 3)):
        for on_oil in False, True:
            following = {moves[each] for each in columns[row + on_oil * len(moves)]}
            assert following == set(rules.moves_after(velocity, on_oil=on_oil))


def test_a_car_laps_behind_is_still_answered():
    track = case_race("two-laps").track
    car = Car("", (6, 2), (6, 2), (-1, 0), progress=-6)
    assert MovesToGo(track, VECTOR).moves_left(car) == plain_search(track, VECTOR, [car])[0]


@pytest.mark.parametrize("velocity", [(-1, 0), (-2, 0), (-4, 0), (0, -3), (2, 1)])
def test_a_car_laps_behind_is_told_of_a_crash_ahead_without_a_search(velocity, monkeypatch):
    track = case_race("two-laps").track
    car = Car("", (6, 2), (6, 2), velocity, progress=-6)
    table = MovesToGo(track, VECTOR)
    monkeypatch.delattr("paperrace.solver.moves_to_go.fastest_line")
    assert table.can_go_on(car) == (plain_search(track, VECTOR, [car])[0] is not None)


@pytest.mark.parametrize("preset", ["classic", "vector"])
def test_a_long_straight_has_no_speed_cap(preset):
    track = field(
        size=[400, 4],
        road=[box(0.5, 0.5, 399.5, 3.5)],
        starts=[[1, 2]],
        gates=[[[379, 4], [379, 0]]],
    )
    assert [dx for dx, _ in solve(track, Rules.preset(preset)).moves] == list(range(1, 28))


def test_a_generated_track_agrees_with_a_plain_search(circuit):
    for rules in Rules.preset("classic-strict"), VECTOR:
        assert solve(circuit, rules).par == plain_search(circuit, rules)[0]


@settings(max_examples=25)
@given(seeds)
def test_the_sparse_search_agrees_and_its_line_can_be_driven(seed):
    track = awkward_track(seed)
    rules = random_rules(seed, track).alone()
    line = SparseSearch(track, rules).fastest_line()
    assert (line and len(line)) == solve_quickly(track, rules).par
    if line:
        race = Race.start(track, rules, starts=[line[0][0]]).play_all(move for _, move in line)
        assert race.cars[0].finished_in == len(line)


def test_the_largest_open_field_has_par_but_no_table():
    road = [box(0.5, 0.5, 399.5, 399.5)]
    track = field(size=[400, 400], road=road, starts=[[2, 9]], gates=[[[398, 400], [398, 0]]])
    with pytest.raises(BeyondSolver):
        MovesToGo(track, VECTOR)
    # 1 + 2 + ... + 27 is 378, and 28 more pass the line, 396 cells away.
    assert [solve(track, rules).par for rules in ("vector", "classic")] == [28, 28]


@pytest.mark.parametrize(
    ("rules", "par"),
    [
        # x + y must gain 776, and 1 + 2 + ... + 39 is 780.
        (Rules.preset("vector", neighbours=4), 39),
        # Each axis must gain 388: 36 in eight moves, and then 8 a move.
        (Rules.preset("vector", max_speed=8), 52),
        # The same, but then 7 and 8 in turn.
        (Rules(max_speed=8), 55),
    ],
)
def test_house_rules_have_par_on_the_largest_field(rules, par):
    road, gate = [box(0.5, 0.5, 399.5, 399.5)], [[380, 400], [400, 380]]
    assert solve(field(size=[400, 400], road=road, starts=[[2, 2]], gates=[gate]), rules).par == par


@pytest.mark.parametrize("seed", range(16))
def test_the_bound_is_never_more_than_the_moves_to_go(seed):
    chance = random.Random(seed)
    ends = [[chance.randint(20, 42), chance.randint(0, 23)] for _ in range(2)]
    track = field(gates=[ends], oil=[box(9, 0, 30, 23)] * (seed % 5 == 0))
    movement, top = ("vector", "compass")[seed % 2], (None, 1, 2, 4)[seed // 4]
    rules = Rules(movement=movement, max_speed=top, neighbours=(4, 8)[seed // 2 % 2])
    table, bound = MovesToGo(track, rules), bound_for(track, rules)
    moves = [each for each in table.graph.moves if speed(each) <= 4]
    points = [table.graph.decode(chance.randrange(table.graph.off))[0] for _ in range(400)]
    cars = [Car("", point, point, chance.choice(moves)) for point in points]
    # The table holds only what can follow a standstill, so it may know of no way.
    left = np.array([table.moves_left(car) or 10**6 for car in cars])
    found = bound(np.array(points).T, np.array([car.velocity for car in cars]).T, left * 0)
    assert (found <= left).all()
    assert (found == left).any()


@pytest.mark.parametrize(
    ("gate", "par"),
    [
        # Each axis covers 1 + 2 + ... + 24 = 300 of the 596 cells that x + y must gain.
        ([[200, 400], [400, 200]], 24),
        # It faces the start, so the car must pass it and turn.
        ([[390, 0], [390, 400]], 41),
    ],
)
def test_a_finish_that_is_slanted_or_faces_away_has_par_on_the_largest_field(gate, par):
    road = [box(0.5, 0.5, 399.5, 399.5)]
    track = field(size=[400, 400], road=road, starts=[[2, 2]], gates=[gate])
    assert solve(track, VECTOR).par == par


def test_a_track_past_the_limit_is_refused_and_can_be_raced(cli, tmp_path):
    # The bound knows nothing of the island, so it rules out too little.
    road = [box(0.5, 0.5, 299.5, 299.5), box(20.5, 140.5, 279.5, 160.5)]
    gates = [[[140, 165], [160, 165]]]
    huge = {"size": [300, 300], "road": road, "starts": [[150, 135]], "gates": gates}
    (tmp_path / "t.json").write_text(json.dumps(field_json(**huge)))
    ran = cli("solve", "t.json", "--rules", "vector")
    assert (ran.status, "too large for the solver" in ran.err) == (2, True)
    assert Race.start(field(**huge)).play((1, 0)).car.position == (151, 135)
