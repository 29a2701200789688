"""Who drives a car in a room, and what help they have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from paperrace.bots.bot import Level
from paperrace.core.geometry import Point
from paperrace.core.track import Move, Track
from paperrace.game.players.names import Name, clean_name, free_names, name_key
from paperrace.game.players.player import CARS, HELPS, Car, Help, PlayerId
from paperrace.game.runtime.errors import Conflict
from paperrace.game.runtime.views import whole
from paperrace.language.phrases import BOT_NAMES, COLOUR_NAMES, usual_name

MOST_SEATS = CARS

Vectors = Literal["off", "on", "typed"]
"""Whether a page shows a move as a sum of vectors, and whether its change must be typed."""
Count = Annotated[int, Field(ge=0, le=10**9)]


@whole
@dataclass(frozen=True)
class HelpUsed:
    """The help that a driver has had in one race. Switching help off does not take it back."""

    level: Help = "none"
    hints: Count = 0
    undos: Count = 0
    bot_moves: Count = 0
    """Made for them by a stand-in, or when their time ran out."""

    def at_least(self, level: Help) -> "HelpUsed":
        return replace(self, level=max(self.level, level, key=HELPS.index))

    def with_bot_moves(self, more: int) -> "HelpUsed":
        return replace(self, bot_moves=self.bot_moves + more)


@dataclass(frozen=True)
class Plan:
    """A move that was chosen ahead of its turn, and what it was then to lead to."""

    move: Move
    event: str
    end: Point
    hit: tuple[int, ...]


@dataclass(frozen=True)
class Seat:
    id: int
    """Also which of the cars it has."""
    name: str
    owner: str | None
    bot: Level | None = None
    """With an owner too, the bot is standing in."""
    help: Help = "none"
    used: HelpUsed = HelpUsed()
    wins: int = 0
    """In this room's earlier races."""
    points: int = 0
    """From the earlier races of its cup."""
    plan: Plan | None = None
    retiring: bool = False
    """It leaves the race on its next turn, and again if someone else's undo brings it back."""
    timed_out: bool = False
    """Its time has run out, and its owner has not moved since."""
    player: str | None = None
    """Which of its owner's players drives it."""

    @property
    def is_abandoned(self) -> bool:
        """Its owner has deleted all that was theirs."""
        return self.owner is None and self.bot is None

    @property
    def has_usual_name(self) -> bool:
        """Its car's colour or its bot's level, which everyone reads in their own language."""
        colour = COLOUR_NAMES[self.id % CARS]  # A race from a file may have more seats.
        usual = BOT_NAMES[self.bot] if self.bot and not self.owner else colour
        return usual_name(self.name) == usual

    def is_driven_by(self, actor: str) -> bool:
        return self.owner == actor and not self.bot


@dataclass(frozen=True)
class Entrant:
    """Someone who wants a seat: a person, or a bot of some level."""

    name: Name = ""
    bot: Level | None = None
    car: Annotated[Car | None, Field(description="Which car, if it is free.")] = None
    help: Help = "none"
    player: Annotated[PlayerId | None, Field(description="Whose page lists the race.")] = None


def new_seat(entrant: Entrant, owner: str | None, others: Sequence[Seat]) -> Seat:
    """With a car and a name that none of the others has."""
    free = sorted(set(range(MOST_SEATS)) - {seat.id for seat in others})
    return Seat(
        id=entrant.car if entrant.car is not None and entrant.car in free else free[0],
        name=next(free_names(clean_name(entrant.name), {name_key(seat.name) for seat in others})),
        owner=owner,
        bot=entrant.bot,
        help=entrant.help,
        player=owner and entrant.player,
    )


def check_seats(count: int, most: int) -> None:
    if count > most:
        raise Conflict("room-full", "All {count} start points are taken.", count=most)


def most_seats(track: Track) -> int:
    return min(MOST_SEATS, len(track.starts))
