"""Two cars: alpha-beta search along their fastest lines, as deep as a count of positions allows.

Fastest lines are few, and often all pass through one point. So the search looks many rounds ahead,
to see who gets there first.
"""

import math

from paperrace.bots.move_ranking import Option, clean_lengths, least_harm
from paperrace.bots.standings import finishing_round
from paperrace.core.car import Car
from paperrace.core.race import Race
from paperrace.core.track import Move
from paperrace.solver import MovesToGo

_BUDGET = 400
"""Positions looked at for one move. A count, so that a race repeats."""
_FASTEST_TRIED = 3
_PLACE = 10_000
_GAP = 100
_STEP = 2


class _OutOfBudget(Exception):
    pass


class Duel:
    def __init__(self, table: MovesToGo, me: int, rival: int) -> None:
        self._table = table
        self._me = me
        self._rival = rival
        self._left = _BUDGET
        self._is_cut_short = True
        self._ways: dict[Car, list[tuple[int, Move]]] = {}
        self._following: dict[tuple[tuple[Car, ...], int | None, int], list[Race]] = {}

    def best_option(self, race: Race, options: list[Option]) -> Option:
        """`options` are the clean ones, with equals already in the order of preference."""
        tried = [each for each in options if each.turn.hit or each.rounds <= options[0].rounds + 1]
        after = {each: race.play(each.turn.move) for each in tried}
        best, depth = tried[0], 1
        while len(tried) > 1 and self._is_cut_short:
            self._is_cut_short = False
            most = -math.inf
            found = best
            try:
                for option in sorted(tried, key=lambda each: each != best):
                    worth = self._worth(after[option], depth, most, math.inf)
                    if worth > most:
                        most, found = worth, option
            except _OutOfBudget:
                return found
            best, depth = found, depth + _STEP
        return best

    def _worth(self, race: Race, depth: int, low: float, high: float) -> float:
        if any(race.cars[each].status != "racing" for each in (self._me, self._rival)):
            return self._score(race)
        if not depth:
            self._is_cut_short = True
            return self._score(race)
        self._left -= 1
        if self._left < 0:
            raise _OutOfBudget
        is_mine = race.to_move == self._me
        following = self._next_positions(race)
        best = 0
        for index, after in enumerate(following):
            worth = self._worth(after, depth - 1, low, high)
            if is_mine and worth > low:
                low, best = worth, index
            elif not is_mine and worth < high:
                high, best = worth, index
            if low >= high:
                break
        following.insert(0, following.pop(best))
        return low if is_mine else high

    def _score(self, race: Race) -> float:
        """Higher is better: first the place, then the gap, then the time."""
        mine, theirs = (
            finishing_round(self._table, race, each) for each in (self._me, self._rival)
        )
        place = (mine < theirs) - (mine > theirs)
        if not place and race.rules.ties == "order":
            place = 1 if self._me < self._rival else -1
        return place * _PLACE + max(min(theirs - mine, 20), -20) * _GAP - mine / 100

    def _next_positions(self, race: Race) -> list[Race]:
        """After each of a few fastest moves that are free, and after each ram."""
        key = race.cars, race.to_move, race.round
        if key not in self._following:
            rival = race.cars[self._me + self._rival - (race.to_move or 0)]
            (x, y), moves, least = race.car.position, [], math.inf
            for length, move in self._ways_of(race.car):
                if race.rules.contact == "ram" and (x + move[0], y + move[1]) == rival.position:
                    moves.append(move)
                elif length <= least and len(moves) < _FASTEST_TRIED and race.unless_blocked(move):
                    least = length
                    moves.append(move)
            self._following[key] = [
                race.play(move) for move in moves or [least_harm(self._table, race).move]
            ]
        return self._following[key]

    def _ways_of(self, car: Car) -> list[tuple[int, Move]]:
        if car not in self._ways:
            self._ways[car] = sorted(
                (n, move) for move, n in clean_lengths(self._table, car).items()
            )
        return self._ways[car]
