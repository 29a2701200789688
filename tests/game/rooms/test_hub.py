import asyncio
import json
import shutil
import sqlite3
import subprocess
import sys

import pytest
from in_process import ManualClock, NoWorkers, PlainDatabase, caller, new_game, room_ids, settle
from locations import STORED
from support import case_race, field
from visitors import EASY

from paperrace import Race
from paperrace.core.rules import Rules
from paperrace.game.rooms import hub, setup
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.cache import Cache
from paperrace.game.runtime.clock import DAY
from paperrace.game.runtime.errors import Conflict, Forbidden, NotFound, Throttled

ANN = caller("ann")
BOB = caller("bob")


def stored(database, room_id, column):
    """Read behind the game's back, since asking it for a room wakes that room."""
    return database.db.execute(f"SELECT {column} FROM rooms WHERE id = ?", (room_id,)).fetchone()[0]


def test_the_game_loads_no_web_framework_or_pool():
    script = "import sys, paperrace.game.game; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "starlette", "concurrent.futures.process"} & set(loaded)


async def test_bots_race_on_after_a_restart_with_nobody_looking():
    database = PlainDatabase()
    first = new_game(database)
    live = await first.setup.create(ANN, EASY, Rules(), [Entrant(bot="pro")])
    first.hub.close()
    second = new_game(database)
    await settle()
    assert stored(database, live.room.id, "phase") == "picking"
    upkeep = asyncio.create_task(second.hub.resume_and_purge())
    await settle()
    assert stored(database, live.room.id, "phase") == "over"
    upkeep.cancel()


async def test_a_timer_runs_out_by_the_clock_that_the_game_is_handed():
    clock = ManualClock()
    game = new_game(clock=clock)
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")], timer=30)
    for seconds, starts in (29, 0), (1, 1):
        clock.time += seconds
        await settle()
        assert len(live.room.starts) == starts
    assert (live.room.late, live.room.deadline) == (0, clock.time + 30)
    clock.time += 20
    await game.turns.move(ANN, live.room.id, live.room.revision, live.room.race.legal_moves[0])
    assert live.room.deadline == clock.time + 30


async def test_a_room_goes_90_days_after_its_last_change_and_a_kept_track_stays(circuit):
    clock = ManualClock()
    game = new_game(clock=clock)
    kept = await game.my_tracks.add(ANN, circuit)
    await game.shelf.course(ANN, circuit, Rules())
    room = (await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])).room
    upkeep = asyncio.create_task(game.hub.resume_and_purge())
    clock.time += 89 * DAY
    await settle()
    assert (await game.hub.open(room.id)).room == room
    clock.time += 2 * DAY
    await settle()
    with pytest.raises(NotFound):
        await game.hub.open(room.id)
    with pytest.raises(NotFound):
        await game.shelf.find(ANN, room.course.track_id)
    assert (await game.shelf.find(ANN, kept)).track == circuit
    upkeep.cancel()


async def test_a_stranger_cannot_join_a_room_at_one_screen():
    game = new_game()
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
    with pytest.raises(Forbidden):
        await game.setup.join(BOB, live.room.id, Entrant("Bob"))


async def test_a_change_that_cannot_be_stored_is_not_made():
    database = PlainDatabase()
    game = new_game(database)
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
    before = live.room
    database.db.execute("PRAGMA query_only=ON")
    with pytest.raises(sqlite3.OperationalError):
        await game.turns.pick(ANN, before.id, before.revision, before.course.track.starts[0])
    assert live.room is before


async def test_each_browser_lists_only_its_own_rooms():
    game = new_game()
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")], online=True)
    assert await room_ids(game, BOB) == []
    await game.setup.join(BOB, live.room.id, Entrant("Bob"))
    assert await room_ids(game, BOB) == [live.room.id]


async def test_a_crowd_of_watchers_still_lets_a_player_in_and_a_watched_room_stays(monkeypatch):
    monkeypatch.setattr(hub, "_ROOMS_IN_MEMORY", 1)
    game = new_game(watchers_per_room=1)
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
    with game.hub.watching(live, BOB), game.hub.watching(live, ANN):
        with pytest.raises(Throttled), game.hub.watching(live, BOB):
            pass
        await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
        assert await game.hub.open(live.room.id) is live


