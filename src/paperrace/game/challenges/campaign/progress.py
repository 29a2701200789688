"""A player's medals in the campaign, and what to try next."""

from collections.abc import Sequence
from typing import get_args

from paperrace.core.options import Movement
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.challenges.campaign.cups import CUPS, STAGES, Stage
from paperrace.game.challenges.campaign.medals import Medal, has_perfect_ghost, medal_for
from paperrace.game.challenges.results import Result, best_of
from paperrace.game.challenges.store import results_of
from paperrace.game.challenges.view import CampaignView, StageView, score_view
from paperrace.game.runtime.ports import Caller, Database


def best_on(stage: Stage, movement: Movement, results: Sequence[Result]) -> Result | None:
    return best_of(each for each in results if each.course_key == stage.course_key(movement))


def medal_on(stage: Stage, movement: Movement, results: Sequence[Result]) -> Medal | None:
    best = best_on(stage, movement, results)
    return medal_for(best.drive.rounds or 0, stage.targets(movement)) if best else None


def next_stage(movement: Movement, results: Sequence[Result]) -> Stage:
    """The first that is not finished; or else the first of those with the lowest medal."""
    order = (None, *get_args(Medal))
    return min(STAGES, key=lambda stage: order.index(medal_on(stage, movement, results)))


async def progress_of(
    database: Database, caller: Caller, player: str, movement: Movement
) -> CampaignView:
    results = await database.transaction(results_of, caller.owner, "campaign/", player)
    _ = caller.words

    def stage_view(stage: Stage) -> StageView:
        best = best_on(stage, movement, results)
        medal = medal_on(stage, movement, results)
        return {
            "challenge": stage.course_key(movement),
            "reference": stage.reference,
            "name": _(BUNDLED_NAMES[stage.reference]),
            "idea": _(stage.idea),
            "laps": stage.laps,
            "targets": stage.targets(movement),
            "best": score_view(best) if best else None,
            "medal": medal,
            "perfect_ghost": has_perfect_ghost(medal),
        }

    other: Movement = "vector" if movement == "compass" else "compass"
    return {
        "medals_otherwise": sum(bool(best_on(stage, other, results)) for stage in STAGES),
        "next": next_stage(movement, results).course_key(movement),
        "cups": [{"name": _(cup.name), "stages": [*map(stage_view, cup.stages)]} for cup in CUPS],
    }
