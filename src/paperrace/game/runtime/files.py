"""Something to save or print."""

from typing import Literal, NamedTuple

from paperrace.language.catalog import Words

FileKind = Literal["pdf", "png", "svg", "json", "csv"]


class File(NamedTuple):
    data: bytes
    title: str
    kind: FileKind


def key_name(_: Words, title: str) -> str:
    """So that the answers are not saved over the questions, or handed out in their place."""
    return f"{title} {_('Answers')}"
