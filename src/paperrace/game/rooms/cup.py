"""A family cup: a few races in one room, with points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Races = Literal[1, 3, 5]


@dataclass(frozen=True)
class Cup:
    id: str
    tracks: tuple[str, ...]
    """Their references, in order."""
    number: int = 1
    """Of the race that is on."""

    @property
    def is_last(self) -> bool:
        return self.number == len(self.tracks)

    @property
    def track(self) -> str:
        return self.tracks[self.number - 1]

    def trophy_id(self, seat_id: int) -> str:
        """Joint winners get one each, so that a merge of the two can be undone."""
        return f"{self.id}{seat_id}"

    def one_on(self) -> "Cup":
        return replace(self, number=self.number + 1)


def points_for(places: Sequence[int | None]) -> list[int]:
    """One for finishing, and one for each car that did no better. Assistance costs nothing."""
    return [len(places) + 1 - place if place else 0 for place in places]


def ranks_of(points: Sequence[int]) -> list[int]:
    """Counted 1, 1, 3."""
    return [1 + sum(other > own for other in points) for own in points]
