"""Making a contest, and looking at it. Whoever has its link may see its names."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from paperrace.core.errors import BadInput, printable
from paperrace.core.rules import Rules
from paperrace.game.cache import Cache
from paperrace.game.contest import Contest, Row, Score, table_of
from paperrace.game.contest_csv import table_csv
from paperrace.game.errors import Forbidden, NotFound
from paperrace.game.files import File
from paperrace.game.hub import new_id
from paperrace.game.limits import RateLimiter
from paperrace.game.ports import Caller, Clock, Database
from paperrace.game.results import score_json
from paperrace.game.seats import Vectors
from paperrace.game.shelf import Shelf
from paperrace.game.storage import contests, tracks
from paperrace.game.storage.results import results_in
from paperrace.language.phrases import track_title

Json = dict[str, Any]

_SCORES_IN_MEMORY = 20_000


class Contests:
    def __init__(self, database: Database, shelf: Shelf, clock: Clock, saves: RateLimiter) -> None:
        self._database = database
        self._shelf = shelf
        self._clock = clock
        self._saves = saves
        self._tables: Cache[list[Row]] = Cache(
            _SCORES_IN_MEMORY, lambda rows: 1 + sum(len(row.scores) for row in rows)
        )

    async def create(
        self,
        caller: Caller,
        references: Sequence[str],
        rules: Rules,
        *,
        title: str = "",
        with_help: bool = True,
        tries: int | None = None,
        closes: float | None = None,
        vectors: Vectors = "off",
    ) -> Contest:
        if closes is not None and closes <= self._clock.now():
            raise BadInput("closed-already", "The closing time has already passed.")
        self._saves.spend(caller.client)
        chosen = []
        for reference in references:
            _, track = await self._shelf.find(caller, reference)
            chosen.append(tracks.stored((await self._shelf.course(caller, track, rules)).track))
        contest = Contest(
            id=new_id(),
            maker=caller.owner,
            title=printable(" ".join(title.split())) or caller.words("Challenge"),
            track_ids=tuple(dict.fromkeys(each.id for each in chosen)),
            rules=rules,
            help=with_help,
            tries=tries,
            closes=closes,
            vectors=vectors,
        )

        def add(db: Connection) -> None:
            for each in chosen:
                tracks.put_track(db, each, caller.owner, self._clock.now())
            contests.add_contest(db, contest)

        await self._database.transaction(add)
        return contest

    async def find(self, contest_id: str) -> Contest:
        return await self._database.transaction(lambda db: contests.read_contest(db, contest_id))

    async def listed(self, caller: Caller) -> list[Contest]:
        return await self._database.transaction(lambda db: contests.contests_of(db, caller.owners))

    async def tracks(self, caller: Caller, contest: Contest) -> list[Json]:
        found = []
        for number, track_id in enumerate(contest.track_ids):
            shelved = await self._shelf.find(caller, track_id)
            best = await self._shelf.solution(caller, shelved, contest.rules)
            found.append(
                {
                    "challenge": contest.challenge(number),
                    "reference": track_id,
                    "name": track_title(caller.words, shelved.track),
                    "size": shelved.track.size,
                    "par": best and best.par,
                }
            )
        return found

    async def table(self, caller: Caller, contest_id: str) -> Json:
        contest = await self.find(contest_id)
        rows = await self.rows(contest)
        entries = await self._database.transaction(lambda db: contests.entries_in(db, contest.id))
        return {
            "closed": contest.is_closed(self._clock.now()),
            "removed": [
                each.name for each in entries if each.removed and each.owner in caller.owners
            ],
            "rows": [
                {
                    "entry": row.entry.id,
                    "name": row.entry.name,
                    "car": row.entry.car,
                    "player": row.entry.player if row.entry.owner in caller.owners else None,
                    "on_paper": row.entry.owner == contest.paper_owner,
                    "has_paper": any(score.has_paper for score in row.scores),
                    "place": row.place,
                    "points": row.points,
                    "scores": [*map(_score_json, row.scores)],
                }
                for row in rows
            ],
        }

    async def lines(self, caller: Caller, contest_id: str, number: int) -> Json:
        """Each entry's best line on one track: for its maker, and those who have driven it."""
        contest = await self.find(contest_id)
        if not 0 <= number < len(contest.track_ids):
            raise NotFound("no-challenge", "There is no such challenge.")
        scores = [(row.entry, row.scores[number]) for row in await self.rows(contest)]
        has_driven = any(
            entry.owner in caller.owners and (score.has_finished or score.tries == contest.tries)
            for entry, score in scores
        )
        if not (
            has_driven or contest.maker in caller.owners or contest.is_closed(self._clock.now())
        ):
            return {"hidden": True, "lines": []}
        return {
            "hidden": False,
            "lines": [
                {"entry": entry.id, "car": entry.car, "path": score.best.drive.path}
                for entry, score in scores
                if score.best
            ],
        }

    async def remove(self, caller: Caller, contest_id: str, entry_id: int) -> Json:
        contest = await self.made_by(caller, contest_id)
        await self._database.transaction(lambda db: contests.remove_entry(db, contest, entry_id))
        return await self.table(caller, contest_id)

    async def spreadsheet(self, caller: Caller, contest_id: str) -> File:
        contest = await self.made_by(caller, contest_id)
        names = [track["name"] for track in await self.tracks(caller, contest)]
        return File(table_csv(caller.words, names, await self.rows(contest)), contest.title, "csv")

    async def made_by(self, caller: Caller, contest_id: str) -> Contest:
        contest = await self.find(contest_id)
        if contest.maker not in caller.owners:
            raise Forbidden("not-maker", "Only the maker of this challenge can do that.")
        return contest

    async def rows(self, contest: Contest) -> list[Row]:
        """A whole class keeps asking, so a table is worked out once for each change."""

        def read(db: Connection) -> list[Row]:
            results = [results_in(db, contest.challenge(n)) for n in range(len(contest.track_ids))]
            return table_of(contest, contests.entries_in(db, contest.id), results)

        mark = await self._database.transaction(lambda db: contests.revision_of(db, contest.id))
        return await self._tables.get((contest.id, mark), lambda: self._database.transaction(read))


def _score_json(score: Score) -> Json:
    best = score.best and score_json(score.best)
    return {"best": best, "tries": score.tries, "place": score.place, "points": score.points}
