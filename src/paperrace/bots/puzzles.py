"""Puzzles: positions with one right move, and how each answer plays out."""

import random
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from paperrace.bots import coach
from paperrace.bots.move_ranking import clean_lengths, clean_options, distance_to_go, least_harm
from paperrace.core.car import Car, advance, open_moves, standing_car
from paperrace.core.race import Race, Turn
from paperrace.core.rules import speed
from paperrace.core.track import Move, Spot
from paperrace.solver import MovesToGo

Kind = Literal["safe", "fastest"]

LEVELS = 5
MOST_MOVES_SHOWN = 7
"""A `fastest` puzzle is no further than this from the finish, so that its moves can be counted."""
WIDEST_VIEW = 17
"""Cells. All that decides a puzzle fits a square of this side, and so fits a phone."""

_LEAST_DIFFICULTY = 3
_LEVEL_FLOORS = (5, 7, 9, 11)
"""The least difficulty of each level after the first."""
_MOST_MOVES_LOST = {"safe": 8, "fastest": 4}
"""On the way to a question. Trouble is found further from the fastest line."""
_MOVES_SEARCHED_NEAR_THE_FINISH = 9
_LEAST_SPEED = 3
"""A slower car would hide some of its own choices."""
_BRAKING_BEAM = 32
_LONGEST_BRAKING = 40


class Playout(NamedTuple):
    """A move and the best that can follow it, as far as is worth showing."""

    turns: tuple[Turn, ...]
    lost: int | None
    """Moves lost against the fastest. None if a crash cannot be avoided."""


@dataclass(frozen=True)
class Puzzle:
    """A race stopped at a question, with what each legal move leads to."""

    kind: Kind
    race: Race
    playouts: dict[Move, Playout]

    @property
    def answers(self) -> list[Move]:
        """Only a move tried again after a race can have more than one."""
        return [move for move, playout in self.playouts.items() if playout.lost == 0]

    @property
    def solution(self) -> tuple[Turn, ...]:
        return self.playouts[self.answers[0]].turns

    @property
    def depth(self) -> int:
        """How many moves past the answer one must look: to the latest crash, or to the finish."""
        if self.kind == "fastest":
            return len(self.solution) - 1
        return max(len(each.turns) for each in self.playouts.values() if each.lost is None) - 1

    @property
    def near_misses(self) -> int:
        """The wrong moves that do not crash at once; in a `fastest` puzzle, that lose just one."""
        if self.kind == "fastest":
            return sum(each.lost == 1 for each in self.playouts.values())
        return sum(each.lost is None and len(each.turns) > 1 for each in self.playouts.values())

    @property
    def difficulty(self) -> int:
        """Two for each move of depth, one for each near miss, and two if braking is a trap."""
        if _is_plain_braking(self.race, self.answers[0]):
            return _LEAST_DIFFICULTY
        shortest = min(map(_squared, _open_turns(self.race)))
        is_trap = self.kind == "safe" and _squared(self.answers[0]) > shortest
        return 2 * self.depth + self.near_misses + (2 if is_trap else 0)

    @property
    def level(self) -> int:
        return 1 + bisect_right(_LEVEL_FLOORS, self.difficulty)

    @property
    def view(self) -> tuple[Spot, Spot]:
        """Two corners of the box that holds all that decides the puzzle."""
        car = self.race.car
        turns = list(_open_turns(self.race).values())
        turns += self.solution
        if self.kind == "safe":
            turns += [
                each.turns[-1] for each in self.playouts.values() if not each.turns[0].crashed
            ]
        spots: list[Spot] = [car.position, *(_end_of(turn) for turn in turns)]
        xs, ys = zip(*spots, strict=True)
        return (min(xs), min(ys)), (max(xs), max(ys))


