"""What pages kept in `localStorage`, and copied into links and files, before the game kept it.

It may hold anything, and whatever can be read is.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, OnErrorOmit, ValidationError, field_validator
from pydantic_core import PydanticUseDefault

from paperrace.bots.bot import Level
from paperrace.core.errors import BadInput
from paperrace.core.options import Movement
from paperrace.core.rules import Rules
from paperrace.formats.documents import rules_from_json, rules_from_text
from paperrace.formats.move_text import LONGEST_TEXT
from paperrace.game.challenges.paper.class_list import MOST_LAPS, ClassList, Lap
from paperrace.game.players.names import LONGEST_NAME, tidy_name
from paperrace.game.players.player import CARS, Car, Help, Player, PlayerId, PuzzleProgress
from paperrace.game.players.roster import MOST_PLAYERS, Opponent
from paperrace.game.runtime.ids import new_id
from paperrace.language.catalog import Words

MOST_BYTES = 2**20
_Name = Annotated[str, AfterValidator(lambda name: tidy_name(name[:LONGEST_NAME]))]


def with_known_rules(progress: PuzzleProgress) -> PuzzleProgress:
    """Or the puzzles' page would never open again."""
    try:
        rules_from_text(progress.rules)
    except BadInput:
        return replace(progress, rules=PuzzleProgress().rules)
    return progress


class _Lenient(BaseModel):
    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: object, validate: Any) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise PydanticUseDefault from None


class _Racer(_Lenient):
    id: PlayerId = Field(default_factory=new_id)
    name: _Name = ""
    bot: Level | None = None
    car: Car = 0
    help: Help = "warnings"


_Racers = Annotated[list[OnErrorOmit[_Racer]], Field(max_length=MOST_PLAYERS)]


class _Puzzles(_Lenient):
    who: PlayerId | None = None
    people: dict[
        OnErrorOmit[PlayerId],
        OnErrorOmit[Annotated[PuzzleProgress, AfterValidator(with_known_rules)]],
    ] = {}


class _Lap(_Lenient):
    name: _Name = ""
    start: Annotated[str, Field(max_length=100)] = ""
    moves: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""
    rules: dict[str, Any] = {}


class BrowserStorage(_Lenient):
    """The values of the keys that begin with `paperrace.`."""

    players: _Racers = []
    bench: _Racers = []
    people: Annotated[_Racers, Field(description="In a link or a file.")] = []
    driver: PlayerId | None = None
    puzzles: _Puzzles = _Puzzles()
    lessons: list[OnErrorOmit[Movement]] = []

    @property
    def racing(self) -> list[str]:
        return [each.id for each in self.players[:CARS] if not each.bot]

    @property
    def bots(self) -> list[Opponent]:
        return [Opponent(each.id, each.bot, each.car) for each in self.players[:CARS] if each.bot]

    def over(self, known: Iterable[Player]) -> list[Player]:
        """The game then knew only those with results, as they were at their last try.

        Whoever the browser had hidden comes back.
        """
        older = {each.id: each for each in known}
        found = {
            each.id: replace(
                older.get(each.id, Player(each.id)), name=each.name, car=each.car, help=each.help
            )
            for each in (*self.players, *self.bench, *self.people)
            if not each.bot
        }
        found |= {id_: each for id_, each in older.items() if id_ not in found}
        for id_, progress in self.puzzles.people.items():
            solver = Player(id_, help="warnings", puzzles=progress)
            if id_ in found and found[id_].puzzles.reach <= progress.reach:
                found[id_] = replace(found[id_], puzzles=progress)
            elif solver.has_progress:
                found.setdefault(id_, solver)
        learner = Player("", tutorials=tuple(self.lessons))
        return [each.with_progress_of(learner) for each in found.values()]


class MarkedEarlier(BaseModel):
    """What a key `paperrace.marked.TRACK` holds."""

    track: Annotated[str, Field(pattern=r"^own[0-9a-f]{20}$")]
    laps: Annotated[list[OnErrorOmit[_Lap]], Field(max_length=MOST_LAPS)]

    def class_lists(self, _: Words, owner: str) -> Iterator[tuple[ClassList, list[Lap]]]:
        """One for each set of rules, with an id that is the same if it is sent again."""
        lists = defaultdict(list)
        for lap in self.laps:
            lists[_rules_of(lap)].append(
                Lap(name=lap.name or "?", start=lap.start, moves=lap.moves)
            )
        for rules, laps in lists.items():
            list_id = hashlib.sha256(repr((owner, self.track, rules, laps)).encode()).hexdigest()
            name = _("Marked earlier")
            yield (
                ClassList(
                    id=list_id[:12], owner=owner, name=name, track_id=self.track, rules=rules
                ),
                laps,
            )


def _rules_of(lap: _Lap) -> Rules:
    try:
        return rules_from_json(lap.rules)
    except BadInput:
        return Rules()
