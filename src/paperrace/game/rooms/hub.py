"""Rooms in play: one change at a time, stored before anyone is told, and bots that never sleep."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from paperrace.core.errors import BeyondSolver
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.rooms import autopilot
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.outlook import Outlook, before_the_start, outlook_of
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.store import RoomStore, stale
from paperrace.game.rooms.timing import next_revision
from paperrace.game.runtime.clock import DAY, HOUR
from paperrace.game.runtime.errors import Conflict, NotFound, Throttled
from paperrace.game.runtime.game_time import GameTime
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import ConcurrencyLimit, Limits
from paperrace.game.runtime.ports import Args, Caller, Clock
from paperrace.game.runtime.work import MeteredWork

_log = logging.getLogger("paperrace")
_ROOMS_IN_MEMORY = 300
_RETRY_SECONDS = 5
_TICK_SECONDS = 2
_REQUESTS_REMEMBERED = 16

Edit = Callable[[Room], Room]
Oldest = Callable[[Room], int]
"""The oldest revision that a kind of change may answer."""


def the_latest(room: Room) -> int:
    return room.revision


def this_turn(room: Room) -> int:
    """A choice for a turn holds, whatever else has changed during that turn."""
    return room.turn_revision or room.revision


def this_vote(room: Room) -> int:
    return (room.undo and room.undo.revision) or room.revision


def this_race(room: Room) -> int:
    return room.race_revision


@dataclass
class Hub:
    store: RoomStore
    shelf: Shelf
    work: MeteredWork
    clock: Clock
    time: GameTime
    limits: Limits

    def __post_init__(self) -> None:
        self._connections = ConcurrencyLimit(
            self.limits.connections,
            lambda: Throttled("too-many-tabs", "Too many races are open from here."),
        )
        self._live: OrderedDict[str, LiveRoom] = OrderedDict()
        self._times_dropped = 0

    async def resume_and_purge(self) -> None:
        """Resume the rooms that were running; then keep time, and clear out old rooms hourly."""
        purged = None
        has_older = True
        while True:
            try:
                await self.time.resume()
                if purged is None or self.time.now() - purged >= HOUR:
                    purged = self.time.now()
                    await self.time.save()
                    self.forget(await self.store.purge(self.limits.days_kept * DAY))
                    for room_id in await self.store.awake():
                        await self.open(room_id)
                await self._keep_time()
                await self._keep_attendance()
                has_older = has_older and await self.store.upgrade_some()
            except Exception:
                _log.exception("Could not resume or purge the saved races")
                await self.clock.wait(asyncio.Event(), 10 * _RETRY_SECONDS)
            await self.clock.wait(asyncio.Event(), _TICK_SECONDS)

    def forget(self, room_ids: Iterable[str]) -> None:
        """Drop rooms that have been deleted, or changed in the store."""
        for room_id in room_ids:
            self._times_dropped += 1
            if live := self._live.pop(room_id, None):
                live.is_dropped = True
                live.announce()
                if live.driver:
                    live.driver.cancel()

    async def remove_owner(self, caller: Caller, room_id: str) -> None:
        """Take the caller's own browser out of a room that others keep."""
        room = await self.store.remove_owner(caller.words, room_id, caller.device)
        self.forget([room_id])
        if room and room.due is not None:
            with suppress(NotFound):
                await self.open(room_id)

    def close(self) -> None:
        self.forget(list(self._live))

    async def open(self, room_id: str) -> LiveRoom:
        while room_id not in self._live:
            dropped = self._times_dropped
            room = await self.store.load(room_id)
            if room is None:
                raise NotFound(
                    "no-room",
                    "There is no such race here. A race stays where it was played, "
                    "for {days} days after its last move.",
                    days=self.limits.days_kept,
                )
            room = await self.with_outlook(room)
            # It may have been deleted while its outlook was worked out.
            if room_id not in self._live and dropped == self._times_dropped:
                self._admit(room)
        self._live.move_to_end(room_id)
        return self._live[room_id]

    async def visit(self, caller: Caller, room_id: str) -> LiveRoom:
        """Open a room for someone, which shows that they are not away."""
        live = await self.open(room_id)
        live.see(caller.owner)
        return live

    async def create(self, room: Room) -> LiveRoom:
        await self.time.resume()
        room = next_revision(await self.with_outlook(room), None, self.time.now())
        await self.store.add(room)
        return self._admit(room)

    async def change(
        self,
        caller: Caller,
        room_id: str,
        revision: int | None,
        oldest: Oldest,
        edit: Callable[[Room, str, *Args], Room],
        *args: *Args,
    ) -> LiveRoom:
        """Apply a change that answers `revision`. `edit` is given the room, the actor and `args`.

        A request that is sent again changes nothing.
        """
        live = await self.visit(caller, room_id)
        request = caller.request and f"{caller.owner}/{caller.request}"

        def checked(room: Room) -> Room:
            if request in room.requests:
                return room
            if revision is not None and not oldest(room) <= revision <= room.revision:
                raise stale()
            after = edit(room, caller.owner, *args)
            if after is room:
                return after
            after = after.seen_by(caller.owner, room.revision if revision is None else revision)
            if not request:
                return after
            return replace(after, requests=(*room.requests, request)[-_REQUESTS_REMEMBERED:])

        await self._apply(live, checked)
        live.see(caller.owner)
        return live

    async def note(self, live: LiveRoom, edit: Edit) -> Room:
        """Store something that no choice depends on. The revision stays, so nothing goes stale."""
        async with live.lock:
            before = live.room
            after = edit(before)
            if after is not before:
                await self._save(live, after)
                live.announce()
            return after

    async def adopt(self, room: Room, since: int) -> None:
        """Take a room that was worked out ahead from revision `since`, unless that has passed."""
        if not since:
            if not await self.store.load(room.id):
                await self.store.add(room)
            return
        live = await self.open(room.id)
        async with live.lock:
            if live.room.revision == since:
                await self._save(live, await self.with_outlook(room))
                self._announce(live)

    @contextmanager
    def previewing(self, room: Room) -> Iterator[None]:
        """A room that is not stored can be looked at meanwhile."""
        self._live[room.id] = LiveRoom(room, self.time)
        try:
            yield
        finally:
            self.forget([room.id])

    def in_memory(self) -> list[Room]:
        """The last to be opened first."""
        return [live.room for live in reversed(self._live.values())]

    async def revised(self, before: Room, after: Room) -> Room:
        """A changed room, as it would be stored."""
        is_new = after.race is not before.race or after.drawn != before.drawn
        if is_new or after.help != before.help:
            after = await self.with_outlook(after)
        return next_revision(after, before, self.time.now())

    async def stepped(self, room: Room) -> Room:
        """After the step that the game is due to take by itself."""
        if after := autopilot.without_driving(room):
            return after
        try:
            table = await self.shelf.moves_to_go(room.course)
            return await self.work.run_here(lambda: autopilot.drive(room, table))
        except BeyondSolver:
            return room.without_solver()

    async def with_outlook(self, room: Room) -> Room:
        if room.phase == "lobby":
            return replace(room, outlook=Outlook())
        route = await self.shelf.route(room.course)
        race = room.race
        if race is None:
            outlook = await self.work.run_here(lambda: before_the_start(room.course.track, route))
            return replace(room, outlook=outlook)
        is_helped = room.guided or any(room.help_of(seat) != "none" for seat in room.seats)
        is_wanted = is_helped or race.is_over or self.shelf.can_spare_table(room.course)
        try:
            has_table = is_wanted and room.course.solvable
            table = await self.shelf.moves_to_go(room.course) if has_table else None
        except BeyondSolver:
            room = room.without_solver()
            table = None

        seat = room.active_seat
        how = {
            "guided": room.guided,
            "rails": room.help == "rails",
            "spoken": bool(seat and not seat.bot),
        }
        look_out = partial(outlook_of, race, route, table, **how)
        return replace(room, outlook=await self.work.run_here(look_out))

    @contextmanager
    def watching(self, live: LiveRoom, caller: Caller) -> Iterator[asyncio.Event]:
        """Gives a flag that is set whenever the room's view changes."""
        seated = any(seat.owner == caller.owner for seat in live.room.seats)
        if len(live.watchers) >= self.limits.watchers_per_room and not seated:
            raise Throttled("crowded", "Too many people are watching this race.")
        with self._connections.hold(caller.client):
            flag = asyncio.Event()
            live.watchers[flag] = caller.owner
            live.see(caller.owner)
            self._announce(live)
            try:
                yield flag
            finally:
                del live.watchers[flag]
                live.see(caller.owner)
                self._announce(live)

    async def _apply(self, live: LiveRoom, edit: Edit) -> None:
        async with live.lock:
            before = live.room
            after = edit(before)
            if after is before:
                return
            after = await self.revised(before, after)
            # A rematch keeps the room, so the race that it replaces is filed under a new id.
            past = None
            if before.phase == "over" and after.seed != before.seed:
                past = replace(before, id=new_id(), undo=None, timer=None, deadline=None)
                if past.is_between_races:  # Or the cup could go on in both rooms.
                    past = replace(past, cup=None)
                after = replace(after, race_revision=after.revision)
            await self._save(live, after, past)
            self._announce(live)

    async def _save(self, live: LiveRoom, room: Room, past: Room | None = None) -> None:
        try:
            await self.store.save(room, live.room, past)
        except Conflict:
            if self._live.get(room.id) is live:
                self.forget([room.id])
            raise
        live.go_on_to(room)

    async def _keep_attendance(self) -> None:
        """So that a restart brings nobody back."""
        for live in [each for each in self._live.values() if each.room.online]:
            live.take_attendance()
            if (away := live.room.away) != live.stored_away:
                await self.store.save_away(live.room.id, away)
                live.stored_away = away

    async def _keep_time(self) -> None:
        timed = [live for live in self._live.values() if live.room.deadline or live.room.undo]
        if self.time.follow_the_clock():
            for live in timed:
                live.announce()
        if timed:
            await self.time.save()

    def _admit(self, room: Room) -> LiveRoom:
        idle = (
            key
            for key, each in self._live.items()
            if not (each.watchers or each.driver or each.lock.locked())
        )
        for key in list(islice(idle, max(len(self._live) + 1 - _ROOMS_IN_MEMORY, 0))):
            del self._live[key]
        live = self._live[room.id] = LiveRoom(room, self.time)
        self._announce(live)
        return live

    def _announce(self, live: LiveRoom) -> None:
        live.announce()
        is_kept = self._live.get(live.room.id) is live
        if is_kept and live.driver is None and _next_event(live) is not None:
            live.driver = asyncio.create_task(self._drive(live))

    async def _drive(self, live: LiveRoom) -> None:
        while (moment := _next_event(live)) is not None:
            live.changed.clear()
            if moment > self.time.now():
                await self.clock.wait(live.changed, moment - self.time.now())
            live.take_attendance()
            if live.due is None or live.due > self.time.now():
                continue
            try:
                await self._step(live, live.room)
            except Exception:
                _log.exception("A bot could not move; trying again soon")
                await self.clock.wait(asyncio.Event(), _RETRY_SECONDS)
        live.driver = None

    async def _step(self, live: LiveRoom, room: Room) -> None:
        after = await self.stepped(room)
        # If the room has changed meanwhile, the step is worked out afresh.
        await self._apply(live, lambda now: after if now is room else now)


def _next_event(live: LiveRoom) -> float | None:
    return min((each for each in (live.due, live.next_absence) if each is not None), default=None)
