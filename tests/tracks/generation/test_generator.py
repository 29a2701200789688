import json
import math
import os
import sys
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from generator import driving_of, shape_of
from hypothesis import given
from hypothesis import strategies as st
from locations import STORED
from pinned_codes import PINNED, geometry

from paperrace.core import limits
from paperrace.core.errors import BadInput, BeyondSolver, TooLarge
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.solver import MovesToGo, checkpoints, solve
from paperrace.tracks.generation import generate, make
from paperrace.tracks.generation.v1 import checks, size_rule
from paperrace.tracks.loading import load_track
from paperrace.tracks.recipe import DIFFICULTIES, KINDS, MOST_SEED, Recipe
from paperrace.tracks.versions import LAYOUTS

SLOWEST = {"8H78-5VHF-A20", "NVMA-YQ8Q-61J", "M9GJ-2A4X-D30"}
WATCHED = ["R3WA-A1D3-DN", "YWCH-HXCW-V50", "AV26-3PP6-V2C"]
"""Pinned codes that are checked while their calls of the solver are watched."""

recipes = st.builds(
    Recipe,
    st.integers(0, MOST_SEED),
    st.sampled_from(KINDS),
    st.sampled_from(DIFFICULTIES),
    st.just((38, 46)) | st.tuples(st.integers(18, 400), st.integers(18, 400)),
    st.integers(0, max(each.most_oil for each in LAYOUTS.values())),
)


@pytest.mark.parametrize("code", [code for code in PINNED if code not in WATCHED])
def test_a_code_makes_the_same_track_for_ever(code):
    if code in SLOWEST and not os.environ.get("ALL_CODES"):
        pytest.skip("It takes a long time. Set ALL_CODES=1.")
    track = load_track(code)
    assert {"name": track.name, "geometry": geometry(track)} == PINNED[code]


def test_the_stored_codes_are_among_those_pinned():
    assert json.loads((STORED / "codes-1.json").read_text()).keys() <= PINNED.keys()


@contextmanager
def tracing(tracer):
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(before)


def refuse_solver(frame, _event, _argument):
    if frame.f_globals.get("__name__", "").startswith("paperrace.solver"):
        raise AssertionError(f"The solver's {frame.f_code.co_name} was called")


def test_a_call_of_the_solver_is_noticed():
    with pytest.raises(AssertionError, match="was called"), tracing(refuse_solver):
        generate(1)


@pytest.mark.parametrize("code", WATCHED)
def test_version_1_asks_the_solver_for_nothing_but_pars(code, monkeypatch):
    def only_pars(track, rules):
        with tracing(None):
            return SimpleNamespace(start_pars=MovesToGo(track, rules).start_pars)

    monkeypatch.setattr(checks, "MovesToGo", only_pars)
    with tracing(refuse_solver):
        track = load_track(code)
    assert {"name": track.name, "geometry": geometry(track)} == PINNED[code]


def test_a_solver_that_gives_up_does_not_pick_another_track(monkeypatch):
    def give_up(track, rules):
        raise size_rule.too_large()

    monkeypatch.setattr(checks, "MovesToGo", give_up)
    with pytest.raises(BeyondSolver):
        generate(1)


def test_a_lower_limit_on_files_does_not_pick_another_track(monkeypatch):
    monkeypatch.setattr(limits, "VERTICES", 100)
    with pytest.raises(TooLarge):
        generate(1)


def test_a_higher_limit_on_files_lets_no_more_attempts_pass(monkeypatch):
    monkeypatch.setattr(limits, "VERTICES", 10**6)
    track = generate(1)
    outer, *others = track.road
    assert checks.passes(replace(track, road=(with_vertices(outer, 19_000), *others)))
    assert not checks.passes(replace(track, road=(with_vertices(outer, 20_000), *others)))


def with_vertices(ring, count):
    """The same shape, with its first vertex repeated."""
    return ring[:1] * (count - len(ring)) + ring


def test_a_lap_may_be_longer_than_a_race_record(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 10)
    assert geometry(load_track("5JR-J7G")) == PINNED["5JR-J7G"]["geometry"]


