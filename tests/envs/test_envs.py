import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st
from locations import ROOT
from pettingzoo.test import api_test, seed_test
from support import awkward_track, box, field, random_rules

from paperrace import BadInput, Rules, solve
from paperrace.envs import RaceEnv, RacetrackEnv, RacetrackVectorEnv

NAME, EASY = "paperrace/Racetrack-v0", "NM0-007"
SMALL = field(
    size=[9, 5],
    road=[box(0.5, 0.5, 8.5, 4.5)],
    starts=[[2, 1], [2, 2], [2, 3]],
    gates=[[[6, 5], [6, 0]]],
)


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


@settings(max_examples=20)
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


@pytest.mark.parametrize(
    "options",
    [
        {"on_crash": "random-start"},
        {"on_crash": "random-start", "forward_only": True, "rules": "family-vector"},
        {"rules": Rules.preset("family-vector", restart="start", missed_turns="speed")},
    ],
)
def test_both_environments_send_a_crashed_car_to_the_same_start(options):
    track = ROOT / "examples" / "right-turn.txt"
    options = options | {"track": track, "observation": "state", "failure": 0.1}
    slow, quick = (
        gymnasium.make_vec(NAME, 4, each, **options) for each in ("sync", "vector_entry_point")
    )
    first = [each.reset(seed=[1, 2, 3, 4])[0] for each in (slow, quick)]
    np.testing.assert_array_equal(*first)
    restarts, before = 0, first[0]
    for actions in np.random.default_rng(0).integers(9, size=(80, 4)):
        expected, found = slow.step(actions)[:4], quick.step(actions)[:4]
        np.testing.assert_equal(found, expected)
        assert quick.observation_space.contains(found[0])
        restarts += np.count_nonzero(
            (found[0][:, :2] != before[:, :2] + found[0][:, 2:4]).any(axis=1)
        )
        before = found[0]
    assert restarts > 4


def test_seeds_in_a_list_and_a_reset_mask_work_as_in_gymnasiums_own_vector_environment():
    options = {"track": SMALL, "observation": "state", "failure": 0.3, "render_mode": None}
    slow, quick = (
        RecordEpisodeStatistics(gymnasium.make_vec(NAME, 4, mode, **options))
        for mode in ("sync", "vector_entry_point")
    )
    chance = np.random.default_rng(0)
    mask = np.array([True, False, False, True])
    np.testing.assert_array_equal(*(each.reset(seed=[5, 9, 5, 2])[0] for each in (slow, quick)))
    endings = 0
    for seed in None, 7, [1, 2, 3, None]:
        for actions in chance.integers(9, size=(20, 4)):
            (*expected, wanted), (*found, info) = slow.step(actions), quick.step(actions)
            np.testing.assert_equal(found, expected)
            assert wanted["action_mask"].any(axis=1).all()
            assert info["action_mask"].any(axis=1).all()
            endings += found[2].sum()
        (expected, wanted), (found, info) = (
            each.reset(seed=seed, options={"reset_mask": mask}) for each in (slow, quick)
        )
        np.testing.assert_array_equal(found, expected)
        np.testing.assert_array_equal(info["_par"], wanted["_par"])
    assert endings
    assert (quick.render_mode, quick.render()) == (None, None)


@pytest.mark.parametrize(("limit", "cut_at"), [(3, [3]), (None, [1000]), (-1, [])])
def test_the_step_limit_means_what_it_does_in_gymnasium(limit, cut_at):
    cars = gymnasium.make_vec(NAME, track=SMALL, observation="state", max_episode_steps=limit)
    cars.reset()
    assert [step for step in range(1, 1002) if cars.step([4])[3][0]][:1] == cut_at


@pytest.mark.parametrize("action", [-1, 9, 1.5, None])
def test_an_action_out_of_range_is_refused_and_moves_nothing(action):
    one = RacetrackEnv(SMALL, observation="state")
    many = RacetrackVectorEnv(2, SMALL, observation="state")
    race = RaceEnv(SMALL, "vector")
    race.reset()
    before = one.reset()[0], many.reset()[0]
    for env, sent in (one, action), (many, [7, action]), (race, action):
        with pytest.raises(BadInput, match="from 0 to 8"):
            env.step(sent)
    np.testing.assert_equal((one.step(4)[0], many.step([4, 4])[0]), before)


def test_an_unknown_reset_option_is_warned_of():
    for env in RacetrackEnv(SMALL), RacetrackVectorEnv(2, SMALL), RaceEnv(SMALL):
        with pytest.warns(UserWarning, match="'strat' is unknown"):
            env.reset(options={"strat": 0})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seed": [1]}, "seed"),
        ({"seed": [1, -1]}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"options": {"start": 3}}, "from 0 to 2"),
        ({"options": {"reset_mask": np.array([False, False])}}, "at least one"),
        ({"options": {"reset_mask": np.array([0, 1])}}, "boolean"),
    ],
)
def test_a_bad_reset_is_refused(arguments, cause):
    cars = RacetrackVectorEnv(2, SMALL, observation="state")
    cars.reset()
    with pytest.raises(BadInput, match=cause):
        cars.reset(**arguments)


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
