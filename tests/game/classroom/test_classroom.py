import csv
import io
from dataclasses import replace

import pypdfium2
import pytest
from in_process import caller, drive, new_game, stored_database
from support import field

from paperrace import Race, Rules, solve
from paperrace.core.motion import motion_along
from paperrace.drawing.paper import MARGIN
from paperrace.drawing.worksheet import points_of, worksheet_page
from paperrace.game.catalog.bundled import read_bundled
from paperrace.game.classroom.class_lists import PaperLap
from paperrace.game.classroom.lessons import LESSONS, RULES
from paperrace.game.classroom.worksheets import worksheet_file
from paperrace.game.players.player import Player
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.errors import Forbidden, NotFound
from paperrace.language.catalog import Words

TEACHER = caller("teacher")
ADDING, BRAKING, FASTEST = LESSONS
PAR_LAP = "1,0 2,0 3,0 4,1 5,2 5,2 5,1"
SLOW_LAP = " ".join(f"{x},{y}" for x, y in ADDING.sheet.lines[0])


def answers_of(lesson):
    return " ".join(str(each.answer) for each in lesson.sheet.questions)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_each_line_of_a_key_finishes_without_a_crash(lesson):
    for moves in lesson.sheet.lines:
        race = Race.start(read_bundled(lesson.reference), RULES).play_all(moves)
        assert race.cars[0].finished_in == len(moves)


def test_the_figures_in_the_lessons_are_true():
    steps = motion_along(points_of(read_bundled(ADDING.reference), ADDING.sheet.lines[0]))[1:]
    for vectors in [each.acceleration for each in steps], [each.velocity for each in steps]:
        assert f"{tuple(map(sum, zip(*vectors, strict=True)))}." in answers_of(ADDING)
    assert f"par, {solve(read_bundled(ADDING.reference), RULES).par} moves" in str(ADDING.plan[-1])

    best = solve(read_bundled(BRAKING.reference), RULES)
    assert best.moves == BRAKING.sheet.lines[0]
    assert f"Speed {max(x for x, _ in best.moves)}:" in answers_of(BRAKING)

    fork = read_bundled(FASTEST.reference)
    short, long = FASTEST.sheet.lines
    barrier = ((15.5, 10.9), (16.5, 10.9), (16.5, 15.7), (15.5, 15.7))
    assert solve(fork, RULES).par == len(long)
    assert solve(replace(fork, road=(*fork.road, barrier)), RULES).par == len(short) > len(long)
    lengths = [sum(s.length for s in motion_along(points_of(fork, each))) for each in (short, long)]
    assert lengths[0] < lengths[1]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_worksheet_fits_its_page_and_only_its_key_has_the_answers(language):
    _ = Words(language)
    for lesson in LESSONS:
        page = worksheet_page(_, "letter", lesson.sheet, read_bundled(lesson.reference), key=False)
        ruled = [shape for shape in page.shapes if hasattr(shape, "paths")]
        assert min(y for shape in ruled for _x, y in shape.paths[0]) >= MARGIN
    files = [
        await worksheet_file(
            new_game().work, caller("t", language), ADDING.reference, "a4", key=key
        )
        for key in (False, True)
    ]
    sheet, key = (pypdfium2.PdfDocument(f.data)[0].get_textpage().get_text_range() for f in files)
    assert files[1].title == f"{files[0].title} {_('Answers')}"
    last_place = _("({x}, {y})", x=30, y=12)
    assert (last_place in sheet, last_place in key) == (False, True)


async def test_a_lap_is_priced_against_par():
    marked = await new_game().marking.check(TEACHER, ADDING.reference, RULES, "(3; 4)", SLOW_LAP)
    assert (marked["illegal"], marked["finished_in"], marked["par"]) == (None, 10, 7)
    assert sum(loss.cost for loss in marked["losses"]) == 3


