"""Many lone cars on one track at once, stepped on the solver's tables."""

from math import gcd
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from paperrace.core.rules import STILL, Rules
from paperrace.drivers.lattice import Bools, Ints
from paperrace.drivers.table import table_for
from paperrace.envs import setting
from paperrace.envs.controls import ACTIONS, controls
from paperrace.envs.senses import Observation, Senses, space_of

Array = NDArray[Any]


class RacetrackVectorEnv(VectorEnv[Array, Array, Array]):
    """Behaves as that many `RacetrackEnv`. A car whose episode ends starts again on the next step.

    With no `track`, `reset` makes a new one for all the cars.
    """

    def __init__(
        self,
        num_envs: int = 1,
        track: setting.TrackSource = None,
        rules: Rules | str = "vector",
        *,
        generate: dict[str, Any] | None = None,
        observation: Observation = "sensors",
        failure: float = 0.0,
        crash_penalty: float = 100.0,
        max_episode_steps: int = 1000,
    ) -> None:
        setting.check_options(observation, failure)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self._rules, self._longest = (
            num_envs,
            setting.as_rules(rules),
            max_episode_steps,
        )
        self._track = None if track is None else setting.fixed_track(track)
        self._generate, self._observation = generate, observation
        self._failure, self._crash_penalty = failure, crash_penalty
        self.single_observation_space = space_of(observation)
        self.single_action_space = Discrete(ACTIONS[self._rules.movement])
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start points are random, unless `options` has their indexes as `start`."""
        super().reset(seed=seed)
        track = self._track or setting.new_track(self.np_random, self._generate)
        table, rules = table_for(track, self._rules), self._rules
        self._steps, self._senses, self._par = (
            table.steps,
            Senses(track, self._observation),
            table.par or -1,
        )
        moves = self._steps.moves
        # A move faster than the table's follows only a step that no car survives.
        row = {move: index for index, move in enumerate(moves)}
        choices = [
            controls(rules.movement, velocity, rules.moves_after(velocity, on_oil=on_oil))
            for on_oil in (False, True)
            for velocity in moves
        ]
        self._rows = np.array(
            [[row.get(move, 0) for move in (*each.moves, each.coasting)] for each in choices]
        )
        self._masks = np.array([each.mask for each in choices])
        self._velocities = np.array(moves)
        self._survives = np.array(list(map(rules.survives, moves)))
        # For each move, the next shorter one that ends on a grid point along it.
        shorter = ((dx - dx // (hops := gcd(dx, dy) or 1), dy - dy // hops) for dx, dy in moves)
        self._shorter = np.array(
            [row[move if rules.restart == "last-point" else STILL] for move in shorter]
        )
        self._starts = np.array(list(map(self._steps.point, track.starts)))

        self._point, self._row, self._progress, self._age = np.zeros(
            (4, self.num_envs), dtype=np.int64
        )
        self._ended = np.zeros(self.num_envs, dtype=np.bool_)
        self._line_up(~self._ended)
        if options and "start" in options:
            self._point[:] = self._starts[options["start"]]
        return self._observe(), self._info(self._ended, self._ended)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        steps, fresh = self._steps, self._ended
        if self._failure:
            actions = np.where(self.np_random.random(self.num_envs) < self._failure, -1, actions)
        row = self._rows[self._choice(), actions]
        finished = self._finishes(row)
        crashed = ~finished & (steps.arrival[row * steps.width + self._point] == steps.off)
        out = crashed & ~self._survives[row]
        back = np.flatnonzero(crashed & ~out)
        while back.size:
            row[back] = self._shorter[row[back]]
            back = back[steps.arrival[row[back] * steps.width + self._point[back]] == steps.off]

        terminated = (finished | out) & ~fresh
        going, step = ~(finished | out), row * steps.width + self._point
        gain = steps.effects.gain[steps.effect[step], self._progress % steps.effects.period]
        self._progress += gain * going
        self._point = np.where(going, steps.arrival[step], self._point)
        self._row = np.where(going, row * ~crashed, self._row)
        self._age += 1
        rewards = np.where(out, -1 - self._crash_penalty, -1.0 - crashed) * ~fresh
        self._line_up(fresh)
        truncated = self._age >= self._longest
        self._ended = terminated | truncated
        return (
            self._observe(),
            rewards,
            terminated,
            truncated,
            self._info(terminated, finished & ~fresh),
        )

    def _choice(self) -> Ints:
        return np.asarray(self._row + self._steps.oiled[self._point] * len(self._velocities))

    def _finishes(self, row: Ints) -> Bools:
        steps, progress = self._steps, self._progress
        step, goal = row * steps.width + self._point, len(steps.track.gates) * self._rules.laps
        finishes: Bools = (
            progress + steps.effects.reach[steps.effect[step], progress % steps.effects.period]
            >= goal
        )
        if finishes.any():
            finishes[finishes] = steps.finishing(step[finishes], progress[finishes])
        return finishes

    def _line_up(self, cars: Bools) -> None:
        self._point[cars] = self.np_random.choice(self._starts, np.count_nonzero(cars))
        self._row[cars] = self._progress[cars] = self._age[cars] = 0

    def _observe(self) -> Array:
        return self._senses.of_cars(self._point, self._velocities[self._row], self._progress)

    def _info(self, terminated: Bools, finished: Bools) -> dict[str, Any]:
        info = {
            "action_mask": self._masks[self._choice()] * ~terminated[:, None],
            "par": np.full(self.num_envs, self._par),
            "finished": finished.copy(),
        }
        return info | {f"_{key}": np.ones(self.num_envs, dtype=np.bool_) for key in info}
