"""Sutton and Barto's racetrack exercise: on-policy Monte Carlo control, and a plot of its routes.

python examples/monte_carlo.py [MAP [PLOT.png [EPISODES]]]    (needs the envs extra and matplotlib)
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

import paperrace.envs

EPISODES = int(sys.argv[3]) if sys.argv[3:] else 10_000
EPSILON = 0.1
STEP_SIZE = 0.05
track = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("right-turn.txt")
rules = paperrace.Rules.preset("vector", max_speed=4)
task = {"observation": "state", "on_crash": "random-start", "forward_only": True}
chance = np.random.default_rng(0)
values = defaultdict(lambda: -50 + chance.random(9))
visits = Counter()


def episode(env, epsilon, **options):
    """Each state and the action taken in it. Every step costs 1."""
    state, info = env.reset(seed=int(chance.integers(2**32)), options=options)
    steps, is_over = [], False
    while not is_over:
        legal = np.flatnonzero(info["action_mask"])
        best = legal[values[tuple(state)][legal].argmax()]
        action = chance.choice(legal) if chance.random() < epsilon else best
        steps.append((tuple(state), action))
        state, _, ended, cut, info = env.step(action)
        is_over = ended or cut
    return steps


env = gymnasium.make("paperrace/Racetrack-v0", track=track, rules=rules, failure=0.1, **task)
for _ in range(EPISODES):
    steps = episode(env, EPSILON)
    # Going backwards, each pair's first visit is the one that stays.
    returns = {step: -cost for cost, step in enumerate(reversed(steps), 1)}
    for (state, action), value in returns.items():
        # A mean at first. Later, recent episodes count for more, since the policy has improved.
        visits[state, action] += 1
        rate = max(1 / visits[state, action], STEP_SIZE)
        values[state][action] += rate * (value - values[state][action])

# As the exercise asks, the routes are shown with no exploring and no failures.
env = gymnasium.make("paperrace/Racetrack-v0", track=track, rules=rules, **task)
par = env.reset()[1]["par"]
road = env.unwrapped.race.track
lengths = []
for start in range(len(road.starts)):
    lengths.append(len(episode(env, 0, start=start)))
    # A car that crashed goes on from a start, so only its last run is drawn.
    race = env.unwrapped.race
    points = [race.cars[0].start, *(turn.after.position for turn in race.turns)]
    plt.plot(*zip(*points, strict=True), ".-")
print(f"moves from each start: {lengths}; par is {par}")
for ring in road.road:
    plt.fill(*zip(*ring, strict=True), fill=False)
for ring in road.finish_areas:
    plt.fill(*zip(*ring, strict=True), color="lightgrey")
plt.gca().set_aspect("equal")
plt.savefig(sys.argv[2] if sys.argv[2:] else "monte_carlo.png", bbox_inches="tight")
