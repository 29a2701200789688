"""Costly work that someone asked for, counted against their limits."""

from collections.abc import Callable

from paperrace.game.runtime.errors import Throttled
from paperrace.game.runtime.limits import ConcurrencyLimit, Limits, RateLimiter
from paperrace.game.runtime.ports import Args, Caller, Clock, Result, Workers
from paperrace.tracks.recipe import STANDARD_SHEET

MOST_COST = 200
"""No job counts for more, or a client could never afford it."""
MOST_UPLOAD_COST = 125
"""About half of what a client may have waiting, which leaves the rest for its classmates."""
_LONG_COST = 5
"""Work of this cost may take many seconds. Every upload counts for as much."""
_MOST_WAITING = 1000
_COST_OF_OPENING = 5
_BYTES_FOR_ONE_COST = 2**18


def cost_of(size: tuple[int, int]) -> int:
    """A sheet's area, in standard sheets."""
    return max(size[0] * size[1] // (STANDARD_SHEET[0] * STANDARD_SHEET[1]), 1)


def cost_of_upload(data: bytes) -> int:
    """Waiting uploads sit in memory, so a large one counts for more."""
    return min(_COST_OF_OPENING + len(data) // _BYTES_FOR_ONE_COST, MOST_UPLOAD_COST)


def _busy() -> Throttled:
    return Throttled(
        "busy", "Too many tracks and sheets were asked for at once. Try again in a minute."
    )


class MeteredWork:
    def __init__(self, workers: Workers, clock: Clock, limits: Limits) -> None:
        self._workers = workers
        self._rate = RateLimiter(clock, limits.work_burst, limits.work_per_second, _busy)
        self._each_client = ConcurrencyLimit(limits.work_at_once, _busy)
        self._everyone = ConcurrencyLimit(_MOST_WAITING, _busy)

    async def run(
        self, caller: Caller | None, cost: int, job: Callable[[*Args], Result], *args: *Args
    ) -> Result:
        """Work for no caller is a running race's: it is free, and does not queue."""
        long = cost >= _LONG_COST
        if caller is None:
            return await self._workers.run(job, *args, urgent=True, long=long)
        with self._each_client.hold(caller.client, cost), self._everyone.hold("", cost):
            self._rate.spend(caller.client, cost)
            return await self._workers.run(job, *args, long=long)

    async def run_here(self, job: Callable[[], Result]) -> Result:
        return await self._workers.run_here(job)
