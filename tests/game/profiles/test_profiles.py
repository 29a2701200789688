import json
import shutil
import sqlite3
from contextlib import closing

import pypdfium2
import pytest
from in_process import PlainDatabase, caller, drive, new_game, room_ids, stored_players
from locations import STORED
from support import field

from paperrace import BadInput, Rules, load_track
from paperrace.core.errors import TooLarge
from paperrace.drawing.paper import SheetOptions
from paperrace.game.catalog import store as track_store
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.game.challenges.campaign.progress import progress_of
from paperrace.game.players.player import Player
from paperrace.game.profiles import players_file
from paperrace.game.runtime.errors import NotFound

ANN = caller("ann")
TABLET = caller("tablet")
FIRST = f"campaign/{STAGES[0].id}/compass"


async def medals(game, who, player):
    cups = (await progress_of(game.database, who, player, "compass"))["cups"]
    return [stage["medal"] for cup in cups for stage in cup["stages"] if stage["medal"]]


async def with_a_medal(game, who=ANN, player="m1"):
    await drive(game, who, await game.attempts.start(who, FIRST, Player(player, "Маша")))
    await game.my_tracks.add(who, field(name=f"Поле {player}"))


async def test_a_short_reference_is_on_the_sheet_and_opens_the_track():
    game = new_game()
    track_id = await game.my_tracks.add(ANN, field())
    (mine,) = await game.my_tracks.listed(ANN)
    assert (len(mine["code"]), await game.my_tracks.listed(TABLET)) == (9, [])
    assert (await game.shelf.find(TABLET, mine["code"].lower().replace("-", " "))).track == field()
    file = await game.printing.sheets(
        ANN, [track_id], SheetOptions(), kind="pdf", copies=1, answers=False, blank=False
    )
    assert mine["code"] in pypdfium2.PdfDocument(file.data)[0].get_textpage().get_text_range()
    await game.my_tracks.mark(ANN, mine["code"], mine=False)
    assert await game.my_tracks.listed(ANN) == []
    assert (await game.shelf.find(ANN, mine["code"])).reference == track_id
    with pytest.raises(NotFound):
        await new_game().shelf.find(ANN, mine["code"])
    with pytest.raises(BadInput, match="kept in the game where"):
        load_track(mine["code"])


async def test_a_private_link_carries_everything_until_it_is_withdrawn():
    game = new_game()
    await with_a_medal(game)
    await with_a_medal(game, TABLET, "t1")
    older = await game.profiles.share(ANN)
    token = await game.profiles.share(ANN)
    with pytest.raises(NotFound):
        await game.profiles.follow(TABLET, older)
    assert await game.profiles.owner_of("tablet") == "tablet"
    await game.profiles.follow(TABLET, token)
    assert await game.profiles.owner_of("tablet") == "ann"
    assert (await medals(game, ANN, "t1"), len(await game.my_tracks.listed(ANN))) == (["star"], 2)

    await game.profiles.withdraw(ANN)
    assert await game.profiles.owner_of("tablet") == "tablet"
    assert (await medals(game, TABLET, "t1"), await medals(game, TABLET, "m1")) == (["star"], [])
    with pytest.raises(NotFound):
        await game.profiles.follow(TABLET, token)


async def test_a_file_is_read_back_on_another_server_once_and_says_so():
    game = new_game()
    await with_a_medal(game)
    data = (await game.profiles.to_file(ANN)).data
    other = new_game()
    counts = [(await other.profiles.from_file(TABLET, data))["results"] for _ in range(2)]
    assert counts == [1, 0]
    assert (await other.profiles.to_file(TABLET)).data == data
    stage = (await progress_of(other.database, TABLET, "m1", "compass"))["cups"][0]["stages"][0]
    assert (stage["medal"], stage["best"]["source"]) == ("star", "file")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": [[30, 0]]}, "Move 1"),
        ({"start": [0, 0]}, "cannot start"),
        ({"challenge": "daily/2999-01-01"}, "no track for that day"),
        ({"started": 1e300}, "started"),
        ({"used": {"hints": -5}}, "hints"),
    ],
)
async def test_a_forged_result_is_refused_and_nothing_is_added(change, cause):
    document = json.loads((STORED / "players-1.json").read_bytes())
    document["results"][0] |= change
    game = new_game()
    with pytest.raises(BadInput, match=cause):
        await game.profiles.from_file(ANN, json.dumps(document).encode())
    assert (await stored_players(game, ANN), await game.my_tracks.listed(ANN)) == ([], [])


async def test_deleting_leaves_nothing_of_ones_own_and_all_of_others():
    database = PlainDatabase()
    game = new_game(database)
    await with_a_medal(game)
    await with_a_medal(game, TABLET, "t1")
    mine, theirs = [
        await game.challenges.create(who, [f"cup-{STAGES[0].id}"], Rules()) for who in (ANN, TABLET)
    ]
    await drive(
        game, ANN, await game.attempts.start(ANN, theirs.course_keys[0], Player("m1", "Ann"))
    )
    await drive(
        game, TABLET, await game.attempts.start(TABLET, mine.course_keys[0], Player("t1", "T"))
    )
    await game.profiles.share(ANN)
    await game.profiles.delete(ANN)
    assert not [line for line in database.db.iterdump() if "'ann'" in line or '"ann"' in line]
    assert await medals(game, TABLET, "t1") == ["star"]
    assert (await game.challenges.table(TABLET, theirs.id))["rows"] == []


