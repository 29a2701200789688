from collections import Counter
from itertools import product

import numpy as np
import pytest
from support import awkward_track, field, random_rules

from paperrace import BadInput, Rules
from paperrace.envs import RacetrackEnv, RacetrackVectorEnv, model

HOOK = "####FF\n##....\n#...##\n#S.###\n"


@pytest.fixture
def hook(tmp_path):
    (tmp_path / "hook.txt").write_text(HOOK)
    return tmp_path / "hook.txt"


@pytest.mark.parametrize("seed", range(8))
def test_every_step_of_the_engine_is_in_the_model(seed):
    track = awkward_track(seed)
    failure = (0, 0.25, 0.25, 1)[seed % 4]
    env = RacetrackEnv(track, random_rules(seed, track), observation="state", failure=failure)
    seen, _ = env.reset(seed=seed)
    for action in np.random.default_rng(seed).integers(env.action_space.n, size=200):
        transitions = env.P[tuple(seen)][action]
        assert sum(each[0] for each in transitions) == pytest.approx(1)
        seen, reward, ended, _, _ = env.step(action)
        assert (tuple(seen), reward, ended) in [each[1:] for each in transitions]
        if ended:
            seen, _ = env.reset()


def test_outcomes_are_as_frequent_as_the_model_says(hook):
    env = RacetrackEnv(hook, observation="state", failure=0.3)
    env.reset(seed=0)
    outcomes = Counter()
    for _ in range(1000):
        start, _ = env.reset()
        seen, reward, ended, _, _ = env.step(0)
        outcomes[tuple(seen), reward, ended] += 1 / 1000
    expected = {each[1:]: each[0] for each in env.P[tuple(start)][0]}
    assert expected == {(tuple(start), -101, True): 0.7, (tuple(start), -1, False): 0.3}
    assert outcomes == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(("rules", "actions"), [("vector", 9), ("classic", 24)])
def test_the_model_holds_just_the_reachable_states_and_every_action(hook, rules, actions):
    env = RacetrackEnv(hook, rules, observation="state", failure=0.1)
    reached = [tuple(env.reset()[0].tolist())]
    for state in reached:
        assert list(env.P[state]) == list(range(actions))
        following = {each[1] for row in env.P[state].values() for each in row}
        reached += following - set(reached)
    assert sorted(reached) == sorted(env.P)
    assert {type(number) for state in env.P for number in state} == {int}
    assert env.P.get((99, 99, 0, 0, 0)) is None
    assert RacetrackVectorEnv(2, hook, rules, observation="state", failure=0.1).P == env.P


def test_a_car_more_than_a_lap_behind_is_out_so_that_a_circuit_has_a_finite_model():
    ring = [[[0.5, 0.5], [3.5, 0.5], [3.5, 3.5], [0.5, 3.5]], [[1.6, 1.6], [2.4, 1.6], [2, 2.4]]]
    gates = [[[2, 2], [2, 4]], [[2, 2], [2, 0]]]
    track = field(size=[4, 4], road=ring, starts=[[2, 1]], gates=gates, circuit=True)
    env = RacetrackEnv(track, Rules(hold_speed=True, max_crash_speed=None), observation="state")
    assert {state[-1] for state in env.P} == {-2, -1, 0, 1}
    out = {
        state[-1]
        for state, row in env.P.items()
        for [(_, _, reward, ended)] in row.values()
        if ended and reward < -100
    }
    assert out == {-2}


def test_with_random_starts_a_crash_costs_one_move_and_the_episode_goes_on(tmp_path):
    (tmp_path / "two.txt").write_text("#####\n#S.F#\n#S.F#\n#####\n")
    env = RacetrackEnv(
        tmp_path / "two.txt", observation="state", failure=0.2, on_crash="random-start"
    )
    here = tuple(env.reset()[0].tolist())
    [other] = {(*start, 0, 0, 0) for start in env.race.track.starts} - {here}
    into_the_wall = {each[1:]: each[0] for each in env.P[here][1]}
    assert into_the_wall == pytest.approx({(here, -1, False): 0.6, (other, -1, False): 0.4})
    steps = [env.step(1) for _ in range(20)]
    assert {(tuple(each[0]), *each[1:3]) for each in steps} == into_the_wall.keys()


def test_the_textbook_s_car_goes_only_right_and_up_and_never_stops():
    rules = Rules.preset("vector", max_speed=4)
    task = {"observation": "state", "forward_only": True, "on_crash": "random-start"}
    env = RacetrackEnv(field(), rules, **task)
    assert {state[2:4] for state in env.P} == set(product(range(5), repeat=2))
    assert {state[:2] for state in env.P if state[2:4] == (0, 0)} == set(field().starts)
    # 1 + 2 + 3 + 4, and then 28 cells at 4 a move.
    assert env.reset()[1]["par"] == 11
    behind = field(starts=[[30, 9]], gates=[[[10, 0], [10, 23]]])
    with pytest.raises(BadInput, match="no car can finish"):
        RacetrackEnv(behind, rules, **task)
    with pytest.raises(BadInput, match="vector movement"):
        RacetrackEnv(field(), "classic", **task)
    with pytest.raises(BadInput, match="random-start"):
        RacetrackEnv(field(), on_crash="start")


def test_only_a_fixed_track_observed_as_states_has_a_model(hook):
    for env in RacetrackEnv(hook), RacetrackEnv(observation="state"):
        with pytest.raises(AttributeError, match="one fixed track"):
            _ = env.P


def test_too_large_a_model_is_refused_as_soon_as_the_search_shows_it(monkeypatch):
    moved = []
    step = model.Fleet.step

    def counted(fleet, actions):
        moved.append(len(actions))
        return step(fleet, actions)

    monkeypatch.setattr(model, "MOST_STATES", 1000)
    monkeypatch.setattr(model.Fleet, "step", counted)
    with pytest.raises(BadInput, match="more than 1000 states"):
        _ = RacetrackEnv(field(), observation="state").P
    assert 0 < sum(moved) <= 9 * 1000


@pytest.mark.parametrize("preset", ["vector", "family-vector"])
def test_under_restart_start_a_state_holds_the_car_s_own_start_and_comes_once(tmp_path, preset):
    (tmp_path / "two.txt").write_text("#####\n#S.F#\n#S.F#\n#####\n")
    rules = Rules.preset(preset, restart="start")
    states = list(RacetrackEnv(tmp_path / "two.txt", rules, observation="state").P)
    assert len(set(states)) == len(states)
    assert {state[5:] for state in states} == {(0,), (1,)}
