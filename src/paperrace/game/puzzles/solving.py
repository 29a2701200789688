"""How far a player has got with the puzzles."""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from urllib.parse import urlencode

from paperrace.core.track import Move
from paperrace.formats.documents import rules_from_text
from paperrace.game.players.store import changing_roster
from paperrace.game.players.view import PuzzleProgressView
from paperrace.game.puzzles.making import PuzzleRecipe, check_has_puzzles
from paperrace.game.puzzles.posing import Puzzles
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Database
from paperrace.tracks.recipe import fresh_seed


def address_of(seed: int, level: int, rules: str) -> str:
    """It also names the puzzle among a player's answers."""
    return f"puzzles?{urlencode({'seed': seed, 'level': level, 'rules': rules})}"


@dataclass
class Solving:
    database: Database
    puzzles: Puzzles
    rate: RateLimiter

    async def resume(
        self, caller: Caller, player: str, level: int | None = None, rules: str | None = None
    ) -> PuzzleProgressView:
        """Their progress, with a puzzle waiting."""
        self.rate.spend(caller.client)
        check_has_puzzles(rules_from_text(rules or "classic"))
        seed = 2 * fresh_seed()

        def write(db: Connection) -> PuzzleProgressView:
            with changing_roster(db, caller.owner, caller.device) as roster:
                person = roster.driver(player)
                old = person.puzzles
                new = replace(
                    old,
                    level=level or old.level,
                    rules=rules or old.rules,
                    seed=seed if old.seed is None else old.seed,
                )
                roster.put(replace(person, puzzles=new))
            return {"puzzles": new}

        return await self.database.transaction(write)

    async def answer(
        self, caller: Caller, player: str, *, seed: int, level: int, rules: str, move: Move
    ) -> PuzzleProgressView:
        self.rate.spend(caller.client)
        puzzle = await self.puzzles.make(caller, PuzzleRecipe(seed, level, rules_from_text(rules)))
        puzzle.race.play(move)  # An illegal move is no answer.
        address, is_right = address_of(seed, level, rules), move in puzzle.answers

        def write(db: Connection) -> PuzzleProgressView:
            with changing_roster(db, caller.owner, caller.device) as roster:
                person = roster.driver(player)
                new = person.puzzles.after(
                    address, f"{move[0]},{move[1]}", is_right=is_right, seed=seed
                )
                roster.put(replace(person, puzzles=new))
            return {"puzzles": new}

        return await self.database.transaction(write)
