"""File versions: which one a document needs, and how an older one is brought up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from paperrace.core.errors import BadInput, excerpt
from paperrace.formats.schema import fold_keys, plain

Json = dict[str, Any]


@dataclass(frozen=True)
class Revision:
    """What one version of a format changed."""

    is_needed_by: Callable[[Json], bool]
    """Whether a document uses what it added, so that an older reader would get the race wrong."""
    migrate: Callable[[Json], Json] = dict
    """From the version before. It must leave a document that does not need this one as it is."""


@dataclass(frozen=True)
class Format:
    name: str
    revisions: Sequence[Revision] = ()
    """Version 2 and on, in order. Only ever add to the end."""

    @property
    def newest(self) -> int:
        return 1 + len(self.revisions)

    def stamped(self, content: Json) -> Json:
        """The document, with the lowest version that its content needs."""
        needed = [n for n, each in enumerate(self.revisions, 2) if each.is_needed_by(content)]
        return {"format": self.name, "version": max(needed, default=1), **content}

    def migrated(self, document: Json) -> Json:
        """A document of any known version, in the shape of the newest."""
        document = fold_keys(document)
        version = plain(document.get("version"))
        if type(version) is not int or version < 1:
            raise BadInput("bad-version", "The file’s “version” must be a whole number from 1.")
        if version > self.newest:
            raise BadInput(
                "newer-version",
                "The file has version {version}, and this paperrace reads up to version {known}. "
                "Update paperrace to open it.",
                version=excerpt(version),
                known=self.newest,
            )
        for revision in self.revisions[version - 1 :]:
            document = revision.migrate(document)
        return document


def _has_whole_players(document: Json) -> bool:
    """Version 1 has only a name, which is never empty, a car and help."""
    known = {"id", "name", "car", "help"}
    return any(each.keys() - known or not each["name"] for each in document["players"])


def _has_cups_or_a_vector_daily(document: Json) -> bool:
    keys = (each["challenge"] for each in document["results"])
    return any("cups" in each for each in document["players"]) or any(
        key.startswith("daily/") and key.endswith("/vector") for key in keys
    )


def _has_newer_rules(document: Json) -> bool:
    rules = document["rules"]
    return (
        rules.get("restart") == "start"
        or rules.get("contact") == "solid"
        or not rules.keys().isdisjoint({"neighbours", "max_speed", "missed_turns"})
    )


TRACK = Format("paperrace-track")
RACE = Format("paperrace-race", [Revision(_has_newer_rules)])
PLAYERS = Format(
    "paperrace-players", [Revision(_has_whole_players), Revision(_has_cups_or_a_vector_daily)]
)
