"""The game's parts, put together."""

from sqlite3 import Connection

from paperrace.game.authoring.editor import Editor
from paperrace.game.authoring.links import Links
from paperrace.game.authoring.uploads import Uploads
from paperrace.game.catalog.my_tracks import MyTracks
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.attempts import Attempts, record
from paperrace.game.challenges.by_link.actions import Challenges
from paperrace.game.challenges.campaign.cups import draw_tracks
from paperrace.game.challenges.courses import Courses
from paperrace.game.challenges.daily import Daily
from paperrace.game.classroom.class_lists import ClassLists
from paperrace.game.classroom.marking import Marking
from paperrace.game.printing.sheets import Printing
from paperrace.game.profiles.belongings import pass_on
from paperrace.game.profiles.carrying import Profiles
from paperrace.game.profiles.people import People
from paperrace.game.profiles.trophies import Trophies, award_cup
from paperrace.game.puzzles.posing import Puzzles
from paperrace.game.puzzles.solving import Solving
from paperrace.game.rooms.coaching import Coaching
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.reports import Reports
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


def _too_many_saves() -> Throttled:
    return Throttled(
        "too-many-rooms",
        "Too many races and tracks were saved from here. Try again in a few minutes.",
    )


def _record(db: Connection, room: Room, now: float) -> None:
    if room.guided:
        record_tutorial(db, room)
    elif room.cup:
        award_cup(db, room, now)
    elif room.tag and (result := record(db, room, now)):
        pass_on(db, result)


class Game:
    """Every use case, by feature. A door runs `hub.resume_and_purge` for as long as it is open."""

    def __init__(self, database: Database, workers: Workers, clock: Clock, limits: Limits) -> None:
        def hourly(most: int) -> RateLimiter:
            return RateLimiter(clock, most, most / HOUR, _too_many_saves)

        self.database, self.clock, self.limits = database, clock, limits
        self.work = work = MeteredWork(workers, clock, limits)
        saves = hourly(limits.rooms_per_hour)
        time = GameTime(database, clock)

        self.shelf = shelf = Shelf(database, work, clock)
        self.my_tracks = MyTracks(database, shelf, clock, saves)

        rooms = RoomStore(database, clock, time, on_end=_record)
        self.hub = hub = Hub(rooms, shelf, work, clock, time, limits)
        self.setup = RoomSetup(database, hub, shelf, saves, draw_tracks)
        self.turns = Turns(hub, clock)
        self.coaching = Coaching(hub, shelf, work)
        self.reports = Reports(hub, work)

        self.courses = courses = Courses(database, shelf, clock)
        rate = hourly(limits.attempts_per_hour)
        self.attempts = Attempts(database, courses, shelf, hub, clock, rate)
        self.daily = Daily(database, courses, shelf, work, clock)
        self.challenges = Challenges(database, shelf, clock, saves)

        self.printing = Printing(shelf, work)
        self.puzzles = Puzzles(hub, shelf, work)
        changes = hourly(limits.changes_per_hour)
        self.solving = Solving(database, self.puzzles, changes)
        self.marking = Marking(shelf, work)
        self.class_lists = ClassLists(database, shelf, self.challenges, self.marking, clock, saves)
        self.editor = Editor(shelf, self.my_tracks, work)
        self.uploads = Uploads(shelf, self.setup, self.my_tracks, work)
        self.links = Links(shelf, self.setup, self.my_tracks, work)
        self.profiles = Profiles(database, courses, hub, work, clock, saves)
        self.people = People(database, self.attempts, changes, saves)
        self.trophies = Trophies(database, rooms, shelf, work, clock)
