"""Tracks as pages and programs are sent them."""

from typing import NotRequired

from typing_extensions import TypedDict

from paperrace.game.runtime.views import view


@view
class ParView(TypedDict):
    par: int | None
    solvable: bool
    """False for a track past the solver's limit."""


@view
class NewTrackView(TypedDict):
    code: str
    name: str
    character: str
    par: int | None


@view
class TrackView(TypedDict):
    id: str
    """Its reference, in the usual spelling."""
    name: str
    rules: NotRequired[str | None]
    """Those that its link named."""


class ListedTrack(TrackView):
    code: str | None
    is_generated: bool
