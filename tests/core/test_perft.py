"""Counts of every race a few moves deep, as chess engines keep them. Any change of rule shows."""

import json
from collections import Counter

import pytest
from locations import TESTS
from support import case

from paperrace.formats.documents import race_from_json

POSITIONS = json.loads((TESTS / "perft.json").read_text())


def perft(race, depth):
    """What the last move did, over all sequences of so many legal moves."""
    if depth == 1:
        return Counter(turn.event for turn in race.outcomes.values())
    return sum((perft(race.play(move), depth - 1) for move in race.legal_moves), Counter())


@pytest.mark.parametrize("position", POSITIONS, ids=lambda each: f"{each['case']} {each['rules']}")
def test_perft(position):
    document = case(position["case"])["race"]
    document["rules"] |= position["rules"]
    document["moves"] = document["moves"][: position["after"]]
    race = race_from_json(document)
    depths = range(1, len(position["counts"]) + 1)
    assert [perft(race, depth) for depth in depths] == position["counts"]
