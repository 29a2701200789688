"""Marking laps that were driven on paper, and putting sound ones into a challenge."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from sqlite3 import Connection
from typing import Annotated

from pydantic import Field

from paperrace.bots import coach
from paperrace.core.errors import BadInput, BeyondSolver, Message
from paperrace.core.geometry import Point
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Track
from paperrace.core.verdict import Fault, Verdict, judge
from paperrace.formats.move_text import LONGEST_TEXT, read_moves, read_point
from paperrace.game.catalog import store as track_store
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.by_link import store as challenge_store
from paperrace.game.challenges.by_link.actions import Challenges
from paperrace.game.challenges.by_link.challenge import Challenge
from paperrace.game.challenges.results import Player, Result, drive_of
from paperrace.game.challenges.store import add_result, results_of
from paperrace.game.classroom.view import AddedLaps, FaultView, RefusedLap, VerdictView
from paperrace.game.rooms.race_view import target_view, turn_view
from paperrace.game.rooms.seats import MOST_SEATS, HelpUsed, Name, clean_name
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.game.runtime.work import MOST_COST, MeteredWork
from paperrace.language import phrases
from paperrace.language.catalog import Words

MOST_LAPS_AT_ONCE = 100
_FREE_MOVES = 300
"""A page asks after each tap, so a lap of ordinary length is not counted against any limit."""

Start = Annotated[str, Field(max_length=100, description="A start point, as in `4,12`.")]
Moves = Annotated[str, Field(max_length=LONGEST_TEXT, description="As in `1,0 2,0 2,-1`.")]


@dataclass(frozen=True)
class PaperLap:
    """With its start and moves as they were typed."""

    name: Name
    start: Start
    moves: Moves


@dataclass
class Marking:
    database: Database
    shelf: Shelf
    challenges: Challenges
    work: MeteredWork
    clock: Clock

    async def check(
        self, caller: Caller, reference: str, rules: Rules, start: str, text: str
    ) -> VerdictView:
        shelved = await self.shelf.find(caller, reference)
        best = await self.shelf.solution(caller, shelved, rules)
        point, moves = read_point(start), read_moves(text)
        verdict = await self._judge(caller, shelved.track, rules, point, moves)
        race = verdict.race
        [car] = race.cars
        answer: VerdictView = {
            "illegal": verdict.fault and verdict.fault.number,
            "finished_in": verdict.finished_in,
            "par": best.par if best else None,
            "fault": verdict.fault and _fault_view(caller.words, verdict.fault),
            "crashes": [*verdict.crashes],
            "status": car.status,
            "start": car.start,
            "position": car.position,
            "moves": moves,
            "turns": [*map(turn_view, race.turns)],
            "targets": [target_view(race, turn) for turn in race.outcomes.values()],
            "losses": [],
            "fastest": [],
        }
        if verdict.is_sound and best and best.par:
            # By its id, so that it shares its table with the rooms on this track.
            course = Course(
                track_store.id_of(shelved.track), shelved.track, rules, best.par, solvable=True
            )
            with suppress(BeyondSolver):
                table = await self.shelf.moves_to_go(course)
                answer["losses"], answer["fastest"] = await self.work.run_here(
                    lambda: (coach.losses(table, race, 0), coach.fastest_points(table, car.start))
                )
        return answer

    async def challenges_on(self, caller: Caller, track: Track) -> list[tuple[Challenge, int]]:
        """Those that the caller has made, and so may add laps to. Each with its entries."""
        ids = set(track_store.ids_of(track))
        return [
            (each, len(await self.challenges.rows(each)))
            for each in await self.challenges.listed(caller)
            if each.maker in caller.owners and ids.intersection(each.track_ids)
        ]

    async def add_laps(
        self,
        caller: Caller,
        challenge_id: str,
        reference: str,
        laps: Sequence[PaperLap],
        withdrawn: Sequence[str] = (),
    ) -> AddedLaps:
        """Each is judged again, under the challenge's rules. One that fails holds up no other."""
        challenge = await self.challenges.made_by(caller, challenge_id)
        shelved = await self.shelf.find(caller, reference)
        ids = shelved.reference, *track_store.ids_of(shelved.track)
        track_id = next((each for each in ids if each in challenge.track_ids), None)
        if track_id is None:
            raise BadInput("other-track", "That track is not in this challenge.")
        best = await self.shelf.solution(caller, shelved, challenge.rules)
        key = challenge.course_keys[challenge.track_ids.index(track_id)]
        now = self.clock.now()
        sound: list[tuple[Player, Result]] = []
        refused: list[RefusedLap] = []
        for name, start, text in map(astuple, laps):
            try:
                player = _player_named(name)
                point, moves = read_point(start), read_moves(text)
                verdict = await self._judge(caller, shelved.track, challenge.rules, point, moves)
                _check_sound(caller.words, challenge.rules, verdict)
            except BadInput as error:
                refused.append({"name": name, "reason": caller.words(error.message)})
                continue
            result = Result(
                course_key=key,
                track_id=track_id,
                owner=challenge.paper_owner,
                player=player.id,
                number=1,
                started=now,
                finished=now,
                drive=drive_of(verdict.race),
                par=best.par if best else None,
                used=HelpUsed(),
                source="paper",
            )
            sound.append((player, result))
        gone = [*map(_player_named, withdrawn)]

        def store(db: Connection) -> None:
            challenge_store.read_challenge(db, challenge.id)  # It may have been deleted meanwhile.
            for player in gone:
                challenge_store.delete_paper_lap(db, challenge, key, player.id)
            _store(db, challenge, sound)

        await self.database.transaction(store)
        return {"added": len(sound), "refused": refused}

    async def _judge(
        self, caller: Caller, track: Track, rules: Rules, point: Point, moves: list[Move]
    ) -> Verdict:
        if len(moves) <= _FREE_MOVES:
            return await self.work.run_here(lambda: judge(track, rules, point, moves))
        cost = min(len(moves) // _FREE_MOVES, MOST_COST)
        return await self.work.run(caller, cost, judge, track, rules, point, moves)


def _fault_view(_: Words, fault: Fault) -> FaultView:
    return {"move": fault.move, "rule": fault.rule, "message": _(fault.message)}


def _check_sound(_: Words, rules: Rules, verdict: Verdict) -> None:
    if not verdict.is_sound:
        problem = verdict.fault.message if verdict.fault else Message("It does not finish.")
        title = phrases.rules_title(_, rules)
        raise BadInput(
            "not-sound",
            "Under the challenge’s rules ({rules}): {problem}",
            rules=title,
            problem=problem,
        )


def _player_named(name: str) -> Player:
    """Nobody on paper has a browser, so the name is all that tells them apart."""
    name = clean_name(name)
    digest = hashlib.sha256(name.casefold().encode()).digest()
    return Player(id=digest.hex()[:24], name=name, car=digest[-1] % MOST_SEATS)


def _store(db: Connection, challenge: Challenge, laps: Sequence[tuple[Player, Result]]) -> None:
    for player, result in laps:
        challenge_store.put_paper_entry(db, challenge, player)
        earlier = results_of(db, result.owner, result.course_key, player.id)
        if not earlier or earlier[-1].drive != result.drive:
            add_result(db, result)