async def test_a_limit_that_ran_out_comes_back_with_time():
    game = new_game(rooms_per_hour=1)
    await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
    with pytest.raises(Throttled):
        await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])
    game.clock.time += 3600
    assert (await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")])).room.revision == 1


async def test_the_view_counts_laps_and_the_review_waits_for_the_finish():
    game = new_game()
    race = case_race("two-laps")
    views = []
    for left in 14, 2:
        live = await game.setup.create_from(ANN, race.undo(left))
        views.append(json.loads(live.news()))
    assert [view["cars"][0]["lap"] for view in views] == [1, 2]
    with pytest.raises(Conflict):
        await game.coaching.review(live.room.id)


async def test_a_version_1_database_opens_whole(tmp_path):
    game = new_game(PlainDatabase(shutil.copy(STORED / "database-1.sqlite3", tmp_path)))
    room = (await game.hub.open("versiononeid")).room
    assert [seat.name for seat in room.seats] == ["Маша", "Bob"]
    assert (room.phase, room.race.round, room.course.track.code) == ("racing", 3, EASY)
    assert await room_ids(game, caller(room.host)) == [room.id]


async def test_a_stored_room_without_a_newer_field_gets_its_default():
    database = PlainDatabase()
    room = (await new_game(database).setup.create(ANN, EASY, Rules(), [Entrant("Ann")])).room
    state = json.loads(stored(database, room.id, "state")) | {"from_the_future": 1}
    for name in "hints", "timer", "late", "undo", "tag":
        del state[name]
    del state["seats"][0]["bot"], state["rules"]["ties"]
    database.db.execute("UPDATE rooms SET state = ?", (json.dumps(state),))
    assert (await new_game(database).hub.open(room.id)).room == room


async def test_a_cache_is_bounded_and_shares_work():
    made = []

    async def make():
        made.append(1)
        await asyncio.sleep(0)
        return "ten chars."

    cache = Cache(25, len)
    await asyncio.gather(*(cache.get(key, make) for key in "aaabc"))
    await cache.get("a", make)
    assert (cache.kept.currsize, len(made)) == (20, 4)
    cache = Cache(5, len)
    assert [await cache.get("too large", make) for _ in range(2)] == ["ten chars."] * 2
    assert len(made) == 5


async def test_visitors_who_come_together_are_offered_the_same_tracks():
    game = new_game()
    first = game.shelf.gallery_seed()
    game.clock.time += 60
    assert game.shelf.gallery_seed() == first
    game.clock.time += 61
    assert game.shelf.gallery_seed() != first


class HeldWorkers(NoWorkers):
    """While `go` is clear, work waits."""

    def __init__(self):
        self.go = asyncio.Event()
        self.go.set()

    async def run(self, job, *args, **_):
        await self.go.wait()
        return job(*args)

    async def run_here(self, job):
        return await self.run(job)


@pytest.mark.parametrize("pending", ["a hint", "a move", "opening it"])
async def test_a_deleted_room_stays_deleted_whatever_was_under_way(pending):
    database = PlainDatabase()
    live = await new_game(database).setup.create_from(ANN, Race.start(field()))
    room = live.room
    workers = HeldWorkers()
    game = new_game(database, workers=workers)
    if pending != "opening it":
        await game.hub.open(room.id)
        game.shelf._tables.kept.clear()
    workers.go.clear()
    task = asyncio.create_task(
        game.coaching.advice(ANN, room.id)
        if pending == "a hint"
        else game.turns.move(ANN, room.id, room.revision, (1, 0))
    )
    await settle()
    await game.profiles.delete(ANN)
    workers.go.set()
    with pytest.raises((Conflict, NotFound)):
        await task
    with pytest.raises(NotFound):
        await game.hub.open(room.id)
    assert database.db.execute("SELECT count(*) FROM rooms").fetchone() == (0,)


async def test_a_room_in_the_middle_of_a_change_stays_in_memory(monkeypatch):
    monkeypatch.setattr(hub, "_ROOMS_IN_MEMORY", 1)
    workers = HeldWorkers()
    game = new_game(workers=workers)
    lobby = await game.setup.create(ANN, EASY, Rules(), [], online=True)
    live = await game.setup.create_from(ANN, Race.start(field()))
    workers.go.clear()
    move = asyncio.create_task(game.turns.move(ANN, live.room.id, 1, (1, 0)))
    await settle()
    assert await game.hub.open(lobby.room.id) is not lobby
    workers.go.set()
    seen = await game.hub.open(live.room.id)
    await move
    assert seen.room.race.moves == ((1, 0),)


async def test_every_race_is_on_some_page_of_the_list_and_ones_turn_comes_first(monkeypatch):
    monkeypatch.setattr(setup, "ROOMS_ON_A_PAGE", 2)
    game = new_game()
    made = [await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")], online=True)]
    await game.setup.draw_lots(ANN, made[0].room.id, 1)
    made += [await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")]) for _ in range(4)]
    pages = [await game.setup.listed(ANN, number) for number in (1, 2, 3)]
    assert [page.has_more for page in pages] == [True, True, False]
    assert [line.room.id for page in pages for line in page.lines] == [
        live.room.id for live in (made[0], *made[:0:-1])
    ]


async def test_a_move_that_was_under_way_does_not_bring_back_the_name_of_one_who_deleted():
    workers = HeldWorkers()
    database = PlainDatabase()
    game = new_game(database, workers=workers)
    live = await game.setup.create(ANN, EASY, Rules(), [Entrant("Ann")], online=True)
    await game.setup.join(BOB, live.room.id, Entrant("Robert"))
    workers.go.clear()
    drawing = asyncio.create_task(game.setup.draw_lots(ANN, live.room.id, live.room.revision))
    await settle()
    await game.profiles.delete(BOB)
    workers.go.set()
    with pytest.raises(Conflict):
        await drawing
    assert "Robert" not in "".join(database.db.iterdump())
