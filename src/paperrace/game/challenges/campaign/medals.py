"""The medals, and what each takes."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

Medal = Literal["bronze", "silver", "gold", "star"]


@dataclass(frozen=True)
class Targets:
    """The most rounds for each medal."""

    par: int
    gold: int
    silver: int


class Slack(NamedTuple):
    """How far over par a cup's medals may be won, in per cent."""

    gold: int = 0
    silver: int = 0

    def over(self, par: int) -> Targets:
        return Targets(par, par + ceil(par * self.gold / 100), par + ceil(par * self.silver / 100))


def has_perfect_ghost(medal: Medal | None) -> bool:
    return medal in ("gold", "star")


def medal_for(rounds: int, targets: Targets) -> Medal:
    if rounds <= targets.par:
        return "star"
    if rounds <= targets.gold:
        return "gold"
    return "silver" if rounds <= targets.silver else "bronze"
