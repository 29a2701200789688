"""The game's parts, put together."""

from paperrace.game.challenge import Challenges
from paperrace.game.classroom.marking import Marking
from paperrace.game.clock import HOUR
from paperrace.game.coaching import Coaching
from paperrace.game.contests import Contests
from paperrace.game.daily import Daily
from paperrace.game.errors import Throttled
from paperrace.game.game_time import GameTime
from paperrace.game.hub import Hub
from paperrace.game.limits import Limits, RateLimiter
from paperrace.game.motion_report import MotionReport
from paperrace.game.my_tracks import MyTracks
from paperrace.game.own_tracks import OwnTracks
from paperrace.game.ports import Clock, Database, Workers
from paperrace.game.printing import Printing
from paperrace.game.profiles import Profiles
from paperrace.game.puzzles import Puzzles
from paperrace.game.rooms import Rooms
from paperrace.game.sharing import Sharing
from paperrace.game.shelf import Shelf
from paperrace.game.storage.rooms import RoomStore
from paperrace.game.tries import Tries, record
from paperrace.game.turns import Turns
from paperrace.game.work import MeteredWork


def _too_many_saves() -> Throttled:
    return Throttled(
        "too-many-rooms",
        "Too many races and tracks were saved from here. Try again in a few minutes.",
    )


class Game:
    """Every use case, by subject. A door runs `hub.resume_and_purge` for as long as it is open."""

    def __init__(self, database: Database, workers: Workers, clock: Clock, limits: Limits) -> None:
        work = MeteredWork(workers, clock, limits)
        saves = RateLimiter(
            clock, limits.rooms_per_hour, limits.rooms_per_hour / HOUR, _too_many_saves
        )
        tries = RateLimiter(
            clock, limits.tries_per_hour, limits.tries_per_hour / HOUR, _too_many_saves
        )
        time = GameTime(database, clock)
        room_store = RoomStore(database, clock, time, record)
        self.clock = clock
        self.limits = limits
        self.shelf = Shelf(database, work, clock)
        self.hub = Hub(room_store, self.shelf, work, clock, time, limits)
        self.rooms = Rooms(self.hub, room_store, self.shelf, work, saves)
        self.turns = Turns(self.hub, clock)
        self.coaching = Coaching(self.hub, self.shelf, work)
        self.motion = MotionReport(self.hub, work)
        self.printing = Printing(self.shelf, work)
        self.puzzles = Puzzles(self.hub, self.shelf, work)
        self.my_tracks = MyTracks(database, self.shelf, clock, saves)
        self.own_tracks = OwnTracks(self.shelf, self.rooms, self.my_tracks, work)
        self.sharing = Sharing(self.shelf, self.rooms, self.my_tracks, work)
        self.challenges = Challenges(database, self.shelf, clock)
        self.tries = Tries(
            database, self.challenges, self.shelf, self.hub, room_store, clock, tries
        )
        self.daily = Daily(database, self.challenges, self.shelf, work, clock)
        self.contests = Contests(database, self.shelf, clock, saves)
        self.marking = Marking(database, self.shelf, self.contests, work, clock)
        self.profiles = Profiles(database, self.challenges, self.hub, work, clock, saves)
