import json

import pytest
from in_process import caller, drive, give_up, new_game, stored_database, stored_players
from locations import STORED
from support import field

from paperrace import Rules
from paperrace.core.errors import IllegalMove, TooLarge
from paperrace.game.classroom.class_lists import PaperLap
from paperrace.game.players.player import Player
from paperrace.game.profiles.browser_storage import BrowserStorage
from paperrace.game.puzzles.making import PuzzleRecipe
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.tutorial import start_tutorial

HOME, PHONE, TEACHER = caller("home"), caller("phone"), caller("teacher")
LINKED = caller("home", device="phone")
FIRST, SECOND = (f"campaign/{stage}/compass" for stage in ("first-bend", "full-throttle"))
TODAY = "daily/2026-12-25"


async def add(game, name, who=HOME, **more):
    await game.people.move_in(who, BrowserStorage())
    return (await game.people.add(who, name, **more))["people"][-1]["id"]


async def win(game, player, key=FIRST, who=HOME):
    game.clock.time += 1
    await drive(game, who, await game.attempts.start(who, key, Player(player)))


async def won(game, player, who=HOME):
    trophies = await game.trophies.of_player(who, player)
    return sorted(each["name"] for each in trophies["medals"]), trophies["puzzle_level"]


async def names(game, part="people", who=HOME):
    return [each["name"] for each in (await game.people.view(who))[part]]


async def test_a_second_racer_leaves_the_nameless_first_in_place_and_gets_a_car_of_their_own():
    game = new_game()
    for number in range(6):
        await add(game, f"Child {number}", racing=True)
    view = await game.people.view(HOME)
    assert [each["name"] for each in view["line_up"][:2]] == ["Red", "Child 0"]
    assert len({each["car"] for each in view["people"]}) == 7


async def test_a_newcomer_can_play_at_once_and_the_first_name_takes_that_place():
    game = new_game()
    await game.people.move_in(HOME, BrowserStorage())
    assert await names(game, "line_up", caller("home", "ru")) == ["Красный", "Ученик"]
    await add(game, "Ann")
    assert (await names(game), await names(game, "line_up")) == (["Ann"], ["Ann", "Learner"])


async def test_a_new_name_never_gets_what_the_nameless_player_has_won():
    game = new_game()
    red = (await game.people.move_in(HOME, BrowserStorage()))["picked"]
    await win(game, red)
    ann = await add(game, "Ann")
    assert [(await won(game, each))[0] for each in (red, ann)] == [["First Bend"], []]


async def test_a_try_renames_nobody():
    game = new_game()
    ann = await add(game, "Ann")
    live = await game.attempts.start(HOME, FIRST, Player(ann, "Bob"))
    assert (live.room.seats[0].name, await names(game)) == ("Ann", ["Ann"])


async def test_a_name_that_is_here_or_is_taken_adds_nobody():
    game = new_game()
    await add(game, "Zoë")
    bob = await add(game, "Bob")
    for refused in (
        game.people.add(HOME, " ZOE\u0308"),
        game.people.add(HOME, "Ann  Lee", taken=["ann lee"]),
        game.people.change(HOME, bob, name="zoë"),
    ):
        with pytest.raises(Conflict):
            await refused
    assert await names(game) == ["Zoë", "Bob"]


async def test_the_line_up_follows_the_pick_while_it_has_one_person_and_has_no_car_twice():
    game = new_game()
    ann, bob = await add(game, "Ann", car=3), await add(game, "Bob", car=3)
    assert await names(game, "line_up") == ["Bob", "Learner"]
    await game.people.change(HOME, ann, racing=True)
    await add(game, "Cy")
    line_up = (await game.people.view(HOME))["line_up"]
    assert [(each["name"], each["car"]) for each in line_up] == [
        ("Bob", 3),
        ("Ann", 0),
        ("Learner", 1),
    ]
    assert (await game.people.change(HOME, bob, racing=False))["picked"] == ann
    for _ in range(6):
        await game.people.add_bot(HOME, "pro")
    with pytest.raises(Conflict, match="up to 8"):
        await game.people.change(HOME, bob, racing=True)


