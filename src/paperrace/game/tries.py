"""Starting a try at a challenge. It is driven in a room, whose end adds the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, Literal, cast

from paperrace.core.geometry import Point
from paperrace.core.rules import Movement
from paperrace.game.campaign import progress
from paperrace.game.campaign.stages import medal_for, stage_named
from paperrace.game.challenge import Challenge, Challenges, campaign_key
from paperrace.game.contest import Contest, check_room
from paperrace.game.errors import Conflict, Forbidden
from paperrace.game.hub import Hub, new_id
from paperrace.game.limits import RateLimiter
from paperrace.game.live_room import LiveRoom
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.results import Attempt, Player, Result, best_of, travels
from paperrace.game.room import Room
from paperrace.game.seats import Entrant, clean_name
from paperrace.game.shelf import Shelf, Shelved
from paperrace.game.storage import contests, profiles
from paperrace.game.storage.results import add_result, put_player, results_of
from paperrace.game.storage.room_lists import open_tries
from paperrace.game.storage.rooms import RoomStore

Ghost = Literal["none", "best", "perfect"]


def record(db: Connection, result: Result) -> None:
    """Keep a try that has just ended, unless its contest has gone."""
    if travels(result.challenge):
        # The device may have followed a private link since it began the try. And one that came
        # with this player keeps their medals when it is disconnected.
        linked = profiles.devices_with(db, result.owner, result.player)
        for owner in {result.owner, profiles.owner_of(db, result.owner), *linked}:
            add_result(db, replace(result, owner=owner))
    elif contests.find_contest(db, result.challenge.split("/")[1]):
        add_result(db, result)


class Tries:
    def __init__(
        self,
        database: Database,
        challenges: Challenges,
        shelf: Shelf,
        hub: Hub,
        rooms: RoomStore,
        clock: Clock,
        rate: RateLimiter,
    ) -> None:
        self._database = database
        self._challenges = challenges
        self._shelf = shelf
        self._hub = hub
        self._rooms = rooms
        self._clock = clock
        self._rate = rate
        self._starting = asyncio.Lock()

    async def start(
        self, caller: Caller, key: str, player: Player, ghost: Ghost = "best"
    ) -> LiveRoom:
        """A try that is under way is carried on, so walking away from a bad one gains nothing."""
        self._rate.spend(caller.client)
        challenge = await self._challenges.find(caller, key)
        player = replace(player, name=clean_name(player.name))
        await self._shelf.route(challenge.course)  # The slow part, before others have to wait.
        await self._rooms.upgrade_for(caller.owners)
        if caller.is_linked and await self._database.transaction(
            lambda db: _has_begun(db, challenge, caller.device, player.id)
        ):
            caller = replace(caller, owner=caller.device)

        def sign_in(db: Connection) -> tuple[str | None, list[Result]]:
            if challenge.contest:
                contest = contests.read_contest(db, challenge.contest.id)  # Or it has just gone.
                _enter(db, contest, caller.owner, player, self._clock.now())
            put_player(db, caller.owner, player)
            earlier = results_of(db, caller.owner, challenge.key, player.id)
            return open_tries(db, caller.owner, player.id).get(challenge.key), [
                each for each in earlier if each.challenge == challenge.key
            ]

        async with self._starting:
            room_id, earlier = await self._database.transaction(sign_in)
            line = await self._ghost(caller, challenge, earlier, ghost)
            if room_id:
                live = await self._hub.open(room_id)
                await self._hub.note(live, lambda room: _with_ghost(room, line))
                return live
            attempt = Attempt(
                challenge=challenge.key,
                player=player.id,
                number=len(earlier) + 1,
                started=self._clock.now(),
                utc_offset=caller.utc_offset,
                ghost=line,
                review=self._is_last_to_count(challenge.contest, len(earlier) + 1),
            )
            return await self._hub.create(_room_for(caller, challenge, player, attempt))

    async def under_way(self, caller: Caller, player: str) -> list[str]:
        await self._rooms.upgrade_for(caller.owners)
        return await self._database.transaction(
            lambda db: [
                *open_tries(db, caller.owner, player) | open_tries(db, caller.device, player)
            ]
        )

    async def outcome(self, caller: Caller, room_id: str) -> dict[str, Any]:
        """What a finished try has earned, and what to try next."""
        room = (await self._hub.open(room_id)).room
        room.check_host(caller.owner)
        attempt = room.attempt
        if attempt is None or room.phase != "over":
            raise Conflict("not-over", "The race is not over yet.")
        kind, *parts = attempt.challenge.split("/")
        results = await self._database.transaction(
            lambda db: results_of(db, caller.owner, kind, attempt.player)
        )
        before = best_of(
            each
            for each in results
            if each.challenge == attempt.challenge and each.number < attempt.number
        )
        rounds = room.started_race().cars[0].finished_in
        answer: dict[str, Any] = {"best_before": before and before.drive.rounds}
        if kind == "campaign" and (stage := stage_named(parts[0])):
            movement = cast(Movement, parts[1])
            upcoming = progress.next_stage(movement, results)
            return answer | {
                "medal": rounds and medal_for(rounds, stage.targets[movement]),
                "targets": stage.targets[movement]._asdict(),
                "next": campaign_key(upcoming, movement),
                "counts": True,
            }
        if kind == "link":
            contest, entry = await self._database.transaction(
                lambda db: (
                    contests.find_contest(db, parts[0]),
                    contests.find_entry(db, parts[0], room.host, attempt.player),
                )
            )
            if contest is None or (entry and entry.removed):
                void = "removed" if contest else "deleted"
                return {"best_before": None, "counts": False, "next_counts": False, "void": void}
            mine = (each for each in results if each.challenge == attempt.challenge)
            at = next((each.finished for each in mine if each.started == attempt.started), 0)
            driven = {each.challenge for each in results}
            keys = map(contest.challenge, range(len(contest.track_ids)))
            return answer | {
                "counts": contest.try_counts(attempt.number, at),
                "next_counts": contest.try_counts(attempt.number + 1, self._clock.now()),
                "tries_left": contest.tries and max(contest.tries - attempt.number, 0),
                "next": next((key for key in keys if key not in driven), None),
            }
        return answer | {"counts": attempt.number == 1, "next_counts": False}

    def _is_last_to_count(self, contest: Contest | None, number: int) -> bool:
        return contest is None or not contest.try_counts(number + 1, self._clock.now())

    async def _ghost(
        self, caller: Caller, challenge: Challenge, earlier: Sequence[Result], ghost: Ghost
    ) -> tuple[Point, ...]:
        if ghost != "perfect":
            best = best_of(earlier)
            return best.drive.path if best and ghost == "best" else ()
        kind, name, *_ = challenge.key.split("/")
        course = challenge.course
        stage = stage_named(name) if kind == "campaign" else None
        medal = progress.medal_on(stage, course.rules.movement, earlier) if stage else None
        if not progress.has_perfect_ghost(medal):
            raise Forbidden("no-ghost", "Win gold on this track to race the perfect ghost.")
        line = await self._shelf.solution(
            caller, Shelved(course.track_id, course.track), course.rules
        )
        return line.points if line else ()


def _has_begun(db: Connection, challenge: Challenge, owner: str, player: str) -> bool:
    entry = challenge.contest and contests.find_entry(db, challenge.contest.id, owner, player)
    return bool(entry) or challenge.key in open_tries(db, owner, player)


def _with_ghost(room: Room, line: tuple[Point, ...]) -> Room:
    if room.attempt is None or room.attempt.ghost == line:
        return room
    return replace(room, attempt=replace(room.attempt, ghost=line))


def _room_for(caller: Caller, challenge: Challenge, player: Player, attempt: Attempt) -> Room:
    room = Room(id=new_id(), host=caller.owner, course=challenge.course, seed=0)
    if contest := challenge.contest:
        room = replace(room, hints=contest.help, vectors=contest.vectors)
    room = room.join(caller.owner, Entrant(name=player.name, car=player.car, help=player.help))
    return replace(room.draw_lots(caller.owner), attempt=attempt)


def _enter(db: Connection, contest: Contest, owner: str, player: Player, now: float) -> None:
    entries = contests.entries_in(db, contest.id)
    mine = next((each for each in entries if (each.owner, each.player) == (owner, player.id)), None)
    if mine and mine.removed:
        raise Forbidden("removed", "The maker of this challenge has removed that entry.")
    if mine or contest.is_closed(now):
        return
    check_room(entries)
    rivals = (each for each in entries if not each.removed and each.owner != contest.paper_owner)
    if any(each.name.casefold() == player.name.casefold() for each in rivals):
        raise Conflict(
            "name-taken", "“{name}” is already racing. Pick another name.", name=player.name
        )
    contests.add_entry(db, contest.id, owner, player)
