"""The tracks that come with the game. Each is stored under its English name, so it has one id."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from paperrace.core.errors import Message
from paperrace.core.track import Track
from paperrace.formats.documents import parse_json, track_from_json
from paperrace.language.catalog import Words, in_every_language

BUNDLED_NAMES = {
    "cup-first-bend": Message("First Bend"),
    "cup-full-throttle": Message("Full Throttle"),
    "cup-horseshoe": Message("Horseshoe"),
    "cup-doughnut": Message("Doughnut"),
    "cup-little-snake": Message("Little Snake"),
    "cup-puddles": Message("Puddles"),
    "cup-staircase": Message("Staircase"),
    "cup-treasure-island": Message("Treasure Island"),
    "cup-funnel": Message("Funnel"),
    "cup-heart": Message("Heart"),
    "cup-turtles": Message("Turtles"),
    "cup-goldfish": Message("Goldfish"),
    "cup-snail": Message("Snail"),
    "cup-cat": Message("Cat"),
    "cup-butterfly": Message("Butterfly"),
    "cup-sochi": Message("Sochi"),
    "cup-monza": Message("Monza"),
    "cup-silverstone": Message("Silverstone"),
    "cup-spa": Message("Spa"),
    "cup-monaco": Message("Monaco"),
    "cup-ski-slope": Message("Ski Slope"),
    "cup-lazy-eight": Message("Big Eight"),
    "cup-loop-the-loop": Message("Loop the Loop"),
    "cup-cones": Message("Cones"),
    "cup-clover": Message("Clover"),
    "cup-skating-rink": Message("Skating Rink"),
    "cup-needles-eye": Message("Needle’s Eye"),
    "cup-maze": Message("Maze"),
    "cup-star": Message("Star"),
    "cup-grand-final": Message("Grand Final"),
    "lesson-adding": Message("Adding vectors"),
    "lesson-braking": Message("Braking distance"),
    "lesson-fastest": Message("Shortest or fastest?"),
}
"""By reference, which also names the file in `bundled_tracks/`."""


@cache
def read_bundled(reference: str) -> Track:
    file = files("paperrace.game.catalog") / "bundled_tracks" / f"{reference}.json"
    return track_from_json(parse_json(file.read_bytes()))


@cache
def _references_by_name() -> dict[str, str]:
    return {
        worded: reference
        for reference, name in BUNDLED_NAMES.items()
        for worded in in_every_language(name)
    }


def bundled_track(_: Words, reference: str) -> Track | None:
    name = BUNDLED_NAMES.get(reference)
    return replace(read_bundled(reference), name=_(name)) if name else None


def may_be_bundled(name: str, code: str | None) -> bool:
    return not code and name in _references_by_name()


def bundled_reference(track: Track) -> str | None:
    if not may_be_bundled(track.name, track.code):
        return None
    reference = _references_by_name()[track.name]
    return reference if replace(read_bundled(reference), name=track.name) == track else None


def in_language(_: Words, track: Track) -> Track:
    """A bundled track under its name in that language. Any other stays as it is."""
    reference = bundled_reference(track)
    return replace(track, name=_(BUNDLED_NAMES[reference])) if reference else track


def names_of(track: Track) -> list[str]:
    """In English first. Only a bundled track has more than one."""
    reference = bundled_reference(track)
    return in_every_language(BUNDLED_NAMES[reference]) if reference else [track.name]


def as_stored(track: Track) -> Track:
    return in_language(Words("en"), track)
