"""Rooms whose people leave, dawdle, double click and come back, on servers that stop."""

import asyncio
import json
import shutil
from contextlib import ExitStack

import pytest
from in_process import ManualClock, PlainDatabase, caller, new_game, room_ids, run_in_a_loop, settle
from locations import STORED
from support import field

from paperrace import BadInput, Race, Rules
from paperrace.core import limits
from paperrace.formats.documents import race_from_json
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.clock import DAY, SystemClock
from paperrace.game.runtime.errors import Conflict, Forbidden, Throttled

TRACK = field(starts=[[2, 8], [2, 10], [2, 12]], gates=[[[8, 23], [8, 0]]])
NAMES = "ann", "bob", "eve"


_TABS = []


@pytest.fixture(autouse=True)
def close_tabs():
    yield

    async def close():
        while _TABS:
            _TABS.pop().close()

    run_in_a_loop(close())


class Table:
    """An online room of Ann (its host), Bob and Eve, in which all are connected."""

    def __init__(self, game):
        self.game = game
        self.tabs = {}

    async def open(self, *, timer=None, start=True):
        track = await self.game.my_tracks.add(caller("ann"), TRACK)
        rules = Rules(movement="vector", max_crash_speed=None)
        self.live = await self.game.setup.create(
            caller("ann"), track, rules, [], online=True, timer=timer
        )
        for name in NAMES:
            await self.game.setup.join(caller(name), self.room.id, Entrant(name))
            self.connect(name)
        if start:
            await self.act("ann", self.game.setup.draw_lots)
            self.order = [seat.name for seat in self.room.seats]
            for name, point in zip(self.order[:-1], TRACK.starts, strict=False):
                await self.act(name, self.game.turns.pick, point)
        return self

    @property
    def room(self):
        return self.live.room

    @property
    def view(self):
        return json.loads(self.live.news())

    def connect(self, name):
        self.tabs[name] = ExitStack()
        _TABS.append(self.tabs[name])
        self.tabs[name].enter_context(self.game.hub.watching(self.live, caller(name)))

    def told(self, name):
        return [each["kind"] for each in self.view["notices"] if each["to"] == name]

    async def act(self, name, action, *arguments, **options):
        await action(caller(name), self.room.id, self.room.revision, *arguments, **options)
        await settle()

    async def play(self, *moves):
        for move in moves:
            await self.act(self.room.active_seat.name, self.game.turns.move, move)

    async def hand_over(self, actor, name, bot="pro"):
        await self.act(actor, self.game.turns.stand_in, NAMES.index(name), bot)

    async def wait(self, seconds):
        await settle()
        self.game.clock.time += seconds
        await settle()


async def test_the_hosts_powers_pass_on_after_30_seconds_until_they_return():
    table = await Table(new_game()).open(start=False)
    table.tabs["ann"].close()
    await table.wait(29)
    with pytest.raises(Forbidden):
        await table.act("bob", table.game.setup.draw_lots)
    await table.wait(1)
    assert (table.view["acting_host"], table.view["away"]) == ("bob", ["ann"])
    with pytest.raises(Forbidden):
        await table.act("eve", table.game.setup.draw_lots)
    await table.act("bob", table.game.setup.draw_lots)
    await table.hand_over("eve", "ann")
    with pytest.raises(Forbidden):
        await table.hand_over("eve", "bob")
    with pytest.raises(Forbidden):
        await table.game.turns.stand_in(
            caller("stranger"), table.room.id, table.room.revision, 0, "learner"
        )
    table.connect("ann")
    assert (table.view["acting_host"], table.told("ann")) == ("ann", ["handed-over"])


async def test_someone_who_is_connected_but_never_moves_counts_as_away_in_the_end():
    table = await Table(new_game()).open()
    await table.wait(119)
    assert table.view["away"] == []
    await table.wait(1)
    assert table.view["away"] == table.order[:1]
    await table.play((1, 0))
    assert table.view["away"] == []


async def test_a_bot_gives_an_owner_who_is_there_time_to_take_their_car_back():
    table = await Table(new_game()).open()
    first = table.order[0]
    await table.hand_over(first, first)
    assert table.room.race.moves == ()
    await table.wait(4)
    assert len(table.room.race.moves) == 1
    await table.hand_over(first, first, None)
    assert not table.room.seats[0].bot


