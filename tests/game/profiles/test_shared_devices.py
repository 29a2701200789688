"""Children act at random in two tabs on each of two devices. No result goes to the wrong one.

A tab acts on what it last showed, however stale. The model knows which child each id stands for,
which the game never learns: it has only names, and those are shared, changed and swapped.
"""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass

import pytest
from in_process import RememberingWorkers, caller, drive, new_game

from paperrace import Rules
from paperrace.core.errors import PaperraceError
from paperrace.game.challenges.store import results_of
from paperrace.game.players.names import name_key
from paperrace.game.players.player import Player
from paperrace.game.players.store import read_roster
from paperrace.game.profiles.browser_storage import BrowserStorage

DEVICES = "tablet", "phone"
NAMES = {
    "Sasha": ["Sasha", "SASHA", "Alex"],
    "the other Sasha": ["Sasha", "Sasha  B", "sasha b"],
    "Zoë": ["Zo\u00eb", "Zoe\u0308", ""],
    "Alex": ["Alex", "Al", ""],
}
KEYS = ["campaign/first-bend/vector", "campaign/first-bend/compass", "daily/2026-12-25"]
STEPS = 150


@dataclass
class Tab:
    device: str
    shown: dict = None


class Household:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.game = new_game(workers=RememberingWorkers())
        self.tabs = [Tab(device) for device in DEVICES for _ in range(2)]
        self.child_of = {}
        self.driven = {}
        """By its key and when it began: the child who was shown."""
        self.files = []
        self.done = Counter()

    async def acting(self, device, room=None):
        return caller(await self.game.profiles.owner_of(device, room), device=device)

    def show(self, tab, view, new=None):
        """Whoever first appears with no name is whoever sat down at it."""
        tab.shown = view
        for person in view["people"]:
            self.child_of.setdefault(person["id"], new or self.chance.choice([*NAMES]))
        labels = [name_key(each["name"]) for each in view["people"] + view["removed"]]
        assert len(set(labels)) == len(labels)
        assert view["picked"] in [each["id"] for each in view["people"]]
        assert len({each["car"] for each in view["line_up"]}) == len(view["line_up"]) > 0

    def someone(self, tab, part="people"):
        return self.chance.choice(tab.shown[part] or tab.shown["people"])["id"]

    async def reload(self, tab, who):
        self.show(tab, await self.game.people.move_in(who, BrowserStorage()))

    async def add(self, tab, who):
        await self.reload(Tab(tab.device), who)
        child = self.chance.choice([*NAMES])
        name, racing = self.chance.choice(NAMES[child]), self.chance.random() < 0.3
        self.show(tab, await self.game.people.add(who, name, racing=racing), child)

    async def pick(self, tab, who):
        self.show(tab, await self.game.people.pick(who, self.someone(tab)))

    async def rename(self, tab, who):
        player = self.someone(tab)
        name = self.chance.choice(NAMES[self.child_of[player]])
        self.show(tab, await self.game.people.change(who, player, name=name))

    async def remove(self, tab, who):
        self.show(tab, await self.game.people.change(who, self.someone(tab), removed=True))

    async def bring_back(self, tab, who):
        player = self.someone(tab, "removed")
        self.show(tab, await self.game.people.change(who, player, removed=False))

    async def merge(self, tab, who):
        player = self.someone(tab)
        for other in tab.shown["people"] + tab.shown["removed"]:
            if other["id"] != player and self.child_of[other["id"]] == self.child_of[player]:
                self.show(tab, await self.game.people.merge(who, player, other["id"]))
                self.done["merged"] += 1
                return

    async def separate(self, tab, who):
        player = self.chance.choice(tab.shown["people"])["ids"][-1]
        self.show(tab, await self.game.people.separate(who, player))

    async def link(self, tab, who):
        if who.is_linked:
            return await self.game.profiles.disconnect(who)
        other = await self.acting(next(each for each in DEVICES if each != tab.device))
        return await self.game.profiles.follow(who, await self.game.profiles.share(other))

    async def save(self, _tab, who):
        self.files.append((await self.game.profiles.to_file(who)).data)

    async def open(self, _tab, who):
        if self.files:
            await self.game.profiles.from_file(who, self.chance.choice(self.files))

    async def level(self, tab, who):
        player = tab.shown["picked"]
        now = (await self.game.solving.resume(who, player))["puzzles"].level
        await self.game.solving.resume(who, player, level=min(now + 1, 5))

    async def drive(self, tab, who):
        [shown] = [each for each in tab.shown["people"] if each["id"] == tab.shown["picked"]]
        player = Player(shown["id"], shown["name"] if shown["is_named"] else "")
        key = self.chance.choice([*KEYS, self.challenge.course_keys[0]])
        live = await self.game.attempts.start(who, key, player)
        child, began = self.child_of[shown["id"]], live.room.tag.notes["started"]
        assert self.driven.setdefault((key, began), child) == child
        if self.chance.random() < 0.7:
            await drive(self.game, await self.acting(tab.device, live.room.id), live)
            assert began in (await self.holdings())[live.room.host, child][0]
            self.done["finished"] += 1

    async def holdings(self):
        """By owner and child: when each of their results began, and their best level."""
        db = self.game.database.db
        found = defaultdict(lambda: [set(), 1])
        for owner in DEVICES:
            count = 0
            for person in read_roster(db, owner).people:
                child, results = self.child_of[person.id], results_of(db, owner, "", person.id)
                for result in results:
                    assert self.driven[result.course_key, result.started] == child
                    assert result.started not in found[owner, child][0]
                    found[owner, child][0].add(result.started)
                found[owner, child][1] = max(found[owner, child][1], person.puzzles.level)
                count += len(results)
            stored = db.execute("SELECT count(*) FROM results WHERE owner = ?", (owner,))
            assert stored.fetchone() == (count,)
        return found

    async def run(self):
        game = self.game
        self.challenge = await game.challenges.create(caller("t"), ["cup-first-bend"], Rules())
        for tab in self.tabs:
            await self.reload(tab, await self.acting(tab.device))
        acts = [self.reload, self.rename, self.remove, self.bring_back, self.separate, self.link]
        acts += [self.save, self.open, self.level, *[self.add, self.pick, self.merge] * 2]
        acts += [self.drive] * 3
        before = await self.holdings()
        for _ in range(STEPS):
            game.clock.time += 1
            tab = self.chance.choice(self.tabs)
            with suppress(PaperraceError):
                await self.chance.choice(acts)(tab, await self.acting(tab.device))
            for device in DEVICES:
                await self.reload(Tab(device), caller(device))
            after = await self.holdings()
            for key, (results, level) in before.items():
                assert results <= after[key][0]
                assert level <= after[key][1]
            before = after


@pytest.mark.parametrize("seed", range(8))
async def test_every_result_belongs_to_whoever_was_shown_and_none_is_lost_or_doubled(seed):
    random.seed(seed)
    household = Household(seed)
    await household.run()
    assert household.done["finished"] > 3
    assert household.done["merged"]
