"""The browser's arithmetic makes the same tracks. `ALL_CODES=1` tries all, and not a sample."""

import json
import os

from playing import download, install
from test_generator import PINNED, geometry

from paperrace.formats.documents import track_from_json
from paperrace.tracks.recipe import Recipe


def sample():
    """One of each generator version, kind and difficulty, some of them oiled."""
    recipes = {code: Recipe.from_code(code) for code in PINNED}
    small = {code: each for code, each in recipes.items() if each.size[0] * each.size[1] < 3000}
    return {(each.version, each.kind, each.difficulty): code for code, each in small.items()}


def test_pinned_codes_give_the_pinned_tracks(blank_page, host):
    page = blank_page()
    install(page, host)
    codes = list(PINNED if os.environ.get("ALL_CODES") else sample().values())
    assert len(codes) >= 9
    for code in codes:
        track = track_from_json(json.loads(download(page, f"api/tracks/{code}/track.json")))
        assert {"name": track.name, "geometry": geometry(track)} == PINNED[code], code
