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
from paperrace.game.challenges.results import Result, travels
from paperrace.game.players.player import Player
from paperrace.game.players.store import changing_roster, read_roster
from paperrace.game.profiles.people import placeholder_of, welcome
from paperrace.game.profiles.players_file import BATCH
from paperrace.game.profiles.store import devices_of, disconnect, owner_of
from paperrace.game.runtime.ports import Clock, Database

_BATCH_BYTES = 2**19


class Belongings(NamedTuple):
    players: Sequence[Player]
    results: Sequence[Result]
    tracks: Sequence[StoredTrack]
    """The oldest first."""
    result_tracks: Mapping[str, StoredTrack] = {}
    """The tracks of the results, by id, where they may not be stored yet."""


async def belongings_of(database: Database, owner: str) -> Belongings:
    mine = []
    for track_id in await database.transaction(track_store.my_track_ids, owner):
        if document := await database.transaction(track_store.document_of, track_id):
            mine.append(StoredTrack(track_id, document))
    players = await database.transaction(_players_of, owner)
    return Belongings(players, await _results_of(database, owner), mine[::-1])


async def take_in(database: Database, clock: Clock, owner: str, new: Belongings) -> int:
    """Add what the owner lacks, after their own attempts. Returns how many results were new.

    If it is cut short, doing it again adds the rest.
    """
    await database.transaction(track_store.check_list_has_room, owner, new.tracks)
    had = set(map(_key, await _results_of(database, owner)))
    missing = [each for each in new.results if _key(each) not in had]

    def add_players(db: Connection) -> None:
        with changing_roster(db, owner) as roster:
            welcome(db, owner, roster, new.players)

    def add_results(db: Connection, batch: Sequence[Result]) -> None:
        for track_id in new.result_tracks.keys() & {each.track_id for each in batch}:
            track_store.put_track(db, new.result_tracks[track_id], owner, clock.now())
        for result in batch:
            result_store.add_result(db, replace(result, owner=owner))

    await database.transaction(add_players)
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
    if (owner := owner_of(db, result.owner)) != result.owner:
        result_store.add_result(db, replace(result, owner=owner))
    for device in devices_of(db, result.owner):
        shared = read_roster(db, result.owner)
        with changing_roster(db, device) as own:
            own.separate_as_in(shared)
            came_with = (each for each in shared.ids_of(result.player) if own.find(each))
            if same := next(came_with, None):
                own.take_in(
                    [replace(shared.players.get(result.player, Player(same)), same_as=same)]
                )
                result_store.add_result(db, replace(result, owner=device))


def let_go(db: Connection, device: str) -> None:
    """Disconnect it. The players that it came with keep their names and levels as they now are."""
    if (owner := owner_of(db, device)) == device:
        return
    shared = read_roster(db, owner)
    with changing_roster(db, device) as own:
        own.separate_as_in(shared)
        for person in own.people:
            if now := shared.find(person.id):
                own.put(
                    replace(person.with_progress_of(now), name=now.name, car=now.car, help=now.help)
                )
    disconnect(db, device)


def _players_of(db: Connection, owner: str) -> list[Player]:
    roster = read_roster(db, owner)
    placeholder = placeholder_of(db, owner, roster)
    return [each for each in roster.players.values() if each is not placeholder]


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
