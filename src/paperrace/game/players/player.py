"""One person's record. Results name its id, which never changes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from pydantic import Field

from paperrace.bots.puzzles import LEVELS
from paperrace.core.options import Movement
from paperrace.formats.schema import Whole
from paperrace.game.players.names import Name
from paperrace.game.runtime.views import whole

CARS = 8
RIGHT_FOR_A_LEVEL = 2
_ANSWERS_KEPT = 30
CUPS_KEPT = 500
_YEAR_3000 = 32_503_680_000

Help = Literal["none", "warnings", "rails"]
"""With guard rails, a move that makes a crash unavoidable cannot be chosen."""
HELPS: tuple[Help, ...] = get_args(Help)
Car = Annotated[Whole, Field(ge=0, lt=CARS)]
PlayerId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,24}$")]
PuzzleLevel = Annotated[int, Field(ge=1, le=LEVELS)]
PuzzleSeed = Annotated[int, Field(ge=0, le=10**15)]
Moment = Annotated[float, Field(ge=0, le=_YEAR_3000)]
_Text = Annotated[str, Field(max_length=1300)]


@whole
@dataclass(frozen=True)
class PuzzleProgress:
    level: PuzzleLevel = 1
    streak: Annotated[int, Field(ge=0, le=10**9)] = 0
    """Right answers in a row."""
    rules: Annotated[str, Field(max_length=400)] = "classic"
    seed: PuzzleSeed | None = None
    """Of the puzzle that is waiting."""
    answers: Annotated[tuple[tuple[_Text, _Text], ...], Field(max_length=_ANSWERS_KEPT)] = ()
    """The latest puzzles' addresses, each with the first move that was tried."""

    @property
    def reach(self) -> tuple[int, int, int]:
        return self.level, self.streak, len(self.answers)

    def after(self, puzzle: str, move: str, *, is_right: bool, seed: int) -> "PuzzleProgress":
        """Only the first answer to a puzzle counts, so a reload or another try changes nothing."""
        if puzzle in dict(self.answers):
            return self
        streak = self.streak + 1 if is_right else 0
        step = int(streak % RIGHT_FOR_A_LEVEL == 0) if is_right else -1
        return replace(
            self,
            level=min(max(self.level + step, 1), LEVELS),
            streak=min(streak, 10**9),
            seed=(seed + 1) % 10**15,
            answers=(*self.answers, (puzzle, move))[-_ANSWERS_KEPT:],
        )


@whole
@dataclass(frozen=True)
class WonCup:
    """It names no rival, who may since have deleted all that was theirs."""

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,24}$")]
    when: Moment
    tracks: Annotated[
        tuple[Annotated[str, Field(max_length=64)], ...], Field(min_length=1, max_length=5)
    ]
    points: Annotated[Whole, Field(ge=1, le=5 * CARS)]
    cars: Annotated[Whole, Field(ge=1, le=CARS)]


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: Name = ""
    """Without one, they go by their car's colour."""
    car: Car = 0
    help: Help = "none"
    puzzles: PuzzleProgress = PuzzleProgress()
    tutorials: tuple[Movement, ...] = ()
    """Those that they have finished."""
    cups: Annotated[tuple[WonCup, ...], Field(max_length=CUPS_KEPT)] = ()
    """The earliest first."""
    removed: bool = False
    same_as: PlayerId | None = None
    """Whom they were merged into. Their record and their results stay, so that can be undone."""

    @property
    def has_progress(self) -> bool:
        return self.puzzles.reach > PuzzleProgress().reach or bool(self.tutorials or self.cups)

    def with_progress_of(self, other: "Player") -> "Player":
        return replace(
            self,
            puzzles=max(self.puzzles, other.puzzles, key=lambda each: each.reach),
            tutorials=tuple(sorted({*self.tutorials, *other.tutorials})),
        ).with_cups(other.cups)

    def with_cups(self, more: Iterable[WonCup]) -> "Player":
        cups = {cup.id: cup for cup in (*more, *self.cups)}.values()
        return replace(self, cups=tuple(sorted(cups, key=lambda cup: cup.when)[-CUPS_KEPT:]))
