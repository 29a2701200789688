"""The track of the day: a player's streak, their history, and a result to share."""

import datetime
from collections.abc import Sequence
from typing import Any

from paperrace.bots import coach
from paperrace.core.race import Race
from paperrace.game.challenge import FIRST_DAY, Challenges, daily_key
from paperrace.game.clock import EASTERNMOST, WESTERNMOST, day_of, today
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.results import Result, best_of, score_json
from paperrace.game.room import Course
from paperrace.game.shelf import Shelf
from paperrace.game.storage.results import results_of
from paperrace.game.work import MeteredWork
from paperrace.language.phrases import track_title
from paperrace.solver import MovesToGo
from paperrace.tracks.recipe import track_of_the_day

_ONE_DAY = datetime.timedelta(days=1)


def was_on_the_day(result: Result) -> bool:
    return daily_key(day_of(result.started, result.utc_offset)) == result.challenge


def streak_of(results: Sequence[Result], now: float, utc_offset: int | None) -> int:
    """The days in a row on which that day's track was finished. Today can still be saved.

    A result with no offset went by UTC's days, and so the next day after it may still do.
    """
    kept = [each for each in results if each.drive.rounds and was_on_the_day(each)]
    days = {day_of(each.started, each.utc_offset) for each in kept}
    after_utc = {day_of(each.started) + _ONE_DAY for each in kept if each.utc_offset is None}
    excused = after_utc & {day_of(now), *(day_of(each.started) for each in kept)}
    day = max(days | excused, default=FIRST_DAY)
    if day < day_of(now, utc_offset) - _ONE_DAY:
        return 0
    count = 0
    while day in days or day in excused:
        count += day in days
        day -= _ONE_DAY
    return count


def code_of_the_day(clock: Clock, utc_offset: int | None) -> str:
    return track_of_the_day(today(clock, utc_offset)).code


def day_of_the_code(clock: Clock, code: str | None) -> datetime.date | None:
    """The day whose track it is, if that is today anywhere."""
    days = (today(clock, offset) for offset in (WESTERNMOST, 0, EASTERNMOST))
    return next((day for day in days if track_of_the_day(day).code == code), None)


def squares_of(table: MovesToGo, course: Course, result: Result) -> str:
    """A square for each round, which gives nothing of the line away."""
    race = Race.start(course.track, course.rules, starts=[result.drive.start])
    race = race.play_all(result.drive.moves)
    # A slow start is charged to the first move.
    costly = {max(loss.round, 1) for loss in coach.losses(table, race, 0)}
    return "".join(
        "🟥" if turn.event not in ("moved", "finished") else "🟨" if turn.round in costly else "🟩"
        for turn in race.turns
    )


class Daily:
    def __init__(
        self,
        database: Database,
        challenges: Challenges,
        shelf: Shelf,
        work: MeteredWork,
        clock: Clock,
    ) -> None:
        self._database = database
        self._challenges = challenges
        self._shelf = shelf
        self._work = work
        self._clock = clock

    async def of_player(self, caller: Caller, date: str, player: str) -> dict[str, Any]:
        """One day's track and the player's result on it, with their streak and history."""
        now = today(self._clock, caller.utc_offset)
        day = now if date == "today" else self._challenges.day_named(date, caller.utc_offset)
        challenge = await self._challenges.find(caller, daily_key(day))
        course = challenge.course
        results = await self._database.transaction(
            lambda db: results_of(db, caller.owner, "daily/", player)
        )
        tries = [each for each in results if each.challenge == challenge.key]
        best = best_of(tries)
        first = None
        if tries:
            table = await self._shelf.moves_to_go(course)
            squares = await self._work.run_here(lambda: squares_of(table, course, tries[0]))
            first = _first_try_json(tries[0]) | {"squares": squares}
        return {
            "day": day,
            "today": now,
            "first_day": FIRST_DAY,
            "challenge": challenge.key,
            "reference": course.track.code,
            "name": track_title(caller.words, course.track),
            "par": course.par,
            "first": first,
            "best": best and best.drive.rounds,
            "streak": streak_of(results, self._clock.now(), caller.utc_offset),
            "history": {
                each.challenge.removeprefix("daily/"): _first_try_json(each)
                for each in results
                if each.number == 1
            },
        }


def _first_try_json(result: Result) -> dict[str, Any]:
    return score_json(result) | {"on_the_day": was_on_the_day(result), "par": result.par}
