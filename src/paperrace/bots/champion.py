"""The champion: always on a fastest line, unless a ram or a block is worth more."""

from dataclasses import replace

from paperrace.bots.duel import Duel
from paperrace.bots.move_ranking import Option, clean_options, least_harm, rivals_in
from paperrace.bots.standings import HOPELESS, finishing_round
from paperrace.core.car import Car
from paperrace.core.motion import difference
from paperrace.core.race import Race
from paperrace.core.rules import speed
from paperrace.solver import MovesToGo

_CROWD_WIDTH = 6
"""How many quiet moves are tried among several rivals. Rams are tried besides."""
_BUDGET = 640
"""Positions looked at for one move, times the cars in each. A count, so that a race repeats."""


def best_option(table: MovesToGo, race: Race, options: list[Option]) -> Option:
    """`options` are the clean ones, with equals already in the order of preference."""
    rivals = rivals_in(race)
    if (
        race.rules.contact == "ghost"
        or options[0].turn.event == "finished"
        or not any(_can_meet(race.car, rival) for rival in rivals)
        or not all(map(table.knows, rivals))
    ):
        return options[0]
    # Looking ahead must neither copy the record nor fill it up.
    race = replace(race, turns=(), played=0)
    contenders = [index for index, car in enumerate(race.cars) if car.status == "racing"]
    if len(rivals) == 1:
        me = options[0].turn.car
        return Duel(table, me, sum(contenders) - me).best_option(race, options)
    widths = (_CROWD_WIDTH,) + (1,) * min(len(rivals), 7)
    return _search(table, race, options, widths, contenders, _BUDGET // len(contenders))[1]


def _can_meet(car: Car, rival: Car) -> bool:
    reach = 2 * (speed(car.velocity) + speed(rival.velocity)) + 6
    return speed(difference(car.position, rival.position)) <= reach


def _search(
    table: MovesToGo,
    race: Race,
    options: list[Option],
    widths: tuple[int, ...],
    contenders: list[int],
    budget: int,
) -> tuple[dict[int, int], Option]:
    """Each driver in turn picks what is best for itself. Returns everyone's finishing round.

    The moves tried share the `budget` of positions, and a line ends where its share runs out.
    """
    quiet = [each for each in options if not each.turn.hit and each.rounds <= options[0].rounds + 1]
    tried = (quiet[: widths[0]] + [each for each in options if each.turn.hit])[:budget]
    share = budget // len(tried) - 1
    results = []
    for option in tried:
        after = race.play(option.turn.move)
        if len(widths) > 1 and share > 0 and not after.is_over:
            replies = clean_options(table, after) or [Option(least_harm(table, after), HOPELESS)]
            rounds = _search(table, after, replies, widths[1:], contenders, share)[0]
        else:
            rounds = {index: finishing_round(table, after, index) for index in contenders}
        results.append((rounds, option))
    return min(results, key=lambda result: _standing(race, result[0], result[1]))


def _standing(race: Race, rounds: dict[int, int], option: Option) -> tuple[int, int, int]:
    """Lower is better: first the place, then the gap to the best rival, then the time."""
    me = option.turn.car
    mine = rounds[me]
    others = {car: each for car, each in rounds.items() if car != me}

    def half_places_behind(car: int) -> int:
        if others[car] != mine:
            return 2 if others[car] < mine else 0
        if race.rules.ties == "order":
            return 2 if car < me else 0
        return 1

    return sum(map(half_places_behind, others)), mine - min(others.values()), mine
