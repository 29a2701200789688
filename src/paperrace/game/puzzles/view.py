"""A puzzle as its page is sent it: the question, and what each move leads to."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from paperrace.bots.puzzles import WIDEST_VIEW, Kind, Puzzle
from paperrace.core.geometry import Point
from paperrace.core.race import Turn
from paperrace.core.track import Move, Spot
from paperrace.game.rooms.co_driver import SurroundingsView, gains, surroundings
from paperrace.game.rooms.race_view import TargetView, TurnView, target_view, turn_view
from paperrace.game.runtime.views import view
from paperrace.solver import Route

_TRAIL_ROUNDS = 2
_SPARE_CELLS = 0.5
_CELLS_AHEAD = 20
_CELLS_IN_VIEW = 14


class ChoiceView(TargetView):
    lost: int | None
    """0 if it is right, and null if it ends in a crash."""
    turns: list[TurnView]
    """How it plays out."""


@view
class PuzzleView(TypedDict):
    kind: Kind
    size: tuple[int, int]
    heading: Spot
    road: Sequence[Point]
    corners: Sequence[Spot]
    mover: int
    position: Point
    velocity: Move
    round_last_move: bool
    starts: list[Point]
    trail: list[TurnView]
    targets: list[ChoiceView]
    surroundings: SurroundingsView


def puzzle_view(puzzle: Puzzle, route: Route) -> PuzzleView:
    race = puzzle.race
    # A whole race's trails would hide the question. A rival's last turn shows that it has left.
    trail = [
        turn
        for turn in race.turns
        if turn.round >= race.round - _TRAIL_ROUNDS or turn.after.status != "racing"
    ]
    origins = {turn.car: turn.origin for turn in reversed(trail)}
    road = route.ahead_of(race.track, race.car, _CELLS_AHEAD)
    mover = race.outcomes[puzzle.answers[0]].car
    gained = gains(race, route)

    def choice(turn: Turn) -> ChoiceView:
        playout = puzzle.playouts[turn.move]
        turns = [turn_view(each._replace(car=mover)) for each in playout.turns]
        return {
            **target_view(race, turn),
            "gain": gained.get(turn.move),
            "lost": playout.lost,
            "turns": turns,
        }

    return {
        "kind": puzzle.kind,
        "size": race.track.size,
        "heading": route.heading,
        "road": road,
        "corners": _corners(puzzle) or road[:_CELLS_IN_VIEW],
        "mover": mover,
        "position": race.car.position,
        "velocity": race.car.velocity,
        "round_last_move": race.rules.movement == "vector" and not race.car.was_hit,
        "starts": [origins.get(index, car.position) for index, car in enumerate(race.cars)],
        "trail": [*map(turn_view, trail)],
        "targets": [*map(choice, race.outcomes.values())],
        "surroundings": surroundings(race, route, race.car),
    }


def _corners(puzzle: Puzzle) -> list[Spot]:
    """What to keep in view. A move from a race may need more road than a phone can show."""
    (left, bottom), (right, top) = puzzle.view
    if max(right - left, top - bottom) > WIDEST_VIEW:
        return []
    return [
        (left - _SPARE_CELLS, bottom - _SPARE_CELLS),
        (right + _SPARE_CELLS, top + _SPARE_CELLS),
    ]
