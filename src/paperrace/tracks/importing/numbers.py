"""Numbers as spreadsheets write them, with any decimal mark and thousands separator."""

import re

_NUMBER = re.compile(
    r"[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE | re.ASCII
)
_GROUPING = re.compile(r"(?<=\d)[ '’\u00a0\u202f\u2009](?=\d{3}(?!\d))")
_HEMISPHERE = re.compile(r"([\d.,]+) ?°? ?([NSEW]?)")


def tidied(cell: str) -> str:
    cell = _GROUPING.sub("", cell.strip().replace("−", "-"))
    if found := _HEMISPHERE.fullmatch(cell):
        return "-" * (found[2] in ("S", "W")) + found[1]
    return cell.removesuffix("°")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_grouped(cell: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([^\d{mark}]\d*)?", cell))


def thousands_mark(cells: list[str]) -> str | None:
    """The point or comma that groups thousands. One cell cannot tell, but all together can."""
    cells = [cell for cell in cells if is_number(cell)]
    for mark, other in ",.", ".,":
        marked = [cell for cell in cells if mark in cell]
        if not marked or not all(_is_grouped(cell, mark) for cell in marked):
            continue
        is_proved = any(other in cell or cell.count(mark) > 1 for cell in cells)
        # Were they decimals, few of the numbers would be whole, and some would end sooner.
        whole = [cell.lstrip("+-") for cell in cells if mark not in cell and cell.strip("-0")]
        if is_proved or (len(whole) > len(cells) / 20 and max(map(len, whole)) <= 3):
            return mark
    return None


def value_of(cell: str, thousands: str | None) -> float:
    """NaN for what is no number."""
    plain = cell.replace(thousands or " ", "").replace(",", ".")
    try:
        return float(plain if is_number(cell) else "")
    except ValueError:
        return float("nan")
