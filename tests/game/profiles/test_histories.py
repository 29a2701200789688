"""Deleting and saving, after seeded random histories of several browsers."""

import json
import random
from collections import defaultdict
from contextlib import suppress

import pytest
from in_process import (
    ManualClock,
    RememberingWorkers,
    caller,
    drive,
    new_game,
    room_ids,
    settle,
    stored_players,
)
from support import field

from paperrace import Rules
from paperrace.core.errors import PaperraceError
from paperrace.game.challenges.campaign.progress import progress_of
from paperrace.game.classroom.class_lists import PaperLap
from paperrace.game.players.player import Player
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.errors import NotFound
from paperrace.web.server.database import ThreadedDatabase

DEVICES = [f"browser-{name}" for name in ("ann", "bob", "eve", "joe")]
RULES = Rules(movement="vector", max_crash_speed=None)
STEPS = 90


class History:
    """All that a browser types has its owner's name in it, so that it can be looked for."""

    def __init__(self, seed, folder):
        self.chance = random.Random(seed)
        self.folder = folder
        self.database = ThreadedDatabase(folder)
        self.clock = ManualClock()
        self.devices = [*DEVICES]
        self.tracks, self.rooms, self.challenges, self.tokens = {}, [], [], []
        self.have_followed = set()
        self.count = 0
        self.start()

    def start(self):
        self.game = new_game(self.database, self.clock, RememberingWorkers())

    def close(self):
        self.game.hub.close()
        self.database.close()

    async def run(self, steps):
        acts = [self.draw, self.keep, self.follow, self.restart, self.challenge, self.mark]
        acts += [self.make_room, self.try_alone] * 2 + [self.act_in_room] * 8
        for _ in range(steps):
            self.clock.time += 1
            with suppress(PaperraceError):
                await self.chance.choice(acts)(self.chance.choice(self.devices))

    async def acting(self, device, room=None):
        owner = await self.game.profiles.owner_of(device, room)
        return caller(owner, device=device, utc_offset=self.chance.choice([-600, 0, 780]))

    def some_track(self):
        return self.chance.choice([*self.tracks] or ["lesson-adding"])

    async def draw(self, device):
        who = await self.acting(device)
        self.count += 1
        name = f"Track {self.count} of {who.owner[8:]}"
        track = field(name=name, starts=[[2, 8], [2, 10], [2, 12]], gates=[[[5, 23], [5, 0]]])
        self.tracks[await self.game.my_tracks.add(who, track)] = name, who.owner

    async def keep(self, device):
        mine = self.chance.random() < 0.5
        await self.game.my_tracks.mark(await self.acting(device), self.some_track(), mine=mine)

    async def follow(self, device):
        who, profiles = await self.acting(device), self.game.profiles
        if self.tokens and self.chance.random() < 0.4:
            await profiles.follow(who, self.chance.choice(self.tokens))
            self.have_followed.add(device)
        elif self.chance.random() < 0.7:
            self.tokens.append(await profiles.share(who))
        else:
            await profiles.withdraw(who)

    async def restart(self, _device):
        self.game.hub.close()
        self.start()

    async def challenge(self, device):
        who = await self.acting(device)
        title = f"Cup of {who.owner[8:]}"
        made = await self.game.challenges.create(who, [self.some_track()], RULES, title=title)
        self.challenges.append(made)

    async def mark(self, device):
        for challenge in self.challenges:
            if challenge.maker == device:
                lap = PaperLap(f"Pupil of {device[8:]}", "2,8", "1,0 2,0")
                await self.game.class_lists.add_laps(
                    caller(device), challenge.id, challenge.track_ids[0], [lap]
                )

    async def try_alone(self, device):
        who = await self.acting(device)
        keys = ["campaign/first-bend/vector", "daily/2026-12-25"]
        key = self.chance.choice(keys + [each.course_keys[0] for each in self.challenges[-3:]])
        player = Player(who.owner[8:], f"Kid of {who.owner[8:]}", help="warnings")
        live = await self.game.attempts.start(who, key, player)
        self.rooms.append(live.room.id)
        if self.chance.random() < 0.8:
            await drive(self.game, caller(live.room.host), live)

    async def make_room(self, device):
        who = await self.acting(device)
        live = await self.game.setup.create(
            who,
            self.some_track(),
            RULES,
            [Entrant(f"Seat of {who.owner[8:]}")],
            online=self.chance.random() < 0.8,
        )
        self.rooms.append(live.room.id)

    async def act_in_room(self, device):
        online = [each for each in await self.open_rooms() if each.online]
        if not online:
            return
        room = self.chance.choice(online[-3:])
        rooms, turns, host = self.game.setup, self.game.turns, caller(room.host)
        at, luck = (room.id, room.revision), self.chance.random()
        if room.phase == "lobby" and luck < 0.55:
            who = await self.acting(device, room.id)
            who = caller(who.owner, request=f"request {self.clock.time}")
            await rooms.join(who, room.id, Entrant(f"Seat of {who.owner[8:]}"))
        elif room.phase == "lobby" and luck < 0.7 and room.seats:
            await rooms.leave(host, *at, room.seats[-1].id)
        elif room.phase == "lobby":
            await rooms.draw_lots(host, *at)
        elif room.undo:
            await turns.vote(caller(room.undo.waiting[0]), *at, luck < 0.5)
        elif room.phase == "over":
            await rooms.rematch(host, *at, new_track=False)
        elif luck < 0.3:
            await turns.ask_undo(await self.acting(device, room.id), *at)
        else:
            for _ in range(self.chance.randint(1, 9)):
                await self.take_turn(room.id)

    async def take_turn(self, room_id):
        room = (await self.at_rest(room_id)).room
        if room.active_seat:
            who, at = caller(room.active_seat.owner), (room.id, room.revision)
            if room.race:
                advice = await self.game.coaching.advice(who, room.id)
                await self.game.turns.move(who, *at, advice["hint"])
            else:
                free = [each for each in room.course.track.starts if each not in room.starts]
                await self.game.turns.pick(who, *at, free[0])

    async def at_rest(self, room_id):
        """A nameless car retires by itself."""
        live = await self.game.hub.open(room_id)
        while live.due is not None and live.due <= self.game.hub.time.now():
            await settle()
        return live

    async def open_rooms(self):
        found = []
        for room_id in self.rooms:
            with suppress(NotFound):
                found.append((await self.at_rest(room_id)).room)
        return found

    async def holdings(self, owner, leaver):
        """All that an owner has, less what it says of the leaver."""
        who, game = caller(owner), self.game
        rooms = [(await game.hub.open(each)).room for each in await room_ids(game, who)]
        challenges = [each for each in await game.challenges.listed(who) if each.maker != leaver]
        return {
            "file": (await game.profiles.to_file(who)).data,
            "link": await game.profiles.is_shared(who),
            "acts as": await game.profiles.owner_of(owner),
            "rooms": {
                room.id: (room.course, [seat for seat in room.seats if seat.owner == owner])
                for room in rooms
            },
            "moves": {
                room.id: [each for each in room.race.moves if each != "retire"] if room.race else []
                for room in rooms
            },
            "tables": {
                each: {
                    row.entry: row.scores[0].best
                    for row in await game.challenges.rows(each)
                    if row.entry.owner != leaver
                }
                for each in challenges
            },
        }

    async def tracks_in_use(self):
        """By id, who has each: in their list, a race or a challenge."""
        users = defaultdict(set)
        for track_id, (_name, maker) in self.tracks.items():
            users[track_id].add(maker)
        for owner in self.devices:
            who = caller(owner)
            ids = [each["id"] for each in await self.game.my_tracks.listed(who)]
            ids += [line.room.track_id for line in (await self.game.setup.listed(who)).lines]
            made = [each for each in await self.game.challenges.listed(who) if each.maker == owner]
            for track_id in ids + [each.track_ids[0] for each in made]:
                users[track_id].add(owner)
        for room in await self.open_rooms():
            users[room.course.track_id] |= room.members
        return users

    async def readable(self):
        """The files, and the rooms as they are in memory."""
        views = [(await self.at_rest(each.id)).news() for each in await self.open_rooms()]
        files = (each.read_bytes().decode("latin-1") for each in self.folder.iterdir())
        return "".join([*views, *files])