@pytest.mark.parametrize("way", ["the page", "a file", "the name"])
async def test_a_removed_player_comes_back_whole(way):
    game = new_game()
    ann = await add(game, "Ann")
    data = (await game.profiles.to_file(HOME)).data
    await win(game, ann)
    await game.people.change(HOME, ann, removed=True)
    assert (await names(game), await names(game, "removed")) == (["Red"], ["Ann"])
    with pytest.raises(Conflict, match="removed"):
        await win(game, ann)
    if way == "the page":
        await game.people.change(HOME, ann, removed=False)
    elif way == "a file":
        await game.profiles.from_file(HOME, data)
    else:
        await game.people.merge(HOME, *(await game.people.add(HOME, "ann"))["namesakes"][0])
    view = await game.people.view(HOME)
    assert (len(view["people"]), view["removed"]) == (1, [])
    assert (await won(game, view["picked"]))[0] == ["First Bend"]


@pytest.mark.parametrize("way", ["link", "file"])
async def test_namesakes_from_two_devices_are_offered_as_one_and_lose_nothing(way):
    game = new_game()
    here, there = await add(game, "Ann"), await add(game, "ANN ", PHONE)
    await game.solving.resume(PHONE, there, level=4)
    await win(game, here)
    await win(game, there, SECOND, PHONE)
    for player, who in (here, HOME), (there, PHONE):
        await win(game, player, TODAY, who)

    async def carry():
        if way == "file":
            await game.profiles.from_file(HOME, (await game.profiles.to_file(PHONE)).data)
        else:
            await game.profiles.follow(PHONE, await game.profiles.share(HOME))

    await carry()
    assert await names(game) == ["Ann", "Ann 2"]
    assert (await game.people.view(HOME))["namesakes"] == [(here, there)]
    await game.people.merge(HOME, here, there)
    both = ["First Bend", "Full Throttle"], 4
    assert await won(game, here) == both
    assert len((await game.daily.of_player(HOME, "today", here))["history"]) == 1
    assert (await game.attempts.start(HOME, TODAY, Player(there))).room.tag.notes["number"] == 3

    saved = (await game.profiles.to_file(HOME)).data
    await game.profiles.disconnect(LINKED)
    await carry()
    assert (await game.profiles.to_file(HOME)).data == saved
    assert await won(game, there, PHONE) == (["Full Throttle"], 4)
    await game.people.separate(HOME, there)
    assert [(await won(game, each))[0] for each in (here, there)] == [[each] for each in both[0]]


async def test_a_disconnected_device_keeps_what_its_own_player_did_and_no_other_name():
    game = new_game()
    here, there = await add(game, "Ann"), await add(game, "Ann", PHONE)
    await add(game, "Bob")
    await game.profiles.follow(PHONE, await game.profiles.share(HOME))
    await game.people.merge(LINKED, here, there)
    await game.people.change(LINKED, here, name="Anna")
    await game.solving.resume(LINKED, here, level=3)
    await win(game, here, who=LINKED)
    await game.profiles.delete(HOME)
    assert await names(game, who=PHONE) == ["Anna"]
    assert await won(game, there, PHONE) == (["First Bend"], 3)


async def test_a_wrong_merge_that_is_undone_is_undone_on_the_linked_device_too():
    game = new_game()
    here, there = await add(game, "Sasha"), await add(game, "Sasha", PHONE)
    await game.profiles.follow(PHONE, await game.profiles.share(HOME))
    await game.people.merge(HOME, here, there)
    await win(game, here)
    await game.people.separate(HOME, there)
    await win(game, here, SECOND)
    await game.profiles.disconnect(LINKED)
    assert (await won(game, there, PHONE))[0] == []


async def test_an_unfinished_try_keeps_its_ghost_and_follows_its_player():
    game = new_game()
    ann = await add(game, "Ann", car=0)
    await win(game, ann)
    live = await game.attempts.start(HOME, FIRST, Player(ann), "none")
    await game.turns.pick(HOME, live.room.id, 1, live.room.course.track.starts[0])
    await game.people.change(HOME, ann, name="Anna", car=5, help="rails")
    room = live.room
    assert (room.race.cars[0].name, room.seats[0].id, room.help) == ("Anna", 5, "rails")
    assert room.outlook.within_rails
    assert (await game.attempts.start(HOME, FIRST, Player(ann))).room.ghost is None


async def test_an_entry_follows_a_new_name_unless_that_would_mix_up_rows():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, ["lesson-adding"], Rules(movement="vector"))
    lap = PaperLap("Cy", "3,4", "1,0 2,0 3,0 4,1 5,2 5,2 5,1")
    await game.class_lists.add_laps(TEACHER, challenge.id, "lesson-adding", [lap])
    ann = await add(game, "Anm")
    await win(game, ann, challenge.course_keys[0])
    await win(game, await add(game, "Bob", PHONE), challenge.course_keys[0], PHONE)
    for name in "Ann", "bob", "cy":
        await game.people.change(HOME, ann, name=name)
        rows = (await game.challenges.table(TEACHER, challenge.id))["rows"]
        assert [row["name"] for row in rows] == ["Ann", "Bob", "Cy"]


