"""Something to save or print."""

from typing import Literal, NamedTuple

FileKind = Literal["pdf", "png", "svg", "json", "csv"]


class File(NamedTuple):
    data: bytes
    title: str
    kind: FileKind
