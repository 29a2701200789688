"""A shortcut to par for the commonest race: one lap of a small ring road, under `vector` rules.

Two gates that join the same two rings, and do not meet, cut the road into two parts. A car's place
then tells its progress, so this search keeps none: it only forbids backing over the finish line.

A real car may back over it for a run-up. That is allowed for generously: every step over the
line joins the search at the earliest move that it could be. No real drive is then faster than the
line found. If that line is itself a real drive it is par, and if not, the full search decides.
"""

from bisect import bisect
from dataclasses import replace
from itertools import accumulate

import numpy as np

from paperrace.core.arrays import Ints
from paperrace.core.geometry import Point, hundredths
from paperrace.core.rules import Rules
from paperrace.core.track import Gate, Track
from paperrace.solver import velocities
from paperrace.solver.clean_moves import MARGIN
from paperrace.solver.lattice import edge_array, line_crossings
from paperrace.solver.move_graph import Line, MoveGraph, Points, distinct

_LARGEST_SHEET = 64
"""On a larger one, most of the speeds that a run-up might give are never reached."""
_BACKWARDS = 2
"""The effect of crossing a track's only gate the wrong way."""

Level = tuple[Ints, Points]
"""Steps, and where they end."""


def fastest_plain_lap(track: Track, rules: Rules, openings: Line) -> Line | None:
    """None if the shortcut does not apply, or cannot prove its line."""
    is_one_lap = track.circuit and rules.laps == 1
    is_small = rules.movement == "vector" and max(track.size) <= _LARGEST_SHEET
    if not (is_one_lap and is_small and len(track.gates) == 2) or _boxes_meet(*track.gates):
        return None
    halfway, finish = track.gates
    # A run-up may give any speed, so the graph holds every useful one from the start.
    ring = replace(track, gates=(finish,))
    graph = MoveGraph(ring, "vector", top=MARGIN, for_par=True, max_speed=rules.max_speed)
    rings = _rings_joined(halfway, graph)
    if len(rings) != 2 or rings != _rings_joined(finish, graph):
        return None
    line = _way_round(graph, rules, openings)
    return line if line and _net_crossings(halfway, [point for point, _ in line]) == 1 else None


def _way_round(graph: MoveGraph, rules: Rules, openings: Line) -> Line | None:
    is_open = graph.effect != _BACKWARDS
    is_open &= ~graph.dead_ends()
    run_ups, earliest = _run_ups(graph)
    last_run_up = earliest.max(initial=0)
    candidates = np.array([graph.number(*opening) for opening in openings])
    levels: list[Level] = []
    at_finish: list[tuple[int, int]] = []
    while candidates.size:
        steps = distinct(candidates.take(is_open.take(candidates).ravel().nonzero()[0]))
        is_open[steps] = False
        ends, effect = graph.arrival.take(steps), graph.effect.take(steps)
        if np.count_nonzero(effect):
            over = effect.nonzero()[0]
            at_finish += [(len(levels), step) for step in steps[over].tolist()]
            if ends[over].min() != graph.off:
                break
        if len(levels) < last_run_up:
            steps = np.concatenate([steps, run_ups[earliest == len(levels) + 1]])
            ends = graph.arrival.take(steps)
        levels.append((steps, ends))
        candidates = graph.following(rules, steps, ends)
    # Those that crash are judged together at the end, which is much quicker than level by level.
    steps = np.array([step for _, step in at_finish], dtype=np.int64)
    finishes = graph.finishing(steps, np.zeros_like(steps))
    if not finishes.any():
        return None
    depth, step = at_finish[finishes.argmax()]
    return _trace_back(graph, rules, levels[:depth], step)


def _run_ups(graph: MoveGraph) -> tuple[Ints, Ints]:
    """The clean steps over the finish line, and the earliest move on which each could be driven."""
    steps = graph.at_finish[graph.arrival[graph.at_finish] != graph.off]
    dx, dy = velocities.as_array("vector", graph.top).T
    (lx, ly), (rx, ry) = map(hundredths, graph.track.gates[0])
    # The speed across the line must first be negative, and then gains at most one a move.
    across = ((rx - lx) * dy - (ry - ly) * dx) // (abs(rx - lx) + abs(ry - ly))
    return steps, np.maximum(across + 2, np.maximum(abs(dx), abs(dy)))[steps // graph.width]


def _trace_back(graph: MoveGraph, rules: Rules, levels: list[Level], step: int) -> Line | None:
    """None if the line begins with a run-up, which may not be real."""
    line = [graph.decode(step)]
    for steps, ends in reversed(levels):
        parent = next(graph.parents(rules, step, steps, ends))
        step = steps.item(parent)
        if graph.effect.item(step):
            return None
        line.append(graph.decode(step))
    return line[::-1]


def _rings_joined(gate: Gate, graph: MoveGraph) -> set[int]:
    """The rings at a gate's two ends. Empty unless it comes from off the road and spans it once."""
    crossings = line_crossings(graph.edges, gate)
    edges = [each.edge for each in crossings if 0 <= each.along <= 1]
    begins_on_road = sum(each.along < 0 for each in crossings) % 2
    if begins_on_road or len(edges) != 2:
        return set()
    return {bisect(list(accumulate(map(len, graph.track.road))), edge) for edge in edges}


def _boxes_meet(one: Gate, other: Gate) -> bool:
    axes = zip(zip(*one, strict=True), zip(*other, strict=True), strict=True)
    return all(min(ones) <= max(others) and min(others) <= max(ones) for ones, others in axes)


def _net_crossings(gate: Gate, points: list[Point]) -> int:
    crossings = line_crossings(edge_array([tuple(points)])[:, :-1], gate)
    return sum(1 if each.forwards else -1 for each in crossings if 0 <= each.along <= 1)
