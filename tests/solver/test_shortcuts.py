"""The shortcuts to par must never change it."""

import math
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from plain_search import plain_search
from support import box, field

from paperrace.core.errors import BadInput
from paperrace.core.race import Race
from paperrace.core.rules import STILL, Rules
from paperrace.solver import MovesToGo, solve
from paperrace.solver.lattice import edge_array
from paperrace.solver.plain_lap import _rings_joined, fastest_plain_lap

VECTOR = Rules.preset("vector")


def shortcut(track):
    openings = [(start, move) for start in track.starts for move in VECTOR.moves_after(STILL)]
    return fastest_plain_lap(track, VECTOR, openings)


def driven_par(track):
    """Par, once the engine has driven its line."""
    best = solve(track, VECTOR)
    if best.par:
        race = Race.start(track, VECTOR, starts=[best.start]).play_all(best.moves)
        assert [turn.event for turn in race.turns] == ["moved"] * (best.par - 1) + ["finished"]
    return best.par


def ring_road(seed):
    """Two gates like spokes, maybe short, reversed or askew, and perhaps an island or oil."""
    chance = random.Random(seed)
    grain, middle = chance.choice([1, 2, 100]), chance.randint(7, 14)

    def spot(radius, angle, x=middle, y=middle):
        place = x + radius * math.cos(angle), y + radius * math.sin(angle)
        return [round(round(value * grain) / grain, 2) for value in place]

    def ring(least, most, *centre):
        count = chance.randint(4, 9)
        angles = [math.tau * corner / count for corner in range(count)]
        return [spot(chance.uniform(least, most), angle, *centre) for angle in angles]

    def blob():
        return ring(0.5, 1.5, *spot(middle * 0.6, chance.uniform(0, math.tau)))

    def spoke(angle):
        inner, outer = chance.choices([(0.1, 1.1), (0.5, 1.1), (0.1, 0.6)], [8, 1, 1])[0]
        ends = [spot(middle * inner, angle), spot(middle * outer, angle + chance.gauss(0, 0.2))]
        return ends[:: chance.choices([1, -1], [9, 1])[0]]

    while True:
        finish = chance.uniform(0, math.tau)
        start = spot(middle * 0.55, finish + chance.uniform(-0.1, 0.8))
        try:
            return field(
                size=[2 * middle, 2 * middle],
                road=[ring(middle * 0.7, middle), ring(middle * 0.2, middle * 0.45)]
                + [blob() for _ in range(chance.random() < 0.3)],
                oil=[blob() for _ in range(chance.random() < 0.3)],
                starts=[[round(value) for value in start]],
                gates=[spoke(finish + chance.uniform(0.3, 6)), spoke(finish)],
                circuit=True,
            )
        except BadInput:
            continue


def test_ring_roads_have_the_tables_par_with_the_shortcut_or_without():
    tracks = [ring_road(seed) for seed in range(150)]
    assert list(map(driven_par, tracks)) == [MovesToGo(each, VECTOR).par for each in tracks]
    assert 30 < sum(shortcut(each) is not None for each in tracks) < 120


@pytest.mark.parametrize("options", [{"neighbours": 4}, {"max_speed": 1}, {"max_speed": 2}])
def test_the_shortcut_keeps_to_house_rules(options):
    rules = replace(VECTOR, **options)
    for track in map(ring_road, range(40)):
        best = solve(track, rules)
        assert best.par == MovesToGo(track, rules).par
        if best.par:
            assert Race.start(track, rules, starts=[best.start]).play_all(best.moves).is_over


def test_a_generated_circuit_takes_the_shortcut(circuit):
    assert len(shortcut(circuit)) == MovesToGo(circuit, VECTOR).par


def oval(**changes):
    """A narrow lap, anticlockwise from the bottom."""
    usual = {
        "size": [26, 12],
        "road": [box(0.5, 0.5, 25.5, 11.5), box(3.5, 3.5, 22.5, 8.5)],
        "starts": [[11, 1]],
        "gates": [[[13, 8], [13, 12]], [[11, 4], [11, 0]]],
        "circuit": True,
    }
    return field(**usual | changes)


