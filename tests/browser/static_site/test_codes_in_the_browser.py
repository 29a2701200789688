"""The browser's arithmetic makes the same tracks. `ALL_CODES=1` tries all, and not a sample."""

import json
import os

from pinned_codes import PINNED, geometry
from playing import download, install
from support import box, field_json

from paperrace.formats.documents import track_from_json
from paperrace.solver import solve
from paperrace.tracks.recipe import Recipe


def sample():
    """One of each generator version, kind and difficulty, some of them oiled."""
    recipes = {code: Recipe.from_code(code) for code in PINNED}
    small = {code: each for code, each in recipes.items() if each.size[0] * each.size[1] < 3000}
    return {(each.version, each.kind, each.difficulty): code for code, each in small.items()}


def test_pinned_codes_give_the_pinned_tracks_and_par_is_the_same(blank_page, host):
    page = blank_page()
    install(page, host)
    codes = list(PINNED if os.environ.get("ALL_CODES") else sample().values())
    assert len(codes) >= 9
    for code in codes:
        track = track_from_json(json.loads(download(page, f"api/tracks/{code}/track.json")))
        assert {"name": track.name, "geometry": geometry(track)} == PINNED[code], code

    # NumPy's integers have 32 bits there, and long gates make large products.
    gates = [[[90.37, 399.5], [120.11, 0.5]], [[40.5, 0.5], [10.25, 399.5]]]
    # The second field is too large for a `MoveGraph`.
    for top, some in (9.5, gates), (399.5, gates[:1]):
        road = [box(0.5, 0.5, 399.5, top)]
        wide = field_json(size=[400, 400], road=road, starts=[[60, 5]], gates=some)
        script = "body => fetch('api/open', {method: 'POST', body}).then(r => r.json())"
        url = page.evaluate(script, json.dumps(wide))["url"].replace("t/", "api/tracks/")
        there = json.loads(download(page, f"{url}/par?rules=vector"))["par"]
        assert there == solve(track_from_json(wide), "vector").par
