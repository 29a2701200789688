"""What travels with a browser: its players, their results, and its tracks.

There may be a great deal, so it is read and stored a little at a time, between others' moves.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from paperrace.game.catalog import store as track_store
from paperrace.game.catalog.store import StoredTrack
from paperrace.game.challenges import store as result_store
from paperrace.game.challenges.results import Player, Result, travels
from paperrace.game.profiles.players_file import BATCH
from paperrace.game.profiles.store import devices_of, owner_of
from paperrace.game.runtime.ports import Clock, Database

_BATCH_BYTES = 2**19


class Belongings(NamedTuple):
    players: Sequence[Player]
    results: Sequence[Result]
    tracks: Sequence[StoredTrack]
    """The oldest first."""
    courses: Mapping[str, StoredTrack] = {}
    """The tracks of the results, by id, where they may not be stored yet."""


async def belongings_of(database: Database, owner: str) -> Belongings:
    mine = []
    for track_id in await database.transaction(track_store.my_track_ids, owner):
        if document := await database.transaction(track_store.document_of, track_id):
            mine.append(StoredTrack(track_id, document))
    players = await database.transaction(result_store.players_of, owner)
    return Belongings(players, await _results_of(database, owner), mine[::-1])


async def take_in(database: Database, clock: Clock, owner: str, new: Belongings) -> int:
    """Add what the owner lacks, after their own attempts. Returns how many results were new.

    If it is cut short, doing it again adds the rest.
    """
    await database.transaction(track_store.check_list_has_room, owner, new.tracks)
    had = set(map(_key, await _results_of(database, owner)))
    missing = [each for each in new.results if _key(each) not in had]

    def add_players(db: Connection, batch: Sequence[Player]) -> None:
        for player in batch:
            result_store.add_player_if_new(db, owner, player)

    def add_results(db: Connection, batch: Sequence[Result]) -> None:
        for track_id in new.courses.keys() & {each.track_id for each in batch}:
            track_store.put_track(db, new.courses[track_id], owner, clock.now())
        for result in batch:
            result_store.add_result(db, replace(result, owner=owner))

    for first in range(0, len(new.players), BATCH):
        await database.transaction(add_players, new.players[first : first + BATCH])
    for first in range(0, len(missing), BATCH):
        await database.transaction(add_results, missing[first : first + BATCH])
    for some in _in_batches(new.tracks):
        await database.transaction(track_store.add_to_mine, owner, some, clock.now())
    return len(missing)


def pass_on(db: Connection, result: Result) -> None:
    """Give a new result to the linked browsers whose it is too.

    The device may have followed a private link since it began the attempt. And one that came with
    this player keeps their medals when it is disconnected.
    """
    if not travels(result.course_key):
        return
    devices = devices_of(db, result.owner)
    came_with = (each for each in devices if result_store.has_player(db, each, result.player))
    for owner in {owner_of(db, result.owner), *came_with} - {result.owner}:
        result_store.add_result(db, replace(result, owner=owner))


def _key(result: Result) -> tuple[str, str, float]:
    return result.course_key, result.player, result.started


async def _results_of(database: Database, owner: str) -> list[Result]:
    found = []
    after = 0
    while rows := await database.transaction(result_store.result_documents, owner, after, BATCH):
        found += [result_store.read_result(document) for _id, document in rows]
        after = rows[-1][0]
    return [each for each in found if travels(each.course_key)]


def _in_batches(stored: Sequence[StoredTrack]) -> Iterator[list[StoredTrack]]:
    batch: list[StoredTrack] = []
    for each in stored:
        batch.append(each)
        if len(batch) == BATCH or sum(len(one.document) for one in batch) > _BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch
