"""What the game is handed. A server has threads and processes behind these; a test has neither."""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar, TypeVarTuple

from paperrace.language.catalog import Words

Result = TypeVar("Result")
Args = TypeVarTuple("Args")


class Database(Protocol):
    async def transaction(
        self, work: Callable[[sqlite3.Connection, *Args], Result], *args: *Args
    ) -> Result:
        """Do all of the work or none, and answer once it is safely stored.

        The work may be rolled back and run again, so it must change nothing but the database.
        """

    async def erase_traces(self) -> None:
        """Leave nothing in its files of the rows that have been deleted."""


class Workers(Protocol):
    async def run(
        self, job: Callable[[*Args], Result], *args: *Args, urgent: bool = False, long: bool = False
    ) -> Result:
        """Do costly work, perhaps in another process. Urgent work is a running race's.

        Long work may take minutes, and must not hold up the rest.
        """

    async def run_here(self, job: Callable[[], Result]) -> Result:
        """Do brief work on something too large to send, such as a table of moves to go."""


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    def monotonic(self) -> float:
        """Seconds that only go forwards, and only while the game is running. Ask it often."""

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        """Until the event is set, or the time is up."""


@dataclass(frozen=True)
class Caller:
    """Whoever is asking."""

    owner: str
    """Whom they act as: the hash of a browser's secret. It may be shown; the secret may not."""
    device: str
    """Their own browser's. It is not the `owner` if it has followed a private link."""
    client: str
    """What limits are counted against: an address, which a whole class may share."""
    words: Words
    request: str = ""
    """The caller's own name for this request, if they may send it again."""
    utc_offset: int | None = None
    """Minutes by which their clock is ahead of UTC, if they have said."""

    @property
    def is_linked(self) -> bool:
        return self.device != self.owner

    @property
    def owners(self) -> tuple[str, str]:
        """What a device made before it followed a link is still its own."""
        return self.owner, self.device
