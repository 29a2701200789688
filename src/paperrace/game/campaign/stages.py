"""Finding a stage of the campaign, and what a drive of it earns."""

from typing import Literal

from paperrace.game.campaign.cups import CUPS, Stage, Targets

Medal = Literal["bronze", "silver", "gold", "star"]

STAGES = tuple(stage for cup in CUPS for stage in cup.stages)
REFERENCE_PREFIX = "cup-"
"""With a stage's id, it names the stage's track wherever a code would do."""


def stage_named(name: str) -> Stage | None:
    return next((stage for stage in STAGES if stage.id == name), None)


def stage_of(reference: str) -> Stage | None:
    is_stage = reference.startswith(REFERENCE_PREFIX)
    return stage_named(reference.removeprefix(REFERENCE_PREFIX)) if is_stage else None


def medal_for(rounds: int, targets: Targets) -> Medal:
    if rounds <= targets.par:
        return "star"
    if rounds <= targets.gold:
        return "gold"
    return "silver" if rounds <= targets.silver else "bronze"
