"""A room's race to take away: as a file or a picture, and one car's motion in figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from paperrace.core.errors import Message
from paperrace.core.motion import Step, motion_of
from paperrace.core.race import Race
from paperrace.drawing import output, svg
from paperrace.drawing.speed_graph import speed_picture
from paperrace.game.catalog.bundled import in_language
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.race_files import race_file
from paperrace.game.rooms.review_view import StepView
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.files import File, FileKind
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.spreadsheet import to_csv
from paperrace.game.runtime.work import MeteredWork, cost_of
from paperrace.language.catalog import Words
from paperrace.language.phrases import track_title

_NOTES = {
    "start": Message("Start"),
    "finished": Message("Finish"),
    "crashed": Message("Crash"),
    "crashed-out": Message("Crash"),
    "rammed": Message("Rammed a car"),
    "missed": Message("Missed turn"),
}


def _race_picture(race: Race, styles: Sequence[int], suffix: str) -> bytes:
    return output.render([output.picture_of(race, styles=styles)], suffix)


@dataclass
class Reports:
    hub: Hub
    work: MeteredWork

    async def race_file(self, caller: Caller, room_id: str, kind: FileKind) -> File:
        """The race as a race file or a picture."""
        room = (await self.hub.open(room_id)).room
        race = replace(room.started_race(), track=in_language(caller.words, room.course.track))
        if kind == "json":
            data = race_file(race, room.seats)
        else:
            styles = [seat.id for seat in room.seats]
            cost = cost_of(race.track.size)
            data = await self.work.run(caller, cost, _race_picture, race, styles, f".{kind}")
        return File(
            data, caller.words("{track} race", track=track_title(caller.words, race.track)), kind
        )

    async def motion(self, caller: Caller, room_id: str, car: int) -> list[StepView]:
        _name, steps = await self._steps(room_id, car)
        return [
            cast(
                StepView,
                step._asdict()
                | {"speed": step.speed, "length": step.length, "note": _note(caller.words, step)},
            )
            for step in steps
        ]

    async def graph(self, caller: Caller, room_id: str, car: int) -> str:
        _name, steps = await self._steps(room_id, car)
        return await self.work.run_here(lambda: svg.to_svg(speed_picture(caller.words, steps)))

    async def spreadsheet(self, caller: Caller, room_id: str, car: int) -> File:
        name, steps = await self._steps(room_id, car)
        _ = caller.words
        heads = [_("Move"), "x", "y", "vx", "vy", "ax", "ay"]
        heads += [_("Speed in the game"), _("True length"), _("Note")]
        rows = (
            [
                step.round,
                *step.position,
                *step.velocity,
                *(step.acceleration or (None, None)),
                step.speed,
                round(step.length, 3),
                _note(_, step),
            ]
            for step in steps
        )
        return File(to_csv(_, [heads, *rows]), _("{name}, moves", name=name), "csv")

    async def _steps(self, room_id: str, car: int) -> tuple[str, list[Step]]:
        race = (await self.hub.open(room_id)).room.started_race()
        if not 0 <= car < len(race.cars):
            raise NotFound("no-car", "There is no such car in this race.")
        return race.cars[car].name, motion_of(race, car)


def _note(_: Words, step: Step) -> str:
    return _(_NOTES[step.event]) if step.event in _NOTES else ""
