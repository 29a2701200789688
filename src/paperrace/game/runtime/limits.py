"""How much one client may ask for."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from paperrace.game.runtime.errors import Throttled
from paperrace.game.runtime.ports import Clock

_MOST_CLIENTS = 10_000


@dataclass(frozen=True)
class Limits:
    """A rate is per client address, with room for a class of 30 behind one."""

    body_bytes: int = 64 * 2**10
    rooms_per_hour: int = 300
    attempts_per_hour: int = 6000
    changes_per_hour: int = 20_000
    """To players, which includes each answer to a puzzle."""
    work_at_once: int = 240
    work_burst: int = 2400
    """One unit is about one generated track."""
    work_per_second: float = 4
    connections: int = 1000
    watchers_per_room: int = 100
    days_kept: int = 90
    """How long a room outlives its last change."""


class RateLimiter:
    """A token bucket for each client."""

    def __init__(
        self, clock: Clock, burst: float, per_second: float, refusal: Callable[[], Throttled]
    ) -> None:
        self._clock = clock
        self._burst = burst
        self._per_second = per_second
        self._refusal = refusal
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_MOST_CLIENTS)

    def spend(self, client: str, cost: float = 1) -> None:
        now = self._clock.monotonic()
        left, then = self._buckets.get(client, (self._burst, now))
        left = min(left + (now - then) * self._per_second, self._burst)
        if left < cost:
            raise self._refusal()
        self._buckets[client] = left - cost, now


class ConcurrencyLimit:
    """How much of something each client has going at once."""

    def __init__(self, most: int, refusal: Callable[[], Throttled]) -> None:
        self._most = most
        self._refusal = refusal
        self._counts: Counter[str] = Counter()

    @contextmanager
    def hold(self, client: str, size: int = 1) -> Iterator[None]:
        if self._counts[client] and self._counts[client] + size > self._most:
            raise self._refusal()
        self._counts[client] += size
        try:
            yield
        finally:
            self._counts[client] -= size
            if not self._counts[client]:
                del self._counts[client]
