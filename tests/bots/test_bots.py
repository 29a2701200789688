import json
from dataclasses import replace
from functools import cache, partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opponents import duels, over_par
from plain_search import plain_search
from support import awkward_track, box, field, random_rules

from paperrace.bots import coach
from paperrace.bots.bot import LEVELS, Bot, line_up, race_bots
from paperrace.bots.move_ranking import clean_options
from paperrace.core import limits
from paperrace.core.car import Car
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.solver import moves_to_go_for
from paperrace.tracks.generation import generate

seeds = st.integers(0, 10**6)


@pytest.fixture(scope="module")
def tracks():
    return [generate(seed) for seed in range(24)]


def test_each_bot_drives_at_its_level_and_the_champion_beats_the_table(tracks):
    for preset in "classic", "vector":
        shares = over_par(tracks[:12], Rules.preset(preset))
        assert 0.35 <= shares["learner"] <= 0.70
        assert 0.12 <= shares["amateur"] <= 0.30
        assert 0.02 <= shares["pro"] <= 0.10
        assert shares["champion"] == 0
    (won, _tied, lost), _ = duels(tracks[:16], Rules(), sees_cars=False)
    assert won >= lost + 8


@settings(max_examples=10)
@given(seeds)
def test_bots_end_every_race_and_never_crash_by_choice(seed):
    track = awkward_track(seed)
    rules = random_rules(seed, track)
    bots = [Bot(level, seed) for level in LEVELS[-len(track.starts) :]]
    over = race_bots(track, rules, bots, seed)
    assert over.round < 200

    @cache
    def can_finish(car):
        return car.status == "finished" or plain_search(track, rules, [car])[0] is not None

    def is_clean(turn):
        return turn.event in ("moved", "rammed", "finished") and can_finish(turn.after)

    # From each mishap back to where it began, no move on offer may have avoided it.
    played = [turn for turn in over.turns if turn.event != "missed"]
    in_trouble = set()
    for ago, turn in enumerate(reversed(played), 1):
        if turn.event in ("crashed", "crashed-out", "retired"):
            in_trouble.add(turn.car)
        if turn.car in in_trouble and is_clean(turn):
            in_trouble.remove(turn.car)
        if turn.car in in_trouble:
            assert not any(map(is_clean, over.undo(ago).outcomes.values()))


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(movement="vector", contact="block"), Rules.preset("family", contact="solid")],
)
def test_eight_bots_get_through_traffic(circuit, rules):
    race = race_bots(circuit, rules, [Bot(level, 5) for level in LEVELS * 2])
    assert [car.status for car in race.cars] == ["finished"] * 8
    played = [turn for turn in race.turns if turn.event != "missed"]
    for ago, turn in enumerate(reversed(played), 1):
        if turn.hit and "champion" not in race.cars[turn.car].name:
            # The others ram only when every other move ends in a crash.
            free = [
                each.after for each in race.undo(ago).outcomes.values() if each.event == "moved"
            ]
            assert plain_search(circuit, rules, free)[0] is None


@pytest.mark.parametrize("driver", [Bot("champion"), Bot("learner"), "hints"])
def test_nobody_waits_behind_a_parked_car(driver):
    """It stands in the nearer of two gaps, and by the table alone the way through is open."""
    islands = [box(20.2, 0.7, 21.8, 8.6), box(20.2, 9.4, 21.8, 18.5)]
    track = field(road=[box(0.5, 0.5, 42.5, 22.5), *islands])
    rules = Rules.preset("family-vector", contact="solid", max_speed=2)
    table = moves_to_go_for(track, rules)
    race = Race(track, rules, (Car("A", (12, 9), (12, 9)), Car("B", (2, 9), (21, 9))), round=2)
    drive = partial(coach.hint, table) if driver == "hints" else driver
    while race.cars[0].status == "racing":
        race = race.play(drive(race)).play((0, 0))
        assert race.round < 32
    assert [turn for turn in race.turns if turn.crashed] == []


def test_the_review_does_not_blame_a_driver_whose_way_was_blocked():
    track = field(road=[box(0.5, 8.5, 42.5, 9.5)], starts=[[2, 9], [4, 9]])
    race = Race.start(track, Rules.preset("family-vector", contact="solid"), ["A", "B"])
    race = race.play_all([(1, 0), (0, 0), (0, 0), "retire", (0, 0)])
    found = coach.losses(moves_to_go_for(track, race.rules), race, 0)
    assert [(each.round, each.cause) for each in found if each.round] == [
        (2, "blocked"),
        (3, "line"),
    ]


