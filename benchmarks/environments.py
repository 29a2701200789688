"""Steps a second of the vector environment, against Gymnasium's SyncVectorEnv over the single one.

python benchmarks/environments.py
"""

import time

import gymnasium
import numpy as np

import paperrace.envs

CARS = 1024


def steps_per_second(mode, rules, steps):
    options = {"track": TRACK, "rules": rules, "vectorization_mode": mode}
    cars = gymnasium.make_vec("paperrace/Racetrack-v0", CARS, **options)
    cars.reset(seed=0)
    actions = np.random.default_rng(0).integers(cars.single_action_space.n, size=(steps, CARS))
    began = time.perf_counter()
    for each in actions:
        cars.step(each)
    return steps * CARS / (time.perf_counter() - began)


if __name__ == "__main__":
    TRACK = paperrace.generate(0)
    for preset in "vector", "classic":
        slow, quick = (
            steps_per_second("sync", preset, 30),
            steps_per_second("vector_entry_point", preset, 2000),
        )
        print(f"{preset}: {quick:,.0f} against {slow:,.0f}: {quick / slow:.0f} times")
