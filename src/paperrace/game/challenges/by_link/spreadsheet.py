"""A challenge's table for a spreadsheet."""

from collections.abc import Sequence

from paperrace.core.errors import Message
from paperrace.game.challenges.by_link.challenge import Row, Score
from paperrace.game.runtime.spreadsheet import to_csv
from paperrace.language.catalog import Words

_HELP_NAMES = {"warnings": Message("Warnings"), "rails": Message("Guard rails")}


def table_csv(_: Words, track_names: Sequence[str], rows: Sequence[Row]) -> bytes:
    columns = [_("Moves"), _("Points"), _("Tries"), _("Help"), _("Hints"), _("Undos")]
    headings = [f"{name}: {column}" for name in track_names for column in columns]
    lines: list[list[object]] = [[_("Place"), _("Name"), _("Points"), *headings]]
    for row in rows:
        cells = [cell for score in row.scores for cell in _cells(_, score)]
        lines.append([row.place, row.entry.name, row.points, *cells])
    return to_csv(_, lines)


def _cells(_: Words, score: Score) -> list[object]:
    if score.best is None:
        return [None, score.points, score.attempts, None, None, None]
    used = score.best.used
    level = _HELP_NAMES.get(used.level)
    return [
        score.best.drive.rounds,
        score.points,
        score.attempts,
        _("From paper") if score.best.source == "paper" else level and _(level),
        used.hints,
        used.undos,
    ]
