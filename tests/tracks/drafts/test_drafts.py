import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from locations import SOURCE

from paperrace import BadInput, Rules, generate, import_track, load_track, solve
from paperrace.solver import checkpoints
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft, draft_of
from paperrace.tracks.drafts.tidying import settled, tidied

VECTOR = Rules.preset("vector")
BUNDLED = SOURCE / "game" / "catalog" / "bundled_tracks"
TURNS = np.linspace(0, math.tau, 80)


def oval(across, up):
    return [(19 + across * math.cos(t), 23 + up * math.sin(t)) for t in TURNS]


def road(points, half=2.5, **more):
    return Draft(line=[(x, y, half) for x, y in points], **more)


def driven(track):
    return shapely.LineString(solve(track, VECTOR).points)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("reverse", [False, True])
def test_a_lap_goes_the_way_it_was_drawn_and_right_round(way, reverse):
    track = build(road(oval(13, 17)[::way], closed=True, reverse=reverse, start=(19, 6)))
    lap = shapely.Polygon(driven(track).coords).convex_hull
    assert lap.contains(shapely.Polygon(track.road[1]))
    assert shapely.LinearRing(driven(track).coords[:-2]).is_ccw == ((way == 1) != reverse)
    assert math.dist(track.starts[2], (19, 6)) < 2


def test_a_start_beside_an_island_still_closes_the_whole_road():
    island = [(19 + 3 * math.cos(t), 6 + 0.7 * math.sin(t)) for t in TURNS]
    track = build(road(oval(13, 17), 3.2, closed=True, start=(19, 4), islands=[island]))
    assert len(track.road) == 3
    assert driven(track).length > 70


def test_two_edges_make_a_circuit_or_a_sprint():
    outer = oval(16, 20)
    assert build(Draft(edges=[outer[:40], outer[:39:-1], oval(10, 14)])).circuit
    sides = [[(x, 4), (x, 20), (x + 6, 40)] for x in (10, 16)]
    forwards, backwards = (build(Draft(edges=sides, reverse=each)) for each in (False, True))
    assert not forwards.circuit
    assert forwards.starts[0][1] < 10 < 33 < backwards.starts[0][1]
    assert min(driven(forwards).length, driven(backwards).length) > 25


def test_a_shaky_stroke_that_overshoots_is_tidied():
    chance = np.random.default_rng(0)
    points = np.array(oval(17, 21) + oval(17, 21)[1:5]) + chance.normal(0, 0.25, (84, 2))
    track = build(tidied(road(points.tolist(), closed=True)))
    assert (track.circuit, len(track.starts)) == (True, 8)


PINCHED = [(x, y, 0.3 if y > 39.5 else 2.5) for x, y in oval(13, 17)]
FAULTS = {
    "crosses-itself": (
        road(
            [
                (19 + math.sin(t) * (1 + 24 * math.cos(t) ** 2), 23 + 18 * math.cos(t))
                for t in TURNS
            ],
            closed=True,
        ),
        (19, 23),
    ),
    "too-narrow": (Draft(line=PINCHED, closed=True), (19, 40)),
    "gap": (Draft(edges=[oval(16, 20)[:-5], oval(10, 14)]), oval(16, 20)[-6]),
    "undrivable": (
        road(oval(13, 17), closed=True, oil=[[(0, 24), (38, 24), (38, 46), (0, 46)]]),
        (32, 23),
    ),
}


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_is_marked_where_it_is(code):
    draft, place = FAULTS[code]
    with pytest.raises(BadInput) as caught:
        build(draft)
    assert caught.value.code == code
    point = caught.value.message.params["point"]
    # Oil blocks the road from both sides.
    assert min(math.dist(point, place), math.dist(point, (38 - place[0], place[1]))) < 4


def test_a_loop_too_tight_for_an_infield_is_a_fault():
    with pytest.raises(BadInput, match=r"too narrow|into itself|touches itself"):
        build(road(oval(2.75, 2.75), closed=True))


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_track_opens_as_it_was(seed):
    track = generate(seed, kind="sprint" if seed % 3 == 1 else "circuit", oil=seed % 2)
    again = build(draft_of(track))
    grid = list(np.ndindex(track.size))
    assert list(map(again.on_road, grid)) == list(map(track.on_road, grid))
    assert (again.circuit, len(again.oil), again.code) == (track.circuit, len(track.oil), None)
    assert set(again.starts[:5]) == set(track.starts[:5])
    assert driven(again).hausdorff_distance(driven(track)) < 7
    wider = build(draft_of(track).model_copy(update={"widen": 0.25}))
    assert sum(map(wider.on_road, grid)) > sum(map(track.on_road, grid))


def eight(across=13, up=18, turns=TURNS):
    return [(19 + across * math.sin(2 * t), 23 + up * math.cos(t)) for t in turns]


ALPHA = [(19 + 4.5 * (t**3 - 3 * t), 40 - 8 * t * t) for t in np.linspace(-2.1, 2.1, 80)]


