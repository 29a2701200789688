"""An attempt at a course. It is driven in a room with a tag, whose end adds the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Literal, NamedTuple

from paperrace.game.catalog.shelf import Shelf, Shelved
from paperrace.game.challenges.by_link import store as challenge_store
from paperrace.game.challenges.by_link.challenge import Challenge, check_not_full
from paperrace.game.challenges.campaign.cups import stage_of
from paperrace.game.challenges.campaign.medals import has_perfect_ghost, medal_for
from paperrace.game.challenges.campaign.progress import medal_on, next_stage
from paperrace.game.challenges.courses import Courses, KeyedCourse
from paperrace.game.challenges.results import Result, best_of, drive_of, travels
from paperrace.game.challenges.store import add_result, results_of
from paperrace.game.challenges.view import OutcomeView
from paperrace.game.players.names import name_key, name_taken, tidy_name
from paperrace.game.players.player import Player
from paperrace.game.players.roster import Roster
from paperrace.game.players.store import changing_roster, read_roster
from paperrace.game.rooms.hub import Hub, the_latest
from paperrace.game.rooms.listing import unfinished_tags
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.room import GhostLap, Room, Tag
from paperrace.game.rooms.seats import Entrant
from paperrace.game.rooms.store import stale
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


class _SignedIn(NamedTuple):
    owner: str
    """A linked device goes on as itself with what it began before."""
    driver: Entrant
    room_id: str | None
    earlier: list[Result]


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
        self, caller: Caller, key: str, player: Player, ghost: GhostChoice | None = None
    ) -> LiveRoom:
        """One that is under way is carried on, so walking away from a bad one gains nothing.

        A player who is not known yet is added. Of one who is, only the id is read.
        """
        self.rate.spend(caller.client)
        found = await self.courses.find(caller, key)
        await self.shelf.route(found.course)  # The slow part, before others have to wait.
        await self.hub.store.upgrade_for(caller.owners)
        async with self._starting:
            now = self.clock.now()
            signed = await self.database.transaction(_sign_in, caller, found, player, now)
            caller = replace(caller, owner=signed.owner)
            lap = await self._ghost_lap(caller, found, signed.earlier, ghost or "best")
            if signed.room_id:
                live = await self._seat(caller, signed.room_id, signed.driver)
                if ghost and live.room.ghost != lap:
                    await self.hub.note(live, lambda room: replace(room, ghost=lap))
                return live
            attempt = Attempt(len(signed.earlier) + 1, now, caller.utc_offset)
            room = _room_for(caller, found, signed.driver, attempt)
            return await self.hub.create(replace(room, ghost=lap))

    async def under_way(self, caller: Caller, player: str) -> list[str]:
        await self.hub.store.upgrade_for(caller.owners)
        rooms = await self.database.transaction(_unfinished, caller, player)
        return [*dict.fromkeys(key for _owner, key, _room_id in rooms)]

    async def follow_player(self, caller: Caller, player: str) -> None:
        """Their unfinished attempts take the name, car and help that they now have."""
        await self.hub.store.upgrade_for(caller.owners)
        roster = await self.database.transaction(read_roster, caller.owner)
        driver = _driver(caller, roster, roster.person(player))
        for owner, _key, room_id in await self.database.transaction(_unfinished, caller, player):
            await self._seat(replace(caller, owner=owner), room_id, driver)

    async def _seat(self, caller: Caller, room_id: str, driver: Entrant) -> LiveRoom:
        caller = replace(caller, request="")
        return await self.hub.change(caller, room_id, None, the_latest, Room.with_driver, driver)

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
        here = _attempts_at(tag.key, tag.player, results)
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
            counts = attempt.number == 1 and all(
                each.started == attempt.started for each in here[:1]
            )
            return {"best_before": before, "counts": counts, "next_counts": False}
        challenge, entry = await self.database.transaction(
            lambda db: (
                challenge_store.find_challenge(db, name),
                challenge_store.find_entry(db, name, room.host, [tag.player]),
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
            "to_hand_in": challenge.origin is not None,
        }

    async def _ghost_lap(
        self, caller: Caller, found: KeyedCourse, earlier: Sequence[Result], ghost: GhostChoice
    ) -> GhostLap | None:
        if ghost != "perfect":
            best = best_of(earlier)
            return GhostLap("", best.drive.path) if best and ghost == "best" else None
        course, stage = found.course, found.stage
        if not (stage and has_perfect_ghost(medal_on(stage, course.rules.movement, earlier))):
            raise Forbidden("no-ghost", "Win gold on this track to race the perfect ghost.")
        shelved = Shelved(course.track_id, course.track)
        line = await self.shelf.solution(caller, shelved, course.rules)
        return GhostLap("", line.points) if line and line.points else None


def _sign_in(
    db: Connection, caller: Caller, found: KeyedCourse, player: Player, now: float
) -> _SignedIn:
    with changing_roster(db, caller.owner, caller.device) as roster:
        if not roster.find(player.id):
            roster.put(replace(player, name=tidy_name(player.name)))
        person = roster.driver(player.id)
    driver, ids = _driver(caller, roster, person), roster.ids_of(person.id)
    is_devices = caller.is_linked and _has_begun(db, found, caller.device, ids)
    owner = caller.device if is_devices else caller.owner
    player_id = person.id
    if found.challenge:
        challenge = challenge_store.read_challenge(db, found.challenge.id)
        if challenge.rules != found.course.rules:
            raise stale()
        player_id = _enter(db, challenge, owner, replace(person, name=driver.name), ids, now)
        ids = [player_id]
    return _SignedIn(
        owner=owner,
        driver=replace(driver, player=player_id),
        room_id=dict(unfinished_tags(db, owner, ids)).get(found.key),
        earlier=_attempts_at(found.key, player_id, results_of(db, owner, found.key, player_id)),
    )


def _driver(caller: Caller, roster: Roster, person: Player) -> Entrant:
    return Entrant(name=roster.labels(caller.words)[person.id], car=person.car, help=person.help)


def _attempts_at(key: str, player: str, results: Sequence[Result]) -> list[Result]:
    return [
        each
        for each in results
        if each.course_key == key and (travels(key) or each.player == player)
    ]


def _unfinished(db: Connection, caller: Caller, player: str) -> list[tuple[str, str, str]]:
    """Each with its owner, its key and its room."""
    ids = read_roster(db, caller.owner).ids_of(player)
    owners = dict.fromkeys(caller.owners)
    return [(owner, *each) for owner in owners for each in unfinished_tags(db, owner, ids)]


def _has_begun(db: Connection, found: KeyedCourse, owner: str, ids: Sequence[str]) -> bool:
    entry = found.challenge and challenge_store.find_entry(db, found.challenge.id, owner, ids)
    return bool(entry) or found.key in dict(unfinished_tags(db, owner, ids))


def _room_for(caller: Caller, found: KeyedCourse, driver: Entrant, attempt: Attempt) -> Room:
    assert driver.player
    room = Room(id=new_id(), host=caller.owner, course=found.course, seed=0)
    if challenge := found.challenge:
        # The fastest line would give away the next attempt, if that still counts.
        review = not challenge.attempt_counts(attempt.number + 1, attempt.started)
        room = replace(room, hints=challenge.help, vectors=challenge.vectors, review=review)
    room = room.join(caller.owner, driver).draw_lots(caller.owner)
    return replace(room, tag=Tag(found.key, driver.player, attempt._asdict()))


def _enter(
    db: Connection, challenge: Challenge, owner: str, player: Player, ids: Sequence[str], now: float
) -> str:
    """Returns the id under which they have entered."""
    mine = challenge_store.find_entry(db, challenge.id, owner, ids)
    if mine and mine.removed:
        raise Forbidden("removed", "The maker of this challenge has removed that entry.")
    if mine or challenge.is_closed(now):
        return mine.player if mine else player.id
    entries = challenge_store.entries_in(db, challenge.id)
    check_not_full(entries)
    if name_key(player.name) in (name_key(each.name) for each in entries if not each.removed):
        raise name_taken(player.name)
    challenge_store.add_entry(db, challenge.id, owner, player)
    return player.id
