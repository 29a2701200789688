"""Tracks by their codes or ids, and what has been worked out about each."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from cachetools import TTLCache

from paperrace.core.errors import BadInput
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.formats.documents import to_bytes, track_to_json
from paperrace.game.catalog import bundled, jobs, store
from paperrace.game.catalog.course import Course
from paperrace.game.catalog.view import NewTrackView, ParView
from paperrace.game.runtime.cache import Cache
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.files import File
from paperrace.game.runtime.ports import Caller, Clock, Database
from paperrace.game.runtime.work import MOST_COST, MeteredWork, cost_of
from paperrace.language.phrases import CHARACTER_NAMES, track_title, worded_name
from paperrace.solver import MovesToGo, Route, Solution, middle_of_the_road
from paperrace.tracks.recipe import Recipe, fresh_seed, with_other_seeds
from paperrace.tracks.short_references import as_short_reference

_MB = 2**20
_SPARE_TABLE_BYTES = 80 * _MB
_TABLE_IDLE_SECONDS = 120
_GALLERY_SECONDS = 120


class Shelved(NamedTuple):
    reference: str
    """The track's code, stored id or bundled name, in its usual spelling."""
    track: Track


_alone = lru_cache(256)(Rules.alone)
"""It is asked for at every move."""


def _table_key(course: Course) -> tuple[str, Rules]:
    return course.track_id, _alone(course.rules)


