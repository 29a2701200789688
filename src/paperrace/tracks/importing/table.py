"""CSV as spreadsheets really save it: x and y in metres, perhaps with widths."""

import csv
import re
from dataclasses import replace

import numpy as np

from paperrace.core.errors import BadInput, excerpt
from paperrace.tracks.importing.fitting import Path
from paperrace.tracks.importing.geography import projected

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE | re.ASCII)
_SEPARATORS = ";\t|, "


def _cells(line: str, separator: str) -> list[str]:
    cells = next(
        csv.reader([line.strip(" ")[:2000]], delimiter=separator, skipinitialspace=True), []
    )
    # A comma that is left inside a cell can only be a decimal one.
    cells = [cell.strip().replace("−", "-").replace(",", ".") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _count_numbers(cells: list[str]) -> int:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)


def _separator(lines: list[str]) -> str | None:
    sample = [line for line in lines[:300] if line.strip(_SEPARATORS)]
    scores = {
        each: sum(_count_numbers(_cells(line, each)) > 1 for line in sample) for each in _SEPARATORS
    }
    # Commas come late in the list, as "1,5;2,5" has two numbers by them too.
    return next(
        (each for each in _SEPARATORS if scores[each] >= max(max(scores.values()) * 0.8, 2)), None
    )


def is_table(text: str) -> bool:
    return _separator(text.splitlines()) is not None


def from_table(text: str) -> Path:
    lines = text.splitlines()
    separator = _separator(lines) or ","
    rows = [(number, _cells(line, separator)) for number, line in enumerate(lines, 1)]
    rows = [(number, cells) for number, cells in rows if cells]
    first = next(index for index, (_, cells) in enumerate(rows) if _count_numbers(cells) > 1)
    headed = [(index, _columns(cells)) for index, (_, cells) in enumerate(rows[:first])]
    named = [(index + 1, found) for index, found in headed if found]
    begin, (columns, in_degrees) = named[-1] if named else (first, _unnamed_columns(rows[first:]))
    values = []
    for index, (number, cells) in enumerate(rows[begin:], begin):
        # A comment, or a row of units. A spreadsheet's "#DIV/0!" has numbers beside it.
        if not _count_numbers(cells) and (index < first or cells[0].startswith("#")):
            continue
        wanted = (cells[column] if column < len(cells) else "" for column in columns)
        values.append([float(cell) if _NUMBER.fullmatch(cell) else np.nan for cell in wanted])
        if not np.isfinite(values[-1][:2]).all():
            raise BadInput(
                "bad-row",
                "Line {line} should hold {count} numbers, but is “{text}”.",
                line=number,
                count=len(columns),
                text=excerpt(lines[number - 1]),
            )
    table = np.array(values).reshape(-1, len(columns))
    widths = table[:, 2:].sum(axis=1)
    path = projected(table[:, :2]) if in_degrees else Path(table[:, :2])
    # Widths only vary the road a little, so it can do without them if some are missing.
    return replace(path, widths=widths if ((widths > 0) & (widths < np.inf)).all() else None)


def _columns(headings: list[str]) -> tuple[list[int], bool] | None:
    """The columns of x, y and any widths, and whether they are in degrees."""
    names = [re.sub(r"^\W+", "", heading).lower() for heading in headings]

    def named(pattern: str) -> list[int]:
        return [index for index, name in enumerate(names) if re.match(pattern, name)]

    for east, north, in_degrees in (
        (r"(x|east(ing)?)([\W_]|m?$)", r"(y|north(ing)?)([\W_]|m?$)", False),
        (r"lon|lng", r"lat", True),
    ):
        if named(east) and named(north):
            return [named(east)[0], named(north)[0], *named(r"w([\W_]|$)|.*width")], in_degrees
    return None


def _unnamed_columns(rows: list[tuple[int, list[str]]]) -> tuple[list[int], bool]:
    count = len(rows[0][1])
    firsts = [cells[0] for _, cells in rows[:50]]
    numbered = count > 2 and firsts in (
        [str(n + base) for n in range(len(firsts))] for base in (0, 1)
    )
    if count > 4 or numbered:
        raise BadInput(
            "unnamed-columns",
            "It is not clear which columns are x and y. Add a first line that names them.",
        )
    return list(range(count)), False
