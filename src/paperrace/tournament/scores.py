"""What a tournament shows, with 95 % confidence intervals.

The races on one track are not independent, so the track is the unit of sampling.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paperrace.tournament.running import Heat
from paperrace.tournament.subprocess_driver import located

_Z = 1.959964
_RESAMPLES = 2000


def wilson(share: float, count: int) -> tuple[float, float]:
    spread = _Z * math.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    middle, scale = share + _Z**2 / (2 * count), 1 + _Z**2 / count
    return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)


def _estimate(value: float | None, interval: Sequence[float] | None) -> dict[str, Any]:
    return {
        "mean": None if value is None else round(value, 4),
        "interval": None if interval is None else [round(float(each), 4) for each in interval],
    }


def bootstrapped(by_track: Sequence[Sequence[int]]) -> dict[str, Any]:
    """The mean over races. Its interval comes from resampling tracks, and needs at least two."""
    sums, counts = np.array([(sum(each), len(each)) for each in by_track if each]).reshape(-1, 2).T
    if len(sums) < 2:
        return _estimate(float(sums[0] / counts[0]) if len(sums) else None, None)
    chance = np.random.default_rng(0)
    picks = (chance.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
    means = [sums[pick].sum() / counts[pick].sum() for pick in picks]
    return _estimate(float(sums.sum() / counts.sum()), np.percentile(means, (2.5, 97.5)).tolist())


def _winners(heats: Sequence[Heat]) -> list[list[bool]]:
    """For each car of each race. Cars that drove alone are compared by their rounds."""
    if len(heats[0].entrants) > 1:
        return [[place == 1 for place in heat.race.places] for heat in heats]
    rounds = [heat.race.cars[0].finished_in for heat in heats]
    fewest = min(filter(None, rounds), default=0)
    return [[each == fewest] for each in rounds]


class Scores:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._tracks = 0
        self._races = 0
        self._forfeits: list[dict[str, Any]] = []
        self._tallies: list[dict[str, list[list[int]]]] = [
            {"won": [], "crashes": [], "over": []} for _ in names
        ]

    def add_track(self, label: str, heats: Sequence[Heat]) -> None:
        self._tracks += 1
        self._races += len(heats)
        for tally in self._tallies:
            for by_track in tally.values():
                by_track.append([])
        for heat, won in zip(heats, _winners(heats), strict=True):
            for car, entrant in enumerate(heat.entrants):
                tally = self._tallies[entrant]
                tally["won"][-1].append(won[car])
                tally["crashes"][-1].append(
                    sum(turn.car == car and turn.crashed for turn in heat.race.turns)
                )
                if finished_in := heat.race.cars[car].finished_in:
                    tally["over"][-1].append(finished_in - heat.par)
        for number, heat in enumerate(heats, 1):
            self._forfeits += [
                {
                    "driver": self._names[heat.entrants[car]],
                    "track": label,
                    "race": number,
                    "reason": located(reason, place),
                    "file": place and place.file,
                    "line": place and place.line,
                }
                for car, (reason, place) in heat.forfeits.items()
            ]

    def report(self) -> dict[str, Any]:
        """A shared first place is a win for each. Moves over par count finished races only."""
        drivers = []
        for name, tally in zip(self._names, self._tallies, strict=True):
            wins = sum(map(sum, tally["won"]))
            races = sum(map(len, tally["won"]))
            drivers.append(
                {
                    "name": name,
                    "races": races,
                    "wins": wins,
                    "finishes": sum(map(len, tally["over"])),
                    "crashes": sum(map(sum, tally["crashes"])),
                    "forfeits": sum(each["driver"] == name for each in self._forfeits),
                    "win_rate": _estimate(wins / races, wilson(wins / races, self._tracks)),
                    "crashes_per_race": bootstrapped(tally["crashes"]),
                    "moves_over_par": bootstrapped(tally["over"]),
                }
            )
        return {
            "tracks": self._tracks,
            "races": self._races,
            "drivers": drivers,
            "forfeits": self._forfeits,
        }
