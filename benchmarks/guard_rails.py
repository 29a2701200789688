"""A child's way of driving, with and without help: always the move that gains most ground.

python benchmarks/guard_rails.py
"""

import asyncio
import math
import random
import sys
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from unittest import mock

from paperrace.core.rules import Rules
from paperrace.game.rooms.seats import Entrant
from paperrace.game.rooms.setup import quick_recipe
from paperrace.solver import middle_of_the_road
from paperrace.tracks.recipe import Recipe

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from in_process import caller, new_game

CHILD = caller("child")
route_of = cache(middle_of_the_road)


def ground(race, turn):
    """How far round a move gets, as judged by eye against the middle of the road."""
    if turn.event == "finished":
        return math.inf
    route = route_of(race.track)
    ahead = route.ahead_of(race.track, turn.after, 2)
    if len(ahead) < 2:
        return -math.inf
    laps = turn.after.progress // len(race.track.gates) if race.track.circuit else 0
    along = laps * len(route.points) + route.points.index(ahead[0])
    return along - math.dist(turn.after.position, ahead[1]) / 2


async def drive_greedily(game, live):
    """To the end of the race. Gives the child's index."""
    while (room := live.room).phase != "over":
        if room.seats[room.active].bot:
            await asyncio.sleep(0)
        elif room.race is None:
            free = [start for start in room.course.track.starts if start not in room.starts]
            await game.turns.pick(CHILD, room.id, room.revision, free[0])
        else:
            barred = room.barred
            turns = [turn for move, turn in room.race.outcomes.items() if move not in barred]
            uncrossed = [turn for turn in turns if not turn.crashed] or turns
            best = max(uncrossed, key=lambda turn: ground(room.race, turn))
            await game.turns.move(CHILD, room.id, room.revision, best.move)
    return [seat.name for seat in room.seats].index("Child")


async def race_greedily(game, seed, preset, help_level, difficulty="medium", recipe=None):
    """The child's car at the end of a race against the learner, its crashes, and par."""
    entrants = [Entrant("Child", help=help_level), Entrant(bot="learner")]
    code = (recipe or Recipe(seed, difficulty=difficulty)).code
    live = await game.setup.create(CHILD, code, Rules.preset(preset), entrants)
    index, room = await drive_greedily(game, live), live.room
    crashes = sum(turn.crashed for turn in room.race.turns if turn.car == index)
    return room.race.cars[index], crashes, room.course.par


async def wins_cup(game, help_level, rival):
    """Whether the child wins or shares a cup of three races."""
    entrants = [Entrant("Child", help=help_level), Entrant(bot=rival)]
    cup = game.setup.new_cup(3)
    rules = Rules.preset("family-vector")
    live = await game.setup.create(CHILD, cup.track, rules, entrants, cup=cup)
    while True:
        index = await drive_greedily(game, live)
        if not live.room.is_between_races:
            return index in live.room.cup_winners
        await game.setup.rematch(CHILD, live.room.id, live.room.revision, new_track=False)


async def first_races(game):
    print("| rules | median par | median rounds |")
    for preset in "family", "family-vector":
        recipes = [quick_recipe(Rules.preset(preset), seed) for seed in range(30)]
        races = [await race_greedily(game, 0, preset, "none", recipe=each) for each in recipes]
        rounds = median(car.finished_in for car, _, _ in races)
        print(f"| {preset} | {median(par for _, _, par in races)} | {rounds} |", flush=True)


async def cups(game):
    print("| help | cups of 30 against the learner | the amateur | the pro |")
    for help_level in "none", "rails":
        won = [
            sum([await wins_cup(game, help_level, rival) for _ in range(30)])
            for rival in ("learner", "amateur", "pro")
        ]
        print(f"| {help_level} | {' | '.join(map(str, won))} |", flush=True)


async def main():
    game = new_game(rooms_per_hour=10**6, work_burst=10**9)
    await first_races(game)
    await cups(game)
    print("| rules | help | finished | crashes a race | median over par |")
    for preset, help_level in (
        ("classic", "none"),
        ("family", "none"),
        ("classic", "rails"),
        ("family", "rails"),
        ("classic-vector", "rails"),
    ):
        races = [
            await race_greedily(game, seed, preset, help_level, difficulty)
            for difficulty in ("easy", "medium", "hard")
            for seed in range(18)
        ]
        over = [car.finished_in / par - 1 for car, _, par in races if car.finished_in]
        crashes = sum(each for _, each, _ in races) / len(races)
        print(
            f"| {preset} | {help_level} | {len(over)} of {len(races)} | {crashes:.1f} "
            f"| {median(over):.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    # The lots, the bots and the cups' tracks then come out the same in every run.
    random.seed(0)
    with mock.patch("paperrace.game.rooms.setup._new_seed", count().__next__):
        asyncio.run(main())
