"""The character maps of the research literature."""

import re
from itertools import takewhile

import numpy as np
import shapely

from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.geometry import UNIT
from paperrace.core.track import Ring, Track
from paperrace.formats.soundness import check_sheet, check_track

_ROW = re.compile(r"[x#.sgf ]+")
_HEADER = re.compile(r"(?:dim\W*)?(\d{1,6})(?:[\s,;x]+(\d{1,6}))?[\s,;]*")
_SPELT_OUT = re.compile(r"(-1|[^\s,;])([\s,;]+(-1|[^\s,;]))+[,;]?")
_HALF = UNIT // 2


def is_text_map(text: str) -> bool:
    lines = [line.strip() for line in text.lower().splitlines()[:200] if line.strip()]
    return sum(bool(_ROW.fullmatch(line)) for line in lines) * 2 >= len(lines)


def refuse_other_letters(text: str) -> None:
    """A block of a few different characters is a map. Which of them is the wall cannot be known."""
    lines = [line.strip() for line in text.splitlines()[:200] if line.strip()]
    rows = [
        re.sub(r"[\s,;]", "", line).replace("-1", "-")
        for line in lines
        if _SPELT_OUT.fullmatch(line) or not re.search(r"[\s,;|]", line)
    ]
    width = max(map(len, rows), key=[len(row) for row in rows].count, default=0)
    rows = [row for row in rows if len(row) == width]
    letters = sorted(set("".join(rows)))
    ours = sum(bool(_ROW.fullmatch(line.lower().rstrip(",;"))) for line in lines)
    if width >= 4 and len(rows) >= max(3, 0.7 * len(lines), 2 * ours + 1) and 1 < len(letters) <= 8:
        raise BadInput(
            "bad-map",
            "This looks like a map drawn with {letters}. Write it with # for wall, . for road, "
            "S for the start and F for the finish, and nothing between them.",
            letters=" ".join(letters),
        )


def _is_spoilt_row(line: str, width: int) -> bool:
    """Whether a line above or below a map is a row with a slip in it, and no title or comment."""
    line = line.rstrip()
    strange = len(_ROW.sub("", line))
    if not strange or _HEADER.fullmatch(line.strip()):
        return False
    return strange <= (len(line.replace(" ", "")) + 1) // 4 or (
        len(line) == width and not re.search(r"[^\W_x]{3}|\d", line)
    )


def _rows(text: str) -> tuple[list[str], int]:
    """The rows, and how many lines of words stand above and below them."""
    lines = [(n, line.rstrip("\t\x1a,;")) for n, line in enumerate(text.lower().splitlines(), 1)]
    drawn = [
        index for index, (_, line) in enumerate(lines) if line.strip() and _ROW.fullmatch(line)
    ]
    if not drawn:
        raise BadInput("bad-map", "A map needs a start (S) and a finish (G or F).")
    width = max(len(lines[index][1].rstrip()) for index in drawn)
    drawn += [
        index
        for index, (_, line) in enumerate(lines)
        if _is_spoilt_row(line, width)
        # A row with a remark after it.
        or (len(line) > width > 3 and _ROW.fullmatch(line[:width]) and " " not in line[:width])
    ]
    first, end = min(drawn), max(drawn) + 1
    above, body, below = lines[:first], lines[first:end], lines[end:]
    headers = [found for _, line in above if (found := _HEADER.fullmatch(line.strip()))]
    stated = [int(number) for found in headers for number in found.groups() if number][-2:]
    words = sum(bool(line.strip()) for _, line in above + below) - len(headers)
    body += takewhile(lambda row: not row[1].strip(), below)
    for number, line in body:
        if line.strip() and not _ROW.fullmatch(line):
            raise BadInput(
                "bad-map",
                "Line {line} of the map has a character that maps do not use: “{text}”.",
                line=number,
                text=excerpt(_ROW.sub("", line)),
            )
    spaced = any(" " in line.strip() for _, line in body)
    width = max(len(line.rstrip()) for _, line in body)
    # Where spaces are road, a row of them is a row, and an editor may have trimmed a row's end.
    body = [(n, line) for n, line in body if line.strip() or (spaced and len(line) >= width)]
    if spaced and len(stated) == 2 and len(body) in stated:
        width = max(width, sum(stated) - len(body))
    check_sheet((width + 1, len(body) + 1))
    for number, line in body:
        if len(line) < width and not (spaced and stated):
            raise BadInput(
                "bad-map", "Line {line} of the map is shorter than the others.", line=number
            )
    if len(stated) == 2 and sorted(stated) != sorted((len(body), width)):
        raise BadInput(
            "bad-map",
            "The header says {stated}, but the map is {found}.",
            stated="{} × {}".format(*stated),
            found=" × ".join(map(str, (len(body), width))),
        )
    return [line[:width].ljust(width) for _, line in body], words


def _runs(rows: list[str], pattern: str, margin: int) -> list[shapely.Polygon]:
    """A box, in hundredths, for each run of squares. The bottom left one is on (1, 1)."""
    reach = _HALF + margin
    return [
        shapely.box(
            (begin + 1) * UNIT - reach, y * UNIT - reach, end * UNIT + reach, y * UNIT + reach
        )
        for y, row in enumerate(reversed(rows), 1)
        for begin, end in (run.span() for run in re.finditer(pattern, row))
    ]


def _rings(shape: shapely.Geometry) -> tuple[Ring, ...]:
    rings = shapely.get_rings(shapely.simplify(shape, 0))
    return tuple(
        tuple((round(x) / UNIT, round(y) / UNIT) for x, y in ring.coords[:-1]) for ring in rings
    )


def from_text_map(
    text: str, name: str, size: tuple[int, int] | None
) -> tuple[Track, list[Message]]:
    """The road grows and the finish shrinks by 0.01, so a move may pass through a corner."""
    rows, words = _rows(text)
    upwards = enumerate(reversed(rows), 1)
    starts = [(found.end(), y) for y, row in upwards for found in re.finditer("s", row)]
    goals = _runs(rows, "[gf]+", 0)
    if not starts or not goals:
        raise BadInput("bad-map", "A map needs a start (S) and a finish (G or F).")
    start, finish = shapely.MultiPoint(np.array(starts) * UNIT), shapely.union_all(goals)
    pieces = shapely.get_parts(shapely.union_all(_runs(rows, "[^x#]+", 1)))
    roads = [piece for piece in pieces if piece.intersects(start) and piece.intersects(finish)]
    if len(roads) != 1:
        raise BadInput(
            "bad-map", "The map must have exactly one road that joins a start to a finish."
        )
    areas = shapely.get_parts((finish & roads[0]).buffer(-1, join_style="mitre"))
    if any(area.interiors for area in areas):
        areas = shapely.get_parts(_runs(rows, "[gf]+", -1))
    needed = len(rows[0]) + 1, len(rows) + 1
    if size and (size[0] < needed[0] or size[1] < needed[1]):
        raise BadInput(
            "bad-map",
            "A map is never scaled, and this one needs a sheet of {size}.",
            size="{} × {}".format(*needed),
        )
    on_road = tuple((x, y) for x, y in starts if shapely.contains_xy(roads[0], x * UNIT, y * UNIT))
    finishes = tuple(_rings(area)[0] for area in areas)
    track = Track(name, size or needed, _rings(roads[0]), on_road, (), finish_areas=finishes)
    check_track(track)
    return track, [
        Message("Read a map of {width} × {height} squares.", width=len(rows[0]), height=len(rows)),
        Message("Lines of words above or below it left out: {count}.", count=words),
        Message("Patches of road that lead nowhere left out: {count}.", count=len(pieces) - 1),
    ]
