"""A graph of speed against the number of the move, for a page and for paper alike."""

import math
from collections.abc import Sequence

from paperrace.core.motion import Step
from paperrace.core.track import Spot
from paperrace.drawing import fonts, trails
from paperrace.drawing.axes import round_step
from paperrace.drawing.cars import colour_of
from paperrace.drawing.picture import GRID, INK, RED, Dots, Lines, Picture, Shape, Text
from paperrace.language.catalog import Words

_LEFT, _BOTTOM, _TOP, _RIGHT = 7, 6, 8, 4
_TEXT = 3
_LEAST_MOVES, _LEAST_SPEED = 10, 5
_LENGTH_COLOUR = colour_of(1)


def speed_graph(
    _: Words, size: Spot, steps: Sequence[Step], reach: tuple[int, int] | None = None
) -> list[Shape]:
    """In millimetres. With no steps it is a frame to fill in, up to `reach`: moves and speed."""
    moves, top = reach or (
        max(_LEAST_MOVES, *(step.round for step in steps)),
        max(_LEAST_SPEED, *(math.ceil(step.length) for step in steps)),
    )
    right, ceiling = size[0] - _RIGHT, size[1] - _TOP
    per_move, per_speed = (right - _LEFT) / moves, (ceiling - _BOTTOM) / top

    def at(move: float, speed: float) -> Spot:
        return _LEFT + move * per_move, _BOTTOM + speed * per_speed

    rules = [
        *([at(move, 0), at(move, top)] for move in range(0, moves + 1, round_step(1.9 / per_move))),
        *([at(0, v), at(moves, v)] for v in range(0, top + 1, round_step(1.9 / per_speed))),
    ]
    shapes: list[Shape] = [
        Lines(rules, GRID, 0.15),
        *_arrow(at(0, 0), (size[0] - 0.3, _BOTTOM), INK, 0.35),
        *_arrow(at(0, 0), (_LEFT, ceiling + 3.5), INK, 0.35),
        Text((size[0] - 0.3, _BOTTOM + 1.6), _("Move"), _TEXT, "bold", anchor="end"),
    ]
    for move in range(0, moves + 1, round_step((3 + 2 * len(str(moves))) / per_move)):
        shapes.append(Text((at(move, 0)[0], _BOTTOM - 4), str(move), _TEXT, anchor="middle"))
    for speed in range(0, top + 1, round_step(4 / per_speed)):
        shapes.append(Text((_LEFT - 1.5, at(0, speed)[1] - 1), str(speed), _TEXT, anchor="end"))

    left = _LEFT + 4.0
    for label, colour, dash, values in (
        (_("Speed in the game"), RED, None, [step.speed for step in steps]),
        (_("True length"), _LENGTH_COLOUR, (1.2, 1.0), [step.length for step in steps]),
    ):
        spots = [at(step.round, value) for step, value in zip(steps, values, strict=True)]
        key = [(left, ceiling + 4), (left + 6, ceiling + 4)]
        shapes.append(Lines([key, spots] if spots else [key], colour, 0.45, dash=dash))
        shapes.append(Dots(spots if per_move > 1.5 else [], 0.6, colour))
        shapes.append(Text((left + 7.5, ceiling + 3), label, _TEXT, "bold", colour))
        left += 13 + fonts.width_of(label, "bold", _TEXT)
    crashes = (step for step in steps if step.event in ("crashed", "crashed-out"))
    return shapes + [trails.cross(at(step.round, step.speed), INK, 1.3) for step in crashes]


def speed_picture(_: Words, steps: Sequence[Step]) -> Picture:
    size = 100, 48
    return Picture(size, speed_graph(_, size, steps), _("Speed, move by move"))


def _arrow(start: Spot, end: Spot, colour: str, width: float) -> list[Shape]:
    (ax, ay), (bx, by) = start, end
    length = math.hypot(bx - ax, by - ay)
    along, across = 5 * width / length, 2 * width / length
    x, y = bx - (bx - ax) * along, by - (by - ay) * along
    dx, dy = (ay - by) * across, (bx - ax) * across
    head = [end, (x + dx, y + dy), (x - dx, y - dy)]
    return [Lines([[start, (x, y)]], colour, width), Lines([head], fill=colour, closed=True)]
