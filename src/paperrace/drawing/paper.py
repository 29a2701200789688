"""Paper sizes, and how many cells fit on them."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from paperrace.core.errors import BadInput, excerpt
from paperrace.core.rules import Rules
from paperrace.core.track import Spot
from paperrace.language.catalog import Language

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, Spot] = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN = 10
HEADER = 8.4
FOOTER = 21
"""The least room for each. With the standard sheet they just fill Letter."""
SMALLEST_CELL = 1
LARGEST_CELL = 20
TILE_BORDER = 5
"""Round the cells of one page of several, for the marks that join them."""
_MOST_TILES_OFFERED = 150
USUAL_CELLS: tuple[float, ...] = (5, 7, 10)
MOST_OIL_OFFERED = {5: 4, 7: 4, 10: 2}
"""By the size of a cell. With 10 mm, an easy track often has no room for four slicks."""


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    rules: Rules = field(default_factory=Rules)
    paper: Paper = "a4"
    cell: float = 5
    """In millimetres."""
    language: Language = "en"
    show_par: bool = True
    public_url: str | None = None
    split: bool = False
    """Whether a track that is too large for a page goes across several."""
    vectors: bool = False
    """Whether a sheet has numbered axes, and a page with a table of its moves."""
    booklet: str = ""
    """A line that says how to make these tracks again."""

    def __post_init__(self) -> None:
        if not SMALLEST_CELL <= self.cell <= LARGEST_CELL:
            raise BadInput(
                "bad-cell",
                "A cell cannot be {cell} mm. It takes from {least} to {most}.",
                cell=excerpt(self.cell),
                least=SMALLEST_CELL,
                most=LARGEST_CELL,
            )


def room(page: Spot) -> Spot:
    return page[0] - 2 * MARGIN, page[1] - 2 * MARGIN - HEADER - FOOTER


def cells_on(page: Spot, cell: float) -> tuple[int, int]:
    width, height = room(page)
    return int(width / cell + 1e-6), int(height / cell + 1e-6)


def sheet_for(cell: float) -> tuple[int, int]:
    """The largest track that fits both A4 and Letter with these cells."""
    widths, heights = zip(*(cells_on(page, cell) for page in PAPERS.values()), strict=True)
    return min(widths), min(heights)


def cell_made_for(size: tuple[int, int]) -> float | None:
    """A code holds the sheet's size, and so tells which cells it was generated for."""
    return next((cell for cell in USUAL_CELLS if sheet_for(cell) == size), None)


def largest_cell(size: tuple[int, int], paper: Paper) -> float:
    """To a tenth of a millimetre, with the page either way up."""
    rooms = room(PAPERS[paper]), room(PAPERS[paper][::-1])
    return math.floor(max(min(w / size[0], h / size[1]) for w, h in rooms) * 10 + 1e-6) / 10


def fits(size: tuple[int, int], paper: Paper, cell: float) -> bool:
    rooms = cells_on(PAPERS[paper], cell), cells_on(PAPERS[paper][::-1], cell)
    return any(size[0] <= columns and size[1] <= rows for columns, rows in rooms)


class Tiling(NamedTuple):
    """How a track is shared out among pages."""

    page: Spot
    xs: list[int]
    ys: list[int]
    """The grid lines at which it is cut, with its borders."""

    @property
    def pages(self) -> int:
        return (len(self.xs) - 1) * (len(self.ys) - 1)


def tiling(size: tuple[int, int], paper: Paper, cell: float) -> Tiling:
    """In equal parts, and with the paper whichever way up takes fewer pages."""

    def cuts(cells: int, millimetres: float) -> list[int]:
        parts = math.ceil(cells / int((millimetres - 2 * MARGIN - 2 * TILE_BORDER) / cell))
        return [cells * part // parts for part in range(parts + 1)]

    ways = [
        Tiling(page, cuts(size[0], page[0]), cuts(size[1], page[1] - HEADER))
        for page in (PAPERS[paper], PAPERS[paper][::-1])
    ]
    return min(ways, key=lambda way: way.pages)


def cells_for(size: tuple[int, int], paper: Paper) -> list[tuple[float, int]]:
    """The sizes of cell to offer for a track, each with the pages that its road would take."""
    usual = [
        (cell, 1 if fits(size, paper, cell) else tiling(size, paper, cell).pages)
        for cell in USUAL_CELLS
    ]
    largest = largest_cell(size, paper)
    shrunk = [(largest, 1)] if SMALLEST_CELL <= largest < min(USUAL_CELLS) else []
    return shrunk + [(cell, pages) for cell, pages in usual if pages <= _MOST_TILES_OFFERED]


def page_for(size: tuple[int, int], options: SheetOptions) -> Spot:
    """The page, on its side if only that fits. Cells are never scaled to fit."""
    upright = PAPERS[options.paper]
    for page in upright, upright[::-1]:
        columns, rows = cells_on(page, options.cell)
        if size[0] <= columns and size[1] <= rows:
            return page
    facts = {
        "track": f"{size[0]} × {size[1]}",
        "paper": options.paper.capitalize(),
        "cell": options.cell,
        "fits": "{} × {}".format(*cells_on(upright, options.cell)),
    }
    largest = largest_cell(size, options.paper)
    if largest < SMALLEST_CELL:
        raise BadInput(
            "does-not-fit",
            "A track of {track} cells is too large for {paper}, even with the smallest cells. "
            "With {cell} mm cells, a track of up to {fits} fits. Or split it across pages.",
            **facts,
        )
    raise BadInput(
        "does-not-fit",
        "A track of {track} cells does not fit on {paper} with {cell} mm cells. "
        "Use cells of up to {largest} mm, or a track of up to {fits}, or split it across pages.",
        largest=largest,
        **facts,
    )
