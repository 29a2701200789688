"""Exact expected costs when accelerations fail: the literature's, and that of `moves_left`.

python benchmarks/planning.py TRACK
"""

import sys

import numpy as np

import paperrace
from paperrace.envs import RacetrackEnv

FAILURE = 0.1
TOLERANCE = 1e-9


def shortest_actions(race, certain, state):
    """Those that `moves_left` ranks best. `certain` is the model in which nothing fails."""

    def cost(action):
        [(_, (x, y, vx, vy, progress), reward, ended)] = certain[state][action]
        if ended:
            return -reward
        car = race.car._replace(position=(x, y), velocity=(vx, vy), progress=progress)
        return 1 + (paperrace.moves_left(race, car) or np.inf)

    costs = {action: cost(action) for action in certain[state]}
    return [action for action in costs if costs[action] == min(costs.values())]


def expected_costs(model, policy):
    """For each state, when one of `policy[state]` is chosen at random."""
    number = {state: index for index, state in enumerate(model)}
    rows = [
        (number[state], probability / len(actions), number[after], -reward, not ended)
        for state, actions in policy.items()
        for action in actions
        for probability, after, reward, ended in model[state][action]
    ]
    before, probability, after, cost, goes_on = map(np.array, zip(*rows, strict=True))
    values = np.zeros(len(model))
    while True:
        following = np.bincount(before, probability * (cost + values[after] * goes_on))
        if np.abs(following - values).max() < TOLERANCE:
            return dict(zip(model, following, strict=True))
        values = following


def least_cost_with_restarts(track):
    """Barto, Bradtke and Singh's problem: the best policy's cost, as the mean over the starts."""
    env = RacetrackEnv(track, observation="state", failure=FAILURE, on_crash="random-start")
    env.reset()
    number = {state: index for index, state in enumerate(env.P)}
    rows = [
        (number[state] * 9 + action, probability, number[after], -reward, not ended)
        for state in env.P
        for action, transitions in env.P[state].items()
        for probability, after, reward, ended in transitions
    ]
    choice, probability, after, cost, goes_on = map(np.array, zip(*rows, strict=True))
    values = np.zeros(len(number))
    while True:
        expected = np.bincount(choice, probability * (cost + values[after] * goes_on))
        values, before = expected.reshape(-1, 9).min(axis=1), values
        if np.abs(values - before).max() < TOLERANCE:
            return np.mean([values[number[*start, 0, 0, 0]] for start in env.race.track.starts])


if __name__ == "__main__":
    print(f"the best policy, with random-start: {least_cost_with_restarts(sys.argv[1]):.3f}")
    env = RacetrackEnv(sys.argv[1], observation="state")
    print("par:", env.reset()[1]["par"])
    track = env.race.track
    model = RacetrackEnv(track, observation="state", failure=FAILURE).P
    best = {state: shortest_actions(env.race, env.P, state) for state in model}
    for ties, kept in ("at random", slice(None)), ("first", slice(1)), ("last", slice(-1, None)):
        costs = expected_costs(model, {state: actions[kept] for state, actions in best.items()})
        starts = [costs[*start, 0, 0, 0] for start in track.starts]
        print(f"ties {ties}: {min(starts):.1f} to {max(starts):.1f}, mean {np.mean(starts):.1f}")
