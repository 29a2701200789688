"""CSV as spreadsheets and loggers really save it."""

import csv
import io
import re
from dataclasses import replace

import numpy as np

from paperrace.core.arrays import Floats
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.tracks.importing import bands, numbers
from paperrace.tracks.importing.columns import Columns, listed, named_columns
from paperrace.tracks.importing.geography import Survey
from paperrace.tracks.importing.recording import ends_meet
from paperrace.tracks.importing.source import Piece, Source, extent_of, no_line, steps_of

_SEPARATORS = ";\t|, "
_LONGEST_LINE = 20_000
_LONGEST_SUMMARY = 5
_NO_VALUE = {"", "nan", "na", "n/a", "null", "none", "-"}
_SUMMARY = re.compile(r"\s*(totals?|sum|summe|average|mean|итого|всего|сумма|среднее)\b", re.I)
_EDGE = re.compile(
    r"(left|right|blue|yellow|inner|outer|l|r|лев\w*|прав\w*)([ _]\w+)?", re.IGNORECASE
)

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def _rows(lines: list[str], separator: str) -> list[Row]:
    """A quoted cell may hold line breaks."""
    reader, rows, first = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], 0
    try:
        for cells in reader:
            if reader.line_num > first + 1:
                # A stray quote would swallow the rows after it without a word.
                next(csv.reader(lines[first : reader.line_num], reader.dialect, strict=True))
            while cells and not cells[-1].strip():
                cells.pop()
            rows.append((first + 1, cells))
            first = reader.line_num
    except csv.Error:
        raise BadInput(
            "bad-row", "A quoted cell that begins in line {line} does not end.", line=first + 1
        ) from None
    return [row for row in rows if row[1]]


def _count_numbers(cells: list[str]) -> int:
    return sum(numbers.is_number(numbers.tidied(cell)) for cell in cells)


