"""A teacher's lists of marked laps. Each lap is stored with its mark under the list's rules."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple
from weakref import WeakValueDictionary

from paperrace.core.errors import BadInput, Message, one_line
from paperrace.core.limits import at_most
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.core.verdict import Verdict
from paperrace.formats.move_text import read_moves, read_point
from paperrace.game.catalog import store as track_store
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.by_link import store as challenge_store
from paperrace.game.challenges.by_link.actions import Challenges
from paperrace.game.challenges.by_link.challenge import Challenge
from paperrace.game.challenges.paper import store
from paperrace.game.challenges.paper.class_list import MOST_LAPS, ClassList, Lap, mark_of
from paperrace.game.classroom.marking import Marking, Moves, Start
from paperrace.game.classroom.view import AddedLaps, ClassListView, RefusedLap, lap_view
from paperrace.game.players.names import Name, clean_name, name_key
from paperrace.game.runtime.errors import Conflict, NotFound
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.language.catalog import Words
from paperrace.language.phrases import rules_title

MOST_LAPS_AT_ONCE = 100


@dataclass(frozen=True)
class PaperLap:
    """With its start and moves as they were typed."""

    name: Name
    start: Start
    moves: Moves


class ListLine(NamedTuple):
    """A list among others."""

    list: ClassList
    laps: int
    track: str | None
    """Its name. None for a list from a browser, until its sheet is opened again."""


@dataclass
class ClassLists:
    database: Database
    shelf: Shelf
    challenges: Challenges
    marking: Marking
    clock: Clock
    saves: RateLimiter

    def __post_init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def listed(self, caller: Caller, track: Track | None = None) -> list[ListLine]:
        """All of the caller's, or those on one track. The newest first."""
        ids = track and track_store.ids_of(track)

        def read(db: Connection) -> list[tuple[ClassList, int, tuple[str, str | None] | None]]:
            return [
                (each, store.count_laps(db, each.id), track_store.name_and_code(db, each.track_id))
                for each in store.lists_of(db, caller.owners)
                if not ids or each.track_id in ids
            ]

        return [
            ListLine(each, laps, known and await self.shelf.title(caller, each.track_id, *known))
            for each, laps, known in await self.database.transaction(read)
        ]

    async def find_on(self, caller: Caller, list_id: str, track: Track) -> ClassList:
        """A list from a browser has only its track's id. With the track, it is made whole."""
        async with self._changing(caller, list_id) as found:
            if found.track_id not in track_store.ids_of(track):
                raise _no_such_list()
            laps = await self.database.transaction(store.laps_in, found.id)
            if all(lap.mark for lap in laps):
                return found
            if not found.challenge:
                found = replace(found, track_id=track_store.id_of(track))
            laps = await self._marked(caller, track, found.rules, laps)
            await self.database.transaction(self._put, found, track, laps)
            return found

    async def create(
        self, caller: Caller, reference: str, rules: Rules, name: str
    ) -> ClassListView:
        """It goes into the table of its class's challenge, if there is one."""
        _, track = await self.shelf.find(caller, reference)
        rules.check_fit(track)
        self.saves.spend(caller.client)
        name = one_line(name) or caller.words("Class")
        new = ClassList(
            id=new_id(),
            owner=caller.owner,
            name=name,
            track_id=track_store.id_of(track),
            rules=rules,
        )

        def write(db: Connection) -> None:
            tables = [
                replace(new, challenge=each.id, track_id=track_id)
                for each in challenge_store.challenges_made_by(db, [new.owner])
                for track_id in {*each.track_ids} & {*track_store.ids_of(track)}
                if _belongs_in(new, each) and not store.list_in(db, each.id, track_id)
            ]
            self._put(db, tables[0] if len(tables) == 1 else new, track, ())

        await self.database.transaction(write)
        return await self.view(caller, new.id)

    async def of_challenge(self, caller: Caller, challenge_id: str, reference: str) -> ClassList:
        """The list for one of its tracks, which is its class's own, or else a new one."""
        challenge = await self.challenges.made_by(caller, challenge_id)
        track_id = _track_in(challenge, (await self.shelf.find(caller, reference)).track)

        def find_or_add(db: Connection) -> ClassList:
            current = challenge_store.read_challenge(db, challenge_id)
            if found := store.list_in(db, challenge_id, track_id):
                return found
            ready = [
                replace(each, challenge=challenge_id)
                for each in store.lists_of(db, [current.maker])
                if each.track_id == track_id and not each.challenge and _belongs_in(each, current)
            ]
            new = ClassList(
                id=new_id(),
                owner=current.maker,
                name=current.title,
                track_id=track_id,
                rules=current.rules,
                challenge=challenge_id,
            )
            chosen = ready[0] if len(ready) == 1 else new
            store.put_list(db, chosen)
            return chosen

        return await self.database.transaction(find_or_add)

    async def view(self, caller: Caller, list_id: str) -> ClassListView:
        found = await self.database.transaction(_read, caller, list_id)
        shelved = await self.shelf.find(caller, found.track_id)
        best = await self.shelf.solution(caller, shelved, found.rules)
        ids = track_store.ids_of(shelved.track)

        def read(db: Connection) -> ClassListView:
            choices = [
                each
                for each in challenge_store.challenges_made_by(db, [found.owner])
                for track_id in each.track_ids
                if track_id in ids
                and (each.id == found.challenge or not store.list_in(db, each.id, track_id))
            ]
            own = next((each for each in choices if each.id == found.challenge), None)
            entries = challenge_store.entries_in(db, own.id) if own else []
            entered = {name_key(each.name) for each in entries if not each.removed}
            return {
                "id": found.id,
                "name": found.name,
                "rules": asdict(found.rules),
                "rules_are_fixed": own is not None and _has_fixed_rules(db, own),
                "par": best.par if best else None,
                "challenge": found.challenge,
                "challenges": [
                    {
                        "id": each.id,
                        "title": each.title,
                        "has_same_rules": each.rules == found.rules,
                    }
                    for each in choices
                ],
                "laps": [lap_view(lap, entered) for lap in store.laps_in(db, found.id)],
            }

        return await self.database.transaction(read)

    async def change(
        self, caller: Caller, list_id: str, *, name: str | None = None, rules: Rules | None = None
    ) -> ClassListView:
        """New rules judge every lap again. Its challenge takes them too, or they are refused."""
        async with self._changing(caller, list_id) as old:
            new = replace(old, name=one_line(name or "") or old.name, rules=rules or old.rules)
            track, laps = await self._under_new_rules(caller, old, new.rules)

            def write(db: Connection) -> None:
                if challenge_id := _read(db, caller, list_id).challenge:
                    challenge = challenge_store.read_challenge(db, challenge_id)
                    if challenge.rules != new.rules and _has_fixed_rules(db, challenge):
                        raise Conflict(
                            "rules-fixed",
                            "The rules are those of the challenge, and others drive under them. "
                            "To change them, take the list out of its table.",
                        )
                    title = new.name if challenge.title == old.name else challenge.title
                    challenge = replace(challenge, title=title, rules=new.rules)
                    challenge_store.put_challenge(db, challenge)
                self._put(db, new, track, laps)

            await self.database.transaction(write)
        return await self.view(caller, list_id)

    async def show_in(
        self, caller: Caller, list_id: str, challenge_id: str | None
    ) -> ClassListView:
        """Put it into a challenge's table, whose rules it takes; or into none."""
        async with self._changing(caller, list_id) as found:
            await self._show_in(caller, found, challenge_id)
        return await self.view(caller, list_id)

    async def make_challenge(self, caller: Caller, list_id: str) -> ClassListView:
        async with self._changing(caller, list_id) as found:
            if not found.challenge:
                maker = replace(caller, owner=found.owner)
                made = await self.challenges.create(
                    maker, [found.track_id], found.rules, title=found.name
                )
                await self._show_in(caller, found, made.id)
        return await self.view(caller, list_id)

    async def keep_lap(
        self, caller: Caller, list_id: str, written: PaperLap, lap_id: int | None = None
    ) -> ClassListView:
        """The next pupil's, or with an id a correction. It never takes another's place."""
        async with self._changing(caller, list_id) as found:
            _, track = await self.shelf.find(caller, found.track_id)
            lap, _verdict = await self._judged(caller, track, found.rules, written)

            def write(db: Connection) -> None:
                _read(db, caller, list_id)
                names = {each.id: name_key(each.name) for each in store.laps_in(db, list_id)}
                if lap_id is not None and lap_id not in names:
                    raise NotFound("no-lap", "That lap has been removed from the list.")
                if name_key(lap.name) in {*names.values()} - {names.get(lap_id)}:
                    raise Conflict(
                        "has-lap",
                        "“{name}” already has a lap. Press the name in the list to correct it, "
                        "or add a letter for another pupil.",
                        name=lap.name,
                    )
                at_most(MOST_LAPS, {*names, lap_id}, Message("laps in a list"))
                store.put_lap(db, list_id, replace(lap, id=lap_id))

            await self.database.transaction(write)
        return await self.view(caller, list_id)

    async def add_laps(
        self,
        caller: Caller,
        challenge_id: str,
        reference: str,
        laps: Sequence[PaperLap],
        withdrawn: Sequence[str] = (),
    ) -> AddedLaps:
        """Many at once, by name, into a challenge's list. One that fails holds up no other."""
        list_id = (await self.of_challenge(caller, challenge_id, reference)).id
        async with self._changing(caller, list_id) as found:
            _, track = await self.shelf.find(caller, found.track_id)
            sound: list[Lap] = []
            refused: list[RefusedLap] = []
            for written in laps:
                try:
                    lap, verdict = await self._judged(caller, track, found.rules, written)
                    _check_sound(caller.words, found.rules, verdict)
                    sound.append(lap)
                except BadInput as error:
                    refused.append({"name": written.name, "reason": caller.words(error.message)})

            def write(db: Connection) -> None:
                _read(db, caller, list_id)
                kept = {name_key(each.name): each for each in store.laps_in(db, list_id)}
                for name in kept.keys() & map(name_key, withdrawn):
                    store.delete_lap(db, kept.pop(name).id)
                new = {name_key(lap.name): lap for lap in sound}
                at_most(MOST_LAPS, kept | new, Message("laps in a list"))
                for name, lap in new.items():
                    old = kept.get(name, lap)
                    store.put_lap(db, list_id, replace(lap, id=old.id, name=old.name))

            await self.database.transaction(write)
        return {"added": len(sound), "refused": refused}

    async def move_into(self, caller: Caller, list_id: str, other_id: str) -> ClassListView:
        """Its laps are judged under the other's rules, and it is deleted. All go, or none."""
        async with self._changing(caller, other_id) as other:
            old = await self.database.transaction(_read, caller, list_id)
            _, track = await self.shelf.find(caller, other.track_id)
            if old.id == other.id or old.track_id not in track_store.ids_of(track):
                raise _no_such_list()
            laps = await self.database.transaction(store.laps_in, old.id)
            marked = await self._marked(caller, track, other.rules, laps)

            def write(db: Connection) -> None:
                if store.laps_in(db, _read(db, caller, old.id).id) != laps:
                    raise Conflict("stale", "The list has just been changed. Try again.")
                there = {name_key(each.name) for each in store.laps_in(db, other.id)}
                if twice := [lap.name for lap in laps if name_key(lap.name) in there]:
                    raise Conflict(
                        "has-lap",
                        "Both lists have a lap of {names}, so nothing was moved. "
                        "Remove one of the two, or correct the name.",
                        names=", ".join(twice),
                    )
                at_most(MOST_LAPS, len(there) + len(laps), Message("laps in a list"))
                store.delete_list(db, old.id)
                for lap in marked:
                    store.put_lap(db, other.id, replace(lap, id=None))

            await self.database.transaction(write)
        return await self.view(caller, other_id)

    async def remove_lap(self, caller: Caller, list_id: str, lap_id: int) -> ClassListView:
        def write(db: Connection) -> None:
            if lap_id in (each.id for each in store.laps_in(db, _read(db, caller, list_id).id)):
                store.delete_lap(db, lap_id)

        await self.database.transaction(write)
        return await self.view(caller, list_id)

    async def delete(self, caller: Caller, list_id: str) -> None:
        async with self._changing(caller, list_id):
            await self.database.transaction(store.delete_list, list_id)

    @asynccontextmanager
    async def _changing(self, caller: Caller, list_id: str) -> AsyncIterator[ClassList]:
        """Judging takes time, and the rules must not change meanwhile."""
        async with self._locks.setdefault(list_id, asyncio.Lock()):
            yield await self.database.transaction(_read, caller, list_id)

    async def _show_in(self, caller: Caller, old: ClassList, challenge_id: str | None) -> None:
        challenge = await self.challenges.made_by(caller, challenge_id) if challenge_id else None
        new = replace(old, challenge=challenge_id, rules=(challenge or old).rules)
        track, laps = await self._under_new_rules(caller, old, new.rules)
        if challenge:
            new = replace(new, track_id=_track_in(challenge, track))

        def write(db: Connection) -> None:
            _read(db, caller, old.id)
            if challenge and (
                challenge != challenge_store.read_challenge(db, challenge.id)
                or not challenge.is_made_by([old.owner])
                or (store.list_in(db, challenge.id, new.track_id) or old).id != old.id
            ):
                raise Conflict("has-list", "That challenge’s table shows another list.")
            self._put(db, new, track, laps)

        await self.database.transaction(write)

    async def _under_new_rules(
        self, caller: Caller, old: ClassList, rules: Rules
    ) -> tuple[Track, list[Lap]]:
        """The list's track, and the laps whose marks must be stored again."""
        _, track = await self.shelf.find(caller, old.track_id)
        if rules == old.rules:
            return track, []
        rules.check_fit(track)
        laps = await self.database.transaction(store.laps_in, old.id)
        return track, await self._marked(caller, track, rules, laps)

    async def _marked(
        self, caller: Caller, track: Track, rules: Rules, laps: Sequence[Lap]
    ) -> list[Lap]:
        marked = []
        for lap in laps:
            mark = None
            with suppress(BadInput):  # A browser may have held anything.
                mark = (await self._judged(caller, track, rules, lap))[0].mark
            marked.append(replace(lap, mark=mark))
        return marked

    async def _judged(
        self, caller: Caller, track: Track, rules: Rules, lap: PaperLap | Lap
    ) -> tuple[Lap, Verdict]:
        name, point, moves = clean_name(lap.name), read_point(lap.start), read_moves(lap.moves)
        verdict = await self.marking.judge(caller, track, rules, point, moves)
        return Lap(name=name, start=lap.start, moves=lap.moves, mark=mark_of(verdict)), verdict

    def _put(self, db: Connection, new: ClassList, track: Track, laps: Sequence[Lap]) -> None:
        track_store.put_track(db, track_store.stored(track), new.owner, self.clock.now())
        store.put_list(db, new)
        for lap in laps:
            store.put_lap(db, new.id, lap)


