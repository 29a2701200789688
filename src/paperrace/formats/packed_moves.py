"""A race's moves as one number: each is a digit, which counts among the moves then open.

With nine points that is under four bits a move. Only the rules can read it back.
"""

import base64
from dataclasses import replace

from paperrace.core.race import RETIRE, Action, Race
from paperrace.core.rules import STILL
from paperrace.formats.link_text import damaged

LONGEST_PACKED = 12_000
"""Room for the longest record."""


def _choices(race: Race) -> list[Action]:
    """A car that is boxed in stands still, whatever else is open to it."""
    return [*sorted({*race.moves_open_to(race.car), STILL}), RETIRE]


def _after(race: Race, move: Action) -> Race:
    return replace(race, turns=()).play(move)


def pack_moves(race: Race) -> str:
    moves, now, digits = race.moves, race.undo(race.played), []
    for move in moves:
        choices = _choices(now)
        digits.append((choices.index(move), len(choices)))
        now = _after(now, move)
    number = 1  # So that the end is known.
    for digit, base in reversed(digits):
        number = number * base + digit
    data = number.to_bytes((number.bit_length() + 7) // 8)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def play_packed(lined_up: Race, text: str) -> Race:
    race, turns = lined_up, [*lined_up.turns]
    try:
        number = int.from_bytes(base64.urlsafe_b64decode(text + "=="))
        while number > 1 and not race.is_over:
            choices = _choices(race)
            number, digit = divmod(number, len(choices))
            race = _after(race, choices[digit])
            turns += race.turns
    except ValueError:
        raise damaged() from None
    if number != 1:
        raise damaged()
    return replace(race, turns=tuple(turns))
