"""Advice during a race, and a review after it."""

from dataclasses import dataclass

from paperrace.bots import coach
from paperrace.bots.puzzles import second_tries
from paperrace.core.race import Race
from paperrace.core.track import Move
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.rooms.co_driver import SurroundingsView, surroundings
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.outlook import Outlook
from paperrace.game.rooms.review_view import AdviceView, CarReview, ReviewedLoss, ReviewView
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork


def _is_run_up(race: Race, outlook: Outlook, move: Move) -> bool:
    """Whether a best move leads behind the line, or as the first one away from the road ahead."""
    if race.outcomes[move].after.progress < 0:
        return race.car.progress >= 0 or outlook.run_up
    if race.round > 1 or not outlook.road_ahead:
        return False
    (ax, ay), (bx, by) = outlook.road_ahead[0], outlook.road_ahead[:4][-1]
    return move[0] * (bx - ax) + move[1] * (by - ay) < 0


@dataclass
class Coaching:
    hub: Hub
    shelf: Shelf
    work: MeteredWork

    async def advice(self, caller: Caller, room_id: str) -> AdviceView:
        live = await self.hub.open(room_id)
        if live.room.tag:
            live.room.check_host(caller.owner)  # Or a second browser could ask, and not be counted.
        if not live.room.hints:
            raise Forbidden("no-hints", "Hints are switched off in this room.")
        table = await self.shelf.moves_to_go(live.room.course)
        room = await self.hub.note(live, lambda room: room.count_hint(caller.owner))
        race = room.started_race()
        if race.is_over:
            raise Conflict("race-over", "The race is over.")
        hint = await self.work.run_here(lambda: coach.hint(table, race, room.barred))
        return {
            "revision": room.revision,
            "hint": hint,
            "doomed": sorted(room.outlook.doomed),
            "run_up": _is_run_up(race, room.outlook, hint),
        }

    async def surroundings(self, room_id: str, index: int) -> SurroundingsView:
        """No more than the board shows, so it is no hint."""
        room = (await self.hub.open(room_id)).room
        race = room.started_race()
        if not 0 <= index < len(race.cars) or race.cars[index].status != "racing":
            raise Conflict("not-racing", "That car is not racing.")
        route = await self.shelf.route(room.course)
        return await self.work.run_here(lambda: surroundings(race, route, race.cars[index]))

    async def review(self, room_id: str) -> ReviewView:
        room = (await self.hub.open(room_id)).room
        race = room.started_race()
        if not race.is_over:
            raise Conflict("not-over", "The race is not over yet.")
        if not room.review:
            raise Forbidden(
                "no-review", "The fastest line stays hidden while your tries still count."
            )
        table = await self.shelf.moves_to_go(room.course)

        def of_car(index: int) -> CarReview:
            again = {loss for loss, _before in second_tries(table, race, index)}
            return {
                "fastest": coach.fastest_points(table, race.cars[index].start),
                "losses": [
                    ReviewedLoss(**vars(loss), try_again=loss in again)
                    for loss in coach.losses(table, race, index)
                ],
            }

        cars = await self.work.run_here(lambda: [*map(of_car, range(len(race.cars)))])
        return {"revision": room.revision, "race": room.race_revision, "cars": cars}
