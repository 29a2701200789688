"""Marking laps that were driven on paper, and putting sound ones into a challenge."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any, NamedTuple

from paperrace.bots import coach
from paperrace.core.errors import BadInput, BeyondSolver, Message
from paperrace.core.geometry import Point
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Track
from paperrace.core.verdict import Fault, Verdict, judge
from paperrace.formats.move_text import read_moves, read_point
from paperrace.game.contest import Contest
from paperrace.game.contests import Contests
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.results import Player, Result, drive_of
from paperrace.game.room import Course
from paperrace.game.room_view import target_json, turn_json
from paperrace.game.seats import MOST_SEATS, HelpUsed, clean_name
from paperrace.game.shelf import Shelf
from paperrace.game.storage import contests, tracks
from paperrace.game.storage.results import add_result, results_of
from paperrace.game.work import MOST_COST, MeteredWork
from paperrace.language import phrases
from paperrace.language.catalog import Words

Json = dict[str, Any]

MOST_LAPS_AT_ONCE = 100
_FREE_MOVES = 300
"""A page asks after each tap, so a lap of ordinary length is not counted against any limit."""


class PaperLap(NamedTuple):
    """With its start and moves as they were typed."""

    name: str
    start: str
    moves: str


class Marking:
    def __init__(
        self, database: Database, shelf: Shelf, made: Contests, work: MeteredWork, clock: Clock
    ) -> None:
        self._database = database
        self._shelf = shelf
        self._contests = made
        self._work = work
        self._clock = clock

    async def check(
        self, caller: Caller, reference: str, rules: Rules, start: str, text: str
    ) -> Json:
        shelved = await self._shelf.find(caller, reference)
        best = await self._shelf.solution(caller, shelved, rules)
        point, moves = read_point(start), read_moves(text)
        verdict = await self._judge(caller, shelved.track, rules, point, moves)
        race = verdict.race
        [car] = race.cars
        answer = {
            "illegal": verdict.fault and verdict.fault.number,
            "finished_in": verdict.finished_in,
            "par": best and best.par,
            "fault": verdict.fault and _fault_json(caller.words, verdict.fault),
            "crashes": [*verdict.crashes],
            "status": car.status,
            "start": car.start,
            "position": car.position,
            "moves": moves,
            "turns": [turn_json(turn) for turn in race.turns],
            "targets": [target_json(race, turn) for turn in race.outcomes.values()],
            "losses": [],
            "fastest": [],
        }
        if verdict.is_sound and best and best.par:
            # By its id, so that it shares its table with the rooms on this track.
            course = Course(
                tracks.id_of(shelved.track), shelved.track, rules, best.par, solvable=True
            )
            answer |= await self._priced(course, verdict)
        return answer

    async def challenges_on(self, caller: Caller, track: Track) -> list[Json]:
        """Those that the caller has made, and so may add laps to."""
        ids = set(tracks.ids_of(track))
        return [
            {"id": each.id, "title": each.title, "drivers": len(await self._contests.rows(each))}
            for each in await self._contests.listed(caller)
            if each.maker in caller.owners and ids.intersection(each.track_ids)
        ]

    async def add_laps(
        self,
        caller: Caller,
        contest_id: str,
        reference: str,
        laps: Sequence[PaperLap],
        withdrawn: Sequence[str] = (),
    ) -> Json:
        """Each is judged again, under the challenge's rules. One that fails holds up no other."""
        contest = await self._contests.made_by(caller, contest_id)
        shelved = await self._shelf.find(caller, reference)
        ids = shelved.reference, *tracks.ids_of(shelved.track)
        track_id = next((each for each in ids if each in contest.track_ids), None)
        if track_id is None:
            raise BadInput("other-track", "That track is not in this challenge.")
        best = await self._shelf.solution(caller, shelved, contest.rules)
        challenge = contest.challenge(contest.track_ids.index(track_id))
        now = self._clock.now()
        sound: list[tuple[Player, Result]] = []
        refused = []
        for name, start, text in laps:
            try:
                player = _player_named(name)
                point, moves = read_point(start), read_moves(text)
                verdict = await self._judge(caller, shelved.track, contest.rules, point, moves)
                _check_sound(caller.words, contest.rules, verdict)
            except BadInput as error:
                refused.append({"name": name, "reason": caller.words(error.message)})
                continue
            result = Result(
                challenge=challenge,
                track_id=track_id,
                owner=contest.paper_owner,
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
            contests.read_contest(db, contest.id)  # It may have been deleted meanwhile.
            for player in gone:
                contests.delete_paper_lap(db, contest, challenge, player.id)
            _store(db, contest, sound)

        await self._database.transaction(store)
        return {"added": len(sound), "refused": refused}

    async def _judge(
        self, caller: Caller, track: Track, rules: Rules, point: Point, moves: list[Move]
    ) -> Verdict:
        if len(moves) <= _FREE_MOVES:
            return await self._work.run_here(lambda: judge(track, rules, point, moves))
        cost = min(len(moves) // _FREE_MOVES, MOST_COST)
        return await self._work.run(caller, cost, judge, track, rules, point, moves)

    async def _priced(self, course: Course, verdict: Verdict) -> Json:
        try:
            table = await self._shelf.moves_to_go(course)
        except BeyondSolver:
            return {}
        race = verdict.race
        return await self._work.run_here(
            lambda: {
                "losses": [*map(asdict, coach.losses(table, race, 0))],
                "fastest": coach.fastest_points(table, race.cars[0].start),
            }
        )


def _fault_json(_: Words, fault: Fault) -> Json:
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


def _store(db: Connection, contest: Contest, laps: Sequence[tuple[Player, Result]]) -> None:
    for player, result in laps:
        contests.put_paper_entry(db, contest, player)
        earlier = results_of(db, result.owner, result.challenge, player.id)
        if not earlier or earlier[-1].drive != result.drive:
            add_result(db, result)
