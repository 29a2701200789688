"""Advice during a race, and a review after it."""

from dataclasses import asdict
from typing import Any

from paperrace.bots import coach
from paperrace.bots.puzzles import second_tries
from paperrace.core.race import Race
from paperrace.core.track import Move
from paperrace.game.errors import Conflict, Forbidden
from paperrace.game.hub import Hub
from paperrace.game.outlook import Outlook
from paperrace.game.ports import Caller
from paperrace.game.shelf import Shelf
from paperrace.game.work import MeteredWork


def _is_run_up(race: Race, outlook: Outlook, move: Move) -> bool:
    """Whether a best move leads behind the line, or as the first one away from the road ahead."""
    if race.outcomes[move].after.progress < 0:
        return race.car.progress >= 0 or outlook.run_up
    if race.round > 1 or not outlook.road_ahead:
        return False
    (ax, ay), (bx, by) = outlook.road_ahead[0], outlook.road_ahead[:4][-1]
    return move[0] * (bx - ax) + move[1] * (by - ay) < 0


class Coaching:
    def __init__(self, hub: Hub, shelf: Shelf, work: MeteredWork) -> None:
        self._hub = hub
        self._shelf = shelf
        self._work = work

    async def advice(self, caller: Caller, room_id: str) -> dict[str, Any]:
        live = await self._hub.open(room_id)
        if live.room.attempt:
            live.room.check_host(caller.owner)  # Or a second browser could ask, and not be counted.
        if not live.room.hints:
            raise Forbidden("no-hints", "Hints are switched off in this room.")
        table = await self._shelf.moves_to_go(live.room.course)
        room = await self._hub.note(live, lambda room: room.count_hint(caller.owner))
        race = room.started_race()
        if race.is_over:
            raise Conflict("race-over", "The race is over.")
        hint = await self._work.run_here(lambda: coach.hint(table, race))
        return {
            "revision": room.revision,
            "hint": hint,
            "doomed": sorted(room.outlook.doomed),
            "run_up": _is_run_up(race, room.outlook, hint),
        }

    async def review(self, room_id: str) -> dict[str, Any]:
        room = (await self._hub.open(room_id)).room
        race = room.started_race()
        if not race.is_over:
            raise Conflict("not-over", "The race is not over yet.")
        if room.attempt and not room.attempt.review:
            raise Forbidden(
                "no-review", "The fastest line stays hidden while your tries still count."
            )
        table = await self._shelf.moves_to_go(room.course)

        def losses_of(index: int) -> list[dict[str, Any]]:
            tries = {loss for loss, _before in second_tries(table, race, index)}
            losses = coach.losses(table, race, index)
            return [asdict(loss) | {"try_again": loss in tries} for loss in losses]

        def of_each_car() -> list[dict[str, Any]]:
            return [
                {
                    "fastest": coach.fastest_points(table, car.start),
                    "losses": losses_of(index),
                }
                for index, car in enumerate(race.cars)
            ]

        cars = await self._work.run_here(of_each_car)
        return {"revision": room.revision, "race": room.race_revision, "cars": cars}
