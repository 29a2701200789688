"""The check for a simple shape, against GEOS."""

import random

import shapely

from paperrace.formats.simplicity import stray_hole, tangle


def test_it_agrees_with_geos_on_coarse_rings_that_often_touch():
    chance = random.Random(1)

    def scattered(count, low, high):
        return [(chance.randint(low, high), chance.randint(low, high)) for _ in range(count)]

    verdicts = []
    for _ in range(3000):
        square = [(0, 0), (3, 0), (6, 0), (6, 6), (0, 6)]
        outer = square if chance.random() < 0.6 else scattered(chance.randint(3, 6), 0, 6)
        corners = [chance.randint(-1, 4) for _ in range(chance.randint(0, 3))]
        holes = [scattered(3, low, low + chance.randint(1, 4)) for low in corners]
        rings = [outer, *holes]
        is_simple = tangle(rings) is None and stray_hole(rings) is None
        assert is_simple == shapely.Polygon([*outer, outer[0]], holes).is_valid, rings
        verdicts.append(is_simple)
    assert 500 < sum(verdicts) < 2500
