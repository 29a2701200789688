"""Generated tracks. Each version of the generator is a frozen folder, chosen by the recipe."""

from collections.abc import Callable
from dataclasses import dataclass

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput
from paperrace.core.track import Track, as_size
from paperrace.tracks.generation.v1 import generator as v1
from paperrace.tracks.generation.v2 import generator as v2
from paperrace.tracks.recipe import (
    STANDARD_SHEET,
    Difficulty,
    Kind,
    Recipe,
    fresh_seed,
    with_other_seeds,
)

__all__ = ["Generated", "generate", "make", "make_or_next"]

GENERATORS: dict[int, Callable[[Recipe], tuple[Track, Floats, str]]] = {1: v1.make, 2: v2.make}
"""For each version in `versions.LAYOUTS`, what makes the fields of a `Generated`."""


@dataclass(frozen=True)
class Generated:
    """A track, and what the generator knows about it besides."""

    track: Track
    line: Floats
    """The centre line: rows of x, y and half-width."""
    character: str
    """Its main feature, such as "hairpins"."""


def make(recipe: Recipe) -> Generated:
    """The track of a recipe, by the generator of its version."""
    return Generated(*GENERATORS[recipe.version](recipe))


def make_or_next(recipe: Recipe) -> Generated:
    """For one who wants some track of a kind, and not that of one seed."""
    *first, last = with_other_seeds(recipe)
    for each in first:
        try:
            return make(each)
        except BadInput as error:
            if error.code != "no-room":
                raise
    return make(last)


def generate(
    seed: int | None = None,
    *,
    kind: Kind = "circuit",
    difficulty: Difficulty = "medium",
    size: tuple[int, int] = STANDARD_SHEET,
    oil: int = 0,
) -> Track:
    """A new track. The same seed and options give the same track, on every machine."""
    seed = fresh_seed() if seed is None else seed
    return make(Recipe(seed, kind, difficulty, as_size(size), oil)).track
