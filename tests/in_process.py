"""The game with no server, thread or process behind it, and a clock that a test turns."""

import asyncio
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from locations import STORED

from paperrace.bots.bot import Bot
from paperrace.game.game import Game
from paperrace.game.players.store import read_roster
from paperrace.game.runtime.limits import Limits
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.schema import migrate
from paperrace.language.catalog import Words

_DONE = {}
CHRISTMAS = 1_798_200_000
"""Noon UTC on 25 December 2026."""


class PlainDatabase:
    def __init__(self, path=":memory:", image=None):
        self.db = sqlite3.connect(path, check_same_thread=False)
        if image:
            self.db.deserialize(image)
        migrate(self.db, path)

    async def transaction(self, work, *args):
        with self.db:
            return work(self.db, *args)

    async def erase_traces(self):
        pass


def stored_database(name):
    """A copy of one of the samples."""
    with closing(
        sqlite3.connect(f"{(STORED / name).as_uri()}.sqlite3?immutable=1", uri=True)
    ) as db:
        image = bytearray(db.serialize())
    image[18:20] = 1, 1  # A database in memory has no write-ahead log.
    return PlainDatabase(image=image)


class NoWorkers:
    async def run(self, job, *args, urgent=False, long=False):
        return job(*args)

    async def run_here(self, job):
        return job()

    async def give_way(self):
        pass

    def close(self):
        pass


class RememberingWorkers(NoWorkers):
    """For tests that make hundreds of games on the same few tracks."""

    async def run(self, job, *args, urgent=False, long=False):
        key = pickle.dumps((job, args))
        if key not in _DONE:
            _DONE[key] = job(*args)
        return _DONE[key]


class ManualClock:
    def __init__(self):
        self.time = CHRISTMAS
        self.jumped = 0
        """Seconds by which the date has changed with no time passing."""

    def now(self):
        return self.time + self.jumped

    def monotonic(self):
        return self.time

    async def wait(self, event, seconds):
        until = self.time + seconds
        while self.time < until and not event.is_set():
            await asyncio.sleep(0)


def run_in_a_loop(coroutine):
    """In a thread: once a browser test has run, Playwright's loop holds the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def new_game(database=None, clock=None, workers=None, **limits):
    database = database or PlainDatabase()
    return Game(database, workers or NoWorkers(), clock or ManualClock(), Limits(**limits))


def caller(owner, language="en", request="", *, device=None, utc_offset=None):
    return Caller(owner, device or owner, "one address", Words(language), request, utc_offset)


async def room_ids(game, who):
    return [line.room.id for line in (await game.setup.listed(who)).lines]


async def settle():
    """Let the bots and the timers do all that they can without time passing."""
    for _ in range(300):
        await asyncio.sleep(0)


async def drive(game, who, live, level="champion"):
    """Play a lone car's race to its end as a bot would, but as a person and with no help."""
    bot = Bot(level)
    table = await game.shelf.moves_to_go(live.room.course)
    while (room := live.room).phase != "over":
        if room.race:
            await game.turns.move(who, room.id, room.revision, bot.move(table, room.race))
        else:
            await game.turns.pick(who, room.id, room.revision, bot.start(table, []))
    return room.race.cars[0].finished_in


async def give_up(game, who, live):
    await game.turns.pick(who, live.room.id, live.room.revision, live.room.course.track.starts[0])
    await game.turns.move(who, live.room.id, live.room.revision, "retire")


async def stored_players(game, who):
    return [*(await game.database.transaction(read_roster, who.owner)).players.values()]
