"""A class with no server: each device has a game of its own."""

import json
from dataclasses import replace

import pytest
from in_process import RememberingWorkers, caller, drive, give_up, new_game
from link_fuzz import cut_short, edited, spoiled
from locations import STORED
from visitors import EASY, SHORT

from paperrace.core.errors import PaperraceError
from paperrace.core.rules import Rules
from paperrace.game.challenges.by_link import store
from paperrace.game.challenges.by_link.challenge import Challenge
from paperrace.game.players.player import Player

TEACHER, PUPIL = caller("teacher"), caller("pupil")
RULES = Rules.preset("family-vector")
PUPILS = {"Ann": ["learner", "champion"], "Боб": ["amateur"], "=Cy": [None]}


def device(**limits):
    return new_game(workers=RememberingWorkers(), **limits)


async def set_task(game, tracks=(SHORT,), **more):
    made = await game.challenges.create(TEACHER, tracks, RULES, **{"title": "Week 1"} | more)
    return made.id, await game.tasks.task_text(TEACHER, made.id)


async def attempt(game, who, challenge_id, name, level, number=0):
    player = Player(id=f"id{name.encode().hex()}", name=name, car=len(name))
    live = await game.attempts.start(who, f"link/{challenge_id}/{number}", player)
    await (drive(game, who, live, level) if level else give_up(game, who, live))
    return player.id


async def hand_in(task, name, levels, game=None):
    game = game or device()
    copy = await game.tasks.open_task(PUPIL, task)
    for level in levels:
        player = await attempt(game, PUPIL, copy, name, level)
    return f"https://games.example/#result={await game.tasks.result_text(PUPIL, copy, player)}"


async def collect(game, challenge_id, *links):
    found = await game.tasks.collect(TEACHER, "\n".join(links), challenge_id)
    return [(each["status"], each["message"]) for each in found["receipts"]]


async def test_the_table_the_lines_and_the_csv_are_those_of_a_server():
    server, tablet = device(), device()
    live_id, _ = await set_task(server, [SHORT, EASY], attempts=2)
    task_id, task = await set_task(tablet, [SHORT, EASY], attempts=2)
    links = []
    for name, levels in PUPILS.items():
        for level in levels:
            await attempt(server, caller(name), live_id, name, level)
        links.append(await hand_in(task, name, levels))
    chat = f"[9:02] Ann: here! {links[0]}.\r\n\r\n<{links[1]}>{links[2]}{links[0]}"
    assert [status for status, _ in await collect(tablet, task_id, chat)] == ["added"] * 3 + [
        "known"
    ]
    for ask in (
        lambda game, key: game.challenges.spreadsheet(TEACHER, key),
        lambda game, key: game.challenges.lines(TEACHER, key, 0),
    ):
        assert await ask(tablet, task_id) == await ask(server, live_id)
    table = json.dumps(await tablet.challenges.table(TEACHER, task_id), default=vars)
    there = json.dumps(await server.challenges.table(TEACHER, live_id), default=vars)
    assert table.replace('"link"', '"screen"') == there


async def test_a_later_result_replaces_an_earlier_one_and_a_namesake_gets_a_row_of_her_own():
    tablet, phone = device(), device()
    task_id, task = await set_task(tablet, attempts=2)
    slow = await hand_in(task, "Ann", ["learner"], phone)
    fast = await hand_in(task, "Ann", ["champion"], phone)
    practice = await hand_in(task, "Ann", ["champion"], phone)
    other = await hand_in(task, "ann", ["learner"])
    receipts = await collect(tablet, task_id, slow, fast, slow, practice, other)
    assert [status for status, _ in receipts] == ["added", "added", "known", "known", "added"]
    assert "“ann 2”" in receipts[-1][1]
    first, second = (await tablet.challenges.table(TEACHER, task_id))["rows"]
    assert (first["name"], first["scores"][0]["tries"], second["place"]) == ("Ann", 2, 2)
    await tablet.challenges.remove(TEACHER, task_id, first["entry"])
    assert "removed" in (await collect(tablet, task_id, fast))[0][1]


async def test_a_result_for_another_task_or_under_other_rules_is_refused_by_name():
    tablet = device()
    one, task = await set_task(tablet)
    other, _ = await set_task(tablet, title="Week 2")
    link = await hand_in(task, "Ann", ["pro"])
    assert await collect(tablet, other, link) == [
        ("refused", "Ann: That result is for another task, “Week 1”.")
    ]
    assert "“Week 1”. Open it in the browser" in (await collect(device(), None, link))[0][1]
    changed = replace(await tablet.challenges.find(one), rules=Rules.preset("classic"))
    kept = await tablet.challenges.find(one)
    await tablet.database.transaction(store.put_challenge, changed)
    assert "other rules" in (await collect(tablet, one, link))[0][1]
    await tablet.database.transaction(store.put_challenge, kept)
    assert (await tablet.tasks.collect(TEACHER, link, None))["url"] == f"c/{one}"


