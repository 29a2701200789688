"""What the three environments are given, and how they read it."""

import os
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from paperrace.core.errors import BadInput, Message
from paperrace.core.race import Race
from paperrace.core.rules import STILL, Rules, as_rules, bad_option
from paperrace.core.track import Move, Track
from paperrace.envs.observations import Observation
from paperrace.formats.disk import StrPath
from paperrace.tracks.generation import generate
from paperrace.tracks.loading import load_track

TrackSource = Track | StrPath | None
OnCrash = Literal["rules", "random-start"]
EPISODE_STEPS = 1000
RENDER = {"render_modes": ["rgb_array"], "render_fps": 4}


class ForwardRules(Rules):
    """Sutton and Barto's car: it goes only right and up, and never stops once it is moving."""

    def moves_after(
        self, velocity: Move, *, on_oil: bool = False, hit: bool = False
    ) -> tuple[Move, ...]:
        moves = super().moves_after(velocity, on_oil=on_oil, hit=hit)
        return tuple(move for move in moves if min(move) >= 0 and (any(move) or velocity == STILL))


def task_rules(given: Rules | str, on_crash: OnCrash, *, forward_only: bool) -> Rules:
    rules = as_rules(given)
    if on_crash == "random-start":
        # The car leaves the race, and the environment lines up another.
        rules = replace(rules, max_crash_speed=0, restart="last-point")
    if forward_only and rules.movement != "vector":
        raise BadInput("bad-option", "forward_only needs vector movement.")
    return ForwardRules(**asdict(rules)) if forward_only else rules


@dataclass(frozen=True)
class Task:
    """What a lone car is given to learn, on any track."""

    rules: Rules
    observation: Observation
    failure: float
    crash_penalty: float
    on_crash: OnCrash

    def __post_init__(self) -> None:
        if self.observation not in get_args(Observation):
            raise bad_option("observation", self.observation, ", ".join(get_args(Observation)))
        if self.on_crash not in get_args(OnCrash):
            raise bad_option("on_crash", self.on_crash, ", ".join(get_args(OnCrash)))
        if not 0 <= self.failure <= 1:
            raise bad_option("failure", self.failure, Message("a number from 0 to 1"))

    @property
    def shows_home(self) -> bool:
        """Whether the state holds the car's start point, without which it would not be whole."""
        return self.observation == "state" and self.rules.restart == "start"

    def check_par(self, par: int | None) -> None:
        if par is None and isinstance(self.rules, ForwardRules):
            raise BadInput(
                "bad-option",
                "With forward_only, no car can finish this track: it must go only right and up.",
            )

    def least_progress(self, track: Track) -> int | None:
        """A car that falls further behind is out. Laps driven backwards make states for ever."""
        return -len(track.gates) if track.circuit and self.observation == "state" else None


def fixed_track(source: Track | StrPath) -> Track:
    """A track, a code, or any file that can be imported."""
    if isinstance(source, Track):
        return source
    if os.path.lexists(source):
        from paperrace.tracks.importing.recognise import import_track

        return import_track(source)
    return load_track(source)


def new_track(chance: np.random.Generator, options: dict[str, Any] | None) -> Track:
    return generate(int(chance.integers(2**40)), **options or {})


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, "rgb_array"):
        raise bad_option("render_mode", render_mode, "rgb_array")


def frame(race: Race) -> NDArray[np.uint8]:
    from paperrace.drawing.output import picture_of
    from paperrace.drawing.pdf import to_image

    return np.array(to_image(picture_of(race), dots_per_mm=2.4))
