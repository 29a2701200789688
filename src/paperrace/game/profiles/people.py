"""Changing who plays. Each act is one change to the stored roster, which is then sent whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from sqlite3 import Connection
from typing import Any

from paperrace.bots.bot import Level
from paperrace.game.challenges.attempts import Attempts
from paperrace.game.challenges.by_link.store import update_entries
from paperrace.game.challenges.paper import store as list_store
from paperrace.game.challenges.store import has_results
from paperrace.game.players.names import clean_name, name_key, name_taken, tidy_name
from paperrace.game.players.player import Help, Player
from paperrace.game.players.roster import Roster
from paperrace.game.players.store import changing_roster, read_roster
from paperrace.game.players.view import RosterView, roster_view
from paperrace.game.profiles.browser_storage import BrowserStorage, MarkedEarlier
from paperrace.game.rooms.listing import rooms_of_player
from paperrace.game.rooms.renaming import rename_in_races
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Database


def placeholder_of(db: Connection, owner: str, roster: Roster) -> Player | None:
    """Who is there so that a newcomer can play at once, until they have a name or a race."""
    if len(roster.present) != 1:
        return None
    (only,) = roster.present
    is_used = (
        only.name
        or only.has_progress
        or len(roster.ids_of(only.id)) > 1
        or has_results(db, owner, only.id)
        or rooms_of_player(db, [owner], [only.id], 1)
    )
    return None if is_used else only


def welcome(db: Connection, owner: str, roster: Roster, arrivals: Sequence[Player]) -> None:
    """A placeholder gives way to them."""
    placeholder = placeholder_of(db, owner, roster)
    roster.take_in(arrivals)
    is_sent = placeholder and any(placeholder.id in (each.id, each.same_as) for each in arrivals)
    if placeholder and not is_sent and len(roster.present) > 1:
        del roster.players[placeholder.id]


def overrule(roster: Roster, kept: BrowserStorage) -> None:
    """For a roster that is not set up: it is from an older database, whose browser knew better."""
    players, roster.players = kept.over(roster.players.values()), {}
    for player in players:
        roster.put(player)


def _view(db: Connection, caller: Caller, roster: Roster) -> RosterView:
    return roster_view(
        caller.words, roster, is_fresh=bool(placeholder_of(db, caller.owner, roster))
    )


@dataclass
class People:
    database: Database
    attempts: Attempts
    rate: RateLimiter
    saves: RateLimiter

    async def view(self, caller: Caller) -> RosterView:
        return await self.database.transaction(
            lambda db: _view(db, caller, read_roster(db, caller.owner, caller.device))
        )

    async def find(self, caller: Caller, player: str) -> Player:
        return (await self.database.transaction(read_roster, caller.owner)).person(player)

    async def move_in(self, caller: Caller, kept: BrowserStorage) -> RosterView:
        """Set a device up, with the players that its browser holds. Doing it again adds nothing."""

        def move_in(db: Connection, roster: Roster) -> None:
            if caller.is_linked:
                # Its own players must still be there once it is disconnected.
                with changing_roster(db, caller.device) as own:
                    others = roster.players.keys() - own.players.keys()
                    own.take_in(each for each in kept.over(()) if each.id not in others)
            if roster.is_set_up:
                welcome(db, caller.owner, roster, kept.over(()))
            else:
                overrule(roster, kept)
                roster.set_up(kept.racing, kept.bots)
            roster.pick = roster.pick or kept.driver or kept.puzzles.who or ""

        return await self._change(caller, move_in)

    async def move_in_laps(self, caller: Caller, kept: MarkedEarlier) -> None:
        self.saves.spend(caller.client)
        lists = [*kept.class_lists(caller.words, caller.device)]

        def write(db: Connection) -> None:
            for new, laps in lists:
                if not list_store.find_list(db, new.id):
                    list_store.put_list(db, new)
                    for lap in laps:
                        list_store.put_lap(db, new.id, lap)

        await self.database.transaction(write)

    async def add(
        self,
        caller: Caller,
        name: str,
        car: int | None = None,
        *,
        racing: bool = False,
        taken: Iterable[str] = (),
    ) -> RosterView:
        """They join the line-up, or else are picked. A name among those `taken` adds nobody."""
        name, player_id = tidy_name(name), new_id()
        if name and name_key(name) in map(name_key, taken):
            raise name_taken(name)

        def add(db: Connection, roster: Roster) -> None:
            roster.check_name_is_free(name)
            new = Player(player_id, name, roster.free_car() if car is None else car, "warnings")
            if name and not racing and (placeholder := placeholder_of(db, caller.owner, roster)):
                del roster.players[placeholder.id]
                new = replace(new, help=placeholder.help)
            roster.put(new)
            if not roster.is_set_up:
                roster.set_up((), ())
            if racing:
                roster.set_racing(new.id, is_racing=True)
            else:
                roster.driver(new.id)

        return await self._change(caller, add)

    async def pick(self, caller: Caller, player: str) -> RosterView:
        return await self._change(caller, lambda _db, roster: roster.driver(player))

    async def change(
        self,
        caller: Caller,
        player: str,
        *,
        name: str | None = None,
        car: int | None = None,
        help: Help | None = None,
        racing: bool | None = None,
        removed: bool | None = None,
    ) -> RosterView:
        """Only what is given changes. Their entries and unfinished attempts follow."""
        given = {"name": name if name is None else clean_name(name), "car": car, "help": help}
        changes: dict[str, Any] = {key: each for key, each in given.items() if each is not None}

        def change(db: Connection, roster: Roster) -> None:
            old = roster.person(player)
            person = replace(old, **changes, removed=old.removed if removed is None else removed)
            if name_key(person.name) != name_key(old.name):
                roster.check_name_is_free(person.name)
            if old.removed and not person.removed:
                welcome(db, caller.owner, roster, [person])
            roster.put(person)
            if racing is not None:
                roster.set_racing(person.id, racing)
            if (person.name, person.car) != (old.name, old.car):
                for owner, id_ in product({*caller.owners}, roster.ids_of(player)):
                    update_entries(db, owner, replace(person, id=id_))

        view = await self._change(caller, change)
        if changes:
            await self.attempts.follow_player(caller, player)
        if "name" in changes:
            await rename_in_races(self.attempts.hub, caller, player)
        return view

    async def merge(self, caller: Caller, player: str, other: str) -> RosterView:
        view = await self._change(caller, lambda _db, roster: roster.merge(player, other))
        await self.attempts.follow_player(caller, player)
        return view

    async def separate(self, caller: Caller, player: str) -> RosterView:
        view = await self._change(caller, lambda _db, roster: roster.separate(player))
        await self.attempts.follow_player(caller, player)
        return view

    async def add_bot(self, caller: Caller, level: Level) -> RosterView:
        return await self._change(caller, lambda _db, roster: roster.add_bot(level))

    async def set_bot(self, caller: Caller, bot: str, level: Level | None) -> RosterView:
        return await self._change(caller, lambda _db, roster: roster.set_bot(bot, level))

    async def _change(
        self, caller: Caller, edit: Callable[[Connection, Roster], object]
    ) -> RosterView:
        self.rate.spend(caller.client)

        def write(db: Connection) -> RosterView:
            with changing_roster(db, caller.owner, caller.device) as roster:
                edit(db, roster)
            return _view(db, caller, roster)

        return await self.database.transaction(write)
