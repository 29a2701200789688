"""The baseline, and the solver's judge: a plain breadth-first search over the engine's moves.

Wall tests use the engine's spatial index, and each is made only once.
"""

from functools import cache

from paperrace.core.rules import STILL


def plain_search(track, rules, cars=None):
    """The fewest moves to the finish, and how many states were visited.

    The search begins with `cars`, or else with a standing car on each start point.
    """
    travel, on_oil = cache(track.travel), cache(track.on_oil)
    if cars is None:
        frontier = [(start, STILL, 0, False) for start in track.starts]
    else:
        frontier = [(car.position, car.velocity, car.progress, car.was_hit) for car in cars]
    # A circuit can be driven backwards for ever, so there has to be a floor.
    floor = min(state[2] for state in frontier) - 2 * len(track.gates) - 1
    seen, depth = set(frontier), 0
    while frontier:
        depth += 1
        following = []
        for position, velocity, progress, hit in frontier:
            for move in rules.moves_after(velocity, on_oil=on_oil(position), hit=hit):
                after, finish, crash = travel(position, move, progress, rules.laps)
                if finish is not None:
                    return depth, len(seen)
                state = (position[0] + move[0], position[1] + move[1]), move, after, False
                if crash is None and after >= floor and state not in seen:
                    seen.add(state)
                    following.append(state)
        frontier = following
    return None, len(seen)