async def test_a_player_retires_out_of_turn_is_not_asked_about_an_undo_and_stays_retired():
    table = await Table(new_game()).open()
    first, second, third = table.order
    await table.act(second, table.game.turns.retire, NAMES.index(second))
    await table.play((1, 0), (1, 0))
    assert table.room.race.moves == ((1, 0), "retire", (1, 0))
    await table.act(first, table.game.turns.ask_undo)
    assert table.view["undo"] == {"asker": first, "waiting": [third], "choices": 3}
    await table.act(third, table.game.turns.vote, True)
    await table.play((1, 1))
    assert table.room.race.moves == ((1, 1), "retire")


async def test_an_undo_lapses_or_is_refused_and_the_clock_waits_for_it():
    table = await Table(new_game()).open(timer=15)
    first, second, _ = table.order
    await table.play((1, 0))
    await table.wait(10)
    await table.act(first, table.game.turns.ask_undo)
    await table.wait(29)
    assert (table.view["deadline"], len(table.room.race.moves)) == (None, 1)
    await table.wait(1)
    assert (table.view["undo"], table.view["deadline"]) == (None, table.game.clock.now() + 5)
    assert table.told(first) == ["undo-lapsed"]
    await table.act(first, table.game.turns.ask_undo)
    await table.act(second, table.game.turns.vote, False)
    assert table.told(first) == ["undo-refused"]


async def test_two_votes_at_once_both_count_and_a_repeated_request_counts_once():
    table = await Table(new_game()).open()
    turns = table.game.turns
    first, *others = table.order
    move = caller(first, request="m"), table.room.id, table.room.revision, (1, 0)
    for _ in range(2):
        await turns.move(*move)
    await table.act(first, turns.ask_undo)
    asked = table.room.revision
    await asyncio.gather(*(turns.vote(caller(name), table.room.id, asked, True) for name in others))
    await turns.move(*move)
    assert table.room.race.moves == ()

    lobby = await table.game.setup.create(
        caller("ann"), table.room.course.track_id, Rules(), [], online=True
    )
    for request in "a", "a", "b":
        await table.game.setup.join(
            caller("ann", request=request), lobby.room.id, Entrant(bot="pro")
        )
    assert len(lobby.room.seats) == 2


async def test_someone_who_is_removed_from_the_lobby_is_told():
    table = await Table(new_game()).open(start=False)
    await table.act("ann", table.game.setup.leave, 1)
    await table.act("eve", table.game.setup.leave, 2)
    assert (table.told("bob"), table.told("eve")) == (["removed"], [])


async def test_a_race_over_days_is_made_faster_again_while_everyone_is_here():
    table = await Table(new_game()).open()
    for timer in DAY, None:
        await table.act(
            "ann", table.game.setup.configure, reference=None, rules=None, hints=True, timer=timer
        )
    assert table.room.timer is None


async def test_a_move_that_was_made_for_someone_is_told_although_a_planned_one_follows():
    table = await Table(new_game()).open(timer=15)
    first, second, third = table.order
    await table.act(second, table.game.turns.plan, NAMES.index(second), (1, 0))
    await table.wait(15)
    assert (table.view["late"], table.room.active_seat.name) == (0, third)
    await table.play((1, 0))
    assert table.told(first) == ["timed-out"]
    await table.play((1, 0))
    assert table.told(first) == []


async def test_in_a_slow_race_nobody_is_replaced_before_their_time_runs_out():
    table = await Table(new_game()).open(timer=DAY)
    for tab in table.tabs.values():
        tab.close()
    await table.play(*[(1, 0)] * table.order.index("bob"))
    await table.wait(DAY - 1)
    listed = [(await table.game.setup.listed(caller(name))).lines[0] for name in NAMES]
    assert [line.room.your_turn for line in listed] == [False, True, False]
    with pytest.raises(Conflict, match="over days"):
        await table.hand_over("ann", "bob")
    with pytest.raises(Conflict, match="over days"):
        await table.act(
            "ann", table.game.setup.configure, reference=None, rules=None, hints=True, timer=1
        )
    await table.wait(1)
    await table.hand_over("ann", "bob")
    assert table.told("bob") == ["timed-out", "handed-over"]


