"""Costly work in a browser, which has no processes or threads to give it to."""

import asyncio
from collections.abc import Callable

from paperrace.game.runtime.errors import Unavailable
from paperrace.game.runtime.ports import Args, Result

_PAUSE_SECONDS = 0.004


class InlineWorkers:
    async def run(
        self, job: Callable[[*Args], Result], *args: *Args, urgent: bool = False, long: bool = False
    ) -> Result:
        if not urgent:
            # Nothing else runs during a job, so pages' files and moves get their turn before it.
            await asyncio.sleep(_PAUSE_SECONDS)
        try:
            return job(*args)
        except ModuleNotFoundError:
            raise Unavailable(
                "needs-server",
                "This edition opens only paperrace’s own track and race files. "
                "Photos and other files need the game installed on a computer.",
            ) from None
        except MemoryError:
            raise Unavailable("no-memory", "That is too large for this browser’s memory.") from None

    async def run_here(self, job: Callable[[], Result]) -> Result:
        return job()
