"""How long one visitor waits while others are busy, as a ratio to the wait on an idle server.

python benchmarks/waiting.py

It starts its own server on loopback, and asks as the pages do. The clients share the machine.
"""

import asyncio
import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

import psutil
from local_server import LocalServer
from wire import Player, start_race

from paperrace import generate
from paperrace.tracks.recipe import Recipe

CLASS = 30
PAGE = 6


async def gallery(port, seed=None, pages=1):
    """Seconds until the first track has its picture. A refusal raises."""
    visitor, began, first = Player(port), time.perf_counter(), None
    _, page = await visitor.request("", root="/")
    seed = seed or int(re.search(rb'"seed": (\d+)', page)[1])
    for each in range(seed, seed + pages * PAGE):
        track = await visitor.ask(f"new-track?seed={each}&rules=family")
        status, _ = await visitor.request(f"tracks/{track['code']}/thumbnail.svg")
        if status != 200:
            raise RuntimeError(f"A picture was refused: {status}")
        first = first or time.perf_counter() - began
    return first


async def galleries(port):
    await gallery(port, 1)
    lone = median([await gallery(port, seed) for seed in range(100, 600, 100)])
    waits = await asyncio.gather(*(gallery(port, pages=3) for _ in range(CLASS)))
    row(f"The slowest first track of {CLASS} at once, who all press More twice", lone, max(waits))
    spin = [sys.executable, "-c", "while True: pass"]
    hogs = [subprocess.Popen(spin) for _ in range(os.cpu_count())]
    try:
        busy = median([await gallery(port, seed) for seed in range(1100, 1400, 100)])
    finally:
        for hog in hogs:
            hog.kill()
    row("The first track, while other programs keep each core busy", lone, busy)


async def first_hint(port, seed):
    """From picking a start to a hint, on a track whose table has yet to be made."""
    player = Player(port)
    view = await player.ask("rooms", {"track": Recipe(seed).code, "seats": [{"name": "Ann"}]})
    room = f"rooms/{view['id']}"
    began = time.perf_counter()
    await player.ask(
        f"{room}/pick", {"revision": view["revision"], "point": view["targets"][0]["to"]}
    )
    await player.ask(f"{room}/advice")
    return time.perf_counter() - began


async def hints(port):
    async def typical(seeds):
        return median([await first_hint(port, seed) for seed in seeds])

    async def champions():
        seats = [{"bot": "champion"}] * 8
        await Player(port).ask("rooms", {"track": Recipe(1).code, "seats": seats})

    idle = await typical(range(2000, 2007))
    large = [Recipe(seed, size=(400, 400)).code for seed in (1, 2)]
    making = asyncio.gather(*(Player(port).ask(f"tracks/{code}") for code in large))
    busy = await typical(range(2010, 2017))
    if making.done():
        raise RuntimeError("The large tracks were ready too soon.")
    row("A first hint, while two tracks of 400 x 400 are made", idle, busy)
    await making
    await asyncio.gather(*(champions() for _ in range(7)))
    row("A first hint, beside seven rooms of eight champions", idle, await typical([2020, 2021]))


def dawdle(view, home, chance):
    """A slow move near the line, so that early and late moves differ only in the race's length."""
    targets = sorted(view["targets"], key=lambda each: math.dist(each["to"], home))
    slow = [each for each in targets if max(map(abs, each["move"])) <= 1]
    clean = [each for each in slow if each["event"] == "moved"]
    return {"revision": view["revision"], "move": chance.choice((clean or slow)[:3])["move"]}


async def long_race(server):
    view, players = await start_race(server.port, Recipe(3).code, 2)
    process, chance, costs = psutil.Process(server.process.pid), random.Random(0), []
    home = generate(3).starts[0]
    for moves, is_measured in (100, False), (200, True), (9400, False), (200, True):
        before, sizes = sum(process.cpu_times()[:2]), []
        for _ in range(moves):
            address = f"rooms/{view['id']}/move"
            _, answer = await players[view["active"]].request(address, dawdle(view, home, chance))
            view = json.loads(answer)
            sizes.append(len(answer))
        if is_measured:
            costs.append((median(sizes) / 1000, (sum(process.cpu_times()[:2]) - before) / moves))
    (early_size, early_time), (late_size, late_time) = costs
    print(f"| KB sent for a move: at move 200, at 9,800 | {early_size:.1f} | {late_size:.1f} | |")
    row("The server's CPU for a move: at move 200, at 9,800", early_time, late_time)


def row(label, idle, busy):
    print(
        f"| {label} | {idle * 1000:.0f} ms | {busy * 1000:.0f} ms | {busy / idle:.1f} |", flush=True
    )


async def main(server):
    print("| | idle | busy | ratio |")
    await galleries(server.port)
    await long_race(server)
    await hints(server.port)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LocalServer(folder) as running:
        asyncio.run(main(running))
