"""Opponents. A bot's move depends only on the race and a seed, so a race can be repeated."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast, get_args

from paperrace.bots import champion
from paperrace.bots.move_ranking import (
    Option,
    clean_options,
    distance_to_go,
    least_harm,
)
from paperrace.bots.traffic import is_stuck, round_standing_cars, unblockable
from paperrace.core import limits
from paperrace.core.car import standing_car
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.geometry import Point
from paperrace.core.race import RETIRE, Action, Race, is_full
from paperrace.core.rules import STILL, Rules, speed
from paperrace.core.track import Move, Track
from paperrace.solver import MovesToGo, moves_to_go_for

Level = Literal["learner", "amateur", "pro", "champion"]
LEVELS: tuple[Level, ...] = get_args(Level)


_EASE = {"learner": 0.55, "amateur": 0.2, "pro": 0.055}
"""The moves that a weaker bot gives away for each move of a fastest line."""

_OPENING_ROUNDS = 4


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
        return self.move(moves_to_go_for(race.track, race.rules), race)

    def start(self, table: MovesToGo, taken: Sequence[Point]) -> Point:
        """One of the best free start points."""
        chance = random.Random(f"{self.seed}/{len(taken)}")
        free = {start: par for start, par in table.start_pars.items() if start not in taken}
        return min(free, key=lambda start: (free[start] or math.inf, chance.random()))

    def move(self, table: MovesToGo, race: Race) -> Action:
        if is_full(race):
            return RETIRE
        options = clean_options(table, race)
        if not options:
            stranded = race.car.velocity == STILL and table.moves_left(race.car) is None
            return RETIRE if stranded else least_harm(table, race).move
        chance = random.Random(f"{self.seed}/{race.to_move}/{race.round}")
        options.sort(key=lambda each: (each.rounds, _jerk(race, each) + 1.5 * chance.random()))
        by_table, options = options, round_standing_cars(table, race, options)
        takes_detour = options[0] != by_table[0]
        if len(race.cars) > 1 and is_stuck(race):
            return options[int(chance.random() * len(options))].turn.move
        if race.rules.blocks:
            options = unblockable(table, race, options) or options
        if takes_detour:
            return options[0].turn.move
        if self.level == "champion":
            return champion.best_option(table, race, options).turn.move
        options = [each for each in options if not each.turn.hit] or options
        if self.level == "learner" and race.round <= _OPENING_ROUNDS:
            # To a child, a run-up looks like driving the wrong way.
            options = _onward(table, race, options) or options
        return self._cautious(table, race, options).turn.move

    def _cautious(self, table: MovesToGo, race: Race, options: list[Option]) -> Option:
        """Lose time as people do: by braking too early, and most of all where the road is fast.

        The time to lose is limited by the distance covered, so the race always ends.
        """
        best = options[0]
        wanted = best.turn.move
        par = table.moves_left(standing_car(race.car.start))
        if par is None or best.turn.event == "finished":
            return best
        mood = random.Random(f"{self.seed}/{race.to_move}").random()
        lost = race.round - 1 + best.rounds - par
        spare = _EASE[self.level] * (0.85 + 0.3 * mood) * (par - best.rounds + 2) + mood - lost
        spare += min(speed(wanted) - 4, 1) * 0.4
        if spare < 1:
            return best
        # The more time there is in hand, the wider the line may be.
        least_alignment = 0.7 if spare < 2 else 0
        slower = [
            each
            for each in options
            if each.rounds - best.rounds <= min(spare, 3)
            and 0 < speed(each.turn.move) < speed(wanted) + (spare >= 2)
            and _alignment(each.turn.move, wanted) >= least_alignment
        ]
        return min(
            slower,
            key=lambda each: (
                each.rounds == best.rounds,
                speed(each.turn.move),
                -_alignment(each.turn.move, wanted),
            ),
            default=best,
        )


def bot_named(name: str, seed: int) -> Bot:
    """A bot by its level as someone typed it. `Bot` refuses any other name."""
    return Bot(cast(Level, name.strip().lower()), seed)


def _onward(table: MovesToGo, race: Race, options: list[Option]) -> list[Option]:
    here = distance_to_go(table, race.car)
    return [
        each
        for each in options
        if each.turn.after.progress >= 0 and distance_to_go(table, each.turn.after) <= here
    ]


def _jerk(race: Race, option: Option) -> float:
    return 4 * (1 - _alignment(race.car.velocity, option.turn.move))


def _alignment(a: Move, b: Move) -> float:
    """The cosine of the angle between two moves."""
    lengths = math.sqrt((a[0] * a[0] + a[1] * a[1]) * (b[0] * b[0] + b[1] * b[1]))
    return (a[0] * b[0] + a[1] * b[1]) / lengths if lengths else 0.0


def numbered(names: Sequence[str]) -> list[str]:
    """Names that come more than once get a number each."""
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def line_up(track: Track, rules: Rules, names: Sequence[str], seed: int) -> Race:
    """Start a race in which each car in turn takes one of the best free start points."""
    limits.at_most(min(limits.CARS, len(track.starts)), names, Message("cars"))
    table = moves_to_go_for(track, rules)
    taken: list[Point] = []
    for _ in names:
        taken.append(Bot(seed=seed).start(table, taken))
    return Race.start(track, rules, names, taken)


def race_bots(track: Track, rules: Rules, bots: Sequence[Bot], seed: int = 0) -> Race:
    """Race bots to the end, in the given turn order."""
    race = line_up(track, rules, numbered([bot.level for bot in bots]), seed)
    while race.to_move is not None:
        race = race.play(bots[race.to_move](race))
    return race
