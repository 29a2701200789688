"""The most progress that each state was reached with: a hash table, worked a batch at a time."""

import numpy as np
from numpy.typing import NDArray

from paperrace.core.arrays import Bools
from paperrace.solver.gate_effects import too_large

MOST_VISITS = 13_000_000
_SLOTS = 2**24 + 43
"""A prime, with room to spare."""
_SPREAD = 2_654_435_761


class SeenStates:
    def __init__(self) -> None:
        self._keys = np.zeros(_SLOTS, dtype=np.int32)
        """No state is 0, which is in the margin."""
        self._progress = np.zeros(_SLOTS, dtype=np.int16)
        self._visits = 0

    def offer(self, states: NDArray[np.int32], progress: NDArray[np.int16]) -> Bools:
        """Of some distinct states, those that are new or have more progress than before."""
        if self._visits + states.size > MOST_VISITS:
            raise too_large()
        is_better = np.zeros(states.size, dtype=np.bool_)
        waiting = np.arange(states.size)
        slots = states.astype(np.int64) * _SPREAD % _SLOTS
        while waiting.size:
            keys = states[waiting]
            was_free = self._keys[slots] == 0
            # Where several want one free slot, the last one gets it.
            self._keys[slots[was_free]] = keys[was_free]
            is_own = self._keys[slots] == keys
            raised = is_own & (was_free | (self._progress[slots] < progress[waiting]))
            self._progress[slots[raised]] = progress[waiting[raised]]
            is_better[waiting[raised]] = True
            waiting, slots = waiting[~is_own], (slots[~is_own] + 1) % _SLOTS
        self._visits += int(np.count_nonzero(is_better))
        return is_better
