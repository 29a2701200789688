import pytest
from support import box, field

from paperrace import Race, Rules, generate
from paperrace.core.car import standing_car
from paperrace.core.rules import DIRECTIONS
from paperrace.game.rooms.co_driver import gains, pace_notes, road_ahead, surroundings
from paperrace.game.tutorial import TRACK as HAIRPIN
from paperrace.solver import middle_of_the_road

VECTOR = Rules.preset("vector")


def notes_for(track, car, laps=1):
    route = middle_of_the_road(track)
    return pace_notes(track, route, car, laps, road_ahead(track, route, car))


def said(track, point, progress=0, laps=1):
    road = notes_for(track, standing_car(point, progress=progress), laps)
    return road.heading, [(note.shape, note.side) for note in road.notes]


def alone(track):
    return Race.start(track, VECTOR, [("Ann", track.starts[0])])


def test_a_hairpin_is_called_before_it_and_the_finish_after_it():
    heading, notes = said(HAIRPIN, (2, 2))
    assert (heading, notes[:2]) == ((1, 0), [("straight", None), ("hairpin", "left")])
    assert said(HAIRPIN, (11, 8)) == ((-1, 0), [("straight", None), ("finish", None)])


def test_the_finish_is_called_only_on_the_last_lap():
    track = generate(seed=3)
    route = middle_of_the_road(track)
    near, progress = route.points[-6], route.progress[-6]
    assert said(track, near, progress)[1][-1] == ("finish", None)
    assert ("finish", None) not in said(track, near, progress, laps=2)[1]
    assert ("finish", None) not in said(track, track.starts[0])[1]


def test_a_car_that_has_missed_a_checkpoint_is_sent_back():
    track = field(gates=[[[20, 23], [20, 14]], [[40, 23], [40, 0]]])
    assert said(track, (30, 5))[0][0] == -1


def test_a_step_from_a_gate_at_a_crossings_side_nothing_is_missed():
    track = generate(seed=5, kind="eight", difficulty="easy")
    assert not middle_of_the_road(track).has_missed_gate(track, standing_car((19, 26)))
    assert said(track, (19, 26))[0][0] >= 0


def test_a_step_from_a_gate_far_from_the_middle_the_heading_is_through_it():
    track = field(gates=[[[20, 23], [20, 0]], [[40, 23], [40, 0]]])
    assert said(track, (19, 22))[0][0] == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_heading_never_leads_straight_into_the_edge(seed):
    track = generate(seed=seed, difficulty="hard")
    route = middle_of_the_road(track)
    for point, progress in list(zip(route.points, route.progress, strict=True))[5:-5:4]:
        for dx, dy in DIRECTIONS:
            cells = min(track.clear_cells(point, (dx, dy)), 4)
            move = dx * cells, dy * cells
            side = point[0] + move[0], point[1] + move[1]
            heading, _ = said(track, side, track.travel(point, move, progress).progress)
            assert track.clear_cells(side, heading) > 0


@pytest.mark.parametrize(
    ("velocity", "is_wrong_way", "edge_in"),
    [((1, 0), False, None), ((-1, 0), True, 2), ((0, 3), False, None), ((0, -3), False, 8)],
)
def test_a_wrong_way_and_the_edge_on_the_cars_course(velocity, is_wrong_way, edge_in):
    race = alone(field())
    car = race.car._replace(velocity=velocity)
    road = notes_for(race.track, car)
    assert (road.is_wrong_way, road.edge_in) == (is_wrong_way, edge_in)


def test_each_move_gains_or_loses_ground():
    race = alone(field())
    gained = gains(race, middle_of_the_road(race.track))
    assert {move: gained[move] for move in [(1, 0), (0, 1), (0, 0), (-1, 0)]} == {
        (1, 0): 1, (0, 1): 0, (0, 0): 0, (-1, 0): -1,
    }  # fmt: skip


@pytest.mark.parametrize("kind", ["circuit", "sprint", "eight"])
@pytest.mark.parametrize("seed", range(3))
def test_from_anywhere_the_ground_leads_to_the_finish(kind, seed):
    """Even from behind the line, and over an eight's crossing."""
    track = generate(seed=seed, kind=kind, difficulty="hard")
    route = middle_of_the_road(track)
    starts = [
        (point, progress) for point, progress in zip(route.points, route.progress, strict=True)
    ]
    behind = [(route.points[-4], -1)] if track.circuit else []
    for point, progress in [*starts[:-1:25], *behind]:
        car, finish = standing_car(point, progress=progress), None
        for _ in range(2 * len(route.points)):
            ground = route.ground(track, car)
            steps = []
            for dx, dy in DIRECTIONS:
                after, ends, crash = track.travel(car.position, (dx, dy), car.progress)
                to = car.position[0] + dx, car.position[1] + dy
                if crash is None:
                    steps.append((ends is None, -after, ground.cells_from(to) or 0, to, ends))
            _, less, _, to, finish = min(steps)
            if finish is not None:
                break
            car = standing_car(to, progress=-less)
        assert finish is not None


def test_the_edge_is_as_far_as_a_move_can_go_without_a_crash():
    track = field(road=[box(0.5, 0.5, 42.5, 22.5), box(9, 7.5, 9.2, 12)])
    race = alone(track)
    around = surroundings(race, middle_of_the_road(track), race.car)
    assert race.car.position == (2, 8)
    clear = dict(around["clear"])
    assert [clear[way] for way in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)]] == [6, 1, 14, 7, 14]
