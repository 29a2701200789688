"""A road that touches itself never gets a par that skips part of it."""

import numpy as np
import pytest
import shapely

from paperrace import BadInput, Rules, solve
from paperrace.tracks import curves
from paperrace.tracks.drafts.building import build
from paperrace.tracks.drafts.draft import Draft, draft_of
from paperrace.tracks.drafts.tidying import tidied

TURNS = np.linspace(0, 2 * np.pi, 300)


def edges_of(road):
    return [list(ring.coords) for ring in shapely.get_rings(road)]


def ring(x, y, radius):
    return shapely.Point(x, y).buffer(radius).exterior.buffer(2)


@pytest.mark.parametrize("begin", [-0.1, -0.05, -0.02, 0.05])
@pytest.mark.parametrize("way", [1, -1])
def test_an_open_eight_that_begins_or_ends_at_its_crossing_is_driven_whole(begin, way):
    turns = TURNS + begin
    line = np.column_stack([19 + 12 * np.sin(2 * turns), 23 + 18 * np.sin(turns)])
    line = curves.resampled(line, False, 0.4)[:-20][::way]
    track = build(tidied(Draft(line=[(x, y, 2.6) for x, y in line.tolist()])))
    heights = [y for _, y in solve(track, Rules.preset("vector")).points]
    assert min(heights) < 11 < 35 < max(heights)


def test_a_loop_that_hangs_on_a_lap_is_refused_until_it_has_a_checkpoint():
    edges = edges_of(ring(19, 15, 12) | ring(19, 34, 7))
    with pytest.raises(BadInput, match="could skip the road") as raised:
        build(Draft(edges=edges))
    assert raised.value.message.params["point"][1] > 36
    track = build(Draft(edges=edges, checkpoints=[((19, 41), (19, 41))]))
    assert max(y for _, y in solve(track, Rules.preset("vector")).points) > 38


def test_a_sprint_that_touches_itself_is_not_made_a_lap_of_its_loop():
    road = shapely.LineString([(8, 3), (8, 43)]).buffer(2) | ring(19, 23, 9)
    with pytest.raises(BadInput, match="dead end"):
        build(Draft(edges=edges_of(road)))
    with pytest.raises(BadInput, match="could skip the road"):
        build(Draft(edges=edges_of(road), finish=(8, 42)))
    track = build(Draft(edges=edges_of(road), finish=(8, 42), checkpoints=[((28, 23), (28, 23))]))
    assert not track.circuit


@pytest.mark.parametrize("places", [[30], [75], [150], [260], [30, 270]])
@pytest.mark.parametrize("reverse", [False, True])
def test_no_car_gains_by_turning_back_after_a_checkpoint(places, reverse):
    line = [(19 + 12 * np.cos(turn), 23 + 16 * np.sin(turn), 2.6) for turn in TURNS]
    taps = [(line[each][:2],) * 2 for each in places]
    track = build(Draft(line=line[:-1], closed=True, checkpoints=taps, reverse=reverse))
    way = np.array(solve(track, Rules.preset("vector")).points)
    assert (np.ptp(way, axis=0) > (19, 26)).all()
    assert len(build(draft_of(track).model_copy(update={"start": (31, 22)})).gates) == len(
        track.gates
    )


def test_a_long_island_in_a_wide_lap_is_no_dead_end():
    ovals = (19, 17, 21), (23, 6, 13), (10, 2, 6)
    edges = [np.column_stack([x + a * np.cos(TURNS), 23 + b * np.sin(TURNS)]) for x, a, b in ovals]
    assert build(Draft(edges=[edge.tolist() for edge in edges])).circuit


def test_two_fair_lanes_round_a_patch_of_grass_are_no_short_cut():
    road = shapely.LineString([(19, 3), (19, 16)]).buffer(2) | ring(19, 23, 7)
    road |= shapely.LineString([(19, 30), (19, 43)]).buffer(2)
    assert len(build(Draft(edges=edges_of(road), start=(19, 4), finish=(19, 42))).road) == 2