def find_puzzle(
    table: MovesToGo, lined_up: Race, kind: Kind, level: int, chance: random.Random
) -> Puzzle | None:
    """One of a track's puzzles that is nearest to a level. None if it has none of this kind.

    `lined_up` is a race of one car that has not moved. The puzzle's race carries on from it.
    """
    lead_in = _lead_in(table, lined_up, kind)
    least_speed = min(_LEAST_SPEED, table.rules.max_speed or _LEAST_SPEED)
    questions = [
        (car, record, min(lengths, key=lengths.__getitem__))
        for car, record, lengths in _decent_drives(table, lead_in.car, _MOST_MOVES_LOST[kind])
        if speed(car.velocity) >= least_speed and _has_one_answer(kind, list(lengths.values()))
    ]
    found: dict[int, tuple[Move, ...]] = {}
    for car, record, answer in sorted(questions, key=lambda _question: chance.random()):
        if not _is_heading_home(table, car, answer):
            continue
        position = replace(lined_up, cars=(car,))
        is_too_easy = level > 1 and _is_plain_braking(position, answer)
        if is_too_easy or _is_obvious(table, position, kind, answer):
            continue
        puzzle = puzzle_at(table, position, kind)
        (left, bottom), (right, top) = puzzle.view
        if puzzle.near_misses and max(right - left, top - bottom) <= WIDEST_VIEW:
            found.setdefault(abs(puzzle.level - level), record)
            if puzzle.level == level:
                break
    return puzzle_at(table, lead_in.play_all(found[min(found)]), kind) if found else None


def puzzle_at(table: MovesToGo, race: Race, kind: Kind) -> Puzzle:
    """The question put to the car whose turn it is. It must have a clean way to the finish."""
    rounds = {option.turn.move: option.rounds for option in clean_options(table, race)}
    least = min(rounds.values())
    playouts = {
        move: Playout(_braking(table, race, turn), None)
        for move, turn in race.outcomes.items()
        if move not in rounds
    }
    shown = min(least, MOST_MOVES_SHOWN)
    if kind == "safe":
        shown = max(len(each.turns) for each in playouts.values())
    for move, length in rounds.items():
        playouts[move] = Playout(_driving(table, race, move, shown), length - least)
    return Puzzle(kind, race, playouts)


def second_tries(table: MovesToGo, race: Race, index: int) -> Iterator[tuple[coach.Loss, Race]]:
    """The losses of a car where it had a better move, each with the race just before that.

    One at a time, since each race holds all the turns before it.
    """
    costly = {
        (loss.round, loss.origin, loss.end): loss
        for loss in coach.losses(table, race, index)
        if loss.cause not in ("start", "rammed", "blocked") and (loss.cost is None or loss.cost > 0)
    }
    before = race.undo(len(race.moves))
    for move in race.moves if costly else ():
        if before.to_move == index and move != "retire":
            x, y = before.car.position
            loss = costly.get((before.round, (x, y), (x + move[0], y + move[1])))
            options = clean_options(table, before) if loss else []
            fastest = [each.turn.move for each in options if each.rounds == options[0].rounds]
            if loss and fastest and move not in fastest:
                yield loss, before
        before = before.play(move)


def _lead_in(table: MovesToGo, race: Race, kind: Kind) -> Race:
    """Drive a fastest line to where the search begins: the last lap, or near the finish."""
    line = table.line_from(race.car)
    if kind == "fastest":
        return race.play_all(line[:-_MOVES_SEARCHED_NEAR_THE_FINISH])
    last_lap = len(race.track.gates) * (race.rules.laps - 1)
    for move in line:
        if race.car.progress >= last_lap:
            break
        race = race.play(move)
    return race


def _decent_drives(
    table: MovesToGo, first: Car, most_lost: int
) -> Iterator[tuple[Car, tuple[Move, ...], dict[Move, int]]]:
    """Each state that is reached with little time lost, the way to it, and its clean moves."""
    longest = (table.moves_left(first) or 0) + most_lost
    queue: deque[tuple[Car, tuple[Move, ...]]] = deque([(first, ())])
    taken = set()
    while queue:
        car, record = queue.popleft()
        lengths = clean_lengths(table, car)
        yield car, record, lengths
        for move, length in lengths.items():
            step = car.position, move, car.progress
            if 1 < length <= longest - len(record) and step not in taken:
                taken.add(step)
                queue.append((advance(table.track, table.rules, car, move)[0], (*record, move)))


