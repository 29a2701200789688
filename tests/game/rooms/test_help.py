import json
from dataclasses import replace

import pytest
from guard_rails import race_greedily
from in_process import ManualClock, caller, new_game, settle
from support import box, field
from visitors import EASY

from paperrace import Bot, Car, Race, Rules, generate, solve
from paperrace.bots import coach
from paperrace.bots.standings import ranks_by_road
from paperrace.formats.documents import race_from_json
from paperrace.game.catalog import shelf
from paperrace.game.rooms.seats import Entrant, HelpUsed
from paperrace.game.runtime.clock import today
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.tutorial import start_tutorial
from paperrace.solver import middle_of_the_road, moves_to_go_for
from paperrace.tracks.recipe import track_of_the_day

ANN = caller("ann")
BOB = caller("bob")
VECTOR = Rules.preset("vector")
TURN_BACK = field(gates=[[[20, 23], [20, 8]], [[5, 0], [5, 23]]])


def view_of(live):
    return json.loads(live.news())


async def too_fast(game, help_level):
    """At x = 23 with speed 6, only braking avoids the far wall."""
    race = Race.start(TURN_BACK, VECTOR, starts=[(2, 12)]).play_all((n, 0) for n in range(1, 7))
    return await game.setup.create_from(ANN, race, [{"help": help_level}])


@pytest.mark.parametrize(
    ("level", "marked", "barred"), [("none", 0, 0), ("warnings", 6, 0), ("rails", 6, 6)]
)
async def test_each_kind_of_help_shows_and_bars_what_it_should(level, marked, barred):
    game = new_game()
    live = await too_fast(game, level)
    targets = view_of(live)["targets"]
    assert [sum(each[key] for each in targets) for key in ("doomed", "barred")] == [marked, barred]
    if barred:
        with pytest.raises(Conflict, match="guard rails"):
            await game.turns.move(ANN, live.room.id, 1, (7, 0))
    await game.turns.move(ANN, live.room.id, 1, (5 if barred else 7, 0))
    assert live.room.seats[0].used.level == level


def open_moves(live):
    return {tuple(each["move"]) for each in view_of(live)["targets"] if not each["barred"]}


async def test_the_rails_bar_ramming_and_the_wrong_way():
    track = field(starts=[[10, 12], [11, 12]])
    race = Race.start(track, Rules.preset("family-vector"), cars=["Ann", "Bob"])
    live = await new_game().setup.create_from(ANN, race, [{"help": "rails"}, {}])
    assert open_moves(live) == {(0, 0), (0, 1), (0, -1), (1, 1), (1, -1)}


@pytest.mark.parametrize("movement", ["compass", "vector"])
@pytest.mark.parametrize("stage", ["doughnut", "treasure-island", "ski-slope", "loop-the-loop"])
async def test_hints_keep_within_the_rails_and_lead_to_the_finish(stage, movement):
    game = new_game()
    rules = Rules.preset("family", movement=movement)
    live = await game.setup.create(ANN, f"cup-{stage}", rules, [Entrant("Ann", help="rails")])
    await game.turns.pick(ANN, live.room.id, 1, live.room.course.track.starts[0])
    while (room := live.room).phase != "over":
        assert room.race.round < 1.3 * room.course.par + 2
        advice = await game.coaching.advice(ANN, room.id)
        assert not advice["run_up"]
        await game.turns.move(ANN, room.id, room.revision, advice["hint"])


async def test_a_move_past_a_checkpoint_or_back_through_it_says_so_first():
    game = new_game()
    slalom = field(starts=[[8, 13], [8, 14]], gates=[[[10, 13.5], [10, 10]], [[40, 23], [40, 0]]])

    async def slips(*moves, start=(8, 13)):
        race = Race.start(slalom, VECTOR, starts=[start]).play_all(moves)
        targets = view_of(await game.setup.create_from(ANN, race, [{}]))["targets"]
        return {tuple(each["move"]): each["slip"] for each in targets if each["slip"]}

    assert await slips() == {}
    wide = await slips((1, 0), start=(8, 14))
    assert (wide[2, 0], wide[2, 1], (2, -1) in wide) == (["misses", 1], ["misses", 1], False)
    assert await slips((1, 0), (1, 0), (0, 0)) == {(-1, dy): ["loses", 1] for dy in (-1, 0, 1)}


