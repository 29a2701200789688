import datetime
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
import shapely

from paperrace import Rules, solve
from paperrace.core.options import PRESETS
from paperrace.drawing import fonts, sheet
from paperrace.drawing.diploma import Diploma, diploma_page
from paperrace.drawing.paper import MARGIN, SheetOptions
from paperrace.drawing.picture import GRID, Group, Lines, Picture, Text
from paperrace.drawing.puzzle_sheet import puzzle_pages
from paperrace.drawing.speed_graph import speed_picture
from paperrace.drawing.worksheet import worksheet_page
from paperrace.game.catalog.bundled import read_bundled
from paperrace.game.classroom.lessons import LESSONS
from paperrace.game.printing.booklet import labelled
from paperrace.game.puzzles.making import make_puzzle, puzzle_recipes
from paperrace.language.catalog import LANGUAGES, Words, catalog_of
from paperrace.tracks.generation import generate
from paperrace.tracks.recipe import Recipe

SMALLEST_MM = 1.8


@cache
def samples():
    track = generate(seed=4, kind="eight", oil=2)
    puzzles = [*map(make_puzzle, puzzle_recipes(1, 2, Rules()))]
    return sheet.Entry(track, solve(track, Rules()).points, number=12), puzzles


def every_page(language):
    _, (entry, puzzles) = Words(language), samples()
    plain = SheetOptions(language=language, paper="letter", public_url="https://example.org")
    full = labelled(replace(plain, vectors=True), [Recipe(123456, "eight", "medium", oil=2)] * 12)
    yield from sheet.track_pages(entry, full, answer=True)
    yield from sheet.track_pages(entry, replace(plain, cell=7.5, split=True, paper="a4"))
    yield from puzzle_pages(puzzles, plain, 123456, answers=True)
    for preset in PRESETS:
        options = replace(plain, rules=Rules.preset(preset))
        yield sheet.blank_page(options)
        yield from puzzle_pages(puzzles, options, 123456)
    for lesson in LESSONS:
        for key in False, True:
            for paper in "a4", "letter":
                yield worksheet_page(
                    _, paper, lesson.sheet, read_bundled(lesson.reference), key=key
                )
    yield diploma_page(_, "a4", Diploma("Ann", 0, datetime.date(2026, 9, 30), [entry.track], 20, 4))
    yield speed_picture(_, sheet.motion_along(entry.fastest))


def placed(shapes, x=0, y=0):
    """What is measured in millimetres, so not a track."""
    for shape in shapes:
        if isinstance(shape, Group) and shape.scale == 1:
            yield from placed(shape.shapes, x + shape.at[0], y + shape.at[1])
        elif not isinstance(shape, Group):
            yield shape, x, y


def box_of(text, x, y):
    width = fonts.width_of(text.text, text.font, text.size)
    left = -width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    box = shapely.affinity.rotate(
        shapely.box(left, 0, left + width, 0.7 * text.size), text.angle, (0, 0)
    )
    return shapely.affinity.translate(box, x + text.at[0], y + text.at[1])


def misfits(page):
    shapes = [*placed(page.shapes)]
    texts = [(each, box_of(each, x, y)) for each, x, y in shapes if isinstance(each, Text)]
    words = [(each, box) for each, box in texts if any(map(str.isalpha, each.text))]
    lines = shapely.MultiLineString(
        [
            [(x + a, y + b) for a, b in path]
            for each, x, y in shapes
            if isinstance(each, Lines) and each.stroke not in (None, GRID)
            for path in each.paths
            if len(path) > 1
        ]
    )
    edge = page.margin - 0.1
    inside = shapely.box(edge, edge, page.size[0] - edge, page.size[1] - edge)
    for text, box in words:
        if not inside.contains(box) or lines.intersects(box):
            yield f"“{text.text}” sticks out"
        if text.size < SMALLEST_MM or text.text.endswith("…"):
            yield f"“{text.text}” has no room"
    for (first, one), (second, other) in combinations(words, 2):
        if one.intersects(other):
            yield f"“{first.text}” runs into “{second.text}”"


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_on_paper_overflows(language):
    assert not "\n".join({fault for page in every_page(language) for fault in misfits(page)})


def test_the_check_notices_words_that_do_not_fit():
    texts = [Text((MARGIN, 20), "Much too long", 9), Text((MARGIN + 1, 20), "Over", 3)]
    assert [*misfits(Picture((50, 50), texts, "", MARGIN))] == [
        "“Much too long” sticks out",
        "“Much too long” runs into “Over”",
    ]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_fonts_have_every_letter(language):
    letters = {each for forms in catalog_of(language)["texts"].values() for each in "".join(forms)}
    for font in "text", "bold", "hand":
        known = fonts.loaded(font).face.charToGlyph
        assert {each for each in letters if each.isalpha() and ord(each) not in known} == set()


def test_a_line_is_not_broken_at_a_no_break_space():
    assert fonts.wrapped("Attention\u00a0! Vite", "text", 3, 1) == ["Attention\u00a0!", "Vite"]