@pytest.mark.parametrize(("rows", "fits"), [(18, True), (19, False)])
def test_a_long_straight_is_too_large_to_prove_fair_from_a_fixed_width(rows, fits):
    """399 points in a row take a top speed of 28, whose 57 * 57 moves allow 7,385 points."""
    road = ((0.5, 0.5), (399.5, 0.5), (399.5, rows + 0.5), (0.5, rows + 0.5))
    finish = ((390, rows + 1), (390, 0))
    track = Track("Straight", (400, 50), (road,), ((1, 1),), (finish,))
    assert size_rule.fits_from_everywhere(track) == fits


@pytest.mark.parametrize("seed", range(18))
def test_a_track_keeps_its_promises(seed):
    track = generate(seed, kind=KINDS[seed // 6], difficulty=DIFFICULTIES[seed % 3], oil=seed % 4)
    shape, driving = shape_of(track), driving_of(track)
    assert (shape["sound"], driving["drivable"]) == (True, True)
    assert shape["clearance"] >= 0.1
    assert shape["sliver"] < 0.01
    assert driving["spread"] <= 1
    assert len(set(track.starts)) == 8
    assert 1 in {len({x for x, _ in track.starts[:5]}), len({y for _, y in track.starts[:5]})}
    if track.circuit:
        assert shapely.LineString(track.gates[-1]).covers(shapely.MultiPoint(track.starts[:5]))
    assert len(track.oil) == seed % 4
    assert not any(map(track.on_oil, track.starts))
    assert all(shape["road"].contains(shapely.Polygon(slick)) for slick in track.oil)
    if track.oil:
        vector = Rules.preset("vector")
        assert solve(track, vector).par > solve(replace(track, oil=()), vector).par


@pytest.mark.parametrize("seed", range(3))
def test_the_fastest_lap_of_an_eight_goes_round_both_loops(seed):
    track = generate(seed, kind="eight", difficulty=DIFFICULTIES[seed])
    assert checkpoints(track) == (0, 1)
    for preset in "classic", "vector":
        line = np.array(solve(track, Rules.preset(preset)).points)
        turns = []
        for ring in track.road[1:3]:
            x, y = (line - shapely.Polygon(ring).representative_point().coords[0]).T
            angles = np.unwrap(np.arctan2([*y, y[0]], [*x, x[0]]))
            turns.append(round((angles[-1] - angles[0]) / math.tau))
        assert sorted(turns) == [-1, 1]


def test_six_seeds_in_a_row_have_six_characters():
    made = [make(Recipe(seed)) for seed in range(101, 107)]
    assert len({each.character for each in made}) == 6
    assert [len(each.track.road) for each in made if each.character == "fork"] == [3]


@given(recipes)
def test_a_code_holds_its_recipe(recipe):
    assert Recipe.from_code(recipe.code) == recipe


def test_a_code_forgives_case_look_alikes_and_a_russian_keyboard():
    recipe = Recipe.from_code("902-00Q")
    assert {Recipe.from_code(text) for text in ("9oz ooq", " 9О2–00q ", "90200Q")} == {recipe}
    assert len(Recipe(999_999, "sprint", "hard", oil=8).code) <= 9


def test_any_one_typo_is_caught():
    text = Recipe(123_456).code.replace("-", "")
    typos = {
        text[:n] + char + text[n + 1 :]
        for n in range(len(text))
        for char in "0123456789ACDEFGHJKMNPQRTVWXY"
    }
    typos |= {text[:n] + text[n + 1] + text[n] + text[n + 2 :] for n in range(len(text) - 1)}
    for typo in typos - {text}:
        with pytest.raises(BadInput):
            Recipe.from_code(typo)


def test_count_writes_a_file_for_each_seed(cli, tmp_path):
    assert (
        cli("generate", "--seed", 7, "--count", 2, "--size", "24x30", "-o", "new/folder").status
        == 0
    )
    assert cli("generate", "--seed", 8, "--size", "24x30", "-o", "one.json").status == 0
    assert sorted(path.name for path in (tmp_path / "new/folder").iterdir()) == ["7.json", "8.json"]
    assert (tmp_path / "new/folder/8.json").read_bytes() == (tmp_path / "one.json").read_bytes()
    assert load_track("one.json") == load_track(load_track("one.json").code)
