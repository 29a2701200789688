"""Moves as people write them: `1,0 2,-1`, `(1; 0), (2; −1)`, `(1|0) (2|-1)`, or one to a line."""

import re
from itertools import dropwhile

from paperrace.core import limits
from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.geometry import Point
from paperrace.core.track import Move

LONGEST_TEXT = 20 * limits.MOVES
_PLAIN = str.maketrans("−–—‐‑[]{}|", "-----()();", '"\ufeff')
_NUMBERING = re.compile(r"^\s*[0-9]+[.):]\s+|(?:^|(?<=\)))[\s,;]{0,9}[0-9]{1,5}[.):] ?(?=\()")
_MOVE = re.compile(
    r"(?P<open>\(\s*)?(?P<x>[+-]?[0-9]{1,4})(?P<between>\s*[,;]\s*|\s+)(?P<y>[+-]?[0-9]{1,4})"
    r"(?(open)\s*\)|(?![^\s,;.)]|\.[0-9]))"
)
_Y_FIRST = re.compile(r"\b[dvΔ]?[yу]\W+[dvΔ]?[xх]\b", re.IGNORECASE)
_GAP = re.compile(r"(?:[\s,;.)→]|\((?=\s*\())*")


def read_moves(text: str) -> list[Move]:
    """Lines may be numbered, and a title that has no digits is passed over."""
    limits.at_most(LONGEST_TEXT, text, Message("characters"))
    lines = text.translate(_PLAIN).splitlines()
    numeric = list(dropwhile(lambda line: not re.search(r"\d", line), lines))
    if any(map(_Y_FIRST.search, lines[: len(lines) - len(numeric)])):
        raise BadInput("not-a-move", "The heading has y before x. Write each move with x first.")
    moves: list[Move] = []
    for line in numeric or lines:
        moves += _moves_in(_NUMBERING.sub("", line), len(moves))
        limits.at_most(limits.MOVES, moves, Message("moves"))
    return moves


def read_point(text: str) -> Point:
    try:
        [point] = read_moves(text)
    except ValueError:
        raise BadInput(
            "not-a-point",
            "“{text}” is not a point. Write two whole numbers, x and then y, as in 4,12.",
            text=excerpt(text),
        ) from None
    return point


def _moves_in(line: str, before: int) -> list[Move]:
    moves: list[Move] = []
    usual = None
    at = _after_gap(line, 0)
    while at < len(line):
        found = _MOVE.match(line, at)
        if found and not found["open"]:
            # Where a number is missing, as in `1,0 2 2,1 3`, the halves of two moves would pair up.
            between = found["between"].strip()
            usual = between if usual is None else usual
            found = found if between == usual else None
        if found is None:
            raise BadInput(
                "not-a-move",
                "Move {number} cannot be read at “{text}”. Write two whole numbers, as in 2,-1.",
                number=before + len(moves) + 1,
                text=excerpt(line[at:].strip()),
            )
        moves.append((int(found["x"]), int(found["y"])))
        at = _after_gap(line, found.end())
    return moves


def _after_gap(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at
