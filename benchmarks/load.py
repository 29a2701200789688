"""From a move being sent to all four players seeing it: one room, 200, and 200 beside other work.

python benchmarks/load.py [SECONDS [ROOMS]]

It starts its own server on loopback. The clients share the machine with it.
"""

import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from itertools import count

import psutil
from local_server import LocalServer
from websockets.asyncio.client import connect
from wire import Player, check_results, start_class, start_race

from paperrace.tracks.recipe import Recipe

ROOMS = int(sys.argv[2]) if sys.argv[2:] else 200
PUPILS = 30
USUAL = {"preset": "family-vector"}


async def seen(socket, revision):
    marker = f'"revision":{revision},'.encode()
    while marker not in (await socket.recv(decode=False))[:60]:
        pass
    return time.perf_counter()


def careful_move(view, chance):
    """Round the lap, slowly enough that no race ends before the benchmark does."""

    def cost(target):
        is_bad = target["event"] != "moved" or target["doomed"]
        is_fast = max(map(abs, target["move"])) > 2
        return is_bad, is_fast, (target["gain"] or 0) <= 0, chance.random()

    return {"revision": view["revision"], "move": min(view["targets"], key=cost)["move"]}


async def play(view, players, sockets, seconds, pace=1.0):
    """Returns the room's last view and each move's delay."""
    chance, delays = random.Random(view["id"]), []
    began = time.perf_counter() + chance.random() * pace
    for tick in range(int(seconds / pace)):
        await asyncio.sleep(began + tick * pace - time.perf_counter())
        sent = time.perf_counter()
        (status, answer), *times = await asyncio.gather(
            players[view["active"]].request(f"rooms/{view['id']}/move", careful_move(view, chance)),
            *(seen(socket, view["revision"] + 1) for socket in sockets),
        )
        if status != 200:
            raise RuntimeError(answer)
        view = json.loads(answer)
        if not all(car["rank"] for car in view["cars"]):
            raise RuntimeError("A car has no position.")
        delays.append(max(times) - sent)
    return view, delays


async def other_work(port, path, done):
    player = Player(port)
    for seed in count(random.randrange(10**9), 10):
        done.append((await player.request(f"{path}seed={seed}"))[0])


async def drive_challenge(pupil, seconds):
    began = time.perf_counter() + random.random()
    for tick in range(seconds):
        await asyncio.sleep(began + tick - time.perf_counter())
        await pupil.step()


async def watch_memory(server, peak):
    main = psutil.Process(server.process.pid)
    processes = [main, *main.children()]
    while True:
        peak[0] = max(peak[0], sum(each.memory_info().rss for each in processes))
        await asyncio.sleep(1)


async def measure(server, seconds):
    async with AsyncExitStack() as stack:

        async def open_room(seed):
            view, players = await start_race(server.port, Recipe(seed).code, 4, USUAL, "warnings")
            address = f"ws://127.0.0.1:{server.port}/api/rooms/{view['id']}/news"
            options = {"proxy": None, "ping_interval": None, "max_queue": None}
            sockets = [
                await stack.enter_async_context(
                    connect(address, additional_headers={"Cookie": each.cookie}, **options)
                )
                for each in players
            ]
            return [view, players, sockets]

        async def phase(label, rooms, pace=1.0):
            gc.collect()
            results = await asyncio.gather(*(play(*room, seconds, pace) for room in rooms))
            for room, (view, _) in zip(rooms, results, strict=True):
                room[0] = view
            delays = sorted(delay for _, each in results for delay in each)
            middle, worst = (delays[int(len(delays) * share)] * 1000 for share in (0.5, 0.99))
            print(
                f"| {label} | {len(delays)} | {middle:.1f} | {worst:.1f} | {peak[0] / 2**20:.0f} |"
            )

        peak, done = [0], []
        tasks = [asyncio.create_task(watch_memory(server, peak))]
        gc.disable()  # A pause in this script would be charged to the server.
        print("| | moves | median ms | p99 ms | peak MB, workers included |")
        await phase("one room", [await open_room(ROOMS)], pace=0.2)
        rooms = []
        for first in range(0, ROOMS, 20):
            rooms += await asyncio.gather(*map(open_room, range(first, first + 20)))
        for player in (player for room in rooms for player in room[1]):
            player.hang_up()  # The server may have closed those that stood idle meanwhile.
        # A spectator who never reads.
        address = f"ws://127.0.0.1:{server.port}/api/rooms/{rooms[0][0]['id']}/news"
        sleeper = await connect(address, proxy=None, ping_interval=None, close_timeout=0)
        sleeper.transport.pause_reading()
        await phase(f"{ROOMS} rooms", rooms)
        pupils = await start_class(server.port, PUPILS)
        lesson = asyncio.gather(*(drive_challenge(pupil, 2 * seconds) for pupil in pupils))
        await phase(f"and {PUPILS} pupils driving a challenge", rooms)
        for path in ["new-track?"] * 4 + ["sheets.pdf?new=10&answers=true&"] * 2:
            tasks.append(asyncio.create_task(other_work(server.port, path, done)))
        await phase("and new tracks and booklets", rooms)
        print(f"other requests answered meanwhile: {done.count(200)} of {len(done)}")
        await lesson
        print(f"results, each stored once: {await check_results(pupils)}")
        sleeper.transport.abort()
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LocalServer(folder) as running:
        asyncio.run(measure(running, int(sys.argv[1]) if sys.argv[1:] else 30))