def assert_goes_all_the_way(track, line, within=4.5):
    """Under both kinds of movement, the fastest line passes every part of the road."""
    for rules in (VECTOR, Rules.preset("classic")):
        fastest = shapely.LineString(solve(track, rules).points)
        assert shapely.distance(fastest, shapely.points(line)).max() < within


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("start", [None, (19, 23), (24, 26), (8, 10)])
def test_the_fastest_line_goes_all_the_way_round_an_eight(start, reverse):
    track = build(road(eight(), closed=True, start=start, reverse=reverse))
    assert (track.circuit, len(track.road)) == (True, 3)
    assert_goes_all_the_way(track, eight())
    top = [point for point in solve(track, VECTOR).points if point[1] > 27]
    if start == (8, 10):
        assert shapely.LinearRing(top).is_ccw == reverse


@pytest.mark.parametrize("reverse", [False, True])
def test_a_sprint_that_crosses_itself_goes_round_its_loop(reverse):
    track = build(road(ALPHA, 2, reverse=reverse))
    assert (track.circuit, len(track.gates)) == (False, 3)
    assert math.dist(track.starts[2], ALPHA[-reverse]) < 4
    assert_goes_all_the_way(track, ALPHA)


def test_easing_opens_a_sharp_crossing_and_parts_a_mere_overlap():
    sharp = [(19 + 9 * math.sin(2 * t) * abs(math.cos(t)), 23 + 19 * math.cos(t)) for t in TURNS]
    with pytest.raises(BadInput, match="runs into itself"):
        build(road(sharp, closed=True))
    assert len(build(tidied(road(sharp, closed=True))).gates) == 3
    waist = [
        (19 + math.sin(t) * (26 * math.cos(t) ** 2 - 0.6), 23 + 18 * math.cos(t)) for t in TURNS
    ]
    parted = build(tidied(road(waist, closed=True)))
    assert (len(parted.road), len(parted.gates)) == (2, 1)


def ring(x, y, radius, turns=TURNS):
    return [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in turns]


def spiral(across, up, drift, laps):
    turns = np.linspace(0, math.tau * laps, 90)
    return [
        (19 + (across + drift * t / math.tau) * math.cos(t), 23 + up * math.sin(t)) for t in turns
    ]


def u_shape(half):
    bend = ring(19, 20, half, np.linspace(math.pi, math.tau, 30))
    return [(19 - half, 40), *bend, (19 + half, 40)]


def offset(line, by):
    points = np.array(line)
    heading = np.gradient(points, axis=0)
    return (points + by * heading[:, ::-1] * [-1, 1] / np.hypot(*heading.T)[:, None]).tolist()


def fault_of(**fields):
    with pytest.raises(BadInput) as caught:
        build(Draft(**fields))
    return caught.value.code


@pytest.mark.parametrize("drift", [0, 0.6, -1.2])
@pytest.mark.parametrize("laps", [0.99, 1.03, 1.1])
def test_an_edge_that_overruns_its_beginning_is_closed(drift, laps):
    track = build(Draft(edges=[spiral(16, 20, drift, laps), spiral(10, 14, -drift, laps)]))
    assert (track.circuit, len(track.road)) == (True, 2)


def test_pieces_that_overlap_or_cross_are_joined():
    outer = oval(16, 20)
    square = [[(8, 10), (30, 10)], [(28, 8), (28, 38)], [(30, 36), (8, 36)], [(10, 38), (10, 8)]]
    assert build(Draft(edges=[outer[:45], [*oval(16.5, 20.5)[40:], *outer[1:4]], *square])).circuit


@pytest.mark.parametrize(
    "edges",
    [
        [u_shape(4)],
        [u_shape(10)],
        [oval(16, 20)],
        [oval(9, 13)],
        [eight()],
        [u_shape(4), ring(9, 9, 1)],
    ],
)
def test_one_edge_asks_for_the_other(edges):
    assert fault_of(edges=edges) == "one-edge"


def test_a_sprint_may_be_two_sides_or_one_outline():
    assert not build(Draft(edges=[u_shape(4), u_shape(10)])).circuit
    assert not build(Draft(edges=[[*u_shape(4), *u_shape(10)[::-1], (14, 40)]])).circuit


@pytest.mark.parametrize("turns", [TURNS, TURNS[:-12], TURNS * 1.2])
def test_a_small_loop_is_an_island(turns):
    island = ring(32, 23, 0.7, turns)
    assert len(build(Draft(edges=[oval(16, 20), island, oval(10, 14)])).road) == 3


@pytest.mark.parametrize("line", [[(19, 2), (19, 10)], [(19, 3.5), (19.5, 8.5)]])
def test_a_line_across_the_road_is_the_start(line):
    edges = [oval(16, 20), oval(10, 14)]
    for draft in (
        Draft(edges=[edges[0], line, edges[1]]),
        settled(Draft(edges=[*edges, line], start=(32, 23)), "edges"),
        settled(road(oval(13, 17), closed=True, edges=[line]), "edges"),
    ):
        assert math.dist(build(draft).starts[2], (19, 6)) < 2