async def test_an_illegal_move_is_named_in_the_teachers_language():
    marked = await new_game().marking.check(
        caller("t", "ru"), ADDING.reference, RULES, "3,4", "1,0 3,0 4,0"
    )
    assert (marked["illegal"], marked["fault"]["rule"]) == (2, "acceleration")
    assert marked["fault"]["message"].startswith("Ход 2, (3; 0),")
    assert (len(marked["turns"]), marked["position"]) == (1, (4, 4))


async def class_challenge(game, rules=RULES, **more):
    challenge = await game.challenges.create(TEACHER, [ADDING.reference], rules, **more)

    async def add(who=TEACHER, **laps):
        written = [PaperLap(name, "3,4", moves) for name, moves in laps.items()]
        return await game.class_lists.add_laps(who, challenge.id, ADDING.reference, written)

    async def table():
        rows = (await game.challenges.table(TEACHER, challenge.id))["rows"]
        bests = [row["scores"][0]["best"] for row in rows]
        return [
            (row["name"], best["rounds"], best["source"])
            for row, best in zip(rows, bests, strict=True)
        ]

    return challenge, add, table


async def test_only_the_maker_adds_laps_and_only_sound_ones_even_after_closing():
    game = new_game()
    challenge, add, table = await class_challenge(game, attempts=1, closes=game.clock.time + 1)
    game.clock.time += 100
    with pytest.raises(Forbidden):
        await add(caller("pupil"), Ann=PAR_LAP)
    for _twice in range(2):
        answer = await add(Ann=PAR_LAP, Bob=SLOW_LAP, Cy="1,0", Di="5,5", Ed="x")
        assert [each["name"] for each in answer["refused"]] == ["Cy", "Di", "Ed"]
        assert await table() == [("Ann", 7, "paper"), ("Bob", 10, "paper")]
    await add(ann=SLOW_LAP)
    assert await table() == [("Ann", 10, "paper"), ("Bob", 10, "paper")]
    await game.class_lists.add_laps(
        TEACHER, challenge.id, ADDING.reference, [], withdrawn=["bob", "Cy"]
    )
    assert await table() == [("Ann", 10, "paper")]
    assert b"From paper" in (await game.challenges.spreadsheet(TEACHER, challenge.id)).data
    await game.profiles.delete(TEACHER)
    assert await game.database.transaction(
        lambda db: db.execute("SELECT count(*) FROM results").fetchone()
    ) == (0,)


async def test_laps_are_judged_by_the_challenges_rules():
    _, add, table = await class_challenge(new_game(), Rules.preset("classic"))
    [refusal] = (await add(Ann=PAR_LAP))["refused"]
    assert "(Classic): Move 4" in refusal["reason"]
    assert await table() == []


async def test_a_lap_on_paper_and_a_try_on_screen_share_a_row():
    game = new_game()
    challenge, add, table = await class_challenge(game, attempts=1, vectors="typed")
    await add(Ann=SLOW_LAP)
    live = await game.attempts.start(caller("ann"), challenge.course_keys[0], Player("p", "ann"))
    assert live.room.vectors == "typed"
    assert await table() == [("ann", 10, "paper")]
    assert (await game.challenges.lines(caller("ann"), challenge.id, 0))["hidden"]
    await drive(game, caller("ann"), live)
    assert not (await game.challenges.lines(caller("ann"), challenge.id, 0))["hidden"]
    assert await table() == [("ann", 7, "screen")]
    for left in [("Ann", 10, "paper")], []:
        [row] = (await game.challenges.table(TEACHER, challenge.id))["rows"]
        await game.challenges.remove(TEACHER, challenge.id, row["entry"])
        assert await table() == left


async def test_the_table_follows_every_change_of_its_laps_from_paper():
    game = new_game()
    challenge, add, table = await class_challenge(game)
    await add(Ann=PAR_LAP, Bob=SLOW_LAP)
    for gone, back in ("Ann", {}), ("Bob", {"Ann": PAR_LAP}), ("Ann", {"Bob": SLOW_LAP}):
        rows = (await game.challenges.table(TEACHER, challenge.id))["rows"]
        entry = next(row["entry"] for row in rows if row["name"] == gone)
        await game.challenges.remove(TEACHER, challenge.id, entry)
        await add(**back)
    assert await table() == [("Bob", 10, "paper")]
    assert b"Ann" not in (await game.challenges.spreadsheet(TEACHER, challenge.id)).data