@pytest.mark.parametrize(
    ("before", "moves", "told"), [((1, 0), 2, []), ((1, 1), 1, ["plan-dropped"])]
)
async def test_a_plan_is_secret_and_is_played_only_if_it_leads_to_the_same(before, moves, told):
    table = await Table(new_game()).open()
    first, second, _ = table.order
    seat = NAMES.index(second)
    seen = table.room.revision
    choices = await table.game.turns.choices(caller(second), table.room.id, seat)
    assert [each["to"] for each in choices["targets"]][:2] == [(1, 9), (1, 10)]
    await table.act(second, table.game.turns.plan, seat, (1, -1))
    assert table.view["seats"][1]["plan"] is True
    # The plan has raised the revision, which must not spoil a move that is on its way.
    await table.game.turns.move(caller(first), table.room.id, seen, before)
    await settle()
    assert (len(table.room.race.moves), table.told(second)) == (moves, told)


async def test_reactions_are_a_players_own_and_limited():
    table = await Table(new_game()).open()
    with pytest.raises(Forbidden):
        await table.game.turns.react(caller("bob"), table.room.id, 0, "wow")
    for _ in range(5):
        await table.game.turns.react(caller("bob"), table.room.id, 1, "wow")
    assert [each["emotion"] for each in table.view["reactions"]] == ["wow"] * 5
    with pytest.raises(Throttled):
        await table.game.turns.react(caller("bob"), table.room.id, 1, "wow")


@pytest.mark.parametrize("restart", [True, False], ids=["stopped", "jumped"])
async def test_time_stands_still_while_the_server_is_down_or_its_clock_jumps(restart):
    database = PlainDatabase()
    table = await Table(new_game(database)).open(timer=15)
    upkeep = asyncio.create_task(table.game.hub.resume_and_purge())
    await table.wait(10)
    if restart:
        upkeep.cancel()
        table.game.hub.close()
        table.game = new_game(database, ManualClock())
        table.game.clock.time += 365 * DAY
        upkeep = asyncio.create_task(table.game.hub.resume_and_purge())
    else:
        table.game.clock.jumped = 365 * DAY
    await table.wait(2)
    table.live = await table.game.hub.open(table.room.id)
    assert (table.room.race.moves, table.view["deadline"]) == ((), table.game.clock.now() + 3)
    await table.wait(3600)
    assert len((await table.game.hub.open(table.room.id)).room.race.moves) == 1
    upkeep.cancel()


def test_the_system_clock_does_not_count_a_sleep(monkeypatch):
    times = iter([0, 2, 4, 9000, 9002])
    monkeypatch.setattr("paperrace.game.runtime.clock.time.monotonic", lambda: next(times))
    clock = SystemClock()
    readings = [clock.monotonic() for _ in range(4)]
    monkeypatch.undo()
    assert readings == [2, 4, 9, 11]


async def test_a_full_record_ends_the_race_and_says_so(monkeypatch, cli):
    monkeypatch.setattr(limits, "MOVES", 6)
    table = await Table(new_game()).open()
    assert table.view["may_not_fit"]
    await table.play(*[(0, 0)] * 6)
    assert (table.view["phase"], table.view["full"]) == ("over", True)
    file = await table.game.reports.race_file(caller("ann"), table.room.id, "json")
    assert race_from_json(json.loads(file.data)) == table.room.race
    await table.act("ann", table.game.setup.rematch, new_track=False)
    assert table.view["phase"] == "lobby"
    assert "was stopped" in cli("race", "902-00Q", "--bots", "pro,pro", "-o", "r.json").out


@pytest.mark.parametrize("name", ["\u200b", "\u3164 \u2800", "\u200d\u0301", "\u200f"])
async def test_a_name_must_be_visible_even_in_a_file(name):
    game = new_game()
    with pytest.raises(BadInput, match="Type a name"):
        await game.setup.create(caller("ann"), "cup-first-bend", Rules(), [Entrant(name)])
    live = await game.setup.create_from(caller("ann"), Race.start(TRACK, cars=[name, "a\u202eb\n"]))
    assert [seat.name for seat in live.room.seats] == ["Driver 1", "a\ufffdb"]


async def test_a_stored_race_over_days_keeps_its_deadline_and_its_plan(tmp_path):
    database = PlainDatabase(shutil.copy(STORED / "database-3.sqlite3", tmp_path))
    game = new_game(database)
    game.clock.time += 200 * DAY
    (listed,) = await room_ids(game, caller("bob"))
    live = await game.hub.open(listed)
    assert [seat.plan and seat.plan.move for seat in live.room.seats] == [None, (1, 0), None]
    assert json.loads(live.news())["deadline"] == game.clock.now() + DAY