async def test_after_a_missed_checkpoint_the_rails_lead_back():
    slalom = field(starts=[[8, 16]], gates=[[[10, 13.5], [10, 10]], [[40, 23], [40, 0]]])
    game = new_game()
    race = Race.start(slalom, VECTOR).play_all([(1, 0), (2, 0), (2, 0), (1, 0), (0, 0)])
    live = await game.setup.create_from(ANN, race, [{"help": "rails"}])
    for _ in range(12):
        furthest = max(open_moves(live))
        await game.turns.move(ANN, live.room.id, live.room.revision, furthest)
        assert live.room.race.car.position[0] < 18


async def test_a_lone_start_is_not_picked_and_is_nothing_to_undo():
    game = new_game()
    live = await game.setup.create(ANN, "LESSON-ADDING", VECTOR, [Entrant("Ann")])
    assert live.room.phase == "racing"
    with pytest.raises(Conflict, match="no move"):
        await game.turns.ask_undo(ANN, live.room.id, 1)
    await game.turns.move(ANN, live.room.id, 1, (1, 0))
    await game.turns.ask_undo(ANN, live.room.id, 2)
    assert (live.room.phase, live.room.race.moves) == ("racing", ())


async def test_bots_and_nameless_players_are_listed_in_the_readers_language():
    game = new_game()
    entrants = [Entrant("Red"), Entrant("Brown"), Entrant(bot="pro"), Entrant(bot="pro")]
    await game.setup.create(ANN, "cup-heart", VECTOR, entrants, online=True)
    russian = caller("ann", "ru")
    [line] = (await game.setup.listed(russian)).lines
    card = line.room.card
    names = [card.name_of(russian.words, each) for each in card.drivers]
    assert (line.title, names) == ("Сердечко", ["Красный", "Brown", "Профи", "Профи 2"])


async def test_when_no_move_is_safe_the_rails_let_any_be_chosen():
    game = new_game()
    live = await too_fast(game, "none")
    await game.turns.move(ANN, live.room.id, 1, (7, 0))
    await game.turns.set_help(ANN, live.room.id, 2, 0, "rails")
    assert not any(each["barred"] for each in view_of(live)["targets"])


async def test_help_is_a_players_own_is_not_forgotten_and_is_off_without_hints():
    game = new_game()
    live = await too_fast(game, "warnings")
    room = live.room.id
    with pytest.raises(Forbidden):
        await game.turns.set_help(BOB, room, 1, 0, "none")
    await game.turns.set_help(ANN, room, 1, 0, "none")
    assert live.room.seats[0].used.level == "warnings"
    await game.turns.set_help(ANN, room, 2, 0, "rails")
    await game.setup.configure(ANN, room, 3, reference=None, rules=None, hints=False, timer=None)
    assert not any(each["barred"] or each["doomed"] for each in view_of(live)["targets"])


async def test_hints_and_undos_are_counted_until_the_rematch():
    game = new_game()
    live = await too_fast(game, "none")
    room = live.room.id
    for asker in BOB, ANN, ANN:
        hint = (await game.coaching.advice(asker, room))["hint"]
    await game.turns.move(ANN, room, 1, hint)
    await game.coaching.advice(BOB, room)
    await game.turns.ask_undo(ANN, room, 2)
    assert live.room.seats[0].used == HelpUsed(hints=1, undos=1)
    await game.turns.move(ANN, room, 3, "retire")
    with pytest.raises(Conflict):
        await game.coaching.advice(ANN, room)
    await game.setup.rematch(ANN, room, 4, new_track=False)
    assert live.room.seats[0].used == HelpUsed()


async def test_a_greedy_driver_is_knocked_out_without_guard_rails_and_never_with_them():
    game = new_game()
    without, railed = [
        [await race_greedily(game, seed, "classic", level) for seed in range(5)]
        for level in ("none", "rails")
    ]
    assert sum(car.status == "out" for car, _, _ in without) >= 3
    assert [(car.status, crashes) for car, crashes, _ in railed] == [("finished", 0)] * 5


async def test_people_get_their_cars_and_bots_are_numbered_in_turn():
    entrants = [Entrant(bot="learner")] * 3 + [Entrant("Ann", car=0), Entrant("Bob", car=0)]
    live = await new_game().setup.create(ANN, EASY, Rules(), entrants, online=True)
    assert [(seat.name, seat.id) for seat in live.room.seats] == [
        ("Learner", 1), ("Learner 2", 2), ("Learner 3", 3), ("Ann", 0), ("Bob", 4),
    ]  # fmt: skip


