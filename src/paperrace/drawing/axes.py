"""Numbered axes, drawn inside the grid: the standard sheet leaves no room around it."""

from paperrace.core.track import Spot
from paperrace.drawing.picture import INK, WHITE, Dots, Lines, Shape, Text

_NUMBER_MM = 2.3
_LEAST_SPACING_MM = 4.5


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    decade = 1
    while 5 * decade < least:
        decade *= 10
    return next(digit * decade for digit in (1, 2, 5) if digit * decade >= least)


def axes(size: tuple[int, int], cell_mm: float) -> list[Shape]:
    """Measured in cells, with the origin at the bottom left."""
    width, height = size
    text, pen = _NUMBER_MM / cell_mm, 0.35 / cell_mm
    step = round_step(_LEAST_SPACING_MM / cell_mm)
    numbered: list[tuple[Spot, int]] = [
        *(((x, 0.85 * text), x) for x in range(step, width, step) if x < width - 1.7 * text),
        *(((0.95 * text, y), y) for y in range(step, height, step) if y < height - 1.7 * text),
    ]
    return [
        # White beneath, since the road may run right up to the border.
        Dots([at for at, _number in numbered], 0.68 * text, WHITE),
        *(
            Text((x, y - 0.35 * text), str(number), text, "bold", anchor="middle")
            for (x, y), number in numbered
        ),
        Lines([[(0, height), (0, 0), (width, 0)]], INK, pen),
        Text((0.3 * text, 0.3 * text), "0", text, "bold"),
        Text((width - 0.2 * text, 0.45 * text), "x", 1.6 * text, "bold", anchor="end"),
        Text((0.45 * text, height - 1.1 * text), "y", 1.6 * text, "bold"),
    ]