def test_a_gap_is_marked_and_mended_beside_a_start_line():
    outer, start = oval(16, 20), [(28, 26), (36, 26)]
    edges = [outer[:-4], oval(10, 14), start]
    assert fault_of(edges=edges) == "gap"
    track = build(Draft(edges=[*edges, [outer[-6], outer[0]]]))
    assert math.dist(track.starts[2], (32, 26)) < 2.5


def test_two_lines_across_a_sprint_are_its_start_and_finish():
    lines = [[(22, 36), (30, 36)], [(8, 30), (16, 30)]]
    track = build(Draft(edges=[u_shape(4), u_shape(10), *lines]))
    assert math.dist(track.starts[2], (26, 36)) < 2
    assert math.dist(np.mean(track.gates[0], axis=0), (12, 30)) < 2


@pytest.mark.parametrize("reverse", [False, True])
def test_an_eight_may_be_drawn_by_two_edges_that_cross(reverse):
    track = build(Draft(edges=[offset(eight(), 2.2), offset(eight(), -2.2)], reverse=reverse))
    assert (track.circuit, len(track.road), len(track.gates)) == (True, 3, 3)
    assert_goes_all_the_way(track, eight())


def test_a_sprint_with_a_loop_may_be_drawn_by_its_edges():
    track = build(Draft(edges=[offset(ALPHA, 2), offset(ALPHA, -2)]))
    assert not track.circuit
    assert_goes_all_the_way(track, ALPHA[1:-1])


@pytest.mark.parametrize("reverse", [False, True])
def test_checkpoints_are_ordered_and_turned_by_the_way_round(reverse):
    drawn = [((5, 23), (5, 23)), ((19, 43), (19, 40.5)), ((19, 5.5), (19, 3)), ((19, 23), (20, 23))]
    track = build(road(oval(13, 17), closed=True, checkpoints=drawn, reverse=reverse))
    heights = [round(np.mean(track.gates[each], axis=0)[1]) for each in checkpoints(track)]
    assert heights == [42, 23, 4][:: -1 if reverse else 1]
    assert solve(track, VECTOR).par < 30


@pytest.mark.parametrize("seed", range(4))
def test_a_changed_eight_is_still_driven_all_the_way_and_the_same_way(seed):
    track = generate(seed, kind="eight", difficulty=["easy", "medium", "hard"][seed % 3])
    again = build(draft_of(track).model_copy(update={"widen": -0.1}))
    assert len(again.gates) == 3
    before, after = (driven(each) for each in (track, again))
    assert before.hausdorff_distance(after) < 4
    assert before.interpolate(15).distance(after.interpolate(15)) < 5


def test_a_map_of_narrow_corridors_opens_as_it_is_and_can_be_changed(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("S......#F\n######.#.\n.......#.\n.#######.\n.........\n")
    maze = import_track(path)
    draft = Draft.model_validate_json(draft_of(maze).model_dump_json())
    assert build(draft) == maze
    assert build(draft.model_copy(update={"name": "Mine"})) == replace(maze, name="Mine")
    moved = build(draft.model_copy(update={"start": (4, 3)}))
    assert (moved.road, moved.finish_areas) == (maze.road, maze.finish_areas)
    assert (4, 3) in moved.starts
    wider = build(draft.model_copy(update={"widen": 0.25}))
    assert (wider.starts, wider.finish_areas) == (maze.starts, maze.finish_areas)


def test_widening_may_not_swallow_a_verge():
    assert fault_of(edges=[u_shape(1), u_shape(6)], widen=1) == "crosses-itself"


@pytest.mark.parametrize("name", ["heart", "star"])
def test_sharp_corners_are_taken_for_no_crossroads(name):
    track = load_track(BUNDLED / f"cup-{name}.json")
    again = build(draft_of(track).model_copy(update={"widen": -0.05}))
    assert (again.circuit, len(again.gates)) == (True, 1)


def test_an_eight_with_sharp_corners_is_known_by_its_outlines():
    bow = [(6, 6), (32, 6), (6, 40), (32, 40)]
    band = shapely.LinearRing(bow).buffer(2.2)
    track = build(Draft(edges=[list(ring.coords) for ring in shapely.get_rings(band)]))
    assert len(track.gates) == 3


def test_a_loop_with_no_room_for_a_checkpoint_is_a_fault_and_not_a_short_cut():
    def looped(reach):
        radii = [(7 + reach * math.cos(t), t) for t in TURNS]
        points = [(9 + r * math.cos(t), 23 + 1.4 * r * math.sin(t)) for r, t in radii]
        return tidied(road(points, 2.6, closed=True))

    assert fault_of(**dict(looped(13))) == "tight-loop"
    assert len(build(looped(17)).gates) == 3
