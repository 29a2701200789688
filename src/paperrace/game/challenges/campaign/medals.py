"""The medals, and what each takes."""

from dataclasses import dataclass
from typing import Literal

Medal = Literal["bronze", "silver", "gold", "star"]


@dataclass(frozen=True)
class Targets:
    """The most rounds for each medal."""

    par: int
    gold: int
    silver: int


def has_perfect_ghost(medal: Medal | None) -> bool:
    return medal in ("gold", "star")


def medal_for(rounds: int, targets: Targets) -> Medal:
    if rounds <= targets.par:
        return "star"
    if rounds <= targets.gold:
        return "gold"
    return "silver" if rounds <= targets.silver else "bronze"
