"""All that decides a generated track, and the short code that spells it."""

import datetime
import random
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, Self, cast, get_args

from paperrace.core.errors import BadInput, excerpt
from paperrace.core.rules import bad_option, check_range
from paperrace.core.track import Track
from paperrace.tracks import code_text
from paperrace.tracks.short_references import as_short_reference
from paperrace.tracks.versions import LAYOUTS, VERSION_BASE, CodeLayout

Kind = Literal["circuit", "sprint", "eight"]
Difficulty = Literal["easy", "medium", "hard"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

# What people are offered. No code depends on these: each version has its own in `LAYOUTS`.
STANDARD_SHEET = (38, 46)
SMALLEST_SIDE = min(layout.smallest_side for layout in LAYOUTS.values())
MOST_SEED = max(layout.most_seed for layout in LAYOUTS.values())

LOWEST_VERSION = 0
"""In place of a version, asks for the lowest one that can make the recipe."""
_SHORT_SEEDS = 1_000_000
"""Seeds below this give a code of at most eight characters on the standard sheet."""
_OTHER_SEEDS = 4
_OTHER_SEED_STRIDE = 10_003
"""Past any booklet's own seeds. It changes the character, which is often what has no room."""


@dataclass(frozen=True)
class Recipe:
    """A seed, the options, and the version of the generator that makes a track of them."""

    seed: int
    kind: Kind = "circuit"
    difficulty: Difficulty = "medium"
    size: tuple[int, int] = STANDARD_SHEET
    oil: int = 0
    version: int = LOWEST_VERSION

    def __post_init__(self) -> None:
        if type(self.version) is not int or self.version not in (LOWEST_VERSION, *LAYOUTS):
            raise bad_option("version", self.version, ", ".join(map(str, LAYOUTS)))
        if self.version == LOWEST_VERSION:
            object.__setattr__(self, "version", self._lowest_version())
        self._check_fit(LAYOUTS[self.version])

    @property
    def code(self) -> str:
        layout = LAYOUTS[self.version]
        custom = self.size != layout.standard_sheet
        fields = [(side, layout.side_base) for side in self.size if custom] + [
            (int(custom), 2),
            (self.oil, layout.oil_base),
            (layout.difficulty_ids[self.difficulty], layout.difficulty_base),
            (layout.kind_ids[self.kind], layout.kind_base),
            (self.version, VERSION_BASE),
        ]
        number = self.seed
        for value, base in fields:
            number = number * base + value
        return code_text.spell(number)

    @classmethod
    def from_code(cls, code: str) -> Self:
        number = code_text.number_of(code)
        if number is None:
            raise _not_a_code(code)
        if as_short_reference(code):
            raise BadInput(
                "kept-on-a-server",
                "“{code}” names a track that is kept in the game where it was drawn or imported. "
                "Open it there.",
                code=excerpt(code),
            )
        number, version = divmod(number, VERSION_BASE)
        if version not in LAYOUTS:
            raise BadInput(
                "newer-code",
                "The code “{code}” has a typo, or was made by a newer paperrace.",
                code=excerpt(code),
            )
        layout = LAYOUTS[version]
        number, kind_id = divmod(number, layout.kind_base)
        number, difficulty_id = divmod(number, layout.difficulty_base)
        number, oil = divmod(number, layout.oil_base)
        number, custom = divmod(number, 2)
        width, height = layout.standard_sheet
        if custom:
            number, height = divmod(number, layout.side_base)
            number, width = divmod(number, layout.side_base)
        kind = cast(Kind, _name_of(kind_id, layout.kind_ids))
        difficulty = cast(Difficulty, _name_of(difficulty_id, layout.difficulty_ids))
        try:
            recipe = cls(number, kind, difficulty, (width, height), oil, version)
        except BadInput:
            raise _not_a_code(code) from None
        if code_text.normalised(recipe.code) != code_text.normalised(code):
            raise _not_a_code(code)
        return recipe

    @property
    def name(self) -> str:
        """Three plain syllables, which `language/names.py` respells in other alphabets."""
        layout = LAYOUTS[self.version]
        chance = random.Random(f"name {self.code}")
        while True:
            consonants = list(layout.name_consonants)
            name = ""
            for endings in layout.name_endings:
                name += consonants.pop(int(chance.random() * len(consonants)))
                name += endings[int(chance.random() * len(endings))]
            if not re.search(layout.unfit_names, name):
                return name.capitalize()

    def _lowest_version(self) -> int:
        """The lowest version that fits. If none does, the newest that knows the kind."""
        kinds = dict.fromkeys(kind for layout in LAYOUTS.values() for kind in layout.kind_ids)
        _check_choice("kind", self.kind, kinds)
        versions = [each for each in sorted(LAYOUTS) if self.kind in LAYOUTS[each].kind_ids]
        for version in versions:
            with suppress(BadInput):
                self._check_fit(LAYOUTS[version])
                return version
        return versions[-1]

    def _check_fit(self, layout: CodeLayout) -> None:
        _check_choice("kind", self.kind, layout.kind_ids)
        _check_choice("difficulty", self.difficulty, layout.difficulty_ids)
        check_range("seed", self.seed, 0, layout.most_seed)
        check_range("oil", self.oil, 0, layout.most_oil)
        for side in self.size:
            check_range("size", side, layout.smallest_side, layout.largest_side)


def _name_of(wanted: int, ids: Mapping[str, int]) -> str | None:
    return next((name for name, each in ids.items() if each == wanted), None)


def _not_a_code(code: str) -> BadInput:
    return BadInput(
        "bad-code", "“{code}” is not a track code. Check it for a typo.", code=excerpt(code)
    )


def _check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    if value not in tuple(choices):
        raise bad_option(name, value, ", ".join(choices))


def track_of_the_day(day: datetime.date) -> Recipe:
    """The recipe of a date. It relies on no default, so that past days keep their tracks."""
    return Recipe(day.toordinal(), "circuit", "medium", (38, 46), oil=0, version=1)


def another_like(track: Track) -> Recipe:
    """A fresh seed with the options and version of a track's code, or else with its kind."""
    try:
        return replace(Recipe.from_code(track.code or ""), seed=fresh_seed())
    except BadInput:
        return Recipe(fresh_seed(), "circuit" if track.circuit else "sprint")


def with_other_seeds(recipe: Recipe) -> list[Recipe]:
    """A recipe, and those to try in turn if the sheet has no room for its track."""
    seeds = (recipe.seed + step * _OTHER_SEED_STRIDE for step in range(_OTHER_SEEDS + 1))
    return [replace(recipe, seed=seed % (MOST_SEED + 1)) for seed in seeds]


def fresh_seed() -> int:
    return random.SystemRandom().randrange(_SHORT_SEEDS)
