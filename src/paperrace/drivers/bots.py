"""Opponents. A bot's move depends only on the race and a seed, so a race can be repeated."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.geometry import Point
from paperrace.core.race import RETIRE, Action, Race
from paperrace.core.rules import STILL, Rules, speed
from paperrace.core.track import Move, Track
from paperrace.drivers import champion
from paperrace.drivers.judgement import Option, clean_options, least_harm
from paperrace.drivers.table import Table, table_for

Level = Literal["learner", "amateur", "pro", "champion"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class _Caution:
    """A weaker bot loses time as people do: by braking early, and the faster the more often."""

    easy_speed: int
    """Up to this speed it never lifts off."""
    lifts: dict[str, float]
    """Above it, the share of turns on which it does, under each kind of movement."""


_CAUTION = {
    "learner": _Caution(1, {"compass": 0.50, "vector": 0.62}),
    "amateur": _Caution(2, {"compass": 0.25, "vector": 0.36}),
    "pro": _Caution(2, {"compass": 0.07, "vector": 0.10}),
}
_GOLDEN_RATIO = 0.6180339887498949


@dataclass(frozen=True)
class Bot:
    """A built-in driver: call it with a race to get its move."""

    level: Level = "champion"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise BadInput(
                "unknown-bot",
                "There is no bot “{name}”. Choose from: {choices}.",
                name=excerpt(self.level),
                choices=", ".join(LEVELS),
            )

    def __call__(self, race: Race) -> Action:
        return self.move(table_for(race.track, race.rules), race)

    def start(self, table: Table, taken: Sequence[Point]) -> Point:
        """One of the best free start points."""
        chance = random.Random(f"{self.seed}/{len(taken)}")
        free = {start: par for start, par in table.start_pars.items() if start not in taken}
        return min(free, key=lambda start: (free[start] or math.inf, chance.random()))

    def move(self, table: Table, race: Race) -> Action:
        if len(race.turns) >= limits.MOVES - len(race.cars):
            return RETIRE  # The record is full: end the race while that is still allowed.
        options = clean_options(table, race)
        if not options:
            stranded = race.car.velocity == STILL and table.moves_left(race.car) is None
            return RETIRE if stranded else least_harm(table, race).move
        chance = random.Random(f"{self.seed}/{race.to_move}/{race.round}")
        options.sort(key=lambda each: (each.rounds, _jerk(race, each) + 1.5 * chance.random()))
        if self.level == "champion":
            return champion.best_option(table, race, options).turn.move
        options = [each for each in options if not each.turn.hit] or options
        return self._cautious(race, options).turn.move

    def _cautious(self, race: Race, options: list[Option]) -> Option:
        best, caution = options[0], _CAUTION[self.level]
        fast = speed(best.turn.move)
        # The golden ratio spreads the lifts evenly, so that most turns bring the finish nearer.
        phase = random.Random(f"{self.seed}/{race.to_move}").random() + race.round * _GOLDEN_RATIO
        lifts = caution.lifts[race.rules.movement] * min(max(fast - caution.easy_speed, 0), 3) / 2
        if best.turn.event == "finished" or phase % 1 >= min(lifts, 0.85):
            return best
        slower = [
            each
            for each in options
            if each.rounds <= best.rounds + 1
            and 0 < speed(each.turn.move) < fast
            and _alignment(each.turn.move, best.turn.move) > 0.7
        ]
        return max(
            slower, key=lambda each: _alignment(each.turn.move, best.turn.move), default=best
        )


def _jerk(race: Race, option: Option) -> float:
    return 4 * (1 - _alignment(race.car.velocity, option.turn.move))


def _alignment(a: Move, b: Move) -> float:
    """The cosine of the angle between two moves."""
    lengths = math.sqrt((a[0] * a[0] + a[1] * a[1]) * (b[0] * b[0] + b[1] * b[1]))
    return (a[0] * b[0] + a[1] * b[1]) / lengths if lengths else 0.0


def line_up(track: Track, rules: Rules, names: Sequence[str], seed: int) -> Race:
    """Start a race in which each car in turn takes one of the best free start points."""
    limits.at_most(min(limits.CARS, len(track.starts)), names, Message("cars"))
    table, taken = table_for(track, rules), list[Point]()
    for _ in names:
        taken.append(Bot(seed=seed).start(table, taken))
    return Race.start(track, rules, names, taken)


def race_bots(track: Track, rules: Rules, bots: Sequence[Bot], seed: int = 0) -> Race:
    """Race bots to the end, in the given turn order."""
    levels = [bot.level for bot in bots]
    names = [
        f"{level} {levels[: index + 1].count(level)}" if levels.count(level) > 1 else level
        for index, level in enumerate(levels)
    ]
    race = line_up(track, rules, names, seed)
    while race.to_move is not None:
        race = race.play(bots[race.to_move](race))
    return race
