"""The game's parts, put together."""

from functools import cached_property
from sqlite3 import Connection
from typing import TYPE_CHECKING

from paperrace.game.catalog.my_tracks import MyTracks
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.attempts import Attempts, record
from paperrace.game.challenges.campaign.cups import draw_tracks
from paperrace.game.challenges.courses import Courses, kind_of
from paperrace.game.profiles.belongings import pass_on
from paperrace.game.profiles.carrying import Profiles
from paperrace.game.profiles.people import People
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.setup import RoomSetup
from paperrace.game.rooms.store import RoomStore
from paperrace.game.rooms.turns import Turns
from paperrace.game.runtime.clock import HOUR
from paperrace.game.runtime.errors import Throttled
from paperrace.game.runtime.game_time import GameTime
from paperrace.game.runtime.limits import Limits, RateLimiter
from paperrace.game.runtime.ports import Clock, Database, Workers
from paperrace.game.runtime.work import MeteredWork
from paperrace.game.tutorial import record_tutorial

if TYPE_CHECKING:
    from paperrace.game.authoring.editor import Editor
    from paperrace.game.authoring.links import Links
    from paperrace.game.authoring.uploads import Uploads
    from paperrace.game.challenges.by_link.actions import Challenges
    from paperrace.game.challenges.by_link.tasks import Tasks
    from paperrace.game.challenges.daily import Daily
    from paperrace.game.classroom.class_lists import ClassLists
    from paperrace.game.classroom.marking import Marking
    from paperrace.game.messages.races import MessageRaces
    from paperrace.game.printing.sheets import Printing
    from paperrace.game.profiles.trophies import Trophies
    from paperrace.game.puzzles.posing import Puzzles
    from paperrace.game.puzzles.solving import Solving
    from paperrace.game.rooms.coaching import Coaching
    from paperrace.game.rooms.reports import Reports


def _too_many_saves() -> Throttled:
    return Throttled(
        "too-many-rooms",
        "Too many races and tracks were saved from here. Try again in a few minutes.",
    )


def _record(db: Connection, room: Room, now: float) -> None:
    if room.guided:
        record_tutorial(db, room)
    elif room.cup:
        from paperrace.game.profiles.trophies import award_cup

        award_cup(db, room, now)
    elif room.tag and (result := record(db, room, now)):
        pass_on(db, result)


class Game:
    """Every use case, by feature. A door runs `hub.resume_and_purge` for as long as it is open.

    What a race can do without is imported on first use, since a browser has to wait for each.
    """

    def __init__(self, database: Database, workers: Workers, clock: Clock, limits: Limits) -> None:
        def hourly(most: int) -> RateLimiter:
            return RateLimiter(clock, most, most / HOUR, _too_many_saves)

        self.database, self.clock, self.limits = database, clock, limits
        self.work = work = MeteredWork(workers, clock, limits)
        self._saves = saves = hourly(limits.rooms_per_hour)
        time = GameTime(database, clock)

        self.shelf = shelf = Shelf(database, work, clock)
        self.my_tracks = MyTracks(database, shelf, clock, saves)

        rooms = RoomStore(database, clock, time, on_end=_record)
        self.hub = hub = Hub(rooms, shelf, work, clock, time, limits)
        self.setup = RoomSetup(database, hub, shelf, saves, draw_tracks, kind_of)
        self.turns = Turns(hub, clock)

        self.courses = courses = Courses(database, shelf, clock)
        rate = hourly(limits.attempts_per_hour)
        self.attempts = Attempts(database, courses, shelf, hub, clock, rate)

        self._changes = changes = hourly(limits.changes_per_hour)
        self.profiles = Profiles(database, courses, hub, work, clock, saves)
        self.people = People(database, self.attempts, changes, saves)

    @cached_property
    def reports(self) -> "Reports":
        from paperrace.game.rooms.reports import Reports

        return Reports(self.hub, self.work)

    @cached_property
    def coaching(self) -> "Coaching":
        from paperrace.game.rooms.coaching import Coaching

        return Coaching(self.hub, self.shelf, self.work)

    @cached_property
    def daily(self) -> "Daily":
        from paperrace.game.challenges.daily import Daily

        return Daily(self.database, self.courses, self.shelf, self.work, self.clock)

    @cached_property
    def challenges(self) -> "Challenges":
        from paperrace.game.challenges.by_link.actions import Challenges

        return Challenges(self.database, self.shelf, self.clock, self._saves)

    @cached_property
    def printing(self) -> "Printing":
        from paperrace.game.printing.sheets import Printing

        return Printing(self.shelf, self.work)

    @cached_property
    def puzzles(self) -> "Puzzles":
        from paperrace.game.puzzles.posing import Puzzles

        return Puzzles(self.hub, self.shelf, self.work)

    @cached_property
    def solving(self) -> "Solving":
        from paperrace.game.puzzles.solving import Solving

        return Solving(self.database, self.puzzles, self._changes)

    @cached_property
    def marking(self) -> "Marking":
        from paperrace.game.classroom.marking import Marking

        return Marking(self.shelf, self.work)

    @cached_property
    def class_lists(self) -> "ClassLists":
        from paperrace.game.classroom.class_lists import ClassLists

        return ClassLists(
            self.database, self.shelf, self.challenges, self.marking, self.clock, self._saves
        )

    @cached_property
    def editor(self) -> "Editor":
        from paperrace.game.authoring.editor import Editor

        return Editor(self.shelf, self.my_tracks, self.work)

    @cached_property
    def uploads(self) -> "Uploads":
        from paperrace.game.authoring.uploads import Uploads

        return Uploads(self.shelf, self.setup, self.my_tracks, self.work)

    @cached_property
    def links(self) -> "Links":
        from paperrace.game.authoring.links import Links

        return Links(self.shelf, self.setup, self.my_tracks, self.work)

    @cached_property
    def trophies(self) -> "Trophies":
        from paperrace.game.profiles.trophies import Trophies

        return Trophies(self.database, self.hub.store, self.shelf, self.work, self.clock)

    @cached_property
    def tasks(self) -> "Tasks":
        from paperrace.game.challenges.by_link.tasks import Tasks

        return Tasks(self.database, self.shelf, self.challenges, self.work)

    @cached_property
    def messages(self) -> "MessageRaces":
        from paperrace.game.messages.races import MessageRaces

        return MessageRaces(self.hub, self.shelf, self.setup, self.work)