async def test_a_copy_is_opened_once_and_gives_none_of_a_makers_powers():
    tablet, phone = device(), device()
    task_id, task = await set_task(tablet)
    assert await tablet.tasks.open_task(TEACHER, task) == task_id
    copy = await phone.tasks.open_task(PUPIL, task)
    assert await phone.tasks.open_task(PUPIL, task) == copy
    for work, words in [
        (phone.tasks.result_text(PUPIL, copy, "nobody"), "Drive first"),
        (phone.challenges.spreadsheet(PUPIL, copy), "Only the maker"),
        (phone.class_lists.of_challenge(PUPIL, copy, SHORT), "Only the maker"),
    ]:
        with pytest.raises(PaperraceError, match=words):
            await work
    assert (await phone.challenges.lines(PUPIL, copy, 0))["hidden"]
    await phone.profiles.delete(PUPIL)
    assert await phone.challenges.listed(PUPIL) == []


async def test_stored_links_open():
    samples, game = json.loads((STORED / "sent-links-1.json").read_bytes()), device()
    copy = await game.challenges.find(await game.tasks.open_task(PUPIL, samples["task"]))
    assert (copy.title, copy.attempts, copy.help, len(copy.track_ids)) == ("5-й «А»", 3, False, 3)
    own = Challenge(**vars(copy) | {"id": copy.origin.id, "maker": "teacher", "origin": None})
    await game.database.transaction(store.put_challenge, own)
    assert await collect(game, own.id, f"#result={samples['result']}") == [
        ("added", "Аня is in the table.")
    ]
    (row,) = (await game.challenges.table(TEACHER, own.id))["rows"]
    assert [each["best"] and each["best"]["rounds"] for each in row["scores"]] == samples["rounds"]


async def test_damaged_links_get_a_message_and_no_lap_counts_unless_it_drives():
    game = device(rooms_per_hour=10**6, work_burst=10**6)
    task_id, task = await set_task(game, attempts=3)
    text = (await hand_in(task, "Ann", ["champion"])).partition("=")[2]
    unfinished = edited(text, lambda link: link["drives"][0].__setitem__(1, "Bg"))
    links = [f"#result={each}" for each in [*cut_short(text), unfinished]]
    for some in links[:150], links[150:]:
        assert all("cut short" in message for _, message in await collect(game, task_id, *some))
    for some, words in (links[:1] * 201, "limit is 200"), (["hello"], "no result in that"):
        with pytest.raises(PaperraceError, match=words):
            await collect(game, task_id, *some)
    for seed in range(3):
        await collect(game, task_id, *(f"#result={each}" for each in spoiled(text, 200, seed)))
    par = (await game.challenges.tracks(TEACHER, await game.challenges.find(task_id)))[0]["par"]
    rows = (await game.challenges.table(TEACHER, task_id))["rows"]
    assert min(row["scores"][0]["best"]["rounds"] for row in rows if row["place"]) == par
    assert (await game.challenges.spreadsheet(TEACHER, task_id)).data
    refusals = set()
    for each in [*cut_short(task), *spoiled(task, 300)]:
        try:
            await game.tasks.open_task(PUPIL, each)
        except PaperraceError as error:
            refusals.add(error.code)
    assert {"bad-link", "newer-link"} <= refusals


async def test_a_table_that_was_deleted_does_not_come_back_with_its_task():
    _, task = await set_task(device())
    phone = device()
    for name in "Ann", "Bob":
        copy = await phone.tasks.open_task(PUPIL, task)
        await attempt(phone, PUPIL, copy, name, "champion")
        assert [row["name"] for row in (await phone.challenges.table(PUPIL, copy))["rows"]] == [
            name
        ]
        await phone.profiles.delete(PUPIL)


async def test_a_pupils_copy_takes_the_new_name_of_its_task():
    teachers, pupils, teacher, pupil = new_game(), new_game(), caller("t"), caller("p")
    task = await teachers.challenges.create(teacher, ["lesson-adding"], Rules(), title="Old")
    copy = await pupils.tasks.open_task(pupil, await teachers.tasks.task_text(teacher, task.id))
    await teachers.challenges.rename(teacher, task.id, "New")
    await pupils.tasks.open_task(pupil, await teachers.tasks.task_text(teacher, task.id))
    assert [(each.id, each.title) for each in await pupils.challenges.listed(pupil)] == [
        (copy, "New")
    ]
