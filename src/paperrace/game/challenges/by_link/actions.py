"""Making a challenge, and looking at it. Whoever has its link may see its names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from paperrace.core.errors import BadInput, one_line
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.game.catalog import store as track_store
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.by_link import store
from paperrace.game.challenges.by_link.challenge import (
    Challenge,
    Row,
    no_such_challenge,
    table_of,
)
from paperrace.game.challenges.by_link.spreadsheet import table_csv
from paperrace.game.challenges.by_link.view import ChallengeTrack, LinesView, TableView, row_view
from paperrace.game.challenges.paper.store import list_in, put_list
from paperrace.game.challenges.store import results_in
from paperrace.game.players.names import name_key
from paperrace.game.rooms.seats import Vectors
from paperrace.game.runtime.cache import Cache
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.runtime.files import File
from paperrace.game.runtime.ids import new_id
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.language.phrases import track_title

_SCORES_IN_MEMORY = 20_000


@dataclass
class Challenges:
    database: Database
    shelf: Shelf
    clock: Clock
    saves: RateLimiter

    def __post_init__(self) -> None:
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
        attempts: int | None = None,
        closes: float | None = None,
        vectors: Vectors = "off",
    ) -> Challenge:
        if closes is not None and closes <= self.clock.now():
            raise BadInput("closed-already", "The closing time has already passed.")
        self.saves.spend(caller.client)
        tracks = [(await self.shelf.find(caller, each)).track for each in references]
        challenge = Challenge(
            id=new_id(),
            maker=caller.owner,
            title=one_line(title) or caller.words("Challenge"),
            track_ids=(),
            rules=rules,
            help=with_help,
            attempts=attempts,
            closes=closes,
            vectors=vectors,
        )
        return await self.add(caller, challenge, tracks)

    async def add(self, caller: Caller, challenge: Challenge, tracks: Sequence[Track]) -> Challenge:
        """Store it with those tracks."""
        courses = [await self.shelf.course(caller, track, challenge.rules) for track in tracks]
        chosen = [track_store.stored(course.track) for course in courses]
        challenge = replace(challenge, track_ids=tuple(dict.fromkeys(each.id for each in chosen)))

        def add(db: Connection) -> None:
            for each in chosen:
                track_store.put_track(db, each, caller.owner, self.clock.now())
            store.put_challenge(db, challenge)

        await self.database.transaction(add)
        return challenge

    async def find(self, challenge_id: str) -> Challenge:
        return await self.database.transaction(store.read_challenge, challenge_id)

    async def listed(self, caller: Caller) -> list[Challenge]:
        return await self.database.transaction(store.challenges_of, caller.owners)

    async def made(self, caller: Caller) -> list[Challenge]:
        return await self.database.transaction(store.challenges_made_by, caller.owners)

    async def made_on(self, caller: Caller, references: Sequence[str]) -> list[list[Challenge]]:
        """For each track, the caller's own that have just that one."""
        made, found = await self.made(caller), []
        for reference in references:
            ids = set(track_store.ids_of((await self.shelf.find(caller, reference)).track))
            found.append([each for each in made if ids.issuperset(each.track_ids)])
        return found

    async def tracks(self, caller: Caller, challenge: Challenge) -> list[ChallengeTrack]:
        found: list[ChallengeTrack] = []
        for key, track_id in zip(challenge.course_keys, challenge.track_ids, strict=True):
            shelved = await self.shelf.find(caller, track_id)
            best = await self.shelf.solution(caller, shelved, challenge.rules)
            found.append(
                {
                    "challenge": key,
                    "reference": track_id,
                    "name": track_title(caller.words, shelved.track),
                    "size": shelved.track.size,
                    "par": best.par if best else None,
                }
            )
        return found

    async def table(self, caller: Caller, challenge_id: str) -> TableView:
        challenge = await self.find(challenge_id)
        rows = await self.rows(challenge)
        entries = await self.database.transaction(store.entries_in, challenge.id)
        return {
            "closed": challenge.is_closed(self.clock.now()),
            "removed": [
                each.player for each in entries if each.removed and each.owner in caller.owners
            ],
            "rows": [row_view(row, caller.owners) for row in rows],
        }

    async def lines(self, caller: Caller, challenge_id: str, number: int) -> LinesView:
        """Each entry's best line on one track: for its maker, and those who have driven it."""
        challenge = await self.find(challenge_id)
        if not 0 <= number < len(challenge.track_ids):
            raise no_such_challenge()
        scores = [(row.entry, row.scores[number]) for row in await self.rows(challenge)]
        has_driven = any(
            entry.owner in caller.owners
            and (score.has_finished or score.attempts == challenge.attempts)
            for entry, score in scores
        )
        if not (
            has_driven
            or challenge.is_made_by(caller.owners)
            or challenge.is_closed(self.clock.now())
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

    async def remove(self, caller: Caller, challenge_id: str, entry_id: int) -> TableView:
        challenge = await self.made_by(caller, challenge_id)
        await self.database.transaction(store.remove_entry, challenge, entry_id)
        return await self.table(caller, challenge_id)

    async def rename(self, caller: Caller, challenge_id: str, title: str) -> None:
        """A class's list that had its name follows."""
        await self.made_by(caller, challenge_id)
        if not (title := one_line(title)):
            raise BadInput("no-name", "Type a name first.")

        def write(db: Connection) -> None:
            old = store.read_challenge(db, challenge_id)
            for each in store.challenges_made_by(db, caller.owners):
                if each.id != old.id and name_key(each.title) == name_key(title):
                    raise Conflict("title-taken", "You have a challenge of that name already.")
            store.put_challenge(db, replace(old, title=title))
            for track_id in old.track_ids:
                if (found := list_in(db, old.id, track_id)) and found.name == old.title:
                    put_list(db, replace(found, name=title))

        await self.database.transaction(write)

    async def delete(self, caller: Caller, challenge_id: str) -> None:
        challenge = await self.made_by(caller, challenge_id)
        await self.database.transaction(store.delete_challenge, challenge)

    async def spreadsheet(self, caller: Caller, challenge_id: str) -> File:
        challenge = await self.made_by(caller, challenge_id)
        names = [track["name"] for track in await self.tracks(caller, challenge)]
        return File(
            table_csv(caller.words, names, await self.rows(challenge)), challenge.title, "csv"
        )

    async def made_by(self, caller: Caller, challenge_id: str) -> Challenge:
        challenge = await self.find(challenge_id)
        if not challenge.is_made_by(caller.owners):
            raise Forbidden("not-maker", "Only the maker of this challenge can do that.")
        return challenge

    async def rows(self, challenge: Challenge) -> list[Row]:
        """A whole class keeps asking, so a table is worked out once for each change."""

        def read(db: Connection) -> list[Row]:
            results = [results_in(db, key) for key in challenge.course_keys]
            entries = store.entries_in(db, challenge.id)
            return table_of(challenge, entries, results, store.paper_laps(db, challenge))

        revision = await self.database.transaction(store.revision_of, challenge.id)
        return await self._tables.get(
            (challenge.id, revision), lambda: self.database.transaction(read)
        )
