"""A page that needs nothing but a pencil: the track, the rules, and blanks for the results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import segno

from paperrace.core.geometry import Point
from paperrace.core.motion import motion_along
from paperrace.core.rules import Rules
from paperrace.core.track import Spot, Track
from paperrace.drawing import diagrams, fonts, motion_table, paper, tiles
from paperrace.drawing.axes import axes
from paperrace.drawing.board import board, grid, signs
from paperrace.drawing.numbered_line import numbered_line
from paperrace.drawing.paper import FOOTER, HEADER, MARGIN, SheetOptions
from paperrace.drawing.picture import FAINT, INK, Group, Lines, Picture, Shape, Text, rectangle
from paperrace.formats.documents import rules_query
from paperrace.language import phrases
from paperrace.language.catalog import Words
from paperrace.solver import checkpoints

_RULER = 50
_RESULTS_WIDTH = 52
_GAP = 3.5


@dataclass(frozen=True)
class Entry:
    """A track, with what is printed beside it."""

    track: Track
    fastest: Sequence[Point] = ()
    """The points of a fastest line. Empty if none is known."""
    number: int | None = None
    reference: str | None = None
    """What opens the track on a server, if that is not its code."""
    code: str | None = None
    """What to type in order to open it, if the track has no code of its own."""
    rules: Rules | None = None
    """If they are not the whole booklet's."""

    @property
    def par(self) -> int:
        """0 if it is not known."""
        return max(len(self.fastest) - 1, 0)


class _Wording(NamedTuple):
    title: str
    facts: str
    link: str | None
    rules: list[str]


def page_count(size: tuple[int, int], options: SheetOptions) -> int:
    """How many the road takes. It refuses a track that does not fit and may not be split."""
    if options.split and not paper.fits(size, options.paper, options.cell):
        return 1 + paper.tiling(size, options.paper, options.cell).pages
    paper.page_for(size, options)
    return 1


def entry_page_count(entry: Entry, options: SheetOptions) -> int:
    """How many `track_pages` gives."""
    tables = motion_table.page_count(entry.par) if options.vectors else 0
    return page_count(entry.track.size, options) + tables


def track_pages(entry: Entry, options: SheetOptions, *, answer: bool = False) -> list[Picture]:
    pages = _road_pages(entry, options, answer)
    if options.vectors:
        steps = motion_along(entry.fastest)
        pages += motion_table.table_pages(options, pages[0].title, steps, filled=answer)
    return pages


def _road_pages(entry: Entry, options: SheetOptions, answer: bool) -> list[Picture]:
    """One page; or for a track that is split, a plan with the rules and then its parts."""
    track = entry.track
    options = replace(options, rules=entry.rules or options.rules)
    _ = Words(options.language)
    shapes = board(track, "paper", options.cell) + signs(track, _("Start"), _("Finish"))
    if options.vectors:
        shapes += axes(track.size, options.cell)
    title = phrases.track_title(_, track)
    if entry.number is not None:
        title = f"{entry.number}. {title}"
    code = track.code or entry.code
    facts = [_("Code {code}", code=code)] if code else []
    if entry.fastest and (options.show_par or answer):
        facts.append(_("Par: {moves}", moves=phrases.moves(_, entry.par)))
    if answer:
        title = _("Answer: {track}", track=title)
        shapes += numbered_line(track, entry.fastest, options.rules.laps)
        if not entry.fastest:
            facts.append(_("No fastest line is known"))
    reference = entry.reference or track.code
    link = (
        f"{options.public_url.rstrip('/')}/t/{reference}{rules_query(options.rules)}"
        if options.public_url and reference
        else None
    )
    rules = phrases.rules_in_brief(
        _, options.rules, oil=bool(track.oil), checkpoints=bool(checkpoints(track))
    )
    words = _Wording(title, " · ".join(facts), link, rules)
    if page_count(track.size, options) == 1:
        page = paper.page_for(track.size, options)
        return [_page(page, track.size, options.cell, shapes, options, words)]
    tiling = paper.tiling(track.size, options.paper, options.cell)
    page = paper.PAPERS[options.paper]
    scale = 0.85 * min(room / side for room, side in zip(paper.room(page), track.size, strict=True))
    plan = _page(page, track.size, scale, tiles.plan(track, tiling, scale), options, words)
    parts = tiles.tiles(_, shapes, tiling, options.cell)
    return [plan, *(_tile_page(_, tiling, title, *each) for each in parts)]


def _tile_page(
    _: Words, tiling: paper.Tiling, title: str, name: str, part: Group, size: Spot
) -> Picture:
    width, height = tiling.page
    facts = _("Page {page} of {count}", page=name, count=tiling.pages)
    header = _header((width - 2 * MARGIN, HEADER), _, title, facts)
    parts = [
        Group(header, (MARGIN, height - MARGIN - HEADER)),
        Group([part], ((width - size[0]) / 2, (height - HEADER - size[1]) / 2)),
    ]
    return Picture(tiling.page, parts, title, MARGIN)


