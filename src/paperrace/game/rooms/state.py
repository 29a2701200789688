"""A room as the JSON that is stored. A field that an older room lacks gets its default."""

from dataclasses import replace
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from paperrace.core.track import Track
from paperrace.formats.documents import rules_from_json
from paperrace.game.catalog.course import Course
from paperrace.game.rooms.room import Room

State = dict[str, Any]


@cache
def _plain_fields(kind: type, *but: str) -> TypeAdapter[State]:
    """Saves and loads every field of a dataclass but some, so that a new one needs no code."""
    hints = {name: hint for name, hint in get_type_hints(kind).items() if name not in but}
    return TypeAdapter(TypedDict("Plain", hints, total=False))  # type: ignore[operator]


_ROOM = Room, "id", "revision", "course", "race", "outlook", "away"
_COURSE = Course, "track_id", "track", "rules"


def state_of(room: Room) -> State:
    return {
        **_plain_fields(*_ROOM).dump_python(vars(room), mode="json"),
        **_plain_fields(*_COURSE).dump_python(vars(room.course)),
        "rules": vars(room.course.rules),
        "moves": room.race.moves if room.race else None,
    }


def room_from(state: State, *, room_id: str, revision: int, track_id: str, track: Track) -> Room:
    """The one reader of a stored room."""
    rules = rules_from_json(state["rules"])
    plain = _plain_fields(*_ROOM).validate_python(state)
    solved = _plain_fields(*_COURSE).validate_python(state)
    course = Course(track_id=track_id, track=track, rules=rules, **solved)
    room = Room(id=room_id, revision=revision, course=course, **plain)
    if state["moves"] is None:
        return room
    return replace(room, race=room.lined_up().play_all(state["moves"]))