def _is_heading_home(table: MovesToGo, car: Car, answer: Move) -> bool:
    """A car that drives the wrong way, before the question or after it, only confuses."""
    x, y = car.position
    vx, vy = car.velocity
    before = standing_car((x - vx, y - vy), progress=car.progress)
    after, travel = advance(table.track, table.rules, car, answer)
    if travel.finishes_at is not None:
        return True
    return (
        distance_to_go(table, before) > distance_to_go(table, car) >= distance_to_go(table, after)
    )


def _is_obvious(table: MovesToGo, race: Race, kind: Kind, answer: Move) -> bool:
    """Whether there is little choice, or a rule of thumb finds the answer.

    The choice is among the open moves, which do not crash at once. The rules of thumb: carry
    straight on, take the longest move, and take the one that ends nearest the finish.
    """
    others = _open_turns(race)
    # A compass car brakes so well by zigzagging that of three open moves, two are nearly
    # always safe.
    fewest = 2 if kind == "safe" and race.rules.movement == "compass" else 3
    if len(others) < fewest:
        return True
    turn = others.pop(answer)
    vx, vy = race.car.velocity
    return (
        turn.event == "finished"
        or vx * answer[1] == vy * answer[0]
        or _squared(answer) >= max(map(_squared, others))
        or distance_to_go(table, turn.after)
        < min(distance_to_go(table, other.after) for other in others.values())
    )


def _is_plain_braking(race: Race, answer: Move) -> bool:
    """Whether it is the slower of just two open moves, which is easy however late the crash."""
    moves = _open_turns(race)
    return len(moves) == 2 and speed(answer) < max(map(speed, moves))


def _open_turns(race: Race) -> dict[Move, Turn]:
    return {move: turn for move, turn in race.outcomes.items() if not turn.crashed}


def _squared(move: Move) -> int:
    return move[0] * move[0] + move[1] * move[1]


def _has_one_answer(kind: Kind, lengths: Sequence[int]) -> bool:
    if kind == "safe":
        return len(lengths) == 1
    least = min(lengths)
    return len(lengths) > 1 and lengths.count(least) == 1 and least <= MOST_MOVES_SHOWN


def _alone_after(race: Race, turn: Turn) -> Race:
    """Nobody knows what rivals would have done next, so the car drives on without them."""
    car = turn.after._replace(turns_to_miss=0)
    return Race(race.track, race.rules, (car,), round=turn.round + 1)


def _driving(table: MovesToGo, race: Race, move: Move, rounds: int) -> tuple[Turn, ...]:
    """A move, and the fastest line after it, for some rounds or until the finish."""
    first = race.outcomes[move]
    if first.event == "finished":
        return (first,)
    alone = _alone_after(race, first)
    while not alone.is_over and len(alone.turns) + first.after.turns_to_miss < rounds - 1:
        options = clean_lengths(table, alone.car)
        vx, vy = alone.car.velocity
        ranked = [(left, _squared((x - vx, y - vy)), (x, y)) for (x, y), left in options.items()]
        alone = alone.play(min(ranked)[2])
    return first, *alone.turns


def _braking(table: MovesToGo, race: Race, first: Turn) -> tuple[Turn, ...]:
    """A move with no clean finish, and the line that puts the crash off longest."""
    if first.crashed:
        return (first,)
    alone = _alone_after(race, first)
    lines: dict[Car, list[Move]] = {alone.car: []}
    for _ in range(_LONGEST_BRAKING):
        longer: dict[Car, list[Move]] = {}
        for car, line in lines.items():
            for move in open_moves(race.track, race.rules, car):
                after, travel = advance(race.track, race.rules, car, move)
                if travel.crashes_at is None:
                    longer.setdefault(after, [*line, move])
        if not longer:
            break
        slowest = sorted(longer, key=lambda car: (speed(car.velocity), _squared(car.velocity)))
        lines = {car: longer[car] for car in slowest[:_BRAKING_BEAM]}
    alone = alone.play_all(next(iter(lines.values())))
    return first, *alone.turns, least_harm(table, alone)


def _end_of(turn: Turn) -> Spot:
    """Where a move touches the edge or the finish, or else where it ends."""
    share = 1 if turn.moment is None else float(turn.moment)
    return turn.origin[0] + turn.move[0] * share, turn.origin[1] + turn.move[1] * share
