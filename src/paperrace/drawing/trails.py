"""Cars and their trails, measured in cells."""

from collections.abc import Sequence

from paperrace.core import limits
from paperrace.core.race import Race, Turn
from paperrace.core.track import Spot
from paperrace.drawing.cars import car_at, colour_of
from paperrace.drawing.picture import Dots, Lines, Shape


def stopping_place(turn: Turn) -> Spot:
    """Where a move's line ends: at the wall if it crashed."""
    share = float(turn.moment or 0) if turn.crashed else 1
    return turn.origin[0] + turn.move[0] * share, turn.origin[1] + turn.move[1] * share


def cross(at: Spot, colour: str, size: float = 0.28) -> Lines:
    x, y = at
    strokes = [[(x - size, y - each), (x + size, y + each)] for each in (size, -size)]
    return Lines(strokes, colour, size / 2.5)


def trails(race: Race, styles: Sequence[int] = range(limits.CARS)) -> list[Shape]:
    shapes: list[Shape] = []
    cars: list[Shape] = []
    for index, car in enumerate(race.cars):
        colour = colour_of(styles[index])
        turns = [turn for turn in race.turns if turn.car == index and any(turn.move)]
        shapes.append(Lines([[turn.origin, stopping_place(turn)] for turn in turns], colour, 0.12))
        shapes.append(Dots([turn.origin for turn in turns], 0.15, colour))
        shapes += [cross(stopping_place(turn), colour) for turn in turns if turn.crashed]
        last = turns[-1] if turns and turns[-1].event == "crashed-out" else None
        x, y = stopping_place(last) if last else car.position
        place = min(max(x, 0), race.track.size[0]), min(max(y, 0), race.track.size[1])
        cars.append(car_at(styles[index], place, turns[-1].move if turns else (1, 0)))
    return shapes + cars
