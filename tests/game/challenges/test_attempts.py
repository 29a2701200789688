import asyncio
import json

import pypdfium2
import pytest
from in_process import caller, drive, give_up, new_game, stored_database
from support import field_json

from paperrace import Rules
from paperrace.drawing.paper import SheetOptions
from paperrace.game.catalog.bundled import BUNDLED_NAMES
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.game.challenges.campaign.progress import progress_of
from paperrace.game.players.player import Player
from paperrace.game.rooms.seats import HelpUsed
from paperrace.game.runtime.clock import DAY, HOUR, today
from paperrace.game.runtime.errors import Forbidden, NotFound
from paperrace.tracks.recipe import track_of_the_day

ANN = caller("ann")
BOB = caller("bob")
MASHA = Player("m1", "Маша")
FIRST = f"campaign/{STAGES[0].id}/compass"
TODAY = "daily/2026-12-25"


async def first_stage(game, player="m1", movement="compass"):
    return (await progress_of(game.database, ANN, player, movement))["cups"][0]["stages"][0]


async def test_medals_are_each_players_own_under_each_movement_and_outlast_rooms_and_names():
    game = new_game()
    live = await game.attempts.start(ANN, FIRST, MASHA)
    await game.turns.pick(ANN, live.room.id, 1, live.room.course.track.starts[0])
    for dawdle in (1, 0), (0, 0), (-1, 0), (0, 0):
        await game.turns.move(ANN, live.room.id, live.room.revision, dawdle)
    rounds = await drive(game, ANN, live)
    outcome = await game.attempts.outcome(ANN, live.room.id)
    assert (rounds, outcome["medal"], outcome["next"]) == (
        10,
        "silver",
        f"campaign/{STAGES[1].id}/compass",
    )
    with pytest.raises(Forbidden, match="Win gold"):
        await game.attempts.start(ANN, FIRST, MASHA, "perfect")

    await game.people.change(ANN, "m1", name="Мария", help="warnings")
    live = await game.attempts.start(ANN, FIRST, MASHA)
    assert len(live.room.ghost.path) == rounds + 1
    par = await drive(game, ANN, live)
    assert (await game.attempts.outcome(ANN, live.room.id))["best_before"] == rounds

    game.clock.time += 400 * DAY
    upkeep = asyncio.create_task(game.hub.resume_and_purge())
    await asyncio.sleep(0)
    upkeep.cancel()
    with pytest.raises(NotFound):
        await game.hub.open(live.room.id)
    stage = await first_stage(game)
    assert (stage["medal"], stage["best"]["used"].level) == ("star", "warnings")
    assert (await first_stage(game, "other"))["medal"] is None
    assert (await first_stage(game, movement="vector"))["medal"] is None
    assert len((await game.attempts.start(ANN, FIRST, MASHA, "perfect")).room.ghost.path) == par + 1
    assert await game.attempts.under_way(ANN, MASHA.id) == [FIRST]
    assert (await game.attempts.start(ANN, FIRST, MASHA, "none")).room.ghost is None


async def test_the_first_try_of_the_day_counts_and_declares_its_help():
    game = new_game()
    started = await asyncio.gather(*(game.attempts.start(ANN, TODAY, MASHA) for _ in range(2)))
    live = started[0]
    room = live.room.id
    assert started[1] is live
    await game.turns.pick(ANN, room, 1, live.room.course.track.starts[0])
    await game.turns.move(ANN, room, 2, (await game.coaching.advice(ANN, room))["hint"])
    await game.turns.ask_undo(ANN, room, 3)
    assert await game.attempts.start(ANN, TODAY, MASHA) is live
    slow = await drive(game, ANN, live, "learner")
    par = await drive(game, ANN, await game.attempts.start(ANN, TODAY, MASHA))

    daily = await game.daily.of_player(ANN, "2026-12-25", "m1")
    assert (daily["first"]["rounds"], daily["best"], daily["par"]) == (slow, par, par)
    assert daily["first"]["used"] == HelpUsed(hints=1, undos=1)
    assert (len(daily["first"]["squares"]), set(daily["first"]["squares"])) == (slow, {"🟩", "🟨"})


