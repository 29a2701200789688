"""Plan for a car whose accelerations fail one time in ten, and plot the cost from each point.

python examples/value_iteration.py [TRACK [PLOT.png]]    (needs the envs extra and matplotlib)
"""

import sys

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

import paperrace.envs

TOLERANCE = 1e-9
small = {"seed": 4, "kind": "sprint", "difficulty": "easy", "size": (24, 24)}
source = sys.argv[1] if sys.argv[1:] else paperrace.generate(**small)
try:
    env = gymnasium.make("paperrace/Racetrack-v0", track=source, observation="state", failure=0.1)
    P = env.unwrapped.P
except paperrace.PaperraceError as error:
    sys.exit(str(error))

# One row for each transition, so that a sweep over all states is a few array operations.
number = {state: index for index, state in enumerate(P)}
actions = env.action_space.n
rows = [
    (number[state] * actions + action, probability, number[after], -reward, not ended)
    for state in P
    for action in range(actions)
    for probability, after, reward, ended in P[state][action]
]
choice, probability, after, cost, goes_on = map(np.array, zip(*rows, strict=True))

values = np.zeros(len(P))
change = np.inf
while change > TOLERANCE:
    expected = np.bincount(choice, probability * (cost + values[after] * goes_on))
    best = expected.reshape(-1, actions).min(axis=1)
    change = np.abs(best - values).max()
    values = best

_, info = env.reset()
track = env.unwrapped.race.track
least = min(values[number[(*start, 0, 0, 0)]] for start in track.starts)
print(f"{len(P)} states; the best expected cost is {least:.3f}; par is {info['par']}")

# A point may be reached with more or less progress. Show the most, which is the right way round.
standing = np.full((track.size[1] + 1, track.size[0] + 1), np.nan)
for x, y, vx, vy, progress in sorted(P, key=lambda state: state[-1]):
    if vx == vy == 0:
        standing[y, x] = values[number[x, y, 0, 0, progress]]
plt.colorbar(plt.imshow(standing, origin="lower"), label="expected cost from a standstill")
for ring in track.road:
    plt.fill(*zip(*ring, strict=True), fill=False)
plt.plot(*zip(*track.starts, strict=True), "r.", label=f"starts: {least:.3f} at best")
plt.legend(loc="lower left", bbox_to_anchor=(0, 1))
plt.savefig(sys.argv[2] if sys.argv[2:] else "value_iteration.png", bbox_inches="tight")
