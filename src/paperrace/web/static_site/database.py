"""The database in a browser: SQLite in memory, whose changed pages are stored with each commit."""

import asyncio
import sqlite3
from collections.abc import Callable
from typing import Protocol

from paperrace.game.runtime.errors import Unavailable
from paperrace.game.runtime.ports import Args, Result
from paperrace.game.runtime.schema import migrate

BLOCK_BYTES = 16 * 2**10
"""Blocks are stored by their offset, so this can never change."""


class BlockStore(Protocol):
    async def save(self, blocks: list[tuple[int, bytes]], size: int) -> str:
        """Store all of them, by their offsets, or none. Gives what went wrong, or nothing."""


class DeviceDatabase:
    def __init__(self, store: BlockStore, stored: bytes) -> None:
        self._store = store
        self._stored = stored
        self._lock = asyncio.Lock()
        self._db = self._open()

    async def transaction(
        self, work: Callable[[sqlite3.Connection, *Args], Result], *args: *Args
    ) -> Result:
        # A request that is given up must not leave memory ahead of the store.
        return await asyncio.shield(self._transaction(lambda db: work(db, *args)))

    async def erase_traces(self) -> None:
        async with self._lock:
            self._db.execute("VACUUM")
            await self._save()

    async def _transaction(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        async with self._lock:
            changes = self._db.total_changes
            with self._db:
                result = work(self._db)
            if self._db.total_changes != changes:
                await self._save()
            return result

    async def _save(self) -> None:
        image = self._db.serialize()
        changed = [
            (offset, block)
            for offset in range(0, len(image), BLOCK_BYTES)
            if not self._stored.startswith(block := image[offset : offset + BLOCK_BYTES], offset)
        ]
        if failure := await self._store.save(changed, len(image)):
            self._db.close()
            self._db = self._open()
            raise _not_stored(failure)
        self._stored = image

    def _open(self) -> sqlite3.Connection:
        """A migration reaches the store with the first change after it."""
        db = sqlite3.connect(":memory:")
        if self._stored:
            db.deserialize(self._stored)
        migrate(db, "paperrace")
        return db


def _not_stored(failure: str) -> Unavailable:
    if failure == "QuotaExceededError":
        return Unavailable(
            "cannot-save",
            "This device has no room left, so that was not saved. Free some space and try again.",
        )
    return Unavailable(
        "cannot-save",
        "The browser refused to save that ({reason}). Reload the page and try again.",
        reason=failure,
    )
