"""Worker processes, so that no request waits for another's arithmetic."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib import import_module

from paperrace.game.runtime.errors import Unavailable
from paperrace.game.runtime.ports import Args, Result

_NICENESS = 5
"""Moves go first, yet a busy program beside us does not starve the workers, as it does at 19."""
_BUSY = 0.4
"""The share of a core from which the server gets one to itself."""
_LOOK_SECONDS = 0.5


class _Worker:
    """A pool of one process, so that it can be stopped without harming another's job."""

    def __init__(self) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_worker)
        self.pool.submit(int)  # Start it now, not at the first visit.
        self._processes = list(self.pool._processes.values())
        self._results = self.pool._result_queue

    def keep_to(self, cores: list[int]) -> None:
        for process in self._processes:
            with suppress(OSError):  # It has died, and its next job replaces it.
                os.sched_setaffinity(process.pid or -1, cores)

    def stop(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.terminate()
        # It may have been half-way through sending a result. While this end is open, the
        # pool's thread waits for the rest for ever, and Python waits for that thread.
        self._results._writer.close()  # type: ignore[attr-defined]


class WorkerPool:
    def __init__(self, seconds: float = 60, long_seconds: float = 600) -> None:
        """The two are how long a job may take."""
        count = min(max(os.cpu_count() or 1, 2), 4)
        self._seconds = seconds
        self._long_seconds = long_seconds
        self._workers = [_Worker() for _ in range(count)]
        self._idle: asyncio.Queue[int] = asyncio.Queue()
        for number in range(count):
            self._idle.put_nowait(number)
        # Other work waits here, so a race's is first in the queue for a worker.
        self._turnstile = asyncio.Semaphore(count)
        # And one worker is always left for short work.
        self._long_turnstile = asyncio.Semaphore(count - 1)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._workers.clear()

    async def give_way(self) -> None:
        """Keep the workers off one core while the server is busy. Only Linux can.

        Niceness alone leaves them a quarter of any core, which a busy server cannot spare. And
        unlike niceness, this can be taken back.
        """
        if sys.platform != "linux":
            return
        while True:
            began, used = time.monotonic(), time.process_time()
            await asyncio.sleep(_LOOK_SECONDS)
            is_busy = time.process_time() - used > _BUSY * (time.monotonic() - began)
            cores = sorted(os.sched_getaffinity(0))
            for worker in self._workers:
                worker.keep_to(cores[is_busy:] or cores)

    async def run(
        self, job: Callable[[*Args], Result], *args: *Args, urgent: bool = False, long: bool = False
    ) -> Result:
        async with AsyncExitStack() as held:
            if long:
                await held.enter_async_context(self._long_turnstile)
            if not urgent:
                await held.enter_async_context(self._turnstile)
            number = await self._idle.get()
            try:
                limit = self._long_seconds if long else self._seconds
                return await self._run_on(number, partial(job, *args), limit)
            finally:
                self._idle.put_nowait(number)

    async def run_here(self, job: Callable[[], Result]) -> Result:
        return await asyncio.to_thread(job)

    async def _run_on(self, number: int, job: Callable[[], Result], seconds: float) -> Result:
        for _ in range(2):
            try:
                async with asyncio.timeout(seconds):
                    return await asyncio.wrap_future(self._workers[number].pool.submit(job))
            except BrokenProcessPool:
                self._replace(number)
            except TimeoutError:
                self._replace(number)
                raise Unavailable(
                    "too-slow", "That took too long, and was stopped. Try something smaller."
                ) from None
            except asyncio.CancelledError:
                self._replace(number)
                raise
        raise Unavailable(
            "worker-died", "The server ran out of memory or was interrupted. Try again."
        )

    def _replace(self, number: int) -> None:
        if not self._workers:
            raise asyncio.CancelledError  # The pool is closed.
        self._workers[number].stop()
        self._workers[number] = _Worker()


def _become_worker() -> None:
    """Get ready for work, give way to the server, leave Ctrl+C to it, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_module("paperrace.game.catalog.jobs")
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