@pytest.mark.parametrize("reference", [ADDING.reference, "cup-first-bend"])
async def test_a_bundled_track_has_one_id_and_its_name_in_each_language(reference):
    game = new_game()
    english, russian = caller("teacher"), caller("teacher", "ru")
    made = [await game.challenges.create(who, [reference], RULES) for who in (english, russian)]
    assert made[0].track_ids == made[1].track_ids
    await game.my_tracks.mark(russian, reference, mine=True)
    await game.setup.create(russian, reference, RULES, [Entrant("Ann")])
    names = set()
    for who in english, russian:
        _, track = await game.shelf.find(who, reference)
        assert len((await game.class_lists.create(who, reference, RULES, ""))["challenges"]) == 2
        assert await game.my_tracks.has(who, track)
        assert (await game.my_tracks.listed(who))[0]["name"] == track.name
        assert (await game.setup.listed(who)).lines[0].title == track.name
        names.add(track.name)
    assert len(names) == 2


async def test_a_stored_russian_challenge_takes_laps_that_are_marked_in_english():
    game = new_game(stored_database("database-3-class"))
    (challenge,) = await game.challenges.listed(TEACHER)
    laps = [PaperLap(name, "3,4", SLOW_LAP) for name in ("Петя", "Вера")]
    assert (await game.class_lists.add_laps(TEACHER, challenge.id, ADDING.reference, laps))[
        "added"
    ] == 2
    rows = (await game.challenges.table(TEACHER, challenge.id))["rows"]
    assert [row["name"] for row in rows] == ["Миша", "Оля", "Петя", "Вера"]
    await game.my_tracks.mark(TEACHER, ADDING.reference, mine=False)
    assert [each["name"] for each in await game.my_tracks.listed(TEACHER)] == ["Field"]


async def test_the_table_of_moves_follows_a_crash():
    game = new_game()
    live = await game.setup.create(TEACHER, BRAKING.reference, RULES, [Entrant(name="=Ann")])
    room = live.room.id
    for move in (1, 0), (2, 1), (1, 0):
        await game.turns.move(TEACHER, room, live.room.revision, move)
    steps = await game.reports.motion(TEACHER, room, 0)
    assert [(each["position"], each["velocity"], each["acceleration"]) for each in steps] == [
        ((2, 2), (0, 0), None),
        ((3, 2), (1, 0), (1, 0)),
        ((3, 2), (2, 1), (1, 1)),
        ((3, 2), (0, 0), None),
        ((4, 2), (1, 0), (1, 0)),
    ]
    for language, separator, crash in ("en", ",", "2.236"), ("ru", ";", "2,236"):
        file = await game.reports.spreadsheet(caller("t", language), room, 0)
        rows = list(csv.reader(io.StringIO(file.data.decode("utf-8-sig")), delimiter=separator))
        assert rows[3][:9] == ["2", "3", "2", "2", "1", "1", "1", "2", crash]
    with pytest.raises(NotFound):
        await game.reports.motion(TEACHER, room, -1)


async def test_marking_names_the_checkpoint_that_was_missed_or_lost():
    game = new_game()
    slalom = field(starts=[[8, 13]], gates=[[[10, 13.5], [10, 10]], [[14, 23], [14, 0]]])
    track = await game.my_tracks.add(TEACHER, slalom)

    async def marked(moves):
        verdict = await game.marking.check(TEACHER, track, RULES, "8,13", moves)
        return verdict["finished_in"], verdict["checkpoint"], verdict["lost_on"]

    assert await marked("1,0 2,0 3,0") == (3, None, None)
    assert await marked("1,1 2,0 3,0") == (None, 1, None)
    assert await marked("1,0 1,0 0,0 -1,0 0,1 1,1") == (None, 1, 4)