async def test_the_score_counts_wins_across_rematches():
    game = new_game()
    entrants = [Entrant(bot="learner"), Entrant(bot="pro")]
    live = await game.setup.create(ANN, EASY, Rules.preset("family"), entrants)
    for races in 1, 2:
        await settle()
        assert dict(
            zip((seat.name for seat in live.room.seats), view_of(live)["score"], strict=True)
        ) == {"Learner": 0, "Pro": races}
        await game.setup.rematch(ANN, live.room.id, live.room.revision, new_track=False)


async def test_a_saved_race_opens_with_the_same_cars_bots_and_help():
    game = new_game()
    entrants = [Entrant("Ann", car=6, help="rails"), Entrant(bot="pro", car=3)]
    live = await game.setup.create(
        ANN, track_of_the_day(today(game.clock, 0)).code, Rules.preset("family"), entrants
    )
    for _ in range(3):
        await settle()
        room = live.room
        if room.race:
            hint = (await game.coaching.advice(ANN, room.id))["hint"]
            await game.turns.move(ANN, room.id, room.revision, hint)
        else:
            await game.turns.pick(ANN, room.id, room.revision, view_point(live))
    await settle()
    data = (await game.reports.race_file(ANN, live.room.id, "json")).data
    # A reader that has never heard of the family preset can still open it.
    assert json.loads(data)["rules"] == {"preset": "family"}
    url = (await game.uploads.open_file(ANN, data, "race.json"))["url"]
    opened = (await game.hub.open(url.removeprefix("r/"))).room
    assert (opened.seats, opened.race) == (live.room.seats, live.room.race)


def view_point(live):
    return tuple(view_of(live)["targets"][0]["to"])


async def test_someone_elses_driver_field_is_ignored():
    race = Race.start(field(), cars=["A", "B"])
    live = await new_game().setup.create_from(ANN, race, ["Senna", {"car": 0, "bot": "pro"}])
    assert [(seat.id, seat.bot) for seat in live.room.seats] == [(0, None), (1, "pro")]


def test_the_race_command_says_which_bots_drove(cli, tmp_path):
    cli("race", EASY, "--bots", "Pro, learner", "--rules", "family", "-o", "r.json")
    document = json.loads((tmp_path / "r.json").read_text())
    assert [car["driver"]["bot"] for car in document["cars"]] == ["pro", "learner"]
    assert race_from_json(document).rules == Rules(max_crash_speed=None)


async def test_positions_go_by_moves_to_go_and_not_by_distance():
    cars = (
        Car("near but standing", (2, 8), (30, 8)),
        Car("far but fast", (2, 9), (22, 9), (6, 0)),
        Car("out", (2, 10), (2, 10), status="out"),
        Car("level", (2, 11), (30, 11)),
    )
    live = await new_game().setup.create_from(ANN, Race(field(), Rules(), cars))
    view = view_of(live)
    assert ([car["rank"] for car in view["cars"]], view["next"]) == ([2, 1, None, 2], 1)


async def test_the_view_names_slides_and_shows_the_road_ahead():
    track = field(oil=[box(7.5, 5, 8.5, 12)])
    race = Race.start(track, VECTOR).play_all([(1, 0), (2, 0), (3, 0), (3, 0), (4, 0)])
    view = view_of(await new_game().setup.create_from(ANN, race))
    assert [number for number, turn in enumerate(view["turns"]) if turn["slid"]] == [3]
    assert [x for x, _ in view["road_ahead"]] == list(range(15, 29))


def test_being_rammed_is_named_when_it_is_what_beat_par():
    # A must go out to x = 30 and come back. B's ram stops it quicker than brakes can.
    track = field(starts=[[2, 8], [2, 9]], gates=[[[29.5, 23], [29.5, 8]], [[28, 0], [28, 23]]])
    rules = Rules(movement="vector")
    table = moves_to_go_for(track, rules)
    race = Race.start(track, rules, ["A", "B"])
    for speed in range(1, 8):
        race = race.play((speed, 0)).play((speed, -1 if speed == 7 else 0))
    race = race.play_all([(-1, -1), (-2, 0), "retire"])
    assert race.cars[0].finished_in < table.par
    assert coach.shortcut(table, race, 0) == "rammed"


