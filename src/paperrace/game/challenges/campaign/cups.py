"""The cups and their stages, in the order in which they are played.

`scripts/campaign.py` draws the tracks. Pars are written out, so that the cups can be listed
without loading or solving a track; a test holds them equal to the solver's.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from paperrace.core.errors import Message
from paperrace.core.options import Movement
from paperrace.game.challenges.campaign.medals import Targets


@dataclass(frozen=True)
class Stage:
    id: str
    idea: Message
    targets: Mapping[Movement, Targets] = field(hash=False)
    laps: int = 1

    @property
    def reference(self) -> str:
        """Its track's, in the catalog, which also has its name."""
        return f"cup-{self.id}"

    def course_key(self, movement: Movement) -> str:
        return f"campaign/{self.id}/{movement}"


@dataclass(frozen=True)
class Cup:
    id: str
    name: Message
    stages: tuple[Stage, ...]


class _Slack(NamedTuple):
    """How far over par a cup's medals may be won, in per cent."""

    gold: int
    silver: int

    def over(self, *, compass: int, vector: int) -> Mapping[Movement, Targets]:
        return {"compass": self._targets(compass), "vector": self._targets(vector)}

    def _targets(self, par: int) -> Targets:
        return Targets(par, par + ceil(par * self.gold / 100), par + ceil(par * self.silver / 100))


_ROOKIE = _Slack(gold=40, silver=90)
_EXPLORER = _Slack(gold=30, silver=70)
_ANIMAL = _Slack(gold=20, silver=55)
_FAMOUS = _Slack(gold=15, silver=40)
_CROSSROADS = _Slack(gold=12, silver=34)
_CHAMPION = _Slack(gold=10, silver=30)

CUPS: tuple[Cup, ...] = (
    Cup(
        "rookie",
        Message("Rookie Cup"),
        (
            Stage(
                "first-bend",
                Message("Just one bend. Off you go!"),
                _ROOKIE.over(compass=6, vector=6),
            ),
            Stage(
                "full-throttle",
                Message("Speed up, then brake before the corner."),
                _ROOKIE.over(compass=9, vector=11),
            ),
            Stage(
                "horseshoe",
                Message("Turn right round and come back."),
                _ROOKIE.over(compass=9, vector=14),
            ),
            Stage(
                "doughnut",
                Message("Drive your first whole lap."),
                _ROOKIE.over(compass=9, vector=17),
            ),
            Stage(
                "little-snake",
                Message("First to the left, then to the right."),
                _ROOKIE.over(compass=10, vector=20),
            ),
        ),
    ),
    Cup(
        "explorer",
        Message("Explorer’s Cup"),
        (
            Stage(
                "puddles",
                Message("You cannot steer on oil, so go round it."),
                _EXPLORER.over(compass=8, vector=9),
            ),
            Stage(
                "staircase",
                Message("Find the straight way up the stairs."),
                _EXPLORER.over(compass=10, vector=13),
            ),
            Stage(
                "treasure-island",
                Message("The narrow path or the wide road? You choose."),
                _EXPLORER.over(compass=9, vector=17),
            ),
            Stage(
                "funnel",
                Message("The road gets narrower, so aim well."),
                _EXPLORER.over(compass=11, vector=16),
            ),
            Stage(
                "heart",
                Message("Two round bends and one sharp tip."),
                _EXPLORER.over(compass=14, vector=27),
            ),
        ),
    ),
    Cup(
        "animal",
        Message("Animal Cup"),
        (
            Stage(
                "turtles",
                Message("Weave between the sleeping turtles."),
                _ANIMAL.over(compass=13, vector=18),
            ),
            Stage(
                "goldfish",
                Message("Swim round the nose, then flick the tail."),
                _ANIMAL.over(compass=13, vector=23),
            ),
            Stage(
                "snail",
                Message("Each bend is tighter than the last."),
                _ANIMAL.over(compass=19, vector=35),
            ),
            Stage(
                "cat",
                Message("Slow down for the pointed ears."),
                _ANIMAL.over(compass=17, vector=29),
            ),
            Stage(
                "butterfly",
                Message("Fly round all four wings."),
                _ANIMAL.over(compass=21, vector=48),
            ),
        ),
    ),
    Cup(
        "famous",
        Message("Famous Circuits"),
        (
            Stage(
                "sochi",
                Message("Sweep round the big bend in the Olympic Park."),
                _FAMOUS.over(compass=29, vector=53),
            ),
            Stage(
                "monza",
                Message("Fly down the long straights, but mind the zigzags."),
                _FAMOUS.over(compass=16, vector=31),
            ),
            Stage(
                "silverstone",
                Message("Keep your speed through the fast bends."),
                _FAMOUS.over(compass=25, vector=42),
            ),
            Stage(
                "spa",
                Message("A sharp turn first, then a dash through the forest."),
                _FAMOUS.over(compass=27, vector=46),
            ),
            Stage(
                "monaco",
                Message("The streets are narrow and the walls are close."),
                _FAMOUS.over(compass=29, vector=48),
            ),
        ),
    ),
    Cup(
        "crossroads",
        Message("Crossroads Cup"),
        (
            Stage(
                "ski-slope",
                Message("Swing left and right, through every gate."),
                _CROSSROADS.over(compass=9, vector=18),
            ),
            Stage(
                "lazy-eight",
                Message("Go straight over the crossroads, twice a lap."),
                _CROSSROADS.over(compass=16, vector=34),
            ),
            Stage(
                "loop-the-loop",
                Message("The short cut is no use: the checkpoint is in the loop."),
                _CROSSROADS.over(compass=20, vector=39),
            ),
            Stage(
                "cones",
                Message("A wide road, but the gates choose your line."),
                _CROSSROADS.over(compass=15, vector=40),
            ),
            Stage(
                "clover",
                Message("Four leaves, and a crossroads before each."),
                _CROSSROADS.over(compass=29, vector=64),
            ),
        ),
    ),
    Cup(
        "champion",
        Message("Champion’s Cup"),
        (
            Stage(
                "skating-rink",
                Message("There is no way round the oil: aim, then slide."),
                _CHAMPION.over(compass=20, vector=40),
            ),
            Stage(
                "needles-eye",
                Message("Thread your car through three tiny gaps."),
                _CHAMPION.over(compass=21, vector=30),
            ),
            Stage(
                "maze",
                Message("Count the cells to each corner."),
                _CHAMPION.over(compass=32, vector=62),
            ),
            Stage(
                "star",
                Message("Two laps, with five sharp points in each."),
                _CHAMPION.over(compass=35, vector=79),
                laps=2,
            ),
            Stage(
                "grand-final",
                Message("Oil, hairpins, an island: show all you can do!"),
                _CHAMPION.over(compass=32, vector=61),
            ),
        ),
    ),
)
STAGES = tuple(stage for cup in CUPS for stage in cup.stages)


def stage_of(reference: str) -> Stage | None:
    return next((stage for stage in STAGES if stage.reference == reference), None)
