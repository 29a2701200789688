"""Gymnasium and PettingZoo environments. Importing this registers `paperrace/Racetrack-v0`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError("paperrace.envs needs the envs extra: install paperrace[envs]") from error

from paperrace.envs.multiplayer import RaceEnv
from paperrace.envs.options import EPISODE_STEPS
from paperrace.envs.single import RacetrackEnv
from paperrace.envs.vector import RacetrackVectorEnv

__all__ = ["RaceEnv", "RacetrackEnv", "RacetrackVectorEnv"]

gymnasium.register(
    "paperrace/Racetrack-v0",
    entry_point="paperrace.envs:RacetrackEnv",
    vector_entry_point="paperrace.envs:RacetrackVectorEnv",
    max_episode_steps=EPISODE_STEPS,
)
