import hashlib
import json
import re
from dataclasses import astuple
from itertools import pairwise

import campaign
import pytest
from guard_rails import ground

from paperrace import Bot, Race, Rules, solve
from paperrace.bots.bot import race_bots
from paperrace.bots.move_ranking import clean_options
from paperrace.game.catalog.bundled import BUNDLED_NAMES, read_bundled
from paperrace.game.challenges.campaign.cups import CUPS
from paperrace.game.classroom.lessons import LESSONS
from paperrace.solver import moves_to_go_for
from paperrace.tracks.recipe import STANDARD_SHEET

STAGES = [stage for cup in CUPS for stage in cup.stages]
MOVEMENTS = ("compass", "vector")

# Results are keyed by a track's content. Add to these, and never change one.
DIGESTS = {
    "first-bend": "80e26cf75f16db56",
    "full-throttle": "3eea8c78cf8f26bf",
    "horseshoe": "585497c6272b7e1b",
    "doughnut": "2bcd2c374ff31651",
    "little-snake": "2c661aaaae402dd6",
    "puddles": "554125525b2e30c2",
    "staircase": "a58d37fa5946e584",
    "treasure-island": "4df6a304d05f1101",
    "funnel": "f9e6930f2eb56f40",
    "heart": "d961a42f136a7f8d",
    "turtles": "46ad8a2c99876e45",
    "goldfish": "2de52e8a7b0fc1e7",
    "snail": "a246041af334de81",
    "cat": "6498efa800d0c620",
    "butterfly": "cd16f40ea35f3873",
    "sochi": "1a01c85d0cfa30b4",
    "monza": "7864dd29d69a2283",
    "silverstone": "c7cc0cba2595214f",
    "spa": "2a1b5bf0c415fbdf",
    "monaco": "e2d0d5c26f124b00",
    "ski-slope": "4ef120e9a90ec5c9",
    "lazy-eight": "e638cbfadd604d6f",
    "loop-the-loop": "f19d6517c81757dd",
    "cones": "7864cc7a9d5d4284",
    "clover": "f9aa7347846ca53b",
    "skating-rink": "c8391229ec305caf",
    "needles-eye": "fb2230bc5b35c168",
    "maze": "56b26beac2034124",
    "star": "258bbe2cbfbbd530",
    "grand-final": "d642a0c422c8feb9",
}

each_stage = pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.id)
each_first_stage = pytest.mark.parametrize("stage", CUPS[0].stages, ids=lambda stage: stage.id)
each_movement = pytest.mark.parametrize("movement", MOVEMENTS)


def rules_of(stage, movement):
    return Rules.preset("family", movement=movement, laps=stage.laps)


def digest(track):
    parts = track.size, track.road, track.starts, track.gates, track.circuit, track.oil
    return hashlib.sha256(json.dumps([track.name, *parts]).encode()).hexdigest()[:16]


def wins_greedily(track, rules, start, rounds):
    """Always the move that gains most ground, of those that guard rails allow."""
    table = moves_to_go_for(track, rules)
    race = Race.start(track, rules, starts=[start])
    while not race.is_over and race.round <= rounds:
        turns = {
            option.turn.move: ground(race, option.turn) for option in clean_options(table, race)
        }
        race = race.play(max(turns, key=turns.get))
    return race.is_over


def test_ids_are_unique_and_plain():
    ids = [stage.id for stage in STAGES]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)*", each) for each in ids)


def test_every_stage_has_a_sketch_and_a_file_and_none_is_left_over():
    files = {path.stem for path in campaign.FOLDER.iterdir()}
    assert {stage.id for stage in STAGES} == set(campaign.SKETCHES)
    assert {each.reference for each in (*STAGES, *LESSONS)} == files == set(BUNDLED_NAMES)


@each_stage
def test_a_track_never_changes(stage):
    assert digest(read_bundled(stage.reference)) == DIGESTS[stage.id]


@each_stage
def test_a_track_fits_the_standard_sheet_with_a_full_grid(stage):
    track = read_bundled(stage.reference)
    assert all(side <= most for side, most in zip(track.size, STANDARD_SHEET, strict=True))
    assert (track.name, len(track.starts)) == (str(BUNDLED_NAMES[stage.reference]), 8)


@each_stage
@each_movement
def test_par_is_the_solvers(stage, movement):
    par, gold, silver = astuple(stage.targets(movement))
    assert (
        solve(read_bundled(stage.reference), rules_of(stage, movement)).par == par < gold < silver
    )


@each_first_stage
@each_movement
def test_a_greedy_driver_wins_gold_in_the_first_cup_from_any_start(stage, movement):
    track, rules = read_bundled(stage.reference), rules_of(stage, movement)
    for start in track.starts:
        assert wins_greedily(track, rules, start, stage.targets(movement).gold)


@each_first_stage
@each_movement
def test_a_learner_wins_silver_in_the_first_cup(stage, movement):
    for seed in range(4):
        race = race_bots(
            read_bundled(stage.reference), rules_of(stage, movement), [Bot("learner", seed)], seed
        )
        assert race.cars[0].finished_in <= stage.targets(movement).silver


@each_movement
def test_medals_tighten_cup_by_cup(movement):
    def slack(cup, medal):
        targets = [stage.targets(movement) for stage in cup.stages]
        return sum(getattr(each, medal) for each in targets) / sum(each.par for each in targets)

    for earlier, later in pairwise(CUPS):
        assert all(slack(earlier, medal) > slack(later, medal) for medal in ("gold", "silver"))