def test_a_seeded_race_repeats(cli, tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        assert (
            cli("race", "902-00Q", "--bots", "pro,learner,pro", "--seed", seed, "-o", name).status
            == 0
        )
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c
    assert json.loads(cli("replay", "a", "--json").out)["to_move"] is None


def position(mine, theirs, finish):
    """The champion is to move, and second in turn order."""
    cars = (Car("rival", (2, 9), *theirs), Car("champion", (2, 8), *mine))
    return Race(field(gates=[[[finish, 23], [finish, 0]]]), Rules(), cars, to_move=1)


def play_out(race):
    while not race.is_over:
        race = race.play(Bot()(race))
    return race.places


def test_the_champion_takes_a_winning_ram_and_keeps_out_of_one():
    # Both are heading away from the finish, and can turn only 45 degrees at a time.
    track = field(gates=[[[25, 23], [25, 9]], [[10, 0], [10, 23]]])
    cars = Car("A", (2, 9), (29, 5), (3, 0), 1), Car("B", (2, 8), (30, 5), (2, 0), 1)
    race = Race(track, Rules(max_turn=45), cars, to_move=1)
    fewest, after_braking = (
        plain_search(track, race.rules, [car])[0] for car in (race.car, race.outcomes[1, 0].after)
    )
    assert after_braking == fewest - 1
    assert Bot()(race) != (1, 0)
    assert play_out(race) == (2, 1)

    exposed = race.play((1, 0))
    assert exposed.outcomes[Bot()(exposed)].hit == (1,)
    assert play_out(exposed) == (1, 2)
    quiet = [move for move, turn in exposed.outcomes.items() if not turn.hit]
    assert (1, 2) not in [play_out(exposed.play(move)) for move in quiet]


def test_the_champion_does_not_ram_when_that_loses():
    race = position(mine=((10, 10), (4, 0)), theirs=((15, 10), (1, 0)), finish=40)
    assert race.outcomes[(5, 0)].hit == (0,)
    assert Bot()(race) != (5, 0)
    assert play_out(race) == (2, 1)
    assert play_out(race.play((5, 0))) == (1, 2)


def test_losses_add_up_to_the_moves_over_par(circuit):
    rules = Rules(max_crash_speed=None)
    table, causes = moves_to_go_for(circuit, rules), set()
    race = Race.start(circuit, rules, ["A", "B", "C"])
    while not race.is_over:
        trouble = [
            move for move, turn in race.outcomes.items() if turn.event in ("rammed", "crashed")
        ]
        rams = [move for move in trouble if race.outcomes[move].hit]
        wild = (rams if race.round < 3 else []) or (trouble if race.round == 9 else [])
        race = race.play(wild[0] if wild else Bot("amateur")(race))
    for index, car in enumerate(race.cars):
        losses = coach.losses(table, race, index)
        assert sum(loss.cost for loss in losses) == car.finished_in - table.par
        causes |= {loss.cause for loss in losses}
    assert causes >= {"line", "crash", "ram"}


def test_hints_make_par_and_warnings_mark_just_the_lost_moves():
    track = field(gates=[[[20, 23], [20, 8]], [[5, 0], [5, 23]]])
    rules = Rules.preset("vector")
    table = moves_to_go_for(track, rules)
    race = Race.start(track, rules, starts=[coach.fastest_points(table)[0]])
    while not race.is_over:
        race = race.play(coach.hint(table, race))
    assert race.cars[0].finished_in == table.par
    # At x = 23 with speed 6, speed 7 needs 28 cells to stop and speed 6 needs 21, but 19 are left.
    race = Race.start(track, rules, starts=[(2, 12)]).play_all((n, 0) for n in range(1, 7))
    assert coach.doomed_moves(table, race) == [(dx, dy) for dx in (6, 7) for dy in (-1, 0, 1)]


@pytest.mark.parametrize("cars", ["AB", "ABC"])
def test_the_champion_can_make_the_last_move_that_a_record_holds(cars):
    race = replace(line_up(field(), Rules(), list(cars), 0), played=limits.MOVES - 1)
    assert Bot()(race) in race.legal_moves


def test_a_bot_takes_a_best_start():
    track = field(starts=[[2, y] for y in range(8, 15)] + [[12, 8]])
    assert {line_up(track, Rules(), ["A"], seed).car.start for seed in range(9)} == {(12, 8)}


def test_a_ram_is_priced_with_the_turn_that_it_misses():
    race = position(mine=((10, 10), (4, 0)), theirs=((15, 10), (1, 0)), finish=25)
    options = clean_options(moves_to_go_for(race.track, race.rules), race)
    # The ram, the missed turn, and 1 + 2 + 3 + 4 cells to the line.
    assert [each.rounds for each in options if each.turn.hit] == [6]


def test_a_bot_that_must_crash_stays_in_the_race():
    track = field(road=[box(0.5, 8.5, 42.5, 11.5)], starts=[[2, 10]])
    car = Car("", (2, 10), position=(3, 10), velocity=(-6, 0))
    race = Race(track, Rules(max_turn=90), (car,))
    assert {turn.event for turn in race.outcomes.values()} == {"crashed", "crashed-out"}
    assert race.outcomes[Bot()(race)].event == "crashed"


def test_the_champion_looks_at_a_bounded_number_of_positions_on_a_full_grid(circuit, monkeypatch):
    race, play, looks = line_up(circuit, Rules(), list("ABCDEFGH"), 0), Race.play, []
    monkeypatch.setattr(Race, "play", lambda *both: looks.append(1) or play(*both))
    for _ in range(16):
        looks.clear()
        race = race.play(Bot()(race))
        assert len(looks) <= 120
