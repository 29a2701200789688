import asyncio
import os
import subprocess
import sys
import time

import psutil
import pytest

from paperrace.game.runtime.errors import Unavailable
from paperrace.web.server.worker_pool import WorkerPool

STOPPED_IN_MID_RESULT = """
import asyncio, gc, multiprocessing.queues, os, pathlib, struct, time
from paperrace.web.server.worker_pool import WorkerPool

def send_half_a_result():
    kind = multiprocessing.queues.SimpleQueue
    [results] = [each for each in gc.get_objects() if type(each) is kind]
    with results._wlock:
        os.write(results._writer.fileno(), struct.pack("!i", 1000) + b"half")
        pathlib.Path("sent").touch()
        time.sleep(100)

async def main():
    pool = WorkerPool()
    job = asyncio.create_task(pool.run(send_half_a_result))
    while not pathlib.Path("sent").exists():
        await asyncio.sleep(0.05)
    await asyncio.sleep(0.2)
    job.cancel()
    pool.close()

if __name__ == "__main__":
    asyncio.run(main())
"""


def test_the_pool_stops_though_a_worker_was_sending_a_result(tmp_path):
    (tmp_path / "stop.py").write_text(STOPPED_IN_MID_RESULT)
    ran = subprocess.run(
        [sys.executable, "stop.py"], cwd=tmp_path, capture_output=True, timeout=40, check=False
    )
    assert (ran.returncode, ran.stderr.decode()) == (0, "")


async def test_workers_that_die_while_idle_are_replaced():
    pool = WorkerPool()
    try:
        pids = await asyncio.gather(*(pool.run(os.getpid) for _ in range(4)))
        for pid in set(pids):
            psutil.Process(pid).kill()
        assert await pool.run(os.getpid) not in pids
    finally:
        pool.close()


async def test_long_jobs_leave_a_worker_free_and_each_job_has_a_time_limit():
    pool = WorkerPool(long_seconds=0.5)
    try:
        with pytest.raises(Unavailable, match="took too long"):
            await pool.run(time.sleep, 100, long=True)
    finally:
        pool.close()
    pool = WorkerPool()
    long_jobs = [asyncio.create_task(pool.run(time.sleep, 100, long=True)) for _ in range(5)]
    try:
        await asyncio.sleep(0)
        assert await asyncio.gather(pool.run(abs, -1), pool.run(abs, -2, urgent=True)) == [1, 2]
        assert not any(job.done() for job in long_jobs)
    finally:
        pool.close()


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() < 2, reason="needs a core to give")
async def test_workers_leave_a_core_to_a_busy_server_and_take_it_back(monkeypatch):
    pool, cores = WorkerPool(), os.sched_getaffinity(0)
    watching = asyncio.create_task(pool.give_way())
    try:
        for used, count in (time.monotonic, len(cores) - 1), (float, len(cores)):
            monkeypatch.setattr(time, "process_time", used)
            async with asyncio.timeout(30):
                while len(await pool.run(os.sched_getaffinity, 0)) != max(count, 1):
                    await asyncio.sleep(0.1)
    finally:
        watching.cancel()
        pool.close()
