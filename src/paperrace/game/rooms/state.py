"""A room as the JSON that is stored. A field that an older room lacks gets its default."""

from dataclasses import asdict
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from paperrace.core.race import Race
from paperrace.core.track import Track
from paperrace.formats.documents import rules_from_json
from paperrace.game.catalog.course import Course
from paperrace.game.rooms.room import Room

State = dict[str, Any]


class _PlainFields:
    """Saves and loads every field of a dataclass but some, so that a new one needs no code."""

    def __init__(self, kind: type[Any], but: set[str]) -> None:
        self._adapters = {
            name: TypeAdapter(hint)
            for name, hint in get_type_hints(kind).items()
            if name not in but
        }

    def dump(self, value: object) -> State:
        return {
            name: adapter.dump_python(getattr(value, name), mode="json")
            for name, adapter in self._adapters.items()
        }

    def load(self, state: State) -> State:
        return {
            name: adapter.validate_python(state[name])
            for name, adapter in self._adapters.items()
            if name in state
        }


_ROOM = _PlainFields(Room, but={"id", "revision", "course", "race", "outlook", "away"})
_COURSE = _PlainFields(Course, but={"track_id", "track", "rules"})


def state_of(room: Room) -> State:
    return {
        **_ROOM.dump(room),
        **_COURSE.dump(room.course),
        "rules": asdict(room.course.rules),
        "moves": room.race.moves if room.race else None,
    }


def room_from(state: State, *, room_id: str, revision: int, track_id: str, track: Track) -> Room:
    """The one reader of a stored room."""
    rules = rules_from_json(state["rules"])
    plain = _ROOM.load(state)
    race = None
    if state["moves"] is not None:
        names = [seat.name for seat in plain["seats"]]
        race = Race.start(track, rules, names, plain["starts"]).play_all(state["moves"])
    course = Course(track_id=track_id, track=track, rules=rules, **_COURSE.load(state))
    return Room(id=room_id, revision=revision, course=course, race=race, **plain)