async def test_merging_gives_no_fresh_tries_and_takes_no_row_off_a_table():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, ["cup-first-bend"], Rules(), attempts=1)
    key = challenge.course_keys[0]
    ann, anna, new = [await add(game, name) for name in ("Ann", "Anna", "Annie")]
    await give_up(game, HOME, await game.attempts.start(HOME, key, Player(ann)))
    await win(game, anna, key)
    before = await game.challenges.table(TEACHER, challenge.id)
    for other in ann, anna:
        await game.people.merge(HOME, new, other)
    await win(game, new, key)
    assert await game.challenges.table(TEACHER, challenge.id) == before
    await game.challenges.remove(TEACHER, challenge.id, before["rows"][0]["entry"])
    with pytest.raises(Forbidden, match="removed"):
        await win(game, new, key)


async def test_only_first_answers_move_the_level_and_only_their_players():
    game = new_game()
    ann, bob = await add(game, "Ann"), await add(game, "Bob")

    async def answer(seed, *, right):
        puzzle = await game.puzzles.make(HOME, PuzzleRecipe(seed, 1, Rules.preset("vector")))
        move = next(each for each in puzzle.playouts if (each in puzzle.answers) == right)
        view = await game.solving.answer(HOME, ann, seed=seed, level=1, rules="vector", move=move)
        return view["puzzles"].level, view["puzzles"].streak

    steps = [(1, True), (1, True), (3, True), (3, False), (5, False), (5, True)]
    assert [await answer(seed, right=right) for seed, right in steps] == [
        (1, 1), (1, 1), (2, 2), (2, 2), (1, 0), (1, 0),
    ]  # fmt: skip
    assert (await game.solving.resume(HOME, bob))["puzzles"].answers == ()
    with pytest.raises(IllegalMove):
        await game.solving.answer(HOME, ann, seed=1, level=1, rules="vector", move=(99, 0))


async def test_a_players_page_has_their_own_races_and_a_tutorial_is_theirs_alone():
    game = new_game()
    ann, bob = await add(game, "Ann"), await add(game, "Bob")
    seat = Entrant("Ann", player=ann)
    await drive(game, HOME, await start_tutorial(game.setup, HOME, "vector", seat))
    rounds = await drive(
        game, HOME, await game.setup.create(HOME, "cup-first-bend", Rules(), [seat])
    )
    await win(game, ann, TODAY)
    mine, his = [await game.trophies.of_player(HOME, each) for each in (ann, bob)]
    assert (mine["streak"], len(mine["races"]), mine["races"][1]["rounds"]) == (1, 2, rounds)
    assert (his["streak"], his["races"]) == (0, [])
    people = (await game.people.view(HOME))["people"]
    assert [each["tutorials"] for each in people] == [("vector",), ()]


async def test_no_way_passes_the_limit_on_players(monkeypatch):
    monkeypatch.setattr("paperrace.game.players.roster.MOST_PLAYERS", 2)
    game = new_game()
    for who, name in (HOME, "Ann"), (HOME, "Bob"), (PHONE, "Cy"):
        await add(game, name, who)
    for more in (
        game.people.add(HOME, "Di"),
        game.attempts.start(HOME, FIRST, Player("di", "Di")),
        game.profiles.from_file(HOME, (await game.profiles.to_file(PHONE)).data),
        game.people.move_in(HOME, BrowserStorage(bench=[{"id": "di"}])),
    ):
        with pytest.raises(TooLarge, match="up to 2 players"):
            await more
    assert await names(game) == ["Ann", "Bob"]


async def test_a_file_has_the_lowest_version_that_holds_its_players():
    game = new_game()
    ann = await add(game, "Ann")
    versions = [json.loads((await game.profiles.to_file(HOME)).data)["version"]]
    await game.solving.resume(HOME, ann, level=2)
    versions.append(json.loads((await game.profiles.to_file(HOME)).data)["version"])
    assert versions == [1, 2]


async def test_the_first_file_gives_its_players_what_the_browser_remembered():
    document = json.loads((STORED / "players-1.json").read_bytes())
    document["remembered"]["people"].append({"id": "b", "name": "Bob", "car": 2, "help": "rails"})
    document["remembered"]["puzzles"] = {"people": {"m1": {"level": 3, "rules": "nonsense"}}}
    game = new_game()
    own = await add(game, "Own")
    await game.solving.resume(HOME, own, level=5)
    await game.profiles.from_file(HOME, json.dumps(document).encode())
    assert [
        (each.name, each.puzzles.level, each.puzzles.rules, each.tutorials)
        for each in await stored_players(game, HOME)
    ] == [
        ("Own", 5, "classic", ()),
        ("Маша", 3, "classic", ("compass",)),
        ("Bob", 1, "classic", ("compass",)),
    ]


