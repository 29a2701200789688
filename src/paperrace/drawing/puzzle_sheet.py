"""Pages of puzzles, each cropped round its car, and pages of their answers."""

import math
from collections.abc import Sequence

from paperrace.bots.puzzles import LEVELS, Puzzle
from paperrace.core.track import Spot
from paperrace.drawing import fonts, trails
from paperrace.drawing.board import board, grid
from paperrace.drawing.cars import car_at, colour_of
from paperrace.drawing.cropping import cropped
from paperrace.drawing.paper import MARGIN, PAPERS, SheetOptions
from paperrace.drawing.picture import (
    FAINT,
    INK,
    WHITE,
    Dots,
    Group,
    Lines,
    Picture,
    Shape,
    Text,
    rectangle,
)
from paperrace.language import phrases
from paperrace.language.catalog import Words

_COLUMNS = 2
_ROWS = 3
PUZZLES_ON_A_PAGE = _COLUMNS * _ROWS

_HEADER = 21
_CAPTION = 7
_GAP = 4.5
_LARGEST_CELL = 6.5
"""These four are in millimetres."""
_CELLS_ROUND_THE_VIEW = 1.3
_TRAIL_MOVES = 2
_CAR = 0
_GREEN = "#1b7a3d"
_PALE_GREEN = "#8fe3a6"


def puzzle_pages(
    puzzles: Sequence[Puzzle], options: SheetOptions, seed: int, *, answers: bool = False
) -> list[Picture]:
    _ = Words(options.language)
    title = _("Puzzles: the answers") if answers else _("Puzzles")
    page = PAPERS[options.paper]
    inner = page[0] - 2 * MARGIN
    top = page[1] - MARGIN - _HEADER
    # A little is kept back, so that the margin does not cut a frame's line.
    width = (inner - 0.6 - _GAP * (_COLUMNS - 1)) / _COLUMNS
    height = (top - MARGIN - 0.3 - _GAP * (_ROWS - 1)) / _ROWS
    pages = []
    count = _.plural("{n} puzzle", "{n} puzzles", len(puzzles))
    booklet = f"{_('Booklet {number}', number=seed)} · {count}"
    for first in range(0, len(puzzles), PUZZLES_ON_A_PAGE):
        batch = puzzles[first : first + PUZZLES_ON_A_PAGE]
        oil = any(puzzle.race.track.oil for puzzle in batch)
        shapes: list[Shape] = [
            Group(_header(inner, title, booklet, options, oil=oil, answers=answers), (MARGIN, top))
        ]
        for index, puzzle in enumerate(batch):
            row, column = divmod(index, _COLUMNS)
            corner = MARGIN + 0.3 + column * (width + _GAP), top - height - row * (height + _GAP)
            parts = _caption(puzzle, first + index + 1, (width, height), _)
            parts += _framed(puzzle, (width, height - _CAPTION), answers=answers)
            shapes.append(Group(parts, corner))
        pages.append(Picture(page, shapes, title, MARGIN))
    return pages


def _header(
    width: float, title: str, booklet: str, options: SheetOptions, *, oil: bool, answers: bool
) -> list[Shape]:
    _ = Words(options.language)
    facts = phrases.rules_title(_, options.rules)
    if answers:
        sentences = [_("The green ring is the right move. The green line shows how to go on.")]
    else:
        moving = phrases.rules_on(_, options.rules, "moving")
        sentences = [_("Colour in the one right ring. A move to a cross crashes at once."), moving]
        if oil:
            sentences.append(_(phrases.ON_OIL))
    lines = fonts.wrapped(" ".join(sentences), "text", 3, width)
    return [
        Text((0.3, _HEADER - 6.5), title, 7.5, "hand"),
        Text((width - 0.3, _HEADER - 6.5), facts, 3, "bold", FAINT, "end"),
        Text((width - 0.3, _HEADER - 2.8), booklet, 2.6, anchor="end"),
        *(Text((0.3, _HEADER - 12 - 3.7 * row), line, 3) for row, line in enumerate(lines)),
    ]


def _caption(puzzle: Puzzle, number: int, box: Spot, _: Words) -> list[Shape]:
    width, height = box
    base = height - _CAPTION + 1.8
    question = (
        _("Which move avoids a crash?") if puzzle.kind == "safe" else _("Which move is fastest?")
    )
    pips = [(width - 1.2 - 2.6 * each, base + 1.3) for each in reversed(range(LEVELS))]
    return [
        Text((0.5, base), f"{number}. {question}", 4.4, "hand"),
        Dots(pips, 0.9, WHITE, FAINT, 0.2),
        Dots(pips[: puzzle.level], 0.9, INK, INK, 0.2),
    ]


def _framed(puzzle: Puzzle, box: Spot, *, answers: bool) -> list[Shape]:
    width, height = box
    race = puzzle.race
    (left, bottom), (right, top) = puzzle.view
    # The last move is needed too: the choices follow from it.
    came_x, came_y = race.turns[-1].origin
    left = min(left, came_x + 0.7) - _CELLS_ROUND_THE_VIEW
    right = max(right, came_x - 0.7) + _CELLS_ROUND_THE_VIEW
    bottom = min(bottom, came_y + 0.7) - _CELLS_ROUND_THE_VIEW
    top = max(top, came_y - 0.7) + _CELLS_ROUND_THE_VIEW
    cell = min(_LARGEST_CELL, width / (right - left), height / (top - bottom))
    x = (left + right - width / cell) / 2
    y = (bottom + top - height / cell) / 2
    shapes = board(race.track, "paper", cell) + _question(puzzle)
    if answers:
        shapes += _answer(puzzle)
    shapes.append(car_at(_CAR, race.car.position, race.car.velocity))
    visible = _squares((x, y), (width / cell, height / cell), cell)
    visible += cropped(shapes, (x, y, x + width / cell, y + height / cell))
    return [
        Group(visible, (-x * cell, -y * cell), cell),
        Lines([rectangle(0, 0, width, height)], FAINT, 0.3, closed=True),
    ]


def _squares(corner: Spot, size: Spot, cell: float) -> list[Shape]:
    """Squared paper for the whole frame, which may reach past the track's own sheet."""
    origin = math.floor(corner[0]), math.floor(corner[1])
    x = corner[0] - origin[0]
    y = corner[1] - origin[1]
    squares = grid((math.ceil(x + size[0]), math.ceil(y + size[1])), 0.12 / cell)
    return [Group(cropped([squares], (x, y, x + size[0], y + size[1])), origin)]


def _question(puzzle: Puzzle) -> list[Shape]:
    race = puzzle.race
    x, y = race.car.position
    trail = [turn.origin for turn in race.turns[-_TRAIL_MOVES:]]
    ends = {(x + dx, y + dy): turn for (dx, dy), turn in race.outcomes.items()}
    colour = colour_of(_CAR)
    return [
        Lines([[*trail, (x, y)]], colour, 0.11),
        Dots(trail, 0.17, colour),
        *(trails.cross(end, FAINT, 0.17) for end, turn in ends.items() if turn.crashed),
        Dots([end for end, turn in ends.items() if not turn.crashed], 0.4, WHITE, colour, 0.09),
    ]


def _answer(puzzle: Puzzle) -> list[Shape]:
    spots = [puzzle.race.car.position, *(turn.after.position for turn in puzzle.solution)]
    return [
        Lines([spots], _GREEN, 0.13),
        Dots(spots[2:], 0.2, _GREEN),
        Dots(spots[1:2], 0.46, _PALE_GREEN, _GREEN, 0.14),
    ]
