"""Driving among cars that can be in the way. The table knows nothing of them."""

import heapq
from itertools import count

from paperrace.bots.move_ranking import Option, clean_lengths, rivals_in
from paperrace.core.car import Car, advance
from paperrace.core.geometry import Point
from paperrace.core.motion import difference
from paperrace.core.race import Race, parts_before
from paperrace.core.rules import STILL, speed
from paperrace.core.track import Move
from paperrace.solver import MovesToGo

_PATIENCE = 8
_SENSIBLE_LOSS = 1
_MOVES_AHEAD = 10
_STATES_FOR_A_DETOUR = 150


def is_stuck(race: Race) -> bool:
    """Whether the car keeps coming back to one point, as cars that wait for each other do."""
    recent = race.turns[-_PATIENCE * len(race.cars) :]
    visits = [turn for turn in recent if turn.car == race.to_move and turn.event != "missed"]
    return sum(turn.origin == race.car.position for turn in visits) >= 3


def round_standing_cars(table: MovesToGo, race: Race, options: list[Option]) -> list[Option]:
    """The options priced as if the cars that stand still would stay, fastest first.

    By the table alone, a car would wait behind one for ever. If there is no way round, it must.
    """
    if not race.rules.blocks or race.round == 1 or not table.knows(race.car):
        return options
    reach = _MOVES_AHEAD * (speed(race.car.velocity) + 2)
    standing = [
        car
        for car in rivals_in(race)
        if car.velocity == STILL and speed(difference(car.position, race.car.position)) <= reach
    ]
    if not standing:
        return options
    lengths = [(each, _detour(table, race, each.turn.after, standing)) for each in options]
    priced = [each._replace(rounds=length + 1) for each, length in lengths if length is not None]
    return sorted(priced, key=lambda each: each.rounds) or options


def _detour(table: MovesToGo, race: Race, first: Car, standing: list[Car]) -> int | None:
    """A* with the table as its estimate: at least how many moves, or None if it must crash."""
    order = count()
    queue = [(table.moves_left(first) or 0, 0, next(order), first)]
    seen = {first}
    while queue:
        length, minus_driven, _, car = heapq.heappop(queue)
        if (
            car.status == "finished"
            or -minus_driven == _MOVES_AHEAD
            or len(seen) > _STATES_FOR_A_DETOUR
        ):
            return length
        among = Race(race.track, race.rules, (car, *standing))
        for move, left in clean_lengths(table, car).items():
            if (turn := among.unless_blocked(move)) and turn.after not in seen:
                seen.add(turn.after)
                entry = left - minus_driven, minus_driven - 1, next(order), turn.after
                heapq.heappush(queue, entry)
    return None


def unblockable(table: MovesToGo, race: Race, options: list[Option]) -> list[Option]:
    """The options after which rivals that drive sensibly cannot take every clean move."""
    reaches = [_next_points(table, car) for car in rivals_in(race)]

    def needs(car: Car, move: Move) -> set[Point]:
        parts = [move, *(parts_before(move) if race.rules.contact == "solid" else ())]
        return {(car.position[0] + dx, car.position[1] + dy) for dx, dy in parts}

    def has_way_out(car: Car, depth: int) -> bool:
        if car.status != "racing" or speed(car.velocity) <= 1:
            return True
        ways = [*clean_lengths(table, car)]
        if _can_take_all([needs(car, move) for move in ways], reaches):
            return False
        # With a single way on, the same question comes up a move later.
        if len(ways) == 1 and depth:
            ahead, travel = advance(race.track, race.rules, car, ways[0])
            return travel.finishes_at is not None or has_way_out(ahead, depth - 1)
        return True

    return [option for option in options if has_way_out(option.turn.after, 1)]


def _next_points(table: MovesToGo, car: Car) -> set[Point]:
    lengths = {} if car.misses_turn or not table.knows(car) else clean_lengths(table, car)
    least = min(lengths.values(), default=0)
    moves = [move for move, length in lengths.items() if length <= least + _SENSIBLE_LOSS]
    return {(car.position[0] + dx, car.position[1] + dy) for dx, dy in moves or [STILL]}


def _can_take_all(ways: list[set[Point]], reaches: list[set[Point]]) -> bool:
    """Whether each way can be closed, when each rival takes one of the points within its reach."""
    return not ways or any(
        _can_take_all([way for way in ways if point not in way], reaches[:n] + reaches[n + 1 :])
        for n, reach in enumerate(reaches)
        for point in reach & ways[0]
    )