async def test_a_try_cannot_be_changed_advised_in_secret_or_undone_after_the_finish():
    game = new_game()
    live = await game.attempts.start(ANN, FIRST, MASHA)
    room = live.room.id
    await game.turns.pick(ANN, room, 1, live.room.course.track.starts[0])
    for cheat in (
        game.coaching.advice(BOB, room),
        game.turns.stand_in(ANN, room, 2, 0, "champion"),
        game.setup.configure(ANN, room, 2, reference=None, rules=None, hints=True, timer=1),
    ):
        with pytest.raises(Forbidden):
            await cheat
    await drive(game, ANN, live)
    revision = live.room.revision
    for cheat in (
        game.turns.ask_undo(ANN, room, revision),
        game.setup.rematch(ANN, room, revision, new_track=False),
        game.turns.set_help(ANN, room, revision, 0, "rails"),
    ):
        with pytest.raises(Forbidden):
            await cheat
    assert len((await game.profiles.to_file(ANN)).data.split(b'"challenge"')) == 2


async def test_a_file_that_claims_the_days_code_is_no_result_and_loses_the_code():
    game = new_game()
    track = field_json(code=track_of_the_day(today(game.clock, 0)).code, gates=[[[3, 23], [3, 0]]])
    cars = [{"name": "Cheat", "start": [2, 8]}]
    race = {
        "format": "paperrace-race",
        "version": 1,
        "track": track,
        "cars": cars,
        "moves": [[1, 0]],
    }
    url = (await game.uploads.open_file(ANN, json.dumps(race).encode(), ""))["url"]
    assert (await game.hub.open(url.removeprefix("r/"))).room.tag is None
    assert (await game.daily.of_player(ANN, "2026-12-25", "m1"))["history"] == {}
    await game.uploads.open_file(ANN, json.dumps(track).encode(), "")
    assert (await game.my_tracks.listed(ANN))[0]["code"] != track_of_the_day(
        today(game.clock, 0)
    ).code


async def test_a_streak_takes_each_days_own_track_and_a_past_day_keeps_its_track():
    game = new_game()

    async def play(day):
        await drive(game, ANN, await game.attempts.start(ANN, f"daily/2026-12-{day}", MASHA))

    async def christmas():
        return await game.daily.of_player(ANN, "2026-12-25", "m1")

    code = track_of_the_day(today(game.clock, 0)).code
    with pytest.raises(NotFound):
        await play(26)
    await play(25)
    await play(24)
    streaks = [(await christmas())["streak"]]
    game.clock.time += DAY
    streaks.append((await christmas())["streak"])
    await play(26)
    streaks.append((await christmas())["streak"])
    game.clock.time += DAY
    await give_up(game, ANN, await game.attempts.start(ANN, "daily/2026-12-27", MASHA))
    game.clock.time += DAY
    later = await christmas()
    assert [*streaks, later["streak"]] == [1, 1, 2, 0]
    assert later["reference"] == code
    assert {day[-2:]: each["on_the_day"] for day, each in later["history"].items()} == {
        "24": False, "25": True, "26": True, "27": True,
    }  # fmt: skip


@pytest.mark.parametrize(
    "key",
    [
        "",
        "daily/x",
        "daily/1999-01-01",
        "campaign/nowhere/vector",
        f"campaign/{STAGES[0].id}/x",
        "link/x/0",
    ],
)
async def test_an_unknown_challenge_is_not_found(key):
    with pytest.raises(NotFound):
        await new_game().attempts.start(ANN, key, MASHA)


async def test_a_cup_prints_in_the_readers_language_with_each_tracks_laps():

    stage = next(each for each in STAGES if each.laps > 1)
    reader = caller("ann", "ru")
    options = SheetOptions(rules=Rules.preset("family"), language="ru")
    file = await new_game().printing.sheets(
        reader, [f"cup-{stage.id}"], options, kind="pdf", copies=1, answers=False, blank=False
    )
    text = pypdfium2.PdfDocument(file.data)[0].get_textpage().get_text_range()
    for words in (
        reader.words(BUNDLED_NAMES[stage.reference]),
        "2 круга",
        f"Эталон: {stage.targets('compass').par}",
    ):
        assert words in text