def _no_such_list() -> NotFound:
    return NotFound("no-list", "There is no such list on this device.")


def _read(db: Connection, caller: Caller, list_id: str) -> ClassList:
    found = store.find_list(db, list_id)
    if found is None or found.owner not in caller.owners:
        raise _no_such_list()
    return found


def _track_in(challenge: Challenge, track: Track) -> str:
    for track_id in track_store.ids_of(track):
        if track_id in challenge.track_ids:
            return track_id
    raise BadInput("other-track", "That track is not in this challenge.")


def _belongs_in(laps: ClassList, challenge: Challenge) -> bool:
    """A lesson's challenge has the lesson's name, a comma, and the class's."""
    _lesson, comma, name = challenge.title.rpartition(", ")
    return bool(comma) and name_key(name) == name_key(laps.name) and challenge.rules == laps.rules


def _has_fixed_rules(db: Connection, challenge: Challenge) -> bool:
    return len(challenge.track_ids) > 1 or bool(challenge_store.entries_in(db, challenge.id))


def _check_sound(_: Words, rules: Rules, verdict: Verdict) -> None:
    if not verdict.is_sound:
        problem = verdict.fault.message if verdict.fault else Message("It does not finish.")
        title = rules_title(_, rules)
        raise BadInput(
            "not-sound",
            "Under the challenge’s rules ({rules}): {problem}",
            rules=title,
            problem=problem,
        )
