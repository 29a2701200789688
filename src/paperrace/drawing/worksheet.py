"""A lesson on one page: a few words, a track with axes, a table and questions. Or its key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paperrace.core.errors import Message
from paperrace.core.geometry import Point
from paperrace.core.motion import motion_along
from paperrace.core.track import Move, Track
from paperrace.drawing import fonts, motion_table
from paperrace.drawing.axes import axes
from paperrace.drawing.board import board, grid, signs
from paperrace.drawing.motion_table import Cells
from paperrace.drawing.numbered_line import numbered_line
from paperrace.drawing.paper import MARGIN, PAPERS, Paper
from paperrace.drawing.picture import FAINT, INK, RED, Group, Lines, Picture, Shape, Text
from paperrace.language import phrases
from paperrace.language.catalog import Words
from paperrace.solver import Solution

_CELL = 5
_TEXT, _LINE = 3.7, 4.9
_TABLE_WIDTH, _ROW_HEIGHT = 150, 7
_MOST_ANSWER_LINES = 3
_LEAST_ROWS_FOR_WORKING = 3
_BRAKING_SPEEDS = range(1, 8)


class Question(NamedTuple):
    text: Message
    answer: Message | None = None
    """None if it is answered in the table or on the track."""


@dataclass(frozen=True)
class Worksheet:
    title: Message
    text: Message
    table: Literal["motion", "braking", "roads"]
    lines: tuple[tuple[Move, ...], ...]
    """The drives that the key shows, from the track's first start point."""
    questions: tuple[Question, ...]


class _Table(NamedTuple):
    heads: Cells
    shares: Sequence[float]
    given: list[Cells]
    answers: list[Cells]


def points_of(track: Track, moves: tuple[Move, ...]) -> tuple[Point, ...]:
    return Solution(len(moves), track.starts[0], moves).points


def worksheet_page(_: Words, paper: Paper, sheet: Worksheet, track: Track, *, key: bool) -> Picture:
    width, height = PAPERS[paper]
    left, right = MARGIN + 0.3, width - MARGIN - 0.3
    title = _("Answer: {track}", track=sheet.title) if key else _(sheet.title)
    y = height - MARGIN - 9
    shapes: list[Shape] = [Text((left, y), title, 8, "hand")]
    if track.code:
        label = _("Code {code}", code=track.code)
        shapes.append(Text((right, y + 5.5), label, 2.8, fill=FAINT, anchor="end"))
    if not key:
        shapes.append(Text((right - 57, y), _("Name"), _TEXT, "bold", anchor="end"))
        shapes.append(Lines([[(right - 55, y - 1), (right, y - 1)]], FAINT, 0.15))

    def write(text: str, indent: float = 0, colour: str = INK) -> None:
        nonlocal y
        for line in fonts.wrapped(text, "text", _TEXT, right - left - indent):
            y -= _LINE
            shapes.append(Text((left + indent, y), line, _TEXT, fill=colour))

    y -= 2.5
    write(_(sheet.text))

    drives = [points_of(track, moves) for moves in sheet.lines]
    road = board(track, "paper", _CELL) + signs(track, _("Start"), _("Finish"))
    road += axes(track.size, _CELL)
    for style, points in enumerate(drives if key else ()):
        road += numbered_line(track, points, style=style)
    y -= 4 + track.size[1] * _CELL
    shapes.append(Group(road, ((width - track.size[0] * _CELL) / 2, y), _CELL))

    tables = {"motion": _motion, "braking": _braking, "roads": _roads}
    heads, shares, given, answers = tables[sheet.table](_, drives)
    table = motion_table.table(
        _TABLE_WIDTH, heads, given, answers if key else (), shares, _ROW_HEIGHT
    )
    shapes.append(Group(table, ((width - _TABLE_WIDTH) / 2, y - 5)))
    y -= 7 + _ROW_HEIGHT * (len(given) + 1)

    for number, (text, answer) in enumerate(sheet.questions, 1):
        y -= 1.5
        shapes.append(Text((left, y - _LINE), f"{number}.", _TEXT, "bold"))
        write(_(text), 5)
        if answer and key:
            write(_(answer), 5, RED)
        elif answer:
            for _line in range(min(math.ceil(len(_(answer)) / 60), _MOST_ANSWER_LINES)):
                y -= 7.5
                shapes.append(Lines([[(left + 5, y), (right, y)]], FAINT, 0.15))
    squares = int((right - left) / _CELL), int((y - 6 - MARGIN) / _CELL)
    if not key and squares[1] >= _LEAST_ROWS_FOR_WORKING:
        at = (width - squares[0] * _CELL) / 2, MARGIN + 0.2
        shapes.append(Group([grid(squares, 0.14 / _CELL)], at, _CELL))
    return Picture((width, height), shapes, title, MARGIN)


def _motion(_: Words, drives: Sequence[Sequence[Point]]) -> _Table:
    """In the order in which it is worked out, with the first move done as an example."""
    rows = [motion_table.cells_of(_, step) for step in motion_along(drives[0])]
    heads, *answers = (
        [each[n] for n in (0, 3, 2, 1)] for each in [motion_table.headings(_), *rows]
    )
    given: list[Cells] = [*answers[:2], *([*row[:2], "", ""] for row in answers[2:])]
    return _Table(heads, (0.1, 0.3, 0.3, 0.3), given, [*answers])


def _braking(_: Words, _drives: Sequence[Sequence[Point]]) -> _Table:
    answers: list[Cells] = [
        [str(n), " + ".join(map(str, range(n, 0, -1))), str(sum(range(n + 1)))]
        for n in _BRAKING_SPEEDS
    ]
    given: list[Cells] = [row if row[0] == "3" else [row[0], "", ""] for row in answers]
    return _Table([_("Speed"), _("Moves"), _("Braking distance")], (0.2, 0.5, 0.3), given, answers)


def _roads(_: Words, drives: Sequence[Sequence[Point]]) -> _Table:
    answers: list[Cells] = []
    for name, points in zip((_("The short road"), _("The long road")), drives, strict=True):
        moves, length = len(points) - 1, sum(step.length for step in motion_along(points))
        figures = (phrases.decimal(_, round(each, 1)) for each in (length, length / moves))
        answers.append([name, str(moves), *figures])
    heads = [_("Road"), _("Moves"), _("Length"), _("Average speed")]
    return _Table(heads, (0.3, 0.2, 0.2, 0.3), [[row[0], "", "", ""] for row in answers], answers)
