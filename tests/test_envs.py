import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test
from support import awkward_track, field, random_rules

from paperrace import Rules, solve
from paperrace.envs import RaceEnv, RacetrackEnv, RacetrackVectorEnv

NAME, EASY = "paperrace/Racetrack-v0", "NM0-007"


@pytest.mark.parametrize(
    "options",
    [
        {"track": EASY, "render_mode": "rgb_array"},
        {"track": EASY, "rules": "classic", "observation": "state", "failure": 0.1},
        {"generate": {"difficulty": "easy", "size": (24, 24)}},
    ],
)
def test_check_env(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_a_text_map_is_driven_to_par(tmp_path):
    (tmp_path / "map.txt").write_text("####FF\n##....\n#...##\n#S.###\n")
    env = gymnasium.make(NAME, track=tmp_path / "map.txt", render_mode="rgb_array")
    _, info = env.reset(seed=0)
    best, total, before = solve(env.unwrapped.race.track, Rules.preset("vector")), 0, env.render()
    for (vx, vy), (dx, dy) in zip([(0, 0), *best.moves], best.moves, strict=False):
        assert info["moves_left"] == best.par + total
        _, reward, ended, _, info = env.step((dx - vx + 1) * 3 + dy - vy + 1)
        total += reward
    assert (ended, info["finished"], -total) == (True, True, info["par"])
    assert (env.render() != before).any()


def test_accelerations_fail_as_often_as_asked():
    one, many = (
        RacetrackEnv(field(), observation="state", failure=0.3),
        RacetrackVectorEnv(2000, field(), observation="state", failure=0.3),
    )
    failed = [one.reset(seed=seed) and one.step(7)[0][2] == 0 for seed in range(2000)]
    many.reset(seed=0)
    assert [np.mean(failed), np.mean(many.step(np.full(2000, 7))[0][:, 2] == 0)] == pytest.approx(
        [0.3] * 2, abs=0.04
    )


def test_sensors_alone_get_a_simple_driver_round_unseen_tracks():
    env = RacetrackEnv(rules="classic-vector", generate={"difficulty": "easy"})
    for seed in range(3):
        seen, info = env.reset(seed=seed)
        for _ in range(400):
            wanted = np.round(seen[18:20] / max(np.abs(seen[18:20]).max(), 1e-6))
            ax, ay = np.clip(wanted - np.round(seen[:2] * 20), -1, 1).astype(int)
            seen, _, ended, _, info = env.step((ax + 1) * 3 + ay + 1)
            if ended:
                break
        assert info["finished"]


@settings(max_examples=50)
@given(st.integers(0, 10**6), st.sampled_from(["sensors", "state"]), st.sampled_from([0, 0, 0, 1]))
def test_the_vector_environment_agrees_with_the_single_one(seed, observation, failure):
    track, chance = awkward_track(seed), np.random.default_rng(seed)
    track = type(track)(**track.__getstate__() | {"starts": track.starts[:1]})
    options = {"track": track, "rules": random_rules(seed, track), "observation": observation}
    slow, quick = (
        gymnasium.make_vec(NAME, 6, mode, failure=failure, max_episode_steps=25, **options)
        for mode in ("sync", "vector_entry_point")
    )
    results = slow.reset(seed=0), quick.reset(seed=0)
    for _ in range(60):
        (*expected, wanted), (*found, info) = results
        for mine, theirs in zip(found, expected, strict=True):
            np.testing.assert_array_equal(mine, theirs)
        for key in "action_mask", "par", "finished":
            np.testing.assert_array_equal(info[key], wanted[key])
        actions = chance.integers(quick.single_action_space.n, size=6)
        results = slow.step(actions), quick.step(actions)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", ["classic", Rules(movement="vector", contact="block")])
def test_pettingzoo_conformance(rules):
    api_test(RaceEnv(EASY, rules, cars=3, max_rounds=40), num_cycles=200)
    seed_test(lambda: RaceEnv(EASY, rules, cars=3, max_rounds=40), num_cycles=100)


def test_each_legal_move_has_one_action_even_after_a_ram_and_the_winner_is_paid():
    env, hits = (
        RaceEnv(field(gates=[[[7, 23], [7, 0]]]), Rules(movement="vector", ties="order"), cars=8),
        0,
    )
    env.reset(seed=1)
    chance, paid = np.random.default_rng(1), {}
    for agent in env.agent_iter():
        seen, paid[agent], ended, cut, _ = env.last()
        if not ended and not cut:
            assert seen["action_mask"].sum() == len(env.race.legal_moves)
            hits += env.race.car.was_hit
        env.step(None if ended or cut else chance.choice(np.flatnonzero(seen["action_mask"])))
    assert hits
    assert (
        paid[env.race.cars[env.race.places.index(1)].name],
        sum(paid.values()),
    ) == pytest.approx((1, 0))
