"""Things that must not grow without end: caches, and what one client may ask for."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from paperrace.web.refusals import Throttled

Value = TypeVar("Value")

_MOST_CLIENTS = 10_000


class Cache(Generic[Value]):
    """Drops what was used longest ago. Callers that ask for one key at once share the work."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._values: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._making: dict[Hashable, asyncio.Future[Value]] = {}
        self.weight = 0

    async def get(self, key: Hashable, make: Callable[[], Awaitable[Value]]) -> Value:
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key][0]
        if key not in self._making:
            self._making[key] = asyncio.ensure_future(self._fill(key, make))
        return await asyncio.shield(self._making[key])

    async def _fill(self, key: Hashable, make: Callable[[], Awaitable[Value]]) -> Value:
        try:
            value = await make()
        finally:
            del self._making[key]
        self._values[key] = value, self._weigh(value)
        self.weight += self._values[key][1]
        while self.weight > self._capacity and len(self._values) > 1:
            self.weight -= self._values.popitem(last=False)[1][1]
        return value


class Allowance:
    """A token bucket for each client."""

    def __init__(self, burst: float, per_second: float, refusal: Callable[[], Throttled]) -> None:
        self._burst, self._per_second, self._refusal = burst, per_second, refusal
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str, cost: float = 1) -> None:
        now = time.monotonic()
        left, then = self._buckets.get(client, (self._burst, now))
        left = min(left + (now - then) * self._per_second, self._burst)
        if left < cost:
            raise self._refusal()
        self._buckets[client] = left - cost, now
        self._buckets.move_to_end(client)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)


class Crowd:
    """How many of something each client has going at once."""

    def __init__(self, most: int, refusal: Callable[[], Throttled]) -> None:
        self._most, self._refusal = most, refusal
        self._counts: Counter[str] = Counter()

    @contextmanager
    def place(self, client: str, size: int = 1) -> Iterator[None]:
        if self._counts[client] and self._counts[client] + size > self._most:
            raise self._refusal()
        self._counts[client] += size
        try:
            yield
        finally:
            self._counts[client] -= size
            if not self._counts[client]:
                del self._counts[client]
