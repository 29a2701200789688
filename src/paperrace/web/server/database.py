"""The server's SQLite file. One thread does all the reading and writing."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from paperrace.core.errors import BadInput
from paperrace.formats import disk
from paperrace.game.runtime.errors import Unavailable
from paperrace.game.runtime.ports import Args, Result
from paperrace.game.runtime.schema import migrate

FILE_NAME = "paperrace.sqlite3"
_LOCK_NAME = "paperrace.lock"
OWN_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", _LOCK_NAME)
_REST = 20
"""After going through the whole file, for so many times as long as that took."""
_PROBE_BYTES = 32 * 2**10
"""More than a move takes. SQLite would not write a page that stays the same."""

_log = logging.getLogger("paperrace")


class _Waiting(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    done: Future[Any]


class ThreadedDatabase:
    def __init__(self, folder: Path) -> None:
        disk.make_folder(folder)
        disk.check_writable(folder, folder=True)
        _make_private(folder)
        path = self._path = folder / FILE_NAME
        with ExitStack() as opened:
            self._lock = opened.enter_context(closing(_lock(folder)))
            self._db = _open(path)
            opened.pop_all()
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: deque[_Waiting] = deque()
        self._checking = asyncio.Lock()
        self._next_check = 0.0
        self._fault: str | None = None
        self._erasing = asyncio.Lock()
        self._next_erasure = 0.0
        self._has_traces = False

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()
        self._lock.close()

    async def check(self) -> None:
        """Raises `Unavailable` with what is wrong. A large database is read through less often."""
        async with self._checking:
            if time.monotonic() >= self._next_check:
                began = time.monotonic()
                self._fault = await asyncio.to_thread(fault_in, self._path)
                self._next_check = began + (time.monotonic() - began) * _REST
        if self._fault:
            raise _unavailable(self._fault)
        probe = f"REPLACE INTO health_probe VALUES (1, randomblob({_PROBE_BYTES}))"
        await self.transaction(lambda db: db.execute(probe))

    async def erase_traces(self) -> None:
        """Moves wait while the file is written anew, so those who delete together share a turn."""
        self._has_traces = True
        async with self._erasing:
            if not self._has_traces:
                return
            await asyncio.sleep(self._next_erasure - time.monotonic())
            async with self._checking:  # A reader would keep the log from being emptied.
                self._has_traces = False
                began = time.monotonic()
                await asyncio.wrap_future(self._thread.submit(self._rewrite))
                self._next_erasure = began + (time.monotonic() - began) * _REST

    def _rewrite(self) -> None:
        """Deleted rows are overwritten as they go, but copies of them linger in other pages."""
        for step in "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)":
            try:
                self._db.execute(step).fetchall()
            except sqlite3.Error as error:
                _log.warning("Could not clear what was deleted out of the database: %s", error)

    async def transaction(
        self, work: Callable[[sqlite3.Connection, *Args], Result], *args: *Args
    ) -> Result:
        done: Future[Result] = Future()
        self._waiting.append(_Waiting(lambda db: work(db, *args), done))
        self._thread.submit(self._flush)
        try:
            return await asyncio.shield(asyncio.wrap_future(done))
        except sqlite3.DatabaseError as error:
            raise _unavailable(error) from None

    def _flush(self) -> None:
        """All the work that is waiting shares one commit, so a slow disk cannot build a queue."""
        self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])

    def _commit(self, batch: list[_Waiting]) -> None:
        try:
            with self._db:
                results = [each.work(self._db) for each in batch]
        except Exception as error:
            if len(batch) == 1:
                batch[0].done.set_exception(error)
                return
            for each in batch:  # Only the work that failed may fail.
                self._commit([each])
        else:
            for each, result in zip(batch, results, strict=True):
                each.done.set_result(result)


def _unavailable(reason: object) -> Unavailable:
    return Unavailable(
        "cannot-save",
        "The server cannot use its saved races: {reason}. Nothing was changed.",
        reason=reason,
    )


def _make_private(folder: Path) -> None:
    """A folder that also holds other things keeps its mode. SQLite gives its log the file's."""
    with suppress(OSError):
        for name in FILE_NAME, _LOCK_NAME:
            if not (folder / name).exists():
                (folder / name).touch(0o600)
    modes = dict.fromkeys((folder / name for name in OWN_FILES), 0o600)
    with suppress(OSError):
        if all(each in modes for each in folder.iterdir()):
            modes[folder] = 0o700
    for path, mode in modes.items():
        with suppress(OSError):  # It is not there, or its disk has no modes.
            path.chmod(mode)


def _open(path: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, check_same_thread=False)
        migrate(db, path)
        # On macOS, only `fullfsync` gets the data out of the drive's own cache.
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;")
    except sqlite3.Error as error:
        raise BadInput(
            "bad-database",
            "Cannot open the saved races in {path}: {reason}.",
            path=path,
            reason=error,
        ) from None
    return db


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's lock on an empty file works on every system, and ends with the process."""
    lock = sqlite3.connect(folder / _LOCK_NAME, timeout=1, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError:
        lock.close()
        raise BadInput(
            "folder-in-use",
            "Another paperrace is already running with the data folder {path}. "
            "Stop it, or choose another with --data.",
            path=folder,
        ) from None
    return lock


def connect_beside(path: Path) -> sqlite3.Connection:
    """A second connection, which never makes the file."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)


def fault_in(path: Path) -> str | None:
    """Through a new connection: the server's own would answer from its cache."""
    try:
        with closing(connect_beside(path)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())
