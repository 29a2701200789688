"""Par, and the moves to go from any state. Other parts use only the names exported here."""

from paperrace.solver.car_batch import CarBatch
from paperrace.solver.ground import Ground
from paperrace.solver.missable_gates import checkpoints
from paperrace.solver.moves_to_go import MovesToGo, moves_to_go_for
from paperrace.solver.road_grid import RoadGrid, road_points
from paperrace.solver.route import Route, middle_of_the_road, walk
from paperrace.solver.search import Solution, solve, solve_if_able, solve_quickly

__all__ = [
    "CarBatch",
    "Ground",
    "MovesToGo",
    "RoadGrid",
    "Route",
    "Solution",
    "checkpoints",
    "middle_of_the_road",
    "moves_to_go_for",
    "road_points",
    "solve",
    "solve_if_able",
    "solve_quickly",
    "walk",
]