async def test_a_version_1_database_gains_its_players_own_tracks(tmp_path):
    path = shutil.copy(STORED / "database-1.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tracks SET kept = 1")
        (owner,) = db.execute("SELECT owner FROM members").fetchone()
    game = new_game(PlainDatabase(path))
    assert await game.profiles.owner_of(owner) == owner
    assert [each["name"] for each in await game.my_tracks.listed(caller(owner))] == ["Linaria"]


async def test_the_stored_samples_open_whole(tmp_path):
    from_file = new_game()
    await from_file.profiles.from_file(ANN, (STORED / "players-1.json").read_bytes())
    stored = new_game(PlainDatabase(shutil.copy(STORED / "database-2.sqlite3", tmp_path)))
    for game in from_file, stored:
        assert await medals(game, ANN, "m1") == ["star"]
        assert (await game.daily.of_player(ANN, "2026-12-25", "m1"))["streak"] == 1
        assert [each["name"] for each in await game.my_tracks.listed(ANN)] == ["Поле"]
    (challenge,) = await stored.challenges.listed(ANN)
    assert [row["name"] for row in (await stored.challenges.table(ANN, challenge.id))["rows"]] == [
        "Маша"
    ]
    assert await stored.profiles.owner_of("tablet") == "ann"


async def linked_tablet(game):
    await game.profiles.follow(TABLET, await game.profiles.share(ANN))
    return caller("ann", device="tablet")


async def test_a_linked_device_deletes_only_its_own_and_is_disconnected():
    game = new_game()
    await with_a_medal(game)
    await with_a_medal(game, TABLET, "t1")
    await game.challenges.create(ANN, ["cup-first-bend"], Rules())
    linked = await linked_tablet(game)
    before = (await game.profiles.to_file(ANN)).data
    await game.profiles.delete(linked)
    assert await game.profiles.owner_of("tablet") == "tablet"
    assert (await medals(game, TABLET, "t1"), await game.my_tracks.listed(TABLET)) == ([], [])
    assert (await game.profiles.to_file(ANN)).data == before
    assert (len(await game.challenges.listed(ANN)), await game.profiles.is_shared(ANN)) == (1, True)


async def test_what_a_device_made_before_it_was_linked_stays_within_its_reach():
    game = new_game()
    made = await game.challenges.create(TABLET, ["cup-first-bend"], Rules(), attempts=1)
    kid = Player("t1", "Kid")
    await drive(game, TABLET, await game.attempts.start(TABLET, made.course_keys[0], kid))
    begun = await game.attempts.start(TABLET, FIRST, kid)
    linked = await linked_tablet(game)

    assert (await game.challenges.listed(linked), await game.challenges.listed(ANN)) == ([made], [])
    assert b"Kid" in (await game.challenges.spreadsheet(linked, made.id)).data
    assert (await game.challenges.table(linked, made.id))["rows"][0]["player"] == "t1"
    assert (await room_ids(game, linked), await room_ids(game, ANN)) == ([begun.room.id], [])
    assert (await game.attempts.start(linked, made.course_keys[0], kid)).room.tag.notes[
        "number"
    ] == 2
    assert await game.attempts.start(linked, FIRST, kid) is begun
    await drive(game, caller(await game.profiles.owner_of("tablet", begun.room.id)), begun)
    assert await medals(game, linked, "t1") == ["star"]


async def test_a_full_list_takes_no_more_by_any_way_and_its_file_opens(monkeypatch):
    for module in track_store, players_file:
        monkeypatch.setattr(module, "MOST_TRACKS", 2)
    game = new_game()
    await with_a_medal(game, TABLET, "t1")
    for name in "ab":
        await game.my_tracks.add(ANN, field(name=name))
    full = (await game.profiles.to_file(ANN)).data
    for more in (
        game.my_tracks.add(ANN, field(name="c")),
        game.profiles.from_file(ANN, (await game.profiles.to_file(TABLET)).data),
        linked_tablet(game),
    ):
        with pytest.raises(TooLarge, match="holds up to 2 tracks"):
            await more
    assert (await game.profiles.to_file(ANN)).data == full
    for target in game, new_game():
        assert (await target.profiles.from_file(ANN, full))["tracks"] == 2


async def test_no_file_is_saved_that_would_not_open(monkeypatch):
    game = new_game()
    await with_a_medal(game)
    data = (await game.profiles.to_file(ANN)).data
    monkeypatch.setattr(players_file, "MOST_BYTES", len(data))
    assert (await new_game().profiles.from_file(ANN, data))["results"] == 1
    await with_a_medal(game, player="m2")
    with pytest.raises(TooLarge, match="A file holds up to"):
        await game.profiles.to_file(ANN)


async def test_a_linked_device_keeps_what_its_own_player_wins_and_nobody_elses():
    game = new_game()
    await with_a_medal(game, TABLET, "t1")
    linked = await linked_tablet(game)
    second = f"campaign/{STAGES[1].id}/compass"
    for player in "t1", "m1":
        await drive(game, linked, await game.attempts.start(linked, second, Player(player, player)))
    await game.profiles.delete(ANN)
    assert [await medals(game, TABLET, player) for player in ("t1", "m1")] == [["star"] * 2, []]


async def test_named_rules_go_through_the_file_and_the_stored_sample_has_them():
    sets = [("Наши", '{"preset":"vector","max_speed":3,"name":"Наши"}')]
    saved = (await new_game().profiles.to_file(ANN, sets)).data
    for data in saved, (STORED / "players-1-named-rules.json").read_bytes():
        assert (await new_game().profiles.from_file(ANN, data))["rule_sets"] == sets
