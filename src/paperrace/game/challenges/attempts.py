"""An attempt at a course. It is driven in a room with a tag, whose end adds the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Literal, NamedTuple

from paperrace.core.geometry import Point
from paperrace.game.catalog.shelf import Shelf, Shelved
from paperrace.game.challenges.by_link import store as challenge_store
from paperrace.game.challenges.by_link.challenge import Challenge, check_room
from paperrace.game.challenges.campaign.cups import stage_of
from paperrace.game.challenges.campaign.medals import has_perfect_ghost, medal_for
from paperrace.game.challenges.campaign.progress import medal_on, next_stage
from paperrace.game.challenges.courses import Courses, KeyedCourse
from paperrace.game.challenges.results import Player, Result, best_of, drive_of, travels
from paperrace.game.challenges.store import add_result, put_player, results_of
from paperrace.game.challenges.view import OutcomeView
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.listing import unfinished_tags
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.room import GhostLap, Room, Tag
from paperrace.game.rooms.seats import Entrant, clean_name
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock, Database

GhostChoice = Literal["none", "best", "perfect"]


class Attempt(NamedTuple):
    """What the notes in its room's tag hold."""

    number: int
    started: float
    utc_offset: int | None = None


def record(db: Connection, room: Room, now: float) -> Result | None:
    """Keep the result of an attempt that has just ended, unless its challenge has gone."""
    assert room.tag
    key = room.tag.key
    if not travels(key) and not challenge_store.find_challenge(db, key.split("/")[1]):
        return None
    result = Result(
        course_key=key,
        track_id=room.course.track_id,
        owner=room.host,
        player=room.tag.player,
        finished=now,
        drive=drive_of(room.started_race()),
        par=room.course.par,
        used=room.seats[0].used,
        **room.tag.notes,
    )
    add_result(db, result)
    return result


