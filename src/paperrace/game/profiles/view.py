"""What the device's page, and a player's, are told."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from paperrace.core.options import Movement
from paperrace.game.challenges.campaign.medals import Medal
from paperrace.game.challenges.view import ScoreView
from paperrace.game.players.player import WonCup
from paperrace.game.runtime.views import view


@view
class PrivateLink(TypedDict):
    link: str
    qr: str
    """As SVG."""


@view
class CarriedByFile(TypedDict):
    players: int
    results: int
    """How many were new."""
    tracks: int
    rule_sets: list[tuple[str, str]]
    """For the browser to keep."""


class WonMedal(TypedDict):
    reference: str
    name: str
    movement: Movement
    medal: Medal
    best: ScoreView
    when: float


class RecentRace(TypedDict):
    room: str
    track: str
    name: str
    when: float
    is_over: bool
    cars: int
    place: int | None
    rounds: int | None


@view
class TrophiesView(TypedDict):
    id: str
    cups: Sequence[WonCup]
    medals: list[WonMedal]
    """Both with the latest first."""
    streak: int
    days: int
    """How many days' tracks they have finished."""
    puzzle_level: int
    races: list[RecentRace]
    merged: list[tuple[str, str]]
    """The id and the name of each player who was merged into them."""
