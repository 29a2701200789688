"""The environment as a table of transitions, for planning."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from paperrace.core.arrays import Ints
from paperrace.core.errors import TooLarge
from paperrace.core.track import Track
from paperrace.envs.controls import ACTIONS
from paperrace.envs.fleet import COASTING, Fleet
from paperrace.envs.observations import Observer
from paperrace.envs.options import Task

MOST_STATES = 500_000
_ANY_START = -1

State = tuple[int, ...]
Transition = tuple[float, State, float, bool]
"""The probability, the next state, the reward, and whether the episode ends."""


class Model(Mapping[State, dict[int, list[Transition]]]):
    """`model[state][action]`, for every state that can be reached from a start point.

    It is kept as arrays. A state's lists take far more memory, so they are made on first use.
    """

    def __init__(self, track: Track | None, task: Task) -> None:
        if track is None or task.observation != "state":
            # So that `hasattr` can tell whether an environment has a model.
            raise AttributeError('P needs one fixed track and observation="state".')
        self._failure = task.failure
        self._actions = range(ACTIONS[task.rules.movement])
        self._fleet = Fleet(track, task, len(track.starts))
        cars = self._fleet.cars
        cars.line_up(np.ones(len(track.starts), dtype=np.bool_), np.arange(len(track.starts)))
        starts = cars.packed
        packed = self._reachable(starts)
        cars.unpack(packed)
        seen = Observer(track, "state", home=task.shows_home).of_cars(cars)
        self._states: list[State] = list(zip(*seen.T.tolist(), strict=True))
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._starts = [self._states[each] for each in packed.searchsorted(starts).tolist()]
        self._rows: dict[State, dict[int, list[Transition]]] = {}

        shape = len(packed), len(self._actions) + 1
        self._next = np.empty(shape, dtype=np.int32)
        self._rewards = np.empty(shape, dtype=np.float64)
        self._ends = np.empty(shape, dtype=np.bool_)
        for action in *self._actions, COASTING:
            cars.unpack(packed)
            results = self._fleet.step(action)
            following = packed.searchsorted(cars.packed)
            self._next[:, action] = np.where(results.restarting, _ANY_START, following)
            self._rewards[:, action] = results.rewards
            self._ends[:, action] = results.terminated

    def _reachable(self, starts: Ints) -> Ints:
        """Sorted. The search stops as soon as it has found too many."""
        cars = self._fleet.cars
        # Coasting is always the move of some action too.
        actions = np.array(self._actions)
        found = np.sort(starts)
        fresh = found
        while fresh.size:
            cars.unpack(fresh.repeat(len(actions)))
            self._fleet.step(np.tile(actions, len(fresh)))
            reached = np.sort(cars.packed)
            reached = reached[np.append(True, reached[1:] != reached[:-1])]
            places = found.searchsorted(reached)
            is_new = found.take(places, mode="clip") != reached
            fresh = reached[is_new]
            found = np.insert(found, places[is_new], fresh)
            if len(found) > MOST_STATES:
                raise TooLarge(
                    "model-too-large",
                    "The model would have more than {limit} states. "
                    "Take a smaller track, or fewer laps.",
                    limit=MOST_STATES,
                )
        return found

    def __getitem__(self, state: State) -> dict[int, list[Transition]]:
        if state not in self._rows:
            self._rows[state] = self._row(self._numbers[state])
        return self._rows[state]

    def __contains__(self, state: object) -> bool:
        return state in self._numbers

    def __iter__(self) -> Iterator[State]:
        return iter(self._states)

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        return f"<Model of {len(self)} states and {len(self._actions)} actions>"

    def _row(self, number: int) -> dict[int, list[Transition]]:
        columns = self._next[number], self._rewards[number], self._ends[number]
        outcomes = list(zip(*(each.tolist() for each in columns), strict=True))

        def transitions(action: int) -> list[Transition]:
            meant, failed = outcomes[action], outcomes[COASTING]
            ways = [(1 - self._failure, meant), (self._failure, failed)]
            chances: defaultdict[tuple[State, float, bool], float] = defaultdict(float)
            for chance, (after, reward, ends) in [(1, meant)] if meant == failed else ways:
                states = self._starts if after == _ANY_START else [self._states[after]]
                for state in states:
                    chances[state, reward, ends] += chance / len(states)
            return [(chance, *outcome) for outcome, chance in chances.items() if chance]

        return {action: transitions(action) for action in self._actions}
