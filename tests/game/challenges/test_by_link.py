import csv
import io

import pytest
from in_process import caller, drive, give_up, new_game

from paperrace import BadInput, Rules
from paperrace.game.campaign.stages import STAGES
from paperrace.game.errors import Conflict, Forbidden
from paperrace.game.results import Player

TEACHER = caller("teacher")
TRACKS = [f"cup-{stage.id}" for stage in STAGES[:2]]
FAMILY = Rules.preset("family")


async def try_it(game, contest, name, level="champion", track=0):
    who = caller(name)
    live = await game.tries.start(who, contest.challenge(track), Player("p", name))
    return await (drive(game, who, live, level) if level else give_up(game, who, live))


async def rows_of(game, contest):
    return (await game.contests.table(TEACHER, contest.id))["rows"]


async def test_200_people_behind_one_address_drive_and_are_ranked():
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS[:1], FAMILY)
    rounds = [
        await try_it(game, contest, f"P{n}", ("champion", "learner")[n % 2]) for n in range(200)
    ]
    rows = await rows_of(game, contest)
    assert [row["scores"][0]["best"]["rounds"] for row in rows] == sorted(rounds)
    assert [row["place"] for row in rows] == [1] * 100 + [101] * 100
    assert len((await game.contests.lines(TEACHER, contest.id, 0))["lines"]) == 200


async def test_only_the_first_tries_count_and_only_until_it_closes():
    game = new_game()
    contest = await game.contests.create(
        TEACHER, TRACKS[:1], FAMILY, tries=2, closes=game.clock.time + 60
    )
    await try_it(game, contest, "Ann", None)
    slow = await try_it(game, contest, "Ann", "learner")
    assert await try_it(game, contest, "Ann") < slow
    late = await game.tries.start(caller("Bob"), contest.challenge(0), Player("p", "Bob"))
    game.clock.time += 61
    await drive(game, caller("Bob"), late)
    await try_it(game, contest, "Too late")
    assert (await game.tries.outcome(caller("Bob"), late.room.id))["counts"] is False
    table = [
        (row["name"], row["place"], row["scores"][0]["tries"])
        for row in await rows_of(game, contest)
    ]
    assert table == [("Ann", 1, 2), ("Bob", None, 0)]
    assert (await rows_of(game, contest))[0]["scores"][0]["best"]["rounds"] == slow
    with pytest.raises(BadInput, match="already passed"):
        await game.contests.create(TEACHER, TRACKS, FAMILY, closes=game.clock.time - 1)


async def test_lines_and_the_fastest_one_are_hidden_until_you_have_driven():
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS, FAMILY, tries=2)

    async def sees(name, track=0):
        return bool((await game.contests.lines(caller(name), contest.id, track))["lines"])

    for track in 0, 1:
        await try_it(game, contest, "Ann", track=track)
    await try_it(game, contest, "Bob", None)
    assert [await sees(name) for name in ("Ann", "Bob", "stranger", "teacher")] == [
        True,
        False,
        False,
        True,
    ]
    await try_it(game, contest, "Bob", "learner")
    assert (await sees("Bob"), await sees("Bob", 1)) == (True, False)
    live = await game.tries.start(caller("Eve"), contest.challenge(0), Player("p", "Eve"))
    await give_up(game, caller("Eve"), live)
    with pytest.raises(Forbidden, match="stays hidden"):
        await game.coaching.review(live.room.id)


async def test_without_help_there_are_no_hints_rails_or_undo():
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS, FAMILY, with_help=False)
    live = await game.tries.start(TEACHER, contest.challenge(0), Player("p", "T", help="rails"))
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
    contest = await game.contests.create(TEACHER, TRACKS, FAMILY)
    par = await try_it(game, contest, "Ann")
    slow = await try_it(game, contest, "Rude", "learner")
    await try_it(game, contest, "Rude", "learner", track=1)
    rude, ann = await rows_of(game, contest)
    assert [rude["points"], ann["points"]] == [round(100 * par / slow) + 100, 100]
    with pytest.raises(Conflict, match="already racing"):
        await game.tries.start(caller("x"), contest.challenge(0), Player("p", " ANN"))
    with pytest.raises(Forbidden):
        await game.contests.remove(caller("Ann"), contest.id, rude["entry"])
    await game.contests.remove(TEACHER, contest.id, rude["entry"])
    assert [(row["name"], row["place"]) for row in await rows_of(game, contest)] == [("Ann", 1)]
    with pytest.raises(Forbidden, match="removed"):
        await try_it(game, contest, "Rude")


@pytest.mark.parametrize(
    ("language", "separator", "heading"), [("en", ",", "Name"), ("ru", ";", "Имя")]
)
async def test_the_spreadsheet_keeps_names_as_text(language, separator, heading):
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS[:1], FAMILY)
    for name in "=1+1", 'Маша; "М", 5', "@x":
        par = await try_it(game, contest, name)
    data = (await game.contests.spreadsheet(caller("teacher", language), contest.id)).data
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert [row[1] for row in rows] == [heading, "'=1+1", 'Маша; "М", 5', "'@x"]
    assert rows[1][2:6] == ["100", str(par), "100", "1"]
    with pytest.raises(Forbidden):
        await game.contests.spreadsheet(caller("@x"), contest.id)


@pytest.mark.parametrize("void", ["removed", "deleted"])
async def test_a_pupil_whose_entry_goes_in_mid_try_is_told_that_the_lap_does_not_count(void):
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS, FAMILY, tries=2)
    live = await game.tries.start(caller("Ann"), contest.challenge(0), Player("p", "Ann"))
    if void == "removed":
        await game.contests.remove(TEACHER, contest.id, (await rows_of(game, contest))[0]["entry"])
    else:
        await game.profiles.delete(TEACHER)
    await drive(game, caller("Ann"), live)
    assert await game.tries.outcome(caller("Ann"), live.room.id) == {
        "void": void,
        "counts": False,
        "next_counts": False,
        "best_before": None,
    }


async def test_removed_entries_make_room_for_others(monkeypatch):
    monkeypatch.setattr("paperrace.game.contest.MOST_ENTRIES", 1)
    game = new_game()
    contest = await game.contests.create(TEACHER, TRACKS[:1], FAMILY)
    await try_it(game, contest, "Rude")
    with pytest.raises(Conflict, match="is full"):
        await try_it(game, contest, "Ann")
    await game.contests.remove(TEACHER, contest.id, (await rows_of(game, contest))[0]["entry"])
    await try_it(game, contest, "Ann")
    assert [row["name"] for row in await rows_of(game, contest)] == ["Ann"]
