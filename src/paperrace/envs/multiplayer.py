"""A race of several cars that take turns, for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from paperrace.core import limits
from paperrace.core.race import Race
from paperrace.core.rules import Rules, as_rules
from paperrace.envs import checks
from paperrace.envs import options as env_options
from paperrace.envs.controls import ACTIONS, Controls, controls
from paperrace.envs.observations import SCALE, SENSORS, Observer
from paperrace.solver import moves_to_go_for

_PER_RIVAL = 6


class RaceEnv(AECEnv):  # type: ignore[misc]
    """When the race ends, a car gets the rivals it beat less those that beat it, over their number.

    Turn order and start points are drawn at each reset. A car that misses a turn is passed over.
    """

    metadata = env_options.RENDER | {"name": "paperrace_race_v0", "is_parallelizable": False}
    race: Race

    def __init__(
        self,
        track: env_options.TrackSource = None,
        rules: Rules | str = "classic",
        *,
        cars: int = 2,
        generate: dict[str, Any] | None = None,
        max_rounds: int = 300,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        env_options.check_render_mode(render_mode)
        self._track = None if track is None else env_options.fixed_track(track)
        self._rules = as_rules(rules)
        self._generate = generate
        self.render_mode = render_mode
        self._last_round = min(max_rounds, limits.MOVES // max(cars, 1))
        self._chance = np.random.default_rng()
        self.possible_agents = [f"car_{number}" for number in range(cars)]
        count, size = ACTIONS[self._rules.movement], SENSORS + 1 + _PER_RIVAL * (cars - 1)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        checks.reset_options(options)
        self._chance = self._chance if seed is None else np.random.default_rng(seed)
        track = self._track or env_options.new_track(self._chance, self._generate)
        self._order: list[str] = self._chance.permutation(self.possible_agents).tolist()
        starts = [track.starts[index] for index in self._chance.permutation(len(track.starts))]
        self.race = Race.start(track, self._rules, self._order, starts[: len(self._order)])
        self._observer = Observer(track, "sensors")
        par = moves_to_go_for(track, self._rules).par or -1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"par": par} for agent in self.agents}
        self.agent_selection = self.race.car.name

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The car's sensors, whether it was hit, and each rival in the order that they move."""
        index, cars = self._order.index(agent), self.race.cars
        car, rest = cars[index], [float(cars[index].was_hit)]
        for rival in cars[index + 1 :] + cars[:index]:
            motion = np.array([*np.subtract(rival.position, car.position), *rival.velocity]) / SCALE
            rest += (
                [*motion.clip(-1, 1), rival.misses_turn, 1]
                if rival.status == "racing"
                else [0] * _PER_RIVAL
            )
        own = self._observer.of_car(car) if car.status == "racing" else np.zeros(SENSORS)
        mask = np.zeros(ACTIONS[self._rules.movement], dtype=np.int8)
        return {
            "observation": np.concatenate([own, rest]).astype(np.float32),
            "action_mask": self._controls().mask.copy() if self.race.to_move == index else mask,
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves = self._controls().moves
        self.race = self.race.play(moves[checks.one_action(action, len(moves))])
        race = self.race
        if race.is_over or race.round > self._last_round:
            places = [place or np.inf for place in race.places]
            for name, place in zip(self._order, places, strict=True):
                score = sum((place < other) - (place > other) for other in places)
                self.rewards[name] = score / max(len(places) - 1, 1)
                self.terminations[name], self.truncations[name] = race.is_over, not race.is_over
            self._accumulate_rewards()
        else:
            self.agent_selection = race.car.name

    def render(self) -> NDArray[np.uint8] | None:
        return env_options.frame(self.race) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _controls(self) -> Controls:
        return controls(self._rules.movement, self.race.car.velocity, self.race.legal_moves)
