"""What one player has won."""

from dataclasses import dataclass
from typing import get_args

from paperrace.core.options import Movement
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.game.challenges.campaign.progress import best_on, medal_on
from paperrace.game.challenges.daily import streak_of
from paperrace.game.challenges.store import results_of
from paperrace.game.challenges.view import score_view
from paperrace.game.players.roster import called
from paperrace.game.players.store import read_roster
from paperrace.game.profiles.view import RecentRace, TrophiesView, WonMedal
from paperrace.game.rooms.listing import Finish, ListedRoom, rooms_of_player
from paperrace.game.rooms.store import RoomStore
from paperrace.game.runtime.ports import Caller, Clock, Database

_RECENT_RACES = 6


@dataclass
class Trophies:
    database: Database
    rooms: RoomStore
    shelf: Shelf
    clock: Clock

    async def of_player(self, caller: Caller, player: str) -> TrophiesView:
        _ = caller.words
        roster = await self.database.transaction(read_roster, caller.owner)
        person, ids = roster.person(player), roster.ids_of(player)
        await self.rooms.upgrade_for(caller.owners)
        rooms = await self.database.transaction(rooms_of_player, caller.owners, ids, _RECENT_RACES)
        campaign = await self.database.transaction(results_of, caller.owner, "campaign/", player)
        daily = await self.database.transaction(results_of, caller.owner, "daily/", player)
        medals: list[WonMedal] = [
            {
                "reference": stage.reference,
                "name": _(BUNDLED_NAMES[stage.reference]),
                "movement": movement,
                "medal": medal,
                "best": score_view(best),
            }
            for stage in STAGES
            for movement in get_args(Movement)
            if (best := best_on(stage, movement, campaign))
            and (medal := medal_on(stage, movement, campaign))
        ]
        return {
            "id": person.id,
            "medals": medals,
            "streak": streak_of(daily, self.clock.now(), caller.utc_offset),
            "days": len({each.course_key for each in daily if each.drive.rounds}),
            "puzzle_level": person.puzzles.level,
            "races": [await self._race(caller, room, ids) for room in rooms],
            "merged": [(each, called(_, roster.players[each])) for each in ids[1:]],
        }

    async def _race(self, caller: Caller, room: ListedRoom, ids: list[str]) -> RecentRace:
        card = room.card
        own = (card.players[each] for each in ids if each in card.players)
        place, rounds = next(own, Finish(None, None))
        return {
            "room": room.id,
            "track": room.track_id,
            "name": await self.shelf.title(caller, room.track_id, card.track_name, card.track_code),
            "when": room.updated,
            "is_over": room.phase == "over",
            "cars": len(card.drivers),
            "place": place,
            "rounds": rounds,
        }
