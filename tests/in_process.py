"""The game with no server, thread or process behind it, and a clock that a test turns."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from paperrace.bots.bot import Bot
from paperrace.game.game import Game
from paperrace.game.limits import Limits
from paperrace.game.ports import Caller
from paperrace.game.storage.schema import migrate
from paperrace.language.catalog import Words

CHRISTMAS = 1_798_200_000
"""Noon UTC on 25 December 2026."""


class PlainDatabase:
    def __init__(self, path=":memory:"):
        self.db = sqlite3.connect(path)
        migrate(self.db, path)

    async def transaction(self, work):
        with self.db:
            return work(self.db)


class NoWorkers:
    async def run(self, job, *args, urgent=False, long=False):
        return job(*args)

    async def run_here(self, job):
        return job()

    def close(self):
        pass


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


def new_game(database=None, clock=None, **limits):
    return Game(database or PlainDatabase(), NoWorkers(), clock or ManualClock(), Limits(**limits))


def caller(owner, language="en", request=""):
    return Caller(owner, "one address", Words(language), request)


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