@pytest.mark.parametrize(("oil_ends", "backs_up"), [(13, False), (17, True), (19, True)])
def test_a_run_up_from_behind_the_line_is_taken_where_it_pays(oil_ends, backs_up):
    track = oval(oil=[box(11.5, 0, oil_ends, 4)])
    assert driven_par(track) == plain_search(track, VECTOR)[0]
    assert (solve(track, VECTOR).moves[0][0] < 0) == backs_up


def test_gates_that_cross_each_other_can_be_finished_without_a_lap():
    track = oval(gates=[[[15, 4], [8, 0]], [[11, 4], [12, 0]]], starts=[[12, 3]])
    assert driven_par(track) == plain_search(track, VECTOR)[0] == 4


WIDE = [box(0.5, 0.5, 35.5, 21.5), box(8.5, 8.5, 27.5, 13.5)]
ISLAND = box(13.5, 5.5, 14.5, 6.5)
FINISH = [[11, 9], [11, 0]]


@pytest.mark.parametrize(
    ("road", "gates"),
    [
        ([*WIDE, ISLAND], [[[14, 6], [14, 0]], FINISH]),
        (WIDE, [[[14, 9], [14, 4]], FINISH]),
        ([*WIDE, box(10.5, 1.5, 11.5, 2.5)], [[[14, 9], [14, 4]], FINISH]),
        (WIDE, [[[14, 4], [14, 22]], FINISH]),
    ],
    ids=["to an island", "one stops short", "neither spans it once", "one spans it and a half"],
)
def test_a_car_may_finish_by_driving_back_round_a_gate_that_does_not_bar_the_road(road, gates):
    track = oval(size=[36, 22], road=road, gates=gates, starts=[[12, 5]])
    assert driven_par(track) == MovesToGo(track, VECTOR).par < 12


@pytest.mark.parametrize(
    ("gate", "rings"),
    [
        (((11, 9), (11, 0)), {0, 1}),
        (((11, 22), (11, 4)), set()),
        (((11, 7), (11, -2)), set()),
    ],
    ids=["across the road", "across it and a half", "over the grass between two roads"],
)
def test_only_a_gate_that_spans_the_road_once_is_taken_to_bar_it(gate, rings):
    # A file cannot hold a second road, but a program can make one.
    track = oval(size=[36, 22], road=WIDE, gates=[[[14, 9], [14, 0]], FINISH], starts=[[12, 5]])
    graph = SimpleNamespace(track=replace(track, road=(*track.road, box(0.5, -2.5, 35.5, -1.5))))
    graph.edges = edge_array(graph.track.road)
    assert _rings_joined(gate, graph) == rings


def test_two_laps_are_left_to_the_full_search():
    two_laps = replace(VECTOR, laps=2)
    assert solve(oval(), two_laps).par == MovesToGo(oval(), two_laps).par > driven_par(oval())


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("backwards", [False, True])
def test_a_car_may_finish_too_fast_to_stop_in_any_direction(turned, backwards):
    def spot(x, y):
        x, y = (47 - x, 4 - y) if backwards else (x, y)
        return [4 - y, x] if turned else [x, y]

    track = field(
        size=[4, 47] if turned else [47, 4],
        road=[[spot(*corner) for corner in box(0.5, 0.5, 45.75, 3.5)]],
        starts=[spot(1, 2)],
        gates=[[spot(45.5, 4), spot(45.5, 0)]],
    )
    # Only 1 + 2 + ... + 9 covers the 44.5 cells in time. A car that must stop cannot pass 6.
    assert driven_par(track) == 9


def test_a_car_may_go_as_fast_as_it_can_stop_from():
    track = field(
        size=[123, 3],
        road=[box(0.5, 0.5, 122.5, 2.5)],
        starts=[[1, 1]],
        gates=[[[122, 1.25], [122, 0]], [[61, 0], [61, 3]]],
    )
    assert driven_par(track) == plain_search(track, VECTOR)[0]
    assert (11, 0) in solve(track, VECTOR).moves
