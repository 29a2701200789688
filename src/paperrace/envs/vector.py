"""Many lone cars on one track at once, stepped on the solver's tables."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from paperrace.core.arrays import Bools
from paperrace.core.errors import Message
from paperrace.core.rules import Rules, bad_option
from paperrace.core.track import Track
from paperrace.envs import checks
from paperrace.envs import options as env_options
from paperrace.envs.controls import ACTIONS
from paperrace.envs.fleet import COASTING, Fleet
from paperrace.envs.model import Model
from paperrace.envs.observations import Observation, Observer, space_of
from paperrace.solver import moves_to_go_for

Array = NDArray[Any]
Seeds = int | Sequence[int | None] | None


class RacetrackVectorEnv(VectorEnv[Array, Array, Array]):
    """Behaves as that many `RacetrackEnv`. A car whose episode ends starts again on the next step.

    With no `track`, a `reset` without a mask makes a new one for all the cars.
    """

    _terminated: Bools

    def __init__(
        self,
        num_envs: int = 1,
        track: env_options.TrackSource = None,
        rules: Rules | str = "vector",
        *,
        generate: dict[str, Any] | None = None,
        observation: Observation = "sensors",
        failure: float = 0.0,
        crash_penalty: float = 100.0,
        on_crash: env_options.OnCrash = "rules",
        forward_only: bool = False,
        max_episode_steps: int | None = env_options.EPISODE_STEPS,
        render_mode: str | None = None,
    ) -> None:
        rules = env_options.task_rules(rules, on_crash, forward_only=forward_only)
        self._task = env_options.Task(rules, observation, failure, crash_penalty, on_crash)
        if render_mode is not None:
            allowed = Message("None; for pictures, give make_vec vectorization_mode='sync'")
            raise bad_option("render_mode", render_mode, allowed)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.render_mode = render_mode
        self.num_envs = num_envs
        # As in `gymnasium.make`, None is the usual limit and -1 is no limit.
        steps = env_options.EPISODE_STEPS if max_episode_steps is None else max_episode_steps
        self._longest = math.inf if steps == -1 else steps
        self._track = None if track is None else env_options.fixed_track(track)
        self._generate = generate
        self._is_reset = False
        self._own_chance: dict[int, np.random.Generator] = {}
        """For the cars that have a seed of their own. The rest share `np_random`: it is faster."""
        self.single_observation_space = space_of(observation, home=self._task.shows_home)
        self.single_action_space = Discrete(ACTIONS[self._task.rules.movement])
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @cached_property
    def P(self) -> Model:
        """One car's model, as in `RacetrackEnv`."""
        return Model(self._track, self._task)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start points are random, unless `options` has their indexes as `start`.

        With a `reset_mask` in `options`, only those cars start again.
        """
        options = checks.reset_options(options, "start", "reset_mask")
        if "reset_mask" in options:
            self._check_is_reset()
            cars = checks.reset_mask(options["reset_mask"], self.num_envs)
            self._seed_each(seed, cars)
        else:
            cars = np.ones(self.num_envs, dtype=np.bool_)
            self._seed_all(seed)
            self._prepare(self._track or env_options.new_track(self.np_random, self._generate))
        self._line_up(cars)
        if "start" in options:
            starts = checks.start_indexes(options["start"], self._start_count, cars.shape)
            self._fleet.cars.line_up(cars, starts[cars])
        self._is_reset = True
        return self._observe(), self._info(cars)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        self._check_is_reset()
        actions = checks.many_actions(actions, ACTIONS[self._task.rules.movement], self.num_envs)
        fresh = self._terminated | (self._age >= self._longest)
        if self._task.failure:
            actions = np.where(self._fails(~fresh), COASTING, actions)
        rewards, self._terminated, self._finished, restarting = self._fleet.step(actions)
        if self._task.on_crash == "random-start":
            self._put_on_starts(restarting & ~fresh)
        self._age += 1
        self._line_up(fresh)
        truncated = self._age >= self._longest
        info = self._info(np.ones(self.num_envs, dtype=np.bool_))
        rewards[fresh] = 0
        return self._observe(), rewards, self._terminated.copy(), truncated, info

    def render(self) -> None:
        """There are no frames without a `render_mode`."""

    def _check_is_reset(self) -> None:
        if not self._is_reset:
            raise ResetNeeded("Call reset(), with no reset_mask, first.")

    def _seed_all(self, seed: Seeds) -> None:
        if seed is None:
            return
        seeds = checks.seeds(seed, self.num_envs)
        if not np.iterable(seed):
            super().reset(seed=seeds[0])
            self._own_chance.clear()
            return
        self._seed_each(seeds, np.ones(self.num_envs, dtype=np.bool_))
        if given := [each for each in seeds if each is not None]:
            self.np_random = np.random.default_rng(given)  # It chooses the track.

    def _seed_each(self, seed: Seeds, cars: Bools) -> None:
        if seed is None:
            return
        seeds = checks.seeds(seed, self.num_envs)
        for car in np.flatnonzero(cars).tolist():
            if seeds[car] is not None:
                self._own_chance[car] = np.random.default_rng(seeds[car])

    def _prepare(self, track: Track) -> None:
        par = moves_to_go_for(track, self._task.rules).par
        self._task.check_par(par)
        self._par = par or -1
        self._observer = Observer(track, self._task.observation, home=self._task.shows_home)
        self._start_count = len(track.starts)
        self._fleet = Fleet(track, self._task, self.num_envs)
        self._age = np.zeros(self.num_envs, dtype=np.int64)
        self._terminated = np.zeros(self.num_envs, dtype=np.bool_)
        self._finished = np.zeros(self.num_envs, dtype=np.bool_)

    def _fails(self, moving: Bools) -> Bools:
        draws = self.np_random.random(self.num_envs)
        for car, chance in self._own_chance.items():
            if moving[car]:
                draws[car] = chance.random()
        return draws < self._task.failure

    def _put_on_starts(self, cars: Bools) -> None:
        starts = self.np_random.choice(self._start_count, np.count_nonzero(cars))
        if self._own_chance:
            for index, car in enumerate(np.flatnonzero(cars).tolist()):
                if car in self._own_chance:
                    starts[index] = self._own_chance[car].integers(self._start_count)
        self._fleet.cars.line_up(cars, starts)

    def _line_up(self, cars: Bools) -> None:
        self._put_on_starts(cars)
        self._age[cars] = 0
        self._terminated[cars] = False
        self._finished[cars] = False

    def _observe(self) -> Array:
        return self._observer.of_cars(self._fleet.cars)

    def _info(self, about: Bools) -> dict[str, Any]:
        info = {
            # The next action of a car that has ended is ignored, so any will do.
            "action_mask": self._fleet.masks | self._terminated[:, None],
            "par": np.full(self.num_envs, self._par),
            "finished": self._finished.copy(),
        }
        return info | {f"_{key}": about.copy() for key in info}
