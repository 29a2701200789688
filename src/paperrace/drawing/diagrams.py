"""Small pictures of the rules. Each is a position played out by the engine."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Track
from paperrace.drawing import trails
from paperrace.drawing.board import board, grid
from paperrace.drawing.picture import (
    FAINT,
    INK,
    WHITE,
    Dots,
    Group,
    Lines,
    Picture,
    Shape,
    rectangle,
)

MOVES_SIZE = 8
"""The side of `choices`, in cells."""
_CELL_MM = 7
_SCENES = {
    "crash": (1, [(1, 0), (2, 0), (3, 3), (2, 2)]),
    "ram": (2, [(1, 0), (1, 0), (2, 0), (2, 0), (3, 0), (3, -3)]),
    "oil": (1, [(1, 0), (2, 0), (3, 0)]),
}
"""How many cars race, and their moves."""


def choices(rules: Rules) -> list[Shape]:
    """A car's last move, and the points that it may go to next."""
    (x, y), (run, rise) = ((4, 4), (2, 0)) if rules.movement == "compass" else ((3, 3), (3, 1))
    # Under a low top speed a slower car is shown, so that as few of its choices as can be are lost.
    last = min(run, max((rules.max_speed or run + 1) - 1, 1)), rise
    targets = [(x + dx, y + dy) for dx, dy in rules.moves_after(last)]
    guides = targets if rules.movement == "compass" else [(x + last[0], y + last[1])]
    return [
        grid((MOVES_SIZE, MOVES_SIZE), 0.05),
        Lines([[(x, y), end] for end in guides], FAINT, 0.06, dash=(0.15, 0.22)),
        Lines([[(x - last[0], y - last[1]), (x, y)]], INK, 0.2),
        Dots(targets, 0.27, WHITE, INK, 0.1),
        Dots([(x, y)], 0.36, INK),
    ]


def _scene(track: Track, cars: int, moves: Sequence[Move]) -> list[Shape]:
    race = Race.start(track, Rules(), [""] * cars).play_all(moves)
    targets = [turn.after.position for turn in race.outcomes.values()] if track.oil else []
    return [*board(track, "diagram"), *trails.trails(race), Dots(targets, 0.3, WHITE, INK, 0.08)]


def diagram(name: str) -> Picture:
    if name in ("compass", "vector"):
        shapes = choices(Rules(movement="compass" if name == "compass" else "vector"))
        size = MOVES_SIZE, MOVES_SIZE
    else:
        size = 13, 8
        road = (tuple(rectangle(0.5, 0.5, 12.5, 7.5)),)
        field = Track(name, size, road, ((1, 3), (1, 6)), (((12, 8), (12, 0)),))
        oiled = replace(field, oil=(tuple(rectangle(5.5, 1.5, 8.5, 4.5)),))
        shapes = _scene(oiled if name == "oil" else field, *_SCENES[name])
    return Picture((size[0] * _CELL_MM, size[1] * _CELL_MM), [Group(shapes, scale=_CELL_MM)], name)


DIAGRAMS = ("compass", "vector", "crash", "ram", "oil")
