"""What a large file of players costs the others: python benchmarks/large_file.py

One browser opens such a file, saves it and lists its tracks. Another deletes everything, which
rewrites the whole database. A third plays meanwhile, and its slowest move is set against its
slowest on the idle server.
"""

import asyncio
import json
import math
import random
import tempfile
import time
from statistics import median

from local_server import LocalServer
from wire import Player, some_move, start_race

from paperrace import Rules, solve
from paperrace.game.catalog.bundled import bundled_track
from paperrace.language.catalog import Words

TRACKS = 1000
VERTICES = 2400
RESULTS = 10_000


def large_file():
    angles = [math.tau * each / VERTICES for each in range(VERTICES)]
    ring = [[round(100 + 90 * f(angle), 2) for f in (math.cos, math.sin)] for angle in angles]
    track = {"format": "paperrace-track", "version": 1, "size": [200, 200], "road": [ring]}
    track |= {"starts": [[100, 100]], "gates": [[[110, 200], [110, 0]]], "circuit": False}
    best = solve(bundled_track(Words("en"), "cup-first-bend"), Rules.preset("family"))
    result = {"challenge": "campaign/first-bend/compass", "player": "p"}
    result |= {"start": best.start, "moves": best.moves}
    document = {
        "format": "paperrace-players",
        "version": 1,
        "players": [{"id": "p", "name": "Ann"}],
        "results": [result | {"started": n, "finished": n} for n in range(RESULTS)],
        "tracks": [track | {"name": str(n)} for n in range(TRACKS)],
    }
    return json.dumps(document, separators=(",", ":")).encode()


async def moves_beside(port, work):
    view, players = await start_race(port, "NM0-007", 2)
    chance, waits, began = random.Random(0), [], time.perf_counter()
    task = asyncio.ensure_future(work)
    while not task.done():
        sent = time.perf_counter()
        view = await players[view["active"]].ask(
            f"rooms/{view['id']}/move", some_move(view, chance)
        )
        waits.append(time.perf_counter() - sent)
        await asyncio.sleep(0.05)
    return task.result(), time.perf_counter() - began, waits


async def main(port):
    owner, data = Player(port), large_file()
    _, _, idle = await moves_beside(port, asyncio.sleep(10))
    print("| Beside | It takes | Median move | Slowest move | Ratio to idle |")
    print(f"| Nothing | | {median(idle) * 1000:.0f} ms | {max(idle) * 1000:.0f} ms | |")
    other = Player(port)
    await other.ask("play", {"seats": [{"name": "Bob"}]})
    for label, who, *request in (
        (f"Opening {len(data) / 2**20:.0f} MB", owner, "me/open", data),
        ("Saving it", owner, "me/save", {}),
        ("*My tracks*", owner, "tracks", None, "/"),
        ("Someone else deleting everything", other, "me/delete", {}),
    ):
        (status, answer), seconds, waits = await moves_beside(port, who.request(*request))
        if status != 200:
            raise RuntimeError(answer)
        times = f"{median(waits) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms"
        print(f"| {label} | {seconds:.1f} s | {times} | {max(waits) / max(idle):.1f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LocalServer(folder) as server:
        asyncio.run(main(server.port))
