"""The cups and their stages, in the order in which they are played.

`scripts/campaign.py` draws the tracks. Pars are written out, so that the cups can be listed
without loading or solving a track; a test holds them equal to the solver's.
"""

import random
from typing import NamedTuple

from paperrace.core.errors import Message
from paperrace.core.options import Movement
from paperrace.game.challenges.campaign.medals import Slack, Targets


class Stage(NamedTuple):
    id: str
    compass_par: int
    vector_par: int
    idea: Message
    laps: int = 1
    slack: Slack = Slack()

    @property
    def reference(self) -> str:
        """Its track's, in the catalog, which also has its name."""
        return f"cup-{self.id}"

    def targets(self, movement: Movement) -> Targets:
        return self.slack.over(self.vector_par if movement == "vector" else self.compass_par)

    def course_key(self, movement: Movement) -> str:
        return f"campaign/{self.id}/{movement}"


class Cup(NamedTuple):
    name: Message
    stages: list[Stage]


def _cup(name: Message, slack: Slack, *stages: Stage) -> Cup:
    return Cup(name, [each._replace(slack=slack) for each in stages])


CUPS = (
    _cup(
        Message("Rookie Cup"),
        Slack(gold=40, silver=90),
        Stage("first-bend", 6, 6, Message("Just one bend. Off you go!")),
        Stage("full-throttle", 9, 11, Message("Speed up, then brake before the corner.")),
        Stage("horseshoe", 9, 14, Message("Turn right round and come back.")),
        Stage("doughnut", 9, 17, Message("Drive your first whole lap.")),
        Stage("little-snake", 10, 20, Message("First to the left, then to the right.")),
    ),
    _cup(
        Message("Explorer’s Cup"),
        Slack(gold=30, silver=70),
        Stage("puddles", 8, 9, Message("You cannot steer on oil, so go round it.")),
        Stage("staircase", 10, 13, Message("Find the straight way up the stairs.")),
        Stage("treasure-island", 9, 17, Message("The narrow path or the wide road? You choose.")),
        Stage("funnel", 11, 16, Message("The road gets narrower, so aim well.")),
        Stage("heart", 14, 27, Message("Two round bends and one sharp tip.")),
    ),
    _cup(
        Message("Animal Cup"),
        Slack(gold=20, silver=55),
        Stage("turtles", 13, 18, Message("Weave between the sleeping turtles.")),
        Stage("goldfish", 13, 23, Message("Swim round the nose, then flick the tail.")),
        Stage("snail", 19, 35, Message("Each bend is tighter than the last.")),
        Stage("cat", 17, 29, Message("Slow down for the pointed ears.")),
        Stage("butterfly", 21, 48, Message("Fly round all four wings.")),
    ),
    _cup(
        Message("Famous Circuits"),
        Slack(gold=15, silver=40),
        Stage("sochi", 29, 53, Message("Sweep round the big bend in the Olympic Park.")),
        Stage("monza", 16, 31, Message("Fly down the long straights, but mind the zigzags.")),
        Stage("silverstone", 25, 42, Message("Keep your speed through the fast bends.")),
        Stage("spa", 27, 46, Message("A sharp turn first, then a dash through the forest.")),
        Stage("monaco", 29, 48, Message("The streets are narrow and the walls are close.")),
    ),
    _cup(
        Message("Crossroads Cup"),
        Slack(gold=12, silver=34),
        Stage("ski-slope", 9, 18, Message("Swing left and right, through every gate.")),
        Stage("lazy-eight", 16, 34, Message("Go straight over the crossroads, twice a lap.")),
        Stage(
            "loop-the-loop",
            20,
            39,
            Message("The short cut is no use: the checkpoint is in the loop."),
        ),
        Stage("cones", 15, 40, Message("A wide road, but the gates choose your line.")),
        Stage("clover", 29, 64, Message("Four leaves, and a crossroads before each.")),
    ),
    _cup(
        Message("Champion’s Cup"),
        Slack(gold=10, silver=30),
        Stage("skating-rink", 20, 40, Message("There is no way round the oil: aim, then slide.")),
        Stage("needles-eye", 21, 30, Message("Thread your car through three tiny gaps.")),
        Stage("maze", 32, 62, Message("Count the cells to each corner.")),
        Stage("star", 35, 79, Message("Two laps, with five sharp points in each."), laps=2),
        Stage("grand-final", 32, 61, Message("Oil, hairpins, an island: show all you can do!")),
    ),
)
STAGES = tuple(stage for cup in CUPS for stage in cup.stages)


_LONGEST_FOR_A_FAMILY = 30


def draw_tracks(count: int) -> tuple[str, ...]:
    """For a family cup: short ones from the first three cups, by lot, the easiest first."""
    gentle = [stage for cup in CUPS[:3] for stage in cup.stages][1:]
    short = [stage for stage in gentle if stage.vector_par <= _LONGEST_FOR_A_FAMILY]
    return tuple(stage.reference for stage in sorted(random.sample(short, count), key=STAGES.index))


def stage_of(reference: str) -> Stage | None:
    return next((stage for stage in STAGES if stage.reference == reference), None)