async def play_todays(game, utc_offset):
    who = caller("ann", utc_offset=utc_offset)
    daily = await game.daily.of_player(who, "today", "m1")
    await drive(game, who, await game.attempts.start(who, daily["challenge"], MASHA))
    return str(daily["day"]), (await game.daily.of_player(who, "today", "m1"))["streak"]


async def test_two_evenings_running_in_america_make_a_streak():
    game = new_game()
    game.clock.time += 11 * HOUR  # Six in the evening in New York, and then nine.
    assert await play_todays(game, -300) == ("2026-12-25", 1)
    game.clock.time += 27 * HOUR
    assert await play_todays(game, -300) == ("2026-12-26", 2)
    new_york = caller("ann", utc_offset=-300)
    with pytest.raises(NotFound, match="that day yet"):
        await game.attempts.start(new_york, "daily/2026-12-27", MASHA)
    other = new_game(clock=game.clock)
    await other.profiles.from_file(new_york, (await game.profiles.to_file(new_york)).data)
    assert (await other.daily.of_player(new_york, "today", "m1"))["streak"] == 2


@pytest.mark.parametrize(
    ("utc_offset", "hours_later", "day"),
    [(13 * 60, 24, "2026-12-27"), (-8 * 60, 38, "2026-12-26"), (0, 24, "2026-12-26")],
)
async def test_a_stored_streak_goes_on_in_any_time_zone(utc_offset, hours_later, day):
    game = new_game(stored_database("database-2"))
    who = caller("ann", utc_offset=utc_offset)
    game.clock.time += hours_later * HOUR
    assert (await game.daily.of_player(who, "today", "m1"))["streak"] == 1
    assert await play_todays(game, utc_offset) == (day, 2)
    for streak in 2, 0:
        game.clock.time += 24 * HOUR
        assert (await game.daily.of_player(who, "today", "m1"))["streak"] == streak


async def test_the_daily_has_a_first_try_under_each_movement_and_either_keeps_the_streak():
    game = new_game()
    game.clock.time -= DAY
    await drive(game, ANN, await game.attempts.start(ANN, "daily/2026-12-24", MASHA))
    game.clock.time += DAY
    await give_up(game, ANN, await game.attempts.start(ANN, TODAY, MASHA))
    live = await game.attempts.start(ANN, f"{TODAY}/vector", MASHA)
    rounds = await drive(game, ANN, live)
    assert live.room.course.rules.movement == "vector"
    assert (await game.attempts.outcome(ANN, live.room.id))["counts"]
    compass, vector = [
        await game.daily.of_player(ANN, "today", "m1", each) for each in ("compass", "vector")
    ]
    assert (compass["first"]["rounds"], vector["first"]["rounds"]) == (None, rounds)
    assert (compass["streak"], vector["streak"]) == (2, 2)
    assert compass["history"]["2026-12-25"]["rounds"] == rounds
    assert (await game.trophies.of_player(ANN, "m1"))["days"] == 2


@pytest.mark.parametrize("has_moved", [False, True])
async def test_only_a_move_changes_the_date_of_an_unfinished_try(has_moved):
    game = new_game()
    live = await game.attempts.start(ANN, FIRST, MASHA)
    room, began = live.room, game.clock.now()
    if has_moved:
        await game.turns.pick(ANN, room.id, 1, room.course.track.starts[0])
        await game.turns.move(ANN, room.id, live.room.revision, (1, 0))
    game.clock.time += HOUR
    await game.people.change(ANN, MASHA.id, name="Мария", help="warnings")
    (line,) = (await game.setup.listed(ANN)).lines
    assert (line.room.card.drivers, line.room.updated) == (("Мария",), began)
    await drive(game, ANN, live)
    assert await game.database.transaction(
        lambda db: db.execute("SELECT updated FROM rooms").fetchall()
    ) == [(began + HOUR,)]
