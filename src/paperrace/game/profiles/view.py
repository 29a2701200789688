"""What the device's page is told."""

from typing import Any

from typing_extensions import TypedDict

from paperrace.game.runtime.views import view


@view
class PrivateLink(TypedDict):
    link: str
    qr: str
    """As SVG."""


@view
class Carried(TypedDict):
    remembered: dict[str, Any]
    """What the other browser's pages kept."""


@view
class CarriedByFile(Carried):
    results: int
    """How many were new."""
    tracks: int
