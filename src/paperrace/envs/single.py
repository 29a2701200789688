"""One car, for Gymnasium. The rules engine itself makes every move."""

from functools import cached_property
from typing import Any

import gymnasium
from numpy.typing import NDArray

from paperrace.core.race import RETIRE, Race
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.envs import checks
from paperrace.envs import options as env_options
from paperrace.envs.controls import ACTIONS, Controls, controls
from paperrace.envs.model import Model
from paperrace.envs.observations import Observation, Observer, space_of
from paperrace.solver import moves_to_go_for


class RacetrackEnv(gymnasium.Env[NDArray[Any], int]):
    """Each round costs 1, a missed one too, so a perfect episode's return is minus par.

    With no `track`, each episode has a new one, made with the options in `generate`.
    `failure` is the probability that an action is ignored and the car coasts.
    """

    metadata = env_options.RENDER
    race: Race

    def __init__(
        self,
        track: env_options.TrackSource = None,
        rules: Rules | str = "vector",
        *,
        generate: dict[str, Any] | None = None,
        observation: Observation = "sensors",
        failure: float = 0.0,
        crash_penalty: float = 100.0,
        on_crash: env_options.OnCrash = "rules",
        forward_only: bool = False,
        render_mode: str | None = None,
    ) -> None:
        rules = env_options.task_rules(rules, on_crash, forward_only=forward_only)
        self._task = env_options.Task(rules, observation, failure, crash_penalty, on_crash)
        env_options.check_render_mode(render_mode)
        self._generate = generate
        self.render_mode = render_mode
        self.observation_space = space_of(observation, home=self._task.shows_home)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS[self._task.rules.movement])  # type: ignore[assignment]
        self._is_fixed = track is not None
        if track is not None:
            self._prepare(env_options.fixed_track(track))

    @cached_property
    def P(self) -> Model:
        """`P[state][action]` lists (probability, next state, reward, terminated).

        It needs a fixed track and `observation="state"`. When an episode ends, the observation
        stays as it was, so the next state's value must not be counted.
        """
        return Model(self._table.track if self._is_fixed else None, self._task)

    def _prepare(self, track: Track) -> None:
        self._table = moves_to_go_for(track, self._task.rules)
        self._observer = Observer(track, self._task.observation, home=self._task.shows_home)
        self._par = self._table.par
        self._task.check_par(self._par)
        self._least_progress = self._task.least_progress(track)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """The start point is random, unless `options` has the index of one as `start`."""
        options = checks.reset_options(options, "start")
        super().reset(seed=seed)
        if not self._is_fixed:
            self._prepare(env_options.new_track(self.np_random, self._generate))
        track = self._table.track
        start = options.get("start", self.np_random.integers(len(track.starts)))
        self._line_up(checks.start_indexes(start, len(track.starts)).item())
        self._seen = self._observer.of_car(self.race.car)
        return self._seen.copy(), self._info()

    def _line_up(self, start: int) -> None:
        track = self._table.track
        self.race = Race.start(track, self._task.rules, starts=[track.starts[start]])

    def step(self, action: int) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        before, choices = self.race, self._controls()
        move = choices.moves[checks.one_action(action, len(choices.moves))]
        fails = self._task.failure and self.np_random.random() < self._task.failure
        self.race = before.play(choices.coasting if fails else move)
        if self._least_progress is not None and self.race.cars[0].progress < self._least_progress:
            self.race = before.play(RETIRE)
        reward = -float(len(self.race.turns) - len(before.turns))
        if self._task.on_crash == "random-start" and self.race.turns[-1].crashed:
            self._line_up(int(self.np_random.integers(len(before.track.starts))))
        if self.race.cars[0].status == "out":
            reward -= self._task.crash_penalty
        if not self.race.is_over:
            self._seen = self._observer.of_car(self.race.car)
        return self._seen.copy(), reward, self.race.is_over, False, self._info()

    def action_masks(self) -> NDArray[Any]:
        """The legal actions. They are in `info["action_mask"]` too.

        After the end all are allowed, since a vector environment then wants one, and ignores it.
        """
        return self._controls().mask | self.race.is_over

    def render(self) -> Any:
        return env_options.frame(self.race) if self.render_mode else None

    def _controls(self) -> Controls:
        car = self.race.cars[0]
        return controls(self._task.rules.movement, car.velocity, self.race.moves_open_to(car))

    def _info(self) -> dict[str, Any]:
        car = self.race.cars[0]
        left = self._table.moves_left(car)
        return {
            "action_mask": self.action_masks(),
            "par": self._par or -1,
            "moves_left": -1 if left is None else left,
            "finished": car.status == "finished",
        }
