"""Kill the server in mid-play, again and again, and check every acknowledged move.

python benchmarks/kills.py [KILLS]
"""

import asyncio
import random
import sys
import tempfile
from contextlib import suppress

from local_server import LocalServer
from wire import check_results, some_move, start_class, start_race

from paperrace.tracks.recipe import Recipe

ROOMS = 8
PUPILS = 4


class Game:
    def __init__(self, view, players):
        self.view, self.players, self.room = view, players, f"rooms/{view['id']}"
        self.chance, self.acknowledged, self.unanswered = random.Random(view["id"]), [], None

    async def send(self, body):
        self.unanswered = body
        self.view = await self.players[self.view["active"]].ask(f"{self.room}/move", body)
        self.unanswered = None
        self.acknowledged.append(body["move"])

    async def play_until_cut_off(self):
        with suppress(OSError, EOFError):
            while True:
                await self.send(some_move(self.view, self.chance))

    async def recover(self):
        """Send the unanswered move again, as a page would. True if it had been stored already."""
        for player in self.players:
            player.hang_up()
        body, mover = self.unanswered, self.players[self.view["active"]]
        status, _ = await mover.request(f"{self.room}/move", body)
        self.acknowledged.append(body["move"])
        self.view = await mover.ask(f"{self.room}/history")
        stored = [turn["move"] for turn in self.view["turns"] if turn["event"] != "missed"]
        if status not in (200, 409) or stored != self.acknowledged:
            raise SystemExit(f"A move was lost or doubled in {self.room}")
        return status == 409


async def drive_until_cut_off(pupil):
    pupil.hang_up()
    with suppress(OSError, EOFError):
        while True:
            await pupil.step()


async def main(server, kills):
    code, chance = Recipe(1).code, random.Random(0)
    games = [Game(*await start_race(server.port, code, 2)) for _ in range(ROOMS)]
    pupils = await start_class(server.port, PUPILS)
    stored_unanswered = 0
    for _ in range(kills):
        playing = asyncio.gather(
            *(game.play_until_cut_off() for game in games), *map(drive_until_cut_off, pupils)
        )
        await asyncio.sleep(chance.uniform(0.02, 1.5))
        server.stop(kill=True)
        await playing
        server.start()
        stored_unanswered += sum([await game.recover() for game in games])
    print(
        f"{kills} kills, {sum(len(game.acknowledged) for game in games)} moves, none lost or "
        f"doubled; {stored_unanswered} were stored but not yet answered, "
        "and their retry was refused; "
        f"{await check_results(pupils)} results of a challenge, each stored once"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LocalServer(folder) as running:
        asyncio.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 50))