@dataclass
class Attempts:
    database: Database
    courses: Courses
    shelf: Shelf
    hub: Hub
    clock: Clock
    rate: RateLimiter
    _starting: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def start(
        self, caller: Caller, key: str, player: Player, ghost: GhostChoice = "best"
    ) -> LiveRoom:
        """One that is under way is carried on, so walking away from a bad one gains nothing."""
        self.rate.spend(caller.client)
        found = await self.courses.find(caller, key)
        key, challenge = found.key, found.challenge
        player = replace(player, name=clean_name(player.name))
        await self.shelf.route(found.course)  # The slow part, before others have to wait.
        await self.hub.store.upgrade_for(caller.owners)
        if caller.is_linked and await self.database.transaction(
            _has_begun, found, caller.device, player.id
        ):
            caller = replace(caller, owner=caller.device)

        def sign_in(db: Connection) -> tuple[str | None, list[Result]]:
            if challenge:
                current = challenge_store.read_challenge(db, challenge.id)  # Or it has just gone.
                _enter(db, current, caller.owner, player, self.clock.now())
            put_player(db, caller.owner, player)
            earlier = results_of(db, caller.owner, key, player.id)
            room_id = unfinished_tags(db, caller.owner, player.id).get(key)
            return room_id, [each for each in earlier if each.course_key == key]

        async with self._starting:
            room_id, earlier = await self.database.transaction(sign_in)
            path = await self._ghost_path(caller, found, earlier, ghost)
            lap = GhostLap("", path) if path else None
            if room_id:
                live = await self.hub.open(room_id)
                await self.hub.note(
                    live, lambda room: room if room.ghost == lap else replace(room, ghost=lap)
                )
                return live
            attempt = Attempt(len(earlier) + 1, self.clock.now(), caller.utc_offset)
            room = _room_for(caller, found, player, attempt)
            return await self.hub.create(replace(room, ghost=lap))

    async def under_way(self, caller: Caller, player: str) -> list[str]:
        await self.hub.store.upgrade_for(caller.owners)
        return await self.database.transaction(
            lambda db: [
                *unfinished_tags(db, caller.owner, player)
                | unfinished_tags(db, caller.device, player)
            ]
        )

    async def outcome(self, caller: Caller, room_id: str) -> OutcomeView:
        """What a finished attempt has earned, and what to try next."""
        room = (await self.hub.open(room_id)).room
        room.check_host(caller.owner)
        tag = room.tag
        if tag is None or room.phase != "over":
            raise Conflict("not-over", "The race is not over yet.")
        attempt = Attempt(**tag.notes)
        kind, name, *_ = tag.key.split("/")
        results = await self.database.transaction(results_of, caller.owner, kind, tag.player)
        here = [each for each in results if each.course_key == tag.key]
        best = best_of(each for each in here if each.number < attempt.number)
        before = best.drive.rounds if best else None
        if kind == "campaign" and (stage := stage_of(f"cup-{name}")):
            movement = room.course.rules.movement
            rounds = room.started_race().cars[0].finished_in
            return {
                "best_before": before,
                "medal": medal_for(rounds, stage.targets(movement)) if rounds else None,
                "targets": stage.targets(movement),
                "next": next_stage(movement, results).course_key(movement),
                "counts": True,
            }
        if kind != "link":
            return {"best_before": before, "counts": attempt.number == 1, "next_counts": False}
        challenge, entry = await self.database.transaction(
            lambda db: (
                challenge_store.find_challenge(db, name),
                challenge_store.find_entry(db, name, room.host, tag.player),
            )
        )
        if challenge is None or (entry and entry.removed):
            void: Literal["removed", "deleted"] = "removed" if challenge else "deleted"
            return {"best_before": None, "counts": False, "next_counts": False, "void": void}
        finished = next((each.finished for each in here if each.started == attempt.started), 0)
        driven = {each.course_key for each in results}
        return {
            "best_before": before,
            "counts": challenge.attempt_counts(attempt.number, finished),
            "next_counts": challenge.attempt_counts(attempt.number + 1, self.clock.now()),
            "tries_left": challenge.attempts and max(challenge.attempts - attempt.number, 0),
            "next": next((key for key in challenge.course_keys if key not in driven), None),
        }

    async def _ghost_path(
        self, caller: Caller, found: KeyedCourse, earlier: Sequence[Result], ghost: GhostChoice
    ) -> tuple[Point, ...]:
        if ghost != "perfect":
            best = best_of(earlier)
            return best.drive.path if best and ghost == "best" else ()
        course, stage = found.course, found.stage
        if not (stage and has_perfect_ghost(medal_on(stage, course.rules.movement, earlier))):
            raise Forbidden("no-ghost", "Win gold on this track to race the perfect ghost.")
        shelved = Shelved(course.track_id, course.track)
        line = await self.shelf.solution(caller, shelved, course.rules)
        return line.points if line else ()


def _has_begun(db: Connection, found: KeyedCourse, owner: str, player: str) -> bool:
    entry = found.challenge and challenge_store.find_entry(db, found.challenge.id, owner, player)
    return bool(entry) or found.key in unfinished_tags(db, owner, player)


def _room_for(caller: Caller, found: KeyedCourse, player: Player, attempt: Attempt) -> Room:
    room = Room(id=new_id(), host=caller.owner, course=found.course, seed=0)
    if challenge := found.challenge:
        # The fastest line would give away the next attempt, if that still counts.
        review = not challenge.attempt_counts(attempt.number + 1, attempt.started)
        room = replace(room, hints=challenge.help, vectors=challenge.vectors, review=review)
    room = room.join(caller.owner, Entrant(name=player.name, car=player.car, help=player.help))
    return replace(room.draw_lots(caller.owner), tag=Tag(found.key, player.id, attempt._asdict()))


def _enter(db: Connection, challenge: Challenge, owner: str, player: Player, now: float) -> None:
    entries = challenge_store.entries_in(db, challenge.id)
    mine = next((each for each in entries if (each.owner, each.player) == (owner, player.id)), None)
    if mine and mine.removed:
        raise Forbidden("removed", "The maker of this challenge has removed that entry.")
    if mine or challenge.is_closed(now):
        return
    check_room(entries)
    rivals = (each for each in entries if not each.removed and each.owner != challenge.paper_owner)
    if any(each.name.casefold() == player.name.casefold() for each in rivals):
        raise Conflict(
            "name-taken", "“{name}” is already racing. Pick another name.", name=player.name
        )
    challenge_store.add_entry(db, challenge.id, owner, player)
