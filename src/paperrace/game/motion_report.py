"""One car's position, velocity and acceleration in a room: as a table, a graph or a file."""

from typing import Any

from paperrace.core.errors import Message
from paperrace.core.motion import Step, motion_of
from paperrace.drawing import svg
from paperrace.drawing.speed_graph import speed_picture
from paperrace.game.errors import NotFound
from paperrace.game.files import File
from paperrace.game.hub import Hub
from paperrace.game.ports import Caller
from paperrace.game.spreadsheet import to_csv
from paperrace.game.work import MeteredWork
from paperrace.language.catalog import Words

_NOTES = {
    "start": Message("Start"),
    "finished": Message("Finish"),
    "crashed": Message("Crash"),
    "crashed-out": Message("Crash"),
    "rammed": Message("Rammed a car"),
    "missed": Message("Missed turn"),
}


class MotionReport:
    def __init__(self, hub: Hub, work: MeteredWork) -> None:
        self._hub = hub
        self._work = work

    async def table(self, caller: Caller, room_id: str, car: int) -> list[dict[str, Any]]:
        _name, steps = await self._steps(room_id, car)
        return [
            step._asdict()
            | {"speed": step.speed, "length": step.length, "note": _note(caller.words, step)}
            for step in steps
        ]

    async def graph(self, caller: Caller, room_id: str, car: int) -> str:
        _name, steps = await self._steps(room_id, car)
        return await self._work.run_here(lambda: svg.to_svg(speed_picture(caller.words, steps)))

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
        return File(to_csv(_.language, [heads, *rows]), _("{name}, moves", name=name), "csv")

    async def _steps(self, room_id: str, car: int) -> tuple[str, list[Step]]:
        race = (await self._hub.open(room_id)).room.started_race()
        if not 0 <= car < len(race.cars):
            raise NotFound("no-car", "There is no such car in this race.")
        return race.cars[car].name, motion_of(race, car)


def _note(_: Words, step: Step) -> str:
    return _(_NOTES[step.event]) if step.event in _NOTES else ""