async def test_a_hint_behind_the_line_is_called_a_run_up():
    game = new_game()
    track = generate(4, difficulty="easy", size=(27, 32), oil=1)
    for start in track.starts:
        live = await game.setup.create_from(ANN, Race.start(track, starts=[start]))
        for _ in range(3):
            advice = await game.coaching.advice(ANN, live.room.id)
            await game.turns.move(ANN, live.room.id, live.room.revision, advice["hint"])
            if advice["run_up"]:
                view = view_of(live)
                assert (view["run_up"], view["cars"][0]["wrong_way"]) == (True, True)
                return
    pytest.fail("No fastest line here begins with a run-up.")


def test_the_learner_sets_off_forwards():
    track = generate(4, difficulty="easy", size=(27, 32), oil=1)
    for start in track.starts:
        race = Race.start(track, starts=[start])
        for _ in range(4):
            race = race.play(Bot("learner")(race))
            assert race.car.progress >= 0


@pytest.mark.parametrize("movement", ["compass", "vector"])
@pytest.mark.parametrize("stray", [None, (0, 1), (-1, 0)])
async def test_obeying_the_tutorial_costs_nothing_wherever_the_car_is(movement, stray):
    game = new_game()
    live = await start_tutorial(game.setup, ANN, movement, Entrant())
    advice, crashes = [], []
    if stray:
        await game.turns.move(ANN, live.room.id, 1, stray)
    while tip := live.room.outlook.tip:
        advice.append(tip.advice)
        crashes += [tip.crash] if tip.crash else []
        await game.turns.move(ANN, live.room.id, live.room.revision, tip.move)
    (car,) = (await game.coaching.review(live.room.id))["cars"]
    assert [loss.round for loss in car["losses"]] in ([], [1] if stray else [])
    assert len(crashes) == 1
    if not stray:
        assert advice[:2] == ["go", "faster"]
        assert advice.index("brake") < advice.index("turn") < advice.index("finish")


async def test_the_latest_unfinished_race_is_waiting():
    game = new_game()
    await game.setup.create(ANN, EASY, VECTOR, [], online=True)  # She has no car there.

    async def waiting():
        return [line.room.id for line in (await game.setup.listed(ANN, waiting=True)).lines]

    assert await waiting() == []
    rooms = []
    for _ in range(2):
        game.clock.time += 1
        rooms.append((await too_fast(game, "none")).room.id)
    for room in reversed(rooms):
        assert (await waiting())[0] == room
        await game.turns.move(ANN, room, 1, "retire")
    assert await waiting() == []


async def test_a_crowded_server_has_positions_without_a_table_and_never_goes_without_help(
    monkeypatch,
):
    monkeypatch.setattr(shelf, "_SPARE_TABLE_BYTES", 0)
    clock = ManualClock()
    game = new_game(clock=clock)

    async def room_on(seed):
        return await game.setup.create_from(ANN, Race.start(generate(seed), VECTOR), [{}])

    first, second, third = [await room_on(seed) for seed in range(3)]
    assert [view_of(each)["cars"][0]["rank"] for each in (first, second)] == [1, 1]
    assert [bool(each.room.outlook.shortcuts) for each in (first, second)] == [True, False]
    await game.turns.set_help(ANN, second.room.id, 1, second.room.seats[0].id, "rails")
    assert second.room.outlook.within_rails
    clock.time += 121
    await game.turns.move(ANN, third.room.id, 1, (0, 0))
    assert third.room.outlook.shortcuts


@pytest.mark.parametrize("kind", ["circuit", "sprint", "eight"])
def test_by_the_road_a_car_that_is_two_moves_further_along_one_line_leads(kind):
    track = generate(5, kind=kind)
    rules = Rules.preset("vector", laps=2 if track.circuit else 1)
    best = solve(track, rules)
    alone = Race.start(track, rules, starts=[best.start]).play_all(best.moves[:-1])
    cars = [turn.after for turn in alone.turns[2:]]
    route = middle_of_the_road(track)
    pairs = zip(cars, cars[2:], strict=False)
    assert {ranks_by_road(route, replace(alone, cars=pair)) for pair in pairs} == {(2, 1)}
