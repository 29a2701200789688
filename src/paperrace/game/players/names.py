"""People's names, as they are typed."""

import unicodedata
from collections.abc import Container, Iterator
from itertools import chain, count
from typing import Annotated

from pydantic import Field

from paperrace.core.errors import BadInput, one_line
from paperrace.game.runtime.errors import Conflict

LONGEST_NAME = 24
Name = Annotated[str, Field(max_length=LONGEST_NAME)]

_INVISIBLE = dict.fromkeys(
    map(ord, "\u00ad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2060\u2800\u3164\ufeff\uffa0")
)
"""Fillers and direction marks. Joiners stay, since emoji and some alphabets need them."""


def tidy_name(name: str) -> str:
    """One line of text, or nothing if none of it can be seen."""
    name = one_line(name.translate(_INVISIBLE))
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def clean_name(name: str) -> str:
    if name := tidy_name(name):
        return name
    raise BadInput("no-name", "Type a name first.")


def name_key(name: str) -> str:
    """Names are the same if they differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.translate(_INVISIBLE).split())


def free_names(name: str, taken: Container[str]) -> Iterator[str]:
    """It, and then it with a number after it, less those whose keys are taken."""
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))].strip()} {n}" for n in count(2))
    return (each for each in chain([name], numbered) if name_key(each) not in taken)


def name_taken(name: str) -> Conflict:
    return Conflict(
        "name-taken",
        "Someone called “{name}” is already racing. Add a letter to your name.",
        name=name,
    )
