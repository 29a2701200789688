"""A table of position, velocity and acceleration on paper: blank to fill in, or filled in."""

import math
from collections.abc import Sequence

from paperrace.core.motion import Step
from paperrace.core.track import Spot
from paperrace.drawing import fonts, paper
from paperrace.drawing.paper import MARGIN, SheetOptions
from paperrace.drawing.picture import FAINT, INK, RED, Group, Lines, Picture, Shape, Text
from paperrace.drawing.speed_graph import speed_graph
from paperrace.language import phrases
from paperrace.language.catalog import Words

_ROW_HEIGHT = 5.6
_ROWS = 30
"""In each of a page's two halves."""
_GUTTER = 5
_SHARES = (0.09, 0.25, 0.23, 0.25, 0.18)
_USUAL_TOP_SPEED = 10

Cells = Sequence[str]


def headings(_: Words) -> list[str]:
    return [_("No."), _("Position"), _("Velocity"), _("Acceleration"), _("Length")]


def cells_of(_: Words, step: Step) -> list[str]:
    return [
        str(step.round),
        phrases.pair(_, step.position),
        phrases.pair(_, step.velocity),
        phrases.pair(_, step.acceleration) if step.acceleration else "—",
        phrases.decimal(_, step.length),
    ]


def table(
    width: float,
    heads: Cells,
    rows: Sequence[Cells],
    answers: Sequence[Cells] = (),
    shares: Sequence[float] = _SHARES,
    row_height: float = _ROW_HEIGHT,
) -> list[Shape]:
    """Hangs from its top left corner. `answers` go, in red, where `rows` has blanks."""
    edges = [width * sum(shares[:count]) for count in range(len(shares) + 1)]
    bottom = -row_height * (len(rows) + 1)
    levels = [-row_height * row for row in range(len(rows) + 2)]
    shapes: list[Shape] = [
        Lines([[(x, 0), (x, bottom)] for x in edges], FAINT, 0.15),
        Lines([[(0, y), (width, y)] for y in levels], FAINT, 0.15),
        Lines([[(0, levels[1]), (width, levels[1])]], INK, 0.35),
    ]

    def place(column: int, row: int) -> Spot:
        return (edges[column] + edges[column + 1]) / 2, levels[row + 1] + row_height / 2 - 1.1

    for column, head in enumerate(heads):
        room = edges[column + 1] - edges[column] - 1
        size = min(3.1, room / fonts.width_of(head, "bold", 1))
        shapes.append(Text(place(column, 0), head, size, "bold", anchor="middle"))
    for row, cells in enumerate(rows):
        for column, given in enumerate(cells):
            text = given or (answers[row][column] if row < len(answers) else "")
            colour = INK if given else RED
            if text:
                shapes.append(Text(place(column, row + 1), text, 3.2, "text", colour, "middle"))
    return shapes


def page_count(moves: int) -> int:
    """Of a table that has a row for the start and one for each move."""
    return moves // (2 * _ROWS) + 1


def table_pages(
    options: SheetOptions, title: str, fastest: Sequence[Step], *, filled: bool
) -> list[Picture]:
    """With room for at least a fastest line. A graph of speed is at the foot of each page."""
    moves = max(len(fastest) - 1, 0)
    steps = fastest if filled else ()
    top_speed = max([_USUAL_TOP_SPEED, *(math.ceil(step.length) for step in fastest)])
    _ = Words(options.language)
    width, height = paper.PAPERS[options.paper]
    inner = width - 2 * MARGIN - 0.4
    half = (inner - _GUTTER) / 2
    top = height - MARGIN - 17.5
    graph_size = inner, top - _ROW_HEIGHT * (_ROWS + 1) - MARGIN - 3
    reach = None if steps else (2 * _ROWS * page_count(moves), top_speed)
    graph = Group(speed_graph(_, graph_size, steps, reach), (MARGIN, MARGIN))
    advice = [
        _("Velocity is the move: new position minus old. Acceleration is new velocity minus old."),
        _(
            "A move’s true length is the square root of x² + y². "
            "The game’s speed is the larger of |x| and |y|."
        ),
    ]
    heading: list[Shape] = [
        Text((0.3, -6), fonts.shortened(title, "hand", 6.5, inner), 6.5, "hand"),
        *(Text((0.3, -11.2 - 3.8 * row), line, 3.1) for row, line in enumerate(advice)),
    ]
    pages = []
    for page in range(page_count(moves)):
        shapes: list[Shape] = [Group(heading, (MARGIN, height - MARGIN)), graph]
        for side in range(2):
            first = (2 * page + side) * _ROWS
            rows = [[str(number), "", "", "", ""] for number in range(first, first + _ROWS)]
            if first == 0:
                rows[0] = ["0", "", phrases.pair(_, (0, 0)), "—", "0"]
            answers = [cells_of(_, step) for step in steps[first : first + _ROWS]]
            at = MARGIN + 0.2 + side * (half + _GUTTER), top
            shapes.append(Group(table(half, headings(_), rows, answers), at))
        pages.append(Picture((width, height), shapes, title, MARGIN))
    return pages
