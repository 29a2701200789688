"""Rows as a CSV file that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable

from paperrace.language.catalog import Words


def to_csv(_: Words, rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Excel splits at its region's list separator, which is a semicolon where decimals have a comma.
    separator = ";" if _.decimal_mark == "," else ","
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_cell(_, cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads Cyrillic as another code page.
    return text.getvalue().encode("utf-8-sig")


def _as_cell(_: Words, cell: object) -> object:
    if isinstance(cell, float) and _.decimal_mark != ".":
        return str(cell).replace(".", _.decimal_mark)
    # A spreadsheet runs a cell that begins like a formula, quoted or not.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
