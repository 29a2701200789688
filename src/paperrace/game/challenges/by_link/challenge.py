"""A challenge: one or more tracks under one set of rules, with a link and a table."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.core.rules import Rules
from paperrace.game.challenges.paper.class_list import Lap
from paperrace.game.challenges.results import Drive, Result, best_of
from paperrace.game.players.names import name_key
from paperrace.game.players.player import CARS
from paperrace.game.rooms.seats import HelpUsed, Vectors
from paperrace.game.runtime.errors import Conflict, NotFound

MOST_TRACKS = 10
MOST_ATTEMPTS = 20
MOST_ENTRIES = 1000
LONGEST_TITLE = 60
WINNERS_POINTS = 100


@dataclass(frozen=True)
class Origin:
    """The teacher's challenge, of which a pupil's device has a copy."""

    id: str
    terms: str
    """Stands for the tracks and the rules that it then had."""


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: str
    maker: str
    title: str
    track_ids: tuple[str, ...]
    rules: Rules
    help: bool = True
    attempts: int | None = None
    """How many count on each track. None is all."""
    closes: float | None = None
    vectors: Vectors = "off"
    origin: Origin | None = None
    """With this, `maker` only keeps the copy, and has none of a maker's powers."""

    def is_made_by(self, owners: Sequence[str]) -> bool:
        return self.maker in owners and not self.origin

    @property
    def course_keys(self) -> list[str]:
        return [f"link/{self.id}/{number}" for number in range(len(self.track_ids))]

    def is_closed(self, now: float) -> bool:
        return self.closes is not None and now > self.closes

    def attempt_counts(self, number: int, finished: float) -> bool:
        return (self.attempts is None or number <= self.attempts) and not self.is_closed(finished)


class Entry(NamedTuple):
    id: int
    """Below 0 for someone who has only laps from paper, and so no owner or player."""
    owner: str
    player: str
    name: str
    car: int
    removed: bool = False


@dataclass(frozen=True)
class Score:
    """One entry on one track."""

    best: Result | None
    attempts: int
    """On the screen."""
    has_finished: bool
    """On the screen too: a lap from paper under the same name may be someone else's."""
    has_paper: bool
    place: int | None
    points: int


@dataclass(frozen=True)
class Row:
    entry: Entry
    scores: tuple[Score, ...]
    points: int
    place: int | None


def no_such_challenge() -> NotFound:
    return NotFound("no-challenge", "There is no such challenge.")


def check_not_full(entries: Sequence[Entry]) -> None:
    if sum(not each.removed for each in entries) >= MOST_ENTRIES:
        raise Conflict(
            "challenge-full", "This challenge is full: it has {count} entries.", count=MOST_ENTRIES
        )


def table_of(
    challenge: Challenge,
    entries: Sequence[Entry],
    results: Sequence[Sequence[Result]],
    laps: Sequence[Sequence[Lap]],
) -> list[Row]:
    """The rows by place. `results` and `laps` hold each track's."""
    # Whoever has driven both on paper and on the screen has one row.
    entries = [entry for entry in entries if not entry.removed]
    names = {name_key(each.name) for each in entries}
    on_paper: list[dict[str, Result]] = [{} for _ in laps]
    for by_name, some in zip(on_paper, laps, strict=True):
        for lap in some:
            if lap.id and lap.mark and lap.mark.is_sound:
                name = name_key(lap.name)
                by_name[name] = _from_paper(lap.mark.drive)
                if name not in names:
                    names.add(name)
                    car = hashlib.sha256(name.encode()).digest()[-1] % CARS
                    entries.append(Entry(-lap.id, "", "", lap.name, car))
    by_track = (_scores(challenge, entries, *each) for each in zip(on_paper, results, strict=True))
    scores = list(zip(*by_track, strict=True))
    totals = [sum(score.points for score in each) for each in scores]
    # On one track the moves decide: on a very long one, points could round to the same.
    by_points = _places([-total or None for total in totals])
    rows = [
        Row(entry, each, total, each[0].place if len(each) == 1 else place)
        for entry, each, total, place in zip(entries, scores, totals, by_points, strict=True)
    ]
    return sorted(rows, key=lambda row: row.place or math.inf)


def _from_paper(drive: Drive) -> Result:
    return Result(
        course_key="",
        track_id="",
        owner="",
        player="",
        number=1,
        started=0,
        finished=0,
        drive=drive,
        par=None,
        used=HelpUsed(),
        source="paper",
    )


def _scores(
    challenge: Challenge,
    entries: Sequence[Entry],
    on_paper: Mapping[str, Result],
    results: Sequence[Result],
) -> list[Score]:
    """A lap from paper counts whenever it is marked."""
    counted = defaultdict(list)
    for result in results:
        if challenge.attempt_counts(result.number, result.finished):
            counted[result.owner, result.player].append(result)
    attempts = [counted[entry.owner, entry.player] for entry in entries]
    laps = [on_paper.get(name_key(entry.name)) for entry in entries]
    bests = [
        best_of([*each, lap] if lap else each) for each, lap in zip(attempts, laps, strict=True)
    ]
    rounds = [best.drive.rounds if best else None for best in bests]
    fewest = min(filter(None, rounds), default=0)
    return [
        Score(
            best=best,
            attempts=sum(result.stands_for for result in each),
            has_finished=best_of(each) is not None,
            has_paper=lap is not None,
            place=place,
            points=max(round(WINNERS_POINTS * fewest / took), 1) if took else 0,
        )
        for lap, best, each, took, place in zip(
            laps, bests, attempts, rounds, _places(rounds), strict=True
        )
    ]


def _places(costs: Sequence[int | None]) -> list[int | None]:
    """Counted 1, 1, 3, the lowest first."""
    first_with: dict[int | None, int] = {}
    for place, cost in enumerate(sorted(each for each in costs if each is not None), 1):
        first_with.setdefault(cost, place)
    return [first_with.get(cost) for cost in costs]
