"""What the pages are told of a file that was opened, and of a draft."""

from typing import Any, cast

from typing_extensions import TypedDict

from paperrace.core.errors import Message
from paperrace.core.track import Spot
from paperrace.game.runtime.views import view
from paperrace.tracks.drafts.draft import Draft


@view
class Address(TypedDict):
    url: str
    """Of its page, from the game's root."""


@view
class LinkToSend(TypedDict):
    link: str
    qr: str | None
    """As SVG, unless the link is too long for one."""


class SourceLines(TypedDict):
    """The file's own lines, in the track's cells."""

    size: tuple[int, int]
    lap: list[list[float]]
    others: list[list[list[float]]]


class ImportReport(TypedDict, total=False):
    notes: list[str]
    """On what was read."""
    source: SourceLines | None
    draft: Draft


class Reading(TypedDict):
    take: str
    """Send the file again with this, to choose it."""
    label: str
    source: SourceLines


@view
class OpenedFile(ImportReport, total=False):
    """A photo gives a `draft` and a `picture`, to be checked. A file that is unclear gives a
    `doubt` and its `readings`. Anything else gives a `url`.
    """

    url: str
    larger: ImportReport
    """The same lap on a larger sheet."""
    picture: str
    doubt: str | None
    doubt_at: Spot | None
    readings: list[Reading]


class Problem(TypedDict):
    code: str
    message: str
    point: Spot | None


@view
class DraftVerdict(TypedDict, total=False):
    line: Any
    changes: dict[str, Any]
    """To the draft, which follow from `tidy` or `mark`."""
    missed: bool
    """The mark does nothing."""
    problem: Problem
    board: str
    circuit: bool
    par: int | None
    solvable: bool


def place_of(problem: Message) -> Spot | None:
    return cast(Spot | None, problem.params.get("point"))
