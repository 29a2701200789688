import csv
import io

import pytest
from in_process import caller, drive, give_up, new_game

from paperrace import BadInput, Rules
from paperrace.game.challenges.campaign.cups import STAGES
from paperrace.game.players.player import Player
from paperrace.game.runtime.errors import Conflict, Forbidden

TEACHER = caller("teacher")
TRACKS = [f"cup-{stage.id}" for stage in STAGES[:2]]
FAMILY = Rules.preset("family")


async def try_it(game, challenge, name, level="champion", track=0):
    who = caller(name)
    live = await game.attempts.start(who, challenge.course_keys[track], Player("p", name))
    return await (drive(game, who, live, level) if level else give_up(game, who, live))


async def rows_of(game, challenge):
    return (await game.challenges.table(TEACHER, challenge.id))["rows"]


async def test_200_people_behind_one_address_drive_and_are_ranked():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS[:1], FAMILY)
    rounds = [
        await try_it(game, challenge, f"P{n}", ("champion", "learner")[n % 2]) for n in range(200)
    ]
    rows = await rows_of(game, challenge)
    assert [row["scores"][0]["best"]["rounds"] for row in rows] == sorted(rounds)
    assert [row["place"] for row in rows] == [1] * 100 + [101] * 100
    assert len((await game.challenges.lines(TEACHER, challenge.id, 0))["lines"]) == 200


async def test_only_the_first_tries_count_and_only_until_it_closes():
    game = new_game()
    challenge = await game.challenges.create(
        TEACHER, TRACKS[:1], FAMILY, attempts=2, closes=game.clock.time + 60
    )
    await try_it(game, challenge, "Ann", None)
    slow = await try_it(game, challenge, "Ann", "learner")
    assert await try_it(game, challenge, "Ann") < slow
    late = await game.attempts.start(caller("Bob"), challenge.course_keys[0], Player("p", "Bob"))
    game.clock.time += 61
    await drive(game, caller("Bob"), late)
    await try_it(game, challenge, "Too late")
    assert (await game.attempts.outcome(caller("Bob"), late.room.id))["counts"] is False
    table = [
        (row["name"], row["place"], row["scores"][0]["tries"])
        for row in await rows_of(game, challenge)
    ]
    assert table == [("Ann", 1, 2), ("Bob", None, 0)]
    assert (await rows_of(game, challenge))[0]["scores"][0]["best"]["rounds"] == slow
    with pytest.raises(BadInput, match="already passed"):
        await game.challenges.create(TEACHER, TRACKS, FAMILY, closes=game.clock.time - 1)


async def test_lines_and_the_fastest_one_are_hidden_until_you_have_driven():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS, FAMILY, attempts=2)

    async def sees(name, track=0):
        return bool((await game.challenges.lines(caller(name), challenge.id, track))["lines"])

    for track in 0, 1:
        await try_it(game, challenge, "Ann", track=track)
    await try_it(game, challenge, "Bob", None)
    assert [await sees(name) for name in ("Ann", "Bob", "stranger", "teacher")] == [
        True,
        False,
        False,
        True,
    ]
    await try_it(game, challenge, "Bob", "learner")
    assert (await sees("Bob"), await sees("Bob", 1)) == (True, False)
    live = await game.attempts.start(caller("Eve"), challenge.course_keys[0], Player("p", "Eve"))
    await give_up(game, caller("Eve"), live)
    with pytest.raises(Forbidden, match="stays hidden"):
        await game.coaching.review(live.room.id)


async def test_without_help_there_are_no_hints_rails_or_undo():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS, FAMILY, with_help=False)
    live = await game.attempts.start(
        TEACHER, challenge.course_keys[0], Player("p", "T", help="rails")
    )
    await game.turns.pick(TEACHER, live.room.id, 1, live.room.course.track.starts[0])
    assert live.room.help == "none"
    for cheat in (
        game.coaching.advice(TEACHER, live.room.id),
        game.turns.ask_undo(TEACHER, live.room.id, 2),
    ):
        with pytest.raises(Forbidden):
            await cheat


async def test_a_championship_adds_points_and_the_maker_alone_removes_an_entry():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS, FAMILY)
    par = await try_it(game, challenge, "Ann")
    slow = await try_it(game, challenge, "Rude", "learner")
    await try_it(game, challenge, "Rude", "learner", track=1)
    rude, ann = await rows_of(game, challenge)
    assert [rude["points"], ann["points"]] == [round(100 * par / slow) + 100, 100]
    with pytest.raises(Conflict, match="already racing"):
        await game.attempts.start(caller("x"), challenge.course_keys[0], Player("p", " ANN"))
    with pytest.raises(Forbidden):
        await game.challenges.remove(caller("Ann"), challenge.id, rude["entry"])
    await game.challenges.remove(TEACHER, challenge.id, rude["entry"])
    assert [(row["name"], row["place"]) for row in await rows_of(game, challenge)] == [("Ann", 1)]
    with pytest.raises(Forbidden, match="removed"):
        await try_it(game, challenge, "Rude")


@pytest.mark.parametrize(
    ("language", "separator", "heading"), [("en", ",", "Name"), ("ru", ";", "Имя")]
)
async def test_the_spreadsheet_keeps_names_as_text(language, separator, heading):
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS[:1], FAMILY)
    for name in "=1+1", 'Маша; "М", 5', "@x":
        par = await try_it(game, challenge, name)
    data = (await game.challenges.spreadsheet(caller("teacher", language), challenge.id)).data
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert [row[1] for row in rows] == [heading, "'=1+1", 'Маша; "М", 5', "'@x"]
    assert rows[1][2:6] == ["100", str(par), "100", "1"]
    with pytest.raises(Forbidden):
        await game.challenges.spreadsheet(caller("@x"), challenge.id)


@pytest.mark.parametrize("void", ["removed", "deleted"])
async def test_a_pupil_whose_entry_goes_in_mid_try_is_told_that_the_lap_does_not_count(void):
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS, FAMILY, attempts=2)
    live = await game.attempts.start(caller("Ann"), challenge.course_keys[0], Player("p", "Ann"))
    if void == "removed":
        await game.challenges.remove(
            TEACHER, challenge.id, (await rows_of(game, challenge))[0]["entry"]
        )
    else:
        await game.profiles.delete(TEACHER)
    await drive(game, caller("Ann"), live)
    assert await game.attempts.outcome(caller("Ann"), live.room.id) == {
        "void": void,
        "counts": False,
        "next_counts": False,
        "best_before": None,
    }


async def test_removed_entries_make_room_for_others(monkeypatch):
    monkeypatch.setattr("paperrace.game.challenges.by_link.challenge.MOST_ENTRIES", 1)
    game = new_game()
    challenge = await game.challenges.create(TEACHER, TRACKS[:1], FAMILY)
    await try_it(game, challenge, "Rude")
    with pytest.raises(Conflict, match="is full"):
        await try_it(game, challenge, "Ann")
    await game.challenges.remove(
        TEACHER, challenge.id, (await rows_of(game, challenge))[0]["entry"]
    )
    await try_it(game, challenge, "Ann")
    assert [row["name"] for row in await rows_of(game, challenge)] == ["Ann"]
