"""Tracks and races for tests."""

import json
import math
import random

from locations import TESTS

from paperrace.core.errors import BadInput
from paperrace.core.options import OPTIONS
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.formats.documents import race_from_json, track_from_json

CASES = TESTS / "cases"


def case(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def case_race(name):
    return race_from_json(case(name)["race"])


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def field_json(**changes):
    return case("block")["race"]["track"] | changes


def field(**changes):
    """An open field, 42 by 22, with the finish at x = 40."""
    return track_from_json(field_json(**changes))


def awkward_track(seed):
    """A small random track, on coarse coordinates so that grazes and ties are common."""
    chance = random.Random(seed)
    while True:
        try:
            return track_from_json(_awkward_json(chance))
        except BadInput:
            continue


def _awkward_json(chance):
    grain = chance.choice([1, 2, 2, 4, 100])
    side = chance.randint(8, 13)

    def spot(x, y):
        return [round(round(value * grain) / grain, 2) for value in (x, y)]

    def anywhere():
        return spot(chance.uniform(0, side), chance.uniform(0, side))

    def star(x, y, least, most, corners):
        radii = [chance.uniform(least, most) for _ in range(corners)]
        angles = [math.tau * corner / corners for corner in range(corners)]
        return [
            spot(x + radius * math.cos(angle), y + radius * math.sin(angle))
            for radius, angle in zip(radii, angles, strict=True)
        ]

    def blobs(most):
        return [star(*anywhere(), 0.5, 2, 4) for _ in range(chance.randint(1, most))]

    middle = side / 2
    road = [star(middle, middle, middle * 0.7, middle + 0.9, chance.randint(5, 10))]
    if chance.random() < 0.6:
        road.append(star(middle, middle, 0.3, 2, chance.randint(3, 5)))
    circuit = chance.random() < 0.5
    areas = blobs(2) if not circuit and chance.random() < 0.5 else []
    gates = [[anywhere(), anywhere()] for _ in range(chance.randint(0 if areas else 1, 3))]
    if gates and chance.random() < 0.3:
        gates.append(chance.choice([gates[0], [gates[0][0], anywhere()]]))
    starts = {(chance.randint(2, side - 2), chance.randint(2, side - 2)) for _ in range(4)}
    return field_json(
        size=[side, side],
        road=road,
        starts=[list(start) for start in sorted(starts)],
        gates=gates,
        circuit=circuit,
        finish_areas=areas,
        oil=blobs(2) if chance.random() < 0.5 else [],
    )


NUMBERS = {
    "max_speed": [None, None, 1, 2, 3],
    "missed_turns": [0, 1, 3, "speed"],
    "max_crash_speed": [0, 2, 5, None, None],
}
"""Of the options that take many, some that matter on a small track."""


def values_of(name):
    return NUMBERS.get(name) or [each.value for each in OPTIONS[name].values]


def random_rules(seed, track):
    chance = random.Random(f"rules {seed}")
    return Rules(
        **{name: chance.choice(values_of(name)) for name in OPTIONS},
        laps=chance.randint(1, 2) if track.circuit else 1,
    )


def random_race(seed, length=60):
    """Every stage of a race of random moves on an awkward track."""
    chance, track = random.Random(seed), awkward_track(seed)
    names = "ABCD"[: chance.randint(1, len(track.starts))]
    stages = [Race.start(track, random_rules(seed, track), list(names))]
    while len(stages) < length and not stages[-1].is_over:
        race = stages[-1]
        wanted = chance.choice([("moved", "rammed")] * 5 + [("rammed",)] * 3 + [("crashed",)])
        moves = [move for move, turn in race.outcomes.items() if turn.event in wanted]
        calm = [move for move, turn in race.outcomes.items() if turn.event == "moved"]
        onward = [
            move
            for move, turn in race.outcomes.items()
            if turn.event == "finished" or turn.after.progress > race.car.progress
        ]
        move = chance.choice(onward * (chance.random() < 0.7) or moves or calm or race.legal_moves)
        stages.append(race.play("retire" if chance.random() < 0.005 else move))
    return stages