def separator_of(text: str) -> str | None:
    """None if the text is no table."""
    filled = [line[:_LONGEST_LINE] for line in text.split("\n") if line.strip(_SEPARATORS)]
    sample = filled[:: len(filled) // 200 + 1]
    # Each by itself, since these lines are taken from all over the file.
    scores = {
        each: sum(
            _count_numbers(next(csv.reader([line], delimiter=each, skipinitialspace=True))) > 1
            for line in sample
        )
        for each in _SEPARATORS
    }
    # Commas come late in the list, as "1,5;2,5" has two numbers by them too.
    return next(
        (each for each in _SEPARATORS if scores[each] >= max(max(scores.values()) * 0.8, 2)), None
    )


def from_table(text: str, separator: str) -> Source:
    lines = io.StringIO(text).readlines()
    headings, columns, rows = _split_headings(_rows(lines, separator), separator)
    wanted = [column for line in columns.lines for column in line]
    table, thousands = _values(rows, wanted)
    is_placed = np.asarray(np.isfinite(table).all(axis=1))
    if columns.in_degrees and re.search("semicircle|position_lat", " ".join(headings).lower()):
        table *= 180 / 2**31 if np.abs(table[is_placed]).max(initial=0) > 360 else 1
    totals = np.array([any(map(_SUMMARY.match, cells[:3])) for _, cells in rows], bool)
    is_placed &= ~totals | (totals.sum() > max(_LONGEST_SUMMARY, len(rows) / 20))
    is_placed &= ~(columns.in_degrees & (np.abs(table[:, :2]) > (360, 90)).any(axis=1))
    below = len(np.trim_zeros(is_placed, "b"))
    for index in np.flatnonzero(~is_placed):
        number, cells = rows[index]
        said = {_cell(cells, column).lower() for column in wanted}
        is_below = index >= max(below, len(rows) - _LONGEST_SUMMARY)
        is_summary = any(map(_is_label if is_below else _SUMMARY.match, cells))
        if not (is_summary or "" in said or said <= _NO_VALUE):
            raise BadInput(
                "bad-row",
                "Line {line} should hold a position, but is “{text}”.",
                line=number,
                text=excerpt(lines[number - 1].strip()),
            )
    notes = [Message("Points with no position left out: {count}.", count=int((~is_placed).sum()))]
    table, rows = table[is_placed], [rows[index] for index in np.flatnonzero(is_placed)]
    if len(table) < 2:
        raise no_line()
    if thousands:
        notes.append(Message("“{mark}” was read as a thousands separator.", mark=thousands))
    if columns.z is not None:
        z = _values(rows, [columns.z])[0][:, 0]
        if np.ptp(z) > 3 * np.ptp(table[:, 1]) and np.ptp(z) > np.ptp(table[:, 0]) / 10:
            table[:, 1], wanted[1] = z, columns.z  # In a game's world, y is the height.
    names = [headings[each].strip("# ") if headings else str(each + 1) for each in wanted]
    notes.insert(0, Message("The position is in the columns {headings}.", headings=listed(names)))
    in_degrees = columns.in_degrees or _looks_like_degrees(table[:, :2])
    if in_degrees and not headings:
        raise BadInput(
            "unnamed-columns",
            "These look like degrees, but which is the latitude? "
            "Add a first line that names the columns: lat,lon or lon,lat.",
        )
    if in_degrees and not columns.in_degrees:
        notes.append(Message("They hold degrees, so x was read as longitude and y as latitude."))
    parts = _parts(table, rows, columns)
    stray = max(len(table) - sum(map(len, parts)), 0)
    notes.append(Message("Points on neither edge left out: {count}.", count=stray))
    if len(parts) == 2 and all(extent_of(edge) and not ends_meet(edge) for edge in parts):
        parts = [bands.between_open_edges(*parts)]
        notes.append(bands.FOLLOWED)
    source = Survey(lines=[(part, {}) for part in parts]).source() if in_degrees else None
    return replace(source or Source(list(map(Piece, parts))), notes=notes)


def _is_label(cell: str) -> bool:
    """Such as "Average", in a row under the table."""
    return cell.strip()[:1].isalpha() and cell.strip().lower() not in {*_NO_VALUE, "inf"}


def _cell(cells: list[str], column: int) -> str:
    return numbers.tidied(cells[column]) if column < len(cells) else ""


def _values(rows: list[Row], columns: list[int]) -> tuple[Floats, str | None]:
    cells = [_cell(cells, column) for _, cells in rows for column in columns]
    mark = numbers.thousands_mark(cells)
    values = [numbers.value_of(cell, mark) for cell in cells]
    return np.array(values).reshape(-1, len(columns)), mark


def _split_headings(rows: list[Row], separator: str) -> tuple[list[str], Columns, list[Row]]:
    """The headings, the columns that they name, and the rows of data."""
    # A logger's preamble may have numbers in it, but it has no long run of such lines.
    is_data = [_count_numbers(cells) > 1 for _, cells in rows[:300]]
    first = next((index for index in range(len(is_data)) if all(is_data[index : index + 8])), 0)
    for index in reversed(range(max(first, 1))):
        headings = rows[index][1]
        if separator == " " and headings[0] == "#":
            headings = headings[1:]
        if not is_data[index] and (columns := named_columns(headings)):
            body = rows[index + 1 :]
            while body and not _count_numbers(body[0][1]):  # A row of units.
                body = body[1:]
            return headings, columns, [row for row in body if _is_data(row[1], headings)]
    first = is_data.index(True) if any(is_data) else 0
    body = [row for row in rows[first:] if _is_data(row[1], [])]
    for _, cells in rows[:first]:
        if len(cells) == len(rows[first][1]) and not _count_numbers(cells):
            raise BadInput(
                "unnamed-columns",
                "The table’s columns are: {headings}. A track needs x and y, or lat and lon.",
                headings=listed(cells),
            )
    if not body:
        raise no_line()
    return [], _unnamed_columns(body), body


def _is_data(cells: list[str], headings: list[str]) -> bool:
    """Not a comment, nor the headings again. A spreadsheet's "#DIV/0!" has numbers beside it."""
    return cells != headings and (not cells[0].startswith("#") or _count_numbers(cells) > 0)


def _unnamed_columns(rows: list[Row]) -> Columns:
    """Two columns are x and y. Up to two more may follow, if they are small beside those."""
    count = len(rows[0][1])
    if count == 2:
        return Columns([(0, 1)])
    if 2 < count <= 4:
        table = _values(rows, list(range(count)))[0]
        table = table[np.isfinite(table).all(axis=1)]
        spans = np.ptp(table, axis=0) if len(table) else np.zeros(count)
        is_counter = (np.diff(table[:, 0]) > 0).all()
        if not is_counter and spans[2:].max() < spans[:2].min() / 3:
            return Columns([(0, 1)], widths=(2, 3) if count == 4 else ())
        if not is_counter and _looks_like_degrees(table[:, :2]):
            return Columns([(0, 1)])
    raise BadInput(
        "unnamed-columns",
        "It is not clear which columns are x and y. Add a first line that names them.",
    )


def _looks_like_degrees(points: Floats) -> bool:
    """Nobody measures a track that is so tiny from an origin that is so far away."""
    points = points[points.any(axis=1)]
    if len(points) < 3 or np.abs(points).max() > 360:
        return False
    extent = extent_of(np.percentile(points, (5, 95), axis=0))
    return bool(0 < extent < min(0.5, np.abs(np.median(points, axis=0)).max() / 20))


def _parts(table: Floats, rows: list[Row], columns: Columns) -> list[Floats]:
    """The centre line with any widths, or each edge."""
    if len(columns.lines) > 1:
        return [table[:, :2], table[:, 2:]]
    for column in range(len(rows[0][1])):
        if any(_EDGE.fullmatch(_cell(cells, column)) for _, cells in rows[:: len(rows) // 20 + 1]):
            labels = np.array([_cell(cells, column)[:20].lower().strip(".") for _, cells in rows])
            sides = [each for each in dict.fromkeys(labels.tolist()) if _EDGE.fullmatch(each)]
            # A column that says which way the road bends changes often, and is not this.
            edges = [table[labels == side] for side in sides]
            steps = map(steps_of, edges)
            if len(sides) == 2 and all(len(s) > 2 and s.max() < 8 * np.median(s) for s in steps):
                return edges
    if columns.widths:
        widths = _values(rows, list(columns.widths))[0].sum(axis=1)
        # Widths only vary the road a little, so it can do without them if some are missing.
        if ((widths > 0) & (widths < 1e9)).all():
            return [np.column_stack([table, widths])]
    return [table]