async def test_a_winner_is_asked_before_the_round_of_their_win_is_replayed():
    table = await Table(new_game()).open()
    winner, second, third = table.order
    await table.act(third, table.game.turns.retire, NAMES.index(third))
    await table.play((1, 0), (1, 0), (2, 0), (2, 0), (3, 0), (1, 0), (2, 0))
    assert table.room.race.places == (1, 2, None)
    await table.act(second, table.game.turns.ask_undo)
    assert table.view["undo"] is None
    await table.act(second, table.game.turns.ask_undo)
    assert table.view["undo"]["waiting"] == [winner]

    # Going away gives no consent, to this request or the next.
    table.tabs[winner].close()
    await table.wait(30)
    assert (table.view["undo"], len(table.room.race.moves)) == (None, 7)
    with pytest.raises(Conflict, match="has finished and is away"):
        await table.act(second, table.game.turns.ask_undo)


async def test_asking_to_undo_again_and_again_does_not_stop_the_clock():
    table = await Table(new_game()).open(timer=15)
    first, second, third = table.order
    await table.play((1, 0))
    for _ in range(6):
        await table.act(first, table.game.turns.ask_undo)
        await table.wait(4)
        if table.room.race.to_move == 2:
            break
        await table.act(second, table.game.turns.vote, False)
    assert (table.room.late, table.room.active_seat.name) == (1, third)
    await table.act(first, table.game.turns.ask_undo)
    assert table.view["deadline"] is None  # In a new turn, the clock waits once more.


@pytest.mark.parametrize("away_for", [30, 20])
async def test_an_undo_does_not_wait_for_someone_who_is_away(away_for):
    table = await Table(new_game()).open()
    first, second, third = table.order
    await table.play((1, 0))
    table.tabs[third].close()
    await table.wait(away_for)
    await table.act(first, table.game.turns.ask_undo)
    await table.act(second, table.game.turns.vote, True)
    assert len(table.room.race.moves) == (away_for < 30)
    await table.wait(30 - away_for)
    assert table.room.race.moves == ()


@pytest.mark.parametrize("away_for", [40, 0])
async def test_a_host_who_has_left_is_away_after_a_restart_until_they_are_seen(away_for):
    database = PlainDatabase()
    table = await Table(new_game(database)).open()
    upkeep = asyncio.create_task(table.game.hub.resume_and_purge())
    await table.hand_over("ann", "ann", "learner")
    table.tabs["ann"].close()
    await table.wait(away_for)
    upkeep.cancel()
    table.game.hub.close()
    table.game = new_game(database)
    table.live = await table.game.hub.open(table.room.id)
    for name in "bob", "eve":
        table.connect(name)
    await table.wait(0 if away_for else 30)
    for _ in range(3):
        assert (table.view["acting_host"], table.view["away"]) == ("bob", ["ann"])
        await table.play((0, 0))
    table.connect("ann")
    assert table.view["acting_host"] == "ann"


async def test_moves_that_a_bot_made_for_someone_are_counted_and_saved():
    table = await Table(new_game()).open(timer=15)
    first, second, third = table.order

    def counts():
        return [seat["used"]["bot_moves"] for seat in table.view["seats"]]

    await table.play((1, 0))
    await table.hand_over(second, second)
    await table.wait(4)
    await table.wait(15)
    await table.hand_over(second, second, None)
    assert counts() == [0, 1, 1]
    file = await table.game.reports.race_file(caller(first), table.room.id, "json")
    assert [car["driver"]["used"]["bot_moves"] for car in json.loads(file.data)["cars"]] == counts()
    await table.act(first, table.game.turns.ask_undo)
    for name in second, third:
        await table.act(name, table.game.turns.vote, True)
    assert counts() == [0, 0, 0]


@pytest.mark.parametrize("leaver", ["ann", "bob"])
async def test_someone_who_deletes_everything_leaves_a_nameless_car_and_the_race_goes_on(leaver):
    table = await Table(new_game()).open()
    game = table.game
    await table.play((1, 0), (1, 0), (1, 0))
    await game.profiles.delete(caller(leaver))
    assert table.live.is_dropped
    table.live = await game.hub.open(table.room.id)
    await settle()
    assert leaver not in table.live.news()
    while table.room.phase != "over":
        await table.play((table.room.race.car.velocity[0] + 1, 0))
    assert table.room.race.places[table.order.index(leaver)] is None
    await table.act(table.room.host, game.setup.rematch, new_track=False)
    assert {seat.name for seat in table.room.seats} == set(NAMES) - {leaver}
    assert [len(await room_ids(game, caller(name))) for name in (leaver, "eve")] == [0, 2]