@pytest.fixture(params=range(12))
def history(request, tmp_path, monkeypatch):
    made = History(request.param, tmp_path)
    monkeypatch.setattr("paperrace.game.rooms.setup._new_seed", lambda: made.chance.getrandbits(32))
    yield made
    made.database.close()


async def test_deleting_leaves_nothing_of_ones_own_and_takes_nothing_from_others(history):
    await history.run(STEPS)
    for leaver in history.chance.sample(DEVICES, 2):
        users = await history.tracks_in_use()
        who = await history.acting(leaver)
        history.devices.remove(leaver)
        before = {owner: await history.holdings(owner, leaver) for owner in history.devices}
        for owner, held in before.items():
            if held["acts as"] == leaver:
                held["acts as"] = owner

        await history.game.profiles.delete(who)

        assert {owner: await history.holdings(owner, leaver) for owner in before} == before
        secrets = [leaver, *(f"{kind} {leaver[8:]}" for kind in ("Seat of", "Cup of", "Pupil of"))]
        if leaver not in history.have_followed:  # Or the players were given to the link's owner.
            secrets.append(f"Kid of {leaver[8:]}")
        for track_id, (name, _maker) in [*history.tracks.items()]:
            if users[track_id] & {*history.devices}:
                assert (await history.game.shelf.find(who, track_id)).track.name == name
            else:
                secrets.append(name)
                del history.tracks[track_id]
        for steps in 0, STEPS // 3:
            await history.run(steps)
            readable = await history.readable()
            assert [each for each in secrets if each in readable] == []
            assert await room_ids(history.game, caller(leaver)) == []
    history.close()


async def test_whatever_is_saved_opens_whole_in_another_browser(history):
    await history.run(STEPS)
    other = new_game(clock=history.clock, workers=RememberingWorkers())
    for number, device in enumerate(DEVICES):
        saver, opener = await history.acting(device), caller(f"new {number}")
        data = (await history.game.profiles.to_file(saver)).data
        await other.profiles.from_file(opener, data)
        assert (await other.profiles.from_file(opener, data))["results"] == 0
        assert await as_shown(other, opener) == await as_shown(history.game, saver)
    history.close()


async def as_shown(game, who):
    who = caller(who.owner)
    players = sorted(await stored_players(game, who), key=lambda each: each.id)
    shown = [[(each["id"], each["name"]) for each in await game.my_tracks.listed(who)]]
    for player in players:
        shown.append(vars(player))
        shown.append(await progress_of(game.database, who, player.id, "vector"))
        shown.append(await game.daily.of_player(who, "2026-12-25", player.id))
    return json.dumps(shown, default=str).replace('"source": "file"', '"source": "screen"')