def blank_page(options: SheetOptions) -> Picture:
    _ = Words(options.language)
    size = paper.sheet_for(options.cell)
    shapes: list[Shape] = [grid(size, 0.14 / options.cell)]
    if options.vectors:
        shapes += axes(size, options.cell)
    advice = _("Draw two edges, a start and a finish")
    rules = phrases.rules_in_brief(_, options.rules, oil=True)
    words = _Wording(_("My track"), advice, options.public_url, rules)
    return _page(paper.page_for(size, options), size, options.cell, shapes, options, words)


def _page(
    page: Spot,
    size: tuple[int, int],
    cell: float,
    shapes: list[Shape],
    options: SheetOptions,
    words: _Wording,
) -> Picture:
    width, height = page
    across, tall = size[0] * cell, size[1] * cell
    spare = paper.room(page)[1] - tall
    header, footer = HEADER + min(spare * 0.3, 5), FOOTER + min(spare * 0.7, 12)
    bottom = MARGIN + footer + (height - 2 * MARGIN - header - footer - tall) / 2
    inner = width - 2 * MARGIN
    parts = [
        Group(shapes, ((width - across) / 2, bottom), cell),
        Group(
            _header(
                (inner, header), Words(options.language), words.title, words.facts, options.booklet
            ),
            (MARGIN, height - MARGIN - header),
        ),
        Group(_footer((inner, footer - 1.8), options, words.link, words.rules), (MARGIN, MARGIN)),
    ]
    return Picture(page, parts, words.title, MARGIN)


def _header(box: Spot, _: Words, title: str, facts: str, booklet: str = "") -> list[Shape]:
    width, height = box
    size, base = height * 0.68, height * 0.3
    left = width - _RULER - 0.2
    facts = fonts.shortened(facts, "bold", 3.2, 85)
    taken = max(fonts.width_of(facts, "bold", 3.2), fonts.width_of(booklet, "text", 2.3))
    room = left - 2 * _GAP - taken - 2
    size = max(min(size, room / fonts.width_of(title, "hand", 1)), 4.2)
    title = fonts.shortened(title, "hand", size, room)
    ticks = [
        [(left + x, base), (left + x, base + (1.8 if x % 10 == 0 else 1))]
        for x in range(0, _RULER + 1, 5)
    ]
    return [
        Text((0.3, base), title, size, "hand"),
        Text((left - _GAP - 2, base), facts, 3.2, "bold", anchor="end"),
        *([Text((left - _GAP - 2, base + 3.7), booklet, 2.3, anchor="end")] if booklet else []),
        Lines([[(left, base), (left + _RULER, base)], *ticks], INK, 0.18),
        Text(
            (left + _RULER / 2, base + 2.7),
            _("50 mm when printed at 100 %"),
            2.3,
            fill=FAINT,
            anchor="middle",
        ),
    ]


def _footer(
    box: Spot, options: SheetOptions, link: str | None, sentences: list[str]
) -> list[Shape]:
    (width, height), _ = box, Words(options.language)
    side = min(height, 24) - 0.2
    shapes: list[Shape] = [
        Group(diagrams.choices(options.rules), (0.1, height - side), side / diagrams.MOVES_SIZE)
    ]
    if link:
        width -= (code_side := min(height, 21) - 0.6) + _GAP
        shapes.append(Group([_qr_code(link, code_side)], (width + _GAP, height - code_side - 0.6)))
    width -= _RESULTS_WIDTH
    shapes.append(Group(_results(height, _), (width, 0)))

    left = side + _GAP
    size = 3.1
    while True:
        # With room to spare each rule gets a line of its own; else they run on.
        paragraphs = sentences if size > 2.55 else [" ".join(sentences)]
        lines = [
            line
            for each in paragraphs
            for line in fonts.wrapped(each, "text", size, width - left - _GAP)
        ]
        if (len(lines) + 1) * size * 1.22 <= height:
            break
        size -= 0.05
    title = phrases.rules_title(_, options.rules)
    title = fonts.shortened(title, "bold", size, width - left - _GAP)
    shapes.append(Text((left, height - size * 0.9), title, size, "bold"))
    for row, line in enumerate(lines, 1):
        shapes.append(Text((left, height - size * (0.9 + 1.22 * row)), line, size))
    return shapes


def _results(height: float, _: Words) -> list[Shape]:
    top = height - 2.6
    rows = max(int(top / 5.4), 3)
    columns = ((_("Driver"), 0, 28), (_("Moves"), 30, 40), (_("Place"), 42, _RESULTS_WIDTH - 0.2))
    levels = [0.2 + top * row / rows for row in range(rows)]
    blanks = [[(left, y), (right, y)] for _label, left, right in columns for y in levels]
    labels = [Text((left, top + 0.2), label, 2.6, "bold") for label, left, _right in columns]
    return [*labels, Lines(blanks, FAINT, 0.15)]


def _qr_code(link: str, side: float) -> Shape:
    rows = segno.make_qr(link, error="l").matrix
    bars = []
    for y, row in enumerate(reversed(rows)):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                bars.append(rectangle(x, y, x + length, y + 1))
            x += length
    return Group([Lines(bars, fill="#000000", closed=True)], scale=side / len(rows))
