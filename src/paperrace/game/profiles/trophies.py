"""What one player has won."""

from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection
from typing import get_args

from paperrace.core.errors import TooLarge
from paperrace.core.options import Movement
from paperrace.drawing import output
from paperrace.drawing.diploma import Diploma, diploma_page
from paperrace.drawing.paper import Paper
from paperrace.game.catalog.bundled import BUNDLED_NAMES, bundled_track
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.game.challenges.campaign.progress import best_on, medal_on
from paperrace.game.challenges.daily import date_of, streak_of
from paperrace.game.challenges.store import results_of
from paperrace.game.challenges.view import score_view
from paperrace.game.players.player import WonCup
from paperrace.game.players.roster import called
from paperrace.game.players.store import changing_roster, read_roster
from paperrace.game.profiles.store import owner_of
from paperrace.game.profiles.view import RecentRace, TrophiesView, WonMedal
from paperrace.game.rooms.listing import Finish, ListedRoom, rooms_of_player
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.store import RoomStore
from paperrace.game.runtime.clock import day_of
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.files import File
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.game.runtime.work import MeteredWork
from paperrace.language.catalog import Language, Words

_RECENT_RACES = 6


def award_cup(db: Connection, room: Room, now: float) -> None:
    for index in room.cup_winners:
        seat = room.seats[index]
        if not (room.cup and seat.owner and seat.player):
            continue
        trophy = room.cup.trophy_id(seat.id)
        won = WonCup(trophy, now, room.cup.tracks, room.points[index], len(room.seats))
        # The device may have followed a private link since the cup began.
        for owner in {seat.owner, owner_of(db, seat.owner)}:
            # A roster that is full must not hold up the race's last move.
            with suppress(TooLarge), changing_roster(db, owner) as roster:
                if winner := roster.find(seat.player):
                    roster.put(winner.with_cups([won]))


def _rendered(diploma: Diploma, paper: Paper, language: Language) -> bytes:
    return output.render([diploma_page(Words(language), paper, diploma)], ".pdf")


@dataclass
class Trophies:
    database: Database
    rooms: RoomStore
    shelf: Shelf
    work: MeteredWork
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
                "when": best.finished,
            }
            for stage in STAGES
            for movement in get_args(Movement)
            if (best := best_on(stage, movement, campaign))
            and (medal := medal_on(stage, movement, campaign))
        ]
        return {
            "id": person.id,
            "cups": person.cups[::-1],
            "medals": sorted(medals, key=lambda each: -each["when"]),
            "streak": streak_of(daily, self.clock.now(), caller.utc_offset),
            "days": len({date_of(each) for each in daily if each.drive.rounds}),
            "puzzle_level": person.puzzles.level,
            "races": [await self._race(caller, room, ids) for room in rooms],
            "merged": [(each, called(_, roster.players[each])) for each in ids[1:]],
        }

    async def diploma(
        self, caller: Caller, player: str, cup_id: str, paper: Paper, utc_offset: int | None
    ) -> File:
        _ = caller.words
        person = (await self.database.transaction(read_roster, caller.owner)).person(player)
        cup = next((each for each in person.cups if each.id == cup_id), None)
        if cup is None:
            raise NotFound("no-cup", "That player has not won that cup.")
        diploma = Diploma(
            name=called(_, person),
            car=person.car,
            day=day_of(cup.when, utc_offset),
            tracks=[track for each in cup.tracks if (track := bundled_track(_, each))],
            points=cup.points,
            cars=cup.cars,
        )
        data = await self.work.run(caller, 1, _rendered, diploma, paper, _.language)
        return File(data, f"{_('Diploma')} {diploma.name}", "pdf")

    async def _race(self, caller: Caller, room: ListedRoom, ids: list[str]) -> RecentRace:
        card = room.card
        own = (card.players[each] for each in ids if each in card.players)
        place, rounds = next(own, Finish(None, None))
        return {
            "room": room.id,
            "track": room.track_id,
            "name": await self.shelf.title(caller, room.track_id, card.track_name, card.track_code),
            "when": room.updated,
            "is_over": room.phase in ("over", "between"),
            "cars": len(card.drivers),
            "place": place,
            "rounds": rounds,
        }
