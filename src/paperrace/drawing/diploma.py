"""The diploma of a family cup's winner."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from paperrace.core.errors import Message, printable
from paperrace.core.track import Spot, Track
from paperrace.drawing import fonts
from paperrace.drawing.board import board
from paperrace.drawing.cars import car_shapes, colour_of
from paperrace.drawing.paper import MARGIN, PAPERS, Paper
from paperrace.drawing.pencil import coloured_in, rounded
from paperrace.drawing.picture import (
    FAINT,
    INK,
    Dots,
    Font,
    Group,
    Lines,
    Picture,
    Shape,
    Text,
    rectangle,
)
from paperrace.language.catalog import Words

_GOLD = "#f2b705"
_SQUARE = 3.5
_MONTHS = (
    Message("{day} January {year}"),
    Message("{day} February {year}"),
    Message("{day} March {year}"),
    Message("{day} April {year}"),
    Message("{day} May {year}"),
    Message("{day} June {year}"),
    Message("{day} July {year}"),
    Message("{day} August {year}"),
    Message("{day} September {year}"),
    Message("{day} October {year}"),
    Message("{day} November {year}"),
    Message("{day} December {year}"),
)


class Diploma(NamedTuple):
    name: str
    car: int
    day: datetime.date
    tracks: Sequence[Track]
    points: int
    cars: int


def diploma_page(_: Words, paper: Paper, diploma: Diploma) -> Picture:
    width, height = page = PAPERS[paper]
    middle, room = width / 2, width - 2 * MARGIN - 30

    def line(share: float, text: str, size: float, font: Font = "hand") -> Text:
        size = min(size, room / fonts.width_of(text, font, 1))
        return Text((middle, height * share), text, size, font, anchor="middle")

    facts = [
        _.plural("{n} race", "{n} races", len(diploma.tracks)),
        _.plural("{n} car", "{n} cars", diploma.cars),
        _.plural("{n} point", "{n} points", diploma.points),
    ]
    day = diploma.day
    date = _(_MONTHS[day.month - 1].template, day=day.day, year=day.year)
    trail = [(middle - x, height * 0.43 - y) for x, y in ((70, 6), (60, 6), (42, 2), (14, 0))]
    sign_x, foot = width - MARGIN - 70, height * 0.095
    shapes = [
        _border(page),
        line(0.845, _("Diploma"), 26),
        Group(_trophy(), (middle, height * 0.635), 5),
        line(0.55, printable(diploma.name), 20),
        line(0.495, _("has won the family cup"), 9),
        Lines([trail], colour_of(diploma.car), 0.7),
        Dots(trail, 1.1, colour_of(diploma.car)),
        Group(car_shapes(diploma.car), (middle, height * 0.43), 22),
        line(0.345, " · ".join(facts), 5, "bold"),
        *_tracks(diploma.tracks, (middle, height * 0.18), room),
        Text((MARGIN + 15, foot), date, 5.5, "hand"),
        Lines([[(sign_x, foot), (sign_x + 55, foot)]], FAINT, 0.25),
        Text((sign_x + 27.5, foot - 4), _("Race judge"), 3, fill=FAINT, anchor="middle"),
    ]
    return Picture(page, shapes, _("Diploma"), MARGIN)


def _border(page: Spot) -> Shape:
    """Two rows of a chequered flag."""
    columns, rows = (int((side - 2 * MARGIN) / _SQUARE) for side in page)
    squares = [
        rectangle(x, y, x + 1, y + 1)
        for x in range(columns)
        for y in range(rows)
        if (x + y) % 2 and min(x, y, columns - 1 - x, rows - 1 - y) < 2
    ]
    corner = (page[0] - columns * _SQUARE) / 2, (page[1] - rows * _SQUARE) / 2
    return Group([Lines(squares, fill=INK, closed=True)], corner, _SQUARE)


def _trophy() -> list[Shape]:
    """It stands on the origin, and is 10 high."""
    half = [(0.5, 1.2), (0.4, 3.8), (2.4, 5), (3.3, 7.5), (3.4, 10)]
    bowl = [*half, *((-x, y) for x, y in reversed(half))]
    handle = rounded([(2.6, 9.3), (5.6, 9.3), (5, 6.6), (2, 5.2)], 0.25)
    return [
        Lines([handle, [(-x, y) for x, y in handle]], _GOLD, 0.5, closed=True),
        *coloured_in(bowl, _GOLD, 0.18),
        *coloured_in(rectangle(-2.4, 0, 2.4, 1.3), INK, 0.18),
        Text((0, 6), "1", 4.2, "hand", anchor="middle"),
    ]


def _tracks(tracks: Sequence[Track], at: Spot, room: float) -> list[Shape]:
    step = min(room / max(len(tracks), 1), 42)
    shapes: list[Shape] = []
    for index, track in enumerate(tracks):
        x = at[0] + step * (index - (len(tracks) - 1) / 2)
        scale = min((step - 4) / track.size[0], 36 / track.size[1])
        corner = x - track.size[0] * scale / 2, at[1] + (36 - track.size[1] * scale) / 2
        name = fonts.shortened(track.name, "hand", 4, step - 1)
        shapes.append(Group(board(track, "thumbnail"), corner, scale))
        shapes.append(Text((x, at[1] - 5.5), name, 4, "hand", anchor="middle"))
    return shapes