class Shelf:
    def __init__(self, database: Database, work: MeteredWork, clock: Clock) -> None:
        self._database = database
        self._work = work
        self._generated: Cache[tuple[Track, str]] = Cache(
            200_000, lambda made: 100 + sum(map(len, made[0].road))
        )
        self._solutions: Cache[jobs.Solved] = Cache(
            100_000, lambda solved: 10 + len(solved.best.moves if solved.best else ())
        )
        self._markup: Cache[str] = Cache(16 * _MB, len)
        self._tables: Cache[MovesToGo] = Cache(512 * _MB, lambda table: table.nbytes + _MB // 2)
        self._tables_in_use: TTLCache[Hashable, bool] = TTLCache(
            math.inf, _TABLE_IDLE_SECONDS, clock.monotonic
        )
        self._routes: Cache[Route] = Cache(500_000, lambda route: len(route.points))
        self._gallery: TTLCache[str, int] = TTLCache(1, _GALLERY_SECONDS, clock.monotonic)

    def gallery_seed(self) -> int:
        """Those who come at about one time, as a class does, share their tracks and the work."""
        return self._gallery.setdefault("seed", fresh_seed())

    async def find(self, caller: Caller, reference: str) -> Shelved:
        """By a code, a short reference, a stored id, or the name of a stage or a lesson."""
        if track := bundled.bundled_track(caller.words, reference.lower()):
            return Shelved(reference.lower(), track)
        short = as_short_reference(reference)
        if short or store.is_track_id(reference):

            def read(db: Connection) -> tuple[str, str]:
                track_id = (short and store.track_id_of(db, short)) or reference
                document = store.document_of(db, track_id)
                if document is None:
                    raise NotFound(
                        "no-track",
                        "There is no such track here. A drawn track stays where it was made, "
                        "so ask for its link or its file.",
                    )
                return track_id, document

            track_id, document = await self._database.transaction(read)
            found = await self._work.run_here(lambda: store.parsed(document))
            return Shelved(track_id, bundled.in_language(caller.words, found))
        recipe = Recipe.from_code(reference)
        track, _ = await self._generate(caller, recipe)
        return Shelved(recipe.code, track)

    async def code_of(self, shelved: Shelved) -> str | None:
        """What opens a track in the code box: its code, or else a short reference."""
        if shelved.track.code or not store.is_track_id(shelved.reference):
            return shelved.track.code
        return await self._database.transaction(store.short_reference, shelved.reference)

    async def title(self, caller: Caller, track_id: str, name: str, code: str | None) -> str:
        """For lists, which have a stored track's name and code, and need not read it."""
        if bundled.may_be_bundled(name, code):
            name = (await self.find(caller, track_id)).track.name
        return worded_name(caller.words, name, code)

    async def course(self, caller: Caller, track: Track, rules: Rules) -> Course:
        """The track is stored along with whatever first uses the course."""
        track = bundled.as_stored(track)
        track_id = store.id_of(track)
        best, solvable = await self._solved(caller, Shelved(track_id, track), rules)
        return Course(
            track_id=track_id,
            track=track,
            rules=rules,
            par=best.par if best else None,
            solvable=solvable,
        )

    async def without_false_code(self, caller: Caller, track: Track) -> Track:
        """A file may have been edited and kept its code, which would then open another track."""
        try:
            genuine, _ = await self._generate(caller, Recipe.from_code(track.code or ""))
        except BadInput:
            return replace(track, code=None)
        return track if replace(genuine, name=track.name) == track else replace(track, code=None)

    async def new_track(self, caller: Caller, recipe: Recipe, rules: Rules) -> NewTrackView:
        (code, track), character = await self.made_like(caller, recipe)
        best = await self.solution(caller, Shelved(code, track), rules)
        return {
            "code": code,
            "name": track_title(caller.words, track),
            "character": caller.words(CHARACTER_NAMES[character]),
            "par": best.par if best else None,
        }

    async def made_like(self, caller: Caller, recipe: Recipe) -> tuple[Shelved, str]:
        """The recipe's track and its character, or another seed's if the sheet has no room."""
        for each in with_other_seeds(recipe):
            try:
                track, character = await self._generate(caller, each)
            except BadInput as error:
                if error.code != "no-room":
                    raise
                failure = error
            else:
                return Shelved(each.code, track), character
        raise failure

    async def par(self, caller: Caller, reference: str, rules: Rules) -> ParView:
        best = await self.solution(caller, await self.find(caller, reference), rules)
        return {"par": best.par if best else None, "solvable": best is not None}

    async def solution(self, caller: Caller, shelved: Shelved, rules: Rules) -> Solution | None:
        """None if the track is past the solver."""
        return (await self._solved(caller, shelved, rules)).best

    async def _solved(self, caller: Caller, shelved: Shelved, rules: Rules) -> jobs.Solved:
        reference, track = shelved
        rules.check_fit(track)
        cost = min(cost_of(track.size) * (1 + rules.laps // 10), MOST_COST)
        return await self._solutions.get(
            (reference, rules.alone()),
            lambda: self._work.run(caller, cost, jobs.solved, track, rules),
        )

    async def moves_to_go(self, course: Course) -> MovesToGo:
        key = _table_key(course)
        self._tables_in_use[key] = True
        if key not in self._tables:
            self._drop_idle_tables()
        return await self._tables.get(
            key,
            lambda: self._work.run(
                None, cost_of(course.track.size), MovesToGo, course.track, course.rules
            ),
        )

    def can_spare_table(self, course: Course) -> bool:
        """Whether a race that can do without its table may have it.

        With more races than tables fit, each would push out another's, and make it anew each move.
        """
        if _table_key(course) in self._tables:
            return True
        self._drop_idle_tables()
        return self._tables.kept.currsize <= _SPARE_TABLE_BYTES

    def _drop_idle_tables(self) -> None:
        """So only races that are on can fill the cache."""
        kept = self._tables.kept
        if kept.currsize > _SPARE_TABLE_BYTES:
            for idle in kept.keys() - self._tables_in_use.keys():
                del kept[idle]

    async def route(self, course: Course) -> Route:
        return await self._routes.get(
            course.track_id, lambda: self._work.run(None, 0, middle_of_the_road, course.track)
        )

    async def board(self, caller: Caller | None, shelved: Shelved) -> str:
        """The track as SVG elements, to be put in a page."""
        return await self._drawn(caller, jobs.board_markup, shelved)

    async def thumbnail(self, caller: Caller, reference: str) -> str:
        return await self._drawn(caller, jobs.thumbnail, await self.find(caller, reference))

    async def track_file(self, caller: Caller, reference: str) -> File:
        _, track = await self.find(caller, reference)
        return File(to_bytes(track_to_json(track)), track.name, "json")

    async def _generate(self, caller: Caller, recipe: Recipe) -> tuple[Track, str]:
        return await self._generated.get(
            recipe, lambda: self._work.run(caller, cost_of(recipe.size), jobs.generated, recipe)
        )

    async def _drawn(
        self, caller: Caller | None, job: Callable[[Track], str], shelved: Shelved
    ) -> str:
        return await self._markup.get(
            (job, shelved.reference), lambda: self._work.run(caller, 1, job, shelved.track)
        )
