"""The fewest moves to the finish from every state that a race can reach."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools, Ints
from paperrace.core.car import Car, advance, open_moves, standing_car
from paperrace.core.geometry import Point
from paperrace.core.rules import Rules
from paperrace.core.track import Move, Track, goal_of
from paperrace.solver import velocities
from paperrace.solver.gate_effects import Progress, too_large
from paperrace.solver.move_graph import MoveGraph
from paperrace.solver.search import MOST_STATES, BestValues, fastest_line

_UNKNOWN = 2**16 - 1
_AT_ONCE = 100_000
_REMEMBERED_SEARCHES = 20_000


class MovesToGo:
    """The fewest moves to the finish from each state, found by one search backwards from it.

    It covers every step that can follow a standstill on any road point. That takes in crashes
    and rams, which leave a car standing or at speed 1.
    """

    def __init__(self, track: Track, rules: Rules) -> None:
        rules.check_fit(track)
        self.track = track
        self.rules = rules.alone()
        self.graph = MoveGraph(track, rules.movement, max_speed=rules.max_speed)
        self._goal = goal_of(track, rules.laps)
        self._highest = self._goal - (not track.finish_areas)
        self._lowest = -((len(track.gates) + 1) // 2) if track.circuit else 0
        """Progress has no lower bound on a circuit. Below this, answers come from a search."""
        self._searched: dict[tuple[Point, tuple[Move, ...], int], int | None] = {}
        self._layers = self._highest - self._lowest + 1
        self._check_size()
        live = self._reachable()
        self._check_size()  # Faster speeds may have turned up.
        self._fill(live)

    @property
    def par(self) -> int | None:
        return min((par for par in self.start_pars.values() if par is not None), default=None)

    @property
    def start_pars(self) -> dict[Point, int | None]:
        return {start: self.moves_left(standing_car(start)) for start in self.track.starts}

    @property
    def nbytes(self) -> int:
        graph = self.graph
        arrays = self._lengths, self._slot, graph.arrival, graph.effect, graph.at_finish
        return sum(array.nbytes for array in arrays)

    def moves_left(self, car: Car) -> int | None:
        """The fewest moves to a clean finish, or None if there is none. Missed turns are extra."""
        if car.status != "racing":
            return 0 if car.status == "finished" else None
        moves = open_moves(self.track, self.rules, car)
        # What the table lacks is longer than all that it holds.
        lengths = [self._stored(car.position, move, car.progress) for move in moves]
        stored = min(filter(None, lengths), default=None)
        return stored or self._search(car.position, moves, car.progress)

    def can_go_on(self, car: Car) -> bool:
        """Whether it can avoid every crash. One that is far behind is asked for over a whole lap.

        Unlike `moves_left`, that spares a search for each move of a car going the wrong way.
        """
        car = car._replace(progress=max(car.progress, self._lowest))
        moves = open_moves(self.track, self.rules, car) if car.status == "racing" else ()
        # One known way on is enough, and it is most often among the first few.
        is_known = any(self._stored(car.position, move, car.progress) for move in moves)
        return is_known or self.moves_left(car) is not None

    def knows(self, car: Car) -> bool:
        """Whether answers about a car are looked up. One that is laps behind needs a search."""
        return car.progress >= self._lowest

    def moves_via(self, position: Point, move: Move, progress: int) -> int | None:
        """The fewest moves to a clean finish that begin with this one."""
        return self._stored(position, move, progress) or self._search(position, [move], progress)

    def line_from(self, car: Car) -> list[Move]:
        """A fastest line, the smoothest at each choice. Empty if there is none."""
        line: list[Move] = []
        for left in range(self.moves_left(car) or 0, 0, -1):
            vx, vy = car.velocity
            best = [
                move
                for move in open_moves(self.track, self.rules, car)
                if self.moves_via(car.position, move, car.progress) == left
            ]
            move = min(best, key=lambda each: abs(each[0] - vx) + abs(each[1] - vy))
            car, _ = advance(self.track, self.rules, car, move)
            line.append(move)
        return line

    def _stored(self, position: Point, move: Move, progress: int) -> int | None:
        step = self.graph.number(position, move)
        if step is None or not self._lowest <= progress <= self._highest:
            return None
        length: int = self._lengths.item(self._slot.item(step), progress - self._lowest)
        return None if length == _UNKNOWN else length

    def _search(self, position: Point, moves: Iterable[Move], progress: int) -> int | None:
        """The backward search stopped short of these steps, or they have no way home: say which."""
        if progress > self._highest or not self.track.circuit:
            return None
        steps = {move: self.graph.number(position, move) for move in moves}
        hopeful = tuple(
            move for move, step in steps.items() if step is not None and self._slot[step]
        )
        if not hopeful:
            return None
        key = position, hopeful, progress
        if key not in self._searched:
            if len(self._searched) >= _REMEMBERED_SEARCHES:
                self._searched.clear()
            openings = [(position, move) for move in hopeful]
            line = fastest_line(self.graph, self.rules, openings, progress)
            self._searched[key] = len(line) if line else None
        return self._searched[key]

    def _check_size(self) -> None:
        clean = np.count_nonzero(self.graph.arrival != self.graph.off)
        if clean * max(self._layers, 2) > MOST_STATES:
            raise too_large()

    def _reachable(self) -> Bools:
        graph = self.graph
        live = np.zeros(0, dtype=np.bool_)
        taken = np.arange(graph.off)  # Standing on each point.
        while taken.size:
            candidates = graph.following(self.rules, taken, graph.arrival.take(taken))
            live = np.append(live, np.zeros(graph.arrival.size - live.size, dtype=np.bool_))
            fresh = np.zeros_like(live)
            fresh[candidates] = True
            taken = np.flatnonzero(fresh & ~live & (graph.arrival != graph.off))
            live |= fresh
        return live

    def _finishing(self, live: Bools) -> tuple[Ints, Ints]:
        """The steps that can finish, each with the least progress at which it does."""
        graph = self.graph
        effects = graph.effects
        gated = graph.at_finish[live[graph.at_finish]]
        least = np.full(gated.size, self._goal + 1)
        for progress in range(self._highest, self._goal - int(effects.reach.max()) - 1, -1):
            reach = effects.reach[graph.effect[gated], progress % effects.period].astype(np.int64)
            may = (progress + reach >= self._goal) & (self.track.circuit or progress >= 0)
            may[may] = graph.finishing(gated[may], np.full(may.sum(), progress))
            least[may] = progress
        return gated[least <= self._goal], least[least <= self._goal]

    def _fill(self, live: Bools) -> None:
        graph = self.graph
        clean = live & (graph.arrival != graph.off)
        finishing, need = self._finishing(live)
        useful = clean.copy()
        useful[finishing] = True
        # Slot 0 is shared by all steps that lead nowhere.
        count = np.count_nonzero(useful)
        self._slot = np.cumsum(useful, dtype=np.min_scalar_type(count)) * useful
        lengths = np.full((count + 1, self._layers), _UNKNOWN, dtype=np.uint16)

        preceding = _Preceding(graph, self.rules)
        least_before = graph.effects.least_before()
        # The less progress a step needs to lead home the better, so minus that is on offer.
        best = BestValues(closed=~clean)
        taken, length = finishing, 1
        while taken.size and need.max() >= self._lowest:
            if length == _UNKNOWN:
                raise too_large()
            cell = self._slot[taken], np.maximum(need - self._lowest, 0)
            lengths[cell] = np.minimum(lengths[cell], length)
            taken, spare = preceding.offer(best, taken, -need.astype(np.int16))
            need = -spare.astype(np.int64)
            need += least_before[graph.effect.take(taken), need % graph.effects.period]
            possible = need <= self._highest
            taken, need = taken[possible], need[possible]
            length += 1
        self._lengths: NDArray[np.uint16] = np.minimum.accumulate(lengths, axis=1)

        # Steps from which no finishing step follows at any progress need never be searched.
        best.close(finishing)
        taken = np.flatnonzero(useful & best.offered)
        best.close(taken)
        while taken.size:
            taken, _ = preceding.offer(best, taken, np.zeros(taken.size, np.int16))
        self._slot[~best.offered] = 0


class _Preceding:
    """The steps that may come just before others."""

    def __init__(self, graph: MoveGraph, rules: Rules) -> None:
        number = velocities.numbered(graph.movement, graph.top)
        earlier = velocities.predecessors(rules, graph.top)
        self._graph = graph
        self._earlier = earlier * graph.width
        self._reverse = (
            np.array([number[-dx, -dy] for dx, dy in graph.moves])[earlier] * graph.width
        )

    def offer(self, best: BestValues, taken: Ints, values: Progress) -> tuple[Ints, Progress]:
        """Offer each step's value to those before it, a slice at a time to bound the memory."""
        slices = (slice(begin, begin + _AT_ONCE) for begin in range(0, taken.size, _AT_ONCE))
        raised = [best.offer(self._before(taken[each]), values[each]) for each in slices]
        steps, values_now = zip(*raised, strict=True)
        return np.concatenate(steps), np.concatenate(values_now)

    def _before(self, taken: Ints) -> Ints:
        """A column for each step."""
        rows, points = np.divmod(taken, self._graph.width)
        rows += self._graph.oiled.take(points) * len(self._graph.moves)
        # A clean step is clean backwards too, which tells where it came from.
        origins = self._graph.arrival.take(self._reverse.take(rows, axis=1) + points)
        steps: Ints = self._earlier.take(rows, axis=1) + origins
        return steps


@lru_cache(maxsize=2)
def _cached_table(track: Track, rules: Rules) -> MovesToGo:
    return MovesToGo(track, rules)


def moves_to_go_for(track: Track, rules: Rules) -> MovesToGo:
    """The table, shared between calls about the same track."""
    return _cached_table(track, rules.alone())
