"""Rows as a CSV file that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable

from paperrace.language.catalog import Language

_SEPARATORS = {"en": ",", "ru": ";"}
"""Excel splits at its region's list separator, which is a semicolon where decimals have a comma."""


def to_csv(language: Language, rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATORS[language], quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_cell(language, cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads Cyrillic as another code page.
    return text.getvalue().encode("utf-8-sig")


def _as_cell(language: Language, cell: object) -> object:
    if isinstance(cell, float) and language == "ru":
        return str(cell).replace(".", ",")
    # A spreadsheet runs a cell that begins like a formula, quoted or not.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
