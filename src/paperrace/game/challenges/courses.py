"""A course's key, and the track and rules that it stands for.

A key is `campaign/STAGE/MOVEMENT`, `daily/DATE` (by compass), `daily/DATE/vector` or
`link/CHALLENGE/NUMBER`. The server alone turns it into a track, so no file can claim to be a drive
of one.
"""

import datetime
from dataclasses import dataclass
from typing import NamedTuple, get_args

from paperrace.core.errors import Message
from paperrace.core.options import Movement
from paperrace.core.rules import Rules
from paperrace.game.catalog.bundled import read_bundled
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.by_link.challenge import Challenge, no_such_challenge
from paperrace.game.challenges.by_link.store import read_challenge
from paperrace.game.challenges.campaign.cups import Stage, stage_of
from paperrace.game.runtime.clock import today
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.tracks.recipe import track_of_the_day

FIRST_DAY = datetime.date(2026, 1, 1)


class KeyedCourse(NamedTuple):
    key: str
    course: Course
    stage: Stage | None
    challenge: Challenge | None


def kind_of(key: str) -> Message:
    kinds = {"campaign": Message("Campaign"), "daily": Message("Daily")}
    return kinds.get(key.split("/")[0], Message("Challenge"))


def daily_key(day: datetime.date, movement: Movement = "compass") -> str:
    return f"daily/{day.isoformat()}{'/vector' if movement == 'vector' else ''}"


@dataclass
class Courses:
    database: Database
    shelf: Shelf
    clock: Clock

    def day_named(self, text: str, utc_offset: int | None) -> datetime.date:
        try:
            day = datetime.date.fromisoformat(text)
        except ValueError:
            raise no_such_challenge() from None
        if not FIRST_DAY <= day <= today(self.clock, utc_offset):
            raise NotFound("no-day", "There is no track for that day yet.")
        return day

    async def find(self, caller: Caller, key: str) -> KeyedCourse:
        stage = challenge = None
        match key.split("/"):
            case ["campaign", name, movement] if movement in get_args(Movement) and (
                stage := stage_of(f"cup-{name}")
            ):
                track = read_bundled(stage.reference)
                rules = Rules.preset("family", movement=movement, laps=stage.laps)
            case ["daily", date] | ["daily", date, "vector"]:
                moving: Movement = "vector" if key.endswith("/vector") else "compass"
                day = self.day_named(date, caller.utc_offset)
                key = daily_key(day, moving)
                _, track = await self.shelf.find(caller, track_of_the_day(day).code)
                rules = Rules.preset("family", movement=moving)
            case ["link", challenge_id, _]:
                challenge = await self.database.transaction(read_challenge, challenge_id)
                tracks = dict(zip(challenge.course_keys, challenge.track_ids, strict=True))
                if key not in tracks:
                    raise no_such_challenge()
                _, track = await self.shelf.find(caller, tracks[key])
                rules = challenge.rules
            case _:
                raise no_such_challenge()
        return KeyedCourse(key, await self.shelf.course(caller, track, rules), stage, challenge)
