import asyncio

import pytest
from in_process import caller, drive, new_game, stored_database

from paperrace import Rules
from paperrace.core.errors import BadInput
from paperrace.game.challenges.store import results_in
from paperrace.game.classroom.class_lists import PaperLap
from paperrace.game.classroom.lessons import RULES
from paperrace.game.players.player import Player
from paperrace.game.profiles.browser_storage import MarkedEarlier
from paperrace.game.runtime.errors import Conflict, NotFound

TEACHER = caller("teacher")
TRACK = "lesson-adding"
PAR_LAP = "1,0 2,0 3,0 4,1 5,2 5,2 5,1"
STRAIGHT = "1,0 2,0 3,0"


async def new_list(game, name="5A", rules=RULES, **laps):
    made = await game.class_lists.create(TEACHER, TRACK, rules, name)
    for pupil, moves in laps.items():
        await game.class_lists.keep_lap(TEACHER, made["id"], PaperLap(pupil, "3,4", moves))
    return await game.class_lists.make_challenge(TEACHER, made["id"])


async def table(game, made):
    rows = (await game.challenges.table(TEACHER, made["challenge"]))["rows"]
    return {row["name"]: row["entry"] for row in rows}


def marks(view):
    return {
        lap["name"]: (lap["mark"]["illegal"], lap["mark"]["finished_in"]) for lap in view["laps"]
    }


async def test_two_classes_on_one_lesson_share_nothing():
    game = new_game()
    first = await new_list(game, Ann=PAR_LAP, Bob=PAR_LAP)
    second = await new_list(game, "5B", Ann=PAR_LAP, Cy=STRAIGHT)
    assert [*await table(game, second)] == ["Ann"]
    await game.class_lists.remove_lap(TEACHER, second["id"], first["laps"][0]["id"])
    await game.class_lists.remove_lap(TEACHER, second["id"], second["laps"][0]["id"])
    assert ([*await table(game, first)], await table(game, second)) == (["Ann", "Bob"], {})
    with pytest.raises(Conflict, match="another list"):
        await game.class_lists.show_in(TEACHER, second["id"], first["challenge"])


async def test_the_table_and_the_list_follow_each_other():
    game = new_game()
    made = await new_list(game, Ann=PAR_LAP, Bob=PAR_LAP, Cy=STRAIGHT)
    lists, (ann, _bob, cy) = game.class_lists, made["laps"]
    await lists.keep_lap(TEACHER, made["id"], PaperLap("Anna", "3,4", PAR_LAP), ann["id"])
    await lists.keep_lap(TEACHER, made["id"], PaperLap("Cy", "3,4", PAR_LAP), cy["id"])
    rows = await table(game, made)
    assert [*rows] == ["Anna", "Bob", "Cy"]
    await game.challenges.remove(TEACHER, made["challenge"], rows["Bob"])
    assert [*marks(await lists.view(TEACHER, made["id"]))] == ["Anna", "Cy"]
    await lists.show_in(TEACHER, made["id"], None)
    assert await table(game, made) == {}
    await lists.show_in(TEACHER, made["id"], made["challenge"])
    assert [*await table(game, made)] == ["Anna", "Cy"]
    await lists.delete(TEACHER, made["id"])
    assert await table(game, made) == {}


async def test_a_lap_never_takes_another_pupils_place():
    game = new_game()
    made = await new_list(game, **{"Ann Lee": PAR_LAP, "Bob": PAR_LAP})
    lap = PaperLap("ann  LEE", "3,4", STRAIGHT)
    for lap_id, refusal in (None, Conflict), (made["laps"][1]["id"], Conflict), (99, NotFound):
        with pytest.raises(refusal):
            await game.class_lists.keep_lap(TEACHER, made["id"], lap, lap_id)
    assert await game.class_lists.view(TEACHER, made["id"]) == made
    await game.attempts.start(caller("a"), f"link/{made['challenge']}/0", Player("a", "ann   lee"))
    assert [*await table(game, made)] == ["ann lee", "Bob"]


async def test_new_rules_judge_every_lap_again_and_the_challenge_takes_them():
    game = new_game()
    made = await new_list(game, rules=Rules(), Ann=PAR_LAP)
    assert (marks(made), await table(game, made)) == ({"Ann": (4, None)}, {})
    await asyncio.gather(
        game.class_lists.keep_lap(TEACHER, made["id"], PaperLap("Bob", "3,4", PAR_LAP)),
        game.class_lists.change(TEACHER, made["id"], name="6A", rules=RULES),
    )
    view = await game.class_lists.view(TEACHER, made["id"])
    assert marks(view) == {"Ann": (None, 7), "Bob": (None, 7)}
    challenge = await game.challenges.find(made["challenge"])
    assert (challenge.title, challenge.rules, len(await table(game, made))) == ("6A", RULES, 2)

    await game.attempts.start(caller("cy"), challenge.course_keys[0], Player("c", "Cy"))
    with pytest.raises(Conflict, match="others drive under them"):
        await game.class_lists.change(TEACHER, made["id"], rules=Rules())
    assert await game.class_lists.view(TEACHER, made["id"]) == view | {"rules_are_fixed": True}


async def test_a_list_takes_the_rules_of_the_challenge_that_it_joins():
    game = new_game()
    challenge = await game.challenges.create(TEACHER, [TRACK], Rules())
    made = await new_list(game, Ann=PAR_LAP)
    view = await game.class_lists.show_in(TEACHER, made["id"], challenge.id)
    assert (view["rules"]["movement"], marks(view)) == ("compass", {"Ann": (4, None)})
    assert await table(game, made) == {}


