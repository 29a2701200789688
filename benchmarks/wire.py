"""A lean HTTP client for the load scripts: a general one would take the CPU from the server."""

import asyncio
import json
import secrets

ENDLESS = {"preset": "family", "laps": 20}


class Player:
    """One browser: a cookie and a kept-alive connection."""

    def __init__(self, port):
        self.port, self.cookie, self.streams = port, f"paperrace={secrets.token_urlsafe(32)}", None

    async def request(self, path, body=None, root="/api/"):
        """The status and the raw answer. Raises OSError or EOFError if the server dies."""
        reader, writer = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        self.streams = None
        data = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        head = (
            f"{'POST' if data else 'GET'} {root}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        try:
            writer.write(head.encode() + data)
            headers = (await reader.readuntil(b"\r\n\r\n")).lower()
            answer = await reader.readexactly(int(headers.split(b"content-length: ")[1].split()[0]))
        except BaseException:
            writer.close()
            raise
        self.streams = reader, writer
        return int(headers.split()[1]), answer

    async def ask(self, path, body=None):
        status, answer = await self.request(path, body)
        if status >= 400:
            raise RuntimeError(f"{path}: {status} {answer.decode()}")
        return json.loads(answer)

    def hang_up(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


async def start_race(port, code, count, rules=ENDLESS, assist="none"):
    """An online race past the picking of starts: its view, and the players in turn order."""
    players = [Player(port) for _ in range(count)]
    view = await players[0].ask(
        "rooms", {"track": code, "rules": rules, "online": True, "seats": []}
    )
    room = f"rooms/{view['id']}"
    for number, player in enumerate(players):
        view = await player.ask(f"{room}/join", {"name": str(number), "help": assist})
    view = await players[0].ask(f"{room}/draw", {"revision": view["revision"]})
    players = [players[int(seat["name"])] for seat in view["seats"]]
    for player in players:
        pick = {"revision": view["revision"], "point": view["targets"][0]["to"]}
        view = await player.ask(f"{room}/pick", pick)
    return view, players


def some_move(view, chance):
    clean = [target for target in view["targets"] if target["event"] == "moved"]
    return {"revision": view["revision"], "move": chance.choice(clean or view["targets"])["move"]}


class Pupil(Player):
    """Drives one short challenge again and again. `finished` counts the tries that it saw end."""

    def __init__(self, port, challenge, number):
        super().__init__(port)
        self.challenge, self.name, self.room, self.finished = challenge, f"p{number}", None, 0

    async def step(self):
        """Begin a try or go on with it, from wherever the server says that it stands."""
        if self.room is None:
            player = {"id": self.name, "name": self.name}
            wanted = {"challenge": f"link/{self.challenge}/0", "player": player}
            self.room = f"rooms/{(await self.ask('tries', wanted))['id']}"
        view = await self.ask(self.room)
        answering = {"revision": view["revision"]}
        if view["phase"] == "picking":
            await self.ask(f"{self.room}/pick", answering | {"point": view["targets"][0]["to"]})
        elif view["phase"] == "racing":
            hint = (await self.ask(f"{self.room}/advice"))["hint"]
            await self.ask(f"{self.room}/move", answering | {"move": hint})
        else:
            self.room = None
            self.finished += 1
            await self.ask(f"challenges/{self.challenge}")


async def start_class(port, count):
    made = await Player(port).ask("challenges", {"tracks": ["cup-first-bend"]})
    return [Pupil(port, made["id"], number) for number in range(count)]


async def check_results(pupils):
    """Each try that ended must be in the table once. Returns how many there are."""
    for pupil in pupils:
        pupil.hang_up()
        await pupil.step()
        while pupil.room:
            await pupil.step()
    table = await pupils[0].ask(f"challenges/{pupils[0].challenge}")
    tries = {row["name"]: row["scores"][0]["tries"] for row in table["rows"]}
    if tries != {pupil.name: pupil.finished for pupil in pupils}:
        raise SystemExit(f"A result was lost or doubled: {tries}")
    return sum(tries.values())
