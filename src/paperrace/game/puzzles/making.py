"""Puzzles from seeds: which tracks are searched for each. The command and the pages use this."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from paperrace.bots.coach import fastest_points
from paperrace.bots.puzzles import LEVELS, Kind, Puzzle, find_puzzle
from paperrace.core.errors import BadInput, Message
from paperrace.core.limits import at_most
from paperrace.core.race import Race
from paperrace.core.rules import Rules, check_range
from paperrace.solver import MovesToGo
from paperrace.tracks.generation import make
from paperrace.tracks.recipe import MOST_SEED, Recipe

MOST_PUZZLES = 300
_TRACK_SEEDS = 1_000_000
_TRACKS_FOR_SAFE = 2
_TRACKS_IN_A_ROUND = 4
_MOST_TRACKS = 24
_HARDEST_SAFE_BY_COMPASS = 3
"""The level. Harder ones are too rare to search for."""
_SLICKS = 6


@dataclass(frozen=True)
class PuzzleRecipe:
    """All that decides a puzzle. An even seed asks for a `safe` one, an odd for a `fastest`."""

    seed: int
    level: int
    rules: Rules

    @property
    def kind(self) -> Kind:
        is_rare = self.rules.movement == "compass" and self.level > _HARDEST_SAFE_BY_COMPASS
        return "fastest" if self.seed % 2 or is_rare else "safe"


def puzzle_recipes(seed: int, count: int, rules: Rules) -> list[PuzzleRecipe]:
    """A set in which the kinds take turns, and the level rises from the first to the last."""
    at_most(MOST_PUZZLES, count, Message("puzzles"))
    check_range("seed", seed, 0, MOST_SEED)
    return [
        PuzzleRecipe(seed * MOST_PUZZLES + index, 1 + index * LEVELS // count, rules)
        for index in range(count)
    ]


def check_has_puzzles(rules: Rules) -> None:
    if len(rules.moves_after((1, 0))) == 1:
        raise BadInput(
            "no-puzzle", "A moving car has no choice at this top speed, so there are no puzzles."
        )


def make_puzzle(recipe: PuzzleRecipe) -> Puzzle:
    check_has_puzzles(recipe.rules)
    chance = random.Random(f"puzzle {recipe.seed} {recipe.level}")
    kind = recipe.kind
    found: list[Puzzle] = []
    for tried in range(1, _MOST_TRACKS + 1):
        track = make(_track_recipe(recipe, kind, chance)).track
        table = MovesToGo(track, recipe.rules)
        lined_up = Race.start(track, recipe.rules, starts=fastest_points(table)[:1])
        puzzle = find_puzzle(table, lined_up, kind, recipe.level, chance)
        if puzzle:
            found.append(puzzle)
        # Each further round of tracks settles for one more level of difference.
        nearest = min(found, key=lambda each: abs(each.level - recipe.level), default=None)
        leeway = tried // _TRACKS_IN_A_ROUND
        if kind == "safe" and tried == _TRACKS_FOR_SAFE:
            leeway += 1  # Better a level off than the other kind.
        if nearest and abs(nearest.level - recipe.level) <= leeway:
            return nearest
        if tried == _TRACKS_FOR_SAFE:
            kind = "fastest"  # These are plentiful under any rules.
    raise BadInput("no-puzzle", "No puzzle was found for these rules. Try another seed.")


def easiest_first(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """A search may settle for another level than its recipe's."""
    return sorted(puzzles, key=lambda puzzle: puzzle.level)


def _track_recipe(recipe: PuzzleRecipe, kind: Kind, chance: random.Random) -> Recipe:
    # Without oil, a compass car's one safe move is nearly always to brake.
    is_oily = kind == "safe" and recipe.rules.movement == "compass" and recipe.level > 1
    return Recipe(
        int(chance.random() * _TRACK_SEEDS),
        "circuit" if recipe.rules.laps > 1 else "sprint",
        "easy" if chance.random() < 0.5 else "medium",
        oil=_SLICKS if is_oily else 0,
    )
