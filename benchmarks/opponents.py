"""How far over par each bot drives, whether the champion's rams pay, and how long a move takes.

python benchmarks/opponents.py
"""

import random
import time
from statistics import mean, median

from paperrace.bots.bot import LEVELS, Bot, line_up, race_bots
from paperrace.bots.move_ranking import least_harm
from paperrace.core.options import PRESETS
from paperrace.core.rules import Rules
from paperrace.solver import moves_to_go_for, solve
from paperrace.tracks.generation import generate


def table_follower(seed, *, sees_cars):
    """Takes any move that the table calls fastest. If it `sees_cars`, it rams only when it must."""
    chance = random.Random(seed)

    def drive(race):
        table, car = moves_to_go_for(race.track, race.rules), race.car
        lengths = {
            move: table.moves_via(car.position, move, car.progress) for move in race.outcomes
        }
        moves = [move for move, length in lengths.items() if length]
        if not moves:
            return least_harm(table, race).move
        rams = {move: sees_cars and bool(race.outcomes[move].hit) for move in moves}
        return min(moves, key=lambda move: (rams[move], lengths[move], chance.random()))

    return drive


def duels(tracks, rules, *, sees_cars):
    """The champion's wins, ties and losses, and the time that each of its moves took."""
    tally, times = [0, 0, 0], []
    for seed, track in enumerate(tracks):
        for seat in (0, 1):
            race = line_up(track, rules, ["A", "B"], seed)
            champion, rival = Bot("champion", seed), table_follower(seed, sees_cars=sees_cars)
            while not race.is_over:
                began, mine = time.perf_counter(), race.to_move == seat
                race = race.play(champion(race) if mine else rival(race))
                times += [time.perf_counter() - began] * mine
            own, other = (race.places[index] or 3 for index in (seat, 1 - seat))
            tally[(own >= other) + (own > other)] += 1
    return tally, sorted(times)


def crowd(track, seed):
    """Eight champions' longest move under `classic`, over the time for par under `vector`."""
    pars = []
    for _ in range(9):
        began = time.perf_counter()
        solve(track, "vector")
        pars.append(time.perf_counter() - began)
    race, longest = line_up(track, Rules(), list("ABCDEFGH"), seed), 0
    while not race.is_over:
        began = time.perf_counter()
        race = race.play(Bot("champion", seed)(race))
        longest = max(longest, time.perf_counter() - began)
    return longest / median(pars)


def over_par(tracks, rules):
    """Each bot's mean moves over par, alone on the track, as a share of par."""
    shares = {level: [] for level in LEVELS}
    for seed, track in enumerate(tracks):
        par = moves_to_go_for(track, rules).par
        for level in LEVELS:
            race = race_bots(track, rules, [Bot(level, seed)], seed)
            shares[level].append(race.cars[0].finished_in / par - 1)
    return {level: mean(values) for level, values in shares.items()}


def in_traffic(tracks, rules):
    """The same when one of each level races the others, and how many crashes there were."""
    shares, crashes = {level: [] for level in LEVELS}, 0
    for seed, track in enumerate(tracks):
        order = LEVELS[seed % 4 :] + LEVELS[: seed % 4]
        race = race_bots(track, rules, [Bot(level, seed) for level in order], seed)
        crashes += sum(turn.crashed for turn in race.turns)
        for level, car in zip(order, race.cars, strict=True):
            shares[level].append(car.finished_in / moves_to_go_for(track, rules).par - 1)
    return {level: mean(values) for level, values in shares.items()}, crashes


def main():
    print("| tracks | rules | " + " | ".join(LEVELS) + " |")
    for difficulty in ("easy", "medium", "hard"):
        tracks = [generate(seed, difficulty=difficulty) for seed in range(30)]
        for preset in PRESETS:
            shares = over_par(tracks, Rules.preset(preset)).values()
            print(
                f"| {difficulty} | {preset} | "
                + " | ".join(f"{each:.1%}" for each in shares)
                + " |"
            )
    tracks = [generate(seed) for seed in range(50)]
    worst = max(crowd(track, seed) for seed, track in enumerate(tracks[:10]))
    print(f"the longest move of eight champions, in ten races: {worst:.1f} times par")
    for contact, sees_cars in ("ram", False), ("ram", True), ("solid", False):
        tally, times = duels(tracks, Rules(contact=contact), sees_cars=sees_cars)
        print(
            f"under {contact}, champion against a table follower that "
            f"{'avoids' if sees_cars else 'ignores'} cars: "
            f"won, tied, lost {tally}; its move: median {times[len(times) // 2] * 1000:.0f} ms, "
            f"longest {times[-1] * 1000:.0f} ms"
        )
    for preset in "family-vector", "family":
        for options in [{"max_speed": 2}, {"max_speed": 5}] + [{"neighbours": 4}] * ("-" in preset):
            print(
                preset,
                options,
                "alone:",
                _shares(over_par(tracks[:30], Rules.preset(preset, **options))),
            )
        for contact in "ram", "solid":
            shares, crashes = in_traffic(tracks[:30], Rules.preset(preset, contact=contact))
            print(preset, contact, "four together:", _shares(shares), f"crashes: {crashes}")


def _shares(shares):
    return " | ".join(f"{each:.0%}" for each in shares.values())


if __name__ == "__main__":
    main()
