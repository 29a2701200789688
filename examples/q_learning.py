"""Learn a small track by Q-learning, and plot the moves taken against par.

python examples/q_learning.py [PLOT.png]    (needs the envs extra and matplotlib)
"""

import sys

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

import paperrace.envs

CARS, STEPS, TOP_SPEED = 256, 6000, 8
track = paperrace.generate(seed=4, kind="sprint", difficulty="easy", size=(24, 24))
options = {"track": track, "rules": "vector", "observation": "state"}
cars = gymnasium.make_vec("paperrace/Racetrack-v0", num_envs=CARS, **options)
exam = gymnasium.make("paperrace/Racetrack-v0", max_episode_steps=60, **options)
# Zero is better than any true value, so every action gets tried without random exploring.
q = np.zeros((25, 25, 2 * TOP_SPEED + 1, 2 * TOP_SPEED + 1, 9))


def cell(state):
    """x, y and velocity. A negative velocity counts from the table's far end."""
    return tuple(state.T[:4])


def greedy_moves(start):
    state, info = exam.reset(options={"start": start})
    for moves in range(1, 61):
        state, _, ended, _, info = exam.step(q[cell(state)].argmax())
        if ended:
            return moves if info["finished"] else np.nan
    return np.nan


chance, curve = np.random.default_rng(0), {}
states, info = cars.reset(seed=0)
restarting = np.zeros(CARS, dtype=bool)
for step in range(1, STEPS + 1):
    actions = (q[cell(states)] + chance.random((CARS, 9)) / 10).argmax(axis=1)
    after, rewards, ended, cut, info = cars.step(actions)
    targets = rewards + q[cell(after)].max(axis=1) * ~ended
    # The track has no chance in it, so the learning rate can be 1.
    q[(*cell(states[~restarting]), actions[~restarting])] = targets[~restarting]
    states, restarting = after, ended | cut
    if step % 50 == 0:
        curve[step * CARS] = np.fmin.reduce([greedy_moves(start) for start in range(8)])

par = info["par"][0]
print(f"learned {curve[STEPS * CARS]:.0f} moves; par is {par}")
plt.plot(list(curve), list(curve.values()), "o-", label="greedy drive, where it finishes")
plt.axhline(par, color="black", linestyle="--", label=f"par: {par}")
plt.gca().set(xlabel="moves of training", ylabel="moves to the finish", xlim=0, ylim=0)
plt.legend()
plt.savefig(sys.argv[1] if sys.argv[1:] else "q_learning.png")
