"""Real time."""

import asyncio
import datetime
import time
from contextlib import suppress

from paperrace.game.runtime.ports import Clock

HOUR = 3600
DAY = 24 * HOUR
WESTERNMOST = -12 * 60
EASTERNMOST = 14 * 60
"""The offsets from UTC that clocks have, in minutes."""

_LONGEST_GAP = 5
"""A running game asks the time more often than this, so a longer gap was a sleep or a stop."""


class SystemClock:
    def __init__(self) -> None:
        self._asked = time.monotonic()
        self._running = 0.0

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        asked = time.monotonic()
        self._running += min(asked - self._asked, _LONGEST_GAP)
        self._asked = asked
        return self._running

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()


def day_of(moment: float, utc_offset: int | None = None) -> datetime.date:
    return datetime.datetime.fromtimestamp(moment + 60 * (utc_offset or 0), datetime.UTC).date()


def today(clock: Clock, utc_offset: int | None) -> datetime.date:
    return day_of(clock.now(), utc_offset)
