"""The daily: a player's streak, their history, and a result to share."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from paperrace.bots import coach
from paperrace.core.options import Movement
from paperrace.core.race import Race
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.courses import FIRST_DAY, Courses, daily_key
from paperrace.game.challenges.results import Result, best_of
from paperrace.game.challenges.store import results_of
from paperrace.game.challenges.view import DailyView, FirstAttempt, SharedAttempt, score_view
from paperrace.game.runtime.clock import EASTERNMOST, WESTERNMOST, day_of, today
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.game.runtime.work import MeteredWork
from paperrace.language.phrases import track_title
from paperrace.solver import MovesToGo
from paperrace.tracks.recipe import track_of_the_day

_ONE_DAY = datetime.timedelta(days=1)


def date_of(result: Result) -> str:
    return result.course_key.split("/")[1]


def was_on_the_day(result: Result) -> bool:
    return day_of(result.started, result.utc_offset).isoformat() == date_of(result)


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


@dataclass
class Daily:
    database: Database
    courses: Courses
    shelf: Shelf
    work: MeteredWork
    clock: Clock

    async def of_player(
        self, caller: Caller, date: str, player: str, movement: Movement = "compass"
    ) -> DailyView:
        """One day's track and the player's result on it, with their streak and history."""
        now = today(self.clock, caller.utc_offset)
        day = now if date == "today" else self.courses.day_named(date, caller.utc_offset)
        key = daily_key(day, movement)
        course = (await self.courses.find(caller, key)).course
        results = await self.database.transaction(results_of, caller.owner, "daily/", player)
        attempts = [each for each in results if each.course_key == key]
        best = best_of(attempts)
        first: SharedAttempt | None = None
        if attempts:
            table = await self.shelf.moves_to_go(course)
            squares = await self.work.run_here(lambda: squares_of(table, course, attempts[0]))
            first = {**_first_attempt(attempts[0]), "squares": squares}
        # Of a day's two first attempts, one that kept the streak is shown, if there is one.
        firsts = sorted(
            (each for each in results if each.number == 1),
            key=lambda each: (
                bool(each.drive.rounds) and was_on_the_day(each),
                _movement_of(each) == movement,
            ),
        )
        return {
            "day": day,
            "today": now,
            "first_day": FIRST_DAY,
            "challenge": key,
            "reference": course.track.code,
            "name": track_title(caller.words, course.track),
            "par": course.par,
            "first": first,
            "best": best.drive.rounds if best else None,
            "streak": streak_of(results, self.clock.now(), caller.utc_offset),
            "history": {date_of(each): _first_attempt(each) for each in firsts},
        }


def _movement_of(result: Result) -> Movement:
    return "vector" if result.course_key.endswith("/vector") else "compass"


def _first_attempt(result: Result) -> FirstAttempt:
    return {
        **score_view(result),
        "on_the_day": was_on_the_day(result),
        "par": result.par,
        "movement": _movement_of(result),
    }
