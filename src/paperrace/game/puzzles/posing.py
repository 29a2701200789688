"""Puzzles to play and to print, and a race's costly moves to try again."""

from collections.abc import Sequence
from typing import NamedTuple

from paperrace.bots.puzzles import Puzzle, puzzle_at, second_tries
from paperrace.core.errors import Message
from paperrace.core.limits import at_most
from paperrace.core.race import Race
from paperrace.game.catalog.shelf import Shelf, Shelved
from paperrace.game.puzzles.booklet import PuzzleBooklet
from paperrace.game.puzzles.making import PuzzleRecipe, easiest_first, make_puzzle, puzzle_recipes
from paperrace.game.puzzles.view import PuzzleView, puzzle_view
from paperrace.game.rooms.hub import Hub
from paperrace.game.rooms.seats import Seat
from paperrace.game.runtime.cache import Cache
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.files import File, key_name
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork
from paperrace.solver import middle_of_the_road

MOST_PUZZLES_PRINTED = 36
_PUZZLE_COST = 4
_LAPS_TO_A_UNIT = 4


class Posed(NamedTuple):
    """What a puzzle's page is made of."""

    race: Race
    view: PuzzleView
    board: str
    seats: Sequence[Seat] = ()
    """Those of the race that it comes from."""


class Puzzles:
    def __init__(self, hub: Hub, shelf: Shelf, work: MeteredWork) -> None:
        self._hub = hub
        self._shelf = shelf
        self._work = work
        self._made: Cache[Puzzle] = Cache(150_000, lambda each: 500 + len(each.race.turns))
        self._views: Cache[PuzzleView] = Cache(300)

    async def pose(self, caller: Caller, recipe: PuzzleRecipe) -> Posed:
        puzzle = await self.make(caller, recipe)
        track = puzzle.race.track

        async def make_view() -> PuzzleView:
            return puzzle_view(puzzle, await self._work.run(caller, 1, middle_of_the_road, track))

        view = await self._views.get(recipe, make_view)
        board = await self._shelf.board(caller, Shelved(str(track.code), track))
        return Posed(puzzle.race, view, board)

    async def second_try(self, room_id: str, *, race: int, car: int, round_: int) -> Posed:
        """A move that cost time. `race` is when it began, so an old link is refused."""
        room = (await self._hub.open(room_id)).room
        played = room.race
        if (
            room.race_revision != race
            or not played
            or not played.is_over
            or car >= len(played.cars)
        ):
            raise _no_second_try()
        if not room.review:
            raise _no_second_try()
        course = room.course
        table = await self._shelf.moves_to_go(course)
        route = await self._shelf.route(course)

        def find() -> Puzzle:
            for _loss, before in second_tries(table, played, car):
                if before.round == round_:
                    return puzzle_at(table, before, "fastest")
            raise _no_second_try()

        puzzle = await self._work.run_here(find)
        board = await self._shelf.board(None, Shelved(course.track_id, course.track))
        return Posed(puzzle.race, puzzle_view(puzzle, route), board, room.seats)

    async def booklet(self, caller: Caller, booklet: PuzzleBooklet) -> File:
        at_most(MOST_PUZZLES_PRINTED, booklet.count, Message("puzzles"))
        recipes = puzzle_recipes(booklet.seed, booklet.count, booklet.options.rules)
        # One at a time, so that other people's work gets its turn in between.
        puzzles = easiest_first([await self.make(caller, recipe) for recipe in recipes])
        data = await self._work.run(caller, 1 + len(puzzles), booklet.render, puzzles)
        title = f"paperrace puzzles {booklet.seed}"
        return File(data, title if booklet.copies else key_name(caller.words, title), "pdf")

    async def make(self, caller: Caller, recipe: PuzzleRecipe) -> Puzzle:
        cost = _PUZZLE_COST + recipe.rules.laps // _LAPS_TO_A_UNIT
        return await self._made.get(
            recipe, lambda: self._work.run(caller, cost, make_puzzle, recipe)
        )


def _no_second_try() -> NotFound:
    return NotFound(
        "no-second-try", "This move cannot be tried again. The room may have begun a new race."
    )