async def test_a_stored_challenges_laps_from_paper_become_its_list():
    game = new_game(stored_database("database-3-class"))
    [line] = await game.class_lists.listed(TEACHER)
    view = await game.class_lists.view(TEACHER, line.list.id)
    assert ([*marks(view)], [*await table(game, view)]) == (["Оля"], ["Миша", "Оля"])
    for lap in view["laps"]:
        again = PaperLap(lap["name"], lap["start"], lap["moves"])
        assert await game.class_lists.keep_lap(TEACHER, view["id"], again, lap["id"]) == view


async def test_a_browsers_laps_keep_their_rules_and_wait_for_their_track():
    game = new_game()
    lap = {"start": "3,4", "moves": PAR_LAP}
    laps = [lap | {"name": "Ann", "rules": {"movement": "vector"}}, lap | {"name": "Bob"}, 7]
    laps.append({"name": "Cy", "moves": "x"})
    # The lesson's id in Russian, as in database-3-class.sqlite3.
    kept = MarkedEarlier(track="own288d9a686fa4e434b947", laps=laps)
    for _twice in range(2):
        await game.people.move_in_laps(TEACHER, kept)
    assert [line.track for line in await game.class_lists.listed(TEACHER)] == [None, None]
    _, track = await game.shelf.find(TEACHER, TRACK)
    found = {}
    for line in await game.class_lists.listed(TEACHER, track):
        await game.class_lists.find_on(TEACHER, line.list.id, track)
        view = await game.class_lists.view(TEACHER, line.list.id)
        found |= {each["name"]: each["mark"] and each["mark"]["status"] for each in view["laps"]}
    assert found == {"Ann": "finished", "Bob": "racing", "Cy": None}


async def test_a_stray_list_moves_into_a_class_whole_or_not_at_all():
    game = new_game()
    lists = game.class_lists
    ours = await new_list(game, Ann=PAR_LAP)
    stray = await new_list(game, "Stray", Rules.preset("classic"), Bob=PAR_LAP, ann=STRAIGHT)
    assert marks(stray)["Bob"] == (4, None)
    with pytest.raises(Conflict, match="lap of ann, so nothing was moved"):
        await lists.move_into(TEACHER, stray["id"], ours["id"])
    elsewhere = await lists.create(TEACHER, "lesson-braking", RULES, "Other sheet")
    for wrong in stray, elsewhere:
        with pytest.raises(NotFound):
            await lists.move_into(TEACHER, stray["id"], wrong["id"])
    await lists.remove_lap(TEACHER, stray["id"], stray["laps"][1]["id"])
    moved = await lists.move_into(TEACHER, stray["id"], ours["id"])
    assert marks(moved) == {"Ann": (None, 7), "Bob": (None, 7)}
    assert [*await table(game, ours)] == ["Ann", "Bob"]
    assert [line.list.name for line in await lists.listed(TEACHER)] == ["Other sheet", "5A"]


async def test_a_lap_says_when_it_shares_a_row_with_a_namesake_on_a_screen():
    game = new_game()
    made = await new_list(game, Ann=PAR_LAP, Bob=PAR_LAP)
    await game.attempts.start(caller("pupil"), f"link/{made['challenge']}/0", Player("a1", "ANN"))
    laps = (await game.class_lists.view(TEACHER, made["id"]))["laps"]
    assert [lap["on_screen"] for lap in laps] == [True, False]


async def test_a_challenge_is_renamed_with_its_list_and_deleted_without_it():
    game, pupil = new_game(), caller("pupil")
    made, other = await new_list(game, Ann=PAR_LAP), await new_list(game, "5B", Cy=PAR_LAP)
    key = f"link/{made['challenge']}/0"
    await drive(game, pupil, await game.attempts.start(pupil, key, Player("b1", "Bob")))
    unfinished = await game.attempts.start(pupil, key, Player("d1", "Di"))
    with pytest.raises(BadInput, match="Type a name"):
        await game.challenges.rename(TEACHER, made["challenge"], " ")
    with pytest.raises(Conflict, match="of that name already"):
        await game.challenges.rename(TEACHER, made["challenge"], "5b")
    await game.challenges.rename(TEACHER, made["challenge"], " 6A ")
    assert [each.title for each in await game.challenges.made(TEACHER)] == ["5B", "6A"]

    await game.challenges.delete(TEACHER, made["challenge"])
    kept = await game.class_lists.view(TEACHER, made["id"])
    assert (kept["name"], kept["challenge"], [*marks(kept)]) == ("6A", None, ["Ann"])
    assert [*await table(game, other)] == ["Cy"]
    await drive(game, pupil, unfinished)
    assert (await game.attempts.outcome(pupil, unfinished.room.id))["void"] == "deleted"
    assert await game.database.transaction(results_in, key) == []


@pytest.mark.parametrize("list_is_first", [False, True])
async def test_a_list_finds_the_table_of_its_class_and_no_other(list_is_first):
    game = new_game()

    async def lists():
        wanted = ("7B", RULES), ("b", RULES), ("7a", Rules.preset("classic"))
        return [
            await game.class_lists.create(TEACHER, TRACK, rules, name) for name, rules in wanted
        ]

    made = await lists() if list_is_first else None
    tasks = [
        await game.challenges.create(TEACHER, [TRACK], RULES, title=f"Adding vectors, {name}")
        for name in ("7a", "7b")
    ]
    made = made or await lists()
    if not list_is_first:
        assert [each["challenge"] for each in made] == [
            None if n else tasks[1].id for n in range(3)
        ]
    of_7a, of_7b = [await game.class_lists.of_challenge(TEACHER, each.id, TRACK) for each in tasks]
    assert (of_7a.name, of_7b.id) == ("Adding vectors, 7a", made[0]["id"])
