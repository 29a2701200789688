"""A challenge: one or more tracks under one set of rules, with a link and a table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.core.rules import Rules
from paperrace.game.challenges.results import Result, best_of
from paperrace.game.rooms.seats import Vectors
from paperrace.game.runtime.errors import Conflict, NotFound

MOST_TRACKS = 10
MOST_ATTEMPTS = 20
MOST_ENTRIES = 1000
LONGEST_TITLE = 60
WINNERS_POINTS = 100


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

    @property
    def course_keys(self) -> list[str]:
        return [f"link/{self.id}/{number}" for number in range(len(self.track_ids))]

    @property
    def paper_owner(self) -> str:
        """Stands in for the browser of everyone whose lap the maker has added from paper."""
        return f"paper/{self.id}"

    def is_closed(self, now: float) -> bool:
        return self.closes is not None and now > self.closes

    def attempt_counts(self, number: int, finished: float) -> bool:
        return (self.attempts is None or number <= self.attempts) and not self.is_closed(finished)


class Entry(NamedTuple):
    id: int
    owner: str
    player: str
    name: str
    car: int
    removed: bool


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


def check_room(entries: Sequence[Entry]) -> None:
    if sum(not each.removed for each in entries) >= MOST_ENTRIES:
        raise Conflict(
            "challenge-full", "This challenge is full: it has {count} entries.", count=MOST_ENTRIES
        )


def table_of(
    challenge: Challenge, entries: Sequence[Entry], results: Sequence[Sequence[Result]]
) -> list[Row]:
    """The rows by place. `results` holds each track's."""
    entries = [entry for entry in entries if not entry.removed]
    # Whoever has driven both on paper and on the screen has one row.
    on_paper = {
        each.name.casefold(): each for each in entries if each.owner == challenge.paper_owner
    }
    on_screen = {each.name.casefold() for each in entries if each.owner != challenge.paper_owner}
    entries = [
        each
        for each in entries
        if each.owner != challenge.paper_owner or each.name.casefold() not in on_screen
    ]
    scores = list(
        zip(*(_scores(challenge, entries, on_paper, each) for each in results), strict=True)
    )
    totals = [sum(score.points for score in each) for each in scores]
    # On one track the moves decide: on a very long one, points could round to the same.
    by_points = _places([-total or None for total in totals])
    rows = [
        Row(entry, each, total, each[0].place if len(each) == 1 else place)
        for entry, each, total, place in zip(entries, scores, totals, by_points, strict=True)
        if total or entry.owner != challenge.paper_owner
    ]
    return sorted(rows, key=lambda row: row.place or MOST_ENTRIES + 1)


def _scores(
    challenge: Challenge,
    entries: Sequence[Entry],
    on_paper: Mapping[str, Entry],
    results: Sequence[Result],
) -> list[Score]:
    """A lap from paper counts whenever it is added. A later one corrects it."""
    counted = defaultdict(list)
    marked = {each.player: each for each in results if each.source == "paper"}
    laps = {name: [marked[each.player]] for name, each in on_paper.items() if each.player in marked}
    for result in results:
        if result.source != "paper" and challenge.attempt_counts(result.number, result.finished):
            counted[result.owner, result.player].append(result)
    attempts = [counted[entry.owner, entry.player] for entry in entries]
    bests = [
        best_of(each + laps.get(entry.name.casefold(), []))
        for entry, each in zip(entries, attempts, strict=True)
    ]
    rounds = [best.drive.rounds if best else None for best in bests]
    fewest = min(filter(None, rounds), default=0)
    return [
        Score(
            best=best,
            attempts=len(each),
            has_finished=best_of(each) is not None,
            has_paper=best_of(laps.get(entry.name.casefold(), [])) is not None,
            place=place,
            points=max(round(WINNERS_POINTS * fewest / took), 1) if took else 0,
        )
        for entry, best, each, took, place in zip(
            entries, bests, attempts, rounds, _places(rounds), strict=True
        )
    ]


def _places(costs: Sequence[int | None]) -> list[int | None]:
    """Counted 1, 1, 3, the lowest first."""
    first_with: dict[int | None, int] = {}
    for place, cost in enumerate(sorted(each for each in costs if each is not None), 1):
        first_with.setdefault(cost, place)
    return [first_with.get(cost) for cost in costs]
