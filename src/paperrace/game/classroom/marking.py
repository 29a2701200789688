"""Judging a lap that was driven on paper."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from paperrace.bots import coach
from paperrace.core.errors import BeyondSolver
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Track
from paperrace.core.verdict import Fault, Verdict, judge
from paperrace.formats.move_text import LONGEST_TEXT, read_moves, read_point
from paperrace.game.catalog import store as track_store
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.paper.class_list import checkpoint_due
from paperrace.game.classroom.view import FaultView, VerdictView
from paperrace.game.rooms.race_view import target_view, turn_view
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MOST_COST, MeteredWork
from paperrace.language.catalog import Words

_FREE_MOVES = 300
"""A page asks after each tap, so a lap of ordinary length is not counted against any limit."""

Start = Annotated[str, Field(max_length=100, description="A start point, as in `4,12`.")]
Moves = Annotated[str, Field(max_length=LONGEST_TEXT, description="As in `1,0 2,0 2,-1`.")]


@dataclass
class Marking:
    shelf: Shelf
    work: MeteredWork

    async def check(
        self, caller: Caller, reference: str, rules: Rules, start: str, text: str
    ) -> VerdictView:
        shelved = await self.shelf.find(caller, reference)
        best = await self.shelf.solution(caller, shelved, rules)
        point, moves = read_point(start), read_moves(text)
        verdict = await self.judge(caller, shelved.track, rules, point, moves)
        race = verdict.race
        [car] = race.cars
        answer: VerdictView = {
            "illegal": verdict.fault and verdict.fault.number,
            "finished_in": verdict.finished_in,
            "par": best.par if best else None,
            "solvable": best is not None,
            "fault": verdict.fault and _fault_view(caller.words, verdict.fault),
            "crashes": [*verdict.crashes],
            "status": car.status,
            "checkpoint": await self.work.run_here(lambda: checkpoint_due(race)),
            "lost_on": _lost_on(race),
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

    async def judge(
        self, caller: Caller, track: Track, rules: Rules, point: Point, moves: list[Move]
    ) -> Verdict:
        if len(moves) <= _FREE_MOVES:
            return await self.work.run_here(lambda: judge(track, rules, point, moves))
        cost = min(len(moves) // _FREE_MOVES, MOST_COST)
        return await self.work.run(caller, cost, judge, track, rules, point, moves)


def _lost_on(race: Race) -> int | None:
    """The last move that changed its progress, if that went back."""
    progress = [0, *(turn.after.progress for turn in race.turns if turn.event != "missed")]
    steps = [(n, b - a) for n, (a, b) in enumerate(pairwise(progress), 1) if a != b]
    return steps[-1][0] if steps and steps[-1][1] < 0 else None


def _fault_view(_: Words, fault: Fault) -> FaultView:
    return {"move": fault.move, "rule": fault.rule, "message": _(fault.message)}
