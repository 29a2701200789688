"""A new version of the generator leaves the codes of the old ones as they are."""

import datetime
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from locations import STORED

from paperrace.core.errors import BadInput
from paperrace.tracks import code_text
from paperrace.tracks.generation import GENERATORS, make
from paperrace.tracks.recipe import DIFFICULTIES, KINDS, Recipe, another_like, track_of_the_day
from paperrace.tracks.versions import LAYOUTS, VERSION_BASE

PINNED = json.loads((STORED / "geometry-1.json").read_text())
NEXT = max(LAYOUTS) + 1


@pytest.fixture
def add_version(monkeypatch):
    """Registers a version with a new kind, other ids and bases, and more oil."""

    def generator(recipe):
        made = make(Recipe(1))
        return replace(made.track, code=recipe.code), made.line, "pretend"

    def add():
        layout = replace(
            LAYOUTS[1],
            kind_ids={"spiral": 0, "circuit": 2},
            kind_base=4,
            most_oil=11,
            oil_base=12,
            standard_sheet=(40, 40),
            name_consonants="fghp",
        )
        monkeypatch.setitem(LAYOUTS, NEXT, layout)
        monkeypatch.setitem(GENERATORS, NEXT, generator)

    return add


def test_old_codes_outlive_a_new_version(add_version):
    recipes = {code: Recipe.from_code(code) for code in PINNED}
    add_version()
    for code, old in recipes.items():
        assert Recipe.from_code(code) == old
        unversioned = Recipe(old.seed, old.kind, old.difficulty, old.size, old.oil)
        assert (unversioned.code, unversioned.name) == (code, PINNED[code]["name"])
    assert make(Recipe(6)).character == "sweepers"


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "spiral"},
        {"kind": "spiral", "difficulty": "hard", "size": (40, 40), "oil": 3},
        {"kind": "circuit", "oil": 11},
        {"kind": "circuit", "version": NEXT},
    ],
)
def test_a_new_version_makes_what_the_old_cannot(add_version, monkeypatch, options):
    add_version()
    recipe = Recipe(123_456, **options)
    code = recipe.code
    assert recipe.version == NEXT
    assert Recipe.from_code(code) == recipe
    made = make(recipe)
    assert made.character == "pretend"
    assert replace(another_like(made.track), seed=recipe.seed) == recipe
    monkeypatch.undo()
    with pytest.raises(BadInput, match="newer paperrace"):
        Recipe.from_code(code)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "spiral", "version": 1}, "kind .* circuit, sprint[.]"),
        ({"kind": "oval"}, "kind .* spiral"),
        ({"kind": "sprint", "oil": 11}, "oil .* 0 to 8"),
        ({"version": NEXT + 1}, "version"),
        ({"version": True}, "version"),
    ],
)
def test_a_recipe_that_no_version_makes_is_refused(add_version, options, message):
    add_version()
    with pytest.raises(BadInput, match=message):
        Recipe(1, **options)


def test_an_unused_id_is_not_a_code(add_version):
    add_version()
    unused_kind = 1
    with pytest.raises(BadInput, match="not a track code"):
        Recipe.from_code(code_text.spell(unused_kind * VERSION_BASE + NEXT))


def test_every_version_has_a_generator_and_room_for_its_fields():
    assert LAYOUTS.keys() == GENERATORS.keys()
    assert {kind for layout in LAYOUTS.values() for kind in layout.kind_ids} == set(KINDS)
    for version, layout in LAYOUTS.items():
        assert 0 < version < VERSION_BASE
        assert layout.difficulty_ids.keys() <= set(DIFFICULTIES)
        assert layout.most_oil < layout.oil_base
        assert layout.largest_side < layout.side_base
        for ids, base in (
            (layout.kind_ids, layout.kind_base),
            (layout.difficulty_ids, layout.difficulty_base),
        ):
            assert len(set(ids.values()) & set(range(base))) == len(ids)


def test_a_day_keeps_its_code():
    assert track_of_the_day(datetime.date(2026, 9, 1)).code == "TP9V-EM2"


def test_recipes_need_no_numpy():
    script = "import sys, paperrace.tracks.recipe; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
