"""The tracks that come with the game. Each is stored under its English name, so it has one id."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from paperrace.core.errors import Message
from paperrace.core.track import Track
from paperrace.game.campaign import cups
from paperrace.game.campaign.stages import REFERENCE_PREFIX, STAGES
from paperrace.game.classroom import lessons
from paperrace.language.catalog import LANGUAGES, Words


class _Bundled(NamedTuple):
    name: Message
    read: Callable[[], Track]


_BY_REFERENCE = {
    **{
        REFERENCE_PREFIX + each.id: _Bundled(each.name, partial(cups.track_of, each))
        for each in STAGES
    },
    **{
        each.reference: _Bundled(each.sheet.title, partial(lessons.track_of, each))
        for each in lessons.LESSONS
    },
}


@cache
def _by_name() -> dict[str, _Bundled]:
    return {
        Words(language)(each.name): each
        for each in _BY_REFERENCE.values()
        for language in LANGUAGES
    }


def bundled_track(_: Words, reference: str) -> Track | None:
    found = _BY_REFERENCE.get(reference)
    return found and replace(found.read(), name=_(found.name))


def may_be_bundled(name: str, code: str | None) -> bool:
    return not code and name in _by_name()


def in_language(_: Words, track: Track) -> Track:
    """A bundled track under its name in that language. Any other stays as it is."""
    if may_be_bundled(track.name, track.code):
        found = _by_name()[track.name]
        if replace(found.read(), name=track.name) == track:
            return replace(track, name=_(found.name))
    return track


def as_stored(track: Track) -> Track:
    return in_language(Words("en"), track)