@pytest.mark.parametrize("sample", ["database-6", "players-2.json"])
async def test_the_samples_with_merged_and_removed_players_open_whole(sample):
    game = new_game(None if "." in sample else stored_database(sample))
    if "." in sample:
        await game.profiles.from_file(HOME, (STORED / sample).read_bytes())
    view = await game.people.move_in(HOME, BrowserStorage())
    ann, _nameless = view["people"]
    assert (await names(game), await names(game, "removed")) == (["Ann", "Teal"], ["Боря"])
    assert (len(ann["ids"]), ann["tutorials"]) == (2, ("vector",))
    assert await won(game, ann["id"]) == (["First Bend", "Full Throttle"], 4)
    assert await won(game, view["removed"][0]["id"]) == (["First Bend"], 1)


async def test_a_file_s_players_are_read_in_any_letter_case():
    game = new_game()
    written = {"ID": "a", "Name": "Ann", "car": None, "help": " RAILS"}
    file = {"format": "paperrace-players", "version": 2, "players": [written]}
    assert (await game.profiles.from_file(HOME, json.dumps(file).encode()))["players"] == 1
    [ann] = await stored_players(game, HOME)
    assert (ann.name, ann.help) == ("Ann", "rails")


async def test_a_link_from_an_older_database_still_brings_what_its_browser_kept():
    database = stored_database("database-2")
    game = new_game(database)
    token = await game.profiles.share(caller("ann"))
    kept = {"people": [{"id": "b", "name": "Bob"}], "puzzles": {"people": {"m1": {"level": 2}}}}
    database.db.execute("UPDATE links SET remembered = ?", (json.dumps(kept),))
    await game.profiles.follow(PHONE, token)
    linked = caller("ann", device="phone")
    await game.people.move_in(linked, BrowserStorage())
    assert await names(game, who=linked) == ["Bob", "Маша"]
    assert (await won(game, "m1", linked))[1] == 2


async def test_a_linked_browsers_own_players_are_moved_in_on_both_sides():
    game = new_game()
    ann = await add(game, "Ann")
    await game.profiles.follow(PHONE, await game.profiles.share(HOME))
    kept = BrowserStorage(players=[{"id": ann, "name": "Old name"}, {"id": "b", "name": "Bob"}])
    await game.people.move_in(LINKED, kept)
    await game.profiles.disconnect(LINKED)
    await game.people.move_in(PHONE, BrowserStorage())
    assert (await names(game), await names(game, who=PHONE)) == (["Ann", "Bob"], ["Bob"])


async def test_unfinished_races_at_one_screen_follow_a_new_name():
    game, rules = new_game(), Rules.preset("family-vector")
    await game.attempts.start(HOME, "campaign/first-bend/vector", Player("leo", "Leo"))
    seats = [Entrant("Leo", player="leo"), Entrant("Guest")]
    here = await game.setup.create(HOME, "cup-first-bend", rules, seats)
    for start in here.room.course.track.starts[:2]:
        await game.turns.pick(HOME, here.room.id, here.room.revision, start)
    await game.turns.move(HOME, here.room.id, here.room.revision, (1, 0))
    far = await game.setup.create(HOME, "cup-first-bend", rules, seats[:1], online=True)
    mailed = await game.messages.create(HOME, "cup-first-bend", rules, seats[0], players=2)
    for name in "Leonid", "guest":
        await game.people.change(HOME, "leo", name=name)
        assert {car.name for car in here.room.race.cars} == {"Leonid", "Guest"}
    assert here.room.race.moves == ((1, 0),)
    assert (far.room.seats[0].name, mailed.room.seats[0].name) == ("Leo", "Leo")


async def test_a_track_is_renamed_once_from_two_tabs():
    game = new_game()
    egg = await game.my_tracks.add(HOME, field(name="Egg"))
    dragon = await game.my_tracks.rename(HOME, egg, " Dragon ")
    with pytest.raises(Conflict, match="renamed or removed meanwhile"):
        await game.my_tracks.rename(HOME, egg, "Moon")
    assert await game.my_tracks.rename(HOME, dragon, "Dragon") == dragon
    assert [each["name"] for each in await game.my_tracks.listed(HOME)] == ["Dragon"]
