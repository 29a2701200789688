"""The races of a tournament."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.bots.bot import line_up
from paperrace.core import limits
from paperrace.core.errors import BadInput, IllegalMove
from paperrace.core.race import RETIRE, Race
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.solver import moves_to_go_for
from paperrace.tournament.driver_process import Place
from paperrace.tournament.entries import Driver
from paperrace.tournament.subprocess_driver import Forfeit, SubprocessDriver

_ROUNDS_PER_PAR = 10
_SPARE_ROUNDS = 20
"""A car that is still racing after so many times par, and these rounds more, is stalling."""


class Fault(NamedTuple):
    reason: str
    place: Place | None


@dataclass(frozen=True)
class Heat:
    race: Race
    par: int
    entrants: tuple[int, ...]
    """Who drove each car."""
    forfeits: dict[int, Fault]
    """By car."""


def par_of(track: Track, rules: Rules) -> int:
    par = moves_to_go_for(track, rules).par
    if par is None:
        raise BadInput("no-par", "No car can finish this track without a crash.")
    return par


def grids(drivers: int, cars: int, chance: random.Random) -> list[tuple[int, ...]]:
    """Who is in each race on a track, in turn order.

    The drivers stand in a ring. Each leads one race, against those at fixed steps round from it.
    So all races are of one size, and everyone has each place in the turn order equally often.
    Each is run in reverse too, or a driver would be ahead of their neighbour in all but one.
    """
    ring = list(range(drivers))
    steps = list(range(cars))
    if cars > 1 and drivers > 2:
        chance.shuffle(ring)
    if 1 < cars < drivers:
        # With steps of one, a driver would meet the same few neighbours in race after race.
        steps[1:] = chance.sample(range(1, drivers), cars - 1)
    orders = [tuple(ring[(first + step) % drivers] for step in steps) for first in range(drivers)]
    return list(dict.fromkeys([*orders, *(order[::-1] for order in orders)]))


def heats(
    track: Track,
    rules: Rules,
    names: Sequence[str],
    drivers: Sequence[Driver],
    most_cars: int,
    chance: random.Random,
) -> Iterator[Heat]:
    par = par_of(track, rules)
    cars = min(most_cars, len(drivers), len(track.starts))
    last_round = min(_ROUNDS_PER_PAR * par + _SPARE_ROUNDS, limits.MOVES // cars - 1)
    for entrants in grids(len(drivers), cars, chance):
        race = line_up(track, rules, [names[each] for each in entrants], 0)
        forfeits = {}
        while (car := race.to_move) is not None:
            driver = drivers[entrants[car]]
            try:
                if race.round > last_round:
                    raise Forfeit(f"had not finished after {last_round} rounds")
                race = race.play(driver(race))
            except (Forfeit, IllegalMove) as reason:
                place = driver.place if isinstance(driver, SubprocessDriver) else None
                forfeits[car] = Fault(str(reason), place)
                race = race.play(RETIRE)
        yield Heat(race, par, entrants, forfeits)
