"""The time that turns and old rooms are measured in. It stands still while the game is not running.

So neither a stopped server nor a computer's clock that jumps can cost a move, or purge a room.
"""

from sqlite3 import Connection

from paperrace.game.runtime.ports import Clock, Database

_DRIFT_SECONDS = 1


class GameTime:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._origin: float | None = None
        self.behind = 0.0
        """Add this to a moment of game time to get it by the computer's clock."""

    async def resume(self) -> None:
        """Carry on from where it was last seen to be. A new database begins at the true time."""
        if self._origin is None:
            last = await self._database.transaction(_last_seen)
            self._origin = (last or self._clock.now()) - self._clock.monotonic()
            self.behind = self._clock.now() - self.now()

    def now(self) -> float:
        return (self._origin or 0) + self._clock.monotonic()

    def follow_the_clock(self) -> bool:
        """Whether the computer's clock has slipped against game time, so that deadlines moved."""
        behind = self._clock.now() - self.now()
        if abs(behind - self.behind) < _DRIFT_SECONDS:
            return False
        self.behind = behind
        return True

    async def save(self) -> None:
        await self._database.transaction(
            lambda db: db.execute("REPLACE INTO game_time VALUES (1, ?)", (self.now(),))
        )


def _last_seen(db: Connection) -> float | None:
    (last,) = db.execute(
        "SELECT max(seen) FROM (SELECT seen FROM game_time UNION ALL SELECT touched FROM rooms)"
    ).fetchone()
    return None if last is None else float(last)
