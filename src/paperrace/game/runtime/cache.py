"""A cache of costly results that cannot grow without end."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """Drops what was used longest ago. Callers that ask for one key at once share the work."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        # One that is too large to fit takes all the room, so that it is still made only once.
        self.kept: LRUCache[Hashable, Value] = LRUCache(
            capacity, lambda value: min(weigh(value), capacity)
        )
        self._making: dict[Hashable, asyncio.Future[Value]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self.kept or key in self._making

    async def get(self, key: Hashable, make: Callable[[], Awaitable[Value]]) -> Value:
        if key in self.kept:
            return self.kept[key]
        if key not in self._making:
            self._making[key] = asyncio.ensure_future(self._fill(key, make))
        return await asyncio.shield(self._making[key])

    async def _fill(self, key: Hashable, make: Callable[[], Awaitable[Value]]) -> Value:
        try:
            value = self.kept[key] = await make()
        finally:
            del self._making[key]
        return value
