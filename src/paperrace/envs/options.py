"""What the three environments are given, and how they read it."""

import os
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from paperrace.core.errors import Message
from paperrace.core.race import Race
from paperrace.core.rules import Rules, bad_option
from paperrace.core.track import Track
from paperrace.envs.observations import Observation
from paperrace.formats.disk import StrPath
from paperrace.tracks.generation import generate
from paperrace.tracks.loading import load_track

TrackSource = Track | StrPath | None
EPISODE_STEPS = 1000
RENDER = {"render_modes": ["rgb_array"], "render_fps": 4}


@dataclass(frozen=True)
class Task:
    """What a lone car is given to learn, on any track."""

    rules: Rules
    observation: Observation
    failure: float
    crash_penalty: float

    def __post_init__(self) -> None:
        if self.observation not in get_args(Observation):
            raise bad_option("observation", self.observation, ", ".join(get_args(Observation)))
        if not 0 <= self.failure <= 1:
            raise bad_option("failure", self.failure, Message("a number from 0 to 1"))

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
