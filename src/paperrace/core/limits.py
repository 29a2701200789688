"""The largest track and race that paperrace accepts."""

from collections.abc import Sized

from paperrace.core.errors import Message, TooLarge

SHEET = 400
"""Cells along either side."""
OVERHANG = 100
"""Cells by which gates, oil and finish areas may reach past the sheet."""
VERTICES = 20_000
OUTLINE_LENGTH = 100_000
GATES = 200
STARTS = 1_000
CARS = 32
MOVES = 10_000
LAPS = 100
CAR_NAME = 40
TRACK_NAME = 80
RULES_NAME = 30
FILE_BYTES = 4 * 2**20
PHOTO_BYTES = 30 * 2**20


def at_most(limit: int, amount: int | Sized, what: Message) -> None:
    count = amount if isinstance(amount, int) else len(amount)
    if count > limit:
        raise TooLarge(
            "too-many",
            "Too many {what}: {count}. The limit is {limit}.",
            what=what,
            count=count,
            limit=limit,
        )
