"""A small picture for each answer about the rules, played out by the engine under that answer."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.core.car import Car, standing_car
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Spot, Track
from paperrace.drawing import diagrams, trails
from paperrace.drawing.board import GRASS, grid
from paperrace.drawing.cars import car_shapes, colour_of
from paperrace.drawing.picture import (
    FAINT,
    INK,
    RED,
    WHITE,
    Dots,
    Group,
    Lines,
    Shape,
    Text,
    rectangle,
)
from paperrace.language.rule_questions import QUESTIONS

SIZE = 6
"""The side of each, in cells."""
_EDGE = 4.6
_FINISH = 2.8
_GRID = grid((SIZE, SIZE), 0.04)
_OPEN_ROAD = Track(
    "", (SIZE, SIZE), (tuple(rectangle(-9, -9, 19, 19)),), ((-5, 0),), (((18, 19), (18, -9)),)
)


def answer_pictures() -> dict[str, list[Shape]]:
    scenes = {"moving": _moving, "crashing": _crashing, "contact": _meeting, "ties": _tie}
    return {
        answer.picture: scenes[topic](Rules(**answer.options))
        for topic, question in QUESTIONS.items()
        for answer in question.answers
    }


def _moving(rules: Rules) -> list[Shape]:
    return [Group(diagrams.choices(rules), scale=SIZE / diagrams.MOVES_SIZE)]


def _crashing(rules: Rules) -> list[Shape]:
    road = (tuple(rectangle(-9, -9, 19, _EDGE)),)
    track = replace(_OPEN_ROAD, road=road, starts=((1, 1),))
    car = Car("", (1, 1), position=(3, 2), velocity=(2, 2))
    crash = Race(track, replace(rules, movement="vector"), (car,)).outcomes[3, 3]
    wall = trails.stopping_place(crash)
    shapes = [
        Lines([rectangle(-1, _EDGE, SIZE + 1, SIZE + 1)], INK, 0.12, GRASS, closed=True),
        _GRID,
        Lines([[(0.2, 1.8), (1.8, 0.2)]], INK, 0.25, dash=(0.01, 0.45)),
        *_trail(0, [car.start, car.position, wall]),
    ]
    if crash.event == "crashed-out":
        return [*shapes, trails.cross((wall[0] - 0.7, wall[1] - 0.7), RED, 0.9)]
    return [*shapes, trails.cross(wall, INK, 0.3), _car(0, crash.after.position)]


def _meeting(rules: Rules) -> list[Shape]:
    """The car tries to land on its rival; if it may not, to pass through; and else to go round."""
    car, rival = Car("", (1, 2), position=(1, 2), velocity=(3, 1)), standing_car((3, 2))
    race = Race(_OPEN_ROAD, replace(rules, movement="vector"), (car, rival))
    turn = next(race.outcomes[move] for move in ((2, 0), (4, 0), (4, 2)) if move in race.outcomes)
    x, y = end = turn.after.position
    shapes = [_GRID, _car(1, rival.position)]
    if turn.hit:
        burst = [[(x + 0.9 * dx, y + 0.9 * dy), (x + 1.7 * dx, y + 1.7 * dy)] for dx, dy in _RAYS]
        shapes.append(Lines(burst, RED, 0.2))
    line = _trail(0, [(-2, 1), car.position, end])
    # Two cars on one point are fanned out, as on the board.
    at = (x - 0.45, y + 0.35) if end == rival.position else end
    return [*shapes, *line, Group([_car(0, (0, 0))], at, angle=25 * (y > 2))]


_RAYS = (0, 1), (0.8, 0.8), (1.15, 0), (0.8, -0.8), (0, -1), (-0.8, -0.8), (-0.9, 0.9)


def _tie(rules: Rules) -> list[Shape]:
    track = replace(_OPEN_ROAD, gates=(((_FINISH, 19), (_FINISH, -9)),))
    drives: Sequence[tuple[Point, Move]] = ((0, 4), (3, 0)), ((2, 1), (3, 0))
    cars = tuple(Car("", at, position=at, velocity=move) for at, move in drives)
    race = Race(track, replace(rules, movement="vector"), cars).play_all(move for _, move in drives)
    chequers = [
        rectangle(_FINISH + row % 2 / 2, row / 2, _FINISH + (1 + row % 2) / 2, (row + 1) / 2)
        for row in range(2 * SIZE)
    ]
    shapes: list[Shape] = [_GRID, Lines(chequers, fill=FAINT, closed=True)]
    for style, (turn, place) in enumerate(zip(race.turns, race.places, strict=True)):
        x, y = end = turn.after.position
        badge = min(x + 0.6, SIZE - 1), y + 1.2
        shapes += [*_trail(style, [(-1, y), turn.origin, end]), _car(style, end)]
        shapes += [
            Dots(
                [badge], 0.7, "#ffd23f" if place == 1 else WHITE, INK if place == 1 else FAINT, 0.1
            ),
            Text((badge[0], badge[1] - 0.4), str(place), 1.15, "bold", anchor="middle"),
        ]
    return shapes


def _trail(style: int, spots: list[Spot]) -> list[Shape]:
    return [Lines([spots], colour_of(style), 0.16), Dots(spots[:-1], 0.2, colour_of(style))]


def _car(style: int, at: Spot) -> Shape:
    return Group(car_shapes(style), at, scale=1.35)
