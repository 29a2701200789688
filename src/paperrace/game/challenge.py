"""A challenge's key, and the track and rules that it stands for.

A key is `campaign/STAGE/MOVEMENT`, `daily/DATE` or `link/CONTEST/NUMBER`. The server alone turns
it into a track, so no file can claim to be a drive of one.
"""

import datetime
from dataclasses import dataclass
from typing import cast, get_args

from paperrace.core.rules import Movement, Rules
from paperrace.game.campaign.cups import Stage, track_of
from paperrace.game.campaign.stages import stage_named
from paperrace.game.clock import today
from paperrace.game.contest import Contest
from paperrace.game.errors import NotFound
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.room import Course
from paperrace.game.shelf import Shelf
from paperrace.game.storage.contests import read_contest
from paperrace.tracks.recipe import track_of_the_day

DAILY_RULES = Rules.preset("family")
FIRST_DAY = datetime.date(2026, 1, 1)


@dataclass(frozen=True)
class Challenge:
    key: str
    course: Course
    contest: Contest | None = None


def campaign_key(stage: Stage, movement: Movement) -> str:
    return f"campaign/{stage.id}/{movement}"


def daily_key(day: datetime.date) -> str:
    return f"daily/{day.isoformat()}"


def _unknown() -> NotFound:
    return NotFound("no-challenge", "There is no such challenge.")


class Challenges:
    def __init__(self, database: Database, shelf: Shelf, clock: Clock) -> None:
        self._database = database
        self._shelf = shelf
        self._clock = clock

    def day_named(self, text: str, utc_offset: int | None) -> datetime.date:
        try:
            day = datetime.date.fromisoformat(text)
        except ValueError:
            raise _unknown() from None
        if not FIRST_DAY <= day <= today(self._clock, utc_offset):
            raise NotFound("no-day", "There is no track for that day yet.")
        return day

    async def find(self, caller: Caller, key: str) -> Challenge:
        contest = None
        match key.split("/"):
            case ["campaign", name, movement] if movement in get_args(Movement):
                stage = stage_named(name)
                if stage is None:
                    raise _unknown()
                key = campaign_key(stage, cast(Movement, movement))
                track = track_of(stage)
                rules = Rules.preset("family", movement=movement, laps=stage.laps)
            case ["daily", date]:
                day = self.day_named(date, caller.utc_offset)
                key = daily_key(day)
                _, track = await self._shelf.find(caller, track_of_the_day(day).code)
                rules = DAILY_RULES
            case ["link", contest_id, _]:
                contest = await self._database.transaction(lambda db: read_contest(db, contest_id))
                tracks = {contest.challenge(n): each for n, each in enumerate(contest.track_ids)}
                if key not in tracks:
                    raise _unknown()
                _, track = await self._shelf.find(caller, tracks[key])
                rules = contest.rules
            case _:
                raise _unknown()
        return Challenge(key, await self._shelf.course(caller, track, rules), contest)
